//! Keeps `docs/own-agent.md` complete.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::Value;
use talkon::drive::Driver;
use talkon::geo::{Seed, TICKS_PER_S};
use talkon::link::{Fields, Line, Turn};
use talkon::run::Run;

/// These hold a call, a command or model constants, which the page leaves to the source.
const SPELT_ELSEWHERE: [&str; 8] =
    ["message", "command", "owed", "last_said", "nerve", "doses", "succession", "curiosity"];

fn gather(value: &Value, keys: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather(item, keys)),
        Value::Object(fields) => {
            keys.extend(fields.keys().cloned());
            let inner = fields.iter().filter(|(key, _)| !SPELT_ELSEWHERE.contains(&key.as_str()));
            inner.for_each(|(_, value)| gather(value, keys));
        }
        _ => {}
    }
}

#[test]
fn the_page_names_every_field_that_is_sent() {
    let mut keys = BTreeSet::new();
    let mut note = |line: String| gather(&line.parse().unwrap(), &mut keys);
    for mission in ["two-ship", "sam-belt", "troops-in-contact", "on-call"] {
        let setup = talkon::mission::load(mission, &["duration_s=500".into()]).unwrap().setup;
        let seats = 0..setup.actors.len();
        seats.clone().for_each(|seat| note(Line::start(&setup, seat, Duration::ZERO).text()));
        Driver::new(Run::new(setup, Seed(1))).fly_while(|driver| {
            let run = driver.run();
            for seat in
                seats.clone().filter(|_| run.tick().0 % (20 * TICKS_PER_S) < TICKS_PER_S / 2)
            {
                if let Some(prospect) = run.prospect(seat) {
                    let (percept, prospect) = (run.percept(seat), &prospect);
                    let turn = Turn {
                        number: 1,
                        percept,
                        last_call: 0,
                        prospect,
                        refused: None,
                        view: None,
                    };
                    let fields = Fields::of(Turn::USUAL.into_iter().chain(["afforded"]));
                    note(turn.text(&fields).unwrap());
                }
            }
            true
        });
    }
    assert!(keys.contains("nine_line") && keys.contains("exchanges"), "the runs got nowhere");
    let page = include_str!("../../../docs/own-agent.md");
    keys.retain(|key| !page.contains(&format!("`{key}`")));
    assert!(keys.is_empty(), "docs/own-agent.md does not name {keys:?}");
}
