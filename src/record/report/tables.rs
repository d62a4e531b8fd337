//! The report's tables. A click on a row with a time moves the maps to it.

use std::collections::BTreeSet;

use crate::geo::units::METRES_PER_FOOT;
use crate::record::story::{self, Attack, Spent};
use crate::record::text::{clock, escape};
use crate::record::transcript::{Line, Speakers, Transcript};
use crate::record::{Bookmark, Deed, EVENTS_FILE, Happening, Post, Trace};

/// In a table of events, which keeps the page of a large scene to a few megabytes.
pub const MOST_ROWS: usize = 10_000;

pub fn table(headings: &[&str], rows: impl Iterator<Item = String>) -> String {
    let headings: String = headings.iter().map(|one| format!("<th>{one}</th>")).collect();
    format!(
        "<table><thead><tr>{headings}</tr></thead><tbody>\n{}</tbody></table>",
        rows.collect::<String>()
    )
}

/// `cells` are HTML.
pub fn timed_row(time_s: f64, class: &str, cells: &[&str]) -> String {
    let cells: String = cells.iter().map(|cell| format!("<td>{cell}</td>")).collect();
    let time = clock(time_s);
    format!(
        "<tr class=\"{class}\" data-at=\"{time_s}\"><td class=\"tight\">{time}</td>{cells}</tr>\n"
    )
}

pub fn attacks(trace: &Trace) -> String {
    let attacks = story::attacks(trace);
    let is_orphan = |event: &&Happening| matches!(&event.deed, Deed::Impact { bomb, .. } if attacks.iter().all(|it| it.bomb != bomb));
    let orphans = trace.events.iter().filter(is_orphan).map(|impact| {
        let (time, words) = (clock(impact.t), escape(&impact.words()));
        format!("<p class=\"notice\">At {time}, {words}. The recording has lost its release.</p>")
    });
    let orphans: String = orphans.collect();
    if attacks.is_empty() && orphans.is_empty() {
        let words = if trace.missing().is_some() {
            "What is left holds no release"
        } else {
            "No bomb was released"
        };
        return format!("<p>{words}.</p>");
    }
    let rows = (1..).zip(&attacks).map(|(number, attack)| {
        let bomb = format!("{number}. {}", escape(attack.bomb));
        let run_in = format!(
            "{:03.0}&deg; true, {:.0} ft",
            attack.heading_deg,
            (attack.alt_m / METRES_PER_FOOT / 100.0).round() * 100.0
        );
        let cells = [bomb, clearance(attack), run_in, miss(attack), effect(trace, attack)];
        timed_row(attack.release.t, "attack", &cells.each_ref().map(String::as_str))
    });
    table(&["Release", "Bomb", "Clearance", "Run-in", "Miss distance", "Effect"], rows) + &orphans
}

fn clearance(attack: &Attack) -> String {
    match (attack.clearance, attack.cleared) {
        (Some((call, kind)), _) => {
            let (words, by) = (kind.words(), escape(&call.actor));
            format!("<span class=\"good\">{words}</span> by {by} at {}", clock(call.t))
        }
        (None, Some(true)) => "<span class=\"good\">cleared</span>".into(),
        (None, Some(false)) => "<b class=\"bad\">not cleared</b>".into(),
        (None, None) => "not judged".into(),
    }
}

fn miss(attack: &Attack) -> String {
    let Some(impact) = attack.impact else { return "no impact is recorded".into() };
    let miss = impact.miss_m.map_or("no target".into(), |miss_m| format!("<b>{miss_m:.1} m</b>"));
    let guided = if impact.guided { "on the laser" } else { "no spot at impact" };
    format!("{miss} at {}, {guided}", clock(impact.event.t))
}

fn effect(trace: &Trace, attack: &Attack) -> String {
    let victim = |event: &&Happening| {
        if *event.victim() != event.actor {
            return Some(escape(&format!("{} (a home) destroyed", event.victim())));
        }
        let actor = &trace.cast.actors[trace.cast.actor_named(&event.actor)?];
        Some(escape(&format!("{} ({} {}) {}", actor.name, actor.side, actor.kind, event.kind())))
    };
    let victims: Vec<_> = attack.harm.iter().filter_map(victim).collect();
    if attack.impact.is_none() {
        String::new()
    } else if victims.is_empty() {
        "none".into()
    } else {
        victims.join("<br>")
    }
}

pub fn time_use(trace: &Trace) -> String {
    let pilots = trace.cast.seats().filter(|(_, actor)| actor.post == Some(Post::Pilot));
    let pilots = pilots.map(|(seat, actor)| {
        let used = story::time_use(trace, seat);
        let bars = |heading: &str, spent: &[Spent]| {
            table(&[heading, "Time", ""], spent.iter().map(|one| bar(one, used.total_s)))
        };
        format!(
            "<div class=\"columns\"><div>{}</div><div>{}</div></div><br>",
            bars(&escape(&actor.name), &used.by_cause),
            bars("What blocked an attack", &used.by_condition)
        )
    });
    let pilots: String = pilots.collect();
    let key = "<p class=\"faint\">On the left each second counts once, and amber is time that the \
               pilot was held back. On the right are the conditions that then blocked the contact \
               nearest to being attacked; several can at once.</p>";
    if pilots.is_empty() { pilots } else { format!("{key}{pilots}") }
}

