//! The user's settings, and the file that keeps them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::input::preferences;
use crate::problem::Problem;
use crate::render::{OwnModels, Quality};
use crate::scene::panel::FIELD_RAD;

pub(super) const FIELDS_DEG: RangeInclusive<f64> = 35.0..=80.0;
pub(super) const BRIGHTNESSES: RangeInclusive<f64> = 0.3..=1.0;
pub(super) const VOLUMES: RangeInclusive<f64> = 0.0..=1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub full_screen: bool,
    /// From the top of the view to its bottom.
    pub field_of_view_deg: f64,
    /// `None` is whichever suits the graphics driver.
    pub quality: Option<Quality>,
    pub effects_volume: f64,
    pub radio_volume: f64,
    pub hud_brightness: f64,
    pub head_tracking: bool,
    pub head_tracking_port: u16,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            field_of_view_deg: FIELD_RAD.to_degrees().round(),
            quality: None,
            effects_volume: 1.0,
            radio_volume: 1.0,
            hud_brightness: 1.0,
            head_tracking: false,
            head_tracking_port: 4242,
        }
    }
}

impl Settings {
    pub fn usual_path() -> Option<PathBuf> {
        preferences::path("settings.toml")
    }

    /// The defaults, if there is no file.
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let settings: Self = preferences::load(path)?;
        let limits = [
            ("field_of_view_deg", settings.field_of_view_deg, FIELDS_DEG),
            ("effects_volume", settings.effects_volume, VOLUMES),
            ("radio_volume", settings.radio_volume, VOLUMES),
            ("hud_brightness", settings.hud_brightness, BRIGHTNESSES),
        ];
        match limits.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((key, value, range)) => Err(Problem::new(
                path.display().to_string(),
                format!(
                    "`{key}` runs from {} to {}, and {value} is outside that",
                    range.start(),
                    range.end()
                ),
            )),
            None => Ok(settings),
        }
    }
}

/// Those in the user's configuration folder.
pub fn own_models(notice: impl FnMut(Problem)) -> OwnModels {
    preferences::path("models").map(|folder| OwnModels::load(&folder, notice)).unwrap_or_default()
}
