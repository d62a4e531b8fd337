//! The sight of a JTAC or a vehicle's crew: a reticle, a compass and what has been made out.

use egui::{Align2, Painter, Rect};

use super::{AMBER, Glass, Pen, RED, WHITE, laser_state, side_colour, spaced_grid};
use crate::geo::units::MPS_PER_KMH;
use crate::geo::{Vec3, bearing_rad, horizontal_m};
use crate::seat::{Shown, Status};

/// A contact that has not been seen for this long is no longer marked.
const FRESH_S: f64 = 10.0;

pub fn paint(painter: &Painter, screen: Rect, glass: &Glass, percept: &Shown) {
    let pen = Pen::new(painter, screen.center(), 1.0, 14.0, WHITE);
    let chosen = percept.laser.and_then(|laser| laser.on).or(percept.engaging);
    for contact in percept.contacts.iter().filter(|one| one.fix.time_s > percept.time_s - FRESH_S) {
        let way_m = contact.fix.position_at(percept.time_s) - glass.eye_m;
        let Some(point) = (glass.project)(way_m) else { continue };
        let half = (6.0 * glass.points_per_rad / way_m.norm() as f32).clamp(6.0, 60.0);
        let mark = pen.at(point).coloured(side_colour(contact.seen.side()));
        mark.line(&[[-3.5, -half - 5.0], [0.0, -half], [3.5, -half - 5.0]]);
        if chosen == Some(contact.id) {
            mark.square(half);
            let label = format!("{}, {:.0} m", contact.seen.label(), horizontal_m(way_m));
            let grid = spaced_grid(percept, contact.fix.position_m);
            mark.column([0.0, half + 6.0], Align2::CENTER_TOP, &[label, grid]);
        }
    }
    reticle(&pen, glass.points_per_rad / 1000.0);
    let own = percept.own;
    let gaze_deg = percept
        .brief
        .compass
        .magnetic_deg(bearing_rad(glass.attitude * Vec3::x()), own.position_m.xy());
    pen.boxed([0.0, -0.36 * screen.height()], Align2::CENTER_BOTTOM, format!("{gaze_deg:03}"));
    let speed_kmh = own.velocity_mps.norm() / MPS_PER_KMH;
    let speed =
        if percept.laser.is_none() { format!("{speed_kmh:.0} KM/H") } else { String::new() };
    let firing = if percept.engaging.is_some() { "ENGAGING" } else { "" };
    pen.column([70.0, 50.0], Align2::LEFT_TOP, &[speed, laser_state(percept), firing.into()]);
    match own.status {
        Status::Working => {}
        Status::Damaged => pen.coloured(AMBER).boxed([0.0, 90.0], Align2::CENTER_TOP, "DAMAGED"),
        Status::Destroyed => pen.coloured(RED).boxed([0.0, 90.0], Align2::CENTER_TOP, "DESTROYED"),
    }
}

/// Through binoculars it has a tick for every ten milliradians.
fn reticle(pen: &Pen, points_per_mrad: f32) {
    let step = 10.0 * points_per_mrad;
    if step < 20.0 {
        return pen.cross_hair(10.0, 46.0);
    }
    let ticks = (130.0 / step).ceil();
    pen.cross_hair(14.0, ticks * step);
    for out in (1..=ticks as u8).flat_map(|tick| [-step, step].map(|way| way * f32::from(tick))) {
        pen.line(&[[out, -4.0], [out, 4.0]]);
        pen.line(&[[-4.0, out], [4.0, out]]);
    }
}
