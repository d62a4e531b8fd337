// The sky, and an unbroken deck of cloud.

// A software renderer fetches a uniform afresh for each pixel, but gets a flat input for nothing.
struct Sky {
    @builtin(position) pixel: vec4f,
    @location(0) direction: vec3f,
    @location(1) @interpolate(flat) sunward_and_overcast: vec3f,
    @location(2) @interpolate(flat) horizon: vec3f,
    @location(3) @interpolate(flat) light: vec3f,
    @location(4) @interpolate(flat) light_direction: vec3f,
    // How fast the haze thins upwards, and how much of the sun and of the stars shows.
    @location(5) @interpolate(flat) thinning_sun_stars: vec3f,
    // For a software renderer, which reads the sky's table only at the corners of a grid.
    @location(6) colour: vec3f,
}

// A grid of 12 by 30 quads over the whole picture, at infinity.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let cell = vec2u(index / 6u % 12u, index / 72u) + ((vec2u(0x16u, 0x34u) >> vec2u(index % 6u)) & vec2u(1u));
    let corner = vec2f(cell) / vec2f(6.0, 15.0) - 1.0;
    let direction = globals.forward + globals.right * (corner.x / globals.focal_x)
        + globals.up * (corner.y / globals.focal_y);
    // The higher the eye, the thinner the band of haze along the horizon.
    let in_clear_air =
        vec3f(5.0 + globals.eye_m.z / 900.0, 1.0, saturate(0.6 - 3.0 * globals.daylight));
    return Sky(
        vec4f(corner, 0.0, 1.0),
        direction,
        vec3f(globals.sunward, globals.overcast.x),
        globals.horizon,
        globals.light,
        globals.light_direction,
        select(in_clear_air, vec3f(0.0), globals.fog_per_m > 0.0),
        haze_colour(normalize(direction)),
    );
}

fn stars(direction: vec3f) -> f32 {
    let on_dome = direction.xy / (1.0 + abs(direction.z)) * 280.0;
    let luck = saturate(speckle(floor(on_dome)) * 110.0 - 109.0);
    let from_centre = fract(on_dome) - 0.5;
    return luck * luck * saturate(1.0 - 9.0 * dot(from_centre, from_centre));
}

@fragment
fn sky_fragment(in: Sky) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    let up = max(direction.z, 0.0);
    let low = 1.0 / (1.0 + up * in.thinning_sun_stars.x);
    if INFRARED {
        return vec4f(on_screen(vec3f(AIR_WARMTH * low), in.pixel.xy), 1.0);
    }
    let sunward = dot(direction, in.light_direction);
    var colour = in.colour;
    if RICH {
        colour = mix(clear_sky(direction, in.sunward_and_overcast.xy), in.horizon, in.sunward_and_overcast.z);
        let wisps = textureSample(detail_map, repeating, direction.xy / (up + 0.12) * vec2f(0.05, 0.13));
        let cirrus = saturate(wisps.b * 3.0 - 1.65) * (1.0 - low) * in.thinning_sun_stars.y;
        colour = mix(colour, in.horizon + 0.3 * in.light, 0.4 * cirrus);
    }
    let from_light = 1.0 - sunward;
    let disc = saturate((6e-5 - from_light) * 1e5) * 12.0;
    colour += mix(in.light, in.light.rrr, 0.45) * ((disc + 3e-4 / (from_light + 4e-4)) * min(up * 80.0, in.thinning_sun_stars.y));
    if STARS {
        colour += stars(direction) * (1.0 - low) * in.thinning_sun_stars.z;
    }
    return vec4f(on_screen(colour, in.pixel.xy), 1.0);
}

// A level disc about the eye, in 12 rings of 16 quads.
@vertex
fn deck_vertex(@builtin(vertex_index) index: u32) -> Ground {
    let corner = index % 6u;
    let ring = f32(index / 96u + ((0x16u >> corner) & 1u));
    let angle = f32((index / 6u + ((0x34u >> corner) & 1u)) % 16u) * 0.39269908;
    let radius_m = 1.05 * HORIZON_M * (exp2(ring * 0.8) - 1.0) / (exp2(9.6) - 1.0);
    let offset_m = vec3f(radius_m * vec2f(cos(angle), sin(angle)), globals.cloud_m - globals.eye_m.z);
    return Ground(project(offset_m), offset_m, haze(offset_m), offset_m, offset_m);
}

@fragment
fn deck_fragment(in: Ground) -> @location(0) vec4f {
    let point_m = in.offset_m.xy + globals.eye_m.xy;
    let billows = textureSample(detail_map, repeating, point_m / 21000.0) - 0.5;
    let tufts = textureSample(detail_map, repeating, point_m / 3700.0) - 0.5;
    let thickness = billows.b + 0.35 * tufts.b;
    var colour = globals.horizon * (0.8 - 0.7 * thickness);
    if in.offset_m.z < 0.0 {
        let normal = normal_of(0.9 * billows.xy + 0.35 * tufts.xy);
        colour = lit(vec3f(0.62 + 0.3 * thickness), normal, 1.0) + 0.1 * globals.horizon;
    }
    if INFRARED {
        colour = vec3f(0.22 + 0.1 * thickness);
    }
    return through(in.air, colour, in.pixel.xy);
}

