//! One open recording, and what it holds at an instant.

use std::path::Path;
use std::sync::LazyLock;

use super::background::Background;
use super::screens::Screens;
use super::series::Series;
use crate::displays::clock;
use crate::geo::{TICKS_PER_S, Tick, Vec3};
use crate::problem::{Problem, Problems};
use crate::record::story::{self, Lane, Stretch};
use crate::record::{Post, Reasons, Scenery, Sight, Trace};
use crate::scene::{Site, interpolate};
use crate::seat::{Card, Occupant, Reasoning, Shown};
use crate::sim::Frame;

pub struct Debrief {
    /// Its folder's.
    pub name: String,
    pub trace: Trace,
    pub site: Site,
    scenery: Scenery,
    /// Stands in for a frame that is lost, to lay the screen out by. It is never drawn.
    first: Frame,
    pub lanes: Vec<Lane>,
    pub stretches: Vec<Stretch>,
    /// Where each body was, once a second.
    pub trails_m: Vec<Vec<(f64, Vec3)>>,
    pub background: Background,
    pub screens: Screens,
    pub series: Option<Series>,
    /// Crews are flown again, and not shown as they were last recorded.
    pub exact: bool,
    /// The last crew's seat and tick that were flown again, and what that gave.
    restored: Option<((usize, Tick), Sight, Reasons)>,
}

pub struct Moment {
    pub seat: usize,
    pub frame: Frame,
    /// Why there is nothing to draw, if `frame` is not of this instant.
    pub lost: Option<Problem>,
    pub post: Option<Post>,
    pub occupant: Occupant,
    pub program_adopted: bool,
    card: Card,
    /// Each, or why it is not to be had.
    sight: Result<Sight, String>,
    pub reasons: Result<Reasons, String>,
    /// When the sight and the reasons are from, for a crew that was last recorded earlier.
    pub stale_s: Option<f64>,
}

impl Moment {
    /// With no sight, the displays are empty and `caveat` says why.
    pub fn percept(&self) -> Shown<'_> {
        static BLIND: LazyLock<Sight> = LazyLock::new(Sight::default);
        let time_s = self.stale_s.unwrap_or(self.frame.time_s);
        let sight = self.sight.as_ref().unwrap_or(&BLIND);
        sight.shown(&self.card, &self.frame.bodies[self.seat], time_s)
    }

    /// What one must know to read the seat's displays.
    pub fn caveat(&self) -> Option<String> {
        let stale = |time_s| {
            let (name, time) = (&self.card.callsign, clock(time_s));
            format!("This is what {name} knew at {time}, the last that was recorded of it.")
        };
        self.sight.as_ref().err().cloned().or(self.stale_s.map(stale))
    }

    pub fn reasoning(&self) -> Option<&Reasoning> {
        self.reasons.as_ref().ok()?.reasoning.as_ref()
    }
}

