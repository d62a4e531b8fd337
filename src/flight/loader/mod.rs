//! Turns JSBSim-format XML into a [`FlightModel`], following the order in which JSBSim runs it.

mod actuator;
mod aerodynamics;
mod builtin;
mod channel;
mod commands;
mod component;
mod dynamics;
mod fixed;
mod formulas;
mod fuel;
mod function;
mod ground;
mod instruments;
mod management;
mod mass;
mod propulsion;
mod scope;
mod table;

use std::collections::BTreeMap;

use scope::Scope;

use super::physics::{FlightModel, Gauges, Limits, Planet};
use super::program::Subprogram;
use super::source::{AircraftFiles, Element, SECTIONS};
use crate::geo::TICK_S;
use crate::problem::{Problem, Problems};

type Loaded<T> = Result<T, Problem>;

/// In the order in which JSBSim runs them.
const CONTROL_SECTIONS: [&str; 3] = ["system", "autopilot", "flight_control"];
const MAX_UNSUPPORTED_LISTED: usize = 50;

impl FlightModel {
    /// For 120 steps a second over WGS-84. `given` sets properties that the files never define.
    pub fn compile(files: &AircraftFiles, given: &BTreeMap<String, f64>) -> Result<Self, Problems> {
        Self::compile_for(files, given, TICK_S, Planet::WGS84)
    }

    pub fn compile_for(
        files: &AircraftFiles,
        given: &BTreeMap<String, f64>,
        step_s: f64,
        planet: Planet,
    ) -> Result<Self, Problems> {
        let root = files.tree()?;
        let mut scope = Scope::new(step_s, given);
        match load(&root, &mut scope, planet) {
            Ok(model) => model,
            Err(problem) => Err(Problems(scope.problems.into_iter().chain([problem]).collect())),
        }
    }
}

/// The outer error stopped the loading; the inner ones were gathered on the way.
fn load<'a>(
    root: &'a Element,
    scope: &mut Scope<'a>,
    planet: Planet,
) -> Loaded<Result<FlightModel, Problems>> {
    let metrics = aerodynamics::Metrics::declare(root.required("metrics")?, scope)?;
    let masses = mass::declare(root, scope)?;
    let contacts = ground::declare(root, scope)?;
    let mut engines = propulsion::declare(root, scope, &masses.tanks)?;
    let external = aerodynamics::declare_external(root, scope)?;
    for section in SECTIONS.iter().flat_map(|name| root.all(name)) {
        scope.survey(section)?;
        if section.name == "propulsion" {
            propulsion::survey(&engines, scope)?;
        } else if section.name == "external_reactions" {
            aerodynamics::survey_external(&external, scope)?;
        }
    }
    scope.freeze_unless_steered("metrics/Sw-sqft");
    scope.freeze_unless_steered("atmosphere/P-sl-psf");
    scope.gear_follows_its_lever_unless_driven();
    propulsion::begin(&mut engines, scope);
    ground::begin(&contacts, scope);

    let overwritten = commands::begin(scope);
    channel::run_systems(root, &overwritten, scope);
    let masses = mass::connect(root, masses, scope)?;
    scope.graph.begin(Subprogram::Engines);
    let turbines = propulsion::connect(root, &engines, scope)?;
    scope.graph.begin(Subprogram::Forces);
    let aerodynamics = aerodynamics::connect(root.required("aerodynamics")?, &metrics, scope)?;
    let undercarriage = ground::connect(root, contacts, scope)?;
    let external_loads = aerodynamics::connect_external(root, &external, scope)?;
    let gauges = Gauges {
        gear: scope.output("gear/gear-pos-norm"),
        flaps: scope.gauge("flap"),
        speed_brake: scope.gauge("speedbrake"),
        commands: commands::finish(&overwritten, scope),
    };
    let limits = Limits {
        load_g: scope.declared("limits/load-factor-g"),
        calibrated_kt: scope.declared("limits/vc-kts"),
    };

    report_unsupported(root, &mut scope.problems);
    Ok(scope.finish(root).map(|program| FlightModel {
        name: root.attribute("name").unwrap_or("aircraft").to_owned(),
        step_s: scope.step_s,
        planet,
        program,
        aerodynamics,
        masses,
        turbines,
        undercarriage,
        external_loads,
        gauges,
        limits,
    }))
}

fn report_unsupported(root: &Element, problems: &mut Vec<Problem>) {
    let mut passed_over = Vec::new();
    root.unvisited(&mut passed_over);
    for (element, parent) in passed_over.into_iter().take(MAX_UNSUPPORTED_LISTED) {
        let message = format!("<{}> is not supported in <{}>", element.name, parent.name);
        problems.push(element.problem(message));
    }
}
