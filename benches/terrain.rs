//! The cost of the terrain's queries on the bundled landscape: `cargo bench --bench terrain`.

use std::hint::black_box;

use cpu_time::ProcessTime;
use talkon::geo::{DiceKey, LatLon, Map, Seed, Vec2, Vec3, level_direction};
use talkon::terrain::{HeightGrid, Terrain};

const LINES: u32 = 100_000;

fn main() {
    let start = ProcessTime::now();
    let grid = HeightGrid::bundled("highlands").expect("it is bundled");
    println!("generating the highlands: {:.0?}", start.elapsed());
    let terrain = Terrain::new(grid, Map::new(LatLon::new(43.0, -33.0)));

    let from_air = lines(&terrain, 10_000.0, 4_000.0);
    let from_ground = lines(&terrain, 4_000.0, 2.0);
    let mut clear = from_ground.clone();
    clear.retain(|&[eye_m, target_m]| terrain.line_of_sight(eye_m, target_m));
    let sees = |[eye_m, target_m]: [Vec3; 2]| terrain.line_of_sight(eye_m, target_m);
    time("10 km sight line, air to ground", &from_air, sees);
    time("4 km sight line, ground to ground", &from_ground, sees);
    time("the same, only those that are clear", &clear, sees);
    time("height", &from_air, |[eye_m, _]| terrain.height_m(eye_m.xy()));
    time("highest within 3 km", &from_air, |[eye_m, _]| terrain.highest_within_m(eye_m.xy(), 3e3));
}

/// From an eye `height_m` up to a vehicle `range_m` away, all over the middle of the island.
fn lines(terrain: &Terrain, range_m: f64, height_m: f64) -> Vec<[Vec3; 2]> {
    let mut dice = Seed(1).dice(DiceKey::of("bench"), "lines", 0);
    let line = |_| {
        let target_m = Vec2::new(dice.between(-1e4, 1e4), dice.between(-1e4, 1e4));
        let eye_m = target_m + level_direction(dice.between(0.0, 6.3)).xy() * range_m;
        [(eye_m, height_m), (target_m, 2.0)].map(|(at, up)| terrain.on_ground(at) + Vec3::z() * up)
    };
    (0..LINES).map(line).collect()
}

fn time<T>(what: &str, lines: &[[Vec3; 2]], query: impl Fn([Vec3; 2]) -> T) {
    let start = ProcessTime::now();
    for &line in lines {
        black_box(query(line));
    }
    println!("{what}: {} ns", start.elapsed().as_nanos() / lines.len() as u128);
}
