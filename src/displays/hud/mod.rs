//! The head-up display. Its unit is one degree, and its origin is where the nose points.
//! The ladder, the flight path marker and the target are projected as the world is, so they
//! line up with it from any head position.

mod landing;

use egui::{Align2, Color32, Painter, Rect};

use super::{
    AMBER, GREEN, Glass, Pen, RED, blinks, feet, is_cleared, knots, laser_state, miles,
    time_to_impact_s,
};
use crate::geo::units::KILOGRAMS_PER_POUND;
use crate::geo::{Vec3, bearing_rad, horizontal_m, level_direction, wrap_pi};
use crate::seat::{Cockpit, FlightData, FlirMode, LateralHold, Shown, Solution, VerticalHold};

/// The edges of the glass: left and top, then right and bottom.
const FIELD: [[f32; 2]; 2] = [[-10.0, -6.5], [10.0, 13.0]];

/// Only the helmet's sight shows outside `combiner`. `brightness` is from 0 to 1.
pub fn paint(painter: &Painter, glass: &Glass, percept: &Shown, combiner: Rect, brightness: f32) {
    let nose = (glass.project)(glass.attitude * Vec3::x());
    let Some(cockpit) = &percept.cockpit else { return };
    // With the nose behind the head, only the helmet's sight is left.
    let (nose, combiner) = nose.map_or((egui::Pos2::ZERO, Rect::NOTHING), |nose| (nose, combiner));
    let unit = glass.points_per_rad * 1f32.to_radians();
    let colour = Color32::BLACK.lerp_to_gamma(GREEN, brightness);
    let pen_within = |clip| {
        Pen::new(&painter.with_clip_rect(clip), nose, unit, (1.05 * unit).clamp(7.0, 30.0), colour)
    };
    let pen = pen_within(combiner);
    let field = Rect::from_two_pos(pen.point(FIELD[0]), pen.point(FIELD[1]));
    let within = pen_within(field.expand2(egui::vec2(0.0, unit)).intersect(combiner));
    let hud = Hud { pen, glass, percept, cockpit, flight: &cockpit.flight, field };
    hud.ladder(&within);
    let marker = hud.flight_path_marker();
    hud.heading_tape();
    hud.air_data();
    hud.target(&pen_within(Rect::EVERYTHING));
    hud.bank_scale();
    hud.landing(&marker);
    hud.weapon_data();
    match cockpit.stores.solution {
        _ if let Some(impact_m) = cockpit.stores.impact_m => hud.impact_point(&marker, impact_m),
        Some(solution) if time_to_impact_s(percept, cockpit).is_none() => {
            hud.cues(&marker, &solution)
        }
        _ => {}
    }
    hud.warnings();
}

struct Hud<'a> {
    pen: Pen,
    glass: &'a Glass,
    percept: &'a Shown<'a>,
    cockpit: &'a Cockpit<'a>,
    flight: &'a FlightData,
    field: Rect,
}

