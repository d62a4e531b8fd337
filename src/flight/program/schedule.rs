//! Chooses the instructions of a graph: drops what nothing reads, and fuses what is read once.

use super::Subprogram;
use super::graph::{Graph, Node, Value};
use super::operator::Binary;

/// How a node is computed. Each form but `Plain` swallows some of the node's operands.
pub enum Form {
    Plain,
    /// A sum of products of pairs; a lone term has no second factor.
    Sum(Vec<(Value, Option<Value>)>),
    Product([Value; 3]),
    /// The third if the first is less than the second, or else the fourth.
    SelectLess([Value; 4]),
}

pub struct Step {
    pub value: Value,
    pub subprogram: Subprogram,
    pub form: Form,
}

pub struct Schedule {
    pub steps: Vec<Step>,
    /// For each node, whether anything needs it.
    pub live: Vec<bool>,
}

impl Step {
    pub fn operands(&self, graph: &Graph) -> Vec<Value> {
        match &self.form {
            Form::Plain => graph.node(self.value).operands(),
            Form::Sum(terms) => terms.iter().flat_map(|&(a, b)| [Some(a), b]).flatten().collect(),
            Form::Product(operands) => operands.to_vec(),
            Form::SelectLess(operands) => operands.to_vec(),
        }
    }
}

pub fn schedule(graph: &Graph) -> Schedule {
    let readers = count_readers(graph);
    let mut fuser = Fuser { graph, readers: &readers, swallowed: vec![false; readers.len()] };
    let mut steps = Vec::new();
    for (index, &(node, subprogram)) in graph.nodes.iter().enumerate().rev() {
        let computed = !matches!(node, Node::Constant(_) | Node::Load(..) | Node::Recall(_));
        if computed && readers[index] > 0 && !fuser.swallowed[index] {
            steps.push(Step {
                value: Value(index),
                subprogram,
                form: fuser.form(node, subprogram),
            });
        }
    }
    steps.reverse();
    Schedule { steps, live: readers.iter().map(|&count| count > 0).collect() }
}

fn count_readers(graph: &Graph) -> Vec<usize> {
    let mut readers = vec![0; graph.nodes.len()];
    let mut pending: Vec<Value> = graph.stores.iter().map(|store| store.value).collect();
    while let Some(value) = pending.pop() {
        readers[value.0] += 1;
        if readers[value.0] == 1 {
            let node = graph.node(value);
            pending.extend(node.operands());
            if let Node::Recall(cell) = node {
                pending.extend(graph.cells[cell.0].next);
            }
        }
    }
    readers
}

struct Fuser<'a> {
    graph: &'a Graph,
    readers: &'a [usize],
    swallowed: Vec<bool>,
}

impl Fuser<'_> {
    fn form(&mut self, node: Node, subprogram: Subprogram) -> Form {
        use Node::{Constant, Grid, Limit, Line, Load, Locate, Recall, Travel};
        let fused = match node {
            Node::Binary(Binary::Add, left, right) => Some(self.sum(vec![left, right], subprogram)),
            Node::Binary(Binary::Multiply, left, right) => {
                [(left, right), (right, left)].into_iter().find_map(|(inner, other)| {
                    let (a, b) = self.swallow(inner, Binary::Multiply, subprogram)?;
                    Some(Form::Product([a, b, other]))
                })
            }
            Node::Select(condition, then, otherwise) => self
                .swallow(condition, Binary::Less, subprogram)
                .map(|(left, right)| Form::SelectLess([left, right, then, otherwise])),
            Node::Unary(..) | Node::Binary(..) => None,
            Constant(_) | Load(..) | Recall(_) | Limit(..) | Locate(..) | Line(..) | Grid(..)
            | Travel(..) => None,
        };
        fused.unwrap_or(Form::Plain)
    }

    fn sum(&mut self, mut pending: Vec<Value>, subprogram: Subprogram) -> Form {
        let mut terms = Vec::new();
        while let Some(value) = pending.pop() {
            if let Some((left, right)) = self.swallow(value, Binary::Add, subprogram) {
                pending.extend([left, right]);
            } else if let Some((left, right)) = self.swallow(value, Binary::Multiply, subprogram) {
                terms.push((left, Some(right)));
            } else {
                terms.push((value, None));
            }
        }
        Form::Sum(terms)
    }

    fn swallow(
        &mut self,
        value: Value,
        wanted: Binary,
        subprogram: Subprogram,
    ) -> Option<(Value, Value)> {
        let (Node::Binary(operator, left, right), made_in) = self.graph.nodes[value.0] else {
            return None;
        };
        let fits = operator == wanted && made_in == subprogram && self.readers[value.0] == 1;
        self.swallowed[value.0] |= fits;
        fits.then_some((left, right))
    }
}
