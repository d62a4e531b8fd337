//! Roads, rivers, lakes, runways and taxiways: ribbons draped over the ground.

use super::airfield;
use crate::geo::{Vec2, Vec3, level_direction};
use crate::render::{Gpu, Quality};
use crate::scene::{Runway, Site};
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Cover, Features, Level, Painting, in_steps_m};

pub const STAND_M: f64 = 1024.0;
const TRACK_WIDTH_M: f64 = 9.0;
/// A lake is drawn in strips this wide.
const STRIP_M: f64 = 8.0;
const STEP_M: f64 = 20.0;
/// A very long road is drawn in longer steps.
const MOST_STEPS: f64 = 1500.0;

/// The numbers are those of `shaders/ground.wgsl`.
#[derive(Clone, Copy)]
pub enum Surface {
    Shade = -1,
    Track = 0,
    Concrete = 1,
    Runway = 2,
    Road = 3,
    Water = 4,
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

    fn is_water(&self) -> bool {
        self.place[3] == f32::from(Surface::Water as i8)
    }
}

#[derive(Clone)]
pub struct Paving {
    vertices: wgpu::Buffer,
    count: u32,
    /// The water's vertices come first.
    wet_count: u32,
}

impl Paving {
    /// The mission's own. On made-up land, its routes have worn tracks.
    pub fn of_mission(gpu: &Gpu, site: &Site) -> Self {
        let mut vertices = Vec::new();
        let mut lay = |line_m: &[Vec2], width_m, surface| {
            vertices.extend(ribbon(
                &site.terrain,
                &draped_m(&site.terrain, line_m),
                width_m,
                surface,
            ));
        };
        for route_m in site.roads_m.iter().filter(|_| site.terrain.land().features().is_generated) {
            lay(route_m, TRACK_WIDTH_M, Surface::Track);
        }
        for runway in &site.runways {
            for (line_m, width_m) in airfield::taxiways(runway) {
                lay(&line_m, width_m, Surface::Concrete);
            }
            let end_m = runway.threshold_m + level_direction(runway.heading_rad) * runway.length_m;
            lay(&[runway.threshold_m.xy(), end_m.xy()], Runway::WIDTH_M, Surface::Runway);
        }
        Self::new(gpu, &vertices)
    }

    /// The land's, in one square. `lakes` has only its standing water.
    pub fn of_land(gpu: &Gpu, terrain: &Terrain, lakes: &Features, stand: Bounds) -> Option<Self> {
        let mut vertices = lake_strips(terrain, lakes, stand);
        let lines = terrain.land().features().lines.iter();
        let mut lines =
            Vec::from_iter(lines.filter(|it| it.level != Level::Tunnel && it.bounds.meets(&stand)));
        lines.sort_by_key(|line| line.kind.is_road());
        for line in lines {
            let surface = if line.kind.is_road() { Surface::Road } else { Surface::Water };
            let whole = ribbon(
                terrain,
                &line.points_m,
                line.width_m + if line.kind.is_road() { 1.0 } else { 4.0 },
                surface,
            );
            let legs = whole.as_chunks::<6>().0.iter().zip(&*line.points_m);
            vertices
                .extend(legs.filter(|(_, from_m)| stand.holds(from_m.xy())).flat_map(|it| *it.0));
        }
        let roads = vertices.split_off(vertices.partition_point(PavingVertex::is_water));
        vertices.extend(yards(terrain, gpu.quality, stand).into_iter().chain(roads));
        (!vertices.is_empty()).then(|| Self::new(gpu, &vertices))
    }

    fn new(gpu: &Gpu, vertices: &[PavingVertex]) -> Self {
        Self {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, vertices),
            count: vertices.len() as u32,
            wet_count: vertices.partition_point(PavingVertex::is_water) as u32,
        }
    }

    pub fn triangles(&self) -> usize {
        self.count as usize / 3
    }

    /// Its water, or else the rest.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, is_water: bool) {
        let vertices = if is_water { 0..self.wet_count } else { self.wet_count..self.count };
        if !vertices.is_empty() {
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.draw(vertices, 0..1);
        }
    }
}

