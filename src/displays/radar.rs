//! The radar's scope: a sector seen from above, with the nose at the top.

use egui::{Align2, Painter, Rect};

use super::{AMBER, GREEN, Pen, miles, side_colour};
use crate::geo::{bearing_rad, horizontal_m, wrap_pi};
use crate::seat::{RadarMode, RadarPanel, Sensor, Shown};

/// A return fades over this long.
const AFTERGLOW_S: f64 = 8.0;

pub fn paint(painter: &Painter, screen: Rect, percept: &Shown) {
    let pen = Pen::on_screen(painter, screen, GREEN);
    let Some(radar) = percept.radar else {
        pen.text([0.0; 2], Align2::CENTER_CENTER, "NO RADAR");
        return;
    };
    let all_round = radar.azimuth_rad > 1.6;
    let (scope, radius) =
        if all_round { (pen.clone(), 82.0) } else { (pen.moved([0.0, 80.0]), 160.0) };
    graticule(&scope.dimmed(), radar, radius);
    if radar.mode != RadarMode::Standby {
        scope.line(&[[0.0; 2], Pen::polar(radar.beam_rad, radius)]);
    }
    for contact in percept.contacts {
        let Some(sensed_s) = contact.last_sensed_s(Sensor::Radar) else { continue };
        let way_m = contact.fix.position_at(percept.time_s) - percept.own.position_m;
        let (age, reach) =
            ((percept.time_s - sensed_s) / AFTERGLOW_S, horizontal_m(way_m) / radar.range_m);
        if age > 1.0 || reach > 1.0 {
            continue;
        }
        let off_rad = wrap_pi(bearing_rad(way_m) - percept.own.heading_rad);
        let colour = contact.seen.side().map_or(GREEN, |side| side_colour(Some(side)));
        let blip = scope.moved(Pen::polar(off_rad, radius * reach as f32));
        let blip = blip.coloured(colour.gamma_multiply(1.0 - 0.8 * age as f32));
        blip.fill(&[[-2.4, -1.3], [2.4, -1.3], [2.4, 1.3], [-2.4, 1.3]]);
        if radar.lock == Some(contact.id) {
            let course_rad = bearing_rad(contact.fix.velocity_mps) - percept.own.heading_rad;
            blip.circle(6.0);
            blip.line(&[Pen::polar(course_rad, 6.0), Pen::polar(course_rad, 13.0)]);
            let bearing =
                percept.brief.compass.magnetic_deg(bearing_rad(way_m), percept.own.position_m.xy());
            let data = format!("{bearing:03}/{:.1}", miles(horizontal_m(way_m)));
            pen.text([96.0, 97.0], Align2::RIGHT_BOTTOM, data);
        }
    }
    let mode = match radar.mode {
        RadarMode::Standby => "STBY",
        RadarMode::AirToAir => "A/A",
        RadarMode::GroundMap => "MAP",
        RadarMode::MovingTarget => "GMT",
    };
    pen.text([-96.0, -97.0], Align2::LEFT_TOP, mode);
    pen.text([96.0, -97.0], Align2::RIGHT_TOP, format!("{:.0} NM", miles(radar.range_m)));
    let sweep = format!("\u{b1}{:.0}\u{b0}", radar.azimuth_rad.to_degrees());
    pen.text([-96.0, 97.0], Align2::LEFT_BOTTOM, sweep);
    if radar.jammed {
        pen.coloured(AMBER).boxed([0.0, -95.0], Align2::CENTER_TOP, "JAMMED");
    }
}

fn graticule(pen: &Pen, radar: RadarPanel, radius: f32) {
    for quarter in 1..=4u8 {
        let angle_rad = |step: i8| radar.azimuth_rad * f64::from(step) / 20.0;
        let arc =
            (-20..=20).map(|step| Pen::polar(angle_rad(step), radius * f32::from(quarter) / 4.0));
        pen.line(&arc.collect::<Vec<_>>());
    }
    for share in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        pen.line(&[[0.0; 2], Pen::polar(radar.azimuth_rad * share, radius)]);
    }
}
