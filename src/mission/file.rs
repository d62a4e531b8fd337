//! A mission as it is written. The JSON Schema and the editor's forms are made from these tables,
//! and a test holds `docs/missions.md` to them.
//!
//! Every key is optional here, and every number a float. Later checks say what is missing or out
//! of range, which lets them report many problems at once.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use super::error_model::{ErrorKind, ErrorLevel};
use super::models::Models;
use super::names::folded;
use super::shape::{Field, Kind, Typed, typed};
use crate::seat::radio::{MarkKind, Method};
use crate::seat::{Award, Side};
use crate::terrain::land::Level;

/// Each key has its description, its type, and after `=` its default as it would be written.
/// The tables after a `;` are always there once the file is read.
macro_rules! tables {
    ($($(#[$derive:meta])? $name:ident {
        $($(#[doc = $about:literal])+ $key:ident: $kind:ty $(= $default:literal)?,)+
        $(; $($(#[doc = $table_about:literal])+ $table:ident: $table_kind:ty
            $(=> $otherwise:meta)?,)+)?
    })+) => {
        $($(#[$derive])?
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a table of keys")]
        pub struct $name {
            $(pub $key: Option<$kind>,)+
            $($($(#[serde($otherwise)])? pub $table: $table_kind,)+)?
        }

        impl Typed for $name {
            fn kind() -> Kind {
                Kind::Table(vec![$(Field {
                    name: stringify!($key),
                    about: concat!($($about),+).trim(),
                    default: concat!($($default)?),
                    kind: <$kind>::kind(),
                },)+ $($(Field {
                    name: stringify!($table),
                    about: concat!($($table_about),+).trim(),
                    default: "",
                    kind: <$table_kind>::kind(),
                },)+)?])
            }
        })+
    };
}

pub type Named<T> = BTreeMap<String, T>;

typed!(OneOrMore => Texts, Position => Position, Route => Route, Models => Models);

impl<T: DeserializeOwned> Typed for Word<T> {
    fn kind() -> Kind {
        Kind::word_of::<T>()
    }
}

tables! {
    MissionFile {
        /// The mission's name. Without one, it is the file's.
        title: String,
        /// Text for the pilot.
        briefing: String,
        /// The cockpit explains each step as it prompts for it.
        lesson: bool = false,
        /// The callsign in whose seat the cockpit opens. Without it, the first pilot's.
        seat: String,
        /// An .hgt, DTED, GeoTIFF, .gz or .zip file, a folder, a list of them, or "highlands".
        terrain: OneOrMore,
        /// Roads, buildings, forests, water and names: an .osm.pbf or .osm file, or "none".
        map: String,
        /// Forest and water under the map: an ESA WorldCover .tif, a list of them, or "none".
        cover: OneOrMore,
        /// The run ends then at the latest.
        duration_s: f64 = 3600,
        /// How often sensors, agents and ground vehicles run; at most 0.5.
        step_s: f64 = 0.1,
        /// East is positive. Used by the radio and the displays.
        magnetic_variation_deg: f64 = 0,
        /// Local solar time at the start, as HH:MM.
        time_of_day: String = "10:00",
        /// As YYYY-MM-DD or MM-DD. It sets the sun's path. Without it, an equinox.
        date: String,
        /// What counts as success.
        objective: ObjectiveTable,
        ;
        /// Visibility, wind and cloud.
        weather: WeatherTable => default,
        /// How well calls get through.
        radio: RadioTable => default,
        /// The rules of engagement.
        rules: RulesTable => default,
        /// What pilots and crews are like.
        people: PeopleTable => default,
        /// The checks that pilots and JTACs make.
        safeguards: SafeguardsTable => default,
        /// Names for positions. The radio uses them too.
        points: Named<Position> => default,
        /// Runways, by name.
        runways: Named<RunwayTable> => default,
        /// Aircraft with a pilot's seat, by callsign.
        flights: Named<FlightTable> => default,
        /// Controllers on the ground, by callsign.
        jtacs: Named<JtacTable> => default,
        /// Those who let flights into the area, by callsign.
        agencies: Named<AgencyTable> => default,
        /// Vehicles, buildings, air defences and scripted aircraft, by name.
        groups: Named<GroupTable> => default,
        /// Circles of ground that pilots and JTACs treat as they do civilians.
        no_strike: Named<CircleTable> => default,
        /// Roads that the map lacks, by name.
        roads: Named<RoadTable> => default,
        /// Buildings that the map lacks, by name.
        buildings: Named<BuildingTable> => default,
        /// Forests that the map lacks, by name.
        forests: Named<ForestTable> => default,
        /// Circles in which no building is a home.
        vacant: Named<CircleTable> => default,
        /// Further objectives, by name. Success needs them all.
        objectives: Named<ObjectiveTable> => default,
        /// Conditions that add, start, stop or divert groups, or make a call, each at most once.
        triggers: Named<TriggerTable> => default,
        /// Errors that are sure to happen, for teaching.
        errors: Named<ErrorTable> => default,
        /// Changes to the constants of the models.
        models: Models,
    }

    #[derive(Default)]
    WeatherTable {
        /// The meteorological visibility.
        visibility_km: f64 = 30,
        /// Where the wind blows from, true.
        wind_from_deg: f64 = 0,
        /// The wind's speed.
        wind_kt: f64 = 0,
        /// Root mean square.
        turbulence_kt: f64 = 0,
        /// Above sea level. Without it the sky is clear.
        cloud_base_ft: f64,
        /// Without it, 2,000 ft above the base.
        cloud_top_ft: f64,
        /// The eighths of the sky that it covers. Without it, all 8.
        cloud_oktas: f64,
        /// About how wide each cloud of a broken layer is. Without it, 1.4.
        cloud_width_km: f64,
    }

    #[derive(Default)]
    RadioTable {
        /// The chance that a call is lost.
        loss_probability: f64 = 0,
        /// The time that a call takes to arrive.
        delay_s: f64 = 0,
    }

    #[derive(Default)]
    RulesTable {
        /// No release on a target this near known civilians or a no-strike area.
        civilian_clearance_m: f64 = 150,
        /// No release on a target this near known friendlies.
        danger_close_m: f64 = 300,
    }

    #[derive(Default)]
    PeopleTable {
        /// How easily they are frightened: a kind from models.nerves.
        nerve: String = "steady",
        /// Pilots can forget contacts.
        forgetting: bool = false,
        /// How often people, sensors and weapons err. It scales every rate in models.errors.
        error: Word<ErrorLevel> = "typical",
        /// Civilians who drive or walk, for each kilometre of road near the mission's ground units.
        civilians_per_km: f64 = 0,
    }

    #[derive(Default)]
    SafeguardsTable {
        /// The pilot reads back the grid, the elevation and the restrictions.
        read_back: bool = true,
        /// The pilot plots the target against the friendlies that it has been told of.
        grid_check: bool = true,
        /// Pilot and JTAC check that a tally and a clearance are on the same thing.
        tally_check: bool = true,
        /// The pilot must see the target, study it, and agree that it is hostile.
        two_observers: bool = false,
        /// The JTAC asks its troops where they are before it offers a target or clears an attack.
        fresh_positions: bool = true,
        /// The JTAC keeps attacks across the line to friendlies, even outside danger close.
        heading_limits: bool = false,
        /// An abort after the release moves the laser's spot to open ground.
        late_abort: bool = true,
    }

    ErrorTable {
        /// Its kind.
        what: Word<ErrorKind>,
        /// The seat, flight or group that makes it.
        by: String,
        /// The group or unit that is misidentified, swapped or taken for the target. Without it, any.
        about: String,
        /// Only occasions from this time on count.
        after_s: f64 = 0,
        /// Which of those occasions.
        occasion: f64 = 1,
    }

    RunwayTable {
        /// The threshold.
        at: Position,
        /// The direction of take-off, true.
        heading_deg: f64,
        /// From the threshold to the far end.
        length_m: f64 = 2500,
    }

    FlightTable {
        /// Whose it is.
        side: Word<Side>,
        /// A bundled name, or the path of a JSBSim .xml.
        aircraft: String = "hornet",
        /// How many aircraft.
        count: f64 = 1,
        /// The lead's start.
        at: Position,
        /// Starts there, and must land. It replaces at, speed_kt and heading_deg.
        runway: String,
        /// The runway on which a flight that starts in the air must land.
        home: String,
        /// Above sea level: at the start, and for transit and holding.
        altitude_ft: f64,
        /// Calibrated. The aircraft must be able to fly level at it.
        speed_kt: f64,
        /// At the start, true.
        heading_deg: f64 = 0,
        /// For each aircraft. Without it, as in the aircraft's file.
        fuel_lb: f64,
        /// For each aircraft.
        bombs: f64 = 4,
        /// A kind from models.bombs, or a list with one for each bomb.
        bomb: OneOrMore = "light",
        /// For each aircraft. It fires them in whole bursts of 50.
        gun_rounds: f64 = 0,
        /// Four digits: 1, then 5-7, then 1-8 twice.
        laser_code: f64 = 1688,
        /// The cover aircraft lases for the shooter.
        buddy_lasing: bool = false,
        /// Its JTAC. Required if its side has several.
        controller: String,
        /// The flight needs this agency's authority to enter the area.
        agency: String,
        /// It has no controller until its agency gives it one.
        on_call: bool = false,
        /// Without it, as in people.nerve.
        nerve: String,
        /// Without it, as in people.forgetting.
        forgetting: bool,
        /// It flies the rules' step-by-step team plans.
        drilled: bool = false,
        /// Where it waits for its brief. Without it, at its start.
        hold: Position,
        /// The largest unit that it belongs to.
        force: String,
        /// The unit that it belongs to, within its force.
        squadron: String,
        /// Values for properties that the aircraft's file reads but never defines.
        properties: Named<f64>,
        /// The path of a rules file, in place of the bundled rules.
        affordances: String,
    }

    JtacTable {
        /// Whose it is.
        side: Word<Side>,
        /// Where it stands.
        at: Position,
        /// Rides in, or walks with, the last member of this group. It replaces at.
        with: String,
        /// 1, 2 or 3.
        control_type: f64 = 2,
        /// How the target is agreed. Without it, the JTAC chooses.
        method: Word<Method>,
        /// How it shows the target to the pilot.
        mark: Word<MarkKind> = "none",
        /// Of its own laser.
        laser_code: f64 = 1511,
        /// From and to, clockwise. Without it, any heading is allowed.
        attack_headings_deg: Vec<f64>,
        /// Whom it asks for support.
        agency: String,
        /// The agency finds air for the highest first.
        precedence: f64 = 1,
        /// The groups that it wants attacked, the most pressing first. Without it, the objectives'.
        target: OneOrMore,
        /// The path of a rules file, in place of the bundled rules.
        affordances: String,
    }

    AgencyTable {
        /// Whose it is.
        side: Word<Side>,
        /// Where it is.
        at: Position,
        /// What carries it.
        platform: Word<AgencyPlatform> = "ground",
        /// Only for an airborne one.
        altitude_ft: f64,
        /// No flight is let in before this.
        opens_s: f64 = 0,
        /// Flights wait until a JTAC has asked for support.
        on_request: bool = false,
        /// Which of the flights on call that bid for a task gets it.
        award: Word<Award> = "soonest",
        /// The path of a rules file, in place of the bundled rules.
        affordances: String,
    }

    GroupTable {
        /// Whose it is.
        side: Word<Side>,
        /// Kinds from models.units, leader first.
        units: OneOrMore,
        /// The group stands in a line that runs east from here.
        at: Position,
        /// Positions, { by_road = [positions] }, or a GPX, KML or GeoJSON file. It replaces at.
        route: Route,
        /// Only with a route, or for a scout.
        speed_kmh: f64,
        /// Between one member and the next.
        spacing_m: f64 = 30,
        /// Only for aircraft kinds, which need a route.
        altitude_ft: f64,
        /// After the route's last point, back to the first.
        patrol: bool = false,
        /// It stands until a trigger starts it. Without this key, it does so if a trigger starts
        /// it and none stops it.
        waits: bool,
        /// Its air defences are in the briefs of opposing pilots.
        known: bool = false,
        /// Without it, as in people.nerve.
        nerve: String,
        /// It follows the rules' step-by-step team plans.
        drilled: bool = false,
        /// A JTAC or an agency. It makes the group scouts, who roam round their start with no route.
        reports_to: String,
        /// A group of vehicles. These people start inside them, and get out once they halt.
        rides: String,
        /// The JTAC whom its leader can call. Without it, the nearest, if an objective protects the
        /// group or a JTAC is with it.
        supported_by: String,
        /// How far a scout may go from its start.
        roam_km: f64 = 8,
        /// The largest unit that it belongs to.
        force: String,
        /// The unit that it belongs to, within its force.
        squadron: String,
        /// The path of a rules file, in place of the bundled rules.
        affordances: String,
    }

    CircleTable {
        /// Its centre.
        at: Position,
        /// From its centre to its edge.
        radius_m: f64 = 200,
    }

    RoadTable {
        /// Positions, or a GPX, KML or GeoJSON file. It joins any road within 30 m of one of them.
        line: Route,
        /// From edge to edge.
        width_m: f64 = 6,
        /// A bridge or a tunnel runs straight between its ends.
        level: Word<Level> = "ground",
    }

    BuildingTable {
        /// Its middle.
        at: Position,
        /// Along its heading.
        length_m: f64 = 12,
        /// Across it.
        width_m: f64 = 8,
        /// To its roof.
        height_m: f64 = 7,
        /// The way that its length runs, true.
        heading_deg: f64 = 0,
        /// Pilots and JTACs keep clear of a home, and its loss is a civilian loss.
        home: bool = true,
    }

    ForestTable {
        /// Three positions or more, or a GPX, KML or GeoJSON file.
        outline: Route,
    }

    TriggerTable {
        /// It fires at this time.
        time_s: f64,
        /// It fires when a member of this group or flight is inside the circle.
        enters: String,
        /// The centre of the circle.
        at: Position,
        /// Of the circle.
        radius_m: f64 = 500,
        /// It fires when this group or flight has lost enough members.
        loses: String,
        /// How many must be destroyed.
        losses: f64 = 1,
        /// The groups that it sets going.
        start: OneOrMore,
        /// The groups that it halts.
        stop: OneOrMore,
        /// The groups that are not in the world until it fires.
        add: OneOrMore,
        /// The group that it sends along another route.
        reroute: String,
        /// That route, written as a group's is.
        route: Route,
        /// The words of a radio call.
        say: String,
        /// Who makes the call: a JTAC, an agency, or the leader of a flight or group.
        from: String,
        /// Whom the call is addressed to.
        to: String = "All stations",
    }

    ObjectiveTable {
        /// The groups to stop.
        stop: OneOrMore,
        /// So many of them must be destroyed from the air before any ends its route. Without it, all.
        losses: f64,
        /// The groups to keep safe.
        protect: OneOrMore,
        /// How many of those may be lost, to any cause.
        most_losses: f64 = 0,
        /// The groups that must finish their routes.
        arrive: OneOrMore,
        /// The deadline. Those protected need be kept safe only until then.
        by_s: f64,
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AgencyPlatform {
    Ground,
    Airborne,
    Afloat,
}

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "a position is [latitude, longitude], a string, or { from, bearing_deg, distance_m }"
)]
pub enum Position {
    Numbers(Vec<f64>),
    Text(String),
    Offset(Box<OffsetTable>),
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OffsetTable {
    /// It may also name a flight, JTAC or group, for where that starts.
    pub from: Position,
    pub bearing_deg: f64,
    pub distance_m: f64,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a route is a list of positions, { by_road = [positions] }, or the name of a file"
)]
pub enum Route {
    Points(Vec<Position>),
    File(String),
    ByRoad(ByRoadTable),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByRoadTable {
    pub by_road: Vec<Position>,
}

impl Route {
    /// Those that are written out.
    pub fn positions(&self) -> &[Position] {
        match self {
            Self::Points(positions) | Self::ByRoad(ByRoadTable { by_road: positions }) => positions,
            Self::File(_) => &[],
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
pub enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl OneOrMore {
    pub fn items(&self) -> &[String] {
        match self {
            Self::One(item) => std::slice::from_ref(item),
            Self::More(items) => items,
        }
    }
}

/// One of a fixed set of words, in any letter case and with any stray spaces.
#[derive(Clone, Copy)]
pub struct Word<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = folded(&String::deserialize(deserializer)?).replace([' ', '-'], "_");
        T::deserialize(word.into_deserializer()).map(Self)
    }
}
