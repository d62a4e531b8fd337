//! Talkon: a close air support simulator flown by a person or by an affordance-based agent.
//!
//! `docs/architecture.md` describes the modules and which may import which.

pub mod affordance;
pub mod agents;
pub mod cli;
pub mod flight;
pub mod geo;
pub mod mission;
pub mod problem;
pub mod record;
pub mod run;
pub mod seat;
pub mod sim;
pub mod terrain;
