//! Taking off and landing, by the holds and by hand. The module that includes this one chooses
//! the aircraft.

use talkon::flight::Start;
use talkon::geo::units::MPS_PER_KNOT;
use talkon::geo::{Vec3, wrap_pi};
use talkon::seat::{FlightData, Holds, LateralHold, Levers};

use super::for_each_fighter;
use super::sortie::{RUNWAY_HEIGHT_M, Sortie, assert_stays, holds, path, range, track};

const CROSSWIND_MPS: Vec3 = Vec3::new(5.0, -3.0, 0.0);
const LANDING: Levers = Levers { gear_down: true, flaps: 1.0, speed_brake: 0.0, wheel_brakes: 0.0 };

fn height_m(data: &FlightData) -> f64 {
    data.position_m.z - RUNWAY_HEIGHT_M
}

/// The runway runs north along x = 0.
fn centreline(data: &FlightData) -> Option<LateralHold> {
    let ahead_m = if data.on_ground { 300.0 } else { 900.0 };
    let max_bank_deg = if height_m(data) < 15.0 { 4.0 } else { 25.0 };
    track((-data.position_m.x / ahead_m).clamp(-0.5, 0.5).to_degrees(), max_bank_deg)
}

#[test]
fn a_parked_aircraft_stays_put_in_a_wind_until_the_brakes_come_off() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::on_runway(model, CROSSWIND_MPS * 2.0);
        let stance_m = height_m(&sortie.data());
        sortie.aircraft.set_throttle(0.25);
        let flown = sortie.fly(60.0);
        assert!(flown.iter().all(|it| it.on_ground));
        assert_stays(&flown, "creep", |it| it.position_m.xy().norm(), 0.0, 0.1);
        assert_stays(&flown, "height", height_m, stance_m - 0.05, stance_m + 0.05);

        sortie.aircraft.set_levers(Levers { gear_down: true, ..Levers::default() });
        sortie.fly(10.0);
        assert!(sortie.data().position_m.y > 10.0);
    });
}

#[test]
fn the_holds_taxi_round_a_corner() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::on_runway(model, Vec3::zeros());
        sortie.aircraft.set_holds(holds(track(90.0, 0.0), None, 15.0));
        sortie.pilot(70.0, |aircraft, data| {
            // Idle thrust alone would run away with it.
            let wheel_brakes = 0.2 * (data.calibrated_mps - 8.5);
            aircraft.set_levers(Levers { gear_down: true, wheel_brakes, ..Levers::default() });
            true
        });
        let data = sortie.data();
        assert!(!sortie.aircraft.crashed() && (6.0..10.0).contains(&data.calibrated_mps));
        assert!((data.heading_rad.to_degrees() - 90.0).abs() < 2.0, "{}", data.heading_rad);
    });
}

#[test]
fn the_holds_take_off_along_the_centreline_in_a_crosswind() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::on_runway(model, CROSSWIND_MPS);
        let flown = sortie.pilot(90.0, |aircraft, data| {
            let (gear_down, flaps) = (height_m(data) < 30.0, f64::from(height_m(data) < 200.0));
            aircraft.set_levers(Levers { gear_down, flaps, ..Levers::default() });
            aircraft.set_holds(holds(centreline(data), path(7.0, 1.5), 280.0));
            true
        });
        assert!(!sortie.aircraft.crashed());
        let airborne_from = flown.iter().rposition(|it| it.on_ground).unwrap();
        assert!(flown[airborne_from].position_m.y < 1500.0, "{:?}", flown[airborne_from]);
        assert_stays(&flown[..airborne_from], "offset", |it| it.position_m.x, -12.0, 12.0);
        assert_stays(&flown[airborne_from + 1..], "climb", |it| it.velocity_mps.z, 0.0, 25.0);
        assert_stays(&flown, "bank", |it| it.roll_rad.to_degrees(), -10.0, 10.0);
        assert!(height_m(&sortie.data()) > 500.0 && sortie.data().gear_position == 0.0);
    });
}

/// Level at 350 m, 10 km short of the threshold and a little to one side, with half fuel.
fn on_final(model: &std::sync::Arc<talkon::flight::AircraftModel>) -> Sortie {
    let start = Start {
        position_m: Vec3::new(-300.0, -10_000.0, RUNWAY_HEIGHT_M + 350.0),
        calibrated_mps: 230.0 * MPS_PER_KNOT,
        fuel_kg: Some(1300.0),
        wind_mps: CROSSWIND_MPS,
        ..Start::default()
    };
    let mut sortie = Sortie::starting(model, &start);
    sortie.aircraft.set_levers(LANDING);
    sortie
}

/// Down a 3 degree slope to a point 200 m past the threshold, with a flare from 12 m.
fn approach(data: &FlightData, approach_kt: f64) -> Holds {
    let above_slope_m = height_m(data) - (200.0 - data.position_m.y) * 0.0524;
    let angle_deg = match height_m(data) {
        ..12.0 => -0.8 - 0.12 * (height_m(data) - 2.0),
        _ => (-3.0 - 0.08 * above_slope_m).clamp(-6.0, 0.0),
    };
    holds(centreline(data), path(angle_deg, 1.5), approach_kt)
}

