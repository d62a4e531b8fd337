//! Finds how near a target comes to anyone protected, without measuring it against them all.

use super::beliefs::Belief;
use crate::agents::protected::Exposure;
use crate::geo::Vec2;
use crate::geo::math::square;
use crate::seat::Fix;

/// Far more than rounding, so that nobody who matters is passed over.
const SLACK_M: f64 = 1.0;

/// Holds all the ground that something may cover during an exposure.
#[derive(Clone, Copy)]
struct Circle {
    centre_m: Vec2,
    radius_m: f64,
}

pub struct Bystanders<'a> {
    exposure: Exposure,
    /// From west to east.
    all: Vec<(Circle, &'a Belief)>,
    widest_m: f64,
}

impl Circle {
    fn of(fix: &Fix, exposure: Exposure) -> Self {
        let Exposure { from_s, to_s, .. } = exposure;
        let middle_m = fix.position_at((from_s + to_s) / 2.0);
        let half_path_m = fix.speed_mps() * (to_s - from_s).abs() / 2.0;
        let radius_m = half_path_m + exposure.stray_m(fix) + SLACK_M;
        Self { centre_m: middle_m.xy(), radius_m }
    }
}

impl<'a> Bystanders<'a> {
    pub fn new(beliefs: impl Iterator<Item = &'a Belief>, exposure: Exposure) -> Self {
        let mut all: Vec<_> = beliefs.map(|one| (Circle::of(&one.fix, exposure), one)).collect();
        all.sort_unstable_by(|left, right| left.0.centre_m.x.total_cmp(&right.0.centre_m.x));
        let widest_m = all.iter().map(|(circle, _)| circle.radius_m).fold(0.0, f64::max);
        Self { exposure, all, widest_m }
    }

    /// The least `Exposure::clearance_m` from any of them but the target itself.
    pub fn clearance_m(&self, target: &Belief) -> f64 {
        let own = Circle::of(&target.fix, self.exposure);
        let split = self.all.partition_point(|(circle, _)| circle.centre_m.x < own.centre_m.x);
        let (west, east) = self.all.split_at(split);
        let mut least_m = f64::INFINITY;
        // Says whether anyone further out on that side could still be nearer.
        let mut measure = |&(circle, other): &(Circle, &Belief)| {
            let (apart_m, reach_m) = (circle.centre_m - own.centre_m, least_m + own.radius_m);
            let is_beyond = apart_m.norm_squared() > square(reach_m + circle.radius_m);
            if !is_beyond && other.number != target.number {
                least_m = least_m.min(self.exposure.clearance_m(&target.fix, &other.fix));
            }
            least_m > 0.0 && apart_m.x.abs() <= reach_m + self.widest_m
        };
        let (mut west, mut east) = (west.iter().rev(), east.iter());
        let (mut westward, mut eastward) = (true, true);
        while westward || eastward {
            westward = westward && west.next().is_some_and(&mut measure);
            eastward = eastward && east.next().is_some_and(&mut measure);
        }
        least_m
    }
}
