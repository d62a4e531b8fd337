//! What hangs under the wings, and what is left in the tanks and dispensers.

use egui::{Align2, Painter, Rect};

use super::{AMBER, GREEN, Pen, laser_state};
use crate::geo::units::KILOGRAMS_PER_POUND;
use crate::seat::Shown;

pub fn paint(painter: &Painter, screen: Rect, percept: &Shown) {
    let pen = Pen::on_screen(painter, screen, GREEN);
    let Some(cockpit) = &percept.cockpit else {
        pen.text([0.0; 2], Align2::CENTER_CENTER, "NO STORES");
        return;
    };
    let stores = cockpit.stores;
    for side in [-1.0, 1.0] {
        let wing = [
            [0.0, -84.0],
            [7.0, -70.0],
            [12.0, -52.0],
            [92.0, -24.0],
            [92.0, -14.0],
            [12.0, -14.0],
        ];
        pen.dimmed().line(&wing.map(|[x, y]| [side * x, y]));
    }
    let pairs = stores.stations.len().div_ceil(2) as f32;
    for (index, station) in stores.stations.iter().enumerate() {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        let bomb = pen.moved([side * (86.0 - 72.0 * ((index / 2) as f32 + 0.5) / pairs), -20.0]);
        let outline =
            [[0.0, -13.0], [3.5, -7.0], [3.5, 7.0], [0.0, 12.0], [-3.5, 7.0], [-3.5, -7.0]];
        match station {
            Some(_) => bomb.fill(&outline),
            None => bomb.dimmed().outline(&outline),
        }
        if index == usize::from(stores.selected) && station.is_some() {
            bomb.boxed([0.0, 17.0], Align2::CENTER_TOP, index + 1);
        } else {
            bomb.text([0.0, 17.0], Align2::CENTER_TOP, index + 1);
        }
    }
    let (colour, state) = if stores.master_arm { (AMBER, "ARM") } else { (GREEN, "SAFE") };
    pen.coloured(colour).lettering(1.3).boxed([0.0, 22.0], Align2::CENTER_TOP, state);
    let kind =
        stores.selected_bomb().map_or("NONE".into(), |kind| format!("{kind} LGB").to_uppercase());
    let left = [kind, format!("CODE {}", stores.bomb_code), laser_state(percept)];
    let right = [
        format!("CHAFF {}", stores.chaff),
        format!("FLARE {}", stores.flares),
        format!("FUEL {:.0}", cockpit.flight.fuel_kg / KILOGRAMS_PER_POUND),
    ];
    pen.column([-94.0, 92.0], Align2::LEFT_BOTTOM, &left);
    pen.column([94.0, 92.0], Align2::RIGHT_BOTTOM, &right);
}
