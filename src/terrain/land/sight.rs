//! Where buildings, trees and tunnels stop a line.

use serde::{Deserialize, Serialize};

use super::features::{Building, Cover, Level};
use super::index::{CELL_M, TILE_M, Tile, tile_of};
use super::shape::{Bounds, crossing};
use super::stance::{SHOULDER_M, Underfoot};
use crate::geo::math::square;
use crate::geo::wgs84::MEAN_RADIUS_M;
use crate::geo::{Vec2, Vec3};
use crate::terrain::Terrain;

pub const TUNNEL_HEIGHT_M: f64 = 4.5;
/// A line high above the ground is taken in strides, as if no slope were steeper than this.
const STEEPEST_GRADE: f64 = 1.5;
/// What stops a line leaves its end this far outside, where it can be seen.
const SKIN_M: f64 = 0.2;

/// What travels along a line. Walls stop them all, and leaves stop each in its own way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beam {
    Eyes,
    Infrared,
    Laser,
    Radar,
    Fire,
    Blast,
}

/// `[land.canopy]` in `assets/models.toml`, which explains each figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Canopy {
    pub height_m: f64,
    pub trunk_m: f64,
    pub trunk_share: f64,
    pub peering_m: f64,
    pub eyes_m: f64,
    pub infrared_m: f64,
    pub laser_m: f64,
    pub radar_m: f64,
    pub fire_m: f64,
}

impl Canopy {
    fn depth_m(&self, beam: Beam) -> f64 {
        match beam {
            Beam::Eyes => self.eyes_m,
            Beam::Infrared => self.infrared_m,
            Beam::Laser => self.laser_m,
            Beam::Radar => self.radar_m,
            Beam::Fire => self.fire_m,
            Beam::Blast => f64::INFINITY,
        }
    }
}

/// A line on its way through the land. Distances are along it.
struct Trace<'a> {
    terrain: &'a Terrain,
    from_m: Vec3,
    way: Vec3,
    length_m: f64,
    /// How much more foliage it can get through.
    spare_m: f64,
    /// Where it went in among the leaves that it is in, or was last in.
    entered_m: f64,
    is_among_leaves: bool,
}

impl Terrain {
    /// Whether neither the ground nor anything on it is in the way.
    pub fn is_clear(&self, from_m: Vec3, to_m: Vec3, beam: Beam) -> bool {
        self.line_of_sight(from_m, to_m) && self.screen(from_m, to_m, beam).is_none()
    }

    /// Where the ground, or anything on it, first stops a line.
    pub fn first_stop(&self, from_m: Vec3, to_m: Vec3, beam: Beam) -> Option<Vec3> {
        let ground_m = self.first_hit(from_m, to_m);
        self.screen(from_m, ground_m.unwrap_or(to_m), beam).or(ground_m)
    }

    /// Where something on the ground first stops a line. The ground itself is not asked.
    pub fn screen(&self, from_m: Vec3, to_m: Vec3, beam: Beam) -> Option<Vec3> {
        let (land, line_m) = (self.land(), to_m - from_m);
        let length_m =
            Some(line_m.norm()).filter(|it| !land.is_bare() && (1e-6..1e7).contains(it))?;
        let mut trace = Trace {
            terrain: self,
            from_m,
            way: line_m / length_m,
            length_m,
            spare_m: self.canopy().depth_m(beam),
            entered_m: 0.0,
            is_among_leaves: false,
        };
        let roof_m = |at_m: Vec3| self.tunnel_floor_m(at_m).map(|it| it + TUNNEL_HEIGHT_M + SKIN_M);
        match (roof_m(from_m), roof_m(to_m)) {
            (None, None) => trace.follow().map(|along_m| trace.at_m((along_m - SKIN_M).max(0.0))),
            (None, Some(roof_m)) => Some(to_m.xy().push(roof_m)),
            (Some(_), _) => Some(from_m),
        }
    }

