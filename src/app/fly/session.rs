//! A run in progress with a person beside it: the clock, the seat, the journal and the recording.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::app::Finished;
use crate::drive::Driver;
use crate::geo::{TICKS_PER_S, Vec2, Vec3};
use crate::input::{Hands, Intent, Menu, Route, SessionAction};

use crate::mission::Setup;
use crate::problem::Problem;

use crate::run::{BadNumber, Input, Outcome, Run};
use crate::scene::interpolate;
use crate::seat::{Card, Command, Occupant, Percept, Shown};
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
    driver: Driver,
    folder: PathBuf,
    seat: usize,
    /// The seat's.
    card: Card,
    /// The last command that was dropped, until the screen has told of it.
    pub refused: Option<BadNumber>,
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

    /// `folder` is where the driver records.
    pub fn new(driver: Driver, folder: PathBuf) -> Self {
        let actors = &driver.run().setup().actors;
        let first = actors.iter().position(|actor| actor.rules.is_some());
        let seat = driver.run().setup().seat.or(first).unwrap_or(0);
        Self {
            before: driver.run().frame(),
            card: Card::of(&actors[seat].brief),
            driver,
            folder,
            seat,
            refused: None,
            hands: Hands::default(),
            paused: false,
            compression: 1,
            owed_ticks: 0.0,
            held_ticks: 0,
        }
    }

    /// The seat whose program is keeping the world waiting, once that is long enough to notice.
    pub fn awaited(&self) -> Option<usize> {
        self.driver.programs().overdue().filter(|_| self.held_ticks > 0)
    }

    pub fn run(&self) -> &Run {
        self.driver.run()
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Every body that has a seat.
    pub fn seats(&self) -> impl Iterator<Item = usize> + Clone {
        let actors = &self.run().setup().actors;
        (0..actors.len()).filter(|&seat| actors[seat].rules.is_some())
    }

    pub fn percept(&self) -> Percept<'_> {
        self.run().percept(self.seat)
    }

    pub fn shown(&self) -> Shown<'_> {
        self.percept().shown(&self.card)
    }

    pub fn compression(&self) -> u32 {
        self.compression
    }

    pub fn menu(&self) -> Menu {
        self.hands.menu
    }

    pub fn trim(&self) -> Vec2 {
        self.hands.trim()
    }

    /// A restart cannot start them again.
    pub fn has_programs(&self) -> bool {
        !self.driver.programs().is_empty()
    }

    /// The state is no longer finite, and the run cannot go on.
    pub fn has_faulted(&self) -> bool {
        self.run().summary().is_some_and(|summary| summary.outcome == Outcome::Fault)
    }

    pub fn recording_error(&self) -> Option<&io::Error> {
        self.driver.recorder().err()
    }

    /// Counting a handover that the next tick will make.
    pub fn occupant(&self) -> Occupant {
        self.driver.occupant(self.seat)
    }

    pub fn step_ticks(&self) -> u32 {
        let changed = self.pending().find_map(|input| match input {
            Input::StepTicks(ticks) => Some(*ticks),
            Input::Command { .. }
            | Input::Handover { .. }
            | Input::Adopt { .. }
            | Input::Program { .. }
            | Input::Force { .. }
            | Input::Spare(_)
            | Input::Reseed(_) => None,
        });
        changed.unwrap_or(self.run().step_ticks())
    }

    /// The world as it should be drawn now, between the last two ticks.
    pub fn frame(&self) -> Frame {
        interpolate(
            &self.before,
            &self.run().frame(),
            if self.paused { 1.0 } else { self.owed_ticks },
        )
    }

    /// Obeys one frame's input. `gaze` is the way that the user is looking.
    pub fn work(&mut self, intent: &Intent, gaze: Vec3) {
        for action in &intent.pressed {
            if let Route::Session(action) = action.route() {
                self.press(action, intent);
            }
        }
        if self.occupant() == Occupant::Human {
            let commands = self.hands.commands(intent, &self.driver.run().percept(self.seat), gaze);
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
        (self.seat, self.card) = (seat, Card::of(&self.run().setup().actors[seat].brief));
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
        Finished { folder: self.folder, summary: self.driver.finish(Some(EXIT_PATIENCE)) }
    }

    fn press(&mut self, action: SessionAction, intent: &Intent) {
        let step_ticks = self.step_ticks();
        match action {
            SessionAction::Handover if self.occupant() == Occupant::Human => self.give_back(),
            SessionAction::Handover => {
                self.enter(Input::Handover { seat: self.seat, to: Occupant::Human });
                self.hands.rest(intent);
                self.paused &= !self.run().setup().lesson;
            }
            SessionAction::NextSeat => {
                let next = self.seats().find(|&seat| seat > self.seat).or(self.seats().next());
                self.move_to(next.unwrap_or(self.seat));
            }
            SessionAction::Pause => self.paused = !self.paused,
            SessionAction::SingleStep => {
                self.paused = true;
                self.step(step_ticks);
            }
            SessionAction::Faster => {
                self.compression = (self.compression * 2).min(MOST_COMPRESSION)
            }
            SessionAction::Slower => self.compression = (self.compression / 2).max(1),
            SessionAction::RealTime => (self.compression, self.paused) = (1, false),
            SessionAction::LongerStep | SessionAction::ShorterStep => {
                let next = match action == SessionAction::LongerStep {
                    true => STEPS.into_iter().find(|&ticks| ticks > step_ticks),
                    false => STEPS.into_iter().rfind(|&ticks| ticks < step_ticks),
                };
                next.into_iter().for_each(|ticks| self.enter(Input::StepTicks(ticks)));
            }
        }
    }

    fn give_back(&mut self) {
        self.hands
            .let_go(&self.driver.run().percept(self.seat))
            .into_iter()
            .for_each(|command| self.command(command));
        self.enter(Input::Handover { seat: self.seat, to: Occupant::Agent });
    }

    fn command(&mut self, command: Command) {
        self.enter(Input::Command { seat: self.seat, command });
    }

    fn enter(&mut self, input: Input) {
        if let Err(refused) = self.driver.enter(input) {
            self.refused = Some(refused);
        }
    }

    /// What the next tick will read, latest first.
    fn pending(&self) -> impl Iterator<Item = &Input> {
        let (entries, tick) = (self.driver.journal().entries(), self.run().tick());
        let through = &entries[..entries.partition_point(|entry| entry.tick <= tick)];
        through.iter().rev().take_while(move |entry| entry.tick == tick).map(|entry| &entry.input)
    }

    fn step(&mut self, ticks: u32) {
        let until = Instant::now() + FRAME_PATIENCE;
        for left in (0..ticks + std::mem::take(&mut self.held_ticks)).rev() {
            if self.has_faulted() {
                return;
            }
            if left == 0 {
                self.before = self.run().frame();
            }
            if !self.driver.step_by(Some(until)) {
                // The time is not made up beyond one thought, or the world would race afterwards.
                self.held_ticks = self.run().step_ticks().min(left + 1);
                self.before = self.run().frame();
                return;
            }
        }
    }
}
