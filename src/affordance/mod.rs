//! The engine that every agent runs on. Orient works out what each contact affords and what
//! blocks the rest; Decide adopts one affordance. It knows nothing of aircraft.

mod graph;
mod mind;
mod mood;
mod play;
mod rules;
mod spelling;

pub use graph::{Block, Cause, Edge, Graph, Judge, Measure, Subject, Verdict};
pub use mind::{Intention, Mind};
pub use mood::{Mood, Reservoir};
pub use play::Step;
pub use rules::{Condition, Rule, Rules, Scope};
pub use spelling::seat_of;
