//! Programs that die, hang or talk nonsense, and options that are wrong.

use serde_json::json;

use super::{events, handovers, program, run_to_status, summary, talkon};
use crate::commands::Desk;

const PILOT: &str = "Talon 1=python3 p.py";

/// It finishes, saves and verifies, and yet exits with status 1.
fn run_failing(desk: &Desk, arguments: &[&str]) -> String {
    run_to_status(desk, arguments, 1)
}

/// The program has adopted `hold`, and at 2 s does `misdeed`.
fn misbehave(desk: &Desk, misdeed: &str, complaint: &str, options: &[&str]) {
    desk.write("p.py", program(&format!("answer['adopt'] = 'hold'\nif t >= 2: {misdeed}")));
    let short = ["m.toml", "--set", "duration_s=6", "--agent", PILOT];
    let errors = run_failing(desk, &[&short, options].concat());
    for words in ["warning: at 2.0 s, Talon 1's program ", complaint, "built-in agent takes over"] {
        assert!(errors.contains(words), "{misdeed}: {errors}");
    }
    assert_eq!(handovers(desk, "Talon 1"), json!([[0.0, "program"], [2.0, "agent"]]), "{misdeed}");
    let summary = summary(desk);
    assert_eq!(
        summary["control_s"]["Talon 1"],
        json!({"agent": 4.0, "human": 0.0, "program": 2.0})
    );
    let flown = "flown by a program for 2 s and by the built-in agent for 4 s; its program failed";
    crate::commands::assert_says(summary["reason"].as_str().unwrap(), flown);
    assert!(desk.read("a/report.html").contains("class=\"notice\">At "));
    assert_eq!(events(desk, "program_failed", "Talon 1").len(), 1);
}

#[test]
fn a_program_that_dies_loses_its_seat() {
    let desk = Desk::new();
    misbehave(&desk, "sys.exit(3)", "ended (exit status: 3)", &[]);
    misbehave(&desk, "1 / 0", "ZeroDivisionError", &[]);
    misbehave(&desk, "os.close(1); time.sleep(600)", "closed its standard output", &[]);
}

#[test]
fn a_program_that_talks_nonsense_loses_its_seat() {
    let desk = Desk::new();
    let commands = |commands: &str| format!("answer['commands'] = {commands}");
    for (misdeed, complaint) in [
        ("answer = 'hello'".into(), "answered `hello`: this is not one JSON object"),
        ("answer = '[21]'".into(), "not one JSON object"),
        ("os.write(1, b'\\xff\\x1b\\n')".into(), "answered `\u{fffd}\u{fffd}`"),
        ("answer = '{}'".into(), "missing field `turn`"),
        ("answer['turn'] -= 1".into(), "this is turn "),
        ("answer['adopts'] = 'hold'".into(), "did you mean `adopt`?"),
        ("answer['period_s'] = -1".into(), "`period_s` runs from 0"),
        ("answer['action'] = 1".into(), "an `action` before any `actions`"),
        ("answer['actions'] = 'stick'".into(), "can do nothing yet"),
        ("answer['contact'] = 'tank'".into(), "`contact` is a label"),
        (
            "any(sys.stdout.write('x' * 999) < 0 for _ in iter(int, 1))".into(),
            "more than 16384 bytes",
        ),
        (commands("[{'stik': {}}]"), "did you mean `stick`?"),
        (commands("[{'throttle': float('nan')}]"), "not one JSON object"),
        (commands("[{'pedals': 2}]"), "from -1 to 1"),
        (commands("[{'autopilot': {'calibrated_mps': 1e300}}]"), "1e300 is outside"),
        (commands("[{'dispense': 'chaff'}] * 33"), "33 commands, and the most is 32"),
        (commands("[{'dispense': 'chaff'}, {'bomb_code': 9}]"), "not a laser code"),
    ] {
        misbehave(&desk, &misdeed, complaint, &[]);
        assert!(events(&desk, "dispense", "Talon 1").is_empty(), "no part of it is obeyed");
    }
}

#[test]
fn a_field_that_is_not_there_is_named() {
    let desk = Desk::new();
    desk.write("p.py", program("answer['fields'] = ['percept.own.positon_m']"));
    let errors = run_failing(&desk, &["m.toml", "--set", "duration_s=2", "--agent", PILOT]);
    assert!(errors.contains("did you mean `position_m`?"), "{errors}");
}

