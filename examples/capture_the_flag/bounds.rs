//! The settings that the search may draw.

use talkon::geo::Dice;

use crate::settings::Settings;

pub struct Bound {
    pub name: &'static str,
    pub least: f64,
    pub most: f64,
    /// Values are whole multiples of this, so that a fit can be written down exactly.
    grain: f64,
    field: fn(&mut Settings) -> &mut f64,
}

pub const BOUNDS: [Bound; 10] = [
    // The slowest tank crosses the field three times in a game, and the fastest in 11 s.
    bound("Medium speed, m/s", [1.0, 6.0], 0.25, |of| &mut of.medium_speed_mps),
    // The medium sees past the nearest safe shot, and the longest a little over half the field.
    bound("Medium sensor range, m", [18.0, 45.0], 1.5, |of| &mut of.medium_sensor_range_m),
    // The report draws a wedge, so the widest is at most a half circle.
    bound("Medium field of view, deg", [20.0, 120.0], 2.0, |of| &mut of.medium_field_of_view_deg),
    bound("Turn, deg/s", [20.0, 180.0], 5.0, |of| &mut of.turn_deg_per_s),
    bound("Gun range, m", [20.0, 40.0], 1.0, |of| &mut of.gun.range_m),
    // Faster than any tank.
    bound("Shell speed, m/s", [10.0, 50.0], 1.0, |of| &mut of.gun.shell_mps),
    // Each base is in the outer quarter at its end, and its patrol is inside the field.
    bound("Base from the middle, m", [25.0, 40.0], 1.0, |of| &mut of.base_offset_m),
    bound("Patrol half width, m", [10.0, 40.0], 1.0, |of| &mut of.patrol_half_width_m),
    bound("Patrol half depth, m", [5.0, 10.0], 1.0, |of| &mut of.patrol_half_depth_m),
    bound("Flank, m", [10.0, 45.0], 1.0, |of| &mut of.flank_m),
];

const fn bound(
    name: &'static str,
    [least, most]: [f64; 2],
    grain: f64,
    field: fn(&mut Settings) -> &mut f64,
) -> Bound {
    Bound { name, least, most, grain, field }
}

impl Bound {
    pub fn value(&self, mut settings: Settings) -> f64 {
        *(self.field)(&mut settings)
    }

    fn set(&self, settings: &mut Settings, value: f64) {
        let value = (value / self.grain).round() * self.grain;
        *(self.field)(settings) = value.clamp(self.least, self.most);
    }
}

/// Anywhere within the bounds.
pub fn draw(dice: &mut Dice) -> Settings {
    let mut settings = Settings::default();
    for bound in &BOUNDS {
        bound.set(&mut settings, dice.between(bound.least, bound.most));
    }
    settings
}

/// Moves about three of the numbers, each by a normal step of `share` of its bounds' width.
pub fn nudge(from: Settings, share: f64, dice: &mut Dice) -> Settings {
    let mut settings = from;
    while settings == from {
        for bound in &BOUNDS {
            if dice.chance(0.3) {
                let step = dice.normal() * share * (bound.most - bound.least);
                bound.set(&mut settings, bound.value(from) + step);
            }
        }
    }
    settings
}
