//! Typed radio calls, their wording, and each side's record of the dialogue.
//! A call carries descriptions and positions, never the identity of an entity.

mod checks;
mod clock;
mod compose;
mod controller_menu;
mod copying;
mod exchange;
mod groups;
mod kneeboard;
mod landmark;
mod ledger;
mod length;
mod map_reading;
mod menu;
mod message;
mod nine_line;
mod queue;
mod talk_on;
mod tasking;
mod terms;
mod troops;
mod wording;

pub use clock::{Clock, Hour};
pub use exchange::*;
pub(crate) use groups::{
    agency_calls, ground_calls, jtac_calls, marking_calls, pilot_calls, team_calls,
};
pub use kneeboard::*;
pub use landmark::*;
pub use ledger::*;
pub use length::CallWords;
pub use menu::{Reply, replies};
pub use message::*;
pub use nine_line::*;
pub use queue::Standing;
pub use tasking::{ALL_FLIGHTS, Tasking};
pub use troops::Troops;
