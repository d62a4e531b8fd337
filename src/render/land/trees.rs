//! Trees, grown a stand at a time wherever they would look big enough to matter.

use std::collections::HashMap;

use super::Cover;
use super::chunks::Chosen;
use crate::geo::{Vec2, Vec3};
use crate::render::frustum::Frustum;
use crate::render::mesh::{Builder, Material, Mesh};
use crate::render::noise::hash;
use crate::render::{Gpu, Quality};
use crate::terrain::Terrain;

const STAND_M: f64 = 256.0;
const HEIGHT_M: f64 = 15.0;
const MOST_KEPT: usize = 1500;
/// Growing more than this for one picture would make the frame late.
const MOST_GROWN: usize = 24;

#[derive(Default)]
pub struct Trees {
    /// `None` for a stand with no trees.
    stands: HashMap<[i32; 2], Option<Mesh>>,
}

impl Trees {
    pub fn choose(
        &mut self,
        gpu: &Gpu,
        (terrain, cover): (&Terrain, &Cover),
        frustum: &Frustum,
        ground: &[Chosen],
        mut triangles: usize,
    ) -> Vec<Mesh> {
        let smallest_px = if gpu.quality == Quality::Low { 6.0 } else { 5.0 };
        let wanted = stands_within(frustum, ground, HEIGHT_M * frustum.focal_px / smallest_px);
        if self.stands.len() > MOST_KEPT {
            self.stands.retain(|stand, _| wanted.contains(stand));
        }
        let most_kept = self.stands.len() + MOST_GROWN;
        let mut chosen = Vec::new();
        for stand in wanted {
            if self.stands.len() >= most_kept && !self.stands.contains_key(&stand) {
                continue;
            }
            let grown =
                self.stands.entry(stand).or_insert_with(|| grow(gpu, terrain, cover, stand));
            let Some(mesh) = grown else { continue };
            let Some(left) = triangles.checked_sub(mesh.triangles()) else { break };
            triangles = left;
            chosen.push(mesh.clone());
        }
        chosen
    }
}

/// Nearest first.
fn stands_within(frustum: &Frustum, ground: &[Chosen], range_m: f64) -> Vec<[i32; 2]> {
    let mut found = Vec::new();
    for chunk in ground {
        let span = |axis: usize| {
            let from_m = chunk.low_m[axis].max(frustum.eye_m[axis] - range_m);
            let to_m = chunk.high_m[axis].min(frustum.eye_m[axis] + range_m);
            (from_m / STAND_M).floor() as i32..(to_m / STAND_M).ceil() as i32
        };
        if frustum.distance_to_box_m(chunk.low_m, chunk.high_m) > range_m {
            break;
        }
        for stand in span(1).flat_map(|row| span(0).map(move |column| [column, row])) {
            let corner_m = Vec2::from(stand.map(f64::from)) * STAND_M;
            let low_m = corner_m.push(chunk.low_m.z);
            let high_m = corner_m.add_scalar(STAND_M).push(chunk.high_m.z + HEIGHT_M);
            let distance_m = frustum.distance_to_box_m(low_m, high_m);
            if distance_m < range_m && frustum.sees_box(low_m, high_m) {
                found.push((stand, distance_m as u32));
            }
        }
    }
    found.sort_unstable();
    found.dedup_by_key(|(stand, _)| *stand);
    found.sort_by_key(|(_, distance_m)| *distance_m);
    found.into_iter().take(MOST_KEPT / 2).map(|(stand, _)| stand).collect()
}

fn grow(gpu: &Gpu, terrain: &Terrain, cover: &Cover, [column, row]: [i32; 2]) -> Option<Mesh> {
    let plots = if gpu.quality == Quality::Low { 13 } else { 20 };
    let mut builder = Builder::default();
    for at in 0..plots * plots {
        let plot = [column * plots + at % plots, row * plots + at / plots];
        let luck = |salt| hash(plot[0], plot[1], salt);
        let within = Vec2::new(luck(1).into(), luck(2).into());
        let point_m = (Vec2::from(plot.map(f64::from)) + within) * STAND_M / f64::from(plots);
        let chance = cover.tree_chance(point_m);
        if luck(3) < chance {
            let height_m = HEIGHT_M * (0.65 + 0.6 * f64::from(luck(4)));
            let leaves = [0.17 + 0.1 * luck(5), 0.28 + 0.1 * luck(5), 0.15 + 0.03 * luck(6)];
            let shape = if chance < 0.5 || luck(7) < 0.12 { BROADLEAF } else { CONIFER };
            let material = Material::matte(leaves).heat(0.0);
            builder.spindle(material, terrain.on_ground(point_m), Vec3::z() * height_m, shape);
        }
    }
    builder.upload(gpu)
}

/// Pairs of height and radius, as fractions of the tree's height.
const CONIFER: &[(f64, f64)] = &[(-0.05, 0.36), (1.1, 0.0)];
const BROADLEAF: &[(f64, f64)] = &[(-0.05, 0.2), (0.2, 0.42), (0.52, 0.32), (0.68, 0.0)];
