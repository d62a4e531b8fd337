//! The radar warning receiver: a bearing, a type and an alarm for each emitter, and no range.

use serde::Serialize;

use super::tracks::{Observer, Tracks};
use crate::geo::{bearing_rad, wrap_two_pi};
use crate::mission::models::ReceiverModel;
use crate::seat::{Alarm, Sensor, Warning};
use crate::sim::modality::Ether;
use crate::sim::modality::radar::Emission;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Receiver {
    pub warnings: Vec<Warning>,
    /// The body behind each warning.
    emitters: Vec<usize>,
}

impl Receiver {
    pub fn listen(
        &mut self,
        ether: &Ether,
        own: usize,
        emissions: &[Emission],
        tracks: &mut Tracks,
    ) {
        let model = &ether.setup.models.receiver;
        let observer =
            Observer { ether, body: own, position_m: ether.centre_m(own), sensor: Sensor::Radar };
        for emission in emissions.iter().filter(|emission| emission.by != own) {
            let line_m = observer.position_m - ether.centre_m(emission.by);
            if line_m.norm() > emission.heard_m
                || !emission.sector.holds(bearing_rad(line_m))
                || !tracks.line_is_clear(&observer, emission.by)
            {
                continue;
            }
            let alarm = match (emission.locked_on == Some(own), emission.guiding) {
                (false, _) => Alarm::Search,
                (true, false) => Alarm::Track,
                (true, true) => Alarm::Launch,
            };
            let error_rad =
                model.bearing_error_rad * ether.dice(own, emission.by, "warning").normal();
            let bearing_rad = wrap_two_pi(bearing_rad(-line_m) + error_rad);
            self.note(
                emission.by,
                Warning { bearing_rad, emitter: emission.emitter, alarm, heard_s: ether.time_s },
            );
        }
        self.fade(model, ether.time_s);
    }

    fn note(&mut self, emitter: usize, warning: Warning) {
        match self.emitters.iter().position(|&known| known == emitter) {
            Some(place) => self.warnings[place] = warning,
            None => {
                self.emitters.push(emitter);
                self.warnings.push(warning);
            }
        }
    }

    fn fade(&mut self, model: &ReceiverModel, time_s: f64) {
        for place in (0..self.warnings.len()).rev() {
            let silent_s = time_s - self.warnings[place].heard_s;
            if silent_s > model.search_memory_s {
                self.warnings.remove(place);
                self.emitters.remove(place);
            } else if silent_s > model.lock_memory_s {
                self.warnings[place].alarm = Alarm::Search;
            }
        }
    }
}
