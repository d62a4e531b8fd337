//! A scanning radar, in an aircraft or on the ground.

use std::f64::consts::PI;

use serde::Serialize;

use super::tracks::{Measurement, Observer, Tracks};
use crate::geo::{Vec3, bearing_rad, elevation_rad, wrap_pi};
use crate::mission::models::{RadarModel, ScanningModel};
use crate::seat::{RadarCommand, RadarMode, RadarPanel, Refusal, Sensor, Stage, TrackId};
use crate::sim::modality::Ether;
use crate::sim::modality::radar::{Emission, Sector};

#[derive(Clone, Debug, Serialize)]
pub struct Radar {
    pub panel: RadarPanel,
    #[serde(skip)]
    model: RadarModel,
    #[serde(skip)]
    scanning: ScanningModel,
    sweeping_right: bool,
    /// The body under the lock, and since when.
    pub locked: Option<(usize, f64)>,
    blind_until_s: f64,
}

impl Radar {
    pub fn new(model: &RadarModel, scanning: &ScanningModel) -> Self {
        let panel = RadarPanel {
            mode: RadarMode::Standby,
            range_m: model.air_m,
            azimuth_rad: model.azimuth_deg.to_radians().min(PI),
            beam_rad: 0.0,
            lock: None,
            jammed: false,
        };
        Self {
            panel,
            model: model.clone(),
            scanning: scanning.clone(),
            sweeping_right: true,
            locked: None,
            blind_until_s: 0.0,
        }
    }

    pub fn obey(
        &mut self,
        command: RadarCommand,
        time_s: f64,
        own_m: Vec3,
        tracks: &Tracks,
    ) -> Result<(), Refusal> {
        match command {
            RadarCommand::Mode(mode) if mode == self.panel.mode => {}
            RadarCommand::Mode(mode) => {
                if mode != RadarMode::Standby && self.reach_m(mode) == 0.0 {
                    return Err(Refusal::NotFitted);
                }
                self.panel.mode = mode;
                self.unlock();
            }
            RadarCommand::RangeM(range_m) if range_m > 0.0 => self.panel.range_m = range_m,
            RadarCommand::AzimuthRad(azimuth_rad)
                if azimuth_rad >= self.scanning.beam_width_rad =>
            {
                self.panel.azimuth_rad =
                    azimuth_rad.min(self.model.azimuth_deg.to_radians()).min(PI);
            }
            RadarCommand::RangeM(_) | RadarCommand::AzimuthRad(_) => {
                return Err(Refusal::OutOfRange);
            }
            RadarCommand::Lock(id) => self.lock(id, time_s, tracks)?,
            RadarCommand::LockNearest => {
                let since_s = time_s - self.scanning.lockable_s;
                let painted = tracks
                    .contacts()
                    .iter()
                    .filter(|contact| contact.sensed_since(Sensor::Radar, since_s));
                let ranges = painted
                    .map(|contact| (contact.id, (contact.fix.position_at(time_s) - own_m).norm()));
                let (id, _) =
                    ranges.min_by(|a, b| a.1.total_cmp(&b.1)).ok_or(Refusal::NothingToTrack)?;
                self.lock(id, time_s, tracks)?;
            }
            RadarCommand::Unlock => self.unlock(),
        }
        Ok(())
    }

    pub fn break_lock(&mut self, time_s: f64) {
        self.unlock();
        self.blind_until_s = time_s + self.scanning.recovery_s;
    }

    /// Moves the beam and paints what it crosses. `jamming` scales the range.
    pub fn step(
        &mut self,
        ether: &Ether,
        own: usize,
        jamming: f64,
        step_s: f64,
        tracks: &mut Tracks,
    ) -> Emission {
        let observer =
            Observer { ether, body: own, position_m: ether.centre_m(own), sensor: Sensor::Radar };
        let heading_rad = ether.bodies[own].heading_rad;
        let reach_m = self.reach_m(self.panel.mode);
        self.panel.jammed = jamming < 1.0;
        if let Some((body, _)) = self.locked {
            let off_nose_rad =
                wrap_pi(bearing_rad(ether.centre_m(body) - observer.position_m) - heading_rad);
            let within_gimbal = off_nose_rad.abs() <= self.model.azimuth_deg.to_radians();
            if within_gimbal && self.paint(&observer, body, reach_m * jamming, None, tracks) {
                self.panel.beam_rad = off_nose_rad;
            } else {
                self.break_lock(ether.time_s);
            }
        }
        let sector = self.sweep(heading_rad, if self.locked.is_some() { 0.0 } else { step_s });
        if self.locked.is_none() {
            let paint = |body: usize| {
                self.paint(&observer, body, reach_m * jamming, Some(sector), tracks);
            };
            if self.panel.mode == RadarMode::AirToAir {
                ether.index.aircraft().iter().copied().filter(|&body| body != own).for_each(paint);
            } else {
                ether
                    .index
                    .ground_near(observer.position_m.xy(), self.panel.range_m)
                    .for_each(paint);
            }
        }
        let (emitter, locked_on) = (self.model.emitter, self.locked.map(|(body, _)| body));
        Emission {
            by: own,
            emitter,
            sector,
            heard_m: reach_m * ether.setup.models.receiver.range_factor,
            locked_on,
            guiding: false,
        }
    }

