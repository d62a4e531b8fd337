//! The truth. It takes commands, and gives out percepts, frames and events.

mod event;
mod frame;

pub use event::{Cause, Event, EventKind};
pub use frame::*;
