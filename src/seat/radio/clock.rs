//! Where something lies from one aircraft's own point of view.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::geo::units::METRES_PER_NAUTICAL_MILE;
use crate::geo::{Vec3, bearing_rad, horizontal_m, wrap_two_pi};
use crate::seat::Fix;

/// 12 is along the aircraft's track, and 3 is to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hour(pub u8);

impl Hour {
    pub fn of(aircraft: &Fix, towards_rad: f64) -> Self {
        let turn = wrap_two_pi(towards_rad - bearing_rad(aircraft.velocity_mps)) / TAU;
        Self(((turn * 12.0).round() as u8 + 11) % 12 + 1)
    }

    /// Back into the map's frame, by one who knows how that aircraft is flying.
    pub fn bearing_rad(self, aircraft: &Fix) -> f64 {
        wrap_two_pi(bearing_rad(aircraft.velocity_mps) + f64::from(self.0) / 12.0 * TAU)
    }
}

/// From the listener: "your 2 o'clock, 4 miles".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub hour: Hour,
    pub miles: u16,
}

impl Clock {
    pub fn of(listener: &Fix, point_m: Vec3, time_s: f64) -> Self {
        let line_m = point_m - listener.position_at(time_s);
        let miles = (horizontal_m(line_m) / METRES_PER_NAUTICAL_MILE).round().max(1.0) as u16;
        Self { hour: Hour::of(listener, bearing_rad(line_m)), miles }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hours_run_clockwise_from_the_nose() {
        let eastbound = Fix { velocity_mps: Vec3::x() * 200.0, ..Fix::default() };
        let clock = |east_m, north_m| Clock::of(&eastbound, Vec3::new(east_m, north_m, 0.0), 0.0);
        assert_eq!(clock(7400.0, 100.0), Clock { hour: Hour(12), miles: 4 });
        assert_eq!([clock(0.0, -900.0).hour, clock(-900.0, 0.0).hour], [Hour(3), Hour(6)]);
        assert!((Hour(3).bearing_rad(&eastbound) - TAU / 2.0).abs() < 1e-9);
    }
}
