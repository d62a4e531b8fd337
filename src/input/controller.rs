//! Applies the bindings to the devices and the keyboard.

use std::collections::{BTreeMap, BTreeSet};

use strum::IntoEnumIterator;

use super::{Action, AxisBinding, Bindings, ButtonBinding, Chord, Device, Keyboard, Role};

/// What the user is asking for in one frame.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    pub elapsed_s: f64,
    /// In the order that they were pressed.
    pub pressed: Vec<Action>,
    pub held: BTreeSet<Action>,
    /// Each throttle lever by its device's name, shaped.
    pub levers: Vec<(String, AxisBinding, f64)>,
    /// The devices that have gone since the last frame.
    pub unplugged: Vec<String>,
    axes: BTreeMap<Role, f64>,
}

impl Intent {
    /// At rest if nothing is bound to it.
    pub fn axis(&self, role: Role) -> f64 {
        self.axes.get(&role).copied().unwrap_or(0.0)
    }

    /// Of several controls with one role, the one that is pushed furthest wins.
    pub fn push(&mut self, role: Role, value: f64) {
        if value.abs() > self.axis(role).abs() {
            self.axes.insert(role, value);
        }
    }

    /// The pedal, or the two toe brakes together.
    pub fn braking(&self) -> f64 {
        self.axis(Role::Brakes)
            .max(self.axis(Role::LeftBrake).midpoint(self.axis(Role::RightBrake)))
    }

    /// 1, -1 or 0, by which of two actions is held.
    pub fn between(&self, down: Action, up: Action) -> f64 {
        f64::from(self.held.contains(&up)) - f64::from(self.held.contains(&down))
    }
}

pub struct Controller {
    bindings: Bindings,
    keys: Vec<(Chord, Action)>,
    /// How long each role's key has been down.
    pushed_s: BTreeMap<Role, f64>,
    plugged: Vec<String>,
}

impl Default for Controller {
    fn default() -> Self {
        Self::new(Bindings::default())
    }
}

impl Controller {
    pub fn new(bindings: Bindings) -> Self {
        Self { keys: bindings.all_keys(), bindings, pushed_s: BTreeMap::new(), plugged: Vec::new() }
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn read(&mut self, devices: &[Device], keyboard: &Keyboard, elapsed_s: f64) -> Intent {
        let mut intent = Intent { elapsed_s, ..Intent::default() };
        for struck in keyboard.struck() {
            intent.pressed.extend(self.keys.iter().filter(|key| key.0 == *struck).map(|key| key.1));
        }
        intent.held.extend(self.keys.iter().filter(|key| keyboard.is_down(key.0)).map(|key| key.1));
        self.read_devices(devices, &mut intent);
        self.push_by_keys(&mut intent);
        let plugged = devices.iter().map(|device| device.name.clone()).collect();
        intent.unplugged = std::mem::replace(&mut self.plugged, plugged);
        intent.unplugged.retain(|name| !self.plugged.contains(name));
        intent
    }

    /// The shortest way to name an action's controls: its first key, and a button if it has one.
    pub fn controls_for(&self, action: Action, devices: &[Device]) -> Vec<String> {
        let key = self.keys.iter().find(|key| key.1 == action).map(|key| key.0.to_string());
        let button = devices.iter().find_map(|device| {
            let profile = self.bindings.profile(device);
            profile.buttons.iter().find(|one| one.action == action).map(ButtonBinding::control)
        });
        key.into_iter().chain(button).collect()
    }

    fn read_devices(&self, devices: &[Device], intent: &mut Intent) {
        let profiles: Vec<_> =
            devices.iter().map(|one| (one, self.bindings.profile(one))).collect();
        let shifted = profiles.iter().any(|(device, profile)| {
            profile.buttons.iter().any(|one| one.action == Action::Shift && device.is_on(one.on))
        });
        let mut second = None;
        for (device, profile) in &profiles {
            // A button with nothing on its shifted layer keeps its plain action.
            let in_force = |one: &&ButtonBinding| {
                let layered = profile.buttons.iter().any(|two| two.on == one.on && two.shifted);
                one.shifted == (shifted && layered)
            };
            for button in profile.buttons.iter().filter(in_force) {
                let presses = device.struck().iter().filter(|switch| **switch == button.on);
                intent.pressed.extend(presses.map(|_| button.action));
                intent.held.extend(device.is_on(button.on).then_some(button.action));
            }
            for binding in &profile.axes {
                match device.axis(binding.axis).map(|position| binding.shape(position)) {
                    Some(lever) if binding.role == Role::Throttle => {
                        intent.levers.push((device.name.clone(), *binding, lever));
                    }
                    Some(lever) if binding.role == Role::SecondThrottle => second = Some(lever),
                    Some(value) => intent.push(binding.role, value),
                    None => {}
                }
            }
        }
        if let Some(second) = second {
            intent.levers.iter_mut().for_each(|(.., lever)| *lever = lever.midpoint(second));
        }
    }

    /// A tap is a nudge, and a key that is held leans harder and harder.
    fn push_by_keys(&mut self, intent: &mut Intent) {
        for role in Role::iter() {
            let [down, up] =
                role.keys().map(|key| key.is_some_and(|key| intent.held.contains(&key)));
            let pushed_s = self.pushed_s.entry(role).or_default();
            let (nudge, full_after_s) = match role {
                Role::Pitch => (0.1, 2.0),
                Role::Roll => (0.2, 1.5),
                Role::SlewRight | Role::SlewUp => (0.08, 1.5),
                Role::Rudder
                | Role::Throttle
                | Role::SecondThrottle
                | Role::Brakes
                | Role::LeftBrake
                | Role::RightBrake
                | Role::Zoom
                | Role::LookRight
                | Role::LookUp
                | Role::Steering
                | Role::Accelerator => (0.5, 0.5),
            };
            let strength = (nudge + *pushed_s / full_after_s).min(1.0);
            intent.push(role, (f64::from(up) - f64::from(down)) * strength);
            *pushed_s = if up == down { 0.0 } else { *pushed_s + intent.elapsed_s };
        }
    }
}
