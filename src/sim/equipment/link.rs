//! The data link, on which the flights of one side report their own positions.

use super::tracks::Tracks;
use crate::seat::Contact;
use crate::seat::radio::Message;
use crate::sim::modality::Ether;

/// Each aircraft that it hears becomes an identified contact, whether or not a sensor has it.
pub fn listen(ether: &Ether, own: usize, flown: &[usize], tracks: &mut Tracks) {
    let model = &ether.setup.models.aircraft;
    for &other in flown.iter().filter(|&&other| other != own) {
        let body = &ether.bodies[other];
        if body.side == ether.bodies[own].side
            && !body.is_destroyed()
            && !body.is_absent
            && (ether.centre_m(other) - ether.centre_m(own)).norm() < model.link_m
        {
            tracks.take_report(ether, own, other, model.link_error_m);
        }
    }
}

/// A JTAC marks on its map an enemy that is reported to it, unless it has that one in sight.
pub fn take_hearsay(ether: &Ether, own: usize, message: &Message, tracks: &mut Tracks) {
    let (side, models) = (ether.bodies[own].side, &ether.setup.models);
    let fix = if let Message::TroopsInContact { enemy, .. } = message {
        enemy.fix
    } else if let Message::Report { seen, fix, .. } = message
        && seen.is_hostile_to(side)
    {
        *fix
    } else {
        return;
    };
    let apart_m =
        |body: &usize| (ether.bodies[*body].fix.position_at(fix.time_s) - fix.position_m).norm();
    let enemies = (0..ether.bodies.len()).filter(|&body| {
        let other = &ether.bodies[body];
        other.side.opposes(side) && !other.is_absent && !other.flies
    });
    let meant = enemies.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
    let is_unseen = |body: &usize| {
        tracks.track_of(*body).and_then(|id| tracks.contact(id)).is_none_or(Contact::is_hearsay)
    };
    if let Some(body) = meant.filter(|it| apart_m(it) < models.reckoning.match_m && is_unseen(it)) {
        tracks.take_report(ether, own, body, models.sight.hearsay_error_m);
    }
}
