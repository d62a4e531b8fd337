//! Positions as they are pasted from other programs.

use talkon::geo::LatLon;
use talkon::mission::{Doubt, parse_position, read_position};

use crate::loading::{MISSION, load};

#[test]
fn every_pasted_form_gives_the_same_place() {
    let mut misread = Vec::new();
    for text in [
        "44,2550000, -71,4825000",
        "44,255; -71,4825",
        "44,255 -71,4825",
        "44,255\t-71,4825",
        "44,255,-71,4825",
        "44,255° / -71,4825°",
        "44,255N 71,4825W",
        "44,255° N, 71,4825° W",
        "N 44°15,3' W 071°28,95'",
        "44°15'18,0\"N 71°28'57,0\"W",
        "4415,3N 07128,95W",
        "44,15.3N 71,28.95W",
        "44,15,18N 71,28,57W",
        "44.255, –71.4825",
        "44.255 —71.4825",
        "44.255,\u{a0}‑71.4825",
        "\u{200e}４４．２５５，－７１．４８２５",
        "+44.255-071.4825/",
        "44-15-18N 071-28-57W",
        "44-15-18.0000N / 071-28-57.0000W",
        "44-15.3N-071-28.95W",
        "N44-15-18 W071-28-57",
        "44°15'18\"N - 71°28'57\"W",
        "44°15’18”N – 71°28´57´´W",
        "44°15'18\", -71°28'57\"",
        "44° 15.3' -71° 28.95'",
        "44 15 18 -71 28 57",
        "44 deg 15' 18.00\" N, 71 deg 28' 57.00\" W",
        "44.255 North, 71.4825 West",
        "(44.255, -71.4825)",
        "[44.255, -71.4825]",
        "Lat Long Decimal Minutes: N 44°15.300'   W 71°28.950'",
        "Lat Long Precise: N 44°15'18.00\"   W 71°28'57.00\"",
        "MGRS GRID: 19 T CK 01820 03192",
        "MGRS 19TCK0182003192",
        "19T-CK-01820-03192",
        "Coordinates: 44°15′18″N 71°28′57″W",
        "Position 44.255, -71.4825.",
        "WP1:44.255,-71.4825",
        "Target 2: 44,255 -71,4825",
        "WP 2: 44°15.3'N 71°28.95'W",
        "WP 2 44°15.3'N 71°28'57\"W",
        "WP 2: 44 15.3 N 71 28 57 W",
        "Waypoint 2 N44 15.3 W071 28.95",
        "Target 2 44.255, -71.4825",
        "North gate: 44.255, -71.4825",
        "Anvil - 44.255, -71.4825",
        "WGS 84 44.255 -71.4825",
        "GPS (WGS84): 44.255, -71.4825",
        "Широта, долгота: 44,255, -71,4825",
        "geo:44.255,-71.4825",
        "Lat: 44.255, Lon: -71.4825",
        "Longitude: -71,4825 Latitude: 44,255",
        "Lat. 44°15.3'N Long. 71°28.95'W",
        "lat=44.255&lng=-71.4825",
        "{\"lon\": -71.4825, \"lat\": 44.255}",
        "Lon/Lat: -71.4825, 44.255",
        "LngLat(-71.4825, 44.255)",
        "LatLng(44.255, -71.4825)",
        "lonlat: -71.4825 44.255",
        "Breite: 44,255 Länge: -71,4825",
        "Longitud -71,4825 Latitud 44,255",
        "POINT (-71.4825 44.255)",
        "Point (44.255, -71.4825)",
    ] {
        let is_right =
            |it: &LatLon| (it.lat_deg - 44.255).abs() + (it.lon_deg + 71.4825).abs() < 2e-5;
        if !read_position(text).as_ref().is_ok_and(is_right) {
            misread.push((text, read_position(text)));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
    assert_eq!(read_position("44,5,7,25"), Ok(LatLon::new(44.5, 7.25)));
    assert_eq!(read_position("-0°30', 0°30'"), Ok(LatLon::new(-0.5, 0.5)));
    assert_eq!(read_position("44°7,5'N 7°7,5'E"), Ok(LatLon::new(44.125, 7.125)));
    assert_eq!(read_position("44,25°N 7,5°E"), Ok(LatLon::new(44.25, 7.5)));
    assert_eq!(read_position("44,25N 7,125E"), Ok(LatLon::new(44.25, 7.125)));
}

#[test]
fn what_could_be_two_places_names_its_doubt() {
    for (text, doubt) in [
        ("44,25N 71,48W", Doubt::CommaBeforeMinutes),
        ("44,255,71", Doubt::CommasAmongNumbers),
        ("-71.4825,44.255,0", Doubt::ThirdNumber),
        ("44.255, -71.4825, 500", Doubt::ThirdNumber),
        ("44.255-71.4825", Doubt::DashOrMinus),
        ("44,255 – 71,4825", Doubt::DashOrMinus),
        ("44.255° N, -71.4825° W", Doubt::SignAndHemisphere),
        ("N44.255 E-71.4825", Doubt::SignAndHemisphere),
        ("-44N 71W", Doubt::SignAndHemisphere),
        ("48°8'N 11°34'O", Doubt::EastOrWest),
        ("NAD27: 44.255, -71.4825", Doubt::Datum),
        ("N 44.255, 71.4825", Doubt::Unknown),
        ("South 33.9, 18.4", Doubt::Unknown),
        ("N44 75 18 W71 28 57", Doubt::Unknown),
        ("A: 44.2, -71.4 B: 44.3, -71.5", Doubt::Unknown),
        ("Lat: 44.255", Doubt::Unknown),
        ("Lat: 44,25", Doubt::Unknown),
        ("Y: 45,5 X: 10,25", Doubt::Axes),
        ("XY: 10.25, 45.5", Doubt::Axes),
        ("\"coordinates\": [10.25, 45.5]", Doubt::Axes),
        ("Bredd: 45,5 Längd: 10,25", Doubt::Unknown),
        ("Bredd 45,5 Längd 10,25", Doubt::Unknown),
        ("Nord=45 30 Ost=10 15", Doubt::Unknown),
        ("WP 2 44 15.3 N 71 28.95 W", Doubt::Unknown),
        ("Hill: 44 71.5 500", Doubt::ThirdNumber),
        ("Alpha 1", Doubt::Unknown),
        ("", Doubt::Unknown),
    ] {
        assert_eq!(read_position(text), Err(doubt), "{text}");
    }
}

#[test]
fn a_plain_form_is_read_to_the_same_bits_as_in_a_stored_mission() {
    for text in [
        "44.255, -71.4825",
        "44,25",
        "4.4255e1;-71.4825",
        " 44.255° \u{2212}71.4825° ",
        "44° 15′ 18″ N, 71° 28′ 57″ W",
        "W71:28:57 N44:15:18",
        "44/15/18N 71/28/57W",
        "441518N0712857W",
        "0 30 S 0 30 E",
        "19t ck 01828 03184",
        "32NNN123456",
        "ZBB8997778040",
    ] {
        assert!(parse_position(text).is_some(), "{text}");
        assert_eq!(read_position(text).ok(), parse_position(text), "{text}");
    }
}

#[test]
fn a_mission_and_a_setting_take_a_pasted_position() {
    let start_of = |setting: &str| {
        let setup = load(MISSION, &[setting]).unwrap_or_else(|it| panic!("{it}")).setup;
        Vec::from_iter(setup.actors.iter().map(|actor| actor.position_m))
    };
    assert_eq!(
        start_of("jtacs.Anvil.at=OP: 44,112; 10,113"),
        start_of("jtacs.Anvil.at=[44.112, 10.113]")
    );
}
