//! The components of a channel that have no memory.

use super::Loaded;
use super::formulas::{wrap_positive, wrap_signed};
use super::function::{compare, function};
use super::scope::{Scope, names};
use super::table::table;
use crate::flight::program::{Binary, Unary, Value};
use crate::flight::source::{Element, Quantity};
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::wgs84::MEAN_RADIUS_M;

/// A property below the component's own, if it has a name.
pub fn own_property(element: &Element, leaf: &str) -> Option<String> {
    Some(format!("{}/{leaf}", names::of_component(element.attribute("name")?)))
}

/// As in JSBSim, a `<clipto>` that lacks either end does nothing.
pub fn clip_limits<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Option<[Value; 2]>> {
    let Some(limits) = element.child("clipto") else { return Ok(None) };
    match (limits.child("min"), limits.child("max")) {
        (Some(_), Some(_)) => Ok(Some([scope.child(limits, "min")?, scope.child(limits, "max")?])),
        (None, _) | (_, None) => Ok(None),
    }
}

pub fn summer<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let bias = scope.graph.constant(element.number_or("bias", 0.0)?);
    element.all("input").try_fold(bias, |sum, input| {
        let input = scope.parameter(input.text(), input)?;
        Ok(scope.graph.add(sum, input))
    })
}

pub fn gain<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let mut factors = vec![scope.child(element, "input")?, scope.child_or(element, "gain", 1.0)?];
    if element.name == "scheduled_gain" {
        factors.push(table(element.required("table")?, scope)?);
    }
    Ok(scope.graph.sum_of_products(&[factors]))
}

pub fn surface_scale<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let ends = |of: &Element| Ok((of.required("min")?.number()?, of.required("max")?.number()?));
    let is_whole = |domain: &&Element| domain.child("min").and(domain.child("max")).is_some();
    let (from_min, from_max) =
        element.child("domain").filter(is_whole).map_or(Ok((-1.0, 1.0)), ends)?;
    let (to_min, to_max) = ends(element.required("range")?)?;
    let (input, gain) = (scope.child(element, "input")?, scope.child_or(element, "gain", 1.0)?);
    // A domain that ends at zero is never entered on that side.
    let slope = |rise: f64, run: f64| if run == 0.0 { 0.0 } else { rise / run };
    let graph = &mut scope.graph;
    let scaled =
        if element.child("zero_centered").is_some_and(|it| matches!(it.text(), "0" | "false")) {
            let slope = slope(to_max - to_min, from_max - from_min);
            let stretched = graph.scale(input, slope);
            graph.offset(stretched, to_min - from_min * slope)
        } else {
            let [below, above] =
                [slope(to_min, from_min), slope(to_max, from_max)].map(|it| graph.constant(it));
            let negative = graph.with_constant(Binary::Less, input, 0.0);
            let slope = graph.select(negative, below, above);
            graph.multiply(input, slope)
        };
    Ok(graph.multiply(scaled, gain))
}

pub fn deadband<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let (input, width) = (scope.child(element, "input")?, scope.child_or(element, "width", 0.0)?);
    let beyond = beyond_band(input, width, scope);
    Ok(scope.graph.scale(beyond, element.number_or("gain", 1.0)?))
}

/// How far `input` lies outside a band of `width` about zero.
pub fn beyond_band(input: Value, width: Value, scope: &mut Scope<'_>) -> Value {
    let [low, high] = [-0.5, 0.5].map(|half| scope.graph.scale(width, half));
    let within = scope.graph.limit(input, low, high);
    scope.graph.subtract(input, within)
}

pub fn fcs_function<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let value = function(element.required("function")?, scope)?;
    let input = scope.child_or(element, "input", 1.0)?;
    Ok(scope.graph.multiply(value, input))
}

/// The first test that passes gives the value.
pub fn switch<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let value_of = |case: &'a Element, scope: &mut Scope<'a>| {
        scope.parameter(case.required_attribute("value")?, case)
    };
    let mut chosen = match element.child("default") {
        Some(default) => value_of(default, scope)?,
        None => scope.graph.constant(0.0),
    };
    for test in element.all("test").collect::<Vec<_>>().into_iter().rev() {
        let (passes, value) = (condition(test, scope)?, value_of(test, scope)?);
        chosen = scope.graph.select(passes, value, chosen);
    }
    Ok(chosen)
}

