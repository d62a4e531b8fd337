//! One aircraft's changing state, and the step that moves it on.

use nalgebra::Matrix3;
use serde::Serialize;

use super::air_data::Flow;
use super::atmosphere::{Air, GRAVITY_FPS2};
use super::ground::GroundState;
use super::mass::Balance;
use super::motion::Motion;
use super::turbine::TurbineState;
use super::{FlightModel, Loads, Placement, Planet, Signal as S, Vectors};
use crate::flight::program::{Registers, Subprogram};
use crate::geo::math::{atan, atan2, sincos};
use crate::geo::{LatLon, Vec3, wrap_pi};

/// Fuel moves the centre of gravity so slowly that it is enough to find it ten times a second.
const STEPS_BETWEEN_WEIGHINGS: u64 = 12;
/// Below this a tank is watched at every step, so that its engine stops at the right one.
const NEARLY_DRY_LB: f64 = 5.0;

/// All that changes about an aircraft's physics. Commands and wind are set through its signals.
#[derive(Clone, Debug, Serialize)]
pub struct Airframe {
    motion: Motion,
    registers: Registers,
    balance: Balance,
    turbines: Vec<TurbineState>,
    ground: GroundState,
    steps: u64,
    weigh_every_step: bool,
    /// Far below, until it is set.
    pub ground_height_ft: f64,
    /// Whether the ground can be touched. It cannot until this is set.
    pub ground_is_solid: bool,
    /// Counted from the next weighing, within a tenth of a second.
    pub stores_lb: f64,
    pub stores_drag_ft2: f64,
}

impl Airframe {
    /// With the file's fuel, the gear up and the engines idling. Place it before it steps.
    pub fn new(model: &FlightModel) -> Self {
        let mut registers = model.program.registers();
        let balance = model.masses.weigh(&mut registers.values, 0.0);
        Self {
            motion: Motion::default(),
            ground: model.undercarriage.state(&registers.values, &balance),
            balance,
            registers,
            turbines: vec![TurbineState::default(); model.turbines.len()],
            steps: 0,
            weigh_every_step: true,
            ground_height_ft: -1e5,
            ground_is_solid: false,
            stores_lb: 0.0,
            stores_drag_ft2: 0.0,
        }
    }

    #[inline]
    pub fn signals(&self) -> &[f64] {
        &self.registers.values
    }

