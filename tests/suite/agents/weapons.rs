//! The agent with each kind of weapon.

use talkon::run::Outcome;
use talkon::seat::LateralHold;
use talkon::seat::radio::Message;

use crate::game::{ANVIL, Plan, TALON, assert_safe, standing};

fn trucks(settings: &[&str]) -> Plan {
    let trucks = standing("Trucks", "red", &["truck"], 0.0, 0.0) + "[objective]\nstop = \"Trucks\"";
    settings
        .iter()
        .fold(Plan::new(&["duration_s = 900", TALON, ANVIL, &trucks]), |plan, it| plan.set(it))
}

const GUN: [&str; 2] = ["flights.Talon.bombs=0", "flights.Talon.gun_rounds=200"];

#[test]
fn each_weapon_destroys_a_truck_with_no_abort() {
    for load in [&GUN[..], &["flights.Talon.bomb=satellite"], &["flights.Talon.bomb=unguided"]] {
        let (_, summary) = trucks(load).flown(1);
        assert_safe(&summary);
        assert_eq!((summary.outcome, summary.measures.aborts), (Outcome::Success, 0), "{load:?}");
    }
}

#[test]
fn a_gun_is_not_wasted_on_a_tank() {
    let (_, summary) = trucks(&GUN).set(r#"groups.Trucks.units=["tank"]"#).flown(1);
    assert_eq!((summary.outcome, summary.measures.releases), (Outcome::Failure, 0));
}

#[test]
fn only_a_satellite_bomb_works_through_cloud() {
    let cloud = trucks(&["weather.cloud_base_ft=700", "jtacs.Anvil.method=on_coordinate"]);
    assert_eq!(cloud.flown(1).1.measures.releases, 0);
    assert_eq!(cloud.set("flights.Talon.bomb=satellite").flown(1).1.outcome, Outcome::Success);
}

#[test]
fn a_wingman_with_no_weapons_does_not_wait_for_ever_on_a_silent_lead() {
    let plan = trucks(&["flights.Talon.count=2", "flights.Talon.bombs=0", "duration_s=1500"]);
    let mut game = plan.by_hand();
    game.hold(LateralHold::Bank { bank_rad: 0.4 });
    game.say(Message::Hello);
    assert!(!game.within(800.0, |game| game.intention("Talon 2") == "return_to_base"));
    assert!(game.within(200.0, |game| game.intention("Talon 2") == "return_to_base"));
}