#[test]
fn the_holds_land_and_stop_on_the_centreline_in_a_gusty_crosswind() {
    for_each_fighter(|model| {
        let mut sortie = on_final(model);
        sortie.air.turbulence_mps = 0.7;
        let approach_kt = sortie.envelope.approach_mps / MPS_PER_KNOT;
        let flown = sortie.pilot(240.0, |aircraft, data| {
            aircraft.set_holds(approach(data, approach_kt));
            !data.on_ground
        });
        let [.., before, touchdown] = &flown[..] else { unreachable!() };
        assert!(
            touchdown.on_ground && (0.0..700.0).contains(&touchdown.position_m.y),
            "{touchdown:?}"
        );
        assert!((-2.5..0.0).contains(&before.velocity_mps.z), "{before:?}");

        let rolled = sortie.pilot(90.0, |aircraft, data| {
            let wheel_brakes = if data.pitch_rad < 0.05 { 0.7 } else { 0.0 };
            aircraft.set_levers(Levers { speed_brake: 1.0, wheel_brakes, ..LANDING });
            aircraft.set_holds(holds(centreline(data), path(-2.0, 1.5), 0.0));
            data.velocity_mps.norm() > 0.1
        });
        assert!(!sortie.aircraft.crashed() && rolled.len() < 900);
        assert_stays(&rolled, "offset", |it| it.position_m.x, -10.0, 10.0);
        assert_stays(&rolled, "distance", |it| it.position_m.y, 0.0, 2000.0);
        assert_stays(&rolled, "bounce", height_m, 0.0, height_m(touchdown) + 0.7);
    });
}

/// A simple pilot, who flies a pitch attitude with the wings level and steers with the pedals.
fn by_hand(aircraft: &mut talkon::flight::Aircraft, data: &FlightData, pitch_deg: Option<f64>) {
    let rates = data.body_rates_rad_s;
    let pitch =
        pitch_deg.map_or(0.0, |deg| 4.0 * (deg.to_radians() - data.pitch_rad) - 2.0 * rates.y);
    aircraft.set_stick(pitch, -2.0 * data.roll_rad - 0.5 * rates.x);
    let steering = -0.01 * data.position_m.x - 4.0 * wrap_pi(data.heading_rad) - 2.0 * rates.z;
    aircraft.set_pedals(if data.on_ground { steering } else { 0.0 });
}

#[test]
fn a_pilot_takes_off_with_stick_pedals_and_throttle() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::on_runway(model, CROSSWIND_MPS);
        let rotate_mps = sortie.envelope.approach_mps;
        sortie.aircraft.set_levers(LANDING);
        sortie.aircraft.set_throttle(1.0);
        let flown = sortie.pilot(80.0, |aircraft, data| {
            by_hand(aircraft, data, (data.calibrated_mps > rotate_mps).then_some(11.0));
            height_m(data) < 150.0
        });
        assert!(!sortie.aircraft.crashed() && height_m(&sortie.data()) >= 150.0);
        let rolling: Vec<_> = flown.into_iter().filter(|it| it.on_ground).collect();
        assert_stays(&rolling, "offset", |it| it.position_m.x, -20.0, 20.0);
        assert!(range(&rolling, |it| it.position_m.y).1 < 1500.0);
    });
}

#[test]
fn a_pilot_flares_and_brakes_to_a_stop() {
    for_each_fighter(|model| {
        let mut sortie = on_final(model);
        let approach_kt = sortie.envelope.approach_mps / MPS_PER_KNOT;
        sortie.pilot(240.0, |aircraft, data| {
            aircraft.set_holds(approach(data, approach_kt));
            height_m(data) > 25.0
        });
        sortie.aircraft.set_holds(Holds::default());
        let (approach_deg, mut landed) = (sortie.data().pitch_rad.to_degrees(), false);
        let flown = sortie.pilot(90.0, |aircraft, data| {
            landed |= data.on_ground;
            let flare_deg = if height_m(data) < 10.0 { 2.0 } else { 0.0 };
            by_hand(aircraft, data, (!landed).then_some(approach_deg + flare_deg));
            if landed {
                aircraft.set_throttle(0.0);
                aircraft.set_levers(Levers { wheel_brakes: 0.7, ..LANDING });
            }
            data.velocity_mps.norm() > 0.1
        });
        assert!(!sortie.aircraft.crashed() && flown.len() < 900);
        assert_stays(&flown, "offset", |it| it.position_m.x, -20.0, 20.0);
        assert_stays(&flown, "distance", |it| it.position_m.y, -500.0, 2000.0);
    });
}

#[test]
fn landing_with_the_gear_up_or_in_a_dive_is_a_crash() {
    for_each_fighter(|model| {
        for (gear_down, angle_deg) in [(false, -1.5), (true, -8.0)] {
            let mut sortie = on_final(model);
            sortie.aircraft.set_levers(Levers { gear_down, ..LANDING });
            sortie.aircraft.set_holds(holds(track(0.0, 5.0), path(angle_deg, 2.0), 200.0));
            sortie.pilot(200.0, |aircraft, data| !aircraft.crashed() && !data.on_ground);
            assert!(sortie.aircraft.crashed() && height_m(&sortie.data()) < 3.0);
        }
    });
}
