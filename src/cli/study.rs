//! `talkon study`: runs an experiment, here or through Slurm, and resumes it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use indicatif::{HumanBytes, HumanDuration};

use super::console::{self, Caller};
use super::progress::ProgressMeter;
use super::{Failure, sortie, tell};
use crate::problem::{Problem, Problems};
use crate::study::report::{
    self,
    words::{self, counted},
};
use crate::study::slurm::{self, Jobs, Request};
use crate::study::{
    self, Batch, Commands, Folder, Forecast, Method, Need, Published, Results, RunId, Study,
};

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
    /// Validate every cell, and estimate time, disk and the runs that are needed; write nothing
    #[arg(long)]
    dry_run: bool,
    /// Discard the results in that folder, and start again
    #[arg(long)]
    force: bool,
    /// Fly one saved run again into a recording, and print its folder
    #[arg(long, num_args = 2, value_names = ["CELL", "REPLICATION"], value_parser = up_to(u32::MAX as u64),
        action = clap::ArgAction::Set, conflicts_with_all = ["force", "dry_run", "slurm"])]
    record: Vec<usize>,
    /// Give a seat to your own program in every run, as in --agent 'Talon 1=python3 pilot.py'
    #[arg(long = "agent", value_name = "SEAT=COMMAND")]
    agents: Vec<String>,
    /// The command of a program that is a level of the study, as in --program 'mine=python3 pilot.py'
    #[arg(long = "program", value_name = "NAME=COMMAND")]
    programs: Vec<String>,
    /// How long such a program may take over one answer before its run is a fault
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = sortie::timeout, allow_negative_numbers = true)]
    agent_timeout: Duration,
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
    let kept = arguments
        .out
        .as_deref()
        .filter(|_| !arguments.force && !is_a_job && arguments.record.is_empty());
    if let Some(folder) = kept.and_then(Folder::of_another_model) {
        return recall(&arguments.file, &folder, !arguments.dry_run);
    }
    let (agents, programs) = (arguments.agents.clone(), arguments.programs.clone());
    let commands = Commands { agents, programs, timeout: arguments.agent_timeout };
    let mut study = Study::load_unchecked(&arguments.file)?.with_commands(commands)?;
    study.stop = Caller::current().map(|caller| caller.stop);
    let path = arguments.out.clone().unwrap_or_else(|| Folder::default_path(&study));
    if let [cell, replication] = arguments.record[..] {
        return record(&study, &path, RunId { cell: cell - 1, replication: replication - 1 });
    }
    let jobs = arguments.jobs.unwrap_or_else(study::default_jobs);
    if !is_a_job {
        validate(&study, if arguments.slurm { study::default_jobs() } else { jobs })?;
        study.try_programs()?;
    }
    if let Some((shares, task)) = arguments.slurm_batch.as_ref().zip(arguments.slurm_task) {
        let (folder, share) = (Folder::open(&study, &path)?, slurm::share(shares, task)?);
        let batch = Batch::of_share(&study, &folder, share)?;
        let meter = ProgressMeter::new("runs", batch.runs.len(), 0);
        return fly(&study, &folder, &batch, jobs, &format!("task{task}"), &meter);
    }
    if arguments.slurm_merge {
        let folder = Folder::open(&study, &path)?;
        return conclude(&Results::read(&study, &folder)?, &folder);
    }
    if arguments.dry_run {
        return dry_run(&study, (!arguments.force).then_some(&path), jobs);
    }
    let folder = Folder::claim(&study, &path, arguments.force)?;
    tell(format_args!("{}: {}.", study.protocol.title, report::size(study.design())));
    tell_of(&folder.set_aside);
    let mut results = Results::read(&study, &folder)?;
    if let saved @ 1.. = results.rows().count() {
        tell(format_args!("Resuming: {saved} of {} runs are saved.", saved + results.missing()));
    }
    if results.missing() > 0 && !arguments.slurm {
        tell("Rows are saved as they finish. If it stops, the same command resumes.");
    }
    while results.missing() > 0 {
        let (batch, saved) = (results.next_batch(), results.rows().count());
        let meter = ProgressMeter::new("runs", saved + results.missing(), saved);
        match arguments.slurm {
            true => through_slurm(&study, &folder, &batch, &arguments, &meter)?,
            false => fly(&study, &folder, &batch, jobs, "local", &meter)?,
        }
        results = Results::read(&study, &folder)?;
        // What a cluster has lost is not submitted again unasked.
        if batch.runs.iter().any(|id| results.row(*id).is_none()) {
            break;
        }
    }
    conclude(&results, &folder)
}

pub fn validate(study: &Study, jobs: usize) -> Result<(), Problems> {
    let meter = ProgressMeter::new("cells checked", study.design().cells.len(), 0);
    study.validate(jobs, || meter.advance())
}

