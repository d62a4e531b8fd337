//! The arithmetic that a program can do. Folding and running share these definitions.

use std::f64::consts::LN_2;

use crate::flight::physics::atmosphere::calibrated_fps;
use crate::geo::{DiceKey, Seed, math};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unary {
    Abs,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Exp,
    Ln,
    Log2,
    Log10,
    Floor,
    Ceil,
    Round,
    Truncate,
    /// From impact pressure in pounds a square foot.
    CalibratedFps,
}

impl Unary {
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Abs => value.abs(),
            Self::Sqrt => value.max(0.0).sqrt(),
            Self::Sin => math::sin(value),
            Self::Cos => math::cos(value),
            Self::Tan => math::tan(value),
            Self::Asin => math::asin(value.clamp(-1.0, 1.0)),
            Self::Acos => math::acos(value.clamp(-1.0, 1.0)),
            Self::Atan => math::atan(value),
            Self::Exp => math::exp(value),
            Self::Ln => math::ln(value.max(0.0)),
            Self::Log2 => math::ln(value.max(0.0)) / LN_2,
            Self::Log10 => math::log10(value.max(0.0)),
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => value.round(),
            Self::Truncate => value.trunc(),
            Self::CalibratedFps => calibrated_fps(value),
        }
    }
}

/// Comparisons give 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binary {
    Add,
    Multiply,
    /// Division by zero gives infinity, as in JSBSim.
    Divide,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    Power,
    Atan2,
    Remainder,
    /// A draw in -1..1, addressed by its two operands.
    UniformDraw,
    NormalDraw,
}

impl Binary {
    #[inline]
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => f64::INFINITY,
            Self::Divide => left / right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => f64::from(left < right),
            Self::LessOrEqual => f64::from(left <= right),
            Self::Equal => f64::from(left == right),
            Self::Power => math::pow(left, right),
            Self::Atan2 => math::atan2(left, right),
            Self::Remainder => left % right,
            Self::UniformDraw | Self::NormalDraw => self.draw(left, right),
        }
    }

    #[inline(never)]
    fn draw(self, luck: f64, index: f64) -> f64 {
        let mut dice = Seed(luck.to_bits()).dice(DiceKey::of(""), "noise", index.to_bits());
        if self == Self::NormalDraw { dice.normal() } else { dice.between(-1.0, 1.0) }
    }
}

/// Unlike `f64::clamp`, this accepts limits that have crossed; the upper one wins.
#[inline]
pub fn limit(value: f64, low: f64, high: f64) -> f64 {
    let raised = if value < low { low } else { value };
    if raised > high { high } else { raised }
}
