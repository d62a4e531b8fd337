//! One aircraft as the rest of Talkon sees it: SI units, the map frame, and a pilot's controls.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AircraftModel;
use super::autopilot::{Autopilot, Controls, Sensed, TICKS_BETWEEN_UPDATES};
use super::physics::atmosphere::{GRAVITY_FPS2, calibrated_fps};
use super::physics::{Airframe, Signal as S, Vectors};
use super::turbulence::Turbulence;
use crate::geo::math::sincos;
use crate::geo::units::{KILOGRAMS_PER_POUND, METRES_PER_FOOT};
use crate::geo::{DiceKey, Map, Seed, TICKS_PER_S, Vec3, attitude_from_angles, wrap_two_pi};
use crate::seat::{FlightData, Holds, Levers};

/// What hangs on the pylons. It acts at the centre of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stores {
    pub mass_kg: f64,
    pub drag_area_m2: f64,
}

/// The world around an aircraft for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// The air's velocity, in the map frame.
    pub wind_mps: Vec3,
    pub ground_height_m: f64,
    /// The rms gust speed on each axis; 0 is smooth air.
    pub turbulence_mps: f64,
    pub seed: Seed,
    pub key: DiceKey,
}

#[derive(Clone, Debug, Serialize)]
pub struct Aircraft {
    #[serde(skip)]
    pub(super) model: Arc<AircraftModel>,
    #[serde(skip)]
    pub(super) map: Map,
    pub(super) airframe: Airframe,
    autopilot: Autopilot,
    levers: Levers,
    turbulence: Turbulence,
    position_m: Vec3,
    /// The sine and cosine of the angle from true north to map north, here.
    convergence: (f64, f64),
    /// Where this second's draws for the aircraft's own noisy components begin.
    luck: f64,
}

impl Aircraft {
    pub(super) fn new(model: Arc<AircraftModel>, map: Map, position_m: Vec3) -> Self {
        Self {
            airframe: Airframe::new(&model.physics),
            model,
            map,
            autopilot: Autopilot::default(),
            levers: Levers::default(),
            turbulence: Turbulence::default(),
            position_m,
            convergence: sincos(map.convergence_rad(position_m.xy())),
            luck: 0.0,
        }
    }

    /// Makes the controls' present positions the ones that a centred stick leaves them in.
    pub(super) fn take_controls_as_trimmed(&mut self) {
        let s = self.airframe.signals();
        let throttle = self.model.handling.throttle.lever(s[S::Throttle]);
        let trimmed = Controls { pitch: 0.0, roll: s[S::Aileron], pedals: -s[S::Rudder], throttle };
        self.autopilot = Autopilot::trimmed(trimmed);
        self.locate();
    }

    /// Advances one tick. A wreck stays as it was when it crashed.
    pub fn step(&mut self, surroundings: &Surroundings) {
        if self.crashed() {
            return;
        }
        let tick = self.airframe.steps();
        if tick.is_multiple_of(TICKS_BETWEEN_UPDATES) {
            self.work_the_controls();
        } else {
            self.autopilot.follow_hands().apply(self.airframe.signals_mut());
        }
        if tick.is_multiple_of(TICKS_PER_S.into()) {
            self.convergence = sincos(self.map.convergence_rad(self.position_m.xy()));
            self.luck = surroundings.seed.dice(surroundings.key, "components", tick).uniform();
        }
        let mut gust_mps = Vec3::zeros();
        if surroundings.turbulence_mps > 0.0 {
            let speed_mps = self.airframe.signals()[S::TrueSpeed] * METRES_PER_FOOT;
            let height_m = self.position_m.z - surroundings.ground_height_m;
            gust_mps = self.turbulence.advance(surroundings, tick, speed_mps, height_m);
        }
        self.set_wind(surroundings.wind_mps, gust_mps);
        self.airframe.signals_mut()[S::Luck] = self.luck + tick as f64;
        self.airframe.ground_height_ft = surroundings.ground_height_m * (1.0 / METRES_PER_FOOT);
        self.airframe.step(&self.model.physics);
        self.locate();
    }

    fn work_the_controls(&mut self) {
        let (handling, (convergence, _)) = (&self.model.handling, self.convergence);
        let sensed =
            Sensed::read(&self.airframe, &self.model.physics, self.position_m, convergence);
        let controls = self.autopilot.update(handling, &sensed);
        let s = self.airframe.signals_mut();
        controls.apply(s);
        s[S::Throttle] = handling.throttle.command(controls.throttle);
    }

    /// The gust is along north, east and down.
    pub(super) fn set_wind(&mut self, wind_mps: Vec3, gust_mps: Vec3) {
        let ((sin, cos), wind) = (self.convergence, wind_mps);
        let local_mps =
            Vec3::new(wind.y * cos - wind.x * sin, wind.x * cos + wind.y * sin, -wind.z);
        let local_fps = (local_mps + gust_mps) * (1.0 / METRES_PER_FOOT);
        self.airframe.signals_mut().set_vector(S::WindNorth, local_fps);
    }

