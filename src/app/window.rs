//! The real windows, and their events.

use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Fullscreen, WindowId};

use super::Shell;
use super::pane::Pane;
use crate::render::{OwnModels, Quality};

/// Opens a window and shows in it whatever `first` makes, until the user quits. `first` is called
/// only once there is somewhere to draw, so a missing display leaves nothing on disk.
pub fn open<Failure: From<String>>(
    quality: Option<Quality>,
    models: OwnModels,
    first: impl FnOnce() -> Result<Shell, Failure>,
) -> Result<Shell, Failure> {
    let events = EventLoop::new().map_err(|_| {
        "there is no display to open a window on\n  help: `talkon run` flies a mission by agent, \
         and needs no window"
            .to_string()
    })?;
    let mut application = Application {
        quality,
        models,
        first: Some(first),
        shown: None,
        second: None,
        is_full: false,
        failure: None,
    };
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
    models: OwnModels,
    first: Option<First>,
    second: Option<Pane>,
    is_full: bool,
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
        let pane = Pane::first(events, self.quality, std::mem::take(&mut self.models))
            .map_err(Failure::from);
        match pane.and_then(|pane| Ok((pane, first()?))) {
            Ok(shown) => self.shown = Some(shown),
            Err(failure) => {
                self.failure = Some(failure);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some((pane, shell)) = &mut self.shown else { return };
        let mut second = self.second.as_mut().filter(|it| it.window.id() == id);
        let is_main = pane.window.id() == id;
        let is_key =
            matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::ModifiersChanged(_));
        // egui also claims keys that flying needs, so every screen sees every event. The keys fly
        // from either window.
        match &mut second {
            Some(second) if !is_key => _ = second.input.on_window_event(&second.window, &event),
            _ if is_main || is_key => _ = pane.input.on_window_event(&pane.window, &event),
            _ => {}
        }
        match (event, second) {
            (WindowEvent::CloseRequested, Some(_)) => shell.close_window(),
            (WindowEvent::RedrawRequested, Some(second)) => {
                _ = second.draw(|ui, graphics| shell.show_window(ui, graphics))
            }
            _ if !is_main => {}
            (WindowEvent::CloseRequested, _) => shell.quit(),
            (WindowEvent::Destroyed, _) => events.exit(),
            (WindowEvent::RedrawRequested, _)
                if !pane.draw(|ui, graphics| shell.show(ui, graphics)) =>
            {
                std::thread::sleep(Duration::from_millis(20))
            }
            _ => {}
        }
        if shell.wants_to_quit() {
            events.exit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some((pane, shell)) = &mut self.shown else { return };
        let wants_full = shell.desk.settings.full_screen;
        if std::mem::replace(&mut self.is_full, wants_full) != wants_full {
            pane.window.set_fullscreen(wants_full.then_some(Fullscreen::Borderless(None)));
        }
        self.second.take_if(|_| !shell.wants_window());
        if shell.wants_window() && self.second.is_none() {
            self.second = pane.second(events).inspect_err(|_| shell.close_window()).ok();
        }
        [&*pane].into_iter().chain(&self.second).for_each(|pane| pane.window.request_redraw());
    }
}
