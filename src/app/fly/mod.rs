//! The flying screen.

mod advice;
pub mod coach;
mod dialogs;
pub(super) mod instruments;
pub(super) mod observer;
mod panels;
mod pointing;
mod radio;
mod score;
mod session;
pub(super) mod sight;
mod state;
pub(super) mod viewer;

use egui::{Sense, Ui};
use instruments::{Asked, Studio};
pub use session::Session;
use state::Dialog;
pub(super) use state::{Fly, Request};
use viewer::{CameraView, Viewer};

use super::Desk;
use super::graphics::{Graphics, Monitor};
use crate::audio::Ear;
use crate::geo::Vec2;
use crate::input::{Action, Group, Intent, Role, Route, ScreenAction};
use crate::render::World;
use crate::scene::{Camera, Scene};
use crate::seat::Duty;
use crate::sim::Frame;

const NOTICE_S: f64 = 4.0;
const REASONING_EVERY_S: f64 = 0.3;

impl Fly {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        graphics: &mut Graphics,
        desk: &mut Desk,
    ) -> Option<Request> {
        let intent = self.read(ui, desk);
        if self.dialog.is_none() {
            let before_s = self.session.run().tick().seconds();
            self.session.work(&intent, self.gaze);
            self.session.advance(intent.elapsed_s);
            self.grey_out
                .follow(&self.session.shown(), self.session.run().tick().seconds() - before_s);
            self.keep_score(ui.input(|input| input.time));
        }
        if let Some(refused) = self.session.refused.take() {
            self.notify(ui, format!("A command was dropped: {refused}."));
        }
        if self.session.has_faulted() {
            self.dialog = Some(Dialog::Menu);
            return self.dialogs(ui, desk);
        }
        let frame = self.session.frame();
        let camera = self.aim(ui, desk, &intent, &frame);
        self.reflect(ui.input(|input| input.time));
        self.listen(desk, &frame, &camera);
        self.instruments.hud_brightness = desk.settings.hud_brightness as f32;
        let asked = self.paint(ui, graphics, &frame, camera);
        let reply = self.panels(ui, desk, &frame);
        self.asked.extend(asked.or(reply.map(Asked::Command)).filter(|_| self.dialog.is_none()));
        self.dialogs(ui, desk)
    }

    fn notify(&mut self, ui: &Ui, words: String) {
        self.notice = Some((ui.input(|input| input.time), words));
    }

    fn remind(&mut self, ui: &Ui, desk: &Desk) {
        let keys = desk.controls_for(Action::Handover).join(" or ");
        let occupant = self.session.occupant();
        self.notify(ui, format!("The {occupant} has control. Press {keys} to take it."));
    }

    /// Reads the controls, and does what they ask of the screen itself.
    fn read(&mut self, ui: &Ui, desk: &mut Desk) -> Intent {
        let elapsed_s = f64::from(ui.input(|input| input.unstable_dt));
        let mut intent = desk.controller.read(desk.joysticks.devices(), &desk.keyboard, elapsed_s);
        let is_replying =
            intent.pressed.contains(&Action::Reply) && self.session.menu().line.is_none();
        if let Some(call) =
            is_replying.then(|| self.pointing.reply(&self.session.percept())).flatten()
        {
            intent.pressed.retain(|action| *action != Action::Reply);
            self.asked.push(Asked::Command(call));
        }
        for asked in std::mem::take(&mut self.asked) {
            match asked {
                Asked::Action(action) => intent.pressed.push(action),
                Asked::Command(command) if self.is_flying() => self.session.click(command),
                Asked::Command(_) => self.remind(ui, desk),
                Asked::Notice(words) => self.notify(ui, words),
            }
        }
        if self.dialog.is_none() {
            // Space and Enter fly the aircraft, so no widget may hold on to them.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if let Some(name) = intent.unplugged.first() {
            self.notify(
                ui,
                format!("{name} was unplugged. The stick is centred and the throttle holds."),
            );
        }
        for &action in &intent.pressed {
            let is_watching = !self.is_flying() && !intent.pressed.contains(&Action::Handover);
            if let Route::Screen(asked) = action.route() {
                self.press(asked, action);
            } else if let Route::Instruments(asked) = action.route() {
                self.instruments.press(asked, self.viewer.leaning);
            } else if action == Action::Field && self.session.percept().cockpit.is_none() {
                self.viewer.binoculars();
            } else if is_watching
                && !matches!(action.group(), Group::Seat | Group::Views | Group::Time)
            {
                self.remind(ui, desk);
            }
        }
        let pointer =
            ui.input(|input| input.pointer.hover_pos().filter(|_| !input.pointer.any_down()));
        if let Some(pointer) = pointer.filter(|_| self.mouse_stick) {
            let lean = (pointer - ui.max_rect().center()) / (0.5 * ui.max_rect().height());
            let shaped =
                |lean: f32| f64::from((lean.abs() - 0.04).clamp(0.0, 1.0).powf(1.6).copysign(lean));
            intent.push(Role::Roll, shaped(lean.x));
            intent.push(Role::Pitch, shaped(lean.y));
        }
        intent
    }

    fn press(&mut self, asked: ScreenAction, action: Action) {
        match asked {
            ScreenAction::Help | ScreenAction::Options if self.dialog.is_some() => {
                self.dialog = None
            }
            ScreenAction::Help => self.dialog = Some(Dialog::Keys),
            // It closes the reply menu first.
            ScreenAction::Options if self.session.menu().line.is_some() => {}
            ScreenAction::Options => self.dialog = Some(Dialog::Menu),
            ScreenAction::Advice | ScreenAction::Kneeboard | ScreenAction::Overlays => {
                _ = self.hidden.remove(&action) || self.hidden.insert(action);
            }
            ScreenAction::MouseStick => self.mouse_stick = !self.mouse_stick,
        }
    }

    /// Moves the view as the user asks, and returns its camera.
    fn aim(&mut self, ui: &Ui, desk: &mut Desk, intent: &Intent, frame: &Frame) -> Camera {
        let (seat, percept) = (self.session.seat(), self.session.shown());
        if self.viewed_seat.replace(seat) != Some(seat) {
            self.viewer = Viewer::new(CameraView::Seat, seat);
            self.advice = None;
            if let Duty::Jtac(jtac) = &self.session.percept().brief.duty {
                let expected_m =
                    jtac.task.as_ref().and_then(|task| task.route_m.get(task.route_m.len() / 3));
                let terrain = &self.session.run().setup().terrain;
                expected_m.iter().for_each(|&&at_m| {
                    self.viewer.face(&frame.bodies[seat], terrain.on_ground(at_m))
                });
            }
        }
        let on_foot = percept.cockpit.is_none();
        self.viewer.work(intent, frame, on_foot && self.session.menu().line.is_none());
        self.viewer.field_rad = desk.settings.field_of_view_deg.to_radians();
        self.viewer.head =
            desk.tracker.as_mut().map(|it| it.read(intent.elapsed_s)).unwrap_or_default();
        let designating = [Action::NextContact, Action::PreviousContact, Action::Track];
        self.viewer.watching |=
            on_foot && designating.iter().any(|one| intent.pressed.contains(one));
        let backdrop = ui.interact(ui.max_rect(), ui.scope_id().with("world"), Sense::DRAG);
        let drag = backdrop.drag_delta() / ui.max_rect().height();
        let drag = Vec2::new(drag.x.into(), (-drag.y).into());
        match self.viewer.view {
            CameraView::Map => {
                self.viewer.pan_m -= drag * observer::MAP_HEIGHT_M / self.viewer.zoom
            }
            CameraView::Seat
            | CameraView::Chase
            | CameraView::Orbit
            | CameraView::Flir
            | CameraView::Bomb
            | CameraView::Jtac => self.viewer.turn(drag * 2.0),
        }
        if backdrop.hovered() {
            self.viewer
                .zoom_by(f64::from(ui.input(|input| input.smooth_scroll_delta.y) / 250.0).exp());
        }
        let camera = self.viewer.camera(frame, seat, &percept, &self.session.run().setup().terrain);
        self.gaze = camera.forward();
        camera
    }

    /// Asks the agent for its reasons a few times a second, since it must put them into words.
    fn reflect(&mut self, now_s: f64) {
        let (run, seat) = (self.session.run(), self.session.seat());
        let is_advice = self.is_flying() || !run.is_acting(seat);
        if self.advice.as_ref().is_none_or(|(asked_s, advice)| {
            now_s > asked_s + REASONING_EVERY_S || advice.is_advice != is_advice
        }) {
            self.advice = advice::Advice::of(run, seat, is_advice).map(|one| (now_s, one));
        }
        self.notice.take_if(|(made_s, _)| now_s > *made_s + NOTICE_S);
    }

    fn listen(&self, desk: &mut Desk, frame: &Frame, camera: &Camera) {
        let Some(speakers) = &mut desk.speakers else { return };
        if self.session.paused || self.dialog.is_some() || self.session.compression() > 2 {
            return speakers.hush();
        }
        let inside =
            matches!(self.viewer.view, CameraView::Seat | CameraView::Flir | CameraView::Map)
                .then_some(self.session.seat());
        let ear = Ear { position_m: camera.position_m, attitude: camera.attitude, inside };
        speakers.follow(frame, &self.session.percept(), &ear);
    }

    /// Paints the view and its instruments. Returns what a click on them asks for.
    fn paint(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        frame: &Frame,
        camera: Camera,
    ) -> Option<Asked> {
        let (session, view) = (&self.session, self.viewer.view);
        let (setup, seat, percept) = (session.run().setup(), session.seat(), &session.shown());
        let reasoning = self.advice.as_ref().map(|(_, advice)| &advice.reasoning);
        if view == CameraView::Map {
            self.observer.map(ui, session, frame, reasoning, &self.viewer);
            return None;
        }
        let world = self.world.get_or_insert_with(|| World::new(&graphics.gpu, super::site(setup)));
        let scene = &sight::scene(world.site(), frame, seat, percept, view);
        let mut studio = Studio { graphics, world, scene, seat, own: &frame.bodies[seat], percept };
        let covered = self.instruments.covered(ui.max_rect(), percept, view);
        let viewport =
            sight::world(ui, &mut studio, Monitor::World, (&self.viewer, camera), &covered);
        let pointed = match &viewport {
            Some(viewport) if view.is_observers() => {
                self.observer.over_world(ui, session, frame, reasoning, viewport);
                None
            }
            Some(viewport) if session.percept().jtac().is_some() => {
                self.pointing.point(ui, viewport, percept, &setup.terrain)
            }
            Some(_) | None => None,
        };
        let asked = self.instruments.show(ui, studio, view, viewport.as_ref());
        if view == CameraView::Seat {
            self.grey_out.paint(ui);
        }
        asked.or(pointed.map(Asked::Command))
    }

    /// Paints the screen that has been lifted out into a window of its own.
    pub(super) fn show_window(&mut self, ui: &Ui, graphics: &mut Graphics) {
        let Some(world) = &mut self.world else { return };
        let (frame, seat, percept) =
            (self.session.frame(), self.session.seat(), &self.session.shown());
        let scene = &Scene::new(world.site(), &frame);
        let studio = Studio { graphics, world, scene, seat, own: &frame.bodies[seat], percept };
        self.asked.extend(self.instruments.show_window(ui, studio));
    }
}
