//! Pools the recordings of people and programs, each beside the agent's run on the same seed.

mod report;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use self::report::summary;
use super::export::{self, Field, REPORT_FILE};
use super::folder::{names_in, write_after};
use super::ledger::Ledger;
use crate::drive::Driver;
use crate::mission::{Mission, find_name};
use crate::problem::Problem;
use crate::record::{Deed, RECORDING_FILE, STUDY_FILE, SummaryRecord, Trace, lock_folder};
use crate::run::{Input, MEASURES, Outcome, Run};
use crate::seat::{Name, Occupant};

const TRIALS_FILE: &str = "trials.csv";
const HANDOVERS_FILE: &str = "handovers.csv";
/// How far below a folder recordings are looked for.
const DEEPEST: usize = 3;

pub struct Trial {
    /// As it was given or found.
    pub path: String,
    /// Its title, with any keys that were set.
    mission: String,
    seed: Option<u64>,
    /// The recording that it was flown on from.
    branch_of: Option<String>,
    summary: SummaryRecord,
    /// That of the agent alone, or why it cannot be had.
    agents: Result<SummaryRecord, String>,
    handovers: Vec<Handover>,
}

struct Handover {
    time_s: f64,
    seat: Name,
    to: Occupant,
    /// What the agent intended then.
    intention: String,
    /// The seat's last call, said or heard.
    last_call: String,
}

/// Each recording once, whether it is given itself or is in a folder that is.
pub fn find(given: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    for path in given {
        let found = below(path, DEEPEST);
        if found.is_empty() {
            let problem = Problem::new(path.display().to_string(), "there is no recording here");
            return Err(problem.suggest(
                "give folders that `talkon fly` or `talkon run` wrote, or one that holds them",
            ));
        }
        let whole = |it: &PathBuf| {
            if it.is_file() { it.canonicalize() } else { it.join(RECORDING_FILE).canonicalize() }
        };
        all.extend(found.into_iter().filter(|it| seen.insert(whole(it).ok())));
    }
    Ok(all)
}

fn below(path: &Path, depth: usize) -> Vec<PathBuf> {
    if path.join(RECORDING_FILE).is_file() || (path.is_file() && depth == DEEPEST) {
        return vec![path.into()];
    }
    // A study's replays are nobody's trials.
    let is_open = depth == DEEPEST || (depth > 0 && !path.join(STUDY_FILE).exists());
    let names = names_in(path).unwrap_or_default().into_iter().filter(|_| is_open);
    names.flat_map(|name| below(&path.join(name), depth - 1)).collect()
}

impl Trial {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let trace = Trace::open(path)?;
        let unfinished =
            || Problem::new(&trace.recording.file, "the run was cut off before it had an outcome");
        let summary = trace.summary.clone().ok_or_else(unfinished)?;
        let overrides =
            trace.origin.iter().flat_map(|it| &it.overrides).map(|it| format!(", {it}"));
        Ok(Self {
            path: path.display().to_string(),
            mission: trace.cast.title.clone() + &String::from_iter(overrides),
            seed: trace.origin.as_ref().map(|it| it.seed),
            branch_of: trace.parent.as_ref().map(|it| it.folder.clone()),
            agents: by_agents(&trace).map_err(|it| it.message),
            handovers: handovers(&trace),
            summary,
        })
    }

    fn participant(&self) -> &str {
        self.summary.participant.as_deref().unwrap_or("")
    }

    /// Over all its pilots: the agent's, a person's and a program's. Format 1 did not keep them.
    fn control_s(&self) -> Option<[f64; 3]> {
        let each = self.summary.controls().map(|it| [it.agent, it.human, it.program]);
        each.reduce(|sum, one| [0, 1, 2].map(|who| sum[who] + one[who]))
    }
}

/// Those that can be pooled, and why not the rest. A name is spelt as it first was.
pub fn pool(opened: Vec<Result<Trial, Problem>>) -> (Vec<Trial>, Vec<Problem>) {
    let (mut trials, mut left_out) = (Vec::<Trial>::new(), Vec::new());
    for result in opened {
        let Ok(mut trial) = result.map_err(|problem| left_out.push(problem)) else { continue };
        let names = trials.iter().map(|it| (it.participant(), &it.summary.participant));
        if let Some(name) = find_name(trial.participant(), names) {
            trial.summary.participant = name.clone();
        }
        match trials.iter().find(|it| it.summary == trial.summary) {
            Some(first) => left_out
                .push(Problem::new(trial.path, format!("it is the same run as {}", first.path))),
            None => trials.push(trial),
        }
    }
    (trials, left_out)
}

/// The errors that a script forced are kept, since they are part of the exercise.
fn by_agents(trace: &Trace) -> Result<SummaryRecord, Problem> {
    let recipe = trace.recording.recipe()?;
    let mission = Mission::from_sources(recipe.sources).map_err(|mut it| it.0.swap_remove(0))?;
    let journal = recipe.journal.keeping(|it| matches!(it.input, Input::Force { .. }));
    Ok(SummaryRecord::new(
        &Driver::new(Run::new(mission.setup, recipe.seed)).with_journal(journal).fly(),
    ))
}

