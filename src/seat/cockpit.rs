//! The panels of a strike fighter: FLIR, laser, radar, warning receiver and stores.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use super::contact::annotation;
use super::radio::Kneeboard;
use super::{Delivery, Fix, FlightData, LaserCode, Name, TrackId};
use crate::geo::Vec3;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cockpit<'a> {
    pub flight: FlightData,
    pub height_above_ground_m: f64,
    pub flir: &'a FlirPanel,
    pub stores: &'a StoresPanel,
    /// The pilot's side of the radio dialogue, noted from what was said and heard.
    pub kneeboard: &'a Kneeboard,
}

annotation!(FlirField { Wide, Medium, Narrow });

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FlirMode {
    Boresight,
    /// Holding a place on the ground.
    Area,
    /// Following a contact, or coasting along its last motion while it is hidden.
    Point(TrackId),
    Radar,
    SpotSearch(LaserCode),
    SpotTrack(LaserCode),
}

/// Why the FLIR cannot see where it points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Masked {
    Gimbal,
    Airframe,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlirPanel {
    pub field: FlirField,
    /// The picture is square, and this wide.
    pub field_rad: f64,
    pub mode: FlirMode,
    /// The point under the cross-hair, as the pod measures it.
    pub aim: Fix,
    pub masked: Option<Masked>,
    /// The tracker has its contact in sight.
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LaserPanel {
    pub code: LaserCode,
    pub armed: bool,
    pub firing: bool,
    /// The contact that it follows.
    pub on: Option<TrackId>,
}

annotation!(RadarMode { Standby, AirToAir, GroundMap, MovingTarget });

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RadarPanel {
    pub mode: RadarMode,
    pub range_m: f64,
    /// How far the beam sweeps to each side.
    pub azimuth_rad: f64,
    /// Right of the nose.
    pub beam_rad: f64,
    pub lock: Option<TrackId>,
    pub jammed: bool,
}

annotation!(Emitter { Fighter, Gun, Missile, Jammer });
annotation!(
    /// Mildest first.
    Alarm { Search, Track, Launch }
);

/// One emitter on the radar warning receiver, which cannot measure range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub bearing_rad: f64,
    pub emitter: Emitter,
    pub alarm: Alarm,
    pub heard_s: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoresPanel {
    pub master_arm: bool,
    /// The kind of bomb on each station, or `None` once it has gone. A gun has one for each burst.
    pub stations: Vec<Option<Name>>,
    pub selected: u8,
    pub bomb_code: LaserCode,
    pub chaff: u32,
    pub flares: u32,
    /// What a satellite-guided bomb would fly to.
    pub coordinates_m: Option<Vec3>,
    /// Where the selected gun or unguided bomb would hit the ground now, while master arm is on.
    pub impact_m: Option<Vec3>,
    /// For the selected bomb against what the FLIR designates, or against its coordinates.
    pub solution: Option<Solution>,
    pub last_release: Option<Released>,
}

impl StoresPanel {
    pub fn bombs_left(&self) -> usize {
        self.stations.iter().flatten().count()
    }

    pub fn selected_bomb(&self) -> Option<&Name> {
        self.stations.get(usize::from(self.selected))?.as_ref()
    }
}

/// Where a bomb dropped now would fall unguided, and how that lies from the target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub target_m: Vec3,
    pub impact_m: Vec3,
    pub fall_s: f64,
    /// How far the target lies beyond the impact point, and right of it, along the ground track.
    pub beyond_m: f64,
    pub right_m: f64,
    /// Negative once the best moment has passed.
    pub time_to_release_s: f64,
    /// The miss that guidance can be relied on to take out, or with none, that the weapon forgives.
    pub basket_m: f64,
}

impl Solution {
    pub fn in_basket(&self) -> bool {
        (self.target_m - self.impact_m).xy().norm() <= self.basket_m
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Released {
    pub time_s: f64,
    /// An estimate: the aircraft hears nothing from the bomb.
    pub impact_s: f64,
    /// What was designated.
    pub target: Option<Fix>,
    pub track: Option<TrackId>,
    pub guidance: Delivery,
}
