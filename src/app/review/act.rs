//! The only way in which a panel changes the debrief's screen.

use std::path::PathBuf;

use crate::replay::Fork;

/// What a panel asks of the screen.
pub enum Act {
    Seek(f64),
    /// Goes to a moment, as one seat had it.
    Visit(f64, usize),
    /// Asks why not, of a contact by its label or with `None` of the seat's own situation.
    Ask(Option<String>),
    /// Flies the run again, to show crews at each very instant.
    Exact,
    FlyFromHere,
    Compare(Option<PathBuf>),
    CompareFork(Fork),
    Leave,
}
