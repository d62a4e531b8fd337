//! The bar across the top: the run, the seat, the view and the way out.

use egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui};
use strum::IntoEnumIterator;

use super::act::Act;
use super::debrief::{Debrief, Moment};
use super::picture::{Lens, Look};
use super::widgets::outcome;
use crate::app::theme::ACCENT;
use crate::displays::clock;
use crate::seat::Status;

pub struct Toolbar<'a> {
    pub run: &'a Debrief,
    pub look: &'a mut Look,
    pub seat: usize,
    pub time_s: f64,
    /// No other run is beside it.
    pub alone: bool,
}

impl Toolbar<'_> {
    pub fn show(&mut self, ui: &mut Ui, moment: &Moment) -> Option<Act> {
        let mut act = None;
        ui.horizontal(|ui| {
            act = ui.button("Back").clicked().then_some(Act::Leave).or(self.seats(ui));
            ui.spacing_mut().item_spacing.x = 2.0;
            if !self.alone && !self.look.lens.can_be_paired() {
                self.look.lens = Lens::Map;
            }
            for lens in Lens::iter().filter(|lens| self.alone || lens.can_be_paired()) {
                ui.selectable_value(&mut self.look.lens, lens, lens.to_string());
            }
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.separator();
            ui.checkbox(&mut self.look.arcs, "Arcs").on_hover_text("From the seat to each contact");
            if matches!(self.look.lens, Lens::Cockpit | Lens::Jtac) {
                ui.checkbox(&mut self.look.goggles, "NVG").on_hover_text("Night vision goggles");
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let alive = moment.frame.bodies[self.seat].status != Status::Destroyed;
                let refusal = self.run.trace.recording.check_model().err();
                let button = Button::new("Fly from here").fill(ACCENT);
                let mut fly = ui.add_enabled(alive && refusal.is_none(), button);
                if let Some(refusal) = refusal {
                    fly = fly.on_disabled_hover_text(refusal.message);
                }
                if fly.on_hover_text("Take this seat now, in a new recording").clicked() {
                    act = Some(Act::FlyFrom(self.time_s, self.seat));
                }
                self.heading(ui);
            });
        });
        act
    }

    fn seats(&self, ui: &mut Ui) -> Option<Act> {
        let (cast, mut chosen) = (&self.run.trace.cast, self.seat);
        let menu = ComboBox::from_id_salt("seat").selected_text(cast.actors[chosen].name.as_str());
        menu.width(120.0).height(420.0).truncate().show_ui(ui, |ui| {
            for (seat, actor) in cast.seats() {
                ui.selectable_value(&mut chosen, seat, actor.name.as_str());
            }
        });
        (chosen != self.seat).then_some(Act::Visit(self.time_s, chosen))
    }

    /// From right to left.
    fn heading(&self, ui: &mut Ui) {
        let trace = &self.run.trace;
        let (word, reason) = trace.outcome();
        let aims = trace.summary.iter().flat_map(|summary| summary.objectives());
        let aims = String::from_iter(aims.map(|it| format!("\n{}: {}", it.state, it.aim)));
        ui.label(outcome(&word)).on_hover_text(format!("{reason}{aims}"));
        let from = (trace.parent.as_ref())
            .map(|parent| format!(", from {} at {}", parent.folder, clock(parent.time_s)));
        let title = format!("{}{}", trace.cast.title, from.unwrap_or_default());
        ui.add(Label::new(RichText::new(title).strong()).truncate());
    }
}
