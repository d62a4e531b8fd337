//! The components of a channel that have a memory. In a trim each gives its steady response,
//! and an integrator stands still unless the trim winds it.

use super::Loaded;
use super::component::own_property;
use super::scope::Scope;
use crate::flight::physics::Signal;
use crate::flight::program::{Binary, Value};
use crate::flight::source::{Element, parse_number};

const MAX_DELAY_STEPS: f64 = 600.0;

/// What `value` was one step ago.
fn previous(value: Value, scope: &mut Scope<'_>) -> Value {
    let (cell, before) = scope.memory();
    scope.remember(cell, value);
    scope.unless_trimming(value, before)
}

pub fn pid<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let input = scope.child(element, "input")?;
    let last = previous(input, scope);
    let rate = match element.child("pvdot") {
        Some(rate) => scope.read(rate.text(), rate)?,
        None => scope.graph.blend(&[(1.0 / step_s, input), (-1.0 / step_s, last)]),
    };
    let integral = integral(element, [input, last], step_s, scope)?;
    let (kp, kd) = (scope.child_or(element, "kp", 0.0)?, scope.child_or(element, "kd", 0.0)?);
    let graph = &mut scope.graph;
    let one = graph.constant(1.0);
    if element.attribute("type") == Some("standard") {
        let sum = graph.dot(&[(one, input), (one, integral), (kd, rate)]);
        return Ok(graph.multiply(kp, sum));
    }
    Ok(graph.dot(&[(kp, input), (one, integral), (kd, rate)]))
}

/// A trigger of zero lets it run, a positive one holds it, and a negative one clears it.
fn integral<'a>(
    element: &'a Element,
    [input, last]: [Value; 2],
    step_s: f64,
    scope: &mut Scope<'a>,
) -> Loaded<Value> {
    let (gain_name, default_method) =
        if element.name == "pid" { ("ki", "ab2") } else { ("c1", "trap") };
    let gain = scope.child_or(element, gain_name, 0.0)?;
    let (zero, trigger) = (scope.graph.constant(0.0), scope.child_or(element, "trigger", 0.0)?);
    let clears = scope.graph.with_constant(Binary::Less, trigger, -1e-6);
    let method = element.child(gain_name).and_then(|gain| gain.attribute("type"));
    let mean = match method.unwrap_or(default_method) {
        "rect" => input,
        "trap" => scope.graph.blend(&[(0.5, input), (0.5, last)]),
        "ab3" => {
            let kept = scope.graph.select(clears, zero, last);
            let before_last = previous(kept, scope);
            scope.graph.blend(&[
                (23.0 / 12.0, input),
                (-16.0 / 12.0, last),
                (5.0 / 12.0, before_last),
            ])
        }
        _ => scope.graph.blend(&[(1.5, input), (-0.5, last)]),
    };

    // Setting this property sets the integral.
    let preset =
        own_property(element, "initial-integrator-value").filter(|it| scope.is_steered(it));
    let (cell, mut before) = scope.memory();
    if let Some(name) = &preset {
        before = scope.get(name);
    }
    let step_gain = scope.graph.scale(gain, step_s);
    let winding_s = scope.signal(Signal::Winding);
    let wound = scope.graph.multiply(gain, winding_s);
    let step_gain = scope.unless_trimming(wound, step_gain);
    let graph = &mut scope.graph;
    let added = graph.multiply(step_gain, mean);
    let running = graph.add(before, added);
    let holds = graph.with_constant(Binary::Less, trigger, 1e-6);
    let total = graph.select(holds, running, before);
    let total = graph.select(clears, zero, total);
    scope.remember(cell, total);
    preset.iter().for_each(|name| scope.assign(name, total));
    Ok(total)
}

pub fn filter<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let input = scope.child(element, "input")?;
    let (zero, one) = (scope.graph.constant(0.0), scope.graph.constant(1.0));
    let count = match element.name.as_str() {
        "lead_lag_filter" => 4,
        "second_order_filter" => 6,
        _ => 1,
    };
    let given: Loaded<Vec<Value>> =
        (1..=count).map(|n| scope.child(element, &format!("c{n}"))).collect();
    let given = given?;
    element.allow(&["c2", "c3", "c4", "c5", "c6"]);
    let (above, below) = match element.name.as_str() {
        "lag_filter" => (vec![zero, given[0]], vec![one, given[0]]),
        "washout_filter" => (vec![one, zero], vec![one, given[0]]),
        _ => (given[..count / 2].to_vec(), given[count / 2..].to_vec()),
    };
    Ok(transfer(input, &above, &below, step_s, scope))
}

