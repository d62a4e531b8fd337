//! Where a mission's parts lie on the map. They are read from the text and not from the loaded
//! mission, so that they stay in view while it has problems.

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::parts::{Part, TABLES};
use super::review::Review;
use super::tables::{self, names, number};
use super::values::position;
use crate::geo::{LatLon, Map, Vec2, level_direction};
use crate::mission::{
    ROAD_REACH_M, find_name, parse_route, read_position, settlements_named, split_route_reference,
};
use crate::seat::Side;
use crate::terrain::land::Land;

#[derive(Clone)]
pub struct Footprint {
    pub part: Part,
    pub side: Option<Side>,
    /// One place, or a route. Never empty.
    pub points_m: Vec<Vec2>,
    pub is_route: bool,
    /// What is drawn: the same points, the road between them, or a closed outline.
    pub line_m: Vec<Vec2>,
    /// Its place comes from a file or from another part, and so cannot be dragged.
    pub pinned: bool,
    pub hold_m: Option<Vec2>,
    pub heading_rad: f64,
    /// The radius of an area, or the length of a runway.
    pub extent_m: Option<f64>,
    /// How far it sees or shoots, for a JTAC or an armed group.
    pub reach: Option<Reach>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Reach {
    pub range_m: f64,
    pub eye_height_m: f64,
    /// For air defences.
    pub ceiling_m: Option<f64>,
}

impl Footprint {
    /// Moves one of the part's points, or all of them, to `by_m` from where they are here.
    pub fn shift(&self, document: &mut DocumentMut, map: &Map, only: Option<usize>, by_m: Vec2) {
        let (part, points_m) = (&self.part, self.points_m.iter().enumerate());
        for (index, point_m) in points_m.filter(|(index, _)| only.is_none_or(|it| it == *index)) {
            let moved = position(map.lat_lon(point_m + by_m));
            if !self.is_route {
                tables::set(document, &part.place_path(), moved);
            } else if let Some(old) = part.route(document).and_then(|route| route.get_mut(index)) {
                tables::overwrite(old, moved);
            }
        }
    }
}

pub fn read(document: &DocumentMut, review: &Review) -> Vec<Footprint> {
    let Some(terrain) = &review.terrain else { return Vec::new() };
    let reader = Reader {
        document,
        review,
        map: terrain.map(),
        land: terrain.land(),
        points: names(document, "points"),
    };
    let parts = TABLES.iter().flat_map(|&(table, _)| {
        names(document, table).into_iter().map(move |name| Part { table, name })
    });
    parts.filter_map(|part| reader.footprint(part)).collect()
}

struct Reader<'a> {
    document: &'a DocumentMut,
    review: &'a Review,
    map: &'a Map,
    land: &'a Land,
    points: Vec<String>,
}