    #[inline]
    pub fn signals_mut(&mut self) -> &mut [f64] {
        &mut self.registers.values
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Puts the aircraft somewhere at time zero, with its controls and engines settled.
    pub fn place(&mut self, model: &FlightModel, placement: &Placement) {
        self.place_winding(model, placement, 0.0);
    }

    /// As `place`, but the control laws' integrators run for a time at the errors that they see.
    pub(in crate::flight) fn place_winding(
        &mut self,
        model: &FlightModel,
        placement: &Placement,
        winding_s: f64,
    ) {
        const WINDING_PASS: usize = 2;
        const MAX_PASSES: usize = 40;
        self.motion = Motion::new(&model.planet, placement);
        self.ground = model.undercarriage.state(self.signals(), &self.balance);
        self.steps = 0;
        self.signals_mut()[S::Trimming] = 1.0;
        for pass in 0..MAX_PASSES {
            // Each pass starts as if unaccelerated, so that no control law feeds on a false start.
            let before = (self.signals().vector(S::UDot), self.signals().vector(S::PDot));
            self.signals_mut().set_vector(S::UDot, Vec3::zeros());
            self.motion.accelerate(Vec3::zeros(), Vec3::zeros());
            self.signals_mut()[S::Winding] = if pass == WINDING_PASS { winding_s } else { 0.0 };
            self.evaluate(model, f64::INFINITY);
            let change = (self.signals().vector(S::UDot) - before.0).amax()
                + (self.signals().vector(S::PDot) - before.1).amax();
            if pass > WINDING_PASS && change < 1e-11 {
                break;
            }
        }
        self.signals_mut()[S::Trimming] = 0.0;
        // The systems may have moved the wheels.
        self.ground.find_reach(&model.undercarriage, &self.registers.values, &self.balance);
        self.motion.forget_history();
    }

    #[inline]
    pub fn step(&mut self, model: &FlightModel) {
        self.motion.advance(model.step_s);
        self.steps += 1;
        self.evaluate(model, model.step_s);
    }

    /// Finds the accelerations. The engines move on by `engine_step_s`.
    fn evaluate(&mut self, model: &FlightModel, engine_step_s: f64) {
        let (to_inertial, gravitation_fps2) = self.observe(model);
        model.program.run(Subprogram::Systems, &mut self.registers.values);
        if self.steps.is_multiple_of(STEPS_BETWEEN_WEIGHINGS) || self.weigh_every_step {
            self.weigh(model);
        }
        let registers = &mut *self.registers.values;
        let angular_rad_s2 = self.motion.angular_acceleration_rad_s2;
        let flow = model.aerodynamics.measure(registers, &self.balance, angular_rad_s2);
        model.program.run(Subprogram::Engines, registers);
        let (mut loads, flow_pph) = self.run_engines(model, engine_step_s);

        let registers = &mut *self.registers.values;
        model.aerodynamics.update_lift_coefficient(registers);
        model.program.run(Subprogram::Forces, registers);
        loads += model.aerodynamics.loads(registers, flow, &self.balance);
        if self.ground_is_solid && model.undercarriage.is_near(&self.ground, registers) {
            let ground = &mut self.ground;
            loads += model.undercarriage.loads(ground, registers, &self.balance, model.step_s);
        }
        self.add_outside_loads(model, flow, &mut loads);
        self.accelerate(&model.planet, loads, &to_inertial, gravitation_fps2);
        if engine_step_s.is_finite() {
            self.registers.values[S::Weight] -= flow_pph * engine_step_s * (1.0 / 3600.0);
        }
    }

    /// Publishes the motion and the air. Returns the attitude and gravitation, in inertial axes.
    #[inline]
    fn observe(&mut self, model: &FlightModel) -> (Matrix3<f64>, Vec3) {
        let (planet, motion) = (&model.planet, &self.motion);
        let place = planet.place(motion.position_ft);
        let to_inertial = motion.body_to_inertial();
        let to_body = to_inertial.transpose();
        let over_ground_fps = motion.velocity_fps() - planet.spin(motion.position_ft);
        let air = Air::at(place.height_ft);

        let s = &mut self.registers.values[..S::COUNT];
        s[S::Time] = self.steps as f64 * model.step_s;
        s.set_vector(S::PositionX, motion.position_ft);
        s[S::SinLatitude] = -place.down.z;
        s[S::Height] = place.height_ft;
        s[S::HeightAboveGround] = place.height_ft - self.ground_height_ft;
        s[S::Gravity] = place.gravitation_fps2.dot(&place.down);
        s.set_vector(S::NorthX, to_body * place.north);
        s.set_vector(S::EastX, to_body * place.east);
        s.set_vector(S::DownX, to_body * place.down);
        s.set_vector(S::U, to_body * over_ground_fps);
        s.set_vector(S::P, motion.rates_rad_s - to_body.column(2) * planet.rotation_rad_s);
        s.set_vector(S::InertialP, motion.rates_rad_s);
        s[S::Temperature] = air.rankine;
        s[S::Pressure] = air.pressure_psf;
        s[S::Density] = air.density_slug_ft3;
        s[S::SoundSpeed] = air.sound_fps;
        (to_inertial, place.gravitation_fps2)
    }

    fn weigh(&mut self, model: &FlightModel) {
        self.weigh_every_step = model.masses.driven;
        let registers = &mut *self.registers.values;
        for (turbine, state) in model.turbines.iter().zip(&mut self.turbines) {
            let left_lb = model.masses.drain(registers, &turbine.feeds, state.burnt_lb);
            self.weigh_every_step |= left_lb.is_some_and(|left_lb| left_lb < NEARLY_DRY_LB);
            (registers[turbine.running], state.burnt_lb) = (f64::from(left_lb.is_some()), 0.0);
        }
        self.balance = model.masses.weigh(registers, self.stores_lb);
    }

    /// Also returns the total fuel flow, in pounds an hour.
    #[inline]
    fn run_engines(&mut self, model: &FlightModel, step_s: f64) -> (Loads, f64) {
        let registers = &mut *self.registers.values;
        let burning_h = if step_s.is_finite() { step_s * (1.0 / 3600.0) } else { 0.0 };
        let (mut loads, mut flow_pph) = (Loads::default(), 0.0);
        for (turbine, state) in model.turbines.iter().zip(&mut self.turbines) {
            let (thrust_lbf, drawn_pph) = match &turbine.management {
                None => (turbine.run(state, registers, step_s), registers[turbine.flow_pph]),
                Some(management) => management.run(turbine, state, registers, step_s),
            };
            state.burnt_lb += drawn_pph * burning_h;
            flow_pph += drawn_pph;
            let arm_ft = self.balance.arm_ft(registers.gather(turbine.location_in));
            loads.add_force(registers.gather(turbine.direction) * thrust_lbf, arm_ft);
        }
        registers.set_vector(S::ThrustX, loads.force_lbf);
        (loads, flow_pph)
    }

    #[inline]
    fn add_outside_loads(&self, model: &FlightModel, flow: Flow, loads: &mut Loads) {
        let r = self.signals();
        if self.stores_drag_ft2 != 0.0 {
            let drag_per_fps = 0.5 * r[S::Density] * r[S::TrueSpeed] * self.stores_drag_ft2;
            loads.force_lbf -= r.vector(S::AirU) * drag_per_fps;
        }
        for load in &model.external_loads {
            // Hooks, catapults and parachutes are idle nearly always.
            let vector = r.gather(load.vector);
            if vector == Vec3::zeros() {
                continue;
            }
            let vector = flow.to_body(load.frame, vector, r);
            match load.location_in {
                Some(location) => loads.add_force(vector, self.balance.arm_ft(r.gather(location))),
                None => loads.moment_lbf_ft += vector,
            }
        }
    }

    #[inline]
    fn accelerate(
        &mut self,
        planet: &Planet,
        loads: Loads,
        to_inertial: &Matrix3<f64>,
        pull: Vec3,
    ) {
        let s = &mut self.registers.values[..S::COUNT];
        let (rates, to_body) = (self.motion.rates_rad_s, to_inertial.transpose());
        let specific = loads.force_lbf * (GRAVITY_FPS2 / s[S::Weight]);
        let gyroscopic = rates.cross(&(self.balance.inertia_slug_ft2 * rates));
        let angular = self.balance.inverse_inertia * (loads.moment_lbf_ft - gyroscopic);
        self.motion.accelerate(to_inertial * specific + pull, angular);

        let earth_rate = rates - s.vector(S::P);
        let weight = to_body * (pull - planet.spin(planet.spin(self.motion.position_ft)));
        s.set_vector(S::SpecificX, specific);
        s.set_vector(S::UDot, specific + weight - (rates + earth_rate).cross(&s.vector(S::U)));
        s.set_vector(S::PDot, angular + rates.cross(&earth_rate));
    }
}

/// What can be read from an airframe.
impl Airframe {
    pub fn lat_lon(&self, model: &FlightModel) -> LatLon {
        let (s, position) = (self.signals(), self.motion.position_ft);
        let sine = s[S::SinLatitude];
        let turned_rad = model.planet.rotation_rad_s * s[S::Time];
        let lon_rad = atan2(position.y, position.x) - turned_rad;
        let lon_rad = if lon_rad < -std::f64::consts::PI { wrap_pi(lon_rad) } else { lon_rad };
        LatLon::new(atan(sine / (1.0 - sine * sine).sqrt()).to_degrees(), lon_rad.to_degrees())
    }

