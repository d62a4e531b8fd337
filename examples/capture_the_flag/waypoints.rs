//! The patrol and attack patterns. As in the report, they belong to the field and not to a driver.

use std::f64::consts::TAU;

use talkon::geo::Vec2;
use talkon::geo::math::sincos;

use crate::configuration::{AttackPattern, Configuration};
use crate::entity::Side;

const PATROL_POINTS: usize = 12;

#[derive(Clone, Copy)]
pub struct Waypoints {
    /// An ellipse round the home base.
    pub patrol_m: [Vec2; PATROL_POINTS],
    /// Out by one flank, and in to the enemy base by the other.
    pub attack_m: [Vec2; 3],
    pub home_m: Vec2,
}

impl Waypoints {
    pub fn new(configuration: &Configuration, side: Side) -> Self {
        let settings = &configuration.settings;
        let patrol_m = std::array::from_fn(|point| {
            let (sine, cosine) = sincos(TAU * point as f64 / PATROL_POINTS as f64);
            let forward_m = -settings.base_offset_m - settings.patrol_half_depth_m * cosine;
            side.to_field(settings.patrol_half_width_m * sine, forward_m)
        });
        let in_from_m = match configuration.patterns[side as usize] {
            AttackPattern::LeftToRight => settings.flank_m,
            AttackPattern::RightToLeft => -settings.flank_m,
        };
        let attack_m = [
            side.to_field(-in_from_m, -settings.flank_m),
            side.to_field(in_from_m, settings.flank_m),
            settings.base_m(side.enemy()),
        ];
        Self { patrol_m, attack_m, home_m: settings.base_m(side) }
    }
}
