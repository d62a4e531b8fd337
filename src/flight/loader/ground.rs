//! `<ground_reactions>`: wheels, and points of the structure that must not touch.

use super::Loaded;
use super::formulas::arm_ft;
use super::function::{Timing, function, run_functions};
use super::scope::Scope;
use crate::flight::physics::Signal as S;
use crate::flight::physics::ground::{Contact, Damper, Readings, Strut, Undercarriage, Wheel};
use crate::flight::program::{Binary, Unary, Value};
use crate::flight::source::{Element, Quantity};

const MAX_CONTACTS: usize = 128;
/// The slip at which Talkon's tyres give all their sideways grip.
const FULL_GRIP_DEG: f64 = 6.0;

/// A contact before the systems have had their say.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    element: &'a Element,
    index: usize,
    is_wheel: bool,
    readings: Readings,
    /// How far the pedals turn it.
    steering_deg: f64,
}

impl Declared<'_> {
    fn own(&self, leaf: &str) -> String {
        own(self.is_wheel, self.index, leaf)
    }

    fn location_names(&self) -> [String; 3] {
        ["x-position", "y-position", "z-position"].map(|leaf| self.own(leaf))
    }

    fn steering_name(&self) -> String {
        format!("fcs/steer-pos-deg[{}]", self.index)
    }

    fn height_ft(&self, scope: &mut Scope<'_>) -> Value {
        let location_in = self.location_names().map(|name| scope.get(&name));
        let (arm, down) = (arm_ft(scope, location_in), [S::DownX, S::DownY, S::DownZ]);
        let pairs = [0, 1, 2].map(|axis| (arm[axis], scope.signal(down[axis])));
        let (centre_ft, below_ft) = (scope.signal(S::HeightAboveGround), scope.graph.dot(&pairs));
        let height_ft = scope.graph.subtract(centre_ft, below_ft);
        scope.graph.with_constant(Binary::Max, height_ft, 0.0)
    }

    /// From where the wheel points to where it goes, positive to the right.
    fn drift_deg(&self, scope: &mut Scope<'_>) -> Value {
        let [along, across] = self.readings.slip_fps.map(|part| scope.graph.load(part, None));
        // A wheel at rest has no direction.
        let along = scope.graph.unary(Unary::Abs, along);
        let along = scope.graph.with_constant(Binary::Max, along, 1e-3);
        let drift_rad = scope.graph.binary(Binary::Atan2, across, along);
        scope.graph.scale(drift_rad, 1f64.to_degrees())
    }

    /// A castor turns until it has no slip, and swings by that angle.
    fn slip_and_swing_deg(&self, scope: &mut Scope<'_>) -> (Value, Value) {
        let (drift_deg, castors) = (self.drift_deg(scope), scope.get(&self.own("castered")));
        let (none, slip_deg) = (scope.graph.constant(0.0), scope.graph.scale(drift_deg, -1.0));
        (scope.graph.select(castors, none, slip_deg), scope.graph.select(castors, drift_deg, none))
    }
}

fn own(is_wheel: bool, index: usize, leaf: &str) -> String {
    format!("{}/unit[{index}]/{leaf}", if is_wheel { "gear" } else { "contact" })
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
        contacts.push(declare_contact(element, index, scope)?);
    }
    scope.define_constant("gear/num-units", contacts.len() as f64);
    Ok(contacts)
}

fn declare_contact<'a>(
    element: &'a Element,
    index: usize,
    scope: &mut Scope<'a>,
) -> Loaded<Declared<'a>> {
    let is_wheel = element.attribute("type") == Some("BOGEY");
    let own = |leaf| own(is_wheel, index, leaf);
    // A point of the structure reads 0 until it touches, which ends the flight.
    let mut reading = |leaf| match is_wheel {
        true => scope.share(&own(leaf), 0.0, None),
        false => {
            scope.offer_constant(&own(leaf), 0.0);
            scope.output(&own(leaf))
        }
    };
    let [compression_ft, compression_fps, speed_fps] =
        ["compression-ft", "compression-velocity-fps", "wheel-speed-fps"].map(&mut reading);
    let slip_fps = ["slip along", "slip across"].map(reading);
    let (zero, compression) = (scope.graph.constant(0.0), scope.get(&own("compression-ft")));
    let loaded = scope.graph.binary(Binary::Less, zero, compression);
    scope.define(&own("WOW"), loaded);
    let max_steer_deg = element.measure_or("max_steer", Quantity::Degrees, 0.0)?;
    let castors = element.number_or("castered", f64::from(max_steer_deg == 360.0))? != 0.0;
    for (leaf, initial) in [
        ("pos-norm", 1.0),
        ("castered", f64::from(castors)),
        ("static_friction_coeff", element.number_or("static_friction", 0.8)?),
        ("dynamic_friction_coeff", element.number_or("dynamic_friction", 0.5)?),
        ("rolling_friction_coeff", element.number_or("rolling_friction", 0.02)?),
    ] {
        scope.declare(&own(leaf), initial);
    }
    // JSBSim copies these from the ground at every step.
    for leaf in ["solid", "bumpiness", "rolling_friction-factor", "static-friction-factor"] {
        scope.offer(&own(leaf), move |scope| scope.get(&format!("ground/{leaf}")));
    }
    let readings = Readings { compression_ft, compression_fps, speed_fps, slip_fps };
    let steering_deg = if castors { 0.0 } else { max_steer_deg };
    let it = Declared { element, index, is_wheel, readings, steering_deg };
    scope.declare(&it.steering_name(), 0.0);
    let location_in = element.required("location")?.triplet(Quantity::Inches)?;
    scope.declare_vector(&it.location_names(), location_in);
    scope.offer(&own("AGL-ft"), move |scope| it.height_ft(scope));
    scope.offer(&own("slip-angle-deg"), move |scope| it.slip_and_swing_deg(scope).0);
    scope.offer(&own("steering-angle-deg"), move |scope| it.slip_and_swing_deg(scope).1);
    scope.offer(&own("side_friction_coeff"), move |scope| {
        let (slip_deg, grip) =
            (it.slip_and_swing_deg(scope).0, scope.get(&it.own("static_friction_coeff")));
        let share = scope.graph.scale(slip_deg, 1.0 / FULL_GRIP_DEG);
        let share = scope.graph.limit_between(share, -1.0, 1.0);
        scope.graph.multiply(share, grip)
    });
    Ok(it)
}

