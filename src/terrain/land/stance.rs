//! What a vehicle or a person stands on, and where it can go from there.

use std::collections::BTreeSet;

use super::features::{Cover, Level};
use crate::geo::{Vec2, Vec3, level_direction};
use crate::terrain::Terrain;

/// Beyond its edge, a road carries a vehicle this much further.
pub const SHOULDER_M: f64 = 3.0;
/// A bridge or a tunnel is entered only from about its own height.
const KERB_M: f64 = 3.0;
/// The sides of an embankment fall this much for each metre.
const BANK_GRADE: f64 = 0.8;
pub(super) const STRIDE_M: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Underfoot {
    Ground,
    Road(Level),
    /// The side of a road's embankment.
    Bank,
    Water,
    Building(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub at_m: Vec3,
    pub on: Underfoot,
}

/// What stops someone.
#[derive(Clone, Copy, Debug)]
pub struct Gait<'a> {
    pub steepest_grade: f64,
    pub offshore_m: f64,
    /// For one who plans: the only buildings that it knows of.
    pub known: Option<&'a BTreeSet<u32>>,
}

impl Terrain {
    /// Where roads lie one over another, it takes the one nearest to `height_m`.
    pub fn stance(&self, point_m: Vec2, height_m: f64) -> Stance {
        let (land, ground_m) = (self.land(), self.height_m(point_m));
        let stance = |height_m, on| Stance { at_m: point_m.push(height_m), on };
        let Some(tile) = land.tile(point_m) else { return stance(ground_m, Underfoot::Ground) };
        let (mut road, mut bank_m) = (None::<(f64, Stance)>, ground_m);
        for &leg in &tile.legs {
            let (line, on_m, apart_m) = land.beside(leg, point_m);
            let beyond_m = apart_m - line.width_m / 2.0 - SHOULDER_M;
            if beyond_m > 0.0 {
                let side_m = on_m.z - BANK_GRADE * beyond_m;
                let is_banked = line.level == Level::Ground && side_m > bank_m && beyond_m < 8.0;
                // A road that is higher up a slope has no embankment on that account.
                let filled_m = || on_m.z - self.height_m(on_m.xy()) - BANK_GRADE * beyond_m;
                bank_m =
                    if is_banked { bank_m.max(side_m.min(ground_m + filled_m())) } else { bank_m };
                continue;
            }
            let surface_m = if line.level == Level::Tunnel { on_m.z } else { on_m.z.max(ground_m) };
            let step_m = (surface_m - height_m).abs();
            let doubt_m = step_m + 0.5 * apart_m;
            if (line.level == Level::Ground || step_m < KERB_M)
                && road.is_none_or(|it| doubt_m < it.0)
            {
                road = Some((doubt_m, stance(surface_m, Underfoot::Road(line.level))));
            }
        }
        // A map's buildings stray over its roads, or arch over them. A drawn one is meant to be there.
        let is_built_on = |it: &Stance| {
            land.has_drawn_buildings()
                && it.on != Underfoot::Road(Level::Tunnel)
                && land.building_at(point_m).is_some_and(|it| land.building(it).is_drawn)
        };
        road.map(|(_, stance)| stance).filter(|it| !is_built_on(it)).unwrap_or_else(|| {
            match land.building_at(point_m) {
                Some(number) => stance(bank_m, Underfoot::Building(number)),
                None if tile.ground(&land.features, point_m) == Cover::Water => {
                    stance(bank_m, Underfoot::Water)
                }
                None if bank_m > ground_m => stance(bank_m, Underfoot::Bank),
                None => stance(ground_m, Underfoot::Ground),
            }
        })
    }

    /// The top of whatever is there: a roof, a bridge, a road or the ground.
    pub fn surface_m(&self, point_m: Vec2) -> Vec3 {
        let land = self.land();
        let deck = land.nearest_road(point_m, SHOULDER_M).filter(|it| it.0.level == Level::Bridge);
        let stance = self.stance(point_m, deck.map_or(f64::MAX, |(_, on_m)| on_m.z));
        let roof_m = land.building_at(point_m).map(|it| land.building(it).roof_m);
        point_m.push(roof_m.unwrap_or(f64::MIN).max(stance.at_m.z))
    }

    /// A short move, unless water, a wall or a steep slope stops it. Whoever is in water or in a
    /// building can get out, through the next if they adjoin.
    pub fn step(&self, from: Stance, to_m: Vec2, gait: &Gait) -> Option<Stance> {
        let to = self.stance(to_m, from.at_m.z);
        let (length_m, rise_m) = ((to_m - from.at_m.xy()).norm(), (to.at_m.z - from.at_m.z).abs());
        let is_made = |on| matches!(on, Underfoot::Road(_) | Underfoot::Bank);
        let is_barred = match to.on {
            Underfoot::Water => from.on != to.on,
            Underfoot::Building(number) => {
                !matches!(from.on, Underfoot::Building(_))
                    && gait.known.is_none_or(|known| known.contains(&number))
            }
            Underfoot::Ground => {
                to.at_m.z == 0.0
                    && self.is_at_sea(to_m, gait.offshore_m)
                    && !self.is_at_sea(from.at_m.xy(), gait.offshore_m)
            }
            Underfoot::Road(_) | Underfoot::Bank => false,
        };
        let is_steep = match (from.on, to.on) {
            (Underfoot::Road(Level::Ground) | Underfoot::Bank, Underfoot::Road(Level::Ground)) => {
                false
            }
            _ if is_made(from.on) || is_made(to.on) => rise_m > KERB_M,
            // A slope that is far too steep to climb is too steep to zigzag up.
            _ => {
                let grade = rise_m / length_m.max(1e-6) / gait.steepest_grade;
                grade > 1.0 || grade > 0.25 && self.slope(to_m) > 1.5 * gait.steepest_grade
            }
        };
        (!is_barred && !is_steep).then_some(to)
    }

    /// Straight towards a point. `Err` has the last place that it reached.
    pub fn walk(&self, from: Stance, to_m: Vec2, gait: &Gait) -> Result<Stance, Stance> {
        let (from_m, line_m) = (from.at_m.xy(), to_m - from.at_m.xy());
        let strides = (line_m.norm() / STRIDE_M).ceil() as u32;
        (1..=strides).try_fold(from, |here, stride| {
            let next_m = from_m + line_m * (f64::from(stride) / f64::from(strides));
            self.step(here, next_m, gait).ok_or(here)
        })
    }

    /// It is at least this far from land. Ground that is nowhere above sea level is a made-up plain.
    pub fn is_at_sea(&self, point_m: Vec2, offshore_m: f64) -> bool {
        let ways = (0..8).map(|way| level_direction(f64::from(way * 45).to_radians()).xy());
        self.highest_m() > 0.0 && self.is_sea(point_m) && { ways }
            .all(|way| self.is_sea(point_m + way * offshore_m))
    }

    /// As seen from above.
    pub fn cover(&self, point_m: Vec2) -> Cover {
        match self.land().cover(point_m) {
            Cover::Open if self.is_at_sea(point_m, 0.0) => Cover::Water,
            cover
            @ (Cover::Open | Cover::Forest | Cover::Water | Cover::Road | Cover::Building) => cover,
        }
    }

    pub(in crate::terrain) fn slope(&self, point_m: Vec2) -> f64 {
        let normal = self.normal(point_m);
        normal.xy().norm() / normal.z
    }
}
