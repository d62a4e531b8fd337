//! Binding by moving the control.

use egui::Key;

use super::{Chord, Device, Keyboard, Switch};

/// How far an axis must go from where it was. Its whole travel is 2.
const DELIBERATE: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub enum Captured {
    Cancelled,
    Key(Chord),
    /// `device` is an index into the list that was watched.
    Switch {
        device: usize,
        switch: Switch,
    },
    Axis {
        device: usize,
        code: u32,
        fell: bool,
    },
}

/// Waits for a control to move. It goes by change, so one that rests at an end is not taken.
pub struct Capture {
    wants_axis: bool,
    rests: Vec<(String, u32, f64)>,
}

impl Capture {
    pub fn axis() -> Self {
        Self { wants_axis: true, rests: Vec::new() }
    }

    /// A key, a button, a hat, or an axis pushed to an end.
    pub fn switch() -> Self {
        Self { wants_axis: false, rests: Vec::new() }
    }

    /// Call once a frame.
    pub fn watch(&mut self, devices: &[Device], keyboard: &Keyboard) -> Option<Captured> {
        let modifiers = Key::ShiftLeft..;
        match keyboard.struck().iter().find(|chord| !modifiers.contains(&chord.key)) {
            Some(chord) if chord.key == Key::Escape => return Some(Captured::Cancelled),
            Some(chord) if !self.wants_axis => return Some(Captured::Key(*chord)),
            _ => {}
        }
        devices.iter().enumerate().find_map(|(index, device)| self.watch_device(index, device))
    }

    fn watch_device(&mut self, index: usize, device: &Device) -> Option<Captured> {
        for axis in device.axes.iter().filter(|axis| !axis.hat) {
            let (code, Some(value)) = (axis.code, axis.value) else { continue };
            let moved = value - self.rest(device, code, value);
            let switch = if moved > 0.0 { Switch::AxisHigh(code) } else { Switch::AxisLow(code) };
            if moved.abs() > DELIBERATE && self.wants_axis {
                return Some(Captured::Axis { device: index, code, fell: moved < 0.0 });
            } else if moved.abs() > DELIBERATE && device.is_on(switch) {
                return Some(Captured::Switch { device: index, switch });
            }
        }
        let is_pressed = |switch: &&Switch| match **switch {
            Switch::Button(_) => true,
            Switch::AxisHigh(code) | Switch::AxisLow(code) => {
                device.axes.iter().any(|axis| axis.code == code && axis.hat)
            }
        };
        let switch = *device.struck().iter().find(is_pressed).filter(|_| !self.wants_axis)?;
        Some(Captured::Switch { device: index, switch })
    }

    /// Where the axis stood when it was first seen.
    fn rest(&mut self, device: &Device, code: u32, value: f64) -> f64 {
        let known = self.rests.iter().find(|rest| rest.0 == device.name && rest.1 == code);
        known.map(|rest| rest.2).unwrap_or_else(|| {
            self.rests.push((device.name.clone(), code, value));
            value
        })
    }
}
