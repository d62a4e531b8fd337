//! Experiments: many runs of one mission, from a design to a report.

mod comparisons;
mod design;
mod discard;
mod export;
mod file;
mod folder;
mod forecast;
mod format;
mod inputs;
mod ledger;
mod measure;
mod outliers;
mod protocol;
mod replay;
pub mod report;
mod results;
mod row;
mod sample;
pub mod slurm;
pub mod statistics;
mod workers;

use std::sync::Arc;

use rayon::prelude::*;

pub use self::comparisons::{Comparison, compare};
pub use self::design::{Design, Factor, Level, Method};
pub use self::export::{Published, REPORT_FILE, publish};
pub use self::folder::Folder;
pub use self::forecast::Forecast;
pub use self::format::{Identity, Model};
use self::inputs::Inputs;
pub use self::measure::{FIRST_KILL, Kind, MEASURES, Measure, SUCCESS};
pub use self::protocol::Protocol;
pub use self::results::Results;
pub use self::row::{Record, Row, RunId};
pub use self::sample::{Effect, Sample};
pub use self::workers::{default_jobs, fly_all};
use crate::mission::{Mission, Setup};
use crate::problem::{Problems, Typed};
use crate::run::Run;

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
    ("dive-attack", include_str!("../../studies/dive-attack.toml")),
    ("low-ingress", include_str!("../../studies/low-ingress.toml")),
    ("both-shoot", include_str!("../../studies/both-shoot.toml")),
    ("lead-vehicle-first", include_str!("../../studies/lead-vehicle-first.toml")),
    ("air-defence-first", include_str!("../../studies/air-defence-first.toml")),
    ("own-grid", include_str!("../../studies/own-grid.toml")),
    ("moved-friendlies", include_str!("../../studies/moved-friendlies.toml")),
    ("wrong-post", include_str!("../../studies/wrong-post.toml")),
];

/// Past this many, a cell's setup is built again for each run, which bounds the memory.
const MOST_KEPT_SETUPS: usize = 128;

/// A protocol with its mission, ready to fly.
pub struct Study {
    pub protocol: Arc<Protocol>,
    inputs: Inputs,
    setups: Vec<Arc<Setup>>,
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
            (0..study.design().cells.len()).into_par_iter().map(check).collect();
        let mut problems = Vec::new();
        for (cell, result) in checked.into_iter().enumerate() {
            match result {
                Ok(setup) => study.setups.extend(setup),
                Err(found) => problems.push((cell, found)),
            }
        }
        let Protocol { file, design, .. } = &*study.protocol;
        match problems.is_empty() {
            true => Ok(study),
            false => Err(inputs::blame(file, design, problems, design.cells.len())),
        }
    }

    /// For a worker whose study has already been validated.
    pub fn load_unchecked(name_or_path: &str) -> Result<Self, Problems> {
        let text = protocol::read_text(name_or_path)?;
        let typed = Typed::read(name_or_path, &text)?;
        let gathered = file::parse(&typed, &text, file::Purpose::Flying).and_then(|protocol| {
            let inputs = match typed.count() {
                0 => Inputs::gather(&protocol),
                _ => Err(Problems::default()),
            };
            let inputs = typed.adopt(inputs.map_err(|first| inputs::survey(&protocol, first)))?;
            Some(Self { protocol: Arc::new(protocol), inputs, setups: Vec::new() })
        });
        typed.finish(gathered)
    }

    pub fn design(&self) -> &Design {
        &self.protocol.design
    }

    pub fn identity(&self) -> Identity {
        let [study, mission] =
            [self.design().digest(), self.inputs.digest].map(|it| it.to_string());
        Identity { study, mission, model: Model::CURRENT }
    }

    /// A cell's mission, built from what was read when the study was loaded.
    pub fn mission(&self, cell: usize) -> Result<Mission, Problems> {
        self.inputs.mission(self.design(), cell)
    }

    /// Flies one run to its end.
    pub fn fly(&self, id: RunId) -> Record {
        Record::fly(id, self.start(id), |_| true)
    }

    fn start(&self, id: RunId) -> Run {
        let build = || self.mission(id.cell).expect("every cell has been validated").setup;
        let setup = self.setups.get(id.cell).map_or_else(build, Arc::clone);
        Run::new(setup, self.design().seed_of(id))
    }
}
