//! Every test that needs nothing outside the checkout, in one program so that it links once.

mod commands;
mod flight;
#[cfg(feature = "gui")]
mod gui;
mod loading;
mod terrain;
