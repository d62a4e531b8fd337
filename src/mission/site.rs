//! Turns a mission's positions, points and runways into places on its map.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::{CircleTable, MissionFile, OffsetTable, Position, RunwayTable};
use super::key::Key;
use super::names::{find_name, folded};
use super::positions::{self, Doubt};
use super::sources::Shelf;
use crate::geo::{LatLon, Map, Vec2, level_direction, mgrs, wrap_pi, wrap_two_pi};
use crate::problem::Problem;
use crate::seat::{Name, NoStrike, Place, Runway};
use crate::terrain::land::{Land, Settlement};
use crate::terrain::{HeightGrid, Terrain};

/// The map's distances and bearings lose their accuracy further out.
const FURTHEST_KM: f64 = 500.0;

/// Offsets from offsets, beyond which they are taken to go round in a circle.
const DEEPEST_OFFSET: usize = 16;

pub struct Site {
    pub terrain: Arc<Terrain>,
    /// The terrain could not be read, and level ground around the mission stands in for it.
    uncharted: bool,
    /// The map could not be read, so what depends on it is not held against the mission.
    pub is_unmapped: bool,
    /// `None` for one whose problem has been reported.
    points: BTreeMap<Name, Option<Vec2>>,
    /// What an offset can be from: the points, and then where each flight, JTAC and group starts.
    anchors: Vec<(Name, Position)>,
}

impl Site {
    pub fn new(shelf: &mut Shelf, root: &Key, file: &MissionFile) -> Self {
        let grid = shelf.terrain(root, file.terrain.as_ref());
        let (uncharted, grid) = (grid.is_none(), grid.unwrap_or_else(|| stand_in(file).into()));
        let bare = Terrain::new(grid.clone(), map_of(&grid));
        let land = (!uncharted).then(|| shelf.land(root, file, &bare)).flatten();
        let is_unmapped = land.is_none();
        let terrain = Arc::new(bare.with_land(land.unwrap_or_default(), file.models.land.canopy));
        let site = Self {
            terrain,
            uncharted,
            is_unmapped,
            points: BTreeMap::new(),
            anchors: anchors(file),
        };
        let key = root.child("points");
        let point =
            |(name, at): (&String, _)| (name.trim().into(), site.point(&key.child(name), at));
        Self { points: file.points.iter().map(point).collect(), ..site }
    }

    pub fn map(&self) -> &Map {
        self.terrain.map()
    }

    pub fn places(&self) -> Vec<Place> {
        let place = |(name, point_m): (&Name, &Option<Vec2>)| {
            Some(Place { name: name.clone(), position_m: self.terrain.on_ground((*point_m)?) })
        };
        self.points.iter().filter_map(place).collect()
    }

    /// The map bearing of a true heading.
    pub fn bearing_rad(&self, true_deg: f64, at_m: Vec2) -> f64 {
        wrap_two_pi(true_deg.to_radians() - self.map().convergence_rad(at_m))
    }

    /// What to call a place on the radio: the name of a point that is there, or else its grid.
    pub fn name_of(&self, point_m: Vec2) -> Name {
        match self.points.iter().find(|(_, named_m)| **named_m == Some(point_m)) {
            Some((name, _)) => name.clone(),
            None => mgrs::grid(self.map().lat_lon(point_m), 6).unwrap_or_default().into(),
        }
    }

    /// A position on the terrain or in the air near it.
    pub fn point(&self, key: &Key, written: &Position) -> Option<Vec2> {
        self.resolve(key, written, 0)
    }

    fn offset(&self, key: &Key, offset: &OffsetTable, depth: usize) -> Option<Vec2> {
        let bearing_deg = key.number("bearing_deg", Some(offset.bearing_deg), -360.0..=360.0);
        let distance_m = key.number("distance_m", Some(offset.distance_m), 0.0..=1e6);
        key.check(depth < DEEPEST_OFFSET, "this offset is from itself", "start it from elsewhere")?;
        let anchor = |written: &Position| {
            let Position::Text(name) = written else { return None };
            find_name(name, self.anchors.iter().map(|(name, at)| (name.as_str(), at)))
        };
        // A group may stand at a point.
        let named = std::iter::successors(Some(&offset.from), |it| anchor(it)).take(3);
        let from_m = self.resolve(key, named.last()?, depth + 1)?;
        Some(from_m + level_direction(self.bearing_rad(bearing_deg?, from_m)).xy() * distance_m?)
    }

