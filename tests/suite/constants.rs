//! The keys of `assets/models.toml`: each is published and checked, and none can break the program.

use std::ops::RangeInclusive;

use serde_json::Value;
use talkon::mission;
use talkon::mission::models::BUNDLED_MODELS;
use talkon::problem::Problems;

use crate::game::{ANVIL, COLUMN, Game, PILOT, Plan, TALON, driving, standing};
use crate::loading::{MISSION, problems};

/// With `TALON`, `ANVIL` and `COLUMN`, one of each kind of agent and of start.
const OTHERS: &str = r#"
[people]
forgetting = true
[runways.Field]
at = <-9000, -9000>
heading_deg = 90
[agencies.Overlord]
side = "blue"
at = <-9000, -8000>
[flights.Viper]
side = "blue"
runway = "Field"
altitude_ft = 15000
agency = "Overlord"
on_call = true
[groups.Owl]
side = "blue"
units = ["spotter"]
at = <0, 1000>
altitude_ft = 4000
speed_kmh = 250
reports_to = "Anvil"
"#;

/// A number, or a list of them.
struct Constant {
    path: Vec<String>,
    items: Option<usize>,
}

impl Constant {
    fn all() -> Vec<Self> {
        Self::under(&[], &toml::from_str(BUNDLED_MODELS).unwrap())
    }

    fn under(path: &[String], value: &Value) -> Vec<Self> {
        let inner = |(name, it): (&String, _)| Self::under(&[path, &[name.into()]].concat(), it);
        match value {
            Value::Object(table) => table.iter().flat_map(inner).collect(),
            Value::Array(items) => vec![Self { path: path.to_vec(), items: Some(items.len()) }],
            Value::Number(_) => vec![Self { path: path.to_vec(), items: None }],
            Value::Null | Value::Bool(_) | Value::String(_) => Vec::new(),
        }
    }

    fn range(&self) -> RangeInclusive<f64> {
        mission::range_of_constant(self.path.last().unwrap())
    }

    fn set_to(&self, number: f64) -> String {
        let list = |count| format!("[{}]", vec![number.to_string(); count].join(", "));
        format!("models.{}={}", self.path.join("."), self.items.map_or(number.to_string(), list))
    }
}

fn crowded() -> Plan {
    let site = standing("Site", "red", &["sam", "aaa"], 0.0, -6_000.0);
    let cars = driving("Cars", "neutral", &["car", "bus"], "<500, 0>, <-3000, 0>", 40.0);
    let troops = standing("Troops", "blue", &["tank"], -1_000.0, 900.0);
    (Plan::new(&[TALON, ANVIL, COLUMN, &site, &cars, &troops, OTHERS]))
        .set("flights.Talon.count=2")
        .set("jtacs.Anvil.agency=Overlord")
}

/// The mission itself can be at fault, as when a bomb is too heavy to carry. The settings are then
/// halved, until each is flown or is alone.
fn fly_with(settings: &[String]) {
    match settings.iter().fold(crowded(), |plan, setting| plan.set(setting)).load() {
        Ok(setup) => Game::new(setup, 1).wait(20.0),
        Err(Problems(problems)) if settings.len() == 1 => {
            assert!(problems.iter().all(|it| !it.file.starts_with("--set")), "{problems:?}");
        }
        Err(_) => settings.chunks(settings.len().div_ceil(2)).for_each(fly_with),
    }
}

#[test]
fn every_constant_can_be_flown_at_each_end_of_its_range() {
    const BATCHES: usize = 16;
    let constants = Constant::all();
    for end in [RangeInclusive::start, RangeInclusive::end] {
        for batch in 0..BATCHES {
            let some = constants.iter().skip(batch).step_by(BATCHES);
            let settings: Vec<_> = some.map(|it| it.set_to(*end(&it.range()))).collect();
            println!("{settings:?}");
            fly_with(&settings);
        }
    }
}

#[test]
fn every_constant_is_refused_beyond_its_range() {
    let beyond: [fn(RangeInclusive<f64>) -> f64; 3] =
        [|it| it.start() - 1.0, |it| it.end() + 1.0, |_| f64::NAN];
    // Few enough that every problem is listed.
    for some in Constant::all().chunks(15) {
        for beyond in beyond {
            let settings: Vec<_> =
                some.iter().map(|it| it.set_to(beyond(it.range())).replace("NaN", "nan")).collect();
            let found = problems(MISSION, &Vec::from_iter(settings.iter().map(String::as_str)));
            for setting in &settings {
                assert!(found.iter().any(|it| it.file.ends_with(setting)), "{setting}: {found:?}");
            }
        }
    }
}

#[test]
fn the_schema_lists_every_constant() {
    let schema: Value = serde_json::from_str(&mission::json_schema()).unwrap();
    for Constant { path, .. } in Constant::all() {
        let models = &schema["properties"]["models"];
        let listed = path.iter().fold(models, |table, name| &table["properties"][name]);
        assert!(listed.is_object(), "{path:?}");
    }
}

#[test]
fn the_constants_of_agents_and_the_autopilot_change_an_attack() {
    let plan = Plan::new(&[TALON, ANVIL, COLUMN]);
    let (usual, _) = plan.flown(1);
    for setting in [
        "pilot.contacts_weighed_per_s=1",
        "pilot.approach.final_s=40",
        "jtac.thinking_period_s=2",
        "crew.driving.gap_closing_s=1",
        "radio.words.nine_line=90",
        "guidance.navigation_gain=5",
        "autopilot.turning.gain_per_s=0.3",
    ] {
        let (changed, _) = plan.clone().set(&format!("models.{setting}")).flown(1);
        assert!(changed.events != usual.events, "{setting}");
    }
}

#[test]
fn the_umpires_constants_change_the_score_and_nothing_else() {
    let plan = Plan::new(&[TALON, ANVIL, COLUMN]);
    let (usual, lenient) = plan.flown(1);
    let (game, strict) = plan.set("models.umpire.pass_s=0").flown(1);
    assert!(game.run().frame() == usual.run().frame());
    assert_eq!(lenient.measures.uncleared_releases, 0);
    assert!(strict.measures.uncleared_releases > 0);
}

#[test]
fn a_flight_starts_at_the_spacing_that_is_set() {
    let plan = Plan::new(&[TALON]).set("flights.Talon.count=2");
    let setup = plan.set("models.aircraft.echelon_spacing_m=700").setup();
    let [lead, wingman] =
        [PILOT, "Talon 2"].map(|it| &setup.actors[setup.actor_named(it).unwrap()]);
    assert!(((lead.position_m - wingman.position_m).norm() - 700.0).abs() < 1e-6);
}
