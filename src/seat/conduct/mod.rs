//! The figures by which seats are worked. `assets/models.toml` explains each.

mod crew;
mod jtac;
mod pilot;

use std::collections::BTreeMap;

pub use crew::*;
pub use jtac::*;
pub use pilot::*;

use super::{BombBrief, Checks, KindBrief, Name, constants};
use crate::affordance::MindModel;

#[derive(Debug, PartialEq)]
pub struct Conduct {
    pub mind: MindModel,
    pub temper: Temper,
    pub timing: Timing,
    pub reckoning: Reckoning,
    pub ranking: Ranking,
    /// Its chance of failure is that of the mission's level of error.
    pub checks: Checks,
    pub pilot: PilotConduct,
    pub jtac: JtacConduct,
    pub agency: AgencyConduct,
    pub crew: CrewConduct,
    /// For a vehicle, and on foot.
    pub steepest_grades: [f64; 2],
    pub offshore_m: f64,
    pub bombs: BTreeMap<Name, BombBrief>,
    pub kinds: BTreeMap<Name, KindBrief>,
}

constants! {
    Temper { individual_share, alarmed_fear, volley_s, stagger_chance_share, lock_half_life_s }

    Timing { reaction_s, search_s, person_spread, occasion_spread }

    Reckoning { drift_share, mover_known_s, match_m, match_error_factor, match_motion_s, homes_sought_m, on_road_m, road_read_m, road_drift_share }

    Ranking { step_m, firing_s, column_m }

    AgencyConduct { thinking_period_s, most_offers: u32, repeat_s }
}
