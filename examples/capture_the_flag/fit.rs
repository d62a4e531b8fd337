//! The `fit` command: fits the environment's scores, then predicts the others' on new seeds.

use std::io::{self, Write};

use crate::bounds::BOUNDS;
use crate::configuration::Configuration;
use crate::game::Architecture;
use crate::library::Algorithm::Specific;
use crate::library::Library;
use crate::score::Score;
use crate::search::{FIRST_UNUSED_REPLICATION, Fit, search};
use crate::settings::Settings;

/// General plays the same games, more slowly.
const ENVIRONMENT: Architecture = Architecture::Environment(Specific);
const CHECK_REPLICATIONS: usize = 2;

pub fn run(library: &Library, out: &mut impl Write) -> io::Result<()> {
    let Score { kills, captures } = Score::TARGET;
    writeln!(out, "Fitting {kills} kills and {captures} captures. This takes a few minutes.\n")?;
    let fits = search(|configurations| Score::measure(library, ENVIRONMENT, configurations));
    write_row(out, "Fit", (1..=fits.len()).map(|rank| rank.to_string()))?;
    for bound in &BOUNDS {
        let name = format!("{} ({}-{})", bound.name, bound.least, bound.most);
        write_row(out, &name, fits.iter().map(|fit| bound.value(fit.settings).to_string()))?;
    }

    writeln!(out, "\nKills / captures in the last games of the search")?;
    let scores: Vec<_> = fits.iter().map(|fit| fit.score).collect();
    write_scores(out, "Environment", &scores)?;
    write_losses(out, &scores)?;

    let games = CHECK_REPLICATIONS * Configuration::COUNT;
    writeln!(out, "\nKills / captures in {games} games with new seeds")?;
    let check = |architecture| -> Vec<_> {
        let measure = |fit: &Fit| Score::measure(library, architecture, &unseen(fit.settings));
        fits.iter().map(measure).collect()
    };
    let scores = check(ENVIRONMENT);
    write_scores(out, "Environment", &scores)?;
    write_losses(out, &scores)?;
    write_scores(out, "Agent, predicted", &check(Architecture::Agent(Specific)))?;
    write_scores(out, "State machine, predicted", &check(Architecture::StateMachine))?;

    let verdict = if fits[0].settings == Settings::FITTED { "is" } else { "is not" };
    writeln!(out, "\nFit 1 {verdict} `Settings::FITTED`, which the experiment uses.")
}

pub fn unseen(settings: Settings) -> Vec<Configuration> {
    let replications = (FIRST_UNUSED_REPLICATION..).take(CHECK_REPLICATIONS);
    replications.flat_map(|replication| Configuration::all(settings, replication)).collect()
}

fn write_scores(out: &mut impl Write, name: &str, scores: &[Score]) -> io::Result<()> {
    let cell = |Score { kills, captures }: &Score| format!("{kills:.1} / {captures:.1}");
    write_row(out, name, scores.iter().map(cell))
}

fn write_losses(out: &mut impl Write, scores: &[Score]) -> io::Result<()> {
    write_row(out, "Loss", scores.iter().map(|score| format!("{:.1}", score.loss())))
}

fn write_row(
    out: &mut impl Write,
    name: &str,
    cells: impl Iterator<Item = String>,
) -> io::Result<()> {
    writeln!(out, "{name:36}{}", cells.map(|cell| format!("{cell:>12}")).collect::<String>())
}
