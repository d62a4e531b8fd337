//! `talkon review`: opens the debrief.

use std::path::PathBuf;

use super::Failure;
use crate::app::review::Review;
use crate::render::Quality;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    moment: Moment,
    /// Another run's folder, to show beside it
    #[arg(long, value_name = "DIR")]
    beside: Option<PathBuf>,
    /// Simulated seconds from the start [default: 0, or where two runs part]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: Option<f64>,
}

/// The options that `screenshot` has too.
#[derive(clap::Args)]
pub struct Moment {
    /// A folder that `run` or `fly` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose seat to look from [default: the first pilot's]
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    /// Fly the run again to show a crew at that very instant, which needs the same model version
    #[arg(long)]
    exact: bool,
    /// How finely to draw [default: low on a software renderer, else high]
    #[arg(long, value_enum)]
    pub quality: Option<Quality>,
}

impl Moment {
    pub fn open(&self, beside: Option<&PathBuf>, at_s: Option<f64>) -> Result<Review, Failure> {
        let mut review = Review::open(&self.folder)?;
        beside.map(|other| review.compare(other)).transpose()?;
        if self.exact {
            review.be_exact()?;
        }
        let trace = review.trace();
        super::export::warn_of_damage(trace);
        let seat = match &self.actor {
            Some(name) => super::why::seat_named(trace, name)?,
            None => trace.cast.seats().next().map_or(0, |(seat, _)| seat),
        };
        let tick = at_s.map(|at_s| trace.tick_at(at_s)).transpose()?;
        review.visit(tick.map_or(review.time_s(), |tick| tick.seconds()), seat);
        Ok(review)
    }
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let review = arguments.moment.open(arguments.beside.as_ref(), arguments.at)?;
    super::fly::open(arguments.moment.quality, None, Some(review))
}
