//! What the pointer does on the map: choosing, dragging, placing and drawing routes.

use egui::{CursorIcon, Painter, PointerButton, Pos2, Response, Shape};

use super::footprints::Footprint;
use super::map::{hint, symbols};
use super::parts::Template;
use super::state::Edit;
use super::tools::{Drag, Grip, Routing, Tool};
use super::values::position;
use crate::displays::chart::Sheet;
use crate::geo::{Vec2, closest_approach_m};
use crate::mission::ROAD_REACH_M;
use crate::terrain::{STEEPEST_GRADE, Terrain};

impl Edit {
    pub(super) fn point_at(&mut self, response: &Response, sheet: &Sheet, terrain: &Terrain) {
        let pointer = response.interact_pointer_pos();
        match (self.tool, pointer.filter(|_| response.clicked())) {
            (Tool::Choose, _) => self.choose_or_drag(response, sheet, terrain),
            _ if response.secondary_clicked() => self.tool = Tool::Choose,
            (Tool::Place(template), Some(at)) => self.place(template, sheet.place_m(at), terrain),
            (Tool::Route(routing), Some(at)) => self.extend(routing, sheet.place_m(at), terrain),
            (_, None) => {}
        }
    }

    fn choose_or_drag(&mut self, response: &Response, sheet: &Sheet, terrain: &Terrain) {
        let Some(pointer) = response.interact_pointer_pos() else { return self.drag = None };
        if response.drag_started_by(PointerButton::Primary) {
            let origin =
                response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            if let Some((footprint, grip)) =
                self.under(sheet, origin).filter(|(footprint, _)| !footprint.pinned)
            {
                self.choose(Some(footprint.part.clone()));
                self.drag = Some(Drag { footprint, grip, from_m: sheet.place_m(origin) });
            }
        }
        if let Some(Drag { footprint, grip, from_m }) = &self.drag {
            let by_m = sheet.place_m(sheet.screen.clamp(pointer)) - from_m;
            let only = if let Grip::Point(index) = *grip { Some(index) } else { None };
            self.draft.edit(Some(response.id), |document| {
                footprint.shift(document, terrain.map(), only, by_m)
            });
        } else if response.clicked() || response.secondary_clicked() {
            let under = self.under(sheet, pointer);
            self.choose(under.as_ref().map(|(footprint, _)| footprint.part.clone()));
            if let Some((footprint, grip)) =
                under.filter(|(footprint, _)| footprint.is_route && !footprint.pinned)
            {
                let new = position(terrain.map().lat_lon(sheet.place_m(pointer)));
                self.reshape(response, &footprint, grip, new);
            }
        }
    }

    fn reshape(
        &mut self,
        response: &Response,
        footprint: &Footprint,
        grip: Grip,
        new: toml_edit::Value,
    ) {
        match grip {
            Grip::Leg(index) if response.double_clicked() => self.draft.edit(None, |document| {
                footprint.part.change_route(document, |route| route.insert(index, new))
            }),
            Grip::Point(index) if response.secondary_clicked() && footprint.points_m.len() > 2 => {
                self.draft.edit(None, |document| {
                    footprint.part.change_route(document, |route| drop(route.remove(index)))
                })
            }
            Grip::Point(_) | Grip::Leg(_) => {}
        }
    }

    /// Symbols come before the chosen route's points, and those before any route's legs.
    fn under(&self, sheet: &Sheet, pointer: Pos2) -> Option<(Footprint, Grip)> {
        let pointer_m = sheet.place_m(pointer);
        let mut near = Vec::new();
        for footprint in &self.footprints {
            let chosen = self.chosen.as_ref() == Some(&footprint.part);
            for (index, point_m) in footprint.points_m.iter().enumerate() {
                let miss = sheet.point(*point_m).distance(pointer);
                if miss
                    < if index == 0 {
                        14.0
                    } else if chosen {
                        7.0
                    } else {
                        0.0
                    }
                {
                    near.push((miss, footprint, Grip::Point(index)));
                }
            }
            for (index, [from_m, to_m]) in footprint.points_m.array_windows().enumerate() {
                let (offset_m, way_m) = ((from_m - pointer_m).push(0.0), (to_m - from_m).push(0.0));
                let miss = sheet.points(closest_approach_m(offset_m, way_m, 1.0));
                near.extend((miss < 6.0).then_some((
                    100.0 + miss,
                    footprint,
                    Grip::Leg(index + 1),
                )));
            }
        }
        let nearest = near.into_iter().min_by(|one, other| one.0.total_cmp(&other.0));
        nearest.map(|(_, footprint, grip)| (footprint.clone(), grip))
    }

