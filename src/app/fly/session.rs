//! A run in progress with a person beside it: the clock, the seat, the journal and the recording.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::app::Finished;
use crate::geo::{TICKS_PER_S, Vec3};
use crate::input::{Action, Hands, Intent, Menu};
use crate::link::Programs;
use crate::mission::Setup;
use crate::problem::Problem;
use crate::record::Recorder;
use crate::run::{Entry, Input, Journal, Outcome, Run};
use crate::scene::interpolate;
use crate::seat::{Command, Occupant, Percept};
use crate::sim::Frame;

const MOST_COMPRESSION: u32 = 64;
/// The choices of sensor step, in ticks.
const STEPS: [u32; 6] = [1, 3, 6, 12, 30, 60];
/// A longer frame than this is a stall, and its time is not made up.
const LONGEST_FRAME_S: f64 = 0.5;
/// The most that one frame waits for the user's programs. After that the world stands still.
const FRAME_PATIENCE: Duration = Duration::from_millis(20);
/// The most that the window waits for them to exit.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

pub struct Session {
    run: Run,
    journal: Journal,
    programs: Programs,
    /// Once writing fails, the flight goes on unrecorded.
    recorder: io::Result<Recorder>,
    folder: PathBuf,
    seat: usize,
    hands: Hands,
    pub paused: bool,
    compression: u32,
    /// The fraction of a tick by which the clock is ahead of the run.
    owed_ticks: f64,
    /// Ticks that a program held up, to be run once it answers.
    held_ticks: u32,
    /// The frame one tick ago.
    before: Frame,
}

impl Session {
    /// A session needs a seat, and a valid mission may have none.
    pub fn check(setup: &Setup) -> Result<(), Problem> {
        match setup.actors.iter().any(|actor| actor.rules.is_some()) {
            true => Ok(()),
            false => Err(Problem::new(&setup.title, "this mission has no seat to take")
                .suggest("add a flight, a JTAC or a vehicle")),
        }
    }

    pub fn new(run: Run, journal: Journal, recorder: Recorder, folder: PathBuf) -> Self {
        Self {
            before: run.frame(),
            seat: run.setup().actors.iter().position(|actor| actor.rules.is_some()).unwrap_or(0),
            run,
            journal,
            programs: Programs::default(),
            recorder: Ok(recorder),
            folder,
            hands: Hands::default(),
            paused: false,
            compression: 1,
            owed_ticks: 0.0,
            held_ticks: 0,
        }
    }

    pub fn with_programs(self, programs: Programs) -> Self {
        Self { programs, ..self }
    }

    /// The seat whose program is keeping the world waiting, once that is long enough to notice.
    pub fn awaited(&self) -> Option<usize> {
        self.programs.overdue().filter(|_| self.held_ticks > 0)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Every body that has a seat.
    pub fn seats(&self) -> impl Iterator<Item = usize> + Clone {
        let actors = &self.run.setup().actors;
        (0..actors.len()).filter(|&seat| actors[seat].rules.is_some())
    }

    pub fn percept(&self) -> Percept<'_> {
        self.run.percept(self.seat)
    }

    pub fn compression(&self) -> u32 {
        self.compression
    }

    pub fn menu(&self) -> Menu {
        self.hands.menu
    }

    /// The state is no longer finite, and the run cannot go on.
    pub fn has_faulted(&self) -> bool {
        self.run.summary().is_some_and(|summary| summary.outcome == Outcome::Fault)
    }

    pub fn recording_error(&self) -> Option<&io::Error> {
        self.recorder.as_ref().err()
    }

    /// Counting a handover that the next tick will make.
    pub fn occupant(&self) -> Occupant {
        match self.run.next_occupant(self.seat, &self.journal) {
            Occupant::Agent if self.programs.has(self.seat) => Occupant::Program,
            occupant => occupant,
        }
    }

    pub fn step_ticks(&self) -> u32 {
        let changed = self.pending().find_map(|input| match input {
            Input::StepTicks(ticks) => Some(*ticks),
            _ => None,
        });
        changed.unwrap_or(self.run.step_ticks())
    }

    /// The world as it should be drawn now, between the last two ticks.
    pub fn frame(&self) -> Frame {
        interpolate(
            &self.before,
            &self.run.frame(),
            if self.paused { 1.0 } else { self.owed_ticks },
        )
    }