    /// Where something that falls a short way meets a building, a bridge or a raised road.
    pub fn strike(&self, from_m: Vec3, to_m: Vec3) -> Option<Vec3> {
        let land = self.land();
        (to_m.z < land.highest_roof_m.max(self.highest_m() + self.canopy().height_m))
            .then_some(())?;
        self.screen(from_m, to_m, Beam::Blast).or_else(|| {
            let under = land
                .tile(to_m.xy())
                .filter(|it| !it.legs.is_empty())
                .map(|_| self.stance(to_m.xy(), to_m.z))?;
            let is_raised = matches!(
                under.on,
                Underfoot::Road(Level::Ground | Level::Bridge) | Underfoot::Bank
            );
            (is_raised && (to_m.z..=from_m.z).contains(&under.at_m.z)).then_some(under.at_m)
        })
    }

    /// Of the tunnel that a point is in.
    fn tunnel_floor_m(&self, at_m: Vec3) -> Option<f64> {
        let land = self.land();
        let tile =
            (at_m.z < self.highest_m() + TUNNEL_HEIGHT_M).then(|| land.tile(at_m.xy()))??;
        let legs = tile.has_tunnel.then_some(&tile.legs)?.iter();
        legs.map(|&leg| land.beside(leg, at_m.xy())).find_map(|(line, on_m, apart_m)| {
            // Its last leg stops square at the mouth.
            let is_past = |end_m: Option<&Vec3>| end_m.is_some_and(|it| (it - on_m).amax() < 1e-6);
            let is_outside =
                apart_m > 0.5 && (is_past(line.points_m.first()) || is_past(line.points_m.last()));
            let is_within = line.level == Level::Tunnel
                && !is_outside
                && apart_m <= line.width_m / 2.0 + SHOULDER_M
                && (-1.0..TUNNEL_HEIGHT_M).contains(&(at_m.z - on_m.z));
            is_within.then_some(on_m.z)
        })
    }
}

