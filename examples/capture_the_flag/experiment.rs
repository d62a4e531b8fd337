//! Plays each configuration under each architecture, and checks the report's claims about them.

use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::prelude::*;

use crate::configuration::Configuration;
use crate::game::{Architecture, ENTITIES, Game, TANKS, general_evaluations, play};
use crate::library::{Algorithm, Library};
use crate::settings::GAME_STEPS;

pub struct Series {
    pub architecture: Architecture,
    /// In the order of the configurations.
    pub games: Vec<Game>,
    /// What one thread would take, however many shared the work.
    pub cpu: Duration,
}

pub struct Claim {
    pub text: String,
    /// For each game, whether it bears the claim out.
    pub held: Vec<bool>,
}

pub struct Experiment {
    pub configurations: Vec<Configuration>,
    pub series: [Series; 5],
    affordances: usize,
}

impl Experiment {
    pub fn run(library: &Library, configurations: &[Configuration]) -> Self {
        let series = Architecture::ALL.map(|architecture| {
            let timed = |&configuration| {
                let start = ThreadTime::now();
                (play(library, architecture, configuration), start.elapsed())
            };
            let (games, times): (_, Vec<Duration>) = configurations.par_iter().map(timed).unzip();
            Series { architecture, games, cpu: times.iter().sum() }
        });
        Self {
            configurations: configurations.to_vec(),
            series,
            affordances: library.rules.all().len(),
        }
    }

    pub fn games(&self, architecture: Architecture) -> impl Iterator<Item = &Game> {
        let series = self.series.iter().filter(move |series| series.architecture == architecture);
        series.flat_map(|series| &series.games)
    }

    pub fn claims(&self) -> [Claim; 3] {
        let pairs = || {
            [Architecture::Environment, Architecture::Agent].into_iter().flat_map(|place| {
                self.games(place(Algorithm::General)).zip(self.games(place(Algorithm::Specific)))
            })
        };
        let affordances = self.affordances;
        let expected = general_evaluations(affordances, TANKS, ENTITIES) * u64::from(GAME_STEPS);
        let general = self.games(Architecture::Environment(Algorithm::General));
        [
            Claim {
                text: "General and specific play the same game, step for step".to_string(),
                held: pairs()
                    .map(|(general, specific)| general.history == specific.history)
                    .collect(),
            },
            Claim {
                text: "Specific makes fewer evaluations than general".to_string(),
                held: pairs()
                    .map(|(general, specific)| specific.evaluations() < general.evaluations())
                    .collect(),
            },
            Claim {
                text: format!(
                    "The general environment makes table 5.1's p n (m - 1) = \
                     {affordances} x {TANKS} x ({ENTITIES} - 1) evaluations a step"
                ),
                held: general.map(|game| game.evaluations() == expected).collect(),
            },
        ]
    }
}
