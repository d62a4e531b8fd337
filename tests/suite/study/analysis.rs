//! Made-up rows with known answers, through to the table and the page.

use std::sync::Arc;

use talkon::run::Outcome;
use talkon::study::report::{self, words};
use talkon::study::{self, FIRST_KILL, Folder, Record, Results, RunId, SUCCESS, Sample, Study};

use super::{Desk, STUDY, assert_says};

/// A real run's record, rewritten for each run. A success has a kill at 10 s, of the mission's 40.
fn results(text: &str, outcome: impl Fn(&Study, RunId) -> Outcome) -> Results {
    let study = Arc::new(Desk::new(STUDY).load(&format!("mission = 'm.toml'\n{text}")).unwrap());
    let pattern = study.fly(RunId { cell: 0, replication: 0 }).row;
    let mut results = Results::new(&study);
    for id in study.design().runs() {
        let mut row = pattern.clone();
        (row.id, row.outcome) = (id, outcome(&study, id));
        let first_kill_s = (row.outcome == Outcome::Success).then_some(10.0);
        row.flown.as_mut().unwrap().measures.time_to_first_kill_s = first_kill_s;
        let record =
            Record { errors: Vec::new(), row, blocked_s: vec![("was lost in thought".into(), 3)] };
        results.add(record.clone());
        results.add(record);
    }
    results
}

fn won(success: bool) -> Outcome {
    if success { Outcome::Success } else { Outcome::Failure }
}

#[test]
fn a_column_of_the_table_has_one_precision() {
    let text = "replications = 30\n[factors]\nradio.delay_s = [1, 0.25]";
    let results = results(text, |_, id| won(id.cell == 0));
    let table = report::table(&results, &study::compare(&results));
    for words in [" 1.00 ", " 0.25 ", "100.0% (88.4 to 100.0)", "0.0% (under 9.5)"] {
        assert_says(&table, words);
    }
}

#[test]
fn the_table_and_the_page_give_the_known_answers() {
    let text = "replications = 400\n[factors]\njtacs.Anvil.control_type = [2, 3]";
    let results = results(text, |_, id| won([0..280, 12..324][id.cell].contains(&id.replication)));
    let comparisons = study::compare(&results);
    for shown in [report::table(&results, &comparisons), report::page(&results, &comparisons)] {
        let figures = ["70.0%", "65.3 to 74.3", "73.7 to 81.8", "under 0.75", "120 never"];
        figures.into_iter().for_each(|words| assert_says(&shown, words));
        ["+8.0 points", "4.5 to 11.8", "2.1e-5"].into_iter().for_each(|it| assert_says(&shown, it));
    }
    // Never is the 40 s limit, so 8% more kills at 10 s bring the mean forward, not back.
    let wait = comparisons.iter().find(|it| it.measure.name == FIRST_KILL.name).unwrap();
    assert_eq!(wait.difference.value, -2.4);
    assert_eq!(wait.family, 1, "no other measure varies");
    assert_eq!(wait.restriction_s, Some(40.0));
    let blocked = results.blocked["was lost in thought"];
    assert_eq!((blocked.runs, blocked.seconds, blocked.seconds_in_failures), (800, 2400, 3 * 208));
}

#[test]
fn a_main_effect_averages_the_other_factor_and_a_fault_drops_only_its_pairs() {
    let text = "replications = 11\n[factors]\nstep_s = [0.1, 0.2]\nweather.wind_kt = [0, 5]";
    let results = results(text, |_, id| match id {
        RunId { cell: 0, replication: 10 } => Outcome::Fault,
        _ => won(id.cell == 3),
    });
    let effects = Sample::new(&results, SUCCESS).main_effect(0);
    let effects: Vec<_> = effects.iter().map(|it| it.estimate.map(|it| (it.n, it.value))).collect();
    assert_eq!(effects, [Some((10, 0.0)), Some((11, 0.5))]);
    let comparisons = study::compare(&results);
    let facts = comparisons[..3]
        .iter()
        .map(|it| (words::contrast(it), it.difference.n, it.difference.value));
    let expected = [("on average", 10, 0.5), ("wind_kt 0", 10, 0.0), ("wind_kt 5", 11, 1.0)];
    let expected = expected.map(|(at, n, value)| (format!("step_s 0.1 to 0.2 ({at})"), n, value));
    assert_eq!(facts.collect::<Vec<_>>(), expected);
    assert_eq!(comparisons[0].family, 6);
    assert_says(&report::page(&results, &comparisons), "<b>A fault</b>");
}

