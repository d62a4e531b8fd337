//! What a click on the map will do, and what a drag has hold of.

use super::footprints::Footprint;
use super::parts::Template;
use crate::geo::Vec2;

#[derive(Clone, Copy, Default)]
pub enum Tool {
    #[default]
    Choose,
    Place(&'static Template),
    /// Adds to the chosen part's route, line or outline.
    Route(Routing),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Routing {
    Straight,
    /// Along drivable ground.
    Found,
    ByRoad,
}

pub struct Drag {
    /// As it was when the drag began.
    pub footprint: Footprint,
    pub grip: Grip,
    pub from_m: Vec2,
}

/// The piece of a footprint that is under the pointer.
#[derive(Clone, Copy)]
pub enum Grip {
    Point(usize),
    /// The leg that ends at this point.
    Leg(usize),
}
