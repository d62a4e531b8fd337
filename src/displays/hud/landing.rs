//! What the HUD adds once the gear is down.

use super::Hud;
use crate::displays::Pen;

/// The needles show within this angle of the centre line.
const SECTOR_RAD: f64 = 35f64.to_radians();
const MOST_DEFLECTION: f64 = 3.0;

impl Hud<'_> {
    pub(super) fn landing(&self, marker: &Pen) {
        let card = self.percept.brief.flight.as_ref();
        let Some((runway, (slope, speed_mps))) =
            card.and_then(|it| it.runway.as_ref().zip(it.approach))
        else {
            return;
        };
        if self.flight.on_ground || self.flight.gear_position < 0.95 {
            return;
        }
        self.bracket(marker, speed_mps);
        let place_m = runway.resolve(self.flight.position_m - runway.threshold_m);
        let aside_rad = place_m.y.atan2(runway.length_m - place_m.x);
        if place_m.x > 0.0 || aside_rad.abs() > SECTOR_RAD || runway.resolve(self.course()).x < 0.0
        {
            return;
        }
        // Each lies on the side of the marker to fly towards.
        let high_rad =
            (place_m.z - slope.height_m(place_m.x)).atan2(slope.touchdown_m - place_m.x + 300.0);
        let [x, y] = [-1.2 * aside_rad, 3.0 * high_rad]
            .map(|it| it.to_degrees().clamp(-MOST_DEFLECTION, MOST_DEFLECTION) as f32);
        marker.line(&[[x, y - 2.2], [x, y + 2.2]]);
        marker.line(&[[x - 2.2, y], [x + 2.2, y]]);
    }

    /// Its middle is level with the marker at the angle of attack that the approach speed needs.
    /// It sinks when the aircraft is fast.
    fn bracket(&self, marker: &Pen, speed_mps: f64) {
        let flight = self.flight;
        // Lift goes as the angle and as the square of the speed.
        let excess = (flight.calibrated_mps / speed_mps).powi(2) / flight.load_g.max(0.5) - 1.0;
        let pen = marker.moved([-2.0, (8.0 * excess).clamp(-4.0, 4.0) as f32]);
        pen.line(&[[0.5, -1.0], [0.0, -1.0], [0.0, 1.0], [0.5, 1.0]]);
        pen.line(&[[0.0, 0.0], [0.35, 0.0]]);
    }
}
