//! Weight, centre of gravity and inertia, from the empty aircraft, its point masses and its fuel.

use nalgebra::Matrix3;
use serde::Serialize;

use super::atmosphere::GRAVITY_FPS2;
use super::{Signal as S, Vectors};
use crate::flight::program::Register;
use crate::geo::Vec3;

#[derive(Debug)]
pub struct Masses {
    /// Of the empty aircraft about its own centre, in body axes.
    pub empty_inertia_slug_ft2: Matrix3<f64>,
    /// The empty aircraft is the first of these.
    pub points: Vec<PointMass>,
    pub tanks: Vec<Tank>,
    /// Whether the aircraft's systems move or change any mass.
    pub driven: bool,
}

#[derive(Debug)]
pub struct PointMass {
    pub weight_lb: Register,
    /// Structural frame: x aft, y right and z up.
    pub location_in: [Register; 3],
    /// Its own inertia about each axis for each slug.
    pub gyration_ft2: Vec3,
}

#[derive(Debug)]
pub struct Tank {
    pub contents_lb: Register,
    /// The lowest number feeds first. 0 never does, nor one above the number of tanks.
    pub priority: Register,
    pub holds_fuel: bool,
    pub capacity_lb: f64,
    pub unusable_lb: Register,
    pub full_location_in: [Register; 3],
    pub empty_location_in: Vec3,
    pub gyration_ft2: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Balance {
    centre_in: Vec3,
    pub inertia_slug_ft2: Matrix3<f64>,
    pub inverse_inertia: Matrix3<f64>,
}

impl Balance {
    /// From the centre of gravity to a point of the structural frame, in body axes.
    #[inline]
    pub fn arm_ft(&self, location_in: Vec3) -> Vec3 {
        let offset_in = location_in - self.centre_in;
        Vec3::new(-offset_in.x, offset_in.y, -offset_in.z) * (1.0 / 12.0)
    }
}

impl Masses {
    /// Stores hang at the centre of gravity.
    pub fn weigh(&self, registers: &mut [f64], stores_lb: f64) -> Balance {
        let (mut weight_lb, mut moment_lb_in) = (0.0, Vec3::zeros());
        self.for_each(registers, |part_lb, location_in, _| {
            weight_lb += part_lb;
            moment_lb_in += location_in * part_lb;
        });
        let mut balance = Balance { centre_in: moment_lb_in / weight_lb, ..Balance::default() };
        let mut inertia = self.empty_inertia_slug_ft2;
        self.for_each(registers, |part_lb, location_in, gyration_ft2| {
            let arm_ft = balance.arm_ft(location_in);
            let spread = Matrix3::from_diagonal(&gyration_ft2.add_scalar(arm_ft.norm_squared()));
            inertia += (spread - arm_ft * arm_ft.transpose()) * (part_lb * (1.0 / GRAVITY_FPS2));
        });
        balance.inertia_slug_ft2 = inertia;
        balance.inverse_inertia = inertia.try_inverse().unwrap_or(Matrix3::repeat(f64::NAN));
        registers[S::Weight] = weight_lb + stores_lb;
        registers[S::Fuel] = self.fuel_tanks().map(|tank| registers[tank.contents_lb]).sum();
        registers.set_vector(S::CentreX, balance.centre_in);
        registers.set_vector(S::Ixx, inertia.diagonal());
        registers.set_vector(S::Ixy, Vec3::new(-inertia.m12, inertia.m13, -inertia.m23));
        balance
    }

    #[inline]
    fn for_each(&self, registers: &[f64], mut visit: impl FnMut(f64, Vec3, Vec3)) {
        for point in &self.points {
            let location_in = registers.gather(point.location_in);
            visit(registers[point.weight_lb], location_in, point.gyration_ft2);
        }
        for tank in &self.tanks {
            let contents_lb = registers[tank.contents_lb];
            let fill = contents_lb / tank.capacity_lb;
            let location_in =
                tank.empty_location_in.lerp(&registers.gather(tank.full_location_in), fill);
            visit(contents_lb, location_in, Vec3::repeat(tank.gyration_ft2));
        }
    }

    fn fuel_tanks(&self) -> impl Iterator<Item = &Tank> {
        self.tanks.iter().filter(|tank| tank.holds_fuel)
    }

    pub fn fuel_capacity_lb(&self) -> f64 {
        self.fuel_tanks().map(|tank| tank.capacity_lb).sum()
    }

    /// Fills every fuel tank to the same fraction.
    pub fn load_fuel(&self, registers: &mut [f64], fuel_lb: f64) {
        let fill = (fuel_lb / self.fuel_capacity_lb()).clamp(0.0, 1.0);
        for tank in self.fuel_tanks() {
            registers[tank.contents_lb] = tank.capacity_lb * fill;
        }
    }

    /// Draws equally on the feeding tanks of the first priority. Returns the least that is left
    /// in any of them, or `None` if all are dry.
    #[inline]
    pub fn drain(&self, registers: &mut [f64], feeds: &[usize], burnt_lb: f64) -> Option<f64> {
        let feeds_at = |registers: &[f64], tank: &Tank, rank: f64| {
            (rank..rank + 1.0).contains(&registers[tank.priority])
                && tank.holds_fuel
                && registers[tank.contents_lb] > registers[tank.unusable_lb]
        };
        let tanks = || feeds.iter().map(|&index| &self.tanks[index]);
        let (first, sharing) =
            (1..self.tanks.len() as u32 + 1).map(f64::from).find_map(|rank| {
                let sharing = tanks().filter(|tank| feeds_at(registers, tank, rank)).count() as u32;
                (sharing > 0).then_some((rank, sharing))
            })?;
        let (share_lb, mut least_lb) = (burnt_lb / f64::from(sharing), f64::INFINITY);
        for tank in tanks() {
            if feeds_at(registers, tank, first) {
                let (left_lb, unusable_lb) =
                    (registers[tank.contents_lb] - share_lb, registers[tank.unusable_lb]);
                registers[tank.contents_lb] = left_lb.max(unusable_lb);
                least_lb = least_lb.min(left_lb - unusable_lb);
            }
        }
        Some(least_lb)
    }
}
