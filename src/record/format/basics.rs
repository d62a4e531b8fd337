//! The small types that many parts of a recording share.

use super::stored::stored;
use super::{Read, Stored, Unreadable};
use crate::seat::{self, LaserCode, Name, TrackId};

stored! {
    #[derive(Default)]
    #[serde(rename_all = "snake_case")]
    enum Delivery for seat::Delivery { #[default] Laser, Satellite, Unguided, Gun }

    #[serde(rename_all = "snake_case")]
    enum Side for seat::Side { Blue, Red, Neutral }

    #[serde(rename_all = "snake_case")]
    enum Class for seat::Class { Aircraft, Vehicle, Building, Person, Ship }

    #[serde(rename_all = "snake_case")]
    enum Role for seat::Role { Fighter, Armour, Transport, AirDefence, Support, Observer, Civil }

    #[serde(rename_all = "snake_case")]
    enum Status for seat::Status { Working, Damaged, Destroyed }

    #[serde(rename_all = "snake_case")]
    enum Armour for seat::Armour { Soft, Light, Heavy, Hardened }

    enum Stage for seat::Stage { Detected, Classified, Recognised, Identified }

    enum Awareness for seat::Awareness { Perception, Comprehension, Projection }

    struct Description for seat::Description {
        class: Class,
        role: Role,
        status: Status,
        object_type: Name,
        armour: Armour,
    }

    enum Seen for seat::Seen {
        Detected { class: Class },
        Classified { class: Class, role: Role, status: Status },
        Recognised(whole: Description),
        Identified(whole: Description, side: Side),
    }

    struct Fix for seat::Fix { position_m: [f64; 3], velocity_mps: [f64; 3], time_s: f64 }

    struct Place for seat::Place { name: Name, position_m: [f64; 3] }
}

impl Stored<TrackId> for u32 {
    fn store(TrackId(number): &TrackId) -> Self {
        *number
    }

    fn restore(self) -> Read<TrackId> {
        Ok(TrackId(self))
    }
}

impl Stored<LaserCode> for u16 {
    fn store(live: &LaserCode) -> Self {
        i64::from(*live) as Self
    }

    fn restore(self) -> Read<LaserCode> {
        i64::from(self).try_into().map_err(Unreadable)
    }
}
