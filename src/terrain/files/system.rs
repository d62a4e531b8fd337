//! From a file's coordinates to WGS 84, through `proj4rs`.

use std::rc::Rc;

use proj4rs::Proj;

use super::definition::Definition;
use crate::geo::wgs84::EQUATORIAL_RADIUS_M;
use crate::geo::{LatLon, Vec2};

/// `proj4rs` uses the platform's maths. Rounding to this, under a millimetre, hides the last bits,
/// so that the machines of one study make the same grid.
const STEPS_PER_DEG: f64 = (1 << 27) as f64;
/// EPSG's mean shift of NAD27 for the contiguous United States, and the longitudes and latitudes
/// within which it is used. The exact shift needs a grid file.
const NAD27_SHIFT_M: &str = "-8,160,176";
const NAD27_BOUNDS_DEG: [Vec2; 2] = [Vec2::new(-126.0, 24.0), Vec2::new(-66.0, 50.0)];

/// `None` for degrees of longitude and latitude on WGS 84.
#[derive(Clone)]
pub struct System(Option<Rc<Conversion>>);

struct Conversion {
    definition: Definition,
    from: Proj,
    wgs84: Proj,
    /// Radians for each unit of an angular system, and 1 for a projected one.
    scale: f64,
}

impl System {
    pub const DEGREES: Self = Self(None);

    /// For coordinates near `at`. The error ends a sentence that names the system.
    pub fn new(definition: Definition, degrees_per_unit: f64, at: Vec2) -> Result<Self, String> {
        let is_nad27 = definition.get("datum") == Some("NAD27");
        let definition = settle_datum(definition)?;
        let is_shifted = ["datum", "towgs84", "pm"].iter().any(|it| definition.get(it).is_some());
        if definition.is_angular() && !is_shifted && degrees_per_unit == 1.0 {
            return Ok(Self::DEGREES);
        }
        let scale = if definition.is_angular() { degrees_per_unit.to_radians() } else { 1.0 };
        let (from, wgs84) =
            (prepare(&definition)?, Definition::parse("+proj=longlat +datum=WGS84"));
        if from.is_geocent() || !from.has_inverse() {
            return Err("which is not a map projection that can be inverted".into());
        }
        let system =
            Self(Some(Rc::new(Conversion { definition, from, wgs84: prepare(&wgs84)?, scale })));
        let [low, high] = NAD27_BOUNDS_DEG;
        let is_within = |it: LatLon| (low..=high).contains(&Vec2::new(it.lon_deg, it.lat_deg));
        if is_nad27 && !system.place(at).is_none_or(is_within) {
            return Err(
                "whose shift to WGS 84 is known only for the contiguous United States".into()
            );
        }
        Ok(system)
    }

    pub fn is_degrees(&self) -> bool {
        self.0.is_none()
    }

    pub fn is_angular(&self) -> bool {
        self.0.as_ref().is_none_or(|it| it.from.is_latlong())
    }

    pub fn is_in_feet(&self) -> bool {
        self.0.as_ref().is_some_and(|it| (0.3..0.31).contains(&it.from.to_meter()))
    }

    pub fn place(&self, at: Vec2) -> Option<LatLon> {
        let [lon_deg, lat_deg] = match self.0.as_deref() {
            None => [at.x, at.y],
            Some(Conversion { from, wgs84, scale, .. }) => {
                let mut point = (at.x * scale, at.y * scale, 0.0);
                proj4rs::transform::transform(from, wgs84, &mut point).ok()?;
                [point.0, point.1]
                    .map(|it| (it.to_degrees() * STEPS_PER_DEG).round() / STEPS_PER_DEG)
            }
        };
        (lat_deg.abs() <= 90.0 + 1e-6 && lon_deg.abs() <= 720.0)
            .then(|| LatLon::new(lat_deg, lon_deg))
    }

    /// Whether the two put `at` in one place, however each is spelled.
    pub fn agrees(&self, other: &Self, at: Vec2) -> bool {
        const CENTIMETRE_DEG: f64 = 1e-7;
        let (Some(own), Some(others)) = (&self.0, &other.0) else {
            return self.is_degrees() == other.is_degrees();
        };
        (own.definition == others.definition && own.scale == others.scale)
            || self.place(at).zip(other.place(at)).is_some_and(|(one, other)| {
                (one.lat_deg - other.lat_deg).abs().max((one.lon_deg - other.lon_deg).abs())
                    < CENTIMETRE_DEG
            })
    }
}

fn prepare(definition: &Definition) -> Result<Proj, String> {
    Proj::from_proj_string(&definition.to_string())
        .map_err(|error| format!("which cannot be converted: {error}"))
}

/// The ellipsoid's equatorial and polar radii.
pub fn radii_m(definition: &Definition) -> Option<Vec2> {
    let bare = Definition::parse("+proj=longlat").on_datum_of(definition);
    let bare = bare.without(&["nadgrids"]).with("towgs84", "0,0,0");
    prepare(&bare).ok().map(|it| it.ellipse_parameters()).map(|(a, b)| Vec2::new(a, b))
}

/// Leaves a datum only where it needs a shift. `proj4rs` would take an unknown datum as WGS 84,
/// which can be hundreds of metres out, so that is refused.
fn settle_datum(definition: Definition) -> Result<Definition, String> {
    const POLAR_RADIUS_M: f64 = 6_356_752.3;
    let definition = definition.without(&["nadgrids", "geoidgrids", "vunits", "vto_meter"]);
    let radii_m = radii_m(&definition).ok_or("whose ellipsoid is not valid")?;
    let is_like_wgs84 = (radii_m - Vec2::new(EQUATORIAL_RADIUS_M, POLAR_RADIUS_M)).amax() < 1.0;
    let shifts = |shift: &str| shift.split(',').any(|number| number.parse() != Ok(0.0));
    let is_shifted = definition.get("towgs84").is_some_and(shifts);
    Ok(match definition.get("datum") {
        // A sphere, as in Web Mercator, carries the latitudes of WGS 84 unchanged.
        _ if radii_m.x == radii_m.y && !is_shifted => definition.without(&["datum", "towgs84"]),
        Some("NAD27") if !is_shifted => {
            definition.without(&["datum"]).with("ellps", "clrk66").with("towgs84", NAD27_SHIFT_M)
        }
        None | Some("WGS84" | "NAD83") if is_like_wgs84 && !is_shifted => {
            definition.without(&["datum", "towgs84", "a", "b", "rf"]).with("ellps", "WGS84")
        }
        None if definition.get("towgs84").is_none() => {
            return Err("whose datum has no known shift to WGS 84".into());
        }
        None | Some(_) => definition,
    })
}
