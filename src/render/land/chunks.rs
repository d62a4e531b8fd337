//! The ground's shape as a quadtree of square grids. Each picture splits whichever chunk looks
//! most wrong until none does or its triangles run out. Skirts hide the seams between sizes.

use std::collections::{BinaryHeap, HashMap};

use crate::geo::{Vec2, Vec3};
use crate::render::frustum::Frustum;
use crate::render::pipelines::{Shader, Switch};
use crate::render::{Batch, Gpu};
use crate::terrain::Terrain;

const CELLS: u16 = 16;
const POSTS: u16 = CELLS + 1;
const TOP_INDICES: u32 = 6 * (CELLS * CELLS) as u32;
const ALL_INDICES: u32 = TOP_INDICES + 6 * 4 * CELLS as u32;
const SMALLEST_M: f64 = 64.0;
const ROOT_LEVEL: u8 = 11;
/// `shaders/common.wgsl` has faded everything into the haze by here.
const HORIZON_M: f64 = 130_000.0;
/// `shaders/ground.wgsl` has faded out its finest grain by here.
const FINE_UNTIL_M_PER_PX: f64 = 3.0;
/// The same for blades of grass.
const CLOSE_UNTIL_M_PER_PX: f64 = 0.1;
const MOST_KEPT: usize = 6000;
/// The posts and the hem of the skirt.
const VERTICES: usize = (POSTS * POSTS + 4 * CELLS) as usize;
/// The chunks that the vertex buffer holds. It is several times what any picture draws.
const SLOTS: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    level: u8,
    column: i32,
    row: i32,
}

impl Key {
    fn size_m(self) -> f64 {
        SMALLEST_M * f64::from(1 << self.level)
    }

    fn children(self) -> [Self; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, north)| Self {
            level: self.level - 1,
            column: self.column * 2 + east,
            row: self.row * 2 + north,
        })
    }

    /// The ground at a position counted in cells from the south-west corner.
    fn ground_m(self, terrain: &Terrain, east: f64, north: f64) -> Vec3 {
        let corner = Vec2::new(self.column.into(), self.row.into());
        terrain.on_ground((corner + Vec2::new(east, north) / f64::from(CELLS)) * self.size_m())
    }
}

struct Chunk {
    low_m: Vec3,
    high_m: Vec3,
    /// How far its triangles stray from the true ground.
    error_m: f64,
    dry: bool,
    posts_m: Vec<Vec3>,
    /// Its place in the vertex buffer.
    slot: Option<usize>,
    last_used: u64,
}

impl Chunk {
    fn new(terrain: &Terrain, key: Key) -> Self {
        let post = |at: u16| key.ground_m(terrain, (at % POSTS).into(), (at / POSTS).into());
        let posts_m: Vec<Vec3> = (0..POSTS * POSTS).map(post).collect();
        // Even flat ground is split near the eye, to keep depth and haze exact across a triangle.
        let mut error_m = key.size_m() / 1500.0;
        for (east, north) in (0..CELLS * CELLS).map(|at| (at % CELLS, at / CELLS)) {
            for (right, up) in [(1, 0), (0, 1), (1, 1)] {
                let ends = [north * POSTS + east, (north + up) * POSTS + east + right];
                let drawn_m = ends.map(|at| posts_m[usize::from(at)].z).iter().sum::<f64>() / 2.0;
                let half = |at: u16, step: u16| f64::from(at) + f64::from(step) / 2.0;
                let true_m = key.ground_m(terrain, half(east, right), half(north, up)).z;
                error_m = error_m.max((true_m - drawn_m).abs());
            }
        }
        let margin_m = Vec3::z() * 2.0 * error_m;
        Self {
            low_m: posts_m.iter().fold(posts_m[0], |low, post| low.inf(post)) - margin_m,
            high_m: posts_m.iter().fold(posts_m[0], |high, post| high.sup(post)) + margin_m,
            error_m,
            dry: posts_m.iter().all(|post_m| post_m.z > 0.0),
            posts_m,
            slot: None,
            last_used: 0,
        }
    }

    fn vertices(&self) -> Vec<[f32; 3]> {
        let skirt_m = Vec3::z() * ((self.high_m.x - self.low_m.x) / 16.0 + 3.0 * self.error_m);
        let hem_m = rim().map(|at| self.posts_m[usize::from(at)] - skirt_m);
        self.posts_m.iter().copied().chain(hem_m).map(|post_m| post_m.cast().into()).collect()
    }
}

