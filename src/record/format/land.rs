//! What stood on the ground, as it was flown over.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stored::stored;
use super::{Read, Stored, Unreadable};
use crate::geo::{LatLon, Map, Vec2, Vec3};
use crate::seat::Name;
use crate::terrain::Terrain;
use crate::terrain::land::{
    self, Area, Building, Features, GRAIN_M, Land, Line, Pixels, Polygon, Sanctuary, Settlement,
};

/// No map frame reaches this far.
const FURTHEST_M: f64 = 2e6;

stored! {
    enum Cover for land::Cover { Open, Forest, Water, Road, Building }

    enum LineKind for land::LineKind { MainRoad, Street, Lane, River, Stream }

    enum Level for land::Level { Ground, Bridge, Tunnel }

    enum Size for land::Size { Hamlet, Village, Town, City }

    struct Canopy for land::Canopy {
        height_m: f64,
        trunk_m: f64,
        trunk_share: f64,
        peering_m: f64,
        eyes_m: f64,
        infrared_m: f64,
        laser_m: f64,
        radar_m: f64,
        fire_m: f64,
    }
}

/// Each point as its step from the last, in sixteenths of a metre.
type Steps<const AXES: usize> = Vec<nalgebra::SVector<i32, AXES>>;

#[derive(Serialize, Deserialize)]
pub struct LandRecord {
    /// The last of each is whether the mission drew it.
    lines: Vec<(Name, LineKind, Level, f64, Steps<3>, bool)>,
    /// With its roof's height, and whether it is a home.
    buildings: Vec<(Name, Vec<Steps<2>>, f64, bool, bool)>,
    areas: Vec<(Name, Cover, Vec<Steps<2>>, bool)>,
    settlements: Vec<(Name, Size, [f64; 2])>,
    sanctuaries: Vec<(Name, [f64; 2], f64)>,
    pixels: Vec<PixelsRecord>,
    credits: Vec<Name>,
    is_generated: bool,
    canopy: Canopy,
}

#[derive(Serialize, Deserialize)]
struct PixelsRecord {
    /// Latitude, then longitude: of the map's origin, and of the picture's corner.
    origin_deg: [f64; 2],
    north_west_deg: [f64; 2],
    size_deg: [f64; 2],
    rows: Vec<Vec<(u16, Cover)>>,
}

fn steps<const AXES: usize>(points_m: &[nalgebra::SVector<f64, AXES>]) -> Steps<AXES> {
    let mut last = nalgebra::SVector::zeros();
    let each = points_m.iter().map(|point_m| point_m.map(|it| (it / GRAIN_M) as i32));
    each.map(|point| point - std::mem::replace(&mut last, point)).collect()
}

fn points_m<const AXES: usize>(steps: Steps<AXES>) -> Read<Vec<nalgebra::SVector<f64, AXES>>> {
    let mut point_m = nalgebra::SVector::zeros();
    let each = steps.into_iter().map(|step| {
        point_m += step.map(f64::from) * GRAIN_M;
        within(point_m.amax()).map(|_| point_m)
    });
    each.collect()
}

fn within(length_m: f64) -> Read<f64> {
    let refusal = || Unreadable::because("it holds an impossible number");
    Some(length_m).filter(|it| it.abs() < FURTHEST_M).ok_or_else(refusal)
}

fn rings(polygon: &Polygon) -> Vec<Steps<2>> {
    polygon.rings_m.iter().map(|ring_m| steps(ring_m)).collect()
}

fn polygon(rings: Vec<Steps<2>>) -> Read<Polygon> {
    Ok(Polygon::new(rings.into_iter().map(points_m).collect::<Read<Vec<_>>>()?))
}

fn each<T, Live>(all: Vec<T>, restore: impl FnMut(T) -> Read<Live>) -> Read<Vec<Live>> {
    all.into_iter().map(restore).collect()
}

