use std::fs;

use talkon::mission::{self, Mission};

use super::samples::{GEOJSON, GPX, KML, zipped};
use crate::loading::{MISSION, edited, load, setup};

const WRITTEN: &str = "[[44.1, 10.1], [44.101, 10.1], [44.101, 10.15]]";

#[test]
fn a_route_from_any_file_is_the_route_as_written_and_is_stored_with_the_mission() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("a.GPX", format!("\u{feff}{GPX}").replace('\n', "\r\n").into_bytes()),
        ("a #1.kml", KML.into()),
        ("a.kmz", zipped(&[("doc.kml", KML.as_bytes())])),
        ("a.geojson", GEOJSON.into()),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let text = edited(&[(WRITTEN, &format!("'{}'", path.display()))]);
        let sources = load(&text, &[]).unwrap_or_else(|problems| panic!("{problems}")).sources;
        fs::remove_file(path).unwrap();
        let rebuilt = Mission::from_sources(sources).unwrap();
        assert_eq!(rebuilt.setup.roads_m, setup(MISSION, &[]).roads_m, "{name}");
    }
}

#[test]
fn one_of_several_lines_must_be_named() {
    let second = "<Placemark><name>Bypass</name><LineString><coordinates>1,2 3,4</coordinates>\
                  </LineString></Placemark></Document>";
    let text = KML.replace("</Document>", second);
    let problem = mission::parse_route("a.kml", &text).unwrap_err().to_string();
    assert!(problem.contains("Road, Bypass") && problem.contains("a.kml#Road"), "{problem}");
    assert_eq!(mission::parse_route("a.kml#bypass", &text).unwrap()[1].lat_deg, 4.0);
}

#[test]
fn a_long_track_is_thinned_and_keeps_its_corner() {
    let point = |step: i32| {
        let (east, north) = (f64::from(step.min(3_000)), f64::from((step - 3_000).max(0)));
        format!("<trkpt lat='{}' lon='{}'/>", north * 1e-5, east * 1e-5)
    };
    let points: String = (0..=6_000).map(point).collect();
    let text = format!("<gpx><trk><trkseg>{points}</trkseg></trk></gpx>");
    let route = mission::parse_route("a.gpx", &text).unwrap();
    assert!(route.len() < 20);
    assert!(route.iter().any(|place| place.lat_deg < 3e-5 && place.lon_deg > 0.02997));
}
