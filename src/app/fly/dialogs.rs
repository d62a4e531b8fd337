//! The key card and the menu. Time stands still while either is open.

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
        let buttons = ["Resume", "Controls", "End the flight", "Quit"];
        let row = ui.horizontal(|ui| {
            buttons.map(|one| ui.add(Button::new(one).min_size(vec2(150.0, 30.0))).clicked())
        });
        let [resume, controls, leave, quit] = row.inner;
        self.dialog.take_if(|_| resume);
        [(controls, Request::Controls), (leave, Request::Leave), (quit, Request::Quit)]
            .into_iter()
            .find_map(|(clicked, request)| clicked.then_some(request))
    }
}

fn key_card(ui: &mut Ui, desk: &Desk) {
    const COLUMNS: [&[Group]; 4] = [
        &[Group::Seat, Group::Radio, Group::Time],
        &[Group::Flying, Group::Autopilot, Group::Radar],
        &[Group::Sensors, Group::Weapons],
        &[Group::Views],
    ];
    ui.set_width(1130.0);
    ui.columns_const(|columns: &mut [Ui; 4]| {
        for (ui, groups) in columns.iter_mut().zip(COLUMNS) {
            ui.spacing_mut().item_spacing.y = 1.0;
            for &group in groups {
                ui.label(caption(group).color(AMBER));
                Action::iter().filter(|action| action.group() == group).for_each(|action| key_line(ui, desk, action));
                ui.add_space(10.0);
            }
        }
        columns[3].label(caption("Mouse").color(AMBER));
        let mouse = "Drag to look round, and roll the wheel to zoom. Click the FLIR or the map to point the FLIR there.";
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
