//! Makes convoy missions on any terrain, from a seed: a road along a valley, a JTAC who may or may
//! not see it, houses beside it, and any wind and direction.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::sync::Arc;

use talkon::geo::units::METRES_PER_FOOT;
use talkon::geo::{Dice, DiceKey, LatLon, Map, Seed, Vec2, Vec3, level_direction};
use talkon::terrain::{HeightGrid, Terrain};

const LEG_M: f64 = 400.0;
pub const LEGS: usize = 24;
const JTAC_REACH_M: f64 = 5000.0;

pub struct Generated {
    /// It has no `terrain` key.
    pub text: String,
    /// Between the highest and the lowest ground within 3 km of the route.
    pub relief_m: f64,
    /// The share of the route that the JTAC can see, near enough to identify.
    pub share_seen: f64,
}

pub fn centred(grid: &Arc<HeightGrid>) -> Terrain {
    let (south_west, north_east) = (grid.south_west(), grid.north_east());
    let middle = LatLon::new(
        (south_west.lat_deg + north_east.lat_deg) / 2.0,
        (south_west.lon_deg + north_east.lon_deg) / 2.0,
    );
    Terrain::new(Arc::clone(grid), Map::new(middle))
}

pub fn generate(grid: &Arc<HeightGrid>, seed: u64) -> Generated {
    let terrain = centred(grid);
    let mut dice = Seed(seed).dice(DiceKey::of("generator"), "mission", 0);
    // Two missions in three insist on mountains, and one JTAC in eight is put just anywhere.
    let least_relief_m = if dice.chance(0.67) { 500.0 } else { 0.0 };
    let sites = if dice.chance(0.125) { 1 } else { 250 };
    let mut best = None;
    for _ in 0..300 {
        let Some(route_m) = find_road(&terrain, &mut dice) else { continue };
        let relief_m = relief_m(&terrain, &route_m);
        if relief_m < least_relief_m && best.is_some() {
            continue;
        }
        let (jtac_m, share_seen) = find_post(&terrain, &route_m, sites, &mut dice);
        best = Some((route_m, jtac_m, relief_m, share_seen));
        if relief_m >= least_relief_m && (sites == 1 || share_seen >= 2.0 / 3.0) {
            break;
        }
    }
    let (route_m, jtac_m, relief_m, share_seen) = best.expect("the terrain has land to drive on");
    Generated { text: write_mission(&terrain, &route_m, jtac_m, &mut dice), relief_m, share_seen }
}

/// Follows the lowest, easiest ground from a random start, and drives it either way.
pub fn find_road(terrain: &Terrain, dice: &mut Dice) -> Option<Vec<Vec2>> {
    let half_m = terrain.map().project(terrain.grid().north_east()) - Vec2::repeat(6000.0);
    let mut here_m =
        Vec2::new(dice.between(-half_m.x, half_m.x), dice.between(-half_m.y, half_m.y));
    let mut heading_rad = dice.between(0.0, TAU);
    let mut route_m = Vec::new();
    // The first legs only find the valley floor.
    for leg in 0..LEGS + 7 {
        let step_m = |heading_rad: f64| here_m + level_direction(heading_rad).xy() * LEG_M;
        let cost_m = |turn: i32| {
            terrain.height_m(step_m(heading_rad + 0.2 * f64::from(turn))) + f64::from(turn.abs())
        };
        let turn = (-3..=3).min_by(|&a, &b| cost_m(a).total_cmp(&cost_m(b)))?;
        heading_rad += 0.2 * f64::from(turn);
        let next_m = step_m(heading_rad);
        let steep = (terrain.height_m(next_m) - terrain.height_m(here_m)).abs() > 0.2 * LEG_M;
        here_m = next_m;
        if leg >= 6 {
            let doubles_back = route_m
                .iter()
                .rev()
                .skip(3)
                .any(|earlier_m: &Vec2| (earlier_m - here_m).norm() < 2.0 * LEG_M);
            if steep
                || doubles_back
                || terrain.height_m(here_m) < 2.0
                || here_m.x.abs() > half_m.x
                || here_m.y.abs() > half_m.y
            {
                return None;
            }
            route_m.push(here_m);
        }
    }
    if dice.chance(0.5) {
        route_m.reverse();
    }
    Some(route_m)
}

