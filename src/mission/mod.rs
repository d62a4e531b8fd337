//! Mission files, validated into a constant `Setup`.

pub mod models;
