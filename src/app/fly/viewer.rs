//! The views, and where the camera is in each.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::geo::{Attitude, Vec2, Vec3, attitude_from_angles, bearing_rad, elevation_rad, wrap_pi};
use crate::input::{Action, Head, Intent, Role, Route, ViewAction};
use crate::render::Band;
use crate::scene::panel::{self, CASE, FIELD_RAD, HEAD_DOWN_RAD, SCREENS};
use crate::scene::{Camera, PILOT_EYE_M, is_wreck};
use crate::seat::{Class, FlirMode, Shown, Status};
use crate::sim::{BodyFrame, Frame, MunitionKind};
use crate::terrain::Terrain;

const OUTSIDE_FIELD_RAD: f64 = 50f64.to_radians();
/// A screen that is leant in to fills this share of the view's height.
const LEANING_FILLS: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::FromRepr)]
pub enum CameraView {
    Seat,
    Chase,
    Orbit,
    #[strum(to_string = "FLIR")]
    Flir,
    Bomb,
    #[strum(to_string = "JTAC")]
    Jtac,
    Map,
}

impl CameraView {
    /// It shows the truth, and not only what the seat's occupant could see.
    pub fn is_observers(self) -> bool {
        !matches!(self, Self::Seat | Self::Flir)
    }
}

pub struct Viewer {
    pub view: CameraView,
    /// The body that the orbit view circles.
    pub subject: usize,
    pub zoom: f64,
    /// Right and up, from where the view looks by itself.
    look_rad: Vec2,
    /// The head follows the target.
    pub watching: bool,
    /// The last bomb's position and heading, where the view stays after it lands.
    bomb: Option<(Vec2, f64)>,
    /// How far the map has been dragged.
    pub pan_m: Vec2,
    /// The screen that the pilot leans in to, and how far the head has gone, in body axes.
    pub leaning: Option<usize>,
    leant_m: Vec3,
    /// As a tracker has it.
    pub head: Head,
    /// From the seat, before zooming.
    pub field_rad: f64,
    pub wears_goggles: bool,
    /// Where the zoom axis last stood.
    zoom_lever: f64,
}

impl Viewer {
    pub fn new(view: CameraView, subject: usize) -> Self {
        Self {
            view,
            subject,
            zoom: 1.0,
            look_rad: Vec2::zeros(),
            watching: false,
            bomb: None,
            pan_m: Vec2::zeros(),
            leaning: None,
            leant_m: Vec3::zeros(),
            head: Head::default(),
            field_rad: FIELD_RAD,
            wears_goggles: false,
            zoom_lever: 0.0,
        }
    }

    pub fn work(&mut self, intent: &Intent, frame: &Frame, slews: bool) {
        for action in &intent.pressed {
            let Route::View(action) = action.route() else { continue };
            let view = match action {
                ViewAction::CockpitView => CameraView::Seat,
                ViewAction::ChaseView => CameraView::Chase,
                ViewAction::OrbitView => CameraView::Orbit,
                ViewAction::FlirView => CameraView::Flir,
                ViewAction::BombView => CameraView::Bomb,
                ViewAction::JtacView => CameraView::Jtac,
                ViewAction::MapView => CameraView::Map,
                ViewAction::NextView => {
                    CameraView::from_repr(self.view as usize + 1).unwrap_or(CameraView::Seat)
                }
                ViewAction::LookAhead => self.view,
                ViewAction::LeanIn => {
                    let next = self.leaning.map_or(0, |screen| screen + 1);
                    (self.view, self.leaning) =
                        (CameraView::Seat, Some(next).filter(|it| *it < SCREENS.len()));
                    (self.look_rad, self.watching, self.zoom) = (Vec2::zeros(), false, 1.0);
                    continue;
                }
                ViewAction::NightVision => {
                    self.wears_goggles = !self.wears_goggles;
                    continue;
                }
                ViewAction::LookAtTarget => {
                    self.watching = !self.watching;
                    continue;
                }
            };
            let onwards =
                usize::from(action == ViewAction::OrbitView && self.view == CameraView::Orbit);
            *self = Self {
                bomb: self.bomb,
                wears_goggles: self.wears_goggles,
                zoom_lever: self.zoom_lever,
                ..Self::new(view, (self.subject + onwards) % frame.bodies.len())
            };
        }
        let axis = |look, slew| intent.axis(look) + if slews { intent.axis(slew) } else { 0.0 };
        let rate =
            Vec2::new(axis(Role::LookRight, Role::SlewRight), axis(Role::LookUp, Role::SlewUp));
        self.turn(rate * (2.0 * intent.elapsed_s));
        self.zoom_by(
            (1.5 * intent.elapsed_s * intent.between(Action::ZoomOut, Action::ZoomIn)).exp(),
        );
        let lever = intent.axis(Role::Zoom);
        if (lever - self.zoom_lever).abs() > 0.004 {
            self.zoom_lever = lever;
            self.zoom_by(8f64.powf(lever) / self.zoom);
        }
        let wanted_m = self.leaning.map_or(Vec3::zeros(), |screen| {
            let half_m = f64::from(CASE[1]) * panel::metres_per_unit() / 2.0;
            panel::point_m(SCREENS[screen], half_m / LEANING_FILLS / (self.field_rad / 2.0).tan())
        });
        self.leant_m += (wanted_m - self.leant_m).cap_magnitude(2.5 * intent.elapsed_s);
    }

