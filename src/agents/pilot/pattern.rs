//! The attack pattern: position, turn in, run at the target, and go round again. It follows where
//! the aircraft really is, so it is right whoever has been flying.

use serde::Serialize;

use super::PilotView;
use super::approach::{Approach, Geometry};
use super::navigation::{Course, EASY_BANK_RAD, HARD_BANK_RAD};
use super::threats::Threats;
use crate::geo::{bearing_rad, horizontal_m, wrap_pi};
use crate::seat::Fix;
use crate::seat::radio::Phase;

const REVIEW_S: f64 = 4.0;
/// An approach that has not led to a run by now is chosen afresh.
const PATIENCE_S: f64 = 60.0;
/// A run begins when the target is this near the track, and ends when it is this far off.
const ROLL_OUT_RAD: f64 = 0.5;
const ABANDON_RAD: f64 = 1.0;
/// The least time before the release at which a run is worth starting, unless already called in.
const SHORTEST_RUN_S: f64 = 14.0;
/// Past the best moment by more than this, the release is missed.
const LATE_S: f64 = 2.5;
/// It flies no nearer than this just to look.
const CLOSEST_LOOK_M: f64 = 1200.0;
const DESCENT_GRADIENT: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, Serialize)]
enum Leg {
    /// There is no target, or no good way at it.
    #[default]
    Waiting,
    Positioning {
        approach: Approach,
        give_up_s: f64,
    },
    Running,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Pattern {
    leg: Leg,
    geometry: Option<Geometry>,
    release_in_s: f64,
    review_s: f64,
}

impl Pattern {
    pub fn is_running_in(&self) -> bool {
        matches!(self.leg, Leg::Running) && self.release_in_s > -LATE_S
    }

    pub fn has_approach(&self) -> bool {
        !matches!(self.leg, Leg::Waiting)
    }

    /// There is no approach, and there would be one but for the threats.
    pub fn is_kept_out(&self, view: &PilotView, threats: &Threats) -> bool {
        let unopposed =
            |geometry: Geometry| geometry.best_approach(view, &Threats::default()).is_some();
        !self.has_approach() && !threats.is_empty() && self.geometry.is_some_and(unopposed)
    }

    /// From now to the next release, and from that to the impact.
    pub fn timing_s(&self) -> (f64, f64) {
        const NEXT_PASS_S: f64 = 90.0;
        let release_in_s = if self.has_approach() && self.release_in_s > -LATE_S {
            self.release_in_s.max(0.0)
        } else {
            NEXT_PASS_S
        };
        (release_in_s, self.geometry.map_or(30.0, |geometry| geometry.fall_s))
    }

    /// A pilot who has not `found` the enemy flies on past the release point for a closer look.
    pub fn update(&mut self, view: &PilotView, threats: &Threats, aim: Option<Fix>, found: bool) {
        let Some(aim) = aim else {
            *self = Self::default();
            return;
        };
        let geometry = Geometry::new(view, &aim, self.release_in_s.max(0.0));
        self.geometry = Some(geometry);
        let own = &view.percept.own;
        let line_m = geometry.target_m - own.position_m;
        let off_rad = wrap_pi(bearing_rad(line_m) - bearing_rad(own.velocity_mps)).abs();
        let straight_in_s = self.straight_in_s(view, &geometry, off_rad);
        let due = view.time_s >= self.review_s;
        let run_is_good = || {
            let lowest_m =
                own.position_m.z - DESCENT_GRADIENT * geometry.speed_mps * straight_in_s.max(0.0);
            geometry.run_is_good(
                view,
                threats,
                bearing_rad(line_m),
                geometry.altitude_m.max(lowest_m),
            )
        };
        let called_in = view.cockpit.kneeboard.phase == Phase::In;
        let can_start =
            off_rad < ROLL_OUT_RAD && straight_in_s > if called_in { 0.0 } else { SHORTEST_RUN_S };
        let keep = match self.leg {
            Leg::Running => {
                let over = off_rad > ABANDON_RAD || horizontal_m(line_m) < CLOSEST_LOOK_M;
                let missed =
                    straight_in_s < -LATE_S && (found || view.cockpit.flir.locked && called_in);
                !over && !missed && (!due || straight_in_s < 0.0 || run_is_good())
            }
            _ if can_start && run_is_good() => {
                self.leg = Leg::Running;
                true
            }
            Leg::Positioning { approach, give_up_s } => {
                !due || (view.time_s < give_up_s && geometry.allows(view, threats, approach))
            }
            Leg::Waiting => !due,
        };
        if due {
            self.review_s = view.time_s + REVIEW_S;
        }
        if !keep {
            self.leg = geometry.best_approach(view, threats).map_or(Leg::Waiting, |approach| {
                let give_up_s =
                    view.time_s + geometry.time_to_release_s(view, approach) + PATIENCE_S;
                Leg::Positioning { approach, give_up_s }
            });
        }
        self.release_in_s = match self.leg {
            Leg::Positioning { approach, .. } => geometry.time_to_release_s(view, approach),
            Leg::Running | Leg::Waiting => straight_in_s,
        };
    }

    /// By the launch solution when that is about this target, and otherwise by rule of thumb.
    fn straight_in_s(&self, view: &PilotView, geometry: &Geometry, off_rad: f64) -> f64 {
        const SAME_TARGET_M: f64 = 700.0;
        let solution = view.cockpit.stores.solution;
        match solution.filter(|solution| {
            off_rad < 0.1 && horizontal_m(solution.target_m - geometry.target_m) < SAME_TARGET_M
        }) {
            Some(solution) => solution.time_to_release_s,
            None => {
                (horizontal_m(geometry.target_m - view.percept.own.position_m) - geometry.release_m)
                    / geometry.speed_mps
            }
        }
    }

    pub fn course(&self, view: &PilotView) -> Option<Course> {
        /// With no way in, it watches from this far off.
        const STAND_OFF_M: f64 = 11_000.0;
        let geometry = self.geometry?;
        Some(match self.leg {
            Leg::Waiting => {
                let altitude_m = geometry.altitude_m.max(geometry.target_m.z + 1500.0);
                Course::orbit(view, geometry.target_m.xy(), STAND_OFF_M, false, altitude_m)
            }
            Leg::Positioning { approach, .. } => {
                let centre_m = geometry.turn_centre_m(approach);
                Course::orbit(
                    view,
                    centre_m,
                    geometry.turn_radius_m,
                    approach.clockwise,
                    geometry.altitude_m,
                )
            }
            Leg::Running => {
                let own_m = view.percept.own.position_m;
                // A crosswind carries the bomb to one side of the track; the solution shows how far.
                let solution = view.cockpit.stores.solution;
                let drift_rad = solution.map_or(0.0, |solution| {
                    wrap_pi(
                        bearing_rad(solution.impact_m - own_m)
                            - bearing_rad(view.percept.own.velocity_mps),
                    )
                });
                let track_rad = bearing_rad(geometry.target_m - own_m) - drift_rad;
                let bank_rad = if self.release_in_s > 6.0 { HARD_BANK_RAD } else { EASY_BANK_RAD };
                // The run was checked against the threats; only what lies beyond it could deflect it.
                Course {
                    skirts_threats: self.release_in_s > 30.0,
                    ..Course::new(view, track_rad, bank_rad, geometry.altitude_m)
                }
            }
        })
    }
}
