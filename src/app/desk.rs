//! The joysticks, keyboard, speakers and settings, which outlive any screen.

use std::path::PathBuf;

use super::settings::Settings;
use crate::audio::Speakers;
use crate::input::{Action, Bindings, Controller, HeadTracker, Joysticks, Keyboard};

/// The user's hardware. The default is a keyboard with its usual bindings, and nothing else.
#[derive(Default)]
pub struct Desk {
    pub joysticks: Joysticks,
    pub keyboard: Keyboard,
    pub controller: Controller,
    /// Where changes to the bindings are saved.
    pub bindings_path: Option<PathBuf>,
    pub speakers: Option<Speakers>,
    pub settings: Settings,
    pub settings_path: Option<PathBuf>,
    pub tracker: Option<HeadTracker>,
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
            ..Self::default()
        }
    }

    /// The error says what could not be done. The rest has been.
    pub fn apply(&mut self, settings: Settings) -> Result<(), String> {
        self.settings = settings;
        if let Some(speakers) = &mut self.speakers {
            (speakers.effects_volume, speakers.radio_volume) =
                (settings.effects_volume, settings.radio_volume);
        }
        let port = settings.head_tracking_port;
        self.tracker.take_if(|tracker| !settings.head_tracking || tracker.port() != Some(port));
        if settings.head_tracking && self.tracker.is_none() {
            let refusal = |error| format!("head tracking cannot listen on port {port}: {error}");
            self.tracker = Some(HeadTracker::listen(port).map_err(refusal)?);
        }
        Ok(())
    }

    pub(super) fn controls_for(&self, action: Action) -> Vec<String> {
        self.controller.controls_for(action, self.joysticks.devices())
    }
}
