//! JSBSim's property tree, resolved at load. A property that is read before it is written in a
//! step becomes a cell, which carries it over from the step before.

mod declaring;
mod finish;
mod memory;
pub mod names;
mod survey;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use survey::is_never_loaded;

use super::{Loaded, builtin, fixed, management};
use crate::flight::physics::Signal;
use crate::flight::program::{Cell, Graph, Register, Subprogram, Unary, Value};
use crate::flight::source::{Element, parse_number};
use crate::problem::Problem;

type Formula<'a> = Rc<dyn Fn(&mut Scope<'a>) -> Value + 'a>;

#[derive(Default)]
struct Property<'a> {
    /// Its latest value in this step.
    value: Option<Value>,
    cell: Option<Cell>,
    initial: f64,
    /// Where the physics keeps it, if it does.
    slot: Option<Slot>,
    /// Worked out afresh wherever it is read, and nowhere if it is not.
    formula: Option<Formula<'a>>,
    /// The value that it must keep, if it must, and why.
    fixed: Option<(f64, &'static str)>,
    defined: bool,
    /// JSBSim would have made it by this point of the survey.
    exists: bool,
    /// Something in the files sets it, sooner or later in a step.
    is_target: bool,
    is_overruled: bool,
    /// A function or the physics gives it its value, and JSBSim ignores a component that would.
    is_computed: bool,
    first_reader: Option<&'a Element>,
    first_writer: Option<&'a Element>,
    written: bool,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub register: Register,
    pub written_after: Option<Subprogram>,
    pub writable: bool,
}

pub struct Scope<'a> {
    pub graph: Graph,
    pub problems: Vec<Problem>,
    pub step_s: f64,
    /// Longer within a channel that does not run at every step.
    pub channel_step_s: f64,
    /// While this is set, writes and memories take effect only in steps when it is not zero.
    pub gate: Option<Value>,
    /// What `#` stands for in a property's name.
    pub engine: Option<usize>,
    pub engines: usize,
    /// What `#` alone stands for, within a template function.
    pub argument: Option<Value>,
    pub templates: BTreeMap<String, &'a Element>,
    /// The template functions that are being applied, one within another.
    pub applying: Vec<&'a str>,
    /// The size of all that have been applied, which folding can hide from the graph's.
    applied_size: usize,
    pub random_draws: u32,
    /// The names of functions that JSBSim passes over.
    unloaded: BTreeSet<String>,
    idle_copies: Vec<&'a Element>,
    properties: BTreeMap<String, Property<'a>>,
    given: BTreeMap<String, f64>,
}

impl<'a> Scope<'a> {
    pub fn new(step_s: f64, given: &BTreeMap<String, f64>) -> Self {
        let mut scope = Self {
            graph: Graph::new(Signal::COUNT),
            problems: Vec::new(),
            step_s,
            channel_step_s: step_s,
            gate: None,
            engine: None,
            engines: 0,
            argument: None,
            templates: BTreeMap::new(),
            applying: Vec::new(),
            applied_size: 0,
            random_draws: 0,
            unloaded: BTreeSet::new(),
            idle_copies: Vec::new(),
            properties: BTreeMap::new(),
            given: BTreeMap::new(),
        };
        scope.given = given.iter().map(|(name, &value)| (scope.canonical(name), value)).collect();
        builtin::declare_storage(&mut scope);
        fixed::declare(&mut scope);
        scope
    }

    fn canonical(&self, name: &str) -> String {
        names::canonical(name, self.engine)
    }