impl Hud<'_> {
    /// Where the aircraft is going; at a crawl, where it points.
    fn course(&self) -> Vec3 {
        let moving = self.flight.velocity_mps.try_normalize(15.0);
        moving.unwrap_or_else(|| self.glass.attitude * Vec3::x())
    }

    fn ladder(&self, pen: &Pen) {
        let ahead = level_direction(bearing_rad(self.course()));
        let right = ahead.cross(&Vec3::z());
        for degrees in (-85..=85).step_by(5) {
            let place = |aside_deg: f64, raised_deg: f64| {
                let (up, along) = (f64::from(degrees) + raised_deg).to_radians().sin_cos();
                (self.glass.project)(
                    ahead * along + Vec3::z() * up + right * aside_deg.to_radians(),
                )
            };
            if !place(0.0, 0.0)
                .is_some_and(|middle| self.field.shrink(0.03 * self.field.width()).contains(middle))
            {
                continue;
            }
            // Rungs below the horizon are dashed, and every rung's tips point towards it.
            let tip = -0.6 * f64::from(i32::signum(degrees));
            let strokes: &[&[(f64, f64)]] = match degrees {
                0 => &[&[(1.8, 0.0), (9.5, 0.0)]],
                1.. => &[&[(1.8, 0.0), (4.6, 0.0), (4.6, tip)]],
                _ => &[
                    &[(1.8, 0.0), (2.4, 0.0)],
                    &[(2.9, 0.0), (3.5, 0.0)],
                    &[(4.0, 0.0), (4.6, 0.0), (4.6, tip)],
                ],
            };
            for side in [-1.0, 1.0] {
                for stroke in strokes {
                    pen.stroke(
                        stroke.iter().filter_map(|at| place(side * at.0, at.1)).collect(),
                        false,
                    );
                }
                if let Some(end) = place(side * 5.6, tip / 2.0).filter(|_| degrees != 0) {
                    pen.at(end).lettering(0.85).text(
                        [0.0; 2],
                        Align2::CENTER_CENTER,
                        degrees.abs(),
                    );
                }
            }
        }
    }

    /// Returns a pen at the marker.
    fn flight_path_marker(&self) -> Pen {
        let waterline = [
            [-1.0, 0.0],
            [-0.5, 0.0],
            [-0.25, 0.45],
            [0.0, 0.0],
            [0.25, 0.45],
            [0.5, 0.0],
            [1.0, 0.0],
        ];
        self.pen.line(&waterline);
        let (marker, limited) = self.limited(self.course());
        if !limited || blinks(self.percept) {
            marker.circle(0.45);
            for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, -0.8]] {
                marker.line(&[[0.45 * x, 0.56 * y], [1.25 * x, 1.25 * y]]);
            }
        }
        marker
    }

    /// A pen at a direction, or at the edge of the glass on the way to it.
    fn limited(&self, direction: Vec3) -> (Pen, bool) {
        let inner = self.field.shrink(self.field.width() / 20.0);
        match (self.glass.project)(direction) {
            Some(point) if inner.contains(point) => (self.pen.at(point), false),
            _ => {
                let seen = self.glass.attitude.inverse_transform_vector(&direction);
                let way = egui::vec2(seen.y as f32, seen.z as f32).normalized();
                let edge = inner.intersects_ray_from_center(way + egui::vec2(0.0, 1e-6));
                (self.pen.at(edge), true)
            }
        }
    }

    fn heading_tape(&self) {
        const UNITS_PER_DEG: f32 = 0.42;
        let (compass, flight) = (self.percept.brief.compass, self.flight);
        let at_m = flight.position_m.xy();
        let true_rad = flight.heading_rad + compass.map.convergence_rad(at_m);
        let heading_deg = (true_rad - compass.variation_rad).to_degrees() as f32;
        let pen = self.pen.moved([0.0, -7.6]);
        for mark in ((heading_deg / 5.0).ceil() as i32 - 3..).take(6).map(|fifth| fifth * 5) {
            let x = (mark as f32 - heading_deg) * UNITS_PER_DEG;
            pen.line(&[[x, 0.0], [x, if mark % 10 == 0 { -0.55 } else { -0.3 }]]);
            if mark % 10 == 0 && x.abs() > 2.2 {
                let label = format!("{:03}", (mark - 1).rem_euclid(360) + 1);
                pen.lettering(0.85).text([x, -0.7], Align2::CENTER_BOTTOM, label);
            }
        }
        let heading = format!("{:03}", compass.magnetic_deg(flight.heading_rad, at_m));
        pen.boxed([0.0, -0.8], Align2::CENTER_BOTTOM, heading);
        if let Some((_, goal_m)) = self.steering_point() {
            let course_rad = bearing_rad(self.course());
            let off_deg =
                wrap_pi(bearing_rad(goal_m - flight.position_m) - course_rad).to_degrees();
            let x = (off_deg as f32).clamp(-16.0, 16.0) * UNITS_PER_DEG;
            pen.fill(&[[x, 0.1], [x + 0.4, 0.8], [x - 0.4, 0.8]]);
        }
    }

    /// The pointer hangs straight down, and stops at the end of the scale.
    fn bank_scale(&self) {
        const RADIUS: f32 = 8.6;
        let pen = self.pen.moved([0.0, 5.9]);
        for degrees in [-45, -30, -15, 0, 15, 30, 45] {
            let length = if degrees % 30 == 0 { 0.55 } else { 0.3 };
            pen.line(
                &[0.0, length]
                    .map(|out| Pen::polar(f64::from(degrees).to_radians(), -RADIUS - out)),
            );
        }
        let bank_rad = -self.flight.roll_rad.clamp(-0.83, 0.83);
        if self.flight.roll_rad.abs() < 0.83 || blinks(self.percept) {
            pen.outline(
                &[(0.0, 0.1), (0.045, 0.75), (-0.045, 0.75)]
                    .map(|(aside_rad, inwards)| Pen::polar(bank_rad + aside_rad, inwards - RADIUS)),
            );
        }
    }

    fn steering_point(&self) -> Option<(&str, Vec3)> {
        let (pilot, cockpit) = (self.percept.brief.flight.as_ref()?, self.cockpit);
        let designated = cockpit.stores.solution.map(|solution| ("TGT", solution.target_m));
        let cue =
            cockpit.kneeboard.cue.as_ref().map(|cue| cue.fix.position_at(self.percept.time_s));
        let homeward = pilot.runway.as_ref().filter(|_| self.percept.is_homeward());
        (homeward.map(|runway| ("RWY", runway.threshold_m)).or(designated))
            .or(cue.map(|cue_m| ("CUE", cue_m)))
            .or(Some((&pilot.hold.name, pilot.hold.position_m)))
    }

    fn air_data(&self) {
        let (flight, pen) = (self.flight, &self.pen);
        let large = pen.lettering(1.2);
        large.boxed(
            [-10.6, 0.0],
            Align2::RIGHT_CENTER,
            format!("{:3.0}", knots(flight.calibrated_mps)),
        );
        let altitude_ft = (feet(flight.position_m.z) / 10.0).round() * 10.0;
        large.boxed([10.6, 0.0], Align2::LEFT_CENTER, format!("{altitude_ft:5.0}"));
        let climb_fpm = (feet(flight.velocity_mps.z) * 0.6).round() as i32 * 100;
        pen.text([10.6, -1.1], Align2::LEFT_BOTTOM, format!("{climb_fpm:+6}"));
        // A recording has the hold, but 0 for its height.
        let held_m = flight.holds.altitude_m().filter(|held_m| *held_m != 0.0);
        if let Some(held_m) = held_m.filter(|held_m| (held_m - flight.position_m.z).abs() > 30.0) {
            pen.text([10.6, -2.3], Align2::LEFT_BOTTOM, format!("TO {:.0}", feet(held_m)));
        }
        let above_ft = feet(self.cockpit.height_above_ground_m);
        if above_ft < 5000.0 {
            pen.text([10.6, 1.1], Align2::LEFT_TOP, format!("{above_ft:4.0} R"));
        }
        let out =
            |position: f64, name: &str| if position > 0.05 { name.into() } else { String::new() };
        let reheat = if flight.afterburner_lit { "AB " } else { "THR" };
        let lines = [
            format!("\u{3b1} {:5.1}", flight.alpha_rad.to_degrees()),
            format!("M {:5.2}", flight.mach),
            format!("G {:5.1}", flight.load_g),
            format!("{reheat} {:3.0}", flight.throttle * 100.0),
            format!("{:.0}0 LB", flight.fuel_kg / KILOGRAMS_PER_POUND / 10.0),
            self.autopilot(),
            out(flight.gear_position, "GEAR"),
            out(flight.flap_position, "FLAPS"),
            out(flight.speed_brake_position, "SPD BRK"),
            out(flight.levers.wheel_brakes, "BRAKES"),
        ];
        pen.column([-10.3, 2.4], Align2::RIGHT_TOP, &lines);
    }

    fn autopilot(&self) -> String {
        let holds = self.flight.holds;
        let lateral = holds.lateral.map(|hold| match hold {
            LateralHold::Bank { .. } => "BNK",
            LateralHold::Heading { .. } | LateralHold::Track { .. } => "HDG",
            LateralHold::Orbit { .. } => "ORB",
        });
        let vertical = holds.vertical.map(|hold| match hold {
            VerticalHold::Load { .. } | VerticalHold::FlightPath { .. } => "FPA",
            VerticalHold::Altitude { .. } => "ALT",
        });
        let held = [lateral, vertical, holds.calibrated_mps.map(|_| "SPD")];
        held.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn target(&self, helmet: &Pen) {
        if self.cockpit.flir.mode == FlirMode::Boresight {
            return;
        }
        let way = self.cockpit.flir.aim.position_at(self.percept.time_s) - self.glass.eye_m;
        let (symbol, limited) = self.limited(way);
        symbol.square(0.65);
        if limited {
            let off_deg = way.angle(&(self.glass.attitude * Vec3::x())).to_degrees();
            symbol.cross(0.65);
            symbol.lettering(0.85).text(
                [0.0, -0.8],
                Align2::CENTER_BOTTOM,
                format!("{off_deg:.0}\u{b0}"),
            );
        }
        // Beyond the glass, the helmet's sight marks it.
        if let Some(point) = (self.glass.project)(way).filter(|_| limited) {
            helmet.at(point).diamond(0.7);
        }
    }

    fn weapon_data(&self) {
        let (percept, cockpit, stores) = (self.percept, self.cockpit, self.cockpit.stores);
        let range = self.steering_point().map(|(name, goal_m)| {
            format!(
                "{:.1} {}",
                miles(horizontal_m(goal_m - self.flight.position_m)),
                name.to_uppercase()
            )
        });
        let release_s = stores.solution.map(|solution| solution.time_to_release_s);
        let timing = match (time_to_impact_s(percept, cockpit), release_s) {
            (Some(left_s), _) => format!("{left_s:.0} TTI"),
            (None, Some(left_s @ 0.0..300.0)) => format!("{left_s:.0} REL"),
            _ => String::new(),
        };
        let lines = [
            format!(
                "{} {}",
                super::stores::selection(percept, stores),
                if stores.master_arm { "ARM" } else { "SAFE" }
            ),
            laser_state(percept),
            range.unwrap_or_default(),
            timing,
        ];
        self.pen.column([10.3, 2.9], Align2::LEFT_TOP, &lines);
    }

    /// The steering line, and the release cue that slides down it to meet the marker.
    fn cues(&self, marker: &Pen, solution: &Solution) {
        const UNITS_PER_S: f64 = 0.3;
        let to_target_m = solution.target_m - self.flight.position_m;
        let off_rad = wrap_pi(bearing_rad(to_target_m) - bearing_rad(self.course()));
        if off_rad.abs() > 1.0 {
            return;
        }
        let aside_deg = solution.right_m.atan2(horizontal_m(to_target_m)).to_degrees();
        let (sin, cos) = (self.flight.roll_rad as f32).sin_cos();
        let at = |x: f32, y: f32| {
            let x = x + (aside_deg as f32).clamp(-8.0, 8.0);
            [x * cos + y * sin, y * cos - x * sin]
        };
        marker.line(&[at(0.0, -7.0), at(0.0, -1.4)]);
        marker.line(&[at(0.0, 0.9), at(0.0, 7.0)]);
        let y = (-solution.time_to_release_s * UNITS_PER_S) as f32;
        if y.abs() < 7.0 {
            marker.fill(&[
                at(-1.3, y - 0.12),
                at(1.3, y - 0.12),
                at(1.3, y + 0.12),
                at(-1.3, y + 0.12),
            ]);
        }
    }

    /// The pipper, at the end of a line from the marker; and the pull-up cue, which rises to meet the
    /// marker as the room for a recovery runs out.
    fn impact_point(&self, marker: &Pen, impact_m: Vec3) {
        const RECOVERY_MPS2: f64 = 25.0;
        const LEAST_HEIGHT_M: f64 = 100.0;
        const UNITS_PER_S: f64 = 0.8;
        let (pipper, limited) = self.limited(impact_m - self.glass.eye_m);
        if limited {
            pipper.cross(0.4);
        } else {
            pipper.circle(0.9);
            pipper.fill(&[[-0.1, -0.1], [0.1, -0.1], [0.1, 0.1], [-0.1, 0.1]]);
        }
        pipper.dimmed().stroke(vec![marker.point([0.0; 2]), pipper.point([0.0; 2])], false);
        let sink_mps = -self.flight.velocity_mps.z;
        let height_m =
            self.cockpit.height_above_ground_m.min(self.flight.position_m.z - impact_m.z);
        let room_m = height_m - LEAST_HEIGHT_M - sink_mps * sink_mps / (2.0 * RECOVERY_MPS2);
        let y = (room_m.max(0.0) / sink_mps * UNITS_PER_S) as f32;
        if sink_mps > 5.0 && y < 8.0 {
            for side in [-1.0, 1.0] {
                marker.line(&[[side * 1.6, y], [side * 3.0, y], [side * 3.0, y - 0.7]]);
            }
        }
    }

    fn warnings(&self) {
        let (percept, cockpit) = (self.percept, self.cockpit);
        let pen = self.pen.lettering(1.25);
        let in_basket = cockpit.stores.solution.is_some_and(|solution| solution.in_basket());
        let aborted =
            cockpit.kneeboard.last_abort.is_some_and(|(at_s, _)| percept.time_s < at_s + 6.0);
        let (colour, words) = match (is_cleared(percept, cockpit), in_basket) {
            _ if cockpit.must_pull_up() => (RED, "PULL UP"),
            _ if aborted => (RED, "ABORT"),
            _ if percept.released_this_pass() => return,
            (true, true) => (GREEN, "RELEASE"),
            (true, false) => (GREEN, "CLEARED"),
            (false, true) => (AMBER, "NOT CLEARED"),
            (false, false) => return,
        };
        if blinks(percept) || words == "CLEARED" {
            pen.coloured(colour).boxed([0.0, 10.4], Align2::CENTER_CENTER, words);
        }
    }
}
