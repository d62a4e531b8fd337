//! The named parts of a mission: how each is made, copied and moved.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use super::tables::{self, names};
use super::values::{position, tidy_route};
use crate::displays::feet;
use crate::geo::{Vec2, bearing_rad};
use crate::mission::find_name;
use crate::terrain::Terrain;

/// Each table of named parts, with its heading.
pub const TABLES: [(&str, &str); 14] = [
    ("flights", "Flights"),
    ("jtacs", "JTACs"),
    ("agencies", "Agencies"),
    ("groups", "Groups"),
    ("points", "Points"),
    ("no_strike", "No-strike areas"),
    ("runways", "Runways"),
    ("roads", "Roads"),
    ("buildings", "Buildings"),
    ("forests", "Forests"),
    ("vacant", "Vacant areas"),
    ("triggers", "Triggers"),
    ("objectives", "Further objectives"),
    ("errors", "Forced errors"),
];

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Part {
    pub table: &'static str,
    pub name: String,
}

/// Something that a click on the map can add.
pub struct Template {
    pub label: &'static str,
    table: &'static str,
    names: &'static [&'static str],
    keys: &'static str,
}

#[rustfmt::skip]
pub static TEMPLATES: [Template; 17] = [
    Template { label: "Flight", table: "flights", names: &["Talon", "Hawk", "Viper", "Raven"],
        keys: "side = \"blue\"\nspeed_kt = 320\nbombs = 4\n" },
    Template { label: "JTAC", table: "jtacs", names: &["Anvil", "Hammer", "Warden"],
        keys: "side = \"blue\"\ncontrol_type = 2\n" },
    Template { label: "Group", table: "groups", names: &["Ironwood", "Granite", "Basalt", "Flint"],
        keys: "side = \"red\"\nunits = [\"tank\", \"tank\", \"apc\", \"truck\"]\nspacing_m = 100\n" },
    Template { label: "Threat", table: "groups", names: &["Thorn", "Nettle", "Bramble"],
        keys: "side = \"red\"\nunits = [\"sam\"]\nknown = true\n" },
    Template { label: "Civilians", table: "groups", names: &["Village", "Farm", "Hamlet"],
        keys: "side = \"neutral\"\nunits = [\"house\", \"house\", \"car\"]\n" },
    Template { label: "Troops", table: "groups", names: &["Platoon", "Patrol", "Squad"],
        keys: "side = \"blue\"\nunits = [\"rifleman\", \"gunner\", \"rifleman\", \"rifleman\"]\nspacing_m = 12\n" },
    Template { label: "No-strike", table: "no_strike", names: &["Hospital", "School", "Shrine"],
        keys: "radius_m = 300\n" },
    Template { label: "Point", table: "points", names: &["Alpha", "Bravo", "Charlie", "Delta"],
        keys: "" },
    Template { label: "Trigger", table: "triggers", names: &["Tripwire"],
        keys: "radius_m = 500\n" },
    Template { label: "Runway", table: "runways", names: &["Homefield"],
        keys: "heading_deg = 90\nlength_m = 2500\n" },
    Template { label: "Agency", table: "agencies", names: &["Overlord"],
        keys: "side = \"blue\"\n" },
    Template { label: "Aim", table: "objectives", names: &["Second", "Third"], keys: "" },
    Template { label: "Slip", table: "errors", names: &["Slip"], keys: "what = \"wrong_grid\"\n" },
    Template { label: "Road", table: "roads", names: &["Road"], keys: "" },
    Template { label: "Building", table: "buildings", names: &["House"], keys: "" },
    Template { label: "Forest", table: "forests", names: &["Wood"], keys: "" },
    Template { label: "Vacant", table: "vacant", names: &["Ruins"], keys: "radius_m = 200\n" },
];

impl Template {
    /// `towards_m` is where a flight should head.
    pub fn add(
        &self,
        document: &mut DocumentMut,
        terrain: &Terrain,
        at_m: Vec2,
        towards_m: Vec2,
    ) -> Part {
        let part = Part { table: self.table, name: free_name(document, self.names) };
        for (key, item) in self.keys.parse::<DocumentMut>().unwrap_or_default().iter() {
            item.as_value().into_iter().for_each(|value| part.set(document, key, value.clone()));
        }
        if self.table == "objectives" {
            let group = names(document, "groups").pop().unwrap_or_default();
            let is_ours = tables::text(document, &["groups", &group, "side"]) == Some("blue");
            part.set(document, if is_ours { "protect" } else { "stop" }, group);
            return part;
        } else if self.table == "errors" {
            let flight = names(document, "flights").into_iter().next();
            part.set(document, "by", flight.unwrap_or_default());
            return part;
        }
        let at = position(terrain.map().lat_lon(at_m));
        match part.line_key() {
            "route" => tables::set(document, &part.place_path(), at),
            key => part.set(document, key, Array::from_iter([at])),
        }
        if self.table == "flights" {
            let thousands_ft = (feet(terrain.highest_m()) / 1000.0).round() + 10.0;
            part.set(document, "altitude_ft", thousands_ft.clamp(15.0, 30.0) as i64 * 1000);
            let heading_deg = bearing_rad((towards_m - at_m).push(0.0)).to_degrees();
            part.set(document, "heading_deg", (heading_deg.round() as i64).rem_euclid(360));
        } else if self.label == "Group" && !document.contains_key("objective") {
            tables::set(document, &["objective", "stop"], &part.name);
        } else if self.table == "triggers" {
            let flight = names(document, "flights").into_iter().next();
            flight.into_iter().for_each(|flight| part.set(document, "enters", flight));
        }
        part
    }
}

