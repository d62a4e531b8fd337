//! The built-in properties that take more than a change of units to work out.

use std::f64::consts::TAU;

use super::scope::Scope;
use crate::flight::physics::atmosphere::{GRAVITY_FPS2, SEA_LEVEL_SLUG_FT3};
use crate::flight::physics::{Planet, Signal as S};
use crate::flight::program::{Binary, Unary, Value};

type Formula = fn(&mut Scope<'_>) -> Value;

/// A system may change `metrics/Sw-sqft`, but not the area that JSBSim's own formulas use.
pub const WING_AREA: &str = "metrics/area as built";

pub const FORMULAS: &[(&str, Formula)] = &[
    ("attitude/phi-rad", |s| both(s, Binary::Atan2, S::DownY, S::DownZ)),
    ("attitude/theta-rad", |s| {
        let sine = scaled(s, S::DownX, -1.0);
        s.graph.unary(Unary::Asin, sine)
    }),
    ("attitude/psi-rad", |s| {
        let heading = both(s, Binary::Atan2, S::EastX, S::NorthX);
        wrap_positive(s, heading)
    }),
    ("position/lat-geod-rad", |s| one(s, Unary::Asin, S::SinLatitude)),
    ("position/lat-gc-rad", |s| {
        let square = dot(s, &[(S::PositionX, S::PositionX), (S::PositionY, S::PositionY)]);
        let (z, off_axis) = (s.signal(S::PositionZ), s.graph.unary(Unary::Sqrt, square));
        s.graph.binary(Binary::Atan2, z, off_axis)
    }),
    ("position/long-gc-rad", |s| {
        let inertial = both(s, Binary::Atan2, S::PositionY, S::PositionX);
        let turned = scaled(s, S::Time, Planet::WGS84.rotation_rad_s);
        let longitude = s.graph.subtract(inertial, turned);
        wrap_signed(s, longitude)
    }),
    ("position/terrain-elevation-asl-ft", |s| {
        let (height, above_ground) = (s.signal(S::Height), s.signal(S::HeightAboveGround));
        s.graph.subtract(height, above_ground)
    }),
    ("velocities/v-north-fps", |s| {
        dot(s, &[(S::NorthX, S::U), (S::NorthY, S::V), (S::NorthZ, S::W)])
    }),
    ("velocities/v-east-fps", |s| dot(s, &[(S::EastX, S::U), (S::EastY, S::V), (S::EastZ, S::W)])),
    ("velocities/v-down-fps", |s| dot(s, &[(S::DownX, S::U), (S::DownY, S::V), (S::DownZ, S::W)])),
    ("velocities/vg-fps", |s| one(s, Unary::Sqrt, S::GroundSpeedSquared)),
    ("velocities/vc-fps", |s| one(s, Unary::CalibratedFps, S::ImpactPressure)),
    ("velocities/ve-fps", |s| {
        let square = scaled(s, S::DynamicPressure, 2.0 / SEA_LEVEL_SLUG_FT3);
        s.graph.unary(Unary::Sqrt, square)
    }),
    ("velocities/machU", |s| both(s, Binary::Divide, S::AirU, S::SoundSpeed)),
    ("velocities/thetadot-rad_sec", |s| {
        let (roll, q, r) = (s.get("attitude/phi-rad"), s.signal(S::AirQ), scaled(s, S::AirR, -1.0));
        let (sin, cos) = (s.graph.unary(Unary::Sin, roll), s.graph.unary(Unary::Cos, roll));
        s.graph.dot(&[(q, cos), (r, sin)])
    }),
    ("velocities/psidot-rad_sec", |s| {
        let turning = dot(s, &[(S::AirQ, S::DownY), (S::AirR, S::DownZ)]);
        let level = dot(s, &[(S::DownY, S::DownY), (S::DownZ, S::DownZ)]);
        let level = s.graph.offset(level, 1e-12);
        s.graph.divide(turning, level)
    }),
    ("velocities/phidot-rad_sec", |s| {
        let (turning, sine) = (s.get("velocities/psidot-rad_sec"), scaled(s, S::DownX, -1.0));
        let (coupled, p) = (s.graph.multiply(turning, sine), s.signal(S::AirP));
        s.graph.add(p, coupled)
    }),
    ("flight-path/gamma-rad", |s| {
        let (climb, level) = (s.get("velocities/h-dot-fps"), s.get("velocities/vg-fps"));
        s.graph.binary(Binary::Atan2, climb, level)
    }),
    ("flight-path/psi-gt-rad", |s| {
        let (east, north) = (s.get("velocities/v-east-fps"), s.get("velocities/v-north-fps"));
        let track = s.graph.binary(Binary::Atan2, east, north);
        wrap_positive(s, track)
    }),
    ("aero/mag-beta-rad", |s| one(s, Unary::Abs, S::Beta)),
    ("aero/bi2vel", |s| with(s, Binary::Multiply, S::HalfPerSpeed, "metrics/bw-ft")),
    ("aero/ci2vel", |s| with(s, Binary::Multiply, S::HalfPerSpeed, "metrics/cbarw-ft")),
    ("aero/qbar-area", |s| with(s, Binary::Multiply, S::DynamicPressure, WING_AREA)),
    ("aero/alpha-wing-rad", |s| with(s, Binary::Add, S::Alpha, "metrics/iw-rad")),
    ("aero/h_b-cg-ft", |s| with(s, Binary::Divide, S::HeightAboveGround, "metrics/bw-ft")),
    ("aero/qbarUW-psf", |s| pressure_in_plane(s, S::AirW)),
    ("aero/qbarUV-psf", |s| pressure_in_plane(s, S::AirV)),
    ("aero/Re", |s| {
        // Sutherland's law gives the viscosity.
        let (rankine, root) = (s.signal(S::Temperature), one(s, Unary::Sqrt, S::Temperature));
        let (flux, chord) = (dot(s, &[(S::Density, S::TrueSpeed)]), s.get("metrics/cbarw-ft"));
        let (shifted, factor) = (s.graph.offset(rankine, 198.72), s.graph.constant(2.269_69e-8));
        let above = s.graph.sum_of_products(&[vec![flux, chord, shifted]]);
        let below = s.graph.sum_of_products(&[vec![factor, rankine, root]]);
        s.graph.divide(above, below)
    }),
    ("forces/load-factor", |s| both(s, Binary::Divide, S::Lift, S::Weight)),
    ("propulsion/pt-lbs_sqft", |s| both(s, Binary::Add, S::Pressure, S::ImpactPressure)),
    ("propulsion/tat-r", |s| {
        let (mach, rankine, fifth) =
            (s.signal(S::Mach), s.signal(S::Temperature), s.graph.constant(0.2));
        s.graph.sum_of_products(&[vec![rankine], vec![fifth, rankine, mach, mach]])
    }),
    ("propulsion/tat-c", |s| {
        let rankine = s.get("propulsion/tat-r");
        let kelvin = s.graph.scale(rankine, 1.0 / 1.8);
        s.graph.offset(kelvin, -273.15)
    }),
    ("velocities/ned-velocity-mag-fps", |s| length(s, [S::U, S::V, S::W])),
    ("position/radius-to-vehicle-ft", |s| length(s, [S::PositionX, S::PositionY, S::PositionZ])),
    ("atmosphere/wind-mag-fps", |s| length(s, [S::WindNorth, S::WindEast, S::WindDown])),
    ("atmosphere/psiw-rad", |s| {
        let towards = both(s, Binary::Atan2, S::WindEast, S::WindNorth);
        wrap_positive(s, towards)
    }),
    ("atmosphere/a-ratio", |s| with(s, Binary::Divide, S::SoundSpeed, "atmosphere/a-sl-fps")),
    ("forces/fsx-aero-lbs", |s| {
        let forward = turned(s, S::Alpha, [S::AeroX, S::AeroZ])[0];
        s.graph.scale(forward, -1.0)
    }),
    ("forces/fwx-aero-lbs", |s| {
        let forward = in_wind_axes(s, [S::AeroX, S::AeroY, S::AeroZ])[0];
        s.graph.scale(forward, -1.0)
    }),
    ("forces/fwy-aero-lbs", |s| in_wind_axes(s, [S::AeroX, S::AeroY, S::AeroZ])[1]),
    ("forces/lod-norm", |s| {
        let ratio = with(s, Binary::Divide, S::Lift, "forces/fwx-aero-lbs");
        let (drag, ratio) = (s.get("forces/fwx-aero-lbs"), s.graph.unary(Unary::Abs, ratio));
        s.graph.select(drag, ratio, drag)
    }),
    ("moments/roll-stab-aero-lbsft", |s| turned(s, S::Alpha, [S::AeroL, S::AeroN])[0]),
    ("moments/yaw-stab-aero-lbsft", |s| turned(s, S::Alpha, [S::AeroL, S::AeroN])[1]),
    ("moments/roll-wind-aero-lbsft", |s| in_wind_axes(s, [S::AeroL, S::AeroM, S::AeroN])[0]),
    ("moments/pitch-wind-aero-lbsft", |s| in_wind_axes(s, [S::AeroL, S::AeroM, S::AeroN])[1]),
    ("moments/yaw-wind-aero-lbsft", |s| in_wind_axes(s, [S::AeroL, S::AeroM, S::AeroN])[2]),
    ("forces/fbx-total-lbs", |s| force(s, &[(S::SpecificX, S::Weight)])),
    ("forces/fby-total-lbs", |s| force(s, &[(S::SpecificY, S::Weight)])),
    ("forces/fbz-total-lbs", |s| force(s, &[(S::SpecificZ, S::Weight)])),
    ("forces/fbx-weight-lbs", |s| weight_along(s, S::DownX)),
    ("forces/fby-weight-lbs", |s| weight_along(s, S::DownY)),
    ("forces/fbz-weight-lbs", |s| weight_along(s, S::DownZ)),
    ("simulation/frame", |s| {
        let steps = scaled(s, S::Time, 1.0 / s.step_s);
        s.graph.unary(Unary::Round, steps)
    }),
    ("simulation/channel-dt", |s| {
        let (stopped, step) = (s.graph.constant(0.0), s.graph.constant(s.channel_step_s));
        s.unless_trimming(stopped, step)
    }),
    ("simulation/dt", |s| {
        let (stopped, step) = (s.graph.constant(0.0), s.graph.constant(s.step_s));
        s.unless_trimming(stopped, step)
    }),
];

/// The same angle in 0..2π.
pub fn wrap_positive(scope: &mut Scope<'_>, angle: Value) -> Value {
    let turns = scope.graph.scale(angle, 1.0 / TAU);
    let whole = scope.graph.unary(Unary::Floor, turns);
    scope.graph.blend(&[(1.0, angle), (-TAU, whole)])
}

/// The same angle in -π..π.
pub fn wrap_signed(scope: &mut Scope<'_>, angle: Value) -> Value {
    let turns = scope.graph.scale(angle, 1.0 / TAU);
    let whole = scope.graph.unary(Unary::Round, turns);
    scope.graph.blend(&[(1.0, angle), (-TAU, whole)])
}

pub fn scaled(scope: &mut Scope<'_>, signal: S, factor: f64) -> Value {
    let value = scope.signal(signal);
    scope.graph.scale(value, factor)
}

fn one(scope: &mut Scope<'_>, operator: Unary, signal: S) -> Value {
    let value = scope.signal(signal);
    scope.graph.unary(operator, value)
}

fn both(scope: &mut Scope<'_>, operator: Binary, left: S, right: S) -> Value {
    let (left, right) = (scope.signal(left), scope.signal(right));
    scope.graph.binary(operator, left, right)
}

fn with(scope: &mut Scope<'_>, operator: Binary, signal: S, property: &str) -> Value {
    let (left, right) = (scope.signal(signal), scope.get(property));
    scope.graph.binary(operator, left, right)
}

fn dot(scope: &mut Scope<'_>, pairs: &[(S, S)]) -> Value {
    let pairs: Vec<_> = pairs.iter().map(|&(a, b)| (scope.signal(a), scope.signal(b))).collect();
    scope.graph.dot(&pairs)
}

fn pressure_in_plane(scope: &mut Scope<'_>, across: S) -> Value {
    let square = dot(scope, &[(S::AirU, S::AirU), (across, across)]);
    let half_density = scaled(scope, S::Density, 0.5);
    scope.graph.multiply(half_density, square)
}

/// From the centre of gravity to a point of the structural frame, in body axes.
pub fn arm_ft(scope: &mut Scope<'_>, location_in: [Value; 3]) -> [Value; 3] {
    [(0, S::CentreX, -1.0), (1, S::CentreY, 1.0), (2, S::CentreZ, -1.0)].map(
        |(axis, centre, sense)| {
            let centre = scope.signal(centre);
            scope.graph.blend(&[(sense / 12.0, location_in[axis]), (-sense / 12.0, centre)])
        },
    )
}

fn length(scope: &mut Scope<'_>, vector: [S; 3]) -> Value {
    let square = dot(scope, &vector.map(|part| (part, part)));
    scope.graph.unary(Unary::Sqrt, square)
}

/// An acceleration times a weight.
fn force(scope: &mut Scope<'_>, pair: &[(S, S)]) -> Value {
    let product = dot(scope, pair);
    scope.graph.scale(product, 1.0 / GRAVITY_FPS2)
}

fn weight_along(scope: &mut Scope<'_>, down: S) -> Value {
    let (weight, down) = (force(scope, &[(S::Gravity, S::Weight)]), scope.signal(down));
    scope.graph.multiply(weight, down)
}

fn turned(scope: &mut Scope<'_>, angle: S, parts: [S; 2]) -> [Value; 2] {
    let parts = parts.map(|part| scope.signal(part));
    turn(scope, angle, parts)
}

/// Two parts of a vector, in axes that are turned from the first towards the second.
fn turn(scope: &mut Scope<'_>, angle: S, [first, second]: [Value; 2]) -> [Value; 2] {
    let [sin, cos] = [Unary::Sin, Unary::Cos].map(|operator| one(scope, operator, angle));
    let back = scope.graph.scale(sin, -1.0);
    [[(cos, first), (sin, second)], [(back, first), (cos, second)]].map(|it| scope.graph.dot(&it))
}

fn in_wind_axes(scope: &mut Scope<'_>, [x, y, z]: [S; 3]) -> [Value; 3] {
    let ([forward, down], right) = (turned(scope, S::Alpha, [x, z]), scope.signal(y));
    let [forward, right] = turn(scope, S::Beta, [forward, right]);
    [forward, right, down]
}
