//! The prompts for the JTAC's seat.

use super::step::{Step, press, say, wait};
use crate::input::Action;
use crate::seat::radio::{Message, Reply};
use crate::seat::{Command, Percept};

pub fn next_step(percept: &Percept, reply: Option<&Reply>) -> Option<Step> {
    const CHOOSE: &str = "Or click it. An enemy's mark is red, and the binoculars show it closer.";
    let designated = percept.laser.and_then(|laser| percept.contact(laser.on?));
    let has_target = designated.is_some_and(|it| percept.is_live_enemy(it));
    let sees_enemy = percept
        .contacts
        .iter()
        .any(|it| percept.is_live_enemy(it) && it.fix.time_s > percept.time_s - 5.0);
    say(reply, reply.map_or("", why)).or_else(|| match designated {
        _ if has_target => wait(
            "Listen to the pilot",
            "You control the attack: nothing is released until you clear it.",
        ),
        _ if !sees_enemy => wait("Watch for the enemy", "Drag to look round."),
        Some(other) if !other.seen.is_destroyed() => press(
            Action::NextContact,
            format!("That is no known enemy ({}). Step on", other.seen.label()),
            CHOOSE,
        ),
        Some(_) | None => press(Action::NextContact, "Designate a target", CHOOSE),
    })
}

fn why(reply: &Reply) -> &'static str {
    let Some(Command::Transmit { message, .. }) = &reply.command else { return "" };
    #[expect(clippy::wildcard_enum_match_arm, reason = "only these calls need teaching")]
    match message {
        Message::GamePlan(_) | Message::NineLine(_) => {
            "The brief is made from what you have designated. The card on the right shows it first."
        }
        Message::Landmark(_) | Message::TalkOn(_) => {
            "A talk-on goes from big to small. Click the ground to choose a landmark yourself."
        }
        Message::TargetConfirmed(_) | Message::ChangeTarget(_) => {
            "The pilot has described what it sees. Agree only if that is your target."
        }
        Message::ClearedHot(_) | Message::ClearedToEngage(_) => {
            "Clear it only if no friend or civilian is near the target."
        }
        Message::Damage(_) => "Tell the pilot what the weapon did.",
        _ => "Answer each of the pilot's calls.",
    }
}