impl LandRecord {
    pub fn new(terrain: &Terrain) -> Self {
        let Features {
            lines,
            buildings,
            areas,
            settlements,
            sanctuaries,
            pixels,
            credits,
            is_generated,
        } = terrain.land().features();
        let line = |Line { name, kind, level, width_m, points_m, bounds: _, is_drawn }: &Line| {
            (
                name.clone(),
                Stored::store(kind),
                Stored::store(level),
                *width_m,
                steps(points_m),
                *is_drawn,
            )
        };
        let building = |Building { name, outline, roof_m, is_home, is_drawn }: &Building| {
            (name.clone(), rings(outline), *roof_m, *is_home, *is_drawn)
        };
        let area = |Area { name, cover, outline, is_drawn }: &Area| {
            (name.clone(), Stored::store(cover), rings(outline), *is_drawn)
        };
        let settlement = |Settlement { name, size, centre_m }: &Settlement| {
            (name.clone(), Stored::store(size), (*centre_m).into())
        };
        let sanctuary = |Sanctuary { name, centre_m, radius_m }: &Sanctuary| {
            (name.clone(), (*centre_m).into(), *radius_m)
        };
        Self {
            lines: lines.iter().map(line).collect(),
            buildings: buildings.iter().map(building).collect(),
            areas: areas.iter().map(area).collect(),
            settlements: settlements.iter().map(settlement).collect(),
            sanctuaries: sanctuaries.iter().map(sanctuary).collect(),
            pixels: pixels.iter().map(|it| PixelsRecord::new(it)).collect(),
            credits: credits.clone(),
            is_generated: *is_generated,
            canopy: Stored::store(terrain.canopy()),
        }
    }

    pub fn flown(self) -> Read<(Land, land::Canopy)> {
        self.restore().map(|(features, canopy)| (features.into(), canopy))
    }

    /// The mission will draw its own part again.
    pub fn given(self) -> Read<Land> {
        let (mut features, _) = self.restore()?;
        features.lines.retain(|it| !it.is_drawn);
        features.buildings.retain(|it| !it.is_drawn);
        features.areas.retain(|it| !it.is_drawn);
        Ok(features.into())
    }

    fn restore(self) -> Read<(Features, land::Canopy)> {
        let features = Features {
            lines: each(self.lines, |(name, kind, level, width_m, steps, is_drawn)| {
                let points_m: Vec<Vec3> = points_m(steps)?;
                let line = Line::new(name, kind.restore()?, points_m);
                Ok(Line { level: level.restore()?, width_m: within(width_m)?, is_drawn, ..line })
            })?,
            buildings: each(self.buildings, |(name, rings, roof_m, is_home, is_drawn)| {
                Ok(Building {
                    name,
                    outline: polygon(rings)?,
                    roof_m: within(roof_m)?,
                    is_home,
                    is_drawn,
                })
            })?,
            areas: each(self.areas, |(name, cover, rings, is_drawn)| {
                Ok(Area { name, cover: cover.restore()?, outline: polygon(rings)?, is_drawn })
            })?,
            settlements: each(self.settlements, |(name, size, centre_m)| {
                Ok(Settlement { name, size: size.restore()?, centre_m: centre_m.into() })
            })?,
            sanctuaries: each(self.sanctuaries, |(name, centre_m, radius_m)| {
                Ok(Sanctuary { name, centre_m: centre_m.into(), radius_m })
            })?,
            pixels: each(self.pixels, |it| it.restore().map(Arc::new))?,
            credits: self.credits,
            is_generated: self.is_generated,
        };
        Ok((features, self.canopy.restore()?))
    }
}

impl PixelsRecord {
    fn new(Pixels { map, north_west, size_deg, rows }: &Pixels) -> Self {
        let [origin_deg, north_west_deg] =
            [map.origin(), *north_west].map(|it| [it.lat_deg, it.lon_deg]);
        let row =
            |runs: &Vec<_>| runs.iter().map(|(end, cover)| (*end, Stored::store(cover))).collect();
        Self {
            origin_deg,
            north_west_deg,
            size_deg: (*size_deg).into(),
            rows: rows.iter().map(row).collect(),
        }
    }

    fn restore(self) -> Read<Pixels> {
        let [origin, north_west] =
            [self.origin_deg, self.north_west_deg].map(|[lat, lon]| LatLon::new(lat, lon));
        let rows = each(self.rows, |runs| each(runs, |(end, cover)| Ok((end, cover.restore()?))))?;
        let pixels =
            Pixels { map: Map::new(origin), north_west, size_deg: Vec2::from(self.size_deg), rows };
        within(pixels.bounds().low_m.amax() + pixels.bounds().high_m.amax()).map(|_| pixels)
    }
}
