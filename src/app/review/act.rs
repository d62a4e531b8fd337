//! The only way in which a panel changes the debrief's screen.

use std::path::PathBuf;

use crate::geo::Tick;
use crate::run::Input;

/// What a panel asks of the screen.
pub enum Act {
    Seek(f64),
    /// Goes to a moment, as one seat had it.
    Visit(f64, usize),
    /// Asks why not, of a contact by its label or with `None` of the seat's own situation.
    Ask(Option<String>),
    /// Flies the run again, to show crews at each very instant.
    Exact,
    /// Restores the world at a moment, and hands a seat to the user.
    FlyFrom(f64, usize),
    Compare(Option<PathBuf>),
    /// Agents fly on from a tick after this input, and that is shown beside the run.
    CompareFork(Tick, Input),
    Leave,
}
