// Land and sea.

const COARSE_DETAIL_M: f32 = 1900.0;
const FINE_DETAIL_M: f32 = 83.0;
const BLADES_M: f32 = 9.1;
const FIELDS_M: f32 = 3300.0;
const FOREST_EDGE: f32 = 0.72;
const AVERAGE_FIELD: vec4f = vec4f(0.39, 0.43, 0.25, 0.5);

struct Ground {
    @builtin(position) pixel: vec4f,
    @location(0) offset_m: vec3f,
    @location(1) air: vec4f,
    @location(2) near: vec3f,
    @location(3) far: vec3f,
}

@vertex
fn ground_vertex(@location(0) position_m: vec3f) -> Ground {
    let offset_m = position_m - globals.eye_m;
    let up = vec3f(0.0, 0.0, 0.1);
    let near = in_cascade(globals.near_cascade, offset_m, up);
    let far = in_cascade(globals.far_cascade, offset_m, up);
    return Ground(project(offset_m), offset_m, ground_haze(position_m), near, far);
}

fn normal_of(lean: vec2f) -> vec3f {
    return vec3f(lean, sqrt(max(1.0 - dot(lean, lean), 0.02)));
}

fn sea(offset_m: vec3f, ripple: vec2f, shallow: f32) -> vec3f {
    let view = normalize(offset_m);
    let mirrored = reflect(view, vec3f(ripple, 1.0));
    let grazing = saturate(1.0 + view.z + 0.6 * dot(view.xy, ripple));
    let squared = grazing * grazing;
    let glint = saturate(dot(mirrored, globals.light_direction) * 16.0 - 15.0);
    let water = mix(vec3f(0.006, 0.03, 0.06), vec3f(0.03, 0.15, 0.15), shallow);
    let sky = mix(globals.zenith, globals.horizon, 0.6 * squared);
    return mix(water * (globals.light + globals.ambient), sky, 0.05 + 0.5 * squared * squared)
        + globals.light * ((0.3 + 1.6 * squared * squared) * glint * glint * glint);
}

struct Land {
    // The light that it gives back, or its warmth.
    shade: vec3f,
    // Above a half on land, and falling away from the shore.
    dryness: f32,
    // For the sea.
    shallow: f32,
    ripple: vec2f,
    swell: f32,
}

// With no `pattern` it has no fields or patches, only their average.
fn land_at(point_m: vec2f, pixel_m: f32, pattern: f32, open: f32) -> Land {
    let relief = textureSample(relief_map, clamped, on_land_maps(point_m));
    let growth = textureSample(growth_map, clamped, on_land_maps(point_m));
    let coarse = (textureSample(detail_map, repeating, point_m / COARSE_DETAIL_M) - 0.5) * pattern;
    let turned_m = vec2f(dot(point_m, vec2f(0.91, 0.41)), dot(point_m, vec2f(-0.41, 0.91)));
    var fine = vec4f(0.0);
    if !FAR_LAND {
        fine = textureSample(detail_map, repeating, turned_m / FINE_DETAIL_M) - 0.5;
        fine *= saturate(2.0 - pixel_m / 1.5);
    }
    if CLOSE {
        let blades = textureSample(detail_map, repeating, point_m / BLADES_M) - 0.5;
        fine += blades * vec4f(1.6, 1.6, 0.5, 1.3) * saturate(2.0 - pixel_m / 0.05);
    }
    // Hedges bend with the lie of the land.
    let crop = textureSample(fields_map, repeating, turned_m / FIELDS_M + 0.03 * relief.xy);
    let field = select(AVERAGE_FIELD, crop, pattern > 0.0);

    // From far off, a wood's edge is a thinning of its trees.
    let wooded = growth.a + 0.16 * coarse.b + 0.3 * coarse.a - FOREST_EDGE;
    let forest = saturate(wooded * 22.0 / (1.0 + 0.16 * min(pixel_m, 20.0)) + 0.5);
    let farmed = saturate((0.8 - 2.0 * growth.a - 0.7 * field.a) * 10.0);
    let shore = relief.a + 0.2 * coarse.b - 0.5;
    var colour = growth.rgb * (1.0 + 0.3 * coarse.b + 0.12 * coarse.a);
    colour = mix(colour, field.rgb, 0.72 * farmed);
    colour = mix(colour, vec3f(0.19, 0.285, 0.165) * (1.0 + 1.2 * coarse.a - 0.7 * coarse.b), forest);
    if !FAR_LAND {
        colour = mix(vec3f(0.68, 0.63, 0.5), colour, saturate(shore * 6.0 - 0.5));
        colour *= 1.0 + vec3f(0.36, 0.26, 0.26) * fine.b + 0.32 * fine.a;
    }

    colour = mix(colour, vec3f(dot(colour, vec3f(0.35, 0.5, 0.15))), 0.16);
    let slope = relief.xy * 2.0 - 1.0;
    let rough = 0.25 * (1.0 - farmed) + 1.1 * (abs(slope.x) + abs(slope.y));
    let normal = normal_of(slope + coarse.xy * rough + 0.2 * fine.xy);
    var shade = lit(colour * colour, normal, relief.b * open);
    if INFRARED {
        shade = vec3f(0.04 + 0.8 * (colour.r - 0.35 * colour.g) + sun_warmth(normal) * relief.b
            + 0.1 * coarse.b + 0.07 * fine.b);
    }
    return Land(shade, shore + 0.5, saturate(relief.a * 2.2), 0.3 * fine.xy + 0.2 * coarse.xy, fine.b);
}

