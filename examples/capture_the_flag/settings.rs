//! The game's numbers, and the report's 108 configurations.

use talkon::affordance::MindModel;
use talkon::geo::Seed;

// From the report, sections 6.3 and 6.4.
pub const HALF_FIELD_M: f64 = 50.0;
pub const STEP_S: f64 = 0.1;
pub const GAME_STEPS: u32 = 6_000;
pub const RESPAWN_STEPS: u32 = 600;
pub const FUSE_M: f64 = 5.0;
pub const BLAST_M: f64 = 10.0;

/// The tanks' rules have no orders, persistence, learning or steps, so none of these is used.
pub const MIND: MindModel =
    MindModel { order_s: 0.0, interruption_s: 0.0, learning_share: 0.0, speaking_s: 0.0 };

// The report omits the rest. They were chosen before any game was played: do not tune them.
/// A tank crosses the field in about the minute that a dead one is away.
pub const SPEEDS_MPS: [f64; 3] = [1.0, 2.0, 3.0];
/// From just past the nearest safe shot to past the gun's range.
pub const SENSOR_RANGES_M: [f64; 3] = [20.0, 30.0, 40.0];
pub const FIELDS_OF_VIEW_DEG: [f64; 3] = [40.0, 80.0, 120.0];
pub const TURN_DEG_PER_S: f64 = 45.0;
pub const TANK_WIDTH_M: f64 = 3.0;
/// How near a tank must be to pick up a flag, score, or pass a waypoint.
pub const REACH_M: f64 = 3.0;
pub const SHELL_MPS: f64 = 30.0;
pub const GUN_RANGE_M: f64 = 30.0;
/// From the middle of the field.
pub const BASE_M: f64 = 35.0;
pub const SPAWN_M: f64 = 48.0;
/// To either side. Without it the sides would mirror each other and every game be drawn.
pub const SPAWN_SCATTER_M: f64 = 15.0;
/// Half the width and half the depth of the defender's ellipse.
pub const PATROL_M: [f64; 2] = [20.0, 10.0];
/// An attacker's waypoints are this far to one side of the middle, and this far up or down.
pub const FLANK_M: f64 = 25.0;

/// As the attacker sees it, facing the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackPattern {
    LeftToRight,
    RightToLeft,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Configuration {
    pub speed_mps: f64,
    pub sensor_range_m: f64,
    pub field_of_view_deg: f64,
    /// Blue's, then red's.
    pub patterns: [AttackPattern; 2],
    /// For where tanks appear. It is the same under every architecture.
    pub seed: Seed,
}

impl Configuration {
    /// Every combination in the report's table 6.3.
    pub fn all() -> Vec<Self> {
        const PATTERNS: [AttackPattern; 2] =
            [AttackPattern::LeftToRight, AttackPattern::RightToLeft];
        let mut all = Vec::new();
        for speed_mps in SPEEDS_MPS {
            for sensor_range_m in SENSOR_RANGES_M {
                for field_of_view_deg in FIELDS_OF_VIEW_DEG {
                    for patterns in PATTERNS.map(|blue| PATTERNS.map(|red| [blue, red])).concat() {
                        let seed = Seed(all.len() as u64);
                        all.push(Self {
                            speed_mps,
                            sensor_range_m,
                            field_of_view_deg,
                            patterns,
                            seed,
                        });
                    }
                }
            }
        }
        all
    }
}
