//! Experiments: many runs of one mission, from a design to a report.

mod comparisons;
mod design;
mod export;
mod file;
mod folder;
mod forecast;
mod inputs;
mod measure;
mod outliers;
mod replay;
pub mod report;
mod results;
mod row;
pub mod slurm;
pub mod statistics;
mod workers;

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::comparisons::{Comparison, compare};
pub use self::design::{Design, Factor, Level, Method};
pub use self::export::{REPORT_FILE, publish};
pub use self::folder::Folder;
pub use self::forecast::Forecast;
use self::inputs::Inputs;
pub use self::measure::{FIRST_KILL, Kind, MEASURES, Measure, SUCCESS};
pub use self::results::Results;
pub use self::row::{Record, Row, RunId};
pub use self::workers::{default_jobs, fly_all};
use crate::geo::Seed;
use crate::mission::{self, Mission, Setup, find_name};
use crate::problem::{Problem, Problems, Typed};
use crate::record::REVISION;
use crate::run::{Digest, Run};

/// The name and text of each study that is built into the program.
pub const BUNDLED: &[(&str, &str)] = &[
    ("control-type", include_str!("../../studies/control-type.toml")),
    ("sensitivity", include_str!("../../studies/sensitivity.toml")),
    ("convoy-nerve", include_str!("../../studies/convoy-nerve.toml")),
    ("pilot-nerve", include_str!("../../studies/pilot-nerve.toml")),
    ("forgetting", include_str!("../../studies/forgetting.toml")),
    ("teamwork", include_str!("../../studies/teamwork.toml")),
    ("traffic", include_str!("../../studies/traffic.toml")),
    ("tasking", include_str!("../../studies/tasking.toml")),
    ("scout", include_str!("../../studies/scout.toml")),
];

/// Past this many, a cell's setup is built again for each run, which bounds the memory.
const MOST_KEPT_SETUPS: usize = 128;
/// More than the most replications, so studies with different seeds share no run.
const SEED_STRIDE: u64 = 1_000_000;

pub struct Study {
    /// The path or bundled name that the user gave.
    pub file: String,
    pub text: String,
    pub title: String,
    pub question: String,
    pub design: Design,
    inputs: Inputs,
    setups: Vec<Arc<Setup>>,
}

/// All that decides a study's rows. Comments, layout, titles and paths are not part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub study: String,
    pub mission: String,
    pub revision: String,
}

impl Study {
    /// Reads a study file, or else the bundled study of that name, and validates every cell.
    pub fn load(name_or_path: &str) -> Result<Self, Problems> {
        let mut study = Self::load_unchecked(name_or_path)?;
        let check = |cell| {
            let setup = study.mission(cell)?.setup;
            Ok((cell < MOST_KEPT_SETUPS).then_some(setup))
        };
        let checked: Vec<Result<_, Problems>> =
            (0..study.design.cells.len()).into_par_iter().map(check).collect();
        let mut problems = Vec::new();
        for (cell, result) in checked.into_iter().enumerate() {
            match result {
                Ok(setup) => study.setups.extend(setup),
                Err(found) => problems.push((cell, found)),
            }
        }
        match problems.is_empty() {
            true => Ok(study),
            false => {
                Err(inputs::blame(&study.file, &study.design, problems, study.design.cells.len()))
            }
        }
    }

    /// For a worker whose study has already been validated.
    pub fn load_unchecked(name_or_path: &str) -> Result<Self, Problems> {
        let path = Path::new(name_or_path);
        let text = match find_name(name_or_path, BUNDLED.iter().copied()) {
            Some(text) if !path.is_file() => text.to_string(),
            None if !path.exists() && path.extension().is_none() => {
                let problem = Problem::new(name_or_path, "there is no such file or bundled study");
                let names = BUNDLED.iter().map(|(name, _)| *name);
                return Err(problem.suggest_among(name_or_path, names).into());
            }
            _ => mission::read_text(path)?,
        };
        let typed = Typed::read(name_or_path, &text)?;
        let gathered = file::parse(&typed).and_then(|written| {
            let inputs = match typed.count() {
                0 => Inputs::gather(name_or_path, &written),
                _ => Err(Problems::default()),
            };
            let inputs = inputs.map_err(|first| inputs::survey(name_or_path, &written, first));
            Some((typed.adopt(inputs)?, written))
        });
        let (inputs, written) = typed.finish(gathered)?;
        Ok(Self {
            title: written.title.unwrap_or_else(|| stem(name_or_path)),
            question: written.question,
            design: written.design,
            file: name_or_path.to_string(),
            text,
            inputs,
            setups: Vec::new(),
        })
    }

    pub fn name(&self) -> String {
        stem(&self.file)
    }

    pub fn identity(&self) -> Identity {
        Identity {
            study: self.design.digest().to_string(),
            mission: self.inputs.digest.to_string(),
            revision: REVISION.to_string(),
        }
    }

    /// One short name for its identity.
    pub fn fingerprint(&self) -> String {
        Digest::of(&self.identity()).to_string()
    }

    /// A cell's mission, built from what was read when the study was loaded.
    pub fn mission(&self, cell: usize) -> Result<Mission, Problems> {
        self.inputs.mission(&self.design, cell)
    }

    /// The same in every cell.
    pub fn seed(&self, replication: usize) -> Seed {
        Seed(u64::from(self.design.seed) * SEED_STRIDE + replication as u64 + 1)
    }

    /// Flies one run to its end.
    pub fn fly(&self, id: RunId) -> Record {
        Record::fly(id, &mut self.start(id), |_| true)
    }

    fn start(&self, id: RunId) -> Run {
        let build = || self.mission(id.cell).expect("every cell has been validated").setup;
        let setup = self.setups.get(id.cell).map_or_else(build, Arc::clone);
        Run::new(setup, self.seed(id.replication))
    }
}

fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
