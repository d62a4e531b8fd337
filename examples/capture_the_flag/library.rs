//! The library of affordances, and which of them each algorithm evaluates.

use std::error::Error;
use std::sync::Arc;

use strum::VariantArray;
use talkon::affordance::{Rule, Rules};

use crate::entity::Relation;
use crate::vocabulary::{ContactCondition, TankWords};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// The report's algorithm 5.1: every rule on every entity.
    General,
    /// Its algorithm 6.1: only the rules that suit the entity's type and side.
    Specific,
}

pub struct Library {
    pub rules: Arc<Rules<TankWords>>,
    /// By relation, then by rule.
    suits: Vec<Vec<bool>>,
}

impl Library {
    pub fn bundled() -> Result<Self, Box<dyn Error>> {
        Self::parse(include_str!("affordances.toml"))
    }

    pub fn parse(text: &str) -> Result<Self, Box<dyn Error>> {
        let rules = Arc::new(Rules::parse("affordances.toml", text)?);
        let suits = Relation::VARIANTS
            .iter()
            .map(|&relation| rules.all().iter().map(|rule| suits(rule, relation)).collect())
            .collect();
        Ok(Self { rules, suits })
    }

    pub fn is_relevant(&self, algorithm: Algorithm, rule: usize, relation: Relation) -> bool {
        algorithm == Algorithm::General || self.suits[relation as usize][rule]
    }
}

/// Read from the rule itself, so no edit to the file can make the two algorithms disagree.
fn suits(rule: &Rule<TankWords>, relation: Relation) -> bool {
    let mut needs = rule.needs.iter().filter_map(|need| need.of_contact());
    !needs.any(|need| matches!(need, ContactCondition::Is(only) if only != relation))
}
