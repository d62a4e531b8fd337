//! Bindings, and the faults that users of other simulators report in theirs.

use std::fs;

use talkon::input::{
    Action, AxisBinding, Bindings, ButtonBinding, Capture, Captured, Chord, Controller, Device,
    Intent, Keyboard, Role, Switch,
};

use super::rig::{Rig, device, stick, tap};

fn read(controller: &mut Controller, devices: &mut [Device]) -> Intent {
    let intent = controller.read(devices, &Keyboard::default(), 0.02);
    devices.iter_mut().for_each(Device::begin_frame);
    intent
}

fn button(action: Action, on: Switch) -> ButtonBinding {
    ButtonBinding { action, on, shifted: false }
}

/// A throttle with its lever at idle, which by default is the high end of the axis.
fn throttle() -> Device {
    device("Throttle", &[(2, 1.0)], 0)
}

fn push_lever(rig: &mut Rig, travel: f64) {
    rig.devices.last_mut().unwrap().move_axis(2, 1.0 - 2.0 * travel);
    rig.frame(&[]);
}

#[test]
fn a_throttle_sweep_never_falls_and_lights_only_past_the_detent() {
    for (invert, curve) in [(false, 0.0), (true, 0.0), (true, 0.6)] {
        let binding = AxisBinding { curve, ..AxisBinding::new(Role::Throttle, 2, invert) };
        let mut last = -1.0;
        for percent in 0..=100 {
            let position = f64::from(percent) / 50.0 - 1.0;
            let lever = binding.shape(if invert { -position } else { position });
            let setting = binding.throttle(lever, 0.8);
            assert!(setting > last || !(2..=98).contains(&percent), "flat at {percent}%");
            assert_eq!(setting > 0.8, lever > binding.detent, "at {percent}%");
            assert!(percent > 0 || setting == 0.0);
            last = setting;
        }
        assert_eq!(last, 1.0);
    }
}

#[test]
fn the_engine_lights_past_the_detent_by_lever_and_by_a_second_key_press() {
    let mut rig = Rig::new("convoy", &[], vec![throttle()]);
    rig.press(Action::Handover);
    for (travel, lit) in [(0.83, false), (0.95, true), (0.5, false)] {
        push_lever(&mut rig, travel);
        rig.wait(6.0);
        assert_eq!(rig.flight().afterburner_lit, lit, "at {travel}");
    }
    for lit in [false, true] {
        rig.hold(Action::ThrottleUp, 6.0);
        assert_eq!(rig.flight().afterburner_lit, lit);
    }
}

#[test]
fn binding_takes_the_axis_that_moved_and_not_a_resting_toe_brake() {
    let mut devices = [device("Pedals", &[(0, -1.0), (1, 1.0), (5, 0.0)], 0)];
    let (mut capture, mut keyboard) = (Capture::axis(), Keyboard::default());
    assert_eq!(capture.watch(&devices, &keyboard), None);
    devices[0].move_axis(0, -0.97);
    assert_eq!(capture.watch(&devices, &keyboard), None);
    devices[0].move_axis(5, -0.8);
    assert_eq!(
        capture.watch(&devices, &keyboard),
        Some(Captured::Axis { device: 0, code: 5, fell: true })
    );

    keyboard.read(&tap("Escape"));
    assert_eq!(Capture::axis().watch(&devices, &keyboard), Some(Captured::Cancelled));
    assert_eq!(Capture::switch().watch(&devices, &keyboard), Some(Captured::Cancelled));
}

#[test]
fn buttons_past_32_and_a_second_devices_hat_each_fire_only_their_action() {
    let mut devices = [stick("Left", 128), stick("Right", 128)];
    let wiring = [
        (0, Switch::Button(1), Action::Gear),
        (0, Switch::Button(33), Action::Flaps),
        (0, Switch::Button(128), Action::Chaff),
        (0, Switch::AxisLow(17), Action::Flare),
        (1, Switch::AxisLow(17), Action::Laser),
    ];
    let mut bindings = Bindings::default();
    wiring
        .iter()
        .for_each(|&(at, on, action)| bindings.bind_button(&devices[at], button(action, on)));
    let mut controller = Controller::new(bindings);
    for (at, on, action) in wiring {
        // Down and up again between two frames.
        for down in [true, false] {
            match on {
                Switch::AxisLow(code) => devices[at].move_axis(code, -f64::from(down)),
                Switch::Button(_) | Switch::AxisHigh(_) => devices[at].set(on, down),
            }
        }
        assert_eq!(read(&mut controller, &mut devices).pressed, [action]);
    }
}

#[test]
fn a_shift_button_on_one_device_shifts_the_others() {
    let mut devices = [stick("Stick", 4), device("Throttle", &[(2, 1.0)], 4)];
    let mut controller = Controller::default();
    devices[0].set(Switch::Button(3), true);
    read(&mut controller, &mut devices);
    devices[1].set(Switch::Button(1), true);
    assert_eq!(read(&mut controller, &mut devices).pressed, [Action::RadioMenu]);
}

#[test]
fn saved_bindings_hold_in_any_order_of_listing() {
    let mut devices = [stick("Alpha", 4), stick("Bravo", 4)];
    let mut bindings = Bindings::default();
    bindings.bind_axis(&devices[0], AxisBinding::new(Role::SlewRight, 0, true));
    bindings.bind_button(&devices[1], button(Action::Gear, Switch::AxisHigh(16)));
    bindings.bind_key(Action::Gear, Chord::try_from("Shift+F2".to_string()).ok());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talkon/controls.toml");
    bindings.save(&path).unwrap();
    let mut controller = Controller::new(Bindings::load(&path).unwrap());
    assert_eq!(*controller.bindings(), bindings);

    devices[0].move_axis(0, 1.0);
    for _ in 0..2 {
        let intent = read(&mut controller, &mut devices);
        assert_eq!((intent.axis(Role::SlewRight), intent.axis(Role::Roll)), (-1.0, 0.0));
        devices.reverse();
    }
    bindings.swap(&devices[0], &devices[1]);
    assert_eq!(read(&mut Controller::new(bindings), &mut devices).axis(Role::Roll), 1.0);
}

