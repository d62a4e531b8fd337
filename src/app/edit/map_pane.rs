//! The map with the mission's parts on it, and how it is panned and zoomed.

use egui::{Align2, Rect, Response, Sense, Ui, vec2};

use super::footprints::Footprint;
use super::map::symbols;
use super::state::Edit;
use crate::app::theme::TEXT;
use crate::displays::chart::Sheet;
use crate::displays::feet;
use crate::geo::{Vec2, mgrs};
use crate::terrain::Terrain;

impl Edit {
    pub(super) fn show_map(&mut self, ui: &mut Ui, terrain: &Terrain) {
        let screen = ui.max_rect();
        let response = ui.interact(screen, ui.scope_id().with("map"), Sense::click_and_drag());
        let was = self.map.sheet;
        let mut sheet =
            Sheet { screen, ..was.unwrap_or_else(|| fit(screen, terrain, &self.footprints)) };
        self.point_at(&response, &sheet, terrain);
        if self.drag.is_none() {
            navigate(&mut sheet, &response);
        }
        self.map.sheet = Some(sheet);

        let painter = ui.painter_at(screen);
        self.map.paint_ground(&painter, &sheet, terrain, was.is_none_or(|was| was == sheet));
        let is_chosen = |footprint: &Footprint| self.chosen.as_ref() == Some(&footprint.part);
        let lookout = self
            .footprints
            .iter()
            .find(|footprint| is_chosen(footprint))
            .and_then(|it| self.map.lookout(it));
        self.map.paint_viewshed(&painter, &sheet, terrain, lookout);
        for footprint in &self.footprints {
            symbols::outline(&painter, &sheet, footprint, is_chosen(footprint));
        }
        for footprint in &self.footprints {
            symbols::symbol(
                &painter,
                sheet.point(footprint.points_m[0]),
                footprint,
                is_chosen(footprint),
            );
        }
        symbols::names(&painter, &sheet, &self.footprints);
        self.paint_tool(&painter, &sheet, &response);
        if let Some(pointer) = response.hover_pos() {
            let at = screen.left_bottom() + vec2(32.0, -9.0);
            let words = readout(terrain, sheet.place_m(pointer));
            symbols::tag(&painter, at, Align2::LEFT_BOTTOM, &words, 12.5, TEXT);
        }
        self.map.legend(ui, lookout);
        self.show_finder(ui, terrain);
    }
}

/// The whole mission, or the whole terrain if there is none yet.
fn fit(screen: Rect, terrain: &Terrain, footprints: &[Footprint]) -> Sheet {
    let mut points_m: Vec<Vec2> =
        footprints.iter().flat_map(|footprint| footprint.points_m.clone()).collect();
    let mut margin = 1.35;
    if points_m.is_empty() {
        let corners = [terrain.grid().south_west(), terrain.grid().north_east()];
        (points_m, margin) = (corners.map(|corner| terrain.map().project(corner)).into(), 1.04);
    }
    let low_m = points_m.iter().fold(points_m[0], |low, point| low.inf(point));
    let high_m = points_m.iter().fold(low_m, |high, point| high.sup(point));
    let size = Vec2::new(screen.width().into(), screen.height().into()).add_scalar(1.0);
    let metres_per_point =
        ((high_m - low_m).component_div(&size).max() * margin).clamp(6.0, 1_500.0);
    Sheet { screen, centre_m: (low_m + high_m) / 2.0, metres_per_point }
}

fn navigate(sheet: &mut Sheet, response: &Response) {
    let drag = response.drag_delta();
    sheet.centre_m -= Vec2::new(drag.x.into(), (-drag.y).into()) * sheet.metres_per_point;
    let factor = response
        .ctx
        .input(|input| (input.smooth_scroll_delta.y / 250.0).exp() * input.zoom_delta());
    if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
        let under_m = sheet.place_m(pointer);
        sheet.metres_per_point = (sheet.metres_per_point / f64::from(factor)).clamp(0.5, 1_500.0);
        sheet.centre_m += under_m - sheet.place_m(pointer);
    }
    sheet.centre_m = sheet.centre_m.map(|metres| metres.clamp(-600_000.0, 600_000.0));
}

fn readout(terrain: &Terrain, point_m: Vec2) -> String {
    let (place, height_m) = (terrain.map().lat_lon(point_m), terrain.height_m(point_m));
    let grid = mgrs::grid(place, 8).unwrap_or_default();
    let (square, digits) = grid.split_at(grid.len().saturating_sub(8));
    let (east, north) = digits.split_at(digits.len() / 2);
    let height = match terrain.grid().contains(place) {
        true => format!("{height_m:.0} m, {:.0} ft, {}", feet(height_m), terrain.cover(point_m)),
        false => "off the terrain".into(),
    };
    format!("{square} {east} {north}     {:.5}, {:.5}     {height}", place.lat_deg, place.lon_deg)
}