    /// Obeys one frame's input. `gaze` is the way that the user is looking.
    pub fn work(&mut self, intent: &Intent, gaze: Vec3) {
        intent.pressed.iter().for_each(|&action| self.press(action, intent));
        if self.occupant() == Occupant::Human {
            let commands = self.hands.commands(intent, &self.run.percept(self.seat), gaze);
            commands.into_iter().for_each(|command| self.command(command));
        } else {
            self.hands.rest(intent);
        }
    }

    /// Sends a command that was given with the mouse, and closes the reply menu.
    pub fn click(&mut self, command: Command) {
        self.hands.menu = Menu::default();
        self.command(command);
    }

    /// Leaves the present seat to its agent or its program.
    pub fn move_to(&mut self, seat: usize) {
        if self.occupant() == Occupant::Human && seat != self.seat {
            self.give_back();
        }
        self.seat = seat;
    }

    /// Runs as many ticks as `elapsed_s` of the user's time calls for.
    pub fn advance(&mut self, elapsed_s: f64) {
        if !self.paused {
            self.owed_ticks +=
                elapsed_s.min(LONGEST_FRAME_S) * f64::from(self.compression * TICKS_PER_S);
            self.step(self.owed_ticks as u32);
            self.owed_ticks = self.owed_ticks.fract();
        } else {
            self.step(0);
        }
    }

    pub fn finish(self) -> Finished {
        let summary = self.recorder.and_then(|recorder| recorder.finish(&self.run));
        self.programs.finish(&self.run.summary_now(), Some(EXIT_PATIENCE));
        Finished { folder: self.folder, summary }
    }

    fn press(&mut self, action: Action, intent: &Intent) {
        let step_ticks = self.step_ticks();
        match action {
            Action::Handover if self.occupant() == Occupant::Human => self.give_back(),
            Action::Handover => {
                self.enter(Input::Handover { seat: self.seat, to: Occupant::Human });
                self.hands.rest(intent);
            }
            Action::NextSeat => {
                let next = self.seats().find(|&seat| seat > self.seat).or(self.seats().next());
                self.move_to(next.unwrap_or(self.seat));
            }
            Action::Pause => self.paused = !self.paused,
            Action::SingleStep => {
                self.paused = true;
                self.step(step_ticks);
            }
            Action::Faster => self.compression = (self.compression * 2).min(MOST_COMPRESSION),
            Action::Slower => self.compression = (self.compression / 2).max(1),
            Action::RealTime => (self.compression, self.paused) = (1, false),
            Action::LongerStep | Action::ShorterStep => {
                let next = match action {
                    Action::LongerStep => STEPS.into_iter().find(|&ticks| ticks > step_ticks),
                    _ => STEPS.into_iter().rfind(|&ticks| ticks < step_ticks),
                };
                next.into_iter().for_each(|ticks| self.enter(Input::StepTicks(ticks)));
            }
            _ => {}
        }
    }

    fn give_back(&mut self) {
        self.hands
            .let_go(&self.run.percept(self.seat))
            .into_iter()
            .for_each(|command| self.command(command));
        self.enter(Input::Handover { seat: self.seat, to: Occupant::Agent });
    }

    fn command(&mut self, command: Command) {
        self.enter(Input::Command { seat: self.seat, command });
    }

    fn enter(&mut self, input: Input) {
        self.journal.push(Entry { tick: self.run.tick(), input });
    }

    /// What the next tick will read, latest first.
    fn pending(&self) -> impl Iterator<Item = &Input> {
        let (entries, tick) = (self.journal.entries(), self.run.tick());
        let through = &entries[..entries.partition_point(|entry| entry.tick <= tick)];
        through.iter().rev().take_while(move |entry| entry.tick == tick).map(|entry| &entry.input)
    }

    fn step(&mut self, ticks: u32) {
        let mut events = Vec::new();
        let until = Instant::now() + FRAME_PATIENCE;
        for left in (0..ticks + std::mem::take(&mut self.held_ticks)).rev() {
            if self.has_faulted() {
                return;
            }
            if !self.programs.consult(&self.run, &mut self.journal, Some(until)) {
                // The time is not made up beyond one thought, or the world would race afterwards.
                self.held_ticks = self.run.step_ticks().min(left + 1);
                self.before = self.run.frame();
                return;
            }
            if left == 0 {
                self.before = self.run.frame();
            }
            events.clear();
            self.run.step(&self.journal, &mut events);
            if let Ok(recorder) = &mut self.recorder
                && let Err(error) = recorder.record(&self.run, &self.journal, &events)
            {
                self.recorder = Err(error);
            }
        }
    }
}
