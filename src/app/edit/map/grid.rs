//! The MGRS grid, numbered along the map's top and left, and the scale bar.

use egui::{Align2, Color32, Painter, Pos2, Stroke, pos2, vec2};

use super::symbols::tag;
use crate::app::theme::TEXT;
use crate::displays::chart::Sheet;
use crate::geo::{Map, Vec2, Zone};

const INK: Color32 = Color32::from_rgba_premultiplied(6, 14, 30, 84);
/// A line is drawn in this many pieces, so that it can bend, and stop at the edge of its zone.
const PIECES: i32 = 24;

pub fn paint(painter: &Painter, sheet: &Sheet, map: &Map) {
    let spacing_m = 10f64.powf((sheet.metres_per_point * 36.0).log10().ceil()).clamp(100.0, 1e5);
    let screen = sheet.screen;
    let mut done = Vec::new();
    for corner in
        [screen.left_top(), screen.right_top(), screen.left_bottom(), screen.right_bottom()]
    {
        let place_m = sheet.place_m(corner);
        if let Some((zone, grid_m)) = Zone::of(map.lat_lon(place_m))
            && !done.contains(&zone)
        {
            done.push(zone);
            paint_zone(painter, sheet, map, zone, grid_m + sheet.centre_m - place_m, spacing_m);
        }
    }
}

fn paint_zone(
    painter: &Painter,
    sheet: &Sheet,
    map: &Map,
    zone: Zone,
    centre_m: Vec2,
    spacing_m: f64,
) {
    let reach_m = f64::from(sheet.screen.size().max_elem()) * sheet.metres_per_point * 0.6;
    let point = |grid_m: Vec2| {
        let place = zone.lat_lon(grid_m)?;
        (Zone::of(place)?.0 == zone).then(|| sheet.point(map.project(place)))
    };
    for axis in [0, 1] {
        let [first, last] =
            [-reach_m, reach_m].map(|by| ((centre_m[axis] + by) / spacing_m) as i64);
        for line_m in (first..=last).map(|line| line as f64 * spacing_m) {
            let at = |piece: i32| {
                let mut grid_m = centre_m
                    .add_scalar(reach_m * f64::from(2 * piece - PIECES) / f64::from(PIECES));
                grid_m[axis] = line_m;
                point(grid_m)
            };
            let points: Vec<Pos2> = (0..=PIECES).filter_map(at).collect();
            number(painter, sheet, &points, axis, line_m, spacing_m);
            painter.line(points, Stroke::new(1.0, INK));
        }
    }
}

/// A line's kilometres within its 100 km square, where it leaves the map.
fn number(painter: &Painter, sheet: &Sheet, line: &[Pos2], axis: usize, line_m: f64, step_m: f64) {
    let (across, edge) = (1 - axis, sheet.screen.min[1 - axis] + 12.0);
    let crossing = line.array_windows().find_map(|[from, to]| {
        let share = (edge - from[across]) / (to[across] - from[across]);
        (0.0..=1.0).contains(&share).then(|| from.lerp(*to, share))
    });
    let within_m = line_m.rem_euclid(1e5);
    let digits = match step_m < 1_000.0 {
        true => format!("{:03.0}", within_m / 100.0),
        false => format!("{:02.0}", within_m / 1_000.0),
    };
    if let Some(at) = crossing.filter(|at| at[axis] > sheet.screen.min[axis] + 28.0) {
        tag(painter, at, Align2::CENTER_CENTER, &digits, 10.5, TEXT);
    }
}

pub fn scale_bar(painter: &Painter, sheet: &Sheet, interval_m: f64) {
    let most_m = sheet.metres_per_point * 130.0;
    let decade_m = 10f64.powf(most_m.log10().floor());
    let length_m =
        decade_m * [5.0, 2.0].into_iter().find(|it| it * decade_m <= most_m).unwrap_or(1.0);
    let right = sheet.screen.right_bottom() + vec2(-12.0, -12.0);
    let left = pos2(right.x - sheet.points(length_m), right.y);
    painter.line_segment([left - vec2(1.0, 0.0), right + vec2(1.0, 0.0)], (6.0, Color32::BLACK));
    painter.line_segment([left, left.lerp(right, 0.5)], (4.0, TEXT));
    let length = match length_m < 1_000.0 {
        true => format!("{length_m} m"),
        false => format!("{} km", length_m / 1_000.0),
    };
    let words = format!("{length}   contours every {interval_m} m");
    tag(painter, right - vec2(3.0, 8.0), Align2::RIGHT_BOTTOM, &words, 12.0, TEXT);
}
