//! The words over the view: who has control, the agent's advice, the clock and the next step.

use egui::{Align, Align2, Color32, Layout, RichText, Stroke, Ui};

use super::state::Fly;
use super::viewer::CameraView;
use super::{coach, instruments, radio};
use crate::app::Desk;
use crate::app::theme::{self, FAINT, SLATE, caption, card, key_cap, pinned};
use crate::displays::{AMBER, BLUE, GREEN, RED, clock, kneeboard};
use crate::geo::TICK_S;
use crate::input::Action;
use crate::run::AimState;
use crate::seat::{Command, Occupant};
use crate::sim::Frame;

const SIDE_WIDTH: f32 = 252.0;
const REFUSAL_S: f64 = 3.0;

impl Fly {
    /// Returns a reply that was clicked.
    pub(super) fn panels(&mut self, ui: &Ui, desk: &Desk, frame: &Frame) -> Option<Command> {
        let reply = pinned(ui, "left", Align2::LEFT_TOP, [10.0, 10.0], |ui| {
            ui.set_width(SIDE_WIDTH + 20.0);
            self.control_sign(ui, desk);
            if let Some(chosen) = self.session.menu().line {
                return card()
                    .fill(SLATE)
                    .show(ui, |ui| radio::menu(ui, &self.session.percept(), chosen))
                    .inner;
            }
            let (_, advice) =
                self.advice.as_ref().filter(|_| !self.hidden.contains(&Action::Advice))?;
            card().show(ui, |ui| advice.show(ui));
            None
        });
        let drafted = pinned(ui, "right", Align2::RIGHT_TOP, [-10.0, 10.0], |ui| {
            ui.set_width(SIDE_WIDTH + 20.0);
            card().show(ui, |ui| self.clock(ui, frame));
            let percept = self.session.percept();
            let briefed =
                percept.cockpit.as_ref().is_some_and(|one| one.kneeboard.game_plan.is_some());
            if !self.hidden.contains(&Action::Overlays) {
                card().show(ui, |ui| self.observer.choose_layers(ui));
            } else if percept.jtac().is_some() && self.is_flying() {
                let draft = |ui: &mut Ui| {
                    ui.set_width(SIDE_WIDTH);
                    self.pointing.draft(ui, &percept)
                };
                return card().show(ui, draft).inner;
            } else if briefed
                && !self.hidden.contains(&Action::Kneeboard)
                && !self.viewer.view.is_observers()
            {
                card().fill(kneeboard::PAPER).show(ui, |ui| {
                    ui.set_width(SIDE_WIDTH);
                    kneeboard::show(ui, &self.session.shown());
                });
            }
            None
        });
        self.foot(ui, desk);
        self.alerts(ui, desk);
        if self.mouse_stick {
            ui.painter().circle_stroke(
                ui.max_rect().center(),
                0.02 * ui.max_rect().height(),
                Stroke::new(1.0, FAINT),
            );
        }
        reply.or(drafted)
    }

