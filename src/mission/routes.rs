//! Routes from GPX, KML and GeoJSON files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use roxmltree::Node;
use serde_json::Value;

use super::names::find_name;
use super::text::{MOST_TEXT_MB, read_text};
use crate::geo::{LatLon, Map, Vec2};
use crate::problem::Problem;
use crate::terrain::thinned;

pub const MOST_ROUTE_POINTS: usize = 2_000;
const MOST_POINTS_IN_A_FILE: usize = 200_000;

struct Line {
    name: String,
    places: Vec<LatLon>,
}

/// `roads.kml#Coast road` is a file, and one line in it.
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

/// A route file's text. A `.kmz` is a zipped KML.
pub fn text_of(path: &Path) -> Result<String, Problem> {
    let file = path.display().to_string();
    if ending(&file) != "kmz" {
        return read_text(path);
    }
    let unzip = || -> io::Result<String> {
        let mut archive = zip::ZipArchive::new(File::open(path)?)?;
        for index in 0..archive.len() {
            let member = archive.by_index(index)?;
            if member.name_raw().to_ascii_lowercase().ends_with(b".kml") {
                return io::read_to_string(member.take(MOST_TEXT_MB << 20));
            }
        }
        Err(io::Error::other("it holds no .kml file"))
    };
    unzip().map_err(|error| Problem::new(&file, format!("cannot unzip it: {error}")))
}

/// The file's only line, or the one that `reference` names. A long one is thinned to fit.
pub fn parse(reference: &str, text: &str) -> Result<Vec<LatLon>, Problem> {
    let (file, wanted) = split_reference(reference);
    let mut lines = match ending(file).as_str() {
        "gpx" | "kml" | "kmz" => xml_lines(file, text)?,
        "geojson" | "json" => geojson_lines(file, text)?,
        _ => {
            return Err(Problem::new(file, "this is not a kind of route file that is known")
                .suggest("use .gpx, .kml, .kmz or .geojson, or write a list of positions"));
        }
    };
    lines.retain(|line| line.places.len() >= 2);
    for (index, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.name.is_empty()) {
        line.name = (index + 1).to_string();
    }
    let names = lines.iter().map(|line| line.name.as_str());
    let line = match (&lines[..], wanted) {
        ([], _) => Err(Problem::new(file, "it holds no line of two or more points")
            .suggest("draw a path or a track, not a polygon or single markers")),
        (_, Some(wanted)) => find_name(wanted, names.clone().zip(&lines)).ok_or_else(|| {
            Problem::new(file, format!("it has no line called `{wanted}`"))
                .suggest_among(wanted, names.take(20))
        }),
        ([only], None) => Ok(only),
        ([first, ..], None) => {
            let names = names.take(20).collect::<Vec<_>>().join(", ");
            Err(Problem::new(file, format!("it holds {} lines: {names}", lines.len()))
                .suggest(format!("choose one, as in \"{file}#{}\"", first.name)))
        }
    }?;
    fit(file, &line.places)
}

fn fit(file: &str, places: &[LatLon]) -> Result<Vec<LatLon>, Problem> {
    if places.len() > MOST_POINTS_IN_A_FILE {
        let message = format!("{} points is past the limit of", places.len());
        return Err(Problem::new(file, format!("{message} {MOST_POINTS_IN_A_FILE}")));
    }
    let on_earth = |place: &&LatLon| place.lat_deg.abs() <= 90.0 && place.lon_deg.abs() <= 180.0;
    if let Some(LatLon { lat_deg, lon_deg }) = places.iter().find(|place| !on_earth(place)) {
        return Err(Problem::new(file, format!("{lat_deg}, {lon_deg} is not on the Earth"))
            .suggest("export it in degrees, as WGS 84 (EPSG:4326)"));
    }
    let map = Map::new(places[0]);
    let line_m: Vec<Vec2> = places.iter().map(|&place| map.project(place)).collect();
    let mut kept: Vec<usize> = (0..places.len()).collect();
    let mut tolerance_m = 2.0;
    while kept.len() > MOST_ROUTE_POINTS {
        kept = thinned(&line_m, tolerance_m);
        tolerance_m *= 4.0;
    }
    Ok(kept.into_iter().map(|index| places[index]).collect())
}

