//! Latching switches, paired levers, toe brakes, trim and jettison.

use talkon::input::{Action, AxisBinding, Bindings, ButtonBinding, Controller, Role, Switch};
use talkon::seat::Refusal;

use super::rig::{Rig, device};

/// In control, with one device whose axes and buttons do these things, in order.
fn rig(mission: &str, roles: &[Role], actions: &[Action]) -> Rig {
    let panel = device(
        "Panel",
        &Vec::from_iter((0..roles.len() as u32).map(|code| (code, -1.0))),
        actions.len(),
    );
    let mut bindings = Bindings::default();
    let profile = bindings.profile_mut(&panel);
    profile.axes =
        roles.iter().zip(0..).map(|(&role, code)| AxisBinding::new(role, code, false)).collect();
    let button =
        |(&action, number)| ButtonBinding { action, on: Switch::Button(number), shifted: false };
    profile.buttons = actions.iter().zip(1..).map(button).collect();
    let mut rig = Rig::new(mission, &[], vec![panel]);
    rig.controller = Controller::new(bindings);
    rig.press(Action::Handover);
    rig
}

#[test]
fn a_latching_switch_means_the_same_however_often_it_is_thrown() {
    use Action::*;
    let pairs = [
        [GearDown, GearUp],
        [FlapsFull, FlapsUp],
        [SpeedBrakeOut, SpeedBrakeIn],
        [MasterArmOn, MasterArmOff],
        [LaserOn, LaserOff],
    ];
    let mut rig = rig("convoy", &[], pairs.as_flattened());
    for (which, is_on) in [(0, true), (0, true), (1, false), (1, false)] {
        pairs.iter().for_each(|pair| rig.press(pair[which]));
        let (levers, laser) = (rig.flight().levers, rig.session.percept().laser.unwrap());
        let set = [
            levers.gear_down,
            levers.flaps == 1.0,
            levers.speed_brake == 1.0,
            rig.cockpit().stores.master_arm,
            laser.armed,
        ];
        assert_eq!(set, [is_on; 5]);
    }
}

#[test]
fn the_engines_follow_the_mean_of_two_throttles() {
    let mut rig = rig("convoy", &[Role::Throttle, Role::SecondThrottle], &[]);
    let settings = [[1.0, 1.0], [0.0, 0.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, 0.0]].map(|levers| {
        levers.into_iter().zip(0..).for_each(|(at, code)| rig.devices[0].move_axis(code, at));
        rig.wait(0.2);
        rig.flight().throttle
    });
    assert!(
        settings[0] == 1.0 && settings[1..4] == [settings[1]; 3] && settings[4] < 0.6 * settings[1],
        "{settings:?}"
    );
}

#[test]
fn toe_brakes_stop_together_and_steer_apart() {
    let turns_rad = [0, 1].map(|toe| {
        let mut rig = rig("two-ship", &[Role::LeftBrake, Role::RightBrake], &[]);
        rig.hold(Action::WheelBrakes, 0.2);
        rig.hold(Action::ThrottleUp, 3.0);
        rig.wait(3.0);
        let before_rad = rig.flight().heading_rad;
        rig.devices[0].move_axis(toe, 0.0);
        rig.wait(2.0);
        let turn_rad = rig.flight().heading_rad - before_rad;
        (0..2).for_each(|toe| rig.devices[0].move_axis(toe, 1.0));
        rig.wait(0.2);
        assert_eq!(rig.flight().levers.wheel_brakes, 1.0);
        turn_rad
    });
    assert!(turns_rad[0] < -0.02 && turns_rad[1] > 0.02, "{turns_rad:?}");
}

#[test]
fn trim_holds_the_nose_up_until_the_autopilot_takes_over() {
    let mut rig = rig("convoy", &[], &[]);
    rig.hold(Action::TrimUp, 2.0);
    rig.wait(3.0);
    assert!(rig.flight().velocity_mps.z > 10.0 && rig.flight().load_g > 1.1, "{:?}", rig.flight());
    rig.press(Action::HoldLevel);
    rig.wait(1.0);
    assert!(rig.session.trim().norm() == 0.0 && rig.flight().holds.vertical.is_some());
}

#[test]
fn jettison_needs_master_arm_harms_nothing_and_keeps_the_gun() {
    let mut rig = Rig::new("convoy", &["flights.Talon.gun_rounds=100"], Vec::new());
    rig.press(Action::Handover);
    rig.press(Action::Jettison);
    assert_eq!(rig.session.percept().refusal.unwrap().1, Refusal::MasterArmOff);
    rig.press(Action::MasterArm);
    rig.press(Action::Jettison);
    assert_eq!(rig.cockpit().stores.bombs_left(), 2);
    assert_eq!(rig.cockpit().stores.selected_bomb().unwrap(), "gun");
    assert!(rig.session.frame().munitions.is_empty());
    assert_eq!(rig.session.finish().summary.unwrap().measures.releases, 0);
    let events = std::fs::read_to_string(rig.folder.path().join("events.jsonl")).unwrap();
    assert!(
        events.lines().any(|it| it.contains("jettison") && it.contains("\"bombs\":4")),
        "{events}"
    );
}