/// The posts round a chunk's edge, anticlockwise from above.
fn rim() -> impl Iterator<Item = u16> {
    let sides: [fn(u16) -> (u16, u16); 4] =
        [|at| (at, 0), |at| (CELLS, at), |at| (CELLS - at, CELLS), |at| (0, CELLS - at)];
    sides.into_iter().flat_map(|side| (0..CELLS).map(side)).map(|(x, y)| y * POSTS + x)
}

fn indices() -> Vec<u16> {
    let corners = (0..CELLS * CELLS).map(|at| at / CELLS * POSTS + at % CELLS);
    let top = corners.flat_map(|at| [at, at + 1, at + POSTS + 1, at, at + POSTS + 1, at + POSTS]);
    let rim: Vec<u16> = rim().collect();
    let skirt = (0..rim.len()).flat_map(|at| {
        let next = (at + 1) % rim.len();
        let hem = |at: usize| POSTS * POSTS + at as u16;
        [rim[at], hem(at), hem(next), rim[at], hem(next), rim[next]]
    });
    top.chain(skirt).collect()
}

/// A chunk that a picture will draw.
pub struct Chosen {
    pub low_m: Vec3,
    pub high_m: Vec3,
    shading: Shading,
    slot: usize,
}

impl Chosen {
    pub fn needs_atlas(&self) -> bool {
        matches!(self.shading, Shading::DistantCoast | Shading::DistantLand)
    }
}

/// The cheapest shader that will do.
#[derive(Clone, Copy, PartialEq)]
enum Shading {
    Close,
    Near,
    FarLand,
    DistantCoast,
    DistantLand,
}

/// How finely one picture draws the ground.
#[derive(Clone, Copy)]
pub struct Detail {
    pub tolerance_px: f64,
    pub triangles: usize,
    /// Ground that is farther off than this is drawn from the atlas.
    pub atlas_from_m_per_px: f64,
}

pub struct Chunks {
    kept: HashMap<Key, Chunk>,
    /// One buffer for all, so that a draw needs no change of state.
    vertices: wgpu::Buffer,
    /// The chunk in each slot, and the picture that last drew it.
    slots: Vec<(Key, u64)>,
    indices: wgpu::Buffer,
    pictures: u64,
}

impl Chunks {
    pub const TRIANGLES_EACH: usize = ALL_INDICES as usize / 3;

    pub fn new(gpu: &Gpu) -> Self {
        let indices = gpu.buffer(wgpu::BufferUsages::INDEX, &indices());
        let size = (SLOTS * VERTICES * size_of::<[f32; 3]>()) as u64;
        let vertices = gpu.blank_buffer(wgpu::BufferUsages::VERTEX, size);
        Self { kept: HashMap::new(), vertices, slots: Vec::new(), indices, pictures: 0 }
    }

    /// Nearest first.
    pub fn choose(
        &mut self,
        batch: &mut Batch,
        terrain: &Terrain,
        frustum: &Frustum,
        detail: Detail,
    ) -> Vec<Chosen> {
        let Detail { tolerance_px, triangles, atlas_from_m_per_px } = detail;
        self.pictures += 1;
        if self.kept.len() > MOST_KEPT {
            self.kept.retain(|_, chunk| chunk.last_used + 8 > self.pictures);
        }
        let mut worst_first: BinaryHeap<(u64, Key)> =
            roots(frustum.eye_m).filter_map(|key| self.judge(terrain, frustum, key)).collect();
        while let Some(&(error, key)) = worst_first.peek() {
            let affordable = (worst_first.len() + 3) * Self::TRIANGLES_EACH <= triangles;
            if f64::from_bits(error) <= tolerance_px || !affordable {
                break;
            }
            worst_first.pop();
            let children = key.children().into_iter();
            worst_first.extend(children.filter_map(|key| self.judge(terrain, frustum, key)));
        }
        let mut chosen: Vec<Chosen> = (worst_first.into_iter())
            .filter_map(|(_, key)| {
                let Chunk { low_m, high_m, dry, slot, .. } = *self.kept.get(&key)?;
                let held = slot.filter(|&slot| self.slots[slot].0 == key);
                let slot = held.or_else(|| self.upload(batch, key))?;
                self.slots[slot].1 = self.pictures;
                let pixel_m = frustum.distance_to_box_m(low_m, high_m) / frustum.focal_px;
                let shading = match (pixel_m > atlas_from_m_per_px, dry) {
                    (true, true) => Shading::DistantLand,
                    (true, false) => Shading::DistantCoast,
                    (false, true) if pixel_m > FINE_UNTIL_M_PER_PX => Shading::FarLand,
                    (false, _) if pixel_m < CLOSE_UNTIL_M_PER_PX => Shading::Close,
                    (false, _) => Shading::Near,
                };
                Some(Chosen { low_m, high_m, shading, slot })
            })
            .collect();
        chosen.sort_by_cached_key(|one| frustum.distance_to_box_m(one.low_m, one.high_m).to_bits());
        chosen
    }

