//! What a failed condition means to someone who asks why. Conditions are known by name, and one
//! that is not listed here is taken as a real failure.

use crate::seat::{Blocked, Stage};

/// Without these the affordance has no occasion: it is for another role, moment or kind of thing.
const OCCASIONS: &[&str] = &[
    "role",
    "intention",
    "signal",
    "rest",
    "class",
    "friendly",
    "civilian",
    "destroyed",
    "damaged",
    "airborne",
    "not friendly",
    "not civilian",
    "not class",
    "not role",
    "not destroyed",
    "not identified",
    "not recognised",
    "not classified",
    "not reported",
    "not support_requested",
    "not looked_at_within",
    "not fleeing",
    "not fuel_above_reserve",
    "not has_bombs",
    "not near_briefed",
    "not clear_of_civilians",
    "not clear_of_friendlies",
    "not heading_in_limits",
    "threatens_me",
    "attacked_before",
    "awaits_assessment",
    "near_briefed",
    "has_wingman",
    "awaiting_take_off",
    "under_fire",
    "bomb_in_flight",
    "aircraft_damaged",
    "dismissed",
    "flight_leaving",
    "unanswered_for",
    "untasked_for",
    "searched_for",
    "fruitless_for",
    "afraid",
    "danger",
    "danger_ahead",
    "fleeing",
    "next_ahead",
    "lead_unclaimed",
    "leaderless_for",
    "loss_within",
    "drilled",
    "bids_invited",
    "asked_to_lase",
    "wingman_may_have_bombs",
    "weapon_defeats_armour",
    "has_route",
    "under_attack",
    "pilot_in",
    "tallied",
    "bomb_landed",
    "support_requested",
    "task_unassigned",
    "has_bids",
];

/// Each fails, whatever else is so, while one of its causes does.
const CONSEQUENCES: &[(&str, &[&str])] = &[
    ("hostile", &["identified"]),
    ("identified", &["recognised", "classified"]),
    ("briefed", &["has_brief", "hostile"]),
    ("has_brief", &["may_enter"]),
    ("matches_task", &["identified", "hostile"]),
    ("bomb_defeats_armour", &["identified", "has_bombs"]),
    ("has_approach", &["briefed", "has_brief"]),
    ("can_work_under_cloud", &["has_brief"]),
    ("seen_within", &["recalled"]),
    ("located_within", &["recalled"]),
    ("clear_of_civilians", &["identified", "hostile"]),
    ("clear_of_friendlies", &["identified", "hostile"]),
];

/// These are asked for, or matter, only once nothing else fails.
const LAST_STEPS: [&str; 3] = ["cleared", "pilot_in", "entry_requested"];

const REMEDIES: &[(&str, &str)] = &[
    ("cleared", "The JTAC's \"cleared hot\" would let it attack."),
    ("identified", "A closer or longer look would identify the contact."),
    ("hostile", "It needs a target that is known to be hostile."),
    ("briefed", "A talk-on, or a new nine-line, would bring it to the JTAC's target."),
    ("has_brief", "It needs the JTAC's nine-line, read back correctly."),
    ("may_enter", "The agency's approval would let it in."),
    ("has_bombs", "Only another aircraft, with bombs, could attack."),
    ("bomb_defeats_armour", "It needs a heavier bomb, or a softer target."),
    (
        "clear_of_civilians",
        "The target would have to be further from civilians and no-strike areas.",
    ),
    (
        "clear_of_friendlies",
        "The target would have to be further from friendlies, or the units near it be identified as hostile.",
    ),
    (
        "has_approach",
        "It needs an attack heading that is allowed, is clear of threats and keeps the target in sight.",
    ),
    ("can_work_under_cloud", "It needs a higher cloud base, or a target on lower ground."),
    ("seen_within", "It needs to see the contact again."),
    ("located_within", "It needs to see the contact again, or to be told where it stands."),
    ("sight_of_target", "It needs to see the target again."),
    ("recalled", "It needs a moment to recall the contact, or a fresh sight of it."),
    (
        "not refused",
        "It can ask again shortly, and will be cleared once the JTAC's objection is gone.",
    ),
    (
        "matches_task",
        "It needs an enemy of the kind, and in the place, that it was told to expect.",
    ),
    ("available", "It offers the target again shortly, unless another JTAC is engaging it."),
    ("pilot_wants_target", "A pilot who asked for a target would be given one."),
    ("heading_in_limits", "The pilot would have to come in on a heading inside the limits."),
    ("sight_of_aircraft", "The aircraft would have to come into its sight."),
    ("traffic_clear", "The other pilot's attack has to finish first."),
    ("area_open", "It has to wait for the area to open."),
    ("air_wanted", "A JTAC would have to ask for air."),
    ("net_quiet_for", "It goes on once the net has been quiet for long enough."),
    ("not bidding_open", "It needs a flight to bid for the task."),
    ("in_weapon_range", "The contact would have to come into range."),
    ("within", "It would have to be nearer."),
    ("interesting", "It would report something more novel."),
];

/// A condition that failed of itself.
#[derive(Clone, Copy, PartialEq)]
pub struct Failure<'a> {
    pub condition: &'a str,
    /// In words, with its figures.
    pub detail: &'a str,
}

impl Failure<'_> {
    /// Whether it is this condition, needed or barred.
    pub fn is_of(&self, condition: &str) -> bool {
        self.condition == condition || self.condition.strip_prefix("not ") == Some(condition)
    }
}

pub fn has_figures(detail: &str) -> bool {
    detail.contains(|mark: char| mark.is_ascii_digit())
}

pub fn fails(blocked: &Blocked, condition: &str) -> bool {
    blocked.by.iter().any(|name| name == condition)
}

/// Whether anyone would wonder at it. `stage` is the contact's, if it is towards one.
pub fn has_occasion(blocked: &Blocked, stage: Option<Stage>) -> bool {
    let is_no_enemy = stage == Some(Stage::Identified) && fails(blocked, "hostile");
    let has_no_weapon = blocked.details.iter().any(|detail| detail == "no weapon for it");
    let is_unasked = blocked.by == ["entry_requested"];
    !(is_no_enemy
        || has_no_weapon
        || is_unasked
        || OCCASIONS.iter().any(|name| fails(blocked, name)))
}

pub fn failures(blocked: &Blocked) -> Vec<Failure<'_>> {
    let follows = |condition: &str| {
        let causes = CONSEQUENCES.iter().filter(|(name, _)| *name == condition).flat_map(|it| it.1);
        causes.clone().any(|cause| fails(blocked, cause))
            || LAST_STEPS.contains(&condition)
                && blocked.by.iter().any(|it| !LAST_STEPS.contains(&it.as_str()))
    };
    let all = blocked.by.iter().zip(&blocked.details);
    all.filter(|(condition, _)| !follows(condition))
        .map(|(condition, detail)| Failure { condition, detail })
        .collect()
}

pub fn details(failures: &[Failure]) -> String {
    Vec::from_iter(failures.iter().map(|failure| failure.detail)).join("; ")
}

pub fn remedy(condition: &str) -> String {
    match (REMEDIES.iter().find(|(name, _)| *name == condition), condition.strip_prefix("not ")) {
        (Some((_, remedy)), _) => remedy.to_string(),
        (None, Some(barred)) => format!("That would change once `{barred}` no longer held."),
        (None, None) => format!("That would change once `{condition}` held."),
    }
}
