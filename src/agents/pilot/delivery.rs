//! Which weapon the pilot takes for a target, and how it then flies the attack.

use serde::Serialize;

use super::PilotView;
use super::beliefs::Belief;
use crate::geo::math::{asin, sin};
use crate::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};
use crate::seat::radio::Method;
use crate::seat::vocabulary::tactics::{Profile, Tactics};
use crate::seat::{Armour, BombBrief, Delivery};

/// How it means to attack the JTAC's target.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Intent {
    pub tactics: Tactics,
    pub station: Option<u8>,
}

/// Heights are above the target.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Dive {
    /// 0 for a level pass.
    pub angle_rad: f64,
    pub top_m: f64,
    pub release_m: f64,
}

impl<'a> PilotView<'a> {
    /// The kind that the JTAC has named, or else the best that will do.
    fn station_for(&self, armour: Option<Armour>, is_moving: bool) -> Option<u8> {
        let kneeboard = self.cockpit.kneeboard;
        let named = kneeboard.remarks.as_ref().and_then(|remarks| remarks.weapon.as_ref());
        let loaded = (0..self.cockpit.stores.stations.len() as u8).filter_map(|station| {
            let bomb = self.bomb_on(station)?;
            let is_other = self.intent.tactics.weapon.is_some_and(|it| it != bomb.guidance);
            (Some(bomb.defeats) >= armour && named.is_none_or(|kind| *kind == bomb.kind))
                .then(|| ((is_other, bomb.merit(is_moving, self.is_on_coordinate())), station))
        });
        loaded.min().map(|(_, station)| station)
    }

    pub(super) fn bomb_for(&self, belief: &Belief) -> Option<u8> {
        self.station_for(Some(belief.seen.description()?.armour), belief.fix.is_moving())
    }

    /// By the JTAC's word, until it has the target itself.
    pub(super) fn station_for_cue(&self) -> Option<u8> {
        let cue = self.cockpit.kneeboard.cue.as_ref()?;
        let kind = self.percept.brief.conduct.kinds.get(&cue.object_type);
        self.station_for(kind.map(|it| it.armour), cue.fix.is_moving())
    }

    pub(super) fn bomb_on(&self, station: u8) -> Option<&'a BombBrief> {
        let kind = self.cockpit.stores.stations.get(usize::from(station))?.as_ref()?;
        self.brief.bombs.iter().find(|bomb| bomb.kind == *kind)
    }

    pub(super) fn guidance(&self) -> Delivery {
        self.intent
            .station
            .and_then(|it| self.bomb_on(it))
            .map_or(Delivery::Laser, |it| it.guidance)
    }

    fn is_on_coordinate(&self) -> bool {
        self.cockpit.kneeboard.game_plan.is_some_and(|plan| plan.method == Method::OnCoordinate)
    }

    /// It bombs the JTAC's coordinates, and need not see what is there.
    pub(super) fn is_blind(&self) -> bool {
        let is_still = self.cockpit.kneeboard.cue.as_ref().is_some_and(|it| !it.fix.is_moving());
        self.is_on_coordinate() && is_still && self.guidance() == Delivery::Satellite
    }

    /// How far friendlies must be from this target.
    pub(super) fn friendly_limit_m(&self, target: &Belief) -> f64 {
        let remarks = self.cockpit.kneeboard.remarks.as_ref();
        let is_accepted = remarks.is_some_and(|remarks| remarks.danger_close.is_some());
        let bomb = self.bomb_for(target).and_then(|station| self.bomb_on(station));
        bomb.map_or(self.percept.brief.rules.danger_close_m, |it| it.friendly_limit_m(is_accepted))
    }

    /// Calibrated.
    pub(super) fn attack_mps(&self) -> f64 {
        let (envelope, conduct) = (&self.brief.envelope, &self.conduct.dive);
        let wanted_mps = self.intent.tactics.speed_kt.map(|speed_kt| speed_kt * MPS_PER_KNOT);
        wanted_mps
            .map_or(envelope.cruise_mps, |it| it.max(conduct.slowest_factor * envelope.stall_mps))
    }

    /// As its tactics and its weapon ask, made lower and shallower to fit under `ceiling_m`.
    pub(super) fn dive(&self, ceiling_m: f64, speed_mps: f64) -> Dive {
        let (tactics, conduct, guidance) =
            (self.intent.tactics, &self.conduct.dive, self.guidance());
        let given_m = tactics.height_ft.map(|height_ft| height_ft * METRES_PER_FOOT);
        let usual = match (guidance, tactics.profile) {
            (Delivery::Gun, _) => &conduct.gun,
            (_, Some(Profile::PopUp)) => &conduct.pop_up,
            (_, Some(Profile::Dive)) | (Delivery::Unguided, None) => &conduct.bomb,
            (_, Some(Profile::Level)) | (Delivery::Laser | Delivery::Satellite, None) => {
                return Dive { angle_rad: 0.0, top_m: ceiling_m, release_m: ceiling_m };
            }
        };
        let angle_rad = tactics.angle_deg.map_or(usual.angle_rad, f64::to_radians);
        let angle_rad = match guidance == Delivery::Gun {
            true => angle_rad.min(conduct.steepest_gun_rad),
            false => angle_rad,
        };
        // A fast or steep push-over uses up much of the dive.
        let pushing_s = speed_mps * angle_rad / conduct.push_mps2;
        let path_m = speed_mps * usual.tracking_s.max((usual.tracking_s + pushing_s) / 2.0);
        // A gun opens fire at its own range, whatever the height.
        let wanted_m = match guidance == Delivery::Gun {
            true => conduct.gun_range_m * sin(angle_rad),
            false => given_m.unwrap_or(usual.height_m),
        };
        let spare_m = ceiling_m - wanted_m.min(usual.least_m);
        let shallow_rad = asin((spare_m / path_m).clamp(0.0, 1.0)).max(conduct.shallowest_rad);
        let angle_rad = angle_rad.min(shallow_rad);
        let drop_m = path_m * sin(angle_rad);
        let release_m = wanted_m.min(ceiling_m - drop_m).max(wanted_m.min(usual.least_m));
        Dive { angle_rad, top_m: (release_m + drop_m).min(ceiling_m), release_m }
    }
}
