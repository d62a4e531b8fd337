//! Subtitles, the reply menu and the log.

use egui::style::ScrollStyle;
use egui::text::LayoutJob;
use egui::{Button, FontId, RichText, ScrollArea, TextFormat, Ui, vec2};

use crate::app::theme::{FAINT, TEXT, caption, card};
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

/// Every call that the seat has said or heard.
pub fn log(ui: &mut Ui, percept: &Percept) {
    /// With a prompt below it, it ends under the small RWR.
    const HEIGHT: f32 = 104.0;
    card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical()
            .max_height(HEIGHT)
            .min_scrolled_height(HEIGHT)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                for heard in percept.radio.log {
                    ui.horizontal_top(|ui| {
                        ui.label(RichText::new(clock(heard.time_s)).color(FAINT));
                        ui.add(egui::Label::new(line(heard, percept)).wrap());
                    });
                }
            });
    });
}

/// Returns a reply that was clicked.
pub fn menu(ui: &mut Ui, percept: &Percept, chosen: usize) -> Option<Command> {
    const ROWS: usize = 15;
    ui.label(caption("Radio: slew to choose"));
    let lines = replies(percept);
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    ui.columns(lines.len().div_ceil(ROWS).max(1), |columns| {
        let mut clicked = None;
        for (index, reply) in lines.into_iter().enumerate() {
            let words = RichText::new(reply.label).size(12.0).color(if reply.suggested {
                AMBER
            } else {
                TEXT
            });
            let button = Button::selectable(index == chosen, words).truncate();
            if columns[index / ROWS].add_enabled(reply.command.is_some(), button).clicked() {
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
