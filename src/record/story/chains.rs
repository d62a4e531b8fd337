//! Each harm that our weapons did, traced from the first slip to the impact.

use super::attacks;
use crate::record::{Deed, Happening, Harm, Trace};

pub struct Chain<'a> {
    /// Those that one weapon destroyed for the same reasons.
    pub losses: Vec<&'a Happening>,
    /// Its errors, the checks that they met, the clearance, the release and the impact.
    pub links: Vec<&'a Happening>,
}

impl<'a> Chain<'a> {
    pub fn errors(&self) -> impl Iterator<Item = &'a Happening> {
        self.links.iter().copied().filter(|link| matches!(link.deed, Deed::Error { .. }))
    }

    pub fn victims(&self) -> String {
        Vec::from_iter(self.losses.iter().map(|loss| loss.actor.as_str())).join(", ")
    }

    /// Such as "Anvil, Post 1 were lost to Talon 1's weapon".
    pub fn heading(&self) -> String {
        let by = weapon_of(self.losses[0]).unwrap_or_default();
        let verb = if self.losses.len() == 1 { "was" } else { "were" };
        format!("{} {verb} lost to {by}'s weapon", self.victims())
    }
}

fn weapon_of(loss: &Happening) -> Option<&str> {
    let Deed::Destroyed { cause: Harm::Bomb | Harm::Gunfire | Harm::Missile, by, .. } = &loss.deed
    else {
        return None;
    };
    by.as_deref()
}

/// A recording of format 1 has no errors, so its chains begin at the clearance.
pub fn chains(trace: &Trace) -> Vec<Chain<'_>> {
    let (cast, ours) = (&trace.cast, trace.cast.our_side());
    let side_of = |name: &str| cast.actor_named(name).map(|actor| cast.actors[actor].side);
    let is_harm = |loss: &Happening| {
        weapon_of(loss).is_some_and(|by| {
            side_of(by) == Some(ours) && side_of(&loss.actor).is_some_and(|it| !it.opposes(ours))
        })
    };
    let (attacks, mut chains) = (attacks(trace), Vec::<Chain>::new());
    for (index, loss) in trace.events.iter().enumerate().filter(|(_, it)| is_harm(it)) {
        let mut then = trace.events[index..].iter().take_while(|it| it.t == loss.t);
        let numbers = then.find_map(|it| {
            let Deed::Harm { errors, .. } = &it.deed else { return None };
            (it.actor == loss.actor).then_some(errors)
        });
        let is_link = |it: &&Happening| {
            it.error_number().zip(numbers).is_some_and(|(number, all)| all.contains(&number))
        };
        let mut links = Vec::from_iter(trace.events[..index].iter().filter(is_link));
        if let Some(attack) = attacks.iter().find(|it| it.harm.contains(&loss)) {
            let earlier = attacks.iter().filter(|it| it.release.actor == attack.release.actor);
            let spent_s = earlier.map(|it| it.release.t).rfind(|it| *it < attack.release.t);
            let is_its = |call: &&Happening| attack.clearance.is_some() || Some(call.t) > spent_s;
            links.extend(attack.last_clearance.filter(is_its));
            links.push(attack.release);
            links.extend(attack.impact.map(|impact| impact.event));
        }
        links.sort_by(|one, other| one.t.total_cmp(&other.t));
        match chains.last_mut().filter(|last| last.links == links && last.losses[0].t == loss.t) {
            Some(last) => last.losses.push(loss),
            None => chains.push(Chain { losses: vec![loss], links }),
        }
    }
    chains
}
