//! The report's pictures, as inline SVG.

use super::words;
use crate::record::text::escape;
use crate::study::statistics::Estimate;
use crate::study::{Comparison, Effect, FIRST_KILL, Kind, Measure, Results, Sample};

/// Told apart with any common colour blindness.
pub const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1b232c", "#8c8c8c"];
const MOST_LABELS: usize = 6;
const MOST_BARS: usize = 16;
const MOST_STEPS: usize = 200;

/// A plot's size, and the values at the top of its y axis.
struct Frame {
    width: f64,
    height: f64,
    top: f64,
}

impl Frame {
    const LEFT: f64 = 52.0;

    /// At a fraction of the way across.
    fn x(&self, fraction: f64) -> f64 {
        Self::LEFT + fraction * (self.width - Self::LEFT - 20.0)
    }

    fn y(&self, value: f64) -> f64 {
        10.0 + (1.0 - value / self.top).clamp(0.0, 1.0) * (self.height - 50.0)
    }

    fn label(&self, fraction: f64, line: f64, text: &str) -> String {
        let (x, y) = (self.x(fraction), self.height - 38.0 + 14.0 * line);
        format!("<text x='{x:.1}' y='{y}' text-anchor='middle'>{}</text>", escape(text))
    }

    fn around(&self, kind: Kind, title: &str, marks: &str) -> String {
        let rule = |quarter: u8| {
            let value = self.top * f64::from(quarter) / 4.0;
            let (y, left, right) = (self.y(value), Self::LEFT, self.x(1.0));
            format!(
                "<path d='M{left} {y:.1}H{right}' stroke='#d9dee4'/>\
                 <text x='{}' y='{:.1}' text-anchor='end'>{}</text>",
                left - 6.0,
                y + 4.0,
                words::figure(kind, value).replace(".0%", "%")
            )
        };
        format!(
            "<svg viewBox='0 0 {} {}' role='img' aria-label='{}' fill='#5d6a77'>{}{marks}</svg>",
            self.width,
            self.height,
            escape(title),
            (0..=4).map(rule).collect::<String>()
        )
    }
}

/// A top for an axis, at or above `value`, whose quarters are round numbers.
pub fn round_top(value: f64) -> f64 {
    let decades = std::iter::successors(Some(0.1), |decade| Some(decade * 10.0));
    let tops = decades.flat_map(|decade| [1.0, 2.0, 4.0, 6.0, 8.0].map(|step| step * decade));
    tops.take(60).find(|&top| top >= value).unwrap_or(value)
}

/// One plot for each factor, all on one scale.
pub fn main_effects(results: &Results, measure: &Measure) -> String {
    let (design, sample) = (&results.protocol.design, Sample::new(results, measure));
    let effects: Vec<Vec<Effect>> =
        (0..design.factors.len()).map(|factor| sample.main_effect(factor)).collect();
    let estimates = effects.iter().flatten().filter_map(|effect| effect.estimate);
    let highest =
        estimates.map(|it| it.interval.map_or(it.value, |ends| ends[1])).fold(0.0, f64::max);
    let top =
        if measure.kind == Kind::Rate { round_top(highest).min(1.0) } else { round_top(highest) };
    let frame = Frame { width: 360.0, height: 190.0, top };
    let plot = |(factor, effects): (usize, &Vec<Effect>)| {
        let name = design.short_name(factor);
        let marks = effect_marks(&frame, measure.kind, effects) + &frame.label(0.5, 2.2, name);
        frame.around(measure.kind, &format!("{} by {name}", measure.title), &marks)
    };
    effects.iter().enumerate().map(plot).collect()
}

