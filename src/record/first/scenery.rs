//! Format 1 has no scenery, so it is taken from the stored mission's text, with the keys and
//! defaults of release 0.1.0. That release had already validated it, and today's has no say.

use std::sync::Arc;

use serde::Deserialize;
use toml::{Table, Value};

use crate::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};
use crate::geo::{LatLon, Vec2, bearing_rad, level_direction, mgrs};
use crate::mission::{find_name, parse_position};
use crate::record::format::{Read, Scenery, SeatRecord, Unreadable};
use crate::record::{ActorRecord, Cast, Post};
use crate::seat::{Class, CloudLayer, FlightCard, Place, Runway, Weather};
use crate::sim::Frame;
use crate::terrain::Terrain;

#[derive(Deserialize)]
pub struct Written {
    text: String,
    overrides: Vec<String>,
    models: String,
}

struct Mission<'a> {
    /// With its overrides, over the model constants.
    keys: Value,
    cast: &'a Cast,
    start: &'a Frame,
    terrain: &'a Terrain,
}

pub fn scenery(written: &Written, cast: &Cast, start: &Frame, terrain: &Terrain) -> Read<Scenery> {
    let mut keys = Table::from_iter([("models".into(), written.models.parse::<Table>()?.into())]);
    merge(&mut keys, written.text.parse()?);
    for setting in &written.overrides {
        merge(&mut keys, as_toml(setting).parse()?);
    }
    let mission = Mission { keys: keys.into(), cast, start, terrain };
    let constant = |table, key| {
        number(&mission.keys["models"], &[table, key]).ok_or_else(|| lacks(key, "the constants"))
    };
    let (runways, mut routes_m, mut seats) = (mission.runways(), vec![Arc::default()], Vec::new());
    for (actor, body) in cast.actors.iter().zip(&start.bodies) {
        let mut route = 0;
        if actor.post == Some(Post::Jtac) {
            route = routes_m.len();
            routes_m.push(mission.expected_route_m(actor).unwrap_or_default().into());
        }
        let flight = (actor.post == Some(Post::Pilot)).then(|| {
            let card = mission.flight(actor, &runways).map(Box::new);
            card.ok_or_else(|| lacks("the brief", &actor.name))
        });
        seats.push(SeatRecord {
            start_m: body.position_m.xy(),
            route,
            flight: flight.transpose()?,
        });
    }
    let point = |(name, at_m): &(_, Vec2)| Place {
        name: Clone::clone(name),
        position_m: terrain.on_ground(*at_m),
    };
    let variation_deg = number(&mission.keys, &["magnetic_variation_deg"]).unwrap_or(0.0);
    Ok(Scenery {
        weather: mission.weather(),
        magnetic_variation_rad: variation_deg.to_radians(),
        haze_scale_height_m: constant("sight", "haze_scale_height_m")?,
        flir_haze_penetration: constant("flir", "haze_penetration")?,
        flir_smoke_opacity: constant("flir", "smoke_opacity")?,
        points: cast.points_m.iter().map(point).collect(),
        runways,
        routes_m,
        seats,
    })
}

