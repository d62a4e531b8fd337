//! `--agent`: gives seats to the user's own programs, and puts their answers in the journal.
//! A run knows only that journal, so it replays without them.

mod answer;
mod fields;
#[cfg(unix)]
mod group;
mod line;
mod process;
mod program;

use std::time::{Duration, Instant};

pub use self::fields::Fields;
#[cfg(unix)]
pub use self::group::end_with_the_process;
pub use self::line::{Line, Refused, Turn};
use self::program::Program;
use crate::mission::Setup;
use crate::problem::{Problem, Problems};
use crate::record::script::seat_named;
use crate::run::{Journal, Run, Summary};
use crate::seat::Name;

const OPTION: &str = "--agent";
const EXAMPLE: &str = "write it as in --agent 'Talon 1=python3 pilot.py'";

/// Dropping it ends them all.
pub struct Programs {
    /// One that fails is taken out.
    running: Vec<Program>,
    timeout: Duration,
    report: fn(&str),
    /// The seats of those that were taken out.
    failed: Vec<Name>,
}

impl Default for Programs {
    fn default() -> Self {
        Self { running: Vec::new(), timeout: Duration::ZERO, report: |_| (), failed: Vec::new() }
    }
}

/// One `SEAT=COMMAND`.
struct Request<'a> {
    seat: usize,
    command: &'a str,
    /// The program and its arguments; never empty.
    words: Vec<String>,
}

impl Programs {
    /// Starts a program for each `SEAT=COMMAND`, once all are known to be well formed. Each may
    /// take `timeout` over an answer, and `report` is told of any that fails.
    pub fn start(
        options: &[String],
        setup: &Setup,
        timeout: Duration,
        report: fn(&str),
    ) -> Result<Self, Problems> {
        let requests = Request::all(options, setup)?;
        let running = requests.iter().map(|request| Program::start(request, setup, timeout));
        Ok(Self {
            running: running.collect::<Result<_, Problem>>()?,
            timeout,
            report,
            failed: Vec::new(),
        })
    }

    /// Finds what `start` would, short of starting them.
    pub fn check(options: &[String], setup: &Setup) -> Result<(), Problems> {
        Request::all(options, setup).map(drop)
    }

    /// Call it before every step. It asks each program whose seat is about to think, and returns
    /// whether all have answered or failed. Only with `until` can that be false: call it again.
    pub fn consult(&mut self, run: &Run, journal: &mut Journal, until: Option<Instant>) -> bool {
        // All are asked before any is waited for, so that they think side by side.
        self.each(run, journal, |program, journal| {
            program.claim(run, journal);
            program.ask(run, journal)
        });
        let (mut ready, report) = (true, self.report);
        self.each(run, journal, |program, journal| {
            ready &= program.listen(run, journal, until)?;
            program.warning().inspect(|warning| report(warning));
            Ok(())
        });
        ready
    }

    /// Takes out those for which `work` gives a reason.
    fn each(
        &mut self,
        run: &Run,
        journal: &mut Journal,
        mut work: impl FnMut(&mut Program, &mut Journal) -> Result<(), String>,
    ) {
        self.running.retain_mut(|program| {
            let Err(reason) = work(program, journal) else { return true };
            (self.report)(&program.resign(reason, run, journal));
            self.failed.push(program.name.as_str().into());
            false
        });
    }

    pub fn failed(&self) -> &[Name] {
        &self.failed
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    /// Whether the seat has a program that has not failed.
    pub fn has(&self, seat: usize) -> bool {
        self.running.iter().any(|program| program.seat == seat)
    }

    /// A seat whose answer has been awaited for long enough that a person would notice.
    pub fn overdue(&self) -> Option<usize> {
        self.running.iter().find(|program| program.is_overdue()).map(|program| program.seat)
    }

    /// Sends the last line, and gives them the timeout to exit, or `patience` if that is less.
    pub fn finish(mut self, summary: &Summary, patience: Option<Duration>) {
        let grace = patience.map_or(self.timeout, |patience| patience.min(self.timeout));
        let until = Instant::now() + grace;
        self.running.iter_mut().for_each(|program| program.dismiss(summary));
        for program in &mut self.running {
            if !program.exits_by(until) {
                let (name, grace_s) = (&program.name, grace.as_secs_f64());
                (self.report)(&format!(
                    "{name}'s program was still running {grace_s} s after the end, and was killed"
                ));
            }
        }
    }
}

impl<'a> Request<'a> {
    fn all(options: &'a [String], setup: &Setup) -> Result<Vec<Self>, Problems> {
        let (mut requests, mut problems) = (Vec::<Request>::new(), Vec::new());
        for option in options {
            match Request::parse(option, setup) {
                Ok(Request { seat, .. }) if requests.iter().any(|other| other.seat == seat) => {
                    let name = &setup.actors[seat].brief.callsign;
                    let problem = Problem::new(OPTION, format!("`{name}` is given twice"));
                    problems.push(problem.suggest("a seat takes one program"));
                }
                Ok(request) => requests.push(request),
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(requests) } else { Err(Problems(problems)) }
    }

    fn parse(option: &'a str, setup: &Setup) -> Result<Self, Problem> {
        let problem = |fault| Problem::new(OPTION, format!("`{option}` {fault}")).suggest(EXAMPLE);
        let (name, command) =
            option.split_once('=').ok_or_else(|| problem("is not SEAT=COMMAND"))?;
        let seat = seat_named(OPTION, name.trim(), setup)?;
        match shlex::split(command) {
            None => Err(problem("has a quotation mark that is not closed, or ends in a backslash")),
            Some(words) if words.is_empty() => Err(problem("has no command")),
            Some(words) => Ok(Self { seat, command: command.trim(), words }),
        }
    }
}