    fn resolve(&self, key: &Key, written: &Position, depth: usize) -> Option<Vec2> {
        let place = match written {
            Position::Offset(offset) => self.map().lat_lon(self.offset(key, offset, depth)?),
            Position::Numbers(numbers) => match numbers[..] {
                [lat_deg, lon_deg] => LatLon::new(lat_deg, lon_deg),
                _ => {
                    let message = format!("a position has two numbers, not {}", numbers.len());
                    return key.refuse(message, "write [latitude, longitude], with decimal points");
                }
            },
            Position::Text(text) => {
                let named = self.points.iter().map(|(name, point_m)| (name.as_str(), *point_m));
                match find_name(text, named) {
                    Some(point_m) => return point_m,
                    None => match positions::read(text) {
                        Ok(place) => place,
                        Err(doubt) => return self.on_the_map(key, text, doubt),
                    },
                }
            }
        };
        if !(place.lat_deg.abs() <= 90.0 && place.lon_deg.abs() <= 180.0) {
            return self.misplaced(key, place, "not on the Earth");
        }
        let point_m = self.map().project(place);
        if point_m.norm() > FURTHEST_KM * 1000.0 {
            let from = if self.uncharted { "the mission's other positions" } else { "the terrain" };
            return self.misplaced(key, place, &format!("over {FURTHEST_KM} km from {from}"));
        }
        Some(point_m)
    }

    /// A position for something that needs to know the ground under it.
    pub fn ground_point(&self, key: &Key, written: &Position) -> Option<Vec2> {
        let point_m = self.point(key, written)?;
        let place = self.map().lat_lon(point_m);
        match self.uncharted || self.terrain.grid().contains(place) {
            true => Some(point_m),
            false => self.misplaced(key, place, "off the terrain"),
        }
    }

    pub fn runway(&self, key: &Key, table: &RunwayTable) -> Option<Runway> {
        key.require("at", "[44.36, -71.54]");
        key.require("heading_deg", "90");
        let heading_deg = key.number("heading_deg", table.heading_deg, 0.0..=360.0);
        let length_m = key.number("length_m", table.length_m, 300.0..=10_000.0).unwrap_or(2_500.0);
        let threshold_m = self.ground_point(&key.child("at"), table.at.as_ref()?)?;
        Some(Runway {
            name: key.name().trim().into(),
            threshold_m: self.terrain.on_ground(threshold_m),
            heading_rad: self.bearing_rad(heading_deg?, threshold_m),
            length_m,
        })
    }

    pub fn circle(&self, key: &Key, table: &CircleTable) -> Option<NoStrike> {
        key.require("at", "[44.25, -71.48]");
        let radius_m = key.number("radius_m", table.radius_m, 1.0..=100_000.0).unwrap_or(200.0);
        let centre_m = self.terrain.on_ground(self.point(&key.child("at"), table.at.as_ref()?)?);
        Some(NoStrike { name: key.name().trim().into(), centre_m, radius_m })
    }

    /// What is no coordinates may be the name of a settlement.
    fn on_the_map(&self, key: &Key, text: &str, doubt: Doubt) -> Option<Vec2> {
        let land = self.terrain.land();
        match settlements_named(land, text)[..] {
            [] => {}
            [only] => return Some(only.centre_m),
            ref several => {
                let places = several.iter().take(5).map(|it| {
                    let LatLon { lat_deg, lon_deg } = self.map().lat_lon(it.centre_m);
                    format!("[{lat_deg:.5}, {lon_deg:.5}]")
                });
                let message = format!("the map has {} places called `{text}`", several.len());
                return key
                    .refuse(message, format!("write {}", Vec::from_iter(places).join(" or ")));
            }
        }
        let is_lost = self.is_unmapped && key.top().child("map").value().is_some();
        if key.names_a_loss(text) || is_lost && doubt == Doubt::Unknown {
            return None;
        }
        if doubt != Doubt::Unknown {
            let (cause, remedy) = doubt.explained();
            return key.refuse(format!("`{text}` {cause}"), remedy);
        }
        let problem = key
            .problem(format!("`{text}` is neither a name from [points] nor coordinates"))
            .suggest(positions::FORMS);
        let looks_like_a_name = text.chars().filter(char::is_ascii_digit).count() < 3;
        let names = self.points.keys().map(Name::as_str).filter(|_| looks_like_a_name);
        let settlements = land.features().settlements.iter().map(|it| it.name.as_str());
        let like = Problem::new("", "").suggest_among(text.trim(), settlements);
        let names = Vec::from_iter(names.chain(like.meant()));
        key.report(problem.suggest_among(text.trim(), names))
    }

    fn misplaced<T>(&self, key: &Key, place: LatLon, how: &str) -> Option<T> {
        let help = match self.uncharted {
            true => slip_behind(self.terrain.grid(), place).unwrap_or(positions::FORMS).into(),
            false => advice_on_misplaced(self.terrain.grid(), place),
        };
        key.refuse(format!("{:.5}, {:.5} is {how}", place.lat_deg, place.lon_deg), help)
    }
}

