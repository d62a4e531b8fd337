//! Wheels and structure against level ground: struts, tyres, brakes and steering.

use serde::Serialize;

use super::mass::Balance;
use super::{Loads, Signal as S, Vectors};
use crate::flight::program::Register;
use crate::geo::math::sincos;
use crate::geo::{Vec2, Vec3};

/// Meeting the ground faster than this breaks the gear: 8 m/s.
const MAX_SINK_FPS: f64 = 26.25;
/// A tyre bends this far before it slides. The bend is what lets brakes hold without creeping.
const TYRE_BEND_FT: f64 = 0.15;
const TYRE_DAMPING_S: f64 = 0.1;
/// Rolling this far unbends a tyre, so that it grips fully at a slip angle of about 6 degrees.
const RELAXATION_FT: f64 = 1.5;

#[derive(Debug)]
pub struct Contact {
    /// Structural frame.
    pub location_in: [Register; 3],
    pub strut: Strut,
    pub static_friction: Register,
    pub dynamic_friction: Register,
    /// `None` for a point of the structure.
    pub wheel: Option<Wheel>,
}

#[derive(Debug)]
pub enum Strut {
    Sprung {
        spring_lbf_ft: f64,
        damper: Damper,
        rebound_damper: Damper,
    },
    /// The file's own function, which is negative when it pushes.
    Computed {
        force_lbf: Register,
    },
}

/// Pounds for each foot a second, or for its square.
#[derive(Clone, Copy, Debug)]
pub enum Damper {
    Linear(f64),
    Square(f64),
}

#[derive(Debug)]
pub struct Wheel {
    pub rolling_friction: Register,
    pub castors: Register,
    /// 1 when it is down.
    pub extension: Register,
    pub brake: Register,
    pub steering_deg: Register,
    pub readings: Readings,
}

/// What the aircraft's systems can read of a wheel. Each is 0 while it is off the ground.
#[derive(Clone, Copy, Debug)]
pub struct Readings {
    pub compression_ft: Register,
    pub compression_fps: Register,
    pub speed_fps: Register,
    /// Over the ground, along and across its rolling direction.
    pub slip_fps: [Register; 2],
}

#[derive(Debug)]
pub struct Undercarriage {
    pub contacts: Vec<Contact>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct GroundState {
    /// For each contact that touches, its bend along and across its rolling direction.
    bends_ft: Vec<Option<Vec2>>,
    /// No contact can touch when the centre of gravity is higher than this.
    reach_ft: f64,
    touching: bool,
    pub crashed: bool,
}

impl GroundState {
    pub fn find_reach(&mut self, undercarriage: &Undercarriage, r: &[f64], balance: &Balance) {
        // The margin covers the travel of the centre of gravity as fuel burns, and of the wheels.
        let arms_ft =
            undercarriage.contacts.iter().map(|it| balance.arm_ft(r.gather(it.location_in)));
        self.reach_ft = 10.0 + 1.2 * arms_ft.map(|arm_ft| arm_ft.norm()).fold(0.0, f64::max);
    }
}

impl Undercarriage {
    pub fn state(&self, registers: &[f64], balance: &Balance) -> GroundState {
        let bends_ft = vec![None; self.contacts.len()];
        let mut state = GroundState { bends_ft, ..GroundState::default() };
        state.find_reach(self, registers, balance);
        state
    }

    #[inline]
    pub fn is_near(&self, state: &GroundState, signals: &[f64]) -> bool {
        state.touching || signals[S::HeightAboveGround] < state.reach_ft
    }

