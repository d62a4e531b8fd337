//! The engine that every agent runs on. Orient works out what each contact affords and what
//! blocks the rest; Decide adopts one affordance. It knows nothing of aircraft.

mod change;
mod graph;
mod mind;
mod mood;
mod play;
mod reach;
mod rule;
mod rules;
mod spelling;
mod vocabulary;
mod wording;

pub use graph::{Block, Cause, Edge, Graph, Judge, Measure, Subject, Verdict};
pub use mind::{Intention, Mind, MindModel};
pub use mood::{Mood, Reservoir};
pub use play::Step;
pub use rule::{Rule, Scope};
pub use rules::Rules;
pub use spelling::seat_of;
pub use vocabulary::{Condition, NoParameters, NoWords, Parameters, Term, Vocabulary};
pub use wording::{Finding, Gauge, Hurdle, Line, Phrase, Reading, Wording};
