//! The passes that take a picture: its shadows, and then the picture itself.

use super::{Contents, World};
use crate::geo::Vec3;
use crate::render::pipelines::{Shader, Switch};
use crate::render::{Band, Picture};

/// `shaders/sky.wgsl` lays a deck of cloud out as this many rings of this many quads.
const CLOUD_VERTICES: u32 = 12 * 16 * 6;
const SKY_VERTICES: u32 = 12 * 30 * 6;
/// `shaders/sky.wgsl` shows no stars in more daylight than this.
const STARS_UNTIL_DAYLIGHT: f32 = 0.2;
const LAMPS_UNTIL_DAYLIGHT: f32 = 0.7;

impl World {
    pub(super) fn cast_shadows(&self, encoder: &mut wgpu::CommandEncoder, contents: &Contents) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(depth(&self.shadow_maps, wgpu::StoreOp::Store)),
            ..Default::default()
        });
        let side = self.shadow_maps.texture().height() as f32;
        pass.set_bind_group(0, &self.bindings.for_painting, &[]);
        pass.set_vertex_buffer(1, contents.instances.slice(..));
        for (cascade, is_near) in contents.cascades.iter().zip([true, false]) {
            let Some(cascade) = cascade else { continue };
            let casts = |(centre_m, radius_m): (Vec3, f64)| cascade.touches(centre_m, radius_m);
            let pipeline =
                |shader| self.pipelines.get(Band::Visible, shader, &[(Switch::Close, is_near)]);
            pass.set_viewport(if is_near { 0.0 } else { side }, 0.0, side, side, 0.0, 1.0);
            pass.set_pipeline(&pipeline(Shader::SolidShadow));
            for (solid, instance) in contents.solids.iter().zip(0..) {
                if solid.shader != Shader::Cockpit && casts(solid.ball_m) {
                    solid.mesh.draw(&mut pass, instance);
                }
            }
            pass.set_pipeline(&pipeline(Shader::TreeShadow));
            let trees = contents.standing.trees.iter().filter(|it| casts(it.ball_m));
            trees.for_each(|stand| stand.mesh.draw(&mut pass, 0));
        }
    }

    /// Near things go first, so that what they hide is never shaded.
    pub(super) fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        contents: &Contents,
        daylight: f32,
        picture: &Picture,
    ) {
        let Contents { band, cascades, standing, .. } = contents;
        let pipeline = |shader, switches: &[_]| self.pipelines.get(*band, shader, switches);
        let is_shadowed = |(centre_m, radius_m): (Vec3, f64)| {
            cascades.iter().flatten().any(|cascade| cascade.touches(centre_m, radius_m))
        };
        let mut pass = begin(encoder, picture);
        pass.set_bind_group(0, &self.bindings.group, &[]);
        draw_blinds(&mut pass, &pipeline(Shader::Blind, &[]), picture);
        pass.set_vertex_buffer(1, contents.instances.slice(..));
        let mut in_use = None;
        let [width, height] = picture.size_px();
        let open_rows = ((picture.open_share * f64::from(height)).ceil() as u32).clamp(1, height);
        for (solid, instance) in contents.solids.iter().zip(0..) {
            pass.set_scissor_rect(
                0,
                0,
                width,
                if solid.shader == Shader::Cockpit { height } else { open_rows },
            );
            let switches = [
                (Switch::Shadowed, is_shadowed(solid.ball_m)),
                (Switch::Skinned, solid.skin.is_some()),
            ];
            if in_use.replace((solid.shader, switches)) != Some((solid.shader, switches)) {
                pass.set_pipeline(&pipeline(solid.shader, &switches));
            }
            pass.set_bind_group(0, solid.skin.as_ref().unwrap_or(&self.bindings.group), &[]);
            solid.mesh.draw(&mut pass, instance);
        }
        pass.set_bind_group(0, &self.bindings.group, &[]);
        pass.set_scissor_rect(0, 0, width, open_rows);
        pass.set_pipeline(&pipeline(Shader::Tree, &[]));
        standing.trees.iter().for_each(|stand| stand.mesh.draw(&mut pass, 0));
        if self.site.weather.cloud.is_some_and(|layer| layer.gaps.is_none()) {
            pass.set_pipeline(&pipeline(Shader::Deck, &[]));
            pass.draw(0..CLOUD_VERTICES, 0..1);
        }
        self.chunks.draw(&mut pass, &contents.ground, pipeline, is_shadowed);
        pass.set_pipeline(&pipeline(
            Shader::Sky,
            &[(Switch::Stars, daylight < STARS_UNTIL_DAYLIGHT)],
        ));
        pass.draw(0..SKY_VERTICES, 0..1);
        let has_shadows = cascades.iter().any(Option::is_some);
        let [of_mission, of_land] = [&standing.paving[..1], &standing.paving[1..]];
        for (paving, is_water, has_runways) in
            [(of_land, true, false), (of_mission, false, true), (of_land, false, false)]
        {
            let switches = [
                (Switch::Shadowed, has_shadows),
                (Switch::Water, is_water),
                (Switch::Runways, has_runways),
            ];
            pass.set_pipeline(&pipeline(Shader::Paving, &switches));
            paving.iter().for_each(|it| it.draw(&mut pass, is_water));
        }
        let is_lit = daylight < LAMPS_UNTIL_DAYLIGHT && !matches!(band, Band::Infrared(_));
        if let Some(lamps) = self.lamps.as_ref().filter(|_| is_lit) {
            pass.set_pipeline(&pipeline(Shader::Lamp, &[]));
            lamps.draw(&mut pass, 0);
        }
        pass.set_pipeline(&pipeline(Shader::Sprite, &[]));
        pass.set_vertex_buffer(0, contents.quads.0.slice(..));
        pass.draw(0..contents.quads.1, 0..1);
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
        depth_stencil_attachment: Some(depth(&picture.depth, wgpu::StoreOp::Discard)),
        ..Default::default()
    })
}

fn depth(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
