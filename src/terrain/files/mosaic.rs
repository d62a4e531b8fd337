//! Joins tiles at the finest spacing among them.

use super::advice::{conversion, off_the_earth};
use super::lattice::Lattice;
use super::tile::Tile;
use crate::geo::Vec2;
use crate::problem::Problem;
use crate::terrain::Raster;
use crate::terrain::grid::MOST_POSTS;

/// The mission's map is not accurate much further from its middle.
const WIDEST_DEG: f64 = 10.0;
const WIDEST_KM: f64 = 700.0;
/// A projection's metres are not quite those on the ground.
const SLACK_OF_SCALE: f64 = 1.02;
/// Coordinates in files are rounded, so posts this near to each other count as one.
const SLACK_POSTS: f64 = 1e-3;

/// Puts at least one tile in the order for `join`, and gives a lattice that holds them all.
pub fn arrange(tiles: &mut [Tile]) -> Result<Lattice, Problem> {
    let (file, first) = (tiles[0].source.name.clone(), tiles[0].lattice.clone());
    for Tile { source, lattice, .. } in tiles.iter_mut() {
        if !lattice.shares_system_with(&first) {
            let projected = if lattice.system.is_degrees() { &file } else { &source.name };
            let message = format!("its coordinate system is not that of {file}");
            return Err(Problem::new(&source.name, message).suggest(conversion(projected)));
        } else if lattice.system.is_degrees() {
            // Tiles on either side of the 180th meridian are neighbours.
            lattice.corner.x -= 360.0 * ((lattice.corner.x - first.corner.x) / 360.0).round();
        }
    }
    // Finer tiles come last, so that theirs are the heights kept along a shared edge.
    let order = |Tile { lattice: it, .. }: &Tile| [-it.spacing.product(), it.corner.y, it.corner.x];
    tiles.sort_by(|one, other| {
        order(one).partial_cmp(&order(other)).unwrap_or(std::cmp::Ordering::Equal)
    });
    around(&file, tiles)
}

fn around(file: &str, tiles: &[Tile]) -> Result<Lattice, Problem> {
    let finest = &tiles[tiles.len() - 1].lattice;
    let (mut low, mut high, mut spacing) = (finest.corner, finest.corner, finest.spacing);
    for Tile { lattice, .. } in tiles {
        low = low.inf(&lattice.corner);
        high = high.sup(&lattice.far_corner());
        spacing = spacing.inf(&lattice.spacing);
    }
    let posts = |length: Vec2| length.component_div(&spacing).map(|at| (at + SLACK_POSTS).floor());
    let corner = finest.corner - posts(finest.corner - low).component_mul(&spacing);
    let size = posts(high - corner).add_scalar(1.0);
    let system = finest.system.clone();
    let whole =
        Lattice { system, corner, spacing, size: [size.x, size.y].map(|it| it.max(2.0) as usize) };
    let (span, widest, unit) = match whole.system.is_angular() {
        true => (high - low, WIDEST_DEG, "degrees"),
        false => {
            // Taken from one tile, since the ends of too long a line may come round to meet.
            let span_m = finest.span_m().ok_or_else(|| off_the_earth(file))?;
            let span_m = span_m.component_div(&finest.span()).component_mul(&(high - low));
            (span_m / 1000.0, WIDEST_KM, "km")
        }
    };
    let message = if span.max() > widest * SLACK_OF_SCALE {
        format!("the terrain spans {:.0} by {:.0} {unit}, too much", span.x, span.y)
    } else if size.min() >= 2.0 && size.product() <= MOST_POSTS as f64 {
        return Ok(whole);
    } else {
        format!(
            "joined at their finest spacing, the tiles have {} by {} posts, past the limit",
            size.x, size.y
        )
    };
    Err(Problem::new(file, message).suggest(format!(
        "use neighbouring tiles: up to {widest} {unit} a side, and {MOST_POSTS} posts, which is \
         2 by 2 degrees at 1 arc-second or 6 by 6 at 3"
    )))
}

