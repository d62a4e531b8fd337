//! Builds solids by stretching a skin over rings of points.

use std::f64::consts::TAU;

use super::Gpu;
use crate::geo::Vec3;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    position_m: [f32; 3],
    /// The fourth is the `Finish`.
    normal: [i8; 4],
    /// The fourth is the heat.
    colour: [u8; 4],
    /// Its place in a picture, or among windows or tiles. For a card, half its size.
    mapping: [f32; 2],
}

impl Vertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 8 => Float32x2];
}

#[derive(Clone, Copy)]
enum Finish {
    /// Takes the colour of its body's paint.
    Painted = -127,
    Matte = 0,
    Tiled = 20,
    Windowed = 40,
    Glass = 127,
}

#[derive(Clone, Copy)]
pub struct Material {
    /// As on a screen, from 0 to 1.
    colour: [f32; 3],
    finish: Finish,
    /// The share of its body's heat that shows here.
    heat: f32,
}

impl Material {
    pub const fn matte(colour: [f32; 3]) -> Self {
        Self { colour, finish: Finish::Matte, heat: 0.45 }
    }

    pub const fn painted(shade: f32) -> Self {
        Self { finish: Finish::Painted, ..Self::matte([shade; 3]) }
    }

    pub const fn glass(colour: [f32; 3]) -> Self {
        Self { colour, finish: Finish::Glass, heat: 0.15 }
    }

    pub const fn tiled(self) -> Self {
        Self { finish: Finish::Tiled, ..self }
    }

    pub const fn windowed(self) -> Self {
        Self { finish: Finish::Windowed, ..self }
    }

    pub const fn heat(self, heat: f32) -> Self {
        Self { heat, ..self }
    }
}

#[derive(Clone)]
pub struct Mesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    count: u32,
}

impl Mesh {
    pub fn triangles(&self) -> usize {
        self.count as usize / 3
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instance: u32) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.count, 0, instance..instance + 1);
    }
}

