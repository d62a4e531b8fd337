//! Acting by affordance: one choice a step, of which the first is to carry on.

use super::View;
use super::observation::SLOT_COUNT;
use crate::run::{Act, Offer};
use crate::seat::Name;

#[derive(Clone, Debug)]
pub struct Choices {
    pub names: Vec<String>,
    /// For each but the first: an affordance, and the slot of its contact if that is chosen too.
    choices: Vec<(Name, Option<usize>)>,
}

impl Choices {
    /// In order of name, so that a change of priorities leaves a policy's actions as they were.
    pub fn new(adoptable: &[(Name, bool)], is_targeted: bool) -> Self {
        let mut choices = Vec::new();
        for (name, has_contact) in adoptable {
            choices.push((name.clone(), None));
            if is_targeted && *has_contact {
                choices.extend((0..SLOT_COUNT).map(|slot| (name.clone(), Some(slot))));
            }
        }
        choices.sort_by_key(|(name, slot)| (slot.is_some(), name.clone(), *slot));
        choices.dedup();
        let names = choices.iter().map(|(name, slot)| match slot {
            None => name.to_string(),
            Some(slot) => format!("{name}.contact_{slot}"),
        });
        Self { names: ["carry_on".into()].into_iter().chain(names).collect(), choices }
    }

    pub fn mark(&self, offers: &[Offer], view: &mut View) {
        view.mask[0] = 1;
        view.contacts.clear();
        view.contacts.resize(self.names.len(), None);
        for (index, (name, slot)) in (1..).zip(&self.choices) {
            let is_meant = |offer: &&Offer| {
                slot.is_none_or(|slot| offer.track.is_some() && offer.track == view.slots.0[slot])
                    && offer.affordance == *name
            };
            if let Some(offer) = offers.iter().find(is_meant) {
                (view.mask[index], view.contacts[index]) = (1, slot.and(offer.contact));
            }
        }
    }

    pub fn act(&self, index: usize, view: &View) -> Option<Act> {
        let (affordance, _) = self.choices[index.checked_sub(1)?].clone();
        (view.mask[index] == 1).then_some(Act::Adopt { affordance, contact: view.contacts[index] })
    }
}
