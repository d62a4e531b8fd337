//! Boxes, legs and polygons on the map.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geo::Vec2;

/// Every length in the land is a whole number of these, so a recording holds it exactly.
pub const GRAIN_M: f64 = 1.0 / 16.0;

pub fn rounded_m(length_m: f64) -> f64 {
    (length_m / GRAIN_M).round() * GRAIN_M + 0.0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub low_m: Vec2,
    pub high_m: Vec2,
}

impl Bounds {
    /// With no points, it meets nothing.
    pub fn of(points_m: impl IntoIterator<Item = Vec2>) -> Self {
        let empty = Self { low_m: Vec2::repeat(f64::MAX), high_m: Vec2::repeat(f64::MIN) };
        points_m.into_iter().fold(empty, |all, it| all.with(Self::round(it, 0.0)))
    }

    pub fn round(centre_m: Vec2, reach_m: f64) -> Self {
        Self { low_m: centre_m, high_m: centre_m }.grown(reach_m)
    }

    pub fn grown(self, by_m: f64) -> Self {
        Self { low_m: self.low_m.add_scalar(-by_m), high_m: self.high_m.add_scalar(by_m) }
    }

    pub fn with(self, other: Self) -> Self {
        Self { low_m: self.low_m.inf(&other.low_m), high_m: self.high_m.sup(&other.high_m) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.low_m.x <= other.high_m.x
            && other.low_m.x <= self.high_m.x
            && self.low_m.y <= other.high_m.y
            && other.low_m.y <= self.high_m.y
    }

    pub fn holds(&self, point_m: Vec2) -> bool {
        self.meets(&Self::round(point_m, 0.0))
    }

    pub fn centre_m(&self) -> Vec2 {
        (self.low_m + self.high_m) / 2.0
    }

    /// Squared.
    pub fn gap_m2(&self, other: &Self) -> f64 {
        (self.low_m - other.high_m)
            .sup(&(other.low_m - self.high_m))
            .sup(&Vec2::zeros())
            .norm_squared()
    }
}

/// How far along a leg, from 0 to 1, it comes nearest to a point.
pub fn share_along([from_m, to_m]: [Vec2; 2], point_m: Vec2) -> f64 {
    let way_m = to_m - from_m;
    ((point_m - from_m).dot(&way_m) / way_m.norm_squared().max(1e-12)).clamp(0.0, 1.0)
}

pub fn nearest_on_m(leg_m: [Vec2; 2], point_m: Vec2) -> Vec2 {
    leg_m[0] + (leg_m[1] - leg_m[0]) * share_along(leg_m, point_m)
}

/// How far along each of two legs, from 0 to 1, they cross.
pub fn crossing(one_m: [Vec2; 2], other_m: [Vec2; 2]) -> Option<[f64; 2]> {
    let (way_m, other_way_m) = (one_m[1] - one_m[0], other_m[1] - other_m[0]);
    let (apart_m, turn_m2) = (other_m[0] - one_m[0], way_m.perp(&other_way_m));
    let shares = [apart_m.perp(&other_way_m) / turn_m2, apart_m.perp(&way_m) / turn_m2];
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares)
}

/// The same line, with no leg longer than `step_m`.
pub fn in_steps_m(line_m: &[Vec2], step_m: f64) -> impl Iterator<Item = Vec2> + Clone + '_ {
    let legs = line_m.array_windows().flat_map(move |[from_m, to_m]| {
        let steps = ((to_m - from_m).norm() / step_m).ceil() as u32;
        (0..steps).map(move |step| from_m + (to_m - from_m) * (f64::from(step) / f64::from(steps)))
    });
    legs.chain(line_m.last().copied())
}

/// A point is inside if an odd number of the rings go round it. No ring repeats its first point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Polygon {
    pub rings_m: Arc<[Vec<Vec2>]>,
    pub bounds: Bounds,
}

impl Polygon {
    pub fn new(rings_m: impl IntoIterator<Item = Vec<Vec2>>) -> Self {
        let round = |mut ring_m: Vec<Vec2>| {
            ring_m.iter_mut().for_each(|point_m| *point_m = point_m.map(rounded_m));
            ring_m
        };
        let rings_m: Arc<[_]> = rings_m.into_iter().map(round).collect();
        Self { bounds: Bounds::of(rings_m.iter().flatten().copied()), rings_m }
    }

