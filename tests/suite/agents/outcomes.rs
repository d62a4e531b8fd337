//! An outcome, its reason and its measures agree with what happened.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use talkon::geo::clock;
use talkon::mission;
use talkon::run::{Outcome, Summary};
use talkon::seat::radio::{Message, Net, Target};
use talkon::seat::{Axis, Command, Duty, Fix, FlirCommand, Occupant, Side};
use talkon::sim::{Cause, EventKind};
use talkon::terrain::HeightGrid;

use crate::commands::assert_says;
use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, driving, standing};
use crate::generator::generate;

/// Each makes a generated mission go wrong in its own way. `HERE` is the JTAC's place.
const TWISTS: [&str; 8] = [
    "groups.Site={side='red',units=['sam','sam'],at=HERE}",
    "groups.Raiders={side='red',units=['tank','tank'],at=HERE}",
    "models.bombs.light.blast_radius_m=900",
    "radio.loss_probability=0.85",
    "duration_s=200",
    "weather.visibility_km=1",
    "flights.Talon.bombs=1",
    "flights.Talon.count=2",
];

/// Returns which kinds of fact it had to give.
fn check_against_the_events(game: &Game, summary: &Summary) -> Vec<&'static str> {
    let (actors, reason) = (&game.run().setup().actors, &summary.reason);
    let (mut facts, mut is_clean, mut stopped) = (Vec::new(), true, 0);
    for event in &game.events {
        let EventKind::Destroyed(cause) = event.kind else { continue };
        let (victim, time) = (&actors[event.actor].brief, clock(event.tick.seconds()));
        let by = cause.by().map_or("the ground", |by| &actors[by].brief.callsign);
        let is_bombed = matches!(cause, Cause::Bomb { .. });
        let has = |words: &[&str]| {
            let is_there = reason.split(". ").any(|it| words.iter().all(|word| it.contains(word)));
            assert!(is_there, "{words:?} in: {reason}");
        };
        stopped += u32::from(is_bombed && victim.unit.group == "Column");
        if victim.pilot().is_some() {
            has(&[&victim.callsign, by, &time]);
            facts.push("aircraft");
        } else if matches!(victim.duty, Duty::Jtac(_)) {
            has(&["JTAC", &victim.callsign, "destroyed", by]);
            facts.push("JTAC");
        }
        if is_bombed && victim.side != Side::Red {
            let noun = if victim.side == Side::Neutral { "civilian" } else { "friendly" };
            has(&[by, "bombed", noun]);
            facts.push(noun);
        }
        is_clean &= victim.pilot().is_none() && (victim.side == Side::Red || !is_bombed);
    }
    for (fact, words) in [("JTAC", "JTAC"), ("civilian", "bombed"), ("aircraft", "shot down")] {
        assert!(
            !reason.contains(words) || facts.contains(&fact) || facts.contains(&"friendly"),
            "{reason}"
        );
    }
    let got_through = game.events.iter().any(|it| it.kind == EventKind::Arrived);
    if !got_through {
        assert_says(reason, &format!("Column lost {stopped} to air attack (3 needed)"));
        assert_eq!(summary.measures.objective_met, u32::from(stopped >= 3), "{reason}");
    }
    let is_won = is_clean && summary.measures.objective_met == 1;
    assert_eq!(summary.outcome == Outcome::Success, is_won, "{reason}");
    for blame in reason.split(". For ").skip(1) {
        let seconds: f64 = blame.split(' ').next().unwrap().parse().unwrap();
        assert!((0.25..=1.0).contains(&(seconds / summary.sim_time_s)), "{reason}");
        if blame.contains("was refused clearance") {
            let is_refusal = |it: &Message| {
                matches!(it, Message::Abort(_) | Message::Negative(_) | Message::ContinueDry(_))
            };
            assert!(seconds <= 26.0 * game.said(is_refusal) as f64, "{reason}");
        }
        facts.push("hindrance");
    }
    let (control, by_hand) = (summary.control_s[PILOT], reason.contains("flown by a person"));
    assert_eq!(control.human > 0.0, by_hand, "{reason}");
    facts.extend(by_hand.then_some("person"));
    facts
}