/// Those that bear a name, with or else without its accents. A town and its old quarter are one.
pub fn settlements_named<'a>(land: &'a Land, written: &str) -> Vec<&'a Settlement> {
    const SAME_PLACE_M: f64 = 1_000.0;
    let named = |plain: fn(&str) -> String| {
        let (wanted, all) = (plain(written), land.features().settlements.iter());
        Vec::from_iter(all.filter(|it| plain(&it.name) == wanted))
    };
    let exact = Some(named(folded)).filter(|it| !it.is_empty());
    let all = exact.unwrap_or_else(|| named(|name| folded(&deunicode::deunicode(name))));
    let is_part = |one: &Settlement| {
        all.iter()
            .any(|it| it.size > one.size && (it.centre_m - one.centre_m).norm() < SAME_PLACE_M)
    };
    all.iter().copied().filter(|it| !is_part(it)).collect()
}

fn anchors(file: &MissionFile) -> Vec<(Name, Position)> {
    let groups = file.groups.iter().map(|(name, group)| match &group.route {
        Some(route) => (name, route.positions().first()),
        None => (name, group.at.as_ref()),
    });
    (file.points.iter().map(|(name, at)| (name, Some(at))))
        .chain(file.flights.iter().map(|(name, flight)| (name, flight.at.as_ref())))
        .chain(file.jtacs.iter().map(|(name, jtac)| (name, jtac.at.as_ref())))
        .chain(groups)
        .filter_map(|(name, at)| Some((name.trim().into(), at?.clone())))
        .collect()
}

/// The map frame of every mission on this ground.
pub fn map_of(grid: &HeightGrid) -> Map {
    let (south_west, north_east) = (grid.south_west(), grid.north_east());
    let middle_rad = south_west.lon_deg.midpoint(north_east.lon_deg).to_radians();
    let lat_deg = south_west.lat_deg.midpoint(north_east.lat_deg);
    Map::new(LatLon::new(lat_deg, wrap_pi(middle_rad).to_degrees()))
}

/// Ground that is lower than any aircraft, around the position that has most others near it.
fn stand_in(file: &MissionFile) -> HeightGrid {
    const REACH_DEG: f64 = 2.0;
    let posts = (file.flights.values().map(|flight| &flight.at))
        .chain(file.jtacs.values().map(|jtac| &jtac.at))
        .chain(file.groups.values().map(|group| &group.at));
    let routes = file.groups.values().flat_map(|group| &group.route);
    let routes = routes.flat_map(|route| route.positions().iter().take(2));
    let place = |written: &Position| match written {
        Position::Numbers(numbers) => Some(LatLon::new(*numbers.first()?, *numbers.get(1)?)),
        Position::Text(text) => positions::read(text).ok(),
        Position::Offset(_) => None,
    };
    let places: Vec<LatLon> = (file.points.values().chain(posts.flatten()).chain(routes))
        .filter_map(place)
        .filter(|place| place.lat_deg.abs() < 90.0 - REACH_DEG && place.lon_deg.abs() <= 180.0)
        .take(200)
        .collect();
    let neighbours = |one: &&LatLon| {
        let apart = |it: &LatLon| Vec2::new(it.lat_deg - one.lat_deg, it.lon_deg - one.lon_deg);
        places.iter().filter(|other| apart(other).norm() < REACH_DEG).count()
    };
    let middle = places.iter().max_by_key(neighbours).copied().unwrap_or_default();
    let corner = LatLon::new(middle.lat_deg - REACH_DEG, middle.lon_deg - REACH_DEG);
    HeightGrid::from_fn(corner, REACH_DEG, 3, 3, |_| -500.0)
}

/// The likely slip behind a place that is off the terrain, or else what the terrain covers.
pub fn advice_on_misplaced(grid: &HeightGrid, place: LatLon) -> String {
    let coverage = || format!("the terrain covers {}", grid.coverage());
    slip_behind(grid, place).map_or_else(coverage, String::from)
}

fn slip_behind(grid: &HeightGrid, LatLon { lat_deg, lon_deg }: LatLon) -> Option<&'static str> {
    let covers = |lat_deg, lon_deg| grid.contains(LatLon::new(lat_deg, lon_deg));
    let signs = [(1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    if covers(lon_deg, lat_deg) {
        return Some("latitude and longitude look swapped: latitude comes first");
    }
    let missigned = signs.into_iter().any(|(north, east)| covers(lat_deg * north, lon_deg * east));
    missigned.then_some("a sign looks wrong: south and west are negative")
}
