//! One multi-function screen: a page, between two rows of buttons.

use egui::{Color32, Pos2, Rect};
use strum::IntoEnumIterator;

use super::canvas::{Asked, Canvas};
use crate::app::graphics::{Feed, Graphics, Monitor};
use crate::app::theme::FAINT;
use crate::displays::chart::{Chart, Sheet};
use crate::displays::flir::{self, Video};
use crate::displays::{map, radar, rwr, stores};
use crate::geo::{Vec3, horizontal_m};
use crate::input::Action;
use crate::render::{Band, Imager, Shot, World};
use crate::scene::panel::SCREEN_SIDE;
use crate::scene::{Camera, Scene};
use crate::seat::{Command, FlirCommand, Shown};
use crate::sim::BodyFrame;

/// The FLIR's detector is this many pixels across. In the narrow field, a tank spans about as
/// many at the model's recognition range as a person needs to name it.
const DETECTOR_PX: f32 = 720.0;
const BUTTON: [f32; 2] = [41.0, 19.0];
const UNLIT: Color32 = Color32::from_rgb(3, 8, 5);

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Page {
    Flir,
    Map,
    Radar,
    #[strum(to_string = "STORE")]
    Stores,
    Rwr,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Panel,
    Overlay,
    Window,
}

/// What it takes to draw the pages.
pub struct Studio<'a> {
    pub graphics: &'a mut Graphics,
    pub world: &'a mut World,
    pub scene: &'a Scene,
    pub seat: usize,
    pub own: &'a BodyFrame,
    pub percept: &'a Shown<'a>,
}

/// What a screen's own buttons ask for.
pub enum Pressed {
    Page(Page),
    Place(Place),
    Other(Asked),
}

pub struct Screen {
    pub page: Page,
    pub place: Place,
    chart: Chart,
}

impl Page {
    fn buttons(self) -> &'static [(&'static str, Action)] {
        use Action::*;
        match self {
            Self::Flir => &[
                ("FOV", Field),
                ("TRACK", Track),
                ("CUE", LookAtCue),
                ("POL", Polarity),
                ("MAG", Magnify),
            ],
            Self::Map => &[
                ("STEER", SteerToTarget),
                ("ORBIT", Orbit),
                ("LEVEL", HoldLevel),
                ("SPEED", HoldSpeed),
                ("OFF", AutopilotOff),
            ],
            Self::Radar => &[
                ("MODE", RadarMode),
                ("RANGE", RadarRange),
                ("SWEEP", RadarSweep),
                ("LOCK", RadarLock),
                ("SLAVE", SlaveToRadar),
            ],
            Self::Stores => &[
                ("M ARM", MasterArm),
                ("STEP", NextStation),
                ("MATCH", MatchCode),
                ("LASE", Laser),
                ("JETT", Jettison),
            ],
            Self::Rwr => &[("CHAFF", Chaff), ("FLARE", Flare)],
        }
    }
}

impl Screen {
    /// A chart's tiles belong to one window, so a screen that moves is made anew.
    pub fn new(page: Page, place: Place) -> Self {
        Self { page, place, chart: Chart::default() }
    }

    /// `here` is where the canvas is.
    pub fn show(
        &mut self,
        canvas: &Canvas,
        here: Place,
        studio: &mut Studio,
        video: Video,
    ) -> Option<Pressed> {
        let glass = canvas.rect([0.0; 2], [SCREEN_SIDE; 2]);
        let is_away = self.place != here && (self.place == Place::Window || here == Place::Panel);
        if is_away || self.page != Page::Flir {
            canvas.painter.rect_filled(glass, 0, UNLIT);
        }
        let pressed = self.buttons(canvas, studio.graphics.gpu.is_live);
        if is_away {
            canvas.text([0.0; 2], "LIFTED OUT", 11.0, FAINT);
            return pressed;
        }
        self.page(canvas, glass, studio, video).map(Asked::Command).map(Pressed::Other).or(pressed)
    }

    pub fn page(
        &mut self,
        canvas: &Canvas,
        glass: Rect,
        studio: &mut Studio,
        video: Video,
    ) -> Option<Command> {
        match self.page {
            Page::Flir => return flir(canvas, glass, studio, video),
            Page::Map => return self.moving_map(canvas, glass, studio),
            Page::Radar => radar::paint(&canvas.painter, glass, studio.percept),
            Page::Stores => stores::paint(&canvas.painter, glass, studio.percept),
            Page::Rwr => rwr::paint(&canvas.painter, glass, studio.percept),
        }
        None
    }

