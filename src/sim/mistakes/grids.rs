//! Wrong coordinates: a JTAC's own, a digit that is misspoken or miscopied, and a read-back that
//! lets one through.

use super::{Check, Hold, Occasion, Onset, Words};
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::{Dice, horizontal_m};
use crate::mission::ErrorKind;
use crate::seat::radio::{Call, Message, NineLine, Readback};
use crate::sim::{Event, Sim};

impl Sim {
    pub(super) fn give_grid(
        &mut self,
        jtac: usize,
        pilot: usize,
        lines: &mut NineLine,
        events: &mut Vec<Event>,
    ) {
        let Some(exchange) = self.exchange(jtac, pilot) else { return };
        if exchange.nine_line.as_ref() == Some(lines) {
            return;
        }
        self.standing(|it| it.is_of_grid() && it.pilot == Some(pilot))
            .into_iter()
            .for_each(|it| self.lapse(it));
        if !self.fits[jtac].is_agent {
            return;
        }
        let (meant, strain) = (lines.clone(), self.strain_on(jtac));
        let (onset, what) = if let Some((onset, _)) =
            self.draw(self.occasion(ErrorKind::OwnPosition, jtac, jtac, strain))
        {
            let own_m = self.setup.terrain.on_ground(self.position_m(jtac).xy());
            (lines.location.position_m, lines.elevation_ft) =
                (own_m, NineLine::elevation_ft_of(own_m.z));
            (onset, "gives its own position as the target's")
        } else if let Some((onset, mut dice)) =
            self.draw(self.occasion(ErrorKind::WrongGrid, jtac, jtac, strain))
        {
            self.spoil_digit(lines, &mut dice);
            (onset, "says a wrong digit in the nine-line")
        } else {
            return;
        };
        let words = self.grid_words(what, jtac, [lines, &meant]);
        self.begin(
            onset,
            (Some(pilot), Vec::new()),
            Hold::Meant(Some(Box::new(meant))),
            words,
            events,
        );
    }

    /// A JTAC goes on meaning the right target. Only if its receiver misled it does it hold the wrong
    /// grid too, and so pass the read-back. Returns whether this was such a call.
    pub(super) fn note_meant_grid(&mut self, jtac: usize, call: &Call, composed_s: f64) -> bool {
        let Message::NineLine(said) = &call.message else { return false };
        let mut own =
            self.mistakes.all.iter_mut().filter(|it| it.actor == jtac && it.ended_s.is_none());
        let Some((what, meant)) = own.find_map(|it| {
            let Hold::Meant(meant) = &mut it.hold else { return None };
            Some((it.what, meant.take()?))
        }) else {
            return false;
        };
        self.note_call(
            jtac,
            &Call { message: Message::NineLine(meant), ..call.clone() },
            composed_s,
        );
        let ledger = self.fits[jtac].radio.as_mut().and_then(|radio| radio.ledger.as_mut());
        if let Some(ledger) = ledger.filter(|_| what == ErrorKind::OwnPosition)
            && let Some(place) = ledger.place_of(&call.to)
        {
            ledger.exchanges[place].nine_line = Some((**said).clone());
        }
        true
    }

    /// Of what a JTAC says to any member of the flight. A kneeboard is written by ear, whoever flies.
    pub(super) fn copy_grid(
        &mut self,
        pilot: usize,
        message: &mut Message,
        events: &mut Vec<Event>,
    ) {
        let has_read_back = self.setup.actors[pilot].brief.safeguards.read_back;
        for place in self.standing(|it| it.is_of_grid() && it.pilot == Some(pilot)) {
            let mistake = &self.mistakes.all[place];
            let is_a_digit = mistake.what == ErrorKind::WrongGrid;
            if matches!(message, Message::Correction(_)) && is_a_digit {
                self.catch(place, Check::ReadBack, events);
            } else if *message == Message::ReadbackCorrect
                && has_read_back
                && mistake.what != ErrorKind::MissedReadBack
            {
                self.miss(place, Check::ReadBack, events);
            } else if matches!(message, Message::TalkOn(_)) {
                self.catch(place, Check::SeeingTheTarget, events);
            } else if matches!(message, Message::GamePlan(_))
                || matches!(message, Message::NineLine(_)) && mistake.actor == pilot
            {
                self.lapse(place);
            }
        }
        let Message::NineLine(lines) = message else { return };
        let (what, chance) = (ErrorKind::WrongGrid, self.setup.models.radio.miscopy_probability);
        if let Some((onset, mut dice)) =
            self.draw(Occasion { what, actor: pilot, object: pilot, chance })
        {
            let said = (**lines).clone();
            self.spoil_digit(lines, &mut dice);
            let words =
                self.grid_words("copies a digit of the nine-line wrongly", pilot, [lines, &said]);
            self.begin(onset, (Some(pilot), Vec::new()), Hold::Nothing, words, events);
        }
    }

