//! The ground and all that is fixed to it.

mod airfield;
mod atlas;
mod chunks;
mod cover;
mod foliage;
mod lamps;
mod layers;
mod paving;
mod stands;
mod structures;
mod trees;

pub use atlas::Atlas;
pub use chunks::{Chosen, Chunks, Detail};
pub use cover::{Cover, Extent};
pub use foliage::foliage;
pub use lamps::lamps;
pub use layers::{Layers, Standing};
pub use paving::{Paving, PavingVertex};

pub use self::airfield::buildings;
