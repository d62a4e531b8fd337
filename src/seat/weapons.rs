//! What pilots and JTACs know of the weapons that aircraft carry, and of the enemy's kinds.

use serde::{Deserialize, Serialize};

use super::radio::Method;
use super::{Armour, Cockpit, FlirMode, Name, Percept};
use crate::geo::Vec3;

/// How a munition gets to its target.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Delivery {
    #[default]
    Laser,
    /// To the coordinates that were entered, right or wrong.
    Satellite,
    Unguided,
    /// A burst of shells, along the nose.
    Gun,
}

impl Delivery {
    pub fn is_ballistic(self) -> bool {
        matches!(self, Self::Unguided | Self::Gun)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BombBrief {
    pub kind: Name,
    pub guidance: Delivery,
    /// In one burst of a gun.
    pub rounds: u32,
    pub defeats: Armour,
    /// Nothing is harmed beyond this.
    pub damage_radius_m: f64,
    /// Friendlies nearer than this are danger close.
    pub danger_close_m: f64,
    /// It is not used nearer to them than this, whoever accepts the risk.
    pub closest_m: f64,
}

impl BombBrief {
    /// The lowest is used first: the likeliest to hit, and then the least that will do.
    pub fn merit(&self, is_moving: bool, on_coordinate: bool) -> (u8, u32) {
        let order = match self.guidance {
            Delivery::Satellite if on_coordinate && !is_moving => 0,
            Delivery::Laser => 1,
            Delivery::Satellite if !is_moving => 2,
            Delivery::Gun => 3,
            Delivery::Unguided => 4,
            Delivery::Satellite => 5,
        };
        (order, self.damage_radius_m as u32)
    }

    pub fn friendly_limit_m(&self, is_risk_accepted: bool) -> f64 {
        if is_risk_accepted { self.closest_m } else { self.danger_close_m }
    }

    /// So many pulls of the trigger, as a pilot would say it.
    pub fn so_many(&self, count: u32) -> String {
        let what = match self.guidance {
            Delivery::Laser => "laser-guided",
            Delivery::Satellite => "satellite-guided",
            Delivery::Unguided => "unguided",
            Delivery::Gun => return format!("{} rounds", count.saturating_mul(self.rounds)),
        };
        format!("{count} {what} bomb{}", if count == 1 { "" } else { "s" })
    }
}

/// Of one kind of unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KindBrief {
    pub armour: Armour,
    /// Of its weapon; 0 for none.
    pub reach_m: f64,
    pub fires_at_ground: bool,
}

impl Percept<'_> {
    pub fn selected_guidance(&self) -> Option<Delivery> {
        Some(self.brief.conduct.bombs.get(self.cockpit.as_ref()?.stores.selected_bomb()?)?.guidance)
    }

    /// The nine-line's, if the attack is on its coordinates, and else what the FLIR is on.
    pub fn coordinates_to_enter_m(&self) -> Option<Vec3> {
        let Cockpit { kneeboard, flir, .. } = self.cockpit.as_ref()?;
        let is_given = kneeboard.game_plan.is_some_and(|it| it.method == Method::OnCoordinate);
        let given_m = kneeboard.nine_line.as_ref().map(|it| it.location.position_m);
        let seen_m = (flir.mode != FlirMode::Boresight).then_some(flir.aim.position_m);
        given_m.filter(|_| is_given).or(seen_m).or(given_m)
    }
}
