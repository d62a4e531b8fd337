//! The flights that use an airfield.

use crate::flight::Aircraft;
use crate::geo::Vec2;
use crate::mission::key::Key;
use crate::mission::setup::{Actor, Platform};
use crate::seat::{Envelope, Lane, Name, Place, Runway};

/// A flight that must land. One that starts in the air is planned as if it had left from there.
pub struct User<'a> {
    pub key: Key<'a>,
    pub name: Name,
    /// As the mission gives it.
    pub runway: Runway,
    /// Its members, as indices into the actors.
    pub members: Vec<usize>,
    pub starts_aloft: bool,
    pub aircraft: Aircraft,
    pub envelope: Envelope,
    /// The air defences in its brief: where each is, and its reach.
    threats_m: Vec<(Vec2, f64)>,
}

impl<'a> User<'a> {
    pub fn runway_key(&self) -> Key<'a> {
        self.key.child(if self.starts_aloft { "home" } else { "runway" })
    }

    pub fn is_threatened(&self, lane: Lane, margin_m: f64) -> bool {
        self.threats_m.iter().any(|&(site_m, reach_m)| lane.distance_m(site_m) < reach_m + margin_m)
    }
}

pub fn users<'a>(root: &Key<'a>, actors: &[Actor]) -> Vec<User<'a>> {
    let indices: Vec<usize> = (0..actors.len()).collect();
    let group = |index: &usize| &actors[*index].brief.unit.group;
    let user = |members: &[usize]| {
        let lead = &actors[members[0]];
        let (pilot, Platform::Flown { aircraft, .. }) = (lead.brief.pilot()?, &lead.platform)
        else {
            return None;
        };
        let threat_m = |site: &Place| {
            let kind = pilot.threat_kinds.iter().find(|it| it.kind == site.name)?;
            Some((site.position_m.xy(), kind.range_m))
        };
        let (key, starts_aloft) = (lead.key(root), !aircraft.data().on_ground);
        let runway = pilot.runway.clone()?;
        let aircraft = match starts_aloft.then(|| aircraft.parked(runway.threshold_m)) {
            None => (**aircraft).clone(),
            Some(Ok(parked)) => parked,
            Some(Err(error)) => {
                return key
                    .child("home")
                    .refuse(format!("the aircraft cannot land: {error}"), "remove this key");
            }
        };
        Some(User {
            threats_m: pilot.threats.iter().filter_map(threat_m).collect(),
            runway,
            key,
            name: lead.brief.unit.group.clone(),
            members: members.to_vec(),
            starts_aloft,
            aircraft,
            envelope: pilot.envelope,
        })
    };
    indices.chunk_by(|one, next| group(one) == group(next)).filter_map(user).collect()
}
