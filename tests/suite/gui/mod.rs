//! The cockpit: controls, pictures, sound and the real window.

#![allow(clippy::disallowed_methods, reason = "nothing here feeds a digest")]

mod attack;
mod commands;
mod controls;
mod editor;
mod levers;
#[cfg(target_os = "linux")]
mod mock;
mod pictures;
mod rig;
mod runway;
mod screens;
mod sound;
#[cfg(target_os = "linux")]
mod window;
