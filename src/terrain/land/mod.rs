//! What stands on the ground: roads, buildings, forests, water and names.

mod features;
mod grading;
mod index;
mod landmarks;
mod network;
mod osm;
mod paint;
mod pixels;
mod reading;
mod shape;
mod sight;
mod stance;
mod way_round;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use features::{
    Area, Building, Cover, Features, Level, Line, LineKind, Sanctuary, Settlement, Size,
};
pub use grading::{LEG_M, lay_roads};
use index::{HOME_REACH_M, Index, TILE_M, Tile};
pub use landmarks::{Mark, MarkKind};
use network::Network;
pub use network::NoWay;
pub use osm::{Census, is_map_file};
pub use paint::Painting;
pub use pixels::Pixels;
pub use reading::{Meter, show_progress_with};
use serde::{Deserialize, Serialize, Serializer};
pub use shape::{
    Bounds, GRAIN_M, Polygon, crossing, gap_m, in_steps_m, nearest_on_m, rounded_m, share_along,
};
pub use sight::{Beam, Canopy, TUNNEL_HEIGHT_M};
pub use stance::{Gait, SHOULDER_M, Stance, Underfoot};
pub use way_round::Search;

use crate::geo::math::square;
use crate::geo::{Vec2, Vec3};

/// The features, and what makes them quick to ask about.
#[derive(Deserialize)]
#[serde(from = "Features")]
pub struct Land {
    features: Features,
    index: Index,
    /// Shared by lands that have the same roads.
    network: Arc<OnceLock<Network>>,
    /// Above sea level.
    highest_roof_m: f64,
}

impl From<Features> for Land {
    fn from(features: Features) -> Self {
        let highest_roof_m = features.buildings.iter().map(|it| it.roof_m).fold(f64::MIN, f64::max);
        Self { index: Index::new(&features), network: Arc::default(), highest_roof_m, features }
    }
}

impl Default for Land {
    fn default() -> Self {
        Features::default().into()
    }
}

impl Land {
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// It has nothing that a sensor or a vehicle could meet.
    pub fn is_bare(&self) -> bool {
        self.index.is_empty()
    }

    pub fn changed(&self, change: impl FnOnce(&mut Features)) -> Self {
        let mut features = self.features.clone();
        change(&mut features);
        let roads = |land: &Features| Vec::from_iter(land.roads().map(|it| it.points_m.as_ptr()));
        let is_same = roads(&features) == roads(&self.features);
        let network = if is_same { Arc::clone(&self.network) } else { Arc::default() };
        Self { network, ..features.into() }
    }

    /// Exactly, as seen from above.
    pub fn cover(&self, point_m: Vec2) -> Cover {
        const CELL_M: f64 = GRAIN_M / 8.0;
        let corner_m = point_m.add_scalar(-CELL_M / 2.0);
        Painting::of_all(&self.features, corner_m, CELL_M, [1, 1]).cells[0]
    }

    /// Forest, water or open, to within a few metres.
    pub fn ground(&self, point_m: Vec2) -> Cover {
        self.tile(point_m).map_or(Cover::Open, |tile| tile.ground(&self.features, point_m))
    }

    pub fn building(&self, number: u32) -> &Building {
        &self.features.buildings[number as usize]
    }

    pub fn building_at(&self, point_m: Vec2) -> Option<u32> {
        let mut near = self.tile(point_m)?.buildings.iter().copied();
        near.find(|&number| self.building(number).outline.holds(point_m))
    }

    /// They come after a map's.
    pub fn has_drawn_buildings(&self) -> bool {
        self.features.buildings.last().is_some_and(|it| it.is_drawn)
    }

    /// Whether what stopped a walk at `point_m` may be a drawn building.
    pub fn is_by_drawn_building(&self, point_m: Vec2) -> bool {
        self.nearest_building([point_m; 2], stance::STRIDE_M, |_, it| it.is_drawn).is_some()
    }

    /// In order of number.
    pub fn buildings_in(&self, bounds: Bounds) -> Vec<u32> {
        let near = self.tiles(bounds).flat_map(|tile| &tile.buildings).copied();
        let mut near =
            Vec::from_iter(near.filter(|&it| self.building(it).outline.bounds.meets(&bounds)));
        near.sort_unstable();
        near.dedup();
        near
    }

    /// The nearest to a leg of those that will do, with its distance, if that is under `reach_m`.
    pub fn nearest_building(
        &self,
        leg_m: [Vec2; 2],
        reach_m: f64,
        will_do: impl Fn(u32, &Building) -> bool,
    ) -> Option<(u32, f64)> {
        let (path, mut best) = (Bounds::of(leg_m), (None, reach_m));
        // In widening rings, since a near one found early saves measuring the rest.
        let (mut searched_m, mut ring_m) = (-1.0, 0.0_f64);
        while searched_m < best.1 {
            for tile in
                self.tiles(path.grown(ring_m.min(best.1))).filter(|it| !it.buildings.is_empty())
            {
                if tile.bounds().meets(&path.grown(searched_m)) && searched_m >= 0.0
                    || tile.bounds().gap_m2(&path) >= square(best.1)
                {
                    continue;
                }
                for &number in &tile.buildings {
                    let building = self.building(number);
                    if building.outline.bounds.gap_m2(&path) < square(best.1)
                        && will_do(number, building)
                    {
                        let gap_m = building.outline.gap_m(leg_m);
                        best = if gap_m < best.1 { (Some(number), gap_m) } else { best };
                    }
                }
            }
            (searched_m, ring_m) = (ring_m, (1.5 * ring_m).max(ring_m + TILE_M));
        }
        Some((best.0?, best.1))
    }

