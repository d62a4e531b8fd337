// What every shader shares: the camera, the light and the air.
// Colours are linear until `on_screen`. In the infra-red, each channel holds the same warmth.

override INFRARED: bool = false;
// Ground that has no sea, and is too far off for its finest grain to show.
override FAR_LAND: bool = false;
override STARS: bool = false;

const NEAR_M: f32 = 0.1;
const HORIZON_M: f32 = 130000.0;
const AIR_WARMTH: f32 = 0.3;

struct Globals {
    right: vec3f, focal_x: f32,
    up: vec3f, focal_y: f32,
    forward: vec3f, focal_px: f32,
    eye_m: vec3f, time_s: f32,
    light_direction: vec3f, daylight: f32,
    light: vec3f, haze_per_m: f32,
    ambient: vec3f, haze_height_m: f32,
    zenith: vec3f, cloud_m: f32,
    horizon: vec3f, black_hot: f32,
    land_corner_m: vec2f, land_size_m: f32, fog_per_m: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var relief_map: texture_2d<f32>;
@group(0) @binding(4) var growth_map: texture_2d<f32>;
@group(0) @binding(5) var detail_map: texture_2d<f32>;
@group(0) @binding(6) var fields_map: texture_2d<f32>;
@group(0) @binding(7) var atlas_map: texture_2d<f32>;

// Depth is 1 at the near plane and 0 at infinity.
fn project(offset_m: vec3f) -> vec4f {
    return vec4f(
        dot(offset_m, globals.right) * globals.focal_x,
        dot(offset_m, globals.up) * globals.focal_y,
        NEAR_M,
        dot(offset_m, globals.forward),
    );
}

// A corner of the one triangle that covers a whole picture.
fn covering_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
}

// The share of the light that haze adds, given the cosine of the angle from the sun.
fn glow(cosine: f32) -> f32 {
    let sunward = max(cosine, 0.0);
    return 0.22 * sunward * sunward * sunward;
}

fn haze_colour(direction: vec3f) -> vec3f {
    if INFRARED {
        return vec3f(AIR_WARMTH);
    }
    return globals.horizon + globals.light * glow(dot(direction, globals.light_direction));
}

// The haze between the eye and a point: its colour, and how much of the point it hides.
fn haze(offset_m: vec3f) -> vec4f {
    let distance_m = length(offset_m);
    let low_m = max(globals.eye_m.z + min(offset_m.z, 0.0), 0.0);
    let rise = max(abs(offset_m.z) / globals.haze_height_m, 0.01);
    let density = exp(-low_m / globals.haze_height_m) * (1.0 - exp(-rise)) / rise;
    let clear = exp(-distance_m * (globals.haze_per_m * density + globals.fog_per_m));
    let within = 1.0 - smoothstep(0.62 * HORIZON_M, HORIZON_M, distance_m);
    let hidden = 1.0 - clear * within;
    // Thin haze is bluer and darker than the horizon.
    let thin = select(mix(globals.zenith, globals.horizon, 0.4), vec3f(AIR_WARMTH), INFRARED);
    return vec4f(mix(thin, haze_colour(offset_m / distance_m), hidden), hidden);
}

fn lit(albedo: vec3f, normal: vec3f, sunlit: f32) -> vec3f {
    let direct = max(dot(normal, globals.light_direction), 0.0) * sunlit;
    return albedo * (globals.light * direct + globals.ambient * (0.72 + 0.28 * normal.z));
}

// How much the sun has warmed a surface that faces this way.
fn sun_warmth(normal: vec3f) -> f32 {
    return dot(normal, globals.light_direction) * (0.12 + 0.06 * globals.daylight);
}

fn speckle(at: vec2f) -> f32 {
    var folded = fract(at.xyx * vec3f(0.1031, 0.1030, 0.0973));
    folded += dot(folded, folded.yzx + 33.33);
    return fract((folded.x + folded.y) * folded.z);
}

fn on_screen(colour: vec3f, pixel: vec2f) -> vec3f {
    if INFRARED {
        let grain = speckle(pixel + fract(globals.time_s * 7.3) * 311.0) - 0.5;
        let warmth = saturate(colour.x + 0.035 * grain);
        return vec3f(mix(warmth, 0.95 - warmth, globals.black_hot));
    }
    return sqrt(colour);
}

fn through(air: vec4f, colour: vec3f, pixel: vec2f) -> vec4f {
    return vec4f(on_screen(mix(colour, air.rgb, air.a), pixel), 1.0);
}

