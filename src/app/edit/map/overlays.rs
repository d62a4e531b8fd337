//! Pictures laid over the relief: contours, and what can be seen from a place.

use egui::{
    Align2, Color32, ColorImage, Context, FontId, Painter, Rect, TextureHandle, TextureOptions,
    pos2, vec2,
};

use crate::app::edit::footprints::Reach;
use crate::displays::chart::Sheet;
use crate::geo::{Vec2, Vec3};
use crate::terrain::Terrain;
use crate::terrain::land::Beam;

const BROWN: Color32 = Color32::from_rgb(84, 56, 28);

/// A picture that stays with the ground as the map moves.
struct Overlay {
    texture: TextureHandle,
    corners_m: [Vec2; 2],
}

impl Overlay {
    fn new(context: &Context, image: ColorImage, corners_m: [Vec2; 2]) -> Self {
        Self { texture: context.load_texture("overlay", image, TextureOptions::LINEAR), corners_m }
    }

    fn paint(&self, painter: &Painter, sheet: &Sheet) {
        let [one, other] = self.corners_m.map(|corner_m| sheet.point(corner_m));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(self.texture.id(), Rect::from_two_pos(one, other), whole, Color32::WHITE);
    }
}

/// Contour lines, with a veil over whatever is off the terrain.
pub struct Contours {
    pub sheet: Sheet,
    pub interval_m: f64,
    overlay: Overlay,
    labels: Vec<(Vec2, f64)>,
}

impl Contours {
    pub fn new(context: &Context, sheet: &Sheet, terrain: &Terrain) -> Self {
        const LABEL_SPACING: usize = 190;
        let [width, height] = [sheet.screen.width(), sheet.screen.height()].map(|it| it as usize);
        let place_m =
            |x: usize, y: usize| sheet.place_m(sheet.screen.min + vec2(x as f32, y as f32));
        let stride = width + 1;
        let heights_m: Vec<f64> =
            (0..stride * (height + 1))
                .map(|at| terrain.map().lat_lon(place_m(at % stride, at / stride)))
                .map(|at| {
                    if terrain.grid().contains(at) { terrain.grid().height_m(at) } else { f64::NAN }
                })
                .collect();
        let steps_m = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
        let interval_m = steps_m.into_iter().find(|&it| it >= 1.2 * sheet.metres_per_point);
        let interval_m = interval_m.unwrap_or(1_000.0);
        let mut labels = std::collections::BTreeMap::new();
        let pixel = |at: usize| {
            let (x, y) = (at % width, at / width);
            let [here, east, south] = [0, 1, stride].map(|by| heights_m[y * stride + x + by]);
            let rise_m = Vec2::new(east - here, south - here).norm();
            let level = (here / interval_m).round();
            if rise_m.is_nan() {
                return Color32::from_rgba_unmultiplied(24, 29, 36, 235);
            } else if rise_m == 0.0 {
                return Color32::TRANSPARENT;
            }
            let off_px = (here - level * interval_m).abs() / rise_m;
            let is_index = level % 5.0 == 0.0;
            if is_index && level != 0.0 && off_px < 0.5 {
                let miss = (x % LABEL_SPACING).abs_diff(95) + (y % LABEL_SPACING).abs_diff(95);
                let label = (miss, place_m(x, y), level * interval_m);
                let best = labels.entry((x / LABEL_SPACING, y / LABEL_SPACING)).or_insert(label);
                *best = if miss < best.0 { label } else { *best };
            }
            let ink = if is_index { 0.6 * (1.15 - off_px) } else { 0.34 * (0.95 - off_px) };
            BROWN.gamma_multiply(ink.max(0.0) as f32)
        };
        let image = ColorImage::new([width, height], (0..width * height).map(pixel).collect());
        let overlay = Overlay::new(context, image, [place_m(0, 0), place_m(width, height)]);
        let labels = labels.into_values().map(|(_, at_m, height_m)| (at_m, height_m)).collect();
        Self { sheet: *sheet, interval_m, overlay, labels }
    }

    pub fn paint(&self, painter: &Painter, sheet: &Sheet) {
        self.overlay.paint(painter, sheet);
        for (at_m, height_m) in &self.labels {
            let text =
                painter.layout_no_wrap(height_m.to_string(), FontId::proportional(10.5), BROWN);
            let place = Align2::CENTER_CENTER.anchor_size(sheet.point(*at_m), text.size());
            let paper = Color32::from_rgba_unmultiplied(222, 216, 186, 190);
            painter.rect_filled(place.expand2(vec2(2.0, 0.0)), 3, paper);
            painter.galley(place.min, text, BROWN);
        }
    }
}

/// An observer, and the height above the ground of what it looks for.
#[derive(Clone, Copy, PartialEq)]
pub struct Lookout {
    pub at_m: Vec2,
    pub reach: Reach,
    pub target_height_m: f64,
    pub colour: Color32,
}

pub struct Viewshed {
    pub lookout: Lookout,
    overlay: Overlay,
}

impl Viewshed {
    pub fn new(context: &Context, lookout: Lookout, terrain: &Terrain) -> Self {
        const SIDE: usize = 224;
        let Lookout { at_m, reach, target_height_m, colour } = lookout;
        let eye_m = terrain.surface_m(at_m) + Vec3::z() * reach.eye_height_m;
        let pixel = |at: usize| {
            let across = Vec2::new((at % SIDE) as f64 + 0.5, (SIDE - at / SIDE) as f64 - 0.5);
            let offset_m = (across * 2.0 / SIDE as f64).add_scalar(-1.0) * reach.range_m;
            let point_m = at_m + offset_m;
            let target_m = terrain.stance(point_m, terrain.height_m(point_m)).at_m
                + Vec3::z() * target_height_m;
            let in_reach = (target_m - eye_m).norm() <= reach.range_m
                && reach.ceiling_m.is_none_or(|ceiling_m| target_m.z - eye_m.z <= ceiling_m);
            match in_reach && terrain.is_clear(eye_m, target_m, Beam::Eyes) {
                true => colour.gamma_multiply(0.42),
                false => Color32::TRANSPARENT,
            }
        };
        let image = ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect());
        let corners_m = [-1.0, 1.0].map(|way| at_m.add_scalar(way * reach.range_m));
        Self { lookout, overlay: Overlay::new(context, image, corners_m) }
    }

    pub fn paint(&self, painter: &Painter, sheet: &Sheet) {
        self.overlay.paint(painter, sheet);
        let Lookout { at_m, reach, colour, .. } = self.lookout;
        painter.circle_stroke(sheet.point(at_m), sheet.points(reach.range_m), (1.5, colour));
    }
}