/// Each case sets its properties if its test passes. An exclusive one stops at the first that
/// does, though a case with no test always acts.
pub fn distributor<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<()> {
    let is_exclusive = match element.required_attribute("type")? {
        "exclusive" => true,
        "inclusive" => false,
        other => {
            let problem = element.problem(format!("a distributor cannot be `{other}`"));
            return Err(problem.suggest_among(other, ["inclusive", "exclusive"]));
        }
    };
    element.attribute("name").iter().for_each(|name| scope.admit(&names::of_component(name)));
    let (no, mut passed) = (scope.graph.constant(0.0), scope.graph.constant(0.0));
    for case in element.all("case") {
        let mut acts = case.child("test").map(|test| condition(test, scope)).transpose()?;
        if let Some(passes) = acts.filter(|_| is_exclusive) {
            acts = Some(scope.graph.select(passed, no, passes));
            passed = scope.graph.binary(Binary::Max, passed, passes);
        }
        let outer = scope.narrow_gate(acts);
        let outcome = case.all("property").try_for_each(|target| {
            let value = scope.parameter(target.required_attribute("value")?, target)?;
            scope.write(target.text(), value, target)
        });
        scope.gate = outer;
        outcome?;
    }
    Ok(())
}

fn condition<'a>(test: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let mut parts = Vec::new();
    for line in test.text().lines().map(str::trim).filter(|line| !line.is_empty()) {
        let malformed = || test.problem(format!("`{line}` is not a test such as `gear/wow eq 1`"));
        let [left, comparison, right] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(malformed());
        };
        let (left, right) = (scope.parameter(left, test)?, scope.parameter(right, test)?);
        parts.push(compare(comparison, left, right, scope).ok_or_else(malformed)?);
    }
    for inner in test.all("test") {
        parts.push(condition(inner, scope)?);
    }
    let joined = match test.attribute("logic").unwrap_or("AND") {
        "AND" => parts.into_iter().reduce(|all, part| scope.graph.multiply(all, part)),
        "OR" => parts.into_iter().reduce(|any, part| scope.graph.add(any, part)),
        other => return Err(test.problem(format!("a test's logic is AND or OR, not `{other}`"))),
    };
    joined.ok_or_else(|| test.problem("<test> needs a condition"))
}

fn radians<'a>(element: &'a Element, name: &str, scope: &mut Scope<'a>) -> Loaded<Value> {
    let (angle, unit) =
        (scope.child(element, name)?, Quantity::Radians.factor(element.required(name)?)?);
    Ok(scope.graph.scale(angle, unit))
}

/// The shorter turn from one angle to another.
pub fn angle<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let source = radians(element, "source_angle", scope)?;
    let target = radians(element, "target_angle", scope)?;
    let turn = scope.graph.subtract(target, source);
    let turn = wrap_signed(scope, turn);
    Ok(scope.graph.scale(turn, 1.0 / Quantity::Radians.factor(element)?))
}

/// The great circle to a waypoint, on a sphere.
pub fn waypoint<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    element.allow(&["radius"]);
    let from_lat = radians(element, "source_latitude", scope)?;
    let from_lon = radians(element, "source_longitude", scope)?;
    let to_lat = radians(element, "target_latitude", scope)?;
    let to_lon = radians(element, "target_longitude", scope)?;
    let graph = &mut scope.graph;
    let (apart, minus) = (graph.subtract(to_lon, from_lon), graph.constant(-1.0));
    let [(sin_from, cos_from), (sin_to, cos_to), (sin_apart, cos_apart)] =
        [from_lat, to_lat, apart]
            .map(|angle| (graph.unary(Unary::Sin, angle), graph.unary(Unary::Cos, angle)));
    let east = graph.multiply(cos_to, sin_apart);
    let north =
        graph.sum_of_products(&[vec![cos_from, sin_to], vec![minus, sin_from, cos_to, cos_apart]]);
    if element.name == "waypoint_heading" {
        let heading = graph.binary(Binary::Atan2, east, north);
        let heading = wrap_positive(scope, heading);
        return Ok(scope.graph.scale(heading, 1.0 / Quantity::Radians.factor(element)?));
    }
    let up = graph.sum_of_products(&[vec![sin_from, sin_to], vec![cos_from, cos_to, cos_apart]]);
    let square = graph.dot(&[(east, east), (north, north)]);
    let level = graph.unary(Unary::Sqrt, square);
    let arc = graph.binary(Binary::Atan2, level, up);
    Ok(graph.scale(arc, MEAN_RADIUS_M / METRES_PER_FOOT / Quantity::Feet.factor(element)?))
}
