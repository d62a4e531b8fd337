//! What a component carries from step to step, and the gate that holds it still.

use super::Scope;
use crate::flight::physics::Signal;
use crate::flight::program::{Cell, Value};

impl Scope<'_> {
    /// A new memory that starts at zero, and what the last step left in it.
    pub fn memory(&mut self) -> (Cell, Value) {
        let cell = self.graph.cell(0.0);
        (cell, self.graph.recall(cell))
    }

    pub fn remember(&mut self, cell: Cell, mut value: Value) {
        if let Some(gate) = self.gate {
            let before = self.graph.recall(cell);
            value = self.graph.select(gate, value, before);
        }
        self.graph.remember(cell, value);
    }

    /// Stops writes and memories while `condition` holds. Returns the gate as it was.
    pub fn narrow_gate_unless(&mut self, condition: Option<Value>) -> Option<Value> {
        let open = condition.map(|condition| self.graph.not(condition));
        self.narrow_gate(open)
    }

    /// Stops writes and memories unless `condition` holds. Returns the gate as it was.
    pub fn narrow_gate(&mut self, condition: Option<Value>) -> Option<Value> {
        let outer = self.gate;
        self.gate = match (outer, condition) {
            (Some(outer), Some(inner)) => Some(self.graph.multiply(outer, inner)),
            (outer, inner) => outer.or(inner),
        };
        outer
    }

    /// `value`, or what it last was while `condition` holds.
    pub fn held_while(&mut self, condition: Option<Value>, value: Value) -> Value {
        let Some(condition) = condition else { return value };
        let (cell, before) = self.memory();
        let held = self.graph.select(condition, before, value);
        self.remember(cell, held);
        held
    }

    /// `settled` while a trim is sought, and `moving` in flight.
    pub fn unless_trimming(&mut self, settled: Value, moving: Value) -> Value {
        let trimming = self.signal(Signal::Trimming);
        self.graph.select(trimming, settled, moving)
    }
}
