//! A person's or a program's own errors, found by comparing what it says and does with the truth.

use super::{Hold, Onset, Words};
use crate::mission::ErrorKind;
use crate::seat::radio::{Message, Target};
use crate::sim::{Event, Sim};

fn own(what: ErrorKind, actor: usize) -> Onset {
    Onset { what, actor, probability: None }
}

impl Sim {
    pub(super) fn check_person(
        &mut self,
        speaker: usize,
        listener: usize,
        message: &Message,
        events: &mut Vec<Event>,
    ) -> Option<()> {
        let body_of = |target: &Target| {
            self.fits[speaker].tracks.body_of(self.percept(speaker).find(target)?)
        };
        let (what, pilot, bodies, words) = if let Message::Readback(said) = message {
            let copied = self.kneeboard(speaker)?.readback().filter(|it| it != said)?;
            let [belief, truth] = [said, &copied].map(|it| self.lines_words(speaker, it));
            let text = "reads back something else than it copied".into();
            (ErrorKind::WrongGrid, speaker, Vec::new(), Words { text, belief, truth })
        } else if *message == Message::ReadbackCorrect {
            let exchange = self.exchange(speaker, listener)?;
            let Some(Message::Readback(said)) = exchange.owed else { return None };
            let right = exchange.right_readback().filter(|it| *it != said)?;
            self.accept_read_back(
                own(ErrorKind::MissedReadBack, speaker),
                listener,
                [said, right],
                events,
            );
            return Some(());
        } else if let Message::Tally(target) = message {
            let bodies = [body_of(target)?, self.meant_for(speaker)?];
            let words =
                (bodies[0] != bodies[1]).then(|| self.astray_words("calls tally on", bodies))?;
            (ErrorKind::WrongTarget, speaker, bodies.into(), words)
        } else if let Message::TargetConfirmed(target) | Message::ChangeTarget(target) = message {
            let (meant, taken) = (body_of(target)?, self.tallied_body(listener)?);
            let words = match taken == meant {
                true => self.no_enemy_words("confirms a tally on", speaker, meant)?,
                false => self.astray_words("confirms a tally on", [taken, meant]),
            };
            (ErrorKind::WrongTarget, listener, vec![taken, meant], words)
        } else {
            let (how, body) = if let Message::TalkOn(talk_on) = message {
                ("talks the pilot on to", body_of(&talk_on.target())?)
            } else if let Message::NineLine(lines) = message {
                ("briefs an attack on", body_of(&lines.target())?)
            } else {
                return None;
            };
            (
                ErrorKind::Misidentification,
                listener,
                vec![body],
                self.no_enemy_words(how, speaker, body)?,
            )
        };
        let is_same = |it: &super::Mistake| (it.what, it.actor) == (what, speaker);
        for place in self.standing(is_same) {
            if self.mistakes.all[place].bodies == bodies {
                return None;
            }
            self.lapse(place);
        }
        self.begin(own(what, speaker), (Some(pilot), bodies), Hold::Nothing, words, events);
        Some(())
    }

    /// `None` for an enemy, and for what the seat's sensors have shown it as one.
    fn no_enemy_words(&self, how: &str, seat: usize, body: usize) -> Option<Words> {
        let is_enemy = self.world.bodies[body].side.opposes(self.world.bodies[seat].side);
        (!is_enemy && !self.fits[seat].tracks.is_disguised(body)).then(|| Words {
            text: format!("{how} {}", self.introduce(body)),
            belief: "a target".into(),
            truth: self.true_label(body),
        })
    }

    /// Of the release that a person has just made.
    pub(in crate::sim) fn check_release(&mut self, pilot: usize, events: &mut Vec<Event>) {
        if self.fits[pilot].is_agent {
            return;
        }
        let is_explained = !self.standing(|it| it.pilot == Some(pilot)).is_empty();
        let (taken, meant) =
            (self.bombs.last().and_then(|bomb| bomb.meant_for), self.meant_for(pilot));
        if let Some(bodies) = taken.zip(meant).map(<[usize; 2]>::from)
            && self.is_release_astray(pilot)
            && bodies[0] != bodies[1]
            && !is_explained
        {
            let words = self.astray_words("releases on", bodies);
            let onset = own(ErrorKind::WrongTarget, pilot);
            let place =
                self.begin(onset, (Some(pilot), bodies.into()), Hold::Nothing, words, events);
            self.lapse(place);
        }
        if self.controller_of(pilot).is_some()
            && self.kneeboard(pilot).is_some_and(|it| it.clearance.is_none())
        {
            let [text, belief, truth] =
                ["releases with no clearance", "free to release", "not cleared"].map(String::from);
            let (onset, words) =
                (own(ErrorKind::EarlyRelease, pilot), Words { text, belief, truth });
            let place = self.begin(onset, (Some(pilot), Vec::new()), Hold::Nothing, words, events);
            self.lapse(place);
        }
    }
}
