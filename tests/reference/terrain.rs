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
