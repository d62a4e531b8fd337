//! The checks that a mission's procedure calls for. `docs/errors.md` explains each.

use serde::Serialize;

use super::constants;

/// They are worked whatever a seat's rules say. A JTAC's brief has the method, the mark and the
/// control type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Safeguards {
    pub read_back: bool,
    pub grid_check: bool,
    pub tally_check: bool,
    pub two_observers: bool,
    pub fresh_positions: bool,
    pub heading_limits: bool,
    pub late_abort: bool,
}

constants! {
    Checks {
        failure_probability, plotting_s, same_place_m, second_look_s, fresh_s, renew_s, answer_s,
        answer_each_s, heading_limits_m, nose_rad, late_abort_m, late_abort_s,
    }
}
