//! Sensors, accelerometers and gyros, with their errors and failures.

use super::Loaded;
use super::dynamics::{delay, failure, lag_of};
use super::formulas::arm_ft;
use super::function::draw;
use super::scope::{Scope, names};
use crate::flight::physics::Signal as S;
use crate::flight::program::{Binary, Unary, Value};
use crate::flight::source::{Element, Quantity};
use crate::geo::Vec3;
use crate::geo::math::sincos;

pub fn sensor<'a>(element: &'a Element, step_s: f64, scope: &mut Scope<'a>) -> Loaded<Value> {
    let input = match element.name.as_str() {
        "accelerometer" => {
            let felt = felt_fps2(element.required("location")?.triplet(Quantity::Inches)?, scope);
            along_axis(element, felt, scope)?
        }
        "gyro" => {
            let rates = [S::InertialP, S::InertialQ, S::InertialR].map(|it| scope.signal(it));
            along_axis(element, rates, scope)?
        }
        _ => scope.child(element, "input")?,
    };
    let stuck = failure(element, "fail_stuck", scope);
    let outer = scope.narrow_gate_unless(stuck);
    let value = degrade(element, input, step_s, scope);
    scope.gate = outer;
    Ok(scope.held_while(stuck, value?))
}

/// The specific force at a point of the structure. As in JSBSim, the accelerations are the last
/// step's.
fn felt_fps2(location_in: Vec3, scope: &mut Scope<'_>) -> [Value; 3] {
    let location_in = [0, 1, 2].map(|axis| scope.graph.constant(location_in[axis]));
    let arm = arm_ft(scope, location_in);
    let [specific, turning, rates] = [
        [S::SpecificX, S::SpecificY, S::SpecificZ],
        [S::PDot, S::QDot, S::RDot],
        [S::InertialP, S::InertialQ, S::InertialR],
    ]
    .map(|vector| vector.map(|signal| scope.signal(signal)));
    let graph = &mut scope.graph;
    let (tangential, swing) = (graph.cross(turning, arm), graph.cross(rates, arm));
    let centripetal = graph.cross(rates, swing);
    [0, 1, 2].map(|at| graph.blend(&[specific, tangential, centripetal].map(|it| (1.0, it[at]))))
}

fn along_axis(element: &Element, body: [Value; 3], scope: &mut Scope<'_>) -> Loaded<Value> {
    let angles = element.child("orientation").map(|it| it.triplet(Quantity::Radians));
    let angles_rad = angles.unwrap_or(Ok(Vec3::zeros()))?;
    let [(sin_roll, cos_roll), (sin_pitch, cos_pitch), (sin_yaw, cos_yaw)] =
        [0, 1, 2].map(|axis| sincos(angles_rad[axis]));
    let forward = Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch);
    let right = Vec3::new(-sin_yaw, cos_yaw, 0.0);
    let down = forward.cross(&right);
    let axis = match element.child("axis").map_or("X", Element::text) {
        "X" | "x" => forward,
        "Y" | "y" => right * cos_roll + down * sin_roll,
        "Z" | "z" => down * cos_roll - right * sin_roll,
        other => return Err(element.problem(format!("an <axis> is X, Y or Z, not `{other}`"))),
    };
    Ok(scope.graph.blend(&[0, 1, 2].map(|at| (axis[at], body[at]))))
}

fn degrade<'a>(
    element: &'a Element,
    input: Value,
    step_s: f64,
    scope: &mut Scope<'a>,
) -> Loaded<Value> {
    let mut value = lag_of(element, input, step_s, scope)?;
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
    for (name, end) in [("fail_low", f64::NEG_INFINITY), ("fail_high", f64::INFINITY)] {
        if let Some(failed) = failure(element, name, scope) {
            let end = scope.graph.constant(end);
            value = scope.graph.select(failed, end, value);
        }
    }
    element.child("quantization").map_or(Ok(value), |levels| quantize(levels, value, scope))
}

fn quantize<'a>(levels: &'a Element, value: Value, scope: &mut Scope<'a>) -> Loaded<Value> {
    let (min, max) = (levels.number_or("min", 0.0)?, levels.number_or("max", 0.0)?);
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
        scope.write(&names::of_component(name), count, levels)?;
    }
    let above = scope.graph.scale(count, grain);
    Ok(scope.graph.offset(above, min))
}