    /// Gives a chunk a free slot, or else the one that has gone longest undrawn.
    fn upload(&mut self, batch: &mut Batch, key: Key) -> Option<usize> {
        if self.slots.len() < SLOTS {
            self.slots.push((key, 0));
        }
        let slot = (0..self.slots.len()).min_by_key(|&slot| self.slots[slot].1)?;
        let chunk = self.kept.get_mut(&key)?;
        (chunk.slot, self.slots[slot].0) = (Some(slot), key);
        batch.write(&self.vertices, (slot * VERTICES) as u64, &chunk.vertices());
        Some(slot)
    }

    /// A visible chunk's error in pixels, as bits that sort in the same order.
    fn judge(&mut self, terrain: &Terrain, frustum: &Frustum, key: Key) -> Option<(u64, Key)> {
        let chunk = self.kept.entry(key).or_insert_with(|| Chunk::new(terrain, key));
        chunk.last_used = self.pictures;
        let distance_m = frustum.distance_to_box_m(chunk.low_m, chunk.high_m).max(1.0);
        let error_px =
            if key.level == 0 { 0.0 } else { chunk.error_m * frustum.focal_px / distance_m };
        (distance_m < HORIZON_M && frustum.sees_box(chunk.low_m, chunk.high_m))
            .then_some((error_px.to_bits(), key))
    }

    /// `is_shadowed` says whether a shadow can be cast anywhere in a ball.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        chosen: &[Chosen],
        pipeline: impl Fn(Shader, &[(Switch, bool)]) -> wgpu::RenderPipeline,
        is_shadowed: impl Fn((Vec3, f64)) -> bool,
    ) {
        use Shading::*;
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let manner = |chunk: &Chosen| {
            let ball_m =
                (chunk.low_m.lerp(&chunk.high_m, 0.5), (chunk.high_m - chunk.low_m).norm() / 2.0);
            (chunk.shading, !chunk.needs_atlas() && is_shadowed(ball_m))
        };
        let mut sorted = Vec::from_iter(chosen.iter().map(|chunk| (manner(chunk), chunk.slot)));
        sorted.sort_by_key(|&((shading, is_shadowed), _)| (shading as u8, !is_shadowed));
        // Skirts go last, when nearly all of their pixels fail the depth test.
        for indices in [0..TOP_INDICES, TOP_INDICES..ALL_INDICES] {
            for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
                let (shading, is_shadowed) = alike[0].0;
                let is_distant = matches!(shading, DistantLand | DistantCoast);
                let switches = [
                    (Switch::FarLand, matches!(shading, FarLand | DistantLand)),
                    (Switch::Close, shading == Close),
                    (Switch::Shadowed, is_shadowed),
                ];
                pass.set_pipeline(&pipeline(
                    if is_distant { Shader::Distant } else { Shader::Ground },
                    &switches,
                ));
                for (_, slot) in alike {
                    pass.draw_indexed(indices.clone(), (slot * VERTICES) as i32, 0..1);
                }
            }
        }
    }
}

fn roots(eye_m: Vec3) -> impl Iterator<Item = Key> {
    let size_m = Key { level: ROOT_LEVEL, column: 0, row: 0 }.size_m();
    let span = move |at_m: f64| {
        ((at_m - HORIZON_M) / size_m).floor() as i32..=((at_m + HORIZON_M) / size_m).floor() as i32
    };
    span(eye_m.y).flat_map(move |row| {
        span(eye_m.x).map(move |column| Key { level: ROOT_LEVEL, column, row })
    })
}
