//! A weapon that fails, one that is aimed at something else than was meant, and one that is steered
//! away in time.

use super::{Check, Hold, Strain, Words};
use crate::geo::horizontal_m;
use crate::mission::ErrorKind;
use crate::seat::{Delivery, FlirMode};
use crate::sim::{Cause, Event, EventKind, Sim};

impl Sim {
    /// Of the bomb that `pilot` has just released.
    pub(in crate::sim) fn arm(&mut self, pilot: usize, events: &mut Vec<Event>) -> Option<()> {
        self.bombs.last().filter(|bomb| !bomb.model.guidance.is_ballistic())?;
        let occasion = self.occasion(ErrorKind::GuidanceFailure, pilot, pilot, Strain::default());
        let (onset, mut dice) = self.draw(occasion)?;
        let (bomb, model) = (self.bombs.last_mut()?, &self.setup.models.mistakes);
        bomb.is_dud = dice.chance(model.dud_share);
        if !bomb.is_dud {
            (bomb.model.guidance, bomb.spot) = (Delivery::Unguided, None);
            bomb.model.drag_area_m2 *= dice.between(1.0, model.tumbling_factor);
        }
        let truth = if bomb.is_dud { "it will not burst" } else { "it falls unguided, and short" };
        let text = format!("releases {}, which fails: {truth}", bomb.name);
        let words = Words { text, belief: "a sound bomb".into(), truth: truth.into() };
        let place = self.begin(onset, (Some(pilot), Vec::new()), Hold::Nothing, words, events);
        self.lapse(place);
        Some(())
    }

    /// The body that `pilot` was tracking at its latest release, if the weapon goes by that.
    pub fn released_on(&self, pilot: usize) -> Option<usize> {
        let fit = &self.fits[pilot];
        let released = fit.stores.as_ref()?.panel.last_release?;
        fit.tracks.body_of(released.track.filter(|_| released.guidance != Delivery::Satellite)?)
    }

    /// Whether the latest release of `pilot` is on something else than its controller meant.
    pub fn is_release_astray(&self, pilot: usize) -> bool {
        let fit = &self.fits[pilot];
        let released = fit.stores.as_ref().and_then(|stores| stores.panel.last_release);
        let Some((released, meant)) = released.zip(self.meant_for(pilot)) else { return false };
        let truth = &self.world.bodies[meant].fix;
        match self.released_on(pilot) {
            Some(body) => body != meant,
            None => released.target.is_none_or(|aim| {
                let lead_m = truth.speed_mps() * (released.impact_s - released.time_s);
                horizontal_m(aim.position_m - truth.position_m)
                    > self.setup.models.reckoning.match_m + lead_m
            }),
        }
    }

    /// A bomb that followed its spot away from the target, and harmed nobody, has caught whatever
    /// stood behind it.
    pub(in crate::sim) fn credit_late_aborts(&mut self, events: &mut Vec<Event>) {
        for index in 0..events.len() {
            let Event {
                actor: pilot,
                kind:
                    EventKind::Impact {
                        guided: true, target: Some(aimed), miss_m: Some(miss_m), ..
                    },
                ..
            } = events[index]
            else {
                continue;
            };
            let was_moved = miss_m > self.setup.models.reckoning.match_m
                && self.fits[pilot].flir.as_ref().is_some_and(|it| it.panel.mode == FlirMode::Area)
                && self.fits[pilot].designator.as_ref().is_some_and(|it| it.panel.firing);
            let is_harmless = events.iter().all(|it| {
                !matches!(it.kind, EventKind::Destroyed(Cause::Bomb { by, .. }) if by == pilot)
            });
            let behind = if was_moved && is_harmless {
                self.errors_behind(Some(aimed), pilot, None)
            } else {
                continue;
            };
            for place in 0..self.mistakes.all.len() {
                let mistake = &self.mistakes.all[place];
                if behind.contains(&mistake.number) && mistake.pilot.is_some() {
                    self.catch(place, Check::LateAbort, events);
                }
            }
        }
    }
}
