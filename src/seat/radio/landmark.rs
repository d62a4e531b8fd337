//! The things by which a talk-on leads a pilot's eyes to a target.

use serde::{Deserialize, Serialize};

use super::Offset;
use crate::geo::{Vec2, Vec3, horizontal_m, level_direction};
use crate::seat::{Class, Contact, Name, Percept};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LandmarkKind {
    Valley,
    Ridge,
    Buildings,
    Smoke,
    Wreck,
    Column,
    River,
    Road,
    /// Its edge, or its middle.
    Settlement,
    Bridge,
    TunnelMouth,
    Junction,
}

impl LandmarkKind {
    pub fn is_landform(self) -> bool {
        matches!(self, Self::Valley | Self::Ridge | Self::River | Self::Road)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// As it is said, such as "the 4 houses".
    pub name: Name,
    pub position_m: Vec3,
    /// The name of the landform that the pilot has already found it to be in.
    pub within: Option<Name>,
    /// From the initial point.
    pub offset: Offset,
}

/// A valley or a ridge, as a JTAC reads it from its map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Landform {
    pub kind: LandmarkKind,
    pub position_m: Vec3,
    /// Either way along it.
    pub bearing_rad: f64,
}

/// What the last step of a talk-on goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guide {
    /// A direction and a distance from the landmark.
    #[default]
    Offset,
    Column,
    /// The last resort.
    Grid,
}

/// "The second vehicle from the east".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ordinal {
    /// From 1.
    pub number: u32,
    pub count: u32,
    /// The end that is counted from.
    pub from_rad: f64,
}

impl Ordinal {
    /// How far towards the counted end a place is.
    pub fn towards_end_m(&self, place_m: Vec2) -> f64 {
        place_m.dot(&level_direction(self.from_rad).xy())
    }
}

impl Percept<'_> {
    /// Whether its sensors have a landmark now. `None` for what is on the map, and so no contact.
    pub fn senses(&self, landmark: &Landmark) -> Option<bool> {
        let conduct = &self.brief.conduct.pilot.correlation;
        let is_near = |at_m: Vec3| horizontal_m(at_m - landmark.position_m) < conduct.landmark_m;
        let count = |fits: fn(&Contact) -> bool| {
            let in_sight = |it: &&Contact| self.time_s - it.fix.time_s < conduct.landmark_seen_s;
            let fitting = self.contacts.iter().filter(in_sight).filter(|it| fits(it));
            fitting.filter(|it| is_near(it.fix.position_m)).count()
        };
        Some(match landmark.kind {
            LandmarkKind::Valley | LandmarkKind::Ridge => return None,
            LandmarkKind::River | LandmarkKind::Road | LandmarkKind::Settlement => return None,
            LandmarkKind::Bridge | LandmarkKind::TunnelMouth | LandmarkKind::Junction => {
                return None;
            }
            LandmarkKind::Buildings => count(|it| it.seen.class() == Class::Building) > 0,
            LandmarkKind::Smoke => self.sights.smoke_marks_m.iter().copied().any(is_near),
            LandmarkKind::Wreck => count(|it| it.seen.is_destroyed()) > 0,
            LandmarkKind::Column => count(|it| it.seen.class() == Class::Vehicle) > 1,
        })
    }
}
