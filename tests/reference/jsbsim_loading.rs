//! Every turbine aircraft in JSBSim's wheel loads, and the autopilot flies those that can be flown.

use std::collections::BTreeMap;
use std::sync::Arc;

use talkon::flight::{Aircraft, AircraftFiles, AircraftModel, Start, Surroundings};
use talkon::geo::{DiceKey, LatLon, Map, Seed, TICKS_PER_S, Vec3, wrap_pi};
use talkon::mission::models::Models;
use talkon::problem::Problems;
use talkon::seat::{Holds, LateralHold, VerticalHold};

use crate::jsbsim_peer::aircraft_path;

const STAND_ALONE: [&str; 18] = [
    "A4",
    "f15",
    "T38",
    "F80C",
    "T37",
    "737",
    "787-8",
    "A320",
    "B747",
    "MD11",
    "XB-70",
    "OV10",
    "t6texan2",
    "F4N",
    "f16",
    "Concorde",
    "f22",
    "global5000",
];
/// With the properties that FlightGear would have defined.
pub const NEED_PROPERTIES: [(&str, &[&str]); 2] = [
    ("f104", &["systems/radar/range"]),
    (
        "fokker100",
        &[
            "/gear/gear/wow",
            "/sim/model/pushback/kd",
            "/sim/model/pushback/ki",
            "/sim/model/pushback/kp",
            "/sim/model/pushback/position-norm",
        ],
    ),
];

fn all_twenty() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    STAND_ALONE.map(|name| (name, &[][..])).into_iter().chain(NEED_PROPERTIES)
}

fn load(name: &str, zeroed: &[&str]) -> Result<AircraftModel, Problems> {
    let given: BTreeMap<_, _> = zeroed.iter().map(|&name| (name.to_owned(), 0.0)).collect();
    AircraftModel::compile(
        &AircraftFiles::read(&aircraft_path(name))?,
        &given,
        &Models::bundled().autopilot,
    )
}

/// The errors of heading in degrees and of height in metres, four minutes after changing both.
fn turn_and_climb(model: AircraftModel) -> (f64, f64) {
    let calibrated_mps = model.envelope().cruise_mps;
    let start = Start { position_m: Vec3::z() * 3000.0, calibrated_mps, ..Start::default() };
    let map = Map::new(LatLon::new(-30.0, 150.0));
    let mut aircraft = Aircraft::airborne(Arc::new(model), map, &start).unwrap();
    aircraft.set_holds(Holds {
        lateral: Some(LateralHold::Heading { heading_rad: 1.5, max_bank_rad: 0.6 }),
        vertical: Some(VerticalHold::Altitude { altitude_m: 3200.0 }),
        calibrated_mps: Some(calibrated_mps),
    });
    let (seed, key, wind_mps) = (Seed(1), DiceKey::of("Talon 1"), Vec3::zeros());
    let air = Surroundings { wind_mps, ground_height_m: 0.0, turbulence_mps: 0.0, seed, key };
    (0..240 * TICKS_PER_S).for_each(|_| aircraft.step(&air));
    let data = aircraft.data();
    (wrap_pi(data.heading_rad - 1.5).to_degrees(), data.position_m.z - 3200.0)
}

#[test]
fn all_twenty_load_and_eighteen_follow_the_autopilot() {
    let mut astray = Vec::new();
    for (name, zeroed) in all_twenty() {
        println!("flying the {name}");
        let (heading_deg, height_m) = turn_and_climb(load(name, zeroed).unwrap());
        if !(heading_deg.abs() < 1.0 && height_m.abs() < 5.0) {
            astray.push((name, heading_deg, height_m));
        }
    }
    // The XB-70 tumbles, as it does in JSBSim. The Concorde's engines draw on collector tanks
    // that nothing in its file refills, and run dry in a quarter of a minute.
    assert!(astray.iter().all(|(name, ..)| ["XB-70", "Concorde"].contains(name)), "{astray:?}");
}

#[test]
fn all_twenty_stay_finite_under_random_full_deflections() {
    let mut broken = Vec::new();
    for (name, zeroed) in all_twenty() {
        let model = Arc::new(load(name, zeroed).unwrap());
        let calibrated_mps = model.envelope().cruise_mps;
        let start = Start { position_m: Vec3::z() * 4000.0, calibrated_mps, ..Start::default() };
        let mut level = Aircraft::airborne(model, Map::new(LatLon::default()), &start).unwrap();
        level.set_holds(Holds::default());
        for seed in (0..10).map(Seed) {
            let (mut aircraft, key, wind_mps) = (level.clone(), DiceKey::of(name), Vec3::zeros());
            let air =
                Surroundings { wind_mps, ground_height_m: -4000.0, turbulence_mps: 3.0, seed, key };
            let mut dice = seed.dice(key, "stick", 0);
            let mut end = || dice.between(-1.5, 1.5).round();
            for _ in 0..180 {
                aircraft.set_stick(end(), end());
                aircraft.set_pedals(end());
                aircraft.set_throttle(end());
                (0..TICKS_PER_S).for_each(|_| aircraft.step(&air));
            }
            if !aircraft.is_finite() {
                broken.push((name, seed));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:?}");
}

#[test]
fn all_twenty_can_stand_on_a_runway() {
    let stands = |&(name, zeroed): &(&str, &[&str])| {
        let model = Arc::new(load(name, zeroed).unwrap());
        Aircraft::on_runway(model, Map::new(LatLon::default()), &Start::default()).is_ok()
    };
    let fallen: Vec<_> = all_twenty().filter(|aircraft| !stands(aircraft)).collect();
    assert!(fallen.is_empty(), "{fallen:?}");
}

#[test]
fn missing_properties_are_all_listed_and_a_propeller_is_named() {
    for (name, missing) in NEED_PROPERTIES {
        let problems = load(name, &[]).unwrap_err().0;
        assert_eq!(problems.len(), missing.len());
        for (problem, property) in problems.iter().zip(missing) {
            assert!(
                problem.message.contains(property.trim_start_matches('/'))
                    && problem.line.is_some(),
                "{problem}"
            );
        }
    }
    let message = load("C130", &[]).unwrap_err().to_string();
    assert!(message.contains("t56_prop.xml:6: <propeller> is not supported"), "{message}");
}
