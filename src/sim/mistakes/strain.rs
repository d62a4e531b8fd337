//! What makes an error likelier.

use crate::geo::horizontal_m;
use crate::mission::StrainModel;
use crate::seat::Alarm;
use crate::sim::Sim;
use crate::terrain::land::Bounds;

/// Each runs from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Strain {
    pub range: f64,
    pub darkness: f64,
    pub haze: f64,
    pub clutter: f64,
    pub likeness: f64,
    pub expectation: f64,
    pub fear: f64,
    pub workload: f64,
}

impl Strain {
    pub fn factor(&self, model: &StrainModel) -> f64 {
        let each = [
            (self.range, model.range),
            (self.darkness, model.darkness),
            (self.haze, model.haze),
            (self.clutter, model.clutter),
            (self.likeness, model.likeness),
            (self.expectation, model.expectation),
            (self.fear, model.fear),
            (self.workload, model.workload),
        ];
        each.iter().map(|(share, weight)| 1.0 + weight * share.clamp(0.0, 1.0)).product()
    }
}

impl Sim {
    /// On anything that a seat does.
    pub(super) fn strain_on(&self, seat: usize) -> Strain {
        let (model, percept) = (&self.setup.models.strain, self.percept(seat));
        let calls = percept.radio.log.iter().filter(|it| percept.time_s - it.time_s < model.busy_s);
        let exchanges = percept.ledger.iter().flat_map(|ledger| &ledger.exchanges);
        let tasks = calls.count()
            + exchanges.filter(|it| it.waiting_since_s().is_some()).count()
            + percept.warnings.iter().filter(|it| it.alarm > Alarm::Search).count();
        let shot_s = percept.sights.incoming.map(|shot| shot.time_s);
        let is_under_fire = shot_s > Some(percept.time_s - model.under_fire_s);
        Strain {
            darkness: 1.0 - self.world.daylight,
            fear: if is_under_fire { 1.0 } else { self.fits[seat].fear },
            workload: tasks as f64 / model.busy_count,
            ..Strain::default()
        }
    }

    /// On making out a body. Clutter is what the observer has sensed, and the buildings close by.
    pub(super) fn strain_in_seeing(&self, observer: usize, body: usize) -> Strain {
        let (model, at_m) = (&self.setup.models.strain, self.position_m(body));
        let range_m = (at_m - self.position_m(observer)).norm();
        let contacts = self.fits[observer].tracks.contacts().iter();
        let near = contacts.filter(|it| horizontal_m(it.fix.position_m - at_m) < model.clutter_m);
        let buildings =
            self.setup.terrain.land().buildings_in(Bounds::round(at_m.xy(), model.clutter_m / 2.0));
        Strain {
            range: range_m / model.far_m,
            haze: range_m / self.setup.weather.visibility_m,
            clutter: ((near.count() + buildings.len()) as f64 - 1.0) / model.clutter_count,
            ..self.strain_on(observer)
        }
    }
}