fn effect_marks(frame: &Frame, kind: Kind, effects: &[Effect]) -> String {
    let (mut marks, mut line, colour) = (String::new(), String::new(), COLOURS[0]);
    let every = effects.len().div_ceil(MOST_LABELS);
    for (index, Effect { label, estimate }) in effects.iter().enumerate() {
        let fraction = (index as f64 + 0.5) / effects.len() as f64;
        if index % every == 0 {
            marks += &frame.label(fraction, 1.0, &shortened(label, 42 * every / effects.len()));
        }
        let Some(estimate) = estimate else { continue };
        let (x, y) = (frame.x(fraction), frame.y(estimate.value));
        let [low, high] = estimate.interval.map_or([y; 2], |ends| ends.map(|end| frame.y(end)));
        line += &format!("{x:.1},{y:.1} ");
        marks += &format!(
            "<path d='M{x:.1} {low:.1}V{high:.1}' stroke='{colour}' stroke-width='2'/>\
             <circle cx='{x:.1}' cy='{y:.1}' r='4' fill='{colour}'><title>{}: {}, n = {}</title></circle>",
            escape(label),
            words::figure(kind, estimate.value),
            estimate.n
        );
    }
    format!("<polyline points='{line}' fill='none' stroke='{colour}' opacity='.35'/>{marks}")
}

/// Keeps the end, which is where paths differ.
fn shortened(label: &str, most: usize) -> String {
    match label.chars().count().checked_sub(most + 1) {
        Some(over) if over > 0 => format!("…{}", label.chars().skip(over + 1).collect::<String>()),
        _ => label.to_string(),
    }
}

/// For each cell, the share of its runs that have a kill by each time.
pub fn first_kills(results: &Results) -> String {
    let longest =
        results.rows().filter_map(|row| Some(row.sound()?.sim_time_s)).fold(0.0, f64::max);
    let (end_s, frame) = (round_top(longest), Frame { width: 700.0, height: 260.0, top: 1.0 });
    let curve = |(cell, colour): (usize, &str)| {
        let mut times = results.values(FIRST_KILL, cell);
        times.sort_by(f64::total_cmp);
        let kills = times.partition_point(|time_s| time_s.is_finite());
        let step = |rank: usize| {
            let share = (rank + 1) as f64 / times.len() as f64;
            format!("H{:.1}V{:.1}", frame.x(times[rank] / end_s), frame.y(share))
        };
        let drawn = (0..kills).rev().step_by(kills.div_ceil(MOST_STEPS).max(1)).rev();
        format!(
            "<path d='M{} {}{}H{}' fill='none' stroke='{colour}' stroke-width='2' opacity='.85'/>",
            frame.x(0.0),
            frame.y(0.0),
            drawn.map(step).collect::<String>(),
            frame.x(1.0)
        )
    };
    let time = |at: f64| frame.label(at, 1.0, &words::figure(Kind::Seconds, at * end_s));
    let curves = (0..results.protocol.design.cells.len()).zip(COLOURS).map(curve);
    let marks: String = curves.chain([0.0, 0.25, 0.5, 0.75, 1.0].map(time)).collect();
    frame.around(Kind::Rate, "Runs with a kill, by time", &marks)
}

/// Which colour is which cell, if each has its own.
pub fn key(results: &Results) -> String {
    let design = &results.protocol.design;
    let entry = |(cell, colour): (usize, &str)| {
        let levels = escape(&design.describe(cell, None));
        format!(
            "<span class='key'><i style='background:{colour}'></i>Cell {}: {levels}</span>",
            cell + 1
        )
    };
    let cells = (0..design.cells.len()).filter(|_| design.cells.len() <= COLOURS.len());
    cells.zip(COLOURS).map(entry).collect()
}

