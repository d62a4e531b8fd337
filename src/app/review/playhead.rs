//! The instant on show, and the buttons and keys that move it.

use egui::{Key, RichText, Ui};

use crate::displays::clock;
use crate::geo::Tick;
use crate::record::Trace;

const STEP_S: f64 = 0.1;
const STRIDE_S: f64 = 5.0;
const SPEEDS: [f64; 5] = [0.25, 1.0, 4.0, 16.0, 64.0];

pub struct Playhead {
    time_s: f64,
    pub end_s: f64,
    /// 1 forwards, -1 backwards, 0 paused.
    direction: f64,
    speed: f64,
}

#[derive(Clone, Copy)]
enum Move {
    Event(f64),
    Step(f64),
    Play(f64),
    To(f64),
}

impl Playhead {
    pub fn new(end_s: f64) -> Self {
        Self { time_s: 0.0, end_s, direction: 0.0, speed: 1.0 }
    }

    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    pub fn tick(&self) -> Tick {
        Tick::from_seconds(self.time_s)
    }

    /// It pauses there.
    pub fn seek(&mut self, time_s: f64) {
        (self.time_s, self.direction) = (Tick::from_seconds(time_s).seconds().min(self.end_s), 0.0);
    }

    /// Obeys the keys, and plays on by one frame's time.
    pub fn advance(&mut self, ui: &Ui, trace: &Trace) {
        let (shift, elapsed_s) = ui.input(|input| (input.modifiers.shift, input.unstable_dt));
        let step_s = if shift { STRIDE_S } else { STEP_S };
        let keys = [
            (Key::Space, Move::Play(if self.direction < 0.0 || shift { -1.0 } else { 1.0 })),
            (Key::ArrowLeft, Move::Step(-step_s)),
            (Key::ArrowRight, Move::Step(step_s)),
            (Key::PageUp, Move::Event(-1.0)),
            (Key::PageDown, Move::Event(1.0)),
            (Key::Home, Move::To(0.0)),
            (Key::End, Move::To(self.end_s)),
        ];
        let typing = ui.ctx().egui_wants_keyboard_input();
        for (key, wish) in keys.into_iter().filter(|_| !typing) {
            (0..ui.input(|input| input.num_presses(key))).for_each(|_| self.obey(wish, trace));
        }
        self.time_s += self.direction * self.speed * f64::from(elapsed_s).min(0.5);
        if !(0.0..=self.end_s).contains(&self.time_s) {
            self.seek(self.time_s);
        }
    }

    pub fn transport(&mut self, ui: &mut Ui, trace: &Trace) {
        let playing = |way: f64, label| if self.direction == way { "Pause" } else { label };
        let buttons = [
            ("Previous event", "Page Up", Move::Event(-1.0)),
            ("Step back", "Left, or Shift+Left for 5 s", Move::Step(-STEP_S)),
            (playing(-1.0, "Reverse"), "Shift+Space", Move::Play(-1.0)),
            (playing(1.0, "Play"), "Space", Move::Play(1.0)),
            ("Step", "Right, or Shift+Right for 5 s", Move::Step(STEP_S)),
            ("Next event", "Page Down", Move::Event(1.0)),
        ];
        ui.horizontal(|ui| {
            let tenths = (self.time_s * 10.0 + 1e-6) as u32 % 10;
            let time = format!("{:>5}.{tenths} / {}", clock(self.time_s), clock(self.end_s));
            ui.label(RichText::new(time).monospace().size(15.0));
            for (label, keys, wish) in buttons {
                let button = egui::Button::new(label).min_size(egui::vec2(72.0, 0.0));
                if ui.add(button).on_hover_text(keys).clicked() {
                    self.obey(wish, trace);
                }
            }
            ui.separator();
            for speed in SPEEDS {
                ui.selectable_value(&mut self.speed, speed, format!("\u{d7}{speed}"));
            }
        });
    }

    fn obey(&mut self, wish: Move, trace: &Trace) {
        match wish {
            Move::To(time_s) => self.seek(time_s),
            Move::Step(by_s) => self.seek(((self.time_s + by_s) / STEP_S).round() * STEP_S),
            Move::Play(way) => self.direction = if self.direction == way { 0.0 } else { way },
            Move::Event(way) => {
                let now = self.tick();
                let mut events = trace.events.iter().filter(|event| event.is_for_transcript());
                let found = match way > 0.0 {
                    true => events.find(|event| event.tick() > now),
                    false => events.rfind(|event| event.tick() < now),
                };
                found.into_iter().for_each(|event| self.seek(event.t));
            }
        }
    }
}
