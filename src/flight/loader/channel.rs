//! Systems and their channels, and what every component shares: a name, outputs and clipping.

use super::commands::{Overwritten, move_throttles};
use super::component::clip_limits;
use super::function::{Timing, run_functions};
use super::scope::{Scope, names};
use super::{CONTROL_SECTIONS, Loaded, actuator, component, dynamics, instruments};
use crate::flight::physics::Signal;
use crate::flight::program::{Binary, Unary, Value};
use crate::flight::source::Element;

pub fn run_systems<'a>(root: &'a Element, overwritten: &[Overwritten], scope: &mut Scope<'a>) {
    let sections = || CONTROL_SECTIONS.iter().flat_map(|name| root.all(name));
    sections().for_each(|section| run_functions(section, Timing::Before, scope));
    move_throttles(overwritten, scope);
    for element in sections().flat_map(|section| section.all("channel")) {
        let outcome = channel(element, scope);
        scope.note(element, outcome);
        (scope.gate, scope.channel_step_s) = (None, scope.step_s);
    }
    sections().for_each(|section| run_functions(section, Timing::After, scope));
    for section in ["metrics", "mass_balance"].into_iter().flat_map(|name| root.all(name)) {
        run_functions(section, Timing::Before, scope);
        run_functions(section, Timing::After, scope);
    }
}

fn channel<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<()> {
    let switch = element.attribute("execute").map(|name| scope.read(name, element)).transpose()?;
    let period = element.number_attribute("execrate")?.unwrap_or(1.0).floor().max(1.0);
    (scope.gate, scope.channel_step_s) = (switch, scope.step_s * period);
    if period > 1.0 {
        let due = every(period, scope);
        scope.gate = Some(switch.map_or(due, |switch| scope.graph.multiply(switch, due)));
    }
    for part in element.children() {
        if scope.is_overwhelmed() {
            element.dismiss();
            break;
        }
        let outcome = run_component(part, scope.channel_step_s, scope);
        scope.note(part, outcome);
    }
    Ok(())
}

/// 1 in every `period`-th step, and all through a trim.
fn every(period: f64, scope: &mut Scope<'_>) -> Value {
    let (cell, count) = scope.memory();
    let (zero, next) = (scope.graph.constant(0.0), scope.graph.offset(count, 1.0));
    let early = scope.graph.with_constant(Binary::Less, next, period);
    let next = scope.graph.select(early, next, zero);
    let next = scope.unless_trimming(zero, next);
    scope.remember(cell, next);
    scope.graph.not(next)
}

fn run_component<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<()> {
    // JSBSim reads these in every component, and most make nothing of them.
    element.allow(&["delay", "init", "input"]);
    let output = match element.name.as_str() {
        "summer" => component::summer(element, scope)?,
        "pure_gain" | "scheduled_gain" => component::gain(element, scope)?,
        "aerosurface_scale" => component::surface_scale(element, scope)?,
        "deadband" => component::deadband(element, scope)?,
        "fcs_function" => component::fcs_function(element, scope)?,
        "angle" => component::angle(element, scope)?,
        "waypoint_heading" | "waypoint_distance" => component::waypoint(element, scope)?,
        "switch" => {
            let chosen = component::switch(element, scope)?;
            dynamics::delay(element, chosen, step_s, scope)?
        }
        "kinematic" => return kinematic(element, step_s, scope),
        "pid" | "integrator" => dynamics::pid(element, step_s, scope)?,
        "actuator" => {
            let position = actuator::actuator(element, step_s, scope)?;
            let position = clip(element, position, scope)?;
            publish(element, position, scope)?;
            return actuator::report_saturation(element, position, scope);
        }
        "linear_actuator" => {
            let position = actuator::linear(element, step_s, scope)?;
            return publish(element, position, scope);
        }
        "distributor" => return component::distributor(element, scope),
        "sensor" | "accelerometer" | "gyro" => instruments::sensor(element, step_s, scope)?,
        "lag_filter" | "lead_lag_filter" | "washout_filter" | "second_order_filter" => {
            dynamics::filter(element, step_s, scope)?
        }
        other => return Err(element.problem(format!("<{other}> is not supported in <channel>"))),
    };
    let output = clip(element, output, scope)?;
    publish(element, output, scope)
}

fn publish<'a>(element: &'a Element, output: Value, scope: &mut Scope<'a>) -> Loaded<()> {
    for target in element.all("output") {
        scope.write(target.text(), output, target)?;
    }
    let name = element.attribute("name").map(names::of_component);
    name.map_or(Ok(()), |name| scope.write(&name, output, element))
}

fn clip<'a>(element: &'a Element, value: Value, scope: &mut Scope<'a>) -> Loaded<Value> {
    let Some([low, high]) = clip_limits(element, scope)? else { return Ok(value) };
    let graph = &mut scope.graph;
    let clipped = if element.required("clipto")?.attribute("type") == Some("cyclic") {
        let (above, range) = (graph.subtract(value, low), graph.subtract(high, low));
        let turns = graph.divide(above, range);
        let turns = graph.unary(Unary::Floor, turns);
        let excess = graph.multiply(turns, range);
        let wrapped = graph.subtract(value, excess);
        graph.select(range, wrapped, low)
    } else {
        graph.limit(value, low, high)
    };
    // Limits that have crossed do not clip.
    let crossed = graph.binary(Binary::Less, high, low);
    Ok(graph.select(crossed, value, clipped))
}

/// It moves on from whatever its first output holds, even if another component put that there.
fn kinematic<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<()> {
    let traverse = element.required("traverse")?;
    let mut settings = Vec::new();
    for setting in traverse.all("setting") {
        let (position, time_s) = (setting.required("position")?, setting.required("time")?);
        settings.push([position.number()?, time_s.number()? / step_s]);
    }
    let [[first, _], .., [last, _]] = settings[..] else {
        return Err(traverse.problem("<traverse> needs at least two <setting> elements"));
    };
    if !settings.is_sorted_by(|lower, higher| lower[0] <= higher[0]) {
        return Err(traverse.problem("the positions in a <traverse> must not fall"));
    }
    let input = scope.child(element, "input")?;
    let target =
        scope.graph.scale(input, if element.child("noscale").is_some() { 1.0 } else { last });
    let target = scope.graph.limit_between(target, first, last);
    let position = match (element.all("output").next(), element.attribute("name")) {
        (Some(output), _) => scope.read(output.text(), output)?,
        (None, Some(name)) => scope.read(&names::of_component(name), element)?,
        // Nothing can tell where it is.
        (None, None) => target,
    };
    let trimming = scope.signal(Signal::Trimming);
    let start = scope.graph.select(trimming, target, position);
    let moved = scope.graph.travel(settings.as_flattened(), start, target);
    let moved = clip(element, moved, scope)?;
    publish(element, moved, scope)
}
