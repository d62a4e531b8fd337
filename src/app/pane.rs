//! One window, and the surface that is drawn on in it.

use std::sync::Arc;

use egui::Ui;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::compositor::Compositor;
use super::graphics::Graphics;
use crate::render::{Gpu, OwnModels, Quality};

pub struct Pane {
    instance: wgpu::Instance,
    /// `None` from when it is lost until it can be made again.
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    compositor: Compositor,
    pub input: egui_winit::State,
    pub window: Arc<Window>,
}

impl Pane {
    pub fn first(
        events: &ActiveEventLoop,
        quality: Option<Quality>,
        models: OwnModels,
    ) -> Result<Self, String> {
        let display = Box::new(events.owned_display_handle());
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
        let gpu = |surface: &wgpu::Surface| {
            Ok(Gpu { own_models: Arc::new(models), ..Gpu::new(&instance, Some(surface), quality)? })
        };
        Self::new(events, &instance, ("Talkon", [1280, 720], [640, 400]), gpu)
    }

    /// For one of the cockpit's screens. It draws with the same device, and leaves the waiting for
    /// the display to this one.
    pub fn second(&self, events: &ActiveEventLoop) -> Result<Self, String> {
        let gpu = |_: &wgpu::Surface| Ok(self.compositor.graphics.gpu.clone());
        let mut pane =
            Self::new(events, &self.instance, ("Talkon screen", [544, 616], [272, 308]), gpu)?;
        pane.configuration.present_mode = wgpu::PresentMode::AutoNoVsync;
        Ok(pane)
    }

    fn new(
        events: &ActiveEventLoop,
        instance: &wgpu::Instance,
        (title, size, least_size): (&str, [u32; 2], [u32; 2]),
        gpu: impl FnOnce(&wgpu::Surface) -> Result<Gpu, String>,
    ) -> Result<Self, String> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::<u32>::from(size))
            .with_min_inner_size(LogicalSize::<u32>::from(least_size));
        let failed = |error: &dyn std::error::Error| format!("cannot open a window: {error}");
        let window = Arc::new(events.create_window(attributes).map_err(|error| failed(&error))?);
        let surface = instance.create_surface(window.clone()).map_err(|error| failed(&error))?;
        let (gpu, instance) = (gpu(&surface)?, instance.clone());
        let unusable = "the graphics driver cannot draw in this window";
        let mut configuration = surface.get_default_config(&gpu.adapter, 0, 0).ok_or(unusable)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        configuration.format =
            formats.into_iter().find(|one| plain.contains(one)).ok_or(unusable)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let compositor = Compositor::new(gpu, configuration.format);
        let (context, scale) = (compositor.context.clone(), Some(window.scale_factor() as f32));
        let input =
            egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None);
        Ok(Self { instance, surface: Some(surface), configuration, compositor, input, window })
    }

    /// Returns false if there was nothing to draw on.
    pub fn draw(&mut self, show: impl FnMut(&mut Ui, &mut Graphics)) -> bool {
        let Some(frame) = self.next_frame() else { return false };
        let input = self.input.take_egui_input(&self.window);
        let target = frame.texture.create_view(&Default::default());
        let composed = self.compositor.compose(input, show);
        let output = self.compositor.paint(composed, &target);
        self.input.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        self.compositor.graphics.gpu.queue.present(frame);
        true
    }

    /// `None` while the window is hidden or changing size.
    fn next_frame(&mut self) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture as Current;
        let size: (u32, u32) = self.window.inner_size().into();
        let configuration = &mut self.configuration;
        if size.0 == 0 || size.1 == 0 {
            return None;
        }
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let surface = self.surface.as_ref()?;
        if size != (configuration.width, configuration.height) {
            (configuration.width, configuration.height) = size;
            surface.configure(&self.compositor.graphics.gpu.device, configuration);
        }
        match surface.get_current_texture() {
            Current::Success(frame) | Current::Suboptimal(frame) => return Some(frame),
            Current::Timeout | Current::Occluded => {}
            Current::Outdated | Current::Validation => configuration.width = 0,
            // It is dropped first, since a window can have only one.
            Current::Lost => (self.surface, configuration.width) = (None, 0),
        }
        None
    }
}