    pub fn loads(
        &self,
        state: &mut GroundState,
        r: &mut [f64],
        balance: &Balance,
        step_s: f64,
    ) -> Loads {
        let (down, height_ft) = (r.vector(S::DownX), r[S::HeightAboveGround]);
        let mut loads = Loads::default();
        (state.touching, r[S::WeightOnWheels]) = (false, 0.0);
        state.crashed |= height_ft < 0.0;
        for (contact, bend_ft) in self.contacts.iter().zip(&mut state.bends_ft) {
            let arm_ft = balance.arm_ft(r.gather(contact.location_in));
            let stowed = contact.wheel.as_ref().is_some_and(|wheel| r[wheel.extension] < 0.99);
            let depth_ft = if stowed { 0.0 } else { (arm_ft.dot(&down) - height_ft).max(0.0) };
            let velocity_fps = r.vector(S::U) + r.vector(S::P).cross(&arm_ft);
            if let Some(Wheel { readings, .. }) = &contact.wheel {
                let touching_fps = if depth_ft > 0.0 { velocity_fps } else { Vec3::zeros() };
                r[readings.compression_ft] = depth_ft;
                r[readings.compression_fps] = touching_fps.dot(&down);
                r[readings.speed_fps] = touching_fps.x.abs();
                readings.slip_fps.iter().for_each(|&part| r[part] = 0.0);
                r[S::WeightOnWheels] = r[S::WeightOnWheels].max(f64::from(depth_ft > 0.0));
            }
            if depth_ft <= 0.0 {
                *bend_ft = None;
                continue;
            }
            state.touching = true;
            state.crashed |= contact.wheel.is_none() || velocity_fps.dot(&down) > MAX_SINK_FPS;
            let touch = Touch { down, depth_ft, velocity_fps };
            let force_lbf = contact.force_lbf(&touch, bend_ft.get_or_insert_default(), r, step_s);
            loads.add_force(force_lbf, arm_ft - down * depth_ft);
        }
        r.set_vector(S::GroundX, loads.force_lbf);
        r.set_vector(S::GroundL, loads.moment_lbf_ft);
        loads
    }
}

/// In body axes.
struct Touch {
    down: Vec3,
    depth_ft: f64,
    velocity_fps: Vec3,
}

impl Contact {
    fn force_lbf(&self, touch: &Touch, bend_ft: &mut Vec2, r: &mut [f64], step_s: f64) -> Vec3 {
        let sink_fps = touch.velocity_fps.dot(&touch.down);
        let support_lbf = match self.strut {
            Strut::Sprung { spring_lbf_ft, damper, rebound_damper } => {
                let damping = match if sink_fps > 0.0 { damper } else { rebound_damper } {
                    Damper::Linear(coefficient) => coefficient,
                    Damper::Square(coefficient) => coefficient * sink_fps.abs(),
                };
                (spring_lbf_ft * touch.depth_ft + damping * sink_fps).max(0.0)
            }
            Strut::Computed { force_lbf } => (-r[force_lbf]).max(0.0),
        };

        let steering_deg = self.wheel.as_ref().map_or(0.0, |wheel| r[wheel.steering_deg]);
        let (sin, cos) = sincos(steering_deg.to_radians());
        let across = touch.down.cross(&Vec3::new(cos, sin, 0.0));
        let across = across.try_normalize(1e-6).unwrap_or(Vec3::y());
        let along = across.cross(&touch.down);
        let slip_fps = Vec2::new(touch.velocity_fps.dot(&along), touch.velocity_fps.dot(&across));

        let mut friction = Vec2::repeat(r[self.dynamic_friction]);
        let mut unbending = 0.0;
        if let Some(wheel) = &self.wheel {
            let spare = r[self.static_friction] - r[wheel.rolling_friction];
            friction.x = r[wheel.rolling_friction] + spare * r[wheel.brake].clamp(0.0, 1.0);
            friction.y = if r[wheel.castors] != 0.0 { 0.0 } else { r[self.static_friction] };
            let [along, across] = wheel.readings.slip_fps;
            (r[along], r[across]) = (slip_fps.x, slip_fps.y);
            unbending = slip_fps.x.abs() / RELAXATION_FT;
        }
        let grip_along = grip(&mut bend_ft.x, slip_fps.x, 0.0, step_s) * friction.x;
        let grip_across = grip(&mut bend_ft.y, slip_fps.y, unbending, step_s) * friction.y;
        (along * grip_along + across * grip_across + touch.down) * -support_lbf
    }
}

/// The share of the available friction that a tyre uses, from -1 to 1.
fn grip(bend_ft: &mut f64, slip_fps: f64, unbending_per_s: f64, step_s: f64) -> f64 {
    let before_ft = *bend_ft;
    *bend_ft = ((before_ft + slip_fps * step_s) / (1.0 + unbending_per_s * step_s))
        .clamp(-TYRE_BEND_FT, TYRE_BEND_FT);
    let bending_fps = (*bend_ft - before_ft) / step_s;
    ((*bend_ft + bending_fps * TYRE_DAMPING_S) / TYRE_BEND_FT).clamp(-1.0, 1.0)
}
