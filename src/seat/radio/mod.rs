//! Typed radio calls, their wording, and the pilot's record of the dialogue.
//! A call carries descriptions and positions, never the identity of an entity.

mod kneeboard;
mod menu;
mod message;
mod nine_line;
mod wording;

pub use kneeboard::*;
pub use menu::{Reply, replies};
pub use message::*;
pub use nine_line::*;
