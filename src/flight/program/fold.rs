//! Works out at load whatever does not have to be worked out in flight.

use std::mem;

use super::graph::{Cell, Graph, Node, Value};
use super::lookup::{Axis, Grid};
use super::operator::{Binary, Unary, limit};
use crate::flight::physics::atmosphere::impact_psf_at_calibrated;

/// Longer chains of cells than this are left to run in flight.
const MAX_ROUNDS: usize = 12;

impl Graph {
    /// Replaces every cell that can never leave its first value by that value. This is what
    /// removes the hooks, catapults and autopilots that nothing switches on. No value that was made
    /// before means anything after. Returns, for each cell asked about, whether it was idle.
    pub fn fold_idle_cells(&mut self, asked: &[Cell]) -> Vec<bool> {
        let original = mem::take(&mut self.nodes);
        let mut idle = vec![true; self.cells.len()];
        let mut rounds = 0;
        let renamed = loop {
            let renamed = self.rebuild(&original, &idle);
            let mut settled = true;
            for (cell, idle) in self.cells.iter().zip(&mut idle).filter(|(_, idle)| **idle) {
                *idle = cell.next.is_none_or(|next| {
                    rounds < MAX_ROUNDS && self.as_constant(renamed[next.0]) == Some(cell.initial)
                });
                settled &= *idle;
            }
            if settled {
                break renamed;
            }
            rounds += 1;
        };
        for cell in &mut self.cells {
            cell.next = cell.next.map(|next| renamed[next.0]);
        }
        for store in &mut self.stores {
            store.value = renamed[store.value.0];
        }
        asked.iter().map(|cell| idle[cell.0]).collect()
    }

    fn rebuild(&mut self, original: &[(Node, super::Subprogram)], idle: &[bool]) -> Vec<Value> {
        self.nodes.clear();
        self.known.clear();
        let mut renamed: Vec<Value> = Vec::with_capacity(original.len());
        for &(node, subprogram) in original {
            self.subprogram = subprogram;
            renamed.push(
                if let Node::Recall(cell) = node
                    && idle[cell.0]
                {
                    self.constant(self.cells[cell.0].initial)
                } else {
                    self.insert(node.map(|operand| renamed[operand.0]))
                },
            );
        }
        renamed
    }

    /// A simpler value that equals `node`, if there is one.
    pub(super) fn fold(&mut self, node: Node) -> Option<Value> {
        match node {
            Node::Unary(operator, operand) => self.fold_unary(operator, operand),
            Node::Binary(operator, left, right) => self.fold_binary(operator, left, right),
            Node::Select(_, then, otherwise) if then == otherwise => Some(then),
            Node::Select(condition, then, otherwise) => {
                self.fold_select(condition, then, otherwise)
            }
            Node::Limit(value, low, high) => {
                let [value, low, high] = [value, low, high].map(|it| self.as_constant(it));
                Some(self.constant(limit(value?, low?, high?)))
            }
            Node::Line(values, place) => {
                let values = self.array(values);
                if values.iter().all(|&value| value == values[0]) {
                    return Some(self.constant(values[0]));
                }
                let ((index, fraction), _) = self.fixed_place(place)?;
                Some(self.constant(values[index] + (values[index + 1] - values[index]) * fraction))
            }
            Node::Grid(values, row, column) => {
                let ((row, _), (column, width)) =
                    (self.fixed_place(row)?, self.fixed_place(column)?);
                Some(self.constant(Grid::new(self.array(values), width).value(row, column)))
            }
            Node::Travel(_, position, target) => (position == target).then_some(target),
            Node::Constant(_) | Node::Load(..) | Node::Recall(_) | Node::Locate(..) => None,
        }
    }

    /// Where a constant falls among its breakpoints, and how many of them there are.
    fn fixed_place(&self, place: Value) -> Option<((usize, f64), usize)> {
        let Node::Locate(breakpoints, argument) = self.node(place) else { return None };
        let (argument, breakpoints) = (self.as_constant(argument)?, self.array(breakpoints));
        Some((Axis::new(breakpoints, &[]).locate(argument, 0), breakpoints.len()))
    }

    fn fold_unary(&mut self, operator: Unary, operand: Value) -> Option<Value> {
        use Unary::*;
        if let Some(number) = self.as_constant(operand) {
            return Some(self.constant(operator.apply(number)));
        }
        if !self.is_current(operand) {
            return None;
        }
        match operator {
            Sin | Cos => self.fold_sine_or_cosine(operator == Sin, operand),
            Abs | Sqrt | Tan | Asin | Acos | Atan | Exp | Ln | Log2 | Log10 | Floor | Ceil
            | Round | Truncate | CalibratedFps => None,
        }
    }

