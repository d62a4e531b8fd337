//! The state of one joystick, throttle, wheel or set of pedals.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Device {
    /// Bindings go by this, so the second of two twins has " #2" added.
    pub name: String,
    pub axes: Vec<DeviceAxis>,
    pub buttons: usize,
    /// It says that it is a gamepad, and its buttons are numbered as `defaults` expects.
    #[serde(skip)]
    pub gamepad: bool,
    #[serde(skip)]
    held: BTreeSet<Switch>,
    #[serde(skip)]
    struck: Vec<Switch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DeviceAxis {
    pub code: u32,
    /// From -1 to 1; `None` until the device has said.
    pub value: Option<f64>,
    /// One direction of a hat.
    #[serde(skip)]
    pub hat: bool,
}

/// Anything that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    /// Counted from 1.
    Button(usize),
    /// A hat or an axis pushed more than half way.
    AxisHigh(u32),
    AxisLow(u32),
}

impl fmt::Display for Switch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FIRST_HAT: u32 = 16;
        match *self {
            Self::Button(number) => write!(out, "Button {number}"),
            Self::AxisHigh(code @ FIRST_HAT..24) | Self::AxisLow(code @ FIRST_HAT..24) => {
                let way = 2 * (code as usize % 2) + usize::from(*self == Self::AxisHigh(code));
                let hat = (code - FIRST_HAT) / 2 + 1;
                write!(out, "Hat {hat} {}", ["left", "right", "up", "down"][way])
            }
            Self::AxisHigh(code) => write!(out, "Axis {code} +"),
            Self::AxisLow(code) => write!(out, "Axis {code} -"),
        }
    }
}

impl Device {
    pub fn new(name: impl Into<String>, axes: Vec<DeviceAxis>, buttons: usize) -> Self {
        let (held, struck) = Default::default();
        Self { name: name.into(), axes, buttons, gamepad: false, held, struck }
    }

    pub fn axis(&self, code: u32) -> Option<f64> {
        self.axes.iter().find(|axis| axis.code == code)?.value
    }

    pub fn move_axis(&mut self, code: u32, value: f64) {
        if let Some(axis) = self.axes.iter_mut().find(|axis| axis.code == code) {
            axis.value = Some(value);
            self.set(Switch::AxisHigh(code), value > 0.5);
            self.set(Switch::AxisLow(code), value < -0.5);
        }
    }

    pub fn set(&mut self, switch: Switch, on: bool) {
        if !on {
            self.held.remove(&switch);
        } else if self.held.insert(switch) {
            self.struck.push(switch);
        }
    }

    /// It is on, or has been since the last frame.
    pub fn is_on(&self, switch: Switch) -> bool {
        self.held.contains(&switch) || self.struck.contains(&switch)
    }

    /// What has come on since the last frame, however briefly.
    pub fn struck(&self) -> &[Switch] {
        &self.struck
    }

    pub fn begin_frame(&mut self) {
        self.struck.clear();
    }
}

/// The range of an axis's raw values.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub low: i32,
    pub high: i32,
}

impl Travel {
    pub fn unread(self, code: u32) -> DeviceAxis {
        DeviceAxis { code, value: None, hat: (self.low, self.high) == (-1, 1) }
    }

    pub fn scale(self, raw: i32) -> f64 {
        let span = (f64::from(self.high) - f64::from(self.low)).max(1.0);
        let position = 2.0 * (f64::from(raw) - f64::from(self.low)) / span - 1.0;
        // With an even number of steps, the two either side of the middle are both the centre.
        if position.abs() * span < 1.5 && span > 2.0 { 0.0 } else { position.clamp(-1.0, 1.0) }
    }
}
