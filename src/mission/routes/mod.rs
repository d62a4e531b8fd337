//! Routes from GPX, KML and GeoJSON files.

mod choice;
mod geojson;
mod joining;
mod line;
mod storage;
mod xml;

use std::path::Path;

use line::Line;

use super::text::read_text;
use crate::geo::{LatLon, Map, Vec2};
use crate::problem::Problem;
use crate::terrain::thinned;

pub const MOST_ROUTE_POINTS: usize = 2_000;
const MOST_POINTS_IN_A_FILE: usize = 200_000;
/// How far a thinned route may stray from its line. Each is tried in turn.
const TOLERANCES_M: [f64; 6] = [2.0, 5.0, 10.0, 20.0, 50.0, 100.0];

/// `roads.kml#Coast road` is a file, and a choice among its lines.
pub fn split_reference(reference: &str) -> (&str, Option<&str>) {
    let mut splits = reference.match_indices('#').map(|(at, _)| at);
    match splits.find(|&at| is_route_file(&reference[..at])) {
        Some(at) => (&reference[..at], Some(&reference[at + 1..])),
        None => (reference, None),
    }
}

pub fn is_route_file(file: &str) -> bool {
    ["gpx", "kml", "kmz", "geojson", "json"].contains(&ending(file).as_str())
}

fn ending(file: &str) -> String {
    Path::new(file.trim()).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A route file's text. That of a `.kmz` is every KML in it, one after another.
pub fn text_of(path: &Path) -> Result<String, Problem> {
    match ending(&path.display().to_string()).as_str() {
        "kmz" => storage::unzipped(path),
        "gpx" | "kml" => storage::xml_text(path),
        _ => read_text(path),
    }
}

/// The file's only road, or what `reference` chooses from it. A long one is thinned to fit.
pub fn parse(reference: &str, text: &str) -> Result<Vec<LatLon>, Problem> {
    let (file, wanted) = split_reference(reference);
    let lines: Vec<Line> = match ending(file).as_str() {
        "gpx" | "kml" | "kmz" => xml::lines(file, text)?,
        "geojson" | "json" => geojson::lines(file, text)?,
        _ => {
            return Err(Problem::new(file, "this is not a kind of route file that is known")
                .suggest("use .gpx, .kml, .kmz or .geojson, or write a list of positions"));
        }
    };
    let chosen = choice::choose(file, &lines, wanted)?;
    check_places(file, chosen.pieces.iter().flat_map(|piece| piece.places))?;
    let places = match chosen.is_listed {
        true => joining::in_order(&chosen.pieces),
        false => joining::by_ends(file, &chosen.pieces)?,
    };
    fit(file, places)
}

fn check_places<'a>(
    file: &str,
    mut places: impl Iterator<Item = &'a LatLon> + Clone,
) -> Result<(), Problem> {
    if places.clone().nth(MOST_POINTS_IN_A_FILE).is_some() {
        let message = format!("its points are past the limit of {MOST_POINTS_IN_A_FILE}");
        return Err(Problem::new(file, message).suggest("simplify the line, or cut it short"));
    }
    match places.find(|place| !(place.lat_deg.abs() <= 90.0 && place.lon_deg.abs() <= 180.0)) {
        Some(LatLon { lat_deg, lon_deg }) => {
            Err(Problem::new(file, format!("{lat_deg}, {lon_deg} is not on the Earth"))
                .suggest("export it in degrees, as WGS 84 (EPSG:4326)"))
        }
        None => Ok(()),
    }
}

fn fit(file: &str, places: Vec<LatLon>) -> Result<Vec<LatLon>, Problem> {
    if places.len() <= MOST_ROUTE_POINTS {
        return Ok(places);
    }
    let map = Map::new(places[0]);
    let line_m: Vec<Vec2> = places.iter().map(|&place| map.project(place)).collect();
    let mut thinnings = TOLERANCES_M.iter().map(|&tolerance_m| thinned(&line_m, tolerance_m));
    let Some(kept) = thinnings.find(|kept| kept.len() <= MOST_ROUTE_POINTS) else {
        let [.., stray_m] = TOLERANCES_M;
        let message =
            format!("the limit of {MOST_ROUTE_POINTS} points cannot follow it within {stray_m} m");
        return Err(Problem::new(file, message).suggest("cut it to the stretch that is driven"));
    };
    Ok(kept.into_iter().map(|index| places[index]).collect())
}
