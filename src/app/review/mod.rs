//! The debrief: one recording, or two side by side, at one instant. Panels only show things and
//! return an `Act`; this module carries it out.

mod act;
mod background;
mod beside;
mod debrief;
mod errors;
mod forks;
mod hands;
mod library;
mod log;
mod map;
mod notes;
mod picture;
mod playhead;
mod plots;
mod restoring;
mod screens;
mod series;
mod shelf;
mod timeline;
mod toolbar;
mod why;
mod widgets;

use std::path::Path;

use egui::{CentralPanel, Frame, Panel, Ui, UiBuilder};
use strum::IntoEnumIterator;

use self::act::Act;
use self::debrief::{Debrief, Moment};
use self::forks::Forks;
use self::library::Library;
use self::log::Log;
use self::notes::Notes;
pub use self::picture::Lens;
use self::picture::Look;
use self::playhead::Playhead;
use self::restoring::{Restored, Restoring};
pub(super) use self::shelf::Shelf;
use self::toolbar::Toolbar;
use super::fly::Session;
use super::graphics::{Graphics, Monitor};
use super::theme::{self, SLATE};
use crate::displays::{AMBER, kneeboard};
use crate::problem::Problems;
use crate::record::Trace;
use crate::record::story::{self, Parting};
use crate::replay::Branch;

const SIDE_WIDTH: f32 = 372.0;

/// What the screen asks of whoever shows it.
pub(super) enum Request {
    Fly(Box<Session>),
    Leave,
}

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
enum Tab {
    Why,
    Radio,
    Events,
    Errors,
    Plots,
    Kneeboard,
    #[strum(to_string = "By hand")]
    ByHand,
    Bookmarks,
    Forks,
    Compare,
}

pub struct Review {
    run: Debrief,
    /// The run beside it, and where they part.
    other: Option<(Debrief, Option<Parting>)>,
    playhead: Playhead,
    seat: usize,
    look: Look,
    /// Only the view is shown, with no panels.
    bare: bool,
    tab: Tab,
    /// The Why panel shows the whole graph, and not only the contacts that matter.
    whole_graph: bool,
    log: Log,
    notes: Notes,
    forks: Forks,
    library: Option<Library>,
    restoring: Option<Restoring>,
    notice: Option<String>,
    /// What each run was last known to lack. More can come to light as it is read.
    missing: [Option<String>; 2],
}

