//! An aircraft's functions, tables and control laws as a flat list of instructions over registers.
//!
//! The loader builds a [`Graph`]. Compiling it folds constants, drops what nothing reads and
//! fuses the rest. Running the result looks up no names and allocates nothing.

mod emit;
mod fold;
mod graph;
mod lookup;
mod operator;
mod polynomial;
mod schedule;

use std::ops::{Index, IndexMut};

pub use graph::{Cell, Graph, Value};
use lookup::{Axis, Grid, Traverse};
pub use operator::{Binary, Unary, limit};
pub use polynomial::Product;
use serde::{Serialize, Serializer};

/// The parts of a program. The physics runs before, between and after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subprogram {
    #[default]
    Systems,
    Engines,
    Forces,
}

impl Subprogram {
    const LAST: Self = Self::Forces;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(u16);

impl Register {
    /// Saturates: a program with that many registers is refused before it can run.
    pub fn at(index: usize) -> Self {
        Self(u16::try_from(index).unwrap_or(u16::MAX))
    }
}

impl Index<Register> for [f64] {
    type Output = f64;

    #[inline]
    fn index(&self, register: Register) -> &f64 {
        &self[usize::from(register.0)]
    }
}

impl IndexMut<Register> for [f64] {
    #[inline]
    fn index_mut(&mut self, register: Register) -> &mut f64 {
        &mut self[usize::from(register.0)]
    }
}

/// One aircraft's numbers. Only the first `lasting` carry anything from step to step.
#[derive(Clone, Debug)]
pub struct Registers {
    pub values: Box<[f64]>,
    lasting: usize,
}

impl Serialize for Registers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values[..self.lasting].serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug)]
enum Instruction {
    Copy { to: Register, from: Register },
    Add { to: Register, of: [Register; 2] },
    Multiply { to: Register, of: [Register; 2] },
    Multiply3 { to: Register, of: [Register; 3] },
    MultiplyAdd { to: Register, of: [Register; 3] },
    Dot2 { to: Register, of: [Register; 4] },
    Dot { to: Register, pairs: u16 },
    Abs { to: Register, of: Register },
    Unary { to: Register, operator: Unary, of: Register },
    Binary { to: Register, operator: Binary, of: [Register; 2] },
    Select { to: Register, of: [Register; 3] },
    SelectLess { to: Register, of: [Register; 4] },
    Limit { to: Register, of: [Register; 3] },
    Locate { to: Register, axis: u16, of: Register },
    Grid { to: Register, grid: u16, of: [Register; 2] },
    Travel { to: Register, traverse: u16, of: [Register; 2] },
}

#[derive(Debug, Default)]
pub struct Program {
    subprograms: [Vec<Instruction>; 3],
    sums: Vec<Vec<[Register; 2]>>,
    axes: Vec<Axis>,
    grids: Vec<Grid>,
    traverses: Vec<Traverse>,
    initial: Vec<f64>,
    lasting: usize,
}

impl Program {
    pub fn registers(&self) -> Registers {
        Registers { values: self.initial.as_slice().into(), lasting: self.lasting }
    }

    pub fn run(&self, subprogram: Subprogram, r: &mut [f64]) {
        for instruction in &self.subprograms[subprogram as usize] {
            match *instruction {
                Instruction::Copy { to, from } => r[to] = r[from],
                Instruction::Add { to, of: [a, b] } => r[to] = r[a] + r[b],
                Instruction::Multiply { to, of: [a, b] } => r[to] = r[a] * r[b],
                Instruction::Multiply3 { to, of: [a, b, c] } => r[to] = r[a] * r[b] * r[c],
                Instruction::MultiplyAdd { to, of: [a, b, c] } => r[to] = r[a] * r[b] + r[c],
                Instruction::Dot2 { to, of: [a, b, c, d] } => r[to] = r[a] * r[b] + r[c] * r[d],
                Instruction::Dot { to, pairs } => {
                    r[to] = self.sums[usize::from(pairs)].iter().map(|&[a, b]| r[a] * r[b]).sum();
                }
                Instruction::Abs { to, of } => r[to] = r[of].abs(),
                Instruction::Unary { to, operator, of } => r[to] = operator.apply(r[of]),
                Instruction::Binary { to, operator, of: [a, b] } => {
                    r[to] = operator.apply(r[a], r[b]);
                }
                Instruction::Select { to, of: [condition, then, otherwise] } => {
                    r[to] = r[if r[condition] != 0.0 { then } else { otherwise }];
                }
                Instruction::SelectLess { to, of: [a, b, then, otherwise] } => {
                    r[to] = r[if r[a] < r[b] { then } else { otherwise }];
                }
                Instruction::Limit { to, of: [value, low, high] } => {
                    r[to] = limit(r[value], r[low], r[high]);
                }
                Instruction::Locate { to, axis, of } => {
                    self.axes[usize::from(axis)].evaluate(r[of], &mut r[usize::from(to.0)..]);
                }
                Instruction::Grid { to, grid, of: [row, column] } => {
                    r[to] = self.grids[usize::from(grid)].value(place(r, row), place(r, column));
                }
                Instruction::Travel { to, traverse, of: [position, target] } => {
                    r[to] = self.traverses[usize::from(traverse)].advance(r[position], r[target]);
                }
            }
        }
    }
}

/// The segment and fraction that a `Locate` left.
#[inline]
fn place(registers: &[f64], at: Register) -> (usize, f64) {
    let fraction = registers[usize::from(at.0) + 1];
    (registers[at].to_bits() as usize, fraction)
}