pub fn is_taken(document: &DocumentMut, name: &str) -> bool {
    let all: Vec<String> = TABLES.iter().flat_map(|(table, _)| names(document, table)).collect();
    find_name(name, all.iter().map(|taken| (taken.as_str(), ()))).is_some()
}

fn has_aim(document: &DocumentMut, objective: &[&str]) -> bool {
    let table = tables::get(document, objective);
    table.is_some_and(|it| ["stop", "protect", "arrive"].iter().any(|key| it.get(*key).is_some()))
}

/// `Talon 2` would be the name of a member, so a number is joined on with a hyphen.
fn free_name(document: &DocumentMut, stems: &[&str]) -> String {
    let numbered = (2..).map(|number| format!("{}-{number}", stems[0]));
    let mut names = stems.iter().map(|stem| stem.to_string()).chain(numbered);
    names.find(|name| !is_taken(document, name)).unwrap_or_default()
}

impl Part {
    pub fn path<'a>(&'a self, key: &'a str) -> [&'a str; 3] {
        [self.table, &self.name, key]
    }

    /// A point is its own position.
    pub fn place_path(&self) -> Vec<&str> {
        self.path("at")[..if self.table == "points" { 2 } else { 3 }].to_vec()
    }

    pub fn get<'a>(&self, document: &'a DocumentMut, key: &str) -> Option<&'a Value> {
        tables::get(document, &self.path(key))?.as_value()
    }

    pub fn set(&self, document: &mut DocumentMut, key: &str, value: impl Into<Value>) {
        tables::set(document, &self.path(key), value);
    }

    pub fn exists(&self, document: &DocumentMut) -> bool {
        tables::get(document, &[self.table, &self.name]).is_some()
    }

    /// What stood at a point or on a runway keeps its name, so that the problem is listed.
    pub fn delete(&self, document: &mut DocumentMut) {
        tables::remove(document, &[self.table, &self.name]);
        if matches!(self.table, "points" | "runways" | "roads" | "buildings" | "forests" | "vacant")
        {
            return;
        }
        let further = names(document, "objectives");
        let further = further.iter().map(|name| vec!["objectives", name.as_str()]);
        let mut objectives = Vec::from_iter(further.chain([vec!["objective"]]));
        objectives.retain(|path| has_aim(document, path));
        tables::remove_references(document.as_table_mut(), self.table, &self.name);
        for path in objectives {
            if !has_aim(document, &path) {
                tables::remove(document, &path);
            }
        }
    }

    pub fn copy(&self, document: &mut DocumentMut) -> Option<Self> {
        let stem = self.name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '-');
        let name = free_name(document, &[stem]);
        let mut item = tables::get(document, &[self.table, &self.name])?.clone();
        // The comment above a heading is about the original.
        item.as_table_mut().into_iter().for_each(|table| table.decor_mut().clear());
        tables::table(document, &[self.table])?.insert(&name, item);
        Some(Self { table: self.table, name })
    }

    /// The key that holds its list of positions.
    pub fn line_key(&self) -> &'static str {
        match self.table {
            "roads" => "line",
            "forests" => "outline",
            _ => "route",
        }
    }

    /// For a route by road, the places that it goes by.
    pub fn route<'a>(&self, document: &'a mut DocumentMut) -> Option<&'a mut Array> {
        let route = tables::table(document, &[self.table, &self.name])?.get_mut(self.line_key())?;
        match route.is_table_like() {
            true => route.as_table_like_mut()?.get_mut("by_road").and_then(Item::as_array_mut),
            false => route.as_array_mut(),
        }
    }

    pub fn send_by_road(&self, document: &mut DocumentMut) {
        if let Some(mut places) =
            self.get(document, self.line_key()).and_then(Value::as_array).cloned()
        {
            places.decor_mut().clear();
            self.set(document, self.line_key(), InlineTable::from_iter([("by_road", places)]));
        }
    }

    /// A group that stood still sets off from where it stood.
    pub fn set_route(&self, document: &mut DocumentMut, route: impl Into<Value>) {
        if self.line_key() != "route" {
            return self.set(document, self.line_key(), route);
        }
        tables::remove(document, &self.path("at"));
        if self.get(document, "speed_kmh").is_none() {
            self.set(document, "speed_kmh", 18);
        }
        self.set(document, "route", route);
    }

    pub fn change_route(&self, document: &mut DocumentMut, change: impl FnOnce(&mut Array)) {
        if self.route(document).is_none() {
            let start: Array = self.get(document, "at").cloned().into_iter().collect();
            self.set_route(document, start);
        }
        if let Some(route) = self.route(document) {
            change(route);
            tidy_route(route);
        }
    }

    pub fn clear_route(&self, document: &mut DocumentMut, at: Option<Value>) {
        if self.line_key() != "route" {
            return self.set_route(document, Array::from_iter(at));
        }
        for key in ["route", "speed_kmh", "patrol", "waits"] {
            tables::remove(document, &self.path(key));
        }
        at.into_iter().for_each(|at| self.set(document, "at", at));
    }
}
