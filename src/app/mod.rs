//! The window and its screens. Each screen is an egui function that owns its state, so the same
//! code runs in a window, in a test and in a screenshot.

#![allow(clippy::disallowed_methods, reason = "screens reach a run only through its journal")]

mod answer;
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
mod pane;
pub mod review;
pub mod settings;
mod settings_screen;
mod shell;
mod start;
mod study;
mod theme;
mod warp;
mod window;

pub use desk::Desk;
pub use finished::Finished;
pub use offscreen::Offscreen;
pub use shell::Shell;
pub use window::open;

use std::sync::Arc;

use crate::geo::Vec2;
use crate::mission::Setup;
use crate::record::Scenery;
use crate::scene::Site;
use crate::terrain::Terrain;

/// What a mission fixes about its pictures.
pub fn site(setup: &Setup) -> Site {
    site_of(&Scenery::new(setup), setup.terrain.clone(), &setup.roads_m)
}

fn site_of(scenery: &Scenery, terrain: Arc<Terrain>, roads_m: &[Vec<Vec2>]) -> Site {
    Site {
        terrain,
        weather: scenery.weather,
        haze_scale_height_m: scenery.haze_scale_height_m,
        flir_haze_penetration: scenery.flir_haze_penetration,
        flir_smoke_opacity: scenery.flir_smoke_opacity,
        roads_m: roads_m.to_vec(),
        runways: scenery.runways.clone(),
    }
}