    /// A wingman takes the shooter's lines for its own.
    pub(super) fn overhear_read_back(
        &mut self,
        [shooter, pilot]: [usize; 2],
        message: &Message,
        events: &mut Vec<Event>,
    ) {
        if matches!(message, Message::Readback(_)) {
            let is_right =
                self.standing(|it| it.is_of_grid() && it.pilot == Some(shooter)).is_empty();
            for place in self.standing(|it| it.is_of_grid() && it.actor == pilot) {
                match is_right {
                    true => self.catch(place, Check::ReadBack, events),
                    false => self.lapse(place),
                }
            }
        }
    }

    pub(super) fn hear_read_back(
        &mut self,
        pilot: usize,
        jtac: usize,
        message: &mut Message,
        events: &mut Vec<Event>,
    ) -> Option<()> {
        let Message::Readback(lines) = message else { return None };
        let right = self.exchange(jtac, pilot)?.right_readback();
        let right = right.filter(|right| right != lines && self.fits[jtac].is_agent)?;
        let occasion = self.occasion(ErrorKind::MissedReadBack, jtac, pilot, self.strain_on(jtac));
        let (onset, _) = self.draw(occasion)?;
        self.accept_read_back(onset, pilot, [std::mem::replace(lines, right), right], events);
        Some(())
    }

    pub(super) fn accept_read_back(
        &mut self,
        onset: Onset,
        pilot: usize,
        [said, right]: [Readback; 2],
        events: &mut Vec<Event>,
    ) {
        let name = &self.setup.actors[pilot].brief.callsign;
        let [belief, truth] = [right, said].map(|it| self.lines_words(pilot, &it));
        let words = Words { text: format!("accepts a wrong read-back from {name}"), belief, truth };
        self.begin(onset, (Some(pilot), Vec::new()), Hold::Nothing, words, events);
    }

    pub(super) fn lines_words(&self, seat: usize, lines: &Readback) -> String {
        let grid = self.setup.actors[seat].brief.compass().grid(lines.location_m, 10);
        format!("{grid}, {} ft", lines.elevation_ft)
    }

    fn grid_words(&self, what: &str, seat: usize, [wrong, right]: [&NineLine; 2]) -> Words {
        let text = match horizontal_m(wrong.location.position_m - right.location.position_m) {
            0.0 => format!("{what}, {} ft out", (wrong.elevation_ft - right.elevation_ft).abs()),
            apart_m => format!("{what}, {apart_m:.0} m out"),
        };
        let [belief, truth] =
            [wrong, right].map(|it| self.lines_words(seat, &Readback::of(it, &Default::default())));
        Words { text, belief, truth }
    }

    /// One digit of the elevation or the grid.
    fn spoil_digit(&self, lines: &mut NineLine, dice: &mut Dice) {
        let most = f64::from(self.setup.models.radio.miscopy_hundreds_count);
        let sign = if dice.chance(0.5) { 1.0 } else { -1.0 };
        let hundreds = sign * dice.between(1.0, most + 1.0).floor() * 100.0;
        match dice.between(0.0, 3.0) as usize {
            axis @ 0..2 => lines.location.position_m[axis] += hundreds,
            _ => {
                lines.elevation_ft = lines.elevation_ft.saturating_add(hundreds as i32);
                lines.location.position_m.z += hundreds * METRES_PER_FOOT;
            }
        }
    }
}
