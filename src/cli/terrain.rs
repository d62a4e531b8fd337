//! `talkon terrain`: what a terrain file covers, and its height at given places.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::Failure;
use super::console;
use crate::geo::{LatLon, mgrs};
use crate::mission::{advice_on_misplaced, read_position};
use crate::problem::{Problem, Problems};
use crate::terrain::HeightGrid;

#[derive(clap::Args)]
pub struct Arguments {
    /// An .hgt, DTED, GeoTIFF, .gz or .zip file, a folder, several to join, or a bundled terrain
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// "LAT, LON", degrees and minutes, or an MGRS grid; repeat it for more
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    at: Vec<String>,
    /// Print the heights as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Spot {
    lat_deg: f64,
    lon_deg: f64,
    height_m: f64,
    mgrs: String,
}

pub fn execute(Arguments { files, at, json }: Arguments) -> Result<(), Failure> {
    let bundled = |name: &Path| HeightGrid::bundled(name.to_str().filter(|_| files.len() == 1)?);
    let grid = match bundled(&files[0]) {
        Some(grid) => grid,
        None => Arc::new(HeightGrid::read(&files)?),
    };
    let (mut spots, mut problems) = (Vec::new(), Vec::new());
    for written in &at {
        match spot(&grid, written) {
            Ok(spot) => spots.push(spot),
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(Problems(problems).into());
    }
    let mut out = console::out();
    if json {
        writeln!(out, "{}", serde_json::to_string(&spots).map_err(io::Error::from)?)?;
    } else if spots.is_empty() {
        let [columns, rows] = grid.size();
        writeln!(out, "It covers {}.", grid.coverage())?;
        writeln!(out, "It has {columns} by {rows} posts, up to {:.0} m high.", grid.highest_m())?;
        for (what, posts) in [
            ("Voids were filled", grid.filled_posts()),
            ("Voids or missing tiles were taken as sea", grid.posts_taken_as_sea()),
        ] {
            if posts > 0 {
                let percent = 100.0 * posts as f64 / (columns * rows) as f64;
                writeln!(out, "{what} at {posts} posts, {percent:.1}% of them all.")?;
            }
        }
    }
    for Spot { lat_deg, lon_deg, height_m, mgrs } in spots.into_iter().filter(|_| !json) {
        writeln!(out, "{lat_deg:.6}, {lon_deg:.6}  {mgrs}  {height_m:.1} m")?;
    }
    Ok(())
}

fn spot(grid: &HeightGrid, written: &str) -> Result<Spot, Problem> {
    let problem = |message: &str| Problem::new(format!("--at {written}"), message);
    let place = read_position(written).map_err(|doubt| {
        let (cause, remedy) = doubt.explained();
        problem(&format!("this {cause}")).suggest(remedy)
    })?;
    let reference = mgrs::grid(place, 10).filter(|_| grid.contains(place));
    let mgrs = reference.ok_or_else(|| {
        problem("this is off the terrain").suggest(advice_on_misplaced(grid, place))
    })?;
    let LatLon { lat_deg, lon_deg } = place;
    let height_m = (grid.height_m(place) * 100.0).round() / 100.0 + 0.0;
    Ok(Spot { lat_deg, lon_deg, height_m, mgrs })
}
