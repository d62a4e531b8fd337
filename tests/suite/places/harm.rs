//! Homes: keeping clear of them, losing them, and talking a pilot on by what is on the map.

use talkon::mission;
use talkon::run::Outcome;
use talkon::seat::{Command, Duty, FlirCommand};
use talkon::sim::EventKind;
use talkon::terrain::land::Bounds;

use super::{Osm, square};
use crate::commands::{Desk, assert_says};
use crate::game::{ANVIL, GROUND_M, PILOT, Plan, TALON, assert_safe, standing};

fn tank_beside(map: &Osm) -> (Plan, Desk) {
    let tank = standing("Tank", "red", &["tank"], 0.0, 0.0);
    map.under(Plan::new(&[TALON, ANVIL, &tank, "[objective]\nstop = 'Tank'"]).set("duration_s=500"))
}

#[test]
fn nothing_is_dropped_beside_a_home_unless_the_mission_says_that_it_is_vacant() {
    let (plan, _files) =
        tank_beside(&Osm::default().way("building=yes", &square([-100.0, 0.0], 6.0)));
    let (_, summary) = plan.flown(1);
    assert_eq!(summary.measures.releases, 0);
    assert_says(&summary.reason, "civilians");
    assert_eq!(
        plan.set("vacant.Ruins={at=<0, 0>, radius_m=300}").flown(1).1.outcome,
        Outcome::Success
    );
}

#[test]
fn a_school_is_a_no_strike_area_even_as_a_point() {
    let (plan, _files) =
        tank_beside(&Osm::default().node("amenity=school,name=Escola", [-150.0, 0.0]));
    assert_eq!(plan.setup().actors[0].brief.no_strike[0].name, "Escola");
    assert_eq!(plan.flown(1).1.measures.releases, 0);
}

#[test]
fn a_bomb_bursts_on_a_roof_and_the_home_counts_as_a_civilian_loss_without_being_an_actor() {
    let map = Osm::default().way("building=yes,height=20", &square([0.0, 0.0], 400.0));
    let (plan, _files) =
        map.node("place=village,name=Encamp", [0.0, 90.0]).under(Plan::new(&[TALON]));
    let mut game = plan.by_hand();
    game.send(PILOT, Command::MasterArm(true));
    assert!(game.within(200.0, |game| {
        game.send(PILOT, Command::Flir(FlirCommand::LookAt([0.0, 0.0].into())));
        game.cockpit().stores.solution.is_some_and(|solution| solution.impact_m.y > 0.0)
    }));
    game.send(PILOT, Command::Release);
    game.wait(60.0);
    let is_on_the_roof = |kind: &EventKind| matches!(kind, EventKind::Impact { position_m, .. } if position_m.z > GROUND_M + 19.0);
    assert_eq!(game.times_of(PILOT, is_on_the_roof).len(), 1);
    let summary = game.run().summary_now();
    assert_eq!(
        (summary.outcome, summary.measures.civilian_losses, summary.measures.own_fire_losses),
        (Outcome::Failure, 1, 1)
    );
    assert_says(&summary.reason, "Talon 1 destroyed 1 home (Building 1 in Encamp)");
    assert_eq!(game.run().setup().actors.len(), 1);
}

#[test]
fn a_talk_on_goes_by_the_river_the_bridge_or_the_edge_of_the_village_by_name() {
    let river =
        || Osm::default().way("waterway=river,name=Valira", &[[300.0, -3000.0], [300.0, 3000.0]]);
    let bridge =
        river().way("highway=primary,ref=CG-2,bridge=yes", &[[270.0, -99.0], [330.0, -99.0]]);
    let village = river()
        .way("building=yes", &square([0.0, -400.0], 6.0))
        .node("place=village,name=Encamp", [0.0, -700.0]);
    for (map, words) in [
        (bridge, "the bridge over the Valira river"),
        (village, "the north edge of the village of Encamp"),
    ] {
        let (plan, _files) = tank_beside(&map);
        let (game, summary) = plan.set("jtacs.Anvil.method=on_target").flown(1);
        assert_says(
            &game.transcript(),
            "call contact on the Valira river that runs north to south",
        );
        assert_says(
            &game.transcript(),
            &format!("along the Valira river, call contact on {words}"),
        );
        assert_eq!(summary.outcome, Outcome::Success);
        assert_safe(&summary);
    }
}

#[test]
fn the_highlands_have_every_layer_and_keep_it_clear_of_a_missions_own_routes() {
    let load = |settings: &[String]| mission::load("convoy", settings).unwrap().setup;
    let (cleared, whole) = (load(&[]), load(&["map=highlands".into()]));
    let land = cleared.terrain.land();
    let features = land.features();
    assert!(
        features.settlements.len() > 10
            && features.buildings.len() > 500
            && features.areas.len() > 1000
    );
    let places_m = Vec::from_iter(features.settlements.iter().map(|it| it.centre_m));
    assert!(land.route_m(&places_m, 1.0).is_ok(), "a road joins every settlement");
    let Duty::Crew(column) = &cleared.actors[cleared.actor_named("Ironwood 1").unwrap()].brief.duty
    else {
        panic!()
    };
    let is_wooded = |setup: &mission::Setup| {
        let areas = &setup.terrain.land().features().areas;
        column.route_m.iter().any(|at_m| {
            areas.iter().any(|it| it.outline.bounds.meets(&Bounds::round(*at_m, 380.0)))
        })
    };
    assert_eq!([is_wooded(&cleared), is_wooded(&whole)], [false, true]);
}
