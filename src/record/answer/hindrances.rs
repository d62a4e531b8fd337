//! A pilot's hindrance, which a recording holds as words in the past tense.

use super::conditions;

/// Words that tell a hindrance from the others, and the condition that measures it.
const MEASURED: &[(&str, &str)] = &[
    ("authority to enter", "may_enter"),
    ("being briefed", "has_brief"),
    ("under the cloud", "can_work_under_cloud"),
    ("could not identify", "identified"),
    ("matched the brief", "briefed"),
    ("because civilians", "clear_of_civilians"),
    ("because friendlies", "clear_of_friendlies"),
    ("target's armour", "bomb_defeats_armour"),
    ("no attack direction", "has_approach"),
    ("waiting for clearance", "cleared"),
    ("refused clearance", "not refused"),
];

/// Words that tell each of the rest, and what would remove it.
const REMEDIES: &[(&str, &str)] = &[
    ("no controller", "The flight needs a JTAC."),
    ("JTAC was destroyed", "It needs another JTAC."),
    ("who could see none", "An enemy would have to come into the JTAC's sight."),
    ("lost sight", "The JTAC needs to see the target again."),
    ("no target from", "The JTAC has to choose a target and brief it."),
    ("talked on", "It calls tally once the JTAC has led it from the landmarks to the target."),
    ("its turn", "Its turn comes when the flights ahead of it have attacked."),
    ("no radio contact", "It needs an answer, which may take more height or a shorter range."),
    ("on call", "The agency would have to award it a JTAC's request."),
    ("in fear", "It goes back to its task once that fear has faded."),
    ("air defences", "The defences would have to be destroyed, or the target leave their cover."),
    (
        "could not see the target",
        "It needs a clear view from nearer the target, or a talk-on from the JTAC.",
    ),
];

const PRESENT: &[(&str, &str)] = &[
    (" could not ", " cannot "),
    (" could ", " can "),
    (" had ", " has "),
    (" JTAC was destroyed", " JTAC has been destroyed"),
    (" was refused ", " has been refused "),
    (" was ", " is "),
    (" were ", " are "),
    (" held fire ", " is holding fire "),
    (" found ", " finds "),
    (" matched ", " matches "),
    (" covered ", " cover "),
    (" kept ", " keeps "),
];

/// Such as "It cannot see the target".
pub fn in_the_present(hindrance: &str) -> String {
    PRESENT.iter().fold(format!("It {hindrance}"), |words, (past, now)| words.replace(past, now))
}

/// A condition of a user's rules is named in backticks.
pub fn condition(hindrance: &str) -> Option<&str> {
    hindrance.split('`').nth(1).or(find(MEASURED, hindrance))
}

pub fn remedy(hindrance: &str) -> Option<String> {
    find(REMEDIES, hindrance).map(String::from).or(condition(hindrance).map(conditions::remedy))
}

fn find(table: &[(&str, &'static str)], hindrance: &str) -> Option<&'static str> {
    table.iter().find(|(words, _)| hindrance.contains(words)).map(|(_, found)| *found)
}
