//! The tanks of `<propulsion>`, and the fuel that the aircraft's systems move, take on or dump.

use super::Loaded;
use super::scope::Scope;
use crate::flight::physics::atmosphere::GRAVITY_FPS2;
use crate::flight::physics::mass::Tank;
use crate::flight::program::{Binary, Register, Value};
use crate::flight::source::{Element, Quantity};
use crate::geo::math::square;

const USUAL_LB_PER_GALLON: f64 = 6.6;
/// By a tank's `<type>`, as JSBSim has them.
const LB_PER_GALLON: [(&[&str], f64); 13] = [
    (&["AVGAS"], 6.02),
    (&["JP-3"], 6.34),
    (&["JP-2"], 6.38),
    (&["JET-B", "JP-4", "F-40", "AVTAG"], 6.48),
    (&["JP-6"], 6.55),
    (&["ETHANOL"], 6.58),
    (&["JP-7"], 6.61),
    (&["JP-8", "JP-8+100", "F-34"], 6.66),
    (&["RP-1"], 6.73),
    (&["JET-A", "JET-A1", "F-35"], 6.74),
    (&["JP-1"], 6.76),
    (&["JP-5", "F-44", "AVCAT"], 6.81),
    (&["T-1"], 6.88),
];

/// A tank before the systems have had their say.
pub struct Declared<'a> {
    element: &'a Element,
    contents_lb: Register,
    priority: Register,
    capacity_lb: f64,
    lb_per_gallon: f64,
    gyration_ft2: f64,
}

impl Declared<'_> {
    fn holds_fuel(&self) -> bool {
        self.element.attribute("type") == Some("FUEL")
    }
}

fn own(index: usize, leaf: &str) -> String {
    format!("propulsion/tank[{index}]/{leaf}")
}

fn location_names(index: usize) -> [String; 3] {
    ["x-position", "y-position", "z-position"].map(|leaf| own(index, leaf))
}

/// Engines count their gallons by the last fuel tank's.
pub fn lb_per_gallon(tanks: &[Declared<'_>]) -> f64 {
    let last = tanks.iter().rfind(|tank| tank.holds_fuel());
    last.map_or(USUAL_LB_PER_GALLON, |tank| tank.lb_per_gallon)
}

pub fn declare<'a>(
    element: &'a Element,
    index: usize,
    scope: &mut Scope<'a>,
) -> Loaded<Declared<'a>> {
    element.allow(&["temperature", "standpipe"]);
    let capacity_lb = element.measure_or("capacity", Quantity::Pounds, 0.0)?;
    let contents_lb = element.measure_or("contents", Quantity::Pounds, 0.0)?;
    if contents_lb < 0.0 || capacity_lb != 0.0 && contents_lb > capacity_lb {
        return Err(element.problem("a tank's contents must be between zero and its capacity"));
    }
    let (contents_lb, capacity_lb) = (contents_lb.min(capacity_lb), capacity_lb.max(1e-5));
    let mut lb_per_gallon =
        element.measure_or("density", Quantity::PoundsPerGallon, USUAL_LB_PER_GALLON)?;
    if let Some(fuel) = element.child("type").map(Element::text).filter(|it| !it.is_empty()) {
        let known = LB_PER_GALLON.iter().find(|(names, _)| names.contains(&fuel));
        lb_per_gallon = known.map_or(USUAL_LB_PER_GALLON, |&(_, density)| density);
    }
    let radius_ft = element.measure_or("radius", Quantity::Inches, 0.0)? / 12.0;
    let gyration_ft2 = 0.4 * square(radius_ft) * element.number_or("inertia_factor", 1.0)?;
    let priority = element.number_or("priority", 1.0)?;
    let tank = Declared {
        element,
        contents_lb: scope.share_writable(&own(index, "contents-lbs"), contents_lb),
        priority: scope.share_writable(&own(index, "priority"), priority),
        capacity_lb,
        lb_per_gallon,
        gyration_ft2,
    };
    let per_pound = |factor: f64| {
        move |scope: &mut Scope<'a>| {
            let contents = scope.get(&own(index, "contents-lbs"));
            scope.graph.scale(contents, factor)
        }
    };
    scope.offer(&own(index, "pct-full"), per_pound(100.0 / capacity_lb));
    for axis in ["ixx", "iyy", "izz"] {
        let per_lb = gyration_ft2 / GRAVITY_FPS2;
        scope.offer(&own(index, &format!("local-{axis}-slug_ft2")), per_pound(per_lb));
    }
    scope.offer_constant(&own(index, "density-lbs_per_gal"), lb_per_gallon);
    scope.declare(&own(index, "external-flow-rate-pps"), 0.0);
    let unusable_gallons = element.measure_or("unusable-volume", Quantity::Gallons, 0.0)?;
    scope.declare(&own(index, "unusable-volume-gal"), unusable_gallons);
    let location_in = element.required("location")?.triplet(Quantity::Inches)?;
    scope.declare_vector(&location_names(index), location_in);
    Ok(tank)
}

