//! The attack pattern: position, turn in, run at the target, and go round again. It follows where
//! the aircraft really is, so it is right whoever has been flying.

use serde::Serialize;

use super::PilotView;
use super::approach::{Approach, Geometry, attack_bank_rad};
use super::flight_team::MatesPass;
use super::navigation::{Course, Steering};
use super::threats::Threats;
use crate::geo::math::atan2;
use crate::geo::{bearing_rad, elevation_rad, horizontal_m, wrap_pi};
use crate::seat::conduct::PilotConduct;
use crate::seat::radio::Phase;
use crate::seat::vocabulary::tactics::Circuit;
use crate::seat::{Delivery, Fix};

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
    /// The latest pass of another member of its flight.
    pub mate: Option<MatesPass>,
    /// Of its own latest run-in.
    last_heading_rad: Option<f64>,
    /// It circles the target until it is time to turn in.
    is_wheeling: bool,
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
            *self = Self { last_heading_rad: self.last_heading_rad, ..Self::default() };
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
        let (tactics, kneeboard) = (view.intent.tactics, view.cockpit.kneeboard);
        let own_rad = self.last_heading_rad.filter(|_| tactics.pattern == Some(Circuit::Racetrack));
        let preferred_rad =
            self.mate.and_then(|mate| mate.heading_to_follow_rad(tactics)).or(own_rad);
        let spaced_s = self.mate.and_then(|mate| Some(mate.released_s? + tactics.spacing_s?));
        self.is_wheeling = (tactics.pattern == Some(Circuit::Wheel)
            && found
            && kneeboard.phase < Phase::Inbound)
            || spaced_s.is_some_and(|it| view.time_s + self.release_in_s.max(straight_in_s) < it);
        let is_preferred = preferred_rad.is_none()
            || matches!(self.leg, Leg::Positioning { approach, .. }
                if wrap_pi(approach.heading_rad - bearing_rad(line_m)).abs() < conduct.preferred_rad);
        let has_room = called_in
            || horizontal_m(line_m) > geometry.climb_m
            || geometry.climb_m == geometry.release_m;
        let can_start = off_rad < conduct.roll_out_rad
            && is_preferred
            && has_room
            && !self.is_wheeling
            && straight_in_s
                > if called_in { 0.0 } else { conduct.shortest_run_s + view.round_trip_s() };
        let keep = match self.leg {
            Leg::Running => {
                let (dive, lowest_share) = (geometry.dive, view.conduct.dive.lowest_share);
                let is_diving = dive.angle_rad > 0.0 && horizontal_m(line_m) < geometry.push_m;
                let over = off_rad > conduct.abandon_rad
                    || horizontal_m(line_m)
                        < conduct.closest_look_m.min(lowest_share * geometry.release_m)
                    || (is_diving && -line_m.z < lowest_share * dive.release_m)
                    || (dive.angle_rad > 0.0 && view.bomb_in_flight());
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
                (self.leg, self.last_heading_rad) = (Leg::Running, Some(bearing_rad(line_m)));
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
            self.leg = geometry.best_approach(view, threats, preferred_rad).map_or(
                Leg::Waiting,
                |approach| {
                    let give_up_s = view.time_s
                        + geometry.time_to_release_s(view, approach)
                        + conduct.patience_s;
                    Leg::Positioning { approach, give_up_s }
                },
            );
            self.is_kept_out = !self.has_approach()
                && !threats.is_empty()
                && geometry.best_approach(view, &Threats::default(), None).is_some();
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
                && view.guidance() != Delivery::Gun
                && is_established(view, geometry)
                && horizontal_m(solution.target_m - geometry.target_m) < conduct.same_target_m
        }) {
            Some(solution) => solution.time_to_release_s,
            None => {
                (horizontal_m(geometry.target_m - view.percept.own.position_m) - geometry.release_m)
                    / geometry.speed_mps
            }
        }
    }

    /// It is on the run-in, and as steep as it means to be.
    pub fn may_release(&self, view: &PilotView) -> bool {
        self.is_running_in() && self.geometry.is_some_and(|it| is_established(view, &it))
    }

    /// As `course`, but for the dive.
    pub fn steering(&self, view: &PilotView) -> Option<Steering> {
        let (course, geometry) = (self.course(view)?, self.geometry?);
        let (own, figures) = (&view.percept.own, &view.conduct.dive);
        let line_m = geometry.target_m - own.position_m;
        // From higher than it planned, it must push over sooner.
        let high_m = (own.position_m.z - geometry.altitude_m).max(0.0);
        let is_in_the_dive = matches!(self.leg, Leg::Running)
            && geometry.dive.angle_rad > 0.0
            && horizontal_m(line_m) < geometry.push_m + high_m / geometry.dive.angle_rad;
        if !is_in_the_dive {
            return Some(Steering::Course(course));
        }
        let (planned_rad, trim_rad) =
            (geometry.dive.angle_rad, figures.trim_share * geometry.dive.angle_rad);
        let to_release_rad = atan2(
            -line_m.z - geometry.dive.release_m,
            (horizontal_m(line_m) - geometry.release_m).max(geometry.speed_mps),
        );
        let mut angle_rad = -to_release_rad.clamp(planned_rad - trim_rad, planned_rad + trim_rad);
        let mut track_rad = course.track_rad;
        let is_gun = view.guidance() == Delivery::Gun;
        let solution = view.cockpit.stores.solution.filter(|it| {
            view.guidance().is_ballistic()
                && horizontal_m(it.target_m - geometry.target_m)
                    < view.conduct.pattern.same_target_m
        });
        if let Some(solution) = solution {
            let [aim_m, impact_m] =
                [solution.target_m, solution.impact_m].map(|it| it - own.position_m);
            let right_rad = atan2(solution.right_m, horizontal_m(aim_m));
            track_rad = bearing_rad(own.velocity_mps) + figures.aiming_gain * right_rad;
            if is_gun {
                let low_rad = elevation_rad(aim_m) - elevation_rad(impact_m);
                angle_rad = elevation_rad(own.velocity_mps) + figures.aiming_gain * low_rad;
            }
        } else if is_gun {
            angle_rad = elevation_rad(line_m) - view.cockpit.flight.alpha_rad;
        }
        Some(Steering::Dive { track_rad, angle_rad, calibrated_mps: course.calibrated_mps })
    }

    pub fn course(&self, view: &PilotView) -> Option<Course> {
        let (geometry, conduct) = (self.geometry?, &view.conduct.pattern);
        let range_m = horizontal_m(geometry.target_m - view.percept.own.position_m);
        let course = match self.leg {
            Leg::Positioning { approach, .. } if self.is_wheeling => {
                let radius_m = geometry.final_m() + geometry.turn_radius_m;
                Course::orbit(
                    view,
                    geometry.target_m.xy(),
                    radius_m,
                    approach.clockwise,
                    geometry.altitude_m,
                )
            }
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
        };
        let is_up = view.bomb_in_flight()
            || (matches!(self.leg, Leg::Running) && range_m < geometry.climb_m);
        let is_low = view.intent.tactics.stays_low() && !is_up;
        Some(Course {
            calibrated_mps: view.attack_mps(),
            ..course.hugging_the_ground(view, is_low)
        })
    }
}

fn is_established(view: &PilotView, geometry: &Geometry) -> bool {
    let steep_rad = view.conduct.dive.established_share * geometry.dive.angle_rad;
    steep_rad == 0.0 || -elevation_rad(view.percept.own.velocity_mps) > steep_rad
}
