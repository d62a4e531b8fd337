//! The properties that JSBSim itself provides, as formulas over the physics' signals.
//! A formula costs nothing in flight unless something that matters reads it.

use std::f64::consts::PI;

use super::formulas::{FORMULAS, scaled};
use super::scope::Scope;
use crate::flight::physics::Signal as S;
use crate::flight::physics::atmosphere::{
    Air, GRAVITY_FPS2, SEA_LEVEL_PSF, SEA_LEVEL_RANKINE, SEA_LEVEL_SLUG_FT3,
};
use crate::flight::program::Value;
use crate::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};

const DEGREES: f64 = 180.0 / PI;
const KNOTS: f64 = METRES_PER_FOOT / MPS_PER_KNOT;
const PER_G: f64 = 1.0 / GRAVITY_FPS2;

/// Setting one of these in radians or in degrees sets the other, and its magnitude.
const SURFACES: [&str; 7] =
    ["elevator", "left-aileron", "right-aileron", "rudder", "flap", "speedbrake", "spoiler"];

/// The pilot's commands, but for the throttles.
pub const COMMANDS: &[(&str, S)] = &[
    ("fcs/elevator-cmd-norm", S::Elevator),
    ("fcs/aileron-cmd-norm", S::Aileron),
    ("fcs/rudder-cmd-norm", S::Rudder),
    ("fcs/pitch-trim-cmd-norm", S::PitchTrim),
    ("fcs/steer-cmd-norm", S::Steering),
    ("fcs/flap-cmd-norm", S::Flaps),
    ("fcs/speedbrake-cmd-norm", S::SpeedBrake),
    ("fcs/left-brake-cmd-norm", S::WheelBrakes),
    ("fcs/right-brake-cmd-norm", S::WheelBrakes),
    ("gear/gear-cmd-norm", S::Gear),
];

/// Zero until a file writes them.
const STORAGE: &[&str] = &[
    "fcs/roll-trim-cmd-norm",
    "fcs/yaw-trim-cmd-norm",
    "fcs/spoiler-cmd-norm",
    "fcs/center-brake-cmd-norm",
    "fcs/wing-fold-pos-norm",
    "gear/tailhook-pos-norm",
    "systems/stall-warn-norm",
    "aero/stall-hyst-norm",
    "aero/alpha-max-rad",
    "aero/alpha-min-rad",
    "propulsion/set-running",
    "propulsion/refuel",
    "propulsion/fuel_dump",
    "propulsion/cutoff_cmd",
    "propulsion/starter_cmd",
    "simulation/terminate",
];

/// JSBSim's methods, which are Talkon's too. Setting one changes nothing.
const INTEGRATORS: [(&str, f64); 4] = [
    ("position/rotational", 1.0),
    ("position/translational", 4.0),
    ("rate/rotational", 1.0),
    ("rate/translational", 3.0),
];