fn bar(spent: &Spent, total_s: u32) -> String {
    format!(
        "<tr><td>{}</td><td class=\"tight\">{}</td><td style=\"width:22%\">\
         <div class=\"bar{}\" style=\"width:{:.1}%\"></div></td></tr>\n",
        escape(&spent.on),
        clock(spent.seconds.into()),
        if spent.held { " held" } else { "" },
        100.0 * f64::from(spent.seconds) / f64::from(total_s)
    )
}

pub fn stretches(trace: &Trace) -> String {
    let stretch = |stretch: story::Stretch| {
        let advice = stretch.advice.iter().map(|(t, words)| (*t, "", words));
        let differences = stretch.differences.iter().map(|(t, words)| (*t, "bad", words));
        let mut lines: Vec<_> = advice.chain(differences).collect();
        lines.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rows = lines.iter().map(|(t, class, words)| timed_row(*t, class, &[&escape(words)]));
        format!(
            "<h3>{}, {} to {}</h3>{}",
            escape(&trace.cast.actors[stretch.seat].name),
            clock(stretch.from_s),
            clock(stretch.to_s),
            table(&["Time", "What the agent would have adopted, and where they differed"], rows)
        )
    };
    story::stretches(trace).into_iter().map(stretch).collect()
}

pub fn minds(trace: &Trace) -> String {
    let turns = trace.events.iter().filter(|event| matches!(event.deed, Deed::Mind { .. }));
    let (turns, note) = listed(trace, turns.map(Line::from).collect());
    let rows = turns.iter().map(|turn| timed_row(turn.event.t, "", &[&escape(&turn.words())]));
    if turns.is_empty() && note.is_empty() {
        return String::new();
    }
    format!("{note}<div class=\"scrolls\">{}</div>", table(&["Time", "Turn of mind"], rows))
}

/// The events that there is room for, and a note of any that are left out. Crews' go first.
fn listed(trace: &Trace, mut lines: Vec<Line>) -> (Vec<Line>, String) {
    let all = lines.len();
    if all <= MOST_ROWS {
        return (lines, String::new());
    }
    let chief = trace.cast.seats().filter(|(_, actor)| actor.post != Some(Post::Crew));
    let chief: BTreeSet<_> = chief.map(|(_, actor)| &actor.name).collect();
    lines.sort_by_key(|line| !chief.contains(&line.event.actor));
    lines.truncate(MOST_ROWS);
    lines.sort_by(|a, b| a.event.t.total_cmp(&b.event.t));
    let note = format!(
        "<p class=\"faint\">These are {MOST_ROWS} of {all}: those of pilots and controllers, then \
         the earliest of the rest. <code>{EVENTS_FILE}</code> has them all.</p>"
    );
    (lines, note)
}

pub fn objectives(trace: &Trace) -> String {
    let aims = trace.summary.as_ref().map(|summary| summary.objectives()).unwrap_or_default();
    let rows = aims.iter().map(|it| {
        let (aim, score) = (escape(&it.aim), escape(&it.score));
        format!("<tr><td>{aim}</td><td>{}</td><td>{score}</td></tr>", it.state)
    });
    if aims.is_empty() { String::new() } else { table(&["Aim", "State", "Score"], rows) }
}

pub fn bookmarks(bookmarks: &[Bookmark]) -> String {
    let rows = bookmarks.iter().map(|mark| timed_row(mark.t, "", &[&escape(&mark.note)]));
    if bookmarks.is_empty() { String::new() } else { table(&["Time", "Note"], rows) }
}

/// Our side's, with the other sides' calls folded away below it.
pub fn transcript(trace: &Trace) -> String {
    let ours = Transcript::whole(trace, Speakers::Ours);
    let calls = ours.iter().filter(|line| line.event.is_call());
    let speakers = BTreeSet::from_iter(calls.map(|line| line.event.actor.clone()));
    let mut others = Transcript::whole(trace, Speakers::All);
    others.retain(|line| line.event.is_call() && !speakers.contains(&line.event.actor));
    let others = match others.len() {
        0 => String::new(),
        count => format!(
            "<details><summary>Other sides' calls ({count})</summary>{}</details>",
            calls_table(trace, others)
        ),
    };
    format!(
        "<input id=\"search\" type=\"search\" placeholder=\"Search\" aria-label=\"Search the transcript\">\
         <div id=\"transcript\">{}</div>{others}",
        calls_table(trace, ours)
    )
}

fn calls_table(trace: &Trace, lines: Vec<Line>) -> String {
    let (lines, note) = listed(trace, lines);
    let rows = lines.iter().map(|line| {
        let mark = line.mark().map(|mark| format!(" <span class=\"bad\">{}</span>", escape(&mark)));
        let words = format!("{}{}", escape(&line.words()), mark.unwrap_or_default());
        timed_row(line.event.t, if line.event.is_call() { "call" } else { "aside" }, &[&words])
    });
    note + &table(&["Time", "Call"], rows)
}
