//! What one press does to the sensors and weapons. Each goes by the percept, so a switch that
//! the agent has moved is never out of step.

use super::Action;
use crate::geo::Vec3;
use crate::geo::units::METRES_PER_NAUTICAL_MILE;
use crate::seat::{
    Cockpit, Command, Contact, Decoy, FlirCommand, FlirField, LaserCode, LaserCommand, Percept,
    RadarCommand, RadarMode, RadarPanel, Sensor, TrackId,
};

const RADAR_RANGES_NM: [f64; 4] = [5.0, 10.0, 20.0, 40.0];
const RADAR_SWEEPS_DEG: [f64; 3] = [10.0, 30.0, 60.0];
/// A contact that no sensor has held for this long is passed over.
const FRESH_S: f64 = 10.0;

pub fn command(action: Action, percept: &Percept, gaze: Vec3) -> Option<Command> {
    let of_seat = match &percept.cockpit {
        Some(cockpit) => flir(action, percept, cockpit)
            .map(Command::Flir)
            .or_else(|| stores(action, percept, cockpit)),
        None => on_the_ground(action, percept, gaze),
    };
    of_seat
        .or_else(|| laser(action, percept))
        .or_else(|| radar(action, percept, percept.radar?).map(Command::Radar))
}

fn flir(action: Action, percept: &Percept, cockpit: &Cockpit) -> Option<FlirCommand> {
    let kneeboard = cockpit.kneeboard;
    Some(match action {
        Action::LookAtCue => {
            let asked = kneeboard.marking.asked_of_me.as_ref().map(|(_, target)| &target.fix);
            let briefed = kneeboard.nine_line.as_ref().map(|nine_line| &nine_line.location);
            let fix = asked.or(kneeboard.cue.as_ref().map(|cue| &cue.fix)).or(briefed)?;
            FlirCommand::LookAt(fix.position_at(percept.time_s).xy())
        }
        Action::Track => FlirCommand::PointTrack,
        Action::AreaTrack => FlirCommand::AreaTrack,
        Action::Boresight => FlirCommand::Boresight,
        Action::SlaveToRadar => FlirCommand::SlaveToRadar,
        Action::SearchSpot => {
            let lasing = kneeboard.marking.lasing.or(kneeboard.ground_laser());
            FlirCommand::SearchSpot(lasing.unwrap_or(cockpit.stores.bomb_code))
        }
        Action::Field => FlirCommand::Field(match cockpit.flir.field {
            FlirField::Wide => FlirField::Medium,
            FlirField::Medium => FlirField::Narrow,
            FlirField::Narrow => FlirField::Wide,
        }),
        _ => return None,
    })
}

fn stores(action: Action, percept: &Percept, cockpit: &Cockpit) -> Option<Command> {
    let stores = cockpit.stores;
    Some(match action {
        Action::MasterArm => Command::MasterArm(!stores.master_arm),
        Action::Release => Command::Release,
        Action::NextStation => {
            let count = stores.stations.len();
            let mut after = (1..=count).map(|step| (usize::from(stores.selected) + step) % count);
            Command::SelectStation(after.find(|&at| stores.stations[at].is_some())? as u8)
        }
        Action::MatchCode => {
            Command::BombCode(cockpit.kneeboard.ground_laser().unwrap_or(percept.laser?.code))
        }
        Action::BombCodeUp => Command::BombCode(next_code(stores.bomb_code, true)?),
        Action::BombCodeDown => Command::BombCode(next_code(stores.bomb_code, false)?),
        Action::Chaff => Command::Dispense(Decoy::Chaff),
        Action::Flare => Command::Dispense(Decoy::Flare),
        _ => return None,
    })
}

