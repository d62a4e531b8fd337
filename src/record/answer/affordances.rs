//! The bundled rules' affordances in plain words. A user's own are told by their names.

use Kind::{Aside, Chore, Diversion, Idle, Leaving, Task};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A step of what the seat is there for.
    Task,
    /// Part of its job, but nothing that it strives towards.
    Chore,
    /// It does this while the next step of its task may well be blocked.
    Aside,
    Idle,
    /// It takes the agent from its task: why, and what would end that.
    Diversion(&'static str, &'static str),
    Leaving,
}

const FEAR: Kind = Diversion(
    "Fear has taken it from its task",
    "It goes back to its task once that fear has faded.",
);
const DANGER: Kind = Diversion(
    "It senses danger from the fighting",
    "It goes on its way once the danger has faded.",
);
const FIRE: Kind = Diversion("There is firing close to it", "It gets up once that has stopped.");
const DRILL: Kind = Diversion(
    "Its column is moving by halves after a loss",
    "The drill ends once there has been no loss for a while.",
);

/// Each name, what one who adopts it is doing, and its kind. `{}` is the contact. The tasks of each
/// seat run from the last step to the first.
const KNOWN: &[(&str, &str, Kind)] = &[
    ("attack", "attacking {}", Task),
    ("reattack", "attacking {} again", Task),
    ("request_clearance", "setting up an attack on {}", Task),
    ("search", "searching for the target", Task),
    ("identify", "taking a closer look at {}", Aside),
    ("request_talk_on", "asking the JTAC for a talk-on", Aside),
    ("take_off", "taking off", Chore),
    ("guide_bomb", "guiding its bomb", Chore),
    ("assess_damage", "assessing the bomb's damage", Chore),
    ("lase_for_wingman", "lasing for its wingman", Chore),
    ("hand_over_shooter", "handing the attack to its wingman", Aside),
    ("take_lead", "taking the lead", Chore),
    ("bid", "bidding for a task", Chore),
    ("report", "reporting {}", Aside),
    ("cover", "covering the shooter", Idle),
    ("hold", "holding", Idle),
    ("ignore", "ignoring {}", Idle),
    (
        "covered_entry",
        "making a covered entry",
        Diversion(
            "Its flight does not go in until the wingman is watching the target area",
            "The wingman's \"set\" lets the shooter go in.",
        ),
    ),
    (
        "evade",
        "evading fire",
        Diversion(
            "It is under fire, and that comes before its task",
            "It goes back to its task once the firing has stopped.",
        ),
    ),
    (
        "avoid_threat",
        "turning away from {}",
        Diversion(
            "It is within reach of that air defence",
            "It goes back to its task once it is out of reach, or the threat is destroyed.",
        ),
    ),
    ("break_off", "breaking off", FEAR),
    ("return_to_base", "returning to base", Leaving),
    ("clear", "clearing an attack on {}", Task),
    ("confirm", "confirming {} as the target", Task),
    ("call_in_strike", "calling in a strike on {}", Task),
    ("report_position", "asking for air against {}", Task),
    ("abort", "aborting the attack on {}", Idle),
    ("watch", "watching", Idle),
    ("award", "awarding the task to a flight", Task),
    ("call_for_bids", "calling for bids", Task),
    ("approve_entry", "approving a flight's entry", Task),
    ("approve_support", "approving a JTAC's request for air", Task),
    ("refuse_entry", "refusing a flight's entry", Idle),
    ("listen", "listening", Idle),
    ("engage", "engaging {}", Task),
    ("follow", "following {}", Task),
    ("drive_route", "following its route", Task),
    ("explore", "exploring", Task),
    ("press_on", "pressing on along its route, although it is afraid", Chore),
    ("stand", "standing still", Idle),
    ("ride", "riding in a vehicle", Chore),
    ("dismount", "getting out", Chore),
    ("give_position", "telling its JTAC where it is", Chore),
    ("call_for_help", "asking its JTAC for help against {}", Chore),
    ("accept_risk", "accepting danger close", Chore),
    ("refuse_risk", "refusing danger close", Chore),
    ("divert", "taking a flight from a lesser task", Chore),
    ("pinned", "pinned down", FIRE),
    ("go_to_ground", "lying low", FIRE),
    ("bound", "moving by bounds", DRILL),
    ("overwatch", "covering the other half of its column", DRILL),
    (
        "await_leader",
        "waiting for a leader",
        Diversion("Its team has lost its leader", "It goes on once a member has taken the lead."),
    ),
    ("scatter", "scattering", FEAR),
    ("hide", "making for cover", FEAR),
    ("turn_back", "turning back", FEAR),
    ("take_cover", "taking cover", FEAR),
    ("flee", "fleeing", DANGER),
    ("hurry_away", "hurrying away", DANGER),
    ("wait", "waiting", DANGER),
    (
        "turn_with_others",
        "turning back with {}",
        Diversion("The vehicle ahead is fleeing", "It goes on its way once the others do."),
    ),
];

/// Its place in the table, which is after all the others if it has none.
pub fn order(affordance: &str) -> usize {
    KNOWN.iter().position(|(name, ..)| *name == affordance).unwrap_or(KNOWN.len())
}

pub fn kind(affordance: &str) -> Option<Kind> {
    KNOWN.get(order(affordance)).map(|&(.., kind)| kind)
}

/// One that is not known may be a task under another name.
pub fn may_be_a_task(affordance: &str) -> bool {
    kind(affordance).is_none_or(|kind| kind == Task)
}

/// Such as "attacking #3 red tank".
pub fn doing(affordance: &str, contact: Option<&str>) -> String {
    match KNOWN.get(order(affordance)) {
        Some((_, words, _)) => words.replace("{}", contact.unwrap_or("a contact")),
        None => {
            let towards = contact.map(|contact| format!(" towards {contact}"));
            format!(
                "carrying out \"{}\"{}",
                affordance.replace('_', " "),
                towards.unwrap_or_default()
            )
        }
    }
}