    pub fn band(&self) -> Band {
        let has_eyes = matches!(self.view, CameraView::Seat | CameraView::Jtac);
        if self.wears_goggles && has_eyes { Band::Intensified } else { Band::Visible }
    }

    /// By an angle that is smaller the more the view is magnified.
    pub fn turn(&mut self, by_rad: Vec2) {
        let magnified = if matches!(self.view, CameraView::Seat | CameraView::Jtac) {
            self.zoom.max(1.0)
        } else {
            1.0
        };
        let look_rad = self.look_rad + by_rad / magnified;
        self.look_rad = Vec2::new(wrap_pi(look_rad.x), look_rad.y.clamp(-1.3, 1.3));
        self.watching &= by_rad == Vec2::zeros();
    }

    pub fn zoom_by(&mut self, factor: f64) {
        let (least, most) = match self.view {
            CameraView::Seat | CameraView::Jtac => (0.6, 24.0),
            CameraView::Map => (0.1, 40.0),
            CameraView::Chase | CameraView::Orbit | CameraView::Flir | CameraView::Bomb => {
                (0.002, 2.5)
            }
        };
        self.zoom = (self.zoom * factor).clamp(least, most);
    }

    /// Steps through the naked eye and two powers.
    pub fn binoculars(&mut self) {
        self.zoom = [4.0, 16.0].into_iter().find(|power| *power > self.zoom).unwrap_or(1.0);
    }

    /// Turns someone on the ground towards a point.
    pub fn face(&mut self, body: &BodyFrame, point_m: Vec3) {
        let way_m = point_m - eye_m(body);
        self.look_rad =
            Vec2::new(wrap_pi(bearing_rad(way_m) - heading_rad(body)), elevation_rad(way_m));
    }

    pub fn camera(
        &mut self,
        frame: &Frame,
        seat: usize,
        percept: &Shown,
        terrain: &Terrain,
    ) -> Camera {
        let own = &frame.bodies[seat];
        let mut camera = match self.view {
            // There is no seat left to look from.
            _ if is_wreck(own) && !self.view.is_observers() => {
                self.circling(own.position_m, 60.0, heading_rad(own) + 0.8, -0.15)
            }
            CameraView::Seat | CameraView::Flir | CameraView::Map => {
                return self.in_seat(own, percept);
            }
            CameraView::Chase => self.circling(
                own.position_m,
                own.size_m[0].max(6.0),
                heading_rad(own),
                0.3 * climb_rad(own),
            ),
            CameraView::Orbit => {
                let body = &frame.bodies[self.subject];
                let middle_m = body.position_m + Vec3::z() * (0.3 * body.size_m[2]);
                self.circling(middle_m, 1.15 * body.size_m[0].max(4.0), 0.75 * PI, -0.1)
            }
            CameraView::Bomb => self.behind_bomb(frame, own, terrain),
            CameraView::Jtac => self.beside_jtac(frame, own),
        };
        camera.position_m.z =
            camera.position_m.z.max(terrain.height_m(camera.position_m.xy()) + 1.5);
        camera
    }

    fn in_seat(&mut self, own: &BodyFrame, percept: &Shown) -> Camera {
        let (position_m, field_rad) = (eye_m(own), self.field_rad / self.zoom);
        let target_m = watched_m(percept).filter(|_| self.watching);
        if own.aircraft.is_none() {
            target_m.into_iter().for_each(|target_m| self.face(own, target_m));
            let attitude =
                attitude_from_angles(heading_rad(own) + self.look_rad.x, self.look_rad.y, 0.0);
            return Camera { position_m, attitude: attitude * self.head.turn, field_rad };
        }
        if let Some(target_m) = target_m {
            let seen = own.attitude.inverse_transform_vector(&(target_m - position_m));
            self.look_rad =
                Vec2::new(seen.y.atan2(seen.x), (-seen.z).atan2(seen.xy().norm()) + HEAD_DOWN_RAD);
        }
        let turn_rad = self.look_rad.x.clamp(-2.7, 2.7);
        let head =
            Attitude::from_euler_angles(0.0, (self.look_rad.y - HEAD_DOWN_RAD).max(-0.9), turn_rad);
        let moved_m =
            if self.leaning.is_some() { self.leant_m } else { self.leant_m + self.head.offset_m };
        Camera {
            position_m: position_m + own.attitude * moved_m,
            attitude: own.attitude * head * self.head.turn,
            field_rad,
        }
    }

