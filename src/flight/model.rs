//! A compiled aircraft, with what the autopilot has learnt of it.

use std::collections::BTreeMap;

use super::autopilot::Handling;
use super::autopilot::tuning::Tuning;
use super::{AircraftFiles, FlightModel};
use crate::problem::Problems;
use crate::seat::Envelope;

/// Constant, and shared by every aircraft of its type.
#[derive(Debug)]
pub struct AircraftModel {
    pub(super) physics: FlightModel,
    pub(super) handling: Handling,
}

impl AircraftModel {
    /// `given` holds the user's values for properties that the files read but never define.
    pub fn compile(
        files: &AircraftFiles,
        given: &BTreeMap<String, f64>,
        tuning: &Tuning,
    ) -> Result<Self, Problems> {
        let physics = FlightModel::compile(files, given)?;
        let handling = Handling::learn(&physics, tuning).map_err(|cause| {
            files.problem(format!("the aircraft cannot fly level at any speed: {cause}"))
        })?;
        Ok(Self { physics, handling })
    }

    pub fn name(&self) -> &str {
        &self.physics.name
    }

    pub fn envelope(&self) -> Envelope {
        self.handling.envelope
    }
}
