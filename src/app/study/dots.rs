//! A strip for each cell and a dot for each run, under the cell's estimate and its interval.

use egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rangef, Rect, ScrollArea, Sense, Stroke, Ui, pos2,
    vec2,
};

use crate::app::theme::{EDGE, FAINT, TEXT};
use crate::displays::AMBER;
use crate::run::Outcome;
use crate::study::report::{round_top, words};
use crate::study::{Kind, Measure, Results, Row, RunId};

const LABEL_WIDTH: f32 = 290.0;
/// For the runs with no place on the axis: those that never did it, then faults.
const PEN_WIDTH: f32 = 64.0;
const REACH: f32 = 9.0;
const MOST_DOTS_A_CELL: usize = 2000;

pub fn colour(outcome: Outcome) -> Color32 {
    match outcome {
        Outcome::Success => Color32::from_rgb(86, 180, 233),
        Outcome::Failure => Color32::from_rgb(235, 110, 60),
        Outcome::Fault => AMBER,
    }
}

struct Plot<'r> {
    results: &'r Results,
    measure: &'r Measure,
    across: Rangef,
    top: f64,
}

/// Returns the run whose dot was clicked.
pub fn show(ui: &mut Ui, results: &Results, measure: &Measure) -> Option<RunId> {
    let values = results.rows().filter_map(|row| measure.of(row));
    let least = if measure.kind == Kind::Rate { 1.0 } else { 4.0 };
    let highest = values.filter(|value| value.is_finite()).fold(least, f64::max);
    let (ruler, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let across = Rangef::new(ruler.left() + LABEL_WIDTH + 30.0, ruler.right() - 2.8 * PEN_WIDTH);
    let plot = Plot { results, measure, across, top: round_top(highest) };
    plot.ruler(ui, ruler);
    let cells = results.protocol.design.cells.len();
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = (ui.available_height() / cells as f32).floor().clamp(58.0, 130.0);
    let strips =
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, cells, |ui, shown| {
            shown
                .filter_map(|cell| plot.strip(ui, cell, height))
                .fold(None, |_, clicked| Some(clicked))
        });
    strips.inner
}

impl Plot<'_> {
    /// `None` is a fault, and infinity is never.
    fn x(&self, value: Option<f64>) -> f32 {
        match value {
            None => self.across.max + 2.1 * PEN_WIDTH,
            Some(never) if never.is_infinite() => self.across.max + 1.1 * PEN_WIDTH,
            Some(value) => {
                self.across.min + self.across.span() * (value / self.top).min(1.0) as f32
            }
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=4).map(|quarter| self.top * f64::from(quarter) / 4.0)
    }

    fn ruler(&self, ui: &Ui, rect: Rect) {
        let kind = self.measure.kind;
        let values = self.ticks().chain((kind == Kind::Wait).then_some(f64::INFINITY));
        for value in values.map(Some).chain([None]) {
            let words = value.map_or("fault".into(), |value| words::figure(kind, value));
            let (at, font) = (pos2(self.x(value), rect.center().y), FontId::proportional(12.5));
            ui.painter().text(at, Align2::CENTER_CENTER, words, font, FAINT);
        }
    }

    fn strip(&self, ui: &mut Ui, cell: usize, height: f32) -> Option<RunId> {
        let size = vec2(ui.available_width(), height);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let (painter, rule) = (ui.painter(), Stroke::new(1.0, EDGE));
        painter.hline(rect.x_range(), rect.top(), rule);
        self.ticks().for_each(|tick| _ = painter.vline(self.x(Some(tick)), rect.y_range(), rule));
        self.label(ui, cell, rect);
        let has_a_place = |row: &&Row| row.sound().is_none() || self.measure.of(row).is_some();
        let rows = self.results.cell(cell).filter(has_a_place).take(MOST_DOTS_A_CELL);
        let dots: Vec<_> = rows.map(|row| (self.dot(row, rect), row)).collect();
        for (at, row) in &dots {
            painter.circle_filled(*at, 3.2, colour(row.outcome).gamma_multiply(0.85));
        }
        self.estimate(ui, cell, rect.bottom() - 9.0);

        let pointer = response.hover_pos()?;
        let distance = |(at, _): &&(Pos2, &Row)| at.distance(pointer);
        let nearest = dots.iter().min_by(|left, right| distance(left).total_cmp(&distance(right)));
        let (at, row) = nearest.filter(|dot| distance(dot) < REACH)?;
        painter.circle_stroke(*at, 6.0, Stroke::new(1.5, TEXT));
        let (number, seed) = (row.id.replication + 1, row.seed.0);
        let story = format!("Replication {number}, seed {seed}: {}\n{}", row.outcome, row.reason);
        let response = response.on_hover_text_at_pointer(story);
        // Flying a panic again would only panic again.
        let can_open = self.results.is_repeatable() && row.flown.is_some();
        (can_open && response.on_hover_cursor(CursorIcon::PointingHand).clicked()).then_some(row.id)
    }

    /// A replication has the same place in every strip, and equal values are spread apart.
    fn dot(&self, row: &Row, strip: Rect) -> Pos2 {
        // Steps that fill a square evenly.
        let [aside, down] = [0.754_877_666, 0.569_840_291]
            .map(|step: f64| ((0.5 + step * row.id.replication as f64).fract() - 0.5) as f32);
        let value = self.measure.of(row);
        let is_time = matches!(self.measure.kind, Kind::Seconds | Kind::Wait);
        let spread = if is_time && value.is_some_and(f64::is_finite) { 0.0 } else { 44.0 };
        pos2(
            self.x(value) + spread * aside,
            strip.center().y - 7.0 + (strip.height() - 30.0) * down,
        )
    }

    fn label(&self, ui: &Ui, cell: usize, strip: Rect) {
        let painter = ui.painter().with_clip_rect(strip.with_max_x(strip.left() + LABEL_WIDTH));
        let [value, detail] = words::estimate(self.results, self.measure, cell);
        let n = self.results.values(self.measure, cell).len();
        let title = format!("Cell {}:  {value} ({detail}), n = {n}", cell + 1);
        let at = pos2(strip.left(), strip.center().y - 7.0);
        painter.text(at, Align2::LEFT_BOTTOM, title, FontId::proportional(13.5), TEXT);
        let levels = self.results.protocol.design.describe(cell, None);
        painter.galley(
            at,
            painter.layout(levels, FontId::proportional(12.0), FAINT, LABEL_WIDTH),
            FAINT,
        );
    }

    fn estimate(&self, ui: &Ui, cell: usize, y: f32) {
        let Some(estimate) = self.results.estimate(self.measure, cell) else { return };
        let [low, high] =
            estimate.interval.unwrap_or([estimate.value; 2]).map(|end| self.x(Some(end)));
        ui.painter().hline(low..=high, y, Stroke::new(2.0, TEXT));
        ui.painter().vline(self.x(Some(estimate.value)), y - 5.0..=y + 5.0, Stroke::new(2.5, TEXT));
    }
}
