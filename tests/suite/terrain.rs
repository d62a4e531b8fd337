use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use talkon::geo::math::{lerp, sin, square};
use talkon::geo::wgs84::MEAN_RADIUS_M;
use talkon::geo::{Dice, DiceKey, LatLon, Map, Seed, Vec2, Vec3, level_direction};
use talkon::terrain::{HeightGrid, Terrain};
use xxhash_rust::xxh3::xxh3_64;

const ORIGIN: LatLon = LatLon { lat_deg: 44.1, lon_deg: 10.1 };

/// Ground about 16 by 22 km around the map's origin.
fn terrain(height_m: impl Fn(Vec2) -> f64) -> Terrain {
    let map = Map::new(ORIGIN);
    let corner = LatLon::new(44.0, 10.0);
    let grid = HeightGrid::from_fn(corner, 0.001, 202, 199, |place| height_m(map.project(place)));
    Terrain::new(Arc::new(grid), map)
}

fn hills() -> Terrain {
    terrain(|at| {
        300.0
            + 200.0 * sin(at.x / 900.0) * sin(at.y / 1300.0)
            + 25.0 * sin(at.x / 70.0 + at.y / 95.0)
    })
}

fn highlands() -> Terrain {
    Terrain::new(HeightGrid::bundled("highlands").unwrap(), Map::new(LatLon::new(43.0, -33.0)))
}

fn dice() -> Dice {
    Seed(1).dice(DiceKey::of("terrain"), "test", 0)
}

/// Anywhere on the grid or some way past its edge.
fn anywhere(dice: &mut Dice) -> Vec2 {
    Vec2::new(dice.between(-12_000.0, 12_000.0), dice.between(-14_000.0, 14_000.0))
}

fn above(terrain: &Terrain, point_m: Vec2, height_m: f64) -> Vec3 {
    terrain.on_ground(point_m) + Vec3::z() * height_m
}

/// The line's least height over the ground up to `until`, found the slow way.
fn least_clearance_m(terrain: &Terrain, from_m: Vec3, to_m: Vec3, until: f64) -> f64 {
    let length_m = (to_m - from_m).xy().norm();
    let steps = (length_m * until) as u32 + 1;
    let clearances_m = (0..=steps).map(|step| {
        let along = until * f64::from(step) / f64::from(steps);
        let bulge_m = square(length_m) * along * (1.0 - along) / (2.0 * MEAN_RADIUS_M);
        let point_m = from_m.lerp(&to_m, along);
        point_m.z - bulge_m - terrain.height_m(point_m.xy())
    });
    clearances_m.fold(f64::MAX, f64::min)
}

#[test]
fn sight_lines_and_hits_agree_with_a_walk_along_the_line() {
    let (terrain, mut dice) = (hills(), dice());
    let mut seen = 0;
    for line in 0..1500 {
        let from_m = above(&terrain, anywhere(&mut dice), dice.between(2.0, 900.0));
        // Every fifth line runs along the grid's columns or rows, where a march may stall.
        let bearing_rad = match line % 5 {
            0 => f64::from(line / 5 * 90).to_radians(),
            _ => dice.between(0.0, 6.3),
        };
        let reach_m = level_direction(bearing_rad).xy() * dice.between(10.0, 12_000.0);
        let to_m = above(&terrain, from_m.xy() + reach_m, dice.between(1.0, 3.0));

        let clear = terrain.line_of_sight(from_m, to_m);
        let clearance_m = least_clearance_m(&terrain, from_m, to_m, 1.0);
        assert!(clear == (clearance_m > 0.0) || clearance_m.abs() < 0.4, "{from_m} {to_m}");
        assert_eq!(clear, terrain.line_of_sight(to_m, from_m));
        assert_eq!(clear, terrain.first_hit(from_m, to_m).is_none());
        seen += u32::from(clear);

        if let Some(hit_m) = terrain.first_hit(from_m, to_m) {
            let until = (hit_m - from_m).xy().norm() / reach_m.norm();
            assert!(least_clearance_m(&terrain, from_m, to_m, until).abs() < 0.4, "{hit_m}");
        }
    }
    assert!((300..1200).contains(&seen), "{seen} lines were clear");
}

