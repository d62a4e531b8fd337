//! What an observer has made out about something. Unearned knowledge is left out of the type.

use serde::{Deserialize, Serialize, Serializer};
use strum::{Display, IntoStaticStr};

use super::Name;
use crate::geo::{Vec3, closest_approach_m, level};

macro_rules! annotation {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, Display, IntoStaticStr, strum::VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($(#[$variant_doc])* $variant),+ }
    };
}
pub(super) use annotation;

annotation!(Side { Blue, Red, Neutral });
annotation!(Class { Aircraft, Vehicle, Building, Person, Ship });
annotation!(Role { Fighter, Armour, Transport, AirDefence, Support, Observer, Civil });
annotation!(Status { Working, Damaged, Destroyed });
annotation!(
    /// Weakest first.
    Armour { Soft, Light, Heavy, Hardened }
);
annotation!(
    /// Earliest first.
    Stage { Detected, Classified, Recognised, Identified }
);
annotation!(Sensor { Eyes, Flir, Radar });

impl Side {
    pub fn opposes(self, other: Self) -> bool {
        matches!((self, other), (Self::Blue, Self::Red) | (Self::Red, Self::Blue))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub class: Class,
    pub role: Role,
    pub status: Status,
    /// The unit kind, such as `tank`.
    pub object_type: Name,
    /// Known from the type.
    pub armour: Armour,
}

/// The annotations of each stage of perception.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seen {
    Detected { class: Class },
    Classified { class: Class, role: Role, status: Status },
    Recognised(Description),
    Identified(Description, Side),
}

impl Seen {
    /// What shows of a thing at `stage`.
    pub fn at(stage: Stage, whole: Description, side: Side) -> Self {
        let Description { class, role, status, .. } = whole;
        match stage {
            Stage::Detected => Self::Detected { class },
            Stage::Classified => Self::Classified { class, role, status },
            Stage::Recognised => Self::Recognised(whole),
            Stage::Identified => Self::Identified(whole, side),
        }
    }

    pub fn stage(&self) -> Stage {
        match self {
            Self::Detected { .. } => Stage::Detected,
            Self::Classified { .. } => Stage::Classified,
            Self::Recognised(_) => Stage::Recognised,
            Self::Identified(..) => Stage::Identified,
        }
    }

    pub fn class(&self) -> Class {
        match self {
            Self::Detected { class } | Self::Classified { class, .. } => *class,
            Self::Recognised(whole) | Self::Identified(whole, _) => whole.class,
        }
    }

    pub fn role(&self) -> Option<Role> {
        match self {
            Self::Classified { role, .. } => Some(*role),
            Self::Recognised(whole) | Self::Identified(whole, _) => Some(whole.role),
            Self::Detected { .. } => None,
        }
    }

    pub fn status(&self) -> Option<Status> {
        match self {
            Self::Classified { status, .. } => Some(*status),
            Self::Recognised(whole) | Self::Identified(whole, _) => Some(whole.status),
            Self::Detected { .. } => None,
        }
    }

    pub fn description(&self) -> Option<&Description> {
        match self {
            Self::Recognised(whole) | Self::Identified(whole, _) => Some(whole),
            Self::Detected { .. } | Self::Classified { .. } => None,
        }
    }

    pub fn side(&self) -> Option<Side> {
        match self {
            Self::Identified(_, side) => Some(*side),
            Self::Detected { .. } | Self::Classified { .. } | Self::Recognised(_) => None,
        }
    }

    pub fn is_destroyed(&self) -> bool {
        self.status() == Some(Status::Destroyed)
    }

    /// Until it is known to be something else, a building is taken for a home.
    pub fn is_civilian(&self) -> bool {
        match (self.side(), self.role()) {
            (Some(side), _) => side == Side::Neutral,
            (None, Some(role)) => role == Role::Civil,
            (None, None) => self.class() == Class::Building,
        }
    }

    pub fn is_hostile_to(&self, own: Side) -> bool {
        self.side().is_some_and(|side| side.opposes(own))
    }

    /// Keeps the better of two looks at one thing, with the status of the newer.
    pub fn absorb(&mut self, newer: &Self) {
        if newer.stage() >= self.stage() {
            self.clone_from(newer);
        } else if let (Some(status), Self::Recognised(whole) | Self::Identified(whole, _)) =
            (newer.status(), self)
        {
            whole.status = status;
        }
    }

    /// The most that can be said, such as "vehicle", "armour" or "red tank, destroyed".
    pub fn label(&self) -> String {
        let what = match self {
            Self::Detected { class } => class.to_string(),
            Self::Classified { class, role, .. } => format!("{role} {class}").replace('_', " "),
            Self::Recognised(whole) => whole.object_type.to_string(),
            Self::Identified(whole, side) => format!("{side} {}", whole.object_type),
        };
        match self.status() {
            None | Some(Status::Working) => what,
            Some(status @ (Status::Damaged | Status::Destroyed)) => format!("{what}, {status}"),
        }
    }
}

/// Where something was and how it was moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    pub time_s: f64,
}

