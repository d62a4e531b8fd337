//! `<actuator>`, with its failures, and `<linear_actuator>`.

use super::Loaded;
use super::component::{beyond_band, clip_limits, own_property};
use super::dynamics::{delay, failure, lag, lag_of};
use super::scope::Scope;
use crate::flight::program::{Binary, Unary, Value};
use crate::flight::source::Element;

pub fn actuator<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let mut input = scope.child(element, "input")?;
    if let Some(failed) = failure(element, "fail_zero", scope) {
        let zero = scope.graph.constant(0.0);
        input = scope.graph.select(failed, zero, input);
    }
    if let Some(failed) = failure(element, "fail_hardover", scope) {
        let [low, high] = clip_limits(element, scope)?.unwrap_or([scope.graph.constant(0.0); 2]);
        let negative = scope.graph.with_constant(Binary::Less, input, 0.0);
        let stop = scope.graph.select(negative, low, high);
        input = scope.graph.select(failed, stop, input);
    }
    let stuck = failure(element, "fail_stuck", scope);
    let outer = scope.narrow_gate_unless(stuck);
    let value = drive(element, input, step_s, scope);
    scope.gate = outer;
    Ok(scope.held_while(stuck, value?))
}

/// Sets `saturated` from the clipped output. A stop at zero does not count.
pub fn report_saturation<'a>(
    element: &'a Element,
    output: Value,
    scope: &mut Scope<'a>,
) -> Loaded<()> {
    let Some(name) = own_property(element, "saturated") else { return Ok(()) };
    let [low, high] = clip_limits(element, scope)?.unwrap_or([scope.graph.constant(0.0); 2]);
    let graph = &mut scope.graph;
    let stops = [(output, low, low), (high, output, high)].map(|(lesser, greater, stop)| {
        let (reached, no) =
            (graph.binary(Binary::LessOrEqual, lesser, greater), graph.constant(0.0));
        graph.select(stop, reached, no)
    });
    let saturated = graph.binary(Binary::Max, stops[0], stops[1]);
    scope.write(&name, saturated, element)
}

fn drive<'a>(
    element: &'a Element,
    input: Value,
    step_s: f64,
    scope: &mut Scope<'a>,
) -> Loaded<Value> {
    let mut value = lag_of(element, input, step_s, scope)?;
    let unlimited = [f64::NEG_INFINITY, f64::INFINITY].map(|end| scope.graph.constant(end));
    let mut reach = unlimited;
    for limit in element.all("rate_limit") {
        let (rate, sense) = (scope.parameter(limit.text(), limit)?, limit.attribute("sense"));
        if sense.is_none_or(|sense| sense.starts_with("decr")) {
            reach[0] = scope.graph.scale(rate, -step_s);
        }
        if sense.is_none_or(|sense| sense.starts_with("incr")) {
            reach[1] = scope.graph.scale(rate, step_s);
        }
    }
    if reach != unlimited {
        value = follow(value, reach, scope);
    }
    if element.child("deadband_width").is_some() {
        let width = scope.child(element, "deadband_width")?;
        value = beyond_band(value, width, scope);
    }
    let slack = element.number_or("hysteresis_width", 0.0)? / 2.0;
    if slack != 0.0 {
        let (cell, before) = scope.memory();
        let [low, high] = [-slack, slack].map(|side| scope.graph.offset(value, side));
        let dragged = scope.graph.limit(before, low, high);
        value = scope.unless_trimming(value, dragged);
        scope.remember(cell, value);
    }
    let value = scope.graph.offset(value, element.number_or("bias", 0.0)?);
    delay(element, value, step_s, scope)
}

/// Keeps a value between `low` and `high` of what it was a step ago.
fn follow(input: Value, [low, high]: [Value; 2], scope: &mut Scope<'_>) -> Value {
    let (cell, before) = scope.memory();
    let (low, high) = (scope.graph.add(before, low), scope.graph.add(before, high));
    let moving = scope.graph.limit(input, low, high);
    let output = scope.unless_trimming(input, moving);
    scope.remember(cell, output);
    output
}

/// Unwinds an input that wraps round, such as a compass's, by counting its turns.
pub fn linear<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let number = |name, default, is_sound: fn(f64) -> bool, otherwise| -> Loaded<f64> {
        Ok(Some(element.number_or(name, default)?).filter(|&it| is_sound(it)).unwrap_or(otherwise))
    };
    let turn = number("module", 1.0, |it| it >= 0.0, 1.0)?;
    let jump = turn * number("rate", 0.3, |it| it > 0.0 && it <= 1.0, 0.5)?;
    let (slack, corner) = (element.number_or("hysteresis", 0.1)?, element.number_or("lag", 0.0)?);
    let [set, reset, sense, bias] = [("set", 1.0), ("reset", 0.0), ("versus", 0.0), ("bias", 0.0)]
        .map(|(name, default)| scope.child_or(element, name, default));
    let (input, set, reset, sense) = (scope.child(element, "input")?, set?, reset?, sense?);
    let memories = [(); 4].map(|()| scope.memory());
    let [skipped, held, turns, direction] = memories.map(|(_, before)| before);

    let graph = &mut scope.graph;
    let [zero, half, less_half, slack, jump] =
        [0.0, 0.5, -0.5, slack, jump].map(|it| graph.constant(it));
    let mut at_most = |left, right| graph.binary(Binary::LessOrEqual, left, right);
    let [set, reset, forward, back] =
        [at_most(half, set), at_most(half, reset), at_most(half, sense), at_most(sense, less_half)];
    let (sense, input) = (graph.subtract(forward, back), graph.subtract(input, skipped));
    let change = graph.subtract(input, held);
    let size = graph.unary(Unary::Abs, change);
    let [moved, is_small, wraps, falls] =
        [(slack, size), (size, jump), (jump, size), (change, zero)]
            .map(|(left, right)| graph.binary(Binary::LessOrEqual, left, right));
    let (moved, sign) = (graph.multiply(set, moved), graph.scale(falls, -2.0));
    let sign = graph.offset(sign, 1.0);
    let steers = graph.sum_of_products(&[vec![moved, is_small, size]]);
    let direction = graph.select(steers, sign, direction);
    let (agrees, one) = (graph.binary(Binary::Equal, sense, direction), graph.constant(1.0));
    let agrees = graph.select(sense, agrees, one);
    let (opposes, follows) = (graph.not(agrees), graph.multiply(moved, agrees));
    let skips = graph.sum_of_products(&[vec![moved, opposes, direction, direction, change]]);
    let counted = graph.sum_of_products(&[vec![follows, wraps, sign]]);
    let (held, turns) = (graph.select(follows, input, held), graph.subtract(turns, counted));
    let next = [graph.add(skipped, skips), held, turns, direction];
    let gain = element.number_or("gain", 1.0)?;
    let output = graph.blend(&[(gain, bias?), (gain, held), (gain * turn, turns)]);
    let output = graph.select(reset, zero, output);
    for ((cell, _), value) in memories.into_iter().zip(next) {
        let value = scope.graph.select(reset, zero, value);
        scope.remember(cell, value);
    }
    // JSBSim does not clip this component.
    element.allow(&["clipto"]);
    let corner_value = scope.graph.constant(corner);
    Ok(if corner > 0.0 { lag(output, corner_value, step_s, scope) } else { output })
}
