//! The two screens at the pilot's knees, and the warning receiver beside them.

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};
use strum::IntoEnumIterator;

use super::viewer::CameraView;
use crate::app::graphics::{Feed, Graphics, Monitor};
use crate::app::theme::{EDGE, FAINT};
use crate::displays::chart::{Chart, Sheet};
use crate::displays::flir::{self, Video};
use crate::displays::{GREEN, map, radar, rwr, stores};
use crate::geo::{Vec3, horizontal_m};
use crate::input::InstrumentAction;

use crate::render::{Band, Imager, Shot, World};
use crate::scene::{Camera, Scene};
use crate::seat::{Command, FlirCommand, Shown};
use crate::sim::BodyFrame;
use crate::terrain::Terrain;

/// The FLIR's detector is this many pixels across. In the narrow field, a tank spans about as
/// many at the model's recognition range as a person needs to name it.
const DETECTOR_PX: f32 = 720.0;
const BEZEL: f32 = 7.0;
const TABS: f32 = 17.0;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter, strum::FromRepr)]
#[strum(serialize_all = "UPPERCASE")]
enum Page {
    #[default]
    Map,
    Radar,
    Stores,
    Rwr,
}

/// What it takes to draw the FLIR's picture.
pub struct Studio<'a> {
    pub graphics: &'a mut Graphics,
    pub world: &'a mut World,
    pub scene: &'a Scene,

    pub seat: usize,
    pub own: &'a BodyFrame,
}

#[derive(Default)]
pub struct Instruments {
    page: Page,
    video: Video,
    chart: Chart,
}

/// The side of each screen, with its bezel. A tall window leaves room for words between them.
pub fn footprint(screen: Rect) -> f32 {
    (screen.height() * 0.4).min(screen.width() * 0.24).round() + 2.0 * BEZEL
}

/// The FLIR's and the pages', without their bezels.
fn screens(whole: Rect) -> [Rect; 2] {
    let side = footprint(whole) - 2.0 * BEZEL;
    [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM]
        .map(|corner| corner.align_size_within_rect(vec2(side, side), whole.shrink(BEZEL + 4.0)))
}

/// The parts of a view of the world that the screens hide.
pub fn covered(whole: Rect, percept: &Shown, view: CameraView) -> Vec<Rect> {
    let [left, right] = screens(whole);
    let shown =
        [percept.cockpit.is_some().then_some(left), (!view.is_observers()).then_some(right)];
    shown.into_iter().flatten().collect()
}

impl Instruments {
    pub fn press(&mut self, action: InstrumentAction) {
        match action {
            InstrumentAction::NextPage => {
                self.page = Page::from_repr(self.page as usize + 1).unwrap_or_default()
            }
            InstrumentAction::Polarity => self.video.black_hot = !self.video.black_hot,
            InstrumentAction::Magnify => {
                self.video.magnification = (self.video.magnification * 2) % 7
            }
        }
    }

    /// Returns what a click on a screen asks for.
    pub fn show(
        &mut self,
        ui: &Ui,
        mut studio: Studio,
        percept: &Shown,
        view: CameraView,
    ) -> Option<Command> {
        let whole = ui.max_rect();
        let [left, right] = screens(whole);
        let on_flir = match view {
            _ if percept.cockpit.is_none() => None,
            CameraView::Flir => {
                let side = whole.height().min(whole.width() - 2.0 * footprint(whole)).round();
                ui.painter().rect_filled(whole, 0, Color32::from_gray(12));
                self.flir(
                    ui,
                    Align2::CENTER_TOP.align_size_within_rect(vec2(side, side), whole),
                    &mut studio,
                    percept,
                )
            }
            CameraView::Seat
            | CameraView::Chase
            | CameraView::Orbit
            | CameraView::Bomb
            | CameraView::Jtac
            | CameraView::Map => {
                bezel(ui, left, 0.0);
                self.flir(ui, left, &mut studio, percept)
            }
        };
        if view.is_observers() {
            return on_flir;
        }
        if !percept.warnings.is_empty() && self.page != Page::Rwr {
            // Beside the pages, or above them when the FLIR has that place.
            let corner = match view {
                CameraView::Flir => right.left_top() - vec2(0.0, 118.0 + TABS + 2.0 * BEZEL),
                CameraView::Seat
                | CameraView::Chase
                | CameraView::Orbit
                | CameraView::Bomb
                | CameraView::Jtac
                | CameraView::Map => right.left_top() - vec2(124.0 + BEZEL, TABS),
            };
            let scope = Rect::from_min_size(corner, vec2(110.0, 110.0));
            bezel(ui, scope, 0.0);
            rwr::paint(ui.painter(), scope, percept);
        }
        self.pages(ui, right, &studio.world.site().terrain, percept).or(on_flir)
    }

