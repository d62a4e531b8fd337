//! Lays a crew's weapon and radar.

use crate::seat::{Command, Contact, CrewBrief, Percept, RadarCommand, RadarMode, Sensor};

pub fn fight(
    percept: &Percept,
    brief: &CrewBrief,
    target: Option<&Contact>,
    commands: &mut Vec<Command>,
) {
    let armed = brief.ground_range_m > 0.0 || brief.air_range_m > 0.0;
    let id = target.map(|target| target.id);
    if armed && percept.engaging != id {
        commands.push(Command::Engage(id));
    }
    let Some(radar) = percept.radar else { return };
    let since_s = percept.time_s - percept.brief.conduct.crew.painted_s;
    let painted = target.is_some_and(|target| target.sensed_since(Sensor::Radar, since_s));
    commands.extend(
        match id {
            _ if radar.mode == RadarMode::Standby => Some(RadarCommand::Mode(RadarMode::AirToAir)),
            Some(id) if radar.lock != Some(id) && painted => Some(RadarCommand::Lock(id)),
            None if radar.lock.is_some() => Some(RadarCommand::Unlock),
            _ => None,
        }
        .map(Command::Radar),
    );
}
