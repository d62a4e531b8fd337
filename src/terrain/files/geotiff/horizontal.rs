//! A GeoTIFF's coordinate system: an EPSG code, well-known text, or a projection spelled in keys.

use super::keys::{CITATIONS, GeoKeys};
use super::{projection, units};
use crate::geo::Vec2;
use crate::terrain::files::definition::Definition;
use crate::terrain::files::system::{System, radii_m};

const MODEL: u16 = 1024;
pub const GEOGRAPHIC: u16 = 2048;
const DATUM: u16 = 2050;
const PRIME_MERIDIAN: u16 = 2051;
const ANGULAR_UNIT: u16 = 2054;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
const SHIFT_TO_WGS84: u16 = 2062;
pub const PROJECTED: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const GREENWICH: u16 = 8901;
const WEB_MERCATOR: u16 = 3857;

/// `noted_text` is a sidecar's system, which overrides the file's. The error names the system.
pub fn system(keys: &GeoKeys, noted_text: Option<&str>, at: Vec2) -> Result<System, String> {
    let refuse = |why: String| format!("its coordinates are in {}, {why}", name(keys));
    let unknown = || refuse("which is not a system that is known".into());
    let mut definition = noted_text
        .and_then(|it| of_text(keys, it))
        .or_else(|| of_keys(keys))
        .ok_or_else(unknown)?;
    if let Some(shift @ ([_, _, _] | [_, _, _, _, _, _, _])) = keys.numbers(SHIFT_TO_WGS84) {
        let shift: Vec<String> = shift.iter().map(f64::to_string).collect();
        definition = definition.with("towgs84", shift.join(","));
    }
    if definition.get("proj") == Some("merc") && is_named_web_mercator(keys, noted_text) {
        definition = Definition::of_epsg(WEB_MERCATOR).ok_or_else(unknown)?;
    }
    let degrees_per_unit = match definition.is_angular() {
        true => degrees_per_unit(keys).ok_or_else(unknown)?,
        false => 1.0,
    };
    System::new(definition, degrees_per_unit, at).map_err(refuse)
}

/// Older writers spell it as a true Mercator, which is 20 km away. Only its name tells them apart.
fn is_named_web_mercator(keys: &GeoKeys, noted_text: Option<&str>) -> bool {
    const NAMES: [&str; 4] = ["pseudo mercator", "web mercator", "google", "popular visualisation"];
    let citations = CITATIONS.into_iter().filter_map(|key| keys.words(key));
    (citations.chain(noted_text.map(String::from)))
        .map(|words| words.to_lowercase().replace(['_', '-'], " "))
        .any(|words| NAMES.iter().any(|name| words.contains(name)))
}

fn of_keys(keys: &GeoKeys) -> Option<Definition> {
    let text = keys.esri_text();
    let from_text = || of_text(keys, text.as_ref()?);
    let is_projected = match keys.code(MODEL) {
        Some(MODEL_PROJECTED) => true,
        Some(MODEL_GEOGRAPHIC) => false,
        Some(_) => return None,
        // ArcGIS leaves the model undefined.
        None => {
            text.as_ref().is_some_and(|text| !text.starts_with("GEOGCS"))
                || keys.code(PROJECTED).is_some()
                || projection::is_spelled_out(keys)
        }
    };
    if !is_projected {
        let geographic = coded_datum(keys).or_else(from_text).or_else(|| spelled_datum(keys));
        return geographic.filter(Definition::is_angular);
    }
    let projected = coded(keys).or_else(from_text).or_else(|| {
        // Writers disagree on whether the angles of such a projection are in its unit.
        degrees_per_unit(keys).filter(|&degrees| degrees == 1.0)?;
        let metres = if keys.has(LINEAR_UNIT) { metres_per_unit(keys)? } else { 1.0 };
        let datum = coded_datum(keys).or_else(|| spelled_datum(keys))?;
        Some(projection::of(keys, metres)?.with("to_meter", metres).on_datum_of(&datum))
    });
    projected.filter(|it| !it.is_angular())
}