    fn flir(&self, ui: &Ui, screen: Rect, studio: &mut Studio, percept: &Shown) -> Option<Command> {
        let (pod, site) = (studio.own.aircraft.as_ref()?, studio.world.site());
        let magnification = self.video.magnification;
        let camera = Camera::looking_at(
            studio.own.position_m,
            pod.flir_aim_m,
            pod.flir_field_rad / f64::from(magnification),
        );
        let band = Band::Infrared(Imager {
            black_hot: self.video.black_hot,
            haze_penetration: site.flir_haze_penetration,
            smoke_opacity: site.flir_smoke_opacity,
        });
        let shot = Shot { camera, band, hidden_body: Some(studio.seat) };
        let most_rows = DETECTOR_PX / f32::from(magnification);
        let feed = Feed { most_rows, ..Feed::new(Monitor::Flir, studio.scene, shot, screen) };
        let viewport = studio.graphics.show(ui.painter(), studio.world, &feed);
        flir::paint(ui.painter(), screen, &viewport.glass(), percept, self.video);

        let click = clicked(&ui.interact(screen, ui.scope_id().with("flir"), Sense::CLICK))?;
        let sight = viewport.direction_through(click);
        let pointed = |position_m: Vec3| viewport.project(position_m - camera.position_m);
        pick(percept, click, pointed).or_else(|| {
            let hit_m = studio
                .world
                .site()
                .terrain
                .first_hit(camera.position_m, camera.position_m + sight * 60_000.0)?;
            Some(Command::Flir(FlirCommand::LookAt(hit_m.xy())))
        })
    }

    fn pages(
        &mut self,
        ui: &Ui,
        screen: Rect,
        terrain: &Terrain,
        percept: &Shown,
    ) -> Option<Command> {
        bezel(ui, screen, TABS);
        for (index, page) in Page::iter().enumerate() {
            let width = screen.width() / Page::iter().len() as f32;
            let tab = Rect::from_min_size(
                screen.min + vec2(index as f32 * width, -TABS - 3.0),
                vec2(width, TABS),
            );
            let colour = if page == self.page { GREEN } else { FAINT };
            ui.painter().text(
                tab.center(),
                Align2::CENTER_CENTER,
                page,
                FontId::monospace(11.0),
                colour,
            );
            if ui.interact(tab, ui.scope_id().with(index), Sense::CLICK).clicked() {
                self.page = page;
            }
        }
        match self.page {
            Page::Map => return self.moving_map(ui, screen, terrain, percept),
            Page::Radar => radar::paint(ui.painter(), screen, percept),
            Page::Stores => stores::paint(ui.painter(), screen, percept),
            Page::Rwr => rwr::paint(ui.painter(), screen, percept),
        }
        None
    }

    /// It zooms in steps, to keep the target or the controller in view.
    fn moving_map(
        &mut self,
        ui: &Ui,
        screen: Rect,
        terrain: &Terrain,
        percept: &Shown,
    ) -> Option<Command> {
        let own_m = percept.own.position_m;
        let cue_m = percept
            .cockpit
            .as_ref()
            .and_then(|cockpit| Some(cockpit.kneeboard.cue.as_ref()?.fix.position_m));
        let controller_m = percept.controller().map(|jtac| jtac.position_m);
        let goal_m = cue_m.or(controller_m);
        let across_m =
            goal_m.map_or(12_000.0, |goal_m| (1.3 * horizontal_m(goal_m - own_m)).max(12_000.0));
        let metres_per_point = across_m.log2().ceil().exp2() / f64::from(screen.height());
        let sheet = Sheet {
            screen,
            centre_m: own_m.lerp(&goal_m.unwrap_or(own_m), 0.5).xy(),
            metres_per_point,
        };
        self.chart.paint(ui.painter(), &sheet, terrain, 0.55);
        map::paint(ui.painter(), &sheet, percept);
        let click = clicked(&ui.interact(screen, ui.scope_id().with("map"), Sense::CLICK))?;
        match percept.cockpit {
            Some(_) => Some(Command::Flir(FlirCommand::LookAt(sheet.place_m(click)))),
            None => pick(percept, click, |position_m| Some(sheet.point(position_m.xy()))),
        }
    }
}

fn clicked(response: &Response) -> Option<Pos2> {
    response.interact_pointer_pos().filter(|_| response.clicked())
}

/// Designates the contact under the pointer, if there is one.
fn pick(percept: &Shown, click: Pos2, pointed: impl Fn(Vec3) -> Option<Pos2>) -> Option<Command> {
    let misses = percept.contacts.iter().filter_map(|contact| {
        Some((pointed(contact.fix.position_at(percept.time_s))?.distance(click), contact.id))
    });
    let (_, nearest) =
        misses.filter(|(miss, _)| *miss < 14.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Command::Designate(nearest))
}

fn bezel(ui: &Ui, screen: Rect, taller: f32) {
    let mut case = screen.expand(BEZEL);
    case.min.y -= taller;
    ui.painter().rect(
        case,
        8,
        Color32::from_rgb(27, 30, 34),
        Stroke::new(1.0, EDGE),
        StrokeKind::Inside,
    );
    ui.painter().rect_filled(screen, 0, Color32::from_rgb(3, 8, 5));
}
