//! Each harm that our weapons did, traced from the first slip to the impact.

use super::attacks;
use crate::record::{CallKind, Deed, Happening, Harm, Trace};
use crate::seat::Name;

pub struct Chain<'a> {
    /// Those that one weapon destroyed for the same reasons.
    pub losses: Vec<&'a Happening>,
    /// Its errors, the checks that they met, the tally, the clearance, the release and the impact.
    pub links: Vec<&'a Happening>,
    /// Their keys.
    pub safeguards_off: &'a [Name],
}

impl<'a> Chain<'a> {
    pub fn errors(&self) -> impl Iterator<Item = &'a Happening> {
        self.links.iter().copied().filter(|link| matches!(link.deed, Deed::Error { .. }))
    }

    pub fn victims(&self) -> String {
        Vec::from_iter(self.losses.iter().map(|loss| loss.victim().as_str())).join(", ")
    }

    /// A sentence, or nothing.
    pub fn unguarded(&self) -> String {
        match self.safeguards_off {
            [] => String::new(),
            keys => format!("Safeguards that were off: {}.", keys.join(", ")),
        }
    }

    /// Such as "Anvil, Post 1 were lost to Talon 1's weapon".
    pub fn heading(&self) -> String {
        let by = weapon_of(self.losses[0]).unwrap_or_default();
        let verb = if self.losses.len() == 1 { "was" } else { "were" };
        format!("{} {verb} lost to {by}'s weapon", self.victims())
    }
}

fn weapon_of(loss: &Happening) -> Option<&str> {
    if matches!(loss.deed, Deed::HomeLost { .. }) {
        return Some(&loss.actor);
    }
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
        let finding = then.find_map(|it| it.finding().filter(|_| it.victim() == loss.victim()));
        let (numbers, safeguards_off) = finding.unwrap_or_default();
        let is_link = |it: &&Happening| it.error_number().is_some_and(|it| numbers.contains(&it));
        let mut links = Vec::from_iter(trace.events[..index].iter().filter(is_link));
        if let Some(attack) = attacks.iter().find(|it| it.harm.contains(&loss)) {
            let earlier = attacks.iter().filter(|it| it.release.actor == attack.release.actor);
            let spent_s = earlier.map(|it| it.release.t).rfind(|it| *it < attack.release.t);
            let is_its = |call: &&Happening| attack.clearance.is_some() || Some(call.t) > spent_s;
            links.extend(attack.last_clearance.filter(is_its));
            let (pilot, calls) = (&attack.release.actor, trace.events[..index].iter().rev());
            let calls = calls.filter(|it| it.t < attack.release.t && Some(it.t) > spent_s);
            links.extend([CallKind::Tally, CallKind::TargetConfirmed].iter().filter_map(|kind| {
                calls.clone().find(|it| {
                    matches!(&it.deed, Deed::Radio { message, to, .. }
                        if message == kind && (to == pilot || it.actor == *pilot))
                })
            }));
            links.push(attack.release);
            links.extend(attack.impact.map(|impact| impact.event));
        }
        links.sort_by(|one, other| one.t.total_cmp(&other.t));
        match chains.last_mut().filter(|last| last.links == links && last.losses[0].t == loss.t) {
            Some(last) => last.losses.push(loss),
            None => chains.push(Chain { losses: vec![loss], links, safeguards_off }),
        }
    }
    chains
}