/// On made-up land each house has a drive. On a graphics card, the ground darkens by every wall.
fn yards(terrain: &Terrain, quality: Quality, stand: Bounds) -> Vec<PavingVertex> {
    const DRIVE_M: f64 = 45.0;
    let (land, mut vertices) = (terrain.land(), Vec::new());
    let mut lay = |ends_m: [Vec2; 2], width_m, surface| {
        vertices.extend(ribbon(terrain, &ends_m.map(|it| terrain.on_ground(it)), width_m, surface))
    };
    let outlines = land.buildings_in(stand).into_iter().map(|it| &land.building(it).outline);
    for outline in outlines.filter(|it| stand.holds(it.bounds.centre_m())) {
        let middle_m = outline.bounds.centre_m();
        if let Some((_, road_m)) =
            land.nearest_road(middle_m, DRIVE_M).filter(|_| land.features().is_generated)
        {
            lay([middle_m, road_m.xy()], 4.5, Surface::Track);
        }
        let walls_m = outline
            .edges_m()
            .filter(|[from_m, to_m]| quality != Quality::Low && (to_m - from_m).norm() > 3.0);
        walls_m.for_each(|wall_m| lay(wall_m, 8.0, Surface::Shade));
    }
    vertices
}

fn draped_m(terrain: &Terrain, line_m: &[Vec2]) -> Vec<Vec3> {
    let step_m = STEP_M.max(length_m(line_m.iter().copied()) / MOST_STEPS);
    in_steps_m(line_m, step_m).map(|at_m| terrain.on_ground(at_m)).collect()
}

fn length_m(line_m: impl Iterator<Item = Vec2> + Clone) -> f64 {
    line_m.clone().zip(line_m.skip(1)).map(|(from_m, to_m)| (to_m - from_m).norm()).sum()
}

fn lake_strips(terrain: &Terrain, lakes: &Features, stand: Bounds) -> Vec<PavingVertex> {
    const CELLS: usize = (STAND_M / STRIP_M) as usize;
    /// Longer ones would not follow the ground.
    const MOST_CELLS_A_STRIP: usize = 8;
    let (painting, mut vertices) =
        (Painting::of_ground(lakes, stand.low_m, STRIP_M, [CELLS; 2]), Vec::new());
    let mut first = 0;
    for run in painting.cells.chunks(MOST_CELLS_A_STRIP).flat_map(|it| it.chunk_by(|a, b| a == b)) {
        let west_m = painting.middle_m([first % CELLS, first / CELLS]) - Vec2::x() * STRIP_M / 2.0;
        first += run.len();
        if run[0] == Cover::Water && !terrain.is_at_sea(west_m, 0.0) {
            let ends_m = [0, run.len()]
                .map(|it| terrain.on_ground(west_m + Vec2::x() * STRIP_M * it as f64));
            let strip = ribbon(terrain, &ends_m, STRIP_M, Surface::Water);
            // It has no edge to fade at.
            vertices.extend(
                strip
                    .into_iter()
                    .map(|it| PavingVertex { place: [0.0, 0.0, 0.0, it.place[3]], ..it }),
            );
        }
    }
    vertices
}

/// Six vertices for each leg.
fn ribbon(terrain: &Terrain, line_m: &[Vec3], width_m: f64, surface: Surface) -> Vec<PavingVertex> {
    let points_m = Vec::from_iter(line_m.iter().map(|it| it.xy()));
    let length_m = length_m(points_m.iter().copied());
    let mut along_m = 0.0;
    let rungs: Vec<[PavingVertex; 2]> = (0..points_m.len())
        .map(|at| {
            let before_m = points_m[at.saturating_sub(1)];
            let way = (points_m[(at + 1).min(points_m.len() - 1)] - before_m).try_normalize(1e-9);
            let right = way.map_or(Vec2::x(), |way| Vec2::new(way.y, -way.x));
            along_m += (points_m[at] - before_m).norm();
            let centre_m = line_m[at];
            let is_raised = centre_m.z > terrain.height_m(points_m[at]) + 0.5;
            [-1.0, 1.0].map(|side| {
                let edge_m = terrain.on_ground(points_m[at] + right * (side * width_m / 2.0));
                let edge_m =
                    if is_raised { edge_m.sup(&edge_m.xy().push(centre_m.z)) } else { edge_m };
                PavingVertex {
                    centre_m: centre_m.cast().into(),
                    to_edge_m: (edge_m - centre_m).cast().into(),
                    place: [side, along_m, length_m - along_m, f64::from(surface as i8)]
                        .map(|one| one as f32),
                }
            })
        })
        .collect();
    let quads = rungs.windows(2).map(|pair| (pair[0], pair[1]));
    quads.flat_map(|(near, far)| [near[0], near[1], far[1], near[0], far[1], far[0]]).collect()
}
