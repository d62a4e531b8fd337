//! The prompts for taking off and landing, in the range lesson begun on its runway.

use talkon::app::fly::coach::next_step;
use talkon::input::Action;
use talkon::run::Outcome;

use super::rig::Rig;

/// About as long as a person holds a key.
const PRESS_S: f64 = 0.5;

fn on_the_runway() -> Rig {
    let mut range: toml::Table = include_str!("../../../missions/range.toml").parse().unwrap();
    let flight = range["flights"]["Talon"].as_table_mut().unwrap();
    flight.retain(|key, _| !["at", "speed_kt", "heading_deg"].contains(&key));
    flight.insert("runway".into(), "Southfield".into());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("range.toml");
    std::fs::write(&path, range.to_string()).unwrap();
    Rig::new(path.to_str().unwrap(), &[], Vec::new())
}

/// Notes each new prompt until `done`, and obeys it if the keys have control.
fn follow(rig: &mut Rig, obeying: bool, done: impl Fn(&Rig) -> bool) -> Vec<String> {
    let mut prompts = Vec::new();
    while !done(rig) {
        assert!(rig.session.run().summary().is_none(), "the run ended after {prompts:?}");
        let step = next_step(&rig.session.percept());
        match step.as_ref().and_then(|step| step.action).filter(|_| obeying) {
            Some(action) => rig.hold(action, PRESS_S),
            None => rig.wait(PRESS_S),
        }
        prompts.extend(step.map(|step| step.words));
        prompts.dedup();
    }
    prompts
}

#[track_caller]
fn assert_in_order(prompts: &[String], expected: &[&str]) {
    let mut rest = prompts.iter();
    for words in expected {
        assert!(rest.any(|prompt| prompt.starts_with(words)), "no `{words}` in {prompts:?}");
    }
}

#[test]
fn obeying_the_prompts_takes_off_and_cleans_up() {
    let mut rig = on_the_runway();
    rig.press(Action::Handover);
    let prompts = follow(&mut rig, true, |rig| rig.cockpit().height_above_ground_m > 400.0);
    assert_in_order(
        &prompts,
        &[
            "Open the throttle",
            "Keep straight",
            "Raise the nose",
            "Raise the gear",
            "Raise the flaps",
            "Radio",
        ],
    );
    let flight = rig.flight();
    assert!(!flight.levers.gear_down && flight.levers.flaps == 0.0, "{:?}", flight.levers);
    assert!(flight.pitch_rad < 0.5, "the nose is {} rad up", flight.pitch_rad);
}

#[test]
fn the_prompts_follow_an_approach_and_stop_the_aircraft() {
    let mut rig = on_the_runway();
    follow(&mut rig, false, |rig| rig.cockpit().kneeboard.left_because.is_some());
    let prompts = follow(&mut rig, false, |rig| rig.flight().on_ground);
    assert_in_order(&prompts, &["Go home", "Lower the gear", "Land on heading"]);

    rig.press(Action::Handover);
    let prompts = follow(&mut rig, true, |rig| {
        rig.session.run().summary().is_some() || rig.flight().velocity_mps.norm() < 1.0
    });
    assert_in_order(&prompts, &["Brake to a stop"]);
    rig.hold(Action::WheelBrakes, 20.0);
    assert_eq!(rig.session.run().summary().unwrap().outcome, Outcome::Success);
    assert_eq!(next_step(&rig.session.percept()), None);
}
