//! What one press does to the sensors and weapons of any seat.

use super::Action;
use super::routing::{ArmamentAction, Route};
use crate::geo::Vec3;
use crate::seat::switches::Switch;
use crate::seat::{Command, Contact, LaserCommand, Percept};

pub fn command(action: Action, percept: &Percept, gaze: Vec3) -> Option<Command> {
    if let Route::Armament(action) = action.route() {
        return Some(match action {
            ArmamentAction::MasterArmOff => Command::MasterArm(false),
            ArmamentAction::MasterArmOn => Command::MasterArm(true),
            ArmamentAction::LaserOff => Command::Laser(LaserCommand::Disarm),
            ArmamentAction::LaserOn => Command::Laser(LaserCommand::Arm),
            ArmamentAction::Jettison => Command::Jettison,
        });
    }
    let Route::Switch(switch) = action.route() else { return None };
    match (switch, &percept.cockpit) {
        (Switch::Flir(_) | Switch::Stores(_), None) => on_the_ground(action, percept, gaze),
        _ => switch.command(percept),
    }
}

/// A JTAC designates and marks what is looked at; a crew fires at it.
fn on_the_ground(action: Action, percept: &Percept, gaze: Vec3) -> Option<Command> {
    let off_rad = |contact: &Contact| {
        (contact.fix.position_at(percept.time_s) - percept.own.position_m).angle(&gaze)
    };
    let watched = || percept.contacts.iter().min_by(|a, b| off_rad(a).total_cmp(&off_rad(b)));
    if action == Action::Track {
        return percept.laser.and(watched()).map(|contact| Command::Designate(contact.id));
    }
    Some(match percept.laser {
        _ if action != Action::Release => return None,
        Some(laser) => {
            let marked = laser.on.and_then(|id| percept.contact(id)).or_else(watched)?;
            Command::MarkWithSmoke(marked.fix.position_at(percept.time_s).xy())
        }
        None if percept.engaging.is_some() => Command::Engage(None),
        None => Command::Engage(Some(watched()?.id)),
    })
}
