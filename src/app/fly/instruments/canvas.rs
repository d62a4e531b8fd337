//! Somewhere to paint instruments and press their buttons: the panel, an overlay or a window.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Sense, Stroke, Ui, vec2};

use crate::displays::GREEN;
use crate::input::Action;
use crate::seat::Command;

/// What a click on the instruments asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Asked {
    /// As if its key had been struck.
    Action(Action),
    Command(Command),
    Notice(String),
}

/// Its unit is the panel's.
#[derive(Clone)]
pub struct Canvas {
    pub painter: Painter,
    pub origin: Pos2,
    /// Points for each unit.
    pub scale: f32,
    pub pointer: Option<Pos2>,
    pub is_clicked: bool,
    /// 1 by day and 0 by night.
    pub daylight: f32,
}

impl Canvas {
    /// Something of that size in units, fitted into a place on the screen.
    pub fn flat(ui: &Ui, place: Rect, [width, height]: [f32; 2]) -> Self {
        let response = ui.interact(place, ui.scope_id().with(place.min.x as i32), Sense::CLICK);
        Self {
            painter: ui.painter().clone(),
            origin: place.center(),
            scale: (place.width() / width).min(place.height() / height),
            pointer: response.hover_pos(),
            is_clicked: response.clicked(),
            daylight: 1.0,
        }
    }

    pub fn moved(&self, to: [f32; 2]) -> Self {
        Self { origin: self.point(to), ..self.clone() }
    }

    pub fn point(&self, at: [f32; 2]) -> Pos2 {
        self.origin + egui::Vec2::from(at) * self.scale
    }

    pub fn rect(&self, middle: [f32; 2], size: [f32; 2]) -> Rect {
        Rect::from_center_size(self.point(middle), egui::Vec2::from(size) * self.scale)
    }

    pub fn click_in(&self, place: Rect) -> Option<Pos2> {
        self.pointer.filter(|at| self.is_clicked && place.contains(*at))
    }

    /// White paint by day, and lit green at night.
    pub fn ink(&self) -> Color32 {
        Color32::from_rgb(96, 190, 120).lerp_to_gamma(Color32::from_gray(222), self.daylight)
    }

    pub fn text(&self, at: [f32; 2], words: &str, size: f32, colour: Color32) {
        let font = FontId::monospace((size * self.scale).round().clamp(4.0, 64.0));
        self.painter.text(self.point(at), Align2::CENTER_CENTER, words, font, colour);
    }

    /// A grey that dims with the day, and brightens under the pointer.
    fn metal(&self, place: Rect, share: f32) -> Color32 {
        let is_hovered = self.pointer.is_some_and(|at| place.contains(at));
        let level = (20.0 + 36.0 * self.daylight + 22.0 * f32::from(is_hovered)) * share;
        Color32::from_rgb((0.96 * level) as u8, level as u8, (1.06 * level) as u8)
    }

    /// Returns whether it was pressed.
    pub fn button(&self, middle: [f32; 2], size: [f32; 2], legend: &str, is_lit: bool) -> bool {
        let (place, unit) = (self.rect(middle, size), self.scale);
        self.painter.rect_filled(
            place.expand(1.2 * unit).translate(vec2(0.0, 0.6 * unit)),
            3.0 * unit,
            self.metal(place, 0.12),
        );
        // Its face is dished, between a bevel that catches the light and one that is in shade.
        let mut face = Mesh::default();
        for (down, share) in [(0.0, 2.0), (0.12, 0.8), (0.86, 1.15), (1.0, 0.4)] {
            for across in [0.0, 1.0] {
                face.colored_vertex(
                    place.lerp_inside(vec2(across, down)),
                    self.metal(place, share - 0.1 * across),
                );
            }
        }
        face.indices.extend(
            [0, 2, 4].into_iter().flat_map(|first| [0, 1, 3, 0, 3, 2].map(|it| first + it)),
        );
        self.painter.add(face);
        self.text(middle, legend, 11.0, if is_lit { GREEN } else { self.ink() });
        self.click_in(place).is_some()
    }

    /// A lever that stands up or down, with a name for each way. Returns whether it was thrown.
    pub fn toggle(
        &self,
        [x, y]: [f32; 2],
        legend: &str,
        ways: [&str; 2],
        is_down: bool,
        knob: Color32,
    ) -> bool {
        let (place, unit) = (self.rect([x, y], [96.0, 42.0]), self.scale);
        let [root, tip] =
            [0.0, if is_down { 10.0 } else { -10.0 }].map(|down| self.point([x - 30.0, y + down]));
        self.painter.circle(
            root,
            9.0 * unit,
            self.metal(place, 0.3),
            Stroke::new(2.5 * unit, self.metal(place, 1.9)),
        );
        self.painter.line_segment([root, tip], Stroke::new(5.0 * unit, self.metal(place, 2.8)));
        let knob = Color32::BLACK.lerp_to_gamma(knob, 0.3 + 0.7 * self.daylight);
        self.painter.circle(tip, 6.5 * unit, knob, Stroke::new(unit, self.metal(place, 0.3)));
        self.text([x + 16.0, y], legend, 11.0, self.ink());
        for (way, down) in ways.into_iter().zip([-13.0, 13.0]) {
            let is_set = is_down == (down > 0.0);
            self.text(
                [x + 16.0, y + down],
                way,
                9.0,
                if is_set { GREEN } else { self.ink().gamma_multiply(0.6) },
            );
        }
        self.click_in(place).is_some()
    }
}
