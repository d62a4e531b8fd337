//! The properties through which an aircraft's systems manage its engines.

use super::Loaded;
use super::scope::Scope;
use crate::flight::physics::management::{Management, STALL_CLEARS_BELOW};
use crate::flight::program::{Binary, Register, Subprogram, Value};
use crate::flight::source::Element;

const ACTIVE: &str = "propulsion/active_engine";
/// Each acts on the active engine, or on all of them.
const SHARED: [&str; 2] = ["cutoff_cmd", "starter_cmd"];
const FROZEN: &str = "propulsion/fuel_freeze";
const OWN: [&str; 6] = ["set-running", "seized", "stalled", "injection_cmd", "MaxN1", "MaxN2"];

/// `#` stands for the engine's index.
pub fn own(leaf: &str) -> String {
    format!("propulsion/engine[#]/{leaf}")
}

/// No file can spell a name with a space.
fn hidden(leaf: &str) -> String {
    own(&format!("own {leaf}"))
}

pub fn declare(turbine: &Element, scope: &mut Scope<'_>) -> Loaded<()> {
    let water = f64::from(turbine.child("injection-time").is_some());
    for (leaf, initial) in [
        ("seized", 0.0),
        ("stalled", 0.0),
        ("injection_cmd", 0.0),
        ("InjectionTimer", 0.0),
        ("InjWaterNorm", water),
        ("InjN1increment", turbine.number_or("injection-N1-inc", 0.0)?),
        ("InjN2increment", turbine.number_or("injection-N2-inc", 0.0)?),
        ("MaxN1", turbine.number_or("maxn1", 100.0)?),
        ("MaxN2", turbine.number_or("maxn2", 100.0)?),
    ] {
        scope.declare(&own(leaf), initial);
    }
    SHARED.iter().for_each(|leaf| scope.declare(&hidden(leaf), 0.0));
    scope.declare(&own("set-running"), 1.0);
    scope.declare(ACTIVE, -1.0);
    scope.declare(FROZEN, 0.0);
    Ok(())
}

fn is_needed(scope: &mut Scope<'_>) -> bool {
    let names = SHARED.map(|leaf| format!("propulsion/{leaf}")).into_iter().chain(OWN.map(own));
    names.chain([FROZEN.into()]).any(|name| scope.is_steered(&name))
}

/// Returns the register that tells the systems whether the engine runs, if it is managed.
pub fn begin(fed: Register, scope: &mut Scope<'_>) -> Option<Register> {
    let is_running = is_needed(scope).then(|| scope.graph.register(1.0));
    let written_after =
        if is_running.is_some() { Subprogram::Engines } else { Subprogram::Systems };
    scope.show(&own("set-running"), is_running.unwrap_or(fed), written_after);
    is_running
}

/// Passes an order to `propulsion` on to the engines that it is meant for.
pub fn relay(name: &str, value: Value, scope: &mut Scope<'_>) {
    match name.strip_prefix("propulsion/") {
        Some("set-running") => {
            for (leaf, setting) in SHARED.into_iter().zip([0.0, 1.0]) {
                let setting = scope.graph.constant(setting);
                set_switch(leaf, setting, value, scope);
            }
        }
        Some(leaf) if SHARED.contains(&leaf) => {
            let active = scope.get(ACTIVE);
            set_switch(leaf, value, active, scope);
        }
        Some(_) | None => {}
    }
}

/// Of the engine with this number, or of all if none has it.
fn set_switch(leaf: &str, value: Value, number: Value, scope: &mut Scope<'_>) {
    let outer = scope.engine;
    for index in 0..scope.engines {
        scope.engine = Some(index);
        let (before, graph) = (scope.get(&hidden(leaf)), &mut scope.graph);
        let within = graph.limit_between(number, 0.0, (scope.engines - 1) as f64);
        let names_one = graph.binary(Binary::Equal, within, number);
        let names_this = graph.with_constant(Binary::Equal, number, index as f64);
        let if_named = graph.select(names_this, value, before);
        let after = graph.select(names_one, if_named, value);
        scope.assign(&hidden(leaf), after);
    }
    scope.engine = outer;
}

