//! The map: what it shows, and how it is panned and zoomed.

mod grid;
mod overlays;
mod pointer;
pub mod symbols;

use egui::{Align2, Color32, DragValue, Painter, Rect, Response, Sense, Ui, UiBuilder, vec2};
use overlays::{Contours, Lookout, Viewshed};
pub use pointer::{Drag, Tool};

use super::Edit;
use super::marks::Mark;
use crate::app::theme::{self, TEXT};
use crate::displays::chart::{Chart, Sheet};
use crate::displays::feet;
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::{Vec2, mgrs};
use crate::mission::TARGET_HEIGHT_M;
use crate::terrain::Terrain;

/// It holds pictures of one terrain, and is made afresh for another.
pub struct MapView {
    /// `None` until it is next fitted to the mission.
    pub sheet: Option<Sheet>,
    chart: Chart,
    contours: Option<Contours>,
    viewshed: Option<Viewshed>,
    /// Above the ground, of the aircraft that air defences are shown to look for.
    aircraft_height_ft: f64,
}

impl Default for MapView {
    fn default() -> Self {
        let (chart, aircraft_height_ft) = (Chart::default(), 1_000.0);
        Self { sheet: None, chart, contours: None, viewshed: None, aircraft_height_ft }
    }
}

pub fn hint(painter: &Painter, screen: Rect, words: &str) {
    symbols::tag(
        painter,
        screen.center_top() + vec2(0.0, 32.0),
        Align2::CENTER_TOP,
        words,
        13.5,
        TEXT,
    );
}

impl Edit {
    pub(super) fn show_map(&mut self, ui: &mut Ui, terrain: &Terrain) {
        let screen = ui.max_rect();
        let response = ui.interact(screen, ui.scope_id().with("map"), Sense::click_and_drag());
        let was = self.map.sheet;
        let mut sheet =
            Sheet { screen, ..was.unwrap_or_else(|| fit(screen, terrain, &self.marks)) };
        self.point_at(&response, &sheet, terrain);
        if self.drag.is_none() {
            navigate(&mut sheet, &response);
        }
        self.map.sheet = Some(sheet);

        let painter = ui.painter_at(screen);
        self.map.paint_ground(&painter, &sheet, terrain, was.is_none_or(|was| was == sheet));
        let is_chosen = |mark: &Mark| self.chosen.as_ref() == Some(&mark.part);
        let lookout =
            self.marks.iter().find(|mark| is_chosen(mark)).and_then(|it| self.map.lookout(it));
        self.map.paint_viewshed(&painter, &sheet, terrain, lookout);
        for mark in &self.marks {
            symbols::outline(&painter, &sheet, mark, is_chosen(mark));
        }
        for mark in &self.marks {
            symbols::symbol(&painter, sheet.point(mark.points_m[0]), mark, is_chosen(mark));
        }
        symbols::names(&painter, &sheet, &self.marks);
        self.paint_tool(&painter, &sheet, &response);
        if let Some(pointer) = response.hover_pos() {
            let at = screen.left_bottom() + vec2(32.0, -9.0);
            let words = readout(terrain, sheet.place_m(pointer));
            symbols::tag(&painter, at, Align2::LEFT_BOTTOM, &words, 12.5, TEXT);
        }
        self.map.legend(ui, lookout);
    }
}

impl MapView {
    pub fn look_at(&mut self, point_m: Vec2) {
        let hidden = |sheet: &&mut Sheet| !sheet.screen.shrink(30.0).contains(sheet.point(point_m));
        self.sheet.iter_mut().filter(hidden).for_each(|sheet| sheet.centre_m = point_m);
    }

    /// Contours are slow to draw, so the old ones serve until the map is at rest.
    fn paint_ground(&mut self, painter: &Painter, sheet: &Sheet, terrain: &Terrain, at_rest: bool) {
        self.chart.paint(painter, sheet, terrain, 1.0);
        self.contours.take_if(|old| at_rest && old.sheet != *sheet);
        let contours =
            self.contours.get_or_insert_with(|| Contours::new(painter.ctx(), sheet, terrain));
        contours.paint(painter, sheet);
        grid::paint(painter, sheet, terrain.map());
        grid::scale_bar(painter, sheet, contours.interval_m);
    }

    fn lookout(&self, mark: &Mark) -> Option<Lookout> {
        let reach = mark.reach?;
        let aircraft_m = reach.ceiling_m.map(|_| self.aircraft_height_ft * METRES_PER_FOOT);
        let colour = match mark.part.table {
            "jtacs" => Color32::from_rgb(130, 60, 255),
            _ => Color32::from_rgb(235, 50, 40),
        };
        let target_height_m = aircraft_m.unwrap_or(TARGET_HEIGHT_M);
        Some(Lookout { at_m: mark.points_m[0], reach, target_height_m, colour })
    }

    fn paint_viewshed(
        &mut self,
        painter: &Painter,
        sheet: &Sheet,
        terrain: &Terrain,
        lookout: Option<Lookout>,
    ) {
        self.viewshed.take_if(|old| Some(old.lookout) != lookout);
        if let Some(lookout) = lookout {
            let make = || Viewshed::new(painter.ctx(), lookout, terrain);
            self.viewshed.get_or_insert_with(make).paint(painter, sheet);
        }
    }

    fn legend(&mut self, ui: &mut Ui, lookout: Option<Lookout>) {
        let Some(Lookout { reach, .. }) = lookout else { return };
        let corner = ui.max_rect().left_bottom() + vec2(28.0, -68.0);
        let place = UiBuilder::new().max_rect(Rect::from_min_size(corner, vec2(480.0, 34.0)));
        theme::card().show(&mut ui.new_child(place), |ui| {
            ui.horizontal(|ui| match reach.ceiling_m {
                None => ui.label("Shaded: where it can see a vehicle"),
                Some(_) => {
                    ui.label("Shaded: where it can see an aircraft");
                    let height = DragValue::new(&mut self.aircraft_height_ft);
                    ui.add(height.range(50.0..=40_000.0).speed(50.0).suffix(" ft"));
                    ui.label("above the ground")
                }
            })
        });
    }
}

/// The whole mission, or the whole terrain if there is none yet.
fn fit(screen: Rect, terrain: &Terrain, marks: &[Mark]) -> Sheet {
    let mut points_m: Vec<Vec2> = marks.iter().flat_map(|mark| mark.points_m.clone()).collect();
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
        true => format!("{height_m:.0} m, {:.0} ft", feet(height_m)),
        false => "off the terrain".into(),
    };
    format!("{square} {east} {north}     {:.5}, {:.5}     {height}", place.lat_deg, place.lon_deg)
}
