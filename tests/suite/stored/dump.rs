//! All that a recording gives back, as lines of `path = value`, ten times a simulated second.
//!
//! The paths are those of `events.jsonl`, `why --json` and the percept that programs are sent, which
//! users rely on, or are spelt out here. A dump may gain paths, and none may change or go.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};
use talkon::geo::Tick;
use talkon::record::{Reasons, Scenery, Trace};
use talkon::seat::{Card, FlightCard, Place, Runway};
use talkon::sim::{BodyFrame, FlashKind, Frame, MunitionKind};

type Leaves = BTreeMap<String, String>;

/// Each part under its heading, such as `frame @ 120`.
pub fn parts(trace: &Trace) -> Vec<(String, Leaves)> {
    let (scenery, terrain) = (trace.scenery().unwrap(), trace.terrain().unwrap());
    let origin = trace.origin.as_ref().unwrap();
    let heights_m = (-20..=20).flat_map(|east| (-20..=20).map(move |north| [east, north]));
    let heights_m = heights_m.map(|at| terrain.height_m(at.map(|km| f64::from(km) * 997.0).into()));
    let mut parts = vec![
        ("origin".into(), json!([origin.seed, origin.file, origin.overrides, trace.end.0])),
        ("cast".into(), json!(trace.cast)),
        ("summary".into(), json!(trace.summary)),
        ("terrain".into(), heights_m.collect()),
        ("scenery".into(), site(&scenery)),
    ];
    let events = trace.events.iter().enumerate();
    parts.extend(events.map(|(index, event)| (format!("event @ {index}"), json!(event))));
    let cards: Vec<_> =
        trace.cast.seats().map(|(seat, _)| (seat, scenery.card(&trace.cast, seat))).collect();
    parts.extend(cards.iter().map(|(seat, one)| (format!("card {seat}"), card(one))));
    for tick in (0..=trace.end.0).step_by(12) {
        let (at, now) = (Tick(tick), trace.frame(Tick(tick)).unwrap());
        parts.push((format!("frame @ {tick}"), frame(&now)));
        for (seat, card) in &cards {
            if let Ok(sight) = trace.sight(*seat, at) {
                let shown = sight.shown(card, &now.bodies[*seat], now.time_s);
                parts.push((format!("sight {seat} @ {tick}"), json!(shown)));
            }
            if let Ok(Reasons { reasoning, hindrance, .. }) = trace.reasons(*seat, at) {
                let occupant = trace.occupant(*seat, at).to_string();
                let reasons = json!({"why": reasoning, "hindrance": hindrance, "by": occupant});
                parts.push((format!("reasons {seat} @ {tick}"), reasons));
            }
        }
    }
    let flat = |(heading, value)| {
        let mut leaves = Leaves::new();
        flatten(String::new(), &value, &mut leaves);
        (heading, leaves)
    };
    parts.into_iter().map(flat).collect()
}

fn site(scenery: &Scenery) -> Value {
    let weather = scenery.weather;
    json!({
        "visibility_m": weather.visibility_m,
        "wind_mps": weather.wind_mps,
        "turbulence_mps": weather.turbulence_mps,
        "cloud_m": weather.cloud.map(|cloud| [cloud.base_m, cloud.top_m]),
        "hour": weather.hour,
        "haze_scale_height_m": scenery.haze_scale_height_m,
        "flir": [scenery.flir_haze_penetration, scenery.flir_smoke_opacity],
        "runways": Value::from_iter(scenery.runways.iter().map(runway)),
        "starts_m": Value::from_iter(scenery.seats.iter().map(|seat| json!(seat.start_m))),
    })
}

fn runway(Runway { name, threshold_m, heading_rad, length_m }: &Runway) -> Value {
    json!([name, threshold_m, heading_rad, length_m])
}

fn place(Place { name, position_m }: &Place) -> Value {
    json!([name, position_m])
}

fn card(card: &Card) -> Value {
    let flight = |flight: &FlightCard| {
        let threats = flight.threats.iter().map(|(at, range_m)| json!([place(at), range_m]));
        json!({
            "hold": place(&flight.hold),
            "controller": flight.controller.as_ref().map(place),
            "on_call_for": Value::from_iter(flight.on_call_for.iter().map(place)),
            "threats": Value::from_iter(threats),
            "runway": flight.runway.as_ref().map(runway),
        })
    };
    json!({
        "callsign": card.callsign,
        "variation_rad": card.compass.variation_rad,
        "points": Value::from_iter(card.points.iter().map(place)),
        "route_m": card.route_m[..],
        "flight": card.flight.as_deref().map(flight),
    })
}

