//! The Hornet against its public data, and how it answers a pilot.

use std::collections::BTreeMap;

use talkon::flight::testflight::{TestFlight, TestPoint};
use talkon::flight::{
    AFTERBURNER_DETENT, AircraftFiles, Airframe, FlightModel, Placement, Signal, Start, Stores,
    Vectors,
};
use talkon::geo::math::sincos;
use talkon::geo::units::{KILOGRAMS_PER_POUND, METRES_PER_FOOT, MPS_PER_KNOT};
use talkon::geo::{Seed, Vec3, elevation_rad};
use talkon::seat::{FlightData, Holds, Levers};

use super::HORNET;
use super::sortie::{BOMBS, Sortie, altitude, assert_stays, holds, kcas, range, track};

/// Clean, with 60 per cent fuel, as the published figures are taken to be.
fn clean(altitude_m: f64, kcas: f64) -> Sortie {
    let start = Start {
        position_m: Vec3::z() * altitude_m,
        calibrated_mps: kcas * MPS_PER_KNOT,
        fuel_kg: Some(6480.0 * KILOGRAMS_PER_POUND),
        ..Start::default()
    };
    Sortie::starting(&HORNET, &start)
}

fn by_hand(altitude_m: f64, kcas: f64) -> Sortie {
    let mut sortie = clean(altitude_m, kcas);
    sortie.hold(Holds::default(), 1.0);
    sortie
}

fn alpha_deg(data: &FlightData) -> f64 {
    data.alpha_rad.to_degrees()
}

