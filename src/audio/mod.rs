//! Sound, through kira. Every sound is synthesised, apart from speech.

#![allow(clippy::disallowed_methods, reason = "sound never feeds back into a run")]

mod synth;
mod voice;

use std::time::Duration;

use kira::backend::{Backend, DefaultBackend};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, PlaybackRate, Tween};
use synth::Loop;
use voice::Voice;

use crate::geo::{Attitude, Vec3};
use crate::seat::{Alarm, Class, Name, Percept, Status};
use crate::sim::{BodyFrame, Flash, FlashKind, Frame};

const SOUND_MPS: f64 = 340.0;

/// Where the world is heard from.
#[derive(Clone, Copy, Debug)]
pub struct Ear {
    pub position_m: Vec3,
    pub attitude: Attitude,
    /// The body that it is inside.
    pub inside: Option<usize>,
}

pub struct Speakers<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    loops: Vec<(Loop, StaticSoundHandle)>,
    boom: StaticSoundData,
    thump: StaticSoundData,
    voice: Voice,
    /// From 0 to 1.
    pub effects_volume: f64,
    pub radio_volume: f64,
    /// The time of the last frame heard.
    heard_s: Option<f64>,
    /// Whose log was last read, and how far.
    spoken: Option<(Name, u32)>,
}

impl Speakers {
    /// The error says why there will be no sound.
    pub fn open() -> Result<Self, String> {
        // ALSA would explain a missing device in eight lines of its own.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let manager = AudioManager::new(AudioManagerSettings::default());
        manager.map(Self::new).map_err(|_| "no sound device was found, so Talkon is silent".into())
    }
}

