//! Bomb stations, decoys and the launch solution.

use serde::Serialize;

use super::bomb::{GRAVITY_MPS2, drag_mps2};
use crate::flight::{self, density_kg_m3};
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{Vec3, level};
use crate::mission::Setup;
use crate::mission::models::{BombModel, Models};
use crate::seat::{Decoy, Delivery, Fix, LaserCode, Name, Refusal, Solution, Status, StoresPanel};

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

    /// Empties the selected station and selects the next full one, of the same kind if it can.
    pub fn take_bomb(&mut self, models: &Models) -> Result<Name, Refusal> {
        let panel = &mut self.panel;
        if !panel.master_arm {
            return Err(Refusal::MasterArmOff);
        }
        let guidance = panel.selected_bomb().map(|kind| models.bombs[kind].guidance);
        if guidance == Some(Delivery::Satellite) && panel.coordinates_m.is_none() {
            return Err(Refusal::NoCoordinates);
        }
        let station = panel.stations.get_mut(usize::from(panel.selected));
        let kind = station.and_then(Option::take).ok_or(Refusal::StationEmpty)?;
        let alike = panel.stations.iter().position(|it| it.as_ref() == Some(&kind));
        if let Some(next) = alike.or(panel.stations.iter().position(Option::is_some)) {
            panel.selected = next as u8;
        }
        Ok(kind)
    }

    /// Empties the pylons, and returns how many were loaded.
    pub fn jettison(&mut self, models: &Models) -> Result<u32, Refusal> {
        let (pylons, panel) = (self.pylons(models), &mut self.panel);
        if !panel.master_arm {
            return Err(Refusal::MasterArmOff);
        }
        let hanging = panel.stations.iter_mut().zip(pylons).filter(|(_, hangs)| *hangs);
        let count = hanging.filter_map(|(station, _)| station.take()).count() as u32;
        let gun = panel.stations.iter().position(Option::is_some);
        panel.selected = gun.map_or(panel.selected, |gun| gun as u8);
        Some(count).filter(|count| *count > 0).ok_or(Refusal::NoneLeft)
    }

    pub fn take_decoy(&mut self, decoy: Decoy) -> Result<(), Refusal> {
        let left = match decoy {
            Decoy::Chaff => &mut self.panel.chaff,
            Decoy::Flare => &mut self.panel.flares,
        };
        *left = left.checked_sub(1).ok_or(Refusal::NoneLeft)?;
        Ok(())
    }

    /// Which stations hold a bomb that can be seen.
    pub fn pylons(&self, models: &Models) -> Vec<bool> {
        let hangs = |kind: &Name| models.bombs[kind].guidance != Delivery::Gun;
        self.panel.stations.iter().map(|kind| kind.as_ref().is_some_and(hangs)).collect()
    }

    pub fn load(&self, models: &Models, status: Status) -> flight::Stores {
        let torn_m2 =
            if status == Status::Working { 0.0 } else { models.aircraft.damaged_drag_area_m2 };
        let bombs = self.panel.stations.iter().flatten().map(|kind| &models.bombs[kind]);
        flight::Stores {
            mass_kg: bombs.clone().map(|bomb| bomb.mass_kg).sum(),
            drag_area_m2: torn_m2 + bombs.map(|bomb| bomb.carriage_drag_area_m2).sum::<f64>(),
        }
    }

    /// What a bomb of this kind would be aimed at.
    pub fn target(&self, model: &BombModel, designation: Option<Fix>, time_s: f64) -> Option<Fix> {
        let entered = self.panel.coordinates_m.map(|place_m| Fix::still(place_m, time_s));
        if model.guidance == Delivery::Satellite { entered } else { designation }
    }

    /// From the aircraft's own state and the pilot's own designation, never from the truth.
    pub fn solve(&mut self, setup: &Setup, own: &Fix, nose: Vec3, designation: Option<Fix>) {
        let model = self.panel.selected_bomb().map(|kind| &setup.models.bombs[kind]);
        let ballistic = model.filter(|it| it.guidance.is_ballistic() && self.panel.master_arm);
        self.panel.impact_m = ballistic.and_then(|model| {
            let ground_m = |at_m: Vec3| setup.terrain.height_m(at_m.xy());
            Some(fall_to(setup, model, &launched(model, own, nose), ground_m)?.0)
        });
        self.panel.solution = model.and_then(|model| {
            solution(setup, model, own, nose, self.target(model, designation, own.time_s)?)
        });
    }
}

