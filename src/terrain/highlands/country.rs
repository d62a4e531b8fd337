//! The island's rivers, roads and forests.

use std::f64::consts::TAU;

use pathfinding::directed::dijkstra::dijkstra_all;
use rustc_hash::FxHashMap;

use super::noise::{layered, smooth, white};
use super::{AIRFIELD_KM, WIDTH_KM, plan, settlements};
use crate::geo::math::square;
use crate::geo::{LatLon, Vec2, level_direction};
use crate::terrain::Terrain;
use crate::terrain::land::{
    Area, Bounds, Cover, Features, Level, Line, LineKind, Polygon, Size, crossing, in_steps_m,
};

/// Roads are laid out on a grid of this many squares a side.
const SQUARES: i32 = 180;
const TOWN_KM: Vec2 = Vec2::new(17.0, 2.5);
const VILLAGES: usize = 22;
const VILLAGES_APART_M: f64 = 5_000.0;
const TREE_LINE_M: f64 = 1_250.0;
/// Woods are sown on a grid this many a side, and run together where they are thick.
const WOODS: u32 = 130;

pub fn features(terrain: &Terrain) -> Features {
    let mut land = Features { is_generated: true, ..Features::default() };
    for (name, line_km) in ["Aune", "Lyd"].into_iter().zip(plan::rivers_km()) {
        let line_m = line_km.into_iter().map(|at_km| terrain.on_ground(place_m(terrain, at_km)));
        let line_m = Vec::from_iter(line_m.take_while(|at_m| at_m.z > 0.0));
        // In short reaches, so that a mission's route can have a ford in one.
        let reaches =
            (0..line_m.len() - 1).step_by(5).map(|from| &line_m[from..line_m.len().min(from + 6)]);
        land.lines.extend(reaches.map(|it| Line::new(name.into(), LineKind::River, it.to_vec())));
    }
    let (roads_m, sites_m) = roads_m(terrain);
    for road_m in roads_m {
        lay(terrain, &mut land, LineKind::MainRoad, &road_m);
    }
    for (number, site_m) in (0..).zip(sites_m) {
        let size = if number == 0 { Size::Town } else { Size::Village };
        settlements::found(terrain, &mut land, number, size, site_m);
    }
    land.areas = (0..WOODS * WOODS).filter_map(|it| wood(terrain, &land, it)).collect();
    land
}

fn place_m(terrain: &Terrain, at_km: Vec2) -> Vec2 {
    let (low, high) = (terrain.grid().south_west(), terrain.grid().north_east());
    let across = (at_km / WIDTH_KM).add_scalar(0.5);
    let lat_deg = low.lat_deg + across.y * (high.lat_deg - low.lat_deg);
    terrain
        .map()
        .project(LatLon::new(lat_deg, low.lon_deg + across.x * (high.lon_deg - low.lon_deg)))
}

fn is_by_the_airfield(at_km: Vec2) -> bool {
    (at_km - AIRFIELD_KM).abs().component_div(&Vec2::new(3.2, 1.3)).amax() < 1.0
}

/// The easiest way to the town from each village, and where they all are, the town first.
fn roads_m(terrain: &Terrain) -> (Vec<Vec<Vec2>>, Vec<Vec2>) {
    let at_km = |node: i32| {
        let across =
            Vec2::new((node % SQUARES).into(), (node / SQUARES).into()) / f64::from(SQUARES);
        across.add_scalar(-0.5) * WIDTH_KM
    };
    let nodes = 0..SQUARES * SQUARES;
    let ground_m =
        Vec::from_iter(nodes.clone().map(|it| terrain.on_ground(place_m(terrain, at_km(it)))));
    let (ground_m, around) = (&ground_m, [1, SQUARES + 1, SQUARES, SQUARES - 1]);
    // The sea goes all round, so a square of land has eight neighbours.
    let is_open = |node: i32| ground_m[node as usize].z > 3.0 && !is_by_the_airfield(at_km(node));
    let grades = |node: i32| {
        around.into_iter().flat_map(move |by| [node - by, node + by]).map(move |next| {
            let line_m = ground_m[next as usize] - ground_m[node as usize];
            (next, line_m.xy().norm(), line_m.z.abs() / line_m.xy().norm())
        })
    };
    let is_level =
        |node: &i32| is_open(*node) && grades(*node).filter(|it| it.2 < 0.07).count() > 5;
    let mut level = Vec::from_iter(nodes.filter(is_level));
    let from_town_m = |node: &&i32| ((at_km(**node) - TOWN_KM).norm() * 1000.0) as u32;
    let town = *level.iter().min_by_key(from_town_m).expect("the valley has a floor");
    let ways = dijkstra_all(&town, |&node| {
        let easy = grades(node).filter(|&(next, _, grade)| grade < 0.3 && is_open(next));
        easy.map(|(next, length_m, grade)| (next, (length_m * (1.0 + square(grade / 0.05))) as u32))
    });
    level.sort_by_cached_key(|&node| white(node as u32, 41).to_bits());
    let mut sites = vec![town];
    for node in level.into_iter().filter(|node| ways.contains_key(node)) {
        let apart_m = |site: &i32| (ground_m[*site as usize] - ground_m[node as usize]).norm();
        if sites.len() <= VILLAGES && sites.iter().all(|site| apart_m(site) > VILLAGES_APART_M) {
            sites.push(node);
        }
    }
    let homeward = |from: i32| std::iter::successors(Some(from), |node| Some(ways.get(node)?.0));
    let mut arrivals: FxHashMap<i32, u32> = sites.iter().map(|&site| (site, 2)).collect();
    for &site in &sites {
        for node in homeward(site).skip(1) {
            let count = arrivals.entry(node).or_default();
            *count += 1;
            if *count > 1 {
                break;
            }
        }
    }
    let mut junctions = Vec::from_iter(arrivals.iter().filter(|it| *it.1 > 1).map(|it| *it.0));
    junctions.sort_unstable();
    let road_m = |&from: &i32| {
        let length = homeward(from).skip(1).position(|node| arrivals[&node] > 1)?;
        let line_m = homeward(from).take(length + 2).map(|node| ground_m[node as usize].xy());
        Some(rounded_off_m(&rounded_off_m(&Vec::from_iter(line_m))))
    };
    let sites_m = sites.iter().map(|&site| ground_m[site as usize].xy());
    (junctions.iter().filter_map(road_m).collect(), sites_m.collect())
}

