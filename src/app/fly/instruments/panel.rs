//! The instrument panel as the pilot sees it: the HUD's glass, the screens, the keypad and the dials.

use egui::{Color32, Painter, Rect, Sense, Shape, Stroke, Ui};

use super::canvas::{Asked, Canvas};
use super::screen::Place;
use super::{Instruments, Studio};
use crate::app::graphics::Viewport;
use crate::app::warp::Warp;
use crate::displays::{Glass, gauges, hud, rwr};
use crate::input::Action;
use crate::scene::panel::{self, CASE, GLASS, KEYPAD, SCREENS};
use crate::scene::{Camera, PILOT_EYE_M};
use crate::seat::Cockpit;

const DIAL: [f32; 2] = [88.0; 2];

impl Instruments {
    pub(super) fn panel(
        &mut self,
        ui: &Ui,
        viewport: &Viewport,
        studio: &mut Studio,
    ) -> Option<Asked> {
        let (own, percept) = (studio.own, studio.percept);
        let cockpit = percept.cockpit.as_ref()?;
        let flat = Viewport {
            camera: Camera { attitude: own.attitude * panel::gaze(), ..viewport.camera },
            ..*viewport
        };
        let seen_at = |at| {
            flat.project(
                own.position_m + own.attitude * (PILOT_EYE_M + panel::point_m(at, 0.0))
                    - flat.camera.position_m,
            )
        };
        let (origin, warp) = (
            seen_at([0.0; 2])?,
            Warp::new(viewport.screen, &viewport.camera, flat.camera.attitude),
        );
        let response = ui.interact(viewport.screen, ui.scope_id().with("panel"), Sense::CLICK);
        let canvas = Canvas {
            painter: Painter::new(ui.ctx().clone(), ui.layer_id(), Rect::EVERYTHING),
            origin,
            scale: (seen_at([100.0, 0.0])?.x - origin.x) / 100.0,
            pointer: response.hover_pos().and_then(|at| warp.flat(at)),
            is_clicked: response.clicked(),
            daylight: studio.scene.sky.daylight,
        };
        let part = |middle, size| {
            warp.bounds(canvas.rect(middle, size)).is_positive().then(|| canvas.moved(middle))
        };
        let mirrored = GLASS.iter().rev().map(|&[x, y]| [-x, y]);
        let glass = Vec::from_iter(GLASS.into_iter().chain(mirrored).map(|at| canvas.point(at)));
        let combiner = warp.bounds(Rect::from_points(&glass));
        let asked = warp.apply(ui.painter(), || {
            // It is smoked, so that the symbols show against cloud.
            let (tint, edge) = (
                Color32::from_rgba_unmultiplied(0, 26, 18, 66),
                Color32::from_rgba_unmultiplied(90, 150, 130, 50),
            );
            canvas.painter.add(Shape::convex_polygon(
                glass,
                tint,
                Stroke::new(1.5 * canvas.scale, edge),
            ));
            let mut asked = None;
            for (index, middle) in SCREENS.into_iter().enumerate() {
                let shown = part(middle, CASE)
                    .and_then(|canvas| self.screen(index, &canvas, Place::Panel, studio));
                asked = asked.or(shown);
            }
            let terrain = &studio.world.site().terrain;
            let typed = part(KEYPAD[0], KEYPAD[1])
                .and_then(|canvas| self.keypad.show(&canvas, percept, terrain));
            let dial = |middle| {
                Some(gauges::dial(
                    &part(middle, DIAL)?.painter,
                    canvas.rect(middle, DIAL),
                    canvas.ink(),
                ))
            };
            let flight = &cockpit.flight;
            dial([-182.0, 134.0])
                .inspect(|pen| gauges::horizon(pen, flight, 0.4 + 0.6 * canvas.daylight));
            dial([-182.0, 228.0]).inspect(|pen| gauges::airspeed(pen, flight));
            dial([182.0, 134.0]).inspect(|pen| gauges::altimeter(pen, flight));
            dial([182.0, 228.0]).inspect(|pen| gauges::climb(pen, flight));
            dial([570.0, 224.0]).inspect(|_| {
                rwr::paint(&canvas.painter, canvas.rect([570.0, 224.0], DIAL), percept)
            });
            asked.or(typed).or(levers(&canvas, cockpit).map(Asked::Action))
        });
        hud::paint(
            ui.painter(),
            &Glass { attitude: own.attitude, ..viewport.glass() },
            percept,
            combiner,
            self.hud_brightness,
        );
        asked
    }
}

fn levers(canvas: &Canvas, cockpit: &Cockpit) -> Option<Action> {
    let levers = cockpit.flight.levers;
    let (white, grey) = (Color32::from_gray(215), Color32::from_gray(130));
    let toggles = [
        (
            194.0,
            "MASTER",
            ["ARM", "SAFE"],
            !cockpit.stores.master_arm,
            Color32::from_rgb(200, 50, 36),
            Action::MasterArm,
        ),
        (240.0, "GEAR", ["UP", "DOWN"], levers.gear_down, white, Action::Gear),
        (286.0, "FLAPS", ["UP", "DOWN"], levers.flaps > 0.0, grey, Action::Flaps),
        (332.0, "SPD BRK", ["IN", "OUT"], levers.speed_brake > 0.0, grey, Action::SpeedBrake),
    ];
    let thrown = toggles.map(|(y, legend, ways, is_down, knob, action)| {
        canvas.toggle([-570.0, y], legend, ways, is_down, knob).then_some(action)
    });
    let buttons = [(296.0, "CHAFF", Action::Chaff), (334.0, "FLARE", Action::Flare)];
    let pressed = buttons.map(|(y, legend, action)| {
        canvas.button([570.0, y], [80.0, 28.0], legend, false).then_some(action)
    });
    thrown.into_iter().chain(pressed).flatten().next()
}
