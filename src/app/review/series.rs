//! The figures behind the plots.

use crate::displays::{feet, knots, miles};
use crate::geo::TICKS_PER_S;
use crate::record::Trace;
use crate::seat::Status;

/// Times and values, once a second, for each of the plots.
pub struct Series {
    pub seat: usize,
    pub lines: [Vec<(f64, f64)>; 4],
}

impl Series {
    /// An aircraft's speed is calibrated. With no objective, the range is to the nearest enemy.
    pub fn new(trace: &Trace, seat: usize) -> Self {
        let (cast, mut lines) = (&trace.cast, <[Vec<_>; 4]>::default());
        let flights: Vec<_> = (trace.sights(seat, 1))
            .filter_map(|(tick, sight)| Some((tick.seconds(), *sight.flight()?)))
            .collect();
        for frame in trace.frames(TICKS_PER_S) {
            let (own, time_s) = (&frame.bodies[seat], frame.time_s);
            let targets = frame.bodies.iter().zip(&cast.actors).filter(|(body, actor)| {
                let wanted = cast.objective.as_ref().map(|group| *group == actor.group);
                wanted.unwrap_or(body.side.opposes(own.side)) && body.status != Status::Destroyed
            });
            let ranges_m = targets.map(|(body, _)| (body.position_m - own.position_m).norm());
            lines[0].push((time_s, feet(own.position_m.z)));
            lines[1].extend(flights.is_empty().then(|| (time_s, knots(own.velocity_mps.norm()))));
            lines[3]
                .extend(ranges_m.min_by(f64::total_cmp).map(|range_m| (time_s, miles(range_m))));
        }
        for (time_s, flight) in flights {
            lines[1].push((time_s, knots(flight.calibrated_mps)));
            lines[2].push((time_s, flight.load_g));
        }
        Self { seat, lines }
    }
}