fn relief_m(terrain: &Terrain, route_m: &[Vec2]) -> f64 {
    let offsets_m = (0..36).map(|step| {
        level_direction(f64::from(step) * TAU / 12.0).xy() * f64::from(step / 12 + 1) * 1000.0
    });
    let around_m = route_m.iter().flat_map(|point_m| {
        offsets_m.clone().chain([Vec2::zeros()]).map(move |offset_m| point_m + offset_m)
    });
    let (low_m, high_m) = around_m
        .map(|point_m| terrain.height_m(point_m))
        .fold((f64::MAX, f64::MIN), |(low_m, high_m), height_m| {
            (low_m.min(height_m), high_m.max(height_m))
        });
    high_m - low_m
}

/// Tries up to `sites` random posts well back from the road, and stops at one that sees two thirds.
pub fn find_post(
    terrain: &Terrain,
    route_m: &[Vec2],
    sites: usize,
    dice: &mut Dice,
) -> (Vec2, f64) {
    let samples_m: Vec<Vec3> = route_m
        .windows(2)
        .flat_map(|leg| {
            [0.25, 0.75]
                .map(|along| terrain.on_ground(leg[0].lerp(&leg[1], along)) + Vec3::z() * 1.8)
        })
        .collect();
    let mut post = || loop {
        let beside_m = route_m[dice.between(6.0, 19.0) as usize];
        let post_m =
            beside_m + level_direction(dice.between(0.0, TAU)).xy() * dice.between(700.0, 3000.0);
        if samples_m.iter().all(|sample_m| (sample_m.xy() - post_m).norm() > 600.0) {
            let eye_m = terrain.on_ground(post_m) + Vec3::z() * 1.5;
            let seen = samples_m.iter().filter(|&&to_m| {
                (to_m - eye_m).norm() <= JTAC_REACH_M && terrain.line_of_sight(eye_m, to_m)
            });
            break (post_m, seen.count() as f64 / samples_m.len() as f64);
        }
    };
    let mut tried = post();
    for _ in 1..sites {
        if tried.1 < 2.0 / 3.0 {
            tried = post();
        }
    }
    tried
}

fn write_mission(terrain: &Terrain, route_m: &[Vec2], jtac_m: Vec2, dice: &mut Dice) -> String {
    let at = |point_m: Vec2| {
        let place = terrain.map().lat_lon(point_m);
        format!("[{:.5}, {:.5}]", place.lat_deg, place.lon_deg)
    };
    let (middle_m, from_rad) = (route_m[LEGS / 2], dice.between(0.0, TAU));
    let out = level_direction(from_rad).xy();
    let altitude_ft =
        ((terrain.highest_within_m(middle_m, 25_000.0) + 1500.0) / METRES_PER_FOOT).max(16_000.0);
    let route: Vec<String> = route_m.iter().map(|&point_m| at(point_m)).collect();
    let friendlies_m = route_m[LEGS] + (route_m[LEGS] - route_m[LEGS - 1]) * 3.0;
    let mut text = format!(
        "duration_s = 2400\npeople = {{ error = \"none\" }}\nobjective = {{ stop = \"Column\", losses = 3 }}\n\
         weather = {{ wind_from_deg = {:.0}, wind_kt = {:.0} }}\n\
         [flights.Talon]\nside = \"blue\"\nat = {}\nhold = {}\naltitude_ft = {altitude_ft:.0}\n\
         speed_kt = 310\nheading_deg = {:.0}\n\
         [jtacs.Anvil]\nside = \"blue\"\nat = {}\n\
         [groups.Friends]\nside = \"blue\"\nunits = [\"tank\", \"apc\", \"apc\"]\nat = {}\n\
         [groups.Column]\nside = \"red\"\nspeed_kmh = 18\nspacing_m = 100\nroute = [{}]\n\
         units = [\"tank\", \"tank\", \"tank\", \"apc\", \"apc\", \"truck\"]\n",
        dice.between(0.0, 359.0),
        dice.between(0.0, 30.0),
        at(middle_m + out * 24_000.0),
        at(middle_m + out * 15_000.0),
        (from_rad.to_degrees() + 180.0) % 360.0,
        at(jtac_m),
        at(friendlies_m),
        route.join(", "),
    );
    for (name, houses) in [("Village", 4), ("Farm", 1), ("Cottage", 1)] {
        let beside_m = route_m[dice.between(1.0, LEGS as f64) as usize];
        let place =
            at(beside_m + level_direction(dice.between(0.0, TAU)).xy() * dice.between(20.0, 120.0));
        let units = vec!["\"house\""; houses].join(", ");
        writeln!(text, "[groups.{name}]\nside = \"neutral\"\nunits = [{units}]\nat = {place}")
            .unwrap();
    }
    text
}
