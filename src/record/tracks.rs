//! `tracks.csv`: where everything is, once a second.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::events::rounded;
use super::text::cell;
use crate::geo::math::atan2;
use crate::geo::{Map, Vec3, bearing_rad, elevation_rad, wrap_two_pi};
use crate::seat::Side;
use crate::sim::{Frame, MunitionKind};

pub struct Tracks<W: Write>(csv::Writer<W>);

#[derive(Serialize)]
pub struct Row<'a> {
    time_s: u32,
    name: Cow<'a, str>,
    side: Side,
    kind: Cow<'a, str>,
    pub lat_deg: f64,
    pub lon_deg: f64,
    pub alt_m: f64,
    pub heading_deg: f64,
    pub pitch_deg: f64,
    pub roll_deg: f64,
    speed_mps: f64,
    status: &'a str,
}

/// A body or a munition.
pub struct Thing<'a> {
    pub name: &'a str,
    pub side: Side,
    pub kind: &'a str,
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    nose: Vec3,
    roll_rad: f64,
    pub status: &'a str,
    pub is_away: bool,
}

/// The frame's bodies in order, then its munitions.
pub fn things(frame: &Frame) -> impl Iterator<Item = Thing<'_>> {
    let bodies = frame.bodies.iter().map(|body| Thing {
        name: &body.name,
        side: body.side,
        kind: &body.kind,
        position_m: body.position_m,
        velocity_mps: body.velocity_mps,
        nose: body.attitude * Vec3::x(),
        roll_rad: atan2(-(body.attitude * Vec3::y()).z, -(body.attitude * Vec3::z()).z),
        status: body.status.into(),
        is_away: body.is_away,
    });
    let munitions = frame.munitions.iter().map(|munition| Thing {
        name: &munition.name,
        side: munition.side,
        kind: match munition.kind {
            MunitionKind::Bomb => "bomb",
            MunitionKind::Missile => "missile",
            MunitionKind::Shells => "shells",
        },
        position_m: munition.position_m,
        velocity_mps: munition.velocity_mps,
        nose: munition.velocity_mps,
        roll_rad: 0.0,
        status: if munition.guided { "guided" } else { "unguided" },
        is_away: false,
    });
    bodies.chain(munitions)
}

impl<W: Write> Tracks<W> {
    pub fn new(file: W) -> Self {
        Self(csv::Writer::from_writer(file))
    }

    pub fn write(&mut self, frame: &Frame, map: &Map) -> io::Result<()> {
        let mut present = things(frame).filter(|thing| !thing.is_away);
        Ok(present.try_for_each(|thing| self.0.serialize(thing.row(frame.time_s, map)))?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<'a> Thing<'a> {
    pub fn row(&self, time_s: f64, map: &Map) -> Row<'a> {
        let place = map.lat_lon(self.position_m.xy());
        let true_rad = bearing_rad(self.nose) + map.convergence_rad(self.position_m.xy());
        let degrees = |angle_rad: f64| rounded(angle_rad.to_degrees(), 1e2);
        Row {
            time_s: time_s.round() as u32,
            name: cell(self.name),
            side: self.side,
            kind: cell(self.kind),
            lat_deg: rounded(place.lat_deg, 1e7),
            lon_deg: rounded(place.lon_deg, 1e7),
            alt_m: rounded(self.position_m.z, 1e2),
            heading_deg: degrees(wrap_two_pi(true_rad)) % 360.0,
            pitch_deg: degrees(elevation_rad(self.nose)),
            roll_deg: degrees(self.roll_rad),
            speed_mps: rounded(self.velocity_mps.norm(), 1e2),
            status: self.status,
        }
    }
}
