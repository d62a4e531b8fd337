//! One throttle lever for every aircraft, wherever its file puts the afterburner.

use super::physics::{Airframe, FlightModel, Placement, Signal};
use crate::geo::Vec3;
use crate::geo::math::lerp;

/// Full dry power. An afterburner lights only past this setting.
pub const AFTERBURNER_DETENT: f64 = 0.8;

/// The file's throttle commands at the detent and at the end of the lever's travel.
#[derive(Clone, Copy, Debug)]
pub struct ThrottleRange {
    dry: f64,
    pub full: f64,
    /// The lever's setting for full dry power: all of its travel, if there is no afterburner.
    pub dry_lever: f64,
}

impl ThrottleRange {
    pub fn learn(model: &FlightModel) -> Self {
        let mut airframe = Airframe::new(model);
        let velocity_fps = Vec3::new(500.0, 0.0, 0.0);
        let cruising = Placement { height_ft: 10_000.0, velocity_fps, ..Placement::default() };
        let mut lights = |command| {
            airframe.signals_mut()[Signal::Throttle] = command;
            airframe.place(model, &cruising);
            airframe.afterburner_lit()
        };
        let Some(full) = [1.0, 2.0].into_iter().find(|&command| lights(command)) else {
            return Self { dry: 1.0, full: 1.0, dry_lever: 1.0 };
        };
        let (mut dry, mut wet) = (0.0, full);
        for _ in 0..24 {
            let middle = (dry + wet) / 2.0;
            if lights(middle) { wet = middle } else { dry = middle }
        }
        Self { dry, full, dry_lever: AFTERBURNER_DETENT }
    }

    pub fn command(&self, lever: f64) -> f64 {
        if lever <= self.dry_lever {
            self.dry * lever / self.dry_lever
        } else {
            lerp(self.dry, self.full, (lever - self.dry_lever) / (1.0 - self.dry_lever))
        }
    }

    pub fn lever(&self, command: f64) -> f64 {
        if command <= self.dry {
            self.dry_lever * command / self.dry
        } else {
            lerp(self.dry_lever, 1.0, (command - self.dry) / (self.full - self.dry))
        }
    }
}
