//! One step of an aircraft's XML as a graph of values. Equal nodes are shared as they are made.

use std::collections::{BTreeMap, BTreeSet};

use super::operator::{Binary, Unary};
use super::{Register, Subprogram};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub(super) usize);

/// A number that is carried from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Array(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Node {
    /// The bits of an `f64`.
    Constant(u64),
    /// What the physics left in a register, which it overwrites after the given subprogram.
    Load(Register, Subprogram),
    Recall(Cell),
    Unary(Unary, Value),
    Binary(Binary, Value, Value),
    /// The second if the first is not zero, or else the third.
    Select(Value, Value, Value),
    Limit(Value, Value, Value),
    /// A search of breakpoints, which lines and grids share.
    Locate(Array, Value),
    Line(Array, Value),
    Grid(Array, Value, Value),
    /// From a position towards a target.
    Travel(Array, Value, Value),
}

impl Node {
    pub fn map(self, mut change: impl FnMut(Value) -> Value) -> Self {
        match self {
            Self::Constant(_) | Self::Load(..) | Self::Recall(_) => self,
            Self::Unary(operator, a) => Self::Unary(operator, change(a)),
            Self::Binary(operator, a, b) => Self::Binary(operator, change(a), change(b)),
            Self::Select(a, b, c) => Self::Select(change(a), change(b), change(c)),
            Self::Limit(a, b, c) => Self::Limit(change(a), change(b), change(c)),
            Self::Locate(array, a) => Self::Locate(array, change(a)),
            Self::Line(array, a) => Self::Line(array, change(a)),
            Self::Grid(array, a, b) => Self::Grid(array, change(a), change(b)),
            Self::Travel(array, a, b) => Self::Travel(array, change(a), change(b)),
        }
    }

    pub fn operands(self) -> Vec<Value> {
        let mut operands = Vec::new();
        self.map(|operand| {
            operands.push(operand);
            operand
        });
        operands
    }
}

#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub initial: f64,
    /// `None` if it never changes.
    pub next: Option<Value>,
}

/// A value that the physics needs in a register by the end of a subprogram.
#[derive(Clone, Copy)]
pub(super) struct Store {
    pub register: Register,
    pub value: Value,
    pub subprogram: Subprogram,
}

#[derive(Default)]
pub struct Graph {
    /// In the order of making, which is an order of evaluation.
    pub(super) nodes: Vec<(Node, Subprogram)>,
    pub(super) known: BTreeMap<Node, Value>,
    pub(super) cells: Vec<Memory>,
    pub(super) stores: Vec<Store>,
    /// The first values of the registers that the physics reads or writes.
    pub(super) shared: Vec<f64>,
    pub(super) subprogram: Subprogram,
    outputs: BTreeMap<Value, Register>,
    output_registers: BTreeSet<Register>,
    arrays: Vec<Vec<f64>>,
    known_arrays: BTreeMap<Vec<u64>, Array>,
}

impl Graph {
    pub fn new(reserved_registers: usize) -> Self {
        Self { shared: vec![0.0; reserved_registers], ..Self::default() }
    }

    pub fn begin(&mut self, subprogram: Subprogram) {
        self.subprogram = subprogram;
    }

    pub fn subprogram(&self) -> Subprogram {
        self.subprogram
    }

    pub fn size(&self) -> usize {
        self.nodes.len() + self.shared.len()
    }

    pub fn register(&mut self, initial: f64) -> Register {
        self.shared.push(initial);
        Register::at(self.shared.len() - 1)
    }

    pub fn set_first_value(&mut self, register: Register, initial: f64) {
        self.shared.as_mut_slice()[register] = initial;
    }

    /// Reads a register that the physics writes after `written_after`, if it does so mid-step.
    pub fn load(&mut self, register: Register, written_after: Option<Subprogram>) -> Value {
        let ahead = written_after.filter(|&subprogram| subprogram >= self.subprogram);
        self.insert(Node::Load(register, ahead.unwrap_or(Subprogram::LAST)))
    }

    pub fn store(&mut self, register: Register, value: Value) {
        self.stores.push(Store { register, value, subprogram: self.subprogram });
    }

    /// A register that will hold `value` once the present subprogram has run.
    pub fn output(&mut self, value: Value) -> Register {
        if let Some(&register) = self.outputs.get(&value) {
            return register;
        }
        let register = self.register(0.0);
        self.store(register, value);
        self.outputs.insert(value, register);
        self.output_registers.insert(register);
        register
    }

    /// Whether only the program writes this register, so a constant need be put there only once.
    pub(super) fn is_output(&self, register: Register) -> bool {
        self.output_registers.contains(&register)
    }

    pub fn cell(&mut self, initial: f64) -> Cell {
        self.cells.push(Memory { initial, next: None });
        Cell(self.cells.len() - 1)
    }

    pub fn set_initial(&mut self, cell: Cell, initial: f64) {
        self.cells[cell.0].initial = initial;
    }

    /// What the last step left in the cell.
    pub fn recall(&mut self, cell: Cell) -> Value {
        self.insert(Node::Recall(cell))
    }

