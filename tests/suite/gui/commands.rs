//! A person can give every command that a pilot has. The match below is exhaustive, so a new
//! command does not compile until it is given a control or shown to be another seat's.

use strum::IntoEnumIterator;
use talkon::geo::Vec3;
use talkon::input::{Action, Bindings, Controller, Hands, Keyboard};
use talkon::seat::{Command, Decoy, FlirCommand as Flir, LaserCommand as Laser, Percept};
use talkon::seat::{RadarCommand as Radar, RadarMode};

use super::rig::{Rig, key};

/// Makes the list of kinds and the match from the same patterns, so that they cannot differ.
macro_rules! kinds {
    (pilot: [$($pilot:pat),+] others: [$($other:pat),+]) => {
        const PILOT_KINDS: &[&str] = &[$(stringify!($pilot)),+];

        fn kind(command: &Command) -> Option<&'static str> {
            match command {
                $($pilot => Some(stringify!($pilot)),)+
                $($other => None,)+
            }
        }
    };
}

kinds! {
    pilot: [Command::Stick { .. }, Command::Pedals(_), Command::Throttle(_), Command::Levers(_),
        Command::Autopilot(_), Command::Designate(_), Command::MasterArm(_), Command::Release,
        Command::SelectStation(_), Command::BombCode(_), Command::Transmit { .. },
        Command::Coordinates(_), Command::Jettison,
        Command::Dispense(Decoy::Chaff), Command::Dispense(Decoy::Flare),
        Command::Flir(Flir::Field(_)), Command::Flir(Flir::Slew { .. }),
        Command::Flir(Flir::LookAt(_)), Command::Flir(Flir::PointTrack),
        Command::Flir(Flir::AreaTrack), Command::Flir(Flir::SlaveToRadar),
        Command::Flir(Flir::SearchSpot(_)), Command::Flir(Flir::Boresight),
        Command::Laser(Laser::Code(_)), Command::Laser(Laser::Arm), Command::Laser(Laser::Disarm),
        Command::Radar(Radar::Mode(_)), Command::Radar(Radar::RangeM(_)),
        Command::Radar(Radar::AzimuthRad(_)), Command::Radar(Radar::Lock(_)),
        Command::Radar(Radar::LockNearest), Command::Radar(Radar::Unlock)]
    others: [Command::Drive { .. }, Command::Wheel { .. }, Command::Engage(_),
        Command::MarkWithSmoke(_), Command::TakeCover(_), Command::Dismount]
}

/// What each action's key sends, leaving out whatever is sent with no key down.
fn sent_by_keys(percept: &Percept) -> Vec<Command> {
    let bindings = Bindings::default();
    let sent_by = |chord| {
        let (mut hands, mut controller, mut keyboard) =
            (Hands::default(), Controller::default(), Keyboard::default());
        hands.commands(&controller.read(&[], &keyboard, 0.1), percept, Vec3::y());
        keyboard.read(&[key(chord, true)]);
        hands.commands(&controller.read(&[], &keyboard, 0.1), percept, Vec3::y())
    };
    Action::iter().flat_map(|action| bindings.keys(action)).flat_map(sent_by).collect()
}

#[test]
fn the_keys_can_give_every_pilot_command() {
    let mut rig = Rig::new(
        "convoy",
        &[r#"flights.Talon.bomb=["light", "satellite", "light", "light"]"#],
        Vec::new(),
    );
    while rig.cockpit().kneeboard.landmark.is_none() {
        rig.wait(1.0);
    }
    rig.press(Action::Handover);
    while rig.session.percept().radar.unwrap().mode != RadarMode::GroundMap {
        rig.press(Action::RadarMode);
    }
    rig.wait(8.0);
    let mut sent = sent_by_keys(&rig.session.percept());
    rig.press(Action::Laser);
    rig.press(Action::RadarLock);
    let is_laser = |rig: &Rig| rig.cockpit().stores.selected_bomb().unwrap() == "light";
    let was_laser = is_laser(&rig);
    while is_laser(&rig) == was_laser {
        rig.press(Action::NextStation);
    }
    sent.extend(sent_by_keys(&rig.session.percept()));

    let given: Vec<_> = sent.iter().map(|command| kind(command).expect("a pilot's")).collect();
    let missing: Vec<_> = PILOT_KINDS.iter().filter(|kind| !given.contains(kind)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
