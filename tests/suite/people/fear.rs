//! Fear, morale and reinforcement.

use std::collections::BTreeSet;

use serde_json::Value;
use talkon::geo::closest_approach_m;
use talkon::seat::{Awareness, Duty, Status, Turn};

use super::bundled;
use crate::commands::{Desk, assert_says};
use crate::game::{Game, PILOT, assert_safe};

const REACTIONS: [&str; 4] = ["hide", "press_on", "scatter", "turn_back"];

fn survivors(game: &Game) -> Vec<String> {
    let members = (1..=6).map(|number| format!("Ironwood {number}"));
    members.filter(|name| game.status(name) == Status::Working).collect()
}

fn off_road_m(game: &Game, actor: &str) -> f64 {
    let Duty::Crew(crew) = &game.percept(actor).brief.duty else { panic!("{actor} has no road") };
    let here_m = game.body(actor).position_m.xy();
    let legs = crew.route_m.windows(2).map(|leg| [leg[0] - here_m, leg[1] - leg[0]]);
    legs.map(|[from_m, way_m]| closest_approach_m(from_m.push(0.0), way_m.push(0.0), 1.0))
        .fold(f64::INFINITY, f64::min)
}

fn fear(game: &Game, actor: &str) -> f64 {
    game.reasoning(actor).mood.unwrap().fear
}

#[test]
fn a_burst_frightens_the_nearest_most_and_the_fear_halves_in_its_half_life() {
    let mut game = bundled("convoy", &["models.doses.others_fleeing=0"], 1);
    game.wait(100.0);
    assert_eq!(fear(&game, "Ironwood 1"), 0.0);
    game.await_impact();
    let burst_m = game.percept(&survivors(&game)[0]).sights.last_explosion.unwrap().position_m;
    let mut crews = survivors(&game);
    crews.sort_by_key(|name| (game.body(name).position_m - burst_m).norm() as u32);
    let (nearest, furthest) = (&crews[0], &crews[crews.len() - 1]);
    let at_first = fear(&game, nearest);
    assert!(at_first > fear(&game, furthest) + 0.05 && fear(&game, furthest) > 0.1);
    assert!(game.reasoning(nearest).mood.unwrap().morale < 0.7);
    game.wait(45.0);
    assert!((fear(&game, nearest) - at_first / 2.0).abs() < 0.015);
}

#[test]
fn a_convoy_presses_on_scatters_hides_or_turns_back_differently_by_seed() {
    let mut met = BTreeSet::new();
    for (seed, nerve) in (1..=6).flat_map(|seed| [(seed, "steady"), (seed, "shaken")]) {
        let mut game = bundled("convoy", &[&format!("people.nerve={nerve}")], seed);
        game.await_impact();
        let crews = survivors(&game);
        let before: Vec<_> =
            crews.iter().map(|name| (game.intention(name), game.body(name))).collect();
        game.wait(30.0);
        for (name, (reaction, then)) in crews.iter().zip(before) {
            if game.intention(name) != reaction || !REACTIONS.contains(&reaction.as_str()) {
                continue;
            }
            // The road runs east.
            let moved_m = game.body(name).position_m - then.position_m;
            match reaction.as_str() {
                "turn_back" => assert!(moved_m.x < -30.0, "{seed} {name} {moved_m}"),
                "scatter" => assert!(off_road_m(&game, name) > 20.0, "{seed} {name}"),
                "hide" => assert!(moved_m.norm() > 30.0, "{seed} {name} {moved_m}"),
                _ => assert!(moved_m.x > -1.0, "{seed} {name} {moved_m}"),
            }
            met.insert(reaction);
        }
    }
    assert_eq!(Vec::from_iter(met), REACTIONS);
}

#[test]
fn a_fearless_convoy_never_reacts_and_the_sight_of_flight_adds_to_fear() {
    let summary = bundled("convoy", &["people.nerve=fearless"], 1).finish();
    assert!(summary.measures.fear_reactions == 0 && summary.measures.hostile_losses >= 3);
    let total_fear = |dose: &str| {
        let sets = ["people.nerve=shaken", &format!("models.doses.others_fleeing={dose}")];
        let mut game = bundled("convoy", &sets, 5);
        game.await_impact();
        game.wait(30.0);
        survivors(&game).iter().map(|name| fear(&game, name)).sum::<f64>()
    };
    assert!(total_fear("0.2") > total_fear("0") + 0.1);
}

