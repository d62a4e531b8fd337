//! The key card and the menu. Time stands still while a dialog is open.

use egui::{Align2, Area, Button, Id, Order, RichText, ScrollArea, Ui, vec2};
use strum::IntoEnumIterator;

use super::state::{Dialog, Fly, Request};
use crate::app::Desk;
use crate::app::theme::{self, FAINT, caption};
use crate::displays::{AMBER, side_colour};
use crate::input::{Action, Group};

impl Fly {
    pub(super) fn dialogs(&mut self, ui: &Ui, desk: &Desk) -> Option<Request> {
        let dialog = self.dialog?;
        let area = Area::new(Id::unique(("dialog", dialog as u8))).order(Order::Foreground);
        let shown = area.anchor(Align2::CENTER_CENTER, [0.0; 2]).show(ui.ctx(), |ui| {
            theme::dialog().show(ui, |ui| match dialog {
                Dialog::Keys => {
                    key_card(ui, desk);
                    None
                }
                Dialog::Menu => self.menu(ui),
                Dialog::Score => self.score_card(ui),
            })
        });
        shown.inner.inner
    }

    fn menu(&mut self, ui: &mut Ui) -> Option<Request> {
        let setup = self.session.run().setup().clone();
        ui.set_width(640.0);
        ui.heading(&setup.title);
        setup.briefing.split("\n\n").for_each(|part| _ = ui.label(part.trim().replace('\n', " ")));
        if let Some(summary) = self.session.run().summary() {
            ui.colored_label(AMBER, format!("Outcome: {}. {}", summary.outcome, summary.reason));
        }
        ui.separator();
        ui.label(caption("Move to a seat"));
        let seats: Vec<usize> = self.session.seats().collect();
        ScrollArea::vertical().max_height(170.0).min_scrolled_height(170.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for seat in seats {
                    let actor = &setup.actors[seat];
                    let name = RichText::new(format!("{}, {}", actor.brief.callsign, actor.kind));
                    let button = Button::new(name.color(side_colour(Some(actor.brief.side))));
                    if ui.add(button.selected(seat == self.session.seat())).clicked() {
                        self.session.move_to(seat);
                        self.dialog = None;
                    }
                }
            });
        });
        ui.separator();
        let buttons = [
            ("Resume", None),
            ("Controls", Some(Request::Controls)),
            ("Settings", Some(Request::Settings)),
            ("Debrief", Some(Request::Debrief)),
            ("Restart", Some(Request::Restart)),
            ("End the flight", Some(Request::Leave)),
            ("Quit", Some(Request::Quit)),
        ];
        let row = ui.horizontal_wrapped(|ui| {
            buttons.map(|(words, request)| {
                let is_on =
                    !matches!(request, Some(Request::Restart)) || !self.session.has_programs();
                ui.add_enabled(is_on, Button::new(words).min_size(vec2(150.0, 30.0)))
                    .clicked()
                    .then_some(request)
            })
        });
        let request = row.inner.into_iter().flatten().next()?;
        self.dialog.take_if(|_| request.is_none());
        request
    }
}

fn key_card(ui: &mut Ui, desk: &Desk) {
    const COLUMNS: [&[Group]; 4] = [
        &[Group::Seat, Group::Radio, Group::Time, Group::Radar],
        &[Group::Flying, Group::Autopilot],
        &[Group::Sensors, Group::Weapons],
        &[Group::Views, Group::Switches],
    ];
    ui.set_width(1130.0);
    ui.columns_const(|columns: &mut [Ui; 4]| {
        for (ui, groups) in columns.iter_mut().zip(COLUMNS) {
            ui.spacing_mut().item_spacing.y = 1.0;
            for &group in groups {
                let actions = Action::iter().filter(|action| action.group() == group);
                if actions.clone().all(|action| desk.controls_for(action).is_empty()) {
                    continue;
                }
                ui.label(caption(group).color(AMBER));
                actions.for_each(|action| key_line(ui, desk, action));
                ui.add_space(10.0);
            }
        }
        columns[3].label(caption("Mouse").color(AMBER));
        let mouse = "Drag to look round, and roll the wheel to zoom. Click any button in the cockpit. Click the FLIR or the map to point the FLIR there.";
        columns[3].label(RichText::new(mouse).size(13.0));
    });
    ui.label(
        RichText::new("Ctrl+Q quits. Change any of these in the menu, under Controls.")
            .color(FAINT),
    );
}

fn key_line(ui: &mut Ui, desk: &Desk, action: Action) {
    let controls = desk.controls_for(action);
    if !controls.is_empty() {
        let names = controls.join(", ").replace("Button ", "B").replace(" + ", "+");
        ui.horizontal(|ui| {
            ui.label(RichText::new(action.label()).size(13.0));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.add_space(10.0);
                theme::key_cap(ui, &names);
            });
        });
    }
}