    /// `along` is a unit vector.
    pub fn rectangle(centre_m: Vec2, along: Vec2, [length_m, width_m]: [f64; 2]) -> Self {
        let (ahead_m, aside_m) =
            (along * length_m / 2.0, Vec2::new(-along.y, along.x) * width_m / 2.0);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        Self::new([corners.map(|[on, left]| centre_m + ahead_m * on + aside_m * left).into()])
    }

    pub fn edges_m(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        self.rings_m.iter().flat_map(|ring_m| {
            let closing = ring_m.last().zip(ring_m.first()).map(|(from, to)| [*from, *to]);
            ring_m.array_windows().copied().chain(closing)
        })
    }

    pub fn holds(&self, point_m: Vec2) -> bool {
        let is_to_the_east = |[from_m, to_m]: &[Vec2; 2]| {
            (from_m.y > point_m.y) != (to_m.y > point_m.y)
                && ((to_m - from_m).perp(&(point_m - from_m)) > 0.0) == (to_m.y > from_m.y)
        };
        self.bounds.holds(point_m) && self.edges_m().filter(is_to_the_east).count() % 2 == 1
    }

    /// The nearest point of its outline.
    pub fn nearest_m(&self, point_m: Vec2) -> Vec2 {
        self.edges_m()
            .fold((f64::MAX, point_m), |best, edge_m| {
                let on_m = nearest_on_m(edge_m, point_m);
                let apart_m2 = (on_m - point_m).norm_squared();
                if apart_m2 < best.0 { (apart_m2, on_m) } else { best }
            })
            .1
    }

    /// Zero for a leg that enters it.
    pub fn gap_m(&self, leg_m: [Vec2; 2]) -> f64 {
        match leg_m {
            [from_m, _] if self.holds(from_m) => 0.0,
            [from_m, to_m] if from_m == to_m => (self.nearest_m(from_m) - from_m).norm(),
            _ => self.edges_m().map(|edge_m| gap_m(edge_m, leg_m)).fold(f64::INFINITY, f64::min),
        }
    }

    /// Whether it encloses something, with no two edges crossing.
    pub fn is_sound(&self) -> bool {
        let mut edges_m = Vec::from_iter(self.edges_m());
        let west_m = |edge_m: &[Vec2; 2]| edge_m[0].x.min(edge_m[1].x);
        edges_m.sort_unstable_by(|a, b| west_m(a).total_cmp(&west_m(b)));
        let is_crossed = |(index, edge_m): (usize, &[Vec2; 2])| {
            let east_m = edge_m[0].x.max(edge_m[1].x);
            let mut beside = edges_m[index + 1..].iter().take_while(|it| west_m(it) < east_m);
            beside.any(|it| straddles(*edge_m, *it) && straddles(*it, *edge_m))
        };
        let encloses = |ring_m: &Vec<Vec2>| {
            ring_m.array_windows().any(|[from, to]| (from - ring_m[0]).perp(&(to - from)) != 0.0)
        };
        self.rings_m.iter().any(encloses) && !edges_m.iter().enumerate().any(is_crossed)
    }
}

fn straddles([from_m, to_m]: [Vec2; 2], ends_m: [Vec2; 2]) -> bool {
    let [one, other] = ends_m.map(|end_m| (to_m - from_m).perp(&(end_m - from_m)));
    one * other < 0.0
}

/// The least distance between two legs.
pub fn gap_m(one_m: [Vec2; 2], other_m: [Vec2; 2]) -> f64 {
    if straddles(one_m, other_m) && straddles(other_m, one_m) {
        return 0.0;
    }
    let apart_m2 = |leg_m, point_m: Vec2| (nearest_on_m(leg_m, point_m) - point_m).norm_squared();
    let ends = [(one_m, other_m[0]), (one_m, other_m[1]), (other_m, one_m[0]), (other_m, one_m[1])];
    ends.into_iter().map(|(leg_m, end_m)| apart_m2(leg_m, end_m)).fold(f64::MAX, f64::min).sqrt()
}