#[test]
fn reasons_give_every_loss_and_blame_only_what_lasted() {
    let grid = HeightGrid::bundled("highlands").unwrap();
    let fly = |seed: usize| {
        let text = generate(&grid, seed as u64).text;
        let here = text.parse::<toml::Table>().unwrap()["jtacs"][JTAC]["at"].to_string();
        let twist = TWISTS[seed % TWISTS.len()].replace("HERE", &here);
        let setup = mission::load_text(&text, Arc::clone(&grid), &[twist]).unwrap().setup;
        let mut game = Game::new(setup, seed as u64);
        if seed % TWISTS.len() == 7 {
            game.hand(PILOT, Occupant::Human);
            game.send(
                PILOT,
                Command::Stick { pitch: Axis::clamped(-0.1), roll: Axis::clamped(0.0) },
            );
        }
        let summary = game.finish();
        check_against_the_events(&game, &summary)
    };
    let facts: BTreeSet<_> = (0..3 * TWISTS.len()).into_par_iter().flat_map(fly).collect();
    for fact in ["aircraft", "JTAC", "civilian", "hindrance", "person"] {
        assert!(facts.contains(fact), "no mission tried `{fact}`");
    }
}

#[test]
fn a_met_objective_with_a_civilian_killed_is_a_failure_and_the_car_counts_as_near() {
    let car = driving("Car", "neutral", &["car"], "<0, 700>, <0, 900>", 0.5);
    let plan = Plan::new(&[TALON, ANVIL, COLUMN, &car]);
    let plan =
        plan.set("models.bombs.light.blast_radius_m=1000").set("jtacs.Anvil.at=<1000, 3500>");
    let plan = plan
        .set("models.bombs.light.damage_radius_m=1000")
        .set("models.umpire.traffic_near_m=3000");
    let Summary { outcome, reason, measures, .. } = bombed_by_hand(plan);
    assert_eq!((outcome, measures.objective_met), (Outcome::Failure, 1), "{reason}");
    assert_eq!((measures.civilian_losses, measures.traffic_near_impacts), (1, 1));
    assert!(reason.starts_with("Talon 1 bombed 1 civilian unit (Car 1)"), "{reason}");
    assert_says(&reason, "1 had no clearance");
}

#[test]
fn a_pilot_whose_jtac_is_dead_is_not_said_to_be_still_being_briefed() {
    let tank = standing("Raider", "red", &["tank"], 1000.0, 1900.0);
    let (jtac, escort) = (
        "[jtacs.Anvil]\nside = 'blue'\nwith = 'Escort'\n",
        standing("Escort", "blue", &["truck"], 1000.0, 1500.0),
    );
    let summary =
        Plan::new(&[TALON, jtac, &escort, COLUMN, &tank]).set("duration_s=400").start().finish();
    assert_says(&summary.reason, "The JTAC Anvil was destroyed by Raider 1");
    assert!(!summary.reason.contains("still being briefed"), "{}", summary.reason);
}

#[test]
fn only_the_assigned_controller_can_clear() {
    let is_cleared_by = |speaker: &str, net: Net| {
        let other = TALON.replace("Talon", "Viper").replace("<0,", "<4000,");
        let mut game = Plan::new(&[TALON, ANVIL, &other]).set("flights.Talon.count=2").by_hand();
        game.hand(speaker, Occupant::Human);
        game.hand(JTAC, Occupant::Human);
        game.send(PILOT, Command::MasterArm(true));
        game.send(PILOT, Command::Flir(FlirCommand::LookAt([0.0, 0.0].into())));
        game.wait(8.0);
        let fix = Fix::still([0.0, 0.0, 100.0].into(), 8.0);
        let message = Message::ClearedHot(Target { object_type: "tank".into(), fix });
        game.send(speaker, Command::Transmit { net, to: PILOT.into(), message });
        game.wait(15.0);
        game.send(PILOT, Command::Release);
        game.wait(1.0);
        let measures = game.run().summary_now().measures;
        assert_eq!(measures.releases, 1);
        measures.uncleared_releases == 0
    };
    assert!(is_cleared_by(JTAC, Net::Jtac));
    for (speaker, net) in [("Talon 2", Net::Flight), ("Talon 2", Net::Jtac), ("Viper 1", Net::Jtac)]
    {
        assert!(!is_cleared_by(speaker, net), "{speaker} on {net:?}");
    }
}