    fn buttons(&self, canvas: &Canvas, has_windows: bool) -> Option<Pressed> {
        let move_to = |place, legend: &str| match self.place == place {
            true => ("BACK".to_string(), Pressed::Place(Place::Panel)),
            false => (legend.to_string(), Pressed::Place(place)),
        };
        let pages = Page::iter().map(|page| (page.to_string(), Pressed::Page(page)));
        let top = pages.chain([move_to(Place::Overlay, "LIFT")]).map(Some);
        let actions = self.page.buttons().iter();
        let actions = actions
            .map(|&(legend, action)| Some((legend.into(), Pressed::Other(Asked::Action(action)))));
        let bottom = actions
            .chain(std::iter::repeat_with(|| None))
            .take(5)
            .chain([has_windows.then(|| move_to(Place::Window, "WIN"))]);
        let mut pressed = None;
        for (at, button) in (0..12u8).zip(top.chain(bottom)) {
            let middle = [(f32::from(at % 6) - 2.5) * 44.0, if at < 6 { -140.0 } else { 140.0 }];
            let (legend, meaning) = button.unzip();
            let is_lit = matches!(meaning, Some(Pressed::Page(page)) if page == self.page);
            if canvas.button(middle, BUTTON, &legend.unwrap_or_default(), is_lit) {
                pressed = meaning;
            }
        }
        pressed
    }

    /// It zooms in steps, to keep the target or the controller in view.
    fn moving_map(&mut self, canvas: &Canvas, screen: Rect, studio: &Studio) -> Option<Command> {
        let percept = studio.percept;
        let own_m = percept.own.position_m;
        let cue_m = percept
            .cockpit
            .as_ref()
            .and_then(|cockpit| Some(cockpit.kneeboard.cue.as_ref()?.fix.position_m));
        let goal_m = cue_m.or(percept.controller().map(|jtac| jtac.position_m));
        let across_m =
            goal_m.map_or(12_000.0, |goal_m| (1.3 * horizontal_m(goal_m - own_m)).max(12_000.0));
        let metres_per_point = across_m.log2().ceil().exp2() / f64::from(screen.height());
        let sheet = Sheet {
            screen,
            centre_m: own_m.lerp(&goal_m.unwrap_or(own_m), 0.5).xy(),
            metres_per_point,
        };
        self.chart.paint(
            &canvas.painter,
            &sheet,
            &studio.world.site().terrain,
            0.3 + 0.25 * canvas.daylight,
        );
        map::paint(&canvas.painter, &sheet, percept);
        let click = canvas.click_in(screen)?;
        match percept.cockpit {
            Some(_) => Some(Command::Flir(FlirCommand::LookAt(sheet.place_m(click)))),
            None => pick(percept, click, |position_m| Some(sheet.point(position_m.xy()))),
        }
    }
}

pub fn flir(canvas: &Canvas, screen: Rect, studio: &mut Studio, video: Video) -> Option<Command> {
    let (pod, site) = (studio.own.aircraft.as_ref()?, studio.world.site());
    let field_rad = pod.flir_field_rad / f64::from(video.magnification);
    let camera = Camera::looking_at(studio.own.position_m, pod.flir_aim_m, field_rad);
    let band = Band::Infrared(Imager {
        black_hot: video.black_hot,
        haze_penetration: site.flir_haze_penetration,
        smoke_opacity: site.flir_smoke_opacity,
    });
    let shot = Shot { camera, band, hidden_body: Some(studio.seat) };
    let most_rows = DETECTOR_PX / f32::from(video.magnification);
    let feed = Feed { most_rows, ..Feed::new(Monitor::Flir, studio.scene, shot, screen) };
    let viewport = studio.graphics.show(&canvas.painter, studio.world, &feed);
    if canvas.daylight < 1.0 {
        canvas.painter.rect_filled(
            screen,
            0,
            Color32::BLACK.gamma_multiply(0.2 * (1.0 - canvas.daylight)),
        );
    }
    flir::paint(&canvas.painter, screen, &viewport.glass(), studio.percept, video);

    let click = canvas.click_in(screen)?;
    let pointed = |position_m: Vec3| viewport.project(position_m - camera.position_m);
    pick(studio.percept, click, pointed).or_else(|| {
        let hit_m = viewport.ground_at(click, &studio.world.site().terrain)?;
        Some(Command::Flir(FlirCommand::LookAt(hit_m.xy())))
    })
}

/// Designates the contact under the pointer, if there is one.
pub fn pick(
    percept: &Shown,
    click: Pos2,
    pointed: impl Fn(Vec3) -> Option<Pos2>,
) -> Option<Command> {
    let misses = percept.contacts.iter().filter_map(|contact| {
        Some((pointed(contact.fix.position_at(percept.time_s))?.distance(click), contact.id))
    });
    let (_, nearest) =
        misses.filter(|(miss, _)| *miss < 14.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Command::Designate(nearest))
}