fn solution(
    setup: &Setup,
    model: &BombModel,
    own: &Fix,
    nose: Vec3,
    target: Fix,
) -> Option<Solution> {
    let now_m = target.position_at(own.time_s);
    let (impact_m, fall_s) = fall_to(setup, model, &launched(model, own, nose), |_| now_m.z)?;
    // What cannot follow its target must lead it.
    let lead_s = if model.guidance.is_ballistic() { fall_s } else { 0.0 };
    let target_m = now_m + level(target.velocity_mps) * lead_s;
    let (ahead, miss_m) = (level(own.velocity_mps).try_normalize(1.0)?, target_m - impact_m);
    let line_m = target_m - own.position_m;
    // In a dive the fall shortens, so the impact point advances more slowly than the aircraft.
    let gained_mps = STANDARD_GRAVITY_MPS2 * fall_s;
    let sweep_mps = own.speed_mps() * gained_mps / (gained_mps - own.velocity_mps.z.min(0.0));
    let (time_to_release_s, basket_m) = match model.guidance {
        Delivery::Laser | Delivery::Satellite => {
            (miss_m.dot(&ahead) / sweep_mps, setup.models.guidance.basket_share * -line_m.z)
        }
        Delivery::Unguided => (miss_m.dot(&ahead) / sweep_mps, model.blast_radius_m),
        Delivery::Gun => {
            let early_s = (line_m.norm() - model.range_m) / own.velocity_mps.norm();
            // A miss along the line of fire counts for less than one beside it.
            let stretch = miss_m.norm() / miss_m.cross(&line_m.normalize()).norm().max(1e-3);
            (early_s, if early_s > 0.0 { 0.0 } else { model.blast_radius_m * stretch })
        }
    };
    Some(Solution {
        target_m,
        impact_m,
        fall_s,
        beyond_m: miss_m.dot(&ahead),
        right_m: miss_m.dot(&ahead.cross(&Vec3::z())),
        time_to_release_s,
        basket_m,
    })
}

/// As it leaves an aircraft whose nose points that way.
pub fn launched(model: &BombModel, own: &Fix, nose: Vec3) -> Fix {
    Fix { velocity_mps: own.velocity_mps + nose * model.muzzle_mps, ..*own }
}

/// Where and when it would come down, with no guidance, to a ground of that height.
pub fn fall_to(
    setup: &Setup,
    model: &BombModel,
    from: &Fix,
    ground_m: impl Fn(Vec3) -> f64,
) -> Option<(Vec3, f64)> {
    // Guidance takes out a coarse step's error.
    let (step_s, longest_s) = match model.guidance {
        Delivery::Laser | Delivery::Satellite => (2.0, LONGEST_FALL_S),
        Delivery::Unguided => (0.5, LONGEST_FALL_S),
        Delivery::Gun => (0.1, setup.models.guidance.longest_burst_s.min(LONGEST_FALL_S)),
    };
    let (mut position_m, mut velocity_mps, mut time_s) = (from.position_m, from.velocity_mps, 0.0);
    let mut height_m = position_m.z - ground_m(position_m);
    while height_m > 0.0 && time_s < longest_s {
        // Drag is taken at the middle of the step, where gravity alone would put the bomb.
        let half_s = step_s / 2.0;
        let density = density_kg_m3(position_m.z + velocity_mps.z * half_s);
        let air_mps = velocity_mps + GRAVITY_MPS2 * half_s - setup.weather.wind_mps;
        let pull = GRAVITY_MPS2 + drag_mps2(model, density, air_mps);
        let next_m = position_m + (velocity_mps + pull * half_s) * step_s;
        let next_height_m = next_m.z - ground_m(next_m);
        if next_height_m <= 0.0 {
            let share = height_m / (height_m - next_height_m);
            return Some((position_m.lerp(&next_m, share), time_s + share * step_s));
        }
        (position_m, height_m, time_s) = (next_m, next_height_m, time_s + step_s);
        velocity_mps += pull * step_s;
    }
    None
}
