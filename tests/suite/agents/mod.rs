//! The agents, in whole missions.

mod dialogue;
mod handover;
mod invariants;
mod missions;
mod pilot;
mod reasoning;
mod why;
