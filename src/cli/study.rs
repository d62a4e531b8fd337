//! `talkon study`: runs an experiment, here or through Slurm, and resumes it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use std::time::{Duration, Instant};

use clap::builder::RangedU64ValueParser;
use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressStyle};

use super::{Failure, tell};
use crate::study::report::{
    self,
    words::{self, counted},
};
use crate::study::slurm::{self, Jobs, Request};
use crate::study::{self, Folder, Forecast, Published, REPORT_FILE, Results, RunId, Study};

#[derive(clap::Args)]
pub struct Arguments {
    /// A study file, or the name of a bundled study, such as control-type
    file: String,
    /// The folder for the results [default: one under runs/, named for this study and mission]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Runs at a time [default: one for each core]. With --slurm, the cores of each task [default: 1]
    #[arg(long, value_name = "N", value_parser = up_to(1024))]
    jobs: Option<usize>,
    /// Validate every cell and estimate time and disk; write nothing
    #[arg(long)]
    dry_run: bool,
    /// Discard the results in that folder, and start again
    #[arg(long)]
    force: bool,
    /// Submit the missing runs to Slurm, and wait for them
    #[arg(long)]
    slurm: bool,
    /// The size of Slurm's job array [default: at most 100]
    #[arg(long, value_name = "N", requires = "slurm", value_parser = up_to(100_000))]
    tasks: Option<usize>,
    /// Passed on to sbatch, as in -- --partition=short --time=30
    #[arg(last = true, value_name = "SBATCH OPTIONS", requires = "slurm")]
    sbatch: Vec<String>,
    // What the jobs that --slurm submits are called with.
    #[arg(long, hide = true, requires = "slurm_task")]
    slurm_batch: Option<PathBuf>,
    #[arg(long, hide = true, requires = "slurm_batch")]
    slurm_task: Option<usize>,
    #[arg(long, hide = true)]
    slurm_merge: bool,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    (1..=most).into()
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    slurm::check_options(&arguments.sbatch)?;
    let is_a_job = arguments.slurm_merge || arguments.slurm_task.is_some();
    let kept = arguments.out.as_deref().filter(|_| !arguments.force && !is_a_job);
    if let Some(folder) = kept.and_then(Folder::of_another_model) {
        return recall(&arguments.file, &folder, !arguments.dry_run);
    }
    let load = if is_a_job { Study::load_unchecked } else { Study::load };
    let study = load(&arguments.file)?;
    let path = arguments.out.clone().unwrap_or_else(|| Folder::default_path(&study));
    let jobs = arguments.jobs.unwrap_or_else(study::default_jobs);
    if let Some((batch, task)) = arguments.slurm_batch.as_ref().zip(arguments.slurm_task) {
        let (folder, runs) = (Folder::open(&study, &path)?, slurm::share(batch, task)?);
        return fly(
            &study,
            &folder,
            &runs,
            jobs,
            &format!("task{task}"),
            ProgressMeter::new(runs.len(), 0),
        );
    }
    if arguments.slurm_merge {
        return conclude(&study, &Folder::open(&study, &path)?);
    }
    if arguments.dry_run {
        return dry_run(&study, (!arguments.force).then_some(&path), jobs);
    }
    let folder = Folder::claim(&study, &path, arguments.force)?;
    tell(format_args!("{}: {}.", study.protocol.title, report::size(study.design())));
    tell_of(&folder.set_aside);
    match arguments.slurm {
        true => through_slurm(&study, &folder, &arguments)?,
        false => here(&study, &folder, jobs)?,
    }
    conclude(&study, &folder)
}

fn tell_of(set_aside: &[PathBuf]) {
    for path in set_aside {
        let path = path.display();
        tell(format_args!("A file that may hold your own work is kept as {path}"));
    }
}

/// `path` is where any rows that would be kept are.
fn dry_run(study: &Study, path: Option<&Path>, jobs: usize) -> Result<(), Failure> {
    let total = study.design().run_count();
    let left = match path {
        Some(path) => Folder::open(study, path)?.missing(study)?.len(),
        None => total,
    };
    let Forecast { samples, run_s, disk_bytes } = Forecast::of(study);
    let at_once = jobs.min(study::default_jobs()).min(left).max(1);
    let time =
        |cores: usize| HumanDuration(Duration::from_secs_f64(run_s * left as f64 / cores as f64));
    let lines = [
        format!(
            "{}: {} ({}).",
            study.protocol.title,
            report::size(study.design()),
            study.design().method
        ),
        format!("Every cell is valid. Runs left to fly: {left}."),
        format!(
            "Time: about {} on {}; a run takes {run_s:.2} s, from a sample of {samples}.",
            time(at_once),
            counted(at_once, "core")
        ),
        format!("Disk: about {}.", HumanBytes(disk_bytes)),
    ];
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}

