//! Coordinate systems. Each expected place is GDAL's.

use talkon::geo::{LatLon, Vec2, Zone};
use talkon::terrain::HeightGrid;

use super::samples::{Extras, GeoTiff, PLAIN, assert_refused, read};

const POINTS: [u16; 2] = [1025, 2];
const METRES_HIGH: [u16; 2] = [4099, 9001];
const WEB_MERCATOR: &str = r#"ESRI PE String = PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",
GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],
PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator_Auxiliary_Sphere"],
PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],
PARAMETER["Standard_Parallel_1",0.0],PARAMETER["Auxiliary_Sphere_Type",0.0],UNIT["Meter",1.0]]"#;

/// A pit whose floor is at column 7 and row 12, and whose sides rise by 100 m a post.
fn pit(keys: &[[u16; 2]], tie: [f64; 2], spacing: f64, extras: &Extras) -> Vec<u8> {
    let keys = [keys, &[POINTS, METRES_HIGH]].concat();
    GeoTiff { keys: &keys, tie, spacing, ..PLAIN }
        .in_floats(extras, |column, row| 100.0 * (column.abs_diff(7) + row.abs_diff(12)) as f32)
}

/// With posts about 100 m apart, the height is the miss in metres.
#[track_caller]
fn assert_pit_at(bytes: &[u8], [lat_deg, lon_deg]: [f64; 2], within_m: f64) {
    let (grid, place) = (read(&[("a.tif", bytes)]).unwrap(), LatLon::new(lat_deg, lon_deg));
    assert!(
        grid.contains(place) && grid.height_m(place) < within_m,
        "{place:?}: {}",
        grid.height_m(place)
    );
    let stored: HeightGrid = postcard::from_bytes(&postcard::to_stdvec(&grid).unwrap()).unwrap();
    assert_eq!(stored.height_m(place), grid.height_m(place));
}

/// Sources differ by a few metres on the shift of an old datum.
#[test]
fn national_grids_and_web_mercator_are_placed_by_their_codes() {
    for (code, tie, place, within_m) in [
        (27700, [216_000.0, 772_000.0], [56.7925391, -5.0027899], 0.1),
        (2056, [2_600_000.0, 1_200_000.0], [46.9402883, 7.4478260], 0.1),
        (28992, [155_000.0, 463_000.0], [52.1443863, 5.3974298], 0.5),
        (2154, [900_000.0, 6_450_000.0], [45.1092801, 5.5523968], 0.1),
        (3857, [1_110_000.0, 8_400_000.0], [59.9957871, 9.9775879], 0.1),
        (25833, [-50_000.0, 6_750_000.0], [60.4974795, 4.9749692], 0.1),
        (3413, [-200_000.0, -2_200_000.0], [69.8003820, -50.1735407], 0.1),
        (2263, [1_000_000.0, 200_000.0], [40.7123215, -73.9406629], 0.1),
        (26713, [450_000.0, 4_400_000.0], [39.7395333, -105.5759471], 3.0),
        (31282, [20_000.0, 5_250_000.0], [47.3777494, 13.6067068], 3.0),
    ] {
        assert_pit_at(
            &pit(&[[1024, 1], [3072, code]], tie, 100.0, &Extras::default()),
            place,
            within_m,
        );
    }
}

#[test]
fn degrees_and_grads_on_old_datums_are_shifted() {
    for (code, tie, place) in
        [(4230, [3.0, 42.0], [41.9868940, 3.0058652]), (4807, [1.0, 50.0], [44.9891801, 3.2428901])]
    {
        assert_pit_at(
            &pit(&[[1024, 2], [2048, code]], tie, 0.001, &Extras::default()),
            place,
            10.0,
        );
    }
}

pub fn spelled_in_keys() -> Vec<u8> {
    let keys = [[1024, 1], [2048, 4326], [3072, 32767], [3075, 8], [3076, 9003]];
    let numbers = [(3078, 40.0), (3079, 42.0), (3084, -100.0), (3085, 39.0), (3086, 984_250.0)];
    pit(&keys, [1e6, 5e5], 100.0, &Extras { numbers: &numbers, ..Extras::default() })
}

pub fn spelled_by_esri() -> Vec<u8> {
    let extras = Extras { words: &[(3073, WEB_MERCATOR)], ..Extras::default() };
    pit(&[[1024, 32767], [2048, 4326]], [1_110_000.0, 8_400_000.0], 100.0, &extras)
}

