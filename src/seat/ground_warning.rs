//! The warning that the HUD shows and the headset sounds.

use super::Cockpit;

impl Cockpit<'_> {
    /// The ground is a few seconds away, and this is no landing.
    pub fn must_pull_up(&self) -> bool {
        // One who is aiming a dive has the pull-up cue as well.
        let warning_s = if self.stores.impact_m.is_some() { 4.0 } else { 6.0 };
        let sink_mps = -self.flight.velocity_mps.z;
        let landing = self.flight.gear_position > 0.9 && sink_mps < 8.0;
        self.height_above_ground_m < warning_s * sink_mps && !landing
    }
}
