//! `<ground_reactions>`: wheels, and points of the structure that must not touch.

use super::Loaded;
use super::function::{Timing, run_functions};
use super::scope::Scope;
use crate::flight::physics::ground::{Contact, Damper, Undercarriage, Wheel};
use crate::flight::program::{Binary, Register};
use crate::flight::source::{Element, Quantity};

const MAX_CONTACTS: usize = 128;

/// A contact before the systems have had their say.
pub struct Declared<'a> {
    element: &'a Element,
    /// A wheel's compression and speed.
    registers: Option<[Register; 2]>,
}

pub fn declare<'a>(root: &'a Element, scope: &mut Scope<'a>) -> Loaded<Vec<Declared<'a>>> {
    let mut contacts = Vec::new();
    for (index, element) in
        root.all("ground_reactions").flat_map(|it| it.all("contact")).enumerate()
    {
        if index == MAX_CONTACTS {
            return Err(
                element.problem(format!("an aircraft may have at most {MAX_CONTACTS} contacts"))
            );
        }
        let is_wheel = element.attribute("type") == Some("BOGEY");
        let own =
            |leaf| format!("{}/unit[{index}]/{leaf}", if is_wheel { "gear" } else { "contact" });
        let registers =
            ["compression-ft", "wheel-speed-fps"].map(|leaf| scope.share(&own(leaf), 0.0, None));
        let (zero, compression) = (scope.graph.constant(0.0), scope.get(&own("compression-ft")));
        let loaded = scope.graph.binary(Binary::Less, zero, compression);
        scope.define(&own("WOW"), loaded);
        scope.declare(&own("pos-norm"), 1.0);
        scope.declare(&format!("fcs/steer-pos-deg[{index}]"), 0.0);
        contacts.push(Declared { element, registers: is_wheel.then_some(registers) });
    }
    scope.define_constant("gear/num-units", contacts.len() as f64);
    Ok(contacts)
}

pub fn connect<'a>(
    root: &'a Element,
    declared: Vec<Declared<'a>>,
    scope: &mut Scope<'a>,
) -> Loaded<Undercarriage> {
    for section in root.all("ground_reactions") {
        run_functions(section, Timing::Before, scope);
        run_functions(section, Timing::After, scope);
    }
    let contacts: Loaded<Vec<Contact>> =
        (0..).zip(declared).map(|(index, it)| contact(&it, index, scope)).collect();
    Ok(Undercarriage { contacts: contacts? })
}

fn contact(declared: &Declared<'_>, index: usize, scope: &mut Scope<'_>) -> Loaded<Contact> {
    let element = declared.element;
    let wheel = declared.registers.map(|it| wheel(element, index, it, scope)).transpose()?;
    element.allow(&["rolling_friction", "max_steer", "brake_group", "retractable", "castered"]);
    // These tune JSBSim's tyres. Talkon has its own.
    element.allow(&["table", "relaxation_velocity", "force_lag_filter"]);
    let compressing = element.child("damping_coeff").map_or(Ok(Damper::Linear(0.0)), damper)?;
    Ok(Contact {
        location_in: element.required("location")?.triplet(Quantity::Inches)?,
        spring_lbf_ft: element.measure_or("spring_coeff", Quantity::PoundsPerFoot, 0.0)?,
        damper: compressing,
        rebound_damper: element.child("damping_coeff_rebound").map_or(Ok(compressing), damper)?,
        static_friction: element.number_or("static_friction", 0.8)?,
        dynamic_friction: element.number_or("dynamic_friction", 0.5)?,
        wheel,
    })
}

fn damper(element: &Element) -> Loaded<Damper> {
    match element.attribute("type") {
        Some("SQUARE") => element.measure(Quantity::PoundsPerFpsSquared).map(Damper::Square),
        _ => element.measure(Quantity::PoundsPerFps).map(Damper::Linear),
    }
}

fn wheel(
    element: &Element,
    index: usize,
    registers: [Register; 2],
    scope: &mut Scope<'_>,
) -> Loaded<Wheel> {
    let max_steer_deg = element.measure_or("max_steer", Quantity::Degrees, 0.0)?;
    let castors = max_steer_deg == 360.0 || element.number_or("castered", 0.0)? != 0.0;
    let own_angle = format!("fcs/steer-pos-deg[{index}]");
    let steering_deg = if max_steer_deg != 0.0 && scope.is_written(&own_angle) {
        scope.get(&own_angle)
    } else {
        let command = scope.get("fcs/steer-cmd-norm");
        scope.graph.scale(command, if castors { 0.0 } else { max_steer_deg })
    };
    let own_extension = format!("gear/unit[{index}]/pos-norm");
    let retracts =
        element.number_or("retractable", 0.0)? != 0.0 && !scope.is_written(&own_extension);
    let brake = match element.child("brake_group").map_or("NONE", Element::text) {
        "LEFT" => scope.get("fcs/left-brake-cmd-norm"),
        "RIGHT" => scope.get("fcs/right-brake-cmd-norm"),
        "CENTER" | "NOSE" | "TAIL" => scope.get("fcs/center-brake-cmd-norm"),
        _ => scope.graph.constant(0.0),
    };
    Ok(Wheel {
        rolling_friction: element.number_or("rolling_friction", 0.02)?,
        castors,
        extension: scope.output(if retracts { "gear/gear-pos-norm" } else { &own_extension }),
        brake: scope.graph.output(brake),
        steering_deg: scope.graph.output(steering_deg),
        compression_ft: registers[0],
        speed_fps: registers[1],
    })
}