    fn place(&mut self, template: &Template, at_m: Vec2, terrain: &Terrain) {
        let goal = self
            .footprints
            .iter()
            .find(|footprint| matches!(footprint.part.table, "jtacs" | "groups"));
        let towards_m = goal.map_or(Vec2::zeros(), |footprint| footprint.points_m[0]);
        let mut added = None;
        self.draft.edit(None, |it| added = Some(template.add(it, terrain, at_m, towards_m)));
        let is_line = added.as_ref().is_some_and(|part| part.line_key() != "route");
        self.choose(added);
        self.tool = if is_line { Tool::Route(Routing::Straight) } else { Tool::Choose };
    }

    fn extend(&mut self, routing: Routing, to_m: Vec2, terrain: &Terrain) {
        let Some(part) = self.chosen.clone() else { return };
        let to_m = match terrain.land().nearest_road(to_m, ROAD_REACH_M) {
            _ if routing != Routing::ByRoad => to_m,
            Some((_, on_m)) => on_m.xy(),
            None => {
                return self.tell(format!("There is no road within {ROAD_REACH_M} m of there."));
            }
        };
        let points_m = match self.route_end_m().filter(|_| routing == Routing::Found) {
            None => vec![to_m],
            Some(from_m) => match terrain.drivable_route_m(from_m, to_m) {
                Some(route_m) => route_m[1..].to_vec(),
                None => {
                    let percent = STEEPEST_GRADE * 100.0;
                    return self.tell(format!(
                        "No way was found there over dry ground with slopes under {percent:.0}%."
                    ));
                }
            },
        };
        let points = points_m.iter().map(|&point_m| position(terrain.map().lat_lon(point_m)));
        self.draft.edit(None, |document| {
            part.change_route(document, |route| route.extend(points));
            if routing == Routing::ByRoad {
                part.send_by_road(document);
            }
        });
    }

    fn route_end_m(&self) -> Option<Vec2> {
        self.chosen_footprint()?.points_m.last().copied()
    }

    pub(super) fn paint_tool(&self, painter: &Painter, sheet: &Sheet, response: &Response) {
        let is_route = self
            .chosen_footprint()
            .is_some_and(|footprint| footprint.is_route && !footprint.pinned);
        let words = match self.tool {
            Tool::Place(template) => &format!("Click to place: {}. Esc cancels.", template.label),
            Tool::Route(Routing::Straight) => "Click to add each point. Esc or a right click ends.",
            Tool::Route(Routing::Found | Routing::ByRoad) => {
                "Click where it should drive to. Esc or a right click ends."
            }
            Tool::Choose if is_route => {
                "Drag a point or a leg. Double-click a leg to add a point; right-click one to remove it."
            }
            Tool::Choose => "",
        };
        if !words.is_empty() {
            hint(painter, sheet.screen, words);
        }
        let Some(pointer) = response.hover_pos() else { return };
        response.ctx.set_cursor_icon(match self.tool {
            Tool::Choose if self.under(sheet, pointer).is_some() => CursorIcon::Grab,
            Tool::Choose => CursorIcon::Default,
            Tool::Place(_) | Tool::Route(_) => CursorIcon::Crosshair,
        });
        if let (Tool::Route(_), Some(footprint)) = (self.tool, self.chosen_footprint()) {
            let end = sheet.point(footprint.points_m[footprint.points_m.len() - 1]);
            let dash = (end.distance(pointer) / 200.0).max(5.0);
            painter.extend(Shape::dashed_line(
                &[end, pointer],
                (2.0, symbols::colour(footprint)),
                dash,
                dash,
            ));
        }
    }
}