#[test]
fn a_ridge_one_post_wide_hides_what_is_behind_it() {
    let terrain = terrain(|at| if at.x.abs() < 40.0 { 100.0 } else { 0.0 });
    for north_m in [-30_000.0, -3_000.0, 0.0, 777.0] {
        let sees = |height_m| {
            let [west, east] = [-2_000.0, 3_000.0].map(|x| Vec3::new(x, north_m + x, height_m));
            terrain.line_of_sight(west, east)
        };
        assert!(!sees(100.0) && sees(102.0));
    }
}

#[test]
fn the_sea_hides_what_is_over_the_horizon() {
    let sea = terrain(|_| 0.0);
    // Two observers 10 m up each have a horizon 11.29 km away.
    let sees = |km: f64| sea.line_of_sight(Vec3::z() * 10.0, Vec3::new(km * 1000.0, 0.0, 10.0));
    assert!(sees(22.5) && !sees(22.7));
}

#[test]
fn a_point_on_the_ground_is_seen_from_above_and_one_under_it_is_not() {
    let (terrain, mut dice) = (hills(), dice());
    for _ in 0..2000 {
        let spot_m = terrain.on_ground(anywhere(&mut dice));
        let eye_m = spot_m + Vec3::new(dice.normal(), dice.normal(), 6.0) * 800.0;
        assert!(terrain.line_of_sight(eye_m, spot_m));
        let hit_m = terrain.first_hit(eye_m, spot_m + (spot_m - eye_m) * 0.01).unwrap();
        assert!((hit_m - spot_m).norm() < 0.1);
        assert!(terrain.first_hit(spot_m + Vec3::z(), spot_m - Vec3::z()).is_some());
    }
}

#[test]
fn lines_that_are_not_finite_come_to_an_end() {
    let terrain = hills();
    let buried_m = Vec3::new(0.0, 0.0, -50.0);
    for odd in [f64::NAN, f64::INFINITY, -1e300] {
        terrain.first_hit(Vec3::new(odd, 5.0, 200.0), buried_m);
        terrain.first_hit(Vec3::new(5.0, 5.0, odd), buried_m);
    }
    assert!(terrain.first_hit(buried_m, buried_m).is_some());
}

#[test]
fn the_highest_ground_nearby_is_a_bound_and_a_tight_one() {
    let (terrain, mut dice) = (hills(), dice());
    for _ in 0..300 {
        let (centre_m, radius_m) = (anywhere(&mut dice), dice.between(0.0, 3_000.0));
        let bound_m = terrain.highest_within_m(centre_m, radius_m);
        for _ in 0..300 {
            let out_m = level_direction(dice.between(0.0, 6.3)) * radius_m * dice.uniform().sqrt();
            assert!(terrain.height_m(centre_m + out_m.xy()) <= bound_m);
        }
    }
    let slope = self::terrain(|at| at.x / 10.0);
    assert!((100.0..160.0).contains(&slope.highest_within_m(Vec2::zeros(), 1_000.0)));
}

#[test]
fn ground_carries_on_past_the_edge_and_its_normal_leans_downhill() {
    let slope = terrain(|at| at.x / 10.0);
    assert!((slope.normal(Vec2::zeros()) - Vec3::new(-0.1, 0.0, 1.0).normalize()).norm() < 1e-4);
    let grid = slope.grid();
    let edge_m = grid.height_m(LatLon::new(44.1, grid.north_east().lon_deg));
    assert!(edge_m > 700.0);
    assert_eq!(grid.height_m(LatLon::new(44.1, 12.0)), edge_m);
}

fn write_tile(folder: &Path, name: &str, cells: u32, height_m: fn(f64, f64) -> f64) -> PathBuf {
    let fraction = |post: u32| f64::from(post) / f64::from(cells);
    let posts = (0..=cells).rev().flat_map(|row| (0..=cells).map(move |column| (column, row)));
    let heights = posts.map(|(column, row)| height_m(fraction(column), fraction(row)).round());
    let path = folder.join(name);
    fs::write(&path, heights.flat_map(|m| (m as i16).to_be_bytes()).collect::<Vec<_>>()).unwrap();
    path
}

