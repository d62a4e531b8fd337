//! How a mission's parts are drawn.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::app::edit::footprints::Footprint;
use crate::app::theme::{SLATE, TEXT};
use crate::displays::chart::Sheet;
use crate::displays::{AMBER, side_colour};
use crate::seat::Side;

const VIOLET: Color32 = Color32::from_rgb(214, 150, 255);

pub fn colour(footprint: &Footprint) -> Color32 {
    match footprint.part.table {
        "points" | "runways" | "roads" | "buildings" | "forests" | "vacant" => TEXT,
        "no_strike" => AMBER,
        "triggers" => VIOLET,
        _ => side_colour(footprint.side),
    }
}

/// Words on a dark plate, legible over any ground.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, words: &str, size: f32, colour: Color32) {
    let text = painter.layout_no_wrap(words.to_string(), FontId::proportional(size), colour);
    let place = anchor.anchor_size(at, text.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.5)), 3, SLATE.gamma_multiply(0.8));
    painter.galley(place.min, text, colour);
}

/// Routes, areas and reaches, which go under every symbol.
pub fn outline(painter: &Painter, sheet: &Sheet, footprint: &Footprint, chosen: bool) {
    let (colour, at) = (colour(footprint), sheet.point(footprint.points_m[0]));
    let cased = |line: Vec<Pos2>, width: f32| {
        painter.line(line.clone(), Stroke::new(width + 2.0, SLATE.gamma_multiply(0.8)));
        painter.line(line, Stroke::new(width, colour));
    };
    match (footprint.extent_m.map(|extent_m| sheet.points(extent_m)), footprint.part.table) {
        (Some(length), "runways") => cased(vec![at, at + heading(footprint) * length], 4.0),
        (Some(radius), _) => {
            _ = painter.circle(at, radius, colour.gamma_multiply(0.25), (2.0, colour))
        }
        (None, _) => {}
    }
    if let Some(reach) = footprint.reach.filter(|reach| reach.ceiling_m.is_some()) {
        painter.circle_stroke(at, sheet.points(reach.range_m), (1.5, colour));
    }
    if let Some(hold) = footprint.hold_m.map(|hold_m| sheet.point(hold_m)) {
        let dash = (at.distance(hold) / 200.0).max(6.0);
        painter.extend(Shape::dashed_line(&[at, hold], (2.0, colour), dash, dash));
    }
    let line: Vec<Pos2> = footprint.line_m.iter().map(|&point_m| sheet.point(point_m)).collect();
    if let [.., before, end] = line[..] {
        cased(line.clone(), if chosen { 3.0 } else { 2.0 });
        let way = (end - before).normalized();
        if footprint.part.line_key() == "route" {
            polygon(painter, end, way, &[[0.0, 9.0], [-6.0, -4.0], [6.0, -4.0]], colour);
        }
        for &point_m in footprint.points_m.iter().filter(|_| chosen && !footprint.pinned) {
            painter.circle(sheet.point(point_m), 3.5, TEXT, (1.0, SLATE));
        }
    }
}

pub fn symbol(painter: &Painter, at: Pos2, footprint: &Footprint, chosen: bool) {
    let (colour, up) = (colour(footprint), vec2(0.0, -1.0));
    if chosen {
        painter.circle(at, 16.0, SLATE.gamma_multiply(0.45), (2.0, Color32::WHITE));
    }
    let shape = |way, corners: &[[f32; 2]]| polygon(painter, at, way, corners, colour);
    let is_air_defence = footprint.reach.is_some_and(|reach| reach.ceiling_m.is_some());
    match (footprint.part.table, footprint.side) {
        ("flights", _) => shape(heading(footprint), &[[0.0, 13.0], [-8.0, -9.0], [8.0, -9.0]]),
        ("jtacs", _) => shape(up, &[[0.0, 10.0], [-10.0, -7.0], [10.0, -7.0]]),
        ("groups", Some(Side::Red)) => {
            shape(up, &[[0.0, 11.0], [-11.0, 0.0], [0.0, -11.0], [11.0, 0.0]])
        }
        ("groups" | "agencies", side) => {
            let half = if side == Some(Side::Blue) { 10.0 } else { 7.0 };
            shape(up, &[[-half, 7.0], [-half, -7.0], [half, -7.0], [half, 7.0]])
        }
        _ => _ = painter.circle(at, 5.5, colour, (1.5, SLATE)),
    }
    if is_air_defence {
        polygon(painter, at, up, &[[0.0, 5.0], [-3.0, -3.0], [3.0, -3.0]], SLATE);
    } else if matches!(footprint.part.table, "jtacs" | "agencies") {
        painter.circle_filled(at + vec2(0.0, 1.0), 2.5, SLATE);
    }
}

/// Each goes on the first side of its symbol that is free, or is left out.
pub fn names(painter: &Painter, sheet: &Sheet, footprints: &[Footprint]) {
    const SIZE: f32 = 12.5;
    let placed = footprints.iter().map(|footprint| (footprint, sheet.point(footprint.points_m[0])));
    let shown: Vec<_> = placed.filter(|(_, at)| sheet.screen.contains(*at)).collect();
    let symbol = |(_, at): &(_, Pos2)| Rect::from_center_size(*at, vec2(18.0, 18.0));
    let mut taken: Vec<Rect> = shown.iter().map(symbol).collect();
    for (footprint, at) in shown {
        let (name, colour) = (&footprint.part.name, colour(footprint));
        let size = painter.layout_no_wrap(name.clone(), FontId::proportional(SIZE), colour).size();
        let sides =
            [Align2::CENTER_TOP, Align2::CENTER_BOTTOM, Align2::LEFT_CENTER, Align2::RIGHT_CENTER];
        let places =
            sides.map(|side| side.anchor_size(at - side.to_sign() * 17.0, size + vec2(8.0, 3.0)));
        if let Some(free) =
            places.into_iter().find(|it| !taken.iter().any(|other| other.intersects(*it)))
        {
            tag(painter, free.center(), Align2::CENTER_CENTER, name, SIZE, colour);
            taken.push(free);
        }
    }
}

/// A name on a pole, for the preview.
pub fn flag(painter: &Painter, foot: Pos2, footprint: &Footprint, chosen: bool) {
    let (colour, top) = (colour(footprint), foot - vec2(0.0, 34.0));
    painter.line_segment([foot - vec2(0.0, 6.0), top], (1.5, colour));
    tag(
        painter,
        top,
        Align2::CENTER_BOTTOM,
        &footprint.part.name,
        if chosen { 15.0 } else { 12.5 },
        colour,
    );
}

fn heading(footprint: &Footprint) -> egui::Vec2 {
    egui::Vec2::angled((footprint.heading_rad - std::f64::consts::FRAC_PI_2) as f32)
}

/// Its corners are to the side of, and along, `way`.
fn polygon(painter: &Painter, at: Pos2, way: egui::Vec2, corners: &[[f32; 2]], colour: Color32) {
    let corner = |&[aside, along]: &[f32; 2]| at + way.rot90() * aside + way * along;
    painter.add(Shape::convex_polygon(corners.iter().map(corner).collect(), colour, (1.5, SLATE)));
}
