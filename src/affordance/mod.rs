//! The engine that every agent runs on. Orient works out what each contact affords and what
//! blocks the rest; Decide adopts one affordance. It knows nothing of aircraft.

mod graph;
mod mind;
mod mood;
mod play;
mod rules;
mod spelling;
mod vocabulary;
mod wording;

pub use graph::{Block, Cause, Edge, Graph, Judge, Measure, Subject, Verdict};
pub use mind::{Intention, Mind, MindModel};
pub use mood::{Mood, Reservoir};
pub use play::Step;
pub use rules::{Rule, Rules, Scope};
pub use spelling::seat_of;
pub use vocabulary::{Condition, Term, Vocabulary};
pub use wording::{Finding, Gauge, Hurdle, Line, Phrase, Reading, Wording};
