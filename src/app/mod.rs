//! The window and its screens. Each screen is an egui function that owns its state, so the same
//! code runs in a window, in a test and in a screenshot.

#![allow(clippy::disallowed_methods, reason = "screens reach a run only through its journal")]

mod compositor;
mod controls;
mod desk;
pub mod edit;
mod finished;
pub mod fly;
mod fonts;
mod graphics;
mod launch;
mod offscreen;
mod painter;
pub mod review;
mod shell;
mod start;
mod study;
mod theme;
mod window;

pub use desk::Desk;
pub use finished::Finished;
pub use offscreen::Offscreen;
pub use shell::Shell;
pub use window::open;

use crate::mission::Setup;
use crate::scene::Site;

/// What a mission fixes about its pictures.
pub fn site(setup: &Setup) -> Site {
    Site {
        terrain: setup.terrain.clone(),
        weather: setup.weather,
        haze_scale_height_m: setup.models.sight.haze_scale_height_m,
        roads_m: setup.roads_m.clone(),
        runways: setup.runways.clone(),
        clearings_m: setup.actors.iter().map(|actor| actor.position_m.xy()).collect(),
    }
}
