//! The ground near some places and routes, roughly.

use rustc_hash::FxHashSet;

use super::setup::Actor;
use crate::geo::Vec2;
use crate::seat::{Class, Duty};
use crate::terrain::land::{Bounds, in_steps_m};

/// Whole squares, so it reaches up to one further than it is asked to.
pub struct Vicinity {
    square_m: f64,
    squares: FxHashSet<[i32; 2]>,
    bounds: Bounds,
}

impl Vicinity {
    pub fn new(square_m: f64) -> Self {
        Self { square_m, squares: FxHashSet::default(), bounds: Bounds::of([]) }
    }

    /// Of every unit on the ground, and its route.
    pub fn of(actors: &[Actor], reach_m: f64) -> Self {
        let mut vicinity = Self::new((reach_m / 4.0).max(200.0));
        haunts_m(actors).for_each(|(_, line_m)| vicinity.add(&line_m, reach_m));
        vicinity
    }

    /// A line of one point is a place.
    pub fn add(&mut self, line_m: &[Vec2], reach_m: f64) {
        let mut last = None;
        for at_m in in_steps_m(line_m, self.square_m / 2.0) {
            let bounds = Bounds::round(at_m, reach_m.min(20.0 * self.square_m));
            self.bounds = self.bounds.with(bounds.grown(self.square_m));
            let corners = self.corners(bounds);
            if last.replace(corners) != Some(corners) {
                self.squares.extend(between(corners));
            }
        }
    }

    pub fn meets(&self, bounds: &Bounds) -> bool {
        self.bounds.meets(bounds)
            && between(self.corners(*bounds)).any(|it| self.squares.contains(&it))
    }

    fn corners(&self, bounds: Bounds) -> [[i32; 2]; 2] {
        [bounds.low_m, bounds.high_m]
            .map(|it| (it / self.square_m).map(|at| at.floor() as i32).into())
    }
}

fn between([low, high]: [[i32; 2]; 2]) -> impl Iterator<Item = [i32; 2]> {
    (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |column| [column, row]))
}

/// For each group or post on the ground: its leader, and its route or the line that it stands in.
pub fn haunts_m(actors: &[Actor]) -> impl Iterator<Item = (&Actor, Vec<Vec2>)> {
    let groups = actors.chunk_by(|one, next| one.brief.unit.group == next.brief.unit.group);
    groups.filter(|members| members[0].model.class != Class::Aircraft).map(|members| {
        let line_m = match &members[0].brief.duty {
            Duty::Crew(crew) if !crew.route_m.is_empty() => crew.whole_route_m(),
            Duty::Crew(_) | Duty::Pilot(_) | Duty::Jtac(_) | Duty::Agency(_) => {
                members.iter().map(|it| it.position_m.xy()).collect()
            }
        };
        (&members[0], line_m)
    })
}
