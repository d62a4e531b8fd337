//! A first pass over the sections, in the order in which JSBSim loads them. It settles each
//! property's first value, and finds which properties the files set.

use std::ptr;

use super::{Scope, names};
use crate::flight::loader::{Loaded, builtin};
use crate::flight::source::Element;

impl<'a> Scope<'a> {
    pub fn survey(&mut self, section: &'a Element) -> Loaded<()> {
        let (overrides, declarations): (Vec<_>, Vec<_>) =
            section.all("property").partition(|declaration| declaration.is_beside_a_file());
        for declaration in declarations {
            // The first to make a property gives it its value.
            if !self.exists(declaration.text()) {
                self.property(declaration.text()).initial = first_value(declaration)?;
            }
            self.admit(declaration.text());
        }
        for declaration in overrides {
            self.overrule(declaration.text(), first_value(declaration)?);
        }
        self.survey_within(section);
        Ok(())
    }

    fn survey_within(&mut self, parent: &'a Element) {
        for element in parent.peek() {
            let name = element.attribute("name");
            match (parent.name.as_str(), element.name.as_str(), name) {
                (_, "function", _) if is_never_loaded(element) => {
                    let name = self.canonical(&names::of_function(name.unwrap_or_default()));
                    self.unloaded.insert(name);
                    continue;
                }
                (_, "function", Some(name)) if element.attribute("type") == Some("template") => {
                    self.templates.entry(name.to_owned()).or_insert(element);
                    continue;
                }
                // An engine is surveyed on its own, when its number is known.
                (_, "turbine_engine", _) => continue,
                ("channel", kind, Some(name)) => {
                    let name = names::of_component(name);
                    self.will_set(&name);
                    self.reset_switches(kind, &name);
                }
                (_, "function" | "table" | "t", Some(name)) => {
                    let name = names::of_function(name);
                    self.will_set(&name);
                    self.property(&name).is_computed = true;
                }
                (_, "output", _) | ("case", "property", _) => self.will_set(element.text()),
                _ => {}
            }
            match element.attribute("copyto") {
                Some(target) if self.exists(target) => self.will_set(target),
                Some(_) => self.idle_copies.push(element),
                None => {}
            }
            self.survey_within(element);
        }
    }

    /// As JSBSim would find it now, perhaps only as the parent of another.
    fn exists(&self, name: &str) -> bool {
        let name = self.canonical(name);
        let below = format!("{name}/");
        let mut children = self.properties.range(below.clone()..);
        self.properties.get(&name).is_some_and(|it| it.exists)
            || children.next().is_some_and(|(child, it)| it.exists && child.starts_with(&below))
            || builtin::names().any(|known| known == name)
    }

    /// A component makes its own failure switches, whatever was declared of them.
    fn reset_switches(&mut self, kind: &str, component: &str) {
        let switches: &[&str] = match kind {
            "actuator" => &["zero", "hardover", "stuck"],
            "sensor" | "accelerometer" | "gyro" => &["low", "high", "stuck"],
            _ => &[],
        };
        for switch in switches {
            self.declare(&format!("{component}/malfunction/fail_{switch}"), 0.0);
        }
    }

    fn will_set(&mut self, name: &str) {
        let property = self.property(name);
        (property.exists, property.is_target) = (true, true);
    }

    /// A value written beside a `file` attribute replaces any other.
    fn overrule(&mut self, name: &str, value: f64) {
        self.admit(name);
        let property = self.property(name);
        (property.initial, property.is_overruled) = (value, true);
        let slot = property.slot.filter(|slot| slot.writable).map(|slot| slot.register);
        if let Some(register) =
            slot.or(builtin::command(&self.canonical(name)).map(|it| it.register()))
        {
            self.graph.set_first_value(register, value);
        }
    }

    /// JSBSim drops a `copyto` whose property has not been made yet.
    pub fn copy_target(&self, function: &'a Element) -> Option<&'a str> {
        let is_idle = self.idle_copies.iter().any(|&idle| ptr::eq(idle, function));
        function.attribute("copyto").filter(|_| !is_idle)
    }
}

/// Where a section names a file, JSBSim takes its opening functions from that file alone.
pub fn is_never_loaded(function: &Element) -> bool {
    function.is_beside_a_file() && function.attribute("type") != Some("post")
}

fn first_value(declaration: &Element) -> Loaded<f64> {
    Ok(declaration.number_attribute("value")?.unwrap_or(0.0))
}