fn frame(frame: &Frame) -> Value {
    let munitions = frame.munitions.iter().map(|it| {
        let is_bomb = it.kind == MunitionKind::Bomb;
        json!([it.name, is_bomb, it.side, it.position_m, it.velocity_mps, it.guided])
    });
    let lasers = frame.lasers.iter().map(|it| json!([it.from_m, it.spot_m, it.code]));
    let plumes = (frame.plumes.iter())
        .map(|it| json!([it.base_m, it.top_m, it.radius_m, it.age_s, it.mark]));
    let flashes = frame.flashes.iter().map(|it| {
        let kind = match it.kind {
            FlashKind::Explosion { radius_m } => json!({"explosion": radius_m}),
            FlashKind::Gunfire { to_m } => json!({"gunfire": to_m}),
            FlashKind::Flare { velocity_mps } => json!({"flare": velocity_mps}),
            FlashKind::Chaff => json!("chaff"),
        };
        json!([kind, it.time_s, it.position_m])
    });
    json!({
        "time_s": frame.time_s,
        "bodies": Value::from_iter(frame.bodies.iter().map(body)),
        "munitions": Value::from_iter(munitions),
        "lasers": Value::from_iter(lasers),
        "plumes": Value::from_iter(plumes),
        "flashes": Value::from_iter(flashes),
    })
}

fn body(body: &BodyFrame) -> Value {
    let aircraft = body.aircraft.as_ref().map(|it| {
        let surfaces = json!([it.gear, it.flaps, it.speed_brake, it.controls]);
        json!([
            surfaces,
            it.throttle,
            it.afterburner,
            it.stations,
            it.flir_aim_m,
            it.flir_field_rad
        ])
    });
    json!({
        "is": [body.name, body.side, body.kind, body.class, body.size_m],
        "at": [body.position_m, body.velocity_mps, body.attitude],
        "state": [body.status, body.heat, body.passenger, body.radar],
        "aircraft": aircraft,
    })
}

fn flatten(path: String, value: &Value, leaves: &mut Leaves) {
    let leaf = match value {
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(key, it)| flatten(format!("{path}.{key}"), it, leaves));
        }
        Value::Array(items) => {
            let each = |(index, item)| flatten(format!("{path}.{index}"), item, leaves);
            items.iter().enumerate().for_each(each);
            format!("{} items", items.len())
        }
        // Finer than anything that is stored, and blind to the last bits of a computed figure.
        Value::Number(number) => {
            format!("{}", (number.as_f64().unwrap() * 1e6).round() / 1e6 + 0.0)
        }
        Value::Null | Value::Bool(_) | Value::String(_) => value.to_string(),
    };
    leaves.insert(path, leaf);
}

fn stream(heading: &str) -> &str {
    heading.split(" @ ").next().unwrap()
}

/// Each part has only the lines that differ from the last of its stream. A bare path has gone.
pub fn write(parts: &[(String, Leaves)]) -> String {
    let (mut text, mut latest, empty) = (String::new(), BTreeMap::new(), Leaves::new());
    for (heading, leaves) in parts {
        let before = latest.insert(stream(heading), leaves).unwrap_or(&empty);
        writeln!(text, "# {heading}").unwrap();
        for path in before.keys().filter(|path| !leaves.contains_key(*path)) {
            writeln!(text, "{path}").unwrap();
        }
        for (path, leaf) in leaves.iter().filter(|(path, leaf)| before.get(*path) != Some(leaf)) {
            writeln!(text, "{path} = {leaf}").unwrap();
        }
    }
    text
}

/// Format 1 has where each unit started only as its first frame has it, to a centimetre.
fn agree(heading: &str, expected: &String, actual: Option<&String>) -> bool {
    let gap = || Some(expected.parse::<f64>().ok()? - actual?.parse::<f64>().ok()?);
    let has_starts = heading == "scenery" || heading.starts_with("card");
    actual == Some(expected) || (has_starts && gap().is_some_and(|gap| gap.abs() < 0.0051))
}

/// How many values were compared, or the first that differs.
pub fn compare(written: &str, parts: Vec<(String, Leaves)>) -> Result<usize, String> {
    let (mut found, mut latest, mut count) = (BTreeMap::from_iter(parts), BTreeMap::new(), 0);
    for part in format!("\n{written}").split("\n# ").skip(1) {
        let mut lines = part.lines();
        let heading = lines.next().unwrap();
        let expected: &mut Leaves = latest.entry(stream(heading)).or_default();
        for line in lines {
            match line.split_once(" = ") {
                Some((path, leaf)) => expected.insert(path.into(), leaf.into()),
                None => expected.remove(line),
            };
        }
        let actual = found.remove(heading).ok_or(format!("{heading} is missing"))?;
        if let Some((path, leaf)) =
            expected.iter().find(|(at, it)| !agree(heading, it, actual.get(*at)))
        {
            return Err(format!("{heading}: {path} was {leaf}, and is {:?}", actual.get(path)));
        }
        count += expected.len();
    }
    found.into_keys().next().map_or(Ok(count), |heading| Err(format!("{heading} is made up")))
}
