// Roads, tracks, runways and water.

struct Paving {
    @builtin(position) pixel: vec4f,
    @location(0) point_m: vec2f,
    @location(1) air: vec4f,
    // Across from -1 to 1; metres from the start; metres to the end; track 0, concrete 1, runway 2,
    // road 3, water 4, the shade at the foot of a wall -1.
    @location(2) place: vec4f,
    @location(3) opacity: f32,
    @location(4) near: vec3f,
    @location(5) far: vec3f,
    @location(6) half_width_m: f32,
    @location(7) water: vec3f,
}

@vertex
fn paving_vertex(
    @location(0) centre_m: vec3f,
    @location(1) to_edge_m: vec3f,
    @location(2) place: vec4f,
) -> Paving {
    // A ribbon is never drawn thinner than a pixel or so. It fades instead.
    let pixel_m = distance(centre_m, globals.eye_m) / globals.focal_px;
    let widening = max(1.0, pixel_m / length(to_edge_m));
    let offset_m = centre_m - globals.eye_m + to_edge_m * widening;
    // Drawn a little nearer, in the same place, it stays on top of the coarser ground.
    let pixel = project(offset_m * (1.0 - 9.0 / globals.focal_px) + vec3f(0.0, 0.0, select(0.03, 0.3, WATER)));
    let point_m = offset_m.xy + globals.eye_m.xy;
    let near = in_cascade(globals.near_cascade, offset_m, vec3f(0.0, 0.0, 0.5));
    let far = in_cascade(globals.far_cascade, offset_m, vec3f(0.0, 0.0, 0.5));
    // The lower the eye, the more of the sky it mirrors.
    let grazing = pow(saturate(1.0 + normalize(offset_m).z), 4.0);
    let deep = vec3f(0.016, 0.042, 0.05) * (globals.light + globals.ambient);
    let water = mix(deep, mix(globals.zenith, globals.horizon, grazing), 0.16 + 0.36 * grazing);
    return Paving(pixel, point_m, haze(offset_m), place, inverseSqrt(widening), near, far, length(to_edge_m), water);
}

fn runway_marks(across: f32, from_end_m: f32, blur: vec2f) -> f32 {
    let dashes = stripe(fract(from_end_m / 60.0) - 0.5, 0.25, blur.y / 60.0) * step(90.0, from_end_m);
    let keys = stripe(fract(across * 6.5) - 0.5, 0.27, blur.x * 6.5) * stripe(across - 0.5, 0.42, blur.x);
    let bars = stripe(from_end_m - 320.0, 25.0, blur.y) + stripe(from_end_m - 160.0, 11.0, blur.y)
        + stripe(from_end_m - 470.0, 11.0, blur.y);
    return stripe(across, 0.02, blur.x) * dashes + stripe(across - 0.95, 0.02, blur.x)
        + keys * stripe(from_end_m - 26.0, 18.0, blur.y) + bars * stripe(across - 0.48, 0.12, blur.x);
}

@fragment
fn paving_fragment(in: Paving) -> @location(0) vec4f {
    let relief = textureSample(relief_map, clamped, on_land_maps(in.point_m));
    let wear = textureSample(detail_map, repeating, in.point_m / FINE_DETAIL_M) - 0.5;
    let across = abs(in.place.x);
    let from_end_m = min(in.place.y, in.place.z);
    let blur = max(fwidth(in.place.xy), vec2f(1e-4));
    let ruts = stripe(across - 0.3 + 0.1 * wear.b, 0.075, 0.05 + blur.x);
    let prints = stripe(fract(in.place.y * 4.0) - 0.5, 0.25, 4.0 * blur.y + 0.2);
    var colour = vec3f(0.55, 0.5, 0.4) * (1.0 - ruts * (0.1 + 0.14 * prints));
    var grit = vec4f(0.0);
    if RICH {
        grit = textureSample(detail_map, repeating, in.point_m / 5.3) - 0.5;
    }
    var edge = 0.3;
    if in.place.w > 0.5 {
        colour = vec3f(0.52, 0.52, 0.5);
        edge = 0.0;
    }
    if WATER {
        // Its banks.
        colour = vec3f(0.33, 0.33, 0.22);
        edge = 0.12;
    } else if !RUNWAYS && in.place.w > 2.5 {
        // Asphalt between gravel verges. A road wide enough for two lanes has lines.
        let line = 0.07 / in.half_width_m;
        let dashes = stripe(across, line, blur.x) * stripe(fract(in.place.y / 9.0) - 0.5, 0.2, blur.y / 9.0);
        let paint = (dashes + stripe(across - 0.78, line, blur.x)) * step(3.2, in.half_width_m);
        let asphalt = vec3f(0.37, 0.37, 0.38) * (1.0 - 0.1 * stripe(across - 0.4, 0.18, 0.2 + blur.x));
        colour = mix(vec3f(0.55, 0.52, 0.44), mix(asphalt, vec3f(0.82), paint), stripe(across, 0.85, blur.x));
    } else if RUNWAYS && in.place.w > 1.5 {
        let rubber = stripe(across, 0.25, 0.4) * stripe(from_end_m - 400.0, 220.0, 300.0);
        colour = mix(vec3f(0.33 - 0.12 * rubber), vec3f(0.72), runway_marks(across, from_end_m, blur) * saturate(0.85 + wear.b + wear.a));
        // Slabs, each poured on its own day, and the streaks that tyres leave.
        let slab = vec2f(in.place.x * 3.0, in.place.y / 7.5);
        let joints = stripe(fract(slab.x) - 0.5, 0.005, 3.0 * blur.x) + stripe(fract(slab.y) - 0.5, 0.005, blur.y / 7.5);
        let streaks = (speckle(vec2f(floor(in.place.x * 70.0), floor(in.place.y / 90.0))) - 0.5) * saturate(1.0 - 40.0 * blur.x);
        colour *= 1.0 - 0.3 * joints + 0.07 * (speckle(floor(slab + 0.5)) - 0.5) * saturate(2.0 - blur.y / 4.0)
            + 0.25 * streaks * stripe(across, 0.25, 0.4);
    }
    colour *= 1.0 + 0.16 * wear.b + 0.1 * wear.a + (0.12 * grit.b + 0.3 * grit.a) * (0.5 + 2.0 * edge);
    let normal = normal_of(relief.xy * 2.0 - 1.0);
    var shade = lit(colour * colour, normal, relief.b * unshadowed(in.near, in.far));
    if WATER {
        let wet = saturate((0.8 - across + 0.3 * wear.b) / (0.08 + blur.x) + 0.5);
        shade = mix(shade, in.water * (1.0 + 0.5 * wear.x + 0.3 * wear.a - 0.3 * across), wet);
    }
    if INFRARED {
        shade = vec3f(select(0.3 + 0.15 * colour.r + sun_warmth(normal), 0.13, WATER));
    }
    let cover = saturate((1.0 - across + edge * (wear.b + grit.b)) / (edge + 0.5 * blur.x));
    if RICH && in.place.w < -0.5 {
        return vec4f(0.0, 0.0, 0.0, 0.5 * (1.0 - across) * (1.0 - across) * (1.0 - in.air.a) * in.opacity * in.opacity);
    }
    return through(in.air, shade, in.pixel.xy) * cover * in.opacity;
}

