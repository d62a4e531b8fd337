use std::io::Write;

use talkon::geo::{LatLon, Vec2, Vec3, Zone};
use talkon::mission::map_of;
use talkon::terrain::{HeightGrid, STEEPEST_GRADE, Terrain};
use tiff::encoder::{Compression, DeflateLevel, colortype};

use super::samples::{DEGREES, GeoTiff, PLAIN, assert_height, dted, read, zipped};

#[test]
fn a_zipped_tile_is_placed_by_the_name_inside() {
    let tile = [0, 77].repeat(1201 * 1201);
    let archive = zipped(&[("__MACOSX/._S29W072.hgt", b"x"), ("srtm/S29W072.hgt", &tile)]);
    assert_height(&read(&[("download (1).ZIP", &archive)]).unwrap(), -28.5, -71.5, 77.0);
}

#[test]
fn dted_cells_join_where_their_columns_thin_out() {
    let north = dted("0700000W0500000S", [121, 121], |column, row| (column + row) as i16 - 20);
    let south = dted("0700000W0510000S", [61, 121], |column, _| 2 * column as i16 - 20);
    let grid = read(&[("s50.dt0", &north), ("s51.DT0", &south)]).unwrap();
    assert_height(&grid, -49.5, -69.75, 70.0);
    assert_height(&grid, -50.5, -70.0 + 1.0 / 120.0, -19.0);

    let mut altered = north.clone();
    altered[5_000] ^= 1;
    assert!(read(&[("a.dt0", &altered)]).unwrap_err().message.contains("checksum"));
    assert!(read(&[("a.dt0", &north[..9_000])]).unwrap_err().message.contains("cut short"));
}

#[test]
fn every_sample_type_and_compression_gives_the_same_ground() {
    let deflate = Compression::Deflate(DeflateLevel::Fast);
    let height = |column, row| if (column, row) == (5, 5) { 255 } else { 40 + column + 2 * row };
    for compression in [Compression::Uncompressed, Compression::Lzw, deflate, Compression::Packbits]
    {
        let tiff = GeoTiff { compression, ..PLAIN };
        for bytes in [
            tiff.in_strips::<colortype::Gray8>(|column, row| height(column, row) as u8),
            tiff.in_strips::<colortype::Gray16>(|column, row| height(column, row) as u16),
            tiff.in_strips::<colortype::GrayI16>(|column, row| height(column, row) as i16),
            tiff.in_strips::<colortype::GrayI32>(|column, row| height(column, row) as i32),
            tiff.in_strips::<colortype::Gray32Float>(|column, row| height(column, row) as f32),
            tiff.in_strips::<colortype::Gray64Float>(|column, row| height(column, row).into()),
        ] {
            let grid = read(&[("a.tif", &bytes)]).unwrap();
            assert_height(&grid, 44.965, 10.025, 48.0);
            assert_height(&grid, 44.945, 10.055, 55.0);
        }
    }
}

/// GDAL wrote these: 40 by 40 posts a thousandth of a degree apart, from 45 N 10 E, whose heights
/// are 100 plus the column plus twice the row.
#[test]
fn tiled_big_endian_and_scaled_files_from_gdal_are_read() {
    for bytes in [
        &include_bytes!("../../data/tiled-bigtiff-float-predictor.tif")[..],
        include_bytes!("../../data/big-endian-point-scaled.tif"),
    ] {
        let grid = read(&[("a.tif", bytes)]).unwrap();
        assert_height(&grid, 45.0, 10.0, 100.0);
        assert_height(&grid, 44.963, 10.035, 209.0);
    }
}

#[test]
fn tiles_of_pixels_join_with_no_seam_and_points_lie_half_a_pixel_away() {
    let tile = |tiff: GeoTiff, west: f32| {
        tiff.in_strips::<colortype::Gray32Float>(|column, _| west + column as f32)
    };
    let (west, east) = (tile(PLAIN, 0.0), tile(GeoTiff { tie: [10.2, 45.0], ..PLAIN }, 20.0));
    assert_height(&read(&[("e.tif", &east), ("w.tiff", &west)]).unwrap(), 44.9, 10.2, 19.5);
    let points = tile(GeoTiff { keys: &[DEGREES[0], [1025, 2], DEGREES[1]], ..PLAIN }, 0.0);
    assert_height(&read(&[("p.tif", &points)]).unwrap(), 44.9, 10.1, 10.0);
}

