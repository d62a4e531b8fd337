//! The score card, which comes up when a mission ends, a lesson is passed or the seat is lost.

use egui::{Button, Grid, RichText, Ui, vec2};

use super::state::{Dialog, Fly, Occasion, Request};
use crate::app::theme::caption;
use crate::displays::{AMBER, GREEN, RED, clock};
use crate::run::{AimState, Outcome, Summary};
use crate::seat::{Name, Status};

/// Long enough to see what happened.
const DELAY_S: f64 = 3.0;

impl Fly {
    pub(super) fn keep_score(&mut self, now_s: f64) {
        let (run, seat) = (self.session.run(), self.session.seat());
        let is_done = || {
            let aims = run.aims();
            !aims.is_empty() && aims.iter().all(|aim| aim.state == AimState::Met)
        };
        let occasions = [
            (Occasion::Lost(seat), self.session.percept().own.status == Status::Destroyed),
            (Occasion::LessonDone, run.setup().lesson && is_done()),
            (Occasion::Settled, run.summary().is_some()),
        ];
        for (occasion, _) in occasions.into_iter().filter(|(_, has_come)| *has_come) {
            if !self.score.past.contains(&occasion) {
                self.score.past.push(occasion);
                self.score.was_flying = self.is_flying();
                self.score.due_s.get_or_insert(now_s + DELAY_S);
            }
        }
        if self.score.due_s.take_if(|due_s| now_s >= *due_s).is_some() {
            self.dialog = Some(Dialog::Score);
        }
    }

    pub(super) fn score_card(&mut self, ui: &mut Ui) -> Option<Request> {
        let (run, percept) = (self.session.run(), self.session.percept());
        let summary = run.summary_now();
        let is_won = summary.outcome == Outcome::Success;
        let (colour, verdict) = match run.setup().lesson {
            _ if percept.own.status == Status::Destroyed => {
                (RED, format!("{} is lost", percept.brief.callsign))
            }
            true if !self.score.was_flying => (AMBER, "The agent flew this lesson".into()),
            true if is_won && summary.measures.uncleared_releases == 0 => {
                (GREEN, "Lesson passed".into())
            }
            true => (AMBER, "Lesson not passed".into()),
            false if is_won => (GREEN, "Mission accomplished".into()),
            false => (AMBER, "Mission failed".into()),
        };
        ui.set_width(560.0);
        ui.label(caption(&run.setup().title));
        ui.label(RichText::new(verdict).heading().color(colour));
        if run.summary().is_some() {
            ui.label(&summary.reason);
        }
        ui.separator();
        figures(ui, &summary, &percept.brief.callsign);
        ui.separator();
        let buttons =
            [("Debrief", true), ("Restart", !self.session.has_programs()), ("Fly on", true)];
        let button = |words| Button::new(words).min_size(vec2(180.0, 32.0));
        let row = ui.horizontal(|ui| {
            buttons.map(|(words, is_on)| ui.add_enabled(is_on, button(words)).clicked())
        });
        let [debrief, restart, fly_on] = row.inner;
        self.dialog.take_if(|_| fly_on);
        debrief.then_some(Request::Debrief).or(restart.then_some(Request::Restart))
    }
}

fn figures(ui: &mut Ui, summary: &Summary, callsign: &Name) {
    let measures = &summary.measures;
    let aims = summary
        .objectives
        .iter()
        .map(|aim| (format!("Objective {}", aim.state), aim.score.clone()));
    let by_hand =
        summary.control_s.get(callsign).map(|it| format!(", {} of it by hand", clock(it.human)));
    let rows = [
        ("Time", clock(summary.sim_time_s) + &by_hand.unwrap_or_default()),
        ("Releases", format!("{}, {} uncleared", measures.releases, measures.uncleared_releases)),
        ("Enemy losses", measures.hostile_losses.to_string()),
        (
            "Friendly losses",
            format!("{}, {} to our own fire", measures.friendly_losses, measures.fratricides),
        ),
        ("Civilian losses", measures.civilian_losses.to_string()),
    ];
    Grid::new("score").spacing([16.0, 4.0]).max_col_width(400.0).show(ui, |ui| {
        for (name, value) in aims.chain(rows.map(|(name, value)| (name.into(), value))) {
            ui.label(caption(name));
            ui.label(value);
            ui.end_row();
        }
    });
}
