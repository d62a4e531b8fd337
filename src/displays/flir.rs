//! The symbols over the FLIR's picture.

use egui::{Align2, Color32, Painter, Rect};

use super::{
    AMBER, Glass, Pen, WHITE, blinks, feet, laser_state, miles, side_colour, spaced_grid,
    time_to_impact_s,
};
use crate::geo::{Vec3, bearing_rad};
use crate::seat::{Cockpit, FlirField, FlirMode, Masked, Sensor, Shown};

/// How the picture is shown, which changes nothing that the pod senses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Video {
    pub black_hot: bool,
    pub magnification: u8,
}

impl Default for Video {
    fn default() -> Self {
        Self { black_hot: false, magnification: 1 }
    }
}

pub fn paint(painter: &Painter, screen: Rect, glass: &Glass, percept: &Shown, video: Video) {
    let Some(cockpit) = &percept.cockpit else { return };
    let flir = cockpit.flir;
    let pen = Pen::on_screen(painter, screen, WHITE);
    if let Some(masked) = flir.masked {
        painter.rect_filled(screen, 0, Color32::from_gray(28));
        let why = if masked == Masked::Gimbal { "GIMBAL LIMIT" } else { "MASKED" };
        pen.coloured(AMBER).boxed([0.0, -46.0], Align2::CENTER_CENTER, why);
    } else {
        marks(&pen, glass, percept, cockpit);
    }
    pen.cross_hair(9.0, 36.0);
    if flir.locked {
        pen.square(6.0 * f32::from(video.magnification).sqrt());
    }
    directions(&pen, glass, cockpit);
    legends(&pen, percept, cockpit, video);
}

/// The JTAC's point, and a pip over each contact that the pod holds.
fn marks(pen: &Pen, glass: &Glass, percept: &Shown, cockpit: &Cockpit) {
    let place = |position_m: Vec3| (glass.project)(position_m - glass.eye_m).map(|at| pen.at(at));
    let held =
        percept.contacts.iter().filter(|one| one.sensed_since(Sensor::Flir, percept.time_s - 2.0));
    for contact in held.filter(|one| cockpit.flir.mode != FlirMode::Point(one.id)) {
        if let Some(pip) = place(contact.fix.position_at(percept.time_s) + Vec3::z() * 6.0) {
            let pip = pip.coloured(side_colour(contact.seen.side()));
            pip.line(&[[-1.4, -6.4], [0.0, -4.6], [1.4, -6.4]]);
        }
    }
    let cue = cockpit.kneeboard.cue.as_ref().filter(|_| !cockpit.flir.locked);
    if let Some(mark) = cue.and_then(|cue| place(cue.fix.position_at(percept.time_s))) {
        mark.coloured(AMBER).diamond(6.0);
    }
    if let Some(mark) = cockpit.kneeboard.landmark.as_ref().and_then(|it| place(it.position_m)) {
        mark.coloured(AMBER).circle(12.0);
    }
}

/// North on the ground, and a dot for where the pod points as seen from above the aircraft.
fn directions(pen: &Pen, glass: &Glass, cockpit: &Cockpit) {
    let sight = glass.attitude * Vec3::x();
    let north_rad = -bearing_rad(sight);
    let compass = pen.moved([80.0, -58.0]);
    let barb = |turn_rad: f64| Pen::polar(north_rad + turn_rad, 3.0);
    compass.line(&[Pen::polar(north_rad, -7.0), Pen::polar(north_rad, 7.0)]);
    compass.fill(&[Pen::polar(north_rad, 8.0), barb(1.0), barb(-1.0)]);
    compass.lettering(0.85).text(Pen::polar(north_rad, 13.0), Align2::CENTER_CENTER, "N");
    let from_nose_rad = bearing_rad(sight) - cockpit.flight.heading_rad;
    pen.moved(Pen::polar(from_nose_rad, 62.0 * sight.xy().norm() as f32)).square(0.9);
}

fn legends(pen: &Pen, percept: &Shown, cockpit: &Cockpit, video: Video) {
    let flir = cockpit.flir;
    let field = match flir.field {
        FlirField::Wide => "WIDE",
        FlirField::Medium => "MED",
        FlirField::Narrow => "NAR",
    };
    let mode = match flir.mode {
        FlirMode::Boresight => "BORE".into(),
        FlirMode::Area => "AREA".into(),
        FlirMode::Point(_) => if flir.locked { "POINT" } else { "COAST" }.into(),
        FlirMode::Radar => "RADAR".into(),
        FlirMode::SpotSearch(code) => format!("SRCH {code}"),
        FlirMode::SpotTrack(code) => format!("SPOT {code}"),
    };
    pen.text([-96.0, -97.0], Align2::LEFT_TOP, format!("{field} {}X", video.magnification));
    pen.text([0.0, -97.0], Align2::CENTER_TOP, mode);
    pen.text([96.0, -97.0], Align2::RIGHT_TOP, if video.black_hot { "BHOT" } else { "WHOT" });
    let aim_m = flir.aim.position_m;
    let grid = spaced_grid(percept, aim_m);
    let place = [format!("EL {:.0} FT", feet(aim_m.z)), grid];
    pen.column([-96.0, 97.0], Align2::LEFT_BOTTOM, &place);
    let firing = percept.laser.is_some_and(|laser| laser.firing);
    let lines = [
        time_to_impact_s(percept, cockpit)
            .map(|left_s| format!("{left_s:.0} TTI"))
            .unwrap_or_default(),
        format!("{:.1} NM", miles((aim_m - cockpit.flight.position_m).norm())),
        laser_state(percept),
    ];
    pen.column([96.0, 97.0], Align2::RIGHT_BOTTOM, &lines);
    if firing && blinks(percept) {
        pen.lettering(1.3).text([22.0, 22.0], Align2::CENTER_CENTER, "L");
    }
    if let Some(contact) = percept.laser.and_then(|laser| percept.contact(laser.on?)) {
        let lines = [contact.seen.label().to_uppercase(), contact.seen.stage().to_string()];
        pen.column([0.0, 46.0], Align2::CENTER_TOP, &lines);
    }
}
