//! The instruments. Each is painted from a `Percept` and the map, and from nothing else.

#![allow(clippy::disallowed_methods, reason = "displays never feed back into a run")]

pub mod chart;
pub mod flir;
pub mod gauges;
pub mod ground;
pub mod hud;
pub mod kneeboard;
pub mod map;
mod pen;
pub mod radar;
pub mod rwr;
pub mod stores;

use egui::{Color32, Pos2};
pub use pen::Pen;

use crate::geo::units::{METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE, MPS_PER_KNOT};
use crate::geo::{Attitude, Vec3};
use crate::seat::radio::Clearance;
use crate::seat::{Cockpit, Percept, Shown, Side};

pub const GREEN: Color32 = Color32::from_rgb(96, 255, 128);
pub const AMBER: Color32 = Color32::from_rgb(255, 196, 64);
pub const RED: Color32 = Color32::from_rgb(255, 112, 98);
pub const BLUE: Color32 = Color32::from_rgb(104, 184, 255);
pub const WHITE: Color32 = Color32::from_rgb(238, 242, 238);

/// How symbols are laid over a picture of the world.
pub struct Glass {
    /// Where the picture was taken from, and how the thing that carries the glass stood then.
    pub eye_m: Vec3,
    pub attitude: Attitude,
    /// Where a direction in the map frame falls on the screen, if it is ahead.
    pub project: Box<dyn Fn(Vec3) -> Option<Pos2>>,
    pub points_per_rad: f32,
}

/// `None` is a side that is not yet known.
pub fn side_colour(side: Option<Side>) -> Color32 {
    match side {
        Some(Side::Blue) => BLUE,
        Some(Side::Red) => RED,
        Some(Side::Neutral) => GREEN,
        None => AMBER,
    }
}

pub fn feet(length_m: f64) -> f64 {
    length_m / METRES_PER_FOOT
}

pub fn knots(speed_mps: f64) -> f64 {
    speed_mps / MPS_PER_KNOT
}

pub fn miles(length_m: f64) -> f64 {
    length_m / METRES_PER_NAUTICAL_MILE
}

/// Minutes and seconds.
pub fn clock(time_s: f64) -> String {
    let whole_s = time_s.max(0.0) as u64;
    format!("{}:{:02}", whole_s / 60, whole_s % 60)
}

/// Until the last bomb should land, while it is falling.
pub fn time_to_impact_s<Briefed>(percept: &Percept<Briefed>, cockpit: &Cockpit) -> Option<f64> {
    Some(cockpit.stores.last_release?.impact_s - percept.time_s).filter(|left_s| *left_s > 0.0)
}

/// The pilot holds a clearance that covers a release now.
pub fn is_cleared<Briefed>(percept: &Percept<Briefed>, cockpit: &Cockpit) -> bool {
    match &cockpit.kneeboard.clearance {
        Some(Clearance::Hot(_)) => true,
        Some(Clearance::Window(window)) => {
            cockpit.kneeboard.commenced
                && window.covers(cockpit.flir.aim.position_m, percept.time_s)
        }
        None => false,
    }
}

/// As "25TDH 98566 65451".
fn spaced_grid(percept: &Shown, at_m: Vec3) -> String {
    let mut grid = percept.brief.compass.grid(at_m.xy(), 10);
    if grid.ends_with(|last: char| last.is_ascii_digit()) {
        [5, 11].into_iter().for_each(|from_end| grid.insert(grid.len() - from_end, ' '));
    }
    grid
}

/// True for most of each half second.
fn blinks(percept: &Shown) -> bool {
    (percept.time_s * 2.0).fract() < 0.7
}

fn laser_state(percept: &Shown) -> String {
    match percept.laser {
        Some(laser) if laser.firing => format!("LASING {}", laser.code),
        Some(laser) if laser.armed => format!("L ARM {}", laser.code),
        Some(laser) => format!("L SAFE {}", laser.code),
        None => String::new(),
    }
}
