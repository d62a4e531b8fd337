//! Sums of products, with their common factors taken out. An aerodynamic axis multiplies
//! every term by dynamic pressure and wing area; this does it once.

use std::collections::BTreeMap;

use super::graph::{Graph, Node, Value};

/// Longer sums are factored in pieces, which bounds the time and the recursion.
const TERMS_AT_ONCE: usize = 64;

/// The factors of one term.
pub type Product = Vec<Value>;

struct Term {
    coefficient: f64,
    factors: Vec<Value>,
}

impl Graph {
    pub fn sum_of_products(&mut self, products: &[Product]) -> Value {
        let zero = self.constant(0.0);
        products.chunks(TERMS_AT_ONCE).fold(zero, |sum, products| {
            let terms = products.iter().map(|product| self.term(product));
            let terms = terms.filter(|term| term.coefficient != 0.0).collect();
            let part = self.factored(terms, 0);
            self.add(sum, part)
        })
    }

    fn term(&self, product: &[Value]) -> Term {
        let constants = product.iter().filter_map(|&factor| self.as_constant(factor));
        let varying = product.iter().filter(|&&factor| self.as_constant(factor).is_none());
        Term { coefficient: constants.product(), factors: varying.copied().collect() }
    }

    fn factored(&mut self, mut terms: Vec<Term>, depth: usize) -> Value {
        let mut sum = self.constant(0.0);
        while let Some(common) = commonest_factor(&terms).filter(|_| depth < 8) {
            let mut sharing: Vec<Term> =
                terms.extract_if(.., |term| term.factors.contains(&common)).collect();
            for term in &mut sharing {
                if let Some(index) = term.factors.iter().position(|&factor| factor == common) {
                    term.factors.remove(index);
                }
            }
            let rest = self.factored(sharing, depth + 1);
            let part = self.multiply(common, rest);
            sum = self.add(sum, part);
        }
        terms.into_iter().fold(sum, |sum, term| {
            let part = self.product(term);
            self.add(sum, part)
        })
    }

    /// The coefficient goes into a table's numbers if the term has a table.
    fn product(&mut self, Term { mut coefficient, mut factors }: Term) -> Value {
        for factor in factors.iter_mut().rev() {
            if coefficient != 1.0
                && let Some(scaled) = self.scaled_table(*factor, coefficient)
            {
                (*factor, coefficient) = (scaled, 1.0);
            }
        }
        let coefficient = self.constant(coefficient);
        factors.into_iter().fold(coefficient, |product, factor| self.multiply(product, factor))
    }

    fn scaled_table(&mut self, table: Value, factor: f64) -> Option<Value> {
        let node = self.node(table);
        let (Node::Line(values, _) | Node::Grid(values, ..)) = node else { return None };
        // A big table that many terms read is not worth a copy for each.
        if self.array(values).len() > 1000 {
            return None;
        }
        let scaled: Vec<f64> = self.array(values).iter().map(|value| value * factor).collect();
        let scaled = self.intern(&scaled);
        Some(self.insert(if let Node::Grid(_, row, column) = node {
            Node::Grid(scaled, row, column)
        } else {
            Node::Line(scaled, node.operands()[0])
        }))
    }
}

fn commonest_factor(terms: &[Term]) -> Option<Value> {
    let mut counts = BTreeMap::new();
    for (index, term) in terms.iter().enumerate() {
        for &factor in &term.factors {
            let (count, counted_in) = counts.entry(factor).or_insert((0, usize::MAX));
            *count += usize::from(*counted_in != index);
            *counted_in = index;
        }
    }
    let (factor, (count, _)) = counts.into_iter().max_by_key(|&(_, (count, _))| count)?;
    (count > 1).then_some(factor)
}
