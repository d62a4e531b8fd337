//! The programs and scripts that a study gives seats to. A study's file only ever names a program;
//! its command comes from the command line, so that a file from someone else can start nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::Duration;

use super::Design;
use crate::mission::find_name;
use crate::problem::Problem;
use crate::record::text::shell_word;
use crate::run::Digest;

pub const SCRIPT_KEY: &str = "script";
pub const NO_SCRIPT: &str = "none";
const SEAT_PREFIX: &str = "agents.";
const BUILT_IN: &str = "built_in";

#[derive(Clone, Default)]
pub struct Commands {
    /// Each `SEAT=COMMAND`, for every run.
    pub agents: Vec<String>,
    /// Each `NAME=COMMAND`, for a level of that name.
    pub programs: Vec<String>,
    pub timeout: Duration,
}

/// Whether a key is the study's own, and no part of the mission.
pub fn is_occupant(key: &str) -> bool {
    key == SCRIPT_KEY || key.starts_with(SEAT_PREFIX)
}

fn is_same(one: &str, other: &str) -> bool {
    find_name(one, [(other, ())].into_iter()).is_some()
}

/// The seat and the name of its program, or `None` for the built-in agent.
fn seating((key, value): &(String, toml::Value)) -> Option<(&str, Option<String>)> {
    let name = value.as_str().map_or_else(|| value.to_string(), |it| it.trim().into());
    let is_built_in = is_same(&name.replace([' ', '-'], "_"), BUILT_IN);
    Some((key.strip_prefix(SEAT_PREFIX)?.trim_matches('"'), (!is_built_in).then_some(name)))
}

impl Design {
    fn seatings(&self) -> impl Iterator<Item = (&str, Option<String>)> {
        let levels = self.constants.iter().chain(&self.factors).flat_map(|it| &it.levels);
        levels.flat_map(|level| &level.settings).filter_map(seating)
    }

    pub fn program_names(&self) -> BTreeSet<String> {
        self.seatings().filter_map(|(_, name)| name).collect()
    }

    /// Its path.
    pub(super) fn script(&self, cell: usize) -> Option<&str> {
        let (_, path) = self.all_settings(cell).filter(|(key, _)| key == SCRIPT_KEY).last()?;
        path.as_str().filter(|path| *path != NO_SCRIPT)
    }
}

impl Commands {
    pub fn is_empty(&self) -> bool {
        self.agents.is_empty() && self.programs.is_empty()
    }

    fn named(&self) -> BTreeMap<&str, &str> {
        self.programs
            .iter()
            .filter_map(|it| it.split_once('='))
            .map(|(name, it)| (name.trim(), it))
            .collect()
    }

    pub(super) fn check(&self, design: &Design) -> Result<(), Problem> {
        let (named, wanted) = (self.named(), design.program_names());
        let refuse = |option, message, help: &str| Err(Problem::new(option, message).suggest(help));
        let mut seats = self.agents.iter().filter_map(|it| Some(it.split_once('=')?.0));
        if named.len() < self.programs.len() {
            refuse(
                "--program",
                "each is NAME=COMMAND, with a name of its own".into(),
                "write it as in --program 'mine=python3 pilot.py'",
            )
        } else if let Some(name) = wanted.iter().find(|it| !named.contains_key(it.as_str())) {
            let help = format!("add --program {}", shell_word(&format!("{name}=COMMAND")));
            refuse(
                "--program",
                format!("the study gives a seat to `{name}`, which has no command"),
                &help,
            )
        } else if let Some(name) = named.keys().find(|it| !wanted.contains(**it)) {
            refuse(
                "--program",
                format!("no level of the study is `{name}`"),
                "use --agent for a program that flies every run",
            )
        } else if let Some(seat) =
            seats.find(|seat| design.seatings().any(|it| is_same(seat, it.0)))
        {
            refuse("--agent", format!("the study itself says who has `{seat}`"), "use --program")
        } else {
            Ok(())
        }
    }

    /// Each `SEAT=COMMAND` of a cell. A program with no command has its name for one.
    pub(super) fn of_cell(&self, design: &Design, cell: usize) -> Vec<String> {
        let (named, seats) =
            (self.named(), BTreeMap::from_iter(design.all_settings(cell).filter_map(seating)));
        let option = |(seat, name): (&str, Option<String>)| {
            let name = name?;
            Some(format!("{seat}={}", named.get(name.as_str()).unwrap_or(&"COMMAND")))
        };
        self.agents.iter().cloned().chain(seats.into_iter().filter_map(option)).collect()
    }

    /// With the files that they name, so that rows from before a program was edited are not resumed.
    pub(super) fn digest(&self) -> Digest {
        let all = BTreeSet::from_iter(self.agents.iter().chain(&self.programs));
        let words = all.iter().filter_map(|it| shlex::split(it.split_once('=')?.1)).flatten();
        let files = words
            .filter(|word| fs::metadata(word).is_ok_and(|it| it.is_file() && it.len() < 1 << 26));
        Digest::of(&(&all, Vec::from_iter(files.filter_map(|path| fs::read(path).ok()))))
    }

    /// As `talkon study` takes them, each after a space.
    pub(super) fn options(&self) -> String {
        let agents = self.agents.iter().map(|it| format!(" --agent {}", shell_word(it)));
        let programs = self.programs.iter().map(|it| format!(" --program {}", shell_word(it)));
        let timeout =
            (!self.is_empty()).then(|| format!(" --agent-timeout {}", self.timeout.as_secs_f64()));
        agents.chain(programs).chain(timeout).collect()
    }
}