#[test]
fn a_projection_with_no_code_is_read_from_keys_or_from_esri_text() {
    assert_pit_at(&spelled_in_keys(), [40.3691301, -99.9409597], 0.1);
    assert_pit_at(&spelled_by_esri(), [59.9957871, 9.9775879], 0.1);
    assert_pit_at(
        &pit(&[[1024, 32767], [2048, 4326]], [10.0, 45.0], 0.001, &Extras::default()),
        [44.988, 10.007],
        0.1,
    );
}

#[test]
fn web_mercator_spelled_as_a_true_mercator_is_known_by_its_name() {
    let keys = [[1024, 1], [2048, 4326], [3072, 32767], [3075, 7]];
    let extras = Extras { words: &[(1026, "WGS 84 / Pseudo-Mercator")], ..Extras::default() };
    assert_pit_at(
        &pit(&keys, [1_110_000.0, 8_400_000.0], 100.0, &extras),
        [59.9957871, 9.9775879],
        0.1,
    );
}

#[test]
fn a_system_that_cannot_be_placed_is_named_with_the_line_that_converts_it() {
    let plain = |keys: &[[u16; 2]], tie| pit(keys, tie, 100.0, &Extras::default());
    let unknown = plain(&[[1024, 1], [3072, 1234]], [0.0; 2]);
    for cause in ["EPSG:1234", "gdalwarp -t_srs EPSG:4326", r"Ben'\''s hill"] {
        assert_refused(&[("Ben's hill.tif", &unknown)], cause);
    }
    assert_refused(&[("a.tif", &plain(&[[1024, 1], [3072, 2000]], [4e5, 2e6]))], "no known shift");
    assert_refused(&[("a.tif", &plain(&[[1024, 1], [3072, 26705]], [5e5, 7e6]))], "contiguous");
    assert_refused(&[("a.tif", &plain(&[[1024, 1], [3072, 3031]], [-900.0, 900.0]))], "pole");
    let cut_short = Extras { words: &[(3073, &WEB_MERCATOR[..200])], ..Extras::default() };
    assert_refused(
        &[("a.tif", &pit(&[[1024, 32767], [2048, 4326]], [10.0, 45.0], 0.01, &cut_short))],
        "Web_Mercator",
    );
}

#[test]
fn tiles_join_if_their_systems_agree_however_they_are_spelled() {
    let tile = |code, east| pit(&[[1024, 1], [3072, code]], [east, 5e6], 100.0, &Extras::default());
    let west = tile(32632, 500_000.0);
    assert_eq!(
        read(&[("w.tif", &west), ("e.tif", &tile(25832, 502_000.0))]).unwrap().size(),
        [40, 20]
    );
    assert_refused(&[("w.tif", &west), ("e.tif", &tile(32633, 502_000.0))], "is not that of");
}

/// A cubic alone is hundreds of metres out here.
#[test]
fn a_wide_grid_in_the_far_north_is_placed_to_a_few_metres() {
    let keys = [[1024, 1], POINTS, [3072, 32633]];
    let tiff = GeoTiff { keys: &keys, tie: [150_000.0, 8_700_000.0], spacing: 7_000.0, ..PLAIN };
    let extras = Extras { side: Some(101), ..Extras::default() };
    let bytes = tiff.in_floats(&extras, |column, row| 7.0 * (column + row) as f32);
    let grid = read(&[("a.tif", &bytes)]).unwrap();
    for (column, row) in [(1.0, 1.0), (50.0, 50.0), (99.0, 2.0), (12.0, 87.0), (85.0, 15.0)] {
        let grid_m = Vec2::from(tiff.tie) + Vec2::new(column, -row) * tiff.spacing;
        let place = Zone { number: 33, north: true }.lat_lon(grid_m).unwrap();
        let miss_m = 1000.0 * (grid.height_m(place) - 7.0 * (column + row));
        assert!(miss_m.abs() < 10.0, "{miss_m}");
    }
}

#[test]
fn a_small_projected_grid_covers_nothing_far_away() {
    let bytes = pit(&[[1024, 1], [3072, 32632]], [5e5, 5e6], 1.0, &Extras::default());
    let grid = read(&[("a.tif", &bytes)]).unwrap();
    for (north_deg, east_deg, corner_m) in
        [(1.0, 1.0, 2400.0), (-1.0, -1.0, 1400.0), (0.1, -2.0, 1900.0)]
    {
        let place = LatLon::new(grid.south_west().lat_deg + north_deg, 9.0 + east_deg);
        assert!(!grid.contains(place));
        assert_eq!(grid.height_m(place), corner_m);
    }
}
