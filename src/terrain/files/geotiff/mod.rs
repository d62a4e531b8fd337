//! The header of a GeoTIFF with one band of heights.

pub mod cover;
mod encoding;
mod horizontal;
mod keys;
mod notes;
mod projection;
mod samples;
mod units;
mod vertical;

pub use encoding::Encoding;
use keys::GeoKeys;
use notes::Notes;
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};
use vertical::{UnitFault, VERTICAL, Vertical};

use super::advice::{conversion, cropping, damaged, naming_the_unit};
use super::lattice::Lattice;
use super::source::{Reader, Source};
use super::tile::Refusal;
use crate::geo::Vec2;
use crate::problem::Problem;
use crate::terrain::grid::MOST_POSTS;

type Header<'a> = tiff::decoder::Decoder<Box<dyn Reader + 'a>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const RASTER_TYPE: u16 = 1025;
/// A pixel's coordinates are those of its post, not of its corner.
const PIXEL_IS_POINT: u16 = 2;

pub fn header(
    source: &Source,
    mut beside: impl FnMut(&str) -> Result<Option<Source>, Problem>,
) -> Result<(Lattice, Encoding), Refusal> {
    let file = source.name.as_str();
    let mut tiff = Header::new(source.open()?).map_err(|error| unreadable(file, error))?;
    let (bits, has_alpha) = band(&mut tiff).ok_or_else(|| {
        let help = "use an elevation model with one band; `gdal_translate -b 1` picks one";
        Refusal::NotHeights(
            Problem::new(file, "it is a picture, or has several bands").suggest(help),
        )
    })?;
    if ![8, 16, 32, 64].contains(&bits) {
        let message = format!("its samples have {bits} bits, and only 8, 16, 32 or 64 can be read");
        // So few bits are a mask's.
        let refuse = if bits < 8 { Refusal::NotHeights } else { Refusal::Unusable };
        return Err(refuse(Problem::new(file, message).suggest(conversion(file))));
    }
    let notes = notes(file, &mut tiff, beside("aux.xml")?)?;
    let keys = GeoKeys {
        directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
        numbers: numbers(&mut tiff, Tag::GeoDoubleParamsTag),
        text: bytes(&mut tiff, Tag::GeoAsciiParamsTag),
    };
    // A preview need not be placed, nor be small.
    let refuse = if bits == 8 { Refusal::NotHeights } else { Refusal::Unusable };
    let (lattice, runs_southward) = lattice(file, &mut tiff, &keys, &notes).map_err(refuse)?;
    let vertical = Vertical::of(&keys, &notes).map_err(|fault| unit_refusal(file, fault))?;
    if vertical.metres_per_unit.is_none() && lattice.system.is_in_feet() {
        let message = "its map is in feet, and it does not say whether its heights are too";
        return Err(Refusal::NotHeights(
            Problem::new(file, message).suggest(naming_the_unit(file)),
        ));
    }
    let (scale, offset) = match (notes.scale, notes.offset) {
        (None, None) if keys.has(VERTICAL) => third_axis(&mut tiff).unwrap_or((1.0, 0.0)),
        (scale, offset) => (scale.unwrap_or(1.0), offset.unwrap_or(0.0)),
    };
    let (no_data, mask) = (notes.no_data, beside("msk")?);
    Ok((
        lattice,
        Encoding { bits, has_alpha, runs_southward, no_data, scale, offset, vertical, mask },
    ))
}

fn unit_refusal(file: &str, fault: UnitFault) -> Refusal {
    match fault {
        UnitFault::Unknown(unit) => {
            let message =
                format!("its values are in {unit}, which is not known as a unit of height");
            Refusal::NotHeights(Problem::new(file, message).suggest(naming_the_unit(file)))
        }
        UnitFault::Disputed(claims) => {
            let [one, other] =
                claims.map(|(part, metres)| format!("its {part} says {}", units::name_of(metres)));
            let message = format!("its heights' unit is ambiguous: {one}, but {other}");
            let help = "correct the wrong one with gdal_edit.py: -units for the band, -mo for a \
                        tag, or -a_srs for the system";
            Refusal::Unusable(Problem::new(file, message).suggest(help))
        }
    }
}

fn unreadable(file: &str, error: TiffError) -> Problem {
    if let TiffError::UnsupportedError(what) = error {
        Problem::new(file, format!("this TIFF cannot be read: {what}")).suggest(conversion(file))
    } else {
        damaged(file, format!("this TIFF is damaged: {error}"))
    }
}

/// The bits in a sample, and whether a second band masks the first. `None` for any other image.
fn band(tiff: &mut Header) -> Option<(u8, bool)> {
    let colour = tiff.colortype().ok()?;
    let has_alpha = matches!(colour, ColorType::Multiband { num_samples: 2, .. })
        && matches!(tiff.get_tag_u16_vec(Tag::ExtraSamples).ok()?[..], [1 | 2]);
    let is_one_band = has_alpha || matches!(colour, ColorType::Gray(_));
    is_one_band.then_some((colour.bit_depth(), has_alpha))
}

