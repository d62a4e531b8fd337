//! What hangs under the wings, and what is left in the tanks and dispensers.

use egui::{Align2, Painter, Rect};

use super::{AMBER, GREEN, Pen, laser_state};
use crate::geo::units::KILOGRAMS_PER_POUND;
use crate::seat::{Delivery, Shown, StoresPanel};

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
    let is_burst = |station: &&Option<_>| {
        station.as_ref().is_some_and(|kind| percept.brief.weapon(kind).0 == Delivery::Gun)
    };
    // An empty station may have been a burst, which hangs on no pylon.
    let has_gun =
        percept.brief.flight.iter().flat_map(|it| &it.weapons).any(|it| it.1 == Delivery::Gun);
    let pylons =
        stores.stations.iter().rposition(|it| !is_burst(&it) && (it.is_some() || !has_gun));
    let pylons = &stores.stations[..pylons.map_or(0, |last| last + 1)];
    let pairs = pylons.len().div_ceil(2) as f32;
    for (index, station) in pylons.iter().enumerate() {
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
    let left = match stores.selected_bomb().map(|kind| (kind, percept.brief.weapon(kind).0)) {
        Some((_, Delivery::Gun | Delivery::Unguided)) => vec![selection(percept, stores)],
        Some((_, Delivery::Satellite)) => {
            let grid = stores.coordinates_m.map(|at_m| percept.brief.compass.grid(at_m.xy(), 10));
            vec![grid.unwrap_or("NO COORDS".into()), selection(percept, stores), String::new()]
        }
        laser @ (Some((_, Delivery::Laser)) | None) => {
            let kind =
                laser.map_or("NONE".into(), |(kind, _)| format!("{kind} LGB").to_uppercase());
            vec![kind, format!("CODE {}", stores.bomb_code), laser_state(percept)]
        }
    };
    let right = [
        format!("CHAFF {}", stores.chaff),
        format!("FLARE {}", stores.flares),
        format!("FUEL {:.0}", cockpit.flight.fuel_kg / KILOGRAMS_PER_POUND),
    ];
    pen.column([-94.0, 92.0], Align2::LEFT_BOTTOM, &left);
    pen.column([94.0, 92.0], Align2::RIGHT_BOTTOM, &right);
}

/// The selected kind, such as "4 LGB" or "500 GUN".
pub fn selection(percept: &Shown, stores: &StoresPanel) -> String {
    let Some(kind) = stores.selected_bomb() else { return format!("{} LEFT", stores.bombs_left()) };
    let guidance_of = |kind| percept.brief.weapon(kind).0;
    let (guidance, rounds) = percept.brief.weapon(kind);
    let count = stores.stations.iter().flatten().filter(|it| guidance_of(it) == guidance).count();
    format!("{} {}", count as u32 * rounds, label(guidance))
}

fn label(guidance: Delivery) -> &'static str {
    match guidance {
        Delivery::Laser => "LGB",
        Delivery::Satellite => "SAT",
        Delivery::Unguided => "BOMB",
        Delivery::Gun => "GUN",
    }
}