    pub fn remember(&mut self, cell: Cell, value: Value) {
        self.cells[cell.0].next = Some(value);
    }

    pub fn constant(&mut self, number: f64) -> Value {
        // Adding zero turns -0 into 0, so that they are one node.
        self.insert(Node::Constant((number + 0.0).to_bits()))
    }

    pub fn as_constant(&self, value: Value) -> Option<f64> {
        let Node::Constant(bits) = self.node(value) else { return None };
        Some(f64::from_bits(bits))
    }

    pub fn unary(&mut self, operator: Unary, operand: Value) -> Value {
        self.insert(Node::Unary(operator, operand))
    }

    pub fn binary(&mut self, operator: Binary, left: Value, right: Value) -> Value {
        self.insert(Node::Binary(operator, left, right))
    }

    pub fn with_constant(&mut self, operator: Binary, left: Value, right: f64) -> Value {
        let right = self.constant(right);
        self.binary(operator, left, right)
    }

    pub fn add(&mut self, left: Value, right: Value) -> Value {
        self.binary(Binary::Add, left, right)
    }

    pub fn subtract(&mut self, left: Value, right: Value) -> Value {
        self.blend(&[(1.0, left), (-1.0, right)])
    }

    pub fn multiply(&mut self, left: Value, right: Value) -> Value {
        self.binary(Binary::Multiply, left, right)
    }

    pub fn divide(&mut self, left: Value, right: Value) -> Value {
        self.binary(Binary::Divide, left, right)
    }

    pub fn scale(&mut self, value: Value, factor: f64) -> Value {
        self.with_constant(Binary::Multiply, value, factor)
    }

    pub fn offset(&mut self, value: Value, addend: f64) -> Value {
        self.with_constant(Binary::Add, value, addend)
    }

    /// A weighted sum.
    pub fn blend(&mut self, terms: &[(f64, Value)]) -> Value {
        let zero = self.constant(0.0);
        terms.iter().fold(zero, |sum, &(weight, value)| {
            let term = self.scale(value, weight);
            self.add(sum, term)
        })
    }

    /// The sum of the products of pairs.
    pub fn dot(&mut self, pairs: &[(Value, Value)]) -> Value {
        let zero = self.constant(0.0);
        pairs.iter().fold(zero, |sum, &(left, right)| {
            let term = self.multiply(left, right);
            self.add(sum, term)
        })
    }

    pub fn cross(&mut self, left: [Value; 3], right: [Value; 3]) -> [Value; 3] {
        [(1, 2), (2, 0), (0, 1)].map(|(one, other)| {
            let ahead = self.multiply(left[one], right[other]);
            let behind = self.multiply(left[other], right[one]);
            self.subtract(ahead, behind)
        })
    }

    pub fn not(&mut self, value: Value) -> Value {
        self.with_constant(Binary::Equal, value, 0.0)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.insert(Node::Select(condition, then, otherwise))
    }

    pub fn limit(&mut self, value: Value, low: Value, high: Value) -> Value {
        self.insert(Node::Limit(value, low, high))
    }

    pub fn limit_between(&mut self, value: Value, low: f64, high: f64) -> Value {
        let (low, high) = (self.constant(low), self.constant(high));
        self.limit(value, low, high)
    }

    /// There must be at least two breakpoints, each above the last.
    pub fn line(&mut self, breakpoints: &[f64], argument: Value, values: &[f64]) -> Value {
        let (place, values) = (self.locate(breakpoints, argument), self.intern(values));
        self.insert(Node::Line(values, place))
    }

    /// `values` runs row by row.
    pub fn grid(&mut self, row: (&[f64], Value), column: (&[f64], Value), values: &[f64]) -> Value {
        let (row, column) = (self.locate(row.0, row.1), self.locate(column.0, column.1));
        let values = self.intern(values);
        self.insert(Node::Grid(values, row, column))
    }

    pub fn travel(&mut self, settings: &[f64], position: Value, target: Value) -> Value {
        let settings = self.intern(settings);
        self.insert(Node::Travel(settings, position, target))
    }

    fn locate(&mut self, breakpoints: &[f64], argument: Value) -> Value {
        let breakpoints = self.intern(breakpoints);
        self.insert(Node::Locate(breakpoints, argument))
    }

    pub(super) fn node(&self, value: Value) -> Node {
        self.nodes[value.0].0
    }

    pub(super) fn array(&self, array: Array) -> &[f64] {
        &self.arrays[array.0]
    }

    pub(super) fn intern(&mut self, numbers: &[f64]) -> Array {
        let bits = numbers.iter().map(|number| number.to_bits()).collect();
        *self.known_arrays.entry(bits).or_insert_with(|| {
            self.arrays.push(numbers.to_vec());
            Array(self.arrays.len() - 1)
        })
    }

    pub(super) fn insert(&mut self, node: Node) -> Value {
        if let Some(simpler) = self.fold(node) {
            return simpler;
        }
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push((node, self.subprogram));
            Value(self.nodes.len() - 1)
        })
    }
}
