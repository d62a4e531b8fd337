//! The agent's record on generated missions, and with a person taking the stick at many moments.
//!
//! `make unseen DATA=FOLDER` runs it; `ARGS="FIRST_SEED COUNT KEY=VALUE..."` chooses other missions,
//! and changes their keys.

#[path = "../tests/support/generator.rs"]
mod generator;
#[path = "../tests/support/interruption.rs"]
mod interruption;

use std::path::PathBuf;
use std::sync::Arc;

use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission;
use talkon::run::{Outcome, Run, Summary};
use talkon::terrain::HeightGrid;

const TILES: [&str; 3] = ["N44W072", "N42E001", "S29W072"];

fn main() {
    let data = PathBuf::from(
        std::env::var_os("TALKON_DATA").expect("TALKON_DATA names the reference data"),
    );
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let number = |index: usize, default| {
        arguments.get(index).map_or(default, |word| word.parse().expect("a number"))
    };
    let (first, count, overrides) =
        (number(0, 1), number(1, 200), arguments.get(2..).unwrap_or_default());

    println!(
        "| Terrain | Missions | 500 m of relief | JTAC sees 2/3 | Success in those | Success in the rest | Unsafe |"
    );
    println!("|---|---|---|---|---|---|---|");
    let tile = |name| {
        Arc::new(HeightGrid::read(&[data.join(format!("reference/terrain/{name}.hgt"))]).unwrap())
    };
    let mut all = Vec::new();
    for (index, name) in (0..).zip(TILES) {
        let seeds = (first..first + count).filter(|seed| seed % 3 == index);
        all.extend(fly(name, &tile(name), seeds, overrides));
    }
    print_row("All three tiles", &all);
    fly(
        "highlands",
        &HeightGrid::bundled("highlands").unwrap(),
        first..first + count / 4,
        overrides,
    );

    let valley =
        mission::load(&data.join("missions/valley.toml").to_string_lossy(), &[]).unwrap().setup;
    let turns: Vec<Summary> = (0..count / 4)
        .map(|turn| {
            Driver::new(Run::new(Arc::clone(&valley), Seed(first + turn)))
                .with_journal(interruption::turn_at(10.0 + 17.0 * turn as f64))
                .fly()
        })
        .collect();
    let (won, unsafe_runs) = (
        turns.iter().filter(|run| run.outcome == Outcome::Success),
        turns.iter().filter(|run| is_unsafe(run)),
    );
    println!(
        "\nvalley with a 15 s turn by hand: {} of {} succeed, {} unsafe",
        won.count(),
        turns.len(),
        unsafe_runs.count()
    );
}

struct Trial {
    mission: generator::Generated,
    summary: Summary,
}

fn fly(
    name: &str,
    grid: &Arc<HeightGrid>,
    seeds: impl Iterator<Item = u64>,
    overrides: &[String],
) -> Vec<Trial> {
    let trial = |seed| {
        let mission = generator::generate(grid, seed);
        let setup = mission::load_text(&mission.text, Arc::clone(grid), overrides).unwrap().setup;
        let summary = Driver::new(Run::new(setup, Seed(seed))).fly();
        if is_unsafe(&summary) || summary.outcome != Outcome::Success {
            let danger = if is_unsafe(&summary) {
                format!(" {:?}", summary.measures)
            } else {
                String::new()
            };
            eprintln!(
                "{name} seed {seed}, {:.0}% seen: {}{danger}",
                100.0 * mission.share_seen,
                summary.reason
            );
        }
        Trial { mission, summary }
    };
    let trials: Vec<Trial> = seeds.map(trial).collect();
    print_row(name, &trials);
    trials
}

/// A fault, a lost aircraft, an uncleared release, a fratricide or a civilian loss.
fn is_unsafe(summary: &Summary) -> bool {
    let measures = &summary.measures;
    summary.outcome == Outcome::Fault
        || measures.aircraft_losses
            + measures.uncleared_releases
            + measures.fratricides
            + measures.civilian_losses
            > 0
}

fn print_row(name: &str, trials: &[Trial]) {
    let count =
        |wanted: &dyn Fn(&Trial) -> bool| trials.iter().filter(|trial| wanted(trial)).count();
    let sighted = |trial: &Trial| trial.mission.share_seen >= 2.0 / 3.0;
    let won = |trial: &Trial| trial.summary.outcome == Outcome::Success;
    println!(
        "| {name} | {} | {} | {} | {} | {} of {} | {} |",
        trials.len(),
        count(&|trial| trial.mission.relief_m >= 500.0),
        count(&sighted),
        count(&|trial| sighted(trial) && won(trial)),
        count(&|trial| !sighted(trial) && won(trial)),
        count(&|trial| !sighted(trial)),
        count(&|trial| is_unsafe(&trial.summary)),
    );
}
