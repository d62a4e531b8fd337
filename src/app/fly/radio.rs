//! Subtitles, the reply menu and the log.

use egui::text::LayoutJob;
use egui::{Align2, Button, FontId, RichText, ScrollArea, TextFormat, Ui, vec2};

use crate::app::theme::{self, FAINT, TEXT, caption, card, pinned};
use crate::displays::{AMBER, BLUE, clock};
use crate::seat::radio::{Heard, replies};
use crate::seat::{Command, Percept};

const SUBTITLE_S: f64 = 14.0;
const MOST_SUBTITLES: usize = 2;

pub fn subtitles(ui: &mut Ui, percept: &Percept) {
    let log = percept.radio.log;
    let latest = &log[log.len().saturating_sub(MOST_SUBTITLES)..];
    let fresh: Vec<_> =
        latest.iter().filter(|heard| percept.time_s < heard.time_s + SUBTITLE_S).collect();
    if fresh.is_empty() && !percept.radio.busy && !percept.radio.speaking {
        return;
    }
    card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        fresh.into_iter().for_each(|heard| _ = ui.label(line(heard, percept)));
        if percept.radio.speaking || percept.radio.busy {
            ui.label(caption(if percept.radio.speaking { "Transmitting" } else { "Receiving" }));
        }
    });
}

/// The menu, with the log beside it. Returns a reply that was clicked.
pub fn menu(ui: &Ui, percept: &Percept, chosen: usize) -> Option<Command> {
    pinned(ui, "log", Align2::CENTER_TOP, [0.0, 76.0], |ui| {
        theme::dialog()
            .inner_margin(10)
            .show(ui, |ui| {
                ui.set_width(620.0);
                let clicked = choices(ui, percept, chosen);
                ui.separator();
                ScrollArea::vertical()
                    .max_height(130.0)
                    .min_scrolled_height(130.0)
                    .stick_to_bottom(true)
                    .show(ui, |ui| {
                        for heard in percept.radio.log {
                            ui.horizontal_top(|ui| {
                                ui.label(caption(clock(heard.time_s)));
                                ui.add(egui::Label::new(line(heard, percept)).wrap());
                            });
                        }
                    });
                clicked
            })
            .inner
    })
}

fn choices(ui: &mut Ui, percept: &Percept, chosen: usize) -> Option<Command> {
    const ROWS: usize = 8;
    ui.label(caption("Radio: slew up or down to choose"));
    let lines = replies(percept);
    let count = lines.len().div_ceil(ROWS).max(1);
    ui.columns(count, |columns| {
        let mut clicked = None;
        for (index, reply) in lines.into_iter().enumerate() {
            let column = &mut columns[index / ROWS];
            column.spacing_mut().item_spacing.y = 0.0;
            column.spacing_mut().button_padding.y = 2.0;
            let words =
                RichText::new(reply.label).color(if reply.suggested { AMBER } else { TEXT });
            let button = Button::selectable(index == chosen, words)
                .right_text("")
                .min_size(vec2(190.0, 0.0));
            if column.add_enabled(reply.command.is_some(), button).clicked() {
                clicked = reply.command;
            }
        }
        clicked
    })
}

fn line(heard: &Heard, percept: &Percept) -> LayoutJob {
    let own = heard.call.from == percept.brief.callsign;
    let mut job = LayoutJob::default();
    let speaker = TextFormat::simple(FontId::monospace(13.0), if own { BLUE } else { AMBER });
    job.append(&heard.call.from, 0.0, TextFormat { valign: egui::Align::Center, ..speaker });
    let words = TextFormat::simple(FontId::proportional(14.5), if own { FAINT } else { TEXT });
    job.append(&heard.call.text(percept.brief), 8.0, words);
    job
}