impl Review {
    /// Takes a run's folder, or the recording in it.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let run = Debrief::open(path)?;
        let seat = run.trace.cast.seats().next().map_or(0, |(seat, _)| seat);
        Ok(Self {
            playhead: Playhead::new(run.trace.end.seconds()),
            notes: Notes::open(&run.trace.recording.folder),
            notice: None,
            tab: if story::chains(&run.trace).is_empty() { Tab::Why } else { Tab::Errors },
            missing: Default::default(),
            run,
            other: None,
            seat,
            look: Look::default(),
            bare: false,
            whole_graph: false,
            log: Log::default(),
            forks: Forks::default(),
            library: None,
            restoring: None,
        })
    }

    /// Puts another run beside it, and goes to where they part.
    pub fn compare(&mut self, path: &Path) -> Result<(), Problems> {
        let mut other = Debrief::open(path)?;
        let parting = story::parting([&self.run.trace, &other.trace]);
        self.playhead.end_s = self.run.trace.end.max(other.trace.end).seconds();
        parting.iter().for_each(|parting| self.playhead.seek(parting.time_s));
        (self.notice, self.missing[1], other.exact) = (None, None, self.run.exact);
        (self.other, self.tab) = (Some((other, parting)), Tab::Compare);
        Ok(())
    }

    pub fn trace(&self) -> &Trace {
        &self.run.trace
    }

    /// From now on a crew is flown again to each instant, and not shown as it was last recorded.
    pub fn be_exact(&mut self) -> Result<(), Problems> {
        self.run.background.replay()?;
        self.runs_mut().for_each(|run| run.exact = true);
        Ok(())
    }

    fn runs_mut(&mut self) -> impl Iterator<Item = &mut Debrief> {
        [&mut self.run].into_iter().chain(self.other.as_mut().map(|(other, _)| other))
    }

    fn notice_damage(&mut self) {
        let other = self.other.as_ref().map(|(other, _)| other);
        for (run, known) in [&self.run].into_iter().chain(other).zip(&mut self.missing) {
            if let Some(missing) = run.trace.missing().filter(|now| known.as_ref() != Some(now)) {
                let whose = other.map(|_| format!("{}: ", run.name)).unwrap_or_default();
                self.notice = Some(whose + &missing);
                *known = Some(missing);
            }
        }
    }

    pub fn time_s(&self) -> f64 {
        self.playhead.time_s()
    }

    pub fn visit(&mut self, time_s: f64, seat: usize) {
        self.playhead.seek(time_s);
        if std::mem::replace(&mut self.seat, seat) != seat {
            self.look.asked = None;
        }
    }

    pub fn wear_goggles(&mut self) {
        self.look.goggles = true;
    }

    /// Fills the screen with one view, for a screenshot. Returns any caveat that the view bears.
    pub fn show_only(&mut self, lens: Lens) -> Result<Option<String>, Problems> {
        (self.bare, self.look.lens) = (true, lens);
        self.run.wait_for(self.seat, self.playhead.tick())?;
        let moment = self.run.moment(self.seat, self.time_s());
        let caveat = moment.caveat().filter(|_| self.look.is_from_the_seat());
        moment.lost.map_or(Ok(caveat), |lost| Err(lost.into()))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, graphics: &mut Graphics) -> Option<Request> {
        self.playhead.advance(ui, &self.run.trace);
        let moment = self.run.moment(self.seat, self.playhead.time_s());
        if self.bare {
            self.run.paint(ui, graphics, Monitor::World, &moment, &self.look, true);
            return None;
        }
        self.runs_mut().for_each(Debrief::prepare);
        self.notice_damage();
        let frame = Frame::new().fill(SLATE).inner_margin(8);
        let acts = [
            Panel::top("toolbar").frame(frame).show(ui, |ui| self.toolbar(ui, &moment)).inner,
            Panel::bottom("time").frame(frame).show(ui, |ui| self.time_panel(ui)).inner,
            (Panel::right("tabs").frame(frame).resizable(false).exact_size(SIDE_WIDTH))
                .show(ui, |ui| self.side_panel(ui, &moment))
                .inner,
            CentralPanel::no_frame().show(ui, |ui| self.views(ui, graphics, &moment)).inner,
        ];
        let outcome = match self.restoring.take_if(|restoring| restoring.is_ready()) {
            Some(restoring) => self.take_up(restoring),
            None => match &self.restoring {
                Some(restoring) => {
                    restoring.show(ui);
                    return None;
                }
                None => self.act(acts.into_iter().flatten().next()?),
            },
        };
        outcome.inspect_err(|problems| self.notice = Some(problems.to_string())).ok()?
    }

    fn act(&mut self, act: Act) -> Result<Option<Request>, Problems> {
        match act {
            Act::Seek(time_s) => self.playhead.seek(time_s),
            Act::Visit(time_s, seat) => self.visit(time_s, seat),
            Act::Ask(contact) => {
                (self.look.asked, self.tab, self.whole_graph) = (Some(contact), Tab::Why, true);
            }
            Act::Exact => self.be_exact()?,
            Act::FlyFrom(time_s, seat) => {
                self.visit(time_s, seat);
                let (replay, tick) = (self.run.background.replay()?.clone(), self.playhead.tick());
                self.restoring = Some(Restoring::seat(replay, tick, self.seat));
            }
            Act::Compare(Some(path)) => self.compare(&path)?,
            Act::Compare(None) => {
                (self.other, self.playhead.end_s) = (None, self.run.trace.end.seconds());
                self.playhead.seek(self.time_s());
            }
            Act::CompareFork(tick, input) => {
                let replay = self.run.background.replay()?.clone();
                self.restoring = Some(Restoring::fork(replay, tick, input));
            }
            Act::Leave => return Ok(Some(Request::Leave)),
        }
        Ok(None)
    }

    fn take_up(&mut self, restoring: Restoring) -> Result<Option<Request>, Problems> {
        self.library = None;
        match restoring.finish()? {
            Restored::Fork(folder) => self.compare(&folder).map(|()| None),
            Restored::Seat(branch, seat) => {
                let Branch { driver, folder } = *branch;
                let mut session = Session::new(driver, folder);
                session.move_to(seat);
                session.paused = true;
                Ok(Some(Request::Fly(Box::new(session))))
            }
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, moment: &Moment) -> Option<Act> {
        let (seat, time_s, alone) = (self.seat, self.time_s(), self.other.is_none());
        Toolbar { run: &self.run, look: &mut self.look, seat, time_s, alone }.show(ui, moment)
    }

    fn time_panel(&mut self, ui: &mut Ui) -> Option<Act> {
        self.playhead.transport(ui, &self.run.trace);
        let other = self.other.as_ref().map(|(other, parting)| (other, parting.as_ref()));
        timeline::show(ui, &self.run, other, self.seat, &self.playhead, self.notes.marks())
    }

    fn side_panel(&mut self, ui: &mut Ui, moment: &Moment) -> Option<Act> {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            Tab::iter()
                .for_each(|tab| _ = ui.selectable_value(&mut self.tab, tab, tab.to_string()));
        });
        ui.separator();
        let (time_s, run) = (self.playhead.time_s(), &mut self.run);
        match self.tab {
            Tab::Why => why::show(ui, moment, self.look.asked(moment), &mut self.whole_graph),
            Tab::Radio | Tab::Events => {
                self.log.show(ui, &run.trace, time_s, self.tab == Tab::Radio)
            }
            Tab::Plots => {
                let other = self.other.as_mut().map(|(other, _)| other);
                plots::show(ui, run, other, self.seat, &self.playhead)
            }
            Tab::Kneeboard => {
                let card = theme::card().fill(kneeboard::PAPER);
                match moment.percept() {
                    percept if percept.brief.flight.is_none() => {
                        _ = ui.label("Only a pilot has one.")
                    }
                    percept if percept.cockpit.is_none() => {
                        _ = ui.label(moment.caveat().unwrap_or_default())
                    }
                    percept => _ = card.show(ui, |ui| kneeboard::show(ui, &percept)),
                }
                None
            }
            Tab::Errors => errors::show(ui, &run.trace, self.seat),
            Tab::ByHand => hands::show(ui, run),
            Tab::Bookmarks => self.notes.show(ui, time_s),
            Tab::Forks => self.forks.show(ui, run, self.playhead.tick()),
            Tab::Compare => {
                let folder = &run.trace.recording.folder;
                let library = self.library.get_or_insert_with(|| Library::beside(folder));
                beside::show(ui, run, self.other.as_ref(), library)
            }
        }
    }

    fn views(&mut self, ui: &mut Ui, graphics: &mut Graphics, moment: &Moment) -> Option<Act> {
        let whole = ui.max_rect();
        let act = match &mut self.other {
            None => self.run.paint(ui, graphics, Monitor::World, moment, &self.look, true),
            Some((other, _)) => {
                let name = &self.run.trace.cast.actors[self.seat].name;
                let seat = other.trace.cast.actor_named(name).unwrap_or(0);
                let other_moment = other.moment(seat, self.playhead.time_s());
                let (left, right) = whole.split_left_right_at_fraction(0.5);
                // With no instruments on show, the FLIR's monitor is free for the second picture.
                let panes = [
                    ("A", &mut self.run, moment, left, Monitor::World),
                    ("B", other, &other_moment, right, Monitor::Flir),
                ];
                let [act, _] = panes.map(|(letter, run, moment, pane, monitor)| {
                    let builder = UiBuilder::new().id_salt(letter).max_rect(pane.shrink(1.0));
                    let mut ui = ui.new_child(builder);
                    let act = run.paint(&mut ui, graphics, monitor, moment, &self.look, false);
                    theme::card().show(&mut ui, |ui| ui.label(format!("{letter}: {}", run.name)));
                    act
                });
                act
            }
        };
        if let Some(notice) = &self.notice {
            let mut ui =
                ui.new_child(UiBuilder::new().id_salt("notice").max_rect(whole.shrink(36.0)));
            let dismissed = theme::dialog().show(&mut ui, |ui| {
                ui.colored_label(AMBER, notice);
                ui.button("Dismiss").clicked()
            });
            self.notice.take_if(|_| dismissed.inner);
        }
        act
    }
}
