//! How a flight is briefed to leave its airfield and come back. Mission loading works it out from
//! the aircraft, the wind and the ground.

use serde::Serialize;

use super::Runway;
use crate::geo::{Vec2, Vec3, closest_approach_m, level_direction, wrap_two_pi};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AirfieldBrief {
    pub departure: Departure,
    /// To the brief's `runway`.
    pub approach: Approach,
    pub parking: Parking,
    /// How many aircraft use the airfield, this one included.
    pub aircraft_count: usize,
    /// Where aircraft wait to take off, other than on the runway that is landed on.
    pub queues: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Departure {
    /// In the direction of the take-off.
    pub runway: Runway,
    /// The queue taxis back to the threshold this far right of the centre line, or left if negative.
    pub queue_right_m: f64,
    /// The airfield's runways that go first, and their queues.
    pub waits_for: Vec<Lane>,
    pub climb: Climb,
}

/// Straight ahead, to an altitude from which a turn any way is safe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Climb {
    pub angle_rad: f64,
    pub until_m: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Approach {
    pub slope: Slope,
    pub circuit: Circuit,
    /// Calibrated, with an allowance for the load and for gusts.
    pub speed_mps: f64,
    /// From the threshold. Any later, and it would not stop in time.
    pub latest_touchdown_m: f64,
    pub go_around: Climb,
    /// What the aircraft burns in the circuit.
    pub flow_kg_s: f64,
}

impl Approach {
    /// From the threshold to the gate, round the turn and back down the slope.
    pub fn duration_s(&self, wind_mps: Vec3) -> f64 {
        let (final_m, wind_mps) = (-self.slope.gate_m, wind_mps.norm());
        let out_m = final_m + std::f64::consts::PI * self.circuit.right_m.abs();
        let against = |speed_mps: f64| (speed_mps - wind_mps).max(speed_mps / 2.0);
        out_m / self.circuit.speed_mps + final_m / against(self.speed_mps)
    }
}

/// Distances are along the runway's heading from its threshold, so they are negative short of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Slope {
    /// Where the descent begins.
    pub gate_m: f64,
    /// From the gate to the bend.
    pub outer_grade: f64,
    pub bend_m: f64,
    pub grade: f64,
    pub touchdown_m: f64,
}

impl Slope {
    /// Above the runway.
    pub fn height_m(&self, along_m: f64) -> f64 {
        self.grade * (self.touchdown_m - along_m.max(self.bend_m)).max(0.0)
            + self.outer_grade * (self.bend_m - along_m).max(0.0)
    }
}

/// A racetrack whose inbound leg lies on the extended centre line and ends at the gate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Circuit {
    /// The radius of its turns, which is negative if they are to the left.
    pub right_m: f64,
    pub longest_leg_m: f64,
    /// Calibrated.
    pub speed_mps: f64,
}

/// Aircraft turn off at an exit, and stop on the furthest stand that they can reach there.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Parking {
    /// From the threshold, in order. There are none for a lone aircraft, which stops on the runway.
    pub exits_m: Vec<f64>,
    /// Right of the centre line, or left if negative; nearest first.
    pub stands_right_m: Vec<f64>,
}

/// The centre line of a runway or a taxiway.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lane {
    pub from_m: Vec2,
    pub to_m: Vec2,
}

impl Lane {
    pub fn distance_m(&self, point_m: Vec2) -> f64 {
        let (offset_m, along_m) = (self.from_m - point_m, self.to_m - self.from_m);
        closest_approach_m(offset_m.push(0.0), along_m.push(0.0), 1.0)
    }
}

impl Runway {
    /// At the runway's height.
    pub fn point_m(&self, along_m: f64, right_m: f64) -> Vec3 {
        let along = level_direction(self.heading_rad);
        self.threshold_m + along * along_m + along.cross(&Vec3::z()) * right_m
    }

    /// A vector's parts along the runway, to its right and upward.
    pub fn resolve(&self, vector: Vec3) -> Vec3 {
        let along = level_direction(self.heading_rad);
        Vec3::new(vector.dot(&along), vector.dot(&along.cross(&Vec3::z())), vector.z)
    }

    /// Parallel to the centre line.
    pub fn lane(&self, from_m: f64, to_m: f64, right_m: f64) -> Lane {
        Lane { from_m: self.point_m(from_m, right_m).xy(), to_m: self.point_m(to_m, right_m).xy() }
    }

    pub fn centre_line(&self) -> Lane {
        self.lane(0.0, self.length_m, 0.0)
    }

    /// The same strip, used from its other end.
    pub fn reversed(&self) -> Self {
        Self {
            threshold_m: self.point_m(self.length_m, 0.0),
            heading_rad: wrap_two_pi(self.heading_rad + std::f64::consts::PI),
            ..self.clone()
        }
    }
}
