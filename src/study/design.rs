//! Which values each cell of a study gives to each factor.

use serde::{Deserialize, Serialize};
use toml::Value;

use super::{RunId, occupants};
use crate::geo::math::{lerp, log10};
use crate::geo::{DiceKey, Seed};
use crate::run::Digest;

/// The most runs that a study can have, so studies with different seeds share none.
const SEED_STRIDE: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    #[default]
    #[strum(to_string = "full factorial")]
    Factorial,
    #[strum(to_string = "Latin hypercube")]
    LatinHypercube,
    #[strum(to_string = "Sobol design")]
    Sobol,
}

#[derive(Clone)]
pub struct Design {
    pub method: Method,
    pub replications: usize,
    pub seed: u32,
    /// Keys that are changed alike in every cell. Each has one level.
    pub constants: Vec<Factor>,
    pub factors: Vec<Factor>,
    /// For each cell, an index into each factor's levels.
    pub cells: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub struct Factor {
    /// A dotted mission key, or any name if each level has its own keys.
    pub key: String,
    /// Where the study file has it.
    pub line: Option<usize>,
    pub levels: Vec<Level>,
    /// Its levels were sampled from a range, one for each cell, and they ascend.
    pub sampled: bool,
}

#[derive(Clone)]
pub struct Level {
    /// Its name, or if it has none, its value as written.
    pub value: Value,
    pub written: Value,
    /// Keys and their values, with any path made to hold from the mission's folder.
    pub settings: Vec<(String, Value)>,
}

/// As `--set` takes it.
pub fn setting((key, value): &(String, Value)) -> String {
    format!("{key}={value}")
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    pub from: f64,
    pub to: f64,
    /// How many evenly spaced levels to take.
    pub levels: Option<f64>,
    #[serde(default)]
    pub whole: bool,
}

impl Level {
    pub fn number(&self) -> Option<f64> {
        self.value.as_float().or(self.value.as_integer().map(|whole| whole as f64))
    }

    /// A string without its quotes, and anything else as TOML.
    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_string)
    }
}

impl Factor {
    /// To read in a sentence: a word in quotation marks, and a sample rounded.
    pub fn words(&self, level: &Level) -> String {
        match (level.number().filter(|_| self.sampled), level.value.as_str()) {
            (Some(number), _) => self.readable(number).to_string(),
            (None, Some(word)) => format!("“{word}”"),
            (None, None) => level.text(),
        }
    }

    /// A sample, to a hundredth of its range. Any other level stays as it is.
    pub fn readable(&self, number: f64) -> f64 {
        let ends = self.levels[0].number().zip(self.levels[self.levels.len() - 1].number());
        let width = ends.map(|(low, high)| high - low).filter(|it| self.sampled && *it > 0.0);
        width.and_then(|it| rounded(number, it / 100.0).as_float()).unwrap_or(number)
    }
}

impl Design {
    pub fn run_count(&self) -> usize {
        self.cells.len() * self.replications
    }

    /// A replication at a time, so that a study which is stopped early is still balanced.
    pub fn runs(&self) -> impl Iterator<Item = RunId> + use<> {
        let cells = self.cells.len();
        (0..self.run_count()).map(move |at| RunId { cell: at % cells, replication: at / cells })
    }

    /// The run's place in the table, or `None` if the design has no such run.
    pub fn place(&self, id: RunId) -> Option<usize> {
        (id.cell < self.cells.len() && id.replication < self.replications)
            .then(|| id.cell * self.replications + id.replication)
    }

    /// A factorial's cells share seeds, to be paired. Sampled cells are fitted as independent, and
    /// each of Sobol's mixed cells is paired with the one that it differs from in one factor.
    pub fn seed_of(&self, RunId { cell, replication }: RunId) -> Seed {
        let free = self.free_cells();
        match self.method {
            Method::Factorial => self.shared_seed(replication),
            Method::LatinHypercube | Method::Sobol => self.shared_seed(
                replication * free + if cell < free { cell } else { cell % (free / 2) },
            ),
        }
    }

    /// How many of the first cells were chosen without regard to the others.
    pub fn free_cells(&self) -> usize {
        match self.method {
            Method::Factorial | Method::LatinHypercube => self.cells.len(),
            Method::Sobol => 2 * self.cells.len() / (self.factors.len() + 2),
        }
    }

    /// What a replication has in every cell, if cells share seeds.
    pub(super) fn shared_seed(&self, replication: usize) -> Seed {
        Seed(u64::from(self.seed) * SEED_STRIDE + replication as u64 + 1)
    }

    pub fn levels(&self, cell: usize) -> impl Iterator<Item = (&Factor, &Level)> {
        let chosen = self.factors.iter().zip(&self.cells[cell]);
        chosen.map(|(factor, &level)| (factor, &factor.levels[level]))
    }

    pub(super) fn all_settings(&self, cell: usize) -> impl Iterator<Item = &(String, Value)> {
        let constants = self.constants.iter().map(|constant| &constant.levels[0]);
        constants.chain(self.levels(cell).map(|(_, level)| level)).flat_map(|level| &level.settings)
    }

    /// Those of the mission.
    pub fn settings(&self, cell: usize) -> Vec<String> {
        self.all_settings(cell)
            .filter(|(key, _)| !occupants::is_occupant(key))
            .map(setting)
            .collect()
    }

