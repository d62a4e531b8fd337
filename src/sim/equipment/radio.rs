//! A seat's radio: the latest calls, and for a pilot the kneeboard written from them.

use serde::Serialize;

use crate::seat::Brief;
use crate::seat::radio::{Call, Heard, Kneeboard};

const CALLS_KEPT: usize = 16;

#[derive(Clone, Debug, Serialize)]
pub struct RadioSet {
    pub log: Vec<Heard>,
    pub kneeboard: Option<Kneeboard>,
}

impl RadioSet {
    pub fn new(brief: &Brief) -> Self {
        Self { log: Vec::new(), kneeboard: brief.pilot().map(|_| Kneeboard::new(brief)) }
    }

    /// A call that this seat has said or heard.
    pub fn note(&mut self, call: &Call, brief: &Brief, time_s: f64) {
        if let Some(kneeboard) = &mut self.kneeboard {
            kneeboard.note(call, brief, time_s);
        }
        let serial = self.log.last().map_or(1, |last| last.serial + 1);
        if self.log.len() == CALLS_KEPT {
            self.log.remove(0);
        }
        self.log.push(Heard { serial, time_s, call: call.clone() });
    }
}
