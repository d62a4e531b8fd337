//! The flight model, through the same controls that a pilot has.

mod autopilot;
mod bad_input;
mod command;
mod components;
mod format;
mod hornet;
mod properties;
mod runway;
mod sortie;

use std::sync::{Arc, LazyLock};

use talkon::flight::{AircraftFiles, AircraftModel};

static HORNET: LazyLock<Arc<AircraftModel>> =
    LazyLock::new(|| sortie::compile(&AircraftFiles::bundled("hornet").unwrap()));

/// The reference tests put JSBSim's fighters through the same checks.
fn for_each_fighter(check: impl Fn(&Arc<AircraftModel>)) {
    check(&HORNET);
}
