//! The timeline: who had control, intentions, radio, laser, releases, losses, errors and states of mind.

use std::collections::BTreeMap;

use super::{attacks, chains, is_attack, periods};
use crate::record::{CallKind, Deed, Happening, Post, Trace};
use crate::seat::{Occupant, Side, Turn};

type Colour = [u8; 3];

const GREY: Colour = [112, 126, 141];
const BLACK: Colour = [52, 52, 52];
const BLUE: Colour = [44, 113, 186];
const GREEN: Colour = [38, 138, 80];
const RED: Colour = [200, 55, 45];
const AMBER: Colour = [196, 125, 20];
const VIOLET: Colour = [133, 82, 190];
const PINK: Colour = [200, 66, 160];
const INTENTIONS: [Colour; 16] = [
    [92, 100, 84],
    BLUE,
    [26, 138, 148],
    AMBER,
    VIOLET,
    [104, 132, 52],
    [150, 98, 72],
    [72, 84, 160],
    [168, 84, 124],
    [24, 92, 96],
    [88, 48, 120],
    [140, 124, 24],
    [70, 150, 200],
    [110, 56, 48],
    [56, 96, 44],
    [212, 98, 36],
];

pub struct Lane {
    pub title: String,
    /// The seat that it is about, unless it is about everyone.
    pub seat: Option<usize>,
    pub spans: Vec<Span>,
}

/// It may be an instant.
pub struct Span {
    pub from_s: f64,
    pub to_s: f64,
    /// Short enough to write on it, or empty.
    pub label: String,
    pub words: String,
    pub colour: Colour,
}

impl Lane {
    /// What stood when the gap began may have ended in it, so it is unknown until the next event.
    fn lose(&mut self, from_s: f64, mut to_s: f64) {
        for span in self.spans.iter_mut().filter(|span| span.from_s <= from_s && from_s < span.to_s)
        {
            to_s = to_s.max(std::mem::replace(&mut span.to_s, from_s));
        }
        let words = "The recording has lost what happened here".into();
        self.spans.push(Span { from_s, to_s, label: "unknown".into(), words, colour: BLACK });
    }
}

impl Span {
    fn of(event: &Happening, to_s: f64, label: &str, colour: Colour) -> Self {
        Self { from_s: event.t, to_s, label: label.replace('_', " "), words: event.words(), colour }
    }
}

pub fn lanes(trace: &Trace) -> Vec<Lane> {
    let (mut lanes, mut adopted) = (Vec::new(), Vec::new());
    for (seat, actor) in trace.cast.seats() {
        let (name, post) = (&actor.name, actor.post);
        let was_taken = trace.events_of(seat).any(|event| event.handed_to().is_some());
        let mut add = |what: &str, spans| {
            lanes.push(Lane { title: format!("{name} {what}"), seat: Some(seat), spans })
        };
        if was_taken || post == Some(Post::Pilot) {
            add("control", control(trace, seat));
        }
        if was_taken || matches!(post, Some(Post::Pilot | Post::Jtac)) {
            add("intention", intentions(trace, seat, &mut adopted));
        }
    }
    let shared = [
        ("Radio", radio(trace)),
        ("Laser", laser(trace)),
        ("Releases", releases(trace)),
        ("Losses", losses(trace)),
    ];
    lanes.extend(shared.map(|(title, spans)| Lane { title: title.into(), seat: None, spans }));
    let rarer = [
        ("Errors", errors(trace)),
        ("Chains to harm", harms(trace)),
        ("Fear and memory", minds(trace)),
    ];
    let rarer = rarer.into_iter().filter(|(_, spans)| !spans.is_empty());
    lanes.extend(rarer.map(|(title, spans)| Lane { title: title.into(), seat: None, spans }));
    for gap in trace.gaps() {
        lanes.iter_mut().for_each(|lane| lane.lose(gap.start.seconds(), gap.end.seconds()));
    }
    lanes
}

/// Green from an error to its catching. One that was never caught is an instant, in amber.
fn errors(trace: &Trace) -> Vec<Span> {
    let catches = trace.events.iter().filter(|it| matches!(it.deed, Deed::Caught { .. }));
    let catches = BTreeMap::from_iter(catches.map(|it| (it.error_number(), it)));
    let span = |event: &Happening| {
        let Deed::Error { what, .. } = event.deed else { return None };
        Some(match catches.get(&event.error_number()) {
            Some(catch) => Span::of(event, catch.t, what.words(), GREEN),
            None => Span::of(event, event.t, "", AMBER),
        })
    };
    let mut spans = Vec::from_iter(trace.events.iter().filter_map(span));
    // Each gives way to the next, whose label would otherwise be written over its own.
    for index in 1..spans.len() {
        spans[index - 1].to_s = spans[index - 1].to_s.min(spans[index].from_s);
    }
    spans
}

/// Each error of a chain lasts until the next, and the last until the loss.
fn harms(trace: &Trace) -> Vec<Span> {
    let mut spans = Vec::new();
    for chain in chains(trace) {
        let links = Vec::from_iter(chain.errors().chain([chain.losses[0]]));
        spans.extend(links.windows(2).filter_map(|pair| {
            let Deed::Error { what, .. } = pair[0].deed else { return None };
            Some(Span::of(pair[0], pair[1].t, what.words(), RED))
        }));
    }
    spans
}

