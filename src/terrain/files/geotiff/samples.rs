//! Decodes one band of a TIFF image, a strip or a tile at a time.

use std::io::Cursor;

use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag, Type};
use tiff::{TiffError, TiffFormatError, TiffResult};

use crate::terrain::grid::MOST_POSTS;

pub type Tiff = Decoder<Cursor<Vec<u8>>>;

const BIG_TIFF: u8 = 43;
const BLACK_IS_ZERO: u32 = 1;
const SEPARATE_PLANES: u16 = 2;

pub fn open(bytes: Vec<u8>) -> TiffResult<Tiff> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = 16 * MOST_POSTS;
    limits.intermediate_buffer_size = bytes.len();
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// Makes image `index` the current one, if it has this size. Two of its tags are changed in memory,
/// to get round the `tiff` crate: it refuses a mask, it inverts white-is-zero, and it can fail on
/// a sound LZW tile that it must cut short at the east edge.
pub fn select(tiff: &mut Tiff, index: usize, [columns, rows]: [usize; 2]) -> TiffResult<()> {
    tiff.seek_to_image(index)?;
    let ((width, height), (wide, _)) = (tiff.dimensions()?, tiff.chunk_dimensions());
    let padded = width.checked_next_multiple_of(wide).ok_or(TiffError::LimitsExceeded)?;
    let is_padded = width as usize == columns.next_multiple_of(wide as usize);
    if height as usize != rows || (width as usize != columns && !is_padded) {
        return Err(TiffFormatError::InvalidDimensions(width, height).into());
    }
    overwrite(tiff, Tag::PhotometricInterpretation, BLACK_IS_ZERO);
    overwrite(tiff, Tag::ImageWidth, padded);
    tiff.seek_to_image(index)
}

/// For a tag of one number that the current image has.
fn overwrite(tiff: &mut Tiff, tag: Tag, value: u32) {
    let start = tiff.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
    let shorts = [tag.to_u16(), Type::LONG.to_u16()];
    let ([tag, kind], value) = match tiff.byte_order() {
        ByteOrder::LittleEndian => (shorts.map(u16::to_le_bytes), value.to_le_bytes()),
        ByteOrder::BigEndian => (shorts.map(u16::to_be_bytes), value.to_be_bytes()),
    };
    let bytes = tiff.inner().get_mut();
    let (count_bytes, entry_bytes, value_at) =
        if bytes[2..4].contains(&BIG_TIFF) { (8, 20, 12) } else { (2, 12, 8) };
    let entries = bytes.get_mut(start + count_bytes..).unwrap_or_default();
    if let Some(entry) = entries.chunks_exact_mut(entry_bytes).find(|it| it.starts_with(&tag)) {
        entry[2..4].copy_from_slice(&kind);
        entry[value_at..value_at + 4].copy_from_slice(&value);
    }
}

/// Gives `put` each run of samples in the current image, after its first column and its row in
/// the file's order. A run may go past the east edge. What was never written is `unwritten`.
pub fn read(
    tiff: &mut Tiff,
    band: usize,
    unwritten: f64,
    mut put: impl FnMut([usize; 2], &[f64]),
) -> TiffResult<()> {
    let inconsistent = || TiffError::from(TiffFormatError::InconsistentSizesEncountered);
    let [(columns, rows), (wide, tall)] =
        [tiff.dimensions()?, tiff.chunk_dimensions()].map(|(x, y)| (x as usize, y as usize));
    let (offsets, lengths) = match tiff.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    let (offsets, lengths) = (tiff.get_tag_u64_vec(offsets)?, tiff.get_tag_u64_vec(lengths)?);
    let (across, down) = (columns.div_ceil(wide), rows.div_ceil(tall));
    let colour = tiff.colortype()?;
    let (first_chunk, band, bands) = match tiff.find_tag_unsigned(Tag::PlanarConfiguration)? {
        Some(SEPARATE_PLANES) => (band * across * down, 0, 1),
        Some(_) | None => (0, band, usize::from(colour.num_samples())),
    };
    let is_huge = wide * tall.min(rows) > 2 * MOST_POSTS || columns * rows > 4 * MOST_POSTS;
    if is_huge || offsets.len() < first_chunk + across * down {
        return Err(inconsistent());
    }
    let mut run = Vec::new();
    for index in 0..across * down {
        let (column, row, chunk) =
            (index % across * wide, index / across * tall, first_chunk + index);
        let is_written = offsets[chunk] != 0 && lengths[chunk] != 0;
        let samples = is_written.then(|| tiff.read_chunk(chunk as u32)).transpose()?;
        let width = wide.min(columns - column);
        for line in 0..tall.min(rows - row) {
            run.clear();
            match &samples {
                None => run.resize(width, unwritten),
                Some(DecodingResult::U8(bytes)) if colour.bit_depth() == 1 => {
                    let bytes = bytes.iter().skip(line * width.div_ceil(8));
                    let bits = bytes.flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
                    run.extend(bits.take(width).map(f64::from));
                }
                Some(samples) => {
                    extend(&mut run, samples, line * width * bands + band, bands, width)
                }
            }
            if run.len() != width {
                return Err(inconsistent());
            }
            put([column, row + line], &run);
        }
    }
    Ok(())
}

fn extend(run: &mut Vec<f64>, samples: &DecodingResult, start: usize, step: usize, count: usize) {
    fn widen<T: Copy>(
        all: &[T],
        [start, step, count]: [usize; 3],
        run: &mut Vec<f64>,
        to: impl Fn(T) -> f64,
    ) {
        let all = all.get(start..).unwrap_or_default();
        match step {
            1 => run.extend(all[..count.min(all.len())].iter().map(|&it| to(it))),
            _ => run.extend(all.iter().step_by(step).take(count).map(|&it| to(it))),
        }
    }
    let span = [start, step, count];
    match samples {
        DecodingResult::U8(all) => widen(all, span, run, f64::from),
        DecodingResult::U16(all) => widen(all, span, run, f64::from),
        DecodingResult::U32(all) => widen(all, span, run, f64::from),
        DecodingResult::U64(all) => widen(all, span, run, |it| it as f64),
        DecodingResult::I8(all) => widen(all, span, run, f64::from),
        DecodingResult::I16(all) => widen(all, span, run, f64::from),
        DecodingResult::I32(all) => widen(all, span, run, f64::from),
        DecodingResult::I64(all) => widen(all, span, run, |it| it as f64),
        DecodingResult::F16(all) => widen(all, span, run, f64::from),
        DecodingResult::F32(all) => widen(all, span, run, f64::from),
        DecodingResult::F64(all) => widen(all, span, run, f64::from),
    }
}
