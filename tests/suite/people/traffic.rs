//! Civilians' microrules and the trace of danger.

use talkon::seat::Turn;

use crate::game::{ANVIL, Game, Plan, TALON, driving, standing};

const CARS: [&str; 3] = ["Cars 1", "Cars 2", "Cars 3"];

/// Just after the only bomb has hit a truck beside the road, with cars driving towards it.
fn bombed(assignments: &[&str]) -> Game {
    let cars = driving("Cars", "neutral", &["car"; 3], "<-4500, -400>, <6000, -400>", 30.0);
    let plan = Plan::new(&[TALON, ANVIL, &cars, &standing("Truck", "red", &["truck"], 0.0, 0.0)])
        .set("groups.Cars.spacing_m=200")
        .set("flights.Talon.bombs=1");
    let mut game = assignments.iter().fold(plan, |plan, one| plan.set(one)).start();
    game.await_impact();
    game
}

fn nearest_m(game: &mut Game, seconds: f64) -> f64 {
    let mut nearest_m = f64::INFINITY;
    game.within(seconds, |game| {
        nearest_m = CARS.iter().map(|car| game.range_m(car, "Truck 1")).fold(nearest_m, f64::min);
        game.wait(2.0);
        false
    });
    nearest_m
}

#[test]
fn traffic_keeps_off_a_bombed_road_until_the_trace_has_faded() {
    let mut game = bombed(&[]);
    assert!(nearest_m(&mut game, 500.0) > 1800.0);
    assert!(CARS.iter().any(|car| !game.turns_s(car, Turn::Avoid).is_empty()));
    let mut minds = CARS.iter().map(|car| game.reasoning(car).state_of_mind().join("\n"));
    assert!(minds.any(|mind| mind.contains(", from the east")));
    assert!(nearest_m(&mut game, 2200.0) < 450.0);

    assert!(nearest_m(&mut bombed(&["models.danger.burst=0"]), 500.0) < 450.0);
}

#[test]
fn cars_near_a_burst_turn_round_and_those_past_it_hurry_on() {
    for (route, reaction, sign) in [
        ("[<-3000, -400>, <6000, -400>]", "flee", -1.0),
        ("[<-500, -900>, <6000, -900>]", "hurry_away", 1.0),
    ] {
        let mut game = bombed(&[&format!("groups.Cars.route={route}")]);
        game.wait(25.0);
        assert_eq!(game.intention("Cars 3"), reaction);
        assert!(sign * game.body("Cars 3").velocity_mps.x > 10.0, "{reaction}");
    }
}
