//! The simulated world, reached only through percepts and commands.

mod bombs;
mod determinism;
mod flir;
mod ground;
mod radar;
mod radio;
mod sight;
mod threats;
