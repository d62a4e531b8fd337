//! Elevation files, plain or zipped, joined into one survey.

mod dted;
mod geokeys;
mod geotiff;
mod hgt;
mod mosaic;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::grid::{MOST_POSTS, Survey};
use super::raster::Raster;
use super::utm::Zone;
use crate::geo::Vec2;
use crate::problem::Problem;

/// The largest grid as uncompressed 64-bit numbers, with room for overviews.
const MOST_FILE_MB: u64 = 600;
const MOST_TILES: usize = 400;

/// One file's heights in its own coordinates. A void is NaN.
struct Tile {
    file: String,
    /// `None` for degrees of longitude and latitude.
    zone: Option<Zone>,
    /// The south-west post.
    corner: Vec2,
    spacing: Vec2,
    heights_m: Raster,
}

#[derive(Clone, Copy)]
enum Format {
    Hgt,
    Dted,
    GeoTiff,
}

impl Format {
    fn of(file: &str) -> Option<Self> {
        match ending(file).as_str() {
            "hgt" => Some(Self::Hgt),
            "dt0" | "dt1" | "dt2" => Some(Self::Dted),
            "tif" | "tiff" => Some(Self::GeoTiff),
            _ => None,
        }
    }
}

/// Whether a file's name is one that `read` takes.
pub fn is_elevation_file(file: &str) -> bool {
    Format::of(file).is_some() || ending(file) == "zip"
}

fn ending(file: &str) -> String {
    Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn read(paths: &[PathBuf]) -> Result<Survey, Problem> {
    let mut tiles = Tiles::default();
    for path in paths {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, error))?;
        let size = file.metadata().map_err(|error| unreadable(&name, error))?.len();
        match Format::of(&name) {
            Some(format) => tiles.add(&name, format, size, file)?,
            None if ending(&name) == "zip" => tiles.add_archive(&name, file)?,
            None => {
                return Err(Problem::new(
                    &name,
                    "this is not a kind of terrain file that is known",
                )
                .suggest(format!("use .hgt, .dt0-2, .tif or .zip, or {}", conversion(&name))));
            }
        }
    }
    mosaic::join(tiles.read)
}

#[derive(Default)]
struct Tiles {
    read: Vec<Tile>,
    cells: usize,
}

impl Tiles {
    fn add(
        &mut self,
        name: &str,
        format: Format,
        size: u64,
        source: impl Read,
    ) -> Result<(), Problem> {
        if size > MOST_FILE_MB << 20 {
            let message = format!("the file is larger than the limit of {MOST_FILE_MB} MB");
            return Err(Problem::new(name, message).suggest(cropping(name)));
        }
        let mut bytes = Vec::new();
        source.take(size).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
        let tile = match format {
            Format::Hgt => hgt::read(name, &bytes),
            Format::Dted => dted::read(name, &bytes),
            Format::GeoTiff => geotiff::read(name, &bytes),
        }?;
        self.cells += (tile.heights_m.columns - 1) * (tile.heights_m.rows - 1);
        if self.cells > MOST_POSTS || self.read.len() == MOST_TILES {
            let message = format!("with this, the tiles are past the limit of {MOST_POSTS} posts");
            return Err(Problem::new(name, format!("{message} or {MOST_TILES} tiles"))
                .suggest("use only the tiles that the mission needs"));
        }
        self.read.push(tile);
        Ok(())
    }

    fn add_archive(&mut self, name: &str, file: File) -> Result<(), Problem> {
        let damaged = |error: zip::result::ZipError| {
            Problem::new(name, format!("cannot unzip it: {error}")).suggest("fetch it again")
        };
        let mut archive = zip::ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        let before = self.read.len();
        for index in 0..archive.len() {
            let member = archive.by_index(index).map_err(damaged)?;
            let inner = format!("{name}/{}", String::from_utf8_lossy(member.name_raw()));
            // macOS adds a `._` twin of each file, and ASTER a `_num` map of its quality.
            let is_extra = inner.contains("/._") || inner.to_lowercase().ends_with("_num.tif");
            if let Some(format) = Format::of(&inner).filter(|_| !is_extra) {
                self.add(&inner, format, member.size(), member)?;
            }
        }
        match self.read.len() > before {
            true => Ok(()),
            false => Err(Problem::new(name, "it holds no .hgt, DTED or GeoTIFF file")),
        }
    }
}

fn unreadable(file: &str, error: io::Error) -> Problem {
    Problem::new(file, format!("cannot read this terrain file: {error}"))
}

/// A file's name as one word of a shell's command.
fn quoted(file: &str) -> String {
    format!("'{}'", file.replace('\'', r"'\''"))
}

fn conversion(file: &str) -> String {
    format!(
        "convert it: gdalwarp -t_srs EPSG:4326 -r bilinear -co COMPRESS=DEFLATE {} terrain.tif",
        quoted(file)
    )
}

fn cropping(file: &str) -> String {
    format!(
        "cut out a part: gdalwarp -t_srs EPSG:4326 -te WEST SOUTH EAST NORTH {} terrain.tif",
        quoted(file)
    )
}
