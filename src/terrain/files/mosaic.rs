//! Joins tiles at the finest spacing among them. A gap between tiles is filled like a void.

use super::{MOST_POSTS, Raster, Survey, Tile, conversion};
use crate::geo::{LatLon, Vec2};
use crate::problem::Problem;
use crate::terrain::utm::Warp;
use crate::terrain::voids;

/// The mission's map is not accurate much further from its middle.
const WIDEST_DEG: f64 = 10.0;
const WIDEST_M: f64 = 700_000.0;
/// Coordinates in files are rounded, so posts this near to each other count as one.
const SLACK_POSTS: f64 = 1e-3;

pub fn join(mut tiles: Vec<Tile>) -> Result<Survey, Problem> {
    let Some(first) = tiles.first() else {
        return Err(Problem::new("terrain", "the list of tiles is empty"));
    };
    let (file, zone, first_west) = (first.file.clone(), first.zone, first.corner.x);
    for tile in &mut tiles {
        if tile.zone != zone {
            let projected = if tile.zone.is_some() { &tile.file } else { &file };
            let message = format!("its coordinate system is not that of {file}");
            return Err(Problem::new(&tile.file, message).suggest(conversion(projected)));
        } else if zone.is_none() {
            // Tiles on either side of the 180th meridian are neighbours.
            tile.corner.x -= 360.0 * ((tile.corner.x - first_west) / 360.0).round();
        }
    }
    // Finer tiles come last, so that theirs are the heights kept along a shared edge.
    let order = |tile: &Tile| [-tile.spacing.product(), tile.corner.y, tile.corner.x];
    tiles.sort_by(|one, other| {
        order(one).partial_cmp(&order(other)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let (corner, spacing, [columns, rows]) = lattice(&file, &tiles)?;
    let mut heights_m = Raster { columns, rows, values: vec![f32::NAN; columns * rows] };
    for tile in tiles {
        paste(&tile, &mut heights_m, corner, spacing);
    }
    if heights_m.values.iter().all(|height_m| height_m.is_nan()) {
        return Err(Problem::new(file, "it holds no heights, only voids"));
    }
    voids::flood_open_sea(&mut heights_m);
    voids::fill(&mut heights_m);
    let survey = match zone {
        Some(zone) => Warp::survey(zone, corner, spacing, heights_m),
        None => {
            let west_deg = corner.x - 360.0 * ((corner.x + 180.0) / 360.0).floor();
            let south_west = LatLon::new(corner.y, west_deg);
            Some(Survey { south_west, spacing_deg: spacing, warp: None, heights_m })
        }
    };
    let on_earth = survey.filter(|survey| survey.check().is_ok());
    on_earth.ok_or_else(|| Problem::new(file, "its coordinates are not on the Earth"))
}

/// The south-west post, spacing and size of a grid that holds every tile.
fn lattice(file: &str, tiles: &[Tile]) -> Result<(Vec2, Vec2, [usize; 2]), Problem> {
    let finest = &tiles[tiles.len() - 1];
    let (mut low, mut high, mut spacing) = (finest.corner, finest.corner, finest.spacing);
    for tile in tiles {
        low = low.inf(&tile.corner);
        high = high.sup(&(tile.corner + tile.heights_m.last_post().component_mul(&tile.spacing)));
        spacing = spacing.inf(&tile.spacing);
    }
    let posts = |length: Vec2| length.component_div(&spacing).map(|at| (at + SLACK_POSTS).floor());
    let corner = finest.corner - posts(finest.corner - low).component_mul(&spacing);
    let size = posts(high - corner).add_scalar(1.0);
    let (span, widest, unit) = match finest.zone {
        None => (high - low, WIDEST_DEG, "degrees"),
        Some(_) => ((high - low) / 1000.0, WIDEST_M / 1000.0, "km"),
    };
    if span.max() <= widest && size.min() >= 2.0 && size.product() <= MOST_POSTS as f64 {
        return Ok((corner, spacing, [size.x as usize, size.y as usize]));
    }
    let message = format!("the terrain spans {:.0} by {:.0} {unit}, too much", span.x, span.y);
    Err(Problem::new(file, message).suggest(format!(
        "use neighbouring tiles: up to {widest} {unit} a side, and {MOST_POSTS} posts, which is \
         2 by 2 degrees at 1 arc-second or 6 by 6 at 3"
    )))
}

fn paste(tile: &Tile, whole: &mut Raster, corner: Vec2, spacing: Vec2) {
    let start = (tile.corner - corner).component_div(&spacing);
    let stride = spacing.component_div(&tile.spacing);
    // A coarse tile of pixels owns the half pixel beyond its last post.
    let reach = stride.map(|stride| 0.5 / stride - SLACK_POSTS);
    let end = start + tile.heights_m.last_post().component_div(&stride) + reach;
    let first = (start - reach).map(|at| at.ceil() as usize);
    let last = end.inf(&whole.last_post()).map(|at| at as usize);
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let at = (Vec2::new(column as f64, row as f64) - start).component_mul(&stride);
            let at = tile.heights_m.clamp(at);
            let post = at.map(|at| (at + 0.5) as usize);
            let height_m = match (at - post.cast()).amax() < SLACK_POSTS {
                true => tile.heights_m[[post.x, post.y]],
                false => tile.heights_m.sample(at) as f32,
            };
            if !height_m.is_nan() {
                whole[[column, row]] = height_m;
            }
        }
    }
}
