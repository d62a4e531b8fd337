use std::fs;

use serde_json::json;
use talkon::geo::{DiceKey, Seed};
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

/// Points along a zigzag, about 140 m apart, as longitude and latitude.
fn point(index: usize) -> [f64; 2] {
    [10.0 + index as f64 / 1e3, 44.0 + (index % 2) as f64 / 1e3]
}

fn stretch(from: usize, to: usize) -> Vec<[f64; 2]> {
    if from <= to {
        (from..=to).map(point).collect()
    } else {
        (to..=from).rev().map(point).collect()
    }
}

fn features(lines: &[(&str, Vec<[f64; 2]>)]) -> String {
    let feature = |(name, line): &(&str, _)| json!({"properties": {"name": name}, "geometry": {"type": "LineString", "coordinates": line}});
    json!({"features": Vec::from_iter(lines.iter().map(feature))}).to_string()
}

fn placemarks(lines: &[(&str, Vec<[f64; 2]>)]) -> String {
    let placemark = |(name, line): &(&str, Vec<[f64; 2]>)| {
        let tuples: String = line.iter().map(|[lon, lat]| format!("{lon},{lat} ")).collect();
        let line = format!("<LineString><coordinates>{tuples}</coordinates></LineString>");
        format!("<Placemark>{line}<name>{name}</name></Placemark>")
    };
    format!("<kml>{}</kml>", lines.iter().map(placemark).collect::<String>())
}

fn gpx_points(tag: &str, line: &[[f64; 2]], within: &str) -> String {
    line.iter()
        .map(|[lon, lat]| format!("<{tag} lat='{lat}' lon='{lon}'>{within}</{tag}>"))
        .collect()
}

fn track(parts: &[Vec<[f64; 2]>], within: &str) -> String {
    let segment = |part: &Vec<_>| format!("<trkseg>{}</trkseg>", gpx_points("trkpt", part, within));
    format!("<trk>{}</trk>", parts.iter().map(segment).collect::<String>())
}

fn route(reference: &str, text: &str) -> Result<Vec<[f64; 2]>, String> {
    let places = mission::parse_route(reference, text).map_err(|problem| problem.to_string())?;
    Ok(places.iter().map(|place| [place.lon_deg, place.lat_deg]).collect())
}

#[test]
fn pieces_join_in_any_order_and_direction_in_every_format() {
    for seed in 0..200 {
        let mut dice = Seed(seed).dice(DiceKey::of("pieces"), "test", 0);
        let (mut cuts, mut pieces) = (vec![0], Vec::new());
        cuts.extend((1..20).filter(|_| dice.chance(0.3)).chain([20]));
        for &[from, to] in cuts.array_windows() {
            let piece = if dice.chance(0.5) { (from, to) } else { (to, from) };
            pieces.insert((dice.uniform() * (pieces.len() + 1) as f64) as usize, piece);
        }
        let road = if pieces[0].0 < pieces[0].1 { stretch(0, 20) } else { stretch(20, 0) };
        let parts: Vec<_> = pieces.iter().map(|&(from, to)| stretch(from, to)).collect();
        let named: Vec<_> = parts.iter().map(|part| ("Road", part.clone())).collect();
        for (reference, text) in [
            ("a.geojson#road", features(&named)),
            ("a.kml", placemarks(&named)),
            ("a.json", json!({"type": "MultiLineString", "coordinates": parts}).to_string()),
            ("a.gpx", format!("<gpx>{}</gpx>", track(&parts, ""))),
        ] {
            assert_eq!(route(reference, &text), Ok(road.clone()), "{reference} {pieces:?}");
        }
    }
}

#[test]
fn loose_ends_copies_overlaps_and_rings_make_one_road() {
    let joined = |parts: &[Vec<[f64; 2]>]| {
        route("a.json", &features(&Vec::from_iter(parts.iter().map(|part| ("", part.clone())))))
    };
    let beside = Vec::from_iter(stretch(9, 5).iter().map(|&[lon, lat]| [lon, lat + 1e-4]));
    let loose = joined(&[stretch(0, 5), beside.clone()]).unwrap();
    assert_eq!((loose.len(), loose[10]), (11, beside[0]));
    assert_eq!(
        joined(&[stretch(0, 3), stretch(3, 6), stretch(6, 3), stretch(0, 3)]),
        Ok(stretch(0, 6))
    );
    let near = [point(3)[0] + 1e-4, point(3)[1]];
    let (first, second) = ([stretch(0, 3), vec![near]].concat(), vec![point(3), near, point(4)]);
    assert_eq!(joined(&[first.clone(), second]), Ok([first, vec![point(4)]].concat()));
    let back = vec![point(6), [10.003, 43.99], point(0)];
    let ring = joined(&[stretch(3, 6), stretch(0, 3), back]).unwrap();
    assert_eq!((ring.len(), ring[0], ring[1], ring[8]), (9, point(3), point(4), point(3)));
}