impl Mission<'_> {
    fn weather(&self) -> Weather {
        let given = |key| number(&self.keys, &["weather", key]);
        let or_zero = |key| given(key).unwrap_or(0.0);
        let from = level_direction(or_zero("wind_from_deg").to_radians());
        Weather {
            visibility_m: given("visibility_km").unwrap_or(30.0) * 1000.0,
            wind_mps: -from * or_zero("wind_kt") * MPS_PER_KNOT,
            turbulence_mps: or_zero("turbulence_kt") * MPS_PER_KNOT,
            cloud: given("cloud_base_ft").map(|base_ft| CloudLayer {
                base_m: base_ft * METRES_PER_FOOT,
                top_m: given("cloud_top_ft").unwrap_or(base_ft + 2000.0) * METRES_PER_FOOT,
                gaps: None,
            }),
            hour: self.cast.hour,
            declination_rad: 0.0,
        }
    }

    /// The cast has them in the order of their names.
    fn runways(&self) -> Vec<Runway> {
        let mut names: Vec<_> = self.tables("runways").map(|(name, _)| name).collect();
        names.sort();
        let runway = |(name, [from_m, to_m]): (&String, &[Vec2; 2])| Runway {
            name: name.trim().into(),
            threshold_m: self.terrain.on_ground(*from_m),
            heading_rad: bearing_rad((to_m - from_m).push(0.0)),
            length_m: (to_m - from_m).norm(),
        };
        names.into_iter().zip(&self.cast.runways_m).map(runway).collect()
    }

    fn flight(&self, pilot: &ActorRecord, runways: &[Runway]) -> Option<FlightCard> {
        let table = self.table("flights", &pilot.group)?;
        let hold_m = match table.get("hold").or(table.get("at")) {
            Some(written) => self.position_m(written)?,
            None => self.members(&pilot.group).next()?.1.position_m.xy(),
        };
        let point = self.cast.points_m.iter().find(|(_, named_m)| *named_m == hold_m);
        let grid = || mgrs::grid(self.cast.map().lat_lon(hold_m), 6).unwrap_or_default().into();
        let hold = Place {
            name: point.map_or_else(grid, |(name, _)| name.clone()),
            position_m: hold_m.push(number(table, &["altitude_ft"])? * METRES_PER_FOOT),
        };
        let mut jtacs = self.places().filter(|(it, _)| it.post == Some(Post::Jtac));
        let (mut controller, mut on_call_for) = (None, Vec::new());
        if is_set(table, "on_call") {
            let agency = |table: &Value| self.table("agencies", word(table, "agency")?);
            let asks = |jtac: &ActorRecord| agency(self.table("jtacs", &jtac.name)?);
            let is_ours = |it: &Value| agency(table).is_some_and(|ours| std::ptr::eq(ours, it));
            on_call_for.extend(jtacs.filter(|it| asks(it.0).is_some_and(is_ours)).map(|it| it.1));
        } else if let Some(name) = word(table, "controller") {
            controller = find_name(name, jtacs.map(|(jtac, place)| (jtac.name.as_str(), place)));
        } else {
            controller = jtacs.find(|(jtac, _)| jtac.side == pilot.side).map(|(_, place)| place);
        }
        let runway = word(table, "runway")
            .and_then(|name| find_name(name, runways.iter().map(|it| (it.name.as_str(), it))));
        let enemies = self.places().filter(|(actor, _)| actor.side.opposes(pilot.side));
        let threats = enemies.filter_map(|(actor, place)| self.threat(actor, place)).collect();
        Some(FlightCard {
            hold,
            controller,
            on_call_for,
            threats,
            runway: runway.cloned(),
            weapons: Vec::new(),
            approach: None,
        })
    }

    /// If intelligence knows of it, and its weapon fires at aircraft.
    fn threat(&self, actor: &ActorRecord, place: Place) -> Option<(Place, f64)> {
        self.table("groups", &actor.group).filter(|group| is_set(group, "known"))?;
        let models = &self.keys["models"];
        let weapon = word(models.get("units")?.get(actor.kind.as_str())?, "weapon")?;
        let weapon =
            models.get("weapons")?.get(weapon).filter(|it| it.get("ceiling_m").is_some())?;
        Some((Place { name: actor.kind.clone(), ..place }, number(weapon, &["range_m"])?))
    }

    /// The target group's road, or the ends of the line in which it stands.
    fn expected_route_m(&self, jtac: &ActorRecord) -> Option<Vec<Vec2>> {
        let target = word(self.table("jtacs", &jtac.name)?, "target");
        let leaders = self.cast.actors.chunk_by(|a, b| a.group == b.group).map(|group| &group[0]);
        let groups = leaders.clone().map(|leader| (leader.group.as_str(), &leader.group));
        let group = find_name(target.or(self.cast.objective.as_deref())?, groups)?;
        let has_road = |leader: &&ActorRecord| {
            let table = self.table("groups", &leader.group);
            leader.class != Class::Aircraft && table.is_some_and(|it| it.get("route").is_some())
        };
        let mut roads = leaders.filter(has_road).zip(&self.cast.roads_m);
        if let Some((_, road_m)) = roads.find(|(leader, _)| leader.group == *group) {
            let closing = usize::from(is_set(self.table("groups", group)?, "patrol"));
            return Some(road_m[..road_m.len().saturating_sub(closing)].to_vec());
        }
        let ends = [self.members(group).next()?, self.members(group).last()?];
        Some(ends.map(|(_, place)| place.position_m.xy()).into())
    }

    fn position_m(&self, written: &Value) -> Option<Vec2> {
        let place = match written.as_str() {
            Some(text) => {
                let points = self.cast.points_m.iter().map(|(name, at_m)| (name.as_str(), *at_m));
                if let Some(at_m) = find_name(text, points) {
                    return Some(at_m);
                }
                parse_position(text)?
            }
            None => LatLon::new(number(written.get(0)?, &[])?, number(written.get(1)?, &[])?),
        };
        Some(self.cast.map().project(place))
    }

    /// Each actor, and where it started.
    fn places(&self) -> impl Iterator<Item = (&ActorRecord, Place)> + Clone {
        self.cast.actors.iter().zip(&self.start.bodies).map(|(actor, body)| {
            (actor, Place { name: actor.name.clone(), position_m: body.position_m })
        })
    }

    fn members(&self, group: &str) -> impl Iterator<Item = (&ActorRecord, Place)> {
        self.places().filter(move |(actor, _)| actor.group == group)
    }

    fn tables(&self, kind: &str) -> impl Iterator<Item = (&String, &Value)> + Clone {
        Vec::from_iter(self.keys.get(kind).and_then(Value::as_table).into_iter().flatten())
            .into_iter()
    }

    fn table(&self, kind: &str, name: &str) -> Option<&Value> {
        find_name(name, self.tables(kind).map(|(name, table)| (name.trim(), table)))
    }
}

fn number(value: &Value, path: &[&str]) -> Option<f64> {
    let value = path.iter().try_fold(value, |table, key| table.get(key))?;
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn word<'a>(table: &'a Value, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

fn is_set(table: &Value, key: &str) -> bool {
    table.get(key).and_then(Value::as_bool) == Some(true)
}

fn lacks(what: &str, whose: &str) -> Unreadable {
    Unreadable(format!("it lacks {what} of {whose}"))
}

fn merge(under: &mut Table, over: Table) {
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => merge(under, over),
            (_, value) => drop(under.insert(key, value)),
        }
    }
}

/// A `KEY=VALUE`, as release 0.1.0 read it.
fn as_toml(setting: &str) -> String {
    let quoted = |text: &str| Value::from(text.trim()).to_string();
    let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
    let steps: Vec<_> = key.split('.').map(quoted).collect();
    let key = if key.contains('"') { key.to_string() } else { steps.join(".") };
    let is_toml = value.trim().parse::<Value>().is_ok_and(|value| !value.is_datetime());
    format!("{key} = {}", if is_toml { value.to_string() } else { quoted(value) })
}
