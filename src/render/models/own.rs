//! The user's own models, from glTF files that are named for a kind of unit or for a shape.

use std::collections::BTreeMap;
use std::path::Path;

use gltf::Semantic;
use gltf::accessor::{DataType, Dimensions};
use nalgebra::{Matrix4, Point3};

use super::{Built, Part};
use crate::geo::Vec3;
use crate::problem::Problem;
use crate::render::bindings::Bindings;
use crate::render::mesh::{Builder, Material};
use crate::render::{Gpu, Image};
use crate::scene::{Model, Node};
use crate::seat::Name;

const MOST_TRIANGLES: usize = 500_000;
const MOST_NODES: usize = 100_000;
const SKIN_PX: usize = 1024;

#[derive(Default)]
pub struct OwnModels(BTreeMap<Name, OwnModel>);

#[derive(Default)]
pub struct OwnModel {
    /// By the number of the picture that they wear, if they wear one.
    triangles: BTreeMap<Option<usize>, Vec<[Corner; 3]>>,
    skins: Vec<Image>,
}

/// Its axes are forward, left and up.
#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Option<Vec3>,
    colour: [f32; 3],
    mapping: [f32; 2],
}

impl OwnModels {
    /// Every `.glb` and `.gltf` in a folder, which need not exist. A bad one is told of, and left out.
    pub fn load(folder: &Path, mut notice: impl FnMut(Problem)) -> Self {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let models = paths.filter_map(|path| {
            path.extension().filter(|it| {
                ["glb", "gltf"].iter().any(|ending| it.eq_ignore_ascii_case(ending))
            })?;
            let name = Name::from(path.file_stem()?.to_string_lossy().to_lowercase());
            let refuse = |why| {
                notice(Problem::new(
                    path.display().to_string(),
                    format!("this model is not used: {why}"),
                ))
            };
            Some((name, OwnModel::read(&path).map_err(refuse).ok()?))
        });
        Self(models.collect())
    }

    pub(super) fn of(&self, node: &Node) -> Option<(&Name, &OwnModel)> {
        let (Model::Body(shape), false) = (node.model, self.0.is_empty()) else { return None };
        let by_kind = self.0.get_key_value(node.kind.to_lowercase().as_str());
        by_kind.or_else(|| self.0.get_key_value(<&str>::from(shape)))
    }
}

