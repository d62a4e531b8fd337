//! The conditions and plans that rules files can name. `docs/rules.md` explains each.

mod agency;
mod contact;
mod crew;
mod jtac;
mod pilot;
pub mod tactics;

use std::sync::Arc;

use serde::Deserialize;

pub use agency::{AgencyOwnCondition, AgencyPlan, AgencyWords};
pub use contact::{ContactCondition, Rank};
pub use crew::{CrewContactCondition, CrewOwnCondition, CrewPlan, CrewWords};
pub use jtac::{JtacContactCondition, JtacOwnCondition, JtacPlan, JtacWords};
pub use pilot::{PilotContactCondition, PilotOwnCondition, PilotPlan, PilotWords};

use super::Name;
use crate::affordance::{Rules, Scope, Vocabulary, Wording};
use crate::problem::{Problem, Problems};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SeatKind {
    Pilot,
    Jtac,
    Agency,
    Crew,
}

impl SeatKind {
    /// The text of the rules that such a seat has unless a mission names a file.
    pub fn bundled_rules(self) -> &'static str {
        match self {
            Self::Pilot => PilotWords::BUNDLED[0].1,
            Self::Jtac => JtacWords::BUNDLED[0].1,
            Self::Agency => AgencyWords::BUNDLED[0].1,
            Self::Crew => CrewWords::BUNDLED[0].1,
        }
    }
}

/// A crew's rules for a neutral driver, and for a scout, unless a mission names a file.
pub const CIVILIAN_RULES: &str = CrewWords::BUNDLED[1].1;
pub const SCOUT_RULES: &str = CrewWords::BUNDLED[2].1;

macro_rules! tactics {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../../assets/tactics/", $name, ".toml")))),+]
    };
}

/// Rules files that a mission can name with no path.
pub const BUNDLED_TACTICS: &[(&str, &str)] =
    tactics!["dive-attack", "low-ingress", "both-shoot", "lead-vehicle-first", "air-defence-first"];

/// A parsed rules file, for whichever seat it says it is for.
#[derive(Clone, Debug)]
pub enum Rulebook {
    Pilot(Arc<Rules<PilotWords>>),
    Jtac(Arc<Rules<JtacWords>>),
    Agency(Arc<Rules<AgencyWords>>),
    Crew(Arc<Rules<CrewWords>>),
}

impl Rulebook {
    /// The name of each rule.
    pub fn affordances(&self) -> Vec<&str> {
        match self {
            Self::Pilot(rules) => rules.all().iter().map(|it| it.name.as_str()).collect(),
            Self::Jtac(rules) => rules.all().iter().map(|it| it.name.as_str()).collect(),
            Self::Agency(rules) => rules.all().iter().map(|it| it.name.as_str()).collect(),
            Self::Crew(rules) => rules.all().iter().map(|it| it.name.as_str()).collect(),
        }
    }

    /// The name of each rule that has a plan, and whether it is towards a contact.
    pub fn adoptable(&self) -> Vec<(Name, bool)> {
        fn of<V: Vocabulary>(rules: &Rules<V>) -> Vec<(Name, bool)> {
            let planned = rules.all().iter().filter(|rule| rule.can_be_adopted());
            planned.map(|rule| (rule.name.clone(), rule.applies_to == Scope::Contact)).collect()
        }
        match self {
            Self::Pilot(rules) => of(rules),
            Self::Jtac(rules) => of(rules),
            Self::Agency(rules) => of(rules),
            Self::Crew(rules) => of(rules),
        }
    }

    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        let mut problems = match crate::affordance::seat_of(file, text) {
            Ok(seat) => return Self::parse_for(seat, file, text),
            Err(Problems(problems)) => problems,
        };
        // The rest is checked as the seat whose words fit it best.
        let seats = [SeatKind::Pilot, SeatKind::Jtac, SeatKind::Agency, SeatKind::Crew];
        let readings =
            seats.map(|seat| Self::parse_for(seat, file, text).err().unwrap_or_default());
        let Problems(others) = readings.into_iter().min_by_key(|it| it.0.len()).unwrap_or_default();
        problems.retain(|problem| !others.contains(problem));
        problems.extend(others);
        problems.sort_by_key(|problem| problem.line);
        Err(Problems(problems))
    }

    fn parse_for(seat: SeatKind, file: &str, text: &str) -> Result<Self, Problems> {
        Ok(match seat {
            SeatKind::Pilot => Self::Pilot(Arc::new(Rules::parse(file, text)?)),
            SeatKind::Jtac => Self::Jtac(Arc::new(Rules::parse(file, text)?)),
            SeatKind::Agency => Self::Agency(Arc::new(Rules::parse(file, text)?)),
            SeatKind::Crew => Self::Crew(Arc::new(Rules::parse(file, text)?)),
        })
    }

    pub fn wording(&self) -> &Arc<Wording> {
        match self {
            Self::Pilot(rules) => rules.wording(),
            Self::Jtac(rules) => rules.wording(),
            Self::Agency(rules) => rules.wording(),
            Self::Crew(rules) => rules.wording(),
        }
    }

    pub fn warnings(&self) -> &[Problem] {
        match self {
            Self::Pilot(rules) => rules.warnings(),
            Self::Jtac(rules) => rules.warnings(),
            Self::Agency(rules) => rules.warnings(),
            Self::Crew(rules) => rules.warnings(),
        }
    }

    pub fn seat(&self) -> SeatKind {
        match self {
            Self::Pilot(_) => SeatKind::Pilot,
            Self::Jtac(_) => SeatKind::Jtac,
            Self::Agency(_) => SeatKind::Agency,
            Self::Crew(_) => SeatKind::Crew,
        }
    }
}