fn record(study: &Study, path: &Path, id: RunId) -> Result<(), Failure> {
    let folder = Folder::open(study, path)?;
    let results = Results::read(study, &folder)?;
    let row = results.row(id).ok_or_else(|| {
        Problem::new(path.display().to_string(), format!("it has no row for {id}"))
            .suggest("runs.csv lists them, and both count from 1")
    })?;
    let recording = study.record(row, &folder)?;
    console::name_folder(&recording);
    Ok(writeln!(console::out(), "{}", recording.display())?)
}

pub fn tell_of(set_aside: &[PathBuf]) {
    for path in set_aside {
        let path = path.display();
        tell(format_args!("A file that may hold your own work is kept as {path}"));
    }
}

/// `path` is where any rows that would be kept are.
fn dry_run(study: &Study, path: Option<&Path>, jobs: usize) -> Result<(), Failure> {
    let total = study.design().run_count();
    let left = match path {
        Some(path) => {
            let results = Results::read(study, &Folder::open(study, path)?)?;
            if results.missing() == 0 { 0 } else { total - results.rows().count() }
        }
        None => total,
    };
    let Forecast { samples, run_s, disk_bytes, needs } = Forecast::of(study);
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
    let lines = Vec::from_iter(lines.into_iter().chain(needs.iter().map(|it| needed(study, it))));
    let unknown = match study.protocol.asks.rare {
        _ if !needs.is_empty() => "",
        Some(_) => {
            "\nNeeded: not known until the pilot stages have found the chains; a few thousand are usual."
        }
        None => "\nNeeded: not known, since too few of the sample gave the primary measure.",
    };
    Ok(writeln!(console::out(), "{}{unknown}", lines.join("\n"))?)
}

fn needed(study: &Study, Need { measure, half_width, count, planned_half_width }: &Need) -> String {
    let [wanted, planned] =
        [half_width, planned_half_width].map(|it| words::half_width(measure.kind, *it));
    let things = if study.design().method == Method::Factorial { "replications" } else { "runs" };
    let what = if study.design().cells.len() > 1 { "a difference in " } else { "" };
    format!(
        "Needed: about {count} {things} for {what}{} to {wanted}; this design gives about {planned}.",
        measure.words()
    )
}

fn fly(
    study: &Study,
    folder: &Folder,
    batch: &Batch,
    jobs: usize,
    writer: &str,
    meter: &ProgressMeter,
) -> Result<(), Failure> {
    let mut save = folder.saver(writer)?;
    // A run that was stopped is no result.
    let keep = |record| meter.check().and_then(|()| save(&record)).map(|()| meter.advance());
    Ok(study::fly_all(study.design(), &batch.runs, jobs, |id| study.fly_in(batch, id), keep)?)
}

fn through_slurm(
    study: &Study,
    folder: &Folder,
    batch: &Batch,
    arguments: &Arguments,
    meter: &ProgressMeter,
) -> Result<(), Failure> {
    let wait = |jobs: &Jobs| {
        jobs.wait(|| Results::read(study, folder).map(|it| meter.reach(it.rows().count())))
    };
    let (earlier, mut runs) = (Jobs::last(folder)?, batch.runs.clone());
    if earlier.are_queued()? {
        tell(format_args!("Waiting for jobs {}, submitted earlier.", earlier.ids.join(" and ")));
        wait(&earlier)?;
        let results = Results::read(study, folder)?;
        runs.retain(|id| results.row(*id).is_none());
    }
    if runs.is_empty() {
        return Ok(());
    }
    let cores = arguments.jobs.unwrap_or(1);
    let program = match super::LAUNCHER.get() {
        Some(words) => words.clone(),
        None => vec![std::env::current_exe()?.display().to_string()],
    };
    let request = Request { program, options: &arguments.sbatch, tasks: arguments.tasks, cores };
    let jobs = Jobs::submit(study, folder, &runs, &request)?;
    tell(format_args!(
        "Submitted {} of {} runs as jobs {}, with logs in {}.\n\
         They go on if you stop waiting, and the same command waits again.",
        runs.len(),
        study.design().run_count(),
        jobs.ids.join(" and "),
        slurm::logs(folder).display()
    ));
    Ok(wait(&jobs)?)
}

fn conclude(results: &Results, folder: &Folder) -> Result<(), Failure> {
    if let missing @ 1.. = results.missing() {
        return Err(Failure::Other(format!(
            "{missing} of {} runs did not finish\n  help: the same command flies only those",
            results.protocol.design.run_count()
        )));
    }
    publish(results, folder)?;
    let printed = print_table(results);
    console::tell_of_report(folder.path());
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
    console::name_folder(folder.path());
    let published = may_write && publish(&results, folder)?;
    let printed = print_table(&results);
    match published {
        true => console::tell_of_report(folder.path()),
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
    writeln!(console::out(), "{}", report::table(results, &study::compare(results)))
}
