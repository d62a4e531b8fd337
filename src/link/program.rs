//! One program in one seat: the turns that it is asked, in lock-step, and what its answers enter
//! in the journal.

use std::time::{Duration, Instant};

use super::answer::Answer;
use super::fields::Fields;
use super::line::{Line, Refused, Turn};
use super::process::Process;
use super::{OPTION, Request, answer};
use crate::encoding::{Encoding, Goal, View};
use crate::geo::Tick;
use crate::mission::Setup;
use crate::problem::Problem;
use crate::run::{Act, Entry, Input, Journal, Prospect, Run, Summary};
use crate::seat::{Name, Occupant};

const NOTICEABLE: Duration = Duration::from_millis(500);

pub struct Program {
    pub seat: usize,
    pub name: Name,
    process: Process,
    timeout: Duration,
    /// The command, until the journal has it.
    unannounced: Option<String>,
    /// How many it has been asked.
    turns: u64,
    question: Option<Question>,
    answered: Option<Tick>,
    /// The serial of the last call that it was sent.
    last_call: u32,
    /// To be told in the next turn.
    refused: Option<Refused>,
    /// The first name that it adopted which no rule has, and whether the user has been told.
    unknown: Option<(Name, bool)>,
    fields: Fields,
    /// Without one it is asked at each of the seat's thoughts.
    period: Option<Tick>,
    arrays: Option<Arrays>,
}

/// For a program that has the seat as a learner would.
struct Arrays {
    encoding: Encoding,
    goal: Option<Goal>,
    view: View,
}

struct Question {
    tick: Tick,
    asked: Instant,
    prospect: Prospect,
}

impl Program {
    pub fn start(request: &Request, setup: &Setup, timeout: Duration) -> Result<Self, Problem> {
        let brief = &setup.actors[request.seat].brief;
        let process = Process::start(&request.words).map_err(|error| {
            let (file, name) = (&request.words[0], &brief.callsign);
            Problem::new(OPTION, format!("cannot start `{file}` for {name}: {error}")).suggest(
                "no shell is used: begin with a program on the PATH, or the path of an executable",
            )
        })?;
        process.tell(Line::start(setup, request.seat, timeout).text());
        Ok(Self {
            seat: request.seat,
            name: brief.callsign.clone(),
            process,
            timeout,
            unannounced: Some(request.command.into()),
            turns: 0,
            question: None,
            answered: None,
            last_call: 0,
            refused: None,
            unknown: None,
            fields: Fields::of(Turn::USUAL),
            period: None,
            arrays: None,
        })
    }

    /// It has the seat whenever the agent would: from the start, and when a person gives it back.
    pub fn claim(&mut self, run: &Run, journal: &mut Journal) {
        if let Some(command) = self.unannounced.take() {
            self.enter(Act::Start { command }, run, journal);
        }
        journal.prefer_program(run.tick(), self.seat);
        if run.next_occupant(self.seat, journal) == Occupant::Agent {
            self.hand(Occupant::Program, run, journal);
        }
    }

    /// Sends a turn if one is due, and the last has been answered.
    pub fn ask(&mut self, run: &Run, journal: &Journal) -> Result<(), String> {
        if self.question.is_none()
            && self.is_due(run, journal)
            && let Some(prospect) = run.prospect(self.seat)
        {
            let percept = run.percept(self.seat);
            if let Some(Arrays { encoding, goal, view }) = &mut self.arrays {
                encoding.look(&percept, &prospect.offers(&percept), *goal, view);
            }
            let latest = percept.radio.log.last().map_or(0, |heard| heard.serial);
            self.turns += 1;
            let turn = Turn {
                number: self.turns,
                percept,
                last_call: std::mem::replace(&mut self.last_call, latest),
                prospect: &prospect,
                refused: self.refused.take(),
                view: self.arrays.as_ref().map(|arrays| &arrays.view),
            };
            self.process.ask(turn.text(&self.fields).map_err(answer::words)?);
            self.question = Some(Question { tick: run.tick(), asked: Instant::now(), prospect });
        }
        Ok(())
    }

    /// Returns whether the run may step. An error is what the program did, in words.
    pub fn listen(
        &mut self,
        run: &Run,
        journal: &mut Journal,
        until: Option<Instant>,
    ) -> Result<bool, String> {
        while let Some(question) = self.question.take() {
            let (due, limit) = (self.is_due(run, journal), question.asked + self.timeout);
            // A person who has taken the seat is not kept waiting.
            let until = if due { until.unwrap_or(limit).min(limit) } else { Instant::now() };
            match self.process.answer(until)? {
                Some(line) => {
                    let answer = answer::parse(&line, self.turns)?;
                    let is_in_time = due && question.tick == run.tick();
                    self.heed(answer, is_in_time.then_some(question.prospect), run, journal)?;
                    self.ask(run, journal)?;
                }
                None if until >= limit => {
                    return Err(format!(
                        "gave no answer in {} s (it must read every line and flush each answer; \
                         --agent-timeout allows longer)",
                        self.timeout.as_secs_f64()
                    ));
                }
                None => {
                    self.question = Some(question);
                    return Ok(!due);
                }
            }
        }
        Ok(true)
    }

