//! The airwaves. Speech takes time, one speaker holds a channel, and range, terrain, delay and
//! loss decide who hears.

use serde::Serialize;

use super::Ether;
use crate::geo::math::exp;
use crate::geo::{Tick, Vec3};
use crate::mission::Setup;
use crate::mission::models::RadioModel;
use crate::seat::Refusal;
use crate::seat::radio::{Call, Net};
use crate::sim::Silence;

#[derive(Clone, Debug, Serialize)]
struct Transmission {
    speaker: usize,
    channel: u32,
    call: Call,
    composed_s: f64,
    began: Tick,
    /// When the speech ends, or once it has, when it arrives.
    due_s: f64,
    /// Those on its channel who were in reach when it began.
    carried_to: Vec<usize>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Airwaves {
    waiting: Vec<Transmission>,
    on_air: Vec<Transmission>,
    in_transit: Vec<Transmission>,
    /// Broken off since the last step.
    cut_off: Vec<Transmission>,
    tuning: Tuning,
}

/// The pilots who have turned to another JTAC during the run, each with that JTAC's channel.
#[derive(Clone, Debug, Default, Serialize)]
struct Tuning(Vec<(usize, Option<u32>)>);

impl Tuning {
    fn channels(&self, setup: &Setup, seat: usize) -> [Option<u32>; 3] {
        let mut channels = setup.actors[seat].channels;
        if let Some((_, channel)) = self.0.iter().find(|(pilot, _)| *pilot == seat) {
            channels[Net::Jtac as usize] = *channel;
        }
        channels
    }
}

pub enum Traffic {
    Began { speaker: usize, call: Call },
    Said { speaker: usize, call: Call, composed_s: f64 },
    Heard { speaker: usize, listener: usize, call: Call },
    Unheard { listener: usize, call: Call, said: Tick, cause: Silence },
}

impl Airwaves {
    /// By `Net`.
    pub fn channels(&self, setup: &Setup, seat: usize) -> [Option<u32>; 3] {
        self.tuning.channels(setup, seat)
    }

    pub fn tune(&mut self, setup: &Setup, pilot: usize, jtac: usize) {
        self.tuning.0.retain(|(other, _)| *other != pilot);
        self.tuning.0.push((pilot, setup.actors[jtac].channels[Net::Jtac as usize]));
    }

    pub fn transmit(
        &mut self,
        speaker: usize,
        channel: u32,
        call: Call,
        time_s: f64,
        model: &RadioModel,
    ) -> Result<(), Refusal> {
        let urgent = call.message.is_urgent();
        let (composed_s, began) = (time_s, Tick::default());
        let (due_s, carried_to) = Default::default();
        let transmission =
            Transmission { speaker, channel, call, composed_s, began, due_s, carried_to };
        if urgent {
            // Whatever the speaker was about to say is overtaken, a clearance above all.
            self.waiting.retain(|other| other.speaker != speaker);
            let is_in_the_way =
                |other: &mut Transmission| other.channel == channel || other.speaker == speaker;
            self.cut_off.extend(self.on_air.extract_if(.., is_in_the_way));
            self.waiting.insert(0, transmission);
        } else if self.waiting.iter().filter(|other| other.speaker == speaker).count()
            < model.queue_count as usize
        {
            self.waiting.push(transmission);
        } else {
            return Err(Refusal::RadioQueueFull);
        }
        Ok(())
    }

    pub fn is_speaking(&self, speaker: usize) -> bool {
        self.waiting.iter().chain(&self.on_air).any(|transmission| transmission.speaker == speaker)
    }

    /// Its own call has yet to arrive, or it hears another's, if only as noise. A call that is out
    /// of its reach, or still on its way, is silence.
    pub fn is_busy(&self, seat: usize, time_s: f64, delay_s: f64) -> bool {
        self.on_air.iter().chain(&self.in_transit).any(|speech| {
            let has_begun = speech.began.seconds() + delay_s <= time_s;
            speech.speaker == seat || (has_begun && speech.carried_to.contains(&seat))
        })
    }

