//! Gives every scheduled value a register, and writes the instructions.

use std::collections::BTreeMap;

use super::graph::{Graph, Node, Store, Value};
use super::lookup::{Axis, Grid, Traverse};
use super::operator::{Binary, Unary};
use super::schedule::{Form, Schedule, Step, schedule};
use super::{Instruction, Program, Register, Subprogram};

impl Graph {
    /// `None` if the aircraft needs more registers than an instruction can name.
    pub fn compile(mut self) -> Option<Program> {
        let one = self.constant(1.0);
        let Schedule { steps, mut live } = schedule(&self);
        live[one.0] = true;
        let mut emitter = Emitter {
            homes: vec![None; self.nodes.len()],
            program: Program { initial: self.shared.clone(), ..Program::default() },
            stores: self.stores.clone(),
            graph: &self,
            one,
        };
        emitter.place_sources(&live);
        emitter.copy_stale_sources(&steps);
        emitter.write_stores_in_place(&steps);
        emitter.emit(&steps);
        (emitter.program.initial.len() < usize::from(u16::MAX)).then_some(emitter.program)
    }
}

struct Emitter<'a> {
    graph: &'a Graph,
    program: Program,
    /// The register of each node.
    homes: Vec<Option<Register>>,
    /// The graph's stores, and one for each cell.
    stores: Vec<Store>,
    one: Value,
}