    /// Control laws take sines and cosines of Euler angles, which need no trigonometry.
    fn fold_sine_or_cosine(&mut self, is_sine: bool, angle: Value) -> Option<Value> {
        use Node::{Constant, Grid, Limit, Line, Load, Locate, Recall, Select, Travel};
        match self.node(angle) {
            Node::Unary(Unary::Asin, sine) if is_sine => Some(self.limit_between(sine, -1.0, 1.0)),
            Node::Unary(Unary::Asin, sine) => {
                let (one, negated) = (self.constant(1.0), self.scale(sine, -1.0));
                let square = self.dot(&[(one, one), (negated, sine)]);
                Some(self.unary(Unary::Sqrt, square))
            }
            Node::Binary(Binary::Atan2, y, x) => {
                // The nudge gives the origin an angle of zero, as `atan2` does.
                let x = self.offset(x, 1e-100);
                let square = self.dot(&[(x, x), (y, y)]);
                let length = self.unary(Unary::Sqrt, square);
                Some(self.divide(if is_sine { y } else { x }, length))
            }
            Node::Unary(..) | Node::Binary(..) => None,
            Constant(_) | Load(..) | Recall(_) | Select(..) | Limit(..) | Locate(..) | Line(..)
            | Grid(..) | Travel(..) => None,
        }
    }

    fn fold_binary(&mut self, operator: Binary, left: Value, right: Value) -> Option<Value> {
        use Binary::*;
        let commutes = matches!(operator, Add | Multiply);
        match (operator, self.as_constant(left), self.as_constant(right)) {
            (_, Some(left), Some(right)) => Some(self.constant(operator.apply(left, right))),
            (_, Some(_), None) if commutes => Some(self.binary(operator, right, left)),
            (_, None, None) if commutes && left > right => Some(self.binary(operator, right, left)),
            (Add, _, Some(0.0)) | (Multiply | Power, _, Some(1.0)) => Some(left),
            (Multiply, _, Some(0.0)) => Some(right),
            (Multiply, _, Some(factor)) => {
                let (inner, earlier) = self.as_scaled(left)?;
                Some(self.scale(inner, earlier * factor))
            }
            (Power, _, Some(2.0)) => Some(self.multiply(left, left)),
            (Divide, _, Some(divisor)) if divisor != 0.0 => Some(self.scale(left, 1.0 / divisor)),
            (Less | LessOrEqual, None, Some(speed)) => {
                let (impact, threshold) = self.as_impact_pressures(left, speed)?;
                Some(self.binary(operator, impact, threshold))
            }
            (Less | LessOrEqual, Some(speed), None) => {
                let (impact, threshold) = self.as_impact_pressures(right, speed)?;
                Some(self.binary(operator, threshold, impact))
            }
            (Add | Multiply | Power | Divide | Less | LessOrEqual, ..) => None,
            (Min | Max | Equal | Atan2 | Remainder | UniformDraw | NormalDraw, ..) => None,
        }
    }

    fn fold_select(&mut self, condition: Value, then: Value, otherwise: Value) -> Option<Value> {
        if let Some(number) = self.as_constant(condition) {
            return Some(if number != 0.0 { then } else { otherwise });
        }
        let (mut inner, mut branches) = (condition, (then, otherwise));
        while let Node::Binary(Binary::Equal, negated, zero) = self.node(inner)
            && self.as_constant(zero) == Some(0.0)
        {
            (inner, branches) = (negated, (branches.1, branches.0));
        }
        (inner != condition).then(|| self.select(inner, branches.0, branches.1))
    }

    /// Comparing impact pressures spares a fractional power when a calibrated speed is only tested.
    fn as_impact_pressures(&mut self, speed: Value, threshold: f64) -> Option<(Value, Value)> {
        let (speed, factor) = self.as_scaled(speed).unwrap_or((speed, 1.0));
        let Node::Unary(Unary::CalibratedFps, impact) = self.node(speed) else { return None };
        (factor > 0.0 && threshold > 0.0)
            .then(|| (impact, self.constant(impact_psf_at_calibrated(threshold / factor))))
    }

    fn as_scaled(&self, value: Value) -> Option<(Value, f64)> {
        let Node::Binary(Binary::Multiply, inner, factor) = self.node(value) else { return None };
        Some((inner, self.as_constant(factor).filter(|_| self.is_current(value))?))
    }

    /// Reaching into an earlier subprogram's operands would cost a copy of any that go stale.
    fn is_current(&self, value: Value) -> bool {
        self.nodes[value.0].1 == self.subprogram
    }
}
