//! The one bind group that every shader shares, in the order of `shaders/common.wgsl`.

use super::globals::Globals;
use super::land::{Atlas, Cover, foliage};
use super::{Gpu, Quality, noise, shadows};

/// The slot of the fields' pattern, which a model that has a picture of its own takes over.
const SKIN: usize = 6;
const ATLAS: usize = 7;
const SHADOWS: usize = 10;

pub struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    /// The same without the atlas and the shadow maps, which cannot be read while they are drawn.
    pub for_painting: wgpu::BindGroup,
    pub globals: wgpu::Buffer,
    pub relief: wgpu::TextureView,
    resources: Vec<Resource>,
}

#[derive(Clone)]
enum Resource {
    Globals(wgpu::Buffer),
    Sampler(wgpu::Sampler, wgpu::SamplerBindingType),
    Texture(wgpu::TextureView),
    Depths(wgpu::TextureView),
}

impl Bindings {
    pub fn new(
        gpu: &Gpu,
        cover: &Cover,
        atlas: &Atlas,
        [sky, shadows]: [&wgpu::TextureView; 2],
    ) -> Self {
        use wgpu::SamplerBindingType::{Comparison, Filtering};
        let globals = gpu.blank_buffer(wgpu::BufferUsages::UNIFORM, size_of::<Globals>() as u64);
        let relief = cover.relief.upload(gpu);
        let comparing = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let resources = vec![
            Resource::Globals(globals.clone()),
            Resource::Sampler(sampler(gpu, wgpu::AddressMode::ClampToEdge), Filtering),
            Resource::Sampler(sampler(gpu, wgpu::AddressMode::Repeat), Filtering),
            Resource::Texture(relief.clone()),
            Resource::Texture(cover.growth.upload(gpu)),
            Resource::Texture(cover.detail.upload(gpu)),
            Resource::Texture(noise::fields().upload(gpu)),
            Resource::Texture(atlas.view.clone()),
            Resource::Texture(sky.clone()),
            Resource::Texture(foliage().upload(gpu)),
            Resource::Depths(shadows.clone()),
            Resource::Sampler(comparing, Comparison),
        ];
        let slots =
            resources.iter().zip(0..).map(|(resource, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: resource.kind(),
                count: None,
            });
        let descriptor =
            wgpu::BindGroupLayoutDescriptor { label: None, entries: &Vec::from_iter(slots) };
        let layout = gpu.device.create_bind_group_layout(&descriptor);
        let mut unread = resources.clone();
        unread[ATLAS] = Resource::Texture(relief.clone());
        unread[SHADOWS] = Resource::Depths(shadows::maps(gpu, 1));
        let [group, for_painting] = [&resources, &unread].map(|it| bind(gpu, &layout, it));
        Self { layout, group, for_painting, globals, relief, resources }
    }

    pub fn with_skin(&self, gpu: &Gpu, skin: wgpu::TextureView) -> wgpu::BindGroup {
        let mut resources = self.resources.clone();
        resources[SKIN] = Resource::Texture(skin);
        bind(gpu, &self.layout, &resources)
    }
}

impl Resource {
    fn kind(&self) -> wgpu::BindingType {
        let texture = |sample_type, view_dimension| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        match self {
            Self::Globals(_) => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Self::Sampler(_, kind) => wgpu::BindingType::Sampler(*kind),
            Self::Texture(_) => texture(Default::default(), wgpu::TextureViewDimension::D2),
            Self::Depths(_) => {
                texture(wgpu::TextureSampleType::Depth, wgpu::TextureViewDimension::D2)
            }
        }
    }
}

fn bind(gpu: &Gpu, layout: &wgpu::BindGroupLayout, resources: &[Resource]) -> wgpu::BindGroup {
    let entries = resources.iter().zip(0..).map(|(resource, binding)| {
        let resource = match resource {
            Resource::Globals(buffer) => buffer.as_entire_binding(),
            Resource::Sampler(sampler, _) => wgpu::BindingResource::Sampler(sampler),
            Resource::Texture(view) | Resource::Depths(view) => {
                wgpu::BindingResource::TextureView(view)
            }
        };
        wgpu::BindGroupEntry { binding, resource }
    });
    let entries = &Vec::from_iter(entries);
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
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
