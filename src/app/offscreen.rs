//! Runs the screens with no window, for tests and screenshots.

use egui::epaint::TextShape;
use egui::{Pos2, RawInput, Rect, Shape};

use super::compositor::Compositor;
use super::shell::Shell;
use crate::render::{Gpu, Image, Picture};

/// A window with no display behind it, and a clock that moves only when told to.
pub struct Offscreen {
    compositor: Compositor,
    picture: Picture,
    time_s: f64,
    texts: Vec<TextShape>,
    /// They land on the window in the next frame.
    pub dropped_files: Vec<egui::DroppedFileHandle>,
}

impl Offscreen {
    pub fn new(gpu: Gpu, size_px: [u32; 2]) -> Self {
        let picture = Picture::new(&gpu, size_px);
        let compositor = Compositor::new(gpu, Picture::FORMAT);
        Self { compositor, picture, time_s: 0.0, texts: Vec::new(), dropped_files: Vec::new() }
    }

    /// Submits one frame, without waiting for it to be drawn.
    pub fn frame(&mut self, shell: &mut Shell, elapsed_s: f64, events: Vec<egui::Event>) {
        self.time_s += elapsed_s;
        let size = egui::Vec2::from(self.picture.size_px().map(|side| side as f32));
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(
                Pos2::ZERO,
                size / self.compositor.context.zoom_factor(),
            )),
            time: Some(self.time_s),
            events,
            dropped_files: std::mem::take(&mut self.dropped_files),
            ..Default::default()
        };
        let output = self.compositor.compose(input, |ui, graphics| shell.show(ui, graphics));
        self.texts.clear();
        #[expect(clippy::wildcard_enum_match_arm, reason = "another crate's enum")]
        self.texts.extend(output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.clone()),
            _ => None,
        }));
        self.compositor.paint(output, self.picture.view());
    }

    /// The middle of the first text in the last frame that begins with these words.
    pub fn find(&self, words: &str) -> Option<Pos2> {
        let text = self.texts.iter().find(|text| text.galley.text().starts_with(words))?;
        Some(text.visual_bounding_rect().center())
    }

    /// Every text in the last frame, and where it is.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.texts.iter().map(|text| (text.galley.text(), text.visual_bounding_rect()))
    }

    /// In the last frame's pictures of the world.
    pub fn triangles(&self) -> usize {
        self.compositor.graphics.triangles
    }

    pub fn image(&self) -> Result<Image, wgpu::MapRangeError> {
        self.picture.read(&self.compositor.graphics.gpu)
    }
}