#[test]
fn tiles_of_either_spacing_join_across_the_180th_meridian() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = [
        write_tile(folder.path(), "s17w180.hgt", 1200, |east, north| 3600.0 * (1.0 + east + north)),
        write_tile(folder.path(), "S17E179.SRTMGL1.hgt", 3600, |east, north| {
            3600.0 * (east + north)
        }),
    ];
    let grid = HeightGrid::read(&tiles).unwrap();
    for (lon_deg, height_m) in [(179.5, 2700.0), (180.0, 4500.0), (-179.9, 4860.0)] {
        let place = LatLon::new(-16.75, lon_deg);
        assert!(grid.contains(place));
        assert!((grid.height_m(place) - height_m).abs() < 0.01, "{lon_deg}");
    }
    assert!(!grid.contains(LatLon::new(-16.75, -178.9)));
}

#[test]
fn a_void_in_a_slope_is_filled_with_the_slope() {
    let folder = tempfile::tempdir().unwrap();
    let tile = write_tile(folder.path(), "N10E020.hgt", 1200, |east, north| {
        let void = square(east - 0.5) + square(north - 0.5) < square(0.05);
        if void { f64::from(i16::MIN) } else { 12_000.0 * east }
    });
    let grid = HeightGrid::read(&[tile]).unwrap();
    for step in 0..=200 {
        let east = lerp(0.44, 0.56, f64::from(step) / 200.0);
        let error_m = grid.height_m(LatLon::new(10.51, 20.0 + east)) - 12_000.0 * east;
        assert!(error_m.abs() < 12.0, "{error_m} m out at {east}, in a fall of 1,200 m");
    }
}

#[test]
fn bad_tiles_are_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let tile = |name: &str, cells| write_tile(folder.path(), name, cells, |_, _| 0.0);
    for (paths, cause) in [
        (vec![folder.path().join("N01E001.hgt")], "cannot read"),
        (vec![tile("N02E001.hgt", 10)], "242 bytes"),
        (vec![tile("höhe.hgt", 10)], "does not say where"),
        (vec![tile("N03E001.zip", 10)], "cannot unzip"),
        (vec![tile("N03E001.asc", 10)], "not a kind of terrain file"),
        (vec![tile("N04E001.hgt", 1200), tile("N40E100.hgt", 1200)], "100 by 37 degrees"),
        (vec![], "empty"),
    ] {
        let problem = HeightGrid::read(&paths).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn a_stored_grid_reads_back_unless_its_size_is_wrong() {
    let grid = HeightGrid::from_fn(ORIGIN, 0.01, 3, 2, |place| place.lon_deg * 7.0);
    let stored = serde_json::to_string(&grid).unwrap();
    assert_eq!(serde_json::from_str::<HeightGrid>(&stored).unwrap(), grid);
    let wider = stored.replace("\"columns\":3", "\"columns\":4000000000");
    assert!(serde_json::from_str::<HeightGrid>(&wider).unwrap_err().to_string().contains("size"));
}

/// Every bundled mission is flown over these heights, so one changed bit may change its runs.
#[test]
fn the_highlands_keep_their_heights_to_the_bit() {
    let stored = serde_json::to_value(HeightGrid::bundled("highlands").unwrap()).unwrap();
    let heights_m = stored["heights_m"]["values"].as_array().unwrap().iter();
    let bytes: Vec<u8> =
        heights_m.flat_map(|height_m| (height_m.as_f64().unwrap() as f32).to_le_bytes()).collect();
    assert_eq!(xxh3_64(&bytes), 0x3a23_dd03_aff7_e86f);
}

#[test]
fn the_highlands_are_an_island_with_a_level_airfield_and_clear_approaches() {
    let terrain = highlands();
    assert!((1_000.0..1_500.0).contains(&terrain.highest_m()));
    for step in 0..360 {
        let offshore_m = level_direction(f64::from(step).to_radians()) * 60_000.0;
        assert_eq!(terrain.height_m(offshore_m.xy()), 0.0);
    }
    for east in [-1.0, 1.0] {
        let threshold_m = terrain.on_ground(Vec2::new(4_000.0 + east * 1_250.0, -23_000.0));
        assert_eq!(threshold_m.z, 24.0);
        // A slope of 1 in 40 is half the usual glide path.
        let final_m = threshold_m + Vec3::new(east, 0.0, 0.025) * 30_000.0;
        assert!(terrain.line_of_sight(threshold_m, final_m));
    }
}