#[test]
fn pieces_that_make_no_one_road_are_refused_with_a_choice_that_works() {
    let spur = vec![point(4), [10.004, 44.002]];
    let bypass = vec![point(0), [10.002, 43.99], point(4)];
    let beside =
        |from, to| Vec::from_iter(stretch(from, to).iter().map(|&[lon, lat]| [lon, lat + 2e-4]));
    for (parts, cause, chosen) in [
        (
            vec![stretch(0, 2), stretch(9, 6), stretch(2, 4)],
            "a gap of 160 m at 44.00000, 10.00400",
            stretch(0, 4),
        ),
        (vec![stretch(0, 4), stretch(8, 4), spur], "fork at 44.00000, 10.00400", stretch(0, 8)),
        (vec![stretch(0, 4), bypass], "two ways between the same ends", stretch(0, 4)),
        (vec![stretch(0, 8), beside(8, 0)], "two ways", stretch(0, 8)),
        (vec![stretch(0, 8), beside(0, 8)], "two ways", stretch(0, 8)),
        (vec![stretch(0, 3), beside(5, 0), stretch(3, 8), beside(8, 5)], "two ways", stretch(0, 8)),
    ] {
        let one_feature = json!({"type": "MultiLineString", "coordinates": parts}).to_string();
        for text in
            [features(&Vec::from_iter(parts.into_iter().map(|part| ("Road", part)))), one_feature]
        {
            let problem = route("a.json", &text).unwrap_err();
            assert!(problem.contains(cause), "{problem}");
            assert_eq!(
                route(problem.split('"').nth(1).unwrap(), &text),
                Ok(chosen.clone()),
                "{problem}"
            );
        }
    }
}

#[test]
fn every_line_and_every_part_can_be_chosen() {
    let lines = [
        ("2", stretch(0, 1)),
        ("", stretch(3, 4)),
        ("A, B", stretch(7, 6)),
        ("A, B", stretch(9, 10)),
    ];
    let text = placemarks(&lines);
    for (choice, index) in [("1", 0), ("2", 0), ("#2", 1), ("3", 2), (" 4 ", 3)] {
        assert_eq!(
            route(&format!("a.kml#{choice}"), &text),
            Ok(lines[index].1.clone()),
            "{choice}"
        );
    }
    assert_eq!(route("a.kml#3,2", &text), Ok([stretch(7, 6), stretch(4, 3)].concat()));
    assert!(route("a.kml#5", &text).unwrap_err().contains("a number up to 4"));
    let parts = json!({"type": "MultiLineString", "coordinates": [stretch(0, 1), stretch(5, 6)]});
    assert_eq!(route("a.json#1.2", &parts.to_string()), Ok(stretch(5, 6)));
}

#[test]
fn a_track_keeps_its_order_across_lost_fixes() {
    let gpx = |parts: &[_], within| route("a.gpx", &format!("<gpx>{}</gpx>", track(parts, within)));
    let broken = [stretch(0, 2), stretch(12, 14)];
    assert_eq!(gpx(&broken, ""), Ok(broken.concat()));
    let laps = [stretch(0, 3), stretch(0, 3)];
    assert_eq!(gpx(&laps, "<time>2020-01-01T00:00:00Z</time>"), Ok(laps.concat()));
    let there_and_back = [stretch(0, 3), stretch(3, 0)];
    assert_eq!(gpx(&there_and_back, ""), Ok([stretch(0, 3), stretch(2, 0)].concat()));
    let kml = "<kml><Placemark><gx:Track><gx:coord>1  2 0</gx:coord><gx:coord/>\
               <gx:coord>1 3 0</gx:coord></gx:Track></Placemark></kml>";
    assert_eq!(route("a.kml", kml), Ok(vec![[1.0, 2.0], [1.0, 3.0]]));
}