fn numbers(tiff: &mut Header, tag: Tag) -> Vec<f64> {
    tiff.get_tag_f64_vec(tag).unwrap_or_default()
}

/// A tag's text, in whatever encoding it was written.
fn bytes(tiff: &mut Header, tag: Tag) -> Vec<u8> {
    const MOST_BYTES: u64 = 16 << 20;
    let mut tags = tiff.image_ifd();
    let mut bytes =
        vec![0; tags.find_entry(tag).map_or(0, |it| it.count().min(MOST_BYTES)) as usize];
    // What cannot be read stays zero, which no parser takes.
    let _ = tags.find_tag_bytes(tag, &mut bytes, 0);
    bytes
}

fn notes(file: &str, tiff: &mut Header, sidecar: Option<Source>) -> Result<Notes, Problem> {
    let [no_data, metadata] = [Tag::GdalNodata, GDAL_METADATA].map(|tag| {
        let bytes = bytes(tiff, tag);
        String::from_utf8_lossy(bytes.strip_suffix(&[0]).unwrap_or(&bytes)).into_owned()
    });
    let notes = Notes::of_tags(&no_data, &metadata)
        .ok_or_else(|| damaged(file, "its GDAL metadata is damaged".into()))?;
    let Some(sidecar) = sidecar else { return Ok(notes) };
    let problem =
        Problem::new(&sidecar.name, "this is not valid XML").suggest("mend it, or remove it");
    notes.with_sidecar(&String::from_utf8_lossy(&sidecar.into_bytes()?)).ok_or(problem)
}

/// With whether the file's rows run from north to south.
fn lattice(
    file: &str,
    tiff: &mut Header,
    keys: &GeoKeys,
    notes: &Notes,
) -> Result<(Lattice, bool), Problem> {
    let convert = |message: String| Problem::new(file, message).suggest(conversion(file));
    let (columns, rows) = tiff.dimensions().map_err(|error| unreadable(file, error))?;
    let (columns, rows) = (columns as usize, rows as usize);
    if columns.min(rows) < 2 || columns.saturating_mul(rows) > MOST_POSTS {
        let message = format!("it has {columns} by {rows} posts; the limits are 2 by 2 and");
        return Err(Problem::new(file, format!("{message} {MOST_POSTS}")).suggest(cropping(file)));
    }
    if keys.directory.is_empty() && notes.system_text.is_none() {
        return Err(Problem::new(file, "this TIFF does not say where on the Earth it lies")
            .suggest("export it as a GeoTIFF, with its coordinate system"));
    }
    let (first_post, step) = placement(tiff, keys, notes)
        .ok_or_else(|| convert("its rows do not run evenly from west to east".into()))?;
    let last_post =
        first_post + step.component_mul(&Vec2::new((columns - 1) as f64, (rows - 1) as f64));
    let middle = (first_post + last_post) / 2.0;
    let system = horizontal::system(keys, notes.system_text.as_deref(), middle).map_err(convert)?;
    let (corner, spacing) = (first_post.inf(&last_post), step.abs());
    Ok((Lattice { system, corner, spacing, size: [columns, rows] }, step.y < 0.0))
}

/// The coordinates of the first post, and their change for each column and each row.
fn placement(tiff: &mut Header, keys: &GeoKeys, notes: &Notes) -> Option<(Vec2, Vec2)> {
    const FURTHEST: f64 = 1e12;
    let [tie, scale, matrix] =
        [Tag::ModelTiepointTag, Tag::ModelPixelScaleTag, Tag::ModelTransformationTag]
            .map(|tag| numbers(tiff, tag));
    let (origin, step) = match (notes.placement, &tie[..], &scale[..], &matrix[..]) {
        (Some([x, across, 0.0, y, 0.0, up]), ..) => (Vec2::new(x, y), Vec2::new(across, up)),
        (None, &[column, row, _, x, y, ..], &[across, down, ..], _) => {
            (Vec2::new(x - column * across, y + row * down), Vec2::new(across, -down))
        }
        (None, _, _, &[across, 0.0, _, x, 0.0, up, _, y, ..]) => {
            (Vec2::new(x, y), Vec2::new(across, up))
        }
        _ => return None,
    };
    let is_point = keys.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) && notes.placement.is_none();
    let first_post = if is_point { origin } else { origin + step / 2.0 };
    let is_sane = origin.abs().sum() + step.abs().sum() < FURTHEST;
    (is_sane && step.x > 0.0 && step.y != 0.0).then_some((first_post, step))
}

/// The heights' scale and offset, where GDAL puts them in a file that has a vertical system.
fn third_axis(tiff: &mut Header) -> Option<(f64, f64)> {
    let scale = *numbers(tiff, Tag::ModelPixelScaleTag).get(2).filter(|&&scale| scale != 0.0)?;
    let tie = numbers(tiff, Tag::ModelTiepointTag);
    Some((scale, tie.get(5)? - tie.get(2)? * scale))
}
