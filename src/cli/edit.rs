//! `talkon edit`: the mission editor.

use super::{Failure, fly};
use crate::app::edit::Edit;
use crate::render::Quality;

#[derive(clap::Args)]
pub struct Arguments {
    /// A mission file, which need not exist yet, or the name of a bundled mission [default: a
    /// blank mission]
    mission: Option<String>,
    /// How finely to draw [default: low on a software renderer, else high]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
}

pub fn execute(Arguments { mission, quality }: Arguments) -> Result<(), Failure> {
    let edit = Edit::open(mission.as_deref())?;
    fly::open_with(quality, None, |shell| shell.edit(edit))
}
