//! How a plan wants the cockpit set. Commands are sent only for what the percept shows to be
//! otherwise, so it does not matter how a person left the switches.

use super::PilotView;
use super::navigation::Steering;
use crate::geo::{Vec2, Vec3};
use crate::seat::radio::Message;
use crate::seat::{
    Command, Decoy, FlirCommand, FlirField, FlirMode, Holds, LaserCode, LaserCommand, Levers,
    RadarCommand, RadarMode, TrackId,
};

#[derive(Clone, Copy, Debug)]
pub enum Look {
    Ahead,
    At(Vec2),
    Follow(TrackId),
    /// Wherever it is pointing.
    Stay,
}

#[derive(Clone, Debug)]
pub struct Wishes {
    pub steering: Steering,
    pub levers: Levers,
    pub look: Look,
    pub field: FlirField,
    pub radar: RadarMode,
    pub lase: bool,
    /// For both the laser and the bombs.
    pub code: LaserCode,
    /// Selecting a station also turns master arm on.
    pub station: Option<u8>,
    pub coordinates_m: Option<Vec3>,
    pub release: bool,
    pub decoy: Option<Decoy>,
    pub say: Option<Message>,
    /// The belief that has had as good a look as can be had for now.
    pub looked_closely_at: Option<u32>,
}

impl Wishes {
    /// Clean, safe and silent.
    pub fn flying(view: &PilotView, steering: Steering) -> Self {
        Self {
            steering,
            levers: Levers::default(),
            look: Look::Ahead,
            field: FlirField::Wide,
            radar: RadarMode::Standby,
            lase: false,
            code: view.cockpit.kneeboard.ground_laser().unwrap_or(view.brief.laser_code),
            station: None,
            coordinates_m: None,
            release: false,
            decoy: None,
            say: None,
            looked_closely_at: None,
        }
    }

    pub fn command(self, view: &PilotView, holds: Holds, commands: &mut Vec<Command>) {
        let (flight, flir, stores) = (&view.cockpit.flight, view.cockpit.flir, view.cockpit.stores);
        let laser = view.percept.laser.unwrap_or_default();
        let mut send = |needed: bool, command: Command| {
            if needed {
                commands.push(command);
            }
        };
        send(holds != flight.holds, Command::Autopilot(holds));
        send(self.levers != flight.levers, Command::Levers(self.levers));
        match self.look {
            Look::Ahead => {
                send(flir.mode != FlirMode::Boresight, Command::Flir(FlirCommand::Boresight))
            }
            Look::At(point_m) => {
                let there = flir.mode == FlirMode::Area
                    && (flir.aim.position_m.xy() - point_m).norm()
                        < view.conduct.search.aim_tolerance_m;
                send(!there, Command::Flir(FlirCommand::LookAt(point_m)));
            }
            Look::Follow(track) => {
                send(flir.mode != FlirMode::Point(track), Command::Designate(track))
            }
            Look::Stay => {}
        }
        send(self.field != flir.field, Command::Flir(FlirCommand::Field(self.field)));
        send(
            view.percept.radar.is_some_and(|radar| radar.mode != self.radar),
            Command::Radar(RadarCommand::Mode(self.radar)),
        );
        send(self.code != laser.code, Command::Laser(LaserCommand::Code(self.code)));
        send(
            self.lase != laser.armed,
            Command::Laser(if self.lase { LaserCommand::Arm } else { LaserCommand::Disarm }),
        );
        send(
            self.station.is_some() != stores.master_arm,
            Command::MasterArm(self.station.is_some()),
        );
        send(self.station.is_some() && self.code != stores.bomb_code, Command::BombCode(self.code));
        // The launch solution is for the weapon that is selected.
        if let Some(station) = self.station.or(view.intent.station) {
            send(station != stores.selected, Command::SelectStation(station));
        }
        if let Some(place_m) = self.coordinates_m {
            let is_out =
                |entered_m: Vec3| (entered_m - place_m).norm() > view.conduct.attack.coordinates_m;
            send(stores.coordinates_m.is_none_or(is_out), Command::Coordinates(place_m));
        }
        send(self.release, Command::Release);
        commands.extend(self.decoy.map(Command::Dispense));
    }
}
