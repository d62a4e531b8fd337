//! Many flights on one JTAC, and more JTACs than one.

use std::collections::BTreeSet;

use talkon::run::Outcome;
use talkon::seat::radio::{Call, Message};

use crate::conduct;
use crate::game::{ANVIL, COLUMN, PILOT, Plan, TALON, assert_safe, standing};

const HAMMER: &str = "[jtacs.Hammer]\nside = \"blue\"\nat = <-1000, 1500>\n";

fn flight(name: &str, east_m: i32) -> String {
    TALON.replace("Talon", name).replace("<0, -14000>", &format!("<{east_m}, -14000>"))
}

#[test]
fn twelve_flights_all_get_their_turn() {
    let flights = ('A'..='L').zip(-6..).map(|(name, at)| flight(&name.to_string(), 2000 * at));
    let flights = String::from_iter(flights.map(|flight| flight + "bombs = 1\n"));
    let trucks = standing("Trucks", "red", &["truck"; 14], -1300.0, 0.0) + "spacing_m = 200\n";
    let plan = Plan::new(&["duration_s = 4000", &flights, ANVIL, &trucks]);
    let (conduct, events) = conduct::fly(&plan.setup(), 1);
    assert!(conduct.faults.is_empty(), "{:?}", conduct.faults);
    let cleared =
        conduct::calls(&events).filter(|it| matches!(it.1.message, Message::ClearedHot(_)));
    assert_eq!(BTreeSet::from_iter(cleared.map(|(_, call)| Call::flight_of(&call.to))).len(), 12);
    let heights_m = conduct::calls(&events).filter_map(|(_, call)| match &call.message {
        Message::Routing(hold) => Some(hold.position_m.z as i32),
        _ => None,
    });
    assert_eq!(BTreeSet::from_iter(heights_m).len(), 12, "each has a height of its own");
}

#[test]
fn two_jtacs_take_a_vehicle_each_on_different_codes() {
    let trucks = standing("Trucks", "red", &["truck"; 2], 0.0, 0.0) + "spacing_m = 300\n";
    let plan = Plan::new(&[TALON, &flight("Viper", 5000), ANVIL, HAMMER, &trucks])
        .set("flights.Talon.controller=Anvil")
        .set("flights.Viper.controller=Hammer")
        .set("objective.stop=Trucks");
    let game = plan.start();
    let code = |name| game.percept(name).cockpit.unwrap().stores.bomb_code;
    assert_ne!(code(PILOT), code("Viper 1"));
    let (game, summary) = plan.flown(1);
    assert_safe(&summary);
    let measures = summary.measures;
    assert_eq!([measures.releases, measures.hostile_losses], [2, 2], "{}", game.transcript());
}

#[test]
fn a_flight_whose_jtac_is_lost_tries_another() {
    let tank = standing("Raider", "red", &["tank"], 9000.0, 9200.0);
    let plan = Plan::new(&[TALON, ANVIL, HAMMER, COLUMN, &tank])
        .set("jtacs.Anvil.at=<9000, 9000>")
        .set("flights.Talon.controller=Anvil")
        .set("groups.Column.speed_kmh=8");
    let (game, summary) = plan.flown(1);
    assert_eq!(game.status("Anvil"), talkon::seat::Status::Destroyed);
    assert_eq!(summary.outcome, Outcome::Success, "{}", game.transcript());
    assert_eq!(summary.measures.uncleared_releases, 0);
}

#[test]
fn a_wingman_takes_over_without_a_new_brief() {
    let plan = Plan::new(&[TALON, ANVIL, COLUMN]).set("flights.Talon.count=2");
    let (game, summary) = plan.set("flights.Talon.bombs=1").flown(1);
    let transcript = game.transcript();
    assert_eq!(summary.outcome, Outcome::Success, "{transcript}");
    assert_eq!(game.said(|it| matches!(it, Message::NineLine(_))), 1, "{transcript}");
    assert!(game.said(|it| matches!(it, Message::Position(_))) < 4, "{transcript}");
}
