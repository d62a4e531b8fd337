//! From joysticks, keys and the mouse to a seat's commands.
//!
//! `Joysticks` reads the hardware into `Device`s. A `Controller` applies the `Bindings` to those
//! and to the keyboard, giving an `Intent`. `Hands` turns that into `Command`s, by the percept.

#![allow(clippy::disallowed_methods, reason = "a command is exact once it is in the journal")]

mod action;
mod bindings;
mod capture;
mod controller;
mod defaults;
mod device;
#[cfg(target_os = "linux")]
mod evdev;
mod flying;
mod hands;
mod head;
mod joysticks;
mod keyboard;
mod menu;
pub mod preferences;
mod routing;
mod shaping;
mod switches;

pub use action::{Action, Group, Role};
pub use bindings::{Bindings, ButtonBinding, Profile};
pub use capture::{Capture, Captured};
pub use controller::{Controller, Intent};
pub use device::{Device, DeviceAxis, Switch};
pub use hands::Hands;
pub use head::{Head, HeadTracker};
pub use joysticks::Joysticks;
pub use keyboard::{Chord, Keyboard};
pub use menu::Menu;
pub use routing::{InstrumentAction, Route, ScreenAction, SessionAction, ViewAction};
pub use shaping::AxisBinding;
