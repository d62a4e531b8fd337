//! A projection that has no EPSG code as a whole, and is spelled out in GeoTIFF's keys.

use super::keys::GeoKeys;
use crate::terrain::files::definition::Definition;

const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const FIRST_PARALLEL: u16 = 3078;
const SECOND_PARALLEL: u16 = 3079;
const AZIMUTH: u16 = 3094;
const GRID_ANGLE: u16 = 3096;
/// Writers mix the keys of the natural origin, the false origin and the centre.
const LATITUDE: [u16; 3] = [3081, 3085, 3089];
const LONGITUDE: [u16; 4] = [3095, 3080, 3084, 3088];
const EASTING: [u16; 3] = [3082, 3086, 3090];
const NORTHING: [u16; 3] = [3083, 3087, 3091];
const SCALE: [u16; 2] = [3092, 3093];

pub fn is_spelled_out(keys: &GeoKeys) -> bool {
    keys.has(PROJECTION) || keys.has(METHOD)
}

/// With no datum and no unit.
pub fn of(keys: &GeoKeys, metres_per_unit: f64) -> Option<Definition> {
    let named = |name: &str| Definition::parse(&format!("+proj={name}"));
    match keys.code(PROJECTION) {
        Some(code @ 16001..=16060) => return Some(named("utm").with("zone", code - 16000)),
        Some(code @ 16101..=16160) => return Some(named("utm +south").with("zone", code - 16100)),
        Some(_) | None => {}
    }
    let first = |among: &[u16]| among.iter().find_map(|&key| keys.number(key));
    let [lat_deg, lon_deg, easting, northing] =
        [&LATITUDE[..], &LONGITUDE, &EASTING, &NORTHING].map(|it| first(it).unwrap_or(0.0));
    let scale = first(&SCALE).unwrap_or(1.0);
    let parallel_deg = keys.number(FIRST_PARALLEL);
    let centred =
        |name| named(name).with("lat_0", lat_deg).with("lon_0", lon_deg).with("k_0", scale);
    let conic = |name| {
        let second_deg = keys.number(SECOND_PARALLEL).or(parallel_deg)?;
        Some(centred(name).with("lat_1", parallel_deg?).with("lat_2", second_deg))
    };
    let cylindrical = |name| match parallel_deg {
        Some(parallel_deg) => centred(name).without(&["k_0"]).with("lat_ts", parallel_deg),
        None => centred(name),
    };
    let oblique = |name| {
        let azimuth_deg = keys.number(AZIMUTH)?;
        let line =
            centred(name).without(&["lon_0"]).with("lonc", lon_deg).with("alpha", azimuth_deg);
        Some(line.with("gamma", keys.number(GRID_ANGLE).unwrap_or(azimuth_deg)))
    };
    let projection = match keys.code(METHOD)? {
        1 => centred("tmerc"),
        3 => oblique("omerc +no_uoff")?,
        7 if lat_deg != 0.0 && scale == 1.0 && parallel_deg.is_none() => {
            centred("merc").without(&["lat_0"]).with("lat_ts", lat_deg)
        }
        7 => cylindrical("merc"),
        8 => conic("lcc")?,
        9 => centred("lcc").with("lat_1", lat_deg),
        10 => centred("laea"),
        11 => conic("aea")?,
        12 => centred("aeqd"),
        13 => conic("eqdc")?,
        14 => centred("stere"),
        15 => centred("stere").with("lat_0", 90.0_f64.copysign(lat_deg)).with("lat_ts", lat_deg),
        16 => centred("sterea"),
        17 => cylindrical("eqc"),
        18 => centred("cass"),
        22 => centred("poly"),
        24 => centred("sinu"),
        26 => centred("nzmg"),
        27 => centred("tmerc +axis=wsu"),
        28 => cylindrical("cea"),
        9815 if keys.number(AZIMUTH) == Some(90.0) => centred("somerc"),
        9815 => oblique("omerc")?,
        _ => return None,
    };
    Some(projection.with("x_0", easting * metres_per_unit).with("y_0", northing * metres_per_unit))
}
