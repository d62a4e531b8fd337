//! Mean kills and captures in a game.

use rayon::prelude::*;
use talkon::geo::math::square;

use crate::configuration::Configuration;
use crate::game::{Architecture, Game, play};
use crate::library::Library;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub kills: f64,
    pub captures: f64,
}

impl Score {
    /// The middles of the report's ranges for the environment architecture, 5-6 and 3-4.
    pub const TARGET: Self = Self { kills: 5.5, captures: 3.5 };

    pub fn measure(
        library: &Library,
        architecture: Architecture,
        configurations: &[Configuration],
    ) -> Self {
        let games: Vec<_> =
            configurations.par_iter().map(|&one| play(library, architecture, one)).collect();
        let mean = |of: fn(&Game) -> usize| {
            games.iter().map(of).sum::<usize>() as f64 / games.len() as f64
        };
        Self { kills: mean(Game::kills), captures: mean(Game::all_captures) }
    }

    /// The distance from the target, in half ranges and squared: up to 1 is inside both ranges.
    pub fn loss(self) -> f64 {
        square((self.kills - Self::TARGET.kills) / 0.5)
            + square((self.captures - Self::TARGET.captures) / 0.5)
    }
}
