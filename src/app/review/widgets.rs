//! Small things that several panels show.

use egui::{Color32, CursorIcon, Label, Response, RichText, Sense, Ui};

use crate::app::theme::FAINT;
use crate::displays::{AMBER, GREEN, RED, clock};

/// A line with its time, to be clicked.
pub fn timed_line(ui: &mut Ui, time_s: f64, words: impl Into<RichText>) -> Response {
    let line = ui.horizontal_top(|ui| {
        let time = RichText::new(format!("{:>5}", clock(time_s))).monospace().color(FAINT);
        ui.add(Label::new(time).sense(Sense::CLICK))
            | ui.add(Label::new(words.into()).wrap().sense(Sense::CLICK))
    });
    line.inner.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn hint(ui: &mut Ui, words: impl Into<String>) {
    ui.label(RichText::new(words).size(13.0).color(FAINT));
}

pub fn outcome(word: &str) -> RichText {
    let colour: Color32 = match word {
        "success" => GREEN,
        "failure" => RED,
        _ => AMBER,
    };
    RichText::new(word).color(colour)
}

/// A rule's name, as words.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}
