//! The one loop that steps a run. It keeps the journal, the user's programs and the recorder in
//! step with it, for the command line, the window, studies and replays alike.

use std::io;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::geo::Tick;
use crate::link::Programs;
use crate::mission::Sources;
use crate::record::{Recorder, RunFolder};
use crate::run::{BadNumber, Entry, Input, Journal, Run, Summary};
use crate::seat::Occupant;
use crate::sim::Event;

pub struct Driver {
    run: Run,
    /// Replays share a long one.
    journal: Arc<Journal>,
    programs: Programs,
    /// Once writing fails, the run can go on unrecorded.
    recorder: io::Result<Option<Box<Recorder>>>,
    events: Vec<Event>,
}

impl Driver {
    /// With agents in every seat, and no recording.
    pub fn new(run: Run) -> Self {
        let (journal, programs, events) = Default::default();
        Self { run, journal, programs, recorder: Ok(None), events }
    }

    pub fn with_journal(self, journal: impl Into<Arc<Journal>>) -> Self {
        Self { journal: journal.into(), ..self }
    }

    pub fn with_programs(self, programs: Programs) -> Self {
        Self { programs, ..self }
    }

    /// For a run that has not stepped yet.
    pub fn recorded(self, folder: RunFolder, sources: &Sources) -> io::Result<Self> {
        let recorder = Recorder::create(folder, sources, &self.run)?;
        Ok(Self { recorder: Ok(Some(Box::new(recorder))), ..self })
    }

    /// The run and its journal, with no programs and no recording.
    pub fn copy(&self) -> Self {
        Self::new(self.run.clone()).with_journal(Arc::clone(&self.journal))
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Any programs are told how it ended.
    pub fn into_run(self) -> Run {
        if !self.programs.is_empty() {
            self.programs.finish(&self.run.summary_now(), None);
        }
        self.run
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn programs(&self) -> &Programs {
        &self.programs
    }

    /// `None` if the run is not being recorded.
    pub fn recorder(&self) -> Result<Option<&Recorder>, &io::Error> {
        self.recorder.as_ref().map(Option::as_deref)
    }

    /// Those of the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Counting a handover that the next step will make, and a program that will claim the seat.
    pub fn occupant(&self, seat: usize) -> Occupant {
        match self.run.next_occupant(seat, &self.journal) {
            Occupant::Agent if self.programs.has(seat) => Occupant::Program,
            occupant @ (Occupant::Agent | Occupant::Human | Occupant::Program) => occupant,
        }
    }

    /// For the next step to read.
    pub fn enter(&mut self, input: Input) -> Result<(), BadNumber> {
        Arc::make_mut(&mut self.journal).push(Entry { tick: self.run.tick(), input })
    }

    /// Writes something more in the recording, if there is one.
    pub fn record(&mut self, write: impl FnOnce(&mut Recorder) -> io::Result<()>) {
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = write(recorder)
        {
            self.recorder = Err(error);
        }
    }

    /// One tick, once every program has answered or failed.
    pub fn step(&mut self) {
        self.step_by(None);
    }

    /// Returns false, having run no tick, if a program is still thinking at `until`.
    pub fn step_by(&mut self, until: Option<Instant>) -> bool {
        if !self.programs.is_empty()
            && !self.programs.consult(&self.run, Arc::make_mut(&mut self.journal), until)
        {
            return false;
        }
        self.run.step(&self.journal, &mut self.events);
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = recorder.record(&self.run, &self.journal, &self.events)
        {
            self.recorder = Err(error);
        }
        true
    }

    /// Whether or not the outcome is settled on the way.
    pub fn fly_to(&mut self, tick: Tick) {
        while self.run.tick() < tick && self.recorder.is_ok() {
            self.step();
        }
    }

    /// Until the outcome is settled, recording fails, or `go_on` says no after a step.
    pub fn fly_while(&mut self, mut go_on: impl FnMut(&Self) -> bool) {
        while self.run.summary().is_none() && self.recorder.is_ok() {
            self.step();
            if !go_on(self) {
                return;
            }
        }
    }

    /// Until the outcome is settled.
    pub fn fly(&mut self) -> Summary {
        self.fly_while(|_| true);
        self.run.summary_now()
    }

    /// Closes the recording and dismisses the programs, who get no more than `patience` to exit.
    /// A run that was stopped early is judged as it stands.
    pub fn finish(self, patience: Option<Duration>) -> io::Result<Summary> {
        let Self { run, programs, recorder, .. } = self;
        let summary = run.summary_now();
        let closed = recorder.and_then(|it| it.map_or(Ok(()), |it| it.finish(run, &summary)));
        programs.finish(&summary, patience);
        closed.map(|()| summary)
    }
}
