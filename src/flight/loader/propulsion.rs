//! The engines of `<propulsion>`: turbines with direct thrusters.

use super::Loaded;
use super::function::{Timing, body, expression, function, run_functions};
use super::scope::Scope;
use crate::flight::physics::Signal;
use crate::flight::physics::turbine::{Afterburner, Spool, Turbine};
use crate::flight::program::{Register, Subprogram, Unary};
use crate::flight::source::{Element, Quantity};
use crate::geo::math::pow;

const MAX_ENGINES: usize = 16;
/// Starting and water injection never happen: every engine runs from the first step.
const NEVER_USED: [&str; 14] = [
    "ignitionn1",
    "ignitionn2",
    "n1spinup",
    "n2spinup",
    "n1startrate",
    "n2startrate",
    "n1spindown",
    "n2spindown",
    "injected",
    "injection-time",
    "injection-N1-inc",
    "injection-N2-inc",
    "disable-windmill",
    "name",
];

/// An engine before the systems have had their say.
pub struct Declared<'a> {
    turbine: &'a Element,
    feeds: Vec<usize>,
    thrust_lbf: Register,
    flow_pph: Register,
    running: Register,
    spools: [Register; 2],
}

/// `#` stands for the engine's index.
fn own(leaf: &str) -> String {
    format!("propulsion/engine[#]/{leaf}")
}

fn location_names() -> [String; 3] {
    ["x-position", "y-position", "z-position"].map(own)
}

pub fn declare<'a>(
    root: &'a Element,
    scope: &mut Scope<'a>,
    tanks: usize,
) -> Loaded<Vec<Declared<'a>>> {
    let mut engines = Vec::new();
    for section in root.all("propulsion") {
        section.allow(&["dump-rate", "refuel-rate"]);
        for engine in section.all("engine") {
            if engines.len() == MAX_ENGINES {
                return Err(
                    engine.problem(format!("an aircraft may have at most {MAX_ENGINES} engines"))
                );
            }
            scope.engine = Some(engines.len());
            engines.push(declare_engine(engine, scope, tanks)?);
        }
    }
    scope.engine = None;
    Ok(engines)
}

fn declare_engine<'a>(
    engine: &'a Element,
    scope: &mut Scope<'a>,
    tanks: usize,
) -> Loaded<Declared<'a>> {
    // Only the thruster's place matters.
    engine.allow(&["location", "orient"]);
    let turbine = only_kind(engine, "turbine_engine")?;
    let thruster = engine.required("thruster")?;
    thruster.allow(&["sense", "p_factor"]);
    only_kind(thruster, "direct")?;
    scope.declare_vector(
        &location_names(),
        thruster.required("location")?.triplet(Quantity::Inches)?,
    );
    let angles_rad =
        thruster.child("orient").map(|it| it.triplet(Quantity::Radians)).transpose()?;
    scope.declare(&own("pitch-angle-rad"), angles_rad.map_or(0.0, |angles| angles.y));
    scope.declare(&own("yaw-angle-rad"), angles_rad.map_or(0.0, |angles| angles.z));
    scope.declare(&own("reverser-angle-rad"), 0.0);
    scope.declare(&own("bleed-factor"), turbine.number_or("bleed", 0.0)?);
    for inert in ["injection_cmd", "seized", "stalled"] {
        scope.declare(&own(inert), 0.0);
    }
    scope.declare_all(turbine)?;
    let throttle = scope.signal(Signal::Throttle);
    scope.define("fcs/throttle-cmd-norm[#]", throttle);
    scope.define("fcs/throttle-pos-norm[#]", throttle);

    let mut share = |leaf, initial| scope.share(&own(leaf), initial, Some(Subprogram::Engines));
    let declared = Declared {
        turbine,
        feeds: engine.all("feed").map(|feed| tank_index(feed, tanks)).collect::<Loaded<_>>()?,
        thrust_lbf: share("thrust-lbs", 0.0),
        flow_pph: share("fuel-flow-rate-pph", 0.0),
        spools: [share("n1", 0.0), share("n2", 0.0)],
        running: scope.share_writable(&own("set-running"), 1.0),
    };
    let flow_pph = scope.get(&own("fuel-flow-rate-pph"));
    for (leaf, factor) in [("fuel-flow-rate-pps", 1.0 / 3600.0), ("fuel-flow-rate-gph", 1.0 / 6.6)]
    {
        let flow = scope.graph.scale(flow_pph, factor);
        scope.define(&own(leaf), flow);
    }
    Ok(declared)
}

/// The root of the file that an engine or thruster includes.
fn only_kind<'a>(holder: &'a Element, supported: &str) -> Loaded<&'a Element> {
    holder.child(supported).ok_or_else(|| match holder.children().last() {
        Some(kind) if holder.attribute("file").is_some() => kind
            .problem(format!("<{}> is not supported", kind.name))
            .suggest("only a <turbine_engine> with a <direct> thruster can be flown"),
        _ => holder.problem(format!("<{}> needs a `file` attribute", holder.name)),
    })
}

fn tank_index(feed: &Element, tanks: usize) -> Loaded<usize> {
    let index = feed.number()?;
    if index < 0.0 || index >= tanks as f64 {
        return Err(
            feed.problem(format!("there is no tank {index}: the {tanks} tanks count from 0"))
        );
    }
    Ok(index as usize)
}

