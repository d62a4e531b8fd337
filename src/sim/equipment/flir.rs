//! The FLIR pod: where it points, what masks it, and what it picks out.

use serde::Serialize;

use super::tracks::{Observer, Tracks};
use crate::geo::math::{asin, cos, lerp, sincos, tan};
use crate::geo::wgs84::MEAN_RADIUS_M;
use crate::geo::{Attitude, Vec3, bearing_rad, elevation_rad, horizontal_m, level_direction};
use crate::mission::models::PodModel;
use crate::mission::{Actor, Setup};
use crate::seat::{
    Fix, FlirCommand, FlirField, FlirMode, FlirPanel, LaserCode, Masked, Refusal, Sensor, TrackId,
};
use crate::sim::modality::laser::{Cone, Spot};
use crate::sim::modality::{Ether, infrared};

#[derive(Clone, Debug, Serialize)]
pub struct Flir {
    pub panel: FlirPanel,
    /// Where it truly points. The panel has the pod's measurement of that.
    pub aim: Fix,
    slew: (f64, f64),
}

/// What the pod needs from the aircraft around it for one step.
pub struct Mount<'a> {
    pub body: usize,
    pub attitude: Attitude,
    pub radar_lock: Option<TrackId>,
    pub spots: &'a [Spot],
    pub step_s: f64,
}

impl Flir {
    pub fn new(pod: &PodModel, actor: &Actor) -> Self {
        let aim = Fix::still(
            actor.position_m + level_direction(actor.heading_rad) * pod.furthest_aim_m,
            0.0,
        );
        let (field, mode) = (FlirField::Wide, FlirMode::Boresight);
        let field_rad = pod.field(field).field_deg.to_radians();
        let panel = FlirPanel { field, field_rad, mode, aim, masked: None, locked: false };
        Self { panel, aim, slew: (0.0, 0.0) }
    }

    pub fn following(&self) -> Option<TrackId> {
        if let FlirMode::Point(id) = self.panel.mode { Some(id) } else { None }
    }

    /// What a bomb would be aimed at.
    pub fn designation(&self) -> Option<Fix> {
        (self.panel.mode != FlirMode::Boresight).then_some(self.panel.aim)
    }

    pub fn designate(&mut self, id: TrackId, tracks: &Tracks) -> Result<(), Refusal> {
        let contact = tracks.contact(id).ok_or(Refusal::UnknownTrack)?;
        if self.following() != Some(id) {
            self.point_at(contact.fix);
            (self.panel.mode, self.panel.locked, self.slew) =
                (FlirMode::Point(id), false, (0.0, 0.0));
        }
        Ok(())
    }

    pub fn obey(
        &mut self,
        command: FlirCommand,
        ether: &Ether,
        own: usize,
        tracks: &Tracks,
    ) -> Result<(), Refusal> {
        let here = Fix::still(self.aim.position_at(ether.time_s), ether.time_s);
        match command {
            FlirCommand::Field(field) => {
                self.panel.field = field;
                self.panel.field_rad = ether.setup.models.pod.field(field).field_deg.to_radians();
            }
            FlirCommand::Slew { right, up } => {
                self.slew = (right.value(), up.value());
                if self.slew != (0.0, 0.0) {
                    self.hold(here, FlirMode::Area);
                }
            }
            FlirCommand::LookAt(point_m) => {
                self.slew = (0.0, 0.0);
                self.hold(
                    Fix::still(ether.setup.terrain.on_ground(point_m), ether.time_s),
                    FlirMode::Area,
                );
            }
            FlirCommand::PointTrack => {
                let nearest = self.nearest_to_cross_hair(ether, own, tracks);
                self.designate(nearest.ok_or(Refusal::NothingToTrack)?, tracks)?;
            }
            FlirCommand::AreaTrack => self.hold(here, FlirMode::Area),
            FlirCommand::SlaveToRadar => self.hold(here, FlirMode::Radar),
            FlirCommand::SearchSpot(code) => self.hold(here, FlirMode::SpotSearch(code)),
            FlirCommand::Boresight => self.hold(here, FlirMode::Boresight),
        }
        Ok(())
    }

    pub fn step(&mut self, ether: &Ether, mount: &Mount, tracks: &mut Tracks) {
        let position_m = ether.centre_m(mount.body);
        self.steer(ether, mount, position_m, tracks);
        let axis = (self.aim.position_m - position_m).try_normalize(1e-6).unwrap_or(-Vec3::z());
        self.panel.masked =
            masking(&ether.setup.models.pod, mount.attitude.inverse_transform_vector(&axis));
        self.panel.locked = false;
        if self.panel.masked.is_none() {
            let observer = Observer { ether, body: mount.body, position_m, sensor: Sensor::Flir };
            self.look(&observer, axis, tracks);
        }
    }

    fn hold(&mut self, aim: Fix, mode: FlirMode) {
        self.point_at(aim);
        (self.panel.mode, self.panel.locked) = (mode, false);
    }

    fn point_at(&mut self, aim: Fix) {
        (self.aim, self.panel.aim) = (aim, aim);
    }

