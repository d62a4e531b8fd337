//! The terrain's bounds in degrees, and cutting shapes down to them.

use crate::geo::{LatLon, Vec2};
use crate::terrain::Terrain;
use crate::terrain::land::Bounds;

/// OpenStreetMap's own precision.
const STEPS_PER_DEG: f64 = 1e7;

/// Steps east of the terrain's middle, and north of the equator.
pub type Spot = [i32; 2];

pub struct Window<'a> {
    pub terrain: &'a Terrain,
    middle_deg: f64,
    /// In steps.
    bounds: Bounds,
}

fn vector([east, north]: Spot) -> Vec2 {
    Vec2::new(east.into(), north.into())
}

impl<'a> Window<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        let corners = [terrain.grid().south_west(), terrain.grid().north_east()];
        let middle_deg = corners[0].lon_deg.midpoint(corners[1].lon_deg);
        let window = Self { terrain, middle_deg, bounds: Bounds::of([]) };
        Self { bounds: Bounds::of(corners.map(|it| vector(window.spot(it)))), ..window }
    }

    pub fn spot(&self, place: LatLon) -> Spot {
        let east_deg = match place.lon_deg - self.middle_deg {
            east_deg @ 180.0.. => east_deg - 360.0,
            east_deg @ ..-180.0 => east_deg + 360.0,
            east_deg => east_deg,
        };
        [east_deg, place.lat_deg].map(|deg| (deg * STEPS_PER_DEG + 0.5f64.copysign(deg)) as i32)
    }

    pub fn holds(&self, spot: Spot) -> bool {
        self.bounds.holds(vector(spot))
    }

    /// Whether the box round some spots meets it.
    pub fn may_meet(&self, spots: impl IntoIterator<Item = Spot>) -> bool {
        Bounds::of(spots.into_iter().map(vector)).meets(&self.bounds)
    }

    /// Whether a box, from its south-west corner to its north-east, lies wholly off it.
    pub fn misses(&self, corners: [LatLon; 2]) -> bool {
        let [low, high] = corners.map(|it| self.spot(it));
        // One that reaches round the far side of the Earth has its east to the west.
        low[0] < high[0]
            && corners[1].lon_deg - corners[0].lon_deg < 180.0
            && !self.may_meet([low, high])
    }

    pub fn point_m(&self, spot: Spot) -> Vec2 {
        self.project(vector(spot))
    }

    fn project(&self, steps: Vec2) -> Vec2 {
        let place = LatLon::new(steps.y / STEPS_PER_DEG, self.middle_deg + steps.x / STEPS_PER_DEG);
        self.terrain.map().project(place)
    }

    /// For each side, how far inside it a point is.
    fn depths(&self, at: Vec2) -> [f64; 4] {
        let (from_low, to_high) = (at - self.bounds.low_m, self.bounds.high_m - at);
        [from_low.x, from_low.y, to_high.x, to_high.y]
    }

    /// The stretches of a line that are inside.
    pub fn clip_line_m(&self, line: &[Spot]) -> Vec<Vec<Vec2>> {
        let (mut stretches_m, mut is_joined) = (Vec::<Vec<Vec2>>::new(), false);
        for ends in line.array_windows().map(|ends: &[Spot; 2]| ends.map(vector)) {
            let [mut first, mut last] = [0.0, 1.0];
            for (from, to) in self.depths(ends[0]).into_iter().zip(self.depths(ends[1])) {
                match (from < 0.0, to < 0.0) {
                    (true, true) => first = 2.0,
                    (true, false) => first = f64::max(first, from / (from - to)),
                    (false, true) => last = f64::min(last, from / (from - to)),
                    (false, false) => {}
                }
            }
            let at_m = |share: f64| self.project(ends[0] + (ends[1] - ends[0]) * share);
            match stretches_m.last_mut() {
                _ if first >= last => {}
                Some(stretch_m) if is_joined => stretch_m.push(at_m(last)),
                Some(_) | None => stretches_m.push(vec![at_m(first), at_m(last)]),
            }
            is_joined = first < last && last == 1.0;
        }
        stretches_m
    }

    /// What is inside of a ring (Sutherland and Hodgman).
    pub fn clip_ring_m(&self, ring: &[Spot]) -> Vec<Vec2> {
        let mut corners = Vec::from_iter(ring.iter().copied().map(vector));
        for side in (0..4).filter(|_| !ring.iter().all(|it| self.holds(*it))) {
            let whole = std::mem::take(&mut corners);
            for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let [from_depth, to_depth] = [from, to].map(|it| self.depths(*it)[side]);
                corners.extend((from_depth >= 0.0).then_some(*from));
                let share = from_depth / (from_depth - to_depth);
                corners.extend((from_depth * to_depth < 0.0).then(|| from + (to - from) * share));
            }
        }
        corners.into_iter().map(|it| self.project(it)).collect()
    }
}
