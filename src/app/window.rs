//! The real window.

use std::sync::Arc;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::Shell;
use super::compositor::Compositor;
use crate::render::{Gpu, Quality};

/// Opens a window and shows in it whatever `first` makes, until the user quits. `first` is called
/// only once there is somewhere to draw, so a missing display leaves nothing on disk.
pub fn open<Failure: From<String>>(
    quality: Option<Quality>,
    first: impl FnOnce() -> Result<Shell, Failure>,
) -> Result<Shell, Failure> {
    let events = EventLoop::new().map_err(|_| {
        "there is no display to open a window on\n  help: `talkon run` flies a mission by agent, \
         and needs no window"
            .to_string()
    })?;
    let mut application = Application { quality, first: Some(first), shown: None, failure: None };
    let ended = events.run_app(&mut application);
    match (application.failure, application.shown) {
        (Some(failure), _) => Err(failure),
        // Even if the display was lost, the flight must be written out.
        (None, Some((_, shell))) => Ok(shell),
        (None, None) => Err(format!("the window never opened: {ended:?}").into()),
    }
}

struct Application<First, Failure> {
    quality: Option<Quality>,
    first: Option<First>,
    shown: Option<(Pane, Shell)>,
    failure: Option<Failure>,
}

impl<First, Failure> ApplicationHandler for Application<First, Failure>
where
    First: FnOnce() -> Result<Shell, Failure>,
    Failure: From<String>,
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(first) = self.first.take() else { return };
        let pane = Pane::new(events, self.quality).map_err(Failure::from);
        match pane.and_then(|pane| Ok((pane, first()?))) {
            Ok(shown) => self.shown = Some(shown),
            Err(failure) => {
                self.failure = Some(failure);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((pane, shell)) = &mut self.shown else { return };
        // egui also claims keys that flying needs, so every screen sees every event.
        let _ = pane.input.on_window_event(&pane.window, &event);
        #[expect(clippy::wildcard_enum_match_arm, reason = "another crate's enum")]
        match event {
            WindowEvent::CloseRequested => shell.quit(),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => pane.draw(shell),
            _ => {}
        }
        if shell.wants_to_quit() {
            events.exit();
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        self.shown.iter().for_each(|(pane, _)| pane.window.request_redraw());
    }
}

struct Pane {
    instance: wgpu::Instance,
    /// `None` from when it is lost until it can be made again.
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    compositor: Compositor,
    input: egui_winit::State,
    window: Arc<Window>,
}

impl Pane {
    fn new(events: &ActiveEventLoop, quality: Option<Quality>) -> Result<Self, String> {
        let attributes = Window::default_attributes()
            .with_title("Talkon")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(640, 400));
        let failed = |error: &dyn std::error::Error| format!("cannot open a window: {error}");
        let window = Arc::new(events.create_window(attributes).map_err(|error| failed(&error))?);
        let display = Box::new(events.owned_display_handle());
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
        let surface = instance.create_surface(window.clone()).map_err(|error| failed(&error))?;
        let gpu = Gpu::new(&instance, Some(&surface), quality)?;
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

    fn draw(&mut self, shell: &mut Shell) {
        let Some(frame) = self.next_frame() else {
            return std::thread::sleep(Duration::from_millis(20));
        };
        let input = self.input.take_egui_input(&self.window);
        let target = frame.texture.create_view(&Default::default());
        let composed = self.compositor.compose(input, shell);
        let output = self.compositor.paint(composed, &target);
        self.input.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        self.compositor.graphics.gpu.queue.present(frame);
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
