//! One seat's height, speed, g and range over the whole run.

use egui::{Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::act::Act;
use super::debrief::Debrief;
use super::playhead::Playhead;
use super::series::Series;
use crate::app::theme::{EDGE, FAINT, TEXT};
use crate::displays::{AMBER, BLUE};

/// Each plot's title, and its decimal places.
const PLOTS: [(&str, usize); 4] =
    [("Height, ft", 0), ("Speed, kt", 0), ("Load, g", 1), ("Range to the objective, NM", 1)];

fn series_of(run: &mut Debrief, seat: usize) -> &Series {
    run.series.take_if(|series| series.seat != seat);
    run.series.get_or_insert_with(|| Series::new(&run.trace, seat))
}

pub fn show(
    ui: &mut Ui,
    run: &mut Debrief,
    other: Option<&mut Debrief>,
    seat: usize,
    playhead: &Playhead,
) -> Option<Act> {
    let name = &run.trace.cast.actors[seat].name;
    let other = other.and_then(|other| Some((other.trace.cast.actor_named(name)?, other)));
    let other = other.map(|(seat, other)| (series_of(other, seat), AMBER));
    let runs: Vec<_> = [(series_of(run, seat), BLUE)].into_iter().chain(other).collect();
    let size =
        vec2(ui.available_width(), ui.available_height() / 4.0 - ui.spacing().item_spacing.y);
    let mut act = None;
    for (index, (title, places)) in PLOTS.into_iter().enumerate() {
        let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let inside = Rect::from_min_max(area.min + vec2(44.0, 17.0), area.max);
        let lines: Vec<_> =
            runs.iter().map(|(series, colour)| (&series.lines[index][..], *colour)).collect();
        ui.painter().text(area.min, Align2::LEFT_TOP, title, FontId::proportional(12.5), TEXT);
        plot(ui, inside, &lines, places, playhead);
        if let Some(pointer) = response.interact_pointer_pos() {
            act = Some(Act::Seek(
                f64::from((pointer.x - inside.left()) / inside.width()) * playhead.end_s,
            ));
        }
    }
    act
}

fn plot(
    ui: &Ui,
    area: Rect,
    lines: &[(&[(f64, f64)], Color32)],
    places: usize,
    playhead: &Playhead,
) {
    let (painter, font) = (ui.painter(), FontId::monospace(11.0));
    painter.rect_filled(area, 0, EDGE.gamma_multiply(0.3));
    let values = lines.iter().flat_map(|(line, _)| *line).map(|&(_, value)| (value, value));
    let Some((low, high)) = values.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
    let x = |time_s: f64| area.left() + (time_s / playhead.end_s.max(1.0)) as f32 * area.width();
    let y =
        |value: f64| area.bottom() - ((value - low) / (high - low).max(0.1)) as f32 * area.height();
    for (value, at, anchor) in [
        (low, area.left_bottom(), Align2::RIGHT_BOTTOM),
        (high, area.left_top(), Align2::RIGHT_TOP),
    ] {
        painter.text(at - vec2(4.0, 0.0), anchor, format!("{value:.places$}"), font.clone(), FAINT);
    }
    for (index, (line, colour)) in lines.iter().enumerate() {
        let points = line.iter().map(|&(time_s, value)| pos2(x(time_s), y(value)));
        painter.add(Shape::line(points.collect(), Stroke::new(1.2, *colour)));
        if let Some((_, now)) = line.iter().rfind(|(time_s, _)| *time_s <= playhead.time_s()) {
            let at = area.right_top() - vec2(52.0 * (lines.len() - 1 - index) as f32, 2.0);
            painter.text(
                at,
                Align2::RIGHT_BOTTOM,
                format!("{now:.places$}"),
                font.clone(),
                *colour,
            );
        }
    }
    painter.vline(x(playhead.time_s()), area.y_range(), Stroke::new(1.0, TEXT));
}
