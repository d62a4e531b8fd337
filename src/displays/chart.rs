//! Shaded relief and what stands on it, north up, under any map.

use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2,
    vec2,
};

use crate::geo::{Vec2, Vec3};
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Land, Painting};

/// Which part of the world a rectangle of the screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    pub screen: Rect,
    pub centre_m: Vec2,
    pub metres_per_point: f64,
}

impl Sheet {
    pub fn point(&self, place_m: Vec2) -> Pos2 {
        let offset = ((place_m - self.centre_m) / self.metres_per_point).cast::<f32>();
        self.screen.center() + vec2(offset.x, -offset.y)
    }

    pub fn place_m(&self, point: Pos2) -> Vec2 {
        let offset = point - self.screen.center();
        self.centre_m + Vec2::new(offset.x.into(), (-offset.y).into()) * self.metres_per_point
    }

    pub fn points(&self, length_m: f64) -> f32 {
        (length_m / self.metres_per_point) as f32
    }
}

/// Keeps the shaded tiles that are in view, and shades a few more in each frame that needs them.
#[derive(Default)]
pub struct Chart {
    /// Coarsest first.
    tiles: Vec<(Tile, TextureHandle)>,
    /// What they show.
    land: Arc<Land>,
}

#[derive(Clone, Copy, PartialEq)]
struct Tile {
    size_m: f64,
    corner_m: Vec2,
}

const TILE_PX: usize = 192;
const MOST_SHADED_A_FRAME: usize = 4;

impl Chart {
    /// `brightness` is 1 for a paper map and less for a cockpit's screen.
    pub fn paint(&mut self, painter: &Painter, sheet: &Sheet, terrain: &Terrain, brightness: f32) {
        if !Arc::ptr_eq(&self.land, terrain.land()) {
            *self = Self { tiles: Vec::new(), land: Arc::clone(terrain.land()) };
        }
        let wanted = tiles_of(sheet);
        let missing: Vec<Tile> = wanted
            .iter()
            .copied()
            .filter(|one| self.tiles.iter().all(|kept| kept.0 != *one))
            .collect();
        // Tiles of another scale stand in until the last of this one is ready.
        let budget = if self.tiles.is_empty() { missing.len() } else { MOST_SHADED_A_FRAME };
        for tile in missing.iter().take(budget) {
            let texture =
                painter.ctx().load_texture("relief", tile.shade(terrain), TextureOptions::LINEAR);
            self.tiles.push((*tile, texture));
        }
        if missing.len() <= budget {
            self.tiles.retain(|(tile, _)| wanted.contains(tile));
        }
        let painter = painter.with_clip_rect(sheet.screen);
        let half_texel = 0.5 / TILE_PX as f32;
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)).shrink(half_texel);
        for (tile, texture) in &self.tiles {
            let corners =
                [0.0, tile.size_m].map(|by_m| sheet.point(tile.corner_m.add_scalar(by_m)));
            let tint = Color32::from_gray((brightness * 255.0) as u8);
            painter.image(texture.id(), Rect::from_two_pos(corners[0], corners[1]), whole, tint);
        }
        let corners = [sheet.screen.left_bottom(), sheet.screen.right_top()];
        let ink = if brightness < 0.7 { Color32::from_gray(205) } else { Color32::from_gray(28) };
        for place in self
            .land
            .labels(Bounds::of(corners.map(|it| sheet.place_m(it))), sheet.metres_per_point)
        {
            let font = FontId::proportional(10.0 + f32::from(place.size as u8));
            painter.text(
                sheet.point(place.centre_m),
                Align2::CENTER_BOTTOM,
                &place.name,
                font,
                ink,
            );
        }
        credit(&painter, sheet.screen, &self.land);
    }
}

/// The makers of the land's data, in a corner of anything that shows it.
pub fn credit(painter: &Painter, screen: Rect, land: &Land) {
    let (words, ink) = (land.credit(), Color32::from_gray(225));
    if !words.is_empty() {
        let text = painter.layout(words, FontId::proportional(9.0), ink, screen.width() - 8.0);
        let place =
            Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom() - vec2(3.0, 0.0), text.size());
        painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 0, Color32::from_black_alpha(110));
        painter.galley(place.min, text, ink);
    }
}

fn tiles_of(sheet: &Sheet) -> Vec<Tile> {
    let size_m = (sheet.metres_per_point * TILE_PX as f64).log2().ceil().exp2();
    let [low, high] = [sheet.screen.left_bottom(), sheet.screen.right_top()]
        .map(|corner| (sheet.place_m(corner) / size_m).map(|at| at.floor() as i32));
    let tile = move |column: i32, row: i32| Tile {
        size_m,
        corner_m: Vec2::new(column.into(), row.into()) * size_m,
    };
    (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| tile(column, row))).collect()
}

impl Tile {
    fn shade(&self, terrain: &Terrain) -> ColorImage {
        const SIDE: usize = TILE_PX + 2;
        let texel_m = self.size_m / (TILE_PX - 1) as f64;
        let heights_m: Vec<f64> = (0..SIDE * SIDE)
            .map(|at| Vec2::new((at % SIDE) as f64 - 1.0, (TILE_PX as f64) - (at / SIDE) as f64))
            .map(|texels| terrain.height_m(self.corner_m + texels * texel_m))
            .collect();
        let corner_m = self.corner_m.add_scalar(-texel_m / 2.0);
        let land = Painting::of_all(terrain.land().features(), corner_m, texel_m, [TILE_PX; 2]);
        let light = Vec3::new(-0.5, 0.5, 0.707);
        let pixels = (0..TILE_PX * TILE_PX).map(|at| {
            let cover = land.at([at % TILE_PX, TILE_PX - 1 - at / TILE_PX]);
            let at = (at / TILE_PX + 1) * SIDE + at % TILE_PX + 1;
            let east_m = heights_m[at - 1] - heights_m[at + 1];
            let north_m = heights_m[at + SIDE] - heights_m[at - SIDE];
            let lit = Vec3::new(east_m, north_m, 2.0 * texel_m).normalize().dot(&light);
            let colour = cover.tint(tint(heights_m[at], terrain.highest_m())) * (0.5 + 0.62 * lit);
            Color32::from_rgb(colour.x as u8, colour.y as u8, colour.z as u8)
        });
        ColorImage::new([TILE_PX; 2], pixels.collect())
    }
}

fn tint(height_m: f64, highest_m: f64) -> Vec3 {
    const SEA: [f64; 3] = [88.0, 122.0, 150.0];
    const LAND: [[f64; 3]; 4] = [
        [132.0, 160.0, 120.0],
        [168.0, 176.0, 132.0],
        [184.0, 166.0, 134.0],
        [214.0, 208.0, 198.0],
    ];
    if height_m <= 0.0 {
        return SEA.into();
    }
    let band = (height_m / highest_m.max(600.0) * 3.0).min(2.999);
    Vec3::from(LAND[band as usize]).lerp(&LAND[band as usize + 1].into(), band.fract())
}
