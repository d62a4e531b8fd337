//! A seat as a learner has it: arrays of a fixed size in, and an action out. Environments and
//! `--agent` programs share it, so a policy meets the same numbers in both.

mod choices;
mod controls;
mod observation;
mod sheet;

use serde::{Deserialize, Serialize};

use self::choices::Choices;
use self::controls::Controls;
pub use self::observation::Goal;
use self::observation::Slots;
use self::sheet::Sheet;
pub use self::sheet::{Field, LIMIT};
use crate::problem::Problem;
use crate::run::{Act, Offer, Run, check_numbers};
use crate::seat::Percept;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actions {
    /// Which to adopt. The agent picks the contact.
    Affordance,
    /// Those, and each towards one of the observation's contacts.
    Targeted,
    /// Pitch, roll, rudder and throttle.
    Stick,
    /// Every axis, switch and radio call of the seat.
    Controls,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "an action is a whole number, or a list of numbers")]
pub enum Action {
    Choice(i64),
    Controls(Vec<f64>),
}

#[derive(Clone, Debug)]
pub struct Encoding {
    table: Table,
    fields: Vec<Field>,
    has_goal: bool,
}

#[derive(Clone, Debug)]
enum Table {
    Choices(Choices),
    Controls(Controls),
}

/// What a learner is shown at one instant.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub observation: Vec<f32>,
    /// 1 for each action that would do something now.
    pub mask: Vec<i8>,
    slots: Slots,
    /// For each choice that is afforded, the agent's number for its contact.
    contacts: Vec<Option<u32>>,
}

impl Encoding {
    /// With a goal, the observation is only what it takes to fly to it.
    pub fn new(run: &Run, seat: usize, actions: Actions, has_goal: bool) -> Result<Self, Problem> {
        let (percept, rules) = (run.percept(seat), run.setup().actors[seat].rules.as_ref());
        let name = &percept.brief.callsign;
        let refuse = |lacks: &str| {
            let problem = Problem::new("actions", format!("{name} has no {lacks}"));
            Err(problem.suggest("use \"affordance\", which suits every seat"))
        };
        let adoptable = || rules.map(|rules| rules.adoptable()).unwrap_or_default();
        let table = match actions {
            _ if percept.cockpit.is_none() && (has_goal || actions == Actions::Stick) => {
                return refuse("stick");
            }
            Actions::Affordance => Table::Choices(Choices::new(&adoptable(), false)),
            Actions::Targeted => Table::Choices(Choices::new(&adoptable(), true)),
            Actions::Stick => Table::Controls(Controls::stick()),
            Actions::Controls => match Controls::of(&percept) {
                Some(controls) => Table::Controls(controls),
                None => return refuse("controls"),
            },
        };
        let (mut values, mut fields) = (Vec::new(), Vec::new());
        let goal = has_goal.then(Goal::default);
        let sheet = &mut Sheet::new(&mut values, Some(&mut fields));
        observation::write(sheet, &percept, &Slots::default(), goal);
        Ok(Self { table, fields, has_goal })
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    pub fn action_names(&self) -> &[String] {
        match &self.table {
            Table::Choices(choices) => &choices.names,
            Table::Controls(controls) => &controls.names,
        }
    }

    /// Its action is one choice, and its view needs offers.
    pub fn is_discrete(&self) -> bool {
        matches!(self.table, Table::Choices(_))
    }

    pub fn look(&self, percept: &Percept, offers: &[Offer], goal: Option<Goal>, view: &mut View) {
        view.slots = if self.has_goal { Slots::default() } else { Slots::of(percept) };
        view.observation.clear();
        observation::write(
            &mut Sheet::new(&mut view.observation, None),
            percept,
            &view.slots,
            goal,
        );
        // A wreck has no instruments.
        view.observation.resize(self.fields.len(), 0.0);
        view.mask.clear();
        view.mask.resize(self.action_names().len(), 0);
        match &self.table {
            Table::Choices(choices) => choices.mark(offers, view),
            Table::Controls(controls) => controls.mark(percept, view),
        }
    }

    /// What an action comes to, at the instant of `view`. One that is masked comes to nothing.
    pub fn acts(
        &self,
        action: &Action,
        percept: &Percept,
        view: &View,
    ) -> Result<Vec<Act>, String> {
        let count = self.action_names().len();
        match (&self.table, action) {
            (Table::Choices(choices), Action::Choice(index))
                if (0..count as i64).contains(index) =>
            {
                Ok(Vec::from_iter(choices.act(*index as usize, view)))
            }
            (Table::Controls(controls), Action::Controls(values))
                if values.len() == count && values.iter().all(|value| value.is_finite()) =>
            {
                let commands = controls.commands(values, percept, view).into_iter();
                // A contact may have been reckoned far beyond the map.
                Ok(commands.filter(|it| check_numbers(it).is_ok()).map(Act::Command).collect())
            }
            (Table::Choices(_), _) => {
                Err(format!("an action is a whole number from 0 to {}, not {action}", count - 1))
            }
            (Table::Controls(_), _) => {
                Err(format!("an action is {count} finite numbers, not {action}"))
            }
        }
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Choice(index) => write!(out, "{index}"),
            Self::Controls(values) if values.len() <= 8 => write!(out, "{values:?}"),
            Self::Controls(values) => match values.iter().find(|value| !value.is_finite()) {
                Some(value) => write!(out, "a list with {value} in it"),
                None => write!(out, "a list of {}", values.len()),
            },
        }
    }
}
