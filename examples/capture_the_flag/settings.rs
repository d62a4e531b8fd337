//! The game's numbers: those that the report gives, and those that it omits.

use talkon::affordance::MindModel;
use talkon::geo::Vec2;

use crate::entity::Side;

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

// The report omits the rest. These four are assumed, and the search leaves them alone.
pub const TANK_WIDTH_M: f64 = 3.0;
/// How near a tank must be to pick up a flag, score, or pass a waypoint.
pub const REACH_M: f64 = 3.0;
/// From the middle of the field.
pub const SPAWN_M: f64 = 48.0;
/// To either side. Without it the sides would mirror each other and every game be drawn.
pub const SPAWN_SCATTER_M: f64 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gun {
    pub range_m: f64,
    pub shell_mps: f64,
}

/// The omitted numbers that the search may change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub medium_speed_mps: f64,
    pub medium_sensor_range_m: f64,
    pub medium_field_of_view_deg: f64,
    pub turn_deg_per_s: f64,
    pub gun: Gun,
    /// From the middle of the field.
    pub base_offset_m: f64,
    pub patrol_half_width_m: f64,
    pub patrol_half_depth_m: f64,
    /// An attacker's waypoints are this far to one side of the middle, and this far up or down.
    pub flank_m: f64,
}

impl Settings {
    /// The best that `fit` finds. Run it again after any change to the game or its affordances.
    pub const FITTED: Self = Self {
        medium_speed_mps: 6.0,
        medium_sensor_range_m: 22.5,
        medium_field_of_view_deg: 20.0,
        turn_deg_per_s: 30.0,
        gun: Gun { range_m: 39.0, shell_mps: 50.0 },
        base_offset_m: 27.0,
        patrol_half_width_m: 40.0,
        patrol_half_depth_m: 9.0,
        flank_m: 45.0,
    };

    pub fn speeds_mps(&self) -> [f64; 3] {
        levels(self.medium_speed_mps, 2.0)
    }

    pub fn sensor_ranges_m(&self) -> [f64; 3] {
        levels(self.medium_sensor_range_m, 3.0)
    }

    pub fn fields_of_view_deg(&self) -> [f64; 3] {
        levels(self.medium_field_of_view_deg, 2.0)
    }

    pub fn base_m(&self, side: Side) -> Vec2 {
        side.to_field(0.0, -self.base_offset_m)
    }
}

/// Low, medium and high, one of `parts` of the medium apart.
fn levels(medium: f64, parts: f64) -> [f64; 3] {
    [medium - medium / parts, medium, medium + medium / parts]
}
