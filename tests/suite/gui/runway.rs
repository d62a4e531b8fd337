//! The prompts for taking off and landing, in the range lesson begun on its runway.

use talkon::app::fly::coach::next_step;
use talkon::input::Action;
use talkon::run::Outcome;

use super::rig::{Rig, stick};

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

/// The keys do what the prompts say, and the stick follows the HUD's needles.
#[test]
fn the_landing_lesson_is_flown_by_hand() {
    let mut rig = Rig::new("range-landing", &[], vec![stick("Stick", 1)]);
    rig.press(Action::Handover);
    let pilot = rig.session.percept().brief.pilot().unwrap().clone();
    let (runway, slope) = (pilot.runway.unwrap(), pilot.airfield.unwrap().approach.slope);
    let mut prompts = Vec::new();
    while rig.session.run().summary().is_none() {
        let flight = rig.flight();
        let (place_m, velocity_mps) = (
            runway.resolve(flight.position_m - runway.threshold_m),
            runway.resolve(flight.velocity_mps),
        );
        let wanted_mps = (0.25 * (slope.height_m(place_m.x + 4.0 * velocity_mps.x) - place_m.z))
            .clamp(-9.0, 3.0);
        let sink_mps = if place_m.z < 10.0 { -1.5 } else { wanted_mps };
        let bank_rad = (-0.002 * place_m.y - 0.025 * velocity_mps.y).clamp(-0.3, 0.3);
        let back = 0.04 * (sink_mps - velocity_mps.z) - 1.5 * flight.body_rates_rad_s.y;
        for (code, wanted) in [(0, bank_rad - flight.roll_rad), (1, back)] {
            let firm = wanted.signum() * wanted.abs().powf(0.6).min(1.0);
            rig.devices[0].move_axis(code, if flight.on_ground { 0.0 } else { firm });
        }
        let step = next_step(&rig.session.percept());
        match step.as_ref().and_then(|step| step.action) {
            Some(Action::WheelBrakes) => rig.hold(Action::WheelBrakes, 3.0),
            Some(action) => rig.hold(action, 0.0),
            None => rig.wait(0.1),
        }
        prompts.extend(step.map(|step| step.words));
        prompts.dedup();
    }
    assert_in_order(
        &prompts,
        &["Lower the gear", "Lower the flaps", "Slow to", "Land on", "Close the throttle", "Brake"],
    );
    assert_eq!(rig.session.run().summary().unwrap().outcome, Outcome::Success);
}
