//! Zips, folders and lists that hold other layers beside the heights.

use std::fs;

use tiff::encoder::colortype::{Gray8, GrayI16};

use super::samples::{Extras, GeoTiff, PLAIN, assert_height, assert_refused, read, zipped};
use crate::commands::Desk;

fn level(height_m: f32) -> Vec<u8> {
    PLAIN.in_floats(&Extras::default(), |_, _| height_m)
}

#[test]
fn another_layer_never_overwrites_the_heights_in_any_order() {
    let (heights, bytes) = (level(800.0), PLAIN.in_strips::<Gray8>(|_, _| 7));
    let counts = PLAIN.in_strips::<GrayI16>(|_, _| 12);
    let copernicus = |layer| format!("Copernicus_DSM_10_N44_00_E010_00_{layer}.tif");
    for (name, other_name, other) in [
        ("ALPSMLC30_N044E010_DSM.tif", "ALPSMLC30_N044E010_MSK.tif", &bytes),
        ("ASTGTMV003_N44E010_dem.tif", "ASTGTMV003_N44E010_num.tif", &counts),
        (&copernicus("DEM"), &copernicus("HEM"), &level(1.5)),
        ("strip_dem.tif", "strip_ortho.tif", &counts),
        ("south_slope.tif", "south_slope_aspect.tif", &level(180.0)),
        ("hill_dtm.tif", "hill_dsm.tif", &level(820.0)),
        ("a.tif", "b.tif", &bytes),
    ] {
        let (one, two) = ((name, &heights[..]), (other_name, &other[..]));
        for files in [[one, two], [two, one]] {
            assert_height(&read(&files).unwrap(), 44.9, 10.1, 800.0);
            assert_height(&read(&[("a.zip", &zipped(&files))]).unwrap(), 44.9, 10.1, 800.0);
        }
    }
}

#[test]
fn a_preview_in_a_zip_is_passed_over_and_alone_is_refused() {
    let preview = GeoTiff { keys: &[], ..PLAIN }.in_strips::<Gray8>(|_, _| 7);
    let archive = zipped(&[("a.tif", &level(800.0)), ("b.tif", &preview)]);
    assert_height(&read(&[("a.zip", &archive)]).unwrap(), 44.9, 10.1, 800.0);
    assert!(read(&[("b.tif", &preview)]).is_err());
    assert_refused(&[("ALPSMLC30_N044E010_MSK.tif", &level(0.0))], "a mask, not heights");
    assert_height(&read(&[("south_slope.tif", &level(9.0))]).unwrap(), 44.9, 10.1, 9.0);
}

#[test]
fn two_files_of_one_place_must_agree() {
    assert_refused(
        &[("a.tif", &level(800.0)), ("b.tif", &level(12.0))],
        "differs from it by 788 m",
    );
    assert!(read(&[("a.tif", &level(800.0)), ("b.tif", &level(806.0))]).is_ok());
    let inset = |height_m| {
        GeoTiff { spacing: 0.002, ..PLAIN }.in_floats(&Extras::default(), |_, _| height_m)
    };
    let grid = read(&[("inset.tif", &inset(770.0)), ("a.tif", &level(800.0))]).unwrap();
    assert_height(&grid, 44.98, 10.02, 770.0);
    assert_height(&grid, 44.9, 10.1, 800.0);
    assert_refused(&[("inset.tif", &inset(12.0)), ("a.tif", &level(800.0))], "by 788 m");
    assert!(read(&[("island.tif", &inset(0.0)), ("floor.tif", &level(-800.0))]).is_ok());
}

#[test]
fn a_finer_layer_of_something_else_is_left_out_or_refused() {
    let fine = GeoTiff { spacing: 0.005, ..PLAIN }
        .in_floats(&Extras { side: Some(40), ..Extras::default() }, |_, _| 1.0);
    let beside = |name| zipped(&[("site_dem.tif", &level(25.0)), (name, &fine)]);
    assert_height(&read(&[("a.zip", &beside("site_landcover.tif"))]).unwrap(), 44.9, 10.1, 25.0);
    assert_refused(&[("a.zip", &beside("site_soil.tif"))], "differs from it by 24 m");
}

#[test]
fn a_mission_and_the_terrain_command_take_a_folder() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("download/DEM")).unwrap();
    let tiff = GeoTiff { tie: [10.0, 44.2], ..PLAIN };
    desk.write("download/DEM/a.tif", tiff.in_floats(&Extras::default(), |_, _| 800.0));
    desk.write("download/b.tif", tiff.in_strips::<Gray8>(|_, _| 7));
    desk.write("download/readme.txt", "");
    assert!(desk.talkon("terrain download", 0).out.contains("up to 800 m"));
    desk.write("m.toml", desk.read("m.toml").replace("N44E010.hgt", "download"));
    desk.talkon("check m.toml", 0);
    fs::create_dir(desk.path("empty")).unwrap();
    assert!(desk.talkon("terrain empty", 2).err.contains("it holds no"));
}
