//! The whole terrain, shaded once from above.
//!
//! Distant ground is mostly triangles of a few pixels, and a software renderer shades 16 pixels
//! for each block that one touches. With the atlas it reads one texture there in place of four.

use nalgebra::Vector3;

use super::cover::SIZE;
use crate::render::{Gpu, Picture};

/// It is painted again when the sun has moved by about this many radians.
const STALE_AT: f32 = 0.08;

pub struct Atlas {
    pub view: wgpu::TextureView,
    /// The `Globals::sunshine` that it was painted in.
    sunshine: Option<Vector3<f32>>,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let side = SIZE as u32;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: side.ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Picture::FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        Self { view: texture.create_view(&Default::default()), sunshine: None }
    }

    pub fn forget(&mut self) {
        self.sunshine = None;
    }

    /// Paints every level, unless they were painted in much the same light.
    pub fn refresh(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &wgpu::RenderPipeline,
        bindings: &wgpu::BindGroup,
        sunshine: Vector3<f32>,
    ) {
        if self.sunshine.is_some_and(|painted| (painted - sunshine).norm() < STALE_AT) {
            return;
        }
        self.sunshine = Some(sunshine);
        for base_mip_level in 0..self.view.texture().mip_level_count() {
            let level = self.view.texture().create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &level,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations::default(),
                })],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