#[test]
fn unplugging_centres_the_stick_frees_the_trigger_and_holds_the_throttle() {
    let mut rig = Rig::new("convoy", &[], vec![stick("Stick", 12), throttle()]);
    rig.press(Action::Handover);
    push_lever(&mut rig, 0.8);
    rig.devices[0].move_axis(0, 0.4);
    rig.devices[0].set(Switch::Button(1), true);
    rig.wait(0.5);
    assert!(rig.frame(&[]).held.contains(&Action::Release));
    let before = rig.flight();
    assert!(before.body_rates_rad_s.x > 0.2);

    rig.devices.clear();
    let intent = rig.frame(&[]);
    assert_eq!(intent.unplugged, ["Stick", "Throttle"]);
    assert!(intent.held.is_empty());
    rig.wait(2.0);
    assert!(rig.flight().body_rates_rad_s.x.abs() < 0.03);
    assert_eq!(rig.flight().throttle, before.throttle);
}

#[test]
fn power_holds_at_handover_until_the_lever_passes_it() {
    let mut rig = Rig::new("convoy", &[], vec![throttle()]);
    rig.wait(20.0);
    rig.press(Action::Handover);
    rig.press(Action::HoldSpeed);
    let held = rig.flight().throttle;
    assert!((0.25..0.7).contains(&held) && rig.flight().holds.calibrated_mps.is_none(), "{held}");
    let mut last = held;
    for percent in 1..=80 {
        let travel = f64::from(percent) / 100.0;
        push_lever(&mut rig, travel);
        let now = rig.flight().throttle;
        assert!((now - last).abs() < 0.03, "it jumped from {last} to {now}");
        assert!(travel > held - 0.05 || now == held);
        last = now;
    }
    assert!(last > 0.74);
}

#[test]
fn a_resting_stick_leaves_the_autopilot_engaged() {
    let mut rig = Rig::new("convoy", &[], vec![stick("Stick", 12)]);
    rig.wait(2.0);
    rig.devices[0].move_axis(0, 0.03);
    rig.press(Action::Handover);
    assert!(rig.flight().holds.lateral.is_some());
    rig.devices[0].move_axis(0, 0.3);
    rig.frame(&[]);
    assert!(rig.flight().holds.lateral.is_none());
}

#[test]
fn the_agent_does_not_inherit_a_deflected_rudder() {
    let mut rig = Rig::new("convoy", &[], vec![device("Pedals", &[(5, 0.0)], 0)]);
    rig.press(Action::Handover);
    rig.devices[0].move_axis(5, 1.0);
    rig.wait(1.0);
    let rudder = |rig: &Rig| rig.session.frame().bodies[0].aircraft.as_ref().unwrap().controls[2];
    assert!(rudder(&rig) > 0.9);
    rig.session.paused = true;
    rig.press(Action::Handover);
    rig.press(Action::SingleStep);
    assert!(rudder(&rig).abs() < 0.3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_gamepad_and_a_wheel_have_sensible_defaults() {
    let mut pad =
        device("Pad", &[(0, 1.0), (1, 1.0), (2, -1.0), (3, 0.0), (4, -1.0), (5, -1.0)], 11);
    pad.gamepad = true;
    pad.set(Switch::Button(6), true);
    let intent = read(&mut Controller::default(), &mut [pad]);
    let axes = [Role::Roll, Role::Pitch, Role::SlewUp, Role::Rudder].map(|role| intent.axis(role));
    assert_eq!((axes, &intent.pressed[..]), ([1.0, 1.0, 1.0, 0.0], &[Action::Release][..]));
    assert!(intent.levers.is_empty(), "a trigger at rest is no throttle");

    let wheel = device("Racing Wheel", &[(0, 0.0), (1, 1.0), (2, 1.0), (5, 1.0)], 12);
    let mut rig = Rig::new("convoy", &[], vec![wheel]);
    rig.session.move_to(rig.session.run().setup().actor_named("Sabre 1").unwrap());
    rig.press(Action::Handover);
    for (pedal, moving) in [(2, true), (5, false)] {
        rig.devices[0].move_axis(pedal, -1.0);
        rig.wait(5.0);
        assert_eq!(rig.session.percept().own.velocity_mps.norm() > 1.0, moving);
        rig.devices[0].move_axis(pedal, 1.0);
    }
}

#[test]
fn a_key_has_one_action_before_and_after_rebinding() {
    let mut bindings = Bindings::default();
    for _ in 0..2 {
        let keys = bindings.all_keys();
        for (chord, action) in &keys {
            assert_eq!(
                keys.iter().filter(|other| other.0 == *chord).count(),
                1,
                "{chord} {action:?}"
            );
        }
        bindings.bind_key(Action::Release, bindings.keys(Action::Gear).pop());
    }
}

#[test]
fn a_bad_bindings_file_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.toml");
    let cases = [
        ("[keys]\nhandovr = [\"H\"]", "did you mean `handover`"),
        ("[keys]\n\ngear = [\"Ctrl+G\"]", ":3: `Ctrl+G` is not a key"),
        (
            "[[devices.Stick.axes]]\nrole = \"roll\"\naxis = 0\ncurve = nan",
            "`curve` runs from 0 to 1",
        ),
    ];
    for (text, cause) in cases {
        fs::write(&path, text).unwrap();
        let problem = Bindings::load(&path).unwrap_err().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}