    fn reach_m(&self, mode: RadarMode) -> f64 {
        match mode {
            RadarMode::Standby => 0.0,
            RadarMode::AirToAir => self.model.air_m,
            RadarMode::GroundMap => self.model.ground_map_m,
            RadarMode::MovingTarget => self.model.moving_target_m,
        }
    }

    fn lock(&mut self, id: TrackId, time_s: f64, tracks: &Tracks) -> Result<(), Refusal> {
        let (contact, body) =
            tracks.contact(id).zip(tracks.body_of(id)).ok_or(Refusal::UnknownTrack)?;
        let painted = contact.sensed_since(Sensor::Radar, time_s - self.scanning.lockable_s);
        if !painted || time_s < self.blind_until_s || self.panel.mode == RadarMode::Standby {
            return Err(Refusal::NothingToTrack);
        }
        if self.panel.lock != Some(id) {
            (self.panel.lock, self.locked) = (Some(id), Some((body, time_s)));
        }
        Ok(())
    }

    fn unlock(&mut self) {
        (self.panel.lock, self.locked) = (None, None);
    }

    /// An all-round radar keeps turning; any other turns back at each edge.
    fn sweep(&mut self, heading_rad: f64, step_s: f64) -> Sector {
        let (limit_rad, from_rad) = (self.panel.azimuth_rad, self.panel.beam_rad);
        let turn_rad = self.model.scan_deg_s.to_radians() * step_s;
        let mut to_rad = from_rad + if self.sweeping_right { turn_rad } else { -turn_rad };
        if limit_rad < PI && step_s > 0.0 && to_rad.abs() >= limit_rad {
            to_rad = to_rad.clamp(-limit_rad, limit_rad);
            self.sweeping_right = to_rad < 0.0;
        }
        self.panel.beam_rad = wrap_pi(to_rad);
        Sector {
            from_rad: heading_rad + from_rad.min(to_rad) - self.scanning.beam_width_rad / 2.0,
            width_rad: (to_rad - from_rad).abs() + self.scanning.beam_width_rad,
        }
    }

    /// Returns whether the body gives an echo.
    fn paint(
        &self,
        observer: &Observer,
        body: usize,
        reach_m: f64,
        sector: Option<Sector>,
        tracks: &mut Tracks,
    ) -> bool {
        let ether = observer.ether;
        let line_m = ether.centre_m(body) - observer.position_m;
        let range_m = line_m.norm();
        let signature = ether.setup.actors[body].model.signature[Sensor::Radar as usize];
        let radial_mps = ether.bodies[body].fix.velocity_mps.dot(&line_m).abs() / range_m;
        let echoes = range_m <= (reach_m * signature).min(self.panel.range_m)
            && (self.panel.mode != RadarMode::MovingTarget || radial_mps >= self.model.notch_mps)
            && sector.is_none_or(|sector| sector.holds(bearing_rad(line_m)))
            && elevation_rad(line_m).abs() <= self.model.elevation_deg.to_radians()
            && tracks.line_is_clear(observer, body);
        if echoes {
            let mut dice = ether.dice(observer.body, body, "radar");
            let stage = if self.model.identifies { Stage::Identified } else { Stage::Detected };
            let error_m = self.model.error_mrad * 1e-3 * range_m;
            if dice.chance(self.scanning.paint_probability) {
                tracks.record(
                    observer,
                    &Measurement { body, stage, error_m, dwell_s: 0.0 },
                    &mut dice,
                );
            }
        }
        echoes
    }
}