/// The airframe with its control laws taken out and its surfaces fixed.
fn with_surfaces(surfaces_deg: [f64; 3]) -> FlightModel {
    let main = include_str!("../../../aircraft/hornet/hornet.xml")
        .replace(r#"<system file="control-laws"/>"#, "")
        .replace(r#"<system file="levers"/>"#, "");
    let included = [
        ("aerodynamics.xml", include_str!("../../../aircraft/hornet/aerodynamics.xml")),
        ("Engines/f404.xml", include_str!("../../../aircraft/hornet/Engines/f404.xml")),
        ("Engines/direct.xml", "<direct/>"),
    ];
    let names =
        ["elevator", "left-aileron", "rudder"].map(|surface| format!("fcs/{surface}-pos-rad"));
    let given: BTreeMap<_, _> = names.into_iter().zip(surfaces_deg.map(f64::to_radians)).collect();
    FlightModel::compile(&AircraftFiles::from_texts(("hornet.xml", &main), &included), &given)
        .unwrap()
}

/// The three steady flights that the authors of the aerodynamic model saved with it: at 350 ft/s,
/// 0.001066 slug/ft³, 14,500 lbf of thrust and 1,034.5 slugs.
#[test]
fn the_published_trim_points_are_in_balance() {
    const MASS_SLUG: f64 = 1034.5;
    let points = [
        ([0.0, 15.292, 26.103], [-2.606, 0.0, 0.0], [0.0, 0.0, 0.0]),
        ([10.0, 15.595, 25.670], [-2.684, -0.125, -0.357], [-0.366, 0.132, 0.750]),
        ([25.0, 17.430, 22.990], [-3.252, -0.315, -0.911], [-0.873, 0.869, 1.865]),
    ];
    for (angles_deg, surfaces_deg, rates_deg_s) in points {
        let [bank, alpha, pitch] = angles_deg.map(f64::to_radians);
        let (sin, cos) = sincos(alpha);
        let (body_fps, rates) =
            (Vec3::new(cos, 0.0, sin) * 350.0, Vec3::from(rates_deg_s.map(f64::to_radians)));
        let to_local = talkon::geo::Attitude::from_euler_angles(bank, pitch, 0.0);
        let placement = Placement {
            height_ft: 25_010.0,
            velocity_fps: to_local * body_fps,
            angles_rad: Vec3::new(bank, pitch, 0.0),
            body_rates_rad_s: rates,
            ..Placement::default()
        };
        let model = with_surfaces(surfaces_deg);
        let mut airframe = Airframe::new(&model);
        airframe.place(&model, &placement);
        let s = airframe.signals();
        assert!((s[Signal::Density] - 0.001_066).abs() < 1e-6);

        let felt_fps2 = (s.vector(Signal::AeroX) + Vec3::x() * 14_500.0) / MASS_SLUG;
        let left_fps2 = felt_fps2 + s.vector(Signal::DownX) * 32.2 - rates.cross(&body_fps);
        assert!(left_fps2.amax() < 0.003 * 32.2, "{angles_deg:?}: {left_fps2:?}");
        assert!(
            s.vector(Signal::PDot).amax() < 0.001,
            "{angles_deg:?}: {:?}",
            s.vector(Signal::PDot)
        );
    }
}

#[test]
fn the_trim_leaves_no_acceleration() {
    let model =
        FlightModel::compile(&AircraftFiles::bundled("hornet").unwrap(), &BTreeMap::new()).unwrap();
    for (altitude_ft, kcas) in
        [(500.0, 170.0), (10_000.0, 300.0), (36_000.0, 500.0), (45_000.0, 230.0)]
    {
        let flight =
            TestFlight::trim(&model, TestPoint { altitude_ft, kcas, heading_deg: 70.0 }).unwrap();
        let s = flight.airframe().signals();
        for vector in [Signal::P, Signal::UDot, Signal::PDot] {
            assert!(s.vector(vector).amax() < 1e-6, "{vector:?} at {altitude_ft} ft");
        }
    }
}

#[test]
fn its_top_speed_is_mach_1_8_at_36000_feet() {
    let altitude_m = 36_000.0 * METRES_PER_FOOT;
    let mut sortie = clean(altitude_m, 620.0);
    sortie.aircraft.set_throttle(1.0);
    let flown = sortie.hold(Holds { calibrated_mps: None, ..sortie.data().holds }, 280.0);
    let top = range(&flown, |it| it.mach).1;
    println!("top speed: Mach {top:.2}");
    assert!((1.75..1.85).contains(&top) && top - flown[2500].mach < 0.01, "{top}");
}

/// The height at which full power leaves 500 ft a minute of climb at Mach 0.9.
#[test]
fn its_ceiling_is_about_50000_feet() {
    let model =
        FlightModel::compile(&AircraftFiles::bundled("hornet").unwrap(), &BTreeMap::new()).unwrap();
    let spare_fpm = |altitude_ft: f64| {
        let mut trimmed = (100..320).rev().filter_map(|kcas| {
            TestFlight::trim(&model, TestPoint { altitude_ft, kcas: kcas.into(), heading_deg: 0.0 })
                .ok()
        });
        let subsonic = trimmed.find(|flight| flight.airframe().signals()[Signal::Mach] <= 0.9)?;
        let mut airframe = subsonic.airframe().clone();
        airframe.signals_mut()[Signal::Throttle] = 1.0;
        (0..120).for_each(|_| airframe.step(&model));
        let s = airframe.signals();
        Some(60.0 * s.vector(Signal::UDot).dot(&s.vector(Signal::U)) / 32.174)
    };
    let heights_ft = (47..56).map(|thousands| f64::from(thousands) * 1000.0);
    let ceiling_ft =
        heights_ft.take_while(|&ft| spare_fpm(ft).is_some_and(|fpm| fpm >= 500.0)).last();
    println!("ceiling: {ceiling_ft:?} ft");
    assert!(ceiling_ft.is_some_and(|ft| (49_000.0..=51_000.0).contains(&ft)), "{ceiling_ft:?}");
}

#[test]
fn full_back_stick_stops_at_the_g_limit_when_fast_and_the_alpha_limit_when_slow() {
    for (altitude_m, speed_kt) in [(1000.0, 480.0), (3000.0, 560.0), (6000.0, 480.0)] {
        let mut sortie = by_hand(altitude_m, speed_kt);
        sortie.aircraft.set_throttle(1.0);
        sortie.aircraft.set_stick(1.0, 0.0);
        let peak_g = range(&sortie.fly(6.0), |it| it.load_g).1;
        assert!((6.8..7.8).contains(&peak_g), "{peak_g} g at {speed_kt} kt");
    }
    for speed_kt in [170.0, 230.0, 300.0] {
        let mut sortie = by_hand(5000.0, speed_kt);
        sortie.aircraft.set_stick(1.0, 0.0);
        let peak_deg = range(&sortie.fly(6.0), alpha_deg).1;
        assert!((26.0..30.5).contains(&peak_deg), "{peak_deg} deg at {speed_kt} kt");
    }
    let mut sortie = by_hand(5000.0, 480.0);
    sortie.aircraft.set_stick(-1.0, 0.0);
    let least_g = range(&sortie.fly(5.0), |it| it.load_g).0;
    assert!((-3.3..-2.5).contains(&least_g), "{least_g}");
}

#[test]
fn a_small_pull_gives_its_g_promptly_and_without_bobbing() {
    for (altitude_m, speed_kt) in
        [(500.0, 550.0), (3000.0, 350.0), (7000.0, 300.0), (11_000.0, 450.0)]
    {
        let mut sortie = by_hand(altitude_m, speed_kt);
        sortie.aircraft.set_stick(0.15, 0.0);
        let flown = sortie.fly(5.0);

        assert_stays(&flown[15..], "g", |it| it.load_g, 1.85, 2.05);
        sortie.aircraft.set_stick(0.0, 0.0);
        assert_stays(&sortie.fly(6.0)[25..], "released g", |it| it.load_g, 0.8, 1.15);
    }
}

#[test]
fn it_trims_itself_through_changes_of_speed_and_shape() {
    let mut sortie = by_hand(3000.0, 260.0);
    sortie.aircraft.set_throttle(1.0);
    let pitch_deg = |it: &FlightData| it.pitch_rad.to_degrees();
    let flown = sortie.fly(40.0);
    assert!(kcas(&sortie.data()) > 500.0);
    assert_stays(&flown, "climb", |it| elevation_rad(it.velocity_mps).to_degrees(), -1.0, 2.5);

    let mut sortie = by_hand(3000.0, 220.0);
    sortie.aircraft.set_levers(Levers { gear_down: true, flaps: 1.0, ..Levers::default() });
    assert_stays(&sortie.fly(15.0), "pitch", pitch_deg, 2.0, 7.5);
}

#[test]
fn it_rolls_briskly_with_little_sideslip_and_keeps_the_bank_it_is_left_at() {
    let mut sortie = by_hand(3000.0, 350.0);
    sortie.aircraft.set_stick(0.0, 1.0);
    let flown = sortie.fly(4.0);
    assert_stays(&flown[7..], "roll rate", |it| it.body_rates_rad_s.x.to_degrees(), 160.0, 200.0);
    assert_stays(&flown, "sideslip", |it| it.beta_rad.to_degrees(), -4.0, 4.0);

    let mut sortie = by_hand(3000.0, 350.0);
    sortie.aircraft.set_stick(0.0, 0.25);
    sortie.fly(1.0);
    sortie.aircraft.set_stick(0.065, 0.0);
    sortie.fly(1.5);
    let bank_rad = sortie.data().roll_rad;
    assert_stays(&sortie.fly(15.0), "bank", |it| (it.roll_rad - bank_rad).to_degrees(), -3.0, 3.0);
}

#[test]
fn it_recovers_from_a_tail_slide_with_the_stick_centred() {
    let mut sortie = by_hand(6000.0, 330.0);
    sortie.aircraft.set_stick(0.5, 0.0);
    sortie.pilot(30.0, |_, data| data.pitch_rad < 1.5);
    sortie.aircraft.set_stick(0.0, 0.0);
    sortie.aircraft.set_throttle(0.0);
    let flown = sortie.fly(50.0);
    assert!(range(&flown, kcas).0 < 40.0);
    assert_stays(&flown[450..], "alpha", alpha_deg, -8.0, 15.0);
    assert_stays(&flown[450..], "yaw rate", |it| it.body_rates_rad_s.z, -0.1, 0.1);
}

#[test]
fn full_back_stick_from_a_standstill_takes_off_without_striking_the_tail() {
    for (flaps, throttle) in [(0.0, AFTERBURNER_DETENT), (1.0, 1.0)] {
        let mut sortie = Sortie::on_runway(&HORNET, Vec3::zeros());
        sortie.aircraft.set_levers(Levers { gear_down: true, flaps, ..Levers::default() });
        sortie.aircraft.set_throttle(throttle);
        sortie.aircraft.set_stick(1.0, 0.0);
        let flown = sortie.pilot(90.0, |_, data| data.position_m.z < 60.0);
        assert!(!sortie.aircraft.crashed() && flown.len() < 900, "{:?}", sortie.data());
    }
}

#[test]
fn stores_and_each_lever_cost_fuel_and_flaps_lower_the_nose() {
    let steady = |change: &dyn Fn(&mut Sortie)| {
        let mut sortie = clean(2000.0, 220.0);
        change(&mut sortie);
        sortie.fly(60.0);
        sortie.data()
    };
    let with = |levers| steady(&move |it| it.aircraft.set_levers(levers));
    let (bare, none) = (steady(&|_| ()), Levers::default());
    let gear = with(Levers { gear_down: true, ..none });
    let (flaps, brake) =
        (with(Levers { flaps: 1.0, ..none }), with(Levers { speed_brake: 1.0, ..none }));
    let heavy = steady(&|it| it.aircraft.set_stores(Stores { drag_area_m2: 0.0, ..BOMBS }));
    let draggy = steady(&|it| it.aircraft.set_stores(Stores { mass_kg: 0.0, ..BOMBS }));
    for changed in [gear, flaps, brake, heavy, draggy] {
        assert!(changed.fuel_flow_kg_s > 1.02 * bare.fuel_flow_kg_s, "{changed:?}");
    }
    assert_eq!([gear.gear_position, flaps.flap_position, brake.speed_brake_position], [1.0; 3]);
    assert!(
        alpha_deg(&flaps) < alpha_deg(&bare) - 4.0 && alpha_deg(&heavy) > alpha_deg(&bare) + 0.3
    );
}

#[test]
fn fuel_burns_at_the_published_rates_until_the_engines_stop() {
    let pounds_an_hour = |data: FlightData| data.fuel_flow_kg_s * 3600.0 / KILOGRAMS_PER_POUND;
    for (throttle, published_pph) in [(AFTERBURNER_DETENT, 10_650.0 * 0.80), (1.0, 16_000.0 * 1.91)]
    {
        let mut sortie = Sortie::on_runway(&HORNET, Vec3::zeros());
        sortie.aircraft.set_throttle(throttle);
        sortie.fly(10.0);
        assert!((pounds_an_hour(sortie.data()) / (2.0 * published_pph) - 1.0).abs() < 0.02);
    }

    let start = Start {
        position_m: Vec3::z() * 5000.0,
        calibrated_mps: 160.0,
        fuel_kg: Some(20.0),
        ..Start::default()
    };
    let mut sortie = Sortie::starting(&HORNET, &start);
    let flown = sortie.fly(200.0);
    let burnt_kg: f64 = flown.iter().map(|it| it.fuel_flow_kg_s / 10.0).sum();
    assert!((burnt_kg - 20.0).abs() < 0.2 && sortie.data().fuel_kg == 0.0, "{burnt_kg}");
    // The autopilot then glides, and does not stall.
    assert_stays(&flown[1800..], "speed", kcas, 120.0, 150.0);
    assert_stays(&flown[1800..], "climb", |it| it.velocity_mps.z, -40.0, -5.0);
}

#[test]
fn turbulence_is_seeded_and_has_the_strength_asked_for() {
    let fly = |seed, turbulence_mps| {
        let mut sortie = clean(3000.0, 300.0);
        (sortie.air.seed, sortie.air.turbulence_mps) = (Seed(seed), turbulence_mps);
        sortie.hold(holds(track(0.0, 30.0), altitude(3000.0), 300.0), 600.0)
    };
    let rough = fly(1, 2.0);
    assert_eq!(rough, fly(1, 2.0));
    assert_ne!(rough, fly(2, 2.0));
    assert_eq!(fly(1, 0.0), fly(2, 0.0));
    let gust_mps = |it: &FlightData| it.true_airspeed_mps - it.velocity_mps.norm();
    let rms_mps = (rough.iter().map(|it| gust_mps(it) * gust_mps(it)).sum::<f64>() / 6000.0).sqrt();
    assert!((1.6..2.4).contains(&rms_mps), "{rms_mps}");
    assert_stays(&rough, "height", |it| it.position_m.z, 2990.0, 3010.0);
}

#[test]
fn a_clone_has_the_same_future_and_the_state_is_small() {
    let mut sortie = clean(3000.0, 300.0);
    sortie.air.turbulence_mps = 1.0;
    sortie.hold(holds(track(170.0, 60.0), altitude(3500.0), 330.0), 7.3);
    let mut copy = sortie.clone();
    assert_eq!(sortie.fly(30.0), copy.fly(30.0));
    let state = |sortie: &Sortie| postcard::to_stdvec(&sortie.aircraft).unwrap();
    assert_eq!(state(&sortie), state(&copy));
    assert!(state(&sortie).len() < 2500, "{}", state(&sortie).len());
    copy.aircraft.set_stick(0.1, 0.0);
    assert_ne!(state(&sortie), state(&copy));
}
