//! From where an axis stands to what it asks for.

use serde::{Deserialize, Serialize};

use super::Role;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AxisBinding {
    pub role: Role,
    /// The device's code for it.
    pub axis: u32,
    #[serde(default)]
    pub invert: bool,
    /// The share of travel that does nothing: about the centre, or at each end of a lever.
    #[serde(default)]
    pub dead_zone: f64,
    /// 0 is straight, and 1 is gentlest near rest.
    #[serde(default)]
    pub curve: f64,
    /// How far along a throttle's travel the afterburner begins.
    #[serde(default = "usual_detent")]
    pub detent: f64,
}

fn usual_detent() -> f64 {
    0.85
}

impl AxisBinding {
    pub const MOST_DEAD_ZONE: f64 = 0.4;
    pub const LOWEST_DETENT: f64 = 0.5;

    pub fn new(role: Role, axis: u32, invert: bool) -> Self {
        let (dead_zone, curve) = match role {
            Role::Throttle | Role::SecondThrottle | Role::Zoom => (0.01, 0.0),
            Role::Brakes
            | Role::LeftBrake
            | Role::RightBrake
            | Role::Accelerator
            | Role::Steering => (0.04, 0.0),
            Role::Pitch | Role::Roll => (0.04, 0.35),
            Role::Rudder | Role::SlewRight | Role::SlewUp | Role::LookRight | Role::LookUp => {
                (0.1, 0.5)
            }
        };
        Self { role, axis, invert, dead_zone, curve, detent: usual_detent() }
    }

    /// From -1 to 1 for a centred role, and from 0 to 1 for a lever.
    pub fn shape(&self, position: f64) -> f64 {
        let position = if self.invert { -position } else { position };
        let bent = |value: f64| value * (1.0 - self.curve + self.curve * value * value);
        if self.role.is_centred() {
            let past = (position.abs() - self.dead_zone).max(0.0) / (1.0 - self.dead_zone);
            bent(past).copysign(position)
        } else {
            bent((0.5 + position / (2.0 - 4.0 * self.dead_zone)).clamp(0.0, 1.0))
        }
    }

    /// A shaped lever's setting, for an engine whose afterburner lights past `afterburner_from`.
    pub fn throttle(&self, lever: f64, afterburner_from: f64) -> f64 {
        if afterburner_from >= 1.0 {
            lever
        } else if lever <= self.detent {
            lever / self.detent * afterburner_from
        } else {
            let past = (lever - self.detent) / (1.0 - self.detent);
            afterburner_from + past * (1.0 - afterburner_from)
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let limits = [
            ("dead_zone", self.dead_zone, 0.0, Self::MOST_DEAD_ZONE),
            ("curve", self.curve, 0.0, 1.0),
            ("detent", self.detent, Self::LOWEST_DETENT, 1.0),
        ];
        match limits.into_iter().find(|(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((key, value, low, high)) => {
                Err(format!("`{key}` runs from {low} to {high}, and {value} is outside that"))
            }
            None => Ok(()),
        }
    }
}