/// Each cell's estimate of one measure against that of another.
pub fn trade_off(results: &Results, up: &Measure, across: &Measure) -> String {
    let points = (0..results.protocol.design.cells.len()).filter_map(|cell| {
        let both =
            [across, up].map(|it| results.estimate(it, cell).filter(|it| it.value.is_finite()));
        Some((cell, [both[0]?, both[1]?]))
    });
    let points = Vec::from_iter(points);
    let ends = |it: &Estimate| {
        it.interval.unwrap_or([it.value; 2]).map(|end| if end.is_finite() { end } else { it.value })
    };
    let highest = points.iter().map(|it| ends(&it.1[1])[1]).fold(0.0, f64::max);
    let frame = Frame { width: 360.0, height: 240.0, top: round_top(highest) };
    let spread = points.iter().flat_map(|it| ends(&it.1[0]));
    let (least, most) = (spread.clone().fold(f64::MAX, f64::min), spread.fold(0.0, f64::max));
    let is_timed = matches!(across.kind, Kind::Wait | Kind::Seconds);
    let step = round_top(((most - least) * 1.34).max(if is_timed { 40.0 } else { 0.0 })) / 4.0;
    let from = (least.min(most) / step).floor() * step;
    let point = |(cell, [along, above]): &(usize, [Estimate; 2])| {
        let x_of = |value: f64| frame.x((value - from) / (4.0 * step));
        let (x, y) = (x_of(along.value), frame.y(above.value));
        let ([left, right], [low, high]) =
            (ends(along).map(x_of), ends(above).map(|end| frame.y(end)));
        format!(
            "<path d='M{x:.1} {low:.1}V{high:.1}M{left:.1} {y:.1}H{right:.1}' stroke='{0}' opacity='.6'/>\
             <circle cx='{x:.1}' cy='{y:.1}' r='4' fill='{0}'><title>{1}</title></circle>\
             <text x='{x:.1}' y='{y:.1}' dx='6' dy='-4'>{2}</text>",
            COLOURS[cell % COLOURS.len()],
            escape(&results.protocol.design.describe(*cell, None)),
            cell + 1
        )
    };
    let tick = |at: f64| frame.label(at, 1.0, &words::figure(across.kind, from + 4.0 * at * step));
    let title = format!("{} (up) against {}", up.title, across.words());
    let labels = [0.0, 0.25, 0.5, 0.75, 1.0].map(tick).concat() + &frame.label(0.5, 2.2, &title);
    frame.around(up.kind, &title, &(String::from_iter(points.iter().map(point)) + &labels))
}

/// One for each estimate, from zero, with its interval.
pub fn bars(title: &str, bars: &[(String, Estimate)], figure: fn(f64) -> String) -> String {
    let bars = &bars[..bars.len().min(MOST_BARS)];
    let ends = |it: &Estimate| it.interval.unwrap_or([it.value; 2]);
    let top = bars.iter().map(|it| ends(&it.1)[1]).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |(row, (label, estimate)): (usize, &(String, Estimate))| {
        let (y, [low, high]) = (30 + 22 * row, ends(estimate).map(|end| 140.0 + 125.0 * end / top));
        format!(
            "<text x='134' y='{y}' dy='4' text-anchor='end'>{}</text>\
             <path d='M140 {y}h{:.1}' stroke='{}' stroke-width='13' opacity='.55'/>\
             <path d='M{low:.1} {y}H{high:.1}' stroke='#1b232c'/><text x='{high:.1}' y='{y}' dx='5' dy='4'>{}</text>",
            escape(&shortened(label, 22)),
            125.0 * estimate.value / top,
            COLOURS[0],
            figure(estimate.value)
        )
    };
    format!(
        "<svg viewBox='0 0 360 {}' role='img' aria-label='{1}' fill='#5d6a77'><text y='12'>{1}</text>{2}</svg>",
        26 + 22 * bars.len(),
        escape(title),
        String::from_iter(bars.iter().enumerate().map(bar))
    )
}

/// A difference and its two intervals about zero, on a scale that ends at `reach`.
pub fn whisker(comparison: &Comparison, reach: f64) -> String {
    let x = |value: f64| 80.0 + 75.0 * value / reach;
    let colour = if comparison.is_clear() { COLOURS[1] } else { COLOURS[0] };
    let bar = |(interval, width): (Option<[f64; 2]>, u8)| {
        let [low, high] = interval?.map(x);
        Some(format!("<path d='M{low:.1} 10H{high:.1}' stroke='{colour}' stroke-width='{width}'/>"))
    };
    format!(
        "<svg viewBox='0 0 160 20' class='whisker'><path d='M80 0V20' stroke='#9aa5b1'/>{}\
         <circle cx='{:.1}' cy='10' r='4' fill='{colour}'/></svg>",
        [(comparison.joint_interval, 1), (comparison.interval, 3)]
            .into_iter()
            .filter_map(bar)
            .collect::<String>(),
        x(comparison.difference.value)
    )
}
