//! `talkon screenshot`: one view of one moment, drawn with no display.

use std::path::PathBuf;

use super::review::Moment;
use super::{Failure, tell};
use crate::app::review::Lens;
use crate::app::{Desk, Offscreen, Shell};
use crate::problem::Problem;
use crate::render::Gpu;

const SETTLING_FRAMES: u32 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    moment: Moment,
    /// Simulated seconds from the start
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: f64,
    #[arg(long, value_enum, ignore_case = true, default_value = "chase")]
    view: Lens,
    /// The picture to write
    #[arg(long, value_name = "FILE.png")]
    to: PathBuf,
    /// In pixels
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(320..=4096))]
    width: u32,
    /// In pixels
    #[arg(long, default_value_t = 720, value_parser = clap::value_parser!(u32).range(240..=4096))]
    height: u32,
    /// Replace that file if it is there
    #[arg(long)]
    force: bool,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let file = arguments.to.display().to_string();
    if !arguments.to.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
        return Err(Problem::new(file, "a screenshot is a PNG").suggest("end it in .png").into());
    }
    let mut review = arguments.moment.open(None, Some(arguments.at))?;
    if let Some(caveat) = review.show_only(arguments.view)? {
        tell(format_args!("note: {caveat}"));
    }
    super::export::claim_file(&arguments.to, arguments.force)?;

    let gpu = Gpu::headless(arguments.moment.quality)?;
    let mut window = Offscreen::new(gpu, [arguments.width, arguments.height]);
    let mut shell = Shell::new(Desk::default(), None);
    shell.review(review);
    // The first frames settle the scale of the screen, and shade its maps for that scale.
    (0..SETTLING_FRAMES).for_each(|_| window.frame(&mut shell, 0.0, Vec::new()));
    let image = window.image().map_err(|error| format!("cannot read the picture back: {error}"))?;
    image.save_png(&arguments.to).map_err(|error| format!("cannot write {file}: {error}"))?;
    tell(format_args!("Wrote {file}"));
    Ok(())
}
