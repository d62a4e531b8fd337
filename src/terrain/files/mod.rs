//! Elevation files, plain or packed, joined into one survey. Every header is read and the whole
//! is checked against the limits before any heights are decoded.

mod advice;
mod definition;
mod dted;
mod gaps;
mod gather;
mod geoid;
mod geotiff;
mod hgt;
mod lattice;
mod layers;
mod mosaic;
mod placing;
mod source;
mod system;
mod tile;

use std::path::PathBuf;

pub use gather::is_elevation_file;
pub use geotiff::cover::read as read_cover;

use super::filled::Filled;
use super::grid::Survey;
use super::voids;
use crate::problem::Problem;

pub fn read(paths: &[PathBuf]) -> Result<(Survey, Filled), Problem> {
    let mut tiles = layers::heights_among(gather::tiles(paths)?);
    let Some(file) = tiles.first().map(|tile| tile.source.name.clone()) else {
        return Err(Problem::new("terrain", "the list of tiles is empty"));
    };
    let whole = mosaic::arrange(&mut tiles)?;
    let placing = placing::Placing::of(&file, &whole)?;
    let gaps = gaps::Gaps::among(&tiles, &whole);
    let mut heights_m = mosaic::join(tiles, &whole)?;
    let unsurveyed_posts = heights_m.void_posts();
    if unsurveyed_posts == heights_m.values.len() {
        return Err(Problem::new(file, "it holds no heights, only voids"));
    }
    gaps.flood(&file, &mut heights_m, placing.post_m)?;
    let filled = Filled::of(&heights_m, placing.post_m, unsurveyed_posts);
    if filled.posts > 0 {
        voids::fill(&mut heights_m);
    }
    Ok((placing.survey(&file, &whole, heights_m)?, filled))
}