fn coded(keys: &GeoKeys) -> Option<Definition> {
    let definition = Definition::of_epsg(keys.code(PROJECTED)?)?;
    // A file may count a standard projection in another unit.
    Some(match metres_per_unit(keys) {
        Some(metres) => definition.without(&["units"]).with("to_meter", metres),
        None => definition,
    })
}

/// Text seldom gives its datum's shift, so that comes from keys that name the same ellipsoid.
fn of_text(keys: &GeoKeys, text: &str) -> Option<Definition> {
    let definition = Definition::of_text(text)?;
    let is_alike = |datum: &Definition| {
        radii_m(datum)
            .zip(radii_m(&definition))
            .is_some_and(|(one, other)| (one - other).amax() < 0.5)
    };
    let datum = coded(keys).or_else(|| coded_datum(keys)).filter(is_alike);
    Some(match datum.filter(|_| !text.contains("TOWGS84")) {
        Some(datum) => definition.on_datum_of(&datum),
        None => definition,
    })
}

fn coded_datum(keys: &GeoKeys) -> Option<Definition> {
    // EPSG numbered its older datums 2,000 above their geographic systems.
    let by_datum = keys.code(DATUM).filter(|it| (6120..=6904).contains(it)).map(|it| it - 2000);
    let of_code = |code| Definition::of_epsg(code).filter(Definition::is_angular);
    keys.code(GEOGRAPHIC).and_then(of_code).or_else(|| of_code(by_datum?))
}

fn spelled_datum(keys: &GeoKeys) -> Option<Definition> {
    let plain = Definition::parse("+proj=longlat");
    let flattening = keys.number(INVERSE_FLATTENING).filter(|&inverse| inverse > 0.0);
    let datum = match (keys.number(SEMI_MAJOR_AXIS), flattening) {
        (Some(major_m), Some(inverse)) => plain.with("a", major_m).with("rf", inverse),
        (Some(major_m), None) => {
            plain.with("a", major_m).with("b", keys.number(SEMI_MINOR_AXIS).unwrap_or(major_m))
        }
        // GRS 80 or WGS 84.
        (None, _) => matches!(keys.code(ELLIPSOID)?, 7019 | 7030).then_some(plain)?,
    };
    match keys.number(PRIME_MERIDIAN_LONGITUDE) {
        Some(0.0) | None if keys.code(PRIME_MERIDIAN).is_none_or(|it| it == GREENWICH) => {
            Some(datum)
        }
        Some(longitude) => Some(datum.with("pm", longitude * degrees_per_unit(keys)?)),
        None => None,
    }
}

fn metres_per_unit(keys: &GeoKeys) -> Option<f64> {
    match keys.code(LINEAR_UNIT) {
        Some(code) => units::metres_in_code(code),
        None => keys.number(LINEAR_UNIT_SIZE).filter(|&metres| metres > 0.0),
    }
}

fn degrees_per_unit(keys: &GeoKeys) -> Option<f64> {
    const GRAD_DEG: f64 = 0.9;
    let is_from_paris = || coded_datum(keys).is_some_and(|it| it.get("pm") == Some("paris"));
    match keys.code(ANGULAR_UNIT) {
        None if is_from_paris() => Some(GRAD_DEG),
        None | Some(9102 | 9107 | 9108 | 9122) => Some(1.0),
        Some(9101) => Some(1.0_f64.to_degrees()),
        Some(9103) => Some(1.0 / 60.0),
        Some(9104) => Some(1.0 / 3600.0),
        Some(9105 | 9106) => Some(GRAD_DEG),
        Some(_) => None,
    }
}

fn name(keys: &GeoKeys) -> String {
    let is_projected = keys.has(PROJECTED) || keys.code(MODEL) == Some(MODEL_PROJECTED);
    let words = CITATIONS.into_iter().find_map(|key| keys.words(key));
    // Well-known text is long, and begins with a name in quotes.
    let words = words.as_deref().map(|words| words.split('"').nth(1).unwrap_or(words));
    match (keys.code(if is_projected { PROJECTED } else { GEOGRAPHIC }), words) {
        (Some(code), Some(words)) => format!("EPSG:{code} ({words})"),
        (Some(code), None) => format!("EPSG:{code}"),
        (None, Some(words)) => format!("`{words}`"),
        (None, None) => "a system with no name".to_string(),
    }
}
