//! The keypad under the HUD. A number is typed first, and then sent where it belongs.

use egui::Color32;

use super::canvas::{Asked, Canvas};
use crate::displays::GREEN;
use crate::geo::{Vec2, mgrs};
use crate::seat::{Command, FlirCommand, LaserCode, LaserCommand, Shown};
use crate::terrain::Terrain;

const KEYS: [[&str; 4]; 4] = [
    ["1", "2", "3", "BOMB"],
    ["4", "5", "6", "LASER"],
    ["7", "8", "9", "LOOK"],
    ["CLR", "0", "DEL", "COORD"],
];
const MOST_DIGITS: usize = 10;
const SQUARE_M: f64 = 100_000.0;

#[derive(Default)]
pub struct Keypad {
    typed: String,
}

impl Keypad {
    pub fn show(&mut self, canvas: &Canvas, percept: &Shown, terrain: &Terrain) -> Option<Asked> {
        canvas.painter.rect_filled(
            canvas.rect([0.0, -60.0], [196.0, 26.0]),
            2,
            Color32::from_rgb(4, 14, 8),
        );
        match self.typed.as_str() {
            "" => canvas.text([0.0, -60.0], "CODE OR GRID", 13.0, GREEN.gamma_multiply(0.35)),
            typed => canvas.text([0.0, -60.0], typed, 18.0, GREEN),
        }
        let mut pressed = None;
        for (at, &legend) in (0..16u8).zip(KEYS.as_flattened()) {
            let (x, width) =
                if at % 4 == 3 { (68.0, 60.0) } else { (-78.0 + 45.0 * f32::from(at % 4), 40.0) };
            if canvas.button([x, -27.0 + 30.0 * f32::from(at / 4)], [width, 24.0], legend, false) {
                pressed = Some(legend);
            }
        }
        let command = match pressed? {
            "BOMB" => self.code().map(Command::BombCode),
            "LASER" => self.code().map(|code| Command::Laser(LaserCommand::Code(code))),
            "LOOK" => self.grid_m(percept).map(|at_m| Command::Flir(FlirCommand::LookAt(at_m))),
            "COORD" => {
                self.grid_m(percept).map(|at_m| Command::Coordinates(terrain.on_ground(at_m)))
            }
            key => {
                self.edit(key);
                return None;
            }
        };
        // A mistake stays, to be mended.
        Some(command.inspect(|_| self.typed.clear()).map_or_else(Asked::Notice, Asked::Command))
    }

    fn edit(&mut self, key: &str) {
        match key {
            "CLR" => self.typed.clear(),
            "DEL" => _ = self.typed.pop(),
            digit if self.typed.len() < MOST_DIGITS => self.typed.push_str(digit),
            _ => {}
        }
    }

    fn code(&self) -> Result<LaserCode, String> {
        self.typed
            .parse::<i64>()
            .map_err(|_| "Type a laser code first, such as 1688.".to_string())?
            .try_into()
    }

    /// It has no letters, so it is in whichever square puts it nearest the target, or else the jet.
    fn grid_m(&self, percept: &Shown) -> Result<Vec2, String> {
        let briefed = percept.cockpit.as_ref().and_then(|it| it.kneeboard.nine_line.as_ref());
        let near_m = briefed.map_or(percept.own.position_m, |it| it.location.position_m).xy();
        let map = percept.brief.compass.map;
        let squares = (0..9).map(|at| {
            near_m + Vec2::new((at % 3 - 1).into(), (at / 3 - 1).into()) * SQUARE_M / 2.0
        });
        let places_m = squares.filter_map(|in_m| {
            Some(map.project(mgrs::parse(&(mgrs::grid(map.lat_lon(in_m), 0)? + &self.typed))?))
        });
        let nearest_m = places_m.min_by(|a, b| (a - near_m).norm().total_cmp(&(b - near_m).norm()));
        nearest_m.filter(|_| [6, 8, 10].contains(&self.typed.len())).ok_or_else(|| {
            format!("A grid has 6, 8 or 10 digits, and this has {}.", self.typed.len())
        })
    }
}
