//! What an agent could be told to adopt, without the reasons why not the rest.

use serde::Serialize;

use super::Agent;
use crate::affordance::{Mind, Subject, Vocabulary};
use crate::geo::Vec3;
use crate::seat::{Name, Percept, TrackId};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub affordance: Name,
    /// The agent's own number for it.
    pub contact: Option<u32>,
    /// The same contact in the percept, while that has it.
    pub track: Option<TrackId>,
    pub position_m: Option<Vec3>,
}

impl Agent {
    /// As of its last thought. Rules that are alternatives give one each.
    pub fn offers(&self, percept: &Percept) -> Vec<Offer> {
        match self {
            Self::Pilot(agent) => self.offers_of(&agent.mind, percept),
            Self::Jtac(agent) => self.offers_of(&agent.mind, percept),
            Self::Agency(agent) => self.offers_of(&agent.mind, percept),
            Self::Crew(agent) => self.offers_of(&agent.mind, percept),
        }
    }

    fn offers_of<V: Vocabulary>(&self, mind: &Mind<V>, percept: &Percept) -> Vec<Offer> {
        let offers = mind.adoptable().map(|edge| {
            let contact = match edge.subject {
                Subject::Own => None,
                Subject::Contact(number) => Some(number),
            };
            Offer {
                affordance: mind.rule(edge.rule).name.clone(),
                contact,
                track: contact.and_then(|number| self.track(number)),
                position_m: contact.and_then(|number| Some(self.contact(percept, number)?.1)),
            }
        });
        offers.collect()
    }

    fn track(&self, number: u32) -> Option<TrackId> {
        match self {
            Self::Pilot(pilot) => pilot.track(number),
            Self::Jtac(_) | Self::Agency(_) | Self::Crew(_) => Some(TrackId(number)),
        }
    }
}