    /// Roll, pitch and true heading; the heading is from -π to π.
    pub fn angles_rad(&self) -> Vec3 {
        let s = self.signals();
        let level = (s[S::DownY] * s[S::DownY] + s[S::DownZ] * s[S::DownZ]).sqrt();
        let (roll, pitch) = (atan2(s[S::DownY], s[S::DownZ]), atan2(-s[S::DownX], level));
        Vec3::new(roll, pitch, atan2(s[S::EastX], s[S::NorthX]))
    }

    /// Turns a vector from body axes to north, east and down.
    #[inline]
    pub fn to_local(&self, body: Vec3) -> Vec3 {
        let along = |axis| self.signals().vector(axis).dot(&body);
        Vec3::new(along(S::NorthX), along(S::EastX), along(S::DownX))
    }

    /// Earth-centred and Earth-fixed.
    pub fn earth_position_ft(&self, model: &FlightModel) -> Vec3 {
        let (sin, cos) = sincos(model.planet.rotation_rad_s * self.signals()[S::Time]);
        let inertial = self.motion.position_ft;
        Vec3::new(
            inertial.x * cos + inertial.y * sin,
            inertial.y * cos - inertial.x * sin,
            inertial.z,
        )
    }

    pub fn mass_slug(&self) -> f64 {
        self.signals()[S::Weight] / GRAVITY_FPS2
    }

    pub fn afterburner_lit(&self) -> bool {
        self.turbines.iter().any(|turbine| turbine.lit)
    }

    pub fn crashed(&self) -> bool {
        self.ground.crashed
    }

    pub fn is_finite(&self) -> bool {
        let motion = &self.motion;
        let all = motion.position_ft + motion.velocity_fps() + motion.rates_rad_s;
        (all + motion.angular_acceleration_rad_s2 + self.signals().vector(S::UDot))
            .sum()
            .is_finite()
    }

    pub(in crate::flight) fn arm_ft(&self, location_in: Vec3) -> Vec3 {
        self.balance.arm_ft(location_in)
    }
}
