//! SRTM `.hgt` tiles: one square degree of big-endian 16-bit heights, from north to south.

use std::fs;
use std::path::{Path, PathBuf};

use super::grid::{MOST_POSTS, Survey};
use super::raster::Raster;
use super::voids;
use crate::geo::{LatLon, Vec2};
use crate::problem::Problem;

const VOID: i16 = i16::MIN;
/// At 3 arc-seconds and at 1.
const CELLS_PER_DEG: [usize; 2] = [1200, 3600];

struct Tile<'a> {
    path: &'a Path,
    south_deg: i32,
    west_deg: i32,
    cells: usize,
}

/// Joins tiles at the finest spacing among them. A gap between tiles is filled like a void.
pub fn read(paths: &[PathBuf]) -> Result<Survey, Problem> {
    let mut tiles = paths.iter().map(|path| Tile::find(path)).collect::<Result<Vec<_>, _>>()?;
    let Some(&Tile { path: first_path, west_deg: first_west_deg, .. }) = tiles.first() else {
        return Err(Problem::new("terrain", "the list of tiles is empty"));
    };
    for tile in &mut tiles {
        // Tiles on either side of the 180th meridian are neighbours.
        tile.west_deg =
            first_west_deg + (tile.west_deg - first_west_deg + 180).rem_euclid(360) - 180;
    }
    // Finer tiles come last, so that theirs are the heights kept along a shared edge.
    tiles.sort_by_key(|tile| (tile.cells, tile.south_deg, tile.west_deg));
    let cells = tiles[tiles.len() - 1].cells;
    let span = |edge_deg: fn(&Tile) -> i32| {
        let (least, most) = tiles
            .iter()
            .map(edge_deg)
            .fold((i32::MAX, i32::MIN), |(least, most), edge| (least.min(edge), most.max(edge)));
        (least, (most - least + 1) as usize)
    };
    let (west_deg, width_deg) = span(|tile| tile.west_deg);
    let (south_deg, height_deg) = span(|tile| tile.south_deg);
    let (columns, rows) = (width_deg * cells + 1, height_deg * cells + 1);
    if columns * rows > MOST_POSTS {
        let message = format!("these tiles span {width_deg} by {height_deg} degrees, too much");
        return Err(problem(first_path, message)
            .suggest("use neighbouring tiles: up to 2 by 2 at 1 arc-second, or 6 by 6 at 3"));
    }
    let mut heights_m = Raster { columns, rows, values: vec![f32::NAN; columns * rows] };
    for tile in &tiles {
        let corner = [tile.west_deg - west_deg, tile.south_deg - south_deg];
        paste(&tile.heights_m()?, &mut heights_m, corner.map(|deg| deg as usize * cells), cells);
    }
    voids::fill(&mut heights_m);
    Ok(Survey {
        south_west: LatLon::new(f64::from(south_deg), f64::from(west_deg)),
        spacing_deg: Vec2::repeat(1.0 / cells as f64),
        heights_m,
    })
}

fn paste(tile: &Raster, whole: &mut Raster, [west, south]: [usize; 2], cells: usize) {
    let stretch = cells / (tile.columns - 1);
    for row in 0..=cells {
        for column in 0..=cells {
            let height_m = match stretch {
                1 => tile[[column, row]],
                _ => tile.sample(Vec2::new(column as f64, row as f64) / stretch as f64) as f32,
            };
            if !height_m.is_nan() {
                whole[[west + column, south + row]] = height_m;
            }
        }
    }
}

impl<'a> Tile<'a> {
    /// Checks all that can be known without reading the heights.
    fn find(path: &'a Path) -> Result<Self, Problem> {
        let bytes = fs::metadata(path).map_err(|error| unreadable(path, &error))?.len();
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("hgt")) {
            return Err(problem(path, "this is not an SRTM `.hgt` tile")
                .suggest("unzip it, or convert it with `gdal_translate -of SRTMHGT`"));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let (south_deg, west_deg) = corner_in_name(&name).ok_or_else(|| {
            problem(path, "the file's name does not say where the tile lies")
                .suggest("name it after its south-west corner, such as N44W072.hgt")
        })?;
        let fits = |&cells: &usize| bytes == size_in_bytes(cells) as u64;
        let cells = CELLS_PER_DEG.into_iter().find(fits).ok_or_else(|| {
            let [coarse, fine] = CELLS_PER_DEG.map(size_in_bytes);
            problem(path, format!("it has {bytes} bytes, but a tile has {coarse} or {fine}"))
                .suggest("it may be cut short or still zipped; fetch it again")
        })?;
        Ok(Self { path, south_deg, west_deg, cells })
    }

    fn heights_m(&self) -> Result<Raster, Problem> {
        let bytes = fs::read(self.path).map_err(|error| unreadable(self.path, &error))?;
        if bytes.len() != size_in_bytes(self.cells) {
            return Err(problem(self.path, "the file changed while it was being read"));
        }
        let (posts, side) = (bytes.as_chunks().0, self.cells + 1);
        Ok(Raster::from_fn(side, side, |column, row| {
            match i16::from_be_bytes(posts[(self.cells - row) * side + column]) {
                VOID => f32::NAN,
                height_m => f32::from(height_m),
            }
        }))
    }
}

fn size_in_bytes(cells: usize) -> usize {
    2 * (cells + 1) * (cells + 1)
}

/// `N44W072.SRTMGL1.HGT` is 44 degrees north and 72 west.
fn corner_in_name(name: &str) -> Option<(i32, i32)> {
    let signed = |part: &str, positive: char, negative: char| {
        let degrees = i32::from(part.strip_prefix([positive, negative])?.parse::<u8>().ok()?);
        Some(if part.starts_with(negative) { -degrees } else { degrees })
    };
    let (south, west) = (signed(name.get(..3)?, 'N', 'S')?, signed(name.get(3..7)?, 'E', 'W')?);
    ((-90..90).contains(&south) && (-180..180).contains(&west)).then_some((south, west))
}

fn problem(path: &Path, message: impl Into<String>) -> Problem {
    Problem::new(path.display().to_string(), message)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Problem {
    problem(path, format!("cannot read this terrain file: {error}"))
}
