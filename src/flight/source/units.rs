//! The `unit` attribute. Each quantity is converted to the unit that it has when none is written.

use super::Element;
use crate::geo::units::{KILOGRAMS_PER_POUND, METRES_PER_FOOT, STANDARD_GRAVITY_MPS2};
use crate::problem::Problem;

const FEET: f64 = 1.0 / METRES_PER_FOOT;
const POUNDS: f64 = 1.0 / KILOGRAMS_PER_POUND;
const POUNDS_FORCE: f64 = POUNDS / STANDARD_GRAVITY_MPS2;
const SLUGS: f64 = POUNDS_FORCE / FEET;
const DEGREES: f64 = 180.0 / std::f64::consts::PI;

#[derive(Clone, Copy)]
pub enum Quantity {
    Feet,
    Inches,
    SquareFeet,
    Pounds,
    SlugFeetSquared,
    Radians,
    Degrees,
    PoundsPerFoot,
    PoundsPerFps,
    PoundsPerFpsSquared,
    Gallons,
    PoundsPerGallon,
    PoundsPerMinute,
}

impl Quantity {
    /// How many of this quantity's own unit make one of the element's.
    pub fn factor(self, element: &Element) -> Result<f64, Problem> {
        let Some(written) = element.attribute("unit") else { return Ok(1.0) };
        let units = self.units();
        let found = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        found.map(|&(_, factor)| factor).ok_or_else(|| {
            element
                .problem(format!("<{}> cannot be in the unit `{written}`", element.name))
                .suggest_among(written, units.iter().map(|&(name, _)| name))
        })
    }

    fn units(self) -> &'static [(&'static str, f64)] {
        match self {
            Self::Feet => &[
                ("FT", 1.0),
                ("IN", 1.0 / 12.0),
                ("M", FEET),
                ("CM", FEET / 100.0),
                ("KM", FEET * 1000.0),
            ],
            Self::Inches => &[("IN", 1.0), ("FT", 12.0), ("M", 12.0 * FEET), ("CM", 0.12 * FEET)],
            Self::SquareFeet => &[
                ("FT2", 1.0),
                ("IN2", 1.0 / 144.0),
                ("M2", FEET * FEET),
                ("CM2", FEET * FEET / 1e4),
            ],
            Self::Pounds => {
                &[("LBS", 1.0), ("KG", POUNDS), ("N", POUNDS_FORCE), ("SLUG", POUNDS / SLUGS)]
            }
            Self::SlugFeetSquared => &[("SLUG*FT2", 1.0), ("KG*M2", SLUGS * FEET * FEET)],
            Self::Radians => &[("RAD", 1.0), ("DEG", 1.0 / DEGREES)],
            Self::Degrees => &[("DEG", 1.0), ("RAD", DEGREES)],
            Self::PoundsPerFoot => &[("LBS/FT", 1.0), ("N/M", SLUGS)],
            Self::PoundsPerFps => &[("LBS/FT/SEC", 1.0), ("N/M/SEC", SLUGS)],
            Self::PoundsPerFpsSquared => &[("LBS/FT2/SEC2", 1.0), ("N/M2/SEC2", SLUGS / FEET)],
            Self::Gallons => &[
                ("GAL", 1.0),
                ("LTR", 1.0 / 3.785_411_784),
                ("FT3", 1728.0 / 231.0),
                ("IN3", 1.0 / 231.0),
                ("M3", 1000.0 / 3.785_411_784),
            ],
            Self::PoundsPerMinute => &[("LBS/MIN", 1.0), ("KG/MIN", POUNDS), ("LBS/SEC", 60.0)],
            Self::PoundsPerGallon => &[("LBS/GAL", 1.0), ("KG/L", 3.785_411_784 * POUNDS)],
        }
    }
}
