//! Radio calls, spoken by espeak-ng if it is installed.

use std::collections::VecDeque;
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};

use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};

use super::synth;

/// Older calls are dropped, so that the voice never falls far behind the subtitles.
const MOST_WAITING: usize = 2;

pub struct Voice {
    waiting: VecDeque<JoinHandle<Option<StaticSoundData>>>,
    pub speaking: Option<StaticSoundHandle>,
}

impl Voice {
    pub fn new() -> Self {
        Self { waiting: VecDeque::new(), speaking: None }
    }

    pub fn ask(&mut self, text: String, own: bool) {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(thread::spawn(move || speak(&text, own)));
    }

    /// The next call, once it is ready and the last has ended.
    pub fn next(&mut self) -> Option<StaticSoundData> {
        self.speaking.take_if(|handle| handle.state() == PlaybackState::Stopped);
        let free = self.speaking.is_none();
        self.waiting.pop_front_if(|call| free && call.is_finished())?.join().ok()?
    }
}

fn speak(text: &str, own: bool) -> Option<StaticSoundData> {
    // The text goes on standard input, so that a callsign can never become an option.
    let mut child = Command::new("espeak-ng")
        .args(["--stdout", "-s", "215", "-v", if own { "en-us+m3" } else { "en-gb+m1" }])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let written = child.stdin.take()?.write_all(text.as_bytes());
    let output = child.wait_with_output().ok().filter(|_| written.is_ok())?;
    let wave = hound::WavReader::new(&output.stdout[..]).ok()?;
    let rate_hz = wave.spec().sample_rate;
    // The header of a piped file gives no true length, so the samples run until they fail.
    let samples = wave.into_samples::<i16>().map_while(Result::ok);
    let mut bass = 0.0;
    let through_a_radio = samples.map(|sample| {
        let sample = f32::from(sample) / f32::from(i16::MAX);
        bass += 0.12 * (sample - bass);
        0.3 * (5.0 * (sample - bass)).tanh()
    });
    Some(synth::from_samples(rate_hz, through_a_radio))
}