impl Reader<'_> {
    fn footprint(&self, part: Part) -> Option<Footprint> {
        let get = |key| part.get(self.document, key);
        let figure = |key| get(key).and_then(number).filter(|it| it.abs() < 1e6);
        let own_m = self.points_m(&part);
        let pinned = own_m.is_none() || get(part.line_key()).is_some_and(Value::is_str);
        let host = |table, key| {
            let names = names(self.document, table);
            let name = find_name(get(key)?.as_str()?, names.iter().map(|it| (it.as_str(), it)))?;
            Some(vec![*self.points_m(&Part { table, name: name.clone() })?.first()?])
        };
        let points_m = own_m.or_else(|| host("runways", "runway").or(host("groups", "with")))?;
        let sides = [("blue", Side::Blue), ("red", Side::Red), ("neutral", Side::Neutral)];
        let extent_m = match part.table {
            "runways" => Some(figure("length_m").unwrap_or(2_500.0)),
            "no_strike" | "vacant" => Some(figure("radius_m").unwrap_or(200.0)),
            "triggers" => Some(figure("radius_m").unwrap_or(500.0)),
            _ => None,
        };
        let line = tables::get(self.document, &part.path(part.line_key()));
        let line_m = match line.is_some_and(Item::is_table_like) {
            true => self.land.route_m(&points_m, ROAD_REACH_M).unwrap_or(points_m.clone()),
            false => points_m
                .iter()
                .chain(points_m.first().filter(|_| part.table == "forests"))
                .copied()
                .collect(),
        };
        Some(Footprint {
            line_m,
            side: get("side").and_then(|side| find_name(side.as_str()?, sides.into_iter())),
            is_route: line.is_some(),
            hold_m: get("hold").and_then(|hold| self.point_m(hold)),
            heading_rad: figure("heading_deg").unwrap_or(0.0).to_radians()
                - self.map.convergence_rad(*points_m.first()?),
            reach: self.reach(&part),
            points_m,
            pinned,
            extent_m,
            part,
        })
    }

    fn points_m(&self, part: &Part) -> Option<Vec<Vec2>> {
        let line = tables::get(self.document, &part.path(part.line_key()));
        match line.map(|it| it.get("by_road").unwrap_or(it)).and_then(Item::as_value) {
            Some(Value::Array(route)) => route.iter().map(|at| self.point_m(at)).collect(),
            Some(Value::String(reference)) => {
                let (file, _) = split_route_reference(reference.value());
                let route = parse_route(reference.value(), self.review.files.routes.get(file)?);
                Some(route.ok()?.into_iter().map(|place| self.map.project(place)).collect())
            }
            _ => {
                let at =
                    tables::get(self.document, &part.place_path())?.clone().into_value().ok()?;
                Some(vec![self.point_m(&at)?])
            }
        }
    }

    fn offset_m(&self, offset: &InlineTable) -> Option<Vec2> {
        let (from, last_good) = (offset.get("from")?, self.review.last_good.as_ref());
        let actors = last_good.iter().flat_map(|mission| &mission.setup.actors);
        let starts = actors.clone().map(|it| (it.brief.unit.group.as_str(), it.position_m.xy()));
        let points = actors.take(1).flat_map(|it| it.brief.points.iter());
        let named = points.map(|it| (it.name.as_str(), it.position_m.xy())).chain(starts);
        let from_m = match from.as_str() {
            Some(text) => {
                find_name(text, named).or_else(|| Some(self.map.project(read_position(text).ok()?)))
            }
            None => self.point_m(from),
        }?;
        let bearing_rad =
            number(offset.get("bearing_deg")?)?.to_radians() - self.map.convergence_rad(from_m);
        let point_m =
            from_m + level_direction(bearing_rad).xy() * number(offset.get("distance_m")?)?;
        Some(point_m).filter(|point_m| point_m.norm() < 1e6)
    }

    fn point_m(&self, written: &Value) -> Option<Vec2> {
        let points = self.points.iter().map(|name| (name.as_str(), name));
        let written = match written.as_str().and_then(|name| find_name(name, points)) {
            Some(name) => tables::get(self.document, &["points", name])?.as_value()?,
            None => written,
        };
        if let Some(offset) = written.as_inline_table() {
            return self.offset_m(offset);
        }
        let place = match written.as_array() {
            Some(pair) => LatLon::new(number(pair.get(0)?)?, number(pair.get(1)?)?),
            None => match read_position(written.as_str()?) {
                Ok(place) => place,
                Err(_) => {
                    return Some(settlements_named(self.land, written.as_str()?).first()?.centre_m);
                }
            },
        };
        Some(self.map.project(place)).filter(|point_m| point_m.norm() < 1e6)
    }

    fn reach(&self, part: &Part) -> Option<Reach> {
        let models = &self.review.last_good.as_ref()?.setup.models;
        let eye_height_m = |kind: &str| Some(0.75 * models.units.get(kind)?.size_m[2]);
        if part.table == "jtacs" {
            let range_m = models.eyes.jtac.identify_m;
            return Some(Reach { range_m, eye_height_m: eye_height_m("jtac")?, ceiling_m: None });
        }
        let units = part.get(self.document, "units")?;
        let units = units.as_array().map_or(vec![units], |list| list.iter().collect());
        let reach = |unit: &Value| {
            let known = models.units.iter().map(|entry| (entry.0.as_str(), entry));
            let (kind, model) = find_name(unit.as_str()?, known)?;
            let weapon = models.weapons.get(model.weapon.as_ref()?)?;
            let (range_m, ceiling_m) = (weapon.range_m, weapon.ceiling_m);
            Some(Reach { range_m, eye_height_m: eye_height_m(kind)?, ceiling_m })
        };
        let rank = |reach: &Reach| (reach.ceiling_m.is_some(), reach.range_m as u64);
        units.into_iter().filter_map(reach).max_by_key(rank)
    }
}
