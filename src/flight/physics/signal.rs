//! The numbers that the physics shares with an aircraft's program. They are its first registers.
//!
//! Units are JSBSim's: feet, pounds, slugs, degrees Rankine, radians and seconds. A vector is
//! three signals in a row, named by the first.

use std::ops::{Index, IndexMut};

use crate::flight::program::{Register, Subprogram};
use crate::geo::Vec3;

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signal {
    // Commands, with JSBSim's signs: positive is nose down, roll right and yaw left.
    Elevator, Aileron, Rudder, PitchTrim, Throttle, Steering,
    Gear, Flaps, SpeedBrake, WheelBrakes,
    /// 1 while a trim is sought, when everything that lags passes straight through.
    Trimming,
    /// In a trim, the seconds for which integrators run in this pass.
    Winding,
    /// Addresses this step's random draws.
    Luck,
    /// 1 in a test flight, where nobody's hand undoes what a system does to a lever.
    Scripted,
    /// 1 between a test flight's inputs, when the same is true of the stick, pedals and throttle.
    StickReleased,

    // Motion and the atmosphere.
    Time,
    /// Earth-centred inertial.
    PositionX, PositionY, PositionZ,
    SinLatitude, Height, HeightAboveGround, Gravity,
    /// The local north, east and down directions in body axes.
    NorthX, NorthY, NorthZ, EastX, EastY, EastZ, DownX, DownY, DownZ,
    /// Over the ground, in body axes.
    U, V, W,
    /// Relative to the Earth.
    P, Q, R,
    InertialP, InertialQ, InertialR,
    WindNorth, WindEast, WindDown,
    Temperature, Pressure, Density, SoundSpeed,

    // Mass and air data, which the systems see one step late.
    Weight, Fuel,
    /// Structural frame, inches.
    CentreX, CentreY, CentreZ,
    Ixx, Iyy, Izz, Ixy, Ixz, Iyz,
    AirU, AirV, AirW, AirP, AirQ, AirR,
    TrueSpeed, HalfPerSpeed, Mach, DynamicPressure, ImpactPressure, GroundSpeedSquared,
    Alpha, Beta, AlphaRate, BetaRate,
    /// Specific force at the centre of gravity and at the pilot's eye, from the step before.
    FeltX, FeltY, FeltZ, PilotX, PilotY, PilotZ,
    /// Of the aerodynamic reference point, in spans.
    WingHeight,

    // Known once the engines have run.
    ThrustX, ThrustY, ThrustZ, LiftCoefficientSquared,

    // Known at the end of a step.
    AeroX, AeroY, AeroZ, AeroL, AeroM, AeroN, Lift, WeightOnWheels,
    GroundX, GroundY, GroundZ, GroundL, GroundM, GroundN,
    SpecificX, SpecificY, SpecificZ,
    UDot, VDot, WDot, PDot, QDot, RDot,
}

impl Signal {
    pub const COUNT: usize = Self::RDot as usize + 1;

    pub fn register(self) -> Register {
        Register::at(self as usize)
    }

    /// The subprogram after which this changes, if it does so between two subprograms.
    pub fn written_after(self) -> Option<Subprogram> {
        if (Self::Weight..Self::ThrustX).contains(&self) {
            Some(Subprogram::Systems)
        } else if (Self::ThrustX..Self::AeroX).contains(&self) {
            Some(Subprogram::Engines)
        } else {
            None
        }
    }
}

impl Index<Signal> for [f64] {
    type Output = f64;

    #[inline]
    fn index(&self, signal: Signal) -> &f64 {
        &self[signal as usize]
    }
}

impl IndexMut<Signal> for [f64] {
    #[inline]
    fn index_mut(&mut self, signal: Signal) -> &mut f64 {
        &mut self[signal as usize]
    }
}

pub trait Vectors {
    fn vector(&self, first: Signal) -> Vec3;
    fn set_vector(&mut self, first: Signal, vector: Vec3);
    fn gather(&self, registers: [Register; 3]) -> Vec3;
}

impl Vectors for [f64] {
    #[inline]
    fn vector(&self, first: Signal) -> Vec3 {
        let first = first as usize;
        Vec3::new(self[first], self[first + 1], self[first + 2])
    }

    #[inline]
    fn set_vector(&mut self, first: Signal, vector: Vec3) {
        self[first as usize..][..3].copy_from_slice(&[vector.x, vector.y, vector.z]);
    }

    #[inline]
    fn gather(&self, [x, y, z]: [Register; 3]) -> Vec3 {
        Vec3::new(self[x], self[y], self[z])
    }
}
