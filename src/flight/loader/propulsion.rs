//! The engines of `<propulsion>`: turbines with direct thrusters.

use super::function::{Timing, body, expression, function, run_functions};
use super::management::{self, own};
use super::scope::{Scope, names};
use super::{Loaded, fuel};
use crate::flight::physics::Signal;
use crate::flight::physics::turbine::{Afterburner, Spool, Turbine};
use crate::flight::program::{Register, Subprogram, Unary, Value};
use crate::flight::source::{Element, Quantity};
use crate::geo::Vec3;
use crate::geo::math::pow;

const MAX_ENGINES: usize = 16;
/// These matter only to an engine that the aircraft's systems manage.
const MANAGED: [&str; 10] = [
    "ignitionn1",
    "ignitionn2",
    "n1spinup",
    "n2spinup",
    "n1startrate",
    "n2startrate",
    "n1spindown",
    "n2spindown",
    "injected",
    "disable-windmill",
];

/// An engine before the systems have had their say.
pub struct Declared<'a> {
    turbine: &'a Element,
    feeds: Vec<usize>,
    thrust_lbf: Register,
    flow_pph: Register,
    running: Register,
    /// Where a managed engine says whether it runs.
    is_running: Option<Register>,
    /// A direction that the file gives in place of angles.
    pointing: Option<Vec3>,
    spools: [Register; 2],
}

fn location_names() -> [String; 3] {
    ["x-position", "y-position", "z-position"].map(own)
}

pub fn declare<'a>(
    root: &'a Element,
    scope: &mut Scope<'a>,
    tanks: &[fuel::Declared<'a>],
) -> Loaded<Vec<Declared<'a>>> {
    let mut engines = Vec::new();
    for section in root.all("propulsion") {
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
    (scope.engine, scope.engines) = (None, engines.len());
    Ok(engines)
}

pub fn survey<'a>(engines: &[Declared<'a>], scope: &mut Scope<'a>) -> Loaded<()> {
    for (index, engine) in engines.iter().enumerate() {
        scope.engine = Some(index);
        scope.survey(engine.turbine)?;
    }
    scope.engine = None;
    Ok(())
}

/// Once it is known what the systems set.
pub fn begin(engines: &mut [Declared<'_>], scope: &mut Scope<'_>) {
    for (index, engine) in engines.iter_mut().enumerate() {
        scope.engine = Some(index);
        engine.is_running = management::begin(engine.running, scope);
    }
    scope.engine = None;
}

fn declare_engine<'a>(
    engine: &'a Element,
    scope: &mut Scope<'a>,
    tanks: &[fuel::Declared<'a>],
) -> Loaded<Declared<'a>> {
    // Only the thruster's place matters.
    engine.allow(&["location", "orient"]);
    let turbine = only_kind(engine, "turbine_engine")?;
    let thruster = engine.required("thruster")?;
    thruster.allow(&["sense", "p_factor"]);
    only_kind(thruster, "direct")?;
    let location_in = thruster.required("location")?.triplet(Quantity::Inches)?;
    scope.declare_vector(&location_names(), location_in);
    for (axis, &part) in ["x", "y", "z"].iter().zip(&location_in) {
        scope.offer_constant(&own(&format!("{axis}-reference-position")), part);
    }
    let angles_rad =
        thruster.child("orient").map(|it| it.triplet(Quantity::Radians)).transpose()?;
    scope.declare(&own("pitch-angle-rad"), angles_rad.map_or(0.0, |angles| angles.y));
    scope.declare(&own("yaw-angle-rad"), angles_rad.map_or(0.0, |angles| angles.z));
    scope.declare(&own("reverser-angle-rad"), 0.0);
    scope.declare(&own("bleed-factor"), turbine.number_or("bleed", 0.0)?);
    management::declare(turbine, scope)?;
    for leaf in ["mixture", "advance", "feather"] {
        for view in ["cmd", "pos"] {
            scope.declare(&format!("fcs/{leaf}-{view}-norm[#]"), f64::from(leaf == "mixture"));
        }
    }
    let throttle = scope.signal(Signal::Throttle);
    scope.define("fcs/throttle-cmd-norm[#]", throttle);
    scope.define("fcs/throttle-pos-norm[#]", throttle);

    let mut share = |leaf, initial| scope.share(&own(leaf), initial, Some(Subprogram::Engines));
    let declared = Declared {
        turbine,
        feeds: engine
            .all("feed")
            .map(|feed| tank_index(feed, tanks.len()))
            .collect::<Loaded<_>>()?,
        thrust_lbf: share("unreversed thrust", 0.0),
        flow_pph: share("fuel-flow-rate-pph", 0.0),
        spools: [share("n1", 0.0), share("n2", 0.0)],
        running: scope.graph.register(1.0),
        is_running: None,
        pointing: thruster.child("pointing").map(|it| it.triplet(Quantity::Radians)).transpose()?,
    };
    let named = |leaf| names::canonical(&own(leaf), scope.engine);
    let [flow, thrust, reverser] =
        ["fuel-flow-rate-pph", "unreversed thrust", "reverser-angle-rad"].map(named);
    let per_gallon = 1.0 / fuel::lb_per_gallon(tanks);
    for (leaf, factor) in [("fuel-flow-rate-pps", 1.0 / 3600.0), ("fuel-flow-rate-gph", per_gallon)]
    {
        let flow = flow.clone();
        scope.offer(&own(leaf), move |scope| {
            let flow_pph = scope.get(&flow);
            scope.graph.scale(flow_pph, factor)
        });
    }
    scope.offer(&own("thrust-lbs"), move |scope| {
        let (thrust_lbf, reverser_rad) = (scope.get(&thrust), scope.get(&reverser));
        let share = scope.graph.unary(Unary::Cos, reverser_rad);
        scope.graph.multiply(thrust_lbf, share)
    });
    for leaf in ["fuel-used-lbs", "tsfc", "atsfc"] {
        scope.declare(&own(leaf), 0.0);
        scope.protect(&own(leaf));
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
        count_fuel_used(scope);
    }
    scope.engine = None;
    root.all("propulsion").for_each(|section| run_functions(section, Timing::After, scope));
    Ok(turbines)
}

