//! Properties with which JSBSim would change the world, and Talkon cannot. A file may read them,
//! but one that could change them is refused, since it would not fly as its author meant.

use super::scope::Scope;
use crate::flight::physics::atmosphere::SEA_LEVEL_PSF;

const STANDARD_DAY: &str = "the day is always standard";
const WEATHER: &str = "the wind comes from the mission's weather";
const GROUND: &str = "the ground is always firm and smooth";
const WHOLE: &str = "the whole model always runs";

const FIXED: &[(&str, f64, &str)] = &[
    ("atmosphere/delta-T", 0.0, STANDARD_DAY),
    ("atmosphere/SL-graded-delta-T", 0.0, STANDARD_DAY),
    ("atmosphere/P-sl-psf", SEA_LEVEL_PSF, STANDARD_DAY),
    ("atmosphere/RH", 0.0, STANDARD_DAY),
    ("atmosphere/dew-point-R", 54.054, STANDARD_DAY),
    ("atmosphere/vapor-pressure-psf", 0.0, STANDARD_DAY),
    ("atmosphere/vapor-fraction-ppm", 0.0, STANDARD_DAY),
    ("atmosphere/gust-north-fps", 0.0, WEATHER),
    ("atmosphere/gust-east-fps", 0.0, WEATHER),
    ("atmosphere/gust-down-fps", 0.0, WEATHER),
    ("atmosphere/turb-north-fps", 0.0, WEATHER),
    ("atmosphere/turb-east-fps", 0.0, WEATHER),
    ("atmosphere/turb-down-fps", 0.0, WEATHER),
    ("atmosphere/p-turb-rad_sec", 0.0, WEATHER),
    ("atmosphere/q-turb-rad_sec", 0.0, WEATHER),
    ("atmosphere/r-turb-rad_sec", 0.0, WEATHER),
    ("atmosphere/turb-type", 3.0, WEATHER),
    ("atmosphere/turbulence/milspec/severity", 0.0, WEATHER),
    ("atmosphere/cosine-gust/start", 0.0, WEATHER),
    ("ground/solid", 1.0, GROUND),
    ("ground/bumpiness", 0.0, GROUND),
    ("ground/rolling_friction-factor", 1.0, GROUND),
    ("ground/static-friction-factor", 1.0, GROUND),
    ("forces/hold-down", 0.0, "nothing holds an aircraft in place"),
    ("simulation/gravity-model", 1.0, "gravity is always that of WGS-84"),
    ("simulation/gravitational-torque", 0.0, "gravity is always that of WGS-84"),
    ("simulation/pause", 0.0, WHOLE),
];

const MODELS: [&str; 12] = [
    "Inertial",
    "Propagate",
    "Atmosphere",
    "FCS",
    "MassBalance",
    "Auxiliary",
    "Propulsion",
    "Aerodynamics",
    "GroundReactions",
    "ExternalReactions",
    "Aircraft",
    "Accelerations",
];

pub fn declare(scope: &mut Scope<'_>) {
    for &(name, value, reason) in FIXED {
        scope.fix(name, value, reason);
    }
    for quantity in ["temperature", "pressure", "density"] {
        scope.forbid(&format!("atmosphere/override/{quantity}"), STANDARD_DAY);
    }
    scope.forbid("simulation/reset", WHOLE);
    scope.forbid("simulation/do_simple_trim", WHOLE);
    for model in MODELS {
        scope.fix(&format!("simulation/models/FG{model}/enabled"), 1.0, WHOLE);
    }
}