impl Emitter<'_> {
    fn allocate(&mut self, initial: f64) -> Register {
        self.program.initial.push(initial);
        Register::at(self.program.initial.len() - 1)
    }

    fn home(&mut self, value: Value) -> Register {
        let register = self.homes[value.0].unwrap_or_else(|| self.allocate(0.0));
        self.homes[value.0] = Some(register);
        register
    }

    /// Cells come before constants, so that all lasting state is at the front.
    fn place_sources(&mut self, live: &[bool]) {
        let graph = self.graph;
        let nodes = || graph.nodes.iter().enumerate().filter(|&(index, _)| live[index]);
        for (index, &(node, _)) in nodes() {
            if let Node::Load(register, _) = node {
                self.homes[index] = Some(register);
            } else if let Node::Recall(cell) = node {
                let memory = graph.cells[cell.0];
                let register = self.allocate(memory.initial);
                self.homes[index] = Some(register);
                let store = memory.next.map(|value| Store {
                    register,
                    value,
                    subprogram: Subprogram::LAST,
                });
                self.stores.extend(store);
            }
        }
        self.program.lasting = self.program.initial.len();
        for (index, &(node, _)) in nodes() {
            if let Node::Constant(bits) = node {
                self.homes[index] = Some(self.allocate(f64::from_bits(bits)));
            }
        }
    }

    /// Copies aside any register that is read after the physics, or a store, has overwritten it.
    fn copy_stale_sources(&mut self, steps: &[Step]) {
        let graph = self.graph;
        let goes_stale = |value: Value, read_in: Subprogram| matches!(graph.node(value), Node::Load(_, valid_through) if read_in > valid_through);
        let read_by_steps = steps.iter().flat_map(|step| {
            step.operands(graph).into_iter().filter(|&operand| goes_stale(operand, step.subprogram))
        });
        let read_by_stores = self.stores.iter().filter(|store| {
            goes_stale(store.value, store.subprogram)
                || matches!(graph.node(store.value), Node::Recall(_))
        });
        let mut stale: Vec<Value> =
            read_by_steps.chain(read_by_stores.map(|it| it.value)).collect();
        stale.sort();
        stale.dedup();
        for value in stale {
            let (from, to) = (self.home(value), self.allocate(0.0));
            self.homes[value.0] = Some(to);
            self.push(graph.nodes[value.0].1, Instruction::Copy { to, from });
        }
    }

    /// Lets an instruction write straight to a store's register when the old value is done with.
    fn write_stores_in_place(&mut self, steps: &[Step]) {
        let mut last_reader: BTreeMap<Register, Value> = BTreeMap::new();
        for step in steps {
            let homes = step.operands(self.graph).into_iter().filter_map(|it| self.homes[it.0]);
            last_reader.extend(homes.map(|home| (home, step.value)));
        }
        for Store { register, value, .. } in self.stores.clone() {
            let free = last_reader.get(&register).is_none_or(|&reader| reader <= value);
            let movable = !matches!(self.graph.node(value), Node::Line(..));
            if free && movable && self.homes[value.0].is_none() {
                self.homes[value.0] = Some(register);
            }
        }
    }

    fn emit(&mut self, steps: &[Step]) {
        let mut lines: BTreeMap<Value, Vec<Value>> = BTreeMap::new();
        for step in steps {
            if let Node::Line(_, place) = self.graph.node(step.value) {
                lines.entry(place).or_default().push(step.value);
            }
        }
        for step in steps {
            let lines = lines.get(&step.value).map_or(&[][..], Vec::as_slice);
            if let Some(instruction) = self.instruction(step, lines) {
                self.push(step.subprogram, instruction);
            }
        }
        for Store { register: to, value, subprogram } in self.stores.clone() {
            let from = self.home(value);
            let fixed = self.graph.as_constant(value).filter(|_| self.graph.is_output(to));
            if let Some(number) = fixed {
                self.program.initial.as_mut_slice()[to] = number;
            } else if from != to {
                self.push(subprogram, Instruction::Copy { to, from });
            }
        }
    }

    fn push(&mut self, subprogram: Subprogram, instruction: Instruction) {
        self.program.subprograms[subprogram as usize].push(instruction);
    }

    fn instruction(&mut self, step: &Step, lines: &[Value]) -> Option<Instruction> {
        let to = self.home(step.value);
        Some(match &step.form {
            Form::Plain => return self.plain(self.graph.node(step.value), to, lines),
            Form::Sum(terms) => self.sum(to, terms),
            Form::Product(of) => Instruction::Multiply3 { to, of: of.map(|it| self.home(it)) },
            Form::SelectLess(of) => Instruction::SelectLess { to, of: of.map(|it| self.home(it)) },
        })
    }

    fn sum(&mut self, to: Register, terms: &[(Value, Option<Value>)]) -> Instruction {
        let pairs: Vec<[Register; 2]> =
            terms.iter().map(|&(a, b)| [self.home(a), self.home(b.unwrap_or(self.one))]).collect();
        match (terms, pairs.as_slice()) {
            ([(_, None), (_, None)], &[[a, _], [b, _]]) => Instruction::Add { to, of: [a, b] },
            ([_, (_, None)], &[[a, b], [c, _]]) | ([(_, None), _], &[[c, _], [a, b]]) => {
                Instruction::MultiplyAdd { to, of: [a, b, c] }
            }
            (_, &[[a, b], [c, d]]) => Instruction::Dot2 { to, of: [a, b, c, d] },
            _ => Instruction::Dot { to, pairs: append(&mut self.program.sums, pairs) },
        }
    }

    fn plain(&mut self, node: Node, to: Register, lines: &[Value]) -> Option<Instruction> {
        let graph = self.graph;
        let of: Vec<Register> = node.operands().into_iter().map(|it| self.home(it)).collect();
        Some(match node {
            Node::Unary(Unary::Abs, _) => Instruction::Abs { to, of: of[0] },
            Node::Unary(operator, _) => Instruction::Unary { to, operator, of: of[0] },
            Node::Binary(Binary::Multiply, ..) => Instruction::Multiply { to, of: [of[0], of[1]] },
            Node::Binary(operator, ..) => Instruction::Binary { to, operator, of: [of[0], of[1]] },
            Node::Select(..) => Instruction::Select { to, of: [of[0], of[1], of[2]] },
            Node::Limit(..) => Instruction::Limit { to, of: [of[0], of[1], of[2]] },
            Node::Locate(breakpoints, _) => {
                let axis = self.axis(graph.array(breakpoints), lines);
                Instruction::Locate { to, axis, of: of[0] }
            }
            Node::Grid(values, _, column) => {
                let Node::Locate(columns, _) = graph.node(column) else { return None };
                let grid = Grid::new(graph.array(values), graph.array(columns).len());
                let grid = append(&mut self.program.grids, grid);
                Instruction::Grid { to, grid, of: [of[0], of[1]] }
            }
            Node::Travel(settings, ..) => {
                let traverse = Traverse::new(graph.array(settings));
                let traverse = append(&mut self.program.traverses, traverse);
                Instruction::Travel { to, traverse, of: [of[0], of[1]] }
            }
            Node::Line(..) | Node::Constant(_) | Node::Load(..) | Node::Recall(_) => return None,
        })
    }

    /// The search's own register has just been allocated; its fraction and its lines follow it.
    fn axis(&mut self, breakpoints: &[f64], lines: &[Value]) -> u16 {
        let graph = self.graph;
        self.allocate(0.0);
        let mut tables = Vec::new();
        for &line in lines {
            self.home(line);
            if let Node::Line(values, _) = graph.node(line) {
                tables.push(graph.array(values));
            }
        }
        append(&mut self.program.axes, Axis::new(breakpoints, &tables))
    }
}

/// Each item has a register too, so a program with too many items is refused for its registers.
fn append<T>(list: &mut Vec<T>, item: T) -> u16 {
    list.push(item);
    (list.len() - 1) as u16
}
