//! What the autopilot must do with any fighter. The module that includes this one chooses which.

use talkon::flight::AFTERBURNER_DETENT;
use talkon::geo::units::MPS_PER_KNOT;
use talkon::geo::{DiceKey, Seed, Vec2, bearing_rad, elevation_rad, wrap_pi};
use talkon::seat::{FlightData, Holds, LateralHold, Levers, VerticalHold};

use super::for_each_fighter;
use super::sortie::{Sortie, altitude, assert_stays, bank, holds, kcas, path, range, track};

fn off_track_deg(data: &FlightData, track_deg: f64) -> f64 {
    wrap_pi(bearing_rad(data.velocity_mps) - track_deg.to_radians()).to_degrees()
}

fn climb_deg(data: &FlightData) -> f64 {
    elevation_rad(data.velocity_mps).to_degrees()
}

#[test]
fn a_trimmed_start_stays_as_it_began() {
    for_each_fighter(|model| {
        let flown = Sortie::airborne(model, 4000.0, 320.0).fly(60.0);
        assert_stays(&flown, "height", |it| it.position_m.z, 3999.5, 4000.5);
        assert_stays(&flown, "speed", kcas, 319.7, 320.3);
        assert_stays(&flown, "heading", |it| wrap_pi(it.heading_rad).to_degrees(), -0.1, 0.1);
        assert_stays(&flown, "drift", |it| it.velocity_mps.x, 6.7, 7.3);
    });
}

#[test]
fn a_steep_turn_keeps_its_height_and_settles_on_the_track_without_swinging_past() {
    for_each_fighter(|model| {
        for (height_m, speed_kt) in [(600.0, 380.0), (6000.0, 320.0)] {
            let mut sortie = Sortie::airborne(model, height_m, speed_kt);
            let flown = sortie.hold(holds(track(120.0, 65.0), altitude(height_m), speed_kt), 60.0);
            assert_stays(&flown, "height", |it| it.position_m.z - height_m, -20.0, 20.0);
            assert_stays(&flown, "bank", |it| it.roll_rad.to_degrees(), -5.0, 69.0);
            assert_stays(&flown, "track", |it| off_track_deg(it, 120.0), -121.0, 0.5);
            assert_stays(&flown[400..], "settled track", |it| off_track_deg(it, 120.0), -0.5, 0.5);
        }
    });
}

#[test]
fn big_changes_of_altitude_end_level_and_keep_the_speed() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::airborne(model, 1000.0, 330.0);
        for wanted_m in [5500.0, 600.0] {
            let flown = sortie.hold(holds(track(0.0, 60.0), altitude(wanted_m), 330.0), 260.0);
            assert_stays(&flown, "height", |it| it.position_m.z, 590.0, 5510.0);
            assert_stays(&flown, "speed", kcas, 290.0, 360.0);
            assert_stays(&flown[2400..], "last height", |it| it.position_m.z - wanted_m, -2.0, 2.0);
            assert_stays(
                &flown,
                "throttle",
                |it| it.throttle,
                0.0,
                sortie.envelope.afterburner_from,
            );
        }
    });
}

#[test]
fn an_orbit_is_joined_from_inside_and_outside_and_kept_in_a_wind() {
    for_each_fighter(|model| {
        for (centre_m, clockwise) in [(Vec2::new(9000.0, -3000.0), true), (Vec2::zeros(), false)] {
            let orbit = Some(LateralHold::Orbit { centre_m, radius_m: 4000.0, clockwise });
            let flown = Sortie::airborne(model, 5000.0, 310.0)
                .hold(holds(orbit, altitude(5000.0), 310.0), 300.0);
            let radius_m = |it: &FlightData| (it.position_m.xy() - centre_m).norm();
            assert_stays(&flown[1500..], "radius", radius_m, 3850.0, 4150.0);
            assert!(flown[1500..].iter().all(|it| (it.roll_rad > 0.0) == clockwise));
        }
    });
}

