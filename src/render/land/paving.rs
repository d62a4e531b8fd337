//! Roads, runways and taxiways: ribbons draped over the ground.

use super::airfield;
use crate::geo::{Vec2, level_direction};
use crate::render::Gpu;
use crate::scene::{Runway, Site};
use crate::terrain::Terrain;

const ROAD_WIDTH_M: f64 = 9.0;
const STEP_M: f64 = 20.0;
/// A very long road is drawn in longer steps.
const MOST_STEPS: f64 = 1500.0;

/// The numbers are those of `shaders/ground.wgsl`.
#[derive(Clone, Copy)]
pub enum Surface {
    Road = 0,
    Concrete = 1,
    Runway = 2,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct PavingVertex {
    centre_m: [f32; 3],
    to_edge_m: [f32; 3],
    /// -1 or 1 across; metres from the start; metres to the end; the surface.
    place: [f32; 4],
}

impl PavingVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4];
}

pub struct Paving {
    vertices: wgpu::Buffer,
    count: u32,
}

impl Paving {
    pub fn new(gpu: &Gpu, site: &Site) -> Self {
        let mut vertices = Vec::new();
        let mut lay = |line_m: &[Vec2], width_m, surface| {
            vertices.extend(ribbon(&site.terrain, line_m, width_m, surface));
        };
        site.roads_m.iter().for_each(|road_m| lay(road_m, ROAD_WIDTH_M, Surface::Road));
        for runway in &site.runways {
            for (line_m, width_m) in airfield::taxiways(runway) {
                lay(&line_m, width_m, Surface::Concrete);
            }
            let end_m = runway.threshold_m + level_direction(runway.heading_rad) * runway.length_m;
            lay(&[runway.threshold_m.xy(), end_m.xy()], Runway::WIDTH_M, Surface::Runway);
        }
        let count = vertices.len() as u32;
        Self { vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, &vertices), count }
    }

    pub fn triangles(&self) -> usize {
        self.count as usize / 3
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if self.count > 0 {
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.draw(0..self.count, 0..1);
        }
    }
}

fn ribbon(terrain: &Terrain, line_m: &[Vec2], width_m: f64, surface: Surface) -> Vec<PavingVertex> {
    let length_m: f64 = line_m.windows(2).map(|leg_m| (leg_m[1] - leg_m[0]).norm()).sum();
    let step_m = STEP_M.max(length_m / MOST_STEPS);
    let mut points_m: Vec<Vec2> = line_m.first().into_iter().copied().collect();
    for leg_m in line_m.windows(2) {
        let steps = ((leg_m[1] - leg_m[0]).norm() / step_m).ceil();
        let along = (1..=steps as u32).map(|step| f64::from(step) / steps);
        points_m.extend(along.map(|along| leg_m[0].lerp(&leg_m[1], along)));
    }
    let mut along_m = 0.0;
    let rungs: Vec<[PavingVertex; 2]> = (0..points_m.len())
        .map(|at| {
            let before_m = points_m[at.saturating_sub(1)];
            let way = (points_m[(at + 1).min(points_m.len() - 1)] - before_m).try_normalize(1e-9);
            let right = way.map_or(Vec2::x(), |way| Vec2::new(way.y, -way.x));
            along_m += (points_m[at] - before_m).norm();
            let centre_m = terrain.on_ground(points_m[at]);
            [-1.0, 1.0].map(|side| {
                let edge_m = terrain.on_ground(points_m[at] + right * (side * width_m / 2.0));
                PavingVertex {
                    centre_m: centre_m.cast().into(),
                    to_edge_m: (edge_m - centre_m).cast().into(),
                    place: [side, along_m, length_m - along_m, f64::from(surface as u8)]
                        .map(|one| one as f32),
                }
            })
        })
        .collect();
    let quads = rungs.windows(2).map(|pair| (pair[0], pair[1]));
    quads.flat_map(|(near, far)| [near[0], near[1], far[1], near[0], far[1], far[0]]).collect()
}
