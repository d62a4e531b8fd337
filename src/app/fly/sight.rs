//! Puts together one view of the world, with all that is seen over it.

use egui::{Color32, Mesh, Pos2, Rect, Ui, vec2};

use super::instruments::Studio;
use super::viewer::{CameraView, Viewer};
use crate::app::graphics::{Feed, Monitor, Viewport};
use crate::render::{Band, Shot};
use crate::scene::{Camera, Node, PILOT_EYE_M, Scene, Site, panel};
use crate::seat::{Class, Shown};
use crate::sim::{BodyFrame, Frame};

/// Sight begins to narrow at the first, and would be gone at the second.
const GREYING_G: [f64; 2] = [5.5, 9.0];
const BINOCULARS_FROM: f64 = 3.0;
const GREYING_S: f64 = 3.0;

/// With the cockpit in it, if that is where the view is from.
pub fn scene(site: &Site, frame: &Frame, seat: usize, percept: &Shown, view: CameraView) -> Scene {
    let mut scene = Scene::new(site, frame);
    if view == CameraView::Seat && percept.cockpit.is_some() {
        let own = scene.nodes.iter_mut().filter(|node| node.body == Some(seat));
        own.for_each(|node| node.joints.is_seen_from_inside = true);
        scene.nodes.insert(0, Node::cockpit(seat, &frame.bodies[seat]));
    }
    scene
}

/// `None` if the FLIR fills the view.
pub fn world(
    ui: &Ui,
    studio: &mut Studio,
    monitor: Monitor,
    (viewer, camera): (&Viewer, Camera),
    covered: &[Rect],
) -> Option<Viewport> {
    if viewer.view == CameraView::Flir && studio.percept.cockpit.is_some() {
        return None;
    }
    // Nobody on foot sees their own head.
    let is_inside = !viewer.view.is_observers() && studio.own.class == Class::Person;
    let shot = Shot { camera, band: viewer.band(), hidden_body: is_inside.then_some(studio.seat) };
    let is_in_cockpit = viewer.view == CameraView::Seat && studio.percept.cockpit.is_some();
    let open_share = is_in_cockpit
        .then(|| above_panel(Viewport { screen: ui.max_rect(), camera }, studio.own))
        .flatten();
    let feed = Feed {
        covered,
        open_share: open_share.unwrap_or(1.0),
        ..Feed::new(monitor, studio.scene, shot, ui.max_rect())
    };
    let viewport = studio.graphics.show(ui.painter(), studio.world, &feed);
    let has_eyepiece =
        shot.band == Band::Intensified || is_inside && viewer.zoom >= BINOCULARS_FROM;
    if has_eyepiece && studio.percept.cockpit.is_none() {
        tunnel(ui, [0.62, 0.72], Color32::from_gray(6));
    }
    Some(viewport)
}

/// The share of the view that shows the outside, if the panel spans the whole of its width.
fn above_panel(viewport: Viewport, own: &BodyFrame) -> Option<f64> {
    const MARGIN: f32 = 12.0;
    let (view, eye_m) = (viewport.screen, viewport.camera.position_m);
    let rim = panel::both_halves(panel::RIM);
    let seen = |at| {
        viewport.project(
            own.position_m + own.attitude * (PILOT_EYE_M + panel::point_m(at, 0.0)) - eye_m,
        )
    };
    let rim: Vec<Pos2> = rim.map(seen).collect::<Option<_>>()?;
    let (first, last) = (
        rim.iter().rposition(|it| it.x < view.left())?,
        rim.iter().position(|it| it.x > view.right())?,
    );
    let lowest = rim.get(first..=last)?.iter().map(|it| it.y).reduce(f32::max)?;
    Some(f64::from((lowest + MARGIN - view.top()) / view.height()).clamp(0.01, 1.0))
}

/// How far a pilot's sight has failed under load, from 0 to 1. It changes only the picture.
#[derive(Default)]
pub struct GreyOut(f64);

impl GreyOut {
    pub fn follow(&mut self, percept: &Shown, elapsed_s: f64) {
        let load_g = percept.cockpit.as_ref().map_or(1.0, |it| it.flight.load_g);
        let lasting = ((load_g - GREYING_G[0]) / (GREYING_G[1] - GREYING_G[0])).clamp(0.0, 1.0);
        self.0 += (lasting - self.0) * (1.0 - (-elapsed_s / GREYING_S).exp());
    }

    pub fn paint(&self, ui: &Ui) {
        let lost = self.0 as f32;
        if lost > 0.02 {
            let grey = Color32::from_gray(14).gamma_multiply((3.0 * lost).min(1.0));
            tunnel(ui, [0.7 * (1.0 - 1.4 * lost).max(0.0), 1.3 * (1.05 - lost)], grey);
        }
    }
}

/// Clear inside the first radius, and covered outside the second. They are in heights of the view.
fn tunnel(ui: &Ui, [clear, covered]: [f32; 2], colour: Color32) {
    const SIDES: u32 = 64;
    let (view, mut mesh) = (ui.max_rect(), Mesh::default());
    for side in 0..=SIDES {
        let (sin, cos) = (std::f32::consts::TAU * side as f32 / SIDES as f32).sin_cos();
        for (radius, colour) in [(clear, Color32::TRANSPARENT), (covered, colour), (4.0, colour)] {
            mesh.colored_vertex(view.center() + vec2(cos, sin) * radius * view.height(), colour);
        }
    }
    for first in (0..SIDES).flat_map(|side| [3 * side, 3 * side + 1]) {
        mesh.indices.extend([0, 1, 4, 0, 4, 3].map(|corner| first + corner));
    }
    ui.painter().add(mesh);
}
