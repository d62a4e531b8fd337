//! A projected grid keeps its own posts. A cubic, fitted to the projection as the files are read,
//! finds a place among them: it is cheap, it is stored, and it is the same on every machine.

use nalgebra::SMatrix;
use serde::{Deserialize, Serialize};

use crate::geo::Vec2;

const TERMS: usize = 10;

/// From a grid's bounding box, counted in its nominal spacing, to its true columns and rows.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Warp {
    pub half_size: Vec2,
    pub weights: [Vec2; TERMS],
}

impl Warp {
    /// The least-squares fit, of degree 1, 2 or 3, to pairs of a nominal position and a true one.
    pub(super) fn fit(half_size: Vec2, pairs: &[[Vec2; 2]], degree: usize) -> Option<Self> {
        let used = (degree + 1) * (degree + 2) / 2;
        let mut normal = SMatrix::<f64, TERMS, TERMS>::zeros();
        let mut moments = SMatrix::<f64, TERMS, 2>::zeros();
        for [nominal, post] in pairs {
            let mut terms = terms(*nominal, half_size);
            terms[used..].fill(0.0);
            let terms = SMatrix::<f64, TERMS, 1>::from(terms);
            normal += terms * terms.transpose();
            moments += terms * post.transpose();
        }
        (used..TERMS).for_each(|unused| normal[(unused, unused)] = 1.0);
        let solved = normal.cholesky()?.solve(&moments);
        let weights = std::array::from_fn(|term| Vec2::new(solved[(term, 0)], solved[(term, 1)]));
        Some(Self { half_size, weights })
    }

    pub fn apply(&self, nominal: Vec2) -> Vec2 {
        let terms = terms(nominal, self.half_size);
        self.weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
    }
}

fn terms(nominal: Vec2, half_size: Vec2) -> [f64; TERMS] {
    let at = nominal.component_div(&half_size).add_scalar(-1.0);
    let (x, y) = (at.x, at.y);
    [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
}
