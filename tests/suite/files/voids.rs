//! Ground that the files leave out: voids, the sea and missing tiles.

use talkon::geo::LatLon;
use talkon::terrain::HeightGrid;
use tiff::encoder::colortype::GrayI16;

use super::samples::{Extras, GeoTiff, PLAIN, assert_height, assert_refused, dted, read, zipped};

const VOID: f32 = f32::NAN;

/// GDAL wrote these: 40 by 40 posts a thousandth of a degree apart, from 45 N 10 E, whose heights
/// are 100 plus the column plus twice the row. The tile of columns and rows 16 to 31 is left out.
#[test]
fn unwritten_and_masked_tiles_are_filled() {
    let beside = zipped(&[
        ("a.tif", include_bytes!("../../data/masked-beside.tif")),
        ("a.tif.msk", include_bytes!("../../data/masked-beside.tif.msk")),
    ]);
    for file in [
        ("a.tif", &include_bytes!("../../data/sparse.tif")[..]),
        ("a.tif", include_bytes!("../../data/masked.tif")),
        ("a.tif", include_bytes!("../../data/alpha.tif")),
        ("a.zip", &beside),
    ] {
        let grid = read(&[file]).unwrap();
        assert_eq!(grid.filled_posts(), 256);
        assert!((grid.height_m(LatLon::new(44.976, 10.024)) - 172.0).abs() < 0.5);
        assert_height(&grid, 44.963, 10.035, 209.0);
    }
}

fn degree(origin: &str, height: fn(u16, u16) -> i16) -> Vec<u8> {
    dted(origin, [121, 121], height)
}

fn island(column: u16, row: u16) -> i16 {
    (400 - 10 * (column.abs_diff(60) + row.abs_diff(60)) as i16).max(0)
}

#[test]
fn missing_tiles_are_named_unless_they_are_sea() {
    let corner = |south: fn(u16, u16) -> i16, north| {
        read(&[
            ("a.dt0", &degree("1790000E0010000S", south)),
            ("b.dt0", &degree("1800000W0000000N", north)),
        ])
    };
    let missing = |read: Result<HeightGrid, talkon::problem::Problem>| {
        read.unwrap_err().message.rsplit(": ").next().unwrap().to_string()
    };
    assert_eq!(missing(corner(|_, _| 500, |_, _| 500)), "N00E179, S01W180");
    assert_eq!(missing(corner(|_, _| 12, island)), "N00E179, S01W180");
    // Land reaches a little of one edge, so the tile beyond that edge has some.
    assert_eq!(
        missing(corner(|column, row| i16::from(column > 100 && row < 5) * 90, island)),
        "S01W180"
    );
    let in_void_sea =
        |column, row| if island(column, row) == 0 { -32767 } else { island(column, row) };
    for south in [island as fn(u16, u16) -> i16, in_void_sea] {
        let grid = corner(south, island).unwrap();
        assert_height(&grid, 0.5, 179.5, 0.0);
        assert_height(&grid, -0.5, -179.5, 0.0);
        assert_height(&grid, -0.5, 179.5, 400.0);
    }
}

#[test]
fn a_tile_missing_between_others_or_among_them_is_refused() {
    let land = |origin| degree(origin, |_, _| 500);
    let ends = [("a.dt0", &land("0100000E0440000N")[..]), ("b.dt0", &land("0140000E0440000N"))];
    assert_refused(&ends, "N44E011, N44E012, N44E013");
    let tile = |index: u32| {
        let tie = [5e5 + 2e3 * f64::from(index % 3), 5e6 + 2e3 * f64::from(index / 3)];
        let tiff = GeoTiff { keys: &[[1024, 1], [3072, 32632]], tie, spacing: 100.0, ..PLAIN };
        (format!("{index}.tif"), tiff.in_strips::<GrayI16>(|_, _| 500))
    };
    let tiles = [0, 1, 2, 3, 5, 6, 7, 8, 4].map(tile);
    let files = tiles.each_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
    assert_refused(&files[..8], "missing where there is land: from 45.15");
    assert_eq!(read(&files).unwrap().filled_posts(), 0);
}

