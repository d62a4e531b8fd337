//! GeoTIFF with one band of heights, in latitude and longitude or in UTM.

use std::io::Cursor;

use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::geokeys::GeoKeys;
use super::{MOST_POSTS, Raster, Tile, conversion, cropping};
use crate::geo::Vec2;
use crate::problem::Problem;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// Anything else marks a void, whether or not the file declares it.
const EARTHLY_HEIGHTS_M: std::ops::Range<f64> = -9_000.0..9_000.0;

pub fn read(file: &str, bytes: &[u8]) -> Result<Tile, Problem> {
    let convert = |message: String| Problem::new(file, message).suggest(conversion(file));
    let unreadable = |error: TiffError| {
        if let TiffError::UnsupportedError(what) = error {
            convert(format!("this TIFF cannot be read: {what}"))
        } else {
            Problem::new(file, format!("this TIFF is damaged: {error}")).suggest("fetch it again")
        }
    };
    let mut limits = Limits::default();
    limits.decoding_buffer_size = 8 * MOST_POSTS;
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(unreadable)?.with_limits(limits);
    let (columns, rows) = tiff.dimensions().map_err(unreadable)?;
    let (columns, rows) = (columns as usize, rows as usize);
    if columns.min(rows) < 2 || columns.saturating_mul(rows) > MOST_POSTS {
        let message = format!("it has {columns} by {rows} posts; the limits are 2 by 2 and");
        return Err(Problem::new(file, format!("{message} {MOST_POSTS}")).suggest(cropping(file)));
    }
    if !matches!(tiff.colortype().map_err(unreadable)?, ColorType::Gray(8 | 16 | 32 | 64)) {
        return Err(Problem::new(file, "it is a picture, or has several bands")
            .suggest("use an elevation model with one band; `gdal_translate -b 1` picks one"));
    }
    let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).map_err(|_| {
        Problem::new(file, "this TIFF does not say where on the Earth it lies")
            .suggest("export it as a GeoTIFF, with its coordinate system")
    })?;
    let text = tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default();
    let keys = GeoKeys { directory, text };
    let zone = keys.zone().map_err(|system| {
        convert(format!("its coordinates are in {system}, not WGS 84 degrees or UTM"))
    })?;
    let (origin, step) = placement(&mut tiff)
        .ok_or_else(|| convert("its rows do not run evenly from west to east".into()))?;

    let samples = samples(&mut tiff, keys.metres_per_height_unit()).map_err(unreadable)?;
    if samples.len() != columns * rows {
        return Err(convert("its samples do not match its size".into()));
    }
    let first_post = if keys.pixel_is_point() { origin } else { origin + step / 2.0 };
    let southward = step.y < 0.0;
    let south = first_post.y + if southward { step.y * (rows - 1) as f64 } else { 0.0 };
    let heights_m = Raster::from_fn(columns, rows, |column, row| {
        samples[if southward { rows - 1 - row } else { row } * columns + column]
    });
    let corner = Vec2::new(first_post.x, south);
    Ok(Tile { file: file.to_string(), zone, corner, spacing: step.abs(), heights_m })
}

/// The coordinates of pixel (0, 0), and their change for each column and each row.
fn placement(tiff: &mut Decoder) -> Option<(Vec2, Vec2)> {
    let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    let (tie, scale) = (numbers(Tag::ModelTiepointTag), numbers(Tag::ModelPixelScaleTag));
    let (origin, step) = match (&tie[..], &scale[..], &numbers(Tag::ModelTransformationTag)[..]) {
        (&[column, row, _, x, y, ..], &[across, down, ..], _) => {
            (Vec2::new(x - column * across, y + row * down), Vec2::new(across, -down))
        }
        (_, _, &[across, 0.0, _, x, 0.0, up, _, y, ..]) => (Vec2::new(x, y), Vec2::new(across, up)),
        _ => return None,
    };
    let finite = (origin + step).sum().is_finite();
    (finite && step.x > 0.0 && step.y != 0.0).then_some((origin, step))
}

/// Heights in metres, in the file's order.
fn samples(tiff: &mut Decoder, metres_per_unit: f64) -> Result<Vec<f32>, TiffError> {
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data = no_data.and_then(|text| text.trim().parse::<f64>().ok());
    let metadata = tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    let scale = band_number(&metadata, "scale").unwrap_or(1.0);
    let offset = band_number(&metadata, "offset").unwrap_or(0.0);
    let height_m = |sample: f64| {
        let height_m = (sample * scale + offset) * metres_per_unit;
        // The no-data value is written in decimal, so it matches only at the samples' precision.
        let void = no_data.is_some_and(|no_data| no_data as f32 == sample as f32);
        if !void && EARTHLY_HEIGHTS_M.contains(&height_m) { height_m as f32 } else { f32::NAN }
    };
    macro_rules! convert {
        ($($kind:ident)+) => {
            match tiff.read_image()? {
                $(DecodingResult::$kind(all) => {
                    all.into_iter().map(|sample| height_m(sample as f64)).collect()
                })+
                DecodingResult::F64(all) => all.into_iter().map(height_m).collect(),
                DecodingResult::F16(all) => {
                    all.into_iter().map(|sample| height_m(sample.to_f64())).collect()
                }
            }
        };
    }
    Ok(convert!(U8 U16 U32 U64 I8 I16 I32 I64 F32))
}

fn band_number(metadata: &str, role: &str) -> Option<f64> {
    let document = roxmltree::Document::parse(metadata).ok()?;
    let item = document.descendants().find(|node| node.attribute("role") == Some(role))?;
    item.text()?.trim().parse().ok()
}
