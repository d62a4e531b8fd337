use serde::Deserialize;
use talkon::geo::LatLon;
use talkon::terrain::HeightGrid;

#[derive(Deserialize)]
struct Spot {
    lat_deg: f64,
    lon_deg: f64,
    /// Empty in a void.
    height_m: Option<f64>,
    note: String,
}

#[test]
fn srtm_tiles_match_their_spot_heights_and_voids_are_filled() {
    for tile in ["N44W072.hgt", "N42E001.hgt", "S29W072.hgt"] {
        let grid = HeightGrid::read(&[crate::data(&format!("reference/terrain/{tile}"))]).unwrap();
        for spot in crate::rows::<Spot>(&format!("reference/terrain/spots/{tile}.csv")) {
            let height_m = |north: f64, east: f64| {
                grid.height_m(LatLon::new(spot.lat_deg + north, spot.lon_deg + east))
            };
            let post = 1.0 / 1200.0;
            let around_m = [-post, post].map(|step| height_m(step, 0.0) + height_m(0.0, step));
            let (expected_m, tolerance_m) = match spot.height_m {
                Some(height_m) => (height_m, 0.01),
                None => ((around_m[0] + around_m[1]) / 4.0, 2.0),
            };
            let found_m = height_m(0.0, 0.0);
            assert!(found_m >= -5.01, "{tile}, {}: {found_m}", spot.note);
            assert!((found_m - expected_m).abs() < tolerance_m, "{tile}, {}: {found_m}", spot.note);
        }
    }
}

fn heights_m(file: &str, places: &[(f64, f64)]) -> Vec<f64> {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_talkon"));
    command.arg("terrain").arg(crate::data(&format!("reference/terrain/{file}"))).arg("--json");
    for (lat_deg, lon_deg) in places {
        command.arg("--at").arg(format!("{lat_deg}, {lon_deg}"));
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let spots: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    spots.iter().map(|spot| spot["height_m"].as_f64().unwrap()).collect()
}

#[test]
fn the_terrain_command_matches_every_spot_height_in_every_format() {
    let (mut count, mut worst_m) = (0, 0.0_f64);
    for entry in std::fs::read_dir(crate::data("reference/terrain/spots")).unwrap() {
        let file = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        let spots = crate::rows::<Spot>(&format!("reference/terrain/spots/{file}.csv"));
        let places: Vec<_> = spots.iter().map(|spot| (spot.lat_deg, spot.lon_deg)).collect();
        for (spot, found_m) in spots.iter().zip(heights_m(&file, &places)) {
            let Some(height_m) = spot.height_m else { continue };
            assert!((found_m - height_m).abs() < 0.5, "{file}, {}: {found_m}", spot.note);
            (count, worst_m) = (count + 1, worst_m.max((found_m - height_m).abs()));
        }
    }
    println!("{count} spot heights, the worst {worst_m:.3} m out");
    assert!(count >= 60);
}

#[test]
fn the_sea_that_a_survey_leaves_out_is_at_sea_level() {
    assert_eq!(heights_m("eu_dem_v11.tif", &[(37.95, -25.4), (37.65, -25.8)]), [0.0, 0.0]);
}

fn case(file: &str) -> HeightGrid {
    HeightGrid::read(&[crate::data(&format!("cases/terrain/{file}"))]).unwrap()
}

#[test]
fn heights_in_feet_are_converted_and_a_mask_layer_is_left_out() {
    assert_eq!(case("feet-navd88.tif").highest_m().round(), 259.0);
    assert_eq!(case("alos.zip").highest_m(), 849.0);
}

#[test]
fn unwritten_and_masked_tiles_are_filled_voids() {
    assert!(case("sparse-raw.tif").survey().heights_m.values.iter().all(|&it| it == 500.0));
    let height_m = case("masked.tif").height_m(LatLon::new(45.993, 10.007));
    assert!((height_m - 450.0).abs() < 15.0, "{height_m}");
}

/// The places and heights are GDAL's.
#[test]
fn a_stretched_utm_zone_and_esri_keys_load() {
    for (file, [lat_deg, lon_deg, height_m]) in [
        ("norway.tif", [60.50222137, 4.99872250, 189.00]),
        ("esri.tif", [45.99513889, 10.01152778, 189.00]),
    ] {
        let found_m = case(file).height_m(LatLon::new(lat_deg, lon_deg));
        assert!((found_m - height_m).abs() < 0.05, "{file}: {found_m}");
    }
}

#[test]
fn real_tiles_that_meet_at_a_corner_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let tiles =
        [("N44W072.hgt", "N44W072.hgt"), ("N42E001.hgt", "N45W071.hgt")].map(|(real, name)| {
            let path = folder.path().join(name);
            std::fs::write(
                &path,
                std::fs::read(crate::data(&format!("reference/terrain/{real}"))).unwrap(),
            )
            .unwrap();
            path
        });
    let problem = HeightGrid::read(&tiles).unwrap_err();
    assert!(problem.message.ends_with("N45W072, N44W071"), "{problem}");
}