/// A wheel that no system steers follows the pedals.
pub fn begin<'a>(contacts: &[Declared<'a>], scope: &mut Scope<'a>) {
    for &contact in contacts {
        if !scope.is_target(&contact.steering_name()) {
            scope.offer(&contact.steering_name(), move |scope| {
                let command = scope.get("fcs/steer-cmd-norm");
                scope.graph.scale(command, contact.steering_deg)
            });
        }
    }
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
    let contacts: Loaded<Vec<Contact>> = declared.iter().map(|it| contact(it, scope)).collect();
    Ok(Undercarriage { contacts: contacts? })
}

fn contact<'a>(declared: &Declared<'a>, scope: &mut Scope<'a>) -> Loaded<Contact> {
    let element = declared.element;
    let wheel = declared.is_wheel.then(|| wheel(declared, scope)).transpose()?;
    element.allow(&["brake_group", "retractable"]);
    // These tune JSBSim's tyres, and lean its struts. Talkon has its own.
    element.allow(&[
        "table",
        "relaxation_velocity",
        "force_lag_filter",
        "wheel_slip_filter",
        "orientation",
    ]);
    let damper_of = |name| element.child(name).map(damper).transpose();
    let damper = damper_of("damping_coeff")?.unwrap_or(Damper::Linear(0.0));
    let mut strut = Strut::Sprung {
        spring_lbf_ft: element.measure_or("spring_coeff", Quantity::PoundsPerFoot, 0.0)?,
        damper,
        rebound_damper: damper_of("damping_coeff_rebound")?.unwrap_or(damper),
    };
    if let Some(own) = element.child("strut_force") {
        let force_lbf = function(own.required("function")?, scope)?;
        strut = Strut::Computed { force_lbf: scope.graph.output(force_lbf) };
    }
    Ok(Contact {
        location_in: scope.output_vector(&declared.location_names()),
        strut,
        static_friction: scope.output(&declared.own("static_friction_coeff")),
        dynamic_friction: scope.output(&declared.own("dynamic_friction_coeff")),
        wheel,
    })
}

fn damper(element: &Element) -> Loaded<Damper> {
    match element.attribute("type") {
        Some("SQUARE") => element.measure(Quantity::PoundsPerFpsSquared).map(Damper::Square),
        _ => element.measure(Quantity::PoundsPerFps).map(Damper::Linear),
    }
}

fn wheel(declared: &Declared<'_>, scope: &mut Scope<'_>) -> Loaded<Wheel> {
    let (element, own_extension) = (declared.element, declared.own("pos-norm"));
    let is_fixed = element.number_or("max_steer", 0.0)? == 0.0;
    let steering_deg =
        if is_fixed { scope.graph.constant(0.0) } else { scope.get(&declared.steering_name()) };
    let retracts =
        element.number_or("retractable", 0.0)? != 0.0 && !scope.is_written(&own_extension);
    let brake = match element.child("brake_group").map_or("NONE", Element::text) {
        "LEFT" => scope.get("fcs/left-brake-cmd-norm"),
        "RIGHT" => scope.get("fcs/right-brake-cmd-norm"),
        "CENTER" | "NOSE" | "TAIL" => scope.get("fcs/center-brake-cmd-norm"),
        _ => scope.graph.constant(0.0),
    };
    Ok(Wheel {
        rolling_friction: scope.output(&declared.own("rolling_friction_coeff")),
        castors: scope.output(&declared.own("castered")),
        extension: scope.output(if retracts { "gear/gear-pos-norm" } else { &own_extension }),
        brake: scope.graph.output(brake),
        steering_deg: scope.graph.output(steering_deg),
        readings: declared.readings,
    })
}
