//! One site made ready for drawing, and the passes that take a picture of it.

use super::bindings::Bindings;
use super::frustum::Frustum;
use super::globals::Globals;
use super::land::{self, Atlas, Chosen, Chunks, Cover, Detail, Layers, Paving};
use super::models::{Instance, Models};
use super::pipelines::Pipelines;
use super::{Batch, Gpu, Picture, Quality, Shot, noise, sprites};
use crate::geo::Vec3;
use crate::scene::{Node, Scene, Site};
use crate::terrain::land::Beam;

/// `shaders/sky.wgsl` lays the cloud out as this many rings of this many quads.
const CLOUD_VERTICES: u32 = 12 * 16 * 6;
/// `shaders/sky.wgsl` shows no stars in more daylight than this.
const STARS_UNTIL_DAYLIGHT: f32 = 0.2;
/// Ground is mostly seen at a slant, so a pixel there spans several times its width.
const ATLAS_FROM_TEXELS_PER_PX: f64 = 0.3;
/// From further off than this, what the sensors could not see is not drawn. The trees or walls that
/// hide it may be past what the picture can afford.
const SCREENED_FROM_M: f64 = 500.0;

/// What one picture may spend.
struct Budget {
    ground: Detail,
    tree_triangles: usize,
}

impl Budget {
    fn new(quality: Quality, shot: &Shot, texel_m: f64) -> Self {
        let (tolerance_px, triangles, tree_triangles) = match (quality, shot.is_infrared()) {
            (Quality::Low, false) => (4.0, 48_000, 14_000),
            (Quality::Low, true) => (2.0, 12_000, 5_000),
            (_, false) => (1.5, 260_000, 500_000),
            (Quality::High, true) => (1.0, 30_000, 150_000),
            (Quality::Ultra, true) => (0.7, 50_000, 150_000),
        };
        let atlas_from_m_per_px = match (quality, shot.is_infrared()) {
            (Quality::Low, false) => ATLAS_FROM_TEXELS_PER_PX * texel_m,
            (Quality::High, false) => 2.0 * ATLAS_FROM_TEXELS_PER_PX * texel_m,
            _ => f64::INFINITY,
        };
        Self { ground: Detail { tolerance_px, triangles, atlas_from_m_per_px }, tree_triangles }
    }
}

pub struct World {
    gpu: Gpu,
    site: Site,
    cover: Cover,
    atlas: Atlas,
    bindings: Bindings,
    pipelines: [Pipelines; 2],
    chunks: Chunks,
    layers: Layers,
    paving: Paving,
    scenery: Vec<Node>,
    models: Models,
}

