//! The models, each built from simple solids, and where their parts stand in a picture.

mod aircraft;
mod buildings;
mod cockpit;
mod hornet;
mod own;
mod ruins;
mod vehicles;

use std::collections::BTreeMap;

use nalgebra::{Isometry3, Matrix3, Point3, UnitQuaternion};

pub use self::own::OwnModels;
use super::Gpu;
use super::bindings::Bindings;
use super::frustum::Frustum;
use super::mesh::{Builder, Material, Mesh};
use super::pipelines::Shader;
use crate::geo::Vec3;
use crate::scene::{Joints, Model, Node, Shape};
use crate::seat::Name;

const PAINT: Material = Material::painted(1.0);
const DARK_PAINT: Material = Material::painted(0.78);
const BLACK: Material = Material::matte([0.07, 0.07, 0.075]);
const STEEL: Material = Material::matte([0.27, 0.27, 0.28]);
const WHITE: Material = Material::matte([0.8, 0.8, 0.78]);
const WINDOW: Material = Material::glass([0.1, 0.14, 0.17]);
const SIDES: [f64; 2] = [-1.0, 1.0];

/// How a part turns about a line through `pivot_m`.
#[derive(Clone, Copy)]
struct Hinge {
    pivot_m: [f64; 3],
    axis: [f64; 3],
    /// In radians; `None` when the part is out of sight.
    angle: fn(&Joints) -> Option<f64>,
    /// It also leans sideways by this much at full roll, as a stick does.
    lean_rad: f64,
}

/// A model on the drawing board.
struct Design {
    /// Length, width and height as built.
    size_m: [f64; 3],
    body: Builder,
    moving: Vec<(Hinge, Builder)>,
}

impl Design {
    fn new(size_m: [f64; 3]) -> Self {
        Self { size_m, body: Builder::default(), moving: Vec::new() }
    }

    fn of(model: Model) -> Self {
        match model {
            Model::Body(Shape::Jet) => hornet::hornet(),
            Model::Body(Shape::LightAircraft) => aircraft::light_aircraft(),
            Model::Body(Shape::Tank) => vehicles::tank(),
            Model::Body(Shape::Apc) => vehicles::carrier(),
            Model::Body(Shape::Truck) => vehicles::truck(),
            Model::Body(Shape::Car) => vehicles::car(),
            Model::Body(Shape::Bus) => vehicles::bus(),
            Model::Body(Shape::Aaa) => vehicles::flak(),
            Model::Body(Shape::Sam) => vehicles::launcher(),
            Model::Body(Shape::Person) => vehicles::person(),
            Model::Body(Shape::House) => buildings::house(),
            Model::Body(Shape::Depot) => buildings::depot(),
            Model::Body(Shape::Bunker) => buildings::bunker(),
            Model::Body(Shape::Ship) => buildings::ship(),
            Model::Bomb => aircraft::bomb(),
            Model::Missile => aircraft::missile(),
            Model::Wreck => ruins::wreck(),
            Model::Crater => ruins::crater(),
            Model::Tower => buildings::tower(),
            Model::Cockpit => cockpit::cockpit(),
        }
    }

    fn hinged(
        &mut self,
        pivot_m: [f64; 3],
        axis: [f64; 3],
        angle: fn(&Joints) -> Option<f64>,
    ) -> &mut Builder {
        &mut self
            .moving
            .push_mut((Hinge { pivot_m, axis, angle, lean_rad: 0.0 }, Builder::default()))
            .1
    }

    /// Of the part that was last hinged.
    fn leans_with_roll(&mut self) {
        self.moving.last_mut().into_iter().for_each(|(hinge, _)| hinge.lean_rad = 0.18);
    }
}

struct Built {
    size_m: Vec3,
    parts: Vec<Part>,
}

struct Part {
    mesh: Mesh,
    hinge: Option<Hinge>,
    /// With the part's own picture.
    skin: Option<wgpu::BindGroup>,
}

/// One mesh of a picture.
pub struct Placed {
    pub mesh: Mesh,
    pub instance: Instance,
    pub shader: Shader,
    pub skin: Option<wgpu::BindGroup>,
    /// The middle and the radius of a ball that holds it.
    pub ball_m: (Vec3, f64),
}

/// Where one mesh stands, and how it is coloured.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    /// From the mesh's axes to an offset from the eye.
    rows: [[f32; 4]; 3],
    paint: [f32; 3],
    charred: f32,
    heat: f32,
    nearer: f32,
    on_ground: f32,
    camouflaged: f32,
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4
    ];

    /// For a mesh that is already in the map frame.
    pub fn in_place(frustum: &Frustum) -> Self {
        let rows = rows(Matrix3::identity(), -frustum.eye_m);
        Self { rows, nearer: 1.0, on_ground: 1.0, ..bytemuck::Zeroable::zeroed() }
    }
}