#[test]
fn tiles_that_end_a_few_posts_apart_still_join() {
    let tiff = GeoTiff { tie: [10.975, 45.025], spacing: 1.0 / 240.0, ..PLAIN };
    let collared = tiff.in_floats(&Extras { side: Some(252), ..Extras::default() }, |_, _| 500.0);
    let grid =
        read(&[("a.dt0", &degree("0100000E0440000N", |_, _| 500)), ("b.tif", &collared)]).unwrap();
    assert_height(&grid, 45.01, 10.5, 500.0);
}

/// 3DEP's tiles reach six posts into their neighbours.
#[test]
fn four_tiles_of_3612_posts_join_and_a_fifth_is_refused() {
    let tile = |index: i16| {
        let (west, north, spacing) = (-72 + index % 2, 45 + index / 2, 0.000_277_777_777_786_999);
        let tie = [f64::from(west) - 6.0 * spacing, f64::from(north) + 6.0 * spacing];
        let tiff = GeoTiff { keys: &[[1024, 2], [2048, 4269]], tie, spacing, ..PLAIN };
        let extras = Extras { side: Some(3612), ..Extras::default() };
        (format!("{index}.tif"), tiff.with_extras::<GrayI16>(&extras, |_, _| 100 + index))
    };
    let tiles = [0, 1, 2, 3, 4].map(tile);
    let files = tiles.each_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
    let grid = read(&files[..4]).unwrap();
    assert_eq!((grid.size(), grid.filled_posts()), ([7212, 7212], 0));
    assert_height(&grid, 45.5, -70.5, 103.0);
    assert_refused(&files, "past the limit");
}

fn square_degree(height: impl Fn(u32, u32) -> f32) -> HeightGrid {
    let bytes = GeoTiff { spacing: 0.005, ..PLAIN }
        .in_floats(&Extras { side: Some(200), ..Extras::default() }, height);
    read(&[("a.tif", &bytes)]).unwrap()
}

#[test]
fn the_middle_of_a_wide_void_is_off_the_terrain() {
    let grid = square_degree(|column, row| if column > 100 && row > 100 { VOID } else { 500.0 });
    assert_height(&grid, 44.48, 10.52, 500.0);
    assert!(!grid.contains(LatLon::new(44.25, 10.75)));
    assert!(grid.coverage().contains("wide voids"));
}

#[test]
fn a_void_is_sea_off_the_coast_but_not_past_a_border_or_on_a_plain() {
    let is_inside = |at: u32| (40..160).contains(&at);
    let country = square_degree(|column, row| {
        if is_inside(column) && is_inside(row) { 1.0 + 10.0 * (column - 40) as f32 } else { VOID }
    });
    assert_height(&country, 44.5, 10.05, 0.0);
    assert!(country.height_m(LatLon::new(44.5, 10.81)) > 1000.0);
    assert!(!country.contains(LatLon::new(44.5, 10.95)));
    let plain = square_degree(|column, row| if column < 8 && row < 8 { VOID } else { 20.0 });
    assert_height(&plain, 44.98, 10.02, 20.0);
}

#[test]
fn an_undeclared_mark_is_a_void_but_a_sea_floor_as_deep_is_ground() {
    for mark in [-999.0, -8888.0, -1.0] {
        let grid = square_degree(|column, row| if [column, row] == [99; 2] { mark } else { 500.0 });
        assert_eq!(grid.filled_posts(), 1, "{mark}");
    }
    assert_eq!(square_degree(|column, _| 10.0 * column as f32 - 999.0).filled_posts(), 0);
}

#[test]
fn the_summary_says_how_much_was_taken_as_sea() {
    let desk = crate::commands::Desk::new();
    desk.write(
        "a.tif",
        PLAIN.in_floats(&Extras::default(), |at, _| if at < 5 { VOID } else { 8.0 }),
    );
    assert!(desk.talkon("terrain a.tif", 0).out.contains("taken as sea at 100 posts, 25.0%"));
    desk.write("a.dt0", degree("0100000E0440000N", island));
    desk.write("b.dt0", degree("0110000E0450000N", island));
    assert!(desk.talkon("terrain a.dt0 b.dt0", 0).out.contains("taken as sea at 28800 posts"));
    assert!(!desk.talkon("terrain a.dt0", 0).out.contains("sea"));
}
