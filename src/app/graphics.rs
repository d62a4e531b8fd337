//! Joins egui to wgpu: runs one frame of a screen and paints it into a texture.

use egui::epaint::TextShape;
use egui::{Color32, FullOutput, Pos2, RawInput, Rect, Shape, TextureId, pos2};
use strum::EnumCount;

use super::painter::Painter;
use super::{Shell, theme};
use crate::displays::Glass;
use crate::geo::{Vec2, Vec3};
use crate::render::{Batch, Gpu, Image, Picture, Quality, Shot, World};
use crate::scene::{Camera, Scene};

/// On the low preset, a larger window gets the same number of pixels of the world, stretched.
const MOST_LOW_PIXELS: f32 = 1280.0 * 720.0;

/// What a screen needs in order to show pictures of the world.
pub struct Graphics {
    pub gpu: Gpu,
    batch: Batch,
    painter: Painter,
    monitors: [Option<(Picture, wgpu::FilterMode)>; Monitor::COUNT],
    /// In this frame's pictures.
    triangles: usize,
}

/// A picture's place on the screen, and the camera that took it.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub screen: Rect,
    pub camera: Camera,
}

impl Viewport {
    pub fn project(&self, direction: Vec3) -> Option<Pos2> {
        let point = self.camera.project(direction)?.cast::<f32>() * self.screen.height() / 2.0;
        Some(self.screen.center() + egui::vec2(point.x, point.y))
    }

    pub fn direction_through(&self, point: Pos2) -> Vec3 {
        let offset = (point - self.screen.center()) * 2.0 / self.screen.height();
        self.camera.direction_through(Vec2::new(offset.x.into(), offset.y.into()))
    }

    /// For symbols that are fixed to the camera.
    pub fn glass(self) -> Glass {
        Glass {
            eye_m: self.camera.position_m,
            attitude: self.camera.attitude,
            project: Box::new(move |direction| self.project(direction)),
            points_per_rad: self.camera.focal_length() as f32 * self.screen.height() / 2.0,
        }
    }
}

/// Each can hold one picture in a frame.
#[derive(Clone, Copy, strum::EnumCount)]
pub enum Monitor {
    World,
    Flir,
}

/// One picture for a screen to show.
pub struct Feed<'a> {
    pub monitor: Monitor,
    pub scene: &'a Scene,
    pub shot: Shot,
    pub screen: Rect,
    /// The camera has no more rows of pixels than this.
    pub most_rows: f32,
    /// Parts of the screen that something opaque will be painted over.
    pub covered: &'a [Rect],
}

impl<'a> Feed<'a> {
    pub fn new(monitor: Monitor, scene: &'a Scene, shot: Shot, screen: Rect) -> Self {
        Self { monitor, scene, shot, screen, most_rows: f32::MAX, covered: &[] }
    }
}

impl Graphics {
    pub fn show(&mut self, painter: &egui::Painter, world: &mut World, feed: &Feed) -> Viewport {
        let size_px = self.size_px(feed, painter.pixels_per_point());
        let texture = TextureId::User(feed.monitor as u64);
        let slot = &mut self.monitors[feed.monitor as usize];
        // Unless it is stretched or smoothed it needs no filter, and is copied in half the time.
        let spare_px = feed.screen.size() * painter.pixels_per_point()
            - egui::Vec2::from(size_px.map(|side| side as f32));
        let filter = match spare_px.length() < 0.01 && !self.gpu.quality.smooths_edges() {
            true => wgpu::FilterMode::Nearest,
            false => wgpu::FilterMode::Linear,
        };
        slot.take_if(|(picture, bound)| picture.size_px() != size_px || *bound != filter);
        let (picture, _) = slot.get_or_insert_with(|| {
            let picture = Picture::new(&self.gpu, size_px);
            self.painter.bind(&self.gpu, texture, picture.view(), filter);
            (picture, filter)
        });
        let scale = egui::Vec2::from(size_px.map(|side| side as f32)) / feed.screen.size();
        let unseen = feed.covered.iter().map(|part| {
            let [low, high] = [part.min, part.max].map(|corner| (corner - feed.screen.min) * scale);
            [low.x.ceil(), low.y.ceil(), high.x, high.y].map(|at_px| at_px as u32)
        });
        picture.unseen_px = unseen.collect();
        self.triangles += world.draw(&mut self.batch, feed.scene, &feed.shot, picture);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture, feed.screen, whole, Color32::WHITE);
        Viewport { screen: feed.screen, camera: feed.shot.camera }
    }

    fn size_px(&self, feed: &Feed, pixels_per_point: f32) -> [u32; 2] {
        let full = feed.screen.size() * pixels_per_point;
        let affordable = match self.gpu.quality {
            Quality::Low => (MOST_LOW_PIXELS / (full.x * full.y)).sqrt(),
            Quality::High | Quality::Ultra => 1.0,
        };
        let size = full * affordable.min(feed.most_rows / full.y).min(1.0);
        [size.x, size.y].map(|side| (side.round() as u32).max(1))
    }
}

pub struct Stage {
    pub context: egui::Context,
    pub graphics: Graphics,
}

impl Stage {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let (batch, painter) = (Batch::new(&gpu), Painter::new(&gpu, format));
        let context = egui::Context::default();
        theme::apply(&context);
        Self {
            context,
            graphics: Graphics { gpu, batch, painter, monitors: Default::default(), triangles: 0 },
        }
    }

    /// Runs the screen, which records its pictures of the world.
    pub fn compose(&mut self, input: RawInput, shell: &mut Shell) -> FullOutput {
        self.graphics.triangles = 0;
        self.context.run_ui(input, |ui| shell.show(ui, &mut self.graphics))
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

/// A window with no display behind it, and a clock that moves only when told to.
pub struct Offscreen {
    stage: Stage,
    picture: Picture,
    time_s: f64,
    texts: Vec<TextShape>,
    /// They land on the window in the next frame.
    pub dropped_files: Vec<egui::DroppedFileHandle>,
}

impl Offscreen {
    pub fn new(gpu: Gpu, size_px: [u32; 2]) -> Self {
        let picture = Picture::new(&gpu, size_px);
        let stage = Stage::new(gpu, Picture::FORMAT);
        Self { stage, picture, time_s: 0.0, texts: Vec::new(), dropped_files: Vec::new() }
    }

    /// Submits one frame, without waiting for it to be drawn.
    pub fn frame(&mut self, shell: &mut Shell, elapsed_s: f64, events: Vec<egui::Event>) {
        self.time_s += elapsed_s;
        let size = egui::Vec2::from(self.picture.size_px().map(|side| side as f32));
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(
                Pos2::ZERO,
                size / self.stage.context.zoom_factor(),
            )),
            time: Some(self.time_s),
            events,
            dropped_files: std::mem::take(&mut self.dropped_files),
            ..Default::default()
        };
        let output = self.stage.compose(input, shell);
        self.texts.clear();
        self.texts.extend(output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.clone()),
            _ => None,
        }));
        self.stage.paint(output, self.picture.view());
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
        self.stage.graphics.triangles
    }

    pub fn image(&self) -> Result<Image, wgpu::MapRangeError> {
        self.picture.read(&self.stage.graphics.gpu)
    }
}
