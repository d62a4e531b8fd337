//! The flights that use an airfield.

use crate::flight::Aircraft;
use crate::mission::key::Key;
use crate::mission::setup::{Actor, Platform};
use crate::seat::{Envelope, Name, Runway};

/// A flight that starts on a runway.
pub struct User<'a> {
    pub key: Key<'a>,
    pub name: Name,
    /// As the mission gives it.
    pub runway: Runway,
    /// Its members, as indices into the actors.
    pub members: Vec<usize>,
    pub aircraft: Aircraft,
    pub envelope: Envelope,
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
        Some(User {
            runway: pilot.runway.clone()?,
            key: lead.key(root),
            name: lead.brief.unit.group.clone(),
            members: members.to_vec(),
            aircraft: (**aircraft).clone(),
            envelope: pilot.envelope,
        })
    };
    indices.chunk_by(|one, next| group(one) == group(next)).filter_map(user).collect()
}
