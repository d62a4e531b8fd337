//! Pictures of the world, drawn into a screen.

use egui::{Color32, Pos2, Rect, TextureId, pos2};
use strum::EnumCount;

use super::painter::Painter;
use crate::displays::Glass;
use crate::displays::chart;
use crate::geo::{Vec2, Vec3};
use crate::render::{Batch, Gpu, Picture, Quality, Shot, World};
use crate::scene::{Camera, Scene};
use crate::terrain::Terrain;

/// On the low preset, a larger window gets the same number of pixels of the world, stretched.
const MOST_LOW_PIXELS: f32 = 1280.0 * 720.0;

/// What a screen needs in order to show pictures of the world.
pub struct Graphics {
    pub gpu: Gpu,
    pub batch: Batch,
    pub painter: Painter,
    monitors: [Option<(Picture, wgpu::FilterMode)>; Monitor::COUNT],
    /// In this frame's pictures.
    pub triangles: usize,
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

    pub fn ground_at(&self, point: Pos2, terrain: &Terrain) -> Option<Vec3> {
        let eye_m = self.camera.position_m;
        terrain.first_hit(eye_m, eye_m + self.direction_through(point) * 60_000.0)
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
    /// As in `Picture`.
    pub open_share: f64,
}

impl<'a> Feed<'a> {
    pub fn new(monitor: Monitor, scene: &'a Scene, shot: Shot, screen: Rect) -> Self {
        Self { monitor, scene, shot, screen, most_rows: f32::MAX, covered: &[], open_share: 1.0 }
    }
}

impl Graphics {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let (batch, painter) = (Batch::new(&gpu), Painter::new(&gpu, format));
        Self { gpu, batch, painter, monitors: Default::default(), triangles: 0 }
    }

    pub fn show(&mut self, painter: &egui::Painter, world: &mut World, feed: &Feed) -> Viewport {
        let size_px = self.size_px(feed, painter.pixels_per_point());
        let texture = TextureId::User(feed.monitor as u64);
        let slot = &mut self.monitors[feed.monitor as usize];
        // Unless it is stretched or smoothed it needs no filter, and is copied in half the time.
        let spare_px = feed.screen.size() * painter.pixels_per_point()
            - egui::Vec2::from(size_px.map(|side| side as f32));
        let is_square_on = !feed.shot.is_infrared();
        let filter =
            match spare_px.length() < 0.01 && is_square_on && !self.gpu.quality.smooths_edges() {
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
        (picture.unseen_px, picture.open_share) = (unseen.collect(), feed.open_share);
        self.triangles += world.draw(&mut self.batch, feed.scene, &feed.shot, picture);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture, feed.screen, whole, Color32::WHITE);
        chart::credit(painter, feed.screen, world.site().terrain.land());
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
