//! Learns by reinforcement which moves bring reward. The states are the cells of a grid, and a
//! move is to one of the eight neighbours.

use serde::Serialize;

use crate::agents::luck::Luck;
use crate::geo::Vec2;
use crate::seat::conduct::CrewScouting;
use crate::seat::{Curiosity, Percept, Scouting};
use crate::terrain::Terrain;

#[derive(Clone, Debug, Serialize)]
struct Cell {
    #[serde(skip)]
    centre_m: Vec2,
    #[serde(skip)]
    neighbours: Vec<usize>,
    /// What moving into it is expected to bring.
    reward: f64,
    /// The same, with the discounted worth of the best move on from it.
    worth: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Roaming {
    cells: Vec<Cell>,
    cell_m: f64,
    goal: usize,
    /// Since it set out for the goal.
    earned: f64,
    set_out_s: f64,
    moves: u64,
}

impl Roaming {
    pub fn new(
        scouting: &Scouting,
        flies: bool,
        conduct: &CrewScouting,
        terrain: &Terrain,
    ) -> Self {
        let (cells_out, hoped_reward) = (i32::from(conduct.cells_out), conduct.hoped_reward);
        let cell_m = scouting.radius_m / f64::from(cells_out);
        let centre_m = |[east, north]: [i32; 2]| {
            scouting.centre_m + Vec2::new(east.into(), north.into()) * cell_m
        };
        let span = || -cells_out..=cells_out;
        let square = span().flat_map(|east| span().map(move |north| [east, north]));
        let places: Vec<[i32; 2]> = square
            .filter(|[east, north]| east * east + north * north <= cells_out * cells_out)
            .filter(|&place| flies || place == [0, 0] || terrain.is_drivable(centre_m(place)))
            .collect();
        let cell = |place: &[i32; 2]| {
            let steps =
                |other: &[i32; 2]| (other[0] - place[0]).abs().max((other[1] - place[1]).abs());
            let neighbours = (0..places.len()).filter(|&other| steps(&places[other]) == 1);
            let (centre_m, neighbours) = (centre_m(*place), neighbours.collect());
            Cell { centre_m, neighbours, reward: hoped_reward, worth: hoped_reward }
        };
        Self {
            cells: places.iter().map(cell).collect(),
            cell_m,
            goal: places.iter().position(|place| *place == [0, 0]).unwrap_or(0),
            earned: 0.0,
            set_out_s: 0.0,
            moves: 0,
        }
    }

    pub fn reward(&mut self, reward: f64) {
        self.earned += reward;
    }

    pub fn goal_m(&self) -> Vec2 {
        self.cells[self.goal].centre_m
    }

    pub fn worth_of_goal(&self) -> f64 {
        self.cells[self.goal].worth
    }

    /// At the end of a move, learns from it and picks the next.
    pub fn follow(
        &mut self,
        percept: &Percept,
        speed_mps: f64,
        curiosity: &Curiosity,
        luck: &Luck,
    ) {
        let conduct = &percept.brief.conduct.crew.scouting;
        let is_there = (self.goal_m() - percept.own.position_m.xy()).norm()
            < conduct.arrived_share * self.cell_m;
        let is_overdue =
            (percept.time_s - self.set_out_s) * speed_mps > conduct.overdue_cells * self.cell_m;
        if !is_there && !is_overdue {
            return;
        }
        let expected = &mut self.cells[self.goal].reward;
        *expected += curiosity.learning_fraction * (std::mem::take(&mut self.earned) - *expected);
        // Enough for a value to cross the grid.
        for _ in 0..2 * conduct.cells_out {
            let onward: Vec<f64> = self.cells.iter().map(|cell| self.best_worth(cell)).collect();
            for (cell, onward) in self.cells.iter_mut().zip(onward) {
                cell.worth = cell.reward + curiosity.discount_fraction * onward;
            }
        }
        let mut dice = luck.dice("roaming", self.moves);
        let (here, at_random) =
            (&self.cells[self.goal], dice.chance(curiosity.random_move_probability));
        let good_enough = self.best_worth(here) - 1e-9;
        let is_wanted = |next: &usize| at_random || self.cells[*next].worth >= good_enough;
        let choices: Vec<usize> = here.neighbours.iter().copied().filter(is_wanted).collect();
        let chosen = choices.get(dice.between(0.0, choices.len() as f64) as usize);
        self.goal = chosen.copied().unwrap_or(self.goal);
        (self.set_out_s, self.moves) = (percept.time_s, self.moves + 1);
    }

    fn best_worth(&self, from: &Cell) -> f64 {
        from.neighbours.iter().map(|&next| self.cells[next].worth).reduce(f64::max).unwrap_or(0.0)
    }
}
