//! The troops that a JTAC supports: what it has heard from them, and what their leader can say.

use serde::Serialize;

use super::{Call, Ledger, Message, Net, Reply};
use crate::geo::Vec3;
use crate::seat::{Command, Contact, Duty, Name, Percept};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Troops {
    pub group: Name,
    /// Their leader's, as last reported.
    pub position_m: Vec3,
    pub reported_s: f64,
    /// When they last called for help.
    pub contact_s: Option<f64>,
    /// When they were last asked to accept danger close.
    pub asked_s: Option<f64>,
    /// When they answered, and whether they accepted.
    pub answer: Option<(f64, bool)>,
}

impl Ledger {
    pub(super) fn note_troops(&mut self, call: &Call, is_said: bool, time_s: f64) {
        let group = if is_said { &call.to } else { Call::flight_of(&call.from) };
        let place = self.troops.iter().position(|troops| troops.group == group);
        let contact_s = matches!(call.message, Message::TroopsInContact { .. }).then_some(time_s);
        if let Message::TroopsPosition(position_m) | Message::TroopsInContact { position_m, .. } =
            call.message
        {
            if is_said {
                self.support_asked_s = Some(time_s);
                return;
            }
            let known = place.map(|place| self.troops.remove(place)).unwrap_or_default();
            // Air that was promised for a lesser need may be long in coming.
            self.support_approved_s.take_if(|_| known.contact_s.is_none() && contact_s.is_some());
            let contact_s = contact_s.or(known.contact_s);
            self.troops.push(Troops {
                group: group.into(),
                position_m,
                reported_s: time_s,
                contact_s,
                ..known
            });
        } else if call.message == Message::SayPositions && is_said {
            self.positions_asked_s = Some(time_s);
        } else if let Some(troops) = place.map(|place| &mut self.troops[place]) {
            if matches!(call.message, Message::DangerClose { .. }) {
                // Silence to a second asking stands as a refusal, unless an answer comes.
                let is_repeat = troops.asked_s.is_some() && troops.answer.is_none();
                (troops.asked_s, troops.answer) =
                    (Some(time_s), is_repeat.then_some((time_s, false)));
            } else if matches!(call.message, Message::RiskAccepted | Message::RiskRefused) {
                troops.answer = Some((time_s, call.message == Message::RiskAccepted));
            }
        }
    }
}

impl Percept<'_> {
    /// From a crew to the JTAC that supports it.
    pub fn call_jtac(&self, message: Message) -> Option<Command> {
        let Duty::Crew(crew) = &self.brief.duty else { return None };
        Some(Command::Transmit { net: Net::Jtac, to: crew.jtac.clone()?, message })
    }

    pub fn call_for_help(&self, enemy: &Contact) -> Message {
        Message::TroopsInContact { position_m: self.own.position_m, enemy: enemy.as_target() }
    }

    /// A JTAC's request to its agency, which is urgent while its troops are in contact.
    pub fn request_support(&self, enemy: &Contact) -> Option<Command> {
        let recent_s = self.time_s - self.brief.conduct.jtac.danger_close.contact_s;
        let message = match self.ledger?.troops.iter().find(|it| it.contact_s > Some(recent_s)) {
            Some(&Troops { position_m, .. }) => {
                Message::TroopsInContact { position_m, enemy: enemy.as_target() }
            }
            None => Message::RequestSupport(enemy.as_target()),
        };
        Some(Command::Transmit { net: Net::Agency, to: self.jtac()?.agency.clone()?, message })
    }

    /// None unless a JTAC supports its group.
    pub(super) fn leader_replies(&self) -> Vec<Reply> {
        let enemy = self.engaging.and_then(|id| self.contact(id)).or_else(|| {
            self.live_ground_contacts().find(|it| it.seen.is_hostile_to(self.brief.side))
        });
        let lines = [
            ("Give our position", Some(Message::TroopsPosition(self.own.position_m))),
            ("Troops in contact", enemy.map(|enemy| self.call_for_help(enemy))),
            ("Accept danger close", Some(Message::RiskAccepted)),
            ("Refuse danger close", Some(Message::RiskRefused)),
        ];
        let line = |(label, message): (_, Option<Message>)| Reply {
            label,
            suggested: matches!(message, Some(Message::TroopsPosition(_))) && self.owes_position(),
            command: message.and_then(|message| self.call_jtac(message)),
        };
        let lines = Vec::from(lines.map(line));
        if lines[0].command.is_some() { lines } else { Vec::new() }
    }
}
