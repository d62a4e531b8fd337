//! Sound, judged by the samples that would reach the speakers.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use talkon::audio::{Ear, Speakers};
use talkon::geo::{Vec3, attitude_from_angles};
use talkon::seat::{Alarm, Emitter, Percept, Warning};
use talkon::sim::{Flash, FlashKind, Frame};

use super::rig::Rig;

const RATE_HZ: u32 = 24_000;

#[derive(Default)]
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup(_: (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self::default(), RATE_HZ))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn speakers() -> Speakers<Tape> {
    Speakers::new(AudioManager::new(AudioManagerSettings::default()).unwrap())
}

/// Left and right.
fn listen(speakers: &mut Speakers<Tape>, length_s: f32) -> [Vec<f32>; 2] {
    let mut samples = vec![0.0; 2 * (length_s * RATE_HZ as f32) as usize];
    let renderer = speakers.backend().0.as_mut().unwrap();
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn strength_at(samples: &[f32], frequency_hz: f32) -> f32 {
    let window = |part: &[f32]| {
        let turns = part
            .iter()
            .zip(0u16..)
            .map(|(sample, at)| (sample, TAU * frequency_hz * f32::from(at) / RATE_HZ as f32));
        let (x, y) = turns.fold((0.0, 0.0), |(x, y), (sample, angle)| {
            (x + sample * angle.cos(), y + sample * angle.sin())
        });
        f32::hypot(x, y) / part.len() as f32
    };
    samples.chunks(1200).map(window).fold(0.0, f32::max)
}

/// Facing north, far from every engine.
fn far_away() -> Ear {
    Ear {
        position_m: Vec3::new(0.0, 5e5, 0.0),
        attitude: attitude_from_angles(0.0, 0.0, 0.0),
        inside: None,
    }
}

fn steady(frame: &Frame, percept: &Percept, ear: &Ear) -> Vec<f32> {
    let mut speakers = speakers();
    speakers.follow(frame, percept, ear);
    listen(&mut speakers, 0.2);
    listen(&mut speakers, 1.0)[0].clone()
}

#[test]
fn engine_and_wind_follow_the_flight() {
    let rig = Rig::new("convoy", &[], Vec::new());
    let heard = |throttle, afterburner, calibrated_mps| {
        let (mut frame, mut percept) = (rig.session.frame(), rig.session.percept());
        let jet = frame.bodies[0].aircraft.as_mut().unwrap();
        (jet.throttle, jet.afterburner) = (throttle, afterburner);
        percept.cockpit.as_mut().unwrap().flight.calibrated_mps = calibrated_mps;
        let ear = Ear { position_m: frame.bodies[0].position_m, inside: Some(0), ..far_away() };
        loudness(&steady(&frame, &percept, &ear))
    };
    let (idle, dry, lit) =
        (heard(0.0, false, 80.0), heard(0.8, false, 80.0), heard(1.0, true, 80.0));
    assert!(0.005 < idle && 1.5 * idle < dry && 1.5 * dry < lit, "{idle} {dry} {lit}");
    assert!(heard(0.0, false, 280.0) > 2.0 * idle);
}

#[test]
fn an_explosion_comes_late_and_from_its_side() {
    let rig = Rig::new("convoy", &[], Vec::new());
    let (mut frame, percept, ear) = (rig.session.frame(), rig.session.percept(), far_away());
    let mut speakers = speakers();
    speakers.follow(&frame, &percept, &ear);
    frame.time_s += 0.1;
    let position_m = ear.position_m + Vec3::x() * 680.0;
    frame.flashes.push(Flash {
        kind: FlashKind::Explosion { radius_m: 22.0 },
        time_s: frame.time_s,
        position_m,
    });
    speakers.follow(&frame, &percept, &ear);
    assert!(loudness(&listen(&mut speakers, 1.9)[1]) < 0.001);
    let [left, right] = listen(&mut speakers, 1.0).map(|side| loudness(&side));
    assert!(right > 0.1 && right > 2.0 * left, "{left} {right}");
}

#[test]
fn each_warning_has_its_own_tone_and_a_pause_is_silent() {
    let rig = Rig::new("convoy", &[], Vec::new());
    let frame = rig.session.frame();
    for (alarm, own_hz, other_hz) in
        [(Alarm::Track, 1250.0, 1800.0), (Alarm::Launch, 1800.0, 1250.0)]
    {
        let warnings =
            [Warning { bearing_rad: 0.0, emitter: Emitter::Missile, alarm, heard_s: 0.0 }];
        let percept = Percept { warnings: &warnings, ..rig.session.percept() };
        let samples = steady(&frame, &percept, &far_away());
        assert!(
            strength_at(&samples, own_hz) > 0.03 && strength_at(&samples, other_hz) < 0.01,
            "{alarm}"
        );
    }
    let mut diving = rig.session.percept();
    diving.cockpit.as_mut().unwrap().flight.velocity_mps.z = -1000.0;
    let mut speakers = speakers();
    speakers.follow(&frame, &diving, &far_away());
    assert!(loudness(&listen(&mut speakers, 1.0)[0]) > 0.05);
    speakers.hush();
    listen(&mut speakers, 0.2);
    assert_eq!(loudness(&listen(&mut speakers, 0.6)[0]), 0.0);
}

#[test]
fn a_radio_call_is_spoken() {
    let (mut rig, mut speakers) = (Rig::new("convoy", &[], Vec::new()), speakers());
    let mut hear = |rig: &Rig| {
        speakers.follow(&rig.session.frame(), &rig.session.percept(), &far_away());
        loudness(&listen(&mut speakers, 0.5)[0])
    };
    assert!(hear(&rig) < 0.001);
    rig.wait(3.0);
    let began = Instant::now();
    while hear(&rig) < 0.02 {
        assert!(began.elapsed() < Duration::from_secs(60), "silence: is espeak-ng installed?");
        std::thread::sleep(Duration::from_millis(50));
    }
}