    fn circling(&self, centre_m: Vec3, length_m: f64, heading_rad: f64, pitch_rad: f64) -> Camera {
        let pitch_rad = (pitch_rad - 0.2 + self.look_rad.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        let attitude = attitude_from_angles(heading_rad + self.look_rad.x, pitch_rad, 0.0);
        let back_m = attitude * Vec3::new(-1.5, 0.0, -0.02) * (length_m / self.zoom);
        Camera { position_m: centre_m + back_m, attitude, field_rad: OUTSIDE_FIELD_RAD }
    }

    fn behind_bomb(&mut self, frame: &Frame, own: &BodyFrame, terrain: &Terrain) -> Camera {
        let falling = frame.munitions.iter().rfind(|one| one.kind == MunitionKind::Bomb);
        if let Some(bomb) = falling {
            let (heading_rad, dive_rad) =
                (bearing_rad(bomb.velocity_mps), elevation_rad(bomb.velocity_mps));
            self.bomb = Some((bomb.position_m.xy(), heading_rad));
            return self.circling(bomb.position_m, 4.5, heading_rad + 0.45, dive_rad + 0.1);
        }
        let crater_m = frame.craters.last().map(|crater| crater.position_m.xy());
        let Some(landed_m) = crater_m.or(self.bomb.map(|(last_m, _)| last_m)) else {
            return self.circling(own.position_m, 9.0, heading_rad(own) + 0.6, 0.45);
        };
        let course_rad = self.bomb.map_or(0.0, |(_, course_rad)| course_rad);
        self.circling(
            terrain.on_ground(landed_m) + Vec3::z() * 15.0,
            100.0,
            course_rad + 0.45,
            -0.1,
        )
    }

    /// Through binoculars, at whatever is being lased, or else the nearest enemy.
    fn beside_jtac(&self, frame: &Frame, own: &BodyFrame) -> Camera {
        let jtacs = frame.bodies.iter().filter(|body| body.kind == "jtac");
        let jtac = jtacs.min_by_key(|body| body.side != own.side).unwrap_or(own);
        let from_m = eye_m(jtac) + Vec3::z() * 3.0;
        let enemies = frame.bodies.iter().filter(|body| body.side.opposes(jtac.side));
        let nearest = enemies.min_by_key(|body| {
            (body.status == Status::Destroyed, (body.position_m - from_m).norm() as u32)
        });
        let blast_m = frame.flashes.last().map(|flash| flash.position_m);
        let lased_m = frame.lasers.first().map(|laser| laser.spot_m).or(blast_m);
        let way_m = lased_m.unwrap_or(nearest.unwrap_or(own).position_m) - from_m;
        let (right_rad, up_rad) = (self.look_rad.x / 4.0, self.look_rad.y / 4.0);
        let attitude = attitude_from_angles(
            bearing_rad(way_m) + right_rad,
            elevation_rad(way_m) + up_rad,
            0.0,
        );
        Camera { position_m: from_m, attitude, field_rad: OUTSIDE_FIELD_RAD / 6.0 / self.zoom }
    }
}

fn heading_rad(body: &BodyFrame) -> f64 {
    bearing_rad(body.attitude * Vec3::x())
}

fn climb_rad(body: &BodyFrame) -> f64 {
    elevation_rad(body.attitude * Vec3::x())
}

pub fn eye_m(body: &BodyFrame) -> Vec3 {
    let above_m = match body.class {
        _ if body.aircraft.is_some() => return body.position_m + body.attitude * PILOT_EYE_M,
        Class::Vehicle => {
            let behind_m = Vec3::new(-0.75 * body.size_m[0], 0.0, -body.size_m[2] - 2.2);
            return body.position_m + body.attitude * behind_m;
        }
        Class::Aircraft => -2.0,
        Class::Person if body.passenger => 4.0,
        Class::Building | Class::Person | Class::Ship => body.size_m[2] + 0.9,
    };
    body.position_m + Vec3::z() * above_m
}

/// What the seat has designated.
fn watched_m(percept: &Shown) -> Option<Vec3> {
    let flir = percept
        .cockpit
        .as_ref()
        .map(|cockpit| cockpit.flir)
        .filter(|flir| flir.mode != FlirMode::Boresight);
    let chosen = percept.laser.and_then(|laser| laser.on).or(percept.engaging);
    let fix = flir.map(|flir| flir.aim).or_else(|| Some(percept.contact(chosen?)?.fix))?;
    Some(fix.position_at(percept.time_s))
}