    fn property(&mut self, name: &str) -> &mut Property<'a> {
        self.properties.entry(self.canonical(name)).or_default()
    }

    /// The first value of a property, if a file or the user gave it a positive one.
    pub fn declared(&mut self, name: &str) -> Option<f64> {
        self.property(name).defined = true;
        let initial = self.property(name).initial;
        Some(self.given.get(name).copied().unwrap_or(initial)).filter(|&value| value > 0.0)
    }

    pub fn is_written(&mut self, name: &str) -> bool {
        self.property(name).written
    }

    /// Whether anything in the files sets it.
    pub fn is_target(&mut self, name: &str) -> bool {
        self.property(name).is_target
    }

    /// Whether the files or the user may give it another value than its usual one.
    pub fn is_steered(&mut self, name: &str) -> bool {
        let is_given = self.given.contains_key(&self.canonical(name));
        let property = self.property(name);
        property.is_target || property.is_overruled || is_given
    }

    pub fn steered(&mut self, name: &str) -> Option<Value> {
        self.is_steered(name).then(|| self.get(name))
    }

    /// The value that it has before the first step.
    pub fn first_value(&mut self, name: &str) -> Option<f64> {
        let given = self.given.get(&self.canonical(name)).copied();
        let property = self.property(name);
        given.or(property.exists.then_some(property.initial))
    }

    /// With no component to move it, the gear is wherever its lever says.
    pub fn gear_follows_its_lever_unless_driven(&mut self) {
        const POSITION: &str = "gear/gear-pos-norm";
        if !self.is_target(POSITION) {
            let lever = self.signal(Signal::Gear);
            self.define(POSITION, lever);
        }
    }

    pub fn signal(&mut self, signal: Signal) -> Value {
        self.graph.load(signal.register(), signal.written_after())
    }

    /// Reads a property that is known to exist.
    pub fn get(&mut self, name: &str) -> Value {
        let name = self.canonical(name);
        let property = self.properties.entry(name.clone()).or_default();
        if let Some(value) = property.value {
            return value;
        }
        if let Some(formula) = property.formula.clone().filter(|_| !self.given.contains_key(&name))
        {
            return formula(self);
        }
        if let Some(slot) = property.slot {
            return self.graph.load(slot.register, slot.written_after);
        }
        if let Some(value) = builtin::read(self, &name) {
            self.property(&name).defined = true;
            return value;
        }
        let cell = self.property(&name).cell.unwrap_or_else(|| self.graph.cell(0.0));
        self.property(&name).cell = Some(cell);
        self.graph.recall(cell)
    }

    /// Reads a property that a file names, perhaps with a minus sign before it.
    pub fn read(&mut self, written: &str, reader: &'a Element) -> Loaded<Value> {
        let (sign, name) = written.strip_prefix('-').map_or((1.0, written), |name| (-1.0, name));
        self.check_name(name, reader)?;
        self.property(name).first_reader.get_or_insert(reader);
        let value = self.get(name);
        Ok(self.graph.scale(value, sign))
    }

    /// A number or a property.
    pub fn parameter(&mut self, written: &str, reader: &'a Element) -> Loaded<Value> {
        match parse_number(written) {
            Some(number) => Ok(self.graph.constant(number)),
            None => self.read(written, reader),
        }
    }

    pub fn child_or(&mut self, parent: &'a Element, name: &str, default: f64) -> Loaded<Value> {
        match parent.child(name) {
            Some(child) => self.parameter(child.text(), child),
            None => Ok(self.graph.constant(default)),
        }
    }

    pub fn child(&mut self, parent: &'a Element, name: &str) -> Loaded<Value> {
        let child = parent.required(name)?;
        self.parameter(child.text(), child)
    }

    fn check_name(&self, name: &str, at: &Element) -> Loaded<()> {
        self.check_size(at)?;
        let begins_well =
            name.starts_with(|first: char| first.is_alphabetic() || "/_".contains(first));
        let begins_well = begins_well || name.starts_with("./") || name.starts_with("../");
        if begins_well && !name.contains(char::is_whitespace) {
            return Ok(());
        }
        let shown: String = name.chars().take(60).collect();
        Err(at.problem(format!("<{}> needs a number or a property, not `{shown}`", at.name)))
    }

    /// Sets a property from a component.
    pub fn write(&mut self, name: &str, value: Value, writer: &'a Element) -> Loaded<()> {
        if self.property(name).is_computed { Ok(()) } else { self.compute(name, value, writer) }
    }

    /// Sets a property from the function that it is named for.
    pub fn compute(&mut self, name: &str, value: Value, writer: &'a Element) -> Loaded<()> {
        self.check_name(name, writer)?;
        let name = self.canonical(name);
        self.property(&name).first_writer.get_or_insert(writer);
        let read_only = match self.property(&name).slot {
            Some(slot) => !slot.writable || self.graph.subprogram() != Subprogram::Systems,
            None => builtin::is_read_only(&name),
        };
        if read_only {
            return Err(
                writer.problem(format!("`{name}` comes from the physics and cannot be set"))
            );
        }
        if let Some((stem, radians)) = builtin::surface_view(self, &name, value) {
            let magnitude = self.graph.unary(Unary::Abs, radians);
            let degrees = self.graph.scale(radians, 1f64.to_degrees());
            self.assign(&format!("fcs/mag-{stem}-pos-rad"), magnitude);
            if name.ends_with("rad") {
                self.assign(&format!("fcs/{stem}-pos-deg"), degrees);
            } else {
                self.assign(&format!("fcs/{stem}-pos-rad"), radians);
            }
        }
        management::relay(&name, value, self);
        self.assign(&name, value);
        Ok(())
    }

    pub fn assign(&mut self, name: &str, mut value: Value) {
        if let Some(gate) = self.gate {
            let before = self.get(name);
            value = self.graph.select(gate, value, before);
        }
        self.define(name, value);
        self.property(name).written = true;
    }

    /// The value of a plain property that nothing sets.
    fn unchanging(&mut self, name: &str) -> Option<Value> {
        let is_steered = self.is_steered(name);
        let it = self.property(name);
        let is_plain = it.exists && it.value.is_none() && it.slot.is_none() && it.formula.is_none();
        let initial = it.initial;
        (is_plain && !is_steered).then(|| self.graph.constant(initial))
    }

    /// Lets the formulas that read it fold it into their coefficients, if nothing sets it.
    pub fn freeze_unless_steered(&mut self, name: &str) {
        if let Some(value) = self.unchanging(name) {
            self.define(name, value);
        }
    }

    pub fn output(&mut self, name: &str) -> Register {
        // Equal constants share a register, which keeps an aircraft's state small.
        let value = self.unchanging(name).unwrap_or_else(|| self.get(name));
        self.graph.output(value)
    }

    pub fn output_vector(&mut self, names: &[String; 3]) -> [Register; 3] {
        names.each_ref().map(|name| self.output(name))
    }

    /// A surface's normalised position if the file gives one, or else its lever's.
    pub fn gauge(&mut self, surface: &str) -> Register {
        let position = format!("fcs/{surface}-pos-norm");
        let name =
            if self.is_written(&position) { position } else { format!("fcs/{surface}-cmd-norm") };
        self.output(&name)
    }

    /// Hands the physics whatever the systems have written to its registers.
    pub fn store_slots(&mut self) {
        for property in self.properties.values_mut() {
            if let Some(slot) = property.slot
                && let Some(value) = property.value.take()
            {
                self.graph.store(slot.register, value);
            }
        }
    }
}
