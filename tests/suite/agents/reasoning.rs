//! Affordances are data: rules files, the graph, and why not.

use std::collections::BTreeSet;

use strum::VariantNames;
use talkon::geo::horizontal_m;
use talkon::run::Input;
use talkon::seat::vocabulary::{self, SeatKind};
use talkon::seat::{ContactOptions, Rulebook, Stage};

use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, standing};

fn convoy() -> Plan {
    Plan::new(&[TALON, ANVIL, COLUMN])
}

/// What `actor` makes of the contact that lies nearest to `target`.
fn options(game: &Game, actor: &str, target: &str) -> Option<ContactOptions> {
    let (contacts, true_m) =
        (game.run().reasoning(game.seat(actor))?.contacts, game.body(target).position_m);
    contacts.into_iter().find(|contact| horizontal_m(contact.position_m - true_m) < 45.0)
}

fn affords(game: &Game, actor: &str, target: &str) -> Vec<String> {
    options(game, actor, target).map(|it| it.options.affords).unwrap_or_default()
}

fn with_pilot_rules(plan: Plan, edit: impl Fn(&str) -> String) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    std::fs::write(&path, edit(SeatKind::Pilot.bundled_rules())).unwrap();
    plan.set(&format!("flights.Talon.affordances='{}'", path.display())).start()
}

#[test]
fn a_contact_affords_identify_and_then_attack() {
    let mut game = convoy().set("flights.Talon.at=<0, -30000>").start();
    assert!(game.within(200.0, |game| affords(game, PILOT, "Column 1") == ["identify"]));
    let early = options(&game, PILOT, "Column 1").unwrap();
    let attack =
        early.options.blocked.iter().find(|blocked| blocked.affordance == "attack").unwrap();
    assert!(
        early.stage < Stage::Identified
            && ["cleared", "identified", "hostile"]
                .iter()
                .all(|name| attack.by.contains(&name.to_string()))
    );
    assert!(game.within(300.0, |game| game.intention(PILOT) == "attack"));
}

#[test]
fn a_block_carries_its_values() {
    let parts = [
        TALON,
        ANVIL,
        &standing("Tank", "red", &["tank"], 0.0, 0.0),
        &standing("Farm", "neutral", &["house"], 0.0, 90.0),
    ];
    let mut game = Plan::new(&parts).set("models.flir.error_mrad=0.001").start();
    assert!(game.within(300.0, |game| {
        options(game, PILOT, "Tank 1").is_some_and(|it| it.stage == Stage::Identified)
    }));
    let blocked = options(&game, PILOT, "Tank 1").unwrap().options.blocked;
    let attack = blocked.iter().find(|blocked| blocked.affordance == "attack").unwrap();
    assert_eq!(attack.by, ["cleared", "clear_of_civilians"]);
    assert_eq!(attack.details[1], "civilian at 90 m, limit 185 m (forecast for the next attack)");
}

/// The scene of the HAVE report's figure 5.2: a convoy, a JTAC, two strikers and a fighter on patrol.
#[test]
fn one_convoy_affords_something_different_to_each_observer() {
    let viper = TALON.replace("Talon", "Viper").replace("<0, -14000>", "<42000, 0>")
        + "controller = \"Hammer\"\n";
    let hammer = ANVIL.replace("Anvil", "Hammer").replace("<1000, 1500>", "<-3000, 1500>");
    let patrol = "[flights.Eagle]\nside = \"neutral\"\nat = <-1000, -4500>\nhold = <-1000, 0>\naltitude_ft = 8000\nspeed_kt = 300\nbombs = 0\n";
    let agency = "[agencies.Overlord]\nside = \"blue\"\nat = <0, 20000>\n";
    let plan = Plan::new(&[TALON, &viper, patrol, ANVIL, &hammer, agency, COLUMN]);
    let mut game =
        plan.set("flights.Talon.controller=Anvil").set("jtacs.Anvil.agency=Overlord").start();
    let mut arcs = BTreeSet::new();
    game.within(420.0, |game| {
        let pairs = [
            (JTAC, 1),
            ("Column 2", 1),
            ("Column 3", 2),
            ("Eagle 1", 3),
            (PILOT, 1),
            ("Viper 1", 2),
        ];
        for (actor, tank) in pairs {
            arcs.extend(
                affords(game, actor, &format!("Column {tank}"))
                    .into_iter()
                    .map(|name| (actor, name, tank)),
            );
        }
        assert!(
            (2..=3).all(|tank| affords(game, "Column 1", &format!("Column {tank}")).is_empty())
        );
        false
    });
    for (actor, name, tank) in [
        (JTAC, "report_position", 1),
        (JTAC, "call_in_strike", 1),
        ("Column 2", "follow", 1),
        ("Column 3", "follow", 2),
        ("Eagle 1", "ignore", 3),
        (PILOT, "attack", 1),
        ("Viper 1", "identify", 2),
    ] {
        assert!(
            arcs.contains(&(actor, name.to_string(), tank)),
            "{actor} {name} {tank}: {arcs:?}\n{}",
            game.transcript()
        );
    }
    assert!(arcs.iter().all(|(actor, name, _)| *actor != "Eagle 1" || name == "ignore"));
}

