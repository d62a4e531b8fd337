//! The agents, in whole missions.

mod aims;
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
mod tactics;
mod talk_on;
mod troops;
mod weapons;
mod why;
