//! Staying apart, staying no longer than the fuel allows, and leaving.

use std::sync::Arc;

use talkon::geo::{LatLon, horizontal_m};
use talkon::mission;
use talkon::seat::radio::{Message, Reason};
use talkon::sim::EventKind;
use talkon::terrain::HeightGrid;

use crate::awkward::{Twist, awkward};
use crate::conduct;
use crate::game::{ANVIL, COLUMN, PILOT, Plan, TALON, standing};

#[test]
fn an_aircraft_with_no_runway_leaves_once_it_has_checked_out() {
    let far = TALON.replace("Talon", "Viper").replace("<0, -14000>", "<9000, -14000>");
    let plan = Plan::new(&[TALON, &far, ANVIL, COLUMN]).set("flights.Talon.bombs=0");
    let mut game = plan.set("objective.losses=3").set("flights.Viper.bombs=3").start();
    assert!(game.within(400.0, |game| game.body(PILOT).is_away), "{}", game.transcript());
    assert_eq!(game.times_of(PILOT, |kind| *kind == EventKind::Left).len(), 1);
    game.wait(5.0);
    assert!(game.sighting("Viper 1", PILOT).is_none() && game.percept(PILOT).cockpit.is_none());
    assert_eq!(game.finish().measures.aircraft_losses, 0);
}

#[test]
fn time_on_station_is_how_long_it_can_hold() {
    let scratch = tempfile::tempdir().unwrap();
    let patient = scratch.path().join("patient.toml");
    let rules = include_str!("../../../assets/rules/pilot.toml");
    std::fs::write(&patient, rules.replace("seconds = 1500", "seconds = 9000")).unwrap();
    for fuel_lb in [3000, 6000] {
        let plan = Plan::new(&["duration_s = 7200", TALON, ANVIL])
            .set(&format!("flights.Talon.fuel_lb={fuel_lb}"))
            .set(&format!("flights.Talon.affordances='{}'", patient.display()));
        let (game, _) = plan.flown(1);
        let promised = game.calls().find_map(|(time_s, call)| match &call.message {
            Message::CheckIn(check_in) => Some((time_s, check_in.playtime_s)),
            _ => None,
        });
        let left = game.calls().find(|(_, call)| call.message == Message::CheckOut(Reason::Bingo));
        let ((from_s, promised_s), (until_s, _)) =
            promised.zip(left).unwrap_or_else(|| panic!("{}", game.transcript()));
        assert!((promised_s / (until_s - from_s) - 1.0).abs() < 0.1, "{promised_s} to {until_s}");
    }
}

#[test]
fn two_four_ships_under_cloud_stay_apart() {
    let other = TALON.replace("Talon", "Viper").replace("<0, -14000>", "<4000, -14000>");
    let plan = Plan::new(&["duration_s = 900", TALON, &other, ANVIL, COLUMN])
        .set("weather.cloud_base_ft=4500")
        .set("flights.Talon.count=4")
        .set("flights.Viper.count=4");
    let (conduct, _) = conduct::fly(&plan.setup(), 1);
    assert!(conduct.faults.is_empty() && conduct.nearest_m > 60.0, "{}", conduct.nearest_m);
}

#[test]
fn a_hold_within_a_known_sites_reach_is_moved() {
    let site = standing("Site", "red", &["sam"], 0.0, -19_000.0) + "known = true\n";
    let plan = Plan::new(&["duration_s = 400", TALON, ANVIL, &site])
        .set("flights.Talon.at=<0, 5000>")
        .set("flights.Talon.hold=<0, -14000>");
    let (game, summary) = plan.flown(1);
    let apart_m = horizontal_m(game.body(PILOT).position_m - game.body("Site 1").position_m);
    assert!(game.times_of("Site 1", |kind| matches!(kind, EventKind::Launch { .. })).is_empty());
    assert!(summary.measures.aircraft_losses == 0 && apart_m > 8000.0, "{apart_m}");
}

#[test]
fn awkward_missions_on_made_up_hills_do_no_harm() {
    let hills = |place: LatLon| {
        let wave = |degrees: f64, length_deg: f64| talkon::geo::math::sin(degrees / length_deg);
        500.0 + 200.0 * wave(place.lat_deg, 0.02) + 120.0 * wave(place.lon_deg, 0.035)
    };
    let grid = Arc::new(HeightGrid::from_fn(LatLon::new(44.0, 10.0), 0.002, 501, 501, hills));
    let mut flown = 0;
    for (seed, twist) in
        (1..).step_by(11).zip(<Twist as strum::VariantArray>::VARIANTS.iter().step_by(3))
    {
        let made = awkward(&grid, seed, &[*twist]);
        let Ok(mission) = mission::load_text(&made.text, Arc::clone(&grid), &[]) else { continue };
        let (conduct, _) = conduct::fly(&mission.setup, seed);
        let (faults, reason) = (conduct.faults, conduct.summary.reason);
        assert!(faults.is_empty(), "seed {seed}, {:?}: {faults:?}. {reason}", made.twists);
        flown += 1;
    }
    assert!(flown >= 6, "only {flown} could be flown");
}
