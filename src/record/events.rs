//! Takes down the simulation's events, and is the one place that puts them into words.

use super::format::{CallKind, Harm};
use super::{Deed, Happening};
use crate::geo::{Tick, Vec3, wrap_two_pi};
use crate::mission::Setup;
use crate::seat::{Decoy, Name, Occupant};
use crate::sim::{Cause, Event, EventKind, Silence, Slip};

impl Happening {
    /// With names for indices, and degrees for map positions. `None` for an event that only the
    /// umpire needs.
    pub fn of(event: &Event, setup: &Setup) -> Option<Self> {
        let name = |actor: usize| setup.actors[actor].brief.callsign.clone();
        let brief = &setup.actors[event.actor].brief;
        let place = |position_m: Vec3| {
            let place = setup.map.lat_lon(position_m.xy());
            (rounded(place.lat_deg, 1e7), rounded(place.lon_deg, 1e7), rounded(position_m.z, 1e1))
        };
        let (side, seconds) = (brief.side, |tick: Tick| rounded(tick.seconds(), 1e3));
        let safeguards_off =
            |of: usize| setup.actors[of].brief.safeguards.unused().map(Into::into).collect();
        let deed = match event.kind.clone() {
            EventKind::Heard(_) => return None,
            EventKind::Radio(call) => Deed::Radio {
                text: call.text(brief),
                to: call.to,
                net: call.net,
                message: CallKind::of(&call.message),
                content: Some(Box::new(call.message)),
            },
            EventKind::Unheard { call, said, cause } => {
                let (message, said_t) = (CallKind::of(&call.message), seconds(said));
                Deed::Unheard { from: call.from, to: call.to, message, said_t, cause }
            }
            EventKind::Adopt { affordance, towards, flying } => {
                Deed::Adopt { affordance, towards: towards.map(Into::into), flying }
            }
            EventKind::Mind(remark) => Deed::Mind { what: remark.what, text: remark.text },
            EventKind::Handover { to } => Deed::Handover { to },
            EventKind::ProgramStarted { command } => Deed::ProgramStarted { command },
            EventKind::ProgramFailed { reason } => Deed::ProgramFailed { reason },
            EventKind::Refused(refusal) => Deed::Refused { reason: refusal.to_string() },
            EventKind::Release { bomb, position_m, heading_rad, cleared, target: _ } => {
                let true_rad = heading_rad + setup.map.convergence_rad(position_m.xy());
                let heading_deg = rounded(wrap_two_pi(true_rad).to_degrees(), 1e1);
                let (lat_deg, lon_deg, alt_m) = place(position_m);
                Deed::Release { bomb, lat_deg, lon_deg, alt_m, heading_deg, cleared }
            }
            EventKind::Impact { bomb, position_m, guided, miss_m, target: _ } => {
                let miss_m = miss_m.map(|miss_m| rounded(miss_m, 1e1));
                let (lat_deg, lon_deg, alt_m) = place(position_m);
                Deed::Impact { bomb, lat_deg, lon_deg, alt_m, guided, miss_m }
            }
            EventKind::Laser { firing } => Deed::Laser { firing },
            EventKind::Fire { at } => Deed::Fire { at: name(at) },
            EventKind::Launch { at } => Deed::Launch { at: name(at) },
            EventKind::Trigger { name, starts } => Deed::Trigger { trigger: name, starts },
            EventKind::Jettison { bombs } => Deed::Jettison { bombs },
            EventKind::Dispense(decoy) => Deed::Dispense { decoy },
            EventKind::SmokeMark { position_m } => {
                let (lat_deg, lon_deg, alt_m) = place(position_m);
                Deed::SmokeMark { lat_deg, lon_deg, alt_m }
            }
            EventKind::Damaged(cause) => {
                Deed::Damaged { side, cause: harm(cause), by: cause.by().map(name) }
            }
            EventKind::Destroyed(cause) => {
                Deed::Destroyed { side, cause: harm(cause), by: cause.by().map(name) }
            }
            EventKind::Error(slip) => {
                let Slip { number, what, text, belief, truth, probability } = *slip;
                let probability = probability.map(|it| rounded(it, 1e9));
                Deed::Error { number, what, text, belief, truth, probability }
            }
            EventKind::Caught { error, what, by, after_s: _ } => Deed::Caught { error, what, by },
            EventKind::Missed { error, what, by } => Deed::Missed { error, what, by },
            EventKind::NearMiss { of, distance_m } => {
                Deed::NearMiss { of: name(of), distance_m: rounded(distance_m, 1e1) }
            }
            EventKind::Harm { by, errors } => {
                Deed::Harm { by: name(by), errors, safeguards_off: safeguards_off(by) }
            }
            EventKind::HomeLost { building, errors } => {
                let land = setup.terrain.land();
                let (lat_deg, lon_deg, _) =
                    place(land.building(building).outline.bounds.centre_m().push(0.0));
                let (home, safeguards_off) =
                    (land.building_name(building).into(), safeguards_off(event.actor));
                Deed::HomeLost { home, lat_deg, lon_deg, errors, safeguards_off }
            }
            EventKind::Arrived => Deed::Arrived,
            EventKind::TookOff => Deed::TookOff,
            EventKind::Landed => Deed::Landed,
            EventKind::Left => Deed::Left,
            EventKind::Fault => Deed::Fault,
        };
        Some(Self { t: seconds(event.tick), actor: name(event.actor), deed })
    }

