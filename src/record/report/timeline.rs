//! The timeline's lanes, as a picture that can be clicked.

use std::collections::BTreeSet;

use crate::record::Trace;
use crate::record::story::{self, Lane, Span};
use crate::record::text::{clock, escape};

const WIDTH: f64 = 1112.0;
const TITLES: f64 = 132.0;
const ROW: f64 = 22.0;
const LETTER: f64 = 6.3;

pub fn svg(trace: &Trace) -> String {
    let (lanes, end_s) = (story::lanes(trace), trace.end.seconds().max(1.0));
    let (height, x) = (ROW * lanes.len() as f64, |time_s: f64| time_s / end_s * (WIDTH - TITLES));
    let mut svg = String::new();
    for (row, lane) in lanes.iter().enumerate() {
        svg += &format!(
            "<g transform=\"translate(0,{})\"><text x=\"-8\" y=\"14\" text-anchor=\"end\">{}</text>\
             <rect width=\"{}\" height=\"19\" fill=\"#f4f6f8\"/>",
            ROW * row as f64,
            escape(&lane.title),
            x(end_s)
        );
        // In a crowded lane, one that is drawn over another of its colour adds nothing.
        let mut drawn = BTreeSet::new();
        let spans = lane.spans.iter().map(|one| (one, x(one.from_s), x(one.to_s)));
        let spans = spans
            .filter(|(one, left, right)| drawn.insert((*left as u32, *right as u32, one.colour)));
        svg.extend(spans.map(|(one, left, right)| span(one, left, right)));
        svg += "</g>\n";
    }
    let key = key(&lanes);
    let step_s = story::tick_step_s(end_s);
    for time_s in
        (0..).map(|count| f64::from(count) * step_s).take_while(|time_s| *time_s < 0.97 * end_s)
    {
        svg += &format!(
            "<path d=\"M{0:.1} {height}v16\" stroke=\"#d9dee4\"/><text x=\"{0:.1}\" dx=\"4\" y=\"{1}\">{2}</text>",
            x(time_s),
            height + 13.0,
            clock(time_s)
        );
    }
    format!(
        "<svg id=\"timeline\" viewBox=\"-{TITLES} 0 {WIDTH} {}\" role=\"img\" aria-label=\"Timeline\">\
         <rect id=\"ruler\" width=\"{1}\" height=\"{height}\" fill=\"none\"/>\n{svg}\
         <rect id=\"cursor\" x=\"{1}\" transform=\"translate(-2)\" width=\"2\" height=\"{height}\" fill=\"#1b232c\"/></svg>\n{key}",
        height + 18.0,
        x(end_s)
    )
}

/// Most intentions are too brief to be written on.
fn key(lanes: &[Lane]) -> String {
    let spans = lanes.iter().filter(|lane| lane.seat.is_some()).flat_map(|lane| &lane.spans);
    let entries: BTreeSet<_> = spans.map(|span| (&span.label, span.colour)).collect();
    let entries = entries.into_iter().map(|(label, [red, green, blue])| {
        format!(
            "<span><i style=\"background:rgb({red},{green},{blue})\"></i>{}</span>",
            escape(label)
        )
    });
    format!("<p class=\"key\">{}</p>", entries.collect::<String>())
}

fn span(span: &Span, left: f64, right: f64) -> String {
    let ([red, green, blue], width) = (span.colour, (right - left - 0.5).max(2.0));
    let mut svg = format!(
        "<rect x=\"{left:.1}\" width=\"{width:.1}\" height=\"19\" fill=\"rgb({red},{green},{blue})\">\
         <title>{} {}</title></rect>",
        clock(span.from_s),
        escape(&span.words)
    );
    if !span.label.is_empty() && LETTER * span.label.chars().count() as f64 + 4.0 < width {
        let label = escape(&span.label);
        svg += &format!("<text class=\"inside\" x=\"{:.1}\" y=\"13.5\">{label}</text>", left + 3.0);
    }
    svg
}
