//! Bomb stations, decoys and the launch solution.

use serde::Serialize;

use super::bomb::{GRAVITY_MPS2, drag_mps2};
use crate::flight::{self, density_kg_m3};
use crate::geo::{Vec3, level};
use crate::mission::Setup;
use crate::mission::models::{BombModel, Models};
use crate::seat::{Decoy, Fix, LaserCode, Name, Refusal, Solution, StoresPanel};

const PREDICTION_STEP_S: f64 = 2.0;
const LONGEST_FALL_S: f64 = 200.0;

#[derive(Clone, Debug, Serialize)]
pub struct Stores {
    pub panel: StoresPanel,
}

impl Stores {
    pub fn new(models: &Models, stations: &[Name], bomb_code: LaserCode) -> Self {
        let panel = StoresPanel {
            stations: stations.iter().cloned().map(Some).collect(),
            bomb_code,
            chaff: models.decoys.chaff,
            flares: models.decoys.flares,
            ..StoresPanel::default()
        };
        Self { panel }
    }

    pub fn select(&mut self, station: u8) -> Result<(), Refusal> {
        self.panel.stations.get(usize::from(station)).ok_or(Refusal::OutOfRange)?;
        self.panel.selected = station;
        Ok(())
    }

    /// Empties the selected station and selects the next full one.
    pub fn take_bomb(&mut self) -> Result<Name, Refusal> {
        let panel = &mut self.panel;
        if !panel.master_arm {
            return Err(Refusal::MasterArmOff);
        }
        let station = panel.stations.get_mut(usize::from(panel.selected));
        let kind = station.and_then(Option::take).ok_or(Refusal::StationEmpty)?;
        if let Some(next) = panel.stations.iter().position(Option::is_some) {
            panel.selected = next as u8;
        }
        Ok(kind)
    }

    pub fn take_decoy(&mut self, decoy: Decoy) -> Result<(), Refusal> {
        let left = match decoy {
            Decoy::Chaff => &mut self.panel.chaff,
            Decoy::Flare => &mut self.panel.flares,
        };
        *left = left.checked_sub(1).ok_or(Refusal::NoneLeft)?;
        Ok(())
    }

    pub fn load(&self, models: &Models) -> flight::Stores {
        let bombs = self.panel.stations.iter().flatten().map(|kind| &models.bombs[kind]);
        flight::Stores {
            mass_kg: bombs.clone().map(|bomb| bomb.mass_kg).sum(),
            drag_area_m2: bombs.map(|bomb| bomb.carriage_drag_area_m2).sum(),
        }
    }

    /// From the aircraft's own state and the pilot's own designation, never from the truth.
    pub fn solve(&mut self, setup: &Setup, own: &Fix, target: Option<Fix>) {
        self.panel.solution = target.zip(self.panel.selected_bomb()).and_then(|(target, kind)| {
            let target_m = target.position_at(own.time_s);
            let (impact_m, fall_s) =
                fall_to(&setup.models.bombs[kind], setup.weather.wind_mps, own, target_m.z)?;
            let ahead = level(own.velocity_mps).try_normalize(1.0)?;
            let miss_m = target_m - impact_m;
            Some(Solution {
                target_m,
                impact_m,
                fall_s,
                beyond_m: miss_m.dot(&ahead),
                right_m: miss_m.dot(&ahead.cross(&Vec3::z())),
                time_to_release_s: miss_m.dot(&ahead) / own.speed_mps(),
                basket_m: setup.models.guidance.basket_share * (own.position_m.z - target_m.z),
            })
        });
    }
}

/// Where and when an unguided bomb comes down through `height_m`.
pub fn fall_to(
    model: &BombModel,
    wind_mps: Vec3,
    from: &Fix,
    height_m: f64,
) -> Option<(Vec3, f64)> {
    let (mut position_m, mut velocity_mps, mut time_s) = (from.position_m, from.velocity_mps, 0.0);
    while position_m.z > height_m && time_s < LONGEST_FALL_S {
        // Drag is taken at the middle of the step, where gravity alone would put the bomb.
        let half_s = PREDICTION_STEP_S / 2.0;
        let density = density_kg_m3(position_m.z + velocity_mps.z * half_s);
        let pull = GRAVITY_MPS2
            + drag_mps2(model, density, velocity_mps + GRAVITY_MPS2 * half_s - wind_mps);
        let next_m = position_m + (velocity_mps + pull * half_s) * PREDICTION_STEP_S;
        if next_m.z <= height_m {
            let share = (position_m.z - height_m) / (position_m.z - next_m.z);
            return Some((position_m.lerp(&next_m, share), time_s + share * PREDICTION_STEP_S));
        }
        (position_m, time_s) = (next_m, time_s + PREDICTION_STEP_S);
        velocity_mps += pull * PREDICTION_STEP_S;
    }
    None
}
