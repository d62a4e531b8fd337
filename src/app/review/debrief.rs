//! One open recording, and what it holds at an instant.

use std::path::Path;
use std::sync::Arc;

use super::background::Background;
use super::screens::Screens;
use super::series::Series;
use crate::geo::{TICKS_PER_S, Tick, Vec3};
use crate::mission::Setup;
use crate::problem::{Problem, Problems};
use crate::record::story::{self, Lane, Stretch};
use crate::record::{Post, Recording, Replay, Sight, Thought, Trace};
use crate::scene::interpolate;
use crate::seat::{Occupant, Percept, Reasoning};
use crate::sim::Frame;

pub struct Debrief {
    /// Its folder's.
    pub name: String,
    pub recording: Recording,
    pub trace: Trace,
    pub setup: Arc<Setup>,
    pub lanes: Vec<Lane>,
    pub stretches: Vec<Stretch>,
    /// Where each body was, once a second.
    pub trails_m: Vec<Vec<(f64, Vec3)>>,
    pub background: Result<Background, Problems>,
    pub screens: Screens,
    pub series: Option<Series>,
    /// The last crew's seat and tick that were flown again, and what that gave.
    restored: Option<((usize, Tick), Sight, Thought)>,
}

pub struct Moment {
    pub seat: usize,
    pub frame: Frame,
    pub occupant: Occupant,
    pub program_adopted: bool,
    pub sight: Sight,
    /// Or why it is not to be had.
    pub thought: Result<Thought, String>,
}

impl Moment {
    pub fn percept<'a>(&'a self, setup: &'a Setup) -> Percept<'a> {
        let (brief, body) = (&setup.actors[self.seat].brief, &self.frame.bodies[self.seat]);
        self.sight.percept(brief, body, self.frame.time_s)
    }

    pub fn reasoning(&self) -> Option<&Reasoning> {
        self.thought.as_ref().ok()?.reasoning.as_ref()
    }
}

impl Debrief {
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let recording = Recording::open(path)?;
        let (trace, replay) = (Trace::read(&recording)?, Replay::new(&recording));
        let setup = match &replay {
            Ok(replay) => replay.setup().clone(),
            Err(_) => recording.mission()?.setup,
        };
        if setup.actors.is_empty() || setup.actors.len() != trace.cast.actors.len() {
            let message = "the mission's units are not those that were recorded";
            return Err(Problem::new(&recording.file, message).into());
        }
        let mut trails_m = vec![Vec::new(); setup.actors.len()];
        for frame in trace.frames(TICKS_PER_S) {
            for (trail_m, body) in trails_m.iter_mut().zip(&frame.bodies) {
                trail_m.push((frame.time_s, body.position_m));
            }
        }
        let folder = recording.folder.canonicalize().unwrap_or_default();
        Ok(Self {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into(),
            lanes: story::lanes(&trace),
            stretches: story::stretches(&trace),
            background: replay.map(Background::new),
            screens: Screens::default(),
            series: None,
            restored: None,
            recording,
            trace,
            setup,
            trails_m,
        })
    }

    pub fn replay(&self) -> Result<&Arc<Replay>, Problems> {
        self.background.as_ref().map(|background| &background.replay).map_err(Clone::clone)
    }

    /// Starts flying it again in the background, if that has not begun.
    pub fn prepare(&mut self) {
        if let Ok(background) = &mut self.background {
            background.start(&self.stretches);
        }
    }

    /// Does now whatever `moment` would leave to the background.
    pub fn wait_for(&self, seat: usize, tick: Tick) -> Result<(), Problem> {
        match self.replay() {
            Ok(replay) if self.is_crew(seat) => replay.run_at(tick).map(drop),
            _ => Ok(()),
        }
    }

    pub fn moment(&mut self, seat: usize, time_s: f64) -> Moment {
        let time_s = time_s.min(self.trace.end.seconds());
        let (trace, tick) = (&self.trace, Tick::from_seconds(time_s));
        let mut frame = trace.frame(tick);
        if let Some(after) = trace.frame_after(tick).filter(|_| time_s > frame.time_s + 1e-6) {
            frame = interpolate(
                &frame,
                &after,
                (time_s - frame.time_s) / (after.time_s - frame.time_s),
            );
        }
        let (occupant, program_adopted) =
            (trace.occupant(seat, tick), trace.program_adopted(seat, tick));
        let seen = match self.is_crew(seat) {
            true => self.restore(seat, tick),
            false => (trace.sight(seat, tick).zip(trace.thought(seat, tick)))
                .ok_or_else(|| "The recording holds nothing of this seat.".to_string()),
        };
        let (sight, thought) = match seen {
            Ok((sight, thought)) => (sight, Ok(thought)),
            Err(why) => (Sight::default(), Err(why)),
        };
        Moment { seat, frame, occupant, program_adopted, sight, thought }
    }

    fn is_crew(&self, seat: usize) -> bool {
        self.trace.cast.actors[seat].post == Some(Post::Crew)
    }

    fn restore(&mut self, seat: usize, tick: Tick) -> Result<(Sight, Thought), String> {
        if let Some((_, sight, thought)) =
            self.restored.as_ref().filter(|last| last.0 == (seat, tick))
        {
            return Ok((sight.clone(), thought.clone()));
        }
        let background = self.background.as_ref().map_err(Problems::to_string)?;
        if !background.replay.has_reached(tick) {
            return Err(background
                .failure()
                .unwrap_or("Flying the run again for this crew.".into()));
        }
        let run = background.replay.run_after(tick).map_err(|problem| problem.to_string())?;
        let (sight, thought) = (Sight::of(&run.percept(seat)), Thought::of(&run, seat));
        self.restored = Some(((seat, tick), sight.clone(), thought.clone()));
        Ok((sight, thought))
    }
}

/// The part of a trail from `from_s` to `to_s`.
pub fn between(trail_m: &[(f64, Vec3)], from_s: f64, to_s: f64) -> impl Iterator<Item = Vec3> {
    let [from, to] = [from_s, to_s].map(|time_s| trail_m.partition_point(|(t, _)| *t <= time_s));
    trail_m[from.min(to)..to].iter().map(|(_, at_m)| *at_m)
}
