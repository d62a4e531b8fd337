//! The moving map: what was briefed, what has been heard and what has been seen.

use egui::{Align2, Color32, Painter, Pos2};

use super::chart::Sheet;
use super::{AMBER, BLUE, Pen, RED, WHITE, miles, side_colour};
use crate::geo::{Vec3, bearing_rad, level_direction};
use crate::seat::radio::Kneeboard;
use crate::seat::{Class, FlightCard, FlirMode, Place, Shown, Side};

/// Symbols in points, over a chart.
pub struct Plot<'a> {
    pub sheet: &'a Sheet,
    pen: Pen,
}

impl<'a> Plot<'a> {
    pub fn new(painter: &Painter, sheet: &'a Sheet) -> Self {
        let font = (sheet.screen.height() / 25.0).clamp(10.0, 13.0);
        Self {
            sheet,
            pen: Pen::new(&painter.with_clip_rect(sheet.screen), Pos2::ZERO, 1.0, font, WHITE),
        }
    }

    pub fn at(&self, place_m: Vec3, colour: Color32) -> Pen {
        self.pen.at(self.sheet.point(place_m.xy())).coloured(colour)
    }

    pub fn line(&self, places_m: impl IntoIterator<Item = Vec3>, colour: Color32) {
        let points = places_m.into_iter().map(|place_m| self.sheet.point(place_m.xy()));
        self.pen.coloured(colour).stroke(points.collect(), false);
    }

    pub fn place(&self, place: &Place, colour: Color32) {
        let pen = self.at(place.position_m, colour);
        pen.outline(&[[0.0, -5.0], [5.0, 4.0], [-5.0, 4.0]]);
        // Below the line on which the chart writes its own names.
        pen.text([7.0, 0.0], Align2::LEFT_TOP, &place.name);
    }

    /// An arrow-head for an aircraft; on the ground, a diamond for red and a square for the rest.
    pub fn unit(&self, position_m: Vec3, class: Class, side: Option<Side>, heading_rad: f64) {
        let pen = self.at(position_m, side_colour(side));
        if class == Class::Aircraft {
            let corner = |turn_rad: f64, radius| Pen::polar(heading_rad + turn_rad, radius);
            pen.outline(&[
                corner(0.0, 9.0),
                corner(2.5, 8.0),
                corner(0.0, -3.0),
                corner(-2.5, 8.0),
            ]);
        } else if side == Some(Side::Red) {
            pen.diamond(4.0);
        } else {
            pen.square(3.0);
        }
    }

    /// A bar of a round number of miles.
    pub fn scale(&self) {
        let fifth_nm =
            miles(self.sheet.metres_per_point * f64::from(self.sheet.screen.height()) / 5.0);
        let power = 10f64.powf(fifth_nm.log10().floor());
        let round_nm =
            [5.0, 2.0].into_iter().find(|step| step * power <= fifth_nm).unwrap_or(1.0) * power;
        let length = self.sheet.points(round_nm / miles(1.0));
        let pen = self.pen.at(self.sheet.screen.center_bottom()).moved([-length / 2.0, -8.0]);
        pen.line(&[[0.0, -4.0], [0.0, 0.0], [length, 0.0], [length, -4.0]]);
        pen.text([length + 5.0, 3.0], Align2::LEFT_BOTTOM, format!("{} NM", round_nm as f32));
    }
}

pub fn paint(painter: &Painter, sheet: &Sheet, percept: &Shown) {
    let plot = Plot::new(painter, sheet);
    let own = percept.own;
    percept.brief.points.iter().for_each(|place| plot.place(place, WHITE));
    plot.line(percept.brief.route_m.iter().map(|point_m| point_m.push(0.0)), WHITE);
    if let (Some(pilot), Some(cockpit)) = (&percept.brief.flight, &percept.cockpit) {
        briefed(&plot, pilot);
        attack(&plot, cockpit.kneeboard, percept.time_s);
        if cockpit.flir.mode != FlirMode::Boresight {
            plot.at(cockpit.flir.aim.position_m, WHITE).cross_hair(4.0, 9.0);
        }
        if let Some(solution) = cockpit.stores.solution {
            plot.at(solution.impact_m, AMBER).circle(sheet.points(solution.basket_m).max(2.0));
        }
    }
    for contact in percept.contacts {
        let (position_m, seen) = (contact.fix.position_at(percept.time_s), &contact.seen);
        if seen.is_destroyed() {
            plot.at(position_m, Color32::GRAY).cross(3.0);
        } else {
            plot.unit(position_m, seen.class(), seen.side(), bearing_rad(contact.fix.velocity_mps));
        }
    }
    plot.line([own.position_m, own.position_m + own.velocity_mps * 30.0], BLUE.gamma_multiply(0.6));
    plot.unit(own.position_m, Class::Aircraft, Some(percept.brief.side), own.heading_rad);
    plot.scale();
}

fn briefed(plot: &Plot, pilot: &FlightCard) {
    pilot.controller.iter().chain(&pilot.on_call_for).for_each(|place| plot.place(place, BLUE));
    for (threat, range_m) in &pilot.threats {
        plot.place(threat, RED);
        plot.at(threat.position_m, RED).circle(plot.sheet.points(*range_m));
    }
    if let Some(runway) = &pilot.runway {
        let end_m = runway.threshold_m + level_direction(runway.heading_rad) * runway.length_m;
        plot.line([runway.threshold_m, end_m], WHITE);
    }
}

/// The run-in, the JTAC's point and the sector that the attack must come from.
fn attack(plot: &Plot, kneeboard: &Kneeboard, time_s: f64) {
    const SECTOR_M: f64 = 12_000.0;
    let Some(nine_line) = &kneeboard.nine_line else { return };
    let fix = kneeboard.cue.as_ref().map_or(nine_line.location, |cue| cue.fix);
    let target_m = fix.position_at(time_s);
    plot.line([nine_line.initial_point.position_m, target_m], AMBER.gamma_multiply(0.5));
    plot.at(target_m, AMBER).diamond(8.0);
    if let Some(limits) = kneeboard.restrictions().attack_headings {
        let from_m = |heading_rad| target_m - level_direction(heading_rad) * SECTOR_M;
        plot.line([from_m(limits.from_rad), target_m, from_m(limits.to_rad)], AMBER);
    }
}