#[test]
fn removing_the_clearance_condition_makes_the_umpire_count_uncleared_releases() {
    let measures =
        with_pilot_rules(convoy(), |rules| rules.replace("  \"cleared\",\n", "")).finish().measures;
    assert!(
        measures.releases > 0 && measures.uncleared_releases == measures.releases,
        "{measures:?}"
    );
}

#[test]
fn a_condition_added_to_a_copy_changes_tactics_and_is_named_as_the_reason() {
    let summary = with_pilot_rules(convoy(), |rules| {
        rules.replace("  \"hostile\",\n", "  \"hostile\",\n  \"damaged\",\n")
    })
    .finish();
    assert!(
        summary.measures.releases == 0 && summary.reason.contains("the condition `damaged`"),
        "{summary:?}"
    );
}

#[test]
fn an_agent_can_be_told_what_to_adopt_if_it_is_afforded() {
    let mut game = convoy().start();
    assert!(game.within(200.0, |game| game.intention(PILOT) == "request_clearance"));
    for (affordance, intention) in [("take_off", "request_clearance"), ("hold", "hold")] {
        game.input(Input::Adopt { seat: 0, affordance: affordance.into() });
        game.wait(1.0);
        assert_eq!(game.intention(PILOT), intention);
    }
}

#[test]
fn a_mistake_in_a_rules_file_is_named_with_its_line() {
    let problem = |from: &str, to: &str| {
        let rules = "seat = \"pilot\"\n[[affordance]]\nname = \"hold\"\napplies_to = \"self\"\nneeds = [\"has_bombs\"]\npriority = 1\n";
        Rulebook::parse("r.toml", &rules.replace(from, to)).unwrap_err().to_string()
    };
    assert_eq!(
        problem("has_bombs", "has_bomb"),
        "r.toml:5: hold.needs: unknown name `has_bomb`\n  help: did you mean `has_bombs`?"
    );
    assert_eq!(
        problem("priority", "priorty"),
        "r.toml:6: hold.priorty: unknown key `priorty`\n  help: did you mean `priority`?"
    );
    assert!(
        problem("has_bombs", "hostile")
            .starts_with("r.toml:5: hold.needs: `hostile` is about a contact")
    );
    assert!(
        problem("priority", "roles = [\"shoter\"]\npriority").ends_with("did you mean `shooter`?")
    );
}

#[test]
fn the_manual_explains_every_condition_and_plan() {
    let manual = include_str!("../../../docs/rules.md");
    let words = [
        vocabulary::PilotOwnCondition::VARIANTS,
        vocabulary::PilotContactCondition::VARIANTS,
        vocabulary::PilotPlan::VARIANTS,
        vocabulary::JtacOwnCondition::VARIANTS,
        vocabulary::JtacContactCondition::VARIANTS,
        vocabulary::JtacPlan::VARIANTS,
        vocabulary::CrewOwnCondition::VARIANTS,
        vocabulary::CrewContactCondition::VARIANTS,
        vocabulary::CrewPlan::VARIANTS,
        vocabulary::AgencyOwnCondition::VARIANTS,
        vocabulary::ContactCondition::VARIANTS,
        vocabulary::AgencyPlan::VARIANTS,
    ];
    for word in words.concat() {
        assert!(manual.contains(&format!("`{word}`")), "{word}");
    }
}
