//! Which values each cell of a study gives to each factor.

use serde::{Deserialize, Serialize};
use toml::Value;

use super::RunId;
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
}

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

pub struct Factor {
    /// A dotted mission key.
    pub key: String,
    /// Where the study file has it.
    pub line: Option<usize>,
    pub levels: Vec<Level>,
    /// Its levels were sampled from a range, one for each cell, and they ascend.
    pub sampled: bool,
}

pub struct Level {
    /// As written.
    pub value: Value,
    /// The `KEY=VALUE` that `--set` takes, with any path made to hold from the mission's folder.
    pub setting: String,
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

    /// A factorial's cells share seeds, to be paired. A hypercube's are fitted as independent.
    pub fn seed_of(&self, id: RunId) -> Seed {
        match self.method {
            Method::Factorial => self.shared_seed(id.replication),
            Method::LatinHypercube => {
                self.shared_seed(id.cell * self.replications + id.replication)
            }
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

    pub fn settings(&self, cell: usize) -> Vec<String> {
        let constants = self.constants.iter().map(|constant| &constant.levels[0]);
        let levels = constants.chain(self.levels(cell).map(|(_, level)| level));
        levels.map(|level| level.setting.clone()).collect()
    }

    pub fn cells_at(&self, factor: usize, level: usize) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell][factor] == level).collect()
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

    pub(super) fn digest(&self) -> Digest {
        let written = |factors: &[Factor]| -> Vec<(String, Vec<String>)> {
            let values = |factor: &Factor| {
                factor.levels.iter().map(|level| level.value.to_string()).collect()
            };
            factors.iter().map(|factor| (factor.key.clone(), values(factor))).collect()
        };
        let (constants, factors) = (written(&self.constants), written(&self.factors));
        Digest::of(&(self.method, self.replications, self.seed, constants, factors, &self.cells))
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
