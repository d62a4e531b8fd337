//! The agents. Each observes a percept, orients and decides on the one affordance engine, and
//! acts by sending commands.

mod agency;
mod crew;
mod explain;
mod forecast;
mod jtac;
mod luck;
mod nerves;
mod offers;
mod outline;
mod pilot;
mod protected;
mod sighting;
mod teamwork;

use std::sync::Arc;

use serde::Serialize;

use self::agency::Agency;
use self::crew::Crew;
use self::jtac::Jtac;
use self::luck::Luck;
pub use self::offers::Offer;
pub use self::pilot::Hindrance;
use self::pilot::Pilot;
use crate::affordance::{Mood, Subject};
use crate::geo::{Seed, Vec3};
use crate::seat::{
    Awareness, Brief, Command, Name, Percept, Reasoning, Remark, Rulebook, Seen, Thought, TrackId,
};

#[derive(Clone, Serialize)]
pub enum Agent {
    Pilot(Box<Pilot>),
    Jtac(Box<Jtac>),
    Agency(Box<Agency>),
    Crew(Box<Crew>),
}

macro_rules! each_kind {
    ($self:ident, $agent:ident => $body:expr) => {
        match $self {
            Self::Pilot($agent) => $body,
            Self::Jtac($agent) => $body,
            Self::Agency($agent) => $body,
            Self::Crew($agent) => $body,
        }
    };
}

impl Agent {
    pub fn new(brief: &Brief, rules: &Rulebook, seed: Seed) -> Self {
        let (terrain, luck) = (Arc::clone(&brief.terrain), Luck::new(seed, brief));
        let mut agent = match rules.clone() {
            Rulebook::Pilot(rules) => {
                Self::Pilot(Box::new(Pilot::new(brief, rules, terrain, luck)))
            }
            Rulebook::Jtac(rules) => Self::Jtac(Box::new(Jtac::new(brief, rules, luck))),
            Rulebook::Agency(rules) => Self::Agency(Box::new(Agency::new(brief, rules))),
            Rulebook::Crew(rules) => Self::Crew(Box::new(Crew::new(brief, rules, luck))),
        };
        agent.reseed(brief, seed);
        agent
    }

    /// Fresh luck from here on, its likings for its plans included.
    pub fn reseed(&mut self, brief: &Brief, seed: Seed) {
        let luck = Luck::new(seed, brief);
        each_kind!(self, agent => luck.give_leanings(&mut agent.mind, brief));
        match self {
            Self::Pilot(pilot) => pilot.luck = luck,
            Self::Crew(crew) => crew.luck = luck,
            Self::Jtac(jtac) => jtac.luck = luck,
            Self::Agency(_) => {}
        }
    }

    /// 0 for a seat that has no nerves.
    pub fn fear(&self) -> f64 {
        match self {
            Self::Pilot(pilot) => pilot.nerves.mood().fear,
            Self::Crew(crew) => crew.nerves.mood().fear,
            Self::Jtac(_) | Self::Agency(_) => 0.0,
        }
    }

    /// The least time between its thoughts.
    pub fn period_s(&self) -> f64 {
        each_kind!(self, agent => agent.period_s)
    }

    /// Observes, orients and decides, whoever has the seat. Returns whether it adopted something.
    pub fn consider(&mut self, percept: &Percept, remarks: &mut Vec<Remark>) -> bool {
        match self {
            Self::Pilot(pilot) => pilot.consider(percept, remarks),
            Self::Crew(crew) => crew.consider(percept, remarks),
            Self::Jtac(jtac) => jtac.consider(percept),
            Self::Agency(agency) => agency.consider(percept),
        }
    }

