//! All that passes between the world and a seat's occupant, human or agent.

mod flying;

pub use flying::*;