    pub fn silence(&mut self, speaker: usize) {
        self.waiting.retain(|transmission| transmission.speaker != speaker);
        self.cut_off.extend(self.on_air.extract_if(.., |speech| speech.speaker == speaker));
    }

    pub fn step(&mut self, ether: &Ether, mut report: impl FnMut(Traffic)) {
        for broken in self.cut_off.drain(..) {
            deliver(ether, &self.tuning, &broken, Some(Silence::CutOff), &mut report);
        }
        for mut ended in self.on_air.extract_if(.., |speech| speech.due_s <= ether.time_s) {
            report(Traffic::Said {
                speaker: ended.speaker,
                call: ended.call.clone(),
                composed_s: ended.composed_s,
            });
            ended.due_s += ether.setup.radio.delay_s;
            self.in_transit.push(ended);
        }
        for arrived in self.in_transit.extract_if(.., |speech| speech.due_s <= ether.time_s) {
            deliver(ether, &self.tuning, &arrived, None, &mut report);
        }
        while let Some(next) = self.waiting.iter().position(|waiting| {
            !self
                .on_air
                .iter()
                .any(|live| live.channel == waiting.channel || live.speaker == waiting.speaker)
        }) {
            let mut speech = self.waiting.remove(next);
            let model = &ether.setup.models.radio;
            let manner = ether.seed.dice(ether.bodies[speech.speaker].key, "manner", 0).normal();
            let haste = ether.dice(speech.speaker, speech.speaker, "haste").normal();
            let speaking_s = model.words.of(&speech.call.message) / model.words_per_s
                * exp(model.speaker_spread * manner + model.call_spread * haste);
            speech.due_s = ether.time_s + speaking_s + model.gap_s;
            speech.began = ether.tick;
            let is_tuned = |&seat: &usize| {
                self.tuning.channels(ether.setup, seat).contains(&Some(speech.channel))
            };
            let tuned = (0..ether.setup.actors.len()).filter(is_tuned);
            speech.carried_to = tuned
                .filter(|&seat| seat != speech.speaker && reaches(ether, speech.speaker, seat))
                .collect();
            report(Traffic::Began { speaker: speech.speaker, call: speech.call.clone() });
            self.on_air.push(speech);
        }
    }
}

/// `spoilt` is why nobody can hear it, if nobody can.
fn deliver(
    ether: &Ether,
    tuning: &Tuning,
    speech: &Transmission,
    spoilt: Option<Silence>,
    report: &mut impl FnMut(Traffic),
) {
    let setup = ether.setup;
    for listener in 0..setup.actors.len() {
        let tuned =
            tuning.channels(setup, listener)[speech.call.net as usize] == Some(speech.channel);
        let is_alive = !ether.bodies[listener].is_destroyed();
        let is_addressed = || setup.actors[listener].brief.callsign == speech.call.to;
        if listener == speech.speaker || !((tuned && is_alive) || is_addressed()) {
            continue;
        }
        let mut dice = ether.dice(speech.speaker, listener, "radio");
        let silence = spoilt
            .or((!is_alive).then_some(Silence::Destroyed))
            .or((!tuned).then_some(Silence::OtherChannel))
            .or_else(|| (!reaches(ether, speech.speaker, listener)).then_some(Silence::OutOfReach))
            .or_else(|| dice.chance(setup.radio.loss_probability).then_some(Silence::Lost));
        let (speaker, call) = (speech.speaker, speech.call.clone());
        report(match silence {
            Some(cause) => Traffic::Unheard { listener, call, said: speech.began, cause },
            None => Traffic::Heard { speaker, listener, call },
        });
    }
}

fn reaches(ether: &Ether, speaker: usize, listener: usize) -> bool {
    let model = &ether.setup.models.radio;
    let [from_m, to_m] =
        [speaker, listener].map(|end| ether.centre_m(end) + Vec3::z() * model.diffraction_m);
    (to_m - from_m).norm() <= model.range_m && ether.setup.terrain.line_of_sight(from_m, to_m)
}
