//! Squares of ground whose contents are built when they first come near enough to matter.

use std::collections::HashMap;

use super::chunks::Chosen;
use crate::geo::Vec2;
use crate::render::frustum::Frustum;
use crate::terrain::land::Bounds;

/// Of anything on the ground, for deciding what is in view.
const TALLEST_M: f64 = 60.0;
const MOST_KEPT: usize = 1500;
/// Building more than this for one live picture would make it late. An empty one counts less.
const MOST_BUILT: f32 = 24.0;

pub struct Stands<T> {
    size_m: f64,
    /// `None` for an empty one, and otherwise with its triangles.
    kept: HashMap<[i32; 2], Option<(T, usize)>>,
}

/// What one picture can have.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub frustum: &'a Frustum,
    pub ground: &'a [Chosen],
    pub range_m: f64,
    pub triangles: usize,
    pub is_live: bool,
}

impl<T: Clone> Stands<T> {
    pub fn new(size_m: f64) -> Self {
        Self { size_m, kept: HashMap::new() }
    }

    /// Nearest first.
    pub fn choose(
        &mut self,
        allowance: Allowance,
        build: impl Fn(Bounds) -> Option<(T, usize)>,
    ) -> Vec<T> {
        let wanted = self.within(allowance);
        if self.kept.len() > MOST_KEPT {
            self.kept.retain(|stand, _| wanted.contains(stand));
        }
        let (mut chosen, mut triangles, mut effort) = (Vec::new(), allowance.triangles, 0.0);
        for stand in wanted {
            if !self.kept.contains_key(&stand) && (effort < MOST_BUILT || !allowance.is_live) {
                let built = build(self.bounds(stand));
                effort += if built.is_some() { 1.0 } else { 0.1 };
                self.kept.insert(stand, built);
            }
            let Some(Some((built, cost))) = self.kept.get(&stand) else { continue };
            chosen.push(built.clone());
            let Some(left) = triangles.checked_sub(*cost) else { break };
            triangles = left;
        }
        chosen
    }

    fn bounds(&self, stand: [i32; 2]) -> Bounds {
        let low_m = Vec2::from(stand.map(f64::from)) * self.size_m;
        Bounds { low_m, high_m: low_m.add_scalar(self.size_m) }
    }

    fn within(&self, Allowance { frustum, ground, range_m, .. }: Allowance) -> Vec<[i32; 2]> {
        let mut found = Vec::new();
        for chunk in ground {
            let span = |axis: usize| {
                let from_m = chunk.low_m[axis].max(frustum.eye_m[axis] - range_m);
                let to_m = chunk.high_m[axis].min(frustum.eye_m[axis] + range_m);
                (from_m / self.size_m).floor() as i32..(to_m / self.size_m).ceil() as i32
            };
            if frustum.distance_to_box_m(chunk.low_m, chunk.high_m) > range_m {
                break;
            }
            for stand in span(1).flat_map(|row| span(0).map(move |column| [column, row])) {
                let Bounds { low_m, high_m } = self.bounds(stand);
                let (low_m, high_m) =
                    (low_m.push(chunk.low_m.z), high_m.push(chunk.high_m.z + TALLEST_M));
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
}