fn rows(turn: Matrix3<f64>, offset_m: Vec3) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|row| turn.row(row).transpose().push(offset_m[row]).cast().into())
}

/// Each model is built when it is first seen.
#[derive(Default)]
pub struct Models(BTreeMap<(Model, Option<Name>), Built>);

impl Models {
    /// Adds the node's parts to `placed`, unless it is out of the picture or under a pixel long.
    pub fn place(
        &mut self,
        (gpu, bindings): (&Gpu, &Bindings),
        frustum: &Frustum,
        node: &Node,
        placed: &mut Vec<Placed>,
    ) {
        let own = gpu.own_models.of(node);
        let built =
            self.0.entry((node.model, own.map(|(name, _)| name.clone()))).or_insert_with(|| {
                match own {
                    Some((_, own)) => own.build(gpu, bindings, node.on_ground),
                    None => build(gpu, Design::of(node.model)),
                }
            });
        let is_cockpit = node.model == Model::Cockpit;
        let size_m = node.size_m.map_or(built.size_m, Vec3::from);
        let length_px = size_m.max() * frustum.pixels_per_m(node.position_m);
        if length_px < 1.0 || !frustum.sees_ball(node.position_m, size_m.max()) {
            return;
        }
        // Body axes are forward, right and down.
        let scale = size_m.component_div(&built.size_m).component_mul(&Vec3::new(1.0, -1.0, -1.0));
        let turn = node.attitude.to_rotation_matrix() * Matrix3::from_diagonal(&scale);
        for Part { mesh, hinge, skin } in &built.parts {
            let Some(swing) = hinge.map_or(Some(Isometry3::identity()), |one| one.swing(node))
            else {
                continue;
            };
            let offset_m = node.position_m - frustum.eye_m + turn * swing.translation.vector;
            let instance = Instance {
                rows: rows(turn * swing.rotation.to_rotation_matrix(), offset_m),
                paint: node.paint.into(),
                charred: node.charred,
                heat: node.heat,
                // The cockpit is drawn ahead of the fuselage that it is sunk in.
                nearer: if is_cockpit { 0.25 } else { frustum.nearer(12.0) as f32 },
                on_ground: f32::from(node.on_ground),
                camouflaged: f32::from(node.is_camouflaged && own.is_none()),
            };
            placed.push(Placed {
                mesh: mesh.clone(),
                instance,
                shader: if is_cockpit { Shader::Cockpit } else { Shader::Body },
                skin: skin.clone(),
                ball_m: (node.position_m, size_m.max()),
            });
        }
    }
}

impl Hinge {
    fn swing(&self, node: &Node) -> Option<Isometry3<f64>> {
        let turn = Vec3::from(self.axis).normalize() * (self.angle)(&node.joints)?;
        let turn =
            UnitQuaternion::from_scaled_axis(turn + Vec3::x() * self.lean_rad * node.joints.roll);
        Some(Isometry3::rotation_wrt_point(turn, Point3::from(self.pivot_m)))
    }
}

fn build(gpu: &Gpu, design: Design) -> Built {
    let moving = design.moving.into_iter().map(|(hinge, builder)| (Some(hinge), builder));
    let parts = moving.chain([(None, design.body)]);
    Built {
        size_m: design.size_m.into(),
        parts: parts
            .filter_map(|(hinge, builder)| {
                Some(Part { mesh: builder.upload(gpu)?, hinge, skin: None })
            })
            .collect(),
    }
}

/// A cross-section at `x_m`: an ellipse squared off a little, as fuselages are.
fn section(x_m: f64, y_m: f64, half_width_m: f64, [bottom_m, top_m]: [f64; 2]) -> [[f64; 3]; 14] {
    let squarish = |value: f64| value.signum() * value.abs().powf(0.8);
    std::array::from_fn(|at| {
        let (sin, cos) = (std::f64::consts::TAU * at as f64 / 14.0).sin_cos();
        let z_m = (bottom_m + top_m + (top_m - bottom_m) * squarish(cos)) / 2.0;
        [x_m, y_m + half_width_m * squarish(sin), z_m]
    })
}

/// A wing's section from its leading edge back, thickened along `thickness_m`.
fn aerofoil(leading_m: [f64; 3], chord_m: f64, thickness_m: [f64; 3]) -> [[f64; 3]; 6] {
    let outline = [(0.0, 0.0), (0.25, 0.5), (0.6, 0.45), (1.0, 0.0), (0.6, -0.45), (0.25, -0.5)];
    outline.map(|(back, out)| {
        (Vec3::from(leading_m) - Vec3::x() * (back * chord_m) + Vec3::from(thickness_m) * out)
            .into()
    })
}
