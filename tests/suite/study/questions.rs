//! Primary and own measures, named levels, offsets, and how many runs are flown.

use serde_json::Value;
use talkon::geo::horizontal_m;

use super::{Desk, assert_says};

const OWN: &str = r#"mission = "range"
replications = 2
primary = ["lost_s", "calls"]
[set]
duration_s = 420
[factors]
"radio.delay_s" = [0, 2]
[measures]
calls = { count = "radio", actor = "anvil", message = ["Cleared Hot", "talk_on"] }
early = { count = "radio", t = { to = 30 } }
lost_s = { first = "destroyed", side = "red" }
never_s = { first = "launch" }
height_m = { first = "release", actor = "Talon", value = "alt_m" }
west_deg = { last = "release", value = "lon_deg" }
hit = { any = "impact", miss_m = { to = 20 } }
"#;

#[test]
fn own_measures_agree_with_the_runs_events() {
    let desk = Desk::new(OWN);
    let printed = desk.run("talkon study s.toml --out out", 0).out;
    assert_says(&printed, "Difference in lost_s");
    let row = &desk.table("out/runs.csv")[3];
    let line = format!(
        "talkon run range --seed {} --set duration_s=420 --set radio.delay_s=2 --out one",
        row["seed"]
    );
    desk.run(&line, 0);
    let events: Vec<Value> =
        desk.read("one/events.jsonl").lines().map(|it| it.parse().unwrap()).collect();
    let of = |kind: &'static str| events.iter().filter(move |it| it["kind"] == kind);
    let is_counted = |it: &&Value| {
        it["actor"] == "Anvil"
            && ["cleared_hot", "talk_on"].iter().any(|kind| it["message"] == *kind)
    };
    let expected = [
        ("calls", of("radio").filter(is_counted).count() as f64),
        ("early", of("radio").filter(|it| it["t"].as_f64() <= Some(30.0)).count() as f64),
        ("lost_s", of("destroyed").next().expect("a kill")["t"].as_f64().unwrap()),
        ("height_m", of("release").next().unwrap()["alt_m"].as_f64().unwrap()),
        ("west_deg", of("release").next_back().unwrap()["lon_deg"].as_f64().unwrap()),
        ("hit", 1.0),
    ];
    for (name, value) in expected {
        assert!(
            value != 0.0 && row[name].parse() == Ok(value),
            "{name}: {} is not {value}",
            row[name]
        );
    }
    assert_eq!(row["never_s"], "");
    let cells = desk.table("out/cells.csv");
    let west = cells.iter().find(|it| it["measure"] == "west_deg").unwrap();
    assert!((west["estimate"].parse::<f64>().unwrap() + 33.0).abs() < 0.2);

    let comparisons = desk.table("out/comparisons.csv");
    let family = |name: &str| {
        comparisons.iter().find(|it| it["measure"] == name).map(|it| it["family"].as_str())
    };
    assert_eq!(
        ["lost_s", "calls", "never_s", "scout_reports"].map(family),
        [Some("2"), Some("2"), None, None]
    );
    let first = &comparisons[0];
    assert!(first["joint_high"].parse::<f64>().unwrap() >= first["high"].parse().unwrap());
    let page = desk.read("out/report.html");
    assert!(["class='answer'", "<svg", "<table"].map(|it| page.find(it).unwrap()).is_sorted());
}

#[test]
fn a_question_that_cannot_be_answered_is_refused_at_its_line() {
    let desk = Desk::new("");
    for (keys, words) in [
        ("primary = 'sucess'", "did you mean `success`"),
        ("precision = 3", "0.03"),
        ("precision = [0.1, 0.1]", "more figures"),
        ("precision = -1", "above zero"),
        ("rare = 'sim_time_s'", "a count or a rate"),
        ("rare = 'fratricides'", "100 replications"),
        ("measures.a = { count = 'radios' }", "did you mean `radio`"),
        ("measures.a = { count = 'radio', mesage = 'abort' }", "did you mean `message`"),
        ("measures.a = { count = 'radio', message = 'talkon' }", "did you mean `talk_on`"),
        ("measures.a = { first = 'destroyed', actor = 'Colum 1' }", "did you mean `Column 1`"),
        ("measures.a = { first = 'radio', value = 'text' }", "not a number"),
        ("measures.a = { message = 'abort' }", "one of `count`"),
        ("measures.a = { count = 'adopt', affordance = 'atack' }", "did you mean `attack`"),
        ("measures.a = { count = 'radio', message = [] }", "empty list"),
        ("measures.a = { any = 'impact', miss_m = { from = 50, to = 5 } }", "no range"),
        ("factors.seed = [{ name = 'x' }]", "there already"),
        ("factors.agents.Nobody = ['mine']", "Nobody"),
        ("measures.aborts = { count = 'radio' }", "there already"),
        ("factors.a = [{ name = 'x' }, 5]", "only some"),
        ("factors.a = [{ name = 'x' }, { name = 'x' }]", "one name"),
        ("factors.a = [{ name = 'x', weather.wind = 1 }]", "wind_kt"),
        ("set.groups.Farm.at = { from = 'Farm', bearing_deg = 0, distance_m = 5 }", "from itself"),
    ] {
        let problems = desk.load(&format!("mission = 'm.toml'\nreplications = 5\n{keys}")).err();
        let said = problems.unwrap_or_else(|| panic!("{keys} is taken")).to_string();
        assert_says(&said, words);
        assert_says(&said, "s.toml:3");
    }
}

