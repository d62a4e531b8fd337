//! Finds the tiles in files, folders and archives, and stops as soon as there are too many.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::advice::{conversion, damaged, unreadable};
use super::layers;
use super::source::Source;
use super::tile::{Format, Refusal, Tile};
use crate::problem::Problem;
use crate::terrain::grid::MOST_POSTS;

const MOST_TILES: usize = 400;
/// In all the folders and archives together, whatever they are.
const MOST_ENTRIES: usize = 10_000;
const MOST_UNPACKED_MB: u64 = 2_400;
/// Tiles may overlap, so their sum can be more than the joined grid.
const MOST_POSTS_BEFORE_JOINING: usize = MOST_POSTS + MOST_POSTS / 4;

/// Whether a file's name is one that `tiles` takes.
pub fn is_elevation_file(file: &str) -> bool {
    format_of(file).is_some() || ending(file) == "zip"
}

fn ending(file: &str) -> String {
    Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn format_of(file: &str) -> Option<Format> {
    match ending(file.to_lowercase().strip_suffix(".gz").unwrap_or(file)).as_str() {
        "hgt" => Some(Format::Hgt),
        "dt0" | "dt1" | "dt2" => Some(Format::Dted),
        "tif" | "tiff" => Some(Format::GeoTiff),
        _ => None,
    }
}

pub fn tiles(paths: &[PathBuf]) -> Result<Vec<Tile>, Problem> {
    let mut found = Gathering::default();
    for path in paths {
        let (name, before) = (path.display().to_string(), found.tiles.len());
        found.passed_over = None;
        let is_folder = fs::metadata(path).map_err(|error| unreadable(&name, error))?.is_dir();
        if is_folder {
            found.add_folder(path)?;
        } else if is_elevation_file(&name) {
            found.add_file(path)?;
        } else {
            let help = match name.to_lowercase().ends_with(".tar.gz") || ending(&name) == "tar" {
                true => "unpack it, and name the folder".to_string(),
                false => format!("use .hgt, .dt0-2, .tif or .zip, or {}", conversion(&name)),
            };
            let message = "this is not a kind of terrain file that is known";
            return Err(Problem::new(&name, message).suggest(help));
        }
        // A shell's `*.tif` names a product's other layers too.
        let is_one_of_many = paths.len() > 1 && layers::is_named_as_auxiliary(&name);
        if found.tiles.len() == before && !is_one_of_many {
            let nothing = || Problem::new(&name, "it holds no .hgt, DTED or GeoTIFF file");
            return Err(found.passed_over.unwrap_or_else(nothing));
        }
    }
    match found.passed_over {
        Some(problem) if found.tiles.is_empty() => Err(problem),
        Some(_) | None => Ok(found.tiles),
    }
}

#[derive(Default)]
struct Gathering {
    tiles: Vec<Tile>,
    /// Why the last file that was not heights was left out.
    passed_over: Option<Problem>,
    entries: usize,
    unpacked_bytes: u64,
    /// These two count the layers of one tile once.
    footprints: usize,
    posts: usize,
}

impl Gathering {
    fn add_folder(&mut self, folder: &Path) -> Result<(), Problem> {
        let name = folder.display().to_string();
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).map_err(|error| unreadable(&name, error))? {
            self.count_entries(&name, 1)?;
            entries.push(entry.map_err(|error| unreadable(&name, error))?);
        }
        entries.retain(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            // A link to a folder is not followed, since it can lead back here.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&entry.path())?;
            } else if is_elevation_file(&entry.file_name().to_string_lossy()) {
                self.add_file(&entry.path())?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<(), Problem> {
        let name = path.display().to_string();
        let Some(format) = format_of(&name) else { return self.add_archive(path, &name) };
        if self.passes_over_by_name(&name) {
            return Ok(());
        }
        self.add(Source::on_disk(path)?, format, |ending| {
            let beside = path.with_added_extension(ending);
            beside.is_file().then(|| Source::on_disk(&beside)).transpose()
        })
    }

    fn add_archive(&mut self, path: &Path, name: &str) -> Result<(), Problem> {
        let damaged = |error: ZipError| damaged(name, format!("cannot unzip it: {error}"));
        let file = File::open(path).map_err(|error| unreadable(name, error))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        self.count_entries(name, archive.len())?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(damaged)?;
            members.push(format!("{name}/{}", String::from_utf8_lossy(member.name_raw())));
        }
        let mut unpack = |index: usize| {
            let member = archive.by_index(index).map_err(damaged)?;
            Source::unpack(members[index].clone(), member.size(), member)
        };
        for (index, inner) in members.iter().enumerate() {
            if let Some(format) = format_of(inner)
                && !is_hidden(layers::file_name(inner))
                && !self.passes_over_by_name(inner)
            {
                self.add(unpack(index)?, format, |ending| {
                    let beside = format!("{inner}.{ending}");
                    members.iter().position(|it| *it == beside).map(&mut unpack).transpose()
                })?;
            }
        }
        Ok(())
    }

    fn passes_over_by_name(&mut self, name: &str) -> bool {
        let Some(layer) = layers::product_layer(name) else { return false };
        let message = format!("by its name this is {layer}, not heights");
        let help = "use the tile's DEM or DSM file, or the whole zip or folder";
        self.passed_over = Some(Problem::new(name, message).suggest(help));
        true
    }

    fn add(
        &mut self,
        mut source: Source,
        format: Format,
        mut beside: impl FnMut(&str) -> Result<Option<Source>, Problem>,
    ) -> Result<(), Problem> {
        if ending(&source.name) == "gz" {
            let unpacked =
                Source::unpack(source.name.clone(), 0, MultiGzDecoder::new(source.open()?));
            source = unpacked?;
        }
        self.count_bytes(&source)?;
        let beside = |ending: &str| {
            let found = beside(ending)?;
            found.iter().try_for_each(|source| self.count_bytes(source))?;
            Ok(found)
        };
        match Tile::open(source, format, beside) {
            Ok(tile) => {
                self.count_posts(&tile)?;
                self.tiles.push(tile);
            }
            Err(Refusal::NotHeights(problem)) => self.passed_over = Some(problem),
            Err(Refusal::Unusable(problem)) => return Err(problem),
        }
        Ok(())
    }

    fn count_entries(&mut self, name: &str, entries: usize) -> Result<(), Problem> {
        self.entries += entries;
        within(name, self.entries <= MOST_ENTRIES, format_args!("{MOST_ENTRIES} files"))
    }

    fn count_bytes(&mut self, source: &Source) -> Result<(), Problem> {
        self.unpacked_bytes += source.bytes_in_memory();
        let fits = self.unpacked_bytes <= MOST_UNPACKED_MB << 20;
        within(&source.name, fits, format_args!("{MOST_UNPACKED_MB} MB once unpacked"))
    }

    fn count_posts(&mut self, tile: &Tile) -> Result<(), Problem> {
        if !self.tiles.iter().any(|it| it.lattice.has_footprint_of(&tile.lattice)) {
            self.footprints += 1;
            self.posts += tile.lattice.size[0] * tile.lattice.size[1];
        }
        let fits = self.posts <= MOST_POSTS_BEFORE_JOINING && self.footprints <= MOST_TILES;
        within(&tile.source.name, fits, format_args!("{MOST_POSTS} posts or {MOST_TILES} tiles"))
    }
}

/// macOS adds a `._` twin of each file.
fn is_hidden(file_name: &str) -> bool {
    file_name.starts_with('.')
}

fn within(name: &str, fits: bool, limit: std::fmt::Arguments) -> Result<(), Problem> {
    if fits {
        return Ok(());
    }
    Err(Problem::new(name, format!("with this, the tiles are past the limit of {limit}"))
        .suggest("use only the tiles that the mission needs"))
}