fn here(study: &Study, folder: &Folder, jobs: usize) -> Result<(), Failure> {
    let (runs, total) = (folder.missing(study)?, study.design().run_count());
    let saved = total - runs.len();
    if saved > 0 {
        tell(format_args!("Resuming: {saved} of {total} runs are saved."));
    }
    if runs.is_empty() {
        return Ok(());
    }
    tell("Rows are saved as they finish. If it stops, the same command resumes.");
    fly(study, folder, &runs, jobs, "local", ProgressMeter::new(total, saved))
}

fn fly(
    study: &Study,
    folder: &Folder,
    runs: &[RunId],
    jobs: usize,
    writer: &str,
    mut meter: ProgressMeter,
) -> Result<(), Failure> {
    let mut save = folder.saver(writer)?;
    let keep = |record| save(&record).map(|()| meter.reach(meter.done() + 1));
    Ok(study::fly_all(study.design(), runs, jobs, |id| study.fly(id), keep)?)
}

fn through_slurm(study: &Study, folder: &Folder, arguments: &Arguments) -> Result<(), Failure> {
    let total = study.design().run_count();
    let wait = |jobs: &Jobs| {
        let saved = || io::Result::Ok(total - folder.missing(study)?.len());
        let mut meter = ProgressMeter::new(total, saved()?);
        jobs.wait(|| saved().map(|saved| meter.reach(saved)))
    };
    let earlier = Jobs::last(folder)?;
    if earlier.are_queued()? {
        tell(format_args!("Waiting for jobs {}, submitted earlier.", earlier.ids.join(" and ")));
        wait(&earlier)?;
    }
    let runs = folder.missing(study)?;
    if runs.is_empty() {
        return Ok(());
    }
    let cores = arguments.jobs.unwrap_or(1);
    let request = Request { options: &arguments.sbatch, tasks: arguments.tasks, cores };
    let jobs = Jobs::submit(study, folder, &runs, &request)?;
    tell(format_args!(
        "Submitted {} of {total} runs as jobs {}, with logs in {}.\n\
         They go on if you stop waiting, and the same command waits again.",
        runs.len(),
        jobs.ids.join(" and "),
        slurm::logs(folder).display()
    ));
    Ok(wait(&jobs)?)
}

fn conclude(study: &Study, folder: &Folder) -> Result<(), Failure> {
    let results = Results::read(study, folder)?;
    if let missing @ 1.. = results.missing() {
        return Err(Failure::Other(format!(
            "{missing} of {} runs did not finish\n  help: the same command flies only those",
            study.design().run_count()
        )));
    }
    publish(&results, folder)?;
    let printed = print_table(&results);
    tell(format_args!("The report is {}", folder.path().join(REPORT_FILE).display()));
    Ok(printed?)
}

/// Rows that other models flew are reported as they stand, and never added to.
fn recall(file: &str, folder: &Folder, may_write: bool) -> Result<(), Failure> {
    let results = Results::recall(file, folder)?;
    let place = folder.path().display();
    if results.rows().next().is_none() {
        let notices = words::notices(&results).join(" ");
        return Err(Failure::Other(format!(
            "{place}: there is nothing to report. {notices}\n  help: choose another --out"
        )));
    }
    let published = may_write && publish(&results, folder)?;
    let printed = print_table(&results);
    match published {
        true => tell(format_args!("The report is {}", folder.path().join(REPORT_FILE).display())),
        false => tell(format_args!("The files in {place} are left as they are.")),
    }
    tell("To fly the study with this program's models, choose another --out.");
    Ok(printed?)
}

/// Returns whether the files were written.
fn publish(results: &Results, folder: &Folder) -> io::Result<bool> {
    let Published::Anew { set_aside } = study::publish(results, folder)? else { return Ok(false) };
    tell_of(&set_aside);
    Ok(true)
}

fn print_table(results: &Results) -> io::Result<()> {
    writeln!(io::stdout(), "{}", report::table(results, &study::compare(results)))
}

/// A bar on a terminal, and a line now and then in a log.
struct ProgressMeter {
    bar: ProgressBar,
    logged: Instant,
}

impl ProgressMeter {
    fn new(total: usize, done: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
        let bar = ProgressBar::new(total as u64).with_position(done as u64);
        bar.set_style(style.expect("the template is well formed"));
        bar.reset_eta();
        Self { bar, logged: Instant::now() }
    }

    fn done(&self) -> usize {
        self.bar.position() as usize
    }

    fn reach(&mut self, done: usize) {
        self.bar.set_position(done as u64);
        let pause = (self.bar.elapsed() / 10).max(Duration::from_secs(5));
        if self.bar.is_hidden() && self.logged.elapsed() > pause {
            self.logged = Instant::now();
            let (total, left) = (self.bar.length().unwrap_or(0), HumanDuration(self.bar.eta()));
            tell(format_args!("{done}/{total} runs, {left} left"));
        }
    }
}
