//! A flight on call: its side of the contract net, written from calls said and heard.

use serde::{Deserialize, Serialize};

use super::{Call, Message, Target, jtac_calls, marking_calls, pilot_calls, team_calls};
use crate::geo::horizontal_m;
use crate::seat::conduct::PilotCalls;
use crate::seat::{Brief, Name, Percept, Place};

/// Whom a call for bids is addressed to.
pub const ALL_FLIGHTS: &str = "All flights";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tasking {
    /// The JTAC that it has been given to.
    pub controller: Option<Place>,
    pub owes_acceptance: bool,
    /// The latest call for bids, until it has bid: when, for whom, and on what.
    pub invitation: Option<(f64, Name, Target)>,
    /// When it was last free of a task.
    pub free_since_s: f64,
}

impl Tasking {
    /// Returns whether the flight has been given to another JTAC.
    pub(super) fn note(&mut self, call: &Call, brief: &Brief, time_s: f64) -> bool {
        use Message::*;
        let jtacs = brief.pilot().map_or(&[][..], |pilot| &pilot.on_call_for);
        match &call.message {
            CallForBids { jtac, target } if !jtacs.is_empty() => {
                self.invitation = Some((time_s, jtac.clone(), target.clone()));
                // The agency may have missed its "wilco".
                self.owes_acceptance |= self.controller.as_ref().is_some_and(|it| it.name == *jtac);
            }
            Bid { .. } if call.from == brief.callsign => self.invitation = None,
            Award(jtac) if call.to == brief.unit.group && brief.is_its_agency(&call.from) => {
                let Some(place) = jtacs.iter().find(|place| place.name == *jtac) else {
                    return false;
                };
                self.owes_acceptance = true;
                return self.controller.replace(place.clone()).as_ref() != Some(place);
            }
            Wilco if call.from == brief.callsign => self.owes_acceptance = false,
            RequestEntry | EntryApproved | RemainClear | RequestSupport(_) | SupportApproved
            | Award(_) | Wilco => {}
            CallForBids { .. } | Bid { .. } | Abort(_) => {}
            pilot_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => {}
        }
        false
    }

    pub(super) fn release(&mut self, time_s: f64) {
        *self = Self { free_since_s: time_s, ..Self::default() };
    }
}

impl Percept<'_> {
    /// It is a pilot on call, and has no JTAC.
    pub fn is_awaiting_task(&self) -> bool {
        self.brief.pilot().is_some_and(|pilot| !pilot.on_call_for.is_empty())
            && self.cockpit.as_ref().is_some_and(|it| it.kneeboard.tasking.controller.is_none())
    }

    /// What this pilot can offer for the task that is open, if it is free to.
    pub fn bid(&self) -> Option<Message> {
        let (cockpit, pilot) = (self.cockpit.as_ref()?, self.brief.pilot()?);
        let tasking = &cockpit.kneeboard.tasking;
        let PilotCalls { invited_s, bid_rounding_s, .. } = self.brief.conduct.pilot.calls;
        let (called_s, jtac, target) = tasking.invitation.as_ref()?;
        let distance_m = horizontal_m(target.fix.position_m - self.own.position_m);
        (tasking.controller.is_none() && self.time_s - called_s < invited_s).then(|| Message::Bid {
            jtac: jtac.clone(),
            arrival_s: (distance_m / pilot.envelope.cruise_mps / bid_rounding_s).round()
                * bid_rounding_s,
            bombs: cockpit.stores.bombs_left() as u32,
        })
    }
}
