//! What each key, button and axis does, and the file that keeps it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Action, AxisBinding, Chord, Device, Switch, defaults, preferences};
use crate::problem::Problem;

/// Only what the user has changed. Everything else has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bindings {
    keys: BTreeMap<Action, Vec<Chord>>,
    /// By name, so that it does not matter which port a device is in.
    devices: BTreeMap<String, Profile>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub axes: Vec<AxisBinding>,
    pub buttons: Vec<ButtonBinding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ButtonBinding {
    pub action: Action,
    pub on: Switch,
    /// It acts while the shift button of any device is held.
    #[serde(default)]
    pub shifted: bool,
}

impl ButtonBinding {
    pub fn control(&self) -> String {
        format!("{}{}", if self.shifted { "Shift + " } else { "" }, self.on)
    }
}

impl Bindings {
    /// In the user's configuration folder.
    pub fn usual_path() -> Option<PathBuf> {
        preferences::path("controls.toml")
    }

    /// The defaults, if there is no file.
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let bindings: Self = preferences::load(path)?;
        for (device, profile) in &bindings.devices {
            for axis in &profile.axes {
                let placed = |why| Problem::new(&file, format!("{} on {device}: {why}", axis.role));
                axis.check().map_err(placed)?;
            }
        }
        Ok(bindings)
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        preferences::save(self, path)
    }

    /// A default gives way to any other action that the user has put on its key.
    pub fn keys(&self, action: Action) -> Vec<Chord> {
        let usual =
            action.default_keys().iter().filter_map(|text| text.to_string().try_into().ok());
        let free = |chord: &Chord| !self.keys.values().flatten().any(|taken| taken == chord);
        self.keys.get(&action).cloned().unwrap_or_else(|| usual.filter(free).collect())
    }

    pub fn all_keys(&self) -> Vec<(Chord, Action)> {
        let of = |action| self.keys(action).into_iter().map(move |chord| (chord, action));
        Action::iter().flat_map(of).collect()
    }

    /// `None` leaves the action with no key.
    pub fn bind_key(&mut self, action: Action, chord: Option<Chord>) {
        self.keys.values_mut().for_each(|chords| chords.retain(|one| Some(*one) != chord));
        self.keys.insert(action, chord.into_iter().collect());
    }

    pub fn profile(&self, device: &Device) -> Cow<'_, Profile> {
        let saved = self.devices.get(&device.name).map(Cow::Borrowed);
        saved.unwrap_or_else(|| Cow::Owned(defaults::profile(device)))
    }

    pub fn profile_mut(&mut self, device: &Device) -> &mut Profile {
        self.devices.entry(device.name.clone()).or_insert_with(|| defaults::profile(device))
    }

    pub fn bind_axis(&mut self, device: &Device, binding: AxisBinding) {
        let axes = &mut self.profile_mut(device).axes;
        axes.retain(|old| old.role != binding.role && old.axis != binding.axis);
        axes.push(binding);
    }

    pub fn bind_button(&mut self, device: &Device, binding: ButtonBinding) {
        let buttons = &mut self.profile_mut(device).buttons;
        buttons.retain(|old| (old.on, old.shifted) != (binding.on, binding.shifted));
        buttons.push(binding);
    }

    /// In words, what `changed` takes from other uses for the action or axis labelled `gainer`.
    pub fn taken_by(&self, changed: &Self, gainer: &str, devices: &[Device]) -> Vec<String> {
        let after = changed.uses(devices);
        let is_taken = |(control, used_for): &(String, String)| {
            let has = |label: &str| after.iter().any(|it| it.0 == *control && it.1 == label);
            has(gainer) && !has(used_for)
        };
        let taken = self.uses(devices).into_iter().filter(is_taken);
        taken.map(|(control, used_for)| format!("{control} from \"{used_for}\"")).collect()
    }

    /// Each key, button and axis that is bound, and what it does.
    fn uses(&self, devices: &[Device]) -> Vec<(String, String)> {
        let keys = self.all_keys().into_iter();
        let mut uses: Vec<_> =
            keys.map(|(chord, action)| (chord.to_string(), action.label().into())).collect();
        for device in devices {
            let (name, profile) = (&device.name, self.profile(device));
            let button = |it: &ButtonBinding| {
                (format!("{name}, {}", it.control()), it.action.label().into())
            };
            let axis =
                |it: &AxisBinding| (format!("{name}, axis {}", it.axis), it.role.to_string());
            uses.extend(profile.buttons.iter().map(button).chain(profile.axes.iter().map(axis)));
        }
        uses
    }

    /// The actions whose every default key the user has put to another use.
    pub fn stranded(&self) -> impl Iterator<Item = Action> {
        let has_default =
            |action: &Action| !self.keys.contains_key(action) && !action.default_keys().is_empty();
        Action::iter().filter(has_default).filter(|&action| self.keys(action).is_empty())
    }

    /// For twins, which nothing but their order tells apart.
    pub fn swap(&mut self, first: &Device, second: &Device) {
        let of_first = self.profile(first).into_owned();
        *self.profile_mut(first) = std::mem::replace(self.profile_mut(second), of_first);
    }

    pub fn reset_keys(&mut self) {
        self.keys.clear();
    }

    pub fn reset(&mut self, device: &Device) {
        self.devices.remove(&device.name);
    }
}