#[test]
fn a_planned_route_follows_its_shaping_points_or_its_track() {
    let shaping = format!(
        "<extensions><g:Route>{}</g:Route></extensions>",
        gpx_points("g:rpt", &stretch(1, 5), "")
    );
    let [start, end] = [(0, &*shaping), (6, "<name>End</name>")]
        .map(|(at, within)| gpx_points("rtept", &[point(at)], within));
    assert_eq!(route("a.gpx", &format!("<gpx><rte>{start}{end}</rte></gpx>")), Ok(stretch(0, 6)));
    let outline = format!("<rte>{}</rte>", gpx_points("rtept", &[point(0), point(6)], ""));
    let with = |line| route("a.gpx", &format!("<gpx>{outline}{}</gpx>", track(&[line], "")));
    assert_eq!(with(stretch(0, 6)), Ok(stretch(0, 6)));
    assert!(with(stretch(0, 9)).unwrap_err().contains("some are routes and some are tracks"));
}

#[test]
fn coordinates_that_run_together_are_read_whole_or_refused() {
    let kml = |tuples| {
        route("a.kml", &format!("<LineString><coordinates>{tuples}</coordinates></LineString>"))
    };
    assert_eq!(kml("1,2,0, 3,4,0,"), Ok(vec![[1.0, 2.0], [3.0, 4.0]]));
    assert!(kml("1,5,2,5,0 3,5,4,5,0").unwrap_err().contains("a.kml:1: this <coordinates>"));
    assert!(route("a.kml", &KML[..KML.len() - 20]).unwrap_err().contains("not valid XML"));
}

#[test]
fn a_line_that_thinning_would_spoil_is_refused() {
    let bend = |index: u32| [10.0 + f64::from(index) / 300.0, 44.0 + f64::from(index % 2) / 100.0];
    let problem = route("a.json", &features(&[("", (0..2_500).map(bend).collect())])).unwrap_err();
    assert!(problem.contains("cannot follow it within 100 m"), "{problem}");
}

#[test]
fn every_member_of_a_kmz_is_read_in_the_encoding_that_it_declares() {
    let folder = tempfile::tempdir().unwrap();
    let piece = |from, to| {
        let line = [[10.1, 44.1], [10.1, 44.101], [10.15, 44.101]];
        placemarks(&[("Straße &amp; Co", line[from..=to].to_vec())])
    };
    let declared = |encoding, kml| format!("<?xml version='1.0' encoding='{encoding}'?>{kml}");
    let latin: Vec<u8> = declared("ISO-8859-1", piece(0, 1)).chars().map(|it| it as u8).collect();
    let wide = format!("\u{feff}{}", declared("UTF-16", piece(1, 2)));
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let mislabelled = declared("UTF-16", piece(0, 2));
    let read = |members: &[(&str, &[u8])]| {
        let path = folder.path().join("a.kmz");
        fs::write(&path, zipped(members)).unwrap();
        load(&edited(&[(WRITTEN, &format!("'{}#straße & co'", path.display()))]), &[])
    };
    let link: (&str, &[u8]) = ("doc.kml", b"<kml><NetworkLink/></kml>");
    let junk: (&str, &[u8]) = ("__MACOSX/._doc.kml", b"\0\x05\x16\x07\xff");
    let inner = zipped(&[("doc.kml", &wide)]);
    for members in [
        &[("doc.kml", &latin[..]), ("files/in.kmz", &inner)][..],
        &[link, junk, ("files/a.kml", &latin), ("files/B.KML", &wide)],
        &[("a.kml", mislabelled.as_bytes())],
    ] {
        let sources = read(members).unwrap_or_else(|problems| panic!("{problems}")).sources;
        assert_eq!(
            Mission::from_sources(sources).unwrap().setup.roads_m,
            setup(MISSION, &[]).roads_m
        );
    }
    let deep = (0..3).fold(inner.clone(), |kmz, _| zipped(&[("in.kmz", &kmz)]));
    assert!(
        read(&[("in.kmz", &deep)]).err().unwrap().to_string().contains("nested past the limit")
    );
    let problems = read(&[link, ("b.kml", b"<kml>\n</klm>")]).err().unwrap().to_string();
    assert!(problems.contains("a.kmz/b.kml, line 2: this is not valid XML"), "{problems}");
}
