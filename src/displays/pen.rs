//! Strokes and lettering in a display's own units.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

/// Keeps bright symbols legible against sky and snow.
const SHADOW: Color32 = Color32::from_black_alpha(150);

/// Positions are right of and below its origin.
#[derive(Clone)]
pub struct Pen {
    painter: Painter,
    origin: Pos2,
    /// Points for each unit.
    unit: f32,
    font: f32,
    colour: Color32,
    shadowed: bool,
}

impl Pen {
    /// A shadowed pen, for drawing over a picture.
    pub fn new(painter: &Painter, origin: Pos2, unit: f32, font: f32, colour: Color32) -> Self {
        Self { painter: painter.clone(), origin, unit, font, colour, shadowed: true }
    }

    /// For a square screen that runs from -100 to 100 each way.
    pub fn on_screen(painter: &Painter, screen: Rect, colour: Color32) -> Self {
        let unit = screen.height() / 200.0;
        let font = (8.6 * unit).clamp(7.0, 18.0);
        Self::new(&painter.with_clip_rect(screen), screen.center(), unit, font, colour)
    }

    pub fn coloured(&self, colour: Color32) -> Self {
        Self { colour, ..self.clone() }
    }

    pub fn unshadowed(self) -> Self {
        Self { shadowed: false, ..self }
    }

    pub fn dimmed(&self) -> Self {
        Self { shadowed: false, ..self.coloured(self.colour.gamma_multiply(0.35)) }
    }

    pub fn lettering(&self, scale: f32) -> Self {
        Self { font: self.font * scale, ..self.clone() }
    }

    /// With its origin at a point of the screen.
    pub fn at(&self, origin: Pos2) -> Self {
        Self { origin, ..self.clone() }
    }

    pub fn moved(&self, to: [f32; 2]) -> Self {
        self.at(self.point(to))
    }

    pub fn point(&self, at: [f32; 2]) -> Pos2 {
        self.origin + Vec2::from(at) * self.unit
    }

    /// The inverse of `point`.
    pub fn units(&self, point: Pos2) -> [f32; 2] {
        ((point - self.origin) / self.unit).into()
    }

    /// The distance between lines of text.
    pub fn row(&self) -> f32 {
        1.15 * self.font / self.unit
    }

    pub fn line(&self, through: &[[f32; 2]]) {
        self.stroke(through.iter().map(|at| self.point(*at)).collect(), false);
    }

    pub fn outline(&self, corners: &[[f32; 2]]) {
        self.stroke(corners.iter().map(|at| self.point(*at)).collect(), true);
    }

    /// The corners must make a convex shape.
    pub fn fill(&self, corners: &[[f32; 2]]) {
        let points = corners.iter().map(|at| self.point(*at)).collect();
        self.painter.add(Shape::convex_polygon(points, self.colour, Stroke::NONE));
    }

    pub fn circle(&self, radius: f32) {
        let sides = (radius * self.unit).sqrt().clamp(3.0, 16.0) as u16 * 4;
        let corner =
            |at| Self::polar(std::f64::consts::TAU * f64::from(at) / f64::from(sides), radius);
        self.outline(&(0..sides).map(corner).collect::<Vec<_>>());
    }

    pub fn square(&self, half: f32) {
        self.outline(&[[-half, -half], [half, -half], [half, half], [-half, half]]);
    }

    pub fn diamond(&self, half: f32) {
        self.outline(&[[0.0, -half], [half, 0.0], [0.0, half], [-half, 0.0]]);
    }

    pub fn cross(&self, half: f32) {
        self.line(&[[-half, -half], [half, half]]);
        self.line(&[[-half, half], [half, -half]]);
    }

    /// Four lines that point at the origin and stop short of it.
    pub fn cross_hair(&self, gap: f32, reach: f32) {
        for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            self.line(&[[x * gap, y * gap], [x * reach, y * reach]]);
        }
    }

    pub fn text(&self, at: [f32; 2], anchor: Align2, text: impl ToString) -> Rect {
        // Whole sizes share their glyphs, however the view zooms.
        let font = FontId::monospace(self.font.round());
        let galley = self.painter.layout_no_wrap(text.to_string(), font, Color32::PLACEHOLDER);
        let place = anchor.anchor_size(self.point(at), galley.size());
        if self.shadowed {
            for (aside, alpha) in [
                (vec2(-1.0, -1.0), 170),
                (vec2(1.0, -1.0), 110),
                (vec2(-1.0, 1.0), 110),
                (vec2(1.0, 1.0), 220),
            ] {
                self.painter.galley(
                    place.min + aside,
                    galley.clone(),
                    Color32::from_black_alpha(alpha),
                );
            }
        }
        self.painter.galley(place.min, galley, self.colour);
        place
    }

    pub fn boxed(&self, at: [f32; 2], anchor: Align2, text: impl ToString) {
        let frame = self.text(at, anchor, text).expand2(vec2(0.3, 0.06) * self.font);
        let corners =
            [frame.left_top(), frame.right_top(), frame.right_bottom(), frame.left_bottom()];
        self.stroke(corners.to_vec(), true);
    }

    /// Lines of text, growing away from the anchored edge. Empty ones take no room.
    pub fn column(&self, [x, y]: [f32; 2], anchor: Align2, lines: &[String]) {
        let lines: Vec<_> = lines.iter().filter(|line| !line.is_empty()).collect();
        let raised = anchor.y().to_factor() * (lines.len() as f32 - 1.0);
        for (row, line) in lines.into_iter().enumerate() {
            self.text([x, y + (row as f32 - raised) * self.row()], anchor, line);
        }
    }

    /// Clockwise from straight up.
    pub fn polar(angle_rad: f64, radius: f32) -> [f32; 2] {
        let (right, up) = (angle_rad as f32).sin_cos();
        [right * radius, -up * radius]
    }

    /// Through points of the screen.
    pub fn stroke(&self, points: Vec<Pos2>, closed: bool) {
        let width = (self.font / 10.0).clamp(1.3, 2.2);
        let shape = |points, stroke: Stroke| match closed {
            true => Shape::closed_line(points, stroke),
            false => Shape::line(points, stroke),
        };
        if self.shadowed {
            self.painter.add(shape(points.clone(), Stroke::new(width + 1.8, SHADOW)));
        }
        self.painter.add(shape(points, Stroke::new(width, self.colour)));
    }
}
