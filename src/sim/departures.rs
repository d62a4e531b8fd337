//! An aircraft that started in the air has no runway here. Once it has checked out and flown away,
//! it leaves the world.

use super::equipment::Motion;
use super::{Event, EventKind, Sim};
use crate::geo::horizontal_m;
use crate::seat::Fix;
use crate::seat::radio::Phase;

impl Sim {
    pub(super) fn note_departures(&mut self, events: &mut Vec<Event>) {
        for &own in &self.roster.flown {
            let (fit, body) = (&mut self.fits[own], &mut self.world.bodies[own]);
            let Motion::Flown(airframe) = &mut fit.motion else { continue };
            let kneeboard = fit.radio.as_ref().and_then(|radio| radio.kneeboard.as_ref());
            let is_leaving = kneeboard.is_some_and(|it| it.phase == Phase::CheckedOut)
                && self.setup.actors[own].brief.pilot().is_some_and(|it| it.runway.is_none());
            let here_m = body.fix.position_m;
            airframe.checked_out_m = airframe.checked_out_m.or(Some(here_m)).filter(|_| is_leaving);
            let is_away =
                |from_m| horizontal_m(here_m - from_m) > self.setup.models.aircraft.gone_m;
            if airframe.checked_out_m.is_some_and(is_away)
                && self.missiles.iter().all(|missile| missile.at != own)
            {
                fit.wreck(false);
                (fit.motion, fit.radio) = (Motion::Gone, None);
                (body.is_absent, body.fix) = (true, Fix::still(here_m, body.fix.time_s));
                events.push(self.world.event(own, EventKind::Left));
            }
        }
    }
}