pub fn connect(
    turbine: &Element,
    is_running: Register,
    scope: &mut Scope<'_>,
) -> Loaded<Management> {
    let pair = |stems: [&str; 2], defaults: [f64; 2]| -> Loaded<[f64; 2]> {
        Ok([turbine.number_or(stems[0], defaults[0])?, turbine.number_or(stems[1], defaults[1])?])
    };
    let (injects, boost) = inject(turbine, scope)?;
    let mut extra_percent = [is_running; 2];
    for (number, extra) in (1..).zip(&mut extra_percent) {
        let [top, added] = [format!("MaxN{number}"), format!("InjN{number}increment")]
            .map(|leaf| scope.get(&own(&leaf)));
        let raised = scope.graph.offset(top, -turbine.number_or(&format!("maxn{number}"), 100.0)?);
        let added = scope.graph.multiply(injects, added);
        let total = scope.graph.add(raised, added);
        *extra = scope.graph.output(total);
    }
    let [cutoff, starter] = SHARED.map(|leaf| {
        let shared = format!("propulsion/{leaf}");
        let name = if scope.is_written(&hidden(leaf)) { hidden(leaf) } else { shared };
        scope.output(&name)
    });
    let stalled = scope.output(&own("stalled"));
    clear_stall_at_idle(scope);
    let (allowed, yes) = (own("set-running"), scope.graph.constant(1.0));
    let allowed = if scope.is_target(&allowed) { scope.get(&allowed) } else { yes };
    Ok(Management {
        cutoff,
        starter,
        allowed: scope.graph.output(allowed),
        seized: scope.output(&own("seized")),
        stalled,
        fuel_frozen: scope.output(FROZEN),
        extra_percent,
        boost: scope.graph.output(boost),
        is_running,
        ignition_percent: pair(["ignitionn1", "ignitionn2"], [5.21, 25.18])?,
        cranking_percent_s: pair(["n1spinup", "n2spinup"], [1.0, 3.0])?,
        starting_percent_s: pair(["n1startrate", "n2startrate"], [1.4, 2.0])?,
        spin_down_s: pair(["n1spindown", "n2spindown"], [2.0, 2.0])?,
        windmills: turbine.number_or("disable-windmill", 0.0)? == 0.0,
    })
}

fn clear_stall_at_idle(scope: &mut Scope<'_>) {
    let (stalled, throttle) = (scope.get(&own("stalled")), scope.get("fcs/throttle-pos-norm[#]"));
    let idles = scope.graph.with_constant(Binary::Less, throttle, STALL_CLEARS_BELOW);
    let no = scope.graph.constant(0.0);
    let stalled = scope.graph.select(idles, no, stalled);
    scope.assign(&own("stalled"), stalled);
}

/// Whether water flows in this step, and what it multiplies the thrust by.
fn inject(turbine: &Element, scope: &mut Scope<'_>) -> Loaded<(Value, Value)> {
    let [no, one] = [0.0, 1.0].map(|number| scope.graph.constant(number));
    if turbine.number_or("injected", 0.0)? != 1.0 || !scope.is_written(&own("Injection")) {
        return Ok((no, one));
    }
    let lasts_s = turbine.number_or("injection-time", 30.0)?;
    let [asked, water, used_s, factor] =
        ["injection_cmd", "InjWaterNorm", "InjectionTimer", "Injection"]
            .map(|it| scope.get(&own(it)));
    let (step_s, graph) = (scope.get("simulation/dt"), &mut scope.graph);
    let has_water = graph.binary(Binary::Less, no, water);
    let flows = graph.select(asked, has_water, no);
    let used_s = graph.dot(&[(one, used_s), (flows, step_s)]);
    let left = graph.blend(&[(1.0, one), (-1.0 / lasts_s, used_s)]);
    let left = graph.binary(Binary::Max, left, no);
    let (water, boosts) = (graph.select(flows, left, water), graph.multiply(flows, left));
    let boost = graph.select(boosts, factor, one);
    scope.assign(&own("InjectionTimer"), used_s);
    scope.assign(&own("InjWaterNorm"), water);
    Ok((flows, boost))
}