fn laser(action: Action, percept: &Percept) -> Option<Command> {
    let laser = percept.laser?;
    Some(match action {
        Action::Laser if laser.armed => Command::Laser(LaserCommand::Disarm),
        Action::Laser => Command::Laser(LaserCommand::Arm),
        Action::LaserCodeUp | Action::LaserCodeDown => Command::Laser(LaserCommand::Code(
            next_code(laser.code, action == Action::LaserCodeUp)?,
        )),
        Action::NextContact | Action::PreviousContact => {
            let fresh = |contact: &Contact| contact.fix.time_s > percept.time_s - FRESH_S;
            Command::Designate(next_contact(
                percept,
                laser.on,
                action == Action::NextContact,
                fresh,
            )?)
        }
        _ => return None,
    })
}

fn radar(action: Action, percept: &Percept, radar: RadarPanel) -> Option<RadarCommand> {
    let above =
        |now: f64, steps: &[f64]| *steps.iter().find(|&&at| at > now + 0.1).unwrap_or(&steps[0]);
    Some(match action {
        Action::RadarMode => RadarCommand::Mode(match radar.mode {
            RadarMode::Standby => RadarMode::MovingTarget,
            RadarMode::MovingTarget => RadarMode::GroundMap,
            RadarMode::GroundMap => RadarMode::AirToAir,
            RadarMode::AirToAir => RadarMode::Standby,
        }),
        Action::RadarRange => {
            let range_nm = above(radar.range_m / METRES_PER_NAUTICAL_MILE, &RADAR_RANGES_NM);
            RadarCommand::RangeM(range_nm * METRES_PER_NAUTICAL_MILE)
        }
        Action::RadarSweep => RadarCommand::AzimuthRad(
            above(radar.azimuth_rad.to_degrees(), &RADAR_SWEEPS_DEG).to_radians(),
        ),
        Action::RadarLock if radar.lock.is_some() => RadarCommand::Unlock,
        Action::RadarLock => RadarCommand::LockNearest,
        Action::RadarNext => {
            let painted = |one: &Contact| one.sensed_since(Sensor::Radar, percept.time_s - FRESH_S);
            RadarCommand::Lock(next_contact(percept, radar.lock, true, painted)?)
        }
        _ => return None,
    })
}

/// A JTAC designates and marks what is looked at; a crew fires at it.
fn on_the_ground(action: Action, percept: &Percept, gaze: Vec3) -> Option<Command> {
    let off_rad = |contact: &Contact| {
        (contact.fix.position_at(percept.time_s) - percept.own.position_m).angle(&gaze)
    };
    let watched = || percept.contacts.iter().min_by(|a, b| off_rad(a).total_cmp(&off_rad(b)));
    Some(match (action, percept.laser) {
        (Action::Track, Some(_)) => Command::Designate(watched()?.id),
        (Action::Release, Some(laser)) => {
            let marked = laser.on.and_then(|id| percept.contact(id)).or_else(watched)?;
            Command::MarkWithSmoke(marked.fix.position_at(percept.time_s).xy())
        }
        (Action::Release, None) if percept.engaging.is_some() => Command::Engage(None),
        (Action::Release, None) => Command::Engage(Some(watched()?.id)),
        _ => return None,
    })
}

fn next_code(code: LaserCode, upwards: bool) -> Option<LaserCode> {
    step_round(LaserCode::all().collect(), Some(code), upwards)
}

fn next_contact(
    percept: &Percept,
    from: Option<TrackId>,
    onwards: bool,
    wanted: impl Fn(&Contact) -> bool,
) -> Option<TrackId> {
    let listed = percept.contacts.iter().filter(|one| Some(one.id) == from || wanted(one));
    step_round(listed.map(|contact| contact.id).collect(), from, onwards)
}

fn step_round<T: Copy + PartialEq>(mut all: Vec<T>, from: Option<T>, onwards: bool) -> Option<T> {
    if !onwards {
        all.reverse();
    }
    let next = all.iter().position(|one| Some(*one) == from).map_or(0, |at| at + 1);
    all.get(next).or(all.first()).copied()
}
