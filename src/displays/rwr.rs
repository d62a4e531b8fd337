//! The radar warning receiver. It cannot measure range: the worse a threat, the nearer the middle.

use std::f64::consts::TAU;

use egui::{Align2, Painter, Rect};

use super::{AMBER, GREEN, Pen, RED, blinks};
use crate::seat::{Alarm, Emitter, Shown};

pub fn paint(painter: &Painter, screen: Rect, percept: &Shown) {
    let pen = Pen::on_screen(painter, screen, GREEN);
    let faint = pen.dimmed();
    faint.circle(92.0);
    faint.circle(50.0);
    faint.cross_hair(0.0, 9.0);
    for hour_rad in (0..12).map(|hour| f64::from(hour) * TAU / 12.0) {
        faint.line(&[Pen::polar(hour_rad, 84.0), Pen::polar(hour_rad, 92.0)]);
    }
    for warning in percept.warnings {
        let (radius, colour) = match warning.alarm {
            Alarm::Search => (72.0, GREEN),
            Alarm::Track => (50.0, AMBER),
            Alarm::Launch => (32.0, RED),
        };
        let letter = match warning.emitter {
            Emitter::Fighter => "F",
            Emitter::Gun => "A",
            Emitter::Missile => "S",
            Emitter::Jammer => "J",
        };
        let at = Pen::polar(warning.bearing_rad - percept.own.heading_rad, radius);
        let symbol = pen.moved(at).coloured(colour).lettering(1.4);
        symbol.text([0.0; 2], Align2::CENTER_CENTER, letter);
        match warning.alarm {
            Alarm::Track => symbol.diamond(1.0 * symbol.row()),
            Alarm::Launch if blinks(percept) => symbol.circle(0.8 * symbol.row()),
            Alarm::Search | Alarm::Launch => {}
        }
    }
}
