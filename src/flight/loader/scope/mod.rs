//! JSBSim's property tree, resolved at load. A property that is read before it is written in a
//! step becomes a cell, which carries it over from the step before.

mod finish;

use std::collections::BTreeMap;

use super::{CONTROL_SECTIONS, Loaded, builtin};
use crate::flight::physics::Signal;
use crate::flight::program::{Cell, Graph, Register, Subprogram, Unary, Value};
use crate::flight::source::{Element, parse_number};
use crate::geo::Vec3;
use crate::problem::Problem;

#[derive(Default)]
struct Property<'a> {
    /// Its latest value in this step.
    value: Option<Value>,
    cell: Option<Cell>,
    initial: f64,
    /// Where the physics keeps it, if it does.
    slot: Option<Slot>,
    defined: bool,
    written: bool,
    first_reader: Option<&'a Element>,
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
    /// While this is set, writes and memories take effect only in steps when it is not zero.
    pub gate: Option<Value>,
    /// What `#` stands for in a property's name.
    pub engine: Option<usize>,
    pub random_draws: u32,
    properties: BTreeMap<String, Property<'a>>,
    given: BTreeMap<String, f64>,
}

impl<'a> Scope<'a> {
    pub fn new(step_s: f64, given: &BTreeMap<String, f64>) -> Self {
        let mut scope = Self {
            graph: Graph::new(Signal::COUNT),
            problems: Vec::new(),
            step_s,
            gate: None,
            engine: None,
            random_draws: 0,
            properties: BTreeMap::new(),
            given: BTreeMap::new(),
        };
        scope.given = given.iter().map(|(name, &value)| (scope.canonical(name), value)).collect();
        builtin::declare_storage(&mut scope);
        scope
    }

    /// JSBSim's own properties lie under `/fdm/jsbsim/`, and an index of 0 may be left out.
    fn canonical(&self, name: &str) -> String {
        let name = name.trim().trim_start_matches("/fdm/jsbsim/").trim_start_matches('/');
        let index = self.engine.map_or("#".into(), |index| index.to_string());
        name.replace('#', &index).replace("[0]", "")
    }

    fn property(&mut self, name: &str) -> &mut Property<'a> {
        self.properties.entry(self.canonical(name)).or_default()
    }

    /// A property that holds `initial` until something writes it.
    pub fn declare(&mut self, name: &str, initial: f64) {
        let property = self.property(name);
        (property.defined, property.initial) = (true, initial);
    }

    pub fn declare_vector(&mut self, names: &[String; 3], initial: Vec3) {
        names.iter().zip(initial.iter()).for_each(|(name, &part)| self.declare(name, part));
    }

    /// A property that is `value` at the start of every step.
    pub fn define(&mut self, name: &str, value: Value) {
        let property = self.property(name);
        (property.defined, property.value) = (true, Some(value));
    }

    pub fn define_constant(&mut self, name: &str, number: f64) {
        let value = self.graph.constant(number);
        self.define(name, value);
    }

    /// A property that the physics keeps in a register, and changes after the given subprogram.
    pub fn share(
        &mut self,
        name: &str,
        initial: f64,
        written_after: Option<Subprogram>,
    ) -> Register {
        let register = self.graph.register(initial);
        let property = self.property(name);
        property.defined = true;
        property.slot = Some(Slot { register, written_after, writable: false });
        register
    }

    /// As `share`, but the systems may write it too.
    pub fn share_writable(&mut self, name: &str, initial: f64) -> Register {
        let register = self.share(name, initial, Some(Subprogram::Systems));
        self.property(name).slot.iter_mut().for_each(|slot| slot.writable = true);
        register
    }

    pub fn declare_all(&mut self, section: &Element) -> Loaded<()> {
        for declaration in section.all("property") {
            let property = self.property(declaration.text());
            property.defined = true;
            if let Some(initial) = declaration.number_attribute("value")? {
                property.initial = initial;
                if let Some(slot) = property.slot {
                    self.graph.set_first_value(slot.register, initial);
                }
            }
        }
        Ok(())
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

    /// With no component to move it, the gear is wherever its lever says.
    pub fn gear_follows_its_lever_unless_driven(&mut self, root: &Element) {
        const POSITION: &str = "gear/gear-pos-norm";
        let mut targets = CONTROL_SECTIONS.iter().flat_map(|name| root.all(name));
        if !targets.any(|section| section.writes(&|text| self.canonical(text) == POSITION)) {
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
        if begins_well && !name.contains(char::is_whitespace) {
            return Ok(());
        }
        let shown: String = name.chars().take(60).collect();
        Err(at.problem(format!("<{}> needs a number or a property, not `{shown}`", at.name)))
    }

    pub fn write(&mut self, name: &str, value: Value, writer: &Element) -> Loaded<()> {
        self.check_name(name, writer)?;
        let name = self.canonical(name);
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
        self.assign(&name, value);
        Ok(())
    }

    fn assign(&mut self, name: &str, mut value: Value) {
        if let Some(gate) = self.gate {
            let before = self.get(name);
            value = self.graph.select(gate, value, before);
        }
        self.define(name, value);
        self.property(name).written = true;
    }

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

    /// `settled` while a trim is sought, and `moving` in flight.
    pub fn unless_trimming(&mut self, settled: Value, moving: Value) -> Value {
        let trimming = self.signal(Signal::Trimming);
        self.graph.select(trimming, settled, moving)
    }

    pub fn output(&mut self, name: &str) -> Register {
        let value = self.get(name);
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
