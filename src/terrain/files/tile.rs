//! A file whose header has been read, and whose heights have not.

use super::lattice::Lattice;
use super::source::Source;
use super::{dted, geoid, geotiff, hgt};
use crate::problem::Problem;
use crate::terrain::Raster;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Hgt,
    Dted,
    GeoTiff,
}

pub enum Refusal {
    /// A picture or another such layer, which a zip or a folder may hold beside the heights.
    NotHeights(Problem),
    Unusable(Problem),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Unusable(problem)
    }
}

pub struct Tile {
    pub source: Source,
    pub lattice: Lattice,
    encoding: Encoding,
}

enum Encoding {
    Hgt,
    Dted,
    GeoTiff(Box<geotiff::Encoding>),
}

impl Tile {
    /// `beside` finds the file whose name is this one's with an ending added.
    pub fn open(
        source: Source,
        format: Format,
        beside: impl FnMut(&str) -> Result<Option<Source>, Problem>,
    ) -> Result<Self, Refusal> {
        let (lattice, encoding) = match format {
            Format::Hgt => (hgt::lattice(&source)?, Encoding::Hgt),
            Format::Dted => (dted::lattice(&source)?, Encoding::Dted),
            Format::GeoTiff => {
                let (lattice, encoding) = geotiff::header(&source, beside)?;
                (lattice, Encoding::GeoTiff(Box::new(encoding)))
            }
        };
        Ok(Self { source, lattice, encoding })
    }

    /// Masks, counts and shaded relief have a byte a post, and heights seldom do.
    pub fn has_a_byte_a_post(&self) -> bool {
        matches!(&self.encoding, Encoding::GeoTiff(encoding) if encoding.bits == 8)
    }

    /// Above sea level. A void is NaN.
    pub fn into_heights_m(self) -> Result<Raster, Problem> {
        let (file, size) = (self.source.name.clone(), self.lattice.size);
        let bytes = self.source.into_bytes()?;
        let (mut heights_m, is_above_ellipsoid) = match self.encoding {
            Encoding::Hgt => (hgt::heights_m(&bytes, size[0]), false),
            Encoding::Dted => (dted::heights_m(&file, &bytes, size)?, false),
            Encoding::GeoTiff(encoding) => {
                let is_above_ellipsoid = encoding.vertical.is_above_ellipsoid;
                (encoding.heights_m(&file, bytes, size)?, is_above_ellipsoid)
            }
        };
        void_an_undeclared_mark(&mut heights_m.values);
        if is_above_ellipsoid {
            geoid::subtract(&file, &self.lattice, &mut heights_m)?;
        }
        Ok(heights_m)
    }
}

/// A value such as -999 could be the sea floor, but then other heights would lead down to it.
fn void_an_undeclared_mark(heights_m: &mut [f32]) {
    const LEAST_GAP_M: f32 = 300.0;
    let lowest_above = |floor_m: f32| {
        let lower = |low_m, &it: &f32| if floor_m < it && it < low_m { it } else { low_m };
        heights_m.iter().fold(f32::INFINITY, lower)
    };
    let mark_m = lowest_above(f32::NEG_INFINITY);
    if mark_m < 0.0 && (LEAST_GAP_M..f32::INFINITY).contains(&(lowest_above(mark_m) - mark_m)) {
        heights_m.iter_mut().filter(|it| **it == mark_m).for_each(|it| *it = f32::NAN);
    }
}
