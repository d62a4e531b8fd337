//! The lines of GeoJSON.

use serde_json::Value;

use super::line::{Kind, Line};
use crate::geo::LatLon;
use crate::problem::Problem;

pub fn lines(file: &str, text: &str) -> Result<Vec<Line>, Problem> {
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
    let own_name = |key: &&str| object["properties"][key].as_str();
    let name = ["name", "Name", "NAME", "title"].iter().find_map(own_name).unwrap_or(name);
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
    let places = |part: &Value| part.as_array()?.iter().map(place).collect();
    let parts = parts.iter().map(places).collect::<Option<_>>()?;
    let line = Line { name: name.trim().into(), kind: Kind::Drawn, feature: lines.len(), parts };
    lines.extend(line.drivable());
    Some(())
}
