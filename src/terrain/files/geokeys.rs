//! What a GeoTIFF's key directory says about its coordinates.

use super::Zone;
use crate::geo::units::METRES_PER_FOOT;

const MODEL: u16 = 1024;
const RASTER: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC: u16 = 2048;
const DATUM: u16 = 2050;
const ELLIPSOID: u16 = 2056;
const PROJECTED: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_UNIT: u16 = 4099;

const USER_DEFINED: u16 = 32767;
const METRE: u16 = 9001;

/// EPSG codes of WGS 84, and of national systems that are within about two metres of it.
const LIKE_WGS84: [u16; 14] =
    [4326, 4979, 4269, 6318, 4617, 4258, 4937, 4171, 4283, 7844, 4167, 4674, 4612, 6668];

/// The first and last EPSG code of each run of UTM zones, its first zone, and whether it is north.
const UTM_RUNS: [(u16, u16, u16, bool); 8] = [
    (32601, 32660, 1, true),   // WGS 84
    (32701, 32760, 1, false),  // WGS 84
    (26901, 26923, 1, true),   // NAD83
    (6330, 6348, 1, true),     // NAD83(2011)
    (25828, 25838, 28, true),  // ETRS89
    (28348, 28358, 48, false), // GDA94
    (7846, 7859, 46, false),   // GDA2020
    (31977, 31985, 17, false), // SIRGAS 2000
];
/// The same for the projection alone, in a file that names its datum apart.
const PROJECTION_RUNS: [(u16, u16, u16, bool); 2] =
    [(16001, 16060, 1, true), (16101, 16160, 1, false)];

pub struct GeoKeys {
    pub directory: Vec<u16>,
    pub text: String,
}

impl GeoKeys {
    /// Where its value is kept, how long it is, and the value or its offset.
    fn entry(&self, key: u16) -> Option<[u16; 3]> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[0] == key).map(|&[_, rest @ ..]| rest)
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key).filter(|entry| entry[0] == 0 && entry[2] != USER_DEFINED).map(|it| it[2])
    }

    fn words(&self, key: u16) -> Option<&str> {
        let [_, length, start] = self.entry(key)?.map(usize::from);
        self.text.get(start..)?.get(..length.saturating_sub(1))
    }

    /// A pixel's coordinates are those of its post, not of its corner.
    pub fn pixel_is_point(&self) -> bool {
        self.code(RASTER) == Some(2)
    }

    pub fn metres_per_height_unit(&self) -> f64 {
        match self.code(VERTICAL_UNIT) {
            Some(9002 | 9003) => METRES_PER_FOOT,
            _ => 1.0,
        }
    }

    /// `None` for latitude and longitude. The error names a system that cannot be read.
    pub fn zone(&self) -> Result<Option<Zone>, String> {
        let on_wgs84 = match self.code(GEOGRAPHIC) {
            Some(system) => LIKE_WGS84.contains(&system),
            None => {
                self.code(DATUM) == Some(6326) || matches!(self.code(ELLIPSOID), Some(7019 | 7030))
            }
        };
        if self.code(MODEL) == Some(2) {
            return if on_wgs84 { Ok(None) } else { Err(self.name(GEOGRAPHIC)) };
        }
        let zone = match self.code(PROJECTED) {
            Some(code) => zone_in(&UTM_RUNS, code),
            None => self.code(PROJECTION).and_then(|code| zone_in(&PROJECTION_RUNS, code)),
        };
        let usable = self.code(LINEAR_UNIT).is_none_or(|unit| unit == METRE)
            && (on_wgs84 || self.code(PROJECTED).is_some());
        zone.filter(|_| usable).map(Some).ok_or_else(|| self.name(PROJECTED))
    }

    fn name(&self, key: u16) -> String {
        let words = self.words(PROJECTED_CITATION).or(self.words(CITATION));
        let words = words.map(|words| words.replace(char::is_control, " "));
        match (self.code(key), words) {
            (Some(code), Some(words)) => format!("EPSG:{code} ({words})"),
            (Some(code), None) => format!("EPSG:{code}"),
            (None, Some(words)) => format!("`{words}`"),
            (None, None) => "a system with no name".to_string(),
        }
    }
}

fn zone_in(runs: &[(u16, u16, u16, bool)], code: u16) -> Option<Zone> {
    let &(first, _, zone, north) = runs.iter().find(|run| (run.0..=run.1).contains(&code))?;
    Some(Zone { number: (zone + code - first).into(), north })
}
