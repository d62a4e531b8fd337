//! Turns a plan's steering into autopilot holds, round threats and above the ground.

use std::f64::consts::FRAC_PI_2;

use serde::Serialize;

use super::threats::Threats;
use super::traffic::GiveWay;
use super::{PilotView, terrain_guard};
use crate::geo::math::{asin, atan};
use crate::geo::{Vec2, bearing_rad, wrap_pi, wrap_two_pi};
use crate::seat::conduct::PilotConduct;
use crate::seat::{Holds, LateralHold, VerticalHold};

#[derive(Clone, Copy, Debug)]
pub enum Steering {
    Course(Course),
    /// Under the floor, so that only a pull-up overrides it.
    Dive {
        track_rad: f64,
        angle_rad: f64,
        calibrated_mps: f64,
    },
    /// Taking off or landing, where the ground is the point and nothing overrides it.
    Runway(Holds),
}

#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub track_rad: f64,
    pub max_bank_rad: f64,
    pub altitude_m: f64,
    pub calibrated_mps: f64,
    pub skirts_threats: bool,
}

impl Course {
    pub fn new(view: &PilotView, track_rad: f64, max_bank_rad: f64, altitude_m: f64) -> Self {
        Self {
            track_rad,
            max_bank_rad,
            altitude_m,
            calibrated_mps: view.brief.envelope.cruise_mps,
            skirts_threats: true,
        }
    }

    /// The floor then sets its height.
    pub fn hugging_the_ground(self, view: &PilotView, is_low: bool) -> Self {
        let ground_m = || view.terrain.height_m(view.percept.own.position_m.xy());
        if is_low { Self { altitude_m: ground_m(), ..self } } else { self }
    }

    /// Along the tangent to a circle, and then round it.
    pub fn orbit(
        view: &PilotView,
        centre_m: Vec2,
        radius_m: f64,
        clockwise: bool,
        altitude_m: f64,
    ) -> Self {
        let line_m = centre_m - view.percept.own.position_m.xy();
        let (distance_m, conduct) = (line_m.norm(), &view.conduct.navigation);
        let off_rad = if distance_m > radius_m {
            asin(radius_m / distance_m)
        } else {
            FRAC_PI_2 + atan(conduct.orbit_gain * (radius_m - distance_m) / radius_m)
        };
        let track_rad = bearing_rad(line_m.push(0.0)) + if clockwise { -off_rad } else { off_rad };
        Self::new(view, track_rad, conduct.hard_bank_rad, altitude_m)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Navigator {
    pulling_until_s: f64,
    floor_m: f64,
    floor_due_s: f64,
    give_way: GiveWay,
}

impl Navigator {
    pub fn holds(&mut self, view: &PilotView, threats: &Threats, steering: Steering) -> Holds {
        let course = match steering {
            Steering::Runway(holds) => return holds,
            Steering::Course(course) => course,
            Steering::Dive { track_rad, calibrated_mps, .. } => Course {
                calibrated_mps,
                ..Course::new(
                    view,
                    track_rad,
                    view.conduct.dive.bank_rad,
                    view.percept.own.position_m.z,
                )
            },
        };
        let flight = &view.cockpit.flight;
        let PilotConduct { navigation: conduct, floor, pull_up, .. } = view.conduct;
        if terrain_guard::must_pull_up(view) {
            self.pulling_until_s = view.time_s + pull_up.least_s;
        }
        let upset = flight.roll_rad.abs() > conduct.upset_bank_rad
            || (flight.pitch_rad < -conduct.upset_dive_rad
                && !matches!(steering, Steering::Dive { .. }));
        if view.time_s < self.pulling_until_s || upset {
            let (max_load_g, climb_rad) = terrain_guard::escape(view);
            let angle_rad = if view.time_s < self.pulling_until_s { climb_rad } else { 0.0 };
            return Holds {
                lateral: Some(LateralHold::Bank { bank_rad: 0.0 }),
                vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g }),
                calibrated_mps: Some(course.calibrated_mps),
            };
        }
        if let Steering::Dive { track_rad, angle_rad, .. } = steering {
            self.give_way.review(view);
            // With another aircraft in the way, the pass is given up.
            if self.give_way.track_rad(view).is_none() {
                let (track_rad, max_bank_rad) = (wrap_two_pi(track_rad), course.max_bank_rad);
                return Holds {
                    lateral: Some(LateralHold::Track { track_rad, max_bank_rad }),
                    vertical: Some(VerticalHold::FlightPath {
                        angle_rad,
                        max_load_g: view.conduct.dive.load_g,
                    }),
                    calibrated_mps: Some(course.calibrated_mps),
                };
            }
        }
        let ahead_m = flight.true_airspeed_mps * view.conduct.threats.look_ahead_s;
        let track_rad = if course.skirts_threats {
            threats.skirt(view, course.track_rad, ahead_m)
        } else {
            course.track_rad
        };
        let track_rad = self.give_way.track_rad(view).unwrap_or(track_rad);
        if view.time_s >= self.floor_due_s {
            self.give_way.review(view);
            self.floor_due_s = view.time_s + floor.review_s;
            self.floor_m =
                floor_through_turn_m(view, track_rad, self.give_way.altitude_m(course.altitude_m));
        }
        let altitude_m = self.give_way.altitude_m(course.altitude_m).max(self.floor_m);
        let max_bank_rad = if self.floor_m > flight.position_m.z + floor.easy_bank_below_m {
            course.max_bank_rad.min(conduct.easy_bank_rad)
        } else {
            course.max_bank_rad
        };
        Holds {
            lateral: Some(LateralHold::Track { track_rad: wrap_two_pi(track_rad), max_bank_rad }),
            vertical: Some(VerticalHold::Altitude { altitude_m }),
            calibrated_mps: Some(course.calibrated_mps),
        }
    }
}

/// The floor straight ahead, and along the chords of the turn to `track_rad`.
fn floor_through_turn_m(view: &PilotView, track_rad: f64, altitude_m: f64) -> f64 {
    const CHORD_RAD: f64 = 0.35;
    let flight = &view.cockpit.flight;
    let here_m = flight.position_m.xy();
    if terrain_guard::is_well_above(view, here_m, altitude_m.min(flight.position_m.z)) {
        return f64::MIN;
    }
    let flying_rad = bearing_rad(flight.velocity_mps);
    let turn_rad = wrap_pi(track_rad - flying_rad);
    let chords = (turn_rad.abs() / CHORD_RAD) as u32 + 1;
    let floors = (0..=chords).map(|chord| {
        terrain_guard::floor_m(
            view,
            here_m,
            flying_rad + turn_rad * f64::from(chord) / f64::from(chords),
        )
    });
    floors.fold(f64::MIN, f64::max)
}
