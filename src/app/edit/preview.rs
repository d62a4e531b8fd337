//! The mission's first instant in three dimensions, seen from round the chosen part.

use std::sync::Arc;

use egui::{Sense, Ui};

use super::footprints::Footprint;
use super::map::{hint, symbols};
use super::parts::Part;
use crate::app::graphics::{Feed, Graphics, Monitor};
use crate::geo::{Seed, Vec2, Vec3, level_direction};
use crate::mission::Setup;
use crate::render::{Band, Shot, World};
use crate::run::Run;
use crate::scene::{Camera, Scene};

pub struct Preview {
    built: Option<(Arc<Setup>, World, Scene)>,
    bearing_rad: f64,
    elevation_rad: f64,
    range_m: f64,
}

impl Default for Preview {
    fn default() -> Self {
        Self { built: None, bearing_rad: 3.6, elevation_rad: 0.38, range_m: 700.0 }
    }
}

impl Preview {
    pub fn show(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        setup: &Arc<Setup>,
        footprints: &[Footprint],
        chosen: Option<&Part>,
        otherwise_m: Vec2,
    ) {
        self.steer(ui);
        let place_m = |part: &Part| {
            let mut actors = setup.actors.iter();
            let actor = actors.find(|actor| actor.brief.unit.group == part.name.trim());
            let footprint = || footprints.iter().find(|footprint| footprint.part == *part);
            let on_ground = || Some(setup.terrain.on_ground(footprint()?.points_m[0]));
            actor.map(|actor| actor.position_m).or_else(on_ground)
        };
        let focus_m = chosen.and_then(place_m).unwrap_or(setup.terrain.on_ground(otherwise_m));
        let (up, out) = self.elevation_rad.sin_cos();
        let way = level_direction(self.bearing_rad) * out + Vec3::z() * up;
        let mut eye_m = focus_m + way * self.range_m;
        eye_m.z = eye_m.z.max(setup.terrain.height_m(eye_m.xy()) + 5.0);

        self.built.take_if(|(built, ..)| !Arc::ptr_eq(built, setup));
        let (_, world, scene) = self.built.get_or_insert_with(|| {
            let world = World::new(&graphics.gpu, crate::app::site(setup));
            let scene = Scene::new(world.site(), &Run::new(setup.clone(), Seed(1)).frame());
            (setup.clone(), world, scene)
        });
        let camera = Camera::looking_at(eye_m, focus_m, 0.8);
        let (shot, screen) =
            (Shot { camera, band: Band::Visible, hidden_body: None }, ui.max_rect());
        let feed = Feed::new(Monitor::World, scene, shot, screen);
        let painter = ui.painter_at(screen);
        let viewport = graphics.show(&painter, world, &feed);
        for footprint in footprints {
            if let Some(at) =
                place_m(&footprint.part).and_then(|at_m| viewport.project(at_m - eye_m))
            {
                symbols::flag(&painter, at, footprint, chosen == Some(&footprint.part));
            }
        }
        hint(
            &painter,
            screen,
            "Drag to orbit, scroll to zoom. Choose a part on the left to go to it.",
        );
    }

    fn steer(&mut self, ui: &Ui) {
        let response = ui.interact(ui.max_rect(), ui.scope_id().with("preview"), Sense::DRAG);
        let drag = response.drag_delta() / 200.0;
        self.bearing_rad += f64::from(drag.x);
        self.elevation_rad = (self.elevation_rad + f64::from(drag.y)).clamp(0.02, 1.5);
        if response.hovered() {
            let scroll = f64::from(ui.input(|input| input.smooth_scroll_delta.y));
            self.range_m = (self.range_m * (-scroll / 250.0).exp()).clamp(20.0, 60_000.0);
        }
    }
}