impl OwnModel {
    fn read(path: &Path) -> Result<Self, String> {
        let (document, buffers, pictures) =
            gltf::import(path).map_err(|error| error.to_string())?;
        let scene =
            document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
        let mut model = Self { skins: pictures.iter().map(skin).collect(), ..Self::default() };
        let mut waiting = Vec::from_iter(scene.nodes().map(|node| (node, Matrix4::identity())));
        for visited in 0.. {
            let Some((node, parent)) = waiting.pop() else { break };
            let placing = parent * Matrix4::from(node.transform().matrix()).cast::<f64>();
            waiting.extend(node.children().map(|child| (child, placing)));
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                model.add(&primitive, &buffers, &placing).ok_or("one of its meshes is damaged")?;
            }
            if visited > MOST_NODES
                || model.triangles.values().map(Vec::len).sum::<usize>() > MOST_TRIANGLES
            {
                return Err(format!(
                    "it has more than {MOST_TRIANGLES} triangles, or more than {MOST_NODES} nodes"
                ));
            }
        }
        Some(model).filter(|it| it.corners().next().is_some()).ok_or("it has no triangles".into())
    }

    fn add(
        &mut self,
        primitive: &gltf::Primitive,
        buffers: &[gltf::buffer::Data],
        placing: &Matrix4<f64>,
    ) -> Option<()> {
        if primitive.mode() != gltf::mesh::Mode::Triangles {
            return Some(());
        }
        // The reader would take any other layout for this one, or panic.
        let is_sound = primitive.attributes().all(|(meaning, accessor)| {
            let is_triple =
                (accessor.dimensions(), accessor.data_type()) == (Dimensions::Vec3, DataType::F32);
            is_triple || ![Semantic::Positions, Semantic::Normals].contains(&meaning)
        });
        is_sound.then_some(())?;
        let reader = primitive.reader(|buffer| Some(buffers.get(buffer.index())?));
        let surface = primitive.material().pbr_metallic_roughness();
        let picture = surface.base_color_texture();
        let positions = Vec::from_iter(reader.read_positions()?);
        let normals = Vec::from_iter(reader.read_normals().into_iter().flatten());
        let colours =
            Vec::from_iter(reader.read_colors(0).into_iter().flat_map(|it| it.into_rgb_f32()));
        let mappings = picture.iter().flat_map(|it| reader.read_tex_coords(it.tex_coord()));
        let mappings = Vec::from_iter(mappings.flat_map(|it| it.into_f32()));
        let indices: Vec<u32> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..positions.len() as u32).collect(),
        };
        // glTF's axes are left, up and forward.
        let turned = |way: Vec3| Vec3::new(way.z, way.x, way.y);
        let corner = |index: u32| {
            let (at, base) = (index as usize, surface.base_color_factor());
            let position =
                placing.transform_point(&Point3::from(*positions.get(at)?).cast()).coords;
            let normal = normals
                .get(at)
                .map(|&it| placing.transform_vector(&nalgebra::Vector3::from(it).cast()));
            position.iter().all(|it| it.is_finite()).then(|| Corner {
                position: turned(position),
                normal: normal.map(turned),
                colour: std::array::from_fn(|channel| {
                    (base[channel] * colours.get(at).map_or(1.0, |it| it[channel])).sqrt()
                }),
                mapping: mappings.get(at).copied().unwrap_or_default(),
            })
        };
        let triangles = self
            .triangles
            .entry(picture.as_ref().map(|it| it.texture().source().index()))
            .or_default();
        for &[a, b, c] in indices.as_chunks().0 {
            triangles.push([corner(a)?, corner(b)?, corner(c)?]);
        }
        Some(())
    }

    fn corners(&self) -> impl Iterator<Item = &Corner> {
        self.triangles.values().flatten().flatten()
    }

    /// About the middle of its base if it stands on the ground, and otherwise about its middle.
    pub(super) fn build(&self, gpu: &Gpu, bindings: &Bindings, on_ground: bool) -> Built {
        let [low, high] = [Vec3::inf, Vec3::sup].map(|end| {
            self.corners().map(|it| it.position).reduce(|a, b| end(&a, &b)).unwrap_or_default()
        });
        let size = (high - low).sup(&Vec3::repeat(1e-6));
        let origin =
            low + size.component_mul(&Vec3::new(0.5, 0.5, if on_ground { 0.0 } else { 0.5 }));
        let parts = self.triangles.iter().filter_map(|(picture, triangles)| {
            let mut builder = Builder::default();
            for corners @ [a, b, c] in triangles {
                let flat = (b.position - a.position).cross(&(c.position - a.position));
                builder.given_triangle(corners.map(|it| {
                    let normal = it.normal.unwrap_or(flat).try_normalize(1e-30).unwrap_or_default();
                    (Material::matte(it.colour).heat(0.7), it.position - origin, normal, it.mapping)
                }));
            }
            let skin = picture
                .and_then(|it| self.skins.get(it))
                .map(|it| bindings.with_skin(gpu, it.upload(gpu)));
            Some(Part { mesh: builder.upload(gpu)?, hinge: None, skin })
        });
        Built { size_m: size, parts: parts.collect() }
    }
}

fn skin(picture: &gltf::image::Data) -> Image {
    use gltf::image::Format::*;
    let (channels, bytes) = match picture.format {
        R8 | R8G8 => (1, 1),
        R16 | R16G16 => (1, 2),
        R8G8B8 | R8G8B8A8 => (3, 1),
        R16G16B16 | R16G16B16A16 => (3, 2),
        R32G32B32FLOAT | R32G32B32A32FLOAT => (3, 4),
    };
    let [width, height] = [picture.width, picture.height].map(|side| side as usize);
    let stride = picture.pixels.len() / (width * height).max(1);
    Image::from_fn(SKIN_PX, |x, y| {
        let first = (y * height / SKIN_PX * width + x * width / SKIN_PX) * stride;
        // The last byte of a channel is its weightiest.
        let level =
            |channel: usize| picture.pixels.get(first + (channel % channels + 1) * bytes - 1);
        std::array::from_fn(|channel| level(channel).map_or(1.0, |&it| f32::from(it) / 255.0))
    })
}
