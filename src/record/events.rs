//! The lines of `events.jsonl`, which the recording holds too.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::geo::{LatLon, Map, Tick, Vec3, wrap_two_pi};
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

/// A line as it is read back. A field that its kind lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Happening {
    pub t: f64,
    pub kind: String,
    pub actor: String,
    pub to: String,
    pub message: String,
    pub text: String,
    pub what: String,
    pub affordance: String,
    pub towards: Option<String>,
    pub flying: bool,
    pub reason: String,
    pub command: String,
    pub bomb: String,
    pub lat_deg: f64,
    pub lon_deg: f64,
    pub alt_m: f64,
    pub heading_deg: f64,
    pub cleared: Option<bool>,
    pub guided: bool,
    pub miss_m: Option<f64>,
    pub firing: bool,
    pub at: String,
    pub decoy: String,
    pub trigger: String,
    pub starts: bool,
    pub cause: String,
    pub by: Option<String>,
}

impl Happening {
    pub fn tick(&self) -> Tick {
        Tick::from_seconds(self.t)
    }

    pub fn position_m(&self, map: &Map) -> Vec3 {
        map.project(LatLon::new(self.lat_deg, self.lon_deg)).push(self.alt_m)
    }

    /// What was adopted, such as "attack #12 red tank".
    pub fn decision(&self) -> String {
        let towards = self.towards.as_ref().map(|contact| format!(" {contact}"));
        self.affordance.replace('_', " ") + &towards.unwrap_or_default()
    }

    /// A call's text, or for anything else a sentence without its full stop.
    pub fn words(&self) -> String {
        let Self { actor, bomb, at, cause, .. } = self;
        let by = self.by.as_ref().map(|by| format!(", {by}")).unwrap_or_default();
        match self.kind.as_str() {
            "radio" => self.text.clone(),
            "adopt" if self.flying => format!("{actor} adopts {}", self.decision()),
            "adopt" => format!("{actor}'s agent would adopt {}", self.decision()),
            "mind" => format!("{actor} {}", self.text),
            "handover" => format!("{actor} is handed to the {}", self.to),
            "program_started" => format!("{actor}'s program is started: {}", self.command),
            "program_failed" => format!("{actor}'s program {}", self.reason),
            "refused" => format!("{actor}'s equipment refuses: {}", self.reason),
            "release" => format!("{bomb} is released"),
            "impact" => match self.miss_m {
                Some(miss_m) => format!("{bomb} lands {miss_m:.0} m from its target"),
                None => format!("{bomb} lands"),
            },
            "laser" => format!("{actor}'s laser is {}", if self.firing { "on" } else { "off" }),
            "fire" => format!("{actor} fires at {at}"),
            "launch" => format!("{actor} launches a missile at {at}"),
            "trigger" if self.starts => format!("{} starts {actor}'s group", self.trigger),
            "trigger" => format!("{} halts {actor}'s group", self.trigger),
            "dispense" => format!("{actor} dispenses {}", self.decoy),
            "damaged" | "destroyed" => format!("{actor} is {} ({cause}{by})", self.kind),
            other => format!("{actor}: {}", other.replace('_', " ")),
        }
    }

    /// A call, or one of the few other events that make sense of the calls.
    pub fn is_for_transcript(&self) -> bool {
        let kinds = [
            "radio",
            "handover",
            "release",
            "impact",
            "launch",
            "damaged",
            "destroyed",
            "program_failed",
        ];
        kinds.contains(&self.kind.as_str())
    }
}

/// An event with names for indices and degrees for map positions. `None` for
/// one that only the umpire needs. `cleared` is the umpire's word on a release.
pub fn describe<'a>(event: &Event, setup: &'a Setup, cleared: Option<bool>) -> Option<Line<'a>> {
    let name = |actor: usize| &setup.actors[actor].brief.callsign;
    let brief = &setup.actors[event.actor].brief;
    let details = match &event.kind {
        EventKind::Heard(_) => return None,
        EventKind::Radio(call) => {
            let (message, text) = (variant_name(json!(call.message)), call.text(brief));
            json!({"to": call.to, "net": call.net, "message": message, "text": text})
        }
        EventKind::Adopt { affordance, towards, flying } => {
            json!({"affordance": affordance, "towards": towards, "flying": flying})
        }
        EventKind::Mind(remark) => json!({"what": remark.what, "text": remark.text}),
        EventKind::Handover { to } => json!({"to": to}),
        EventKind::ProgramStarted { command } => json!({"command": command}),
        EventKind::ProgramFailed { reason } => json!({"reason": reason}),
        EventKind::Refused(refusal) => json!({"reason": refusal.to_string()}),
        EventKind::Release { bomb, position_m, heading_rad, .. } => {
            let true_rad = wrap_two_pi(heading_rad + setup.map.convergence_rad(position_m.xy()));
            let heading_deg = rounded(true_rad.to_degrees(), 1e1);
            joined(
                json!({"bomb": bomb, "heading_deg": heading_deg, "cleared": cleared}),
                place(*position_m, setup),
            )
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
        EventKind::Trigger { name, starts } => json!({"trigger": name, "starts": starts}),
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

fn variant_name(spelt: Value) -> Value {
    match spelt {
        Value::Object(fields) => fields.into_iter().next().map(|(name, _)| name).into(),
        name => name,
    }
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