fn minds(trace: &Trace) -> Vec<Span> {
    instants(trace, |deed| {
        let Deed::Mind { what, .. } = deed else { return None };
        Some(match what {
            Turn::React => AMBER,
            Turn::Forget | Turn::Recall => VIOLET,
            Turn::Avoid | Turn::Learn => GREEN,
            Turn::Persist => GREY,
        })
    })
}

fn control(trace: &Trace, seat: usize) -> Vec<Span> {
    let name = &trace.cast.actors[seat].name;
    let handovers = periods(trace, seat, |event| event.handed_to().is_some());
    let first = Span {
        from_s: 0.0,
        to_s: handovers.first().map_or(trace.end.seconds(), |(first, _)| first.t),
        label: "agent".into(),
        words: format!("The agent has {name}"),
        colour: GREY,
    };
    let later = handovers.into_iter().filter_map(|(event, to_s)| {
        let to = event.handed_to()?;
        let colour = match to {
            Occupant::Human => GREEN,
            Occupant::Program => VIOLET,
            Occupant::Agent => GREY,
        };
        Some(Span::of(event, to_s, &to.to_string(), colour))
    });
    [first].into_iter().filter(|first| first.to_s > 0.0).chain(later).collect()
}

/// `adopted` lists the affordances met so far, so that each keeps one colour.
fn intentions<'a>(trace: &'a Trace, seat: usize, adopted: &mut Vec<&'a str>) -> Vec<Span> {
    let adoptions = periods(trace, seat, |event| event.adopted().is_some());
    let choice = |event: &'a Happening| {
        (event.adopted(), matches!(event.deed, Deed::Adopt { flying: true, .. }))
    };
    let is_unbroken = |from_s: f64, to_s: f64| {
        trace.gaps().iter().all(|gap| !(from_s..to_s).contains(&gap.start.seconds()))
    };
    let runs = adoptions.chunk_by(|a, b| choice(a.0) == choice(b.0) && is_unbroken(a.0.t, b.0.t));
    runs.filter_map(|run| {
        let ((first, _), (_, to_s)) = (run[0], run[run.len() - 1]);
        let affordance = first.adopted()?;
        let place = adopted.iter().position(|met| *met == affordance).unwrap_or_else(|| {
            adopted.push(affordance);
            adopted.len() - 1
        });
        let colour = if is_attack(affordance) { RED } else { INTENTIONS[place % INTENTIONS.len()] };
        Some(Span::of(first, to_s, affordance, colour))
    })
    .collect()
}

/// One for each event that has a colour.
fn instants(trace: &Trace, colour: fn(&Deed) -> Option<Colour>) -> Vec<Span> {
    let span = |event: &Happening| Some(Span::of(event, event.t, "", colour(&event.deed)?));
    trace.events.iter().filter_map(span).collect()
}

fn radio(trace: &Trace) -> Vec<Span> {
    use CallKind::{Abort, CheckFire, ClearedHot, ClearedToEngage};
    const STRIKING: [(CallKind, Colour); 4] =
        [(ClearedHot, GREEN), (ClearedToEngage, GREEN), (Abort, RED), (CheckFire, RED)];
    instants(trace, |deed| {
        let Deed::Radio { message, .. } = deed else { return None };
        Some(STRIKING.iter().find(|(kind, _)| kind == message).map_or(GREY, |(_, colour)| *colour))
    })
}

fn laser(trace: &Trace) -> Vec<Span> {
    let lasers = trace.cast.seats().filter(|(_, actor)| actor.post != Some(Post::Crew));
    let periods = lasers
        .flat_map(|(seat, _)| periods(trace, seat, |it| matches!(it.deed, Deed::Laser { .. })));
    let firing = periods.filter(|(event, _)| event.deed == Deed::Laser { firing: true });
    firing.map(|(event, to_s)| Span::of(event, to_s, &event.actor, PINK)).collect()
}

fn releases(trace: &Trace) -> Vec<Span> {
    let span = |attack: super::Attack| {
        let to_s = attack.impact.map_or(trace.end.seconds(), |impact| impact.event.t);
        let miss = attack.impact.and_then(|impact| Some(format!("{:.0} m", impact.miss_m?)));
        let colour = if attack.cleared == Some(false) { RED } else { VIOLET };
        Span::of(attack.release, to_s, &miss.unwrap_or_default(), colour)
    };
    attacks(trace).into_iter().map(span).collect()
}

fn losses(trace: &Trace) -> Vec<Span> {
    instants(trace, |deed| {
        let Deed::Destroyed { side, .. } = deed else {
            return matches!(deed, Deed::HomeLost { .. }).then_some(GREEN);
        };
        Some(match side {
            Side::Blue => BLUE,
            Side::Red => RED,
            Side::Neutral => GREEN,
        })
    })
}

/// A round time between the marks of a timeline, which gives at most twelve.
pub fn tick_step_s(length_s: f64) -> f64 {
    let steps_s = [1.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0];
    let hours_s = (length_s / 12.0 / 3600.0).ceil() * 3600.0;
    steps_s.into_iter().find(|step_s| length_s / step_s <= 12.0).unwrap_or(hours_s)
}
