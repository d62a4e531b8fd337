//! The shaders, and how each is fed and blended. Each is compiled when a picture first needs it.

use std::cell::RefCell;
use std::collections::HashMap;

use super::land::PavingVertex;
use super::mesh::Vertex;
use super::models::Instance;
use super::picture::DEPTH_FORMAT;
use super::sprites::SpriteVertex;
use super::{Band, Gpu, Picture, Quality};

const SOURCE: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/ground.wgsl"),
    include_str!("shaders/paving.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/solids.wgsl"),
    include_str!("shaders/cards.wgsl"),
    include_str!("shaders/sprites.wgsl"),
);

/// Each names a pair of entry points.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Shader {
    Ground,
    /// It reads the atlas, which the next paints.
    Distant,
    Atlas,
    Blind,
    Paving,
    Body,
    Structure,
    Cockpit,
    Tree,
    Lamp,
    Deck,
    Sky,
    Sprite,
    SolidShadow,
    TreeShadow,
}

/// The switches of `shaders/common.wgsl`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Switch {
    Infrared,
    Intensified,
    Rich,
    FarLand,
    Close,
    Stars,
    Shadowed,
    Skinned,
    Water,
    Runways,
}

pub struct Pipelines {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    compiled: RefCell<HashMap<(Shader, Vec<Switch>), wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, bindings: &wgpu::BindGroupLayout) -> Self {
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(bindings)],
            ..Default::default()
        });
        Self { gpu: gpu.clone(), module, layout, compiled: RefCell::default() }
    }

    pub fn get(
        &self,
        band: Band,
        shader: Shader,
        switches: &[(Switch, bool)],
    ) -> wgpu::RenderPipeline {
        let always = [
            (Switch::Infrared, matches!(band, Band::Infrared(_))),
            (Switch::Intensified, band == Band::Intensified),
            (Switch::Rich, self.gpu.quality != Quality::Low),
        ];
        let on =
            always.iter().chain(switches).filter_map(|&(switch, is_on)| is_on.then_some(switch));
        let mut compiled = self.compiled.borrow_mut();
        compiled
            .entry((shader, on.collect()))
            .or_insert_with_key(|(_, on)| self.compile(shader, on))
            .clone()
    }

    fn compile(&self, shader: Shader, on: &[Switch]) -> wgpu::RenderPipeline {
        use Shader::*;
        use wgpu::VertexStepMode as Each;
        let post = wgpu::vertex_attr_array![0 => Float32x3];
        let vertex = buffer::<Vertex>(Each::Vertex, &Vertex::ATTRIBUTES);
        let buffers = match shader {
            Ground | Distant => vec![buffer::<[f32; 3]>(Each::Vertex, &post)],
            Atlas | Blind | Deck | Sky => Vec::new(),
            Paving => vec![buffer::<PavingVertex>(Each::Vertex, &PavingVertex::ATTRIBUTES)],
            Sprite => vec![buffer::<SpriteVertex>(Each::Vertex, &SpriteVertex::ATTRIBUTES)],
            Tree | TreeShadow | Lamp => vec![vertex],
            Body | Structure | Cockpit | SolidShadow => {
                vec![vertex, buffer::<Instance>(Each::Instance, &Instance::ATTRIBUTES)]
            }
        };
        let is_blended = matches!(shader, Paving | Sprite | Lamp);
        let is_shadow = matches!(shader, SolidShadow | TreeShadow);
        let has_no_back = matches!(shader, Ground | Distant | Body | Structure | Cockpit);
        let count = if is_shadow || shader == Atlas { 1 } else { self.gpu.samples() };
        let constants = Vec::from_iter(on.iter().map(|switch| (switch.into(), 1.0)));
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let target = [Some(wgpu::ColorTargetState {
            blend: is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..Picture::FORMAT.into()
        })];
        let [vertex, fragment] = ["vertex", "fragment"].map(|stage| format!("{shader}_{stage}"));
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&vertex),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(&vertex),
                buffers: &buffers,
                compilation_options: options.clone(),
            },
            fragment: (shader != SolidShadow).then_some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(&fragment),
                targets: if is_shadow { &[] } else { &target },
                compilation_options: options,
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: has_no_back.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: (shader != Atlas).then_some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!is_blended),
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
