//! A seat's instruments: on the cockpit's panel, laid over the view, or in a window of their own.

mod canvas;
mod keypad;
mod panel;
mod screen;

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, vec2};
use strum::IntoEnumIterator;

pub use self::canvas::Asked;
use self::canvas::Canvas;
use self::keypad::Keypad;
use self::screen::{Page, Place, Pressed, Screen};
pub use self::screen::{Studio, pick};
use super::viewer::CameraView;
use crate::app::graphics::Viewport;
use crate::app::theme::EDGE;
use crate::displays::flir::Video;
use crate::displays::{ground, rwr};
use crate::input::{InstrumentAction, Route};
use crate::scene::is_wreck;
use crate::scene::panel::CASE;
use crate::seat::Shown;

const CORNERS: [Align2; 3] = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::CENTER_BOTTOM];
const RIGHT: usize = 1;

pub struct Instruments {
    /// Left, right and centre. No two have the FLIR, and no two are in a window.
    screens: [Screen; 3],
    /// For a seat on the ground.
    map: Screen,
    keypad: Keypad,
    video: Video,
    pub hud_brightness: f32,
    /// There is a monitor free for it.
    pub has_flir: bool,
}

impl Default for Instruments {
    fn default() -> Self {
        Self {
            screens: [Page::Flir, Page::Map, Page::Stores]
                .map(|page| Screen::new(page, Place::Panel)),
            map: Screen::new(Page::Map, Place::Overlay),
            keypad: Keypad::default(),
            video: Video::default(),
            hud_brightness: 1.0,
            has_flir: true,
        }
    }
}

/// The width of a screen that is laid over the view. A tall window leaves room for words between two.
pub fn footprint(whole: Rect) -> f32 {
    (whole.height() * 0.42).min(whole.width() * 0.25).round()
}

fn overlay(whole: Rect, corner: Align2) -> Rect {
    corner
        .align_size_within_rect(vec2(1.0, CASE[1] / CASE[0]) * footprint(whole), whole.shrink(4.0))
}

impl Instruments {
    /// `leaning` is the screen that the pilot has leant in to.
    pub fn press(&mut self, action: InstrumentAction, leaning: Option<usize>) {
        match action {
            InstrumentAction::NextPage => {
                let index = leaning.unwrap_or(RIGHT);
                let mut after = Page::iter().cycle().skip(self.screens[index].page as usize + 1);
                self.choose(index, after.find(|page| *page != Page::Flir).unwrap_or(Page::Map));
            }
            InstrumentAction::LiftOut => {
                let index = leaning.unwrap_or(0);
                let is_out = self.screens[index].place != Place::Panel;
                self.carry(index, if is_out { Place::Panel } else { Place::Overlay });
            }
            InstrumentAction::Polarity => self.video.black_hot = !self.video.black_hot,
            InstrumentAction::Magnify => {
                self.video.magnification = (self.video.magnification * 2) % 7
            }
        }
    }

    fn choose(&mut self, index: usize, page: Page) {
        let was = self.screens[index].page;
        self.screens
            .iter_mut()
            .filter(|it| it.page == page && page == Page::Flir)
            .for_each(|it| it.page = was);
        self.screens[index].page = page;
    }

    fn carry(&mut self, index: usize, place: Place) {
        if place == Place::Window {
            self.close_window();
        }
        self.screens[index] = Screen::new(self.screens[index].page, place);
    }

    fn in_window(&self) -> Option<usize> {
        self.screens.iter().position(|it| it.place == Place::Window)
    }

    pub fn wants_window(&self) -> bool {
        self.in_window().is_some()
    }

    pub fn close_window(&mut self) {
        self.in_window().into_iter().for_each(|index| self.carry(index, Place::Panel));
    }

    /// Fills the second window.
    pub fn show_window(&mut self, ui: &Ui, mut studio: Studio) -> Option<Asked> {
        ui.painter().rect_filled(ui.max_rect(), 0, Color32::from_gray(24));
        self.screen(
            self.in_window()?,
            &Canvas::flat(ui, ui.max_rect(), CASE),
            Place::Window,
            &mut studio,
        )
    }

