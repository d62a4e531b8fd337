//! What a member of a group remembers of its leader's dealings with their JTAC.

use serde::Serialize;

use crate::geo::Vec3;
use crate::seat::Percept;
use crate::seat::radio::{Call, Message};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Liaison {
    /// Where it last said that it was, and when.
    reported: Option<(Vec3, f64)>,
    pub help_asked_s: Option<f64>,
    /// The JTAC waits to hear whether it accepts danger close.
    pub is_asked: bool,
}

impl Liaison {
    pub fn hear(&mut self, call: &Call, percept: &Percept, time_s: f64) {
        let (brief, message) = (percept.brief, &call.message);
        if call.from != brief.callsign {
            self.is_asked |=
                call.to == brief.unit.group && matches!(message, Message::DangerClose { .. });
        } else if let Message::TroopsPosition(position_m) = message {
            self.reported = Some((*position_m, time_s));
        } else if let Message::TroopsInContact { position_m, .. } = message {
            (self.reported, self.help_asked_s) = (Some((*position_m, time_s)), Some(time_s));
        } else if matches!(message, Message::RiskAccepted | Message::RiskRefused) {
            self.is_asked = false;
        }
    }

    /// It has not said where it is for that long, or has moved that far since.
    pub fn owes_position(&self, percept: &Percept, seconds: f64, metres: f64) -> bool {
        self.reported.is_none_or(|(place_m, time_s)| {
            percept.time_s - time_s > seconds || (percept.own.position_m - place_m).norm() > metres
        })
    }
}
