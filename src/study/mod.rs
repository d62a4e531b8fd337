//! Experiments: many runs of one mission, from a design to a report.

mod batch;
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
mod occupants;
mod outliers;
mod protocol;
mod query;
mod question;
mod rare;
mod regions;
mod replay;
pub mod report;
mod results;
mod row;
mod sample;
mod sensitivity;
pub mod slurm;
pub mod statistics;
pub mod trials;
mod validation;
mod workers;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub use self::batch::Batch;
pub use self::comparisons::{Comparison, compare};
pub use self::design::{Design, Factor, Level, Method};
pub use self::export::{Published, REPORT_FILE, publish};
pub use self::folder::Folder;
pub use self::forecast::{Forecast, Need};
pub use self::format::{Identity, Model};
use self::inputs::Inputs;
pub use self::measure::{FIRST_KILL, Kind, MEASURES, Measure, SUCCESS};
pub use self::occupants::Commands;
pub use self::protocol::Protocol;
pub use self::question::Question;
pub use self::rare::{Oversampled, Rarity};
pub use self::regions::Region;
pub use self::results::Results;
pub use self::row::{Record, Row, RunId};
pub use self::sample::{Effect, Sample};
pub use self::workers::{default_jobs, fly_all};
use crate::drive::Driver;
use crate::link::Programs;
use crate::mission::{Mission, Setup, Workshop};
use crate::problem::{Problems, Typed};
use crate::record::script;
use crate::run::{Digest, Journal, Run, Tilt};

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
    ("what-matters", include_str!("../../studies/what-matters.toml")),
    ("rare-harm", include_str!("../../studies/rare-harm.toml")),
    ("which-checks", include_str!("../../studies/which-checks.toml")),
    ("wrong-post", include_str!("../../studies/wrong-post.toml")),
];

/// Past this many, a cell's setup is built again for each run, which bounds the memory.
const MOST_KEPT_SETUPS: usize = 128;

/// A protocol with its mission, ready to fly.
pub struct Study {
    pub protocol: Arc<Protocol>,
    inputs: Inputs,
    /// Of the mission, its files and any programs.
    digest: Digest,
    workshop: Workshop,
    setups: Vec<OnceLock<Arc<Setup>>>,
    /// Once it is set, runs end where they are, and their records must not be kept.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Study {
    /// Reads a study file, or else the bundled study of that name, and validates every cell.
    pub fn load(name_or_path: &str) -> Result<Self, Problems> {
        let study = Self::load_unchecked(name_or_path)?;
        study.validate(default_jobs(), || ()).map(|()| study)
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
            let setups = vec![OnceLock::new(); MOST_KEPT_SETUPS];
            let (protocol, digest) = (Arc::new(protocol), inputs.digest);
            Some(Self {
                protocol,
                inputs,
                digest,
                workshop: Workshop::default(),
                setups,
                stop: None,
            })
        });
        typed.finish(gathered)
    }

    /// With the programs that the command line gives seats to.
    pub fn with_commands(mut self, commands: Commands) -> Result<Self, Problems> {
        commands.check(self.design())?;
        if !commands.is_empty() {
            self.digest = Digest::of(&(self.inputs.digest, commands.digest()));
            Arc::make_mut(&mut self.protocol).commands = commands;
        }
        Ok(self)
    }

    pub fn design(&self) -> &Design {
        &self.protocol.design
    }

    pub fn identity(&self) -> Identity {
        let [study, mission] = [self.protocol.digest(), self.digest].map(|it| it.to_string());
        Identity {
            study,
            mission,
            model: Model::CURRENT,
            has_programs: !self.protocol.commands.is_empty(),
        }
    }

    /// A cell's mission, built from what was read when the study was loaded.
    pub fn mission(&self, cell: usize) -> Result<Mission, Problems> {
        self.workshop.build(self.inputs.sources(self.design(), cell, self.design().settings(cell)))
    }

    /// Flies one run to its end, with every error at its true chance.
    pub fn fly(&self, id: RunId) -> Record {
        self.fly_in(&Batch::default(), id)
    }

    pub fn fly_in(&self, batch: &Batch, id: RunId) -> Record {
        match batch.mixtures.get(id.cell) {
            Some(mixture) => self.fly_oversampled(mixture, id),
            None => self.fly_while(id, None, |_| true).0,
        }
    }

    /// With the run as it ended.
    fn fly_while(
        &self,
        id: RunId,
        tilt: Option<Tilt>,
        mut go_on: impl FnMut(&Run) -> bool,
    ) -> (Record, Run) {
        let is_stopped = || self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        let go_on = |run: &Run| !is_stopped() && go_on(run);
        let build = || self.mission(id.cell).expect("every cell has been validated").setup;
        let setup =
            self.setups.get(id.cell).map_or_else(build, |it| Arc::clone(it.get_or_init(build)));
        let run =
            tilt.into_iter().fold(Run::new(setup, self.design().seed_of(id)), Run::oversampled);
        let (journal, programs) = match self.occupants(id.cell, run.setup()) {
            Ok(both) => both,
            Err(problems) => {
                return (
                    Record::fault(id, run.seed(), "a program failed", &problems.0[0].message),
                    run,
                );
            }
        };
        let mut driver = Driver::new(run).with_journal(journal).with_programs(programs);
        let record = Record::fly(id, &mut driver, &self.protocol.asks.queries, go_on);
        (record, driver.into_run())
    }

    /// The cell's script, and its programs, started.
    fn occupants(&self, cell: usize, setup: &Setup) -> Result<(Journal, Programs), Problems> {
        let commands = &self.protocol.commands;
        let options = commands.of_cell(self.design(), cell);
        Ok((
            self.journal(cell, setup)?,
            Programs::start(&options, setup, commands.timeout, |_| ())?,
        ))
    }

    fn journal(&self, cell: usize, setup: &Setup) -> Result<Journal, Problems> {
        let Some(path) = self.design().script(cell) else { return Ok(Journal::default()) };
        Ok(script::parse(path, &self.inputs.scripts[path], setup)?.journal)
    }
}