pub fn connect<'a>(
    root: &'a Element,
    engines: &[Declared<'a>],
    scope: &mut Scope<'a>,
) -> Loaded<Vec<Turbine>> {
    root.all("propulsion").for_each(|section| run_functions(section, Timing::Before, scope));
    let mut turbines = Vec::new();
    for (index, engine) in engines.iter().enumerate() {
        scope.engine = Some(index);
        turbines.push(turbine(engine, scope)?);
    }
    scope.engine = None;
    root.all("propulsion").for_each(|section| run_functions(section, Timing::After, scope));
    Ok(turbines)
}

fn turbine<'a>(engine: &Declared<'a>, scope: &mut Scope<'a>) -> Loaded<Turbine> {
    let element = engine.turbine;
    element.allow(&NEVER_USED);
    for part in element.all("function") {
        match part.attribute("name") {
            Some(name) if !name.contains('/') => {
                let value = expression(body(part)?, scope)?;
                scope.write(&own(name), value, part)?;
            }
            _ => drop(function(part, scope)?),
        }
    }
    let afterburner =
        match (element.number_or("augmented", 0.0)?, element.number_or("augmethod", 0.0)?) {
            (_, 2.0) => Afterburner::PastFullThrottle,
            (1.0, 1.0) => Afterburner::AtFullThrottle,
            _ => Afterburner::None,
        };
    let mut fraction = |name| {
        own_function(name, scope)
            .ok_or_else(|| element.problem(format!("the engine needs a function named `{name}`")))
    };
    let (idle_fraction, dry_fraction) = (fraction("IdleThrust")?, fraction("MilThrust")?);
    let wet_fraction =
        if afterburner == Afterburner::None { dry_fraction } else { fraction("AugThrust")? };
    let rated_dry_lbf = element.measure_or("milthrust", Quantity::Pounds, 10_000.0)?;
    let (dry_consumption, rated_consumption) = consumption(element, "tsfc", 0.8, scope)?;
    Ok(Turbine {
        throttle: scope.output("fcs/throttle-pos-norm[#]"),
        feeds: engine.feeds.clone(),
        afterburner,
        rated_dry_lbf,
        rated_wet_lbf: element.measure_or("maxthrust", Quantity::Pounds, 10_000.0)?,
        idle_fraction,
        dry_fraction,
        wet_fraction,
        bleed: scope.output(&own("bleed-factor")),
        dry_consumption,
        wet_consumption: consumption(element, "atsfc", 1.7, scope)?.0,
        rated_consumption,
        idle_flow_pph: 107.0 * pow(rated_dry_lbf.max(0.0), 0.2),
        bypass_ratio: element.number_or("bypassratio", 0.0)?.max(0.0),
        fan: spool(engine, 1, (30.0, 2.4), scope)?,
        core: spool(engine, 2, (60.0, 3.0), scope)?,
        location_in: scope.output_vector(&location_names()),
        direction: direction(scope),
        thrust_lbf: engine.thrust_lbf,
        flow_pph: engine.flow_pph,
        running: engine.running,
    })
}

fn own_function(name: &str, scope: &mut Scope<'_>) -> Option<Register> {
    scope.is_written(&own(name)).then(|| scope.output(&own(name)))
}

/// Also says whether it is a plain number and not a function.
fn consumption<'a>(
    turbine: &'a Element,
    name: &str,
    default: f64,
    scope: &mut Scope<'a>,
) -> Loaded<(Register, bool)> {
    let (value, plain) = match turbine.child(name).filter(|it| it.text().is_empty()) {
        Some(formula) => (expression(body(formula)?, scope)?, false),
        None => (scope.graph.constant(turbine.number_or(name, default)?), true),
    };
    Ok((scope.graph.output(value), plain))
}

fn spool(
    engine: &Declared<'_>,
    number: usize,
    (idle, down_factor): (f64, f64),
    scope: &mut Scope<'_>,
) -> Loaded<Spool> {
    let idle_percent = engine.turbine.number_or(&format!("idlen{number}"), idle)?;
    let span_percent = engine.turbine.number_or(&format!("maxn{number}"), 100.0)? - idle_percent;
    if span_percent <= 0.0 {
        return Err(engine
            .turbine
            .problem(format!("<maxn{number}> must be above <idlen{number}>")));
    }
    Ok(Spool {
        percent: engine.spools[number - 1],
        idle_percent,
        span_percent,
        up_rate: own_function(&format!("N{number}SpoolUp"), scope),
        down_rate: own_function(&format!("N{number}SpoolDown"), scope),
        down_factor,
    })
}

/// In body axes. A reverser shortens the vector, then turns it round.
fn direction(scope: &mut Scope<'_>) -> [Register; 3] {
    let [pitch, yaw, reverser] = ["pitch-angle-rad", "yaw-angle-rad", "reverser-angle-rad"]
        .map(|leaf| scope.get(&own(leaf)));
    let graph = &mut scope.graph;
    let [cos_pitch, cos_yaw, share] = [pitch, yaw, reverser].map(|it| graph.unary(Unary::Cos, it));
    let [sin_pitch, sin_yaw] = [pitch, yaw].map(|angle| graph.unary(Unary::Sin, angle));
    let minus = graph.constant(-1.0);
    [[cos_pitch, cos_yaw], [cos_pitch, sin_yaw], [minus, sin_pitch]].map(|[first, second]| {
        let part = graph.sum_of_products(&[vec![share, first, second]]);
        graph.output(part)
    })
}
