//! What a run's digest is taken over: its bodies, their contacts and its events. These stay the
//! same when the program is rearranged or reworded, and change when it behaves otherwise.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Digest;
use crate::geo::Vec3;
use crate::seat::{Cockpit, Percept};
use crate::sim::{Event, EventKind, Sim};

/// Raise it by hand whenever the same mission, seed and inputs would give another run. Recordings
/// are flown again, and studies resumed, only by the version that made them. A test of golden
/// digests fails until it is raised.
pub const MODEL_VERSION: u32 = 6;

/// A hash of every event so far.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct History(u64);

#[derive(Default)]
struct Projection(Vec<u8>);

impl History {
    pub fn note(&mut self, event: &Event) {
        let mut seen = Projection::default();
        seen.event(event);
        self.0 = xxh3_64_with_seed(&seen.0, self.0);
    }

    pub fn digest(self, sim: &Sim) -> Digest {
        let mut seen = Projection::default();
        seen.whole(sim.tick().0.into());
        seen.whole(sim.seed().0);
        let mut hash = xxh3_64_with_seed(&seen.0, self.0);
        for actor in 0..sim.setup().actors.len() {
            seen.0.clear();
            seen.body(&sim.percept(actor));
            hash = xxh3_64_with_seed(&seen.0, hash);
        }
        Digest(hash)
    }
}

impl Projection {
    fn whole(&mut self, whole: u64) {
        self.0.extend(whole.to_le_bytes());
    }

    fn number(&mut self, number: f64) {
        self.whole(number.to_bits());
    }

    fn vector(&mut self, vector: &Vec3) {
        vector.iter().for_each(|&number| self.number(number));
    }

    fn word(&mut self, word: &str) {
        self.0.extend(word.as_bytes());
        self.0.push(0);
    }

    fn body(&mut self, percept: &Percept) {
        self.vector(&percept.own.position_m);
        self.vector(&percept.own.velocity_mps);
        self.number(percept.own.heading_rad);
        self.word(percept.own.status.into());
        for contact in percept.contacts {
            self.whole(contact.id.0.into());
            self.word(contact.seen.stage().into());
            self.vector(&contact.fix.position_m);
        }
        // A switch that a person has moved may take minutes to show in anything else.
        if let Some(laser) = percept.laser {
            self.whole(i64::from(laser.code).cast_unsigned());
            self.whole(laser.armed.into());
        }
        if let Some(radar) = percept.radar {
            self.word(radar.mode.into());
        }
        if let Some(Cockpit { flight, flir, stores, .. }) = &percept.cockpit {
            self.number(flight.fuel_kg);
            self.number(flir.field_rad);
            self.vector(&flir.aim.position_m);
            self.whole(stores.master_arm.into());
            self.whole(stores.selected.into());
            self.whole(i64::from(stores.bomb_code).cast_unsigned());
        }
    }

    fn event(&mut self, Event { tick, actor, kind }: &Event) {
        self.whole(tick.0.into());
        self.whole(*actor as u64);
        self.word(kind.into());
        match kind {
            EventKind::Radio(call) | EventKind::Heard(call) => {
                self.word(&call.to);
                self.word((&call.message).into());
            }
            EventKind::Unheard { cause, .. } => self.word(cause.into()),
            EventKind::Adopt { affordance: name, .. } | EventKind::Trigger { name, .. } => {
                self.word(name);
            }
            EventKind::Handover { to } => self.word(&to.to_string()),
            EventKind::Release { cleared, .. } => self.whole((*cleared == Some(true)).into()),
            EventKind::Impact { position_m, .. } | EventKind::SmokeMark { position_m } => {
                self.vector(position_m);
            }
            EventKind::Fire { at } | EventKind::Launch { at } => self.whole(*at as u64),
            EventKind::Damaged(cause) | EventKind::Destroyed(cause) => self.word(cause.into()),
            EventKind::HomeLost { building, .. } => self.whole((*building).into()),
            EventKind::Error(slip) => self.word(slip.what.into()),
            EventKind::Caught { by, .. } | EventKind::Missed { by, .. } => self.word(by.into()),
            EventKind::Mind(_)
            | EventKind::NearMiss { .. }
            | EventKind::Harm { .. }
            | EventKind::ProgramStarted { .. }
            | EventKind::ProgramFailed { .. }
            | EventKind::Refused(_)
            | EventKind::Laser { .. }
            | EventKind::Jettison { .. }
            | EventKind::Dispense(_)
            | EventKind::Arrived
            | EventKind::TookOff
            | EventKind::Landed
            | EventKind::Left
            | EventKind::Fault => {}
        }
    }
}
