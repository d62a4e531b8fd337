//! A seat's radio: the latest calls, and the record of the dialogue written from them.

use serde::Serialize;

use crate::seat::radio::{Call, Heard, Kneeboard, Ledger};
use crate::seat::{Brief, Contact, Duty};

const CALLS_KEPT: usize = 16;

#[derive(Clone, Debug, Serialize)]
pub struct RadioSet {
    pub log: Vec<Heard>,
    pub kneeboard: Option<Box<Kneeboard>>,
    pub ledger: Option<Box<Ledger>>,
}

impl RadioSet {
    pub fn new(brief: &Brief) -> Self {
        Self {
            log: Vec::new(),
            kneeboard: brief.pilot().map(|_| Box::new(Kneeboard::new(brief))),
            ledger: matches!(brief.duty, Duty::Jtac(_)).then(Box::default),
        }
    }

    /// A call that this seat has said or heard.
    pub fn note(
        &mut self,
        call: &Call,
        brief: &Brief,
        contacts: &[Contact],
        time_s: f64,
        composed_s: f64,
    ) {
        if let Some(kneeboard) = &mut self.kneeboard {
            kneeboard.note(call, brief, contacts, time_s);
        }
        if let Some(ledger) = &mut self.ledger {
            ledger.note(call, brief, contacts, time_s, composed_s);
        }
        let serial = self.log.last().map_or(1, |last| last.serial + 1);
        if self.log.len() == CALLS_KEPT {
            self.log.remove(0);
        }
        self.log.push(Heard { serial, time_s, call: call.clone() });
    }
}
