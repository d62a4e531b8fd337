//! All that passes between the world and a seat's occupant, human or agent: a `Brief` before the
//! run, then a `Percept` in and `Command`s out. Everything is in the map frame and in SI.

mod airfield;
mod brief;
mod card;
mod cockpit;
mod command;
pub mod conduct;
mod constants;
mod contact;
mod endurance;
mod flying;
mod ground_warning;
mod laser_code;
mod nature;
mod percept;
pub mod radio;
mod reasoning;
mod safeguards;
pub mod switches;
mod thought;
pub mod vocabulary;
mod weapons;
mod weather;

pub use airfield::*;
pub use brief::*;
pub use card::{Card, Compass, FlightCard};
pub use cockpit::*;
pub use command::*;
pub(crate) use constants::constants;
pub use contact::*;
pub use endurance::Endurance;
pub use flying::*;
pub use laser_code::LaserCode;
pub use nature::*;
pub use percept::*;
pub use reasoning::*;
pub use safeguards::{Checks, Safeguards};
pub use thought::{Appraisal, Thought};
pub use vocabulary::Rulebook;
pub use weapons::{BombBrief, Delivery, KindBrief};
pub use weather::{CloudLayer, Gaps, Lump, Weather};

/// A callsign, a place or a kind of unit. Short ones copy without allocating.
pub type Name = smol_str::SmolStr;
