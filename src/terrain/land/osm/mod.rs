//! OpenStreetMap files.

mod element;
mod gather;
mod pbf;
mod survey;
mod tags;
mod window;
mod xml;

use std::fs;
use std::path::Path;

use element::{Fault, Source};
use gather::{Gathered, MOST_PASSES};
pub use survey::Census;
use window::Window;

use super::features::Features;
use super::reading::meter;
use crate::geo::LatLon;
use crate::problem::Problem;
use crate::terrain::Terrain;

const CREDIT: &str = "© OpenStreetMap contributors";
const MOST_FILE_MB: u64 = 2_000;
const CUTTING: &str = "cut it down with `osmium extract -b WEST,SOUTH,EAST,NORTH`";

pub fn is_map_file(name: &str) -> bool {
    [".pbf", ".osm"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

pub fn read(terrain: &Terrain, path: &Path) -> Result<(Features, Census), Problem> {
    let window = Window::new(terrain);
    let refuse =
        |Fault { message, help }| Problem::new(path.display().to_string(), message).suggest(help);
    let gathered = gather(path, &window).map_err(refuse)?;
    let extent = gathered.extent_deg.map(|it| it.map(|[lat, lon]| LatLon::new(lat, lon)));
    let (mut features, census) = survey::features(gathered, &window);
    if features != Features::default() {
        features.credits.push(CREDIT.into());
        return Ok((features, census));
    }
    let skipped = census.broken_polygons + census.missing_ways + census.missing_nodes;
    Err(refuse(match extent {
        Some(corners) if window.misses(corners) => elsewhere(terrain, corners),
        Some(_) | None => Fault {
            message: format!(
                "it has no road, building, forest, water or settlement on the terrain{}",
                if skipped > 0 { ", except broken ones" } else { "" }
            ),
            help: "export it with its ways and all their nodes".into(),
        },
    }))
}

fn gather(path: &Path, window: &Window) -> Result<Gathered, Fault> {
    let megabytes = fs::metadata(path)?.len() >> 20;
    if megabytes > MOST_FILE_MB {
        let message = format!("it is larger than the limit of {MOST_FILE_MB} MB");
        return Err(Fault { message, help: CUTTING.into() });
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut source: Box<dyn Source> = match ending.as_str() {
        "pbf" => Box::new(pbf::Pbf::open(path)?),
        "osm" | "xml" => Box::new(xml::Xml(path.into())),
        _ => {
            let help = "unpack or rename it, or convert it with `osmium cat FILE -o map.osm.pbf`";
            return Err(Fault {
                message: "a map is an .osm.pbf or an .osm file".into(),
                help: help.into(),
            });
        }
    };
    if let Some(corners) = source.corners().filter(|corners| window.misses(*corners)) {
        return Err(elsewhere(window.terrain, corners));
    }
    let each = megabytes as usize + 1;
    let meter = meter("MB of map, over its passes", MOST_PASSES * each, MOST_PASSES * 16);
    Gathered::from(&mut *source, window, &|pass, bytes| meter(pass * each + (bytes >> 20) as usize))
}

fn elsewhere(terrain: &Terrain, [low, high]: [LatLon; 2]) -> Fault {
    Fault {
        message: format!(
            "it misses the terrain: it covers latitude {:.3} to {:.3} and longitude {:.3} to {:.3}",
            low.lat_deg, high.lat_deg, low.lon_deg, high.lon_deg
        ),
        help: format!("the terrain covers {}", terrain.grid().coverage()),
    }
}