    /// The screens that are laid over a view, each with its place.
    fn overlays(&self, whole: Rect, percept: &Shown, view: CameraView) -> Vec<(usize, Rect)> {
        let laid = self.screens.iter().enumerate().filter_map(|(index, screen)| {
            let corner = match (view, screen.page == Page::Flir) {
                _ if percept.cockpit.is_none() || screen.place == Place::Window => None,
                (CameraView::Seat, _) => (screen.place == Place::Overlay).then_some(CORNERS[index]),
                (CameraView::Flir, is_flir) => {
                    (index == RIGHT && !is_flir).then_some(CORNERS[RIGHT])
                }
                (_, is_flir) => is_flir.then_some(CORNERS[0]),
            };
            Some((index, overlay(whole, corner?)))
        });
        laid.collect()
    }

    /// The parts of a view of the world that the screens hide.
    pub fn covered(&self, whole: Rect, percept: &Shown, view: CameraView) -> Vec<Rect> {
        self.overlays(whole, percept, view)
            .into_iter()
            .map(|(_, place)| place.shrink(8.0))
            .collect()
    }

    /// `viewport` is that of the world, unless the FLIR fills the view.
    pub fn show(
        &mut self,
        ui: &Ui,
        mut studio: Studio,
        view: CameraView,
        viewport: Option<&Viewport>,
    ) -> Option<Asked> {
        let (whole, percept) = (ui.max_rect(), studio.percept);
        let mut asked = match (viewport, &percept.cockpit) {
            _ if view.is_observers() || is_wreck(studio.own) => None,
            (Some(viewport), Some(_)) => self.panel(ui, viewport, &mut studio),
            (Some(viewport), None) => self.on_the_ground(ui, viewport, &mut studio),
            (None, _) => self.full_flir(ui, &mut studio),
        };
        for (index, place) in self.overlays(whole, percept, view) {
            case(ui, place);
            asked = self
                .screen(index, &Canvas::flat(ui, place, CASE), Place::Overlay, &mut studio)
                .or(asked);
        }
        asked
    }

    fn screen(
        &mut self,
        index: usize,
        canvas: &Canvas,
        here: Place,
        studio: &mut Studio,
    ) -> Option<Asked> {
        if !self.has_flir && self.screens[index].page == Page::Flir {
            self.screens[index].page = Page::Radar;
        }
        match self.screens[index].show(canvas, here, studio, self.video)? {
            Pressed::Page(page) => self.choose(index, page),
            Pressed::Place(place) => self.carry(index, place),
            Pressed::Other(Asked::Action(action))
                if let Route::Instruments(action) = action.route() =>
            {
                self.press(action, None)
            }
            Pressed::Other(asked) => return Some(asked),
        }
        None
    }

    fn full_flir(&self, ui: &Ui, studio: &mut Studio) -> Option<Asked> {
        let whole = ui.max_rect();
        let side = whole.height().min(whole.width() - 2.0 * footprint(whole) - 12.0).round();
        let place = Align2::CENTER_TOP.align_size_within_rect(vec2(side, side), whole);
        ui.painter().rect_filled(whole, 0, Color32::from_gray(12));
        if !studio.percept.warnings.is_empty() {
            let scope = Rect::from_min_size(
                overlay(whole, CORNERS[RIGHT]).left_top() - vec2(0.0, 116.0),
                vec2(110.0, 110.0),
            );
            case(ui, scope);
            rwr::paint(ui.painter(), scope, studio.percept);
        }
        screen::flir(&Canvas::flat(ui, place, [side; 2]), place, studio, self.video)
            .map(Asked::Command)
    }

    /// A reticle and a map.
    fn on_the_ground(
        &mut self,
        ui: &Ui,
        viewport: &Viewport,
        studio: &mut Studio,
    ) -> Option<Asked> {
        ground::paint(ui.painter(), viewport.screen, &viewport.glass(), studio.percept);
        let side = footprint(viewport.screen);
        let place = Align2::RIGHT_BOTTOM
            .align_size_within_rect(vec2(side, side), viewport.screen.shrink(4.0));
        case(ui, place);
        self.map
            .page(&Canvas::flat(ui, place, CASE), place.shrink(7.0), studio, self.video)
            .map(Asked::Command)
    }
}

fn case(ui: &Ui, place: Rect) {
    ui.painter().rect(
        place,
        8,
        Color32::from_rgb(27, 30, 34),
        Stroke::new(1.0, EDGE),
        StrokeKind::Inside,
    );
}