/// A model's axes are forward, left and up. Every ring must be convex.
#[derive(Default)]
pub struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Builder {
    /// Flat faces between rings of equally many points, closed at both ends.
    pub fn faceted<Ring: AsRef<[[f64; 3]]>>(&mut self, material: Material, rings: &[Ring]) {
        let rings = points(rings);
        for pair in rings.windows(2) {
            let inside_m = (centre(&pair[0]) + centre(&pair[1])) / 2.0;
            for at in 0..pair[0].len() {
                let next = (at + 1) % pair[0].len();
                let corners_m = [pair[0][at], pair[0][next], pair[1][next], pair[1][at]];
                self.face(material, &corners_m, inside_m);
            }
        }
        self.close(material, &rings);
    }

    /// The same, shaded as a curved surface.
    pub fn rounded<Ring: AsRef<[[f64; 3]]>>(&mut self, material: Material, rings: &[Ring]) {
        let rings = points(rings);
        self.skin(material, &rings);
        self.close(material, &rings);
    }

    pub fn block(&mut self, material: Material, x_m: [f64; 2], y_m: [f64; 2], z_m: [f64; 2]) {
        self.faceted(material, &z_m.map(|z_m| rectangle(x_m, y_m, z_m)));
    }

    /// A side view, as pairs of forward and up, drawn out between two lateral positions.
    pub fn slab(&mut self, material: Material, profile_m: &[[f64; 2]], y_m: [f64; 2]) {
        let side = |y_m| profile_m.iter().map(|&[x_m, z_m]| [x_m, y_m, z_m]).collect::<Vec<_>>();
        self.faceted(material, &y_m.map(side));
    }

    pub fn tube(&mut self, material: Material, from_m: [f64; 3], to_m: [f64; 3], radius_m: f64) {
        self.turned(material, from_m, to_m, &[(0.0, radius_m), (1.0, radius_m)]);
    }

    /// A solid of revolution, from pairs of a fraction of its length and a radius.
    pub fn turned(
        &mut self,
        material: Material,
        from_m: [f64; 3],
        to_m: [f64; 3],
        profile: &[(f64, f64)],
    ) {
        let rings = lathe(from_m.into(), Vec3::from(to_m) - Vec3::from(from_m), profile);
        self.skin(material, &rings);
        self.close(material, &rings);
    }

    /// `None` if nothing was built.
    pub fn upload(&self, gpu: &Gpu) -> Option<Mesh> {
        (!self.indices.is_empty()).then(|| Mesh {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, &self.vertices),
            indices: gpu.buffer(wgpu::BufferUsages::INDEX, &self.indices),
            count: self.indices.len() as u32,
        })
    }

    fn skin(&mut self, material: Material, rings: &[Vec<Vec3>]) {
        let (first, sides) = (self.vertices.len(), rings[0].len());
        for (index, ring) in rings.iter().enumerate() {
            let before = &rings[index.saturating_sub(1)];
            let after = &rings[(index + 1).min(rings.len() - 1)];
            // A ring that is a single point takes its shape from its neighbour.
            let shape = [ring, before, after].into_iter().find(|ring| ring[0] != ring[1]);
            let (shape, inside_m) = shape.map_or((ring, ring[0]), |one| (one, centre(one)));
            for at in 0..sides {
                let round = shape[(at + 1) % sides] - shape[(at + sides - 1) % sides];
                let normal = round.cross(&(after[at] - before[at]));
                self.vertex(material, ring[at], outward(normal, shape[at] - inside_m));
            }
        }
        for (index, at) in (0..(rings.len() - 1) * sides).map(|at| (at / sides, at % sides)) {
            let corner = |ring: usize, side: usize| first + (index + ring) * sides + side % sides;
            self.triangle([corner(0, at), corner(0, at + 1), corner(1, at + 1)]);
            self.triangle([corner(0, at), corner(1, at + 1), corner(1, at)]);
        }
    }

    fn close(&mut self, material: Material, rings: &[Vec<Vec3>]) {
        for (end, next) in [(0, 1), (rings.len() - 1, rings.len() - 2)] {
            self.face(material, &rings[end], centre(&rings[next]));
        }
    }

    /// One convex face, turned away from `inside_m`.
    pub fn face(&mut self, material: Material, corners_m: &[Vec3], inside_m: Vec3) {
        let (first, middle_m) = (self.vertices.len(), centre(corners_m));
        let edges = corners_m.iter().zip(corners_m.iter().cycle().skip(1));
        let normal = edges.map(|(from, to)| (from - middle_m).cross(&(to - middle_m))).sum();
        let normal = outward(normal, middle_m - inside_m);
        corners_m.iter().for_each(|&corner_m| self.vertex(material, corner_m, normal));
        (2..corners_m.len()).for_each(|at| self.triangle([first, first + at - 1, first + at]));
    }

    /// The same, with each corner's place among its windows or tiles.
    pub fn mapped_face(
        &mut self,
        material: Material,
        corners_m: &[Vec3],
        inside_m: Vec3,
        mapping: impl Fn(Vec3) -> [f64; 2],
    ) {
        let first = self.vertices.len();
        self.face(material, corners_m, inside_m);
        for (vertex, &corner_m) in self.vertices[first..].iter_mut().zip(corners_m) {
            vertex.mapping = mapping(corner_m).map(|it| it as f32);
        }
    }

    /// One triangle of a ready-made model, by the position, normal and mapping of each corner.
    pub fn given_triangle(&mut self, corners: [(Material, Vec3, Vec3, [f32; 2]); 3]) {
        let first = self.vertices.len();
        for (at, (material, position_m, normal, mapping)) in (first..).zip(corners) {
            self.vertex(material, position_m, normal);
            self.vertices[at].mapping = mapping;
        }
        self.triangle([first, first + 1, first + 2]);
    }

    /// A quad that `shaders/cards.wgsl` turns to face the eye. `luck` is from 0 to 1.
    pub fn card(
        &mut self,
        middle_m: Vec3,
        half_m: [f64; 2],
        colour: [f32; 3],
        kind: u8,
        luck: f32,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend([[-127, -127], [127, -127], [127, 127], [-127, 127]].map(
            |[right, up]| Vertex {
                position_m: middle_m.cast().into(),
                normal: [right, up, kind as i8, (luck * 127.0) as i8],
                colour: [colour[0], colour[1], colour[2], 0.0].map(|one| (one * 255.0) as u8),
                mapping: half_m.map(|it| it as f32),
            },
        ));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// The middle and the radius of a ball that holds it all.
    pub fn ball_m(&self) -> (Vec3, f64) {
        let points_m =
            self.vertices.iter().map(|it| nalgebra::Vector3::from(it.position_m).cast::<f64>());
        let [low_m, high_m] = [Vec3::inf, Vec3::sup]
            .map(|end| points_m.clone().reduce(|a, b| end(&a, &b)).unwrap_or_default());
        (low_m.lerp(&high_m, 0.5), (high_m - low_m).norm() / 2.0)
    }

    fn vertex(&mut self, material: Material, position_m: Vec3, normal: Vec3) {
        let normal = normal.map(|one| (one * 127.0) as i8);
        let [red, green, blue] = material.colour;
        self.vertices.push(Vertex {
            position_m: position_m.cast().into(),
            normal: [normal.x, normal.y, normal.z, material.finish as i8],
            colour: [red, green, blue, material.heat].map(|one| (one * 255.0) as u8),
            mapping: [0.0; 2],
        });
    }

    /// Winds it to face the way that its corners do, and leaves it out if it has no area.
    fn triangle(&mut self, corners: [usize; 3]) {
        let vertices = corners.map(|at| self.vertices[at]);
        let [a, b, c] = vertices.map(|one| nalgebra::Vector3::from(one.position_m));
        let normals = vertices.map(|one| nalgebra::Vector4::from(one.normal).xyz().cast::<f32>());
        let facing = (b - a).cross(&(c - a)).dot(&normals.iter().sum());
        let [a, b, c] = corners.map(|at| at as u32);
        if facing != 0.0 {
            self.indices.extend(if facing > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }
}

/// A level ring of four corners.
pub fn rectangle([back, front]: [f64; 2], [right, left]: [f64; 2], z_m: f64) -> [[f64; 3]; 4] {
    [[back, right, z_m], [front, right, z_m], [front, left, z_m], [back, left, z_m]]
}

fn lathe(from_m: Vec3, axis_m: Vec3, profile: &[(f64, f64)]) -> Vec<Vec<Vec3>> {
    let is_slender = profile.iter().all(|(_, radius_m)| *radius_m < 0.016);
    let sides: u32 = if is_slender { 5 } else { 12 };
    let aside = if axis_m.xy().norm() < 1e-6 { Vec3::x() } else { Vec3::z() };
    let first = axis_m.cross(&aside).normalize();
    let second = axis_m.normalize().cross(&first);
    let spoke = |side| {
        let (sin, cos) = (TAU * f64::from(side) / f64::from(sides)).sin_cos();
        first * cos + second * sin
    };
    let ring = |&(along, radius): &(f64, f64)| {
        (0..sides).map(|side| from_m + axis_m * along + spoke(side) * radius).collect()
    };
    profile.iter().map(ring).collect()
}

fn points<Ring: AsRef<[[f64; 3]]>>(rings: &[Ring]) -> Vec<Vec<Vec3>> {
    rings.iter().map(|ring| ring.as_ref().iter().copied().map(Vec3::from).collect()).collect()
}

fn centre(ring: &[Vec3]) -> Vec3 {
    ring.iter().sum::<Vec3>() / ring.len() as f64
}

fn outward(normal: Vec3, from_inside: Vec3) -> Vec3 {
    normal.try_normalize(1e-12).unwrap_or_default() * normal.dot(&from_inside).signum()
}
