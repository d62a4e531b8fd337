//! The agents, in whole missions.

mod answers;
mod dialogue;
mod handover;
mod invariants;
mod missions;
mod outcomes;
mod pilot;
mod reasoning;
mod why;
