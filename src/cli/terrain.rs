//! `talkon terrain`: what a terrain file covers, what its map has, and what is at given places.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::Failure;
use super::console;
use crate::geo::{LatLon, mgrs};
use crate::mission::{advice_on_misplaced, map_of, read_position};
use crate::problem::{Problem, Problems};
use crate::terrain::land::{Canopy, Census, Cover, Land};
use crate::terrain::{HeightGrid, Terrain};

#[derive(clap::Args)]
pub struct Arguments {
    /// An .hgt, DTED, GeoTIFF, .gz or .zip file, a folder, several to join, or a bundled terrain
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// An .osm.pbf or .osm file of roads, buildings, forests and water
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// An ESA WorldCover .tif; repeat it for more
    #[arg(long, value_name = "FILE")]
    cover: Vec<PathBuf>,
    /// "LAT, LON", degrees and minutes, or an MGRS grid; repeat it for more
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    at: Vec<String>,
    /// Print the places as JSON, or with none, what the map has
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Spot {
    lat_deg: f64,
    lon_deg: f64,
    height_m: f64,
    mgrs: String,
    /// Only where there is a map or land cover.
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<Cover>,
}

pub fn execute(Arguments { files, map, cover, at, json }: Arguments) -> Result<(), Failure> {
    let bundled = |name: &Path| HeightGrid::bundled(name.to_str().filter(|_| files.len() == 1)?);
    let grid = match bundled(&files[0]) {
        Some(grid) => grid,
        None => Arc::new(HeightGrid::read(&files)?),
    };
    let bare = Terrain::new(Arc::clone(&grid), map_of(&grid));
    let (land, census) = match &map.filter(|it| *it != files[0] || bundled(it).is_none()) {
        Some(path) => {
            Land::read_map(&bare, path).map(|(land, census)| (land.into(), Some(census)))?
        }
        None => (bare.bundled_land().unwrap_or_default(), None),
    };
    let land = if cover.is_empty() { land } else { land.over_cover(&bare, &cover)?.into() };
    let terrain = bare.with_land(land, Canopy::default());
    let (mut spots, mut problems) = (Vec::new(), Vec::new());
    for written in &at {
        match spot(&terrain, written) {
            Ok(spot) => spots.push(spot),
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(Problems(problems).into());
    }
    let mut out = console::out();
    if let (true, Some(census)) = (json && spots.is_empty(), &census) {
        writeln!(out, "{}", serde_json::to_string(census).map_err(io::Error::from)?)?;
    } else if json {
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
        census.iter().try_for_each(|census| describe(&mut out, census))?;
    }
    for Spot { lat_deg, lon_deg, height_m, mgrs, cover } in spots.into_iter().filter(|_| !json) {
        let cover = cover.filter(|_| !terrain.land().credit().is_empty());
        let cover = cover.map(|it| format!("  {it}")).unwrap_or_default();
        writeln!(out, "{lat_deg:.6}, {lon_deg:.6}  {mgrs}  {height_m:.1} m{cover}")?;
    }
    match terrain.land().credit() {
        credit if credit.is_empty() => {}
        credit if json => console::tell(credit),
        credit => writeln!(out, "{credit}")?,
    }
    Ok(())
}

fn describe(out: &mut dyn Write, census: &Census) -> io::Result<()> {
    let Census { roads, road_km, bridges, tunnels, buildings, forests, water_areas, .. } = census;
    let Census { watercourses, settlements, no_strike_areas, .. } = census;
    let Census { broken_polygons, missing_ways, missing_nodes, .. } = census;
    writeln!(
        out,
        "On it, the map has:\n  \
         {roads} roads ({road_km:.0} km), of which {bridges} are bridges and {tunnels} tunnels\n  \
         {buildings} buildings\n  {forests} forests\n  {water_areas} water areas\n  \
         {watercourses} rivers, streams and canals\n  \
         {settlements} cities, towns, villages and hamlets\n  \
         {no_strike_areas} hospitals, schools and places of worship\n\
         Skipped: {broken_polygons} broken polygons, {missing_ways} missing ways and \
         {missing_nodes} missing nodes."
    )
}

fn spot(terrain: &Terrain, written: &str) -> Result<Spot, Problem> {
    let grid = terrain.grid();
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
    let is_mapped = !terrain.land().is_bare() || !terrain.land().credit().is_empty();
    let cover = is_mapped.then(|| terrain.cover(terrain.map().project(place)));
    Ok(Spot { lat_deg, lon_deg, height_m, mgrs, cover })
}
