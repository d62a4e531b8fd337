//! One site made ready for drawing, and what goes into each picture of it.

mod passes;

use super::bindings::Bindings;
use super::frustum::Frustum;
use super::globals::Globals;
use super::land::{self, Atlas, Chosen, Chunks, Cover, Detail, Layers, Paving, Standing};
use super::lighting::Lighting;
use super::mesh::Mesh;
use super::models::{Instance, Models, Placed};
use super::pipelines::{Pipelines, Shader};
use super::shadows::{self, Cascade};
use super::{Band, Batch, Gpu, Picture, Quality, Shot, clouds, noise, sprites};
use crate::geo::Vec3;
use crate::scene::{Node, Scene, Site};
use crate::terrain::land::Beam;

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
            (Quality::Low, false) => (5.0, 30_000, 10_000),
            (Quality::Low, true) => (2.5, 7_000, 4_000),
            (_, false) => (1.5, 260_000, 200_000),
            (Quality::High, true) => (1.0, 30_000, 60_000),
            (Quality::Ultra, true) => (0.7, 50_000, 60_000),
        };
        let atlas_from_m_per_px = match (quality, shot.is_infrared()) {
            (Quality::Low, false) => ATLAS_FROM_TEXELS_PER_PX * texel_m,
            (Quality::High, false) => 2.0 * ATLAS_FROM_TEXELS_PER_PX * texel_m,
            _ => f64::INFINITY,
        };
        Self { ground: Detail { tolerance_px, triangles, atlas_from_m_per_px }, tree_triangles }
    }
}

/// All that one picture shows.
struct Contents {
    band: Band,
    cascades: [Option<Cascade>; 2],
    ground: Vec<Chosen>,
    standing: Standing,
    /// In the order of the instances.
    solids: Vec<Placed>,
    instances: wgpu::Buffer,
    quads: (wgpu::Buffer, u32),
}

pub struct World {
    gpu: Gpu,
    site: Site,
    cover: Cover,
    atlas: Atlas,
    bindings: Bindings,
    pipelines: Pipelines,
    lighting: Lighting,
    shadow_maps: wgpu::TextureView,
    lamps: Option<Mesh>,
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
        let lighting = Lighting::new(gpu, &site);
        let shadow_maps = shadows::maps(gpu, shadows::side_px(gpu.quality));
        let bindings = Bindings::new(gpu, &cover, &atlas, [&lighting.table, &shadow_maps]);
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu, &bindings.layout),
            lighting,
            shadow_maps,
            lamps: land::lamps(&site).upload(gpu),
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
        let frustum = Frustum::new(&shot.camera, picture.size_px(), picture.open_share);
        let light = self.lighting.at(&self.gpu, &scene.sky, frustum.eye_m.z);
        let mut globals =
            Globals::new(&self.site, self.cover.extent, (scene, light), shot, &frustum);
        if !shot.is_infrared() && self.cover.follow(scene.sky.light_direction()) {
            self.cover.relief.write(&self.gpu, &self.bindings.relief);
            self.atlas.forget();
        }
        let contents = self.gather(batch, scene, (shot, &frustum), picture);
        globals.cascades = contents.cascades.map(|it| Cascade::rows(it, frustum.eye_m));
        batch.write(&self.bindings.globals, 0, &[globals]);
        if contents.ground.iter().any(Chosen::needs_atlas) {
            let pipeline = self.pipelines.get(Band::Visible, Shader::Atlas, &[]);
            self.atlas.refresh(
                batch.encoder(),
                &pipeline,
                &self.bindings.for_painting,
                globals.sunshine(),
            );
        }
        if contents.cascades.iter().any(Option::is_some) {
            self.cast_shadows(batch.encoder(), &contents);
        }
        self.paint(batch.encoder(), &contents, scene.sky.daylight, picture);

        let Contents { ground, standing, solids, quads, .. } = &contents;
        let meshes =
            solids.iter().map(|it| &it.mesh).chain(standing.trees.iter().map(|it| &it.mesh));
        ground.len() * Chunks::TRIANGLES_EACH
            + meshes.map(Mesh::triangles).sum::<usize>()
            + standing.paving.iter().map(Paving::triangles).sum::<usize>()
            + quads.1 as usize / 3
    }

    fn gather(
        &mut self,
        batch: &mut Batch,
        scene: &Scene,
        (shot, frustum): (&Shot, &Frustum),
        picture: &mut Picture,
    ) -> Contents {
        let (gpu, terrain) = (&self.gpu, &*self.site.terrain);
        let Budget { ground, tree_triangles } =
            Budget::new(gpu.quality, shot, self.cover.extent.texel_m());
        let ground = self.chunks.choose(batch, terrain, frustum, ground);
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
        let nodes = Vec::from_iter(scene.nodes.iter().chain(&self.scenery).filter(shown));
        let light = scene.sky.light_direction();
        let cascades =
            shadows::cascades(gpu.quality, terrain, light, (shot, frustum), nodes.iter().copied());
        let mut solids = Vec::new();
        for node in nodes {
            self.models.place((gpu, &self.bindings), frustum, node, &mut solids);
        }
        let mut standing = self.layers.choose(gpu, terrain, (frustum, &ground), tree_triangles);
        standing.paving.insert(0, self.paving.clone());
        solids.extend(standing.structures.drain(..).map(|stand| Placed {
            mesh: stand.mesh,
            ball_m: stand.ball_m,
            shader: Shader::Structure,
            skin: None,
            instance: Instance::in_place(frustum),
        }));
        let instances = Vec::from_iter(solids.iter().map(|it| it.instance));
        let heaps = if gpu.quality == Quality::Low { 0 } else { 9 };
        let mut more = clouds::sprites(&self.site.weather, scene.time_s, frustum, heaps);
        more.extend(
            scene
                .pointers
                .iter()
                .filter(|_| shot.band == Band::Intensified)
                .flat_map(sprites::pointer),
        );
        let quads = sprites::vertices(scene.sprites.iter().chain(&more), light, shot, frustum);
        Contents {
            band: shot.band,
            cascades,
            ground,
            standing,
            solids,
            instances: picture.instances.write(batch, &instances),
            quads: (picture.sprites.write(batch, &quads), quads.len() as u32),
        }
    }
}