/// Also says whether the systems change any tank's weight or place.
pub fn connect(
    root: &Element,
    declared: &[Declared<'_>],
    scope: &mut Scope<'_>,
) -> Loaded<(Vec<Tank>, bool)> {
    let flows_pps = common_flows_pps(root, declared, scope)?;
    let (mut tanks, mut driven) = (Vec::new(), false);
    for ((index, tank), common_pps) in declared.iter().enumerate().zip(flows_pps) {
        let (location, element) = (location_names(index), tank.element);
        let gallons = scope.get(&own(index, "unusable-volume-gal"));
        let unusable_lb = scope.graph.scale(gallons, tank.lb_per_gallon);
        let leaves = ["contents-lbs", "external-flow-rate-pps"];
        if common_pps.is_some() || leaves.iter().any(|leaf| scope.is_steered(&own(index, leaf))) {
            driven = true;
            transfer(index, tank, common_pps, unusable_lb, scope);
        }
        driven |= location.iter().any(|name| scope.is_target(name));
        let drain = element.child("drain_location").unwrap_or(element.required("location")?);
        let empty_location_in = drain.triplet(Quantity::Inches)?;
        tanks.push(Tank {
            contents_lb: tank.contents_lb,
            priority: tank.priority,
            holds_fuel: tank.holds_fuel(),
            capacity_lb: tank.capacity_lb,
            unusable_lb: scope.graph.output(unusable_lb),
            full_location_in: scope.output_vector(&location),
            empty_location_in,
            gyration_ft2: tank.gyration_ft2,
        });
    }
    Ok((tanks, driven))
}

/// Each tank's share of refuelling and of dumping, where the systems can do either.
fn common_flows_pps(
    root: &Element,
    tanks: &[Declared<'_>],
    scope: &mut Scope<'_>,
) -> Loaded<Vec<Option<Value>>> {
    let mut flows_pps = vec![None; tanks.len()];
    let Some(section) = root.child("propulsion") else { return Ok(flows_pps) };
    for (switch, rate, default_lb_min, sense) in
        [("refuel", "refuel-rate", 6000.0, 1.0), ("fuel_dump", "dump-rate", 0.0, -1.0)]
    {
        let rate_pps = section.measure_or(rate, Quantity::PoundsPerMinute, default_lb_min)? / 60.0;
        let Some(switch) = scope.steered(&format!("propulsion/{switch}")) else { continue };
        let mut sharing = Vec::new();
        for (index, tank) in tanks.iter().enumerate() {
            let standpipe_lb = tank.element.measure_or("standpipe", Quantity::Pounds, 0.0)?;
            let end_lb = if sense > 0.0 { 0.9999 * tank.capacity_lb } else { standpipe_lb };
            let contents = scope.get(&own(index, "contents-lbs"));
            let contents = scope.graph.scale(contents, sense);
            sharing.push((1.0, scope.graph.with_constant(Binary::Less, contents, sense * end_lb)));
        }
        let graph = &mut scope.graph;
        let [none, total_pps] = [0.0, sense * rate_pps].map(|it| graph.constant(it));
        let (total_pps, count) = (graph.select(switch, total_pps, none), graph.blend(&sharing));
        let count = graph.with_constant(Binary::Max, count, 1.0);
        let each_pps = graph.divide(total_pps, count);
        for (flow_pps, (_, shares)) in flows_pps.iter_mut().zip(sharing) {
            let own_pps = graph.multiply(shares, each_pps);
            *flow_pps = Some(graph.add(flow_pps.unwrap_or(none), own_pps));
        }
    }
    Ok(flows_pps)
}

fn transfer(
    index: usize,
    tank: &Declared<'_>,
    common_pps: Option<Value>,
    unusable_lb: Value,
    scope: &mut Scope<'_>,
) {
    let name = own(index, "contents-lbs");
    let (before, step_s) = (scope.get(&name), scope.get("simulation/dt"));
    let own_pps = scope.get(&own(index, "external-flow-rate-pps"));
    let graph = &mut scope.graph;
    let flow_pps = common_pps.map_or(own_pps, |common_pps| graph.add(own_pps, common_pps));
    let added = graph.multiply(flow_pps, step_s);
    let (after, least) = (graph.add(before, added), graph.binary(Binary::Min, before, unusable_lb));
    let capacity = graph.constant(tank.capacity_lb);
    let after = graph.limit(after, least, capacity);
    scope.define(&name, after);
}
