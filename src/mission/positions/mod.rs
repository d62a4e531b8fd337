//! Positions written as text.

mod labels;
mod pasted;
mod plain;

pub use pasted::{Doubt, read};
pub use plain::{FORMS, parse};
