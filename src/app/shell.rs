//! Moves between the screens, and holds what outlives any of them.

use egui::{Key, Ui};

use super::controls::Controls;
use super::desk::Desk;
use super::edit::{self, Edit};
use super::finished::Finished;
use super::fly::{Fly, Request, Session};
use super::graphics::Graphics;
use super::review::{self, Review};
use super::settings_screen::SettingsScreen;
use super::start::{Choice, Start};
use super::study::{self, Studies};
use super::{launch, theme};
use crate::audio::Speakers;
use crate::problem::Problems;

pub struct Shell {
    pub desk: Desk,
    /// The uppermost of these that is present is the one shown.
    controls: Option<Controls>,
    settings: Option<SettingsScreen>,
    fly: Option<Fly>,
    review: Option<Review>,
    edit: Option<Edit>,
    studies: Option<Studies>,
    start: Option<Start>,
    finished: Vec<Finished>,
    quitting: bool,
}

impl Shell {
    /// With no session, it opens at the start screen.
    pub fn new(desk: Desk, session: Option<Session>) -> Self {
        let fly = session.map(Fly::new);
        Self {
            desk,
            controls: None,
            settings: None,
            fly,
            review: None,
            edit: None,
            studies: None,
            start: None,
            finished: Vec::new(),
            quitting: false,
        }
    }

    /// Shows a debrief until the user leaves it.
    pub fn review(&mut self, review: Review) {
        (self.review, self.start) = (Some(review), None);
    }

    /// Shows the editor until the user leaves it.
    pub fn edit(&mut self, edit: Edit) {
        (self.edit, self.start) = (Some(edit), None);
    }

    pub fn editor(&self) -> Option<&Edit> {
        self.edit.as_ref()
    }

    /// With unsaved work in the editor, it goes back there and asks first.
    pub fn quit(&mut self) {
        self.quitting = self.edit.as_mut().is_none_or(Edit::may_quit);
        if !self.quitting {
            self.land();
            (self.controls, self.settings, self.review) = (None, None, None);
        }
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        self.fly.as_mut().map(|fly| &mut fly.session)
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quitting
    }

    /// Ends any flight in progress, and returns every flight made.
    pub fn close(mut self) -> Vec<Finished> {
        self.land();
        self.finished
    }

    pub(super) fn show(&mut self, ui: &mut Ui, graphics: &mut Graphics) {
        theme::fit(ui.ctx());
        self.desk.joysticks.poll();
        let quit = ui.input(|input| {
            self.desk.keyboard.read(&input.events);
            input.events.iter().any(|event| {
                matches!(event, egui::Event::Key { key: Key::Q, pressed: true, modifiers, .. } if modifiers.ctrl)
            })
        });
        if quit {
            self.quit();
        }
        if let Some(controls) = &mut self.controls {
            let done = controls.show(ui, &mut self.desk);
            self.controls.take_if(|_| done);
        } else if let Some(settings) = &mut self.settings {
            let done = settings.show(ui, &mut self.desk);
            self.settings.take_if(|_| done);
        } else if let Some(fly) = &mut self.fly {
            match fly.show(ui, graphics, &mut self.desk) {
                Some(Request::Controls) => self.controls = Some(Controls::default()),
                Some(Request::Settings) => self.settings = Some(SettingsScreen::default()),
                Some(Request::Debrief) => {
                    self.follow_up(|last| Review::open(&last.folder), Self::review)
                }
                Some(Request::Restart) => self
                    .follow_up(launch::again, |shell, session| shell.fly = Some(Fly::new(session))),
                Some(Request::Leave) => self.land(),
                Some(Request::Quit) => self.quit(),
                None => {}
            }
        } else if let Some(review) = &mut self.review {
            match review.show(ui, graphics) {
                Some(review::Request::Fly(session)) => self.fly = Some(Fly::new(*session)),
                Some(review::Request::Leave) => self.review = None,
                None => {}
            }
        } else if let Some(edit) = &mut self.edit {
            match edit.show(ui, graphics) {
                Some(edit::Request::Fly(session)) => self.fly = Some(Fly::new(*session)),
                Some(edit::Request::Leave) => {
                    (self.start, self.edit) = (edit.saved_path().map(Start::at), None)
                }
                Some(edit::Request::Quit) => self.quitting = true,
                None => {}
            }
        } else if let Some(studies) = &mut self.studies {
            match studies.show(ui) {
                Some(study::Exit::Debrief(review)) => self.review(*review),
                Some(study::Exit::Back) => self.studies = None,
                None => {}
            }
        } else {
            let start = self.start.get_or_insert_with(Start::new);
            match start.show(ui, graphics, &self.desk, self.finished.last()) {
                Some(Choice::Fly(session)) => {
                    (self.fly, self.start) = (Some(Fly::new(*session)), None)
                }
                Some(Choice::Review(review)) => self.review(*review),
                Some(Choice::Edit(edit)) => self.edit(*edit),
                Some(Choice::Studies) => self.studies = Some(Studies::new()),
                Some(Choice::Controls) => self.controls = Some(Controls::default()),
                Some(Choice::Settings) => self.settings = Some(SettingsScreen::default()),
                Some(Choice::Quit) => self.quitting = true,
                None => {}
            }
        }
    }

    /// Ends the flight, and takes up what is opened from it.
    fn follow_up<T>(
        &mut self,
        open: impl FnOnce(&Finished) -> Result<T, Problems>,
        take_up: impl FnOnce(&mut Self, T),
    ) {
        self.land();
        match self.finished.last().map(open) {
            Some(Ok(opened)) => take_up(self, opened),
            Some(Err(problems)) => self.start = Some(Start::telling(problems)),
            None => {}
        }
    }

    /// One of the cockpit's screens has been lifted out into a second window.
    pub(super) fn wants_window(&self) -> bool {
        self.fly.as_ref().is_some_and(|fly| fly.instruments.wants_window())
    }

    pub(super) fn show_window(&mut self, ui: &Ui, graphics: &mut Graphics) {
        self.fly.iter_mut().for_each(|fly| fly.show_window(ui, graphics));
    }

    pub(super) fn close_window(&mut self) {
        self.fly.iter_mut().for_each(|fly| fly.instruments.close_window());
    }

    fn land(&mut self) {
        self.desk.speakers.iter_mut().for_each(Speakers::hush);
        self.finished.extend(self.fly.take().map(|fly| fly.session.finish()));
    }
}