const SCALED: &[(&str, S, f64)] = &[
    ("simulation/sim-time-sec", S::Time, 1.0),
    ("position/h-sl-ft", S::Height, 1.0),
    ("position/h-sl-meters", S::Height, METRES_PER_FOOT),
    ("position/geod-alt-ft", S::Height, 1.0),
    ("position/geod-alt-km", S::Height, METRES_PER_FOOT / 1000.0),
    ("position/h-agl-ft", S::HeightAboveGround, 1.0),
    ("position/h-agl-km", S::HeightAboveGround, METRES_PER_FOOT / 1000.0),
    ("velocities/u-fps", S::U, 1.0),
    ("velocities/v-fps", S::V, 1.0),
    ("velocities/w-fps", S::W, 1.0),
    ("velocities/p-rad_sec", S::P, 1.0),
    ("velocities/q-rad_sec", S::Q, 1.0),
    ("velocities/r-rad_sec", S::R, 1.0),
    ("velocities/pi-rad_sec", S::InertialP, 1.0),
    ("velocities/qi-rad_sec", S::InertialQ, 1.0),
    ("velocities/ri-rad_sec", S::InertialR, 1.0),
    ("velocities/u-aero-fps", S::AirU, 1.0),
    ("velocities/v-aero-fps", S::AirV, 1.0),
    ("velocities/w-aero-fps", S::AirW, 1.0),
    ("velocities/p-aero-rad_sec", S::AirP, 1.0),
    ("velocities/q-aero-rad_sec", S::AirQ, 1.0),
    ("velocities/r-aero-rad_sec", S::AirR, 1.0),
    ("velocities/vt-fps", S::TrueSpeed, 1.0),
    ("velocities/vtrue-fps", S::TrueSpeed, 1.0),
    ("velocities/vtrue-kts", S::TrueSpeed, KNOTS),
    ("velocities/mach", S::Mach, 1.0),
    ("atmosphere/T-R", S::Temperature, 1.0),
    ("atmosphere/P-psf", S::Pressure, 1.0),
    ("atmosphere/rho-slugs_ft3", S::Density, 1.0),
    ("atmosphere/a-fps", S::SoundSpeed, 1.0),
    ("atmosphere/theta", S::Temperature, 1.0 / SEA_LEVEL_RANKINE),
    ("atmosphere/delta", S::Pressure, 1.0 / SEA_LEVEL_PSF),
    ("atmosphere/sigma", S::Density, 1.0 / SEA_LEVEL_SLUG_FT3),
    // The day is always standard.
    ("atmosphere/density-altitude", S::Height, 1.0),
    ("atmosphere/pressure-altitude", S::Height, 1.0),
    ("atmosphere/total-wind-north-fps", S::WindNorth, 1.0),
    ("atmosphere/total-wind-east-fps", S::WindEast, 1.0),
    ("atmosphere/total-wind-down-fps", S::WindDown, 1.0),
    ("atmosphere/wind-north-fps", S::WindNorth, 1.0),
    ("atmosphere/wind-east-fps", S::WindEast, 1.0),
    ("atmosphere/wind-down-fps", S::WindDown, 1.0),
    ("inertia/weight-lbs", S::Weight, 1.0),
    ("inertia/mass-slugs", S::Weight, PER_G),
    ("inertia/cg-x-in", S::CentreX, 1.0),
    ("inertia/cg-y-in", S::CentreY, 1.0),
    ("inertia/cg-z-in", S::CentreZ, 1.0),
    ("inertia/ixx-slugs_ft2", S::Ixx, 1.0),
    ("inertia/iyy-slugs_ft2", S::Iyy, 1.0),
    ("inertia/izz-slugs_ft2", S::Izz, 1.0),
    ("inertia/ixy-slugs_ft2", S::Ixy, 1.0),
    ("inertia/ixz-slugs_ft2", S::Ixz, 1.0),
    ("inertia/iyz-slugs_ft2", S::Iyz, 1.0),
    ("propulsion/total-fuel-lbs", S::Fuel, 1.0),
    ("aero/alpha-rad", S::Alpha, 1.0),
    ("aero/alpha-deg", S::Alpha, DEGREES),
    ("aero/beta-rad", S::Beta, 1.0),
    ("aero/beta-deg", S::Beta, DEGREES),
    ("aero/alphadot-rad_sec", S::AlphaRate, 1.0),
    ("aero/alphadot-deg_sec", S::AlphaRate, DEGREES),
    ("aero/betadot-rad_sec", S::BetaRate, 1.0),
    ("aero/betadot-deg_sec", S::BetaRate, DEGREES),
    ("aero/qbar-psf", S::DynamicPressure, 1.0),
    ("aero/cl-squared", S::LiftCoefficientSquared, 1.0),
    ("aero/h_b-mac-ft", S::WingHeight, 1.0),
    ("accelerations/gravity-ft_sec2", S::Gravity, 1.0),
    ("accelerations/Nx", S::FeltX, PER_G),
    ("accelerations/Ny", S::FeltY, PER_G),
    ("accelerations/Nz", S::FeltZ, -PER_G),
    ("accelerations/a-pilot-x-ft_sec2", S::PilotX, 1.0),
    ("accelerations/a-pilot-y-ft_sec2", S::PilotY, 1.0),
    ("accelerations/a-pilot-z-ft_sec2", S::PilotZ, 1.0),
    ("accelerations/n-pilot-x-norm", S::PilotX, PER_G),
    ("accelerations/n-pilot-y-norm", S::PilotY, PER_G),
    ("accelerations/n-pilot-z-norm", S::PilotZ, PER_G),
    ("accelerations/udot-ft_sec2", S::UDot, 1.0),
    ("accelerations/vdot-ft_sec2", S::VDot, 1.0),
    ("accelerations/wdot-ft_sec2", S::WDot, 1.0),
    ("accelerations/pdot-rad_sec2", S::PDot, 1.0),
    ("accelerations/qdot-rad_sec2", S::QDot, 1.0),
    ("accelerations/rdot-rad_sec2", S::RDot, 1.0),
    ("accelerations/pidot-rad_sec2", S::PDot, 1.0),
    ("accelerations/qidot-rad_sec2", S::QDot, 1.0),
    ("accelerations/ridot-rad_sec2", S::RDot, 1.0),
    ("forces/fbx-prop-lbs", S::ThrustX, 1.0),
    ("forces/fby-prop-lbs", S::ThrustY, 1.0),
    ("forces/fbz-prop-lbs", S::ThrustZ, 1.0),
    ("forces/fbx-aero-lbs", S::AeroX, 1.0),
    ("forces/fby-aero-lbs", S::AeroY, 1.0),
    ("forces/fbz-aero-lbs", S::AeroZ, 1.0),
    ("forces/fwz-aero-lbs", S::Lift, 1.0),
    ("forces/fsy-aero-lbs", S::AeroY, 1.0),
    ("forces/fsz-aero-lbs", S::Lift, 1.0),
    ("moments/pitch-stab-aero-lbsft", S::AeroM, 1.0),
    ("moments/l-aero-lbsft", S::AeroL, 1.0),
    ("moments/m-aero-lbsft", S::AeroM, 1.0),
    ("moments/n-aero-lbsft", S::AeroN, 1.0),
    ("forces/fbx-gear-lbs", S::GroundX, 1.0),
    ("forces/fby-gear-lbs", S::GroundY, 1.0),
    ("forces/fbz-gear-lbs", S::GroundZ, 1.0),
    ("moments/l-gear-lbsft", S::GroundL, 1.0),
    ("moments/m-gear-lbsft", S::GroundM, 1.0),
    ("moments/n-gear-lbsft", S::GroundN, 1.0),
    ("gear/wow", S::WeightOnWheels, 1.0),
];