    /// Carries out the intention. Called after `consider`, and only while the agent has the seat.
    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        each_kind!(self, agent => agent.act(percept, commands));
    }

    /// The seat has come back from a person, who may have left it in any state.
    pub fn take_control(&mut self) {
        if let Self::Pilot(pilot) = self {
            pilot.take_control();
        }
    }

    /// Takes up the named affordance if it is afforded, and returns whether it was.
    pub fn adopt(&mut self, affordance: &str, time_s: f64) -> bool {
        each_kind!(self, agent => agent.mind.adopt(affordance, time_s))
    }

    /// As `adopt`, but towards the contact with that number.
    pub fn adopt_towards(&mut self, affordance: &str, contact: u32, time_s: f64) -> bool {
        let subject = Subject::Contact(contact);
        each_kind!(self, agent => agent.mind.adopt_towards(affordance, subject, time_s))
    }

    /// Whether any of its rules has that name.
    pub fn knows(&self, affordance: &str) -> bool {
        each_kind!(self, agent => agent.mind.knows(affordance))
    }

    /// Whether its intention is one that it was told to adopt.
    pub fn is_told(&self) -> bool {
        each_kind!(self, agent => agent.mind.is_told())
    }

    /// From its next thought it decides for itself again.
    pub fn set_free(&mut self) {
        each_kind!(self, agent => agent.mind.set_free());
    }

    /// The affordance adopted, and the contact that it is towards.
    pub fn intention(&self, percept: &Percept) -> Option<(Name, Option<(u32, Seen)>)> {
        let (name, subject) = each_kind!(self, agent => (&agent.mind.intended_rule()?.name, agent.mind.intention()?.subject));
        let towards = match subject {
            Subject::Own => None,
            Subject::Contact(number) => {
                self.contact(percept, number).map(|(seen, ..)| (number, seen.clone()))
            }
        };
        Some((name.clone(), towards))
    }

    pub fn has_intention(&self) -> bool {
        each_kind!(self, agent => agent.mind.intention().is_some())
    }

    pub fn reasoning(&self, percept: &Percept) -> Reasoning {
        let wording = each_kind!(self, agent => agent.mind.wording());
        self.thought(percept).worded(&wording.lines, |_| true)
    }

    pub fn thought(&self, percept: &Percept) -> Thought {
        let (intention, towards) = self.intention(percept).unzip();
        let contact = |number| self.contact(percept, number);
        let (own, contacts) = match self {
            Self::Pilot(pilot) => explain::findings(&pilot.mind, contact),
            Self::Jtac(jtac) => explain::findings(&jtac.mind, contact),
            Self::Agency(agency) => explain::findings(&agency.mind, contact),
            Self::Crew(crew) => explain::findings(&crew.explained(percept), contact),
        };
        let (mood, beliefs) = match self {
            Self::Pilot(pilot) => (Some(pilot.nerves.mood()), pilot.notes(percept)),
            Self::Crew(crew) => (Some(crew.nerves.mood()), crew.notes(percept)),
            Self::Agency(agency) => (None, agency.notes()),
            Self::Jtac(_) => (None, Jtac::notes(percept)),
        };
        let hundredths = |level: f64| (100.0 * level).round() / 100.0;
        Thought {
            mood: mood.map(|it| Mood { fear: hundredths(it.fear), morale: hundredths(it.morale) }),
            utilities: each_kind!(self, agent => explain::utilities(&agent.mind)),
            beliefs,
            intention,
            towards: towards.flatten(),
            own,
            contacts,
        }
    }

    /// What keeps a pilot from attacking, as of its last thought.
    pub fn hindrance(&self, percept: &Percept) -> Option<Hindrance> {
        match self {
            Self::Pilot(pilot) => pilot.hindrance(percept),
            Self::Jtac(_) | Self::Agency(_) | Self::Crew(_) => None,
        }
    }

    /// A pilot numbers its beliefs; the others reason straight about their tracks.
    fn contact<'a>(
        &'a self,
        percept: &Percept<'a>,
        number: u32,
    ) -> Option<(&'a Seen, Vec3, Awareness)> {
        let (seen, fix, is_own) = match self {
            Self::Pilot(pilot) => pilot.belief(number)?,
            Self::Jtac(_) | Self::Agency(_) | Self::Crew(_) => percept
                .contact(TrackId(number))
                .map(|contact| (&contact.seen, contact.fix, true))?,
        };
        Some((seen, fix.position_at(percept.time_s), Awareness::of(is_own, &fix, percept.time_s)))
    }
}
