//! Where a frightened crew goes when it leaves the road.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::Serialize;

use crate::agents::luck::Luck;
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction};
use crate::seat::Percept;
use crate::seat::vocabulary::CrewPlan;
use crate::terrain::{STEEPEST_GRADE, Terrain};

const SCATTER_M: (f64, f64) = (70.0, 170.0);
const COVER_SOUGHT_M: [f64; 3] = [120.0, 240.0, 360.0];
/// Cover is looked for again after driving this far.
const LOOK_AGAIN_M: f64 = 200.0;
/// The skyline is sampled this far out.
const SKYLINE_M: [f64; 3] = [60.0, 200.0, 600.0];
/// To count as cover, a place's skyline must rise this much more steeply than the road's.
const BETTER_GRADE: f64 = 0.015;
const HULL_M: f64 = 2.5;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Refuges {
    scatter_m: Option<Vec2>,
    cover_m: Option<Vec2>,
    looked_from_m: Option<Vec2>,
}

impl Refuges {
    pub fn observe(
        &mut self,
        percept: &Percept,
        terrain: &Terrain,
        plan: Option<CrewPlan>,
        is_afraid: bool,
    ) {
        let here_m = percept.own.position_m;
        if plan != Some(CrewPlan::Scatter) {
            self.scatter_m = None;
        }
        if plan == Some(CrewPlan::Hide) {
            return;
        }
        if !is_afraid {
            (self.cover_m, self.looked_from_m) = (None, None);
        } else if self
            .looked_from_m
            .is_none_or(|then_m| (then_m - here_m.xy()).norm() > LOOK_AGAIN_M)
        {
            self.looked_from_m = Some(here_m.xy());
            let shooter_m = percept.sights.incoming.map(|shot| shot.from_m);
            self.cover_m = best_cover_m(terrain, here_m, shooter_m);
        }
    }

    pub fn has_cover(&self) -> bool {
        self.cover_m.is_some()
    }

    pub fn cover_m(&self) -> Option<Vec2> {
        self.cover_m
    }

    /// Off to one side of the road's `way`, by turns along the column.
    pub fn scatter_m(&mut self, percept: &Percept, way: Vec2, luck: &Luck) -> Vec2 {
        *self.scatter_m.get_or_insert_with(|| {
            let mut dice = luck.dice("scatter", percept.time_s as u64);
            let side = if percept.team.place.is_multiple_of(2) { 1.0 } else { -1.0 };
            let way_rad = bearing_rad(way.push(0.0)) + side * (FRAC_PI_2 + dice.between(-0.6, 0.6));
            let distance_m = dice.between(SCATTER_M.0, SCATTER_M.1);
            (percept.own.position_m + level_direction(way_rad) * distance_m).xy()
        })
    }
}

/// The nearest place out of a known shooter's sight. Against an unseen aircraft, the one with the
/// highest skyline.
fn best_cover_m(terrain: &Terrain, here_m: Vec3, shooter_m: Option<Vec3>) -> Option<Vec2> {
    let ways = |count: u32| {
        (0..count).map(move |step| level_direction(TAU * f64::from(step) / f64::from(count)).xy())
    };
    let places = COVER_SOUGHT_M.into_iter().flat_map(|distance_m| {
        let places = ways(12).map(move |way| terrain.on_ground(here_m.xy() + way * distance_m));
        let is_in_reach = move |it: &Vec3| (it.z - here_m.z).abs() < STEEPEST_GRADE * distance_m;
        places.filter(is_in_reach).filter(|it| terrain.is_drivable(it.xy()))
    });
    if let Some(shooter_m) = shooter_m {
        let is_hidden =
            |place_m: &Vec3| !terrain.line_of_sight(shooter_m, place_m + Vec3::z() * HULL_M);
        return places.into_iter().find(is_hidden).map(|place_m| place_m.xy());
    }
    let skyline = |place_m: Vec3| {
        let grade = |way: Vec2| {
            let each = SKYLINE_M.map(|out_m| {
                (terrain.height_m(place_m.xy() + way * out_m) - place_m.z - HULL_M) / out_m
            });
            each.into_iter().fold(0.0, f64::max)
        };
        ways(6).map(grade).sum::<f64>() / 6.0
    };
    let (grade, best_m) = places.map(|it| (skyline(it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (grade > skyline(here_m) + BETTER_GRADE).then(|| best_m.xy())
}