impl Fix {
    pub fn still(position_m: Vec3, time_s: f64) -> Self {
        Self { position_m, velocity_mps: Vec3::zeros(), time_s }
    }

    /// By dead reckoning.
    pub fn position_at(&self, time_s: f64) -> Vec3 {
        self.position_m + self.velocity_mps * (time_s - self.time_s)
    }

    /// How far a vehicle on a winding road may have strayed from its dead reckoning.
    pub fn drift_m(&self, time_s: f64, drift_share: f64) -> f64 {
        drift_share * self.speed_mps() * (time_s - self.time_s).abs()
    }

    /// The least horizontal distance between the two from `from_s` to `to_s`.
    pub fn nearest_m(&self, other: &Self, from_s: f64, to_s: f64) -> f64 {
        let offset_m = level(other.position_at(from_s) - self.position_at(from_s));
        closest_approach_m(offset_m, level(other.velocity_mps - self.velocity_mps), to_s - from_s)
    }

    pub fn speed_mps(&self) -> f64 {
        self.velocity_mps.xy().norm()
    }

    /// Faster than a sensor's noise makes a parked vehicle seem.
    pub fn is_moving(&self) -> bool {
        self.speed_mps() > 1.0
    }
}

/// Names a contact to the one observer who holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TrackId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub id: TrackId,
    pub seen: Seen,
    /// The latest measurement; its time says how stale the contact is.
    pub fix: Fix,
    /// The standard error of the fix when it was taken.
    pub error_m: f64,
    /// It has been seen on the move, though it may have stopped since.
    pub has_moved: bool,
    /// When the eyes, the FLIR and the radar last held it.
    pub sensed_s: [Option<f64>; 3],
    /// When it was last seen to fire.
    pub fired_s: Option<f64>,
}

impl Contact {
    /// It is known only from another's report.
    pub fn is_hearsay(&self) -> bool {
        self.sensed_s == [None; 3] && self.seen.class() != Class::Aircraft
    }

    /// Adds what `seen` comes to, for a reader who has none of its methods.
    pub(super) fn spell_out<S: Serializer>(contacts: &[Self], out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Spelt<'a> {
            #[serde(flatten)]
            contact: &'a Contact,
            label: String,
            stage: Stage,
            side: Option<Side>,
            status: Option<Status>,
        }
        out.collect_seq(contacts.iter().map(|contact| {
            let seen = &contact.seen;
            let (side, status) = (seen.side(), seen.status());
            Spelt { contact, label: seen.label(), stage: seen.stage(), side, status }
        }))
    }

    pub fn last_sensed_s(&self, sensor: Sensor) -> Option<f64> {
        self.sensed_s[sensor as usize]
    }

    pub fn sensed_since(&self, sensor: Sensor, time_s: f64) -> bool {
        self.last_sensed_s(sensor).is_some_and(|sensed_s| sensed_s >= time_s)
    }
}
