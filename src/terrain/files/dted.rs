//! DTED levels 0 to 2: a header, then one record for each meridian, from south to north.

use std::io::Read;

use super::advice::{damaged, unreadable};
use super::lattice::Lattice;
use super::source::Source;
use super::system::System;
use crate::geo::Vec2;
use crate::problem::Problem;
use crate::terrain::Raster;

const HEADER_BYTES: usize = 3428;
/// Files from tape begin with up to two labels of this size.
const LABEL_BYTES: usize = 80;
const VOID: u16 = 0xffff;

pub fn lattice(source: &Source) -> Result<Lattice, Problem> {
    let mut start = Vec::new();
    let read = source.open()?.take(HEADER_BYTES as u64).read_to_end(&mut start);
    read.map_err(|error| unreadable(&source.name, error))?;
    header(after_labels(&start))
        .ok_or_else(|| damaged(&source.name, "it has no valid DTED header".into()))
}

pub fn heights_m(file: &str, bytes: &[u8], [columns, rows]: [usize; 2]) -> Result<Raster, Problem> {
    let bytes = after_labels(bytes);
    let record_bytes = 8 + 2 * rows + 4;
    let records = bytes.get(HEADER_BYTES..HEADER_BYTES + columns * record_bytes);
    let records = records.ok_or_else(|| damaged(file, "the file is cut short".into()))?;
    for (column, record) in records.chunks(record_bytes).enumerate() {
        let (summed, sum) = record.split_at(record_bytes - 4);
        if summed.iter().map(|&byte| u32::from(byte)).sum::<u32>().to_be_bytes() != sum {
            return Err(damaged(file, format!("record {} fails its checksum", column + 1)));
        }
    }
    Ok(Raster::from_fn(columns, rows, |column, row| {
        let at = column * record_bytes + 8 + 2 * row;
        height_m(u16::from_be_bytes([records[at], records[at + 1]]))
    }))
}

fn after_labels(bytes: &[u8]) -> &[u8] {
    let mut starts = (0..3).filter_map(|labels| bytes.get(labels * LABEL_BYTES..));
    starts.find(|rest| rest.starts_with(b"UHL")).unwrap_or_default()
}

/// A sign bit and a magnitude.
fn height_m(post: u16) -> f32 {
    match post {
        VOID => f32::NAN,
        // No ground is 16 km below the sea: some producers write two's complement.
        0xc000.. => f32::from(post.cast_signed()),
        0x8000.. => -f32::from(post & 0x7fff),
        _ => f32::from(post),
    }
}

fn header(bytes: &[u8]) -> Option<Lattice> {
    let number = |at: usize, digits: usize| {
        str::from_utf8(bytes.get(at..at + digits)?).ok()?.trim().parse::<u16>().ok()
    };
    // DDDMMSSH
    let angle_deg = |at: usize| {
        let sign = match bytes.get(at + 7)? {
            b'N' | b'E' => 1.0,
            b'S' | b'W' => -1.0,
            _ => return None,
        };
        let parts = [number(at, 3)?, number(at + 3, 2)?, number(at + 5, 2)?].map(f64::from);
        Some(sign * (parts[0] + parts[1] / 60.0 + parts[2] / 3600.0))
    };
    let tenths_of_a_second = Vec2::new(number(20, 4)?.into(), number(24, 4)?.into());
    let (columns, rows) = (number(47, 4)?.into(), number(51, 4)?.into());
    (columns >= 2 && rows >= 2 && tenths_of_a_second.min() > 0.0).then_some(Lattice {
        system: System::DEGREES,
        corner: Vec2::new(angle_deg(4)?, angle_deg(12)?),
        spacing: tenths_of_a_second / 36_000.0,
        size: [columns, rows],
    })
}
