//! What a GeoTIFF's heights are counted in, and from where.

use talkon::geo::LatLon;

use super::samples::{DEGREES, Extras, GeoTiff, PLAIN, assert_height, assert_refused, read};

const FOOT_M: f64 = 0.3048;
const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

fn level(keys: &[[u16; 2]], extras: &Extras, sample: f32) -> Vec<u8> {
    GeoTiff { keys: &[&DEGREES, keys].concat(), ..PLAIN }.in_floats(extras, |_, _| sample)
}

#[track_caller]
fn assert_20_000_is(keys: &[[u16; 2]], extras: Extras, height_m: f64) {
    let grid = read(&[("a.tif", &level(keys, &extras, 20_000.0))]).unwrap();
    assert_height(&grid, 44.9, 10.1, height_m);
}

#[test]
fn the_unit_is_read_from_the_vertical_system_or_its_unit_key() {
    for (keys, unit_m) in [
        (&[[4096, 6360]][..], SURVEY_FOOT_M),
        (&[[4096, 5702]], SURVEY_FOOT_M),
        (&[[4096, 8228]], FOOT_M),
        (&[[4096, 6358]], -SURVEY_FOOT_M),
        (&[[4099, 9002]], FOOT_M),
        (&[[4099, 1033]], 0.01),
        (&[[4096, 5703], [4099, 9003]], SURVEY_FOOT_M),
        (&[[4096, 6360], [4099, 9001]], SURVEY_FOOT_M),
    ] {
        assert_20_000_is(keys, Extras::default(), 20_000.0 * unit_m);
    }
}

#[test]
fn the_unit_is_read_from_the_band_or_from_a_citation() {
    for (unit, unit_m) in [
        ("ft", FOOT_M),
        ("US survey foot", SURVEY_FOOT_M),
        ("Foot_US", SURVEY_FOOT_M),
        ("cm", 0.01),
    ] {
        assert_20_000_is(
            &[],
            Extras { band: &[("unittype", unit)], ..Extras::default() },
            20_000.0 * unit_m,
        );
    }
    let esri = r#"ESRI PE String = GEOGCS["G"],VERTCS["V",VDATUM["D"],UNIT["Foot",0.3048]]"#;
    for citation in [(4097, "Local height (ft)"), (3073, esri)] {
        assert_20_000_is(&[], Extras { words: &[citation], ..Extras::default() }, 6096.0);
    }
}

#[test]
fn scale_and_offset_come_before_the_unit_and_the_unit_is_applied_once() {
    let band = [("scale", "0.1"), ("offset", "500"), ("unittype", "feet")];
    assert_20_000_is(&[[4096, 8228]], Extras { band: &band, ..Extras::default() }, 762.0);
    assert_20_000_is(
        &[[4096, 8228]],
        Extras { third_axis: [0.1, 500.0], ..Extras::default() },
        762.0,
    );
    let to_metres = [("scale", "0.3048"), ("unittype", "m")];
    assert_20_000_is(&[[4096, 8228]], Extras { band: &to_metres, ..Extras::default() }, 6096.0);
}

#[test]
fn a_sidecar_gives_the_unit_and_the_no_data_value() {
    let notes = "<PAMDataset><PAMRasterBand band='1'><NoDataValue>0</NoDataValue>\
                 <UnitType>ft</UnitType></PAMRasterBand></PAMDataset>";
    let holed =
        PLAIN.in_floats(&Extras::default(), |column, _| if column == 9 { 0.0 } else { 1000.0 });
    let archive = |notes: &str| {
        super::samples::zipped(&[("a.tif", &holed), ("a.tif.aux.xml", notes.as_bytes())])
    };
    assert_height(&read(&[("a.zip", &archive(notes))]).unwrap(), 44.9, 10.095, 304.8);
    assert_refused(&[("a.zip", &archive(&"<a>".repeat(100_000)))], "not valid XML");
}

#[test]
fn an_undeclared_void_in_feet_is_not_a_pit() {
    let tiff = GeoTiff { keys: &[DEGREES[0], DEGREES[1], [4096, 8228]], ..PLAIN };
    let bytes =
        tiff.in_floats(&Extras::default(), |column, _| if column == 9 { -9999.0 } else { 1000.0 });
    assert_height(&read(&[("a.tif", &bytes)]).unwrap(), 44.9, 10.095, 304.8);
}

/// EGM96 is 17.16 m above the ellipsoid at 0 N 0 E.
#[test]
fn heights_above_the_ellipsoid_are_brought_to_sea_level() {
    for keys in [&[[1024, 2], [2048, 4326], [4096, 4979]][..], &[[1024, 2], [2048, 4979]]] {
        let tiff = GeoTiff { keys, tie: [-0.1, 0.1], ..PLAIN };
        let grid = read(&[("a.tif", &tiff.in_floats(&Extras::default(), |_, _| 100.0))]).unwrap();
        assert!((grid.height_m(LatLon::new(0.0, 0.0)) - 82.84).abs() < 0.05);
    }
}

#[test]
fn a_unit_that_is_in_doubt_is_refused() {
    let slope = level(&[], &Extras { band: &[("unittype", "degree")], ..Extras::default() }, 9.0);
    assert_refused(&[("a.tif", &slope)], "`degree`");
    let state_plane =
        GeoTiff { keys: &[[1024, 1], [3072, 2263]], tie: [1e6, 2e5], spacing: 3.0, ..PLAIN };
    assert_refused(
        &[("a.tif", &state_plane.in_floats(&Extras::default(), |_, _| 9.0))],
        "-units ft",
    );
    let rockies = PLAIN.in_floats(&Extras::default(), |column, _| 7000.0 + 300.0 * column as f32);
    assert_refused(&[("a.tif", &rockies)], "its unit is not what it seems");
}

#[test]
fn a_tag_gives_the_unit_and_two_units_that_disagree_are_refused() {
    for name in ["VERTICAL_UNITS", "z_unit", "ElevationUnits"] {
        assert_20_000_is(&[], Extras { tags: &[(name, "feet")], ..Extras::default() }, 6096.0);
    }
    let refused = |keys: &[[u16; 2]], band, tags, cause| {
        let bytes = level(keys, &Extras { band, tags, ..Extras::default() }, 900.0);
        assert_refused(&[("a.tif", &bytes)], cause);
    };
    let (metres, feet) = (&[("unittype", "metre")][..], &[("unittype", "ft")][..]);
    refused(&[[4096, 6360]], metres, &[], "band says metres, but its vertical system says feet");
    refused(&[[4096, 5703]], feet, &[], "band says feet, but its vertical system says metres");
    refused(&[], metres, &[("VERTICAL_UNITS", "feet")], "but its tag says feet");
    assert_20_000_is(&[[4096, 6360]], Extras { band: feet, ..Extras::default() }, 6096.0);
}

#[test]
fn samples_of_twelve_bits_are_refused_as_such() {
    let mut bytes = PLAIN.in_strips::<tiff::encoder::colortype::Gray16>(|_, _| 500);
    let entry = [258_u16, 3].map(u16::to_ne_bytes).concat();
    let at = bytes.windows(4).position(|it| it == entry).unwrap();
    bytes[at + 8..at + 10].copy_from_slice(&12_u16.to_ne_bytes());
    assert_refused(&[("a.tif", &bytes)], "its samples have 12 bits");
}
