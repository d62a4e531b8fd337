//! All that stands on the ground, as much of it as one picture can show and afford.

use super::chunks::Chosen;
use super::stands::{Allowance, Stands};
use super::{Paving, paving, structures, trees};
use crate::geo::Vec3;
use crate::render::frustum::Frustum;
use crate::render::mesh::{Builder, Mesh};
use crate::render::{Gpu, Quality};
use crate::terrain::Terrain;
use crate::terrain::land::{Cover, Features};

/// Each is drawn until a pixel spans this much ground.
const TREES_M_PER_PX: f64 = 4.0;
const STRUCTURES_M_PER_PX: f64 = 8.0;
const PAVING_M_PER_PX: f64 = 16.0;

/// One square's trees or buildings, and a ball that holds them.
#[derive(Clone)]
pub struct Stand {
    pub mesh: Mesh,
    pub ball_m: (Vec3, f64),
}

#[derive(Default)]
pub struct Standing {
    pub structures: Vec<Stand>,
    pub trees: Vec<Stand>,
    pub paving: Vec<Paving>,
}

pub struct Layers {
    trees: Stands<Stand>,
    structures: Stands<Stand>,
    paving: Stands<Paving>,
    lakes: Features,
}

impl Layers {
    pub fn new(terrain: &Terrain) -> Self {
        let Features { areas, pixels, .. } = terrain.land().features();
        let areas = areas.iter().filter(|it| it.cover == Cover::Water).cloned().collect();
        Self {
            trees: Stands::new(trees::STAND_M),
            structures: Stands::new(structures::STAND_M),
            paving: Stands::new(paving::STAND_M),
            lakes: Features { areas, pixels: pixels.clone(), ..Features::default() },
        }
    }

    /// Trees can have `triangles`, and each other layer as many again.
    pub fn choose(
        &mut self,
        gpu: &Gpu,
        terrain: &Terrain,
        (frustum, ground): (&Frustum, &[Chosen]),
        triangles: usize,
    ) -> Standing {
        if terrain.land().is_bare() {
            return Default::default();
        }
        let focal_px = frustum.focal_px * if gpu.quality == Quality::Low { 0.85 } else { 1.0 };
        let until = |m_per_px: f64| Allowance {
            frustum,
            ground,
            range_m: m_per_px * focal_px,
            triangles,
            is_live: gpu.is_live,
        };
        let upload = |builder: Builder| {
            let mesh = builder.upload(gpu)?;
            Some((Stand { mesh: mesh.clone(), ball_m: builder.ball_m() }, mesh.triangles()))
        };
        let raise = |stand| upload(structures::raise(terrain, gpu.quality, stand));
        let grow = |stand| upload(trees::grow(terrain, gpu.quality, stand));
        let lay = |stand| {
            Paving::of_land(gpu, terrain, &self.lakes, stand).map(|it| (it.clone(), it.triangles()))
        };
        Standing {
            structures: self.structures.choose(until(STRUCTURES_M_PER_PX), raise),
            trees: self.trees.choose(until(TREES_M_PER_PX), grow),
            paving: self.paving.choose(until(PAVING_M_PER_PX), lay),
        }
    }
}