#[test]
fn a_hypercube_finds_the_factor_that_matters() {
    let text = "replications = 1\ndesign = 'latin_hypercube'\ncells = 24\n[factors]\n\
        weather.wind_kt = { from = 0, to = 20 }\nradio.delay_s = { from = 0, to = 1 }";
    let results = results(text, |study, id| won(study.design().cells[id.cell][0] < 12));
    let comparisons = study::compare(&results);
    // The line through this step falls by more than a rate can.
    assert!(comparisons[0].is_clear() && comparisons[0].difference.value == -1.0);
    let [low, high] = comparisons[0].interval.unwrap();
    assert!(low == -1.0 && high > -0.9);
    assert!(!comparisons[1].is_clear());
    let effects = Sample::new(&results, SUCCESS).main_effect(0);
    let rates = effects.into_iter().map(|it| it.estimate.unwrap().value);
    assert_eq!(rates.collect::<Vec<_>>(), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn no_rate_is_printed_outside_what_is_possible_and_sameness_is_not_certainty() {
    let text = "replications = 2\n[factors]\nstep_s = [0.1, 0.2]\nweather.wind_kt = [0, 5]";
    let results = results(text, |_, id| won((id.cell, id.replication) == (3, 0)));
    let comparisons = study::compare(&results);
    for comparison in comparisons.iter().filter(|it| it.measure.kind == study::Kind::Rate) {
        let [low, high] = comparison.joint_interval.unwrap();
        assert!([-low, high].iter().all(|reach| (0.5..=1.0).contains(reach)));
    }
    assert_says(&report::table(&results, &comparisons), "0.00 (too few runs)");
    assert!(!comparisons.iter().any(|it| it.is_clear()));
}

#[test]
fn rounding_never_closes_an_interval() {
    let results = results("replications = 20000", |_, id| won(id.replication == 0));
    assert_eq!(words::estimate(&results, SUCCESS, 0), ["0.005%", "0.000 to 0.028"]);
    let losses = study::MEASURES.iter().find(|it| it.name == "fratricides").unwrap();
    assert_eq!(words::estimate(&results, losses, 0), ["0.00000", "0.00000 to 0.00073"]);
}

#[test]
fn a_panic_is_a_counted_row_and_the_rest_go_on() {
    let desk = Desk::new(STUDY);
    let study = Arc::new(desk.load(STUDY).unwrap());
    let folder = Folder::claim(&study, &desk.path("out"), false).unwrap();
    let (runs, mut save) = (Vec::from_iter(study.design().runs()), folder.saver("test").unwrap());
    let fly =
        |id: RunId| if id.cell == 1 { panic!("cell {} broke", id.cell) } else { study.fly(id) };
    study::fly_all(study.design(), &runs, 2, fly, |record| save(&record)).unwrap();
    study::publish(&Results::read(&study, &folder).unwrap(), &folder).unwrap();

    let rows = desk.table("out/runs.csv");
    let faults: Vec<_> = rows.iter().filter(|row| row["outcome"] == "fault").collect();
    assert_eq!((rows.len(), faults.len()), (12, 3));
    assert_eq!(faults[0]["reason"], "The program panicked: cell 1 broke.");
    assert_eq!((&*faults[0]["seed"], &*faults[0]["hostile_losses"]), ("1000001", ""));
    let page = desk.read("out/report.html");
    assert_says(&page, "3 runs ended in a fault");
    assert!(!page.contains("NaN"));
}
