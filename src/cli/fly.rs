//! `talkon fly`, and the start screen that `talkon` alone opens.

use std::io::{self, Write};

use super::{Failure, Prepared, Sortie, tell};
use crate::app::fly::Session;
use crate::app::review::Review;
use crate::app::settings::{self, Settings};
use crate::app::{self, Desk, Finished, Shell};
use crate::input::Bindings;
use crate::render::Quality;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sortie: Sortie,
    /// How finely to draw [default: low on a software renderer, else high]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    open(arguments.quality, Some(&arguments.sortie), None)
}

/// With no sortie and no debrief, it opens at the start screen.
pub fn open(
    quality: Option<Quality>,
    sortie: Option<&Sortie>,
    review: Option<Review>,
) -> Result<(), Failure> {
    open_with(quality, sortie, |shell| review.into_iter().for_each(|review| shell.review(review)))
}

/// `first` may bring up a screen other than the start screen.
pub fn open_with(
    quality: Option<Quality>,
    sortie: Option<&Sortie>,
    first: impl FnOnce(&mut Shell),
) -> Result<(), Failure> {
    let path = Bindings::usual_path();
    let bindings = path.as_deref().map(Bindings::load).transpose()?.unwrap_or_default();
    let settings_path = Settings::usual_path();
    let settings = settings_path.as_deref().map(Settings::load).transpose()?.unwrap_or_default();
    let models = settings::own_models(|problem| tell(format_args!("warning: {problem}")));
    let shell = app::open(quality.or(settings.quality), models, || -> Result<Shell, Failure> {
        let session = sortie.map(session).transpose()?;
        let note = |notice: &String| tell(format_args!("note: {notice}"));
        let mut desk = Desk { settings_path, ..Desk::open(bindings, path, note) };
        desk.apply(settings).err().iter().for_each(note);
        let mut shell = Shell::new(desk, session);
        first(&mut shell);
        Ok(shell)
    })?;
    for Finished { folder, summary } in shell.close() {
        let folder = folder.display();
        let summary =
            summary.map_err(|error| format!("the results in {folder} are incomplete: {error}"))?;
        tell(format_args!("The results are in {folder}"));
        writeln!(io::stdout(), "Outcome: {}. {}", summary.outcome, summary.reason)?;
    }
    Ok(())
}

fn session(sortie: &Sortie) -> Result<Session, Failure> {
    let Prepared { driver, folder } = sortie.prepare()?;
    Session::check(driver.run().setup())?;
    Ok(Session::new(driver, folder))
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}
