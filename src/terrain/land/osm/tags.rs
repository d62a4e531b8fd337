//! What an element's tags make it.

use smol_str::SmolStr;

use super::element::Tags;
use crate::geo::units::METRES_PER_FOOT;
use crate::terrain::land::{Building, Cover, Level, LineKind, Size};

const LONGEST_NAME: usize = 60;
const STOREY_M: f64 = 3.0;

/// One way can be several things, such as a building and a school.
#[derive(Clone, Default, PartialEq)]
pub struct Meaning {
    pub name: SmolStr,
    /// With its width.
    pub line: Option<(LineKind, Level, f32)>,
    /// Its height.
    pub building_m: Option<f32>,
    pub cover: Option<Cover>,
    /// What to call it if it has no name.
    pub sanctuary: Option<&'static str>,
    pub settlement: Option<Size>,
}

impl Meaning {
    /// `None` for what has no part in the land.
    pub fn of(tags: Tags) -> Option<Self> {
        let tag = |key: &str| tags.iter().find(|it| it.0 == key).map_or("", |it| it.1.trim());
        let has = |key| !matches!(tag(key), "" | "no");
        let kind = line_kind(tag("highway"), tag("waterway"));
        let level = match () {
            _ if has("tunnel") => Level::Tunnel,
            _ if has("bridge") => Level::Bridge,
            _ => Level::Ground,
        };
        let width_m = |kind: LineKind| {
            length_m(tag("width"))
                .filter(|it| (2.0..=200.0).contains(it))
                .unwrap_or(kind.usual_width_m())
        };
        let height_m = || {
            let storeys_m = length_m(tag("building:levels")).map(|count| count * STOREY_M);
            let mut given_m = length_m(tag("height")).into_iter().chain(storeys_m);
            given_m.find(|it| (1.0..=1_000.0).contains(it)).unwrap_or(Building::USUAL_HEIGHT_M)
        };
        let meaning = Self {
            name: SmolStr::default(),
            line: kind.map(|kind| (kind, level, width_m(kind) as f32)),
            building_m: (has("building") && tag("location") != "underground")
                .then(|| height_m() as f32),
            cover: match (tag("landuse"), tag("natural"), tag("waterway")) {
                ("reservoir", ..) | (_, "water", _) | (.., "riverbank") => Some(Cover::Water),
                ("forest", ..) | (_, "wood", _) => Some(Cover::Forest),
                _ => None,
            },
            sanctuary: sanctuary(tag("amenity")).or_else(|| sanctuary(tag("building"))),
            settlement: tag("place").parse().ok(),
        };
        // A road's number is easier to say than its street's name.
        let keys = [if kind == Some(LineKind::MainRoad) { "ref" } else { "name" }, "name"];
        let name = keys.map(tag).into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        (meaning != Self::default()).then(|| Self { name: spoken(name), ..meaning })
    }

    pub fn is_area(&self) -> bool {
        self.building_m.is_some() || self.cover.is_some() || self.sanctuary.is_some()
    }
}

fn line_kind(highway: &str, waterway: &str) -> Option<LineKind> {
    Some(match (highway.trim_end_matches("_link"), waterway) {
        ("motorway" | "trunk" | "primary" | "secondary" | "tertiary", _) => LineKind::MainRoad,
        ("unclassified" | "residential" | "living_street", _) => LineKind::Street,
        ("service", _) => LineKind::Lane,
        (_, "river" | "canal") => LineKind::River,
        (_, "stream") => LineKind::Stream,
        _ => return None,
    })
}

fn sanctuary(value: &str) -> Option<&'static str> {
    Some(match value {
        "hospital" | "clinic" => "Hospital",
        "school" | "kindergarten" | "college" | "university" => "School",
        "place_of_worship" | "church" | "chapel" | "cathedral" | "mosque" | "synagogue"
        | "temple" | "shrine" | "monastery" => "Place of worship",
        _ => return None,
    })
}

/// Such as `12`, `12.5 m`, `12,5` or `40 ft`.
fn length_m(written: &str) -> Option<f64> {
    let end = written.find(|it: char| !it.is_ascii_digit() && !".,".contains(it));
    let (number, unit) = written.split_at(end.unwrap_or(written.len()));
    let is_in_feet = unit.trim_start().starts_with(['f', '\'']);
    Some(
        number.replace(',', ".").parse::<f64>().ok()?
            * if is_in_feet { METRES_PER_FOOT } else { 1.0 },
    )
}

/// The first of several, on one line, and short enough for the radio.
fn spoken(name: &str) -> SmolStr {
    let first = name.split(';').next().unwrap_or_default().trim();
    first.chars().map(|it| if it.is_control() { ' ' } else { it }).take(LONGEST_NAME).collect()
}
