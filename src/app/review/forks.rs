//! Many continuations from one instant, by agents with fresh luck, and how they end.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use egui::{Button, DragValue, ProgressBar, ScrollArea, Ui};

use super::act::Act;
use super::debrief::Debrief;
use super::widgets::{hint, outcome};
use crate::app::theme::caption;
use crate::displays::{AMBER, clock};
use crate::geo::Tick;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::run::{Outcome, Summary};

type Ending = Result<Summary, Problem>;

pub struct Forks {
    count: u32,
    batch: Option<Batch>,
}

struct Batch {
    tick: Tick,
    count: u32,
    /// The workers stop when this is dropped.
    arriving: Receiver<(u32, Ending)>,
    endings: BTreeMap<u32, Ending>,
}

impl Default for Forks {
    fn default() -> Self {
        Self { count: 20, batch: None }
    }
}

impl Forks {
    pub fn show(&mut self, ui: &mut Ui, run: &Debrief, tick: Tick) -> Option<Act> {
        let replay = run
            .background
            .replay()
            .inspect_err(|problems| _ = ui.colored_label(AMBER, problems.to_string()))
            .ok()?;
        let open = run.trace.summary.as_ref().is_none_or(|end| tick.seconds() < end.sim_time_s);
        ui.horizontal(|ui| {
            let fork = ui.add_enabled(open, Button::new("Fork from here"));
            if fork.on_disabled_hover_text("The outcome is already settled.").clicked() {
                self.batch = Some(Batch::start(replay, tick, self.count));
            }
            ui.add(DragValue::new(&mut self.count).range(1..=1000).suffix(" runs"));
        });
        hint(ui, "Agents take every seat and fly on, each time with fresh luck.");
        let batch = self.batch.as_mut()?;
        batch.endings.extend(batch.arriving.try_iter());
        batch.tally(ui);
        Some(Act::CompareFork(batch.tick, replay.fork(batch.tick, batch.list(ui)?).input()))
    }
}

impl Batch {
    fn start(replay: &Arc<Replay>, tick: Tick, count: u32) -> Self {
        let (sender, arriving) = channel();
        // One core is left for the screen.
        let workers = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        for first in 0..count.min(workers as u32) {
            let (replay, sender) = (replay.clone(), sender.clone());
            thread::spawn(move || {
                let mut indices = (first..count).step_by(workers);
                indices.try_for_each(|index| {
                    sender.send((index, replay.fly(replay.fork(tick, index)))).ok()
                })
            });
        }
        Self { tick, count, arriving, endings: BTreeMap::new() }
    }

    fn tally(&self, ui: &mut Ui) {
        let done = self.endings.len();
        ui.label(caption(format!(
            "From {}, {done} of {} flown",
            clock(self.tick.seconds()),
            self.count
        )));
        let summaries = || self.endings.values().flatten();
        let ended = |outcome| summaries().filter(|summary| summary.outcome == outcome).count();
        let shares = [
            ("succeed", ended(Outcome::Success)),
            ("fail", ended(Outcome::Failure)),
            ("end in a fault", ended(Outcome::Fault)),
            (
                "lose an aircraft",
                summaries().filter(|one| one.measures.aircraft_losses > 0).count(),
            ),
            ("kill civilians", summaries().filter(|one| one.measures.civilian_losses > 0).count()),
            ("kill friends", summaries().filter(|one| one.measures.fratricides > 0).count()),
        ];
        for (words, count) in shares.into_iter().filter(|(_, count)| *count > 0) {
            let bar = ProgressBar::new(count as f32 / done as f32).corner_radius(2);
            ui.add(bar.text(format!("{count} of {done} {words}")));
        }
        if let Some(problem) = self.endings.values().find_map(|ending| ending.as_ref().err()) {
            ui.colored_label(AMBER, problem.to_string());
        }
    }

    /// Returns the fork that the user wants to see.
    fn list(&self, ui: &mut Ui) -> Option<u32> {
        let mut chosen = None;
        ScrollArea::vertical().id_salt("forks").auto_shrink(false).show(ui, |ui| {
            for (index, summary) in
                self.endings.iter().filter_map(|(index, one)| Some((*index, one.as_ref().ok()?)))
            {
                ui.horizontal(|ui| {
                    let open = ui.button(format!("Open fork {}", index + 1));
                    if open.on_hover_text("Record it, and show it beside this run").clicked() {
                        chosen = Some(index);
                    }
                    ui.label(outcome(&summary.outcome.to_string()));
                    hint(ui, format!("at {}", clock(summary.sim_time_s)));
                });
                hint(ui, &summary.reason);
            }
        });
        chosen
    }
}
