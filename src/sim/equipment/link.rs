//! The data link, on which the flights of one side report their own positions.

use super::tracks::Tracks;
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