/// Decodes one tile at a time. What no tile covers is NaN.
pub fn join(mut tiles: Vec<Tile>, whole: &Lattice) -> Result<Raster, Problem> {
    if let [only] = &tiles[..]
        && only.lattice.size == whole.size
    {
        return tiles.remove(0).into_heights_m();
    }
    let mut joined_m = Raster::void(whole.size);
    let mut pasted: Vec<(String, Lattice)> = Vec::new();
    for tile in tiles {
        let (file, lattice) = (tile.source.name.clone(), tile.lattice.clone());
        let heights_m = tile.into_heights_m()?;
        for (other_file, other) in pasted.iter().rev() {
            let surveys = [(&lattice, &heights_m), (whole, &joined_m)];
            if let Some(apart_m) = disagreement_m([&lattice, other], surveys) {
                let message = format!(
                    "it covers the same ground as {other_file}, but differs from it by \
                     {apart_m:.0} m on average"
                );
                let help = "name only the file that holds the heights";
                return Err(Problem::new(file, message).suggest(help));
            }
        }
        paste(&lattice, &heights_m, whole, &mut joined_m);
        pasted.push((file, lattice));
    }
    Ok(joined_m)
}

/// Two surveys of one place differ by trees and errors. A layer of something else differs by more.
fn disagreement_m([one, other]: [&Lattice; 2], surveys: [(&Lattice, &Raster); 2]) -> Option<f64> {
    const SPOTS_A_SIDE: usize = 32;
    /// Neighbours share only a few posts along an edge.
    const LEAST_OVERLAP: f64 = 0.1;
    const TREES_M: f64 = 5.0;
    /// A small survey of bare earth may lie wholly under the other's forest.
    const CANOPY_M: f64 = 30.0;
    const SHARE_OF_HEIGHT: f64 = 0.15;
    if one.overlap(other)[0] < LEAST_OVERLAP {
        return None;
    }
    let slack_m = if one.has_footprint_of(other) { TREES_M } else { CANOPY_M };
    let corner = one.corner.sup(&other.corner);
    let span = one.far_corner().inf(&other.far_corner()) - corner;
    let (mut count, mut apart_m, mut allowed_m) = (0.0, 0.0, 0.0);
    for spot in 0..SPOTS_A_SIDE * SPOTS_A_SIDE {
        let place = Vec2::new((spot % SPOTS_A_SIDE) as f64, (spot / SPOTS_A_SIDE) as f64);
        let at = corner + (place.add_scalar(0.5) / SPOTS_A_SIDE as f64).component_mul(&span);
        let [one_m, other_m] = surveys.map(|(lattice, it)| it.sample(lattice.in_posts(at)));
        // At sea, one may give the surface and the other the floor.
        if !(one_m - other_m).is_nan() && one_m.max(other_m) != 0.0 {
            count += 1.0;
            apart_m += (one_m - other_m).abs();
            allowed_m += slack_m + SHARE_OF_HEIGHT * one_m.abs().max(other_m.abs());
        }
    }
    (apart_m > allowed_m).then(|| apart_m / count)
}

fn paste(tile: &Lattice, heights_m: &Raster, whole: &Lattice, joined_m: &mut Raster) {
    let start = whole.in_posts(tile.corner);
    let stride = whole.spacing.component_div(&tile.spacing);
    // A coarse tile of pixels owns the half pixel beyond its last post.
    let reach = stride.map(|stride| 0.5 / stride - SLACK_POSTS);
    let end = start + tile.last_post().component_div(&stride) + reach;
    let first = (start - reach).map(|at| at.ceil() as usize);
    let last = end.inf(&whole.last_post()).map(|at| at as usize);
    // Where a column or a row falls in the tile, and the tile's own if it falls on one.
    let within = |axis: usize, post: usize| {
        let at = ((post as f64 - start[axis]) * stride[axis]).clamp(0.0, tile.last_post()[axis]);
        let nearest = (at + 0.5) as usize;
        (at, ((at - nearest as f64).abs() < SLACK_POSTS).then_some(nearest))
    };
    let columns: Vec<_> = (first.x..=last.x).map(|column| within(0, column)).collect();
    for row in first.y..=last.y {
        let (north, own_row) = within(1, row);
        let own_row_m = own_row.map(|row| heights_m.row(row));
        let posts_m = joined_m.row_mut(row).iter_mut().skip(first.x);
        for (post_m, &(east, own_column)) in posts_m.zip(&columns) {
            let height_m = match own_row_m.zip(own_column) {
                Some((row_m, column)) => row_m[column],
                None => heights_m.sample(Vec2::new(east, north)) as f32,
            };
            if !height_m.is_nan() {
                *post_m = height_m;
            }
        }
    }
}
