//! The views of a moment: from outside with trails, and from the seat as its occupant had it.

use egui::{Response, Sense, Ui, UiBuilder};

use super::act::Act;
use super::debrief::{Debrief, Moment, between, sentence};
use super::screens::Screens;
use crate::app::fly::instruments::Studio;
use crate::app::fly::viewer::{CameraView, Viewer};
use crate::app::fly::{observer, sight};
use crate::app::graphics::{Graphics, Monitor};
use crate::app::theme;
use crate::displays::AMBER;
use crate::geo::{Vec2, Vec3};
use crate::render::World;
use crate::scene::overlay::{Annotation, Layer, Subject, Tone};
use crate::seat::ContactOptions;

const TRAIL_S: f64 = 90.0;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::EnumIter, clap::ValueEnum,
)]
pub enum Lens {
    #[default]
    Map,
    /// The truth on one map, and what the seat believes on another
    #[strum(to_string = "Truth and belief")]
    Belief,
    Chase,
    Orbit,
    Bomb,
    #[strum(to_string = "JTAC")]
    Jtac,
    Cockpit,
    #[strum(to_string = "FLIR")]
    Flir,
}

impl Lens {
    /// It fits in half of the screen, beside another run's.
    pub(super) fn can_be_paired(self) -> bool {
        !matches!(self, Self::Belief | Self::Flir)
    }

    fn view(self) -> CameraView {
        match self {
            Self::Map | Self::Belief => CameraView::Map,
            Self::Chase => CameraView::Chase,
            Self::Orbit => CameraView::Orbit,
            Self::Bomb => CameraView::Bomb,
            Self::Jtac => CameraView::Jtac,
            Self::Cockpit => CameraView::Seat,
            Self::Flir => CameraView::Flir,
        }
    }
}

/// What the user has chosen to look at.
#[derive(Default)]
pub struct Look {
    pub lens: Lens,
    pub arcs: bool,
    pub goggles: bool,
    /// As in `Act::Ask`. Until the user asks, it is what the intention is towards.
    pub asked: Option<Option<String>>,
}

impl Look {
    /// It shows what the seat knew, and not only the truth.
    pub fn is_from_the_seat(&self) -> bool {
        self.lens == Lens::Belief || self.arcs || !self.lens.view().is_observers()
    }
    /// A contact's label changes as it is made out, but keeps its number.
    pub fn asked<'a>(&self, moment: &'a Moment) -> Option<&'a ContactOptions> {
        let reasoning = moment.reasoning()?;
        let number = self.asked.as_ref().unwrap_or(&reasoning.towards).as_ref()?.split(' ').next();
        reasoning.contacts.iter().find(|one| one.contact.split(' ').next() == number)
    }
}

impl Debrief {
    /// Fills `ui`. The FLIR needs a monitor of its own, so it is shown only `alone`.
    pub(super) fn paint(
        &mut self,
        ui: &mut Ui,
        graphics: &mut Graphics,
        monitor: Monitor,
        moment: &Moment,
        look: &Look,
        alone: bool,
    ) -> Option<Act> {
        ui.set_clip_rect(ui.max_rect());
        if let Some(lost) = &moment.lost {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::SLATE);
            banner(ui, sentence(lost.clone()));
            return None;
        }
        let (view, viewer) = (look.lens.view(), &mut self.screens.viewer);
        if (viewer.view, viewer.subject) != (view, moment.seat) {
            *viewer = Viewer::new(view, moment.seat);
            viewer.watching = moment.frame.bodies[moment.seat].aircraft.is_none();
        }
        viewer.wears_goggles = look.goggles;
        let backdrop =
            ui.interact(ui.max_rect(), ui.scope_id().with("view"), Sense::CLICK | Sense::DRAG);
        if backdrop.hovered() {
            viewer.zoom_by(f64::from(ui.input(|input| input.smooth_scroll_delta.y) / 250.0).exp());
        }
        let act = if view == CameraView::Map {
            self.map(ui, &backdrop, moment, look)
        } else {
            viewer.turn(drag(&backdrop) * (2.0 / f64::from(ui.max_rect().height())));
            self.world(ui, graphics, monitor, moment, look, alone);
            None
        };

        moment
            .caveat()
            .filter(|_| look.is_from_the_seat())
            .into_iter()
            .for_each(|words| banner(ui, words));
        act
    }

    fn world(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        monitor: Monitor,
        moment: &Moment,
        look: &Look,
        alone: bool,
    ) {
        let annotations = self.annotations(moment, look, TRAIL_S);
        self.screens.instruments.has_flir = alone;
        let (site, seat, frame) = (&self.site, moment.seat, &moment.frame);
        let Screens { world, viewer, instruments, .. } = &mut self.screens;
        let world = world.get_or_insert_with(|| World::new(&graphics.gpu, site.clone()));
        let (percept, own, view) = (moment.percept(), &frame.bodies[seat], viewer.view);
        let camera = viewer.camera(frame, seat, &percept, &site.terrain);
        let (percept, scene) = (&percept, &sight::scene(site, frame, seat, &percept, view));
        let mut studio = Studio { graphics, world, scene, seat, own, percept };
        let viewport = sight::world(ui, &mut studio, monitor, (viewer, camera), &[]);
        match viewport {
            Some(viewport) if view.is_observers() => {
                observer::draw_over(ui, annotations, &viewport)
            }
            viewport => _ = instruments.show(ui, studio, view, viewport.as_ref()),
        }
    }

    /// Trails, the agent's shadow, names and beams.
    pub(super) fn annotations(
        &self,
        moment: &Moment,
        look: &Look,
        trail_s: f64,
    ) -> Vec<Annotation> {
        let (frame, percept) = (&moment.frame, moment.percept());
        let line = |through_m: Vec<Vec3>, words: &str, tone| Annotation {
            through_m,
            words: words.into(),
            tone,
        };
        let mut annotations = Vec::new();
        for (body, trail_m) in frame.bodies.iter().zip(&self.trails_m) {
            let length_s = if body.aircraft.is_some() { trail_s } else { TRAIL_S };
            let mut through_m: Vec<_> =
                between(trail_m, frame.time_s - length_s, frame.time_s).collect();
            through_m.push(body.position_m);
            through_m.dedup();
            annotations.push(line(through_m, "", Tone::Of(body.side)));
        }
        let subject =
            Subject { frame, percept: &percept, reasoning: moment.reasoning(), percepts: &[] };
        let layers = [Layer::Callsigns, Layer::Laser]
            .into_iter()
            .chain(look.arcs.then_some(Layer::Affordances));
        annotations.extend(layers.flat_map(|layer| subject.annotations(layer)));
        for (stretch, shadow) in self.stretches.iter().zip(self.background.shadows()) {
            if (stretch.from_s..=stretch.to_s).contains(&frame.time_s) {
                let through_m = between(shadow, stretch.from_s, frame.time_s).collect();
                annotations.push(line(through_m, "the agent would be here", Tone::Plain));
            }
        }
        annotations
    }
}

fn banner(ui: &mut Ui, words: String) {
    let place = UiBuilder::new().id_salt("banner").max_rect(ui.max_rect().shrink(44.0));
    theme::card().show(&mut ui.new_child(place), |ui| ui.colored_label(AMBER, words));
}

/// Right and up, in points.
pub fn drag(backdrop: &Response) -> Vec2 {
    Vec2::new(backdrop.drag_delta().x.into(), (-backdrop.drag_delta().y).into())
}