    /// Leaves the seat to the agent, and returns the words that say so.
    pub fn resign(&self, reason: String, run: &Run, journal: &mut Journal) -> String {
        let (name, time_s) = (&self.name, run.tick().seconds());
        let words = format!("at {time_s:.1} s, {name}'s program {reason}");
        self.enter(Act::Fail { reason }, run, journal);
        if run.next_occupant(self.seat, journal) == Occupant::Human {
            return words + "\n  The seat will go back to the built-in agent.";
        }
        self.hand(Occupant::Agent, run, journal);
        words + "\n  The built-in agent takes over."
    }

    /// Given once.
    pub fn warning(&mut self) -> Option<String> {
        let (affordance, is_told) = self.unknown.as_mut().filter(|(_, is_told)| !is_told)?;
        *is_told = true;
        Some(format!("{}'s program adopted {affordance:?}, but no rule has that name", self.name))
    }

    pub fn is_overdue(&self) -> bool {
        self.question.as_ref().is_some_and(|question| question.asked.elapsed() > NOTICEABLE)
    }

    pub fn dismiss(&mut self, summary: &Summary) {
        self.process.tell(Line::End { summary }.text());
        self.process.close();
    }

    pub fn exits_by(&mut self, until: Instant) -> bool {
        self.process.exit_by(until).is_some()
    }

    /// With no prospect, the instant has passed and only its settings count.
    fn heed(
        &mut self,
        mut answer: Answer,
        prospect: Option<Prospect>,
        run: &Run,
        journal: &mut Journal,
    ) -> Result<(), String> {
        if let Some((actions, goal)) = answer.actions {
            if self.arrays.is_some() {
                return Err("gave `actions` a second time".into());
            }
            let encoding = Encoding::new(run, self.seat, actions, goal.is_some())
                .map_err(|problem| format!("gave `actions`, but {}", answer::words(problem)))?;
            self.arrays = Some(Arrays { encoding, goal, view: View::default() });
            self.fields = Fields::of(Turn::ARRAYS);
        }
        self.period = answer.period.or(self.period);
        if let Some(fields) = answer.fields {
            self.fields = fields;
        }
        let Some(prospect) = prospect.filter(|_| answer.actions.is_none()) else { return Ok(()) };
        if let Some(action) = &answer.action {
            let arrays = self.arrays.as_ref().ok_or("gave an `action` before any `actions`")?;
            let acts = arrays.encoding.acts(action, &run.percept(self.seat), &arrays.view);
            answer.acts.extend(acts.map_err(|fault| format!("gave a bad action: {fault}"))?);
        }
        self.take(answer.acts, prospect, run, journal);
        Ok(())
    }

    fn take(&mut self, acts: Vec<Act>, mut prospect: Prospect, run: &Run, journal: &mut Journal) {
        self.answered = Some(run.tick());
        for act in acts {
            if let Act::Adopt { affordance, contact } = &act
                && !prospect.grants(affordance, *contact)
            {
                let reasoning = prospect.reasoning(&run.percept(self.seat));
                self.refused = Some(Refused::new(affordance, *contact, &reasoning));
                if !prospect.knows(affordance) {
                    self.unknown.get_or_insert((affordance.clone(), false));
                }
            }
            self.enter(act, run, journal);
        }
    }

    fn is_due(&self, run: &Run, journal: &Journal) -> bool {
        let is_time = match self.period.zip(self.answered) {
            None if self.period.is_none() => run.is_due(self.seat),
            last => {
                run.thinks_next()
                    && !run.is_destroyed(self.seat)
                    && last.is_none_or(|(period, last)| last.0 / period.0 < run.tick().0 / period.0)
            }
        };
        is_time
            && self.answered != Some(run.tick())
            && run.next_occupant(self.seat, journal) == Occupant::Program
    }

    fn hand(&self, to: Occupant, run: &Run, journal: &mut Journal) {
        journal.hand_over(run.tick(), self.seat, to);
    }

    fn enter(&self, act: Act, run: &Run, journal: &mut Journal) {
        let entry = Entry { tick: run.tick(), input: Input::Program { seat: self.seat, act } };
        journal.push(entry).expect("an answer with a bad number is refused whole");
    }
}