    fn steer(&mut self, ether: &Ether, mount: &Mount, position_m: Vec3, tracks: &Tracks) {
        let (setup, time_s) = (ether.setup, ether.time_s);
        let (terrain, pod) = (&*setup.terrain, &setup.models.pod);
        // A track that the tracker does not hold is followed along its last known motion.
        let along_track = |id: TrackId| {
            let contact = tracks.contact(id)?;
            let guess_m = contact.fix.position_at(time_s);
            let flies = ether.bodies[tracks.body_of(id)?].flies;
            let position_m = if flies { guess_m } else { terrain.on_ground(guess_m.xy()) };
            Some(Fix { position_m, time_s, ..contact.fix })
        };
        let aim = match self.panel.mode {
            FlirMode::Boresight => {
                let heading_rad = ether.bodies[mount.body].heading_rad;
                Some(Fix::still(
                    sight_on(
                        setup,
                        position_m,
                        heading_rad,
                        -pod.boresight_depression_rad,
                        self.aim.position_m,
                    ),
                    time_s,
                ))
            }
            FlirMode::Area if self.slew != (0.0, 0.0) => {
                let turn_rad = self.panel.field_rad * pod.slew_fields_per_s * mount.step_s;
                let line_m = self.aim.position_m - position_m;
                let elevation = (elevation_rad(line_m) + self.slew.1 * turn_rad).clamp(-1.55, 1.55);
                let bearing = bearing_rad(line_m) + self.slew.0 * turn_rad / cos(elevation);
                Some(Fix::still(
                    sight_on(setup, position_m, bearing, elevation, self.aim.position_m),
                    time_s,
                ))
            }
            FlirMode::Area => None,
            FlirMode::Point(id) => {
                let aim = along_track(id);
                if aim.is_none() {
                    self.panel.mode = FlirMode::Area;
                }
                aim
            }
            FlirMode::Radar => mount.radar_lock.and_then(along_track),
            FlirMode::SpotSearch(code) | FlirMode::SpotTrack(code) => {
                self.find_spot(ether, mount, position_m, code)
            }
        };
        self.point_at(aim.unwrap_or(Fix::still(self.aim.position_m, time_s)));
    }

    fn find_spot(
        &mut self,
        ether: &Ether,
        mount: &Mount,
        from_m: Vec3,
        code: LaserCode,
    ) -> Option<Fix> {
        let models = &ether.setup.models;
        let cone = Cone {
            from_m,
            axis: (self.aim.position_m - from_m).normalize(),
            cos_half_angle: cos(models.pod.spot_search_deg.to_radians() / 2.0),
            range_m: models.laser.range_m,
        };
        let others =
            mount.spots.iter().filter(|spot| spot.by != mount.body && self.panel.masked.is_none());
        let spot = ether.spot_in_cone(others, code, &cone);
        self.panel.mode =
            if spot.is_some() { FlirMode::SpotTrack(code) } else { FlirMode::SpotSearch(code) };
        spot
    }

    fn look(&mut self, observer: &Observer, axis: Vec3, tracks: &mut Tracks) {
        let (ether, setup) = (observer.ether, observer.ether.setup);
        let right = axis.cross(&Vec3::z()).try_normalize(1e-9).unwrap_or(Vec3::x());
        let up = right.cross(&axis);
        let spread = tan(self.panel.field_rad / 2.0);
        let field_factor = setup.models.pod.field(self.panel.field).range_factor;
        let followed = self.following().and_then(|id| tracks.body_of(id));
        for (id, body) in ether.bodies.iter().enumerate() {
            let line_m = body.centre_m(ether.time_s) - observer.position_m;
            let edge_m = line_m.dot(&axis) * spread;
            let in_field = line_m.dot(&right).abs() < edge_m && line_m.dot(&up).abs() < edge_m;
            if !in_field || body.is_absent || id == observer.body {
                continue;
            }
            let factor = field_factor * infrared::signature(setup, id, body, ether.time_s);
            if tracks.look(observer, &setup.models.flir, id, factor, false) && Some(id) == followed
            {
                // The tracker works on the picture, so it is truer than the measured coordinates.
                self.aim = Fix { position_m: ether.centre_m(id), time_s: ether.time_s, ..body.fix };
                self.panel.locked = true;
            }
        }
    }

    fn nearest_to_cross_hair(&self, ether: &Ether, own: usize, tracks: &Tracks) -> Option<TrackId> {
        let position_m = ether.centre_m(own);
        let axis = (self.aim.position_at(ether.time_s) - position_m).normalize();
        let since_s = ether.time_s - ether.setup.models.pod.in_picture_s;
        let in_picture =
            tracks.contacts().iter().filter(|contact| contact.sensed_since(Sensor::Flir, since_s));
        let nearness = in_picture.map(|contact| {
            (
                contact.id,
                (contact.fix.position_at(ether.time_s) - position_m).normalize().dot(&axis),
            )
        });
        nearness.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

/// What lies along a bearing and an elevation on the map, near the last aim.
fn sight_on(
    setup: &Setup,
    from_m: Vec3,
    bearing_rad: f64,
    elevation_rad: f64,
    last_m: Vec3,
) -> Vec3 {
    let (terrain, pod) = (&setup.terrain, &setup.models.pod);
    let (up, out) = sincos(elevation_rad);
    let far_m = from_m + (level_direction(bearing_rad) * out + Vec3::z() * up) * pod.furthest_aim_m;
    // A straight ray sags over the round Earth. Unless that is made up, the aim creeps closer.
    let across_m = out * pod.furthest_aim_m;
    let lift_m = across_m * (across_m - horizontal_m(last_m - from_m)) / (2.0 * MEAN_RADIUS_M);
    terrain.first_hit(from_m, far_m + Vec3::z() * lift_m).unwrap_or(far_m)
}

/// `axis` is a unit vector in body axes.
fn masking(pod: &PodModel, axis: Vec3) -> Option<Masked> {
    if axis.x < cos(pod.gimbal_deg.to_radians()) {
        return Some(Masked::Gimbal);
    }
    let forwardness = axis.x / axis.xy().norm().max(1e-9);
    let end_deg = if forwardness >= 0.0 { pod.mask_ahead_deg } else { pod.mask_astern_deg };
    let mask_deg = lerp(pod.mask_abeam_deg, end_deg, forwardness.abs());
    (asin(-axis.z).to_degrees() > mask_deg).then_some(Masked::Airframe)
}
