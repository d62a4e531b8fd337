//! From a GeoTIFF's samples to heights in metres, with every kind of void as NaN.

use std::ops::Range;

use tiff::TiffResult;
use tiff::tags::Tag;

use super::samples::{self, Tiff};
use super::unreadable;
use super::vertical::Vertical;
use crate::problem::Problem;
use crate::terrain::Raster;
use crate::terrain::files::advice::naming_the_unit;
use crate::terrain::files::source::Source;

/// Anything else marks a void, whether or not the file declares it.
const EARTHLY_HEIGHTS_M: Range<f64> = -9_000.0..9_000.0;
/// Files use these for voids without saying so. In feet, or scaled, they could pass for heights.
const USUAL_VOIDS: [f64; 4] = [-9999.0, -32767.0, -32768.0, -99999.0];
const LOWEST_LAND_M: f64 = -450.0;
/// `NewSubfileType` of a mask that is not an overview.
const FULL_MASK: u32 = 4;
/// An image, a mask and the overviews of both.
const MOST_IMAGES: usize = 64;

pub struct Encoding {
    pub bits: u8,
    pub has_alpha: bool,
    pub runs_southward: bool,
    pub no_data: Option<f64>,
    pub scale: f64,
    pub offset: f64,
    pub vertical: Vertical,
    /// An `.msk` file.
    pub mask: Option<Source>,
}

impl Encoding {
    pub fn heights_m(
        mut self,
        file: &str,
        bytes: Vec<u8>,
        size: [usize; 2],
    ) -> Result<Raster, Problem> {
        let mut heights_m = Raster::void(size);
        self.decode(bytes, &mut heights_m).map_err(|error| unreadable(file, error))?;
        if let Some(mask) = self.mask.take() {
            let name = mask.name.clone();
            let masked = samples::open(mask.into_bytes()?)
                .and_then(|mut tiff| self.apply_mask(&mut tiff, [0, 0], &mut heights_m));
            masked.map_err(|error| unreadable(&name, error))?;
        }
        void_the_unearthly(file, &mut heights_m)?;
        Ok(heights_m)
    }

    fn decode(&self, bytes: Vec<u8>, heights_m: &mut Raster) -> TiffResult<()> {
        let mut tiff = samples::open(bytes)?;
        let sign = if self.vertical.is_depth { -1.0 } else { 1.0 };
        let metres_per_unit = sign * self.vertical.metres_per_unit.unwrap_or(1.0);
        // The no-data value is written in decimal, so it matches only at the samples' precision.
        let no_data = self.no_data.unwrap_or(f64::NAN) as f32;
        let height_m = |sample: f64| {
            let height_m = (sample * self.scale + self.offset) * metres_per_unit;
            let is_usual = height_m < LOWEST_LAND_M && USUAL_VOIDS.contains(&sample);
            if sample as f32 == no_data || is_usual { f32::NAN } else { height_m as f32 }
        };
        self.each_post(&mut tiff, [0, 0], f64::NAN, heights_m, |_, sample| height_m(sample))?;
        if self.has_alpha {
            self.apply_mask(&mut tiff, [0, 1], heights_m)?;
        }
        for image in 1..MOST_IMAGES {
            if !tiff.more_images() {
                break;
            }
            tiff.seek_to_image(image)?;
            if tiff.find_tag_unsigned(Tag::NewSubfileType)? == Some(FULL_MASK) {
                return self.apply_mask(&mut tiff, [image, 0], heights_m);
            }
        }
        Ok(())
    }

    fn apply_mask(
        &self,
        tiff: &mut Tiff,
        layer: [usize; 2],
        heights_m: &mut Raster,
    ) -> TiffResult<()> {
        let masked = |height_m, shown: f64| if shown == 0.0 { f32::NAN } else { height_m };
        self.each_post(tiff, layer, 0.0, heights_m, masked)
    }

    /// Changes each height by its sample in one band of one image.
    fn each_post(
        &self,
        tiff: &mut Tiff,
        [image, band]: [usize; 2],
        unwritten: f64,
        heights_m: &mut Raster,
        change: impl Fn(f32, f64) -> f32,
    ) -> TiffResult<()> {
        samples::select(tiff, image, [heights_m.columns, heights_m.rows])?;
        samples::read(tiff, band, unwritten, |[column, row], run| {
            let row = if self.runs_southward { heights_m.rows - 1 - row } else { row };
            for (height_m, &sample) in heights_m.row_mut(row).iter_mut().skip(column).zip(run) {
                *height_m = change(*height_m, sample);
            }
        })
    }
}

/// One impossible value is a mark for voids. Many that run on from the summits are heights in a
/// smaller unit than the file admits.
fn void_the_unearthly(file: &str, heights_m: &mut Raster) -> Result<(), Problem> {
    const MOST_MARKS: usize = 8;
    const HIGHEST_IN_MILLIMETRES: f32 = 9e6;
    let mut too_high = Vec::new();
    for height_m in &mut heights_m.values {
        if !EARTHLY_HEIGHTS_M.contains(&f64::from(*height_m)) {
            let is_new =
                (0.0..HIGHEST_IN_MILLIMETRES).contains(height_m) && !too_high.contains(height_m);
            too_high.extend(is_new.then_some(*height_m));
            if too_high.len() > MOST_MARKS {
                let message =
                    format!("it has ground {height_m:.0} m high, so its unit is not what it seems");
                return Err(Problem::new(file, message).suggest(naming_the_unit(file)));
            }
            *height_m = f32::NAN;
        }
    }
    Ok(())
}