impl World {
    pub fn new(gpu: &Gpu, site: Site) -> Self {
        let cover = Cover::new(&site, noise::detail());
        let atlas = Atlas::new(gpu);
        let bindings = Bindings::new(gpu, &cover, &atlas);
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::both(gpu, &bindings.layout),
            chunks: Chunks::new(gpu),
            layers: Layers::new(&site.terrain),
            paving: Paving::of_mission(gpu, &site),
            scenery: land::buildings(&site),
            models: Models::default(),
            site,
            cover,
            atlas,
            bindings,
        }
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    /// Records one picture. Returns how many triangles it took.
    pub fn draw(
        &mut self,
        batch: &mut Batch,
        scene: &Scene,
        shot: &Shot,
        picture: &mut Picture,
    ) -> usize {
        let (gpu, terrain) = (&self.gpu, &*self.site.terrain);
        let frustum = Frustum::new(&shot.camera, picture.size_px());
        let globals = Globals::new(&self.site, self.cover.extent, scene, shot, &frustum);
        batch.write(&self.bindings.globals, 0, &[globals]);

        let Budget { ground, tree_triangles } =
            Budget::new(gpu.quality, shot, self.cover.extent.texel_m());
        let ground = self.chunks.choose(batch, terrain, &frustum, ground);
        let mut placed = Vec::new();
        let beam = if shot.is_infrared() { Beam::Infrared } else { Beam::Eyes };
        let is_screened = |node: &Node| {
            let top_m = node.position_m + Vec3::z() * node.size_m.map_or(2.0, |it| it[2]);
            node.on_ground
                && (top_m - frustum.eye_m).norm() > SCREENED_FROM_M
                && frustum.sees_box(node.position_m, top_m)
                && terrain.screen(frustum.eye_m, top_m, beam).is_some()
        };
        let shown = |node: &&Node| {
            node.body.is_none() || node.body != shot.hidden_body && !is_screened(node)
        };
        for node in scene.nodes.iter().chain(&self.scenery).filter(shown) {
            self.models.place(gpu, &frustum, node, &mut placed);
        }
        let (stands, mut paving) =
            self.layers.choose(gpu, terrain, (&frustum, &ground), tree_triangles);
        paving.insert(0, self.paving.clone());
        placed.extend(stands.into_iter().map(|stand| (stand, Instance::in_place(&frustum))));
        let (meshes, instances): (Vec<_>, Vec<_>) = placed.into_iter().unzip();
        let instances = picture.instances.write(batch, &instances);
        let quads = sprites::vertices(&scene.sprites, shot, &frustum);
        let quad_buffer = picture.sprites.write(batch, &quads);

        let pipelines = &self.pipelines[usize::from(shot.is_infrared())];
        if ground.iter().any(Chosen::needs_atlas) {
            self.atlas.refresh(
                batch.encoder(),
                &pipelines.atlas,
                &self.bindings.for_atlas,
                globals.sunshine(),
            );
        }
        let mut pass = begin(batch.encoder(), picture);
        pass.set_bind_group(0, &self.bindings.group, &[]);
        draw_blinds(&mut pass, &pipelines.blind, picture);
        pass.set_pipeline(&pipelines.mesh);
        pass.set_vertex_buffer(1, instances.slice(..));
        meshes.iter().zip(0..).for_each(|(mesh, instance)| mesh.draw(&mut pass, instance));
        if self.site.weather.cloud.is_some() {
            pass.set_pipeline(&pipelines.cloud);
            pass.draw(0..CLOUD_VERTICES, 0..1);
        }
        self.chunks.draw(&mut pass, pipelines, &ground);
        let dark = scene.sky.daylight < STARS_UNTIL_DAYLIGHT;
        pass.set_pipeline(if dark { &pipelines.starry_sky } else { &pipelines.sky });
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&pipelines.paving);
        paving.iter().for_each(|it| it.draw(&mut pass));
        pass.set_pipeline(&pipelines.sprite);
        pass.set_vertex_buffer(0, quad_buffer.slice(..));
        pass.draw(0..quads.len() as u32, 0..1);

        let solids: usize = meshes.iter().map(|mesh| mesh.triangles()).sum();
        let paved: usize = paving.iter().map(Paving::triangles).sum();
        ground.len() * Chunks::TRIANGLES_EACH + solids + paved + quads.len() / 3
    }
}

/// Fills the depth buffer where nothing will be seen, so that nothing is shaded there.
fn draw_blinds(pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, picture: &Picture) {
    let [width, height] = picture.size_px();
    pass.set_pipeline(pipeline);
    for &[left, top, right, bottom] in &picture.unseen_px {
        let (right, bottom) = (right.min(width), bottom.min(height));
        if left < right && top < bottom {
            pass.set_scissor_rect(left, top, right - left, bottom - top);
            pass.draw(0..3, 0..1);
        }
    }
    pass.set_scissor_rect(0, 0, width, height);
}

fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, picture: &Picture) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: picture.multisampled.as_ref().unwrap_or(&picture.colour),
            depth_slice: None,
            resolve_target: picture.multisampled.as_ref().map(|_| &picture.colour),
            ops: wgpu::Operations {
                store: match picture.multisampled {
                    Some(_) => wgpu::StoreOp::Discard,
                    None => wgpu::StoreOp::Store,
                },
                ..Default::default()
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &picture.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
