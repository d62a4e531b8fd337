//! Shows flat shapes in perspective. The cockpit's panel is painted as a head that looks straight
//! ahead would see it, and is then warped to what the turned head sees.

use std::sync::Arc;

use egui::epaint::{Mesh, PaintCallback, Vertex};
use egui::{Color32, Painter, Pos2, Rect, Vec2, pos2};
use nalgebra::{Matrix3, Vector3};

use crate::geo::Attitude;
use crate::scene::Camera;

#[derive(Clone, Copy)]
pub struct Warp {
    /// The part of the screen that it may cover.
    pub view: Rect,
    matrix: Matrix3<f32>,
}

/// A vertex as `painter.wgsl` takes it.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Corner {
    in_target: [f32; 3],
    in_image: Pos2,
    colour: Color32,
}

impl Corner {
    /// `scale` is the share of the target that one point spans.
    pub fn new(vertex: &Vertex, warp: Option<&Warp>, scale: Vec2) -> Self {
        let flat = Vector3::new(vertex.pos.x, vertex.pos.y, 1.0);
        let seen = warp.map_or(flat, |warp| warp.matrix * flat);
        Self {
            in_target: [seen.x * scale.x, seen.y * scale.y, seen.z],
            in_image: vertex.uv,
            colour: vertex.color,
        }
    }
}

impl Warp {
    /// From what the camera would see at the attitude `flat`, to what it does see.
    pub fn new(view: Rect, camera: &Camera, flat: Attitude) -> Self {
        let (middle, focal) =
            (view.center(), camera.focal_length() * f64::from(view.height()) / 2.0);
        let lens =
            Matrix3::new(middle.x.into(), focal, 0.0, middle.y.into(), 0.0, focal, 1.0, 0.0, 0.0);
        let turn = (camera.attitude.inverse() * flat).to_rotation_matrix();
        Self { view, matrix: (lens * turn * lens.try_inverse().unwrap_or_default()).cast() }
    }

    /// Warps whatever `paint` adds to the painter's layer.
    pub fn apply<R>(self, painter: &Painter, paint: impl FnOnce() -> R) -> R {
        painter.add(PaintCallback { rect: self.view, callback: Arc::new(self) });
        let painted = paint();
        painter.add(PaintCallback { rect: self.view, callback: Arc::new(()) });
        painted
    }

    /// Where a point of the screen was painted, if that is ahead.
    pub fn flat(&self, seen: Pos2) -> Option<Pos2> {
        through(&self.matrix.try_inverse()?, seen)
    }

    /// The part of the view that a flat rectangle may cover.
    pub fn bounds(&self, flat: Rect) -> Rect {
        let corners = [flat.left_top(), flat.right_top(), flat.right_bottom(), flat.left_bottom()];
        match Vec::from_iter(corners.into_iter().filter_map(|it| through(&self.matrix, it)))
            .as_slice()
        {
            [] => Rect::NOTHING,
            all @ [_, _, _, _] => Rect::from_points(all).intersect(self.view),
            _ => self.view,
        }
    }

    /// A scissor cannot follow a warp, so its triangles are cut beforehand.
    pub fn clipped(mesh: &Mesh, clip: Rect) -> Mesh {
        let mut cut = Mesh { indices: Vec::new(), ..mesh.clone() };
        for corners in mesh.indices.as_chunks::<3>().0 {
            let triangle = corners.map(|at| mesh.vertices[at as usize]);
            if triangle.iter().all(|it| clip.contains(it.pos)) {
                cut.indices.extend(corners);
                continue;
            }
            let sides =
                [(0, clip.min, 1.0), (1, clip.min, 1.0), (0, clip.max, -1.0), (1, clip.max, -1.0)];
            let polygon =
                sides.into_iter().fold(triangle.to_vec(), |polygon, (axis, limit, inwards)| {
                    keep_inside(&polygon, |vertex| (vertex.pos[axis] - limit[axis]) * inwards)
                });
            let first = cut.vertices.len() as u32;
            (2..polygon.len() as u32)
                .for_each(|at| cut.add_triangle(first, first + at - 1, first + at));
            cut.vertices.extend(polygon);
        }
        cut
    }
}

fn through(matrix: &Matrix3<f32>, point: Pos2) -> Option<Pos2> {
    let seen = matrix * Vector3::new(point.x, point.y, 1.0);
    (seen.z > 0.01).then(|| pos2(seen.x / seen.z, seen.y / seen.z))
}

/// The part of a convex polygon where `depth` is not negative.
fn keep_inside(polygon: &[Vertex], depth: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let kept = edges.flat_map(|(from, to)| {
        let crossing = ((depth(from) < 0.0) != (depth(to) < 0.0)).then(|| {
            let along = depth(from) / (depth(from) - depth(to));
            Vertex {
                pos: from.pos.lerp(to.pos, along),
                uv: from.uv.lerp(to.uv, along),
                color: from.color.lerp_to_gamma(to.color, along),
            }
        });
        [(depth(from) >= 0.0).then_some(*from), crossing]
    });
    kept.flatten().collect()
}
