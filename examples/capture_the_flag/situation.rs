//! Answers the engine's questions for one tank, from the truth or from the driver's beliefs.

use talkon::affordance::{Judge, Subject, Verdict};

use crate::entity::{Entity, Relation, Role};
use crate::library::{Algorithm, Library};
use crate::seat::Percept;
use crate::steering::has_firing_solution;
use crate::vocabulary::{ContactCondition, OwnCondition, Plan, TankWords};

/// A driver's intention, as far as its affordances depend on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Purpose {
    pub rule: usize,
    pub plan: Plan,
    pub subject: Subject,
}

pub struct Situation<'a, Entities> {
    pub library: &'a Library,
    pub algorithm: Algorithm,
    pub percept: &'a Percept<'a>,
    pub purpose: Option<Purpose>,
    /// Every entity that is to be considered.
    pub entities: Entities,
    pub own_flag_at_home: bool,
}

pub struct Contact<'a> {
    entity: &'a Entity,
    relation: Relation,
    distance_m: f64,
    tracked: bool,
    is_closest_enemy: bool,
}

impl<'a, Entities> Judge<TankWords> for Situation<'a, Entities>
where
    Entities: Iterator<Item = &'a Entity> + Clone,
{
    type Contact = Contact<'a>;

    fn is_relevant(&self, rule: usize, contact: Option<&Contact>) -> bool {
        contact
            .is_none_or(|contact| self.library.is_relevant(self.algorithm, rule, contact.relation))
    }

    fn role(&self) -> &'static str {
        match self.percept.role {
            Role::Attacker => "attacker",
            Role::Defender => "defender",
        }
    }

    fn contacts(&self) -> impl Iterator<Item = (u32, f64, Contact<'a>)> {
        let own = self.percept.own;
        let closest_enemy = own.closest_enemy_tank(self.entities.clone()).map(|tank| tank.id);
        self.entities.clone().filter(|entity| entity.id != own.id).map(move |entity| {
            let contact = Contact {
                entity,
                relation: entity.relation_to(own.side),
                distance_m: own.distance_m(entity.position_m),
                tracked: self.percept.tracks.iter().any(|track| track.id == entity.id),
                is_closest_enemy: closest_enemy == Some(entity.id),
            };
            (entity.id as u32, contact.distance_m, contact)
        })
    }

    fn judge_own(&self, condition: OwnCondition) -> Verdict {
        Verdict::from(match condition {
            OwnCondition::InPlay => self.percept.own.is_live_tank(),
            OwnCondition::CarryingFlag => self.percept.own.has_flag(),
            OwnCondition::OwnFlagAtHome => self.own_flag_at_home,
            OwnCondition::Rescuing => {
                self.purpose.is_some_and(|purpose| purpose.plan == Plan::Rescue)
            }
        })
    }

    fn judge_contact(&self, condition: ContactCondition, contact: &Contact) -> Verdict {
        use ContactCondition::*;
        let (own, entity) = (self.percept.own, contact.entity);
        Verdict::from(match condition {
            Is(relation) => contact.relation == relation,
            Tracked => contact.tracked,
            Within { metres } => return Verdict::at_most(contact.distance_m, metres),
            Dropped => entity.is_dropped_flag(),
            HasOurFlag => entity.has_flag() && entity.side != own.side,
            ClosestEnemyTank => contact.is_closest_enemy,
            Targeted => self
                .purpose
                .is_some_and(|purpose| purpose.subject == Subject::Contact(entity.id as u32)),
            FiringSolution => has_firing_solution(own, self.percept.gun, entity),
        })
    }
}
