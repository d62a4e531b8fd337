//! SRTM `.hgt` tiles: one square degree of big-endian 16-bit heights, from north to south.

use std::path::Path;

use super::lattice::Lattice;
use super::source::Source;
use super::system::System;
use crate::geo::Vec2;
use crate::problem::Problem;
use crate::terrain::Raster;

/// At 3 arc-seconds and at 1.
const POSTS_A_SIDE: [usize; 2] = [1201, 3601];

pub fn lattice(source: &Source) -> Result<Lattice, Problem> {
    let (file, bytes) = (&source.name, source.bytes);
    let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let corner = corner_in_name(&name).ok_or_else(|| {
        Problem::new(file, "the file's name does not say where the tile lies")
            .suggest("name it after its south-west corner, such as N44W072.hgt")
    })?;
    let sizes = POSTS_A_SIDE.map(|side| 2 * (side * side) as u64);
    let Some(side) = sizes.iter().position(|&size| size == bytes) else {
        let [coarse, fine] = sizes;
        let message = format!("it has {bytes} bytes, but a tile has {coarse} or {fine}");
        return Err(Problem::new(file, message).suggest("it may be cut short; fetch it again"));
    };
    let side = POSTS_A_SIDE[side];
    let spacing = Vec2::repeat(1.0 / (side - 1) as f64);
    Ok(Lattice { system: System::DEGREES, corner, spacing, size: [side; 2] })
}

pub fn heights_m(bytes: &[u8], side: usize) -> Raster {
    let height_m = |&post: &[u8; 2]| match i16::from_be_bytes(post) {
        // SRTM's own void is -32768. Converters also write -32767, -9999 and 32767.
        ..=-32767 | -9999 | i16::MAX => f32::NAN,
        height_m => f32::from(height_m),
    };
    let mut values = Vec::with_capacity(side * side);
    for row in bytes.as_chunks().0.rchunks(side) {
        values.extend(row.iter().map(height_m));
    }
    Raster { columns: side, rows: side, values }
}

/// `N44W072.SRTMGL1.HGT` is 44 degrees north and 72 west.
fn corner_in_name(name: &str) -> Option<Vec2> {
    let signed = |part: &str, positive: char, negative: char| {
        let degrees = i32::from(part.strip_prefix([positive, negative])?.parse::<u8>().ok()?);
        Some(if part.starts_with(negative) { -degrees } else { degrees })
    };
    let (south, west) = (signed(name.get(..3)?, 'N', 'S')?, signed(name.get(3..7)?, 'E', 'W')?);
    ((-90..90).contains(&south) && (-180..180).contains(&west))
        .then(|| Vec2::new(west.into(), south.into()))
}
