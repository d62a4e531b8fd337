//! Where a frightened crew goes when it leaves the road.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::Serialize;

use crate::agents::luck::Luck;
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction};
use crate::seat::Percept;
use crate::seat::conduct::CrewRefuge;
use crate::seat::vocabulary::CrewPlan;
use crate::terrain::Terrain;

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
        let (here_m, conduct) = (percept.own.position_m, &percept.brief.conduct.crew.refuge);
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
            .is_none_or(|then_m| (then_m - here_m.xy()).norm() > conduct.look_again_m)
        {
            self.looked_from_m = Some(here_m.xy());
            let shooter_m = percept.sights.incoming.map(|shot| shot.from_m);
            self.cover_m = best_cover_m(conduct, terrain, here_m, shooter_m);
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
            let conduct = &percept.brief.conduct.crew.refuge;
            let mut dice = luck.dice("scatter", percept.time_s as u64);
            let side = if percept.team.place.is_multiple_of(2) { 1.0 } else { -1.0 };
            let off_rad = dice.between(-conduct.scatter_spread_rad, conduct.scatter_spread_rad);
            let way_rad = bearing_rad(way.push(0.0)) + side * (FRAC_PI_2 + off_rad);
            let distance_m = dice.between(conduct.scatter_least_m, conduct.scatter_most_m);
            (percept.own.position_m + level_direction(way_rad) * distance_m).xy()
        })
    }
}

/// The nearest place out of a known shooter's sight. Against an unseen aircraft, the one with the
/// highest skyline.
fn best_cover_m(
    conduct: &CrewRefuge,
    terrain: &Terrain,
    here_m: Vec3,
    shooter_m: Option<Vec3>,
) -> Option<Vec2> {
    let CrewRefuge { cover_sought_m, steepest_grade, skyline_m, better_grade, hull_m, .. } =
        *conduct;
    let ways = |count: u32| {
        (0..count).map(move |step| level_direction(TAU * f64::from(step) / f64::from(count)).xy())
    };
    let places = cover_sought_m.into_iter().flat_map(|distance_m| {
        let places = ways(12).map(move |way| terrain.on_ground(here_m.xy() + way * distance_m));
        let is_in_reach = move |it: &Vec3| (it.z - here_m.z).abs() < steepest_grade * distance_m;
        places.filter(is_in_reach).filter(|it| terrain.is_drivable(it.xy()))
    });
    if let Some(shooter_m) = shooter_m {
        let is_hidden =
            |place_m: &Vec3| !terrain.line_of_sight(shooter_m, place_m + Vec3::z() * hull_m);
        return places.into_iter().find(is_hidden).map(|place_m| place_m.xy());
    }
    let skyline = |place_m: Vec3| {
        let grade = |way: Vec2| {
            let each = skyline_m.map(|out_m| {
                (terrain.height_m(place_m.xy() + way * out_m) - place_m.z - hull_m) / out_m
            });
            each.into_iter().fold(0.0, f64::max)
        };
        ways(6).map(grade).sum::<f64>() / 6.0
    };
    let (grade, best_m) = places.map(|it| (skyline(it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (grade > skyline(here_m) + better_grade).then(|| best_m.xy())
}
