// What every shader shares: the camera, the light and the air.
// Colours are linear until `on_screen`. In the infra-red, each channel holds the same warmth.

override INFRARED: bool = false;
override INTENSIFIED: bool = false;
// For a graphics card.
override RICH: bool = false;
// Ground that has no sea, and is too far off for its finest grain to show.
override FAR_LAND: bool = false;
// Ground at one's feet, or the nearer shadow map.
override CLOSE: bool = false;
override STARS: bool = false;
override SHADOWED: bool = false;
// The model has a picture of its own, in place of the fields.
override SKINNED: bool = false;
// What a ribbon can be.
override WATER: bool = false;
override RUNWAYS: bool = false;

const NEAR_M: f32 = 0.02;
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
    sunward: vec2f, surveyed_half_m: vec2f,
    overcast: vec4f,
    near_cascade: mat3x4f,
    far_cascade: mat3x4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var relief_map: texture_2d<f32>;
@group(0) @binding(4) var growth_map: texture_2d<f32>;
@group(0) @binding(5) var detail_map: texture_2d<f32>;
@group(0) @binding(6) var fields_map: texture_2d<f32>;
@group(0) @binding(7) var atlas_map: texture_2d<f32>;
@group(0) @binding(8) var sky_map: texture_2d<f32>;
@group(0) @binding(9) var foliage_map: texture_2d<f32>;
@group(0) @binding(10) var shadow_maps: texture_depth_2d;
@group(0) @binding(11) var comparing: sampler_comparison;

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

// As `lighting.rs` lays out its table. Below the horizon it is the horizon's colour.
fn clear_sky(direction: vec3f, sunward: vec2f) -> vec3f {
    let place = sqrt(saturate(vec2f(0.5 - 0.5 * dot(direction.xy, sunward), direction.z)));
    let root = textureSampleLevel(sky_map, clamped, (place * 47.0 + 0.5) / 48.0, 0.0).rgb;
    return 1.6 * root * root;
}

fn haze_colour(direction: vec3f) -> vec3f {
    if INFRARED {
        return vec3f(AIR_WARMTH);
    }
    return mix(clear_sky(direction, globals.sunward), globals.horizon, globals.overcast.x);
}

// The haze between the eye and a point: its colour, and how much of the point it hides.
fn haze(offset_m: vec3f) -> vec4f {
    return haze_over(offset_m, 1.0);
}

// Land past the edge of the terrain is lost in it.
fn ground_haze(position_m: vec3f) -> vec4f {
    let middle_m = globals.land_corner_m + 0.5 * globals.land_size_m;
    let beyond_m = length(max(abs(position_m.xy - middle_m) - globals.surveyed_half_m + 200.0, vec2f(0.0)));
    let lost = smoothstep(0.0, 0.035 * globals.land_size_m, beyond_m) * saturate(abs(position_m.z));
    return haze_over(position_m - globals.eye_m, 1.0 - lost);
}

fn haze_over(offset_m: vec3f, most_shown: f32) -> vec4f {
    let distance_m = length(offset_m);
    let low_m = max(globals.eye_m.z + min(offset_m.z, 0.0), 0.0);
    let rise = max(abs(offset_m.z) / globals.haze_height_m, 0.01);
    let density = exp(-low_m / globals.haze_height_m) * (1.0 - exp(-rise)) / rise;
    let clear = exp(-distance_m * (globals.haze_per_m * density + globals.fog_per_m));
    let within = 1.0 - smoothstep(0.62 * HORIZON_M, HORIZON_M, distance_m);
    let hidden = 1.0 - clear * within * most_shown;
    // Thin haze, and haze that is looked down into, is bluer and darker than the horizon.
    let thin = select(mix(globals.zenith, globals.horizon, 0.4), vec3f(AIR_WARMTH), INFRARED);
    let level = max(1.0 - within * most_shown, 1.0 / (1.0 + 5.0 * max(-offset_m.z / distance_m, 0.0)));
    return vec4f(mix(thin, haze_colour(offset_m / distance_m), hidden * level), hidden);
}

fn on_land_maps(point_m: vec2f) -> vec2f {
    return (point_m - globals.land_corner_m) / globals.land_size_m;
}

// The share of the light that the hills let through to the ground.
fn past_hills(point_m: vec2f) -> f32 {
    return textureSampleLevel(relief_map, clamped, on_land_maps(point_m), 0.0).b;
}

// Where a point falls in a shadow map, lifted off its surface so that it does not shade itself.
fn in_cascade(cascade: mat3x4f, offset_m: vec3f, normal: vec3f) -> vec3f {
    let texel_m = select(1.0 / 256.0, 1.0 / 1024.0, RICH) / max(length(cascade[0].xyz), 1e-6);
    return vec4f(offset_m + (1.4 * normal + globals.light_direction) * min(texel_m, 4.0), 1.0) * cascade;
}

// The share of the light that nothing casts a shadow in.
fn unshadowed(near: vec3f, far: vec3f) -> f32 {
    if !SHADOWED {
        return 1.0;
    }
    let is_near = !RICH || max(abs(near.x), abs(near.y)) < 0.98;
    let place = select(far, near, is_near);
    let at = place.xy * vec2f(0.25, -0.5) + vec2f(select(0.75, 0.25, is_near), 0.5);
    var open = 0.0;
    if RICH {
        for (var corner = 0u; corner < 4u; corner++) {
            let aside = (vec2f(f32(corner & 1u), f32(corner >> 1u)) - 0.5) / vec2f(4096.0, 2048.0);
            open += 0.25 * textureSampleCompareLevel(shadow_maps, comparing, at + aside, place.z);
        }
    } else {
        open = textureSampleCompareLevel(shadow_maps, comparing, at, place.z);
    }
    let rim = saturate(max(abs(place.x), abs(place.y)) * 8.0 - 6.9);
    return max(open, select(rim, 0.0, RICH && is_near));
}

// For drawing into a shadow map.
fn casting() -> mat3x4f {
    if CLOSE {
        return globals.near_cascade;
    }
    return globals.far_cascade;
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
        let warmth = saturate(AIR_WARMTH + 1.18 * (colour.x - AIR_WARMTH) + 0.035 * grain);
        return vec3f(mix(warmth, 0.95 - warmth, globals.black_hot));
    }
    if INTENSIFIED {
        let grain = speckle(pixel + fract(globals.time_s * 7.3) * 311.0) - 0.5;
        let gained = 24.0 * dot(colour, vec3f(0.55, 0.4, 0.05));
        let glow = saturate(sqrt(gained / (1.0 + 0.8 * gained)) + 0.08 * grain);
        return vec3f(0.75 * glow * glow, glow, 0.62 * glow * glow);
    }
    return sqrt(colour);
}

fn through(air: vec4f, colour: vec3f, pixel: vec2f) -> vec4f {
    return vec4f(on_screen(mix(colour, air.rgb, air.a), pixel), 1.0);
}

// How much of a pixel lies within `half_width` of zero.
fn stripe(value: f32, half_width: f32, blur: f32) -> f32 {
    return saturate((half_width - abs(value)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}
