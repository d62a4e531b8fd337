//! Talkon: a close air support simulator flown by a person or by an affordance-based agent.
//!
//! `docs/architecture.md` describes the modules and which may import which.

pub mod affordance;
pub mod agents;
pub mod cli;
pub mod drive;
pub mod encoding;
pub mod flight;
pub mod geo;
pub mod learn;
pub mod link;
pub mod mission;
pub mod problem;
pub mod record;
pub mod replay;
pub mod run;
pub mod scene;
pub mod seat;
pub mod sim;
pub mod study;
pub mod terrain;

#[cfg(feature = "gui")]
pub mod app;
#[cfg(feature = "gui")]
pub mod audio;
#[cfg(feature = "gui")]
pub mod displays;
#[cfg(feature = "gui")]
pub mod input;
#[cfg(feature = "gui")]
pub mod render;
