//! A laser designator: in an aircraft it points with the FLIR, and a JTAC holds it on a contact.

use serde::Serialize;

use super::flir::Flir;
use super::tracks::Tracks;
use crate::geo::Vec3;
use crate::seat::{Fix, LaserCode, LaserCommand, LaserPanel, Sensor};
use crate::sim::modality::Ether;
use crate::sim::modality::laser::Spot;
use crate::terrain::land::Beam;

#[derive(Clone, Debug, Serialize)]
pub struct Designator {
    pub panel: LaserPanel,
}

impl Designator {
    pub fn new(code: LaserCode) -> Self {
        Self { panel: LaserPanel { code, ..LaserPanel::default() } }
    }

    pub fn obey(&mut self, command: LaserCommand) {
        match command {
            LaserCommand::Code(code) => self.panel.code = code,
            LaserCommand::Arm => self.panel.armed = true,
            LaserCommand::Disarm => self.panel.armed = false,
        }
    }

    pub fn step(
        &mut self,
        ether: &Ether,
        own: usize,
        flir: Option<&Flir>,
        tracks: &Tracks,
    ) -> Option<Spot> {
        if let Some(flir) = flir {
            self.panel.on = flir.following();
        }
        let aim = match flir {
            _ if !self.panel.armed => None,
            Some(flir) => flir.panel.masked.is_none().then_some(flir.aim),
            None => self.aim_by_eye(ether, own, tracks),
        };
        self.panel.firing = aim.is_some();
        let from_m = ether.centre_m(own);
        let mut fix = ether.shine(from_m, aim?)?;
        let jitter_m =
            ether.setup.models.laser.jitter_mrad * 1e-3 * (fix.position_m - from_m).norm();
        let mut dice = ether.dice(own, own, "laser");
        let shaken_m = fix.position_m + Vec3::new(dice.normal(), dice.normal(), 0.0) * jitter_m;
        // On a slope the shaken spot climbs the ground; it cannot lie under it, or inside a wall.
        let (terrain, landed_m) = (&ether.setup.terrain, fix.position_m);
        let shaken_m = shaken_m.sup(&terrain.on_ground(shaken_m.xy()));
        fix.position_m = terrain.screen(landed_m, shaken_m, Beam::Blast).unwrap_or(shaken_m);
        Some(Spot { by: own, code: self.panel.code, fix })
    }

    /// Someone who lases by eye stops when the target is hidden or dead.
    fn aim_by_eye(&self, ether: &Ether, own: usize, tracks: &Tracks) -> Option<Fix> {
        let id = self.panel.on?;
        let body = tracks.body_of(id)?;
        let position_m = ether.centre_m(body);
        let since_s = ether.time_s - ether.setup.models.laser.by_eye_s;
        let held = tracks.contact(id)?.sensed_since(Sensor::Eyes, since_s)
            && !ether.bodies[body].is_destroyed()
            && ether.setup.terrain.is_clear(ether.centre_m(own), position_m, Beam::Eyes);
        held.then_some(Fix { position_m, time_s: ether.time_s, ..ether.bodies[body].fix })
    }
}
