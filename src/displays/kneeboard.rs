//! The nine-line card, filled in as the JTAC reads it.

use egui::{Color32, Grid, Label, RichText, Ui};

use super::is_cleared;
use crate::geo::compass_point;
use crate::seat::radio::{Kneeboard, Method, Offset};
use crate::seat::{Compass, Shown};

pub const PAPER: Color32 = Color32::from_rgb(226, 220, 202);
const PRINT: Color32 = Color32::from_rgb(92, 88, 78);
const INK: Color32 = Color32::from_rgb(16, 32, 96);
const FIELDS: [&str; 9] =
    ["IP", "Heading", "Distance", "Elevation", "Target", "Location", "Mark", "Friendly", "Egress"];

pub fn show(ui: &mut Ui, percept: &Shown) {
    let Some(cockpit) = &percept.cockpit else { return };
    let (kneeboard, compass) = (cockpit.kneeboard, &percept.brief.compass);
    let lines = kneeboard.nine_line.as_ref().map(|nine_line| nine_line.lines(compass));
    let plan = kneeboard.game_plan.map(|plan| {
        let method = if plan.method == Method::OnTarget { "target" } else { "coordinate" };
        format!("type {}, on {method}", plan.control as u8)
    });
    let state = match (&kneeboard.landmark, kneeboard.number) {
        _ if is_cleared(percept, cockpit) => "CLEARED".into(),
        (Some(landmark), _) => format!("find {}", landmark.name),
        (None, Some(number)) => format!("number {number} in the stack"),
        (None, None) if kneeboard.standing_by => "standing by".into(),
        (None, None) => kneeboard.phase.to_string(),
    };
    let numbered = FIELDS.iter().zip(lines.unwrap_or_default()).zip(1..);
    let rows = [("  Control".to_string(), plan.unwrap_or_default())]
        .into_iter()
        .chain(numbered.map(|((field, line), number)| (format!("{number} {field}"), line)))
        .chain([("  Remarks".into(), remarks(kneeboard, compass)), ("  State".into(), state)]);
    let card = Grid::new("nine-line").num_columns(2).spacing([8.0, 1.0]).min_row_height(0.0);
    card.show(ui, |ui| {
        for (field, line) in rows {
            let line = line.trim_start_matches("friendlies ").trim_start_matches("egress to ");
            ui.label(RichText::new(field).monospace().size(11.0).color(PRINT));
            ui.add(Label::new(RichText::new(line).monospace().size(12.0).color(INK)).wrap());
            ui.end_row();
        }
    });
}

fn remarks(kneeboard: &Kneeboard, compass: &Compass) -> String {
    let Some(remarks) = &kneeboard.remarks else { return String::new() };
    let civilians = remarks.civilians.map(|Offset { bearing_rad, distance_m }| {
        format!("; civilians {} {distance_m:.0} m", compass_point(bearing_rad))
    });
    let weapon = remarks.weapon.as_ref().map(|kind| format!("; {kind} only"));
    let risk = remarks.danger_close.as_ref().map(|by| format!("; DANGER CLOSE, {by}"));
    remarks.restrictions.text(compass)
        + &String::from_iter([civilians, weapon, risk].into_iter().flatten())
}
