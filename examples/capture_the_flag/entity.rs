//! Tanks, flags and bases, as anyone looking at them would see them.

use serde::Deserialize;
use strum::VariantArray;
use talkon::geo::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Based in the south.
    Blue,
    Red,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    pub fn enemy(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    /// East and north of the middle of the field, from this side's right and its way to the enemy.
    pub fn to_field(self, right: f64, forward: f64) -> Vec2 {
        match self {
            Self::Blue => Vec2::new(right, forward),
            Self::Red => Vec2::new(-right, -forward),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagState {
    AtHome,
    /// By the tank with this id.
    Carried(usize),
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tank { alive: bool, has_flag: bool },
    Flag(FlagState),
    Base,
}

/// What one entity is to a tank. It never changes during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    FriendlyTank,
    EnemyTank,
    OwnFlag,
    EnemyFlag,
    OwnBase,
    EnemyBase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entity {
    pub id: usize,
    pub kind: Kind,
    pub side: Side,
    pub position_m: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// Negative in reverse.
    pub speed_mps: f64,
}

impl Entity {
    pub fn is_live_tank(&self) -> bool {
        matches!(self.kind, Kind::Tank { alive: true, .. })
    }

    pub fn is_wreck(&self) -> bool {
        matches!(self.kind, Kind::Tank { alive: false, .. })
    }

    pub fn has_flag(&self) -> bool {
        matches!(self.kind, Kind::Tank { has_flag: true, .. })
    }

    pub fn is_dropped_flag(&self) -> bool {
        self.kind == Kind::Flag(FlagState::Dropped)
    }

    pub fn distance_m(&self, point_m: Vec2) -> f64 {
        (point_m - self.position_m).norm()
    }

    pub fn relation_to(&self, side: Side) -> Relation {
        match (self.kind, self.side == side) {
            (Kind::Tank { .. }, true) => Relation::FriendlyTank,
            (Kind::Tank { .. }, false) => Relation::EnemyTank,
            (Kind::Flag(_), true) => Relation::OwnFlag,
            (Kind::Flag(_), false) => Relation::EnemyFlag,
            (Kind::Base, true) => Relation::OwnBase,
            (Kind::Base, false) => Relation::EnemyBase,
        }
    }

    pub fn closest_enemy_tank<'a>(
        &self,
        among: impl Iterator<Item = &'a Self>,
    ) -> Option<&'a Self> {
        let distance_m = |other: &Self| self.distance_m(other.position_m);
        among
            .filter(|other| other.is_live_tank() && other.side != self.side)
            .min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)))
    }
}

pub fn left_of(direction: Vec2) -> Vec2 {
    Vec2::new(-direction.y, direction.x)
}