    fn locate(&mut self) {
        let level_m = self.map.project(self.airframe.lat_lon(&self.model.physics));
        self.position_m = level_m.push(self.airframe.signals()[S::Height] * METRES_PER_FOOT);
    }

    /// From -1 to 1: positive is nose up and right roll. A held axis ignores it.
    pub fn set_stick(&mut self, pitch: f64, roll: f64) {
        (self.autopilot.hands.pitch, self.autopilot.hands.roll) =
            (within(pitch, -1.0), within(roll, -1.0));
    }

    /// From -1 to 1: positive yaws and steers right. A lateral hold ignores it.
    pub fn set_pedals(&mut self, pedals: f64) {
        self.autopilot.hands.pedals = within(pedals, -1.0);
    }

    /// From 0 to 1, with any afterburner past [`super::AFTERBURNER_DETENT`]. A speed hold ignores it.
    pub fn set_throttle(&mut self, throttle: f64) {
        self.autopilot.moved_throttle = Some(within(throttle, 0.0));
    }

    pub fn set_levers(&mut self, levers: Levers) {
        let [flaps, speed_brake, wheel_brakes] =
            [levers.flaps, levers.speed_brake, levers.wheel_brakes].map(|lever| within(lever, 0.0));
        self.levers = Levers { gear_down: levers.gear_down, flaps, speed_brake, wheel_brakes };
        let s = self.airframe.signals_mut();
        s[S::Gear] = f64::from(levers.gear_down);
        (s[S::Flaps], s[S::SpeedBrake], s[S::WheelBrakes]) = (flaps, speed_brake, wheel_brakes);
    }

    pub fn set_holds(&mut self, holds: Holds) {
        self.autopilot.holds = holds;
    }

    pub fn set_stores(&mut self, stores: Stores) {
        self.airframe.stores_lb = stores.mass_kg.max(0.0) / KILOGRAMS_PER_POUND;
        self.airframe.stores_drag_ft2 =
            stores.drag_area_m2.max(0.0) / (METRES_PER_FOOT * METRES_PER_FOOT);
    }

    /// Of the centre of gravity.
    pub fn position_m(&self) -> Vec3 {
        self.position_m
    }

    pub fn is_finite(&self) -> bool {
        self.airframe.is_finite()
    }

    /// Whether anything but a wheel has touched the ground, or a wheel has hit it too hard.
    pub fn crashed(&self) -> bool {
        self.airframe.crashed()
    }

    pub fn data(&self) -> FlightData {
        let (s, physics) = (self.airframe.signals(), &self.model.physics);
        let (sin, cos) = self.convergence;
        let local_mps = self.airframe.to_local(s.vector(S::U)) * METRES_PER_FOOT;
        let (north, east) = (local_mps.x, local_mps.y);
        let angles_rad = self.airframe.angles_rad();
        let heading_rad =
            wrap_two_pi(angles_rad.z - self.map.convergence_rad(self.position_m.xy()));
        let flow_pph: f64 = physics.turbines.iter().map(|turbine| s[turbine.flow_pph]).sum();
        let gauge = |register| within(s[register], 0.0);
        FlightData {
            position_m: self.position_m,
            velocity_mps: Vec3::new(
                east * cos - north * sin,
                north * cos + east * sin,
                -local_mps.z,
            ),
            attitude: attitude_from_angles(heading_rad, angles_rad.y, angles_rad.x),
            heading_rad,
            pitch_rad: angles_rad.y,
            roll_rad: angles_rad.x,
            body_rates_rad_s: s.vector(S::P),
            calibrated_mps: calibrated_fps(s[S::ImpactPressure]) * METRES_PER_FOOT,
            true_airspeed_mps: s[S::TrueSpeed] * METRES_PER_FOOT,
            mach: s[S::Mach],
            alpha_rad: s[S::Alpha],
            beta_rad: s[S::Beta],
            load_g: -s[S::SpecificZ] / GRAVITY_FPS2,
            fuel_kg: s[S::Fuel] * KILOGRAMS_PER_POUND,
            fuel_flow_kg_s: flow_pph * KILOGRAMS_PER_POUND / 3600.0,
            throttle: self.autopilot.throttle(),
            afterburner_lit: self.airframe.afterburner_lit(),
            on_ground: s[S::WeightOnWheels] > 0.0,
            levers: self.levers,
            gear_position: gauge(physics.gauges.gear),
            flap_position: gauge(physics.gauges.flaps),
            speed_brake_position: gauge(physics.gauges.speed_brake),
            holds: self.autopilot.holds,
        }
    }
}

/// Between `lowest` and 1. Anything that is not a number counts as zero.
fn within(value: f64, lowest: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(lowest, 1.0) }
}
