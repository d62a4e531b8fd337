//! Errors, the safeguards against them, and the tracing of harm.

mod chains;
mod kinds;
mod persons;
mod rates;

use talkon::mission::ErrorKind;
use talkon::sim::{Check, EventKind, Slip};

use crate::game::{Game, Plan};

fn forced(name: &str, what: &str, by: &str, about: Option<&str>) -> String {
    let about = about.map(|it| format!("about = {it:?}\n")).unwrap_or_default();
    format!("[errors.{name}]\nwhat = {what:?}\nby = {by:?}\n{about}")
}

/// With every key of `[safeguards]` off.
fn careless(plan: Plan) -> Plan {
    let keys = ["read_back", "grid_check", "tally_check", "fresh_positions", "late_abort"];
    keys.iter().fold(plan, |plan, key| plan.set(&format!("safeguards.{key}=false")))
}

fn slips(game: &Game) -> impl Iterator<Item = &Slip> {
    game.events.iter().filter_map(|event| match &event.kind {
        EventKind::Error(slip) => Some(&**slip),
        _ => None,
    })
}

fn catches(game: &Game) -> impl Iterator<Item = (ErrorKind, Check)> {
    game.events.iter().filter_map(|event| match event.kind {
        EventKind::Caught { what, by, .. } => Some((what, by)),
        _ => None,
    })
}

/// For the message of a test that fails.
fn story(game: &Game) -> String {
    let brief = &game.run().setup().actors[0].brief;
    let lines = game.events.iter().filter_map(|event| {
        let words = match &event.kind {
            EventKind::Radio(call) => call.text(brief),
            EventKind::Error(slip) => format!("[{} {}]", event.actor, slip.text),
            kind @ (EventKind::Caught { .. }
            | EventKind::Missed { .. }
            | EventKind::Impact { .. }
            | EventKind::Harm { .. }) => format!("[{kind:?}]"),
            _ => return None,
        };
        Some(format!("{:.0} {words}\n", event.tick.seconds()))
    });
    lines.collect()
}