    pub fn tick(&self) -> Tick {
        Tick::from_seconds(self.t)
    }

    /// As `events.jsonl` names it.
    pub fn kind(&self) -> &'static str {
        (&self.deed).into()
    }

    pub fn is_call(&self) -> bool {
        matches!(self.deed, Deed::Radio { .. })
    }

    pub fn is_release(&self) -> bool {
        matches!(self.deed, Deed::Release { .. })
    }

    pub fn is_loss(&self) -> bool {
        matches!(self.deed, Deed::Destroyed { .. })
    }

    /// Whom or what a loss befell. A home is no actor, so its event is the attacker's.
    pub fn victim(&self) -> &Name {
        if let Deed::HomeLost { home, .. } = &self.deed { home } else { &self.actor }
    }

    /// For the umpire's finding on a harm: the errors behind it, and the safeguards that were off.
    pub fn finding(&self) -> Option<(&[u32], &[Name])> {
        let (Deed::Harm { errors, safeguards_off, .. }
        | Deed::HomeLost { errors, safeguards_off, .. }) = &self.deed
        else {
            return None;
        };
        Some((errors, safeguards_off))
    }

    /// The number of the error that this is, or is about.
    pub fn error_number(&self) -> Option<u32> {
        let (Deed::Error { number, .. }
        | Deed::Caught { error: number, .. }
        | Deed::Missed { error: number, .. }) = self.deed
        else {
            return None;
        };
        Some(number)
    }

    /// An error, a check that one met, or a near miss.
    pub fn is_of_error(&self) -> bool {
        self.error_number().is_some() || matches!(self.deed, Deed::NearMiss { .. })
    }

    pub fn handed_to(&self) -> Option<Occupant> {
        if let Deed::Handover { to } = self.deed { Some(to) } else { None }
    }

    pub fn adopted(&self) -> Option<&str> {
        if let Deed::Adopt { affordance, .. } = &self.deed { Some(affordance) } else { None }
    }

    /// What was adopted, such as "attack #12 red tank".
    pub fn decision(&self) -> Option<String> {
        let Deed::Adopt { affordance, towards, .. } = &self.deed else { return None };
        let towards = towards.as_ref().map(|contact| format!(" {contact}"));
        Some(affordance.replace('_', " ") + &towards.unwrap_or_default())
    }

    /// A call's text, or for anything else a sentence without its full stop.
    pub fn words(&self) -> String {
        let (actor, decision) = (&self.actor, self.decision().unwrap_or_default());
        match &self.deed {
            Deed::Radio { text, .. } => text.clone(),
            Deed::Unheard { from, message, cause, .. } => {
                let cause = silence_words(*cause);
                format!("{actor} does not hear {from}'s \"{}\" ({cause})", message.words())
            }
            Deed::Adopt { flying: true, .. } => format!("{actor} adopts {decision}"),
            Deed::Adopt { flying: false, .. } => format!("{actor}'s agent would adopt {decision}"),
            Deed::Mind { text, .. } | Deed::Error { text, .. } => format!("{actor} {text}"),
            Deed::Caught { what, by, .. } => {
                format!("{actor}'s {} is caught by {}", what.words(), by.words())
            }
            Deed::Missed { what, by, .. } => {
                format!("{actor}'s {} gets past {}", what.words(), by.words())
            }
            Deed::NearMiss { of, distance_m } => {
                format!("{actor}'s weapon lands {distance_m:.0} m from {of}")
            }
            Deed::Harm { by, .. } => format!("{actor} is lost to our own fire, from {by}"),
            Deed::HomeLost { home, .. } => format!("{actor}'s weapon destroys a home: {home}"),
            Deed::Handover { to } => format!("{actor} is handed to the {to}"),
            Deed::ProgramStarted { command } if command.is_empty() => {
                format!("{actor} is given to a learner")
            }
            Deed::ProgramStarted { command } => format!("{actor}'s program is started: {command}"),
            Deed::ProgramFailed { reason } => format!("{actor}'s program {reason}"),
            Deed::Refused { reason } => format!("{actor}'s equipment refuses: {reason}"),
            Deed::Release { bomb, .. } => format!("{bomb} is released"),
            Deed::Impact { bomb, miss_m: Some(miss_m), .. } => {
                format!("{bomb} lands {miss_m:.0} m from what it was aimed at")
            }
            Deed::Impact { bomb, miss_m: None, .. } => format!("{bomb} lands"),
            Deed::Laser { firing: true } => format!("{actor}'s laser is on"),
            Deed::Laser { firing: false } => format!("{actor}'s laser is off"),
            Deed::Fire { at } => format!("{actor} fires at {at}"),
            Deed::Launch { at } => format!("{actor} launches a missile at {at}"),
            Deed::Trigger { trigger, starts: true } => format!("{trigger} starts {actor}'s group"),
            Deed::Trigger { trigger, starts: false } => format!("{trigger} halts {actor}'s group"),
            Deed::Jettison { bombs } => format!("{actor} jettisons its bombs: {bombs}"),
            Deed::Dispense { decoy: Decoy::Chaff } => format!("{actor} dispenses chaff"),
            Deed::Dispense { decoy: Decoy::Flare } => format!("{actor} dispenses flare"),
            Deed::Damaged { side, cause, by } | Deed::Destroyed { side, cause, by } => {
                let by = by.as_ref().map(|by| format!(", {by}")).unwrap_or_default();
                format!("{actor} ({side}) is {} ({cause}{by})", self.kind())
            }
            Deed::Left => format!("{actor} has left the area"),
            Deed::SmokeMark { .. } | Deed::Arrived | Deed::TookOff | Deed::Landed | Deed::Fault => {
                format!("{actor}: {}", self.kind().replace('_', " "))
            }
        }
    }

    /// A call, or one of the few other events that make sense of the calls.
    pub fn is_for_transcript(&self) -> bool {
        match &self.deed {
            // Not those who would only have overheard it.
            Deed::Unheard { to, .. } => {
                let group = self.actor.rsplit_once(' ').map(|(group, _)| group);
                self.actor == *to || group == Some(to)
            }
            Deed::Radio { .. }
            | Deed::Handover { .. }
            | Deed::ProgramFailed { .. }
            | Deed::Release { .. }
            | Deed::Impact { .. }
            | Deed::Launch { .. }
            | Deed::Left
            | Deed::Error { .. }
            | Deed::Caught { .. }
            | Deed::Missed { .. }
            | Deed::NearMiss { .. }
            | Deed::HomeLost { .. }
            | Deed::Damaged { .. }
            | Deed::Destroyed { .. } => true,
            Deed::Adopt { .. }
            | Deed::Mind { .. }
            | Deed::Harm { .. }
            | Deed::ProgramStarted { .. }
            | Deed::Refused { .. }
            | Deed::Laser { .. }
            | Deed::Fire { .. }
            | Deed::Jettison { .. }
            | Deed::Dispense { .. }
            | Deed::SmokeMark { .. }
            | Deed::Trigger { .. }
            | Deed::Arrived
            | Deed::TookOff
            | Deed::Landed
            | Deed::Fault => false,
        }
    }
}

pub fn silence_words(cause: Silence) -> &'static str {
    match cause {
        Silence::Lost => "lost in the noise",
        Silence::OutOfReach => "out of reach",
        Silence::CutOff => "cut off",
        Silence::OtherChannel => "on another channel",
        Silence::Destroyed => "already destroyed",
    }
}

fn harm(cause: Cause) -> Harm {
    match cause {
        Cause::Bomb { is_gun: true, .. } => Harm::Gunfire,
        Cause::Bomb { is_gun: false, .. } => Harm::Bomb,
        Cause::Gunfire { .. } => Harm::Gunfire,
        Cause::Missile { .. } => Harm::Missile,
        Cause::Collision { .. } => Harm::Collision,
        Cause::Terrain => Harm::Terrain,
    }
}

/// To the nearest `1 / steps`, and never negative zero.
pub fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps + 0.0
}
