//! Six-degree-of-freedom flight from JSBSim-format aircraft files.
//!
//! - `source` finds and parses the XML, and `loader` lowers it to a `program`.
//! - `physics` steps an [`Airframe`] in JSBSim's units and order; `trim` starts it in level flight.
//! - [`Aircraft`] adds the pilot's controls, the `autopilot` and turbulence, in SI and the map
//!   frame. It is all that the rest of Talkon needs.

mod aircraft;
mod autopilot;
mod field_trials;
mod holding;
mod loader;
mod model;
mod physics;
mod program;
mod source;
mod start;
pub mod testflight;
mod throttle;
mod trim;
mod turbulence;

pub use aircraft::{Aircraft, Stores, Surroundings};
pub use autopilot::tuning::Tuning;
pub use field_trials::TakeOff;
pub use model::AircraftModel;
pub use physics::{Airframe, FlightModel, Placement, Planet, Signal, Vectors};
pub use source::{AircraftFiles, BUNDLED_AIRCRAFT};
pub use start::Start;
pub use throttle::AFTERBURNER_DETENT;
pub use trim::TrimError;

/// Of the standard atmosphere, for the bodies that fall through it with no flight model.
pub fn density_kg_m3(height_m: f64) -> f64 {
    const KG_M3_PER_SLUG_FT3: f64 = 515.378_818;
    let height_ft = height_m / crate::geo::units::METRES_PER_FOOT;
    physics::atmosphere::Air::at(height_ft).density_slug_ft3 * KG_M3_PER_SLUG_FT3
}
