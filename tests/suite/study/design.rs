//! From a study file to its cells.

use talkon::seat::vocabulary::SeatKind;
use talkon::study::{BUNDLED, RunId, Study};

use super::{Desk, STUDY, assert_says};

const TOP: &str = "mission = 'm.toml'\nreplications = 2\n";

fn cells(study: &Study) -> Vec<String> {
    (0..study.design().cells.len()).map(|cell| study.design().describe(cell, None)).collect()
}

#[test]
fn every_bundled_study_is_valid() {
    for (name, _) in BUNDLED {
        assert!(Study::load(name).unwrap().design().run_count() > 1);
    }
}

#[test]
fn a_factorial_has_every_combination_however_its_keys_are_written() {
    let desk = Desk::new(STUDY);
    let quoted = desk.load(STUDY).unwrap();
    assert_eq!(
        cells(&quoted)[1..3],
        ["control_type 2, visibility_km 30.5", "control_type 3, visibility_km 5"]
    );
    let bare = STUDY.replace("\"jtacs.Anvil.control_type\"", "jtacs.Anvil.control_type");
    let saved_by_notepad = format!("\u{feff}# A comment\n{bare}").replace('\n', "\r\n");
    assert_eq!(desk.load(&saved_by_notepad).unwrap().identity(), quoted.identity());

    let typed = format!("design = ' Factorial'\n{}", STUDY.replace("= 3\n", "= 3.0\n"));
    assert_eq!(desk.load(&typed).unwrap().identity(), quoted.identity());

    let ranged = format!("{TOP}[factors]\nradio.delay_s = {{ from = 0, to = 0.3, levels = 4.0 }}");
    let delays = cells(&desk.load(&ranged).unwrap());
    assert_eq!(delays, ["delay_s 0.0", "delay_s 0.1", "delay_s 0.2", "delay_s 0.3"]);
}

#[test]
fn a_latin_hypercube_samples_each_stratum_once_and_shares_out_listed_levels() {
    let text = format!(
        "{TOP}design = 'latin_hypercube'\ncells = 12\n[factors]\n\
         weather.visibility_km = {{ from = 6, to = 30 }}\n\
         weather.wind_kt = {{ from = 1, to = 12, whole = true }}\n\
         jtacs.Anvil.control_type = [1, 2, 3]"
    );
    let desk = Desk::new(STUDY);
    let study = desk.load(&text).unwrap();
    let strata = |factor: usize, from: f64, width: f64| -> Vec<usize> {
        let value = |cell| study.design().levels(cell).nth(factor).unwrap().1.number().unwrap();
        (0..12).map(|cell| ((value(cell) - from) / width) as usize).collect()
    };
    let [haze, wind] = [strata(0, 6.0, 2.0), strata(1, 1.0, 1.0)];
    assert_ne!(haze, wind);
    for mut strata in [haze, wind] {
        strata.sort();
        assert_eq!(strata, Vec::from_iter(0..12));
    }
    assert_eq!([0, 1, 2].map(|level| study.design().cells_at(2, level).len()), [4; 3]);
    assert_eq!(cells(&desk.load(&text).unwrap()), cells(&study));
    let reseeded = desk.load(&format!("seed = 2\n{text}")).unwrap();
    assert_ne!(cells(&reseeded), cells(&study));
    let seeds = |study: &Study| -> Vec<u64> {
        study.design().runs().map(|id| study.design().seed_of(id).0).collect()
    };
    let all = std::collections::BTreeSet::from_iter([seeds(&study), seeds(&reseeded)].concat());
    assert_eq!(all.len(), 48, "every run has a seed of its own");
}

#[test]
fn rules_terrain_and_model_constants_are_factors_with_paths_from_the_study() {
    let desk = Desk::new(STUDY);
    let rules = SeatKind::Pilot.bundled_rules();
    desk.write("plans/usual.toml", rules);
    desk.write("plans/odd.toml", rules.replace("\"identify\"", "\"identify\" "));
    desk.write("plans/high/N44E010.hgt", vec![2; 2 * 1201 * 1201]);
    desk.write(
        "plans/s.toml",
        "mission = '../m.toml'\nreplications = 1\n[factors]\n\
         flights.Talon.affordances = ['usual.toml', 'odd.toml']\n\
         terrain = ['N44E010.hgt', 'high/N44E010.hgt']\nmodels.flir.identify_m = [3000, 6000]",
    );
    let load = || Study::load(desk.path("plans/s.toml").to_str().unwrap()).unwrap();
    let study = load();
    let facts = |cell| {
        let mission = study.mission(cell).unwrap();
        let ground_m = mission.setup.terrain.grid().highest_m();
        (
            ground_m,
            mission.setup.models.flir.identify_m,
            mission.sources.overrides[0].contains("odd"),
        )
    };
    assert_eq!([facts(0), facts(7)], [(257.0, 3000.0, false), (514.0, 6000.0, true)]);

    let id = RunId { cell: 7, replication: 0 };
    let row = study.fly(id).row;
    let reply = desk.run(&study.protocol.command(&row), 0);
    assert_says(&reply.out, &row.flown.unwrap().digest.to_string());
    desk.write("plans/odd.toml", format!("# Only a comment.\n{rules}"));
    assert_eq!(load().identity().mission, study.identity().mission);
    desk.write("plans/odd.toml", rules.replacen("priority = 110", "priority = 111", 1));
    assert_ne!(load().identity().mission, study.identity().mission);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let desk = Desk::new(STUDY);
    let many = format!("{:?}", Vec::from_iter(1..=101));
    let cases = [
        (
            "replicatons = 2".to_string(),
            ":3: replicatons: unknown key `replicatons`\n  help: did you mean `replications`?",
        ),
        ("seed = -1".into(), ":3: seed: -1 will not do"),
        ("cells = 4".into(), ":3: cells: a factorial design"),
        ("design = 'latin_hypercube'".into(), "`cells` is missing"),
        (
            "[factors]\nweather.visibilty_km = [5]".into(),
            ":4: weather.visibilty_km = 5: unknown key",
        ),
        (
            "[factors]\n\njtacs.Anvil.control_type = [2, 7]".into(),
            ":5: jtacs.Anvil.control_type = 7:",
        ),
        ("[factors]\nweather.wind_kt = []".into(), ":4: weather.wind_kt: a factor needs a list"),
        ("[factors]\nweather.wind_kt = 5".into(), "a fixed value goes in [set]"),
        ("[factors]\nweather.wind_kt = { from = 1, to = 5 }".into(), "`levels`"),
        ("[factors]\nweather.wind_kt = { from = 1, to = nan }".into(), "not a range"),
        ("[factors]\nterrain = ['N44E010.hgt', 3]".into(), ":4: terrain = 3:"),
        ("[factors]\nflights.Talon.affordances = ['no.toml']".into(), "there is no file"),
        ("[factors]\ngroups.Column.units = [['apc', 'apc'], ['apc']]".into(), "(in cell 2: units"),
        ("[set]\nstep_s = 0.2\n[factors]\nstep_s = [0.1]".into(), ":6: step_s is given twice"),
        (format!("[factors]\nstep_s = {many}\nduration_s = {many}"), "limit of 10000 cells"),
    ];
    for (text, words) in cases {
        assert_says(&desk.load(&format!("{TOP}{text}")).err().unwrap().to_string(), words);
    }
    let refusal = |text| desk.load(text).err().unwrap().to_string();
    assert_says(&refusal("mission = 'convy'\nreplications = 1"), "did you mean `convoy`?");
    assert_says(&refusal("mission = 'm.toml'\nreplications = 0"), ":2: replications");
}
