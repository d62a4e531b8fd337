//! Bindings for a device that has never been seen, guessed from its name and its controls.

use gilrs_core::native_ev_codes as codes;

use super::joysticks::axis_code;
use super::{Action, AxisBinding, ButtonBinding, Device, Profile, Role, Switch};

/// Where a twist grip or a rudder bar, and a throttle, usually are in the order of USB axes.
const RUDDER_CODES: [u32; 2] = [5, 7];
const THROTTLE_CODES: [u32; 2] = [6, 2];

/// Each button's action, alone and with shift. Four buttons are enough for a whole attack.
const STICK_BUTTONS: &[(Action, Action)] = &[
    (Action::Release, Action::MasterArm),
    (Action::Reply, Action::RadioMenu),
    (Action::Shift, Action::Shift),
    (Action::Track, Action::LookAtCue),
    (Action::Laser, Action::MatchCode),
    (Action::Handover, Action::Pause),
    (Action::Field, Action::Magnify),
    (Action::NextContact, Action::PreviousContact),
    (Action::SteerToTarget, Action::HoldLevel),
    (Action::Flare, Action::Chaff),
    (Action::NextView, Action::LookAhead),
    (Action::Gear, Action::Flaps),
];

const THROTTLE_BUTTONS: &[(Action, Action)] = &[
    (Action::Reply, Action::RadioMenu),
    (Action::SpeedBrake, Action::WheelBrakes),
    (Action::Flare, Action::Chaff),
    (Action::NextPage, Action::Kneeboard),
];

/// South, east, west and north; the shoulders; select and start; the sticks pressed in.
const GAMEPAD_BUTTONS: &[(Action, Action)] = &[
    (Action::Reply, Action::RadioMenu),
    (Action::Laser, Action::MatchCode),
    (Action::Track, Action::LookAtCue),
    (Action::Field, Action::Magnify),
    (Action::Shift, Action::Shift),
    (Action::Release, Action::MasterArm),
    (Action::Handover, Action::NextView),
    (Action::Pause, Action::Help),
    (Action::SteerToTarget, Action::HoldLevel),
    (Action::Flare, Action::Chaff),
];

/// Left, right, up and down, alone and with shift.
type Hat = [(Action, Action); 4];

const SLEW_HAT: Hat = [
    (Action::SlewLeft, Action::PreviousContact),
    (Action::SlewRight, Action::NextContact),
    (Action::SlewUp, Action::Field),
    (Action::SlewDown, Action::Laser),
];
const LOOK_HAT: Hat = [
    (Action::LookLeft, Action::ZoomOut),
    (Action::LookRight, Action::ZoomIn),
    (Action::LookUp, Action::LookAhead),
    (Action::LookDown, Action::LookAtTarget),
];
const GAMEPAD_HAT: Hat = [
    (Action::PreviousContact, Action::NextPage),
    (Action::NextContact, Action::Gear),
    (Action::ThrottleUp, Action::Flaps),
    (Action::ThrottleDown, Action::SpeedBrake),
];

pub fn profile(device: &Device) -> Profile {
    let name = device.name.to_lowercase();
    let named = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let codes = |hat: bool| -> Vec<u32> {
        device.axes.iter().filter(|axis| axis.hat == hat).map(|axis| axis.code).collect()
    };
    let (axes, hats) = (codes(false), codes(true));
    let first_of = |usual: &[u32]| usual.iter().copied().find(|code| axes.contains(code));
    let (first, second) = (axes.first().copied(), axes.get(1).copied());
    let pedals = named(&["pedal", "rudder"]);
    // Forward is the low end of a USB axis.
    let (bound, buttons, on_hats): (Vec<_>, _, &[Hat]) = if device.gamepad {
        (gamepad_axes(), GAMEPAD_BUTTONS, &[GAMEPAD_HAT])
    } else if named(&["wheel", "racing", "driving"]) {
        let accelerator = (Role::Accelerator, first_of(&[2, 1]), true);
        let brakes = (Role::Brakes, first_of(&RUDDER_CODES), true);
        (vec![(Role::Steering, first, false), accelerator, brakes], STICK_BUTTONS, &[LOOK_HAT])
    } else if named(&["throttle", "quadrant"]) || (axes.len() == 1 && !pedals) {
        let lever = first_of(&[2, 6]).or(first);
        (vec![(Role::Throttle, lever, true)], THROTTLE_BUTTONS, &[LOOK_HAT])
    } else if pedals || device.buttons == 0 {
        let bar = first_of(&RUDDER_CODES).or(axes.last().copied());
        (vec![(Role::Rudder, bar, false)], &[], &[])
    } else if axes.is_empty() {
        (Vec::new(), &[], &[])
    } else {
        let bound = vec![
            (Role::Roll, first, false),
            (Role::Pitch, second, false),
            (Role::Rudder, first_of(&RUDDER_CODES), false),
            (Role::Throttle, first_of(&THROTTLE_CODES), true),
        ];
        (bound, STICK_BUTTONS, &[SLEW_HAT, LOOK_HAT])
    };
    let numbered = (1..=device.buttons).map(Switch::Button).zip(buttons);
    let ways = hats.iter().flat_map(|&code| [Switch::AxisLow(code), Switch::AxisHigh(code)]);
    let bind =
        |(role, code, invert): (_, Option<u32>, _)| Some(AxisBinding::new(role, code?, invert));
    Profile {
        axes: bound.into_iter().filter_map(bind).collect(),
        buttons: numbered.chain(ways.zip(on_hats.as_flattened())).flat_map(both_layers).collect(),
    }
}

fn gamepad_axes() -> Vec<(Role, Option<u32>, bool)> {
    let down_is_high = gilrs_core::IS_Y_AXIS_REVERSED;
    vec![
        (Role::Roll, Some(axis_code(codes::AXIS_LSTICKX)), false),
        (Role::Pitch, Some(axis_code(codes::AXIS_LSTICKY)), !down_is_high),
        (Role::SlewRight, Some(axis_code(codes::AXIS_RSTICKX)), false),
        (Role::SlewUp, Some(axis_code(codes::AXIS_RSTICKY)), down_is_high),
    ]
}

fn both_layers((on, &(plain, shifted)): (Switch, &(Action, Action))) -> Vec<ButtonBinding> {
    let mut layers = vec![ButtonBinding { action: plain, on, shifted: false }];
    layers.extend((shifted != plain).then_some(ButtonBinding {
        action: shifted,
        on,
        shifted: true,
    }));
    layers
}
