//! The agents' record on awkward missions.
//!
//! `make awkward DATA=FOLDER` runs it; `ARGS="FIRST_SEED COUNT TWIST..."` chooses other missions, and
//! twists for all of them. Each is written to `target/tmp/awkward/mSEED.toml`, for `talkon run` with
//! that seed, and `runs.tsv` there has a line for each.

#[path = "../tests/support/awkward.rs"]
mod awkward;
#[path = "../tests/support/conduct.rs"]
mod conduct;
#[expect(dead_code, reason = "only its roads and posts are used")]
#[path = "../tests/support/generator.rs"]
mod generator;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use talkon::mission;
use talkon::run::Outcome;
use talkon::terrain::HeightGrid;

use self::awkward::{Twist, awkward};
use self::conduct::Conduct;

const TILES: [&str; 3] = ["N44W072", "N42E001", "S29W072"];
const NEAR_MISS_M: f64 = 60.0;

struct Trial {
    seed: u64,
    twists: Vec<Twist>,
    /// Or why it was refused.
    flown: Result<Conduct, String>,
}

fn main() {
    let data = PathBuf::from(std::env::var_os("TALKON_DATA").expect("TALKON_DATA names the data"));
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let number = |index: usize, default| {
        arguments.get(index).map_or(default, |word| word.parse().expect("a number"))
    };
    let (first, count) = (number(0, 1), number(1, 3000));
    let always = arguments.iter().skip(2).map(|word| word.parse().expect("a twist"));
    let always: Vec<Twist> = always.collect();
    let tiles = TILES.map(|name| {
        let path = data.join(format!("reference/terrain/{name}.hgt"));
        (Arc::new(HeightGrid::read(std::slice::from_ref(&path)).unwrap()), path)
    });
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("awkward");
    std::fs::create_dir_all(&out).unwrap();
    let trial = |seed: u64| {
        let (grid, path) = &tiles[seed as usize % tiles.len()];
        let made = awkward(grid, seed, &always);
        let file = format!("# {:?}\nterrain = {path:?}\n{}", made.twists, made.text);
        std::fs::write(out.join(format!("m{seed}.toml")), file).unwrap();
        let flown = match mission::load_text(&made.text, Arc::clone(grid), &[]) {
            Ok(mission) => Ok(conduct::fly(&mission.setup, seed).0),
            Err(problems) => Err(problems.0[0].message.clone()),
        };
        Trial { seed, twists: made.twists, flown }
    };
    let trials: Vec<Trial> = (first..first + count).into_par_iter().map(trial).collect();
    std::fs::write(out.join("runs.tsv"), String::from_iter(trials.iter().map(line))).unwrap();
    report(&trials);
}

fn line(Trial { seed, twists, flown }: &Trial) -> String {
    let twists = Vec::from_iter(twists.iter().map(Twist::to_string)).join(" ");
    match flown {
        Err(cause) => format!("{seed}\t{twists}\trefused\t{cause}\n"),
        Ok(Conduct { summary, nearest_m, .. }) => {
            let (outcome, reason, time_s) = (summary.outcome, &summary.reason, summary.sim_time_s);
            format!("{seed}\t{twists}\t{outcome}\t{reason}\t{time_s:.0}\t{nearest_m:.0}\n")
        }
    }
}

fn report(trials: &[Trial]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for Trial { seed, twists, flown } in trials {
        let mut count = |what: &str| *counts.entry(what.into()).or_default() += 1;
        for twist in twists.iter().filter(|it| [Twist::Runway, Twist::Wind].contains(it)) {
            count(&format!("with {twist}"));
        }
        match flown {
            Err(cause) => {
                let words = cause.split(' ').filter(|word| !word.contains(char::is_numeric));
                count(&format!("refused: {}", Vec::from_iter(words).join(" ")));
            }
            Ok(Conduct { summary, faults, nearest_m }) => {
                for fault in faults {
                    eprintln!("seed {seed} {twists:?}: {fault}");
                    count(&format!("FAULT: {}", fault.split(':').next().unwrap()));
                }
                if *nearest_m < NEAR_MISS_M {
                    count(&format!("two aircraft within {NEAR_MISS_M} m"));
                }
                if summary.measures.aircraft_losses > 0 {
                    count("an aircraft lost, to any cause");
                }
            }
        }
    }
    counts.iter().for_each(|(what, count)| println!("{count:6}  {what}"));
    let flown = Vec::from_iter(trials.iter().flat_map(|trial| &trial.flown));
    let won = flown.iter().filter(|it| it.summary.outcome == Outcome::Success).count();
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    println!(
        "{} missions: {:.1}% refused, and {:.1}% of the rest succeed",
        trials.len(),
        percent(trials.len() - flown.len(), trials.len()),
        percent(won, flown.len())
    );
}
