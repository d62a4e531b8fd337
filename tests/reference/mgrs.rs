use serde::Deserialize;
use talkon::geo::{LatLon, mgrs};

#[derive(Deserialize)]
struct Case {
    lat_deg: f64,
    lon_deg: f64,
    mgrs_1m: String,
    mgrs_100m: String,
    centre_lat_deg: f64,
    centre_lon_deg: f64,
    note: String,
}

#[test]
fn grids_match_the_reference_in_both_directions() {
    for case in crate::rows::<Case>("reference/mgrs.csv") {
        let place = LatLon::new(case.lat_deg, case.lon_deg);
        assert_eq!(mgrs::grid(place, 10).as_ref(), Some(&case.mgrs_1m), "{}", case.note);
        assert_eq!(mgrs::grid(place, 6).as_ref(), Some(&case.mgrs_100m), "{}", case.note);
        let centre = mgrs::parse(&case.mgrs_1m).unwrap();
        assert!((centre.lat_deg - case.centre_lat_deg).abs() < 1e-7, "{}", case.note);
        assert!((centre.lon_deg - case.centre_lon_deg).abs() < 1e-7, "{}", case.note);
    }
}
