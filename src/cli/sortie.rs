//! What `run` and `fly` share: their options, and all that comes before the first tick.

use std::path::PathBuf;
use std::time::Duration;

use super::{Failure, tell};
use crate::drive::Driver;
use crate::geo::Seed;
use crate::link::Programs;
use crate::mission::{self, Mission};
use crate::record::{Earlier, RunFolder, script};
use crate::replay::Live;
use crate::run::{Journal, Run};

#[derive(clap::Parser)]
pub struct Sortie {
    /// A mission file, or the name of a bundled mission
    #[arg(default_value = "convoy")]
    mission: String,
    /// The luck of the run; one seed always gives the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Change a mission key, as in --set weather.visibility_km=5
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
    /// Handovers and commands to play in, as JSON Lines
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Give a seat to your own program, as in --agent 'Talon 1=python3 pilot.py'
    #[arg(long = "agent", value_name = "SEAT=COMMAND")]
    agents: Vec<String>,
    /// How long such a program may take over one answer before it loses its seat
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = timeout, allow_negative_numbers = true)]
    agent_timeout: Duration,
    /// Who is flying, for the summary and for `talkon trials`
    #[arg(long, value_name = "NAME", value_parser = participant)]
    participant: Option<String>,
    /// The folder for the results [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace results that are already in that folder
    #[arg(long)]
    force: bool,
}

pub struct Prepared {
    pub driver: Driver,
    pub folder: PathBuf,
}

impl Sortie {
    pub fn start(&self) -> Result<Live, Failure> {
        let (mission, journal) = self.load()?;
        Ok(Live::new(mission, Seed(self.seed), journal))
    }

    fn load(&self) -> Result<(Mission, Journal), Failure> {
        let mission = mission::load(&self.mission, &self.overrides)?;
        mission.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        let Some(path) = &self.script else { return Ok((mission, Journal::default())) };
        let file = path.display().to_string();
        let script = script::parse(&file, &mission::read_text(path)?, &mission.setup)?;
        script.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        Ok((mission, script.journal))
    }

    /// Nothing on disk changes until all the input is known to be good.
    pub fn prepare(&self) -> Result<Prepared, Failure> {
        let (mission, journal) = self.load()?;
        let programs =
            Programs::start(&self.agents, &mission.setup, self.agent_timeout, |fault| {
                tell(format_args!("warning: {fault}"))
            })?;
        let seed = Seed(self.seed);
        let run = Run::new(mission.setup, seed).flown_by(self.participant.clone());
        let claimed = match &self.out {
            Some(out) => {
                RunFolder::claim(out, if self.force { Earlier::Replace } else { Earlier::Keep })?
            }
            None => RunFolder::usual(&mission.sources, seed)?,
        };
        if let Some(aside) = &claimed.bookmarks_set_aside {
            tell(format_args!("The earlier run's bookmarks are now in {}", aside.display()));
        }
        let folder = claimed.path.clone();
        let driver = Driver::new(run).with_journal(journal).with_programs(programs);
        Ok(Prepared { driver: driver.recorded(claimed, &mission.sources)?, folder })
    }
}

fn participant(written: &str) -> Result<String, &'static str> {
    let name = written.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(name).filter(|it| (1..=100).contains(&it.chars().count())).ok_or("use 1 to 100 characters")
}

pub fn timeout(written: &str) -> Result<Duration, String> {
    const LONGEST_S: f64 = 86_400.0;
    let seconds = written.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= LONGEST_S);
    let expected = || format!("give a number of seconds above 0, and at most {LONGEST_S}");
    seconds.map(Duration::from_secs_f64).ok_or_else(expected)
}
