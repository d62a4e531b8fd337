//! The observer's map, and the overlays on it and on the outside views. These show the truth.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Pos2, Rect, Ui};
use strum::IntoEnumIterator;

use super::Session;
use super::viewer::Viewer;
use crate::app::graphics::Viewport;
use crate::app::theme::caption;
use crate::displays::chart::{Chart, Sheet};
use crate::displays::map::Plot;
use crate::displays::{AMBER, GREEN, Pen, WHITE, side_colour};
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction};
use crate::scene::overlay::{Annotation, Layer, Subject, Tone};
use crate::seat::{Reasoning, Sensor, Status};
use crate::sim::Frame;

/// From the top of the map to the bottom, before zooming.
pub const MAP_HEIGHT_M: f64 = 40_000.0;

pub struct Observer {
    layers: BTreeSet<Layer>,
    chart: Chart,
}

impl Default for Observer {
    fn default() -> Self {
        Self { layers: BTreeSet::from([Layer::Callsigns, Layer::Laser]), chart: Chart::default() }
    }
}

impl Observer {
    pub fn choose_layers(&mut self, ui: &mut Ui) {
        ui.label(caption("Overlays on outside views"));
        for layer in Layer::iter() {
            let mut shown = self.layers.remove(&layer);
            ui.checkbox(&mut shown, layer.to_string());
            self.layers.extend(shown.then_some(layer));
        }
    }

    pub fn over_world(
        &self,
        ui: &Ui,
        session: &Session,
        frame: &Frame,
        reasoning: Option<&Reasoning>,
        viewport: &Viewport,
    ) {
        draw_over(ui, self.annotations(session, frame, reasoning), viewport);
    }

    pub fn map(
        &mut self,
        ui: &Ui,
        session: &Session,
        frame: &Frame,
        reasoning: Option<&Reasoning>,
        viewer: &Viewer,
    ) {
        let (setup, screen) = (session.run().setup(), ui.max_rect());
        let positions_m = frame.bodies.iter().map(|body| body.position_m.xy());
        let own_m = frame.bodies[session.seat()].position_m.xy();
        let middle_m = positions_m.sum::<Vec2>() / frame.bodies.len() as f64;
        let sheet = Sheet {
            screen,
            centre_m: middle_m.lerp(&own_m, 0.5 / viewer.zoom.max(1.0).powi(2)) + viewer.pan_m,
            metres_per_point: MAP_HEIGHT_M / viewer.zoom / f64::from(screen.height()),
        };
        self.chart.paint(ui.painter(), &sheet, &setup.terrain, 0.8);
        let plot = Plot::new(ui.painter(), &sheet);
        for road_m in &setup.roads_m {
            plot.line(
                road_m.iter().map(|point_m| point_m.push(0.0)),
                Color32::from_rgb(226, 206, 160),
            );
        }
        for runway in &setup.runways {
            plot.line(
                [0.0, runway.length_m]
                    .map(|at_m| runway.threshold_m + level_direction(runway.heading_rad) * at_m),
                WHITE,
            );
        }
        session.percept().brief.points.iter().for_each(|place| plot.place(place, WHITE));
        for body in frame.present() {
            match body.status {
                Status::Destroyed => {
                    plot.at(body.position_m, side_colour(Some(body.side))).cross(4.0)
                }
                Status::Working | Status::Damaged => plot.unit(
                    body.position_m,
                    body.class,
                    Some(body.side),
                    bearing_rad(body.attitude * Vec3::x()),
                ),
            }
        }
        frame.munitions.iter().for_each(|munition| plot.at(munition.position_m, AMBER).circle(2.5));
        draw(ui, &self.annotations(session, frame, reasoning), |at_m, _| {
            Some(sheet.point(at_m.xy()))
        });
        plot.scale();
    }

    fn annotations(
        &self,
        session: &Session,
        frame: &Frame,
        reasoning: Option<&Reasoning>,
    ) -> Vec<Annotation> {
        let percepts: Vec<_> = session.seats().map(|seat| session.run().percept(seat)).collect();
        let subject = Subject { frame, percept: &session.shown(), reasoning, percepts: &percepts };
        self.layers.iter().rev().flat_map(|&layer| subject.annotations(layer)).collect()
    }
}

/// Lays annotations over a picture of the world.
pub fn draw_over(ui: &Ui, mut annotations: Vec<Annotation>, viewport: &Viewport) {
    let (eye_m, forward) = (viewport.camera.position_m, viewport.camera.forward());
    // Each end is drawn in towards the other until it is ahead of the camera.
    let cut = |from_m: Vec3, to_m: Vec3| {
        let ahead = |at_m: Vec3| (at_m - eye_m).dot(&forward) - 0.1 * (at_m - eye_m).norm();
        let seen_m = (0..24)
            .map(|halvings| to_m.lerp(&from_m, 0.7f64.powi(halvings)))
            .find(|&at_m| ahead(at_m) > 0.0);
        viewport.project(seen_m? - eye_m)
    };
    // What fills the picture needs no label across it.
    annotations
        .retain(|annotation| annotation.through_m.iter().any(|at_m| (at_m - eye_m).norm() > 60.0));
    draw(ui, &annotations, cut);
}

/// `place` puts the first of two points on the screen, or as much of the way to it as shows.
pub fn draw(ui: &Ui, annotations: &[Annotation], place: impl Fn(Vec3, Vec3) -> Option<Pos2>) {
    let pen = Pen::new(ui.painter(), Pos2::ZERO, 1.0, 12.0, WHITE);
    let mut labelled: Vec<Rect> = Vec::new();
    for annotation in annotations {
        let pen = pen.coloured(colour(annotation.tone));
        for leg_m in annotation.through_m.windows(2) {
            pen.stroke(
                [place(leg_m[0], leg_m[1]), place(leg_m[1], leg_m[0])]
                    .into_iter()
                    .flatten()
                    .collect(),
                false,
            );
        }
        let Some(end) = annotation.through_m.last().and_then(|&end_m| place(end_m, end_m)) else {
            continue;
        };
        // A label that would cover another goes on the line above, or is left out.
        let size = egui::vec2(7.5 * (annotation.words.len() + 2) as f32, 13.0);
        let rows = [14.0, 28.0]
            .map(|up| Align2::CENTER_BOTTOM.anchor_size(end - egui::vec2(0.0, up), size));
        let free =
            rows.into_iter().find(|row| labelled.iter().all(|taken| !taken.intersects(*row)));
        if let Some(row) =
            free.filter(|row| !annotation.words.is_empty() && ui.max_rect().intersects(*row))
        {
            pen.at(row.center()).text([0.0; 2], Align2::CENTER_CENTER, &annotation.words);
            labelled.push(row);
        }
    }
}

fn colour(tone: Tone) -> Color32 {
    match tone {
        Tone::Of(side) => side_colour(Some(side)),
        Tone::Sensed(Sensor::Eyes) => Color32::from_rgb(250, 240, 150),
        Tone::Sensed(Sensor::Flir) => Color32::from_rgb(255, 150, 70),
        Tone::Sensed(Sensor::Radar) => Color32::from_rgb(90, 230, 220),
        Tone::Laser => Color32::from_rgb(255, 90, 220),
        Tone::Plain => WHITE,
        Tone::Afforded => GREEN,
        Tone::Blocked => Color32::from_gray(170),
    }
}