impl Trace<'_> {
    fn at_m(&self, along_m: f64) -> Vec3 {
        // The sea bulges up between the ends, so in heights above it a straight line sags.
        let sag_m = along_m * (self.length_m - along_m) * self.way.xy().norm_squared()
            / (2.0 * MEAN_RADIUS_M);
        self.from_m + self.way * along_m - Vec3::z() * sag_m
    }

    fn follow(&mut self) -> Option<f64> {
        let (terrain, land) = (self.terrain, self.terrain.land());
        let top_m = land.highest_roof_m.max(terrain.highest_m() + terrain.canopy().height_m)
            + square(self.length_m) / (8.0 * MEAN_RADIUS_M);
        let at_top_m = (top_m - self.from_m.z) / self.way.z;
        let (mut along_m, end_m) = match (self.from_m.z < top_m, self.way.z > 0.0) {
            (true, true) => (0.0, at_top_m.min(self.length_m)),
            (true, false) => (0.0, self.length_m),
            (false, _) if self.way.z < 0.0 => (at_top_m, self.length_m),
            (false, _) => return None,
        };
        let mut at = tile_of(self.at_m(along_m).xy());
        let steps = [self.way.x, self.way.y].map(|it| if it < 0.0 { -1 } else { 1 });
        let strides_m = self.way.xy().map(|it| TILE_M / it.abs());
        let mut walls_m = Vec2::from_fn(|axis, _| {
            let wall_m = (f64::from(at[axis]) + f64::from(steps[axis] > 0)) * TILE_M;
            // A line that runs along a wall gives NaN here, which `min` turns into never.
            ((wall_m - self.from_m[axis]) / self.way[axis]).abs().min(f64::MAX)
        });
        while along_m < end_m {
            let axis = usize::from(walls_m.y < walls_m.x);
            let span_m = [along_m, walls_m[axis].min(end_m)];
            if let Some(tile) = land.index.tile(&land.features, at) {
                let wall_m = self.first_wall_m(tile, span_m);
                let leaves_m = self.push_through(tile, [along_m, wall_m.unwrap_or(span_m[1])]);
                if let Some(stop_m) = leaves_m.or(wall_m) {
                    return Some(stop_m);
                }
            }
            along_m = span_m[1];
            at[axis] = at[axis].saturating_add(steps[axis]);
            walls_m[axis] += strides_m[axis];
        }
        None
    }

    fn first_wall_m(&self, tile: &Tile, span_m: [f64; 2]) -> Option<f64> {
        let ends_m = (!tile.buildings.is_empty()).then(|| span_m.map(|it| self.at_m(it)))?;
        let lowest_m = Some(ends_m[0].z.min(ends_m[1].z)).filter(|it| *it < tile.highest_roof_m)?;
        let (path, land) = (Bounds::of(ends_m.map(|it| it.xy())), self.terrain.land());
        let buildings = tile.buildings.iter().map(|&number| land.building(number));
        let near = buildings.filter(|it| it.roof_m > lowest_m && it.outline.bounds.meets(&path));
        let share = near.filter_map(|building| entry(building, ends_m)).reduce(f64::min)?;
        Some(span_m[0] + share * (span_m[1] - span_m[0]))
    }

    /// If the leaves prove too much for it, where it went in among them.
    fn push_through(&mut self, tile: &Tile, [from_m, to_m]: [f64; 2]) -> Option<f64> {
        if !tile.may_have_cover || self.spare_m.is_infinite() {
            return None;
        }
        let (terrain, canopy) = (self.terrain, self.terrain.canopy());
        let land = &terrain.land().features;
        let closing = STEEPEST_GRADE * self.way.xy().norm() + self.way.z.abs();
        let (mut along_m, mut is_first) = (from_m.max(canopy.peering_m), true);
        while along_m < to_m {
            let mut step_m = (CELL_M / 2.0).min(to_m - along_m);
            let at_m = self.at_m(along_m + step_m / 2.0);
            // The first height may show that the tile need not even be painted.
            let may_be_wooded = std::mem::take(&mut is_first)
                || tile.has_cover(land).then(|| tile.ground(land, at_m.xy()))? == Cover::Forest;
            let up_m = may_be_wooded.then(|| at_m.z - terrain.height_m(at_m.xy()));
            let was_among_leaves = std::mem::take(&mut self.is_among_leaves);
            match up_m {
                Some(up_m) if up_m > canopy.height_m => {
                    step_m += (up_m - canopy.height_m) / closing
                }
                Some(up_m) if tile.ground(land, at_m.xy()) == Cover::Forest => {
                    self.is_among_leaves = true;
                    self.entered_m = if was_among_leaves { self.entered_m } else { along_m };
                    self.spare_m -=
                        step_m * if up_m < canopy.trunk_m { canopy.trunk_share } else { 1.0 };
                    if self.spare_m < 0.0 {
                        return Some(self.entered_m);
                    }
                }
                Some(_) | None => {}
            }
            along_m += step_m.max(1e-3);
        }
        None
    }
}

/// How far along a straight line, from 0 to 1, it first meets a wall or the roof.
fn entry(building: &Building, [from_m, to_m]: [Vec3; 2]) -> Option<f64> {
    let Building { outline, roof_m, .. } = building;
    let at_m = |share: f64| from_m + (to_m - from_m) * share;
    let under_roof = ((from_m.z - roof_m) / (from_m.z - to_m.z)).max(0.0);
    let first = if from_m.z < *roof_m { 0.0 } else { under_roof };
    let inside = Some(first).filter(|&it| it <= 1.0 && outline.holds(at_m(it).xy()));
    let walls = outline.edges_m().filter_map(|edge_m| crossing([from_m.xy(), to_m.xy()], edge_m));
    walls.map(|[share, _]| share).filter(|&it| at_m(it).z < *roof_m).chain(inside).reduce(f64::min)
}