fn handovers(trace: &Trace) -> Vec<Handover> {
    let each = trace.events.iter().enumerate().filter_map(|(index, event)| {
        let (to, seat, earlier) =
            (event.handed_to()?, &event.actor, trace.events[..index].iter().rev());
        let intention = earlier.clone().filter(|it| it.actor == *seat).find_map(|it| it.adopted());
        let last_call = earlier.clone().find_map(|it| {
            let Deed::Radio { to, message, .. } = &it.deed else { return None };
            (to == seat || it.actor == *seat).then(|| message.words().to_string())
        });
        let (intention, last_call) =
            (intention.unwrap_or("none").into(), last_call.unwrap_or_default());
        Some(Handover { time_s: event.t, seat: seat.clone(), to, intention, last_call })
    });
    each.collect()
}

/// By its name in `summary.json`, or `success` or `sim_time_s`. `None` if it never came, or was not kept.
fn value(summary: &SummaryRecord, name: &str) -> Option<f64> {
    match name {
        "success" => (summary.outcome != Outcome::Fault)
            .then(|| (summary.outcome == Outcome::Success).into()),
        "sim_time_s" => Some(summary.sim_time_s),
        _ => *summary.measures.get(name)?,
    }
}

/// Returns where it put any file that was in the way, and not as it had left it.
pub fn publish(
    trials: &[Trial],
    left_out: &[Problem],
    folder: &Path,
) -> Result<Vec<PathBuf>, Problem> {
    let refuse = |message: String| {
        Problem::new(folder.display().to_string(), message).suggest("choose another --out")
    };
    if [RECORDING_FILE, STUDY_FILE].iter().any(|name| folder.join(name).exists()) {
        return Err(refuse("it holds a run or a study".into()));
    }
    let (_lock, mut ledger) = (lock_folder(folder)?, Ledger::open(folder));
    let mut write = |name, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let written =
            write_after(folder, name, |out| fill(out), |draft| ledger.make_way(name, draft));
        written.map_err(|error| refuse(error.to_string().lines().take(1).collect()))
    };
    write(TRIALS_FILE, &|out| trials_table(out, trials))?;
    write(HANDOVERS_FILE, &|out| handovers_table(out, trials))?;
    write(REPORT_FILE, &|out| out.write_all(report::page(trials, left_out).as_bytes()))?;
    Ok(ledger.set_aside)
}

fn trials_table(out: impl Write, trials: &[Trial]) -> io::Result<()> {
    let names = || ["success", "sim_time_s"].into_iter().chain(MEASURES.iter().map(|it| it.name));
    let first = "recording participant mission seed branch_of outcome reason agent_s human_s program_s \
        handovers first_handover_s agent_outcome";
    let each = names()
        .flat_map(|name| [name.into(), format!("agent_{name}"), format!("{name}_difference")]);
    let figure = |it: f64| if it.fract() == 0.0 { Field::Whole(it as i64) } else { it.into() };
    let lines = trials.iter().map(|trial| {
        let (agents, text) = (trial.agents.as_ref().ok(), |it: &str| Some(Field::from(it)));
        let mut line = vec![text(&trial.path), text(trial.participant()), text(&trial.mission)];
        line.extend([
            trial.seed.and_then(|it| text(&it.to_string())),
            trial.branch_of.as_deref().and_then(text),
        ]);
        line.extend([text(&trial.summary.outcome.to_string()), text(&trial.summary.reason)]);
        line.extend([0, 1, 2].map(|who| trial.control_s().map(|it| it[who].into())));
        line.extend([
            Some(trial.handovers.len().into()),
            trial.handovers.first().map(|it| it.time_s.into()),
        ]);
        line.push(agents.and_then(|it| text(&it.outcome.to_string())));
        line.extend(names().flat_map(|name| {
            let (own, agents) =
                (value(&trial.summary, name), agents.and_then(|it| value(it, name)));
            [own, agents, own.zip(agents).map(|(own, agents)| own - agents)]
                .map(|it| it.map(figure))
        }));
        line
    });
    export::table(out, first.split(' ').map(String::from).chain(each), lines)
}

fn handovers_table(out: impl Write, trials: &[Trial]) -> io::Result<()> {
    let lines = trials.iter().flat_map(|trial| {
        trial.handovers.iter().map(|it| {
            let words = [
                &trial.path,
                trial.participant(),
                &it.seat,
                &it.to.to_string(),
                &it.intention,
                &it.last_call,
            ];
            words.map(Field::from).into_iter().chain([it.time_s.into()]).map(Some)
        })
    });
    export::table(out, "recording participant seat to intention last_call time_s".split(' '), lines)
}