fn with_sea(land: Land, offset_m: vec3f) -> vec3f {
    if FAR_LAND {
        return land.shade;
    }
    var water = vec3f(0.13 + 0.05 * land.swell);
    if !INFRARED {
        water = sea(offset_m, land.ripple, land.shallow);
    }
    return mix(water, land.shade, saturate((land.dryness - 0.5) * 40.0));
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4f {
    let pixel_m = NEAR_M / (in.pixel.z * globals.focal_px);
    let land = land_at(in.offset_m.xy + globals.eye_m.xy, pixel_m, 1.0, unshadowed(in.near, in.far));
    return through(in.air, with_sea(land, in.offset_m), in.pixel.xy);
}

struct Atlas {
    @builtin(position) pixel: vec4f,
    @location(0) point_m: vec2f,
}

@vertex
fn atlas_vertex(@builtin(vertex_index) index: u32) -> Atlas {
    let corner = covering_corner(index);
    let on_maps = vec2f(0.5, -0.5) * corner + 0.5;
    return Atlas(vec4f(corner, 0.0, 1.0), globals.land_corner_m + on_maps * globals.land_size_m);
}

// It holds a share of the light, so that it follows the dusk without being painted again.
@fragment
fn atlas_fragment(in: Atlas) -> @location(0) vec4f {
    let texel_m = abs(dpdx(in.point_m.x));
    // The rim is drawn out to the horizon, where any pattern would become streaks.
    let from_middle_m = abs(on_land_maps(in.point_m) - 0.5) * globals.land_size_m;
    let within = max(from_middle_m.x, from_middle_m.y) + texel_m < 0.5 * globals.land_size_m;
    let land = land_at(in.point_m, texel_m, f32(within), 1.0);
    return vec4f(sqrt(land.shade / (globals.light + globals.ambient)), land.dryness);
}

struct Distant {
    @builtin(position) pixel: vec4f,
    @location(0) offset_m: vec3f,
    @location(1) air: vec4f,
    @location(2) on_maps: vec2f,
    @location(3) @interpolate(flat) all_light: vec3f,
}

@vertex
fn distant_vertex(@location(0) position_m: vec3f) -> Distant {
    let offset_m = position_m - globals.eye_m;
    let all_light = globals.light + globals.ambient;
    return Distant(project(offset_m), offset_m, ground_haze(position_m), on_land_maps(position_m.xy), all_light);
}

@fragment
fn distant_fragment(in: Distant) -> @location(0) vec4f {
    let painted = textureSample(atlas_map, clamped, in.on_maps);
    let shade = painted.rgb * painted.rgb * in.all_light;
    let land = Land(shade, painted.a, saturate(painted.a * 2.2 - 0.1), vec2f(0.0), 0.0);
    return through(in.air, with_sea(land, in.offset_m), in.pixel.xy);
}