#[test]
fn a_utm_grid_keeps_its_own_posts_in_both_hemispheres() {
    let rough = |column: u32, row: u32| ((column * 7 + row * 13) % 11 * 9) as f32;
    for (code, number, north) in [(32632, 32, true), (32760, 60, false), (26919, 19, true)] {
        let keys = [[1024, 1], [1025, 2], [3072, code]];
        let tiff =
            GeoTiff { keys: &keys, tie: [700_000.0, 5_000_000.0], spacing: 3_000.0, ..PLAIN };
        let grid = read(&[("u.tif", &tiff.in_strips::<colortype::Gray32Float>(rough))]).unwrap();
        for (column, row) in [(0, 0), (19, 19), (0, 19), (7, 12)] {
            let offset_m = Vec2::new(column.into(), -f64::from(row)) * tiff.spacing;
            let place = Zone { number, north }.lat_lon(Vec2::from(tiff.tie) + offset_m).unwrap();
            assert_height(&grid, place.lat_deg, place.lon_deg, rough(column, row).into());
        }
        let stored = postcard::to_stdvec(&grid).unwrap();
        assert_eq!(postcard::from_bytes::<HeightGrid>(&stored).unwrap(), grid);
    }
}

#[test]
fn a_gzipped_tile_is_read_alone_or_in_a_zip() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[0, 77].repeat(1201 * 1201)).unwrap();
    let packed = packer.finish().unwrap();
    assert_height(&read(&[("S29W072.hgt.gz", &packed)]).unwrap(), -28.5, -71.5, 77.0);
    let archive = zipped(&[("S29/s29w072.HGT.GZ", &packed)]);
    assert_height(&read(&[("a.zip", &archive)]).unwrap(), -28.5, -71.5, 77.0);
    assert!(read(&[("S29W072.hgt.gz", &packed[..packed.len() / 2])]).is_err());
}

/// GDAL wrote it, 83 by 71 posts like those above, in tiles of 16.
#[test]
fn lzw_tiles_that_overhang_the_edge_are_read() {
    let grid = read(&[("a.tif", include_bytes!("../../data/lzw-cut-tiles.tif"))]).unwrap();
    assert_height(&grid, 44.93, 10.082, 322.0);
}

#[test]
fn a_drivable_route_goes_through_the_pass_and_never_over_the_sea() {
    let grid = HeightGrid::from_fn(LatLon::new(0.0, 0.0), 0.0005, 201, 201, |place| {
        let wall_m = (300.0 - 60_000.0 * (place.lon_deg - 0.05).abs()).max(0.0);
        let in_pass = (place.lat_deg - 0.07).abs() < 0.003;
        if place.lat_deg < 0.01 { 0.0 } else { 2.0 + if in_pass { 0.0 } else { wall_m } }
    });
    let terrain = Terrain::new(grid.clone().into(), map_of(&grid));
    let (from_m, to_m) = (Vec2::new(-2_000.0, 0.0), Vec2::new(2_000.0, 0.0));
    let route_m = terrain.drivable_route_m(from_m, to_m).unwrap();
    assert_eq!((route_m[0], route_m[route_m.len() - 1]), (from_m, to_m));
    assert!(route_m.len() < 20 && route_m.iter().any(|point_m| point_m.y > 1_800.0));
    for [from_m, to_m] in route_m.array_windows() {
        let climb_m: Vec3 = terrain.on_ground(*to_m) - terrain.on_ground(*from_m);
        assert!(climb_m.z.abs() <= STEEPEST_GRADE * climb_m.xy().norm());
    }
    assert_eq!(terrain.drivable_route_m(from_m, Vec2::new(-2_000.0, -5_200.0)), None);
}