#[test]
fn a_shaken_pilot_breaks_off_under_a_lock_that_a_fearless_one_ignores() {
    let breaks = |nerve: &str| {
        let mut game = bundled("sam-belt", &[&format!("flights.Talon.nerve={nerve}")], 1);
        assert_safe(&game.finish());
        assert_eq!(game.adopted(PILOT, "break_off"), !game.turns_s(PILOT, Turn::React).is_empty());
        game.adopted(PILOT, "break_off")
    };
    assert_eq!(["fearless", "shaken"].map(breaks), [false, true]);
}

#[test]
fn success_lifts_morale_and_reinforces_the_attack() {
    let utilities = |gain: &str| {
        let sets = ["models.doses.morale_success=0", &format!("models.doses.reinforcement={gain}")];
        let mut game = bundled("convoy", &sets, 1);
        [(); 2].map(|()| {
            assert!(game.within(600.0, |game| game.intention(PILOT) == "attack"));
            let mut utilities = game.reasoning(PILOT).utilities.into_iter();
            let attack = utilities.find(|one| one.affordance == "attack").unwrap();
            game.await_impact();
            attack.utility
        })
    };
    let ([first, unlearned], [_, learned]) = (utilities("0"), utilities("4"));
    assert!((unlearned - first).abs() < 0.2 && (learned - first - 2.0).abs() < 0.2);

    let mut game = bundled("convoy", &[], 1);
    game.await_impact();
    assert!(game.reasoning(PILOT).mood.unwrap().morale > 0.75);
}

#[test]
fn beliefs_are_tagged_with_their_level_of_awareness() {
    let (mut game, mut levels) = (bundled("convoy", &[], 1), Vec::new());
    game.within(150.0, |game| {
        let reasoning = game.reasoning(PILOT);
        levels.extend(reasoning.contacts.iter().map(|it| (it.contact.clone(), it.level)));
        game.wait(2.0);
        false
    });
    // It was told where its JTAC is, and reckons where the column is until it sees it.
    assert_eq!(levels[0].1, Awareness::Comprehension, "{}", levels[0].0);
    for level in [Awareness::Perception, Awareness::Projection] {
        assert!(levels.iter().any(|(_, held)| *held == level), "{level}");
    }
}

#[test]
fn shaken_and_forgetful_people_stay_safe() {
    for (name, _) in talkon::mission::BUNDLED {
        let summary = bundled(name, &["people.nerve=shaken", "people.forgetting=true"], 4).finish();
        assert_safe(&summary);
        let has_no_aim = summary.objectives.is_empty();
        assert!(summary.measures.releases > 0 || has_no_aim, "{name}: {}", summary.reason);
    }
}

#[test]
fn why_and_the_report_show_a_state_of_mind() {
    let desk = Desk::new();
    desk.talkon("run convoy --set duration_s=300 --out out", 0);
    let events = desk.events("out");
    let turn = events.iter().find(|it| it["kind"] == "mind" && it["what"] != "learn").unwrap();
    let (actor, text) = (turn["actor"].as_str().unwrap(), turn["text"].as_str().unwrap());
    let report = desk.read("out/report.html");
    assert_says(&report, "Fear, danger and memory");
    assert_says(&report, &format!("{actor} {text}"));

    let at = format!("{}", turn["t"].as_f64().unwrap() + 1.0);
    let why = |actor: &str, more: &[&str]| {
        let mut command = desk.command("why out");
        String::from_utf8(
            command.args(["--actor", actor, "--at", &at]).args(more).output().unwrap().stdout,
        )
        .unwrap()
    };
    for words in ["Fear 0.", "Utilities: ", "Believes (perception): a bomb burst"] {
        assert_says(&why(actor, &["--all"]), words);
    }
    let pilot: Value = serde_json::from_str(&why(PILOT, &["--json"])).unwrap();
    assert!(pilot["mood"]["morale"].as_f64() > Some(0.75), "{}", pilot["mood"]);
}
