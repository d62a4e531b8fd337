//! ESA WorldCover. Only the parts of the file that lie on the terrain are unpacked.

use std::ops::Range;
use std::path::Path;

use tiff::decoder::DecodingResult;
use tiff::tags::Tag;
use tiff::{ColorType, TiffError, TiffFormatError, TiffResult};

use super::keys::GeoKeys;
use super::notes::Notes;
use super::samples::{self, Tiff};
use super::{Header, placement, unreadable};
use crate::geo::{LatLon, Vec2};
use crate::problem::Problem;
use crate::terrain::Terrain;
use crate::terrain::files::source::Source;
use crate::terrain::land::{Cover, Meter, Pixels};

/// A little over one degree of WorldCover. A wider terrain takes every second pixel, or fewer.
const MOST_PIXELS_A_SIDE: usize = 13_000;
const MOST_FILE_PIXELS_A_SIDE: u32 = 72_000;
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const WHERE: &str = "give a tile as ESA publishes it, in degrees; docs/places.md says where";

pub fn read(
    terrain: &Terrain,
    path: &Path,
    meter: impl FnOnce(usize) -> Meter,
) -> Result<Pixels, Problem> {
    let source = Source::on_disk(path)?;
    let file = source.name.clone();
    let refuse = |message: &str| Problem::new(&file, message).suggest(WHERE);
    let (size, first, step) = header(&source, refuse)?;
    let corners = [terrain.grid().south_west(), terrain.grid().north_east()];
    let turns = ((first.x + step.x * size[0] as f64 / 2.0 - corners[0].lon_deg) / 360.0).round();
    let [columns, rows] = [0, 1].map(|axis| {
        let ends = corners.map(|it| Vec2::new(it.lon_deg + 360.0 * turns, it.lat_deg));
        let [one, other] = ends.map(|end| (end[axis] - first[axis]) / step[axis] + 0.5);
        (one.min(other) as usize).min(size[axis])..(one.max(other).ceil() as usize).min(size[axis])
    });
    if columns.is_empty() || rows.is_empty() {
        let help = format!("the terrain covers {}", terrain.grid().coverage());
        let message = format!("it misses the terrain: it starts at {:.3}, {:.3}", first.y, first.x);
        return Err(Problem::new(&file, message).suggest(help));
    }
    let stride = columns.len().max(rows.len()).div_ceil(MOST_PIXELS_A_SIDE);
    let corner =
        first + step.component_mul(&Vec2::new(columns.start as f64 - 0.5, rows.start as f64 - 0.5));
    let meter = meter(rows.len());
    let mut tiff = samples::open(source.into_bytes()?).map_err(|it| unreadable(&file, it))?;
    samples::select(&mut tiff, 0, size).map_err(|it| unreadable(&file, it))?;
    let runs =
        runs(&mut tiff, [columns, rows], stride, &meter).map_err(|it| unreadable(&file, it))?;
    Ok(Pixels {
        map: *terrain.map(),
        north_west: LatLon::new(corner.y, corner.x),
        size_deg: step.abs() * stride as f64,
        rows: runs.map_err(|value| {
            refuse(&format!("it has the value {value}, which is no class of WorldCover"))
        })?,
    })
}

/// Its columns and rows, the middle of its first pixel, and the step to the next.
fn header(
    source: &Source,
    refuse: impl Fn(&str) -> Problem,
) -> Result<([usize; 2], Vec2, Vec2), Problem> {
    let mut tiff = Header::new(source.open()?).map_err(|it| unreadable(&source.name, it))?;
    let (columns, rows) = tiff.dimensions().map_err(|it| unreadable(&source.name, it))?;
    let keys = GeoKeys {
        directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
        numbers: Vec::new(),
        text: Vec::new(),
    };
    if tiff.get_tag_u16_vec(Tag::BitsPerSample).ok().as_deref() != Some(&[8]) {
        return Err(refuse("land cover has one band of 8 bits, and this does not"));
    } else if columns.max(rows) > MOST_FILE_PIXELS_A_SIDE {
        return Err(refuse(&format!(
            "it is past the limit of {MOST_FILE_PIXELS_A_SIDE} pixels a side"
        )));
    }
    let placed = placement(&mut tiff, &keys, &Notes::default());
    let placed =
        placed.filter(|(_, step)| keys.code(MODEL_TYPE) == Some(GEOGRAPHIC) && step.y < 0.0);
    let (first, step) = placed
        .ok_or_else(|| refuse("it is not laid out in latitude and longitude, from the north"))?;
    Ok(([columns as usize, rows as usize], first, step))
}

type Rows = Vec<Vec<(u16, Cover)>>;

/// The inner error is a value that is no class.
fn runs(
    tiff: &mut Tiff,
    [columns, rows]: [Range<usize>; 2],
    stride: usize,
    meter: &Meter,
) -> TiffResult<Result<Rows, u8>> {
    let inconsistent = || TiffError::from(TiffFormatError::InconsistentSizesEncountered);
    let (wide, tall) = tiff.chunk_dimensions();
    let (wide, tall) = (wide as usize, tall as usize);
    let across = (tiff.dimensions()?.0 as usize).div_ceil(wide);
    (tiff.colortype()? == ColorType::Gray(8)).then_some(()).ok_or_else(inconsistent)?;
    let mut all: Rows = vec![Vec::new(); rows.len().div_ceil(stride)];
    // The first pixel from `from` on that is kept, of those in a span.
    let kept = |span: &Range<usize>, from: usize, count: usize| {
        let first = span.start + from.saturating_sub(span.start).next_multiple_of(stride);
        (first..span.end.min(from + count)).step_by(stride)
    };
    for band in rows.start / tall..rows.end.div_ceil(tall) {
        meter((band * tall).saturating_sub(rows.start))?;
        for chunk in columns.start / wide..columns.end.div_ceil(wide) {
            let DecodingResult::U8(values) = tiff.read_chunk((band * across + chunk) as u32)?
            else {
                return Err(inconsistent());
            };
            for row in kept(&rows, band * tall, tall) {
                let line = values.get((row - band * tall) * wide..).and_then(|it| it.get(..wide));
                let (line, runs) =
                    (line.ok_or_else(inconsistent)?, &mut all[(row - rows.start) / stride]);
                let mut last_value = None;
                for value in kept(&columns, chunk * wide, wide).map(|it| line[it - chunk * wide]) {
                    if last_value.replace(value) != Some(value) {
                        let Some(cover) = class(value) else { return Ok(Err(value)) };
                        let (end, last) = runs.last().map_or((0, None), |run| (run.0, Some(run.1)));
                        runs.extend((last != Some(cover)).then_some((end, cover)));
                    }
                    runs.last_mut().into_iter().for_each(|run| run.0 += 1);
                }
            }
        }
    }
    Ok(Ok(all))
}

/// Built-up ground is open, since only a map says where its buildings are.
fn class(value: u8) -> Option<Cover> {
    match value {
        10 | 95 => Some(Cover::Forest),
        80 => Some(Cover::Water),
        0 | 20 | 30 | 40 | 50 | 60 | 70 | 90 | 100 | 255 => Some(Cover::Open),
        _ => None,
    }
}