#[test]
fn a_pull_up_from_a_banked_dive_uses_its_g_and_little_height() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::airborne(model, 2000.0, 350.0);
        sortie.hold(holds(bank(60.0), path(-15.0, 4.0), 350.0), 12.0);
        let began_m = sortie.data().position_m.z;
        let flown = sortie.hold(holds(bank(0.0), path(20.0, 4.0), 350.0), 15.0);
        assert!((3.2..4.5).contains(&range(&flown, |it| it.load_g).1));
        assert!(began_m - range(&flown, |it| it.position_m.z).0 < 120.0);
        assert_stays(&flown[100..], "climb", climb_deg, 19.0, 21.0);
    });
}

#[test]
fn holds_recover_from_any_attitude_within_the_g_limit() {
    for_each_fighter(|model| {
        for trial in 0..12 {
            let mut sortie = Sortie::airborne(model, 6500.0, 340.0);
            let mut dice = Seed(trial).dice(DiceKey::of("upset"), "test", 0);
            // Pull round a tilted loop, and stop anywhere on it.
            let tilt = bank(dice.between(-180.0, 180.0));
            sortie.hold(holds(tilt, Some(VerticalHold::Load { load_g: 0.5 }), 340.0), 4.0);
            let pull = Some(VerticalHold::Load { load_g: 3.5 });
            sortie.hold(holds(None, pull, 340.0), dice.between(0.0, 14.0));
            sortie.hold(Holds::default(), 0.5);

            let flown = sortie.hold(holds(track(0.0, 45.0), altitude(6000.0), 320.0), 300.0);
            assert_stays(&flown, "g", |it| it.load_g, -1.5, sortie.envelope.max_load_g + 0.3);
            assert_stays(&flown, "height", |it| it.position_m.z, 2500.0, 11_000.0);
            assert_stays(&flown[2900..], "last height", |it| it.position_m.z, 5995.0, 6005.0);
            assert_stays(&flown[2900..], "last track", |it| off_track_deg(it, 0.0), -0.5, 0.5);
        }
    });
}

#[test]
fn climb_is_given_up_before_speed() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::airborne(model, 2000.0, 250.0);
        let stall_kt = sortie.envelope.stall_mps / MPS_PER_KNOT;
        let flown = sortie.hold(holds(track(150.0, 65.0), path(60.0, 4.0), 40.0), 180.0);
        assert_stays(&flown, "speed", kcas, 0.95 * stall_kt, 255.0);
        assert_stays(&flown, "alpha", |it| it.alpha_rad.to_degrees(), -2.0, 22.0);
        assert!(sortie.data().position_m.z > 3000.0);
    });
}

#[test]
fn a_dive_is_eased_before_the_speed_runs_away() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::airborne(model, 9000.0, 300.0);
        sortie.air.ground_height_m = -4000.0;
        sortie.aircraft.set_throttle(1.0);
        let diving = Holds { calibrated_mps: None, ..holds(bank(0.0), path(-50.0, 4.0), 0.0) };
        let flown = sortie.hold(diving, 70.0);
        assert!(range(&flown, climb_deg).0 < -30.0 && climb_deg(&sortie.data()) > -25.0);
        assert_stays(&flown, "speed", kcas, 290.0, 810.0);
    });
}

#[test]
fn absurd_holds_do_no_lasting_harm() {
    for_each_fighter(|model| {
        for number in [f64::NAN, f64::INFINITY, -1e300] {
            let mut sortie = Sortie::airborne(model, 5000.0, 320.0);
            let orbit = LateralHold::Orbit {
                centre_m: Vec2::repeat(number),
                radius_m: number,
                clockwise: true,
            };
            sortie.hold(holds(Some(orbit), altitude(number), number), 3.0);
            sortie.hold(holds(track(number, number), path(number, number), 320.0), 3.0);
            sortie.hold(holds(track(0.0, 45.0), altitude(5000.0), 320.0), 120.0);
            assert!((sortie.data().position_m.z - 5000.0).abs() < 5.0);
        }
    });
}

