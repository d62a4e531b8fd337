//! Paints egui's meshes with wgpu.
//!
//! egui-wgpu does this too, but its shader holds five more texture reads behind a uniform
//! branch. A software renderer runs them all for every pixel, which halves the frame rate.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ClippedPrimitive, ImageDelta, Mesh, Primitive, WHITE_UV};
use egui::{ImageData, Rect, TextureId, Vec2};

use super::warp::{Corner, Warp};
use crate::render::{Batch, Gpu, Stream};

/// A smaller triangle does not repay a change of pipeline.
const LEAST_PLAIN_POINTS: f32 = 1500.0;

#[derive(Clone, Copy, PartialEq)]
enum Brush {
    /// Blends in one of egui's own textures.
    Textured,
    /// Blends in a colour, at a third of the cost on a software renderer.
    Plain,
    /// For pictures of the world, which are opaque.
    Covering,
}

pub struct Painter {
    layout: wgpu::BindGroupLayout,
    /// One for each brush.
    pipelines: [wgpu::RenderPipeline; 3],
    textures: HashMap<TextureId, (wgpu::TextureView, wgpu::BindGroup)>,
    /// Every mesh of a frame as one. Its memory is kept from frame to frame.
    joined: (Vec<Corner>, Vec<u32>),
    vertices: Stream,
    indices: Stream,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("painter.wgsl"));
        let texture = wgpu::BindingType::Texture {
            sample_type: Default::default(),
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let entries =
            [(0, texture), (1, sampler)].map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty,
                count: None,
            });
        let layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let blending = wgpu::ColorTargetState { blend, ..format.into() };
        let covering =
            if gpu.quality.smooths_edges() { "smoothing_fragment" } else { "textured_fragment" };
        let brushes = [
            ("textured_fragment", blending.clone()),
            ("plain_fragment", blending),
            (covering, format.into()),
        ];
        Self {
            pipelines: brushes.map(|(name, target)| pipeline(gpu, &module, &layout, name, target)),
            layout,
            textures: HashMap::new(),
            joined: Default::default(),
            vertices: Stream::default(),
            indices: Stream::default(),
        }
    }

    pub fn bind(
        &mut self,
        gpu: &Gpu,
        id: TextureId,
        view: &wgpu::TextureView,
        filter: wgpu::FilterMode,
    ) {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };
        self.textures.insert(id, (view.clone(), gpu.device.create_bind_group(&descriptor)));
    }

    pub fn update(&mut self, gpu: &Gpu, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        let [width, height] = image.resolution().map(|side| side as u32);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        if change.is_whole() {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            });
            self.bind(gpu, id, &texture.create_view(&Default::default()), wgpu::FilterMode::Linear);
        }
        let Some((view, _)) = self.textures.get(&id) else { return };
        let [x, y] = change.pos.unwrap_or_default().map(|at| at as u32);
        let to = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..view.texture().as_image_copy()
        };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        gpu.queue.write_texture(to, image.as_raw(), layout, size);
    }

    pub fn free(&mut self, id: TextureId) {
        self.textures.remove(&id);
    }

    pub fn paint(
        &mut self,
        batch: &mut Batch,
        target: &wgpu::TextureView,
        jobs: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let size_px = Vec2::new(target.texture().width() as f32, target.texture().height() as f32);
        let ((vertices, indices), mut draws) = (&mut self.joined, Vec::new());
        vertices.clear();
        indices.clear();
        let scale = Vec2::splat(pixels_per_point) / size_px;
        let mut warp: Option<Warp> = None;
        for job in jobs {
            let mesh = match &job.primitive {
                Primitive::Mesh(mesh) => mesh,
                Primitive::Clear(_) => continue,
                Primitive::Callback(mark) => {
                    warp = mark.callback.downcast_ref().copied();
                    continue;
                }
            };
            let clipped = warp.map(|_| Warp::clipped(mesh, job.clip_rect));
            let mesh = clipped.as_ref().unwrap_or(mesh);
            let clip = (warp.map_or(job.clip_rect, |warp| warp.view) * pixels_per_point)
                .intersect(Rect::from_min_size(egui::Pos2::ZERO, size_px));
            if !clip.is_positive() {
                continue;
            }
            let (first, base) = (indices.len() as u32, vertices.len() as u32);
            indices.extend(mesh.indices.iter().map(|index| index + base));
            vertices.extend(mesh.vertices.iter().map(|one| Corner::new(one, warp.as_ref(), scale)));
            draws.push((mesh.texture_id, clip, first, strokes(mesh)));
        }
        let (vertices, indices) =
            (self.vertices.write(batch, vertices), self.indices.write(batch, indices));
        let mut pass = batch.encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    ..Default::default()
                },
            })],
            ..Default::default()
        });
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (id, clip, first, strokes) in draws {
            let Some((_, group)) = self.textures.get(&id) else { continue };
            let [left, top, right, bottom] =
                [clip.min.x, clip.min.y, clip.max.x, clip.max.y].map(|at| at.round() as u32);
            pass.set_scissor_rect(left, top, right - left, bottom - top);
            pass.set_bind_group(0, group, &[]);
            for (brush, range) in strokes {
                pass.set_pipeline(&self.pipelines[brush as usize]);
                pass.draw_indexed(first + range.start..first + range.end, 0, 0..1);
            }
        }
    }
}

/// Cuts a mesh's indices into runs that one brush can paint.
fn strokes(mesh: &Mesh) -> Vec<(Brush, Range<u32>)> {
    let whole = 0..mesh.indices.len() as u32;
    match mesh.texture_id {
        TextureId::User(_) => return vec![(Brush::Covering, whole)],
        // The first is the fonts', where every plain shape reads one white texel.
        TextureId::Managed(1..) => return vec![(Brush::Textured, whole)],
        TextureId::Managed(0) => {}
    }
    let mut strokes: Vec<(Brush, Range<u32>)> = Vec::new();
    for (corners, at) in mesh.indices.as_chunks::<3>().0.iter().zip(whole.step_by(3)) {
        let corner = |which: usize| &mesh.vertices[corners[which] as usize];
        let is_large = || {
            let (along, across) = (corner(1).pos - corner(0).pos, corner(2).pos - corner(0).pos);
            (along.x * across.y - along.y * across.x).abs() > 2.0 * LEAST_PLAIN_POINTS
        };
        let was_plain = matches!(strokes.last(), Some((Brush::Plain, _)));
        let plain = (was_plain || is_large()) && (0..3).all(|which| corner(which).uv == WHITE_UV);
        match strokes.last_mut() {
            Some((_, range)) if plain == was_plain => range.end += 3,
            _ => strokes.push((if plain { Brush::Plain } else { Brush::Textured }, at..at + 3)),
        }
    }
    strokes
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    bindings: &wgpu::BindGroupLayout,
    fragment: &str,
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(bindings)],
        ..Default::default()
    });
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("egui"),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Corner>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Unorm8x4],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