#[test]
fn a_level_has_a_name_and_several_keys_and_a_distance_is_a_factor() {
    let desk = Desk::new("");
    let study = desk.load(
        r#"mission = "m.toml"
        replications = 1
        [set]
        "groups.Farm.at" = { from = "Anvil", bearing_deg = 90, distance_m = 1 }
        [factors]
        day = [{ name = "calm" }, { name = "foul", weather.wind_kt = 20, "radio.delay_s" = 2 }]
        "weather.visibility_km" = [{ name = "haze", value = 5 }]
        "groups.Farm.at.distance_m" = [200, 900]"#,
    );
    let study = study.unwrap();
    assert_eq!(study.design().describe(3, None), "day foul, visibility_km haze, distance_m 900");
    for (cell, delay_s, distance_m) in [(0, 0.0, 200.0), (3, 2.0, 900.0)] {
        let setup = study.mission(cell).unwrap().setup;
        let [jtac_m, farm_m] =
            ["Anvil", "Farm 1"].map(|it| setup.actors[setup.actor_named(it).unwrap()].position_m);
        assert!(
            (horizontal_m(farm_m - jtac_m) - distance_m).abs() < 0.5
                && farm_m.x - jtac_m.x > 0.99 * distance_m
        );
        assert_eq!([setup.radio.delay_s, setup.weather.visibility_m], [delay_s, 5000.0]);
    }
}

const NOISY: &str = r#"mission = "m.toml"
primary = "lost"
[set]
duration_s = 8
[factors]
"radio.loss_probability" = [0.1, 0.6]
[measures]
lost = { any = "unheard" }
"#;

#[test]
fn it_stops_at_its_precision_whatever_the_jobs_and_goes_on_if_given_more() {
    let desk = Desk::new(&format!("replications = 25\nprecision = 0.15\n{NOISY}"));
    assert_says(&desk.run("talkon study s.toml --dry-run", 0).out, "Needed: about");
    assert_says(&desk.run("talkon study s.toml --out two --jobs 2", 0).out, "were not enough");
    desk.write("s.toml", format!("replications = 2000\nprecision = 0.15\n{NOISY}"));
    let more = desk.run("talkon study s.toml --out two --jobs 2", 0);
    assert_says(&more.err, "Resuming: 50");
    assert_says(&more.out, "It stopped at");
    desk.run("talkon study s.toml --out one --jobs 1", 0);
    assert_eq!(desk.read("one/runs.csv"), desk.read("two/runs.csv"));
    let (runs, found) = (desk.table("one/runs.csv").len(), &desk.table("one/comparisons.csv")[0]);
    let [low, high] = ["low", "high"].map(|end| found[end].parse::<f64>().unwrap());
    assert!(
        (51..1000).contains(&runs) && high - low <= 0.3 && desk.rows_saved("two") == runs,
        "{runs}"
    );
}

#[test]
fn replications_can_be_added_to_any_design_and_taken_away_without_loss() {
    for design in ["", "design = 'latin_hypercube'\ncells = 4", "design = 'sobol'\ncells = 2"] {
        let desk = Desk::new("");
        let fly = |replications: usize, out: &str| {
            desk.write("s.toml", format!("replications = {replications}\n{design}\n{NOISY}"));
            assert!(
                !desk.run(&format!("talkon study s.toml --out {out}"), 0).out.contains("trusted")
            );
            desk.read(&format!("{out}/runs.csv"))
        };
        let (few, more) = (fly(2, "grown"), fly(3, "grown"));
        assert_eq!(more, fly(3, "whole"));
        assert_eq!(few, fly(2, "grown"));
        assert_eq!(desk.rows_saved("grown"), desk.rows_saved("whole"));
    }
}

#[test]
fn a_sobol_study_finds_the_factor_that_matters_and_where_it_bites() {
    let desk = Desk::new(
        r#"mission = "m.toml"
        design = "sobol"
        cells = 64
        replications = 2
        primary = "late"
        [factors]
        duration_s = { from = 1, to = 20 }
        "weather.visibility_km" = { from = 20, to = 30 }
        [measures]
        late = { any = "radio", t = { from = 12 } }"#,
    );
    assert_says(
        &desk.run("talkon study s.toml --out out", 0).out,
        "variance in late, counting interactions, duration_s",
    );
    let indices = desk.table("out/sensitivity.csv");
    let total = |row: usize| indices[row]["total"].parse::<f64>().unwrap();
    assert!(
        indices[0]["factor"] == "duration_s" && total(0) > 0.3 && total(1) < 0.05,
        "{indices:?}"
    );
    let region = &desk.table("out/regions.csv")[0];
    assert!(
        region["rule"].starts_with("duration_s ≥ 1") && !region["rule"].contains("and"),
        "{region:?}"
    );
}
