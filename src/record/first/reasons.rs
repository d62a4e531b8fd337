//! Format 1 stored an affordance graph already in words.

use crate::geo::Tick;
use crate::record::Reasons;
use crate::record::format::{
    Awareness, Mood, Note, Read, Reader, Stage, Steps, Stored, Unreadable, Utility,
};
use crate::seat::{Blocked, ContactOptions, Name, Options, Reasoning};

/// It has a measured condition only with its figures. These are its words without them.
const PILOT_STATES: [(&str, &str, &str); 17] = [
    ("seen_within", "in sight", "not on own sensors"),
    ("looked_at_within", "just looked at", "not looked at"),
    ("recalled", "in mind", "still being recalled"),
    ("within", "in range", "out of range"),
    ("threatens_me", "a threat to me", "no threat to me"),
    ("briefed", "the briefed target", "not the briefed target"),
    ("near_briefed", "near the briefed target", "no target is briefed"),
    ("clear_of_civilians", "no known civilians", "civilians near"),
    ("clear_of_friendlies", "no known friendlies", "friendlies near"),
    ("fuel_above_reserve", "fuel to spare", "at the fuel reserve"),
    ("unanswered_for", "unanswered", "in radio contact"),
    ("searched_for", "searched long enough", "not searched long enough"),
    ("can_work_under_cloud", "room under the cloud", "no room under the cloud"),
    ("afraid", "afraid", "not afraid"),
    ("untasked_for", "without a task", "not waiting on call"),
    ("lead_unclaimed", "nobody has claimed the lead", "the lead is settled"),
    ("near_target_area", "near the target area", "no target area is known"),
];

pub fn reasons(from: &mut Reader, as_of: Tick) -> Read<Reasons> {
    let hindrance = from.take::<Option<Name>>()?.restore()?;
    let reasoning = from.take::<bool>()?.then(|| reasoning(from)).transpose()?;
    Ok(Reasons { as_of, reasoning, hindrance })
}

fn reasoning(from: &mut Reader) -> Read<Reasoning> {
    let mut reasoning = Reasoning {
        intention: from.take::<Option<Name>>()?.restore()?,
        towards: from.take::<Option<Name>>()?.restore()?,
        own: options(from)?,
        mood: from.take::<Option<Mood>>()?.restore()?,
        utilities: from.take::<Vec<Utility>>()?.restore()?,
        beliefs: from.take::<Vec<Note>>()?.restore()?,
        contacts: Vec::new(),
    };
    while !from.values.is_empty() {
        reasoning.contacts.push(ContactOptions {
            contact: from.take::<Name>()?.into(),
            stage: from.take::<Stage>()?.restore()?,
            position_m: from.take::<[Steps<100>; 3]>()?.restore()?,
            options: options(from)?,
            level: from.take::<Awareness>()?.restore()?,
        });
    }
    Ok(reasoning)
}

fn options(from: &mut Reader) -> Read<Options> {
    let affords = from.take::<Vec<Name>>()?.restore()?;
    let blocked = from.take::<Vec<(Name, Vec<Name>, Vec<Name>)>>()?.into_iter();
    let blocked = blocked.map(|(affordance, by, details)| {
        if by.len() != details.len() {
            return Err(Unreadable::because("a blocking condition has no words"));
        }
        let states = by.iter().zip(&details).map(|(name, detail)| state(name, detail)).collect();
        let (by, details) = (by.restore()?, details.restore()?);
        Ok(Blocked { affordance: affordance.into(), by, details, states })
    });
    Ok(Options { affords, blocked: blocked.collect::<Read<_>>()? })
}

fn state(name: &str, detail: &Name) -> Name {
    let barred = name.strip_prefix("not ");
    match PILOT_STATES.iter().find(|(known, ..)| *known == barred.unwrap_or(name)) {
        Some((_, holds, _)) if barred.is_some() => Name::new_static(holds),
        Some((_, _, fails)) => Name::new_static(fails),
        None => detail.clone(),
    }
}
