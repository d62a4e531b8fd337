//! Motion between two frames.

use crate::geo::math::lerp;
use crate::sim::Frame;

/// `before` at a fraction of 0 and `after` at 1. What does not move is taken from `after`.
pub fn interpolate(before: &Frame, after: &Frame, fraction: f64) -> Frame {
    let mut frame = after.clone();
    frame.time_s = lerp(before.time_s, after.time_s, fraction);
    for (body, was) in frame.bodies.iter_mut().zip(&before.bodies) {
        body.position_m = was.position_m.lerp(&body.position_m, fraction);
        body.attitude =
            was.attitude.try_slerp(&body.attitude, fraction, 1e-9).unwrap_or(body.attitude);
        if let (Some(now), Some(was)) = (&mut body.aircraft, &was.aircraft) {
            now.flir_aim_m = was.flir_aim_m.lerp(&now.flir_aim_m, fraction);
        }
    }
    for munition in &mut frame.munitions {
        if let Some(was) = before.munitions.iter().find(|was| was.name == munition.name) {
            munition.position_m = was.position_m.lerp(&munition.position_m, fraction);
        }
    }
    frame
}
