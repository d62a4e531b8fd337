//! What one press does to the sensors and weapons, for a person's hands and a learner's alike.
//! Each goes by the percept, so a switch that the agent has moved is never out of step.

use super::{
    Cockpit, Command, Contact, Decoy, Delivery, FlirCommand, FlirField, LaserCode, LaserCommand,
    Name, Percept, RadarCommand, RadarMode, RadarPanel, Sensor, TrackId,
};
use crate::geo::units::METRES_PER_NAUTICAL_MILE;

const RADAR_RANGES_NM: [f64; 4] = [5.0, 10.0, 20.0, 40.0];
const RADAR_SWEEPS_DEG: [f64; 3] = [10.0, 30.0, 60.0];
/// A contact that no sensor has held for this long is passed over.
const FRESH_S: f64 = 10.0;

macro_rules! switches {
    ($($panel:ident($kind:ident): $($name:ident)+;)+) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
            #[strum(serialize_all = "snake_case")]
            #[allow(clippy::enum_variant_names, reason = "they are the names that bindings use")]
            pub enum $kind { $($name),+ }
        )+

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Switch { $($panel($kind)),+ }

        impl Switch {
            pub const ALL: &[Self] = &[$($(Self::$panel($kind::$name)),+),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$panel(action) => action.into()),+ }
            }
        }
    };
}

switches! {
    Flir(FlirAction): LookAtCue Track AreaTrack Field Boresight SearchSpot SlaveToRadar;
    Stores(StoresAction): MasterArm Release NextStation MatchCode BombCodeUp BombCodeDown Chaff Flare;
    Laser(LaserAction): Laser LaserCodeUp LaserCodeDown NextContact PreviousContact;
    Radar(RadarAction): RadarMode RadarRange RadarSweep RadarLock RadarNext;
}

impl Switch {
    /// `None` if the seat lacks it, or it would do nothing now.
    pub fn command(self, percept: &Percept) -> Option<Command> {
        let cockpit = percept.cockpit.as_ref();
        match self {
            Self::Flir(action) => flir(action, percept, cockpit?).map(Command::Flir),
            Self::Stores(action) => stores(action, percept, cockpit?),
            Self::Laser(action) => laser(action, percept),
            Self::Radar(action) => radar(action, percept, percept.radar?).map(Command::Radar),
        }
    }
}

fn flir(action: FlirAction, percept: &Percept, cockpit: &Cockpit) -> Option<FlirCommand> {
    let kneeboard = cockpit.kneeboard;
    Some(match action {
        FlirAction::LookAtCue => {
            let asked = kneeboard.marking.asked_of_me.as_ref().map(|(_, target)| &target.fix);
            let briefed = kneeboard.nine_line.as_ref().map(|nine_line| &nine_line.location);
            let fix = asked.or(kneeboard.cue.as_ref().map(|cue| &cue.fix)).or(briefed)?;
            let landmark = kneeboard.landmark.as_ref().filter(|_| asked.is_none());
            let place_m = landmark.map_or(fix.position_at(percept.time_s), |it| it.position_m);
            FlirCommand::LookAt(place_m.xy())
        }
        FlirAction::Track => FlirCommand::PointTrack,
        FlirAction::AreaTrack => FlirCommand::AreaTrack,
        FlirAction::Boresight => FlirCommand::Boresight,
        FlirAction::SlaveToRadar => FlirCommand::SlaveToRadar,
        FlirAction::SearchSpot => {
            let lasing = kneeboard.marking.lasing.or(kneeboard.ground_laser());
            FlirCommand::SearchSpot(lasing.unwrap_or(cockpit.stores.bomb_code))
        }
        FlirAction::Field => FlirCommand::Field(match cockpit.flir.field {
            FlirField::Wide => FlirField::Medium,
            FlirField::Medium => FlirField::Narrow,
            FlirField::Narrow => FlirField::Wide,
        }),
    })
}

fn stores(action: StoresAction, percept: &Percept, cockpit: &Cockpit) -> Option<Command> {
    let stores = cockpit.stores;
    Some(match action {
        StoresAction::MasterArm => Command::MasterArm(!stores.master_arm),
        StoresAction::Release => Command::Release,
        StoresAction::NextStation => {
            let count = stores.stations.len();
            let mut after = (1..=count).map(|step| (usize::from(stores.selected) + step) % count);
            // A gun's bursts are one choice.
            let is_gun = percept.selected_guidance() == Some(Delivery::Gun);
            let is_other = |kind: &Name| !is_gun || Some(kind) != stores.selected_bomb();
            Command::SelectStation(
                after.find(|&at| stores.stations[at].as_ref().is_some_and(is_other))? as u8,
            )
        }
        StoresAction::MatchCode if percept.selected_guidance() == Some(Delivery::Satellite) => {
            Command::Coordinates(percept.coordinates_to_enter_m()?)
        }
        StoresAction::MatchCode => {
            Command::BombCode(cockpit.kneeboard.ground_laser().unwrap_or(percept.laser?.code))
        }
        StoresAction::BombCodeUp => Command::BombCode(next_code(stores.bomb_code, true)?),
        StoresAction::BombCodeDown => Command::BombCode(next_code(stores.bomb_code, false)?),
        StoresAction::Chaff => Command::Dispense(Decoy::Chaff),
        StoresAction::Flare => Command::Dispense(Decoy::Flare),
    })
}

fn laser(action: LaserAction, percept: &Percept) -> Option<Command> {
    let laser = percept.laser?;
    Some(match action {
        LaserAction::Laser if laser.armed => Command::Laser(LaserCommand::Disarm),
        LaserAction::Laser => Command::Laser(LaserCommand::Arm),
        LaserAction::LaserCodeUp | LaserAction::LaserCodeDown => Command::Laser(
            LaserCommand::Code(next_code(laser.code, action == LaserAction::LaserCodeUp)?),
        ),
        LaserAction::NextContact | LaserAction::PreviousContact => {
            let fresh = |contact: &Contact| contact.fix.time_s > percept.time_s - FRESH_S;
            Command::Designate(next_contact(
                percept,
                laser.on,
                action == LaserAction::NextContact,
                fresh,
            )?)
        }
    })
}

fn radar(action: RadarAction, percept: &Percept, radar: RadarPanel) -> Option<RadarCommand> {
    let above =
        |now: f64, steps: &[f64]| *steps.iter().find(|&&at| at > now + 0.1).unwrap_or(&steps[0]);
    Some(match action {
        RadarAction::RadarMode => RadarCommand::Mode(match radar.mode {
            RadarMode::Standby => RadarMode::MovingTarget,
            RadarMode::MovingTarget => RadarMode::GroundMap,
            RadarMode::GroundMap => RadarMode::AirToAir,
            RadarMode::AirToAir => RadarMode::Standby,
        }),
        RadarAction::RadarRange => {
            let range_nm = above(radar.range_m / METRES_PER_NAUTICAL_MILE, &RADAR_RANGES_NM);
            RadarCommand::RangeM(range_nm * METRES_PER_NAUTICAL_MILE)
        }
        RadarAction::RadarSweep => RadarCommand::AzimuthRad(
            above(radar.azimuth_rad.to_degrees(), &RADAR_SWEEPS_DEG).to_radians(),
        ),
        RadarAction::RadarLock if radar.lock.is_some() => RadarCommand::Unlock,
        RadarAction::RadarLock => RadarCommand::LockNearest,
        RadarAction::RadarNext => {
            let painted = |one: &Contact| one.sensed_since(Sensor::Radar, percept.time_s - FRESH_S);
            RadarCommand::Lock(next_contact(percept, radar.lock, true, painted)?)
        }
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
