//! The Hornet's autopilot and runway tests, flown by three of JSBSim's fighters.

#[path = "../suite/flight/autopilot.rs"]
mod autopilot;
#[path = "../suite/flight/runway.rs"]
mod runway;
#[path = "../suite/flight/sortie.rs"]
mod sortie;

use std::sync::{Arc, LazyLock};

use talkon::flight::{AircraftFiles, AircraftModel};

use crate::jsbsim_peer::aircraft_path;

static FIGHTERS: LazyLock<[Arc<AircraftModel>; 3]> = LazyLock::new(|| {
    ["f16", "A4", "F4N"]
        .map(|name| sortie::compile(&AircraftFiles::read(&aircraft_path(name)).unwrap()))
});

fn for_each_fighter(check: impl Fn(&Arc<AircraftModel>)) {
    for model in FIGHTERS.iter() {
        println!("flying the {}", model.name());
        check(model);
    }
}
