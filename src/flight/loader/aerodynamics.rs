//! `<metrics>`, `<aerodynamics>` and `<external_reactions>`.

use super::Loaded;
use super::formulas::WING_AREA;
use super::function::{Timing, function, function_terms, run_functions};
use super::scope::Scope;
use crate::flight::physics::air_data::{Aerodynamics, Frame};
use crate::flight::physics::{ExternalLoad, Signal};
use crate::flight::program::{Binary, Product, Register};
use crate::flight::source::{Element, Quantity};
use crate::geo::Vec3;

pub struct Metrics {
    wing_area_ft2: f64,
    span_ft: f64,
    chord_ft: f64,
    eye_in: Vec3,
}

fn point_names(point: &str) -> [String; 3] {
    ["x", "y", "z"].map(|axis| format!("metrics/{point}-{axis}-in"))
}

impl Metrics {
    pub fn declare(section: &Element, scope: &mut Scope<'_>) -> Loaded<Self> {
        section.allow(&["pitot_angle"]);
        let wing_area_ft2 = section.measure_or("wingarea", Quantity::SquareFeet, 0.0)?;
        scope.define_constant(WING_AREA, wing_area_ft2);
        scope.declare("metrics/Sw-sqft", wing_area_ft2);
        let mut size = |name, quantity, property: &str| {
            let size = section.measure_or(name, quantity, 0.0)?;
            scope.define_constant(&format!("metrics/{property}"), size);
            Ok(size)
        };
        let mut metrics = Self {
            wing_area_ft2,
            span_ft: size("wingspan", Quantity::Feet, "bw-ft")?,
            chord_ft: size("chord", Quantity::Feet, "cbarw-ft")?,
            eye_in: Vec3::zeros(),
        };
        size("wing_incidence", Quantity::Radians, "iw-rad")?;
        let tails = [
            (
                "h",
                size("htailarea", Quantity::SquareFeet, "Sh-sqft")?,
                size("htailarm", Quantity::Feet, "lh-ft")?,
                metrics.chord_ft,
            ),
            (
                "v",
                size("vtailarea", Quantity::SquareFeet, "Sv-sqft")?,
                size("vtailarm", Quantity::Feet, "lv-ft")?,
                metrics.span_ft,
            ),
        ];
        if metrics.wing_area_ft2 <= 0.0 || metrics.span_ft <= 0.0 {
            return Err(section.problem("<wingarea> and <wingspan> must be more than zero"));
        }
        for (tail, area_ft2, arm_ft, length_ft) in tails {
            let volume = arm_ft * area_ft2 / (length_ft * metrics.wing_area_ft2);
            for (stem, ratio) in [("l", arm_ft / metrics.chord_ft), ("vbar", volume)] {
                let ratio = if metrics.chord_ft == 0.0 { 0.0 } else { ratio };
                scope.offer_constant(&format!("metrics/{stem}{tail}-norm"), ratio);
            }
        }
        for (name, point) in
            [("AERORP", "aero-rp"), ("EYEPOINT", "eyepoint"), ("VRP", "visualrefpoint")]
        {
            let location = section.location(name);
            let location_in =
                location.map_or(Ok(Vec3::zeros()), |it| it.triplet(Quantity::Inches))?;
            scope.declare_vector(&point_names(point), location_in);
            if name == "EYEPOINT" {
                metrics.eye_in = location_in;
            }
        }
        Ok(metrics)
    }
}

/// The terms of the three forces, the three moments, and the three forces at the centre of gravity.
#[derive(Default)]
struct Axes {
    terms: [Vec<Product>; 9],
    force_frame: Option<Frame>,
    moment_frame: Option<Frame>,
}

