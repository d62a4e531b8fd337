//! The map's layers: the ground, the grid, viewsheds and symbols.

mod grid;
mod overlays;
pub mod symbols;

use egui::{Align2, Color32, DragValue, Painter, Rect, Ui, UiBuilder, vec2};
use overlays::{Contours, Lookout, Viewshed};

use super::footprints::Footprint;
use crate::app::theme::{self, TEXT};
use crate::displays::chart::{Chart, Sheet};
use crate::geo::Vec2;
use crate::geo::units::METRES_PER_FOOT;
use crate::mission::TARGET_HEIGHT_M;
use crate::terrain::Terrain;

/// It holds pictures of one terrain, and is made afresh for another.
pub struct MapView {
    /// `None` until it is next fitted to the mission.
    pub sheet: Option<Sheet>,
    /// The name that is being looked for.
    pub sought: String,
    chart: Chart,
    contours: Option<Contours>,
    viewshed: Option<Viewshed>,
    /// Above the ground, of the aircraft that air defences are shown to look for.
    aircraft_height_ft: f64,
}

impl Default for MapView {
    fn default() -> Self {
        let (chart, aircraft_height_ft) = (Chart::default(), 1_000.0);
        Self {
            sheet: None,
            sought: String::new(),
            chart,
            contours: None,
            viewshed: None,
            aircraft_height_ft,
        }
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

impl MapView {
    pub fn look_at(&mut self, point_m: Vec2) {
        let hidden = |sheet: &&mut Sheet| !sheet.screen.shrink(30.0).contains(sheet.point(point_m));
        self.sheet.iter_mut().filter(hidden).for_each(|sheet| sheet.centre_m = point_m);
    }

    pub fn forget_viewshed(&mut self) {
        self.viewshed = None;
    }

    /// Contours are slow to draw, so the old ones serve until the map is at rest.
    pub fn paint_ground(
        &mut self,
        painter: &Painter,
        sheet: &Sheet,
        terrain: &Terrain,
        at_rest: bool,
    ) {
        self.chart.paint(painter, sheet, terrain, 1.0);
        self.contours.take_if(|old| at_rest && old.sheet != *sheet);
        let contours =
            self.contours.get_or_insert_with(|| Contours::new(painter.ctx(), sheet, terrain));
        contours.paint(painter, sheet);
        grid::paint(painter, sheet, terrain.map());
        grid::scale_bar(painter, sheet, contours.interval_m);
    }

    pub fn lookout(&self, footprint: &Footprint) -> Option<Lookout> {
        let reach = footprint.reach?;
        let aircraft_m = reach.ceiling_m.map(|_| self.aircraft_height_ft * METRES_PER_FOOT);
        let colour = match footprint.part.table {
            "jtacs" => Color32::from_rgb(130, 60, 255),
            _ => Color32::from_rgb(235, 50, 40),
        };
        let target_height_m = aircraft_m.unwrap_or(TARGET_HEIGHT_M);
        Some(Lookout { at_m: footprint.points_m[0], reach, target_height_m, colour })
    }

    pub fn paint_viewshed(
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

    pub fn legend(&mut self, ui: &mut Ui, lookout: Option<Lookout>) {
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
