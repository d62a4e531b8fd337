//! Where a frightened crew goes when it leaves the road.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::Serialize;

use crate::agents::luck::Luck;
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction};
use crate::seat::conduct::CrewRefuge;
use crate::seat::vocabulary::CrewPlan;
use crate::seat::{CrewBrief, Percept};
use crate::terrain::Terrain;
use crate::terrain::land::{Beam, Cover, Gait};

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
        brief: &CrewBrief,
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
            let (terrain, gait) = (&percept.brief.terrain, brief.gait(&percept.brief.conduct));
            self.cover_m = trees_or_town_m(conduct, terrain, &gait, here_m)
                .or_else(|| best_cover_m(conduct, terrain, &gait, here_m, shooter_m));
        }
    }

    pub fn has_cover(&self) -> bool {
        self.cover_m.is_some()
    }

    pub fn cover_m(&self) -> Option<Vec2> {
        self.cover_m
    }

    /// Off to one side of the road's `way`, by turns along the column.
    pub fn scatter_m(
        &mut self,
        percept: &Percept,
        brief: &CrewBrief,
        way: Vec2,
        luck: &Luck,
    ) -> Vec2 {
        *self.scatter_m.get_or_insert_with(|| {
            let conduct = &percept.brief.conduct.crew.refuge;
            let mut dice = luck.dice("scatter", percept.time_s as u64);
            let side = if percept.team.place.is_multiple_of(2) { 1.0 } else { -1.0 };
            let off_rad = dice.between(-conduct.scatter_spread_rad, conduct.scatter_spread_rad);
            let way_rad = bearing_rad(way.push(0.0)) + side * (FRAC_PI_2 + off_rad);
            let distance_m = dice.between(conduct.scatter_least_m, conduct.scatter_most_m);
            let (terrain, here_m) = (&percept.brief.terrain, percept.own.position_m);
            let to_m = (here_m + level_direction(way_rad) * distance_m).xy();
            let gait = brief.gait(&percept.brief.conduct);
            let walked = terrain.walk(terrain.stance(here_m.xy(), here_m.z), to_m, &gait);
            walked.map_or_else(|stop| stop.at_m.xy(), |_| to_m)
        })
    }
}

fn ways(count: u32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |step| level_direction(TAU * f64::from(step) / f64::from(count)).xy())
}

/// The nearest place in a straight line that is deep among trees, or beside a home.
fn trees_or_town_m(
    conduct: &CrewRefuge,
    terrain: &Terrain,
    gait: &Gait,
    here_m: Vec3,
) -> Option<Vec2> {
    const STEP_M: f64 = 10.0;
    let (land, start) = (terrain.land(), terrain.stance(here_m.xy(), here_m.z));
    let furthest_m = conduct.cover_sought_m.into_iter().fold(0.0, f64::max).min(2_000.0);
    let along = |way: Vec2| {
        let (mut at, mut among_trees_m) = (start, 0.0);
        for step in 1..=(furthest_m / STEP_M) as u32 {
            let to_m = here_m.xy() + way * STEP_M * f64::from(step);
            at = terrain.walk(at, to_m, gait).ok()?;
            among_trees_m =
                if land.ground(to_m) == Cover::Forest { among_trees_m + STEP_M } else { 0.0 };
            let home = land.nearest_building([to_m; 2], conduct.beside_home_m, |_, it| it.is_home);
            if among_trees_m >= conduct.deep_in_trees_m || home.is_some() {
                return Some((step, to_m));
            }
        }
        None
    };
    let found = ways(16).filter(|_| !land.is_bare()).filter_map(along);
    found.min_by_key(|(steps, _)| *steps).map(|(_, to_m)| to_m)
}

/// The nearest place out of a known shooter's sight. Against an unseen aircraft, the one with the
/// highest skyline.
fn best_cover_m(
    conduct: &CrewRefuge,
    terrain: &Terrain,
    gait: &Gait,
    here_m: Vec3,
    shooter_m: Option<Vec3>,
) -> Option<Vec2> {
    let CrewRefuge { cover_sought_m, steepest_grade, skyline_m, better_grade, hull_m, .. } =
        *conduct;
    let start = terrain.stance(here_m.xy(), here_m.z);
    let places = cover_sought_m.into_iter().flat_map(|distance_m| {
        let places = ways(12).map(move |way| terrain.on_ground(here_m.xy() + way * distance_m));
        let is_in_reach = move |it: &Vec3| (it.z - here_m.z).abs() < steepest_grade * distance_m;
        places.filter(is_in_reach).filter(|it| terrain.is_drivable(it.xy()))
    });
    let places = places.filter(|it| terrain.walk(start, it.xy(), gait).is_ok());
    if let Some(shooter_m) = shooter_m {
        let is_hidden =
            |place_m: &Vec3| !terrain.is_clear(shooter_m, place_m + Vec3::z() * hull_m, Beam::Eyes);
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