impl<B: Backend> Speakers<B> {
    pub fn new(mut manager: AudioManager<B>) -> Self {
        let start = |kind: Loop| {
            let sound = kind.sound().loop_region(..).volume(Decibels::SILENCE);
            Some((kind, manager.play(sound).ok()?))
        };
        Self {
            loops: Loop::ALL.into_iter().filter_map(start).collect(),
            manager,
            boom: synth::boom(),
            thump: synth::thump(),
            voice: Voice::new(),
            effects_volume: 1.0,
            radio_volume: 1.0,
            heard_s: None,
            spoken: None,
        }
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Call once a frame while time runs. `percept` is of the seat whose headset is worn.
    pub fn follow(&mut self, frame: &Frame, percept: &Percept, ear: &Ear) {
        let since_s = self.heard_s.replace(frame.time_s).unwrap_or(frame.time_s);
        for (kind, handle) in &mut self.loops {
            let (gain, rate) = level(*kind, frame, percept, ear);
            handle.set_volume(decibels(gain * self.effects_volume), glide());
            handle.set_playback_rate(PlaybackRate(rate), glide());
        }
        let is_new = |time_s: f64| since_s < time_s && time_s <= frame.time_s;
        for flash in frame.flashes.iter().filter(|flash| is_new(flash.time_s)) {
            self.bang(flash, ear);
        }
        let released = percept.cockpit.as_ref().and_then(|cockpit| cockpit.stores.last_release);
        if released.is_some_and(|bomb| (since_s..frame.time_s).contains(&bomb.time_s)) {
            self.play(self.thump.volume(decibels(0.6 * self.effects_volume)));
        }
        // A call can reach the log later than its own time, so these go by number.
        let latest = percept.radio.log.last().map_or(0, |heard| heard.serial);
        let callsign = &percept.brief.callsign;
        let spoken =
            self.spoken.replace((callsign.clone(), latest)).filter(|(to, _)| to == callsign);
        for heard in percept.radio.after(spoken.map_or(latest, |(_, serial)| serial)) {
            self.voice.ask(heard.call.text(percept.brief), heard.call.from == *callsign);
        }
        if let Some(speech) = self.voice.next() {
            self.voice.speaking =
                self.manager.play(speech.volume(decibels(self.radio_volume))).ok();
        }
    }

    /// For a pause, or while time is compressed.
    pub fn hush(&mut self) {
        (self.heard_s, self.spoken) = (None, None);
        self.loops.iter_mut().for_each(|(_, handle)| handle.set_volume(Decibels::SILENCE, glide()));
    }

    /// It arrives late, faint and from one side, as its place calls for.
    fn bang(&mut self, flash: &Flash, ear: &Ear) {
        let (sound, full_within_m) = match flash.kind {
            FlashKind::Explosion { radius_m } => (&self.boom, 25.0 * radius_m),
            FlashKind::Gunfire { .. } => (&self.thump, 150.0),
            FlashKind::Flare { .. } | FlashKind::Chaff => (&self.thump, 5.0),
        };
        let way_m = ear.attitude.inverse_transform_vector(&(flash.position_m - ear.position_m));
        let distance_m = way_m.norm().max(1.0);
        let gain = 0.9 * self.effects_volume * (full_within_m / distance_m).min(1.0);
        if gain > 0.01 {
            let delay = Duration::from_secs_f64(distance_m / SOUND_MPS);
            let right = (0.8 * way_m.y / distance_m) as f32;
            self.play(sound.volume(decibels(gain)).panning(right).start_time(delay));
        }
    }

    fn play(&mut self, sound: StaticSoundData) {
        // With every one of the mixer's voices in use, one more would not be missed.
        let _ = self.manager.play(sound);
    }
}

fn glide() -> Tween {
    Tween { duration: Duration::from_millis(120), ..Tween::default() }
}

fn decibels(gain: f64) -> Decibels {
    Decibels((20.0 * gain.log10() as f32).max(Decibels::SILENCE.0))
}

/// A loop's gain and speed.
fn level(kind: Loop, frame: &Frame, percept: &Percept, ear: &Ear) -> (f64, f64) {
    let jet = loudest(frame, ear, 60.0, |body| body.aircraft.is_some());
    let (near, throttle, lit) = jet
        .and_then(|(near, body)| Some((near, body.aircraft.as_ref()?)))
        .map_or((0.0, 0.0, false), |(near, jet)| (near, jet.throttle, jet.afterburner));
    let alarm = percept.warnings.iter().map(|warning| warning.alarm).max();
    let tone = |sounding: bool| (if sounding { 0.16 } else { 0.0 }, 1.0);
    match kind {
        Loop::Turbine => (near * (0.04 + 0.06 * throttle), 0.7 + 0.55 * throttle.min(0.8)),
        Loop::Exhaust => {
            (near * (0.1 + 0.25 * throttle + 0.3 * f64::from(lit)), 0.8 + 0.4 * throttle)
        }
        Loop::Wind => {
            let flight =
                percept.cockpit.as_ref().filter(|_| ear.inside.is_some()).map(|one| one.flight);
            let rush = flight.map_or(0.0, |flight| {
                let drag = 1.0 + flight.speed_brake_position + 0.5 * flight.gear_position;
                flight.calibrated_mps / 300.0 * (drag + 3.0 * flight.alpha_rad.abs()).sqrt()
            });
            ((0.25 * rush * rush).min(0.35), 0.6 + 0.7 * rush)
        }
        Loop::Diesel => {
            let vehicle = loudest(frame, ear, 15.0, |body| body.class == Class::Vehicle);
            vehicle.map_or((0.0, 1.0), |(near, body)| {
                (0.3 * near, 0.8 + body.velocity_mps.norm() / 18.0)
            })
        }
        Loop::Searched => tone(alarm == Some(Alarm::Search)),
        Loop::Tracked => tone(alarm == Some(Alarm::Track)),
        Loop::Launched => tone(alarm == Some(Alarm::Launch)),
        Loop::PullUp => {
            tone(percept.cockpit.as_ref().is_some_and(|cockpit| cockpit.must_pull_up()))
        }
    }
}

/// The nearest running engine of a kind, and the share of its noise that reaches the ear.
fn loudest<'a>(
    frame: &'a Frame,
    ear: &Ear,
    full_within_m: f64,
    wanted: impl Fn(&BodyFrame) -> bool,
) -> Option<(f64, &'a BodyFrame)> {
    let running = frame
        .bodies
        .iter()
        .zip(0..)
        .filter(|(body, _)| body.status != Status::Destroyed && !body.is_away);
    (running.filter(|(body, _)| wanted(body)))
        .map(|(body, index)| {
            let muffled = if ear.inside == Some(index) { 0.5 } else { 1.0 };
            (muffled * (full_within_m / (body.position_m - ear.position_m).norm()).min(1.0), body)
        })
        .max_by(|a, b| a.0.total_cmp(&b.0))
}