/// Each is a multiple of another property.
const CONVERTED: &[(&str, &str, f64)] = &[
    ("attitude/roll-rad", "attitude/phi-rad", 1.0),
    ("attitude/pitch-rad", "attitude/theta-rad", 1.0),
    ("attitude/heading-true-rad", "attitude/psi-rad", 1.0),
    ("attitude/phi-deg", "attitude/phi-rad", DEGREES),
    ("attitude/theta-deg", "attitude/theta-rad", DEGREES),
    ("attitude/psi-deg", "attitude/psi-rad", DEGREES),
    ("position/lat-geod-deg", "position/lat-geod-rad", DEGREES),
    ("position/lat-gc-deg", "position/lat-gc-rad", DEGREES),
    ("position/long-gc-deg", "position/long-gc-rad", DEGREES),
    ("velocities/h-dot-fps", "velocities/v-down-fps", -1.0),
    ("velocities/vc-kts", "velocities/vc-fps", KNOTS),
    ("velocities/ve-kts", "velocities/ve-fps", KNOTS),
    ("aero/mag-beta-deg", "aero/mag-beta-rad", DEGREES),
    ("flight-path/gamma-deg", "flight-path/gamma-rad", DEGREES),
    ("metrics/iw-deg", "metrics/iw-rad", DEGREES),
];

pub fn declare_storage(scope: &mut Scope<'_>) {
    STORAGE.iter().for_each(|name| scope.declare(name, 0.0));
    for (name, method) in INTEGRATORS {
        scope.declare(&format!("simulation/integrator/{name}"), method);
    }
    for surface in SURFACES {
        for view in ["rad", "deg", "norm"] {
            scope.declare(&format!("fcs/{surface}-pos-{view}"), 0.0);
        }
        scope.declare(&format!("fcs/mag-{surface}-pos-rad"), 0.0);
        scope.protect(&format!("fcs/mag-{surface}-pos-rad"));
    }
    scope.declare("gear/gear-pos-norm", 0.0);
    scope.define_constant("atmosphere/T-sl-R", SEA_LEVEL_RANKINE);
    scope.offer_constant("atmosphere/a-sl-fps", Air::at(0.0).sound_fps);
    scope.offer_constant("simulation/trim-completed", 1.0);
    scope.protect("systems/stall-warn-norm");
    scope.protect("aero/stall-hyst-norm");
    scope.define_constant("atmosphere/rho-sl-slugs_ft3", SEA_LEVEL_SLUG_FT3);
}

pub fn command(name: &str) -> Option<S> {
    COMMANDS.iter().find(|it| it.0 == name).map(|it| it.1)
}

pub fn read(scope: &mut Scope<'_>, name: &str) -> Option<Value> {
    if let Some(signal) = command(name) {
        return Some(scope.signal(signal));
    }
    if let Some(&(_, signal, factor)) = SCALED.iter().find(|it| it.0 == name) {
        return Some(scaled(scope, signal, factor));
    }
    if let Some(&(_, other, factor)) = CONVERTED.iter().find(|it| it.0 == name) {
        let other = scope.get(other);
        return Some(scope.graph.scale(other, factor));
    }
    FORMULAS.iter().find(|it| it.0 == name).map(|(_, formula)| formula(scope))
}

fn read_only_names<'a>() -> impl Iterator<Item = &'a str> {
    let scaled = SCALED.iter().map(|it| it.0);
    scaled.chain(CONVERTED.iter().map(|it| it.0)).chain(FORMULAS.iter().map(|it| it.0))
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    read_only_names().chain(COMMANDS.iter().map(|it| it.0))
}

pub fn is_read_only(name: &str) -> bool {
    read_only_names().any(|known| known == name)
}

/// If `name` is a control surface's angle: which surface, and `value` in radians.
pub fn surface_view(
    scope: &mut Scope<'_>,
    name: &str,
    value: Value,
) -> Option<(&'static str, Value)> {
    let (stem, unit) = name.strip_prefix("fcs/")?.rsplit_once("-pos-")?;
    let surface = SURFACES.into_iter().find(|&surface| surface == stem)?;
    match unit {
        "rad" => Some((surface, value)),
        "deg" => Some((surface, scope.graph.scale(value, 1.0 / DEGREES))),
        _ => None,
    }
}
