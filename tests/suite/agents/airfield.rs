//! Queues, take-offs and landings, and the airfields that are refused.

use talkon::geo::{bearing_rad, wrap_pi};
use talkon::sim::EventKind;

use crate::conduct;
use crate::game::{ANVIL, PILOT, Plan, TALON, standing};

/// It runs east.
const FIELD: &str = "duration_s = 2400\n[runways.Field]\nat = <-1200, -6000>\nheading_deg = 90\n";

/// With no bombs, it checks out at once and comes home.
fn flight(name: &str, count: u32) -> String {
    format!(
        "[flights.{name}]\nside = \"blue\"\nrunway = \"Field\"\naltitude_ft = 6000\nbombs = 0\ncount = {count}\n"
    )
}

fn circuit() -> Plan {
    Plan::new(&[FIELD, &flight("Talon", 1), ANVIL])
}

#[track_caller]
fn assert_all_land(plan: &Plan, count: usize) {
    let (conduct, events) = conduct::fly(&plan.setup(), 1);
    assert!(conduct.faults.is_empty() && conduct.nearest_m > 30.0, "{:?}", conduct.faults);
    for kind in [EventKind::TookOff, EventKind::Landed] {
        assert_eq!(events.iter().filter(|event| event.kind == kind).count(), count, "{kind:?}");
    }
}

#[track_caller]
fn assert_refused(plan: &Plan, cause: &str) {
    let problems = plan.load().err().expect("it is refused").to_string();
    assert!(problems.contains(cause), "{problems}");
}

#[test]
fn two_flights_share_a_runway_in_a_gale() {
    let plan = Plan::new(&[FIELD, &flight("Talon", 2), &flight("Viper", 2), ANVIL]);
    assert_all_land(&plan.set("weather={wind_from_deg=60,wind_kt=45,turbulence_kt=10}"), 4);
}

#[test]
fn it_takes_off_and_lands_into_wind() {
    for from_deg in [90.0, 270.0f64] {
        let mut game =
            circuit().set(&format!("weather={{wind_from_deg={from_deg},wind_kt=25}}")).start();
        for kind in [EventKind::TookOff, EventKind::Landed] {
            assert!(game.within(1500.0, |game| !game.times_of(PILOT, |it| *it == kind).is_empty()));
            let heading_rad = bearing_rad(game.body(PILOT).attitude * talkon::geo::Vec3::x());
            assert!(wrap_pi(heading_rad - from_deg.to_radians()).abs() < 0.3, "{kind:?}");
        }
    }
}

#[test]
fn it_lands_from_the_other_end_when_a_hill_is_on_the_approach() {
    let hill = |east_m: f64, _| (600.0 - 0.6 * (east_m + 5500.0).abs()).max(0.0);
    let plan = circuit().on(|east_m, north_m| hill(east_m, north_m) * 0.5);
    assert_all_land(&plan, 1);
}

#[test]
fn what_cannot_be_flown_is_refused_with_its_cause() {
    assert_refused(&circuit().set("runways.Field.length_m=600"), "too short");
    assert_refused(&circuit().set("weather={wind_from_deg=0,wind_kt=31}"), "crosswind");
    assert!(circuit().set("weather={wind_from_deg=0,wind_kt=30}").load().is_ok());
    assert_refused(&circuit().set("flights.Talon.fuel_lb=500"), "too little fuel");
    let truck = standing("Parked", "neutral", &["truck"], 0.0, -6000.0);
    assert_refused(&Plan::new(&[FIELD, &flight("Talon", 1), ANVIL, &truck]), "Parked");
    let pit = |east_m: f64, _| (east_m.abs() - 2000.0).clamp(0.0, 1500.0);
    assert_refused(&circuit().on(pit), "block");
    let twin = TALON.replace("Talon", "Viper");
    assert_refused(&Plan::new(&[TALON, &twin, ANVIL]), "Viper");
    let truck = standing("Wader", "red", &["truck"], 6000.0, 0.0);
    let coast = |east_m: f64, _| if east_m > 3000.0 { -crate::game::GROUND_M } else { 0.0 };
    assert_refused(&Plan::new(&[TALON, ANVIL, &truck]).on(coast), "sea");
}

#[test]
fn it_keeps_its_approach_away_from_a_known_site_or_else_comes_home_anyway() {
    let site = |east_m| standing("Site", "red", &["sam"], east_m, -6000.0) + "known = true\n";
    let beyond_reach = Plan::new(&[FIELD, &flight("Talon", 2), ANVIL, &site(-19_000.0)]);
    let (conduct, events) =
        conduct::fly(&beyond_reach.set("weather={wind_from_deg=90,wind_kt=8}").setup(), 1);
    let landings = events.iter().filter(|event| event.kind == EventKind::Landed).count();
    assert!(conduct.faults.is_empty() && landings == 2, "{}", conduct.summary.reason);
    let harmless = Plan::new(&[FIELD, &flight("Talon", 1), ANVIL, &site(-6000.0)]);
    assert_all_land(&harmless.set("models.weapons.radar_missile.rounds=0"), 1);
}
