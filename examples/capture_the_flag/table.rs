//! Sets the experiment's figures beside the report's.

use std::fmt;

use talkon::geo::math::square;

use crate::configuration::Configuration;
use crate::entity::Side;
use crate::experiment::{Experiment, Series};
use crate::game::{Architecture, Game};
use crate::library::Algorithm;

const HEADINGS: [[&str; 10]; 2] = [
    ["", "Kills", "", "Captures", "", "", "Evaluations", "", "CPU", ""],
    [
        "Architecture",
        "here",
        "report",
        "here",
        "report",
        "blue/red",
        "environment",
        "agents",
        "ms",
        "report",
    ],
];
const NAME_WIDTH: usize = 21;
const WIDTHS: [usize; 9] = [11, 7, 11, 6, 9, 11, 7, 5, 13];

impl fmt::Display for Experiment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "Means for one ten-minute game, with standard deviations in brackets.")?;
        writeln!(
            out,
            "The environment's kills and captures were fitted. The others are predictions.\n"
        )?;
        let headings = HEADINGS.map(|cells| cells.map(String::from));
        for [name, cells @ ..] in headings.into_iter().chain(self.series.iter().map(row)) {
            let cells = cells.iter().zip(WIDTHS).map(|(cell, width)| format!("  {cell:>width$}"));
            writeln!(out, "{name:NAME_WIDTH$}{}", cells.collect::<String>().trim_end())?;
        }
        write_levels(self, out)?;
        writeln!(out)?;
        for claim in self.claims() {
            let held = claim.held.iter().filter(|&&held| held).count();
            writeln!(out, "{}: {held} of {}", claim.text, claim.held.len())?;
        }
        Ok(())
    }
}

/// Shows how much the results owe to the numbers that the report omits.
fn write_levels(experiment: &Experiment, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    type Level = fn(&Configuration) -> f64;
    let Some(Configuration { settings, .. }) = experiment.configurations.first() else {
        return Ok(());
    };
    let parameters: [(&str, &str, [f64; 3], Level); 3] = [
        ("Speed", "m/s", settings.speeds_mps(), |of| of.speed_mps),
        ("Sensor range", "m", settings.sensor_ranges_m(), |of| of.sensor_range_m),
        ("Field of view", "deg", settings.fields_of_view_deg(), |of| of.field_of_view_deg),
    ];
    let general = Algorithm::General;
    let columns = [
        Architecture::Environment(general),
        Architecture::Agent(general),
        Architecture::StateMachine,
    ];
    let headings = ["Environment", "Agent", "State machine"].map(|name| format!("{name:>15}"));
    writeln!(out, "\n{:NAME_WIDTH$}{}", "Kills / captures", headings.concat())?;
    for (name, unit, levels, level_of) in parameters {
        for level in levels {
            let cells = columns.map(|architecture| {
                let each = experiment.games(architecture).zip(&experiment.configurations);
                let games: Vec<_> = each.filter(|(_, played)| level_of(played) == level).collect();
                let mean = |of: fn(&Game) -> usize| {
                    games.iter().map(|(game, _)| of(game)).sum::<usize>() as f64
                        / games.len() as f64
                };
                format!("{:>9.1} / {:.1}", mean(Game::kills), mean(Game::all_captures))
            });
            writeln!(out, "{:NAME_WIDTH$}{}", format!("{name} {level} {unit}"), cells.concat())?;
        }
    }
    Ok(())
}

/// The name, and the kills, captures and time in the text of the report's section 6.9.
fn reported(architecture: Architecture) -> [&'static str; 4] {
    use {Algorithm::*, Architecture::*};
    match architecture {
        Environment(General) => ["Environment, general", "5-6", "3-4", "most"],
        Environment(Specific) => ["Environment, specific", "5-6", "3-4", "below general"],
        Agent(General) => ["Agent, general", "about 5", "3-4", "below env."],
        Agent(Specific) => ["Agent, specific", "about 5", "3-4", "below general"],
        StateMachine => ["State machine", "7-8", "2-3", "least"],
    }
}

fn row(series: &Series) -> [String; 10] {
    let [name, kills, captures, time] = reported(series.architecture).map(String::from);
    let count = series.games.len() as f64;
    let mean = |of: &dyn Fn(&Game) -> f64| series.games.iter().map(of).sum::<f64>() / count;
    let spread = |of: &dyn Fn(&Game) -> f64| {
        let middle = mean(of);
        let variance = mean(&|game| square(of(game) - middle)) * count / (count - 1.0);
        format!("{middle:.1} ({:.1})", variance.sqrt())
    };
    let [blue, red] = Side::BOTH.map(|side| mean(&|game| game.captures(side) as f64));
    [
        name,
        spread(&|game| game.kills() as f64),
        kills,
        spread(&|game| game.all_captures() as f64),
        captures,
        format!("{blue:.1}/{red:.1}"),
        format!("{:.0}", mean(&|game| game.environment_evaluations as f64)),
        format!("{:.0}", mean(&|game| game.agent_evaluations as f64)),
        format!("{:.1}", series.cpu.as_secs_f64() * 1e3 / count),
        time,
    ]
}
