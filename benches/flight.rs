//! Talkon's flight model beside JSBSim's, on one thread: `make bench-flight`.

#[path = "../tests/reference/jsbsim_peer.rs"]
mod jsbsim_peer;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;

use cpu_time::ThreadTime;
use serde_json::json;
use talkon::flight::testflight::{Input, TestFlight, TestPoint};
use talkon::flight::{Aircraft, AircraftFiles, AircraftModel, FlightModel, Start, Surroundings};
use talkon::geo::{DiceKey, LatLon, Map, Seed, TICKS_PER_S, Vec2, Vec3};
use talkon::mission::models::Models;
use talkon::seat::{Holds, LateralHold};

const POINT: TestPoint = TestPoint { altitude_ft: 10_000.0, kcas: 300.0, heading_deg: 45.0 };
const SECONDS: u32 = 30;
const STEPS: u32 = SECONDS * TICKS_PER_S;
/// The two programs take turns, and the best round of each counts.
const ROUNDS: usize = 4;
const RUNS_A_ROUND: usize = 5;

fn main() {
    println!("| aircraft | JSBSim, µs a step | Talkon, µs a step | times faster |");
    for name in ["f16", "A4", "F4N", "737"] {
        side_by_side(name);
    }
    with_the_autopilot();
}

/// Every control moves twice a second, so that neither program coasts on a steady state.
fn stirring() -> Vec<Input> {
    let input = |half_second: u32| {
        let sense = if half_second % 4 < 2 { 1.0 } else { -1.0 };
        let (elevator, aileron, rudder, throttle) =
            (0.05 * sense, 0.1 * sense, -0.1 * sense, 0.1 * sense);
        let size = if half_second.is_multiple_of(2) { 1.0 } else { 0.5 };
        Input {
            time_s: f64::from(half_second) / 2.0,
            elevator: elevator * size,
            aileron,
            rudder,
            throttle,
        }
    };
    (1..2 * SECONDS).map(input).collect()
}

fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

fn side_by_side(name: &str) {
    let (path, inputs) = (jsbsim_peer::aircraft_path(name), stirring());
    let files = AircraftFiles::read(&path).expect("it loads");
    let model = FlightModel::compile(&files, &BTreeMap::new()).expect("it compiles");
    let trimmed = TestFlight::trim(&model, POINT).expect("it trims").with_inputs(&inputs);
    let scripts = vec![&inputs; RUNS_A_ROUND];
    let request = json!({"job": "time", "aircraft": path, "point": POINT, "seconds": SECONDS, "scripts": scripts});

    let (mut theirs_s, mut ours_s) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        for their_run_s in jsbsim_peer::ask::<Vec<f64>>(&request) {
            let mut flight = trimmed.clone();
            ours_s = ours_s.min(cpu_seconds(|| (0..STEPS).for_each(|_| flight.step())));
            theirs_s = theirs_s.min(their_run_s);
            assert!(flight.airframe().is_finite());
        }
    }
    let [theirs, ours] = [theirs_s, ours_s].map(|seconds| seconds * 1e6 / f64::from(STEPS));
    println!("| {name} | {theirs:.2} | {ours:.3} | {:.1} |", theirs / ours);
}

/// What a mission pays: an orbit under the autopilot, with the instruments read at 10 Hz.
fn with_the_autopilot() {
    let files = AircraftFiles::bundled("hornet").expect("it is bundled");
    let start = ThreadTime::now();
    let model = Arc::new(
        AircraftModel::compile(&files, &BTreeMap::new(), &Models::bundled().autopilot)
            .expect("it compiles"),
    );
    println!("\nloading the Hornet and learning its handling: {:.1?}", start.elapsed());

    let start = Start { position_m: Vec3::z() * 5000.0, calibrated_mps: 165.0, ..Start::default() };
    let map = Map::new(LatLon::new(44.0, -71.0));
    let mut aircraft = Aircraft::airborne(model, map, &start).expect("it trims");
    let orbit =
        LateralHold::Orbit { centre_m: Vec2::x() * 6000.0, radius_m: 4000.0, clockwise: true };
    aircraft.set_holds(Holds { lateral: Some(orbit), ..aircraft.data().holds });
    let (seed, key, wind_mps) = (Seed(1), DiceKey::of("bench"), Vec3::x() * 5.0);
    let air = Surroundings { wind_mps, ground_height_m: 0.0, turbulence_mps: 0.0, seed, key };
    let mut fly = || {
        for _ in 0..SECONDS * 10 {
            (0..TICKS_PER_S / 10).for_each(|_| aircraft.step(&air));
            black_box(aircraft.data());
        }
    };
    let best_s = (0..20).map(|_| cpu_seconds(&mut fly)).fold(f64::INFINITY, f64::min);
    println!(
        "the Hornet with its autopilot: {:.0} µs a simulated second",
        best_s * 1e6 / f64::from(SECONDS)
    );
}
