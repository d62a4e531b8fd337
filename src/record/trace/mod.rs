//! The trace: what happened and why, in a form that plays without the simulation.

mod faults;
mod samples;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use self::faults::Faults;
use super::format::reel::Stream;
use super::format::{Scenery, Topic, WordingRecord, Words};
use super::{Cast, Deed, Happening, Origin, Parent, Recording, SummaryRecord, first};
use crate::geo::Tick;
use crate::problem::Problem;
use crate::seat::Occupant;
use crate::terrain::Terrain;

pub struct Trace {
    pub recording: Arc<Recording>,
    pub cast: Cast,
    /// `None` for these three means that `missing` tells of it, or that there never was one.
    pub origin: Option<Origin>,
    pub parent: Option<Parent>,
    pub summary: Option<SummaryRecord>,
    /// In order of time.
    pub events: Vec<Happening>,
    /// Of the last frame.
    pub end: Tick,
    /// A person, a script or a program gave it inputs.
    pub has_inputs: bool,
    /// For each actor, the places of its events.
    events_by_actor: Vec<Vec<usize>>,
    wording: Option<WordingRecord>,
    /// Those that format 1's reels share.
    words: Words,
    /// The times of which some samples may be lost.
    gaps: Vec<Range<Tick>>,
    terrain: OnceLock<Result<Arc<Terrain>, Problem>>,
    faults: Faults,
}

impl Trace {
    /// Takes a run's folder, or the recording in it. It fails only if there is nothing to show.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let recording = Arc::new(Recording::open(path)?);
        let cast: Cast = recording.only(Topic::Cast)?;
        let frames = recording.contents.reels.get(&Stream::Frames).and_then(|reels| reels.last());
        let end = Tick(frames.ok_or_else(|| recording.lacks("trace"))?.0.last_tick);
        let (faults, is_first) = (Faults::new(&recording), recording.header.version == 1);
        // Only a run that is killed before its end has no summary.
        let may_be_unsettled = recording.damage() == Some("cut off");
        let has_inputs = recording.all(Topic::Journal).next().is_some();
        let mut trace = Self {
            origin: faults.read(&recording, Topic::Mission, true),
            parent: faults.read(&recording, Topic::Parent, false),
            summary: faults.read(&recording, Topic::Summary, !may_be_unsettled),
            wording: faults.read(&recording, Topic::Wording, !is_first),
            has_inputs,
            words: first::words(recording.all(Topic::Words), |it| faults.note("some texts", it)),
            gaps: samples::gaps(&recording),
            events: Vec::new(),
            events_by_actor: vec![Vec::new(); cast.actors.len()],
            terrain: OnceLock::new(),
            recording,
            cast,
            end,
            faults,
        };
        trace.read_events();
        trace.cross_check();
        Ok(trace)
    }

    /// Saves reading the terrain back, for a caller that has just written it.
    pub(super) fn with_terrain(self, terrain: Arc<Terrain>) -> Self {
        Self { terrain: Ok(terrain).into(), ..self }
    }

    fn read_events(&mut self) {
        let names = self.cast.actors.iter().map(|actor| actor.name.as_str());
        let actors: BTreeMap<&str, usize> = names.zip(0..).collect();
        for bytes in self.recording.all(Topic::Event) {
            let read = serde_json::from_slice::<Happening>(bytes).map_err(|it| it.to_string());
            let placed = read.and_then(|event| match actors.get(event.actor.as_str()) {
                Some(&actor) => Ok((actor, event)),
                None => Err(format!("nobody is called `{}`", event.actor)),
            });
            match placed {
                Ok((actor, event)) => {
                    self.events_by_actor[actor].push(self.events.len());
                    self.events.push(event);
                }
                Err(cause) => self.faults.note("some events", cause),
            }
        }
    }

    pub fn terrain(&self) -> Result<Arc<Terrain>, Problem> {
        let read = || {
            let bare = Terrain::new(self.recording.terrain()?.into(), self.cast.map());
            let land = self.recording.land().and_then(|it| {
                it.inspect_err(|problem| self.faults.adopt("the land", problem)).ok()
            });
            let (land, canopy) = land.unwrap_or_default();
            Ok(Arc::new(bare.with_land(land.into(), canopy)))
        };
        let terrain = self.terrain.get_or_init(read).clone();
        terrain.inspect_err(|problem| self.faults.adopt("the terrain", problem))
    }

    pub fn scenery(&self) -> Result<Scenery, Problem> {
        let recording = &self.recording;
        let scenery = match recording.header.version {
            1 => {
                let (mission, terrain) = (recording.only(Topic::Mission)?, self.terrain()?);
                let start = self.frames(1).next().ok_or_else(|| recording.lacks("trace"))?;
                first::scenery(&mission, &self.cast, &start, &terrain)
                    .map_err(|cause| recording.unreadable("mission", cause))?
            }
            _ => recording.only(Topic::Scenery)?,
        };
        let scenery = Some(scenery).filter(|scenery| scenery.fits(&self.cast));
        scenery.ok_or_else(|| recording.unreadable("scenery", "it is not that of the cast"))
    }

    /// The outcome in a word, and its reason.
    pub fn outcome(&self) -> (String, &str) {
        match &self.summary {
            Some(summary) => (summary.outcome.to_string(), &summary.reason),
            None if self.faults.has(Topic::Summary) => {
                ("unknown".into(), "The recording's summary cannot be read.")
            }
            None => ("unfinished".into(), "The recording stops before the outcome was settled."),
        }
    }

    pub fn events_of(&self, actor: usize) -> impl DoubleEndedIterator<Item = &Happening> + Clone {
        self.events_by_actor[actor].iter().map(|&place| &self.events[place])
    }

    /// Once `tick` had run.
    pub fn occupant(&self, seat: usize, tick: Tick) -> Occupant {
        self.latest_first(seat, tick).find_map(Happening::handed_to).unwrap_or(Occupant::Agent)
    }

    /// Whether the seat's intention is one that its program adopted, and not the agent's advice.
    pub fn program_adopted(&self, seat: usize, tick: Tick) -> bool {
        let is_turn = |it: &&Deed| matches!(it, Deed::Handover { .. } | Deed::Adopt { .. });
        let latest = || self.latest_first(seat, tick).map(|event| &event.deed).find(is_turn);
        self.occupant(seat, tick) == Occupant::Program
            && matches!(latest(), Some(Deed::Adopt { flying: true, .. }))
    }

    /// A time that a user gave, if the recording covers it.
    pub fn tick_at(&self, time_s: f64) -> Result<Tick, Problem> {
        let end_s = self.end.seconds();
        // The end is printed to a tenth, and may be typed back so.
        if (0.0..=end_s + 0.05).contains(&time_s) {
            return Ok(Tick::from_seconds(time_s).min(self.end));
        }
        let message =
            format!("{time_s} s is outside the recording, which runs from 0 to {end_s:.1} s");
        Err(Problem::new("--at", message))
    }

    fn latest_first(&self, seat: usize, tick: Tick) -> impl Iterator<Item = &Happening> {
        let places = &self.events_by_actor[seat];
        let past = &places[..places.partition_point(|&place| self.events[place].tick() <= tick)];
        past.iter().rev().map(|&place| &self.events[place])
    }
}