impl Debrief {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let trace = Trace::open(path)?;
        let (terrain, scenery) = (trace.terrain()?, trace.scenery()?);
        let (mut first, mut trails_m) = (None, vec![Vec::new(); trace.cast.actors.len()]);
        for frame in trace.frames(TICKS_PER_S) {
            for (trail_m, body) in trails_m.iter_mut().zip(&frame.bodies) {
                trail_m.push((frame.time_s, body.position_m));
            }
            first.get_or_insert(frame);
        }
        let first = first.map_or_else(|| trace.frame(trace.end), Ok)?;
        if first.bodies.is_empty() {
            return Err(Problem::new(&trace.recording.file, "this mission has nobody to show"));
        }
        let folder = trace.recording.folder.canonicalize().unwrap_or_default();
        Ok(Self {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into(),
            site: crate::app::site_of(&scenery, terrain, &trace.cast.roads_m),
            lanes: story::lanes(&trace),
            stretches: story::stretches(&trace),
            background: Background::new(trace.recording.clone()),
            screens: Screens::default(),
            series: None,
            exact: false,
            restored: None,
            trace,
            scenery,
            first,
            trails_m,
        })
    }

    /// Starts flying it again in the background, if anything on show needs that.
    pub fn prepare(&mut self) {
        if self.exact || !self.stretches.is_empty() {
            self.background.start(&self.stretches);
        }
    }

    /// Does now whatever `moment` would leave to the background.
    pub fn wait_for(&self, seat: usize, tick: Tick) -> Result<(), Problems> {
        if self.exact && self.is_crew(seat) {
            self.background.replay()?.run_at(tick)?;
        }
        Ok(())
    }

    pub fn moment(&mut self, seat: usize, time_s: f64) -> Moment {
        let time_s = time_s.min(self.trace.end.seconds());
        let tick = Tick::from_seconds(time_s);
        let (frame, lost) = match self.frame(time_s) {
            Ok(frame) => (frame, None),
            Err(problem) => (Frame { time_s, ..self.first.clone() }, Some(problem)),
        };
        let (sight, reasons) = match self.exact && self.is_crew(seat) {
            true => match self.restore(seat, tick) {
                Ok((sight, reasons)) => (Ok(sight), Ok(reasons)),
                Err(why) => (Err(why.clone()), Err(why)),
            },
            false => (
                self.trace.sight(seat, tick).map_err(sentence),
                self.trace.reasons(seat, tick).map_err(sentence),
            ),
        };
        let as_of_s = reasons.as_ref().ok().map(|reasons| reasons.as_of.seconds());
        Moment {
            seat,
            frame,
            lost,
            post: self.trace.cast.actors[seat].post,
            occupant: self.trace.occupant(seat, tick),
            program_adopted: self.trace.program_adopted(seat, tick),
            card: self.scenery.card(&self.trace.cast, seat),
            stale_s: as_of_s.filter(|as_of_s| self.is_crew(seat) && time_s - as_of_s > 1.0),
            sight,
            reasons,
        }
    }

    fn frame(&self, time_s: f64) -> Result<Frame, Problem> {
        let tick = Tick::from_seconds(time_s);
        let frame = self.trace.frame(tick)?;
        Ok(match self.trace.frame_after(tick).filter(|_| time_s > frame.time_s + 1e-6) {
            Some(after) => {
                interpolate(&frame, &after, (time_s - frame.time_s) / (after.time_s - frame.time_s))
            }
            None => frame,
        })
    }

    fn is_crew(&self, seat: usize) -> bool {
        self.trace.cast.actors[seat].post == Some(Post::Crew)
    }

    fn restore(&mut self, seat: usize, tick: Tick) -> Result<(Sight, Reasons), String> {
        if let Some((_, sight, reasons)) =
            self.restored.as_ref().filter(|last| last.0 == (seat, tick))
        {
            return Ok((sight.clone(), reasons.clone()));
        }
        let replay = self.background.replay().map_err(|problems| problems.to_string())?;
        if !replay.has_reached(tick) {
            let failure = self.background.failure();
            return Err(failure.unwrap_or("Flying the run again for this crew.".into()));
        }
        let run = replay.run_after(tick).map_err(sentence)?;
        let (sight, reasons) = (Sight::of(&run.percept(seat)), Reasons::of(&run, seat));
        self.restored = Some(((seat, tick), sight.clone(), reasons.clone()));
        Ok((sight, reasons))
    }
}

/// Without the file's name, since the screen has only one.
pub fn sentence(Problem { message, suggestion, .. }: Problem) -> String {
    let (first, rest) = message.split_at_checked(1).unwrap_or(("", &message));
    let help = suggestion.map(|help| format!("; {help}")).unwrap_or_default();
    format!("{}{rest}{help}.", first.to_uppercase())
}

/// The part of a trail from `from_s` to `to_s`.
pub fn between(trail_m: &[(f64, Vec3)], from_s: f64, to_s: f64) -> impl Iterator<Item = Vec3> {
    let [from, to] = [from_s, to_s].map(|time_s| trail_m.partition_point(|(t, _)| *t <= time_s));
    trail_m[from.min(to)..to].iter().map(|(_, at_m)| *at_m)
}
