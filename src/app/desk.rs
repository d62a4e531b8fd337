//! The joysticks, keyboard and speakers, which outlive any screen.

use std::path::PathBuf;

use crate::audio::Speakers;
use crate::input::{Action, Bindings, Controller, Joysticks, Keyboard};

/// The user's hardware. The default is a keyboard with its usual bindings, and nothing else.
#[derive(Default)]
pub struct Desk {
    pub joysticks: Joysticks,
    pub keyboard: Keyboard,
    pub controller: Controller,
    /// Where changes to the bindings are saved.
    pub bindings_path: Option<PathBuf>,
    pub speakers: Option<Speakers>,
}

impl Desk {
    /// Whatever is missing is told to `notice`, and done without.
    pub fn open(
        bindings: Bindings,
        bindings_path: Option<PathBuf>,
        notice: impl Fn(&String),
    ) -> Self {
        for action in bindings.stranded() {
            notice(&format!(
                "\"{}\" has no key, since its usual one is bound to another action",
                action.label()
            ));
        }
        Self {
            joysticks: Joysticks::open().inspect_err(&notice).unwrap_or_default(),
            keyboard: Keyboard::default(),
            controller: Controller::new(bindings),
            bindings_path,
            speakers: Speakers::open().inspect_err(&notice).ok(),
        }
    }

    pub(super) fn controls_for(&self, action: Action) -> Vec<String> {
        self.controller.controls_for(action, self.joysticks.devices())
    }
}
