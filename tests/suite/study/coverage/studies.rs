//! Whole studies of made-up runs, whose luck comes from their seeds as a real run's does. These
//! check what a study joins together: its seeds, restricted means, families, and main effects.

use std::fs;

use talkon::geo::{DiceKey, Seed};
use talkon::run::{self, Outcome};
use talkon::study::{self, Comparison, Design, Kind, Measure, Record, Results, Row, RunId};
use talkon::study::{MEASURES, SUCCESS, Sample, Study};

use super::laws::{self, LIMIT_S, Law};
use super::{Tally, holds};

const TRIALS: u64 = 500;

/// Each measure that varies, and the two laws between which the first factor moves it.
struct World {
    study: Study,
    pattern: Row,
    laws: Vec<(&'static Measure, [Law; 2])>,
}

impl World {
    fn new(design: &str, has_effect: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("s.toml");
        fs::write(&file, format!("mission = 'range'\n{design}\n[set]\nduration_s = 1")).unwrap();
        let study = Study::load_unchecked(file.to_str().unwrap()).unwrap();
        let mut pattern = study.fly(RunId { cell: 0, replication: 0 }).row;
        pattern.flown.as_mut().unwrap().time_limit_s = LIMIT_S;
        let count = |name: &str| laws::counts().into_iter().find(|it| it.name.contains(name));
        let laws = |after: bool| {
            let either = |first: f64, second: f64| if after { second } else { first };
            [
                ("success", Law::rate(either(0.97, 0.6))),
                ("sim_time_s", Law::wait("", either(0.002, 0.5), 0.0)),
                ("time_to_first_kill_s", Law::wait("", 0.2, either(0.0, 0.01))),
                ("time_to_first_release_s", Law::wait("", 0.002, either(0.03, 0.3))),
                ("fratricides", Law::poisson(either(0.005, 0.05))),
                ("aborts", count(if after { "geometric" } else { "five at once" }).unwrap()),
            ]
        };
        let named = |((name, first), (_, second))| {
            (MEASURES.iter().find(|it| it.name == name).unwrap(), [first, second])
        };
        let laws = laws(false).into_iter().zip(laws(has_effect)).map(named).collect();
        Self { study, pattern, laws }
    }

    fn design(&self) -> &Design {
        self.study.design()
    }

    /// From 0 at the factor's first level to 1 at its last.
    fn place(&self, cell: usize, factor: usize) -> f64 {
        let levels = &self.design().factors[factor].levels;
        let [first, last, own] = [0, levels.len() - 1, self.design().cells[cell][factor]]
            .map(|level| levels[level].number().unwrap());
        (own - first) / (last - first)
    }

    fn fly(&self, trial: u64) -> Results {
        let mut results = Results::new(&self.study);
        for id in self.design().runs() {
            let (mut row, seed) = (self.pattern.clone(), self.design().seed_of(id));
            row.id = id;
            for (measure, laws) in &self.laws {
                let mut dice = seed.dice(DiceKey::of(&measure.name), "luck", trial);
                let mut own = Seed(id.cell as u64).dice(DiceKey::of(&measure.name), "own", trial);
                // A change of level sends a few runs another way altogether.
                let turn = if dice.chance(0.1) { own.uniform() } else { 0.0 };
                let law = &laws[usize::from(dice.chance(self.place(id.cell, 0)))];
                put(&mut row, measure, law.draw((dice.uniform() + turn).fract()));
            }
            results.add(Record { errors: Vec::new(), row, blocked_s: Vec::new() });
        }
        results
    }

    /// Each cell's true mean.
    fn means(&self, laws: &[Law; 2], restriction_s: Option<f64>) -> Vec<f64> {
        let [first, second] = laws.each_ref().map(|it| it.mean_up_to(restriction_s.unwrap_or(1e9)));
        let cells = 0..self.design().cells.len();
        cells.map(|cell| first + (second - first) * self.place(cell, 0)).collect()
    }

    /// Only the first factor changes anything, and it does so along a straight line.
    fn truth(&self, comparison: &Comparison) -> Option<f64> {
        let (_, laws) = self.laws.iter().find(|(it, _)| it.name == comparison.measure.name)?;
        let most = comparison.restriction_s.unwrap_or(1e9);
        let is_first = comparison.change.starts_with(self.design().short_name(0));
        Some(if is_first { laws[1].mean_up_to(most) - laws[0].mean_up_to(most) } else { 0.0 })
    }

    fn tally(&self, name: &str) -> Tally {
        let mut tally = Tally::default();
        for trial in 0..TRIALS {
            let results = self.fly(trial);
            self.tally_comparisons(name, &study::compare(&results), &mut tally);
            for (measure, laws) in &self.laws {
                self.tally_estimates(name, &results, measure, laws, &mut tally);
            }
        }
        tally
    }

