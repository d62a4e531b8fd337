//! Each program leads a process group, so that what it starts can be killed with it. That takes it
//! out of reach of the terminal's Ctrl+C, so the groups are killed here when a signal ends us.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

struct Groups {
    live: Vec<Pid>,
    /// Signals are to be watched for once there is a group, and are not yet.
    must_watch: bool,
}

static GROUPS: Mutex<Groups> = Mutex::new(Groups { live: Vec::new(), must_watch: false });

/// For the command line. A process that only uses the library keeps its own ways with signals.
pub fn end_with_the_process() {
    groups().must_watch = true;
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut groups = groups();
    if groups.must_watch {
        let signals = Signals::new([SIGINT, SIGTERM])?;
        thread::Builder::new().spawn(|| watch(signals))?;
        groups.must_watch = false;
    }
    let child = command.process_group(0).spawn()?;
    groups.live.push(Pid::from_child(&child));
    Ok(child)
}

pub fn kill(child: &Child) {
    let group = Pid::from_child(child);
    let mut groups = groups();
    let _ = kill_process_group(group, Signal::KILL);
    groups.live.retain(|other| *other != group);
}

fn watch(mut signals: Signals) {
    for signal in &mut signals {
        // Held to the end, so that the run does not take these deaths for failures and fly on.
        let groups = groups();
        groups.live.iter().for_each(|&group| _ = kill_process_group(group, Signal::KILL));
        let _ = emulate_default_handler(signal);
    }
}

fn groups() -> MutexGuard<'static, Groups> {
    GROUPS.lock().expect("no holder panics")
}
