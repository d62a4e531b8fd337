//! The shaders, and how each is fed and blended.

use super::land::PavingVertex;
use super::mesh::Vertex;
use super::models::Instance;
use super::picture::DEPTH_FORMAT;
use super::sprites::SpriteVertex;
use super::{Gpu, Picture};

const SOURCE: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/ground.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/things.wgsl"),
);

/// All that one band of light needs.
pub struct Pipelines {
    pub ground: wgpu::RenderPipeline,
    /// For ground that has no sea and is too far off for its finest grain to show.
    pub far_land: wgpu::RenderPipeline,
    /// These two read the atlas, which the third paints.
    pub distant_coast: wgpu::RenderPipeline,
    pub distant_land: wgpu::RenderPipeline,
    pub atlas: wgpu::RenderPipeline,
    pub blind: wgpu::RenderPipeline,
    pub paving: wgpu::RenderPipeline,
    pub mesh: wgpu::RenderPipeline,
    pub cloud: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub starry_sky: wgpu::RenderPipeline,
    pub sprite: wgpu::RenderPipeline,
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    /// Hides what is behind it, and has no back.
    Solid,
    /// Hides what is behind it from either side.
    Sheet,
    Blended,
    /// Is no part of a picture, and has no depth.
    Texture,
}

impl Pipelines {
    /// One set for visible light, and one for the infra-red.
    pub fn both(gpu: &Gpu, bindings: &wgpu::BindGroupLayout) -> [Self; 2] {
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(bindings)],
            ..Default::default()
        });
        [false, true].map(|infrared| {
            Factory { gpu, module: &module, layout: &layout, infrared, variant: None }.all()
        })
    }
}

struct Factory<'a> {
    gpu: &'a Gpu,
    module: &'a wgpu::ShaderModule,
    layout: &'a wgpu::PipelineLayout,
    infrared: bool,
    /// One more of the shaders' switches to turn on.
    variant: Option<&'static str>,
}

impl Factory<'_> {
    fn all(&self) -> Pipelines {
        use wgpu::VertexStepMode as Each;
        let post = wgpu::vertex_attr_array![0 => Float32x3];
        let mesh = [
            buffer::<Vertex>(Each::Vertex, &Vertex::ATTRIBUTES),
            buffer::<Instance>(Each::Instance, &Instance::ATTRIBUTES),
        ];
        let paving = buffer::<PavingVertex>(Each::Vertex, &PavingVertex::ATTRIBUTES);
        let sprite = buffer::<SpriteVertex>(Each::Vertex, &SpriteVertex::ATTRIBUTES);
        let posts = [buffer::<[f32; 3]>(Each::Vertex, &post)];
        let [far_land, stars] =
            ["FAR_LAND", "STARS"].map(|name| Self { variant: Some(name), ..*self });
        Pipelines {
            ground: self.one("ground", Layer::Solid, &posts),
            far_land: far_land.one("ground", Layer::Solid, &posts),
            distant_coast: self.one("distant", Layer::Solid, &posts),
            distant_land: far_land.one("distant", Layer::Solid, &posts),
            atlas: self.one("atlas", Layer::Texture, &[]),
            starry_sky: stars.one("sky", Layer::Sheet, &[]),
            blind: self.one("blind", Layer::Sheet, &[]),
            paving: self.one("paving", Layer::Blended, &[paving]),
            mesh: self.one("mesh", Layer::Solid, &mesh),
            cloud: self.one("cloud", Layer::Sheet, &[]),
            sky: self.one("sky", Layer::Sheet, &[]),
            sprite: self.one("sprite", Layer::Blended, &[sprite]),
        }
    }

    fn one(
        &self,
        name: &str,
        layer: Layer,
        buffers: &[Option<wgpu::VertexBufferLayout>],
    ) -> wgpu::RenderPipeline {
        let mut constants = vec![("INFRARED", f64::from(self.infrared))];
        constants.extend(self.variant.map(|name| (name, 1.0)));
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (blended, in_picture) = (layer == Layer::Blended, layer != Layer::Texture);
        let count = if in_picture { self.gpu.samples() } else { 1 };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(self.layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(&format!("{name}_vertex")),
                buffers,
                compilation_options: options.clone(),
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(&format!("{name}_fragment")),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    ..Picture::FORMAT.into()
                })],
                compilation_options: options,
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: (layer == Layer::Solid).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: in_picture.then_some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!blended),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}