/// A ratio of polynomials in `s` of first or second order, highest power first, by Tustin's method.
fn transfer(
    input: Value,
    above: &[Value],
    below: &[Value],
    step_s: f64,
    scope: &mut Scope<'_>,
) -> Value {
    let t = step_s;
    let weights: &[&[f64]] = if above.len() == 2 {
        &[&[2.0, t], &[-2.0, t]]
    } else {
        &[&[4.0, 2.0 * t, t * t], &[-8.0, 0.0, 2.0 * t * t], &[4.0, -2.0 * t, t * t]]
    };
    let mut discrete = |polynomial: &[Value]| -> Vec<Value> {
        let weigh =
            |row: &&[f64]| row.iter().copied().zip(polynomial.iter().copied()).collect::<Vec<_>>();
        weights.iter().map(|row| scope.graph.blend(&weigh(row))).collect()
    };
    let (feed, back) = (discrete(above), discrete(below));

    let memories: Vec<_> = (1..feed.len()).map(|_| (scope.memory(), scope.memory())).collect();
    let graph = &mut scope.graph;
    let mut terms = vec![(graph.divide(feed[0], back[0]), input)];
    for (age, &((_, old_input), (_, old_output))) in (1..).zip(&memories) {
        let opposed = graph.scale(back[age], -1.0);
        terms.push((graph.divide(feed[age], back[0]), old_input));
        terms.push((graph.divide(opposed, back[0]), old_output));
    }
    let moving = graph.dot(&terms);
    let (top, bottom) = (above[above.len() - 1], below[below.len() - 1]);
    let (zero, ratio) = (graph.constant(0.0), graph.divide(top, bottom));
    let steady_gain = graph.select(bottom, ratio, zero);
    let settled = graph.multiply(steady_gain, input);
    let output = scope.unless_trimming(settled, moving);

    let mut newer = (input, output);
    for ((input_cell, old_input), (output_cell, old_output)) in memories {
        scope.remember(input_cell, newer.0);
        scope.remember(output_cell, newer.1);
        newer =
            (scope.unless_trimming(input, old_input), scope.unless_trimming(output, old_output));
    }
    output
}

/// Files write a `<lag>` of 0 to mean none, though JSBSim's actuator then never moves.
pub fn lag_of<'a>(
    element: &'a Element,
    input: Value,
    step_s: f64,
    scope: &mut Scope<'a>,
) -> Loaded<Value> {
    let corner = scope.child_or(element, "lag", 0.0)?;
    Ok(match scope.graph.as_constant(corner) {
        Some(0.0) => input,
        Some(_) | None => lag(input, corner, step_s, scope),
    })
}

pub fn lag(input: Value, corner: Value, step_s: f64, scope: &mut Scope<'_>) -> Value {
    let (zero, one) = (scope.graph.constant(0.0), scope.graph.constant(1.0));
    transfer(input, &[zero, corner], &[one, corner], step_s, scope)
}

/// One of a component's `malfunction` switches, if anything can set it.
pub fn failure(element: &Element, switch: &str, scope: &mut Scope<'_>) -> Option<Value> {
    let name = own_property(element, &format!("malfunction/{switch}"))?;
    scope.steered(&name)
}

/// JSBSim's delay line holds the present step too, so it is one step shorter than it says.
pub fn delay(element: &Element, input: Value, step_s: f64, scope: &mut Scope<'_>) -> Loaded<Value> {
    let Some(delay) = element.child("delay") else { return Ok(input) };
    let unit_s = if delay.attribute("type") == Some("frames") { 1.0 } else { step_s };
    // A property is read once, as the aircraft loads.
    let length = parse_number(delay.text()).or_else(|| scope.first_value(delay.text()));
    let steps = length.map_or_else(|| delay.number(), Ok)? / unit_s;
    if steps > MAX_DELAY_STEPS {
        return Err(delay.problem(format!("a delay may last at most {MAX_DELAY_STEPS} steps")));
    }
    Ok((1..steps as u32).fold(input, |value, _| previous(value, scope)))
}
