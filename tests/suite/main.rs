//! Every test that needs nothing outside the checkout, in one program so that it links once.

#![allow(clippy::wildcard_enum_match_arm, reason = "a test looks for a few events among many")]

mod agents;
#[path = "../support/awkward.rs"]
mod awkward;
mod circles;
mod commands;
#[path = "../support/conduct.rs"]
mod conduct;
mod constants;
#[path = "../support/copying.rs"]
mod copying;
#[cfg(feature = "gui")]
#[path = "../support/editing.rs"]
mod editing;
mod errors;
mod files;
mod flight;
mod game;
#[path = "../support/generator.rs"]
mod generator;
#[cfg(feature = "gui")]
mod gui;
mod imports;
#[path = "../support/interruption.rs"]
mod interruption;
mod loading;
mod own_agent;
mod people;
mod places;
mod review;
mod stored;
mod study;
mod terrain;
mod world;