fn xml_lines(file: &str, text: &str) -> Result<Vec<Line>, Problem> {
    let document = roxmltree::Document::parse(text.trim_start()).map_err(|error| {
        Problem::new(file, format!("this is not valid XML: {error}"))
            .at_line(error.pos().row as usize)
    })?;
    let places = |holder: Node, tags: &[&str]| {
        let mut places = Vec::new();
        let inner = holder.children().flat_map(|child| [child].into_iter().chain(child.children()));
        for node in inner.filter(|node| tags.contains(&node.tag_name().name())) {
            places.extend(xml_places(node).ok_or_else(|| {
                let tag = node.tag_name().name();
                Problem::new(file, format!("this <{tag}> does not hold coordinates in degrees"))
                    .at_offset(text.trim_start(), node.range().start)
            })?);
        }
        Ok(places)
    };
    let mut lines = Vec::new();
    for node in document.descendants() {
        let (places, named) = match node.tag_name().name() {
            "trk" | "rte" => (places(node, &["trkpt", "rtept"])?, Some(node)),
            "LineString" | "Track" => {
                let placemark =
                    node.ancestors().take(4).find(|up| up.tag_name().name() == "Placemark");
                (places(node, &["coordinates", "coord"])?, placemark)
            }
            _ => continue,
        };
        let name = named.and_then(|it| it.children().find(|it| it.tag_name().name() == "name"));
        let name = name.and_then(|name| name.text()).unwrap_or_default().trim().to_string();
        lines.push(Line { name, places });
    }
    if lines.is_empty() {
        lines.push(Line { name: String::new(), places: places(document.root(), &["wpt"])? });
    }
    Ok(lines)
}

fn xml_places(node: Node) -> Option<Vec<LatLon>> {
    let place = |lon: Option<&str>, lat: Option<&str>| {
        Some(LatLon::new(lat?.trim().parse().ok()?, lon?.trim().parse().ok()?))
    };
    let tuple = |tuple: &str, mark: char| {
        let mut numbers = tuple.trim().split(mark);
        place(numbers.next(), numbers.next())
    };
    let text = node.text().unwrap_or_default();
    match node.tag_name().name() {
        "coordinates" => {
            let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            tight.split_whitespace().map(|one| tuple(one, ',')).collect()
        }
        "coord" => Some(vec![tuple(text, ' ')?]),
        _ => Some(vec![place(node.attribute("lon"), node.attribute("lat"))?]),
    }
}

fn geojson_lines(file: &str, text: &str) -> Result<Vec<Line>, Problem> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        Problem::new(file, format!("this is not valid JSON: {error}")).at_line(error.line())
    })?;
    let mut lines = Vec::new();
    collect_lines(&root, "", &mut lines).ok_or_else(|| {
        Problem::new(file, "a line's coordinates are not a list of [longitude, latitude]")
    })?;
    Ok(lines)
}

fn collect_lines(object: &Value, name: &str, lines: &mut Vec<Line>) -> Option<()> {
    let name =
        ["name", "Name"].iter().find_map(|key| object["properties"][key].as_str()).unwrap_or(name);
    let parts = match object["type"].as_str() {
        Some("LineString") => std::slice::from_ref(&object["coordinates"]),
        Some("MultiLineString") => object["coordinates"].as_array()?.as_slice(),
        _ => {
            let lists = ["features", "geometries"].map(|key| object[key].as_array());
            let mut inner = lists.into_iter().flatten().flatten().chain(object.get("geometry"));
            return inner.try_for_each(|inner| collect_lines(inner, name, lines));
        }
    };
    let place = |pair: &Value| Some(LatLon::new(pair[1].as_f64()?, pair[0].as_f64()?));
    let mut places = Vec::new();
    for part in parts {
        places.extend(part.as_array()?.iter().map(place).collect::<Option<Vec<_>>>()?);
    }
    lines.push(Line { name: name.trim().to_string(), places });
    Some(())
}
