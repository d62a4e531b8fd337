//! Joins egui to wgpu: runs one frame of a screen and paints it into a texture.

use egui::{FullOutput, RawInput, Ui};

use super::graphics::Graphics;
use super::theme;
use crate::render::Gpu;

pub struct Compositor {
    pub context: egui::Context,
    pub graphics: Graphics,
}

impl Compositor {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        Self { context, graphics: Graphics::new(gpu, format) }
    }

    /// Runs the screen, which records its pictures of the world.
    pub fn compose(
        &mut self,
        input: RawInput,
        mut show: impl FnMut(&mut Ui, &mut Graphics),
    ) -> FullOutput {
        self.graphics.triangles = 0;
        self.context.run_ui(input, |ui| show(ui, &mut self.graphics))
    }

    pub fn paint(
        &mut self,
        mut output: FullOutput,
        target: &wgpu::TextureView,
    ) -> egui::PlatformOutput {
        let Graphics { gpu, batch, painter, .. } = &mut self.graphics;
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| painter.update(gpu, id, change));
        }
        let jobs = self.context.tessellate(output.shapes, output.pixels_per_point);
        painter.paint(batch, target, &jobs, output.pixels_per_point);
        batch.submit();
        output.textures_delta.free.drain().for_each(|id| painter.free(id));
        output.platform_output
    }
}