/// Cuts each corner (Chaikin). The ends stay.
fn rounded_off_m(line_m: &[Vec2]) -> Vec<Vec2> {
    let cuts_m =
        line_m.array_windows().flat_map(|[from, to]| [0.25, 0.75].map(|it| from.lerp(to, it)));
    line_m.first().copied().into_iter().chain(cuts_m).chain(line_m.last().copied()).collect()
}

/// On the ground, with a bridge wherever it meets a river.
pub(super) fn lay(terrain: &Terrain, land: &mut Features, kind: LineKind, line_m: &[Vec2]) {
    const LEG_M: f64 = 40.0;
    let points_m = Vec::from_iter(in_steps_m(line_m, LEG_M).map(|it| terrain.on_ground(it)));
    let whole = Bounds::of(line_m.iter().copied());
    let rivers = land.lines.iter().filter(|it| !it.kind.is_road() && it.bounds.meets(&whole));
    let rivers = Vec::from_iter(rivers);
    let levels = Vec::from_iter(points_m.array_windows().map(|[from_m, to_m]| {
        let leg_m = [from_m.xy(), to_m.xy()];
        let near = rivers.iter().filter(|it| it.bounds.meets(&Bounds::of(leg_m)));
        let crosses = near.flat_map(|it| it.legs_m()).any(|it| crossing(it, leg_m).is_some());
        if crosses { Level::Bridge } else { Level::Ground }
    }));
    let mut first = 0;
    for alike in levels.chunk_by(|a, b| a == b) {
        let stretch_m = points_m[first..=first + alike.len()].iter().copied();
        land.lines.push(Line { level: alike[0], ..Line::new("".into(), kind, stretch_m) });
        first += alike.len();
    }
}

/// On hillsides below the tree line, leaving the valley floors and the plain to be farmed.
fn wood(terrain: &Terrain, land: &Features, number: u32) -> Option<Area> {
    const CORNERS: u32 = 14;
    let luck = |salt| f64::from(white(number, salt));
    let square =
        Vec2::new(f64::from(number % WOODS) + luck(51), f64::from(number / WOODS) + luck(52));
    let at_km = (square / f64::from(WOODS)).add_scalar(-0.5) * WIDTH_KM;
    let centre_m = place_m(terrain, at_km);
    let can_grow = |at_m: Vec2| (8.0..TREE_LINE_M).contains(&terrain.height_m(at_m));
    let slope =
        (can_grow(centre_m) && !is_by_the_airfield(at_km)).then(|| terrain.slope(centre_m))?;
    let thickness = layered(at_km / 4.0, 2, 7) + slope.min(0.25) * 1.6 - 0.25;
    let radius_m = match thickness {
        0.0.. => 330.0 + 500.0 * thickness.min(0.35),
        _ if luck(53) < 0.1 => 70.0 + 110.0 * luck(54),
        _ => return None,
    };
    let mut settlements = land.settlements.iter();
    settlements.all(|it| (it.centre_m - centre_m).norm() > 1.3 * radius_m + 550.0).then_some(())?;
    let corner_m = |corner: u32| {
        let way = level_direction(TAU * (f64::from(corner) + luck(55)) / f64::from(CORNERS)).xy();
        let ragged = 1.0 + 0.3 * smooth(at_km * 7.0 + way * 1.7, 56);
        let tries_m = [1.0, 0.7, 0.45, 0.2].map(|share| centre_m + way * radius_m * ragged * share);
        tries_m.into_iter().find(|it| can_grow(*it)).unwrap_or(centre_m + way * 10.0)
    };
    let outline = Polygon::new([(0..CORNERS).map(corner_m).collect()]);
    Some(Area { name: "".into(), cover: Cover::Forest, outline, is_drawn: false })
}
