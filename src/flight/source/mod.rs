//! An aircraft's XML files: finding them, and reading them into one tree.

mod assemble;
mod element;
mod files;
mod units;

pub use assemble::SECTIONS;
pub use element::{Element, parse_number};
pub use files::{AircraftFiles, BUNDLED_AIRCRAFT};
pub use units::Quantity;
