//! Makes convoy missions on any map, from a seed: a stretch of road between two places, and a JTAC
//! who may or may not see enough of it.

use std::f64::consts::TAU;

use talkon::geo::units::METRES_PER_FOOT;
use talkon::geo::{Dice, DiceKey, Seed, Vec2, Vec3, level_direction};
use talkon::terrain::Terrain;
use talkon::terrain::land::{Beam, Cover, LineKind, in_steps_m};

pub const ENOUGH_ROAD_M: f64 = 1_000.0;
const POSTS: usize = 150;
const ROUTE_M: std::ops::Range<f64> = 6_000.0..12_000.0;
const STEP_M: f64 = 25.0;
const JTAC_REACH_M: f64 = 5_000.0;
/// `rules.civilian_clearance_m`.
const CLEAR_M: f64 = 150.0;

pub struct RoadMission {
    /// It has no `terrain` or `map` key.
    pub text: String,
    /// The road that is clear of homes and in the JTAC's sight, in all.
    pub open_m: f64,
}

pub fn generate(terrain: &Terrain, seed: u64) -> RoadMission {
    let mut dice = Seed(seed).dice(DiceKey::of("generator"), "road mission", 0);
    // Two missions in three insist on a kilometre of open road. Most of Andorra's is built up.
    let least_open_m = if dice.chance(0.67) { ENOUGH_ROAD_M } else { 0.0 };
    let stages = std::iter::repeat_with(|| stage(terrain, &mut dice)).flatten();
    let (ends_m, road_m, post_m, open_m) = { stages }.find(|it| it.3 >= least_open_m).unwrap();
    let at = |point_m: Vec2| {
        let place = terrain.map().lat_lon(point_m);
        format!("[{:.6}, {:.6}]", place.lat_deg, place.lon_deg)
    };
    let (middle_m, from_rad) = (road_m[road_m.len() / 2].xy(), dice.between(0.0, TAU));
    let out = level_direction(from_rad).xy();
    let altitude_ft =
        ((terrain.highest_within_m(middle_m, 25_000.0) + 1500.0) / METRES_PER_FOOT).max(16_000.0);
    let text = format!(
        "duration_s = 2400\npeople = {{ error = \"none\" }}\n\
         objective = {{ stop = \"Column\", losses = 3 }}\n\
         weather = {{ wind_from_deg = {:.0}, wind_kt = {:.0} }}\n\
         [flights.Talon]\nside = \"blue\"\nat = {}\nhold = {}\naltitude_ft = {altitude_ft:.0}\n\
         speed_kt = 310\nheading_deg = {:.0}\n\
         [jtacs.Anvil]\nside = \"blue\"\nat = {}\n\
         [groups.Column]\nside = \"red\"\nspeed_kmh = 18\nspacing_m = 100\n\
         units = [\"tank\", \"tank\", \"tank\", \"apc\", \"apc\", \"truck\"]\n\
         route = {{ by_road = [{}, {}] }}\n",
        dice.between(0.0, 359.0),
        dice.between(0.0, 30.0),
        at(middle_m + out * 24_000.0),
        at(middle_m + out * 15_000.0),
        (from_rad.to_degrees() + 180.0) % 360.0,
        at(post_m),
        at(ends_m[0]),
        at(ends_m[1]),
    );
    RoadMission { text, open_m }
}

/// A road, and the best of some posts beside it.
fn stage(terrain: &Terrain, dice: &mut Dice) -> Option<([Vec2; 2], Vec<Vec3>, Vec2, f64)> {
    let (ends_m, road_m) = road(terrain, dice)?;
    let has_no_home = |at_m: &&Vec3| {
        terrain.land().nearest_building([at_m.xy(); 2], CLEAR_M, |_, _| true).is_none()
    };
    let clear_m = Vec::from_iter(road_m.iter().filter(has_no_home).map(|it| it + Vec3::z() * 1.8));
    let posts = (0..POSTS).filter_map(|_| post(terrain, &road_m, &clear_m, dice));
    let (post_m, open_m) = posts.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((ends_m, road_m, post_m, open_m))
}

/// Two points of main roads, and the way between them in even steps.
fn road(terrain: &Terrain, dice: &mut Dice) -> Option<([Vec2; 2], Vec<Vec3>)> {
    let land = terrain.land();
    let main = land.features().roads().filter(|it| it.kind == LineKind::MainRoad);
    let points_m = Vec::from_iter(main.flat_map(|it| it.points_m.iter()));
    let ends_m = [(); 2].map(|()| points_m[dice.between(0.0, points_m.len() as f64) as usize].xy());
    let is_near = (ends_m[1] - ends_m[0]).norm() < ROUTE_M.end;
    let route_m = is_near.then(|| land.route_m(&ends_m, 1.0).ok())??;
    let (mut along_m, mut last_m, mut road_m) = (0.0, ends_m[0], Vec::new());
    for at_m in in_steps_m(&route_m, 2.0) {
        along_m += (at_m - std::mem::replace(&mut last_m, at_m)).norm();
        if along_m >= STEP_M * road_m.len() as f64 {
            road_m.push(land.nearest_road(at_m, 2.0)?.1);
        }
    }
    ROUTE_M.contains(&along_m).then_some((ends_m, road_m))
}

/// On open ground, well back from the road, with how much of `clear_m` it sees.
fn post(
    terrain: &Terrain,
    road_m: &[Vec3],
    clear_m: &[Vec3],
    dice: &mut Dice,
) -> Option<(Vec2, f64)> {
    let beside_m = road_m[dice.between(0.0, road_m.len() as f64) as usize].xy();
    let post_m =
        beside_m + level_direction(dice.between(0.0, TAU)).xy() * dice.between(700.0, 3000.0);
    let is_back = road_m.iter().all(|it| (it.xy() - post_m).norm() > 600.0);
    (is_back && terrain.land().ground(post_m) == Cover::Open).then_some(())?;
    let eye_m = terrain.surface_m(post_m) + Vec3::z() * 1.35;
    let is_seen = |at_m: &&Vec3| {
        (*at_m - eye_m).norm() < JTAC_REACH_M && terrain.is_clear(eye_m, **at_m, Beam::Eyes)
    };
    Some((post_m, STEP_M * clear_m.iter().filter(is_seen).count() as f64))
}
