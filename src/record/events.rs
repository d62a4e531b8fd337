//! The lines of `events.jsonl`.

use serde::Serialize;
use serde_json::{Value, json};

use crate::geo::{Vec3, wrap_two_pi};
use crate::mission::Setup;
use crate::sim::{Event, EventKind};

#[derive(Serialize)]
pub struct Line<'a> {
    t: f64,
    kind: &'static str,
    actor: &'a str,
    #[serde(flatten)]
    details: Value,
}

/// An event with names for indices and degrees for map positions. `None` for
/// one that only the umpire needs.
pub fn describe<'a>(event: &Event, setup: &'a Setup) -> Option<Line<'a>> {
    let name = |actor: usize| &setup.actors[actor].brief.callsign;
    let brief = &setup.actors[event.actor].brief;
    let details = match &event.kind {
        EventKind::Heard(_) => return None,
        EventKind::Radio(call) => json!({"to": call.to, "net": call.net, "text": call.text(brief)}),
        EventKind::Adopt { affordance, towards, flying } => {
            json!({"affordance": affordance, "towards": towards, "flying": flying})
        }
        EventKind::Handover { to } => json!({"to": to}),
        EventKind::Refused(refusal) => json!({"reason": refusal.to_string()}),
        EventKind::Release { bomb, position_m, heading_rad, .. } => {
            let true_rad = wrap_two_pi(heading_rad + setup.map.convergence_rad(position_m.xy()));
            let heading_deg = rounded(true_rad.to_degrees(), 1e1);
            joined(json!({"bomb": bomb, "heading_deg": heading_deg}), place(*position_m, setup))
        }
        EventKind::Impact { bomb, position_m, guided, miss_m } => {
            let miss_m = miss_m.map(|miss_m| rounded(miss_m, 1e1));
            joined(
                json!({"bomb": bomb, "guided": guided, "miss_m": miss_m}),
                place(*position_m, setup),
            )
        }
        EventKind::Laser { firing } => json!({"firing": firing}),
        EventKind::Fire { at } | EventKind::Launch { at } => json!({"at": name(*at)}),
        EventKind::Dispense(decoy) => json!({"decoy": decoy}),
        EventKind::SmokeMark { position_m } => place(*position_m, setup),
        EventKind::Damaged(cause) | EventKind::Destroyed(cause) => {
            json!({"side": brief.side, "cause": <&str>::from(cause), "by": cause.by().map(name)})
        }
        EventKind::Arrived | EventKind::TookOff | EventKind::Landed | EventKind::Fault => json!({}),
    };
    let t = rounded(event.tick.seconds(), 1e3);
    Some(Line { t, kind: (&event.kind).into(), actor: name(event.actor), details })
}

fn place(position_m: Vec3, setup: &Setup) -> Value {
    let place = setup.map.lat_lon(position_m.xy());
    json!({
        "lat_deg": rounded(place.lat_deg, 1e7),
        "lon_deg": rounded(place.lon_deg, 1e7),
        "alt_m": rounded(position_m.z, 1e1),
    })
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// To the nearest `1 / steps`, and never negative zero.
pub fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps + 0.0
}