    /// How far the nearest home is, if that is under `reach_m`. It may be up to about 20 m further.
    pub fn home_m(&self, point_m: Vec2, reach_m: f64) -> Option<f64> {
        let within =
            |at_m, reach_m| Some(self.nearest_building([at_m; 2], reach_m, |_, it| it.is_home)?.1);
        if reach_m > HOME_REACH_M - TILE_M / 8.0 {
            return within(point_m, reach_m);
        }
        let measure = |at_m| within(at_m, HOME_REACH_M).unwrap_or(f64::MAX);
        Some(self.tile(point_m)?.least_home_m(point_m, measure).max(0.0)).filter(|it| *it < reach_m)
    }

    /// The nearest point of a road within `reach_m`.
    pub fn nearest_road(&self, point_m: Vec2, reach_m: f64) -> Option<(&Line, Vec3)> {
        let legs = self.tiles(Bounds::round(point_m, reach_m)).flat_map(|tile| &tile.legs);
        let each = legs.map(|&leg| self.beside(leg, point_m));
        let (line, on_m, apart_m) = each.min_by(|a, b| a.2.total_cmp(&b.2))?;
        (apart_m <= reach_m).then_some((line, on_m))
    }

    /// The settlement that a place is most truly in.
    pub fn settlement_at(&self, point_m: Vec2) -> Option<&Settlement> {
        let share = |it: &Settlement| (it.centre_m - point_m).norm() / it.reach_m();
        let all = self.features.settlements.iter().filter(|it| share(it) < 1.0);
        all.min_by(|a, b| share(a).total_cmp(&share(b)))
    }

    /// The settlements to name on a chart: the largest first, and none on top of another.
    pub fn labels(&self, bounds: Bounds, pixel_m: f64) -> Vec<&Settlement> {
        let room_m = Vec2::new(110.0, 34.0) * pixel_m;
        // A mission may have cleared a made-up one away.
        let stands = |it: &&Settlement| {
            !self.features.is_generated
                || !self.buildings_in(Bounds::round(it.centre_m, TILE_M)).is_empty()
        };
        let shown = self.features.settlements.iter().filter(|it| bounds.holds(it.centre_m));
        let mut all =
            Vec::from_iter(shown.filter(|it| it.reach_m() > 6.0 * pixel_m).filter(stands));
        all.sort_by_key(|it| std::cmp::Reverse(it.size));
        let mut labels: Vec<&Settlement> = Vec::new();
        for next in all {
            let apart =
                |it: &&Settlement| (it.centre_m - next.centre_m).component_div(&room_m).amax();
            labels.extend(labels.iter().all(|it| apart(it) > 1.0).then_some(next));
        }
        labels
    }

    /// Such as "Building 412 in Encamp".
    pub fn building_name(&self, number: u32) -> String {
        let building = self.building(number);
        let within = self.settlement_at(building.outline.bounds.centre_m());
        let within = within.map(|it| format!(" in {}", it.name)).unwrap_or_default();
        match building.name.as_str() {
            "" => format!("Building {}{within}", number + 1),
            name => format!("{name}{within}"),
        }
    }

    /// Empty if none is due.
    pub fn credit(&self) -> String {
        self.features.credits.join("; ")
    }

    fn tile(&self, point_m: Vec2) -> Option<&Tile> {
        self.index.tile(&self.features, index::tile_of(point_m))
    }

    fn tiles(&self, bounds: Bounds) -> impl Iterator<Item = &Tile> {
        self.index.tiles(&self.features, bounds)
    }

    /// A leg's line, its nearest point, and how far off that is on the map.
    fn beside(&self, [line, point]: [u32; 2], point_m: Vec2) -> (&Line, Vec3, f64) {
        let line = &self.features.lines[line as usize];
        let (from_m, to_m) = (line.points_m[point as usize], line.points_m[point as usize + 1]);
        let on_m = from_m + (to_m - from_m) * share_along([from_m.xy(), to_m.xy()], point_m);
        (line, on_m, (on_m.xy() - point_m).norm())
    }

    fn network(&self) -> &Network {
        self.network.get_or_init(|| Network::new(&self.features))
    }
}

impl Serialize for Land {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.features.serialize(serializer)
    }
}

impl PartialEq for Land {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.features == other.features
    }
}

impl fmt::Debug for Land {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Features { lines, buildings, areas, .. } = &self.features;
        let [lines, buildings, areas] = [lines.len(), buildings.len(), areas.len()];
        write!(out, "Land({lines} lines, {buildings} buildings, {areas} areas)")
    }
}
