//! Users' files: every format that is read, as people save them, and damaged.

mod checking;
pub mod damaged;
mod elevation;
mod heights;
mod layers;
mod positions;
mod projections;
mod routes;
mod samples;
mod schema;
mod triggers;
mod typing;
mod voids;