#[test]
fn the_agent_that_takes_over_is_not_bound_by_what_was_adopted_and_wins() {
    let desk = Desk::new();
    desk.write("p.py", program("answer['adopt'] = 'hold'\nif t > 20: break"));
    run_failing(&desk, &["convoy", "--agent", PILOT]);
    assert_eq!(summary(&desk)["outcome"], "success");
}

#[test]
fn a_program_that_never_reads_cannot_block_the_run() {
    let desk = Desk::new();
    desk.write("p.py", "for n in range(1, 10**9): print('{\"turn\": %d}' % n, flush=True)");
    let errors = run_failing(&desk, &["m.toml", "--agent", PILOT, "--agent-timeout", "3"]);
    assert!(errors.contains("gave no answer in 3 s"), "{errors}");
    assert_eq!(handovers(&desk, "Talon 1")[1][1], "agent");
}

/// These wait for standard error to close, which it does only once no process holds it.
#[cfg(unix)]
mod cleaning_up {
    use std::io::{BufRead, BufReader, Read};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Starts a child that would outlive it, and say so.
    const STRAGGLER: &str = "subprocess.Popen(['sh', '-c', 'sleep 100; touch survived'])";

    #[test]
    fn a_program_that_hangs_is_killed_with_its_children() {
        let desk = Desk::new();
        let hang = format!("{STRAGGLER}; time.sleep(100); open('survived', 'w')");
        misbehave(&desk, &hang, "gave no answer in 5 s", &["--agent-timeout", "5"]);
        assert!(!desk.path("survived").exists());
    }

    #[test]
    fn a_program_that_outstays_the_end_is_killed() {
        let desk = Desk::new();
        desk.write("p.py", program("pass") + "time.sleep(100)\nopen('survived', 'w')\n");
        let errors =
            crate::own_agent::run(&desk, &["m.toml", "--agent", PILOT, "--agent-timeout", "5"]);
        assert!(errors.contains("still running 5 s after the end"), "{errors}");
        assert!(!desk.path("survived").exists());
    }

    #[test]
    fn an_interrupted_run_takes_its_programs_with_it() {
        let desk = Desk::new();
        let hang = format!("{STRAGGLER}\nprint('stuck', file=sys.stderr)\ntime.sleep(100)");
        desk.write("p.py", program(&hang));
        let arguments = ["run", "m.toml", "--agent", PILOT, "--agent-timeout", "600"];
        let mut command = super::super::command(&desk, &arguments);
        let mut talkon = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut errors = BufReader::new(talkon.stderr.take().unwrap());
        assert!((&mut errors).lines().any(|line| line.unwrap() == "stuck"));
        kill_process(Pid::from_child(&talkon), Signal::INT).unwrap();
        errors.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(talkon.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
        assert!(!desk.path("survived").exists());
    }
}

#[test]
fn a_wrong_option_is_bad_input_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("p.py", program("pass"));
    for (options, complaint) in [
        (&["--agent", "python3 p.py"][..], "is not SEAT=COMMAND"),
        (&["--agent", "Talon 1= "], "has no command"),
        (&["--agent", "Talon 1=python3 'p.py"], "quotation mark"),
        (&["--agent", "Talon=python3 p.py"], "did you mean `Talon 1`?"),
        (&["--agent", "Farm 1=python3 p.py"], "no seat called `Farm 1`"),
        (&["--agent", PILOT, "--agent", "talon 1=python3 p.py"], "`Talon 1` is given twice"),
        (&["--agent", "Talon 1=./missing"], "cannot start `./missing` for Talon 1"),
        (&["--agent", "Talon 1=./p.py"], "cannot start `./p.py`"),
        (&["--agent", PILOT, "--agent-timeout", "0"], "above 0"),
        (&["--agent", PILOT, "--agent-timeout", "nan"], "above 0"),
    ] {
        let errors = talkon(&desk, &[&["run", "m.toml"], options].concat(), 2);
        assert!(errors.contains(complaint), "{errors}");
    }
    assert!(!desk.path("runs").exists() && !desk.path("kept.jsonl").exists());
}

#[test]
fn the_command_is_split_like_a_shells_but_meets_none() {
    let desk = Desk::new();
    desk.write("my p.py", "import sys; print(sys.argv[1:], file=sys.stderr)");
    let errors =
        run_failing(&desk, &["m.toml", "--agent", "Anvil=python3 'my p.py' a=b $HOME > <i>"]);
    assert!(errors.contains("['a=b', '$HOME', '>', '<i>']"), "{errors}");
    assert!(!desk.read("a/report.html").contains("<i>"));
}