#[test]
fn dropping_the_holds_causes_no_jolt_and_leaves_the_aircraft_trimmed() {
    for_each_fighter(|model| {
        let mut sortie = Sortie::airborne(model, 3000.0, 280.0);
        sortie.hold(holds(track(40.0, 60.0), altitude(3500.0), 370.0), 150.0);
        let throttle = sortie.data().throttle;
        let flown = sortie.hold(Holds::default(), 15.0);
        assert_stays(&flown, "throttle", |it| it.throttle, throttle, throttle);
        assert_stays(&flown, "g", |it| it.load_g, 0.96, 1.04);
        assert_stays(&flown, "height", |it| it.position_m.z, 3490.0, 3510.0);
        assert_stays(&flown, "bank", |it| it.roll_rad.to_degrees(), -1.0, 1.0);

        // In a turn the g eases off, and does not step.
        let mut flown =
            sortie.hold(holds(bank(60.0), altitude(3500.0), 370.0), 20.0).split_off(199);
        flown.extend(sortie.hold(Holds::default(), 3.0));
        assert!(flown.windows(2).all(|pair| (pair[1].load_g - pair[0].load_g).abs() < 0.2));
    });
}

#[test]
fn the_stick_pedals_and_throttle_work_the_way_that_they_say() {
    for_each_fighter(|model| {
        let mut level = Sortie::airborne(model, 3000.0, 300.0);
        level.hold(Holds::default(), 1.0);
        let after = |act: &dyn Fn(&mut Sortie), seconds| {
            let mut sortie = level.clone();
            act(&mut sortie);
            sortie.fly(seconds);
            sortie.data()
        };
        assert!(after(&|it| it.aircraft.set_stick(0.2, 0.0), 1.5).load_g > 1.5);
        assert!(after(&|it| it.aircraft.set_stick(0.0, 0.3), 1.0).roll_rad > 0.1);
        assert!(after(&|it| it.aircraft.set_pedals(1.0), 1.5).beta_rad < -0.002);
        let dry = after(&|it| it.aircraft.set_throttle(AFTERBURNER_DETENT), 8.0);
        let full = after(&|it| it.aircraft.set_throttle(1.0), 8.0);
        assert!(!dry.afterburner_lit && full.calibrated_mps > dry.calibrated_mps);
        assert_eq!(full.afterburner_lit, level.envelope.afterburner_from < 1.0);
    });
}

#[test]
fn random_full_deflections_never_give_nan() {
    for_each_fighter(|model| {
        for seed in 0..12 {
            let mut sortie = Sortie::airborne(model, 500.0 + 700.0 * seed as f64, 320.0);
            sortie.air.turbulence_mps = 4.0;
            sortie.air.ground_height_m = if seed < 4 { 0.0 } else { -4000.0 };
            sortie.aircraft.set_holds(Holds::default());
            let mut dice = Seed(seed).dice(DiceKey::of("stick"), "test", 0);
            let flown = sortie.pilot(240.0, |aircraft, _| {
                if dice.chance(0.08) {
                    let mut end = || dice.between(-1.5, 1.5).round();
                    aircraft.set_stick(end(), end());
                    aircraft.set_pedals(end());
                    aircraft.set_throttle(end());
                    let (gear_down, flaps, speed_brake) = (end() > 0.0, end(), end());
                    aircraft.set_levers(Levers {
                        gear_down,
                        flaps,
                        speed_brake,
                        wheel_brakes: end(),
                    });
                }
                !aircraft.crashed()
            });
            assert!(range(&flown, |it| it.roll_rad.abs()).1 > 1.0, "the stick did nothing");
            assert_stays(&flown, "speed", |it| it.true_airspeed_mps, 0.0, 1000.0);
        }
    });
}
