//! The debrief's map: the truth with its trails, and beside it what one seat believes.

use egui::{Align2, Color32, Rect, Response, Ui, UiBuilder};

use super::act::Act;
use super::debrief::{Debrief, Moment};
use super::picture::{Lens, Look, drag};
use crate::app::fly::observer;
use crate::app::theme::{self, caption};
use crate::displays::chart::Sheet;
use crate::displays::map::{self, Plot};
use crate::displays::{AMBER, WHITE, side_colour};
use crate::geo::{Vec2, Vec3, bearing_rad};
use crate::seat::Status;

const ROAD: Color32 = Color32::from_rgb(226, 206, 160);
/// A click this near a contact asks about it.
const REACH: f32 = 14.0;

impl Debrief {
    pub(super) fn map(
        &mut self,
        ui: &mut Ui,
        backdrop: &Response,
        moment: &Moment,
        look: &Look,
    ) -> Option<Act> {
        let (left, right) = ui.max_rect().split_left_right_at_fraction(0.5);
        let panes = match look.lens {
            Lens::Belief => vec![left.shrink(1.0), right.shrink(1.0)],
            Lens::Map
            | Lens::Chase
            | Lens::Orbit
            | Lens::Bomb
            | Lens::Jtac
            | Lens::Cockpit
            | Lens::Flir => vec![ui.max_rect()],
        };
        let first = self.sheet(panes[0], moment, look);
        self.screens.viewer.pan_m -= drag(backdrop) * first.metres_per_point;
        let mut act = None;
        for (index, screen) in panes.into_iter().enumerate() {
            let (sheet, mut ui) = (
                Sheet { screen, ..first },
                ui.new_child(UiBuilder::new().id_salt(index).max_rect(screen)),
            );
            ui.set_clip_rect(screen);
            self.screens.chart.paint(ui.painter(), &sheet, &self.site.terrain, 0.62);
            match index {
                0 => self.truth(&ui, &sheet, moment, look),
                _ => map::paint(ui.painter(), &sheet, &moment.percept()),
            }
            if let Some(contact) = look.asked(moment) {
                let pen = Plot::new(ui.painter(), &sheet).at(contact.position_m, AMBER);
                pen.circle(9.0);
                pen.text([12.0, 8.0], Align2::LEFT_TOP, &contact.contact);
            }
            if look.lens == Lens::Belief {
                let believer = format!("{} believes", moment.frame.bodies[moment.seat].name);
                theme::card().show(&mut ui, |ui| ui.label(caption(["Truth", &believer][index])));
            }
            act = act.or(pick(backdrop, &sheet, moment));
        }
        act
    }

    /// At first it holds the whole sortie, or for beliefs the whole of the ground. Zooming in
    /// closes on the ground.
    fn sheet(&self, screen: Rect, moment: &Moment, look: &Look) -> Sheet {
        let bounds = |with_air: bool| {
            let trails = self.trails_m.iter().zip(&moment.frame.bodies);
            let trails = trails.filter(|(_, body)| with_air || body.aircraft.is_none());
            let places_m = trails
                .flat_map(|(trail_m, _)| trail_m.iter().step_by(10))
                .map(|(_, at_m)| at_m.xy());
            places_m.map(|at_m| (at_m, at_m)).reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))
        };
        let sortie = bounds(true).unwrap_or_default();
        let ground = bounds(false).unwrap_or(sortie);
        let (low_m, high_m) = if look.lens == Lens::Belief { ground } else { sortie };
        let size = Vec2::new(screen.width().into(), screen.height().into()).add_scalar(1.0);
        let viewer = &self.screens.viewer;
        let middles_m = [ground, (low_m, high_m)].map(|(low_m, high_m)| low_m.lerp(&high_m, 0.5));
        Sheet {
            screen,
            centre_m: middles_m[0].lerp(&middles_m[1], viewer.zoom.max(1.0).recip()) + viewer.pan_m,
            metres_per_point: ((high_m - low_m).component_div(&size).max() * 1.2).max(4.0)
                / viewer.zoom,
        }
    }

    fn truth(&self, ui: &Ui, sheet: &Sheet, moment: &Moment, look: &Look) {
        let (plot, cast) = (Plot::new(ui.painter(), sheet), &self.trace.cast);
        for road_m in &cast.roads_m {
            plot.line(road_m.iter().map(|at_m| at_m.push(0.0)), ROAD);
        }
        cast.runways_m
            .iter()
            .for_each(|ends_m| plot.line(ends_m.map(|at_m| at_m.push(0.0)), WHITE));
        moment.percept().brief.points.iter().for_each(|place| plot.place(place, WHITE));
        observer::draw(ui, &self.annotations(moment, look, f64::INFINITY), |at_m, _| {
            Some(sheet.point(at_m.xy()))
        });
        for body in moment.frame.present() {
            let heading_rad = bearing_rad(body.attitude * Vec3::x());
            match body.status {
                Status::Destroyed => {
                    plot.at(body.position_m, side_colour(Some(body.side))).cross(4.0)
                }
                Status::Working | Status::Damaged => {
                    plot.unit(body.position_m, body.class, Some(body.side), heading_rad)
                }
            }
        }
        moment.frame.munitions.iter().for_each(|one| plot.at(one.position_m, AMBER).circle(2.5));
        plot.scale();
    }
}

fn pick(backdrop: &Response, sheet: &Sheet, moment: &Moment) -> Option<Act> {
    let click = backdrop
        .interact_pointer_pos()
        .filter(|at| backdrop.clicked() && sheet.screen.contains(*at))?;
    let misses = (moment.reasoning()?.contacts.iter())
        .map(|contact| (sheet.point(contact.position_m.xy()).distance(click), contact));
    let (_, nearest) =
        misses.filter(|(miss, _)| *miss < REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Act::Ask(Some(nearest.contact.clone())))
}