pub fn connect<'a>(
    section: &'a Element,
    metrics: &Metrics,
    scope: &mut Scope<'a>,
) -> Loaded<Aerodynamics> {
    run_opening_functions(section, scope);
    stall_flags(section, scope)?;
    let mut axes = Axes::default();
    // JSBSim evaluates drag, side force and lift, then the moments, in whatever order they are written.
    let mut elements: Vec<_> =
        section.all("axis").map(|axis| Ok((axis_index(axis)?, axis))).collect::<Loaded<_>>()?;
    elements.sort_by_key(|&(index, _)| index);
    for (index, axis) in elements {
        axes.settle_frame(axis, index)?;
        // An axis that is written twice is its last, though the first's functions can be read.
        axes.terms[index].clear();
        axes.terms.get_mut(index + 6).into_iter().for_each(Vec::clear);
        for part in axis.all("function") {
            if scope.is_overwhelmed() {
                section.dismiss();
                break;
            }
            let central = index < 3 && part.attribute("apply_at_cg") == Some("true");
            let outcome = function_terms(part, scope);
            let outcome =
                outcome.map(|terms| axes.terms[index + 6 * usize::from(central)].extend(terms));
            scope.note(part, outcome);
        }
    }
    let shift = match section.child("aero_ref_pt_shift_x") {
        Some(shift) => function(shift.required("function")?, scope)?,
        None => scope.graph.constant(0.0),
    };
    let shift_ft = scope.graph.scale(shift, metrics.chord_ft);
    run_functions(section, Timing::After, scope);

    // Drag and lift, and axial and normal force, point against their axes.
    let mut names = section.all("axis").filter_map(|axis| axis.attribute("name"));
    let first = names.find(|name| ["X", "Y", "Z", "AXIAL", "NORMAL"].contains(name));
    let plain = matches!(first, Some("X" | "Y" | "Z"));
    let force_frame = axes.force_frame.unwrap_or(Frame::Wind);
    let sense = if plain && force_frame == Frame::Body { 1.0 } else { -1.0 };
    let has_central = axes.terms[6..].iter().any(|terms| !terms.is_empty());
    Ok(Aerodynamics {
        wing_area_ft2: metrics.wing_area_ft2,
        span_ft: metrics.span_ft,
        eye_in: metrics.eye_in,
        reference_in: scope.output_vector(&point_names("aero-rp")),
        shift_ft: scope.graph.output(shift_ft),
        force_frame,
        moment_frame: axes.moment_frame.unwrap_or(Frame::Body),
        force_lbf: axes.outputs(0, sense, scope),
        moment_lbf_ft: axes.outputs(3, 1.0, scope),
        central_force_lbf: has_central.then(|| axes.outputs(6, sense, scope)),
    })
}

/// JSBSim updates a few properties only after these functions, which see the step before's.
fn run_opening_functions<'a>(section: &'a Element, scope: &mut Scope<'a>) {
    let late =
        ["aero/alpha-wing-rad", "aero/qbar-area", "aero/bi2vel", "aero/ci2vel"].map(|name| {
            let (fresh, (cell, stale)) = (scope.get(name), scope.memory());
            scope.remember(cell, fresh);
            scope.define(name, stale);
            (name, fresh)
        });
    run_functions(section, Timing::Before, scope);
    late.into_iter().for_each(|(name, fresh)| scope.define(name, fresh));
}

const AXES: [(&str, usize); 11] = [
    ("DRAG", 0),
    ("SIDE", 1),
    ("LIFT", 2),
    ("ROLL", 3),
    ("PITCH", 4),
    ("YAW", 5),
    ("AXIAL", 0),
    ("NORMAL", 2),
    ("X", 0),
    ("Y", 1),
    ("Z", 2),
];

fn axis_index(axis: &Element) -> Loaded<usize> {
    let name = axis.required_attribute("name")?;
    AXES.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        axis.problem(format!("there is no axis `{name}`")).suggest_among(name, AXES.map(|it| it.0))
    })
}

fn frame(element: &Element) -> Loaded<Frame> {
    let is_axis = element.name == "axis";
    match element.attribute("frame").unwrap_or("BODY") {
        "BODY" => Ok(Frame::Body),
        "WIND" => Ok(Frame::Wind),
        "STABILITY" if is_axis => Ok(Frame::Stability),
        "LOCAL" if !is_axis => Ok(Frame::Local),
        other => {
            Err(element.problem(format!("<{}> cannot be in the frame `{other}`", element.name)))
        }
    }
}

impl Axes {
    fn settle_frame(&mut self, axis: &Element, index: usize) -> Loaded<()> {
        let frame = match axis.attribute("name") {
            Some("SIDE") => return Ok(()),
            Some("LIFT" | "DRAG") => Frame::Wind,
            Some("AXIAL" | "NORMAL") => Frame::Body,
            _ => frame(axis)?,
        };
        let settled = if index < 3 { &mut self.force_frame } else { &mut self.moment_frame };
        if *settled.get_or_insert(frame) != frame {
            return Err(
                axis.problem("this axis is not in the same frame as the others of its kind")
            );
        }
        Ok(())
    }

    fn outputs(&mut self, first: usize, sense: f64, scope: &mut Scope<'_>) -> [Register; 3] {
        [(0, sense), (1, 1.0), (2, sense)].map(|(axis, sense)| {
            let (terms, sense) = (&mut self.terms[first + axis], scope.graph.constant(sense));
            terms.iter_mut().for_each(|term| term.push(sense));
            let total = scope.graph.sum_of_products(terms);
            scope.graph.output(total)
        })
    }
}

