//! The parts of an attack brief.

use serde::{Deserialize, Serialize};

use super::{Clock, Guide, Ordinal};
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::{Vec2, Vec3, bearing_rad, horizontal_m, level_direction, wrap_two_pi};
use crate::seat::conduct::Reckoning;
use crate::seat::{Contact, Fix, LaserCode, Name, Place, TrackId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub enum ControlType {
    /// The JTAC sees both aircraft and target, and clears each pass.
    One = 1,
    /// The JTAC need not see the aircraft.
    Two = 2,
    /// One clearance covers several passes, within limits.
    Three = 3,
}

impl TryFrom<i64> for ControlType {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            3 => Ok(Self::Three),
            _ => Err(format!("the control type is 1, 2 or 3, not {number}")),
        }
    }
}

impl From<ControlType> for i64 {
    fn from(control: ControlType) -> Self {
        control as i64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// A correct read-back is enough.
    OnCoordinate,
    /// The pilot must see the target, and the JTAC confirm it.
    OnTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GamePlan {
    pub control: ControlType,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    #[default]
    None,
    Smoke,
    /// The JTAC's laser shows the target and guides the bomb.
    Laser,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    None,
    Smoke,
    Laser(LaserCode),
}

/// A direction and a distance over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offset {
    pub bearing_rad: f64,
    pub distance_m: f64,
}

impl Offset {
    /// As it would be said: to the degree, and to ten metres.
    pub fn between(from_m: Vec3, to_m: Vec3) -> Self {
        Self {
            bearing_rad: bearing_rad(to_m - from_m).to_degrees().round().to_radians(),
            distance_m: (horizontal_m(to_m - from_m) / 10.0).round() * 10.0,
        }
    }

    pub fn from(&self, origin_m: Vec3) -> Vec3 {
        origin_m + level_direction(self.bearing_rad) * self.distance_m
    }
}

/// One thing, described well enough for the listener to find it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub object_type: Name,
    pub fix: Fix,
}

impl Target {
    /// The contact that fits this description best, if any is near enough to be meant.
    pub fn find_among(&self, contacts: &[Contact], reckoning: &Reckoning) -> Option<TrackId> {
        let fits = contacts.iter().filter_map(|contact| {
            let other_kind = contact.seen.description().is_some_and(|whole| {
                whole.object_type != self.object_type
                    && self.object_type != <&str>::from(whole.class)
            });
            let apart_m =
                horizontal_m(contact.fix.position_at(self.fix.time_s) - self.fix.position_m);
            let drift_m = contact.fix.drift_m(self.fix.time_s, reckoning.drift_share);
            // A vehicle passing a wreck is told from it by its motion.
            let unlike_m = apart_m
                + reckoning.match_motion_s
                    * horizontal_m(contact.fix.velocity_mps - self.fix.velocity_mps);
            let passing_wreck = contact.seen.is_destroyed() && self.fix.is_moving();
            let near_m =
                reckoning.match_m + reckoning.match_error_factor * contact.error_m + drift_m;
            let fits = !other_kind && !passing_wreck && apart_m <= near_m;
            fits.then_some((unlike_m, contact.id))
        });
        fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }
}

/// How many of each kind.
pub type Count = Vec<(Name, u32)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NineLine {
    pub initial_point: Place,
    /// Lines 2 and 3.
    pub run_in: Offset,
    pub elevation_ft: i32,
    pub description: Count,
    /// Line 6 and the activity of line 5. Its height is line 4's.
    pub location: Fix,
    pub mark: Mark,
    /// From the target.
    pub friendlies: Offset,
    pub egress: Name,
}

impl NineLine {
    pub fn elevation_ft_of(height_m: f64) -> i32 {
        (height_m / METRES_PER_FOOT).round() as i32
    }

    /// Line 5 begins with the kind of the one at line 6.
    pub fn target(&self) -> Target {
        let object_type =
            self.description.first().map(|(kind, _)| kind.clone()).unwrap_or_default();
        Target { object_type, fix: self.location }
    }

    /// Takes lines 4 and 6 from a correction.
    pub fn correct(&mut self, right: &Readback) {
        self.elevation_ft = right.elevation_ft;
        let height_m = f64::from(right.elevation_ft) * METRES_PER_FOOT;
        self.location.position_m = right.location_m.push(height_m);
    }
}

/// Clockwise from the first to the second, which may cross north.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeadingLimits {
    pub from_rad: f64,
    pub to_rad: f64,
}

impl HeadingLimits {
    pub fn width_rad(&self) -> f64 {
        wrap_two_pi(self.to_rad - self.from_rad)
    }

    pub fn allow(&self, heading_rad: f64) -> bool {
        wrap_two_pi(heading_rad - self.from_rad) <= self.width_rad()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Restrictions {
    pub attack_headings: Option<HeadingLimits>,
}

impl Restrictions {
    pub fn allow(&self, heading_rad: f64) -> bool {
        self.attack_headings.is_none_or(|limits| limits.allow(heading_rad))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remarks {
    /// From the JTAC's laser to the target.
    pub laser_line_rad: Option<f64>,
    /// The nearest, from the target.
    pub civilians: Option<Offset>,
    pub restrictions: Restrictions,
    /// The only kind that may be used.
    #[serde(default)]
    pub weapon: Option<Name>,
    /// The troops whose leader has accepted the risk.
    #[serde(default)]
    pub danger_close: Option<Name>,
}

/// Lines 4 and 6 and every restriction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readback {
    pub elevation_ft: i32,
    pub location_m: Vec2,
    pub restrictions: Restrictions,
}

impl Readback {
    pub fn of(nine_line: &NineLine, remarks: &Remarks) -> Self {
        Self {
            elevation_ft: nine_line.elevation_ft,
            location_m: nine_line.location.position_m.xy(),
            restrictions: remarks.restrictions,
        }
    }
}

/// The last step of a talk-on: from the latest landmark to the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TalkOn {
    pub landmark: Place,
    pub offset: Offset,
    pub object_type: Name,
    pub velocity_mps: Vec3,
    pub time_s: f64,
    /// If the JTAC can see the aircraft.
    pub clock: Option<Clock>,
    #[serde(default)]
    pub guide: Guide,
    /// If it is one of several.
    #[serde(default)]
    pub ordinal: Option<Ordinal>,
}

impl TalkOn {
    pub fn target(&self) -> Target {
        let position_m = self.offset.from(self.landmark.position_m);
        let fix = Fix { position_m, velocity_mps: self.velocity_mps, time_s: self.time_s };
        Target { object_type: self.object_type.clone(), fix }
    }
}

/// The limits of a type 3 clearance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub centre_m: Vec2,
    pub radius_m: f64,
    pub until_s: f64,
}

impl Window {
    pub fn covers(&self, position_m: Vec3, time_s: f64) -> bool {
        time_s <= self.until_s && (position_m.xy() - self.centre_m).norm() <= self.radius_m
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heading_limits_can_cross_north() {
        let limits = HeadingLimits { from_rad: 350f64.to_radians(), to_rad: 20f64.to_radians() };
        for (degrees, allowed) in [(355.0, true), (10.0, true), (21.0, false), (180.0, false)] {
            assert_eq!(limits.allow(f64::to_radians(degrees)), allowed, "{degrees}");
        }
    }

    #[test]
    fn elevation_is_briefed_in_feet() {
        assert_eq!(NineLine::elevation_ft_of(500.0), 1640);
    }
}
