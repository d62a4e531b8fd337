//! The radar warning receiver: a bearing, a type and an alarm for each emitter, and no range.

use serde::Serialize;

use super::tracks::{Observer, Tracks};
use crate::geo::{bearing_rad, wrap_two_pi};
use crate::seat::{Alarm, Sensor, Warning};
use crate::sim::modality::Ether;
use crate::sim::modality::radar::Emission;

const BEARING_ERROR_RAD: f64 = 0.03;
/// Longer than a search radar takes to come round again.
const SEARCH_MEMORY_S: f64 = 7.0;
const LOCK_MEMORY_S: f64 = 1.0;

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
            let error_rad = BEARING_ERROR_RAD * ether.dice(own, emission.by, "warning").normal();
            let bearing_rad = wrap_two_pi(bearing_rad(-line_m) + error_rad);
            self.note(
                emission.by,
                Warning { bearing_rad, emitter: emission.emitter, alarm, heard_s: ether.time_s },
            );
        }
        self.fade(ether.time_s);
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

    fn fade(&mut self, time_s: f64) {
        for place in (0..self.warnings.len()).rev() {
            let silent_s = time_s - self.warnings[place].heard_s;
            if silent_s > SEARCH_MEMORY_S {
                self.warnings.remove(place);
                self.emitters.remove(place);
            } else if silent_s > LOCK_MEMORY_S {
                self.warnings[place].alarm = Alarm::Search;
            }
        }
    }
}
