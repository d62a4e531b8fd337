//! The layers of the land, in the map frame.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::pixels::Pixels;
use super::shape::{Bounds, Polygon, rounded_m};
use crate::geo::{Vec2, Vec3};
use crate::terrain::Terrain;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Features {
    /// Roads and watercourses.
    pub lines: Vec<Line>,
    pub buildings: Vec<Building>,
    /// Forests and lakes.
    pub areas: Vec<Area>,
    pub settlements: Vec<Settlement>,
    /// Hospitals, schools and places of worship.
    pub sanctuaries: Vec<Sanctuary>,
    /// All the rest lies over them.
    pub pixels: Vec<Arc<Pixels>>,
    /// To be shown wherever the land is.
    pub credits: Vec<SmolStr>,
    /// It is made up, and so gives way to a mission's own routes and posts.
    pub is_generated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cover {
    Open,
    Forest,
    Water,
    Road,
    Building,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LineKind {
    MainRoad,
    Street,
    /// A driveway, an alley or a way through a car park.
    Lane,
    River,
    /// It can be forded.
    Stream,
}

impl LineKind {
    pub fn is_road(self) -> bool {
        self <= Self::Lane
    }

    pub fn usual_width_m(self) -> f64 {
        match self {
            Self::MainRoad => 8.0,
            Self::Street => 6.0,
            Self::Lane => 4.0,
            Self::River => 12.0,
            Self::Stream => 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    #[default]
    Ground,
    Bridge,
    Tunnel,
}

/// Two roads join where they have a point in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Empty if it has none, as for every name here.
    pub name: SmolStr,
    pub kind: LineKind,
    pub level: Level,
    pub width_m: f64,
    pub points_m: Arc<[Vec3]>,
    pub bounds: Bounds,
    /// By the mission itself.
    pub is_drawn: bool,
}

impl Line {
    pub fn new(name: SmolStr, kind: LineKind, points_m: impl IntoIterator<Item = Vec3>) -> Self {
        let mut points_m = Vec::from_iter(points_m.into_iter().map(|it| it.map(rounded_m)));
        points_m.dedup_by_key(|point_m| point_m.xy());
        Self {
            name,
            kind,
            level: Level::Ground,
            width_m: kind.usual_width_m(),
            bounds: Bounds::of(points_m.iter().map(|it| it.xy())),
            points_m: points_m.into(),
            is_drawn: false,
        }
    }

    pub fn legs_m(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        self.points_m.array_windows().map(|ends_m: &[Vec3; 2]| ends_m.map(|end_m| end_m.xy()))
    }

    pub fn length_m(&self) -> f64 {
        self.legs_m().map(|[from_m, to_m]| (to_m - from_m).norm()).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    pub name: SmolStr,
    pub outline: Polygon,
    /// Above sea level. A roof is flat.
    pub roof_m: f64,
    pub is_home: bool,
    pub is_drawn: bool,
}

impl Building {
    pub const USUAL_HEIGHT_M: f64 = 7.0;

    pub fn home(terrain: &Terrain, name: SmolStr, outline: Polygon, height_m: f64) -> Self {
        /// On a hillside, the roof is at least this far above the highest corner.
        const LEAST_WALL_M: f64 = 2.5;
        let corners_m = outline.rings_m.iter().flatten().map(|it| terrain.height_m(*it));
        let roof_m = (terrain.height_m(outline.bounds.centre_m()) + height_m)
            .max(corners_m.fold(f64::MIN, f64::max) + LEAST_WALL_M.min(height_m));
        Self { name, outline, roof_m: rounded_m(roof_m), is_home: true, is_drawn: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub name: SmolStr,
    /// Forest or water.
    pub cover: Cover,
    pub outline: Polygon,
    pub is_drawn: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::Display,
)]
#[strum(serialize_all = "snake_case")]
pub enum Size {
    Hamlet,
    Village,
    Town,
    City,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    pub name: SmolStr,
    pub size: Size,
    pub centre_m: Vec2,
}

impl Settlement {
    /// A map gives only its middle. A home this near is taken to be in it.
    pub fn reach_m(&self) -> f64 {
        match self.size {
            Size::Hamlet => 400.0,
            Size::Village => 900.0,
            Size::Town => 1_800.0,
            Size::City => 4_000.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sanctuary {
    /// Never empty.
    pub name: SmolStr,
    pub centre_m: Vec2,
    pub radius_m: f64,
}

impl Sanctuary {
    pub fn round(name: SmolStr, bounds: Bounds) -> Self {
        let radius_m = rounded_m((bounds.high_m - bounds.low_m).norm() / 2.0);
        Self { name, centre_m: bounds.centre_m().map(rounded_m), radius_m }
    }
}

impl Features {
    pub fn roads(&self) -> impl Iterator<Item = &Line> + Clone {
        self.lines.iter().filter(|line| line.kind.is_road())
    }

    pub fn bounds(&self) -> Bounds {
        (self.lines.iter().map(|it| it.bounds.grown(it.width_m)))
            .chain(self.buildings.iter().map(|it| it.outline.bounds))
            .chain(self.areas.iter().map(|it| it.outline.bounds))
            .chain(self.pixels.iter().map(|it| it.bounds()))
            .fold(Bounds::of([]), Bounds::with)
    }

    /// Every name, with what bears it and where that is. Settlements come first, largest first.
    pub fn names(&self) -> impl Iterator<Item = (&str, String, Vec2)> {
        let mut settlements = Vec::from_iter(&self.settlements);
        settlements.sort_by_key(|it| std::cmp::Reverse(it.size));
        let settlements =
            settlements.into_iter().map(|it| (&*it.name, it.size.to_string(), it.centre_m));
        let lines = self.lines.iter().filter(|it| !it.name.is_empty()).filter_map(|it| {
            let what = match (it.kind.is_road(), it.level) {
                (false, _) => "river",
                (true, Level::Ground) => "road",
                (true, Level::Bridge) => "bridge",
                (true, Level::Tunnel) => "tunnel",
            };
            Some((&*it.name, what.into(), it.points_m.get(it.points_m.len() / 2)?.xy()))
        });
        let areas = self.areas.iter().filter(|it| !it.name.is_empty());
        let buildings = self.buildings.iter().filter(|it| !it.name.is_empty());
        (settlements.chain(lines))
            .chain(areas.map(|it| (&*it.name, it.cover.to_string(), it.outline.bounds.centre_m())))
            .chain(buildings.map(|it| (&*it.name, "building".into(), it.outline.bounds.centre_m())))
    }
}