    pub fn cells_at(&self, factor: usize, level: usize) -> Vec<usize> {
        (0..self.free_cells()).filter(|&cell| self.cells[cell][factor] == level).collect()
    }

    /// The last step of a factor's key, or all of it if another factor ends the same way.
    pub fn short_name(&self, factor: usize) -> &str {
        let key = &self.factors[factor].key;
        let last = key.rsplit('.').next().unwrap_or(key);
        let alike = self.factors.iter().filter(|other| other.key.rsplit('.').next() == Some(last));
        if alike.count() == 1 { last } else { key }
    }

    /// Such as `control_type 2, visibility_km 5`, leaving out one factor if asked.
    pub fn describe(&self, cell: usize, except: Option<usize>) -> String {
        let shown = self.levels(cell).enumerate().filter(|(factor, _)| Some(*factor) != except);
        let each =
            shown.map(|(at, (_, level))| format!("{} {}", self.short_name(at), level.text()));
        each.collect::<Vec<_>>().join(", ")
    }

    /// Only release 0.1.0 counted its `replications`. Now more can be added.
    pub(super) fn digest(&self, replications: usize) -> Digest {
        let written = |factors: &[Factor]| -> Vec<(String, Vec<String>)> {
            let values = |factor: &Factor| {
                factor.levels.iter().map(|level| level.written.to_string()).collect()
            };
            factors.iter().map(|factor| (factor.key.clone(), values(factor))).collect()
        };
        let (constants, factors) = (written(&self.constants), written(&self.factors));
        Digest::of(&(self.method, replications, self.seed, constants, factors, &self.cells))
    }
}

/// Every combination, with the last factor changing fastest.
pub fn factorial(factors: &[Factor]) -> Vec<Vec<usize>> {
    factors.iter().fold(vec![Vec::new()], |cells, factor| {
        let extend = |cell: Vec<usize>| {
            (0..factor.levels.len()).map(move |level| [&cell[..], &[level]].concat())
        };
        cells.into_iter().flat_map(extend).collect()
    })
}

/// Each factor's levels are shared evenly among the cells, in an order of the factor's own.
pub fn latin_hypercube(factors: &[Factor], count: usize, seed: u32) -> Vec<Vec<usize>> {
    let mut cells = vec![Vec::new(); count];
    for factor in factors {
        let mut dice = Seed(seed.into()).dice(DiceKey::of(&factor.key), "order of strata", 0);
        let mut order: Vec<(f64, usize)> = (0..count).map(|cell| (dice.uniform(), cell)).collect();
        order.sort_by(|left, right| left.0.total_cmp(&right.0));
        for (stratum, (_, cell)) in order.into_iter().enumerate() {
            cells[cell].push(stratum * factor.levels.len() / count);
        }
    }
    cells
}

/// Saltelli's: two samples of `count` points from a scrambled Sobol sequence, and then for each
/// factor the first sample with that factor from the second.
pub fn sobol(factors: &[Factor], count: usize, seed: u32) -> Vec<Vec<usize>> {
    let size = factors.len();
    let sample = |is_second: &dyn Fn(usize) -> bool| {
        let level = |point: usize, factor: usize| {
            let dimension = factor + usize::from(is_second(factor)) * size;
            let fraction = sobol_burley::sample(point as u32, dimension as u32, seed);
            (f64::from(fraction) * factors[factor].levels.len() as f64) as usize
        };
        Vec::from_iter(
            (0..count).map(|point| (0..size).map(|factor| level(point, factor)).collect()),
        )
    };
    let mixed = (0..size).flat_map(|swapped| sample(&|factor| factor == swapped));
    sample(&|_| false).into_iter().chain(sample(&|_| true)).chain(mixed).collect()
}

impl Range {
    /// From one end to the other.
    pub fn evenly(self, count: usize) -> Vec<Value> {
        let gaps = (count - 1) as f64;
        let at = |level| lerp(self.from, self.to, level as f64 / gaps);
        let value = |level| match self.whole {
            true => Value::Integer(at(level).round() as i64),
            false => rounded(at(level), (self.to - self.from) / gaps * 1e-6),
        };
        (0..count).map(value).collect()
    }

    /// One value from each of `count` equal strata.
    pub fn sample(self, count: usize, key: &str, seed: u32) -> Vec<Value> {
        let mut dice = Seed(seed.into()).dice(DiceKey::of(key), "place in stratum", 0);
        let value = |stratum| {
            // Clear of the edges, so that rounding leaves it in its stratum.
            let fraction = (stratum as f64 + dice.between(0.01, 0.99)) / count as f64;
            match self.whole {
                true => Value::Integer(lerp(self.from, self.to + 1.0, fraction).floor() as i64),
                false => {
                    let width = (self.to - self.from) / count as f64;
                    rounded(lerp(self.from, self.to, fraction), width / 100.0)
                }
            }
        };
        (0..count).map(value).collect()
    }
}

/// To the fewest decimals that resolve `step`, so that a person can type it.
fn rounded(number: f64, step: f64) -> Value {
    let decimals = (-log10(step)).ceil().clamp(0.0, 300.0) as usize;
    Value::Float(format!("{number:.decimals$}").parse().unwrap_or(number))
}
