//! Reads the land from a user's files, with word of how far it has got.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Land;
use super::features::Features;
use super::osm::{self, Census};
use crate::problem::Problem;
use crate::terrain::{Terrain, files};

const COVER_CREDIT: &str = "© ESA WorldCover project, with modified Copernicus Sentinel data";

/// It is told how many are done, and may ask for a stop with an error.
pub type Meter = Box<dyn Fn(usize) -> io::Result<()>>;

type MakeMeter = fn(things: &'static str, total: usize) -> Meter;

static MAKE_METER: OnceLock<MakeMeter> = OnceLock::new();

/// For the whole process.
pub fn show_progress_with(make: MakeMeter) {
    MAKE_METER.get_or_init(|| make);
}

/// It shows nothing for fewer than `fewest`, which are over at once.
pub(in crate::terrain) fn meter(things: &'static str, total: usize, fewest: usize) -> Meter {
    match MAKE_METER.get().filter(|_| total >= fewest) {
        Some(make) => make(things, total),
        None => Box::new(|_| Ok(())),
    }
}

impl Land {
    /// From an OpenStreetMap file, clipped to the terrain.
    pub fn read_map(terrain: &Terrain, path: &Path) -> Result<(Self, Census), Problem> {
        osm::read(terrain, path).map(|(features, census)| (features.into(), census))
    }

    /// The same, over tiles of ESA WorldCover.
    pub fn over_cover(&self, terrain: &Terrain, paths: &[PathBuf]) -> Result<Self, Problem> {
        let mut features: Features = self.features.clone();
        for path in paths {
            let meter = |rows| meter("rows of land cover", rows, 10_000);
            features.pixels.push(Arc::new(files::read_cover(terrain, path, meter)?));
        }
        features.credits.extend(paths.first().map(|_| COVER_CREDIT.into()));
        Ok(features.into())
    }
}
