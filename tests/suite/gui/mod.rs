//! The cockpit: controls, pictures, sound and the real window.

#![allow(clippy::disallowed_methods, reason = "nothing here feeds a digest")]

#[cfg(target_os = "linux")]
mod mock;
#[cfg(target_os = "linux")]
mod window;
