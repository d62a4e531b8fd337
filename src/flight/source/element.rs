//! An XML element that knows where it was written, and whether the loader has looked at it.

use std::cell::Cell;
use std::rc::Rc;

use super::Quantity;
use crate::geo::Vec3;
use crate::problem::Problem;

pub struct Source {
    pub label: String,
    pub text: String,
}

pub struct Element {
    pub name: String,
    pub(super) text: String,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
    source: Rc<Source>,
    offset: usize,
    /// It was written inside a section that also names a file.
    is_beside_a_file: bool,
    /// What the loader never asks for is what it does not support.
    visited: Cell<bool>,
}

impl Element {
    pub(super) fn new(node: roxmltree::Node<'_, '_>, source: &Rc<Source>) -> Self {
        let attributes = node.attributes().map(|it| (it.name().into(), it.value().trim().into()));
        Self {
            name: node.tag_name().name().into(),
            text: String::new(),
            attributes: attributes.collect(),
            children: Vec::new(),
            source: Rc::clone(source),
            offset: node.range().start,
            is_beside_a_file: false,
            visited: Cell::new(false),
        }
    }

    pub(super) fn adopt(&mut self, child: Self) {
        self.children.push(child);
    }

    /// An engine or thruster gains its file as a child. A section gains the file's contents,
    /// after its own.
    pub(super) fn merge(&mut self, included: Self) -> Result<(), Problem> {
        if matches!(self.name.as_str(), "engine" | "thruster") {
            self.children.push(included);
        } else if included.name == self.name {
            self.attributes.extend(included.attributes);
            self.children.iter_mut().for_each(|child| child.is_beside_a_file = true);
            self.children.extend(included.children);
        } else {
            let (wanted, found) = (&self.name, &included.name);
            return Err(included.problem(format!("expected <{wanted}> here, but found <{found}>")));
        }
        Ok(())
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(&self.source.label, message).at_offset(&self.source.text, self.offset)
    }

    pub fn is_beside_a_file(&self) -> bool {
        self.is_beside_a_file
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, value)| key == name && !value.is_empty());
        found.map(|(_, value)| value.as_str())
    }

    pub fn required_attribute(&self, name: &str) -> Result<&str, Problem> {
        self.attribute(name)
            .ok_or_else(|| self.problem(format!("<{}> needs a `{name}` attribute", self.name)))
    }

    pub fn number_attribute(&self, name: &str) -> Result<Option<f64>, Problem> {
        self.attribute(name).map(|text| self.parse(text)).transpose()
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().inspect(|child| child.visited.set(true))
    }

    /// The children, without counting them as supported.
    pub fn peek(&self) -> impl Iterator<Item = &Self> {
        self.children.iter()
    }

    /// The last `<location>` of this name. As in JSBSim, any earlier one has no effect.
    pub fn location(&self, name: &str) -> Option<&Self> {
        self.all("location").for_each(Self::dismiss);
        self.all("location").filter(|location| location.attribute("name") == Some(name)).last()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        let named = self.children.iter().filter(move |child| child.name == name);
        named.inspect(|child| child.visited.set(true))
    }

    /// The first child of this name. As in JSBSim, any later one has no effect.
    pub fn child(&self, name: &str) -> Option<&Self> {
        let mut named = self.children.iter().filter(|child| child.name == name);
        let first = named.next()?;
        first.visited.set(true);
        named.for_each(Self::dismiss);
        Some(first)
    }

    pub fn required(&self, name: &str) -> Result<&Self, Problem> {
        self.child(name).ok_or_else(|| self.problem(format!("<{}> needs a <{name}>", self.name)))
    }

    pub fn parse(&self, text: &str) -> Result<f64, Problem> {
        parse_number(text).ok_or_else(|| {
            let shown: String = text.chars().take(40).collect();
            self.problem(format!("<{}> needs a number, not `{shown}`", self.name))
        })
    }

    pub fn number(&self) -> Result<f64, Problem> {
        self.parse(self.text())
    }

    pub fn number_or(&self, child: &str, default: f64) -> Result<f64, Problem> {
        self.child(child).map_or(Ok(default), Self::number)
    }

    /// This element's number, converted from its `unit` attribute.
    pub fn measure(&self, quantity: Quantity) -> Result<f64, Problem> {
        Ok(self.number()? * quantity.factor(self)?)
    }

    pub fn measure_or(&self, child: &str, unit: Quantity, default: f64) -> Result<f64, Problem> {
        self.child(child).map_or(Ok(default), |child| child.measure(unit))
    }

    /// `x y z` or `roll pitch yaw`; a missing one is zero.
    pub fn triplet(&self, quantity: Quantity) -> Result<Vec3, Problem> {
        let part = |axis, angle| match self.child(axis) {
            Some(child) => child.number(),
            None => self.number_or(angle, 0.0),
        };
        let parts = Vec3::new(part("x", "roll")?, part("y", "pitch")?, part("z", "yaw")?);
        Ok(parts * quantity.factor(self)?)
    }

    /// Roughly its elements and numbers, with all that it holds.
    pub fn size(&self) -> usize {
        1 + self.text().len() / 8 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// Accepts children that have no bearing on flight.
    pub fn allow(&self, names: &[&str]) {
        self.children.iter().filter(|it| names.contains(&it.name.as_str())).for_each(Self::dismiss);
    }

    /// Excuses this element and all within it from being reported as unsupported.
    pub fn dismiss(&self) {
        self.visited.set(true);
        self.children.iter().for_each(Self::dismiss);
    }

    /// Every element that the loader passed over, each with its parent.
    pub fn unvisited<'a>(&'a self, found: &mut Vec<(&'a Self, &'a Self)>) {
        for child in &self.children {
            if child.visited.get() { child.unvisited(found) } else { found.push((child, self)) }
        }
    }
}

pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
