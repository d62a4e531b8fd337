//! The ground and all that is fixed to it.

mod airfield;
mod atlas;
mod chunks;
mod cover;
mod paving;
mod trees;

pub use atlas::Atlas;
pub use chunks::{Chosen, Chunks, Detail};
pub use cover::{Cover, Extent};
pub use paving::{Paving, PavingVertex};
pub use trees::Trees;

pub use self::airfield::buildings;
