//! The kinds of property that the loader makes before any file's function is read.

use std::rc::Rc;

use super::{Scope, Slot};
use crate::flight::program::{Register, Subprogram, Value};
use crate::geo::Vec3;

/// Stands in a property that acts whenever it is set, whatever the value.
const NEVER_SET: f64 = -9999.0;

impl<'a> Scope<'a> {
    /// A property that holds `initial` until something writes it.
    pub fn declare(&mut self, name: &str, initial: f64) {
        let property = self.property(name);
        (property.defined, property.exists, property.initial) = (true, true, initial);
    }

    /// As `declare`, for a property that may have been given a first value already.
    pub fn admit(&mut self, name: &str) {
        let property = self.property(name);
        (property.defined, property.exists) = (true, true);
    }

    /// A property that Talkon cannot let change.
    pub fn fix(&mut self, name: &str, value: f64, because: &'static str) {
        self.declare(name, value);
        self.property(name).fixed = Some((value, because));
    }

    /// As `fix`, for one that JSBSim obeys as soon as a file makes it.
    pub fn forbid(&mut self, name: &str, because: &'static str) {
        let property = self.property(name);
        (property.initial, property.fixed) = (NEVER_SET, Some((NEVER_SET, because)));
    }

    /// A property that files can read and not set, though a user may give it a value. It costs
    /// nothing unless it is read.
    pub fn offer(&mut self, name: &str, formula: impl Fn(&mut Self) -> Value + 'a) {
        self.declare(name, 0.0);
        let property = self.property(name);
        property.formula = Some(Rc::new(formula));
        property.is_computed = true;
    }

    pub fn offer_constant(&mut self, name: &str, number: f64) {
        self.offer(name, move |scope| scope.graph.constant(number));
    }

    /// Makes a property read a register, wherever nothing has written the property in this step.
    pub fn show(&mut self, name: &str, register: Register, written_after: Subprogram) {
        self.property(name).formula =
            Some(Rc::new(move |scope| scope.graph.load(register, Some(written_after))));
    }

    /// From here on, JSBSim ignores a component that writes it.
    pub fn protect(&mut self, name: &str) {
        self.property(name).is_computed = true;
    }

    pub fn declare_vector(&mut self, names: &[String; 3], initial: Vec3) {
        names.iter().zip(initial.iter()).for_each(|(name, &part)| self.declare(name, part));
    }

    /// A property that is `value` at the start of every step.
    pub fn define(&mut self, name: &str, value: Value) {
        let property = self.property(name);
        (property.defined, property.exists, property.value) = (true, true, Some(value));
    }

    pub fn define_constant(&mut self, name: &str, number: f64) {
        let value = self.graph.constant(number);
        self.define(name, value);
        self.protect(name);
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
        (property.defined, property.exists) = (true, true);
        property.slot = Some(Slot { register, written_after, writable: false });
        register
    }

    /// As `share`, but the systems may write it too.
    pub fn share_writable(&mut self, name: &str, initial: f64) -> Register {
        let register = self.share(name, initial, Some(Subprogram::Systems));
        self.property(name).slot.iter_mut().for_each(|slot| slot.writable = true);
        register
    }
}