    fn control_sign(&self, ui: &mut Ui, desk: &Desk) {
        let (colour, sign, offer) = match self.session.occupant() {
            Occupant::Human => (GREEN, "YOU HAVE CONTROL", "give it back"),
            Occupant::Agent => (BLUE, "AGENT HAS CONTROL", "take it"),
            Occupant::Program => (BLUE, "PROGRAM HAS CONTROL", "take it"),
        };
        card().stroke(Stroke::new(1.5, colour)).show(ui, |ui| {
            ui.set_width(SIDE_WIDTH - 3.0);
            ui.label(RichText::new(sign).monospace().size(17.0).color(colour));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                for (action, words) in
                    [(Action::Handover, offer), (Action::Help, "keys"), (Action::Options, "menu")]
                {
                    desk.controls_for(action).iter().take(1).for_each(|name| key_cap(ui, name));
                    ui.label(RichText::new(words).size(13.0).color(FAINT));
                }
            });
        });
    }

    fn clock(&self, ui: &mut Ui, frame: &Frame) {
        let session = &self.session;
        ui.set_width(SIDE_WIDTH);
        ui.horizontal(|ui| {
            let body = if self.viewer.view == CameraView::Orbit {
                self.viewer.subject
            } else {
                session.seat()
            };
            let view = Some(self.viewer.view).filter(|view| *view != CameraView::Seat);
            ui.label(caption(format!(
                "{} {}",
                frame.bodies[body].name,
                view.map(|view| view.to_string()).unwrap_or_default()
            )));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.monospace(clock(frame.time_s));
                if session.paused {
                    ui.label(caption("paused").color(AMBER));
                } else if session.compression() > 1 {
                    ui.label(caption(format!("\u{d7}{}", session.compression())).color(AMBER));
                }
            });
        });
        if !session.run().setup().lesson {
            for aim in session.run().aims() {
                let state = if aim.state == AimState::Open {
                    "To do".into()
                } else {
                    aim.state.to_string()
                };
                let words = caption(format!("{state}: {}", aim.aim));
                ui.label(if aim.state == AimState::Failed { words.color(AMBER) } else { words });
            }
        }
        let trim = session.trim() * 100.0;
        if trim.amax() > 0.0 {
            ui.label(caption(format!("Trim {:+.1} up, {:+.1} right", trim.y, trim.x)));
        }
        if let Some(seat) = session.awaited() {
            let words = format!("Waiting for {}'s program", frame.bodies[seat].name);
            ui.label(caption(words).color(AMBER));
        }
        if session.step_ticks() != session.run().setup().step_ticks {
            ui.label(caption(format!(
                "Sensor step {:.3} s",
                f64::from(session.step_ticks()) * TICK_S
            )));
        }
    }

    /// The panel fills the foot of the view, so the prompt goes at the top.
    fn is_in_cockpit(&self) -> bool {
        self.viewer.view == CameraView::Seat && self.session.percept().cockpit.is_some()
    }

    /// Subtitles, and under them the next step.
    fn foot(&self, ui: &Ui, desk: &Desk) {
        let (whole, percept) = (ui.max_rect(), self.session.percept());
        let between = (whole.width() - 2.0 * instruments::footprint(whole) - 50.0).min(720.0);
        let is_narrow = self.viewer.view == CameraView::Flir || self.viewer.leaning.is_some();
        let (anchor, offset, width) = match percept.cockpit {
            _ if self.viewer.view == CameraView::Map => {
                (Align2::CENTER_BOTTOM, [0.0, -30.0], between)
            }
            Some(_) if is_narrow => (Align2::LEFT_BOTTOM, [10.0, -10.0], SIDE_WIDTH),
            Some(_) if self.is_in_cockpit() => {
                (Align2::CENTER_BOTTOM, [0.0, -4.0], 0.6 * whole.height())
            }
            Some(_) | None => (Align2::CENTER_BOTTOM, [0.0, -6.0], between),
        };
        pinned(ui, "foot", anchor, offset, |ui| {
            ui.set_width(width + 20.0);
            match self.session.menu().line {
                Some(_) => radio::log(ui, &percept),
                None => radio::subtitles(ui, &percept),
            }
            if is_narrow || !self.is_in_cockpit() {
                self.prompt(ui, desk);
            }
        });
    }

    fn prompt(&self, ui: &mut Ui, desk: &Desk) {
        let lesson = self.session.run().setup().lesson;
        let press = |action, words: &str, why| {
            Some(coach::Step { words: words.into(), action: Some(action), why })
        };
        let step = match self.is_flying() {
            true if self.session.paused => {
                press(Action::Pause, "Paused. Go on when you are ready", "")
            }
            true => coach::next_step(&self.session.percept())
                .filter(|_| lesson || !self.hidden.contains(&Action::Advice)),
            false if lesson => press(
                Action::Handover,
                "Take control",
                "The lesson is yours to fly. The agent carries on from wherever you give it back.",
            ),
            false => None,
        };
        let Some(step) = step else { return };
        let edge = Stroke::new(1.0, if step.action.is_some() { AMBER } else { theme::EDGE });
        card().stroke(edge).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                step.action
                    .iter()
                    .flat_map(|&action| desk.controls_for(action))
                    .for_each(|name| key_cap(ui, &name));
                ui.label(RichText::new(step.words).size(17.0));
            });
            if lesson && !step.why.is_empty() {
                ui.label(RichText::new(step.why).color(FAINT));
            }
        });
    }

    /// A refused command, and anything else that must be seen at once.
    fn alerts(&self, ui: &Ui, desk: &Desk) {
        let (session, percept) = (&self.session, self.session.percept());
        let refusal = percept
            .refusal
            .filter(|(at_s, _)| self.is_flying() && percept.time_s < at_s + REFUSAL_S);
        let lines: Vec<(Color32, String)> = [
            session
                .recording_error()
                .map(|error| (RED, format!("This flight is no longer being recorded: {error}"))),
            refusal.map(|(_, refusal)| (AMBER, format!("Refused: {refusal}"))),
            self.notice.as_ref().map(|(_, words)| (AMBER, words.clone())),
        ]
        .into_iter()
        .flatten()
        .collect();
        pinned(ui, "alerts", Align2::CENTER_TOP, [0.0, 10.0], |ui| {
            ui.set_width(600.0);
            if self.is_in_cockpit() && self.viewer.leaning.is_none() {
                self.prompt(ui, desk);
            }
            for (colour, words) in lines {
                card().fill(SLATE).stroke(Stroke::new(1.5, colour)).show(ui, |ui| {
                    ui.vertical_centered(|ui| {
                        ui.label(RichText::new(words).size(16.0).color(colour))
                    });
                });
            }
        });
    }
}