    fn tally_comparisons(&self, name: &str, comparisons: &[Comparison], tally: &mut Tally) {
        let (mut all_held, mut none_false) = ([true; 2], [true; 2]);
        for comparison in comparisons {
            let Comparison { measure, change, setting, difference, interval, .. } = comparison;
            if measure.kind == Kind::Rate {
                let ends = comparison.joint_interval.into_iter().flatten();
                assert!(ends.chain([difference.value]).all(|it| it.abs() <= 1.0));
            }
            let Some(truth) = self.truth(comparison) else { continue };
            let case = format!("{name}: {} from {change} ({setting})", measure.name);
            tally.case(case).add(difference.value, *interval, truth);
            let family = usize::from(measure.name != SUCCESS.name);
            all_held[family] &= holds(comparison.joint_interval, truth);
            none_false[family] &= !comparison.is_clear() || truth * difference.value > 0.0;
        }
        for (family, title) in ["success", "the others"].into_iter().enumerate() {
            tally.case(format!("{name}: all of {title} together")).count(all_held[family]);
            tally
                .case(format!("{name}: nothing falsely clear in {title}"))
                .count(none_false[family]);
        }
    }

    fn tally_estimates(
        &self,
        name: &str,
        results: &Results,
        measure: &Measure,
        laws: &[Law; 2],
        tally: &mut Tally,
    ) {
        let (design, sample) = (self.design(), Sample::new(results, measure));
        if measure.kind != Kind::Wait && design.replications >= 5 {
            for (cell, truth) in self.means(laws, None).into_iter().enumerate() {
                let found = results.estimate(measure, cell).unwrap();
                let case = tally.case(format!("{name}: {} in a cell", measure.name));
                case.add(found.value, found.interval, truth);
            }
        }
        let means = self.means(laws, sample.restriction_s);
        let (effects, levels) = (sample.main_effect(0), design.factors[0].levels.len());
        for (point, effect) in effects.iter().enumerate() {
            let within = |cell: &usize| design.cells[*cell][0] * effects.len() / levels == point;
            let cells: Vec<_> = (0..means.len()).filter(within).collect();
            let truth = cells.iter().map(|&cell| means[cell]).sum::<f64>() / cells.len() as f64;
            let found = effect.estimate.unwrap();
            let case = tally.case(format!("{name}: {} plotted at {}", measure.name, effect.label));
            case.add(found.value, found.interval, truth);
        }
    }
}

fn put(row: &mut Row, measure: &Measure, value: f64) {
    let flown = row.flown.as_mut().unwrap();
    match measure.name.as_str() {
        "success" => row.outcome = if value > 0.0 { Outcome::Success } else { Outcome::Failure },
        "sim_time_s" => flown.sim_time_s = value,
        name => {
            let value = Some(value).filter(|it| it.is_finite());
            run::Measure::named(name).put(&mut flown.measures, value).unwrap();
        }
    }
}

const FACTORS: &str = "[factors]\nradio.delay_s = [0, 1]\nweather.wind_kt = [0, 5]";
const RANGES: &str = "design = 'latin_hypercube'\n[factors]\nradio.delay_s = { from = 0, to = 1 }\n\
    weather.wind_kt = { from = 0, to = 20 }\nweather.visibility_km = [10, 20]";

#[test]
fn every_interval_of_a_factorial_holds() {
    let world =
        |size, has_effect| World::new(&format!("replications = {size}\n{FACTORS}"), has_effect);
    world(5, true).tally("4 cells of 5").assert_all_hold();
    world(30, false).tally("4 alike cells of 30").assert_all_hold();
    let tally = world(30, true).tally("4 cells of 30");
    tally.assert_all_hold();
    tally.assert_no_wider("4 cells of 30: success from delay_s 0 to 1 (wind_kt 0)", 1.2);
    tally.assert_no_wider("4 cells of 30: sim_time_s from delay_s 0 to 1 (on average)", 2.2);
}

#[test]
fn every_interval_of_a_hypercube_holds() {
    for (cells, runs, has_effect) in [(8, 5, true), (40, 3, true), (40, 3, false)] {
        let world =
            World::new(&format!("cells = {cells}\nreplications = {runs}\n{RANGES}"), has_effect);
        let alike = if has_effect { "" } else { " alike" };
        world.tally(&format!("{cells}{alike} cells of {runs}")).assert_all_hold();
    }
}

#[test]
fn a_real_effect_is_still_found() {
    for design in
        [format!("replications = 60\n{FACTORS}"), format!("cells = 80\nreplications = 5\n{RANGES}")]
    {
        let world = World::new(&design, true);
        let found = |trial: &u64| {
            let comparisons = study::compare(&world.fly(*trial));
            ["success", "aborts", "time_to_first_release_s"].iter().all(|name| {
                comparisons.iter().find(|it| it.measure.name == *name).unwrap().is_clear()
            })
        };
        assert!((0..20).filter(found).count() >= 15, "{design}");
    }
}
