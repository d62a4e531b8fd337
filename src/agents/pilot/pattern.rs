//! The attack pattern: position, turn in, run at the target, and go round again. It follows where
//! the aircraft really is, so it is right whoever has been flying.

use serde::Serialize;

use super::PilotView;
use super::approach::{Approach, Geometry, attack_bank_rad};
use super::navigation::Course;
use super::threats::Threats;
use crate::geo::{bearing_rad, horizontal_m, wrap_pi};
use crate::seat::Fix;
use crate::seat::conduct::PilotConduct;
use crate::seat::radio::Phase;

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
    /// `release_in_s` is too far past for a release.
    #[serde(skip)]
    is_late: bool,
    was_guiding: bool,
    /// There is no approach, and there would be one but for the threats.
    pub is_kept_out: bool,
    /// Since its last bomb. Each makes the next run-in longer.
    pub wasted_passes: u32,
    pub means_to_release: bool,
}

impl Pattern {
    pub fn is_running_in(&self) -> bool {
        matches!(self.leg, Leg::Running) && !self.is_late
    }

    pub fn has_approach(&self) -> bool {
        !matches!(self.leg, Leg::Waiting)
    }

    /// From now to the next release, and from that to the impact.
    pub fn timing_s(&self, conduct: &PilotConduct) -> (f64, f64) {
        let release_in_s = if self.has_approach() && !self.is_late {
            self.release_in_s.max(0.0)
        } else {
            conduct.pattern.next_pass_s
        };
        (
            release_in_s,
            self.geometry.map_or(conduct.pattern.usual_fall_s, |geometry| geometry.fall_s),
        )
    }

    /// A pilot who has not `found` the enemy flies on past the release point for a closer look.
    pub fn update(&mut self, view: &PilotView, threats: &Threats, aim: Option<Fix>, found: bool) {
        let Some(aim) = aim else {
            *self = Self::default();
            return;
        };
        let geometry = Geometry::new(view, &aim, self.release_in_s.max(0.0), self.wasted_passes);
        self.geometry = Some(geometry);
        let (own, conduct) = (&view.percept.own, &view.conduct.pattern);
        let line_m = geometry.target_m - own.position_m;
        let off_rad = wrap_pi(bearing_rad(line_m) - bearing_rad(own.velocity_mps)).abs();
        let straight_in_s = self.straight_in_s(view, &geometry, off_rad);
        let due = view.time_s >= self.review_s;
        let run_is_good = || {
            let lowest_m = own.position_m.z
                - conduct.descent_grade * geometry.speed_mps * straight_in_s.max(0.0);
            geometry.run_is_good(
                view,
                threats,
                bearing_rad(line_m),
                geometry.altitude_m.max(lowest_m),
            )
        };
        let called_in = view.cockpit.kneeboard.phase == Phase::In;
        let is_committed = called_in
            || view.cockpit.kneeboard.clearance.is_some()
            || view.percept.radio.speaking
            || self.means_to_release;
        let can_start = off_rad < conduct.roll_out_rad
            && straight_in_s
                > if called_in { 0.0 } else { conduct.shortest_run_s + view.round_trip_s() };
        let keep = match self.leg {
            Leg::Running => {
                let over =
                    off_rad > conduct.abandon_rad || horizontal_m(line_m) < conduct.closest_look_m;
                let last_s = if is_committed {
                    -conduct.late_s
                } else {
                    conduct.last_call_s + view.round_trip_s()
                };
                let missed =
                    straight_in_s < last_s && (found || view.cockpit.flir.locked && called_in);
                !over && !missed && (!due || straight_in_s < 0.0 || run_is_good())
            }
            _ if can_start && run_is_good() => {
                self.leg = Leg::Running;
                true
            }
            Leg::Positioning { approach, give_up_s } => {
                // Guiding a bomb takes it straight on, so the way back is chosen from where that ends.
                let is_free = !view.bomb_in_flight() && !std::mem::take(&mut self.was_guiding);
                self.was_guiding = view.bomb_in_flight();
                (!due && (is_free || self.was_guiding))
                    || (is_free
                        && view.time_s < give_up_s
                        && geometry.allows(view, threats, approach))
            }
            Leg::Waiting => !due,
        };
        if due {
            self.review_s = view.time_s + conduct.review_s;
        }
        if !keep {
            self.leg = geometry.best_approach(view, threats).map_or(Leg::Waiting, |approach| {
                let give_up_s =
                    view.time_s + geometry.time_to_release_s(view, approach) + conduct.patience_s;
                Leg::Positioning { approach, give_up_s }
            });
            self.is_kept_out = !self.has_approach()
                && !threats.is_empty()
                && geometry.best_approach(view, &Threats::default()).is_some();
        }
        self.is_kept_out &= !self.has_approach();
        self.release_in_s = match self.leg {
            Leg::Positioning { approach, .. } => geometry.time_to_release_s(view, approach),
            Leg::Running | Leg::Waiting => straight_in_s,
        };
        self.is_late = self.release_in_s <= -conduct.late_s;
    }

    /// By the launch solution when that is about this target, and otherwise by rule of thumb.
    fn straight_in_s(&self, view: &PilotView, geometry: &Geometry, off_rad: f64) -> f64 {
        let (solution, conduct) = (view.cockpit.stores.solution, &view.conduct.pattern);
        match solution.filter(|solution| {
            off_rad < conduct.solution_rad
                && horizontal_m(solution.target_m - geometry.target_m) < conduct.same_target_m
        }) {
            Some(solution) => solution.time_to_release_s,
            None => {
                (horizontal_m(geometry.target_m - view.percept.own.position_m) - geometry.release_m)
                    / geometry.speed_mps
            }
        }
    }

    pub fn course(&self, view: &PilotView) -> Option<Course> {
        let (geometry, conduct) = (self.geometry?, &view.conduct.pattern);
        Some(match self.leg {
            Leg::Waiting => {
                let lowest_m = geometry.target_m.z + view.conduct.approach.low_height_m;
                let altitude_m = geometry.altitude_m.max(lowest_m);
                Course::orbit(view, geometry.target_m.xy(), conduct.stand_off_m, false, altitude_m)
            }
            Leg::Positioning { approach, .. } => {
                let centre_m = geometry.turn_centre_m(approach);
                let (radius_m, altitude_m) = (geometry.turn_radius_m, geometry.altitude_m);
                let turn = Course::orbit(view, centre_m, radius_m, approach.clockwise, altitude_m);
                Course { max_bank_rad: attack_bank_rad(view), ..turn }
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
                let navigation = &view.conduct.navigation;
                let bank_rad = if self.release_in_s > conduct.steady_s {
                    attack_bank_rad(view)
                } else {
                    navigation.easy_bank_rad
                };
                // The run was checked against the threats; only what lies beyond it could deflect it.
                Course {
                    skirts_threats: self.release_in_s > conduct.committed_s,
                    ..Course::new(view, track_rad, bank_rad, geometry.altitude_m)
                }
            }
        })
    }
}