fn stall_flags(section: &Element, scope: &mut Scope<'_>) -> Loaded<()> {
    let ends = |limits: &Element| {
        let unit = Quantity::Radians.factor(limits)?;
        Ok((limits.required("min")?.number()? * unit, limits.required("max")?.number()? * unit))
    };
    let alpha = scope.signal(Signal::Alpha);
    if let Some(limits) = section.child("alphalimits") {
        let (min, max) = ends(limits)?;
        scope.declare("aero/alpha-min-rad", min);
        scope.declare("aero/alpha-max-rad", max);
    }
    let max = scope.get("aero/alpha-max-rad");
    let (before, graph) = (scope.get("systems/stall-warn-norm"), &mut scope.graph);
    let share = graph.divide(alpha, max);
    let past = graph.offset(share, -0.85);
    let warning = graph.scale(past, 10.0);
    let warning = graph.with_constant(Binary::Max, warning, 0.0);
    let warning = graph.select(max, warning, before);
    scope.assign("systems/stall-warn-norm", warning);
    if let Some(limits) = section.child("hysteresis_limits") {
        let (min, max) = ends(limits)?;
        // JSBSim takes an end of zero to mean that there are no limits.
        if min == 0.0 || max == 0.0 {
            return Ok(());
        }
        let (before, graph) = (scope.get("aero/stall-hyst-norm"), &mut scope.graph);
        let [min, max, no, yes] = [min, max, 0.0, 1.0].map(|number| graph.constant(number));
        let (recovers, stalls) =
            (graph.binary(Binary::Less, alpha, min), graph.binary(Binary::Less, max, alpha));
        let otherwise = graph.select(recovers, no, before);
        let stalled = graph.select(stalls, yes, otherwise);
        scope.assign("aero/stall-hyst-norm", stalled);
    }
    Ok(())
}

/// The properties of an external force or moment: its size, direction and place.
fn external_names(load: &Element) -> Loaded<(String, [String; 3], [String; 3])> {
    let stem = format!("external_reactions/{}", load.required_attribute("name")?);
    let (size, axes) = match load.name.as_str() {
        "force" => ("magnitude", ["x", "y", "z"]),
        _ => ("magnitude-lbsft", ["l", "m", "n"]),
    };
    let location = ["x", "y", "z"].map(|axis| format!("{stem}/location-{axis}-in"));
    Ok((format!("{stem}/{size}"), axes.map(|axis| format!("{stem}/{axis}")), location))
}

pub fn declare_external<'a>(root: &'a Element, scope: &mut Scope<'a>) -> Loaded<Vec<&'a Element>> {
    let sections = root.all("external_reactions");
    let loads: Vec<_> = sections.flat_map(|it| it.all("force").chain(it.all("moment"))).collect();
    for load in &loads {
        let (_, direction, location) = external_names(load)?;
        let vector =
            |name| load.child(name).map_or(Ok(Vec3::zeros()), |it| it.triplet(Quantity::Inches));
        scope.declare_vector(
            &direction,
            vector("direction")?.try_normalize(0.0).unwrap_or_default(),
        );
        scope.declare_vector(&location, vector("location")?);
    }
    Ok(loads)
}

/// A load's size keeps any first value that its own section gave it, and takes none from a later one.
pub fn survey_external(loads: &[&Element], scope: &mut Scope<'_>) -> Loaded<()> {
    loads.iter().try_for_each(|load| external_names(load).map(|(size, ..)| scope.admit(&size)))
}

pub fn connect_external<'a>(
    root: &'a Element,
    loads: &[&'a Element],
    scope: &mut Scope<'a>,
) -> Loaded<Vec<ExternalLoad>> {
    root.all("external_reactions")
        .for_each(|section| run_functions(section, Timing::Before, scope));
    let mut connected = Vec::new();
    for load in loads {
        let (size, direction, location) = external_names(load)?;
        let size = match load.child("function") {
            Some(formula) => function(formula, scope)?,
            None => scope.get(&size),
        };
        let vector = direction.map(|name| {
            let part = scope.get(&name);
            let part = scope.graph.multiply(part, size);
            scope.graph.output(part)
        });
        let location_in = (load.name == "force").then(|| scope.output_vector(&location));
        connected.push(ExternalLoad { frame: frame(load)?, vector, location_in });
    }
    root.all("external_reactions").for_each(|section| run_functions(section, Timing::After, scope));
    Ok(connected)
}
