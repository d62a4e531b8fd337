//! Hands a study's missing runs to Slurm, as a job array and a merge job that depends on it.
//!
//! Tasks save rows in the study's folder as local workers do, so either can finish what the other
//! began.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::{Deserialize, Serialize};

use super::{Folder, RunId, Study};
use crate::problem::Problem;
use crate::record::text::shell_word;
use crate::run::Digest;

const SLURM_FOLDER: &str = "slurm";
const JOBS_FILE: &str = "slurm/jobs.json";
/// Few enough for most sites' limits on queued jobs.
const MOST_DEFAULT_TASKS: usize = 100;
/// Fewer would take longer to schedule than to fly.
const FEWEST_RUNS_A_CORE: usize = 20;
/// A busy controller fails to answer now and then.
const MOST_SILENCES: u32 = 8;
/// These would make the merge an array, or keep sbatch from answering until the job has ended.
const UNWANTED_SBATCH_VARIABLES: [&str; 2] = ["SBATCH_ARRAY_INX", "SBATCH_WAIT"];

pub struct Request<'a> {
    /// The words that start this same program.
    pub program: Vec<String>,
    /// Passed to sbatch for both jobs.
    pub options: &'a [String],
    pub tasks: Option<usize>,
    /// Cores for each task.
    pub cores: usize,
}

/// What was last submitted for a folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Jobs {
    pub ids: Vec<String>,
    /// Where the array went, if not to the local cluster.
    cluster: Option<String>,
}

/// Refuses the sbatch options that would undo the array.
pub fn check_options(options: &[String]) -> Result<(), Problem> {
    let is_ours =
        |option: &&String| ["--array", "-a", "--wrap"].iter().any(|it| option.starts_with(it));
    options.iter().find(is_ours).map_or(Ok(()), |option| {
        Err(Problem::new(option, "talkon makes the array and its script")
            .suggest("remove it; --tasks sets the array's size"))
    })
}

pub fn logs(folder: &Folder) -> PathBuf {
    folder.path().join(SLURM_FOLDER)
}

/// One task's share of a batch that `Jobs::submit` wrote.
pub fn share(batch: &Path, task: usize) -> io::Result<Vec<RunId>> {
    let shares: Vec<Vec<RunId>> =
        postcard::from_bytes(&fs::read(batch)?).map_err(io::Error::other)?;
    shares.into_iter().nth(task).ok_or_else(|| io::Error::other(format!("there is no task {task}")))
}

