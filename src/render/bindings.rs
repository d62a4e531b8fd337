//! The one bind group that every shader shares, in the order of `shaders/common.wgsl`.

use super::globals::Globals;
use super::land::{Atlas, Cover};
use super::{Gpu, Quality, noise};

pub struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    /// The same without the atlas, which cannot be read while it is painted.
    pub for_atlas: wgpu::BindGroup,
    pub globals: wgpu::Buffer,
}

impl Bindings {
    pub fn new(gpu: &Gpu, cover: &Cover, atlas: &Atlas) -> Self {
        use wgpu::{BindingResource as Resource, BindingType as Type};
        let globals = gpu.blank_buffer(wgpu::BufferUsages::UNIFORM, size_of::<Globals>() as u64);
        let samplers = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat]
            .map(|edges| sampler(gpu, edges));
        let textures = [&cover.relief, &cover.growth, &cover.detail, &noise::fields()]
            .map(|image| image.upload(gpu));
        let uniform = Type::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = Type::Texture {
            sample_type: Default::default(),
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let filtering = Type::Sampler(wgpu::SamplerBindingType::Filtering);
        let bound = [(uniform, globals.as_entire_binding())]
            .into_iter()
            .chain(samplers.iter().map(|one| (filtering, Resource::Sampler(one))))
            .chain(
                textures
                    .iter()
                    .chain([&atlas.view])
                    .map(|one| (texture, Resource::TextureView(one))),
            );
        let (slots, mut entries): (Vec<_>, Vec<_>) = (bound.zip(0..))
            .map(|((ty, resource), binding)| {
                let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
                let slot = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
                (slot, wgpu::BindGroupEntry { binding, resource })
            })
            .unzip();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &slots };
        let layout = gpu.device.create_bind_group_layout(&descriptor);
        let bind = |entries: &[wgpu::BindGroupEntry]| {
            let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries };
            gpu.device.create_bind_group(&descriptor)
        };
        let group = bind(&entries);
        entries[slots.len() - 1].resource = Resource::TextureView(&textures[0]);
        Self { group, for_atlas: bind(&entries), layout, globals }
    }
}

fn sampler(gpu: &Gpu, edges: wgpu::AddressMode) -> wgpu::Sampler {
    let mipmap_filter = match gpu.quality {
        Quality::Low => wgpu::MipmapFilterMode::Nearest,
        Quality::High | Quality::Ultra => wgpu::MipmapFilterMode::Linear,
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter,
        anisotropy_clamp: gpu.anisotropy(),
        ..Default::default()
    })
}
