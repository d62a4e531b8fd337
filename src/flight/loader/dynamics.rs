//! The components of a channel that have a memory. In a trim each gives its steady response,
//! and an integrator stands still unless the trim winds it.

use super::Loaded;
use super::component::beyond_band;
use super::function::draw;
use super::scope::Scope;
use crate::flight::physics::Signal;
use crate::flight::program::{Binary, Unary, Value};
use crate::flight::source::Element;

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

    let (cell, before) = scope.memory();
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

fn lag<'a>(
    element: &'a Element,
    input: Value,
    step_s: f64,
    scope: &mut Scope<'a>,
) -> Loaded<Value> {
    let (zero, one) = (scope.graph.constant(0.0), scope.graph.constant(1.0));
    let corner = scope.child_or(element, "lag", 0.0)?;
    if corner == zero {
        return Ok(input);
    }
    Ok(transfer(input, &[zero, corner], &[one, corner], step_s, scope))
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

pub fn actuator<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let input = scope.child(element, "input")?;
    let mut value = lag(element, input, step_s, scope)?;
    let unlimited = [f64::NEG_INFINITY, f64::INFINITY].map(|end| scope.graph.constant(end));
    let mut reach = unlimited;
    for limit in element.all("rate_limit") {
        let (rate, sense) =
            (scope.parameter(limit.text(), limit)?, limit.attribute("sense").unwrap_or(""));
        if !sense.starts_with("incr") {
            reach[0] = scope.graph.scale(rate, -step_s);
        }
        if !sense.starts_with("decr") {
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

pub fn sensor<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let input = scope.child(element, "input")?;
    let mut value = lag(element, input, step_s, scope)?;
    if let Some(noise) = element.child("noise") {
        let gaussian = noise.attribute("distribution") == Some("GAUSSIAN");
        let operator = if gaussian { Binary::NormalDraw } else { Binary::UniformDraw };
        let mut error = draw(operator, noise.number()?, scope);
        if noise.attribute("variation") != Some("ABSOLUTE") {
            error = scope.graph.multiply(error, value);
        }
        value = scope.graph.add(value, error);
    }
    let time_s = scope.get("simulation/sim-time-sec");
    let gain = Some(element.number_or("gain", 1.0)?).filter(|&gain| gain != 0.0).unwrap_or(1.0);
    let drift = element.number_or("drift_rate", 0.0)?;
    value = scope.graph.blend(&[(gain, value), (gain * drift, time_s)]);
    value = scope.graph.offset(value, element.number_or("bias", 0.0)?);
    value = delay(element, value, step_s, scope)?;
    element.child("quantization").map_or(Ok(value), |levels| quantize(levels, value, scope))
}

fn quantize(levels: &Element, value: Value, scope: &mut Scope<'_>) -> Loaded<Value> {
    let (min, max) = (levels.required("min")?.number()?, levels.required("max")?.number()?);
    let bits = levels.required("bits")?.number()?;
    if !(1.0..=32.0).contains(&bits) || max <= min {
        return Err(levels.problem("<quantization> needs 1 to 32 bits, and a max above its min"));
    }
    let grain = (max - min) / (1u64 << bits as u32) as f64;
    let graph = &mut scope.graph;
    let within = graph.limit_between(value, min, max);
    let above = graph.offset(within, -min);
    let count = graph.scale(above, 1.0 / grain);
    let count = graph.unary(Unary::Floor, count);
    if let Some(name) = levels.attribute("name") {
        scope.write(name, count, levels)?;
    }
    let above = scope.graph.scale(count, grain);
    Ok(scope.graph.offset(above, min))
}

/// JSBSim's delay line holds the present step too, so it is one step shorter than it says.
pub fn delay(element: &Element, input: Value, step_s: f64, scope: &mut Scope<'_>) -> Loaded<Value> {
    let Some(delay) = element.child("delay") else { return Ok(input) };
    let unit_s = if delay.attribute("type") == Some("frames") { 1.0 } else { step_s };
    let steps = delay.number()? / unit_s;
    if steps > MAX_DELAY_STEPS {
        return Err(delay.problem(format!("a delay may last at most {MAX_DELAY_STEPS} steps")));
    }
    Ok((1..steps as u32).fold(input, |value, _| previous(value, scope)))
}