impl Jobs {
    pub fn last(folder: &Folder) -> io::Result<Self> {
        match fs::read(folder.path().join(JOBS_FILE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => Ok(serde_json::from_slice(&bytes?)?),
        }
    }

    /// `runs` must not be empty.
    pub fn submit(
        study: &Study,
        folder: &Folder,
        runs: &[RunId],
        request: &Request,
    ) -> io::Result<Self> {
        let usual = runs.len().div_ceil(FEWEST_RUNS_A_CORE * request.cores).min(MOST_DEFAULT_TASKS);
        let tasks = request.tasks.unwrap_or(usual).min(runs.len());
        let batch = write_batch(folder, runs, tasks)?;
        // Slurm gives `%` a meaning in the name of a log.
        let logs = path::absolute(logs(folder))?.display().to_string().replace('%', "%%");
        let name = format!("--job-name=talkon-{}", study.protocol.name());
        let mut jobs = Self::default();

        let work = format!(
            "--slurm-batch {} --slurm-task \"$SLURM_ARRAY_TASK_ID\" --jobs \"${{SLURM_CPUS_PER_TASK:-1}}\"",
            shell_word(&batch.display().to_string())
        );
        let cores = format!("--cpus-per-task={}", request.cores);
        let defaults = [name.clone(), format!("--output={logs}/%A_%a.log"), cores];
        let array = format!("--array=0-{}", tasks - 1);
        let options = [&defaults, request.options, &[array]].concat();
        jobs.add(folder, &options, &script(study, folder, request, &work)?)?;

        // After any ending, so that a failed task does not leave the merge in the queue for ever.
        let after = format!("--dependency=afterany:{}", jobs.ids[0]);
        let defaults = [name + "-merge", format!("--output={logs}/%j-merge.log")];
        // Given a choice of clusters, sbatch would choose again, where the array's number is another job's.
        let beside = Vec::from_iter(jobs.cluster_option());
        let options = [&defaults, request.options, &beside, &[after]].concat();
        jobs.add(folder, &options, &script(study, folder, request, "--slurm-merge")?)?;
        Ok(jobs)
    }

    /// Submits one job, and notes it at once so that no later call can submit its work again.
    fn add(&mut self, folder: &Folder, options: &[String], script: &str) -> io::Result<()> {
        let mut sbatch = command("sbatch", |name| UNWANTED_SBATCH_VARIABLES.contains(&name));
        let answer = ask(sbatch.arg("--parsable").args(options), script)?;
        let mut parts = answer.lines().last().unwrap_or_default().trim().split(';');
        let id = parts.next().filter(|id| id.parse::<u64>().is_ok());
        let id =
            id.ok_or_else(|| io::Error::other(format!("sbatch gave no job's number: {answer}")))?;
        self.ids.push(id.to_string());
        self.cluster = self.cluster.take().or(parts.next().map(str::to_string));
        folder.write(JOBS_FILE, |out| Ok(serde_json::to_writer(out, self)?))
    }

    fn cluster_option(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }

    pub fn are_queued(&self) -> io::Result<bool> {
        if self.ids.is_empty() {
            return Ok(false);
        }
        // A user's own filters, or another cluster's queue, would make live jobs look finished.
        let misleads = |name: &str| name.starts_with("SQUEUE_") || name == "SLURM_CLUSTERS";
        let mut squeue = command("squeue", misleads);
        // Asking by number is an error once Slurm has forgotten the job.
        squeue.args(["--me", "--all", "--noheader", "--format=%F"]);
        squeue.args(self.cluster_option());
        Ok(ask(&mut squeue, "")?.lines().any(|line| self.ids.iter().any(|id| id == line.trim())))
    }

    /// Until the jobs have left the queue, calling `watch` at each look. It looks less and less often.
    pub fn wait(&self, mut watch: impl FnMut() -> io::Result<()>) -> io::Result<()> {
        let (began, mut silences) = (Instant::now(), 0);
        loop {
            match self.are_queued() {
                Ok(false) => return watch(),
                Ok(true) => silences = 0,
                Err(error) if silences == MOST_SILENCES => return Err(error),
                Err(_) => silences += 1,
            }
            watch()?;
            let pause =
                (began.elapsed() / 20).clamp(Duration::from_secs(1), Duration::from_secs(60));
            thread::sleep(pause);
        }
    }
}

/// Neighbouring runs are of different cells, so even shares take about the same time.
fn write_batch(folder: &Folder, runs: &[RunId], tasks: usize) -> io::Result<PathBuf> {
    let share = |task: usize| &runs[task * runs.len() / tasks..(task + 1) * runs.len() / tasks];
    let shares: Vec<&[RunId]> = (0..tasks).map(share).collect();
    let name = format!("{SLURM_FOLDER}/{}.batch", Digest::of(&shares));
    fs::create_dir_all(logs(folder))?;
    let bytes = postcard::to_stdvec(&shares).map_err(io::Error::other)?;
    folder.write(&name, |out| out.write_all(&bytes))?;
    Ok(folder.path().join(name))
}

/// Runs this same program from this same folder, so that every path means what it does here.
fn script(study: &Study, folder: &Folder, request: &Request, work: &str) -> io::Result<String> {
    let paths = [env::current_dir()?, folder.path().to_path_buf()];
    let [here, out] = paths.map(|it| shell_word(&it.display().to_string()).into_owned());
    let program = Vec::from_iter(request.program.iter().map(|word| shell_word(word))).join(" ");
    let file = shell_word(&study.protocol.file).into_owned() + &study.protocol.commands.options();
    Ok(format!("#!/bin/sh\ncd {here} || exit\nexec {program} study {file} --out={out} {work}\n"))
}

/// Without the environment's variables that are unwanted.
fn command(program: &str, is_unwanted: impl Fn(&str) -> bool) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os().filter(|(name, _)| is_unwanted(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    command
}

fn ask(command: &mut Command, input: &str) -> io::Result<String> {
    let program = command.get_program().display().to_string();
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().map_err(|error| {
        let help = "help: --slurm needs Slurm's commands on the PATH";
        io::Error::other(format!("cannot start {program}: {error}\n  {help}"))
    })?;
    // If it has already refused its options, its own message is the one to give.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output()?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    match output.status.success() {
        true => Ok(out.into_owned()),
        false => Err(io::Error::other(format!("{program} failed: {}", errors.trim()))),
    }
}
