//! `talkon screenshot`: one view of one moment, drawn with no display.

use std::path::PathBuf;

use super::review::Moment;
use super::{Failure, tell};
use crate::app::review::Lens;
use crate::app::{Desk, Offscreen, Shell, settings};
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
    /// Look through night vision goggles, in the cockpit and JTAC views
    #[arg(long)]
    night_vision: bool,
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
    if arguments.night_vision && !matches!(arguments.view, Lens::Cockpit | Lens::Jtac) {
        let problem = Problem::new("--night-vision", "nobody wears goggles in that view");
        return Err(problem.suggest("add --view cockpit or --view jtac").into());
    }
    let mut review = arguments.moment.open(None, Some(arguments.at))?;
    if let Some(caveat) = review.show_only(arguments.view)? {
        tell(format_args!("note: {caveat}"));
    }
    if arguments.night_vision {
        review.wear_goggles();
    }
    super::export::claim_file(&arguments.to, arguments.force)?;

    let own_models =
        settings::own_models(|problem| tell(format_args!("warning: {problem}"))).into();
    let gpu = Gpu { own_models, ..quietly(|| Gpu::headless(arguments.moment.quality))? };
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

/// With no desktop, Mesa looks for a Wayland display and prints errors that do not matter here.
fn quietly<T>(start: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    if std::env::var_os("XDG_RUNTIME_DIR")
        .is_none_or(|folder| !std::path::Path::new(&folder).is_absolute())
        && let Ok(errors) = rustix::io::dup(std::io::stderr())
        && std::fs::File::create("/dev/null")
            .is_ok_and(|nowhere| rustix::stdio::dup2_stderr(nowhere).is_ok())
    {
        let started = start();
        let _ = rustix::stdio::dup2_stderr(errors);
        return started;
    }
    start()
}
