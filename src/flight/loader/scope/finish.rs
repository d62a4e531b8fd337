//! Gathers the problems of a load, and compiles the graph if there are none.

use std::mem;

use super::{Property, Scope, names};
use crate::flight::loader::{Loaded, builtin};
use crate::flight::program::{Cell, Program};
use crate::flight::source::Element;
use crate::problem::{Problem, Problems};

const MAX_OPERATIONS: usize = 60_000;
const MAX_APPLIED_SIZE: usize = 10 * MAX_OPERATIONS;
const MAX_PROBLEMS: usize = 200;

/// A property that must keep its usual value, and that something may change.
struct Fixed {
    name: String,
    because: &'static str,
    cell: Cell,
    starts_changed: bool,
}

impl Scope<'_> {
    /// Keeps a problem and carries on, so that one pass reports them all.
    pub fn note(&mut self, element: &Element, outcome: Loaded<()>) {
        if let Err(problem) = outcome {
            element.dismiss();
            if self.problems.last().is_none_or(|last| *last != problem) {
                self.problems.push(problem);
            }
        }
    }

    /// Whether it is pointless to read on.
    pub fn is_overwhelmed(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS || self.graph.size() > MAX_OPERATIONS
    }

    pub fn spend_on_template(&mut self, template: &Element, at: &Element) -> Loaded<()> {
        self.applied_size += template.size();
        if self.applied_size > MAX_APPLIED_SIZE { Err(too_large(at)) } else { Ok(()) }
    }

    pub(super) fn check_size(&self, at: &Element) -> Loaded<()> {
        if self.graph.size() > MAX_OPERATIONS { Err(too_large(at)) } else { Ok(()) }
    }

    pub fn finish(&mut self, root: &Element) -> Result<Program, Problems> {
        self.check_size(root)?;
        // A component that failed to load has not defined its outputs.
        if self.problems.is_empty() {
            self.move_given_to_twins();
            self.check_given(root);
            self.report_undefined();
        }
        if !self.problems.is_empty() {
            return Err(Problems(mem::take(&mut self.problems)));
        }
        let fixed = self.cells_to_keep_fixed();
        for (name, property) in &self.properties {
            let Some(cell) = property.cell else { continue };
            self.graph.set_initial(cell, self.given.get(name).copied().unwrap_or(property.initial));
            if let Some(value) = property.value {
                self.graph.remember(cell, value);
            }
        }
        let cells: Vec<Cell> = fixed.iter().map(|fixed| fixed.cell).collect();
        let idle = self.graph.fold_idle_cells(&cells);
        let changed = fixed.iter().zip(idle).filter(|(fixed, idle)| !idle || fixed.starts_changed);
        let problems: Vec<Problem> = changed.map(|(fixed, _)| self.refuse(fixed, root)).collect();
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        mem::take(&mut self.graph).compile().ok_or_else(|| too_large(root).into())
    }

    fn cells_to_keep_fixed(&mut self) -> Vec<Fixed> {
        let mut fixed = Vec::new();
        for (name, property) in &mut self.properties {
            let Some((usual, because)) = property.fixed else { continue };
            let first = self.given.get(name).copied().unwrap_or(property.initial);
            if property.written || first != usual {
                let cell = *property.cell.get_or_insert_with(|| self.graph.cell(0.0));
                fixed.push(Fixed {
                    name: name.clone(),
                    because,
                    cell,
                    starts_changed: first != usual,
                });
            }
        }
        fixed
    }

    fn refuse(&self, Fixed { name, because, .. }: &Fixed, root: &Element) -> Problem {
        let writer = self.properties[name].first_writer.unwrap_or(root);
        let problem = writer.problem(format!("`{name}` cannot be changed: {because}"));
        problem.suggest("take out whatever sets it")
    }

    /// A user may leave out the leading slash, or add one, where that can mean only one property.
    fn move_given_to_twins(&mut self) {
        for name in Vec::from_iter(self.given.keys().cloned()) {
            let twin = names::twin(&name);
            let is_read = |name| self.properties.get(name).is_some_and(|it| it.cell.is_some());
            if !is_read(&name) && is_read(&twin) && !self.given.contains_key(&twin) {
                let value = self.given.remove(&name);
                self.given.extend(value.map(|value| (twin, value)));
            }
        }
    }

    fn check_given(&mut self, root: &Element) {
        let settable =
            |name: &str, it: &Property<'_>| it.cell.is_some() || name.starts_with("limits/");
        for (name, value) in &self.given {
            let problem = if !value.is_finite() {
                root.problem(format!("the value given for `{name}` is not a finite number"))
            } else if self.properties.get(name).is_some_and(|it| settable(name, it)) {
                continue;
            } else if builtin::names().any(|known| known == name) {
                root.problem(format!("a value is given for `{name}`, which comes from the flight"))
                    .suggest("leave it out")
            } else {
                let open =
                    self.properties.iter().filter(|(_, it)| !it.defined && it.cell.is_some());
                root.problem(format!(
                    "a value is given for `{name}`, which the aircraft does not take"
                ))
                .suggest_among(name, open.map(|(name, _)| name.as_str()))
            };
            self.problems.push(problem);
        }
    }

    fn report_undefined(&mut self) {
        let open = self
            .properties
            .iter()
            .filter(|(name, it)| !it.defined && !self.given.contains_key(*name));
        for (name, property) in open.take(MAX_PROBLEMS) {
            let Some(reader) = property.first_reader else { continue };
            let defined = self.properties.iter().filter(|(_, it)| it.defined);
            let mut known =
                builtin::names().chain(defined.take(2000).map(|(name, _)| name.as_str()));
            let advice = match known.find(|known| strsim::osa_distance(known, name) == 1) {
                _ if self.unloaded.contains(name) => {
                    "move its function into the file that its section names; JSBSim reads no other"
                        .into()
                }
                Some(near) => format!("did you mean `{near}`? If not, give the property a value"),
                None => "give the property a value, or declare it in the file".into(),
            };
            let problem = reader.problem(format!("the property `{name}` is never defined"));
            self.problems.push(problem.suggest(advice));
        }
    }
}

fn too_large(at: &Element) -> Problem {
    at.problem(format!("an aircraft may take at most {MAX_OPERATIONS} operations a step"))
}
