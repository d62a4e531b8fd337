//! The changes that a mistake makes to an observer's contacts.

use super::{Guise, Novelty, Tracks, seen_as};
use crate::seat::{Contact, Description, Seen, Stage};
use crate::sim::modality::Ether;

impl Tracks {
    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    pub fn take_news(&mut self) -> Vec<Novelty> {
        std::mem::take(&mut self.news)
    }

    fn known_place(&self, body: usize) -> Option<usize> {
        self.bodies.binary_search(&(body as u32)).ok()
    }

    fn contact_of(&mut self, body: usize) -> Option<&mut Contact> {
        let place = self.place_of(self.track_of(body)?)?;
        Some(&mut self.contacts[place])
    }

    pub fn is_judged(&self, body: usize) -> bool {
        self.known_place(body).is_some_and(|place| self.known[place].is_judged)
    }

    pub fn judge(&mut self, body: usize) {
        self.known_place(body).into_iter().for_each(|place| self.known[place].is_judged = true);
    }

    pub fn is_disguised(&self, body: usize) -> bool {
        self.guises.iter().any(|guise| guise.body == body)
    }

    pub fn disguise(&mut self, guise: Guise) {
        if let Some(Contact { seen, .. }) = self.contact_of(guise.body) {
            let status = seen.status().unwrap_or(guise.description.status);
            *seen = Seen::at(
                seen.stage(),
                Description { status, ..guise.description.clone() },
                guise.side,
            );
        }
        self.guises.push(guise);
    }

    /// The contact falls to a stage at which it is not yet known by type or side.
    pub fn unmask(&mut self, ether: &Ether, body: usize) {
        self.guises.retain(|guise| guise.body != body);
        self.judge(body);
        if let Some(Contact { seen, .. }) = self.contact_of(body) {
            *seen = seen_as(&[], ether, body, seen.stage().min(Stage::Classified));
        }
    }

    /// Each contact keeps its number and what it was taken for, and goes with the other body.
    pub fn swap(&mut self, one: usize, other: usize) -> Option<()> {
        let bodies = [one, other];
        let [Some(first), Some(second)] = bodies.map(|it| self.contact_of(it).cloned()) else {
            return None;
        };
        for (body, from, to) in [(one, &first, &second), (other, &second, &first)] {
            let (known, place) = (self.known_place(body)?, self.place_of(to.id)?);
            (self.known[known].track, self.known[known].is_judged) = (Some(to.id), true);
            self.contacts[place] = Contact { id: to.id, seen: to.seen.clone(), ..from.clone() };
        }
        Some(())
    }
}