fn turbine<'a>(engine: &Declared<'a>, scope: &mut Scope<'a>) -> Loaded<Turbine> {
    let element = engine.turbine;
    element.allow(&MANAGED);
    element.allow(&["name"]);
    for part in element.all("function") {
        match part.attribute("name") {
            _ if part.attribute("type") == Some("template") => part.dismiss(),
            Some(name) if !name.contains('/') => {
                let value = expression(body(part)?, scope)?;
                scope.compute(&own(name), value, part)?;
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
    let management =
        engine.is_running.map(|it| management::connect(element, it, scope)).transpose()?;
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
        direction: match engine.pointing {
            Some(pointing) => [0, 1, 2].map(|axis| scope.graph.register(pointing[axis])),
            None => direction(scope),
        },
        thrust_lbf: engine.thrust_lbf,
        flow_pph: engine.flow_pph,
        running: engine.running,
        management: management.map(Box::new),
    })
}

fn count_fuel_used(scope: &mut Scope<'_>) {
    let [used_lb, flow_pps, step_s] =
        [own("fuel-used-lbs"), own("fuel-flow-rate-pps"), "simulation/dt".into()]
            .map(|it| scope.get(&it));
    let burnt_lb = scope.graph.multiply(flow_pps, step_s);
    let used_lb = scope.graph.add(used_lb, burnt_lb);
    scope.assign(&own("fuel-used-lbs"), used_lb);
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
    let shown = if plain && name == "tsfc" { corrected(value, turbine, scope)? } else { value };
    scope.assign(&own(name), shown);
    Ok((scope.graph.output(value), plain))
}

/// A rated consumption at this temperature and power, for a file that reads it.
fn corrected(rating: Value, turbine: &Element, scope: &mut Scope<'_>) -> Loaded<Value> {
    let (idle, top) = (turbine.number_or("idlen2", 60.0)?, turbine.number_or("maxn2", 100.0)?);
    let (core, rankine) = (scope.get(&own("n2")), scope.signal(Signal::Temperature));
    let graph = &mut scope.graph;
    let (below, warmth) = (graph.offset(core, -top), graph.scale(rankine, 1.0 / 389.7));
    let (spare, root) = (graph.scale(below, 1.0 / (top - idle)), graph.unary(Unary::Sqrt, warmth));
    let least = graph.constant(0.84);
    Ok(graph.sum_of_products(&[vec![rating, root, least], vec![rating, root, spare, spare]]))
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