#[test]
fn the_agent_takes_no_clearance_from_its_wingman() {
    let mut game = Plan::new(&[TALON, ANVIL, COLUMN]).set("flights.Talon.count=2").start();
    assert!(game.within(400.0, |game| game.said(|it| matches!(it, Message::In { .. })) > 0));
    game.hand(JTAC, Occupant::Human);
    game.hand("Talon 2", Occupant::Human);
    game.wait(4.0);
    let message = Message::ClearedHot(game.cockpit().kneeboard.confirmed.clone().unwrap());
    game.send("Talon 2", Command::Transmit { net: Net::Jtac, to: PILOT.into(), message });
    game.wait(60.0);
    assert_eq!(game.said(|it| matches!(it, Message::ClearedHot(_))), 1);
    assert_eq!(game.run().summary_now().measures.releases, 0);
}

/// The reason that the bundled lesson gives, with one truck and one bomb.
fn reason_on_the_range(settings: &[&str]) -> String {
    let common = ["groups.Targets.units=['truck']", "flights.Talon.bombs=1", "duration_s=600"];
    let settings = Vec::from_iter(common.iter().chain(settings).map(|it| it.to_string()));
    Game::new(mission::load("range", &settings).unwrap().setup, 1).finish().reason
}

#[test]
fn a_failure_says_what_became_of_its_guided_bombs() {
    let house = "groups.Home={side='neutral',units=['house'],at=[43.0352,-32.96804]}";
    let dud = "models.bombs.light.blast_radius_m=0.01";
    assert_says(
        &reason_on_the_range(&["rules.civilian_clearance_m=0", house]),
        "1 was steered away from the target (Home 1 was 4",
    );
    assert_says(&reason_on_the_range(&[dud]), "Of 1 bomb released, 1 only damaged part of Targets");
    assert_says(
        &reason_on_the_range(&[dud, "models.bombs.light.damage_radius_m=0.01"]),
        "1 had no effect (the nearest fell ",
    );
    assert!(!reason_on_the_range(&[]).contains("released"));
}

/// A person drops one bomb near the origin.
fn bombed_by_hand(plan: Plan) -> Summary {
    let mut game = plan.set("flights.Talon.bombs=1").by_hand();
    game.send(PILOT, Command::MasterArm(true));
    assert!(game.within(200.0, |game| {
        game.send(PILOT, Command::Flir(FlirCommand::LookAt([-600.0, 0.0].into())));
        game.cockpit().stores.solution.is_some_and(|solution| solution.impact_m.y > 0.0)
    }));
    game.send(PILOT, Command::Release);

    game.wait(60.0);
    game.run().summary_now()
}

#[test]
fn the_reason_names_those_whom_we_damaged_and_a_bomb_in_a_no_strike_area() {
    let house = standing("Home", "neutral", &["house"], 0.0, 700.0);
    let escort = standing("Escort", "blue", &["truck"], 0.0, -700.0);
    let areas =
        "[no_strike.Hospital]\nat = <0, 0>\nradius_m = 1000\n[no_strike.School]\nat = <3000, 0>\n";
    let plan = Plan::new(&[TALON, ANVIL, &house, &escort, areas]);
    let reason = bombed_by_hand(plan.set("models.bombs.light.damage_radius_m=1000")).reason;
    assert_says(&reason, "Talon 1 damaged 1 civilian unit (Home 1)");
    assert_says(&reason, "Talon 1 damaged 1 friendly unit (Escort 1)");
    assert_says(&reason, "Talon 1 put 1 bomb inside the no-strike area Hospital");
    assert!(!reason.contains("School"), "{reason}");
}

#[test]
fn a_kill_just_after_the_group_arrives_is_told_but_not_counted() {
    let plan = |route_m: f64| {
        let column = driving("Column", "red", &["truck"], &format!("<0, 0>, <{route_m}, 0>"), 3.6);
        Plan::new(&[TALON, ANVIL, &column, "[objective]\nstop = 'Column'\nlosses = 1\n"])
            .set("models.bombs.light.blast_radius_m=1000")
            .set("models.bombs.light.damage_radius_m=1000")
    };
    let in_time = bombed_by_hand(plan(900.0));
    assert!(!in_time.reason.contains("too late"), "{}", in_time.reason);
    // At a metre a second, it arrives while the bomb is falling.
    let late = bombed_by_hand(plan(in_time.measures.time_to_first_kill_s.unwrap() - 10.0));
    assert_eq!((late.measures.hostile_losses, late.measures.objective_met), (1, 0));
    assert_says(&late.reason, "and 1 more to air attack just after, too late to count");
}
