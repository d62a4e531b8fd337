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

impl Safeguards {
    /// The keys of those that are not worked.
    pub fn unused(self) -> impl Iterator<Item = &'static str> {
        let each = [
            ("read_back", self.read_back),
            ("grid_check", self.grid_check),
            ("tally_check", self.tally_check),
            ("two_observers", self.two_observers),
            ("fresh_positions", self.fresh_positions),
            ("heading_limits", self.heading_limits),
            ("late_abort", self.late_abort),
        ];
        each.into_iter().filter(|(_, is_on)| !is_on).map(|(key, _)| key)
    }
}

constants! {
    Checks {
        failure_probability, plotting_s, same_place_m, second_look_s, fresh_s, renew_s, answer_s,
        answer_each_s, heading_limits_m, nose_rad, late_abort_m, late_abort_s,
    }
}
