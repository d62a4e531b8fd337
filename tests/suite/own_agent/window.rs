//! A program beside a person, in the session that the window shows.

use std::time::{Duration, Instant};

use serde_json::Value;
use talkon::app::fly::Session;
use talkon::drive::Driver;
use talkon::geo::{Seed, Vec3};
use talkon::input::{Action, Intent};
use talkon::link::Programs;
use talkon::record::{Earlier, RunFolder};
use talkon::run::Run;
use talkon::seat::Occupant;

use super::{events, kept, program};
use crate::commands::Desk;

const FRAME_S: f64 = 0.05;

fn session(desk: &Desk, body: &str) -> Session {
    desk.write("p.py", program(body));
    let mission = talkon::mission::load(desk.path("m.toml").to_str().unwrap(), &[]).unwrap();
    let option = format!("Talon 1=python3 '{}'", desk.path("p.py").display());
    let programs = Programs::start(&[option], &mission.setup, Duration::from_secs(300), |_| ());
    let (run, folder) = (Run::new(mission.setup, Seed(1)), desk.path("a"));
    std::fs::create_dir(&folder).unwrap();
    let driver = Driver::new(run)
        .recorded(RunFolder::claim(&folder, Earlier::Keep).unwrap(), &mission.sources)
        .unwrap();
    Session::new(driver.with_programs(programs.unwrap()), folder)
}

fn press(session: &mut Session, action: Action) {
    let mut intent = Intent::default();
    intent.pressed.push(action);
    session.work(&intent, Vec3::y());
}

fn time_s(session: &Session) -> f64 {
    session.run().tick().seconds()
}

fn show_frames(session: &mut Session, until: impl Fn(&Session) -> bool) {
    let began = Instant::now();
    while !until(session) {
        assert!(began.elapsed().as_secs() < 120, "stuck at {} s", time_s(session));
        session.advance(FRAME_S);
    }
}

fn finish(session: Session, desk: &Desk) -> Vec<Value> {
    session.finish().summary.unwrap();
    desk.talkon("verify a", 0);
    events(desk, "handover", "Talon 1").iter().map(|event| event["to"].clone()).collect()
}

#[test]
fn a_person_takes_the_seat_from_a_stalled_program_and_gives_it_back() {
    let desk = Desk::new();
    let body = r#"
answer["adopt"] = "hold"
while t == 1 and not os.path.exists(os.path.join(os.path.dirname(__file__), "go")):
    answer["commands"] = [{"dispense": "flare"}]
    time.sleep(0.01)"#;
    let mut session = session(&desk, body);
    assert_eq!(session.occupant(), Occupant::Program);
    show_frames(&mut session, |session| time_s(session) >= 1.0 && session.awaited() == Some(0));
    assert_eq!(time_s(&session), 1.0, "the world waits, and the frames go on");

    press(&mut session, Action::Handover);
    show_frames(&mut session, |session| time_s(session) > 3.0);
    assert_eq!(session.occupant(), Occupant::Human);
    desk.write("go", "");
    press(&mut session, Action::Handover);
    assert_eq!(session.occupant(), Occupant::Program);
    show_frames(&mut session, |session| time_s(session) > 5.0);
    assert!(session.run().is_acting(0));

    assert_eq!(finish(session, &desk), ["program", "human", "program"]);
    assert!(events(&desk, "dispense", "Talon 1").is_empty(), "a late answer is not obeyed");
    assert_eq!(kept(&desk)[1]["kind"], "end");
}

#[test]
fn a_single_step_completes_however_slow_the_program() {
    let desk = Desk::new();
    let mut session = session(&desk, "time.sleep(0.1)");
    press(&mut session, Action::SingleStep);
    show_frames(&mut session, |session| time_s(session) >= 0.1);
    (0..5).for_each(|_| session.advance(FRAME_S));
    assert_eq!(time_s(&session), 0.1);
}

#[test]
fn once_the_program_has_failed_the_seat_goes_back_to_the_agent() {
    let desk = Desk::new();
    let mut session = session(&desk, "if t > 1: break");
    show_frames(&mut session, |session| time_s(session) > 2.0);
    for until_s in [3.0, 4.0] {
        press(&mut session, Action::Handover);
        show_frames(&mut session, |session| time_s(session) > until_s);
    }
    assert_eq!(finish(session, &desk), ["program", "agent", "human", "agent"]);
}
