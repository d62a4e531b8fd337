//! The agents, in whole missions.

mod airfield;
mod airmanship;
mod answers;
mod dialogue;
mod handover;
mod invariants;
mod missions;
mod outcomes;
mod pilot;
mod queue;
mod reasoning;
mod talk_on;
mod why;
