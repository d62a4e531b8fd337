//! The standby gauges. Each fills a square, and runs from -100 to 100 each way.

use std::f64::consts::TAU;

use egui::{Align2, Color32, Painter, Rect, Stroke};

use super::{AMBER, Pen, feet, knots};
use crate::seat::FlightData;

const FACE: Color32 = Color32::from_gray(9);

/// A black face in a rim. `ink` is the colour of its markings, which are lit at night.
pub fn dial(painter: &Painter, place: Rect, ink: Color32) -> Pen {
    let unit = place.width() / 200.0;
    painter.circle(
        place.center(),
        98.0 * unit,
        FACE,
        Stroke::new(5.0 * unit, ink.gamma_multiply(0.3)),
    );
    Pen::new(painter, place.center(), unit, (21.0 * unit).clamp(4.0, 40.0), ink).unshadowed()
}

pub fn airspeed(pen: &Pen, flight: &FlightData) {
    scale(pen, 9, |mark| mark.to_string());
    pen.lettering(0.75).text([0.0, 30.0], Align2::CENTER_CENTER, "KT\u{d7}100");
    needle(pen, knots(flight.calibrated_mps).min(880.0) / 900.0, 82.0);
}

pub fn altimeter(pen: &Pen, flight: &FlightData) {
    let altitude_ft = feet(flight.position_m.z);
    scale(pen, 10, |mark| mark.to_string());
    pen.lettering(0.75).text([0.0, -26.0], Align2::CENTER_CENTER, "FT");
    needle(pen, altitude_ft / 1000.0, 82.0);
    pen.coloured(Color32::from_gray(40)).fill(&[
        [-40.0, 15.0],
        [40.0, 15.0],
        [40.0, 41.0],
        [-40.0, 41.0],
    ]);
    pen.text(
        [0.0, 28.0],
        Align2::CENTER_CENTER,
        format!("{:05.0}", (altitude_ft / 10.0).round() * 10.0),
    );
}

pub fn climb(pen: &Pen, flight: &FlightData) {
    scale(pen, 8, |mark| ["4", "6", "", "6", "4", "2", "0", "2"][mark as usize].into());
    pen.lettering(0.75).text([0.0, 30.0], Align2::CENTER_CENTER, "CLIMB");
    needle(pen, 0.75 + (feet(flight.velocity_mps.z) * 60.0 / 16_000.0).clamp(-0.44, 0.44), 82.0);
}

pub fn horizon(pen: &Pen, flight: &FlightData, light: f32) {
    const RADIUS: f32 = 88.0;
    const UNITS_PER_DEG: f32 = 2.2;
    let down = flight.pitch_rad.to_degrees() as f32 * UNITS_PER_DEG;
    let split_rad = f64::from((-down / RADIUS).clamp(-0.98, 0.98).acos());
    for (from_rad, to_rad, colour) in
        [(-split_rad, split_rad, [70, 130, 190]), (split_rad, TAU - split_rad, [110, 74, 40])]
    {
        let arc = (0..=20).map(|step| {
            Pen::polar(
                from_rad + (to_rad - from_rad) * f64::from(step) / 20.0 - flight.roll_rad,
                RADIUS,
            )
        });
        let [red, green, blue] = colour.map(|it: u8| (f32::from(it) * light) as u8);
        pen.coloured(Color32::from_rgb(red, green, blue)).fill(&Vec::from_iter(arc));
    }
    let (sin, cos) = (flight.roll_rad as f32).sin_cos();
    for degrees in (-8..=8).map(|rung| 10.0 * rung as f32) {
        let (y, half) = (down - degrees * UNITS_PER_DEG, if degrees == 0.0 { 55.0 } else { 18.0 });
        if y.abs() < 62.0 {
            pen.line(&[-half, half].map(|x| [x * cos + y * sin, y * cos - x * sin]));
        }
    }
    pen.coloured(AMBER).line(&[[-60.0, 0.0], [-22.0, 0.0], [0.0, 14.0], [22.0, 0.0], [60.0, 0.0]]);
}

/// Marks all the way round, clockwise from the top.
fn scale(pen: &Pen, marks: u32, label: impl Fn(u32) -> String) {
    for half in 0..2 * marks {
        let angle_rad = TAU * f64::from(half) / f64::from(2 * marks);
        pen.line(&[
            Pen::polar(angle_rad, 92.0),
            Pen::polar(angle_rad, if half % 2 == 0 { 79.0 } else { 86.0 }),
        ]);
        if half % 2 == 0 {
            pen.text(Pen::polar(angle_rad, 64.0), Align2::CENTER_CENTER, label(half / 2));
        }
    }
}

fn needle(pen: &Pen, turns: f64, length: f32) {
    let at = |aside: f64, out| Pen::polar(TAU * (turns + aside), out);
    pen.fill(&[at(0.0, length), at(0.25, 5.0), at(0.5, 14.0), at(0.75, 5.0)]);
}
