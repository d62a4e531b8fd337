// Models and buildings, and the blinds that go in front of them all.

@vertex
fn blind_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index), 1.0, 1.0);
}

@fragment
fn blind_fragment() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

struct Corner {
    @location(0) position_m: vec3f,
    // The fourth is the finish: -127 paint, 0 matte, 20 tiles, 40 windows and 127 glass, over 127.
    @location(1) facing: vec4f,
    // The fourth is the share of the body's heat.
    @location(2) material: vec4f,
    @location(3) row_x: vec4f,
    @location(4) row_y: vec4f,
    @location(5) row_z: vec4f,
    // The fourth is how charred it is.
    @location(6) paint: vec4f,
    // Its heat, how much nearer it is drawn, and whether it is on the ground and is camouflaged.
    @location(7) state: vec4f,
    @location(8) mapping: vec2f,
}

// Light is worked out at each corner: faces are small, and a software renderer's pixels are dear.
struct Surface {
    @builtin(position) pixel: vec4f,
    // The fourth is the finish.
    @location(0) albedo: vec4f,
    // These two are what reaches the eye for each unit of albedo.
    @location(1) direct: vec3f,
    @location(2) ambient: vec3f,
    // Haze and reflections. The fourth is how much of the surface shows through the haze.
    @location(3) added: vec4f,
    @location(4) near: vec3f,
    @location(5) far: vec3f,
    // In the model's axes. The fourth is 1 for camouflage, 0 on the ground and -1 in the air.
    @location(6) own_m: vec4f,
    @location(7) mapping: vec2f,
}

fn surface(in: Corner) -> Surface {
    let placing = mat3x4f(in.row_x, in.row_y, in.row_z);
    let offset_m = vec4f(in.position_m, 1.0) * placing;
    let normal = normalize(vec4f(in.facing.xyz, 0.0) * placing);
    let painted = saturate(-in.facing.w);
    let glass = step(0.9, in.facing.w);
    var albedo = in.material.rgb * in.material.rgb * mix(vec3f(1.0), in.paint.rgb, painted);
    albedo = mix(albedo, vec3f(0.022, 0.017, 0.014), in.paint.a * 0.96);

    let view = normalize(offset_m);
    let mirrored = reflect(view, normal);
    let gloss = (0.1 * painted * (1.0 - 0.7 * in.state.w) + glass) * (1.0 - in.paint.a);
    let sunlight = globals.light * mix(1.0, past_hills(offset_m.xy + globals.eye_m.xy), in.state.z);
    let sky = mix(globals.horizon, globals.zenith, saturate(mirrored.z)) * saturate(mirrored.z * 2.0 + 0.8);
    let glint = sunlight * pow(saturate(dot(mirrored, globals.light_direction)), 14.0);
    var direct = sunlight * max(dot(normal, globals.light_direction), 0.0);
    var ambient = globals.ambient * (0.72 + 0.28 * normal.z) + sunlight * (0.09 - 0.07 * normal.z);
    var added = gloss * (0.25 * sky + 0.7 * glint);
    if INFRARED {
        let own = in.state.x * mix(in.material.a, 0.6, in.paint.a) * (0.75 - 0.3 * dot(view, normal));
        added = vec3f(0.12 + 0.4 * min(in.material.a, 0.4) + sun_warmth(normal) + 0.85 * own);
        direct = vec3f(0.0);
        ambient = vec3f(0.0);
    }
    let air = haze(offset_m);
    return Surface(
        project(offset_m * in.state.y),
        vec4f(albedo, in.facing.w),
        direct * (1.0 - air.a),
        ambient * (1.0 - air.a),
        vec4f(mix(added, air.rgb, air.a), 1.0 - air.a),
        in_cascade(globals.near_cascade, offset_m, normal),
        in_cascade(globals.far_cascade, offset_m, normal),
        vec4f(in.position_m, (in.state.z + in.state.w - 1.0) * (1.0 - floor(in.paint.a))),
        in.mapping,
    );
}

fn shaded(in: Surface, albedo: vec3f, glow: vec3f) -> vec4f {
    let colour = albedo * (in.direct * unshadowed(in.near, in.far) + in.ambient) + in.added.rgb + glow;
    return vec4f(on_screen(max(colour, vec3f(0.0)), in.pixel.xy), 1.0);
}

@vertex
fn body_vertex(in: Corner) -> Surface {
    return surface(in);
}

@fragment
fn body_fragment(in: Surface) -> @location(0) vec4f {
    if SKINNED {
        let skin = textureSample(fields_map, repeating, in.mapping).rgb;
        return shaded(in, in.albedo.rgb * skin * skin, vec3f(0.0));
    }
    let own_m = in.own_m.xyz;
    let wear = textureSample(detail_map, repeating, (own_m.xy + own_m.z * vec2f(0.5, 0.8)) / 13.0) - 0.5;
    let painted = saturate(-in.albedo.a);
    var albedo = in.albedo.rgb * (1.0 + (0.5 * wear.b + 0.35 * wear.a) * step(in.albedo.a, 0.9));
    let camouflaged = saturate(in.own_m.w) * painted;
    albedo *= mix(vec3f(1.0), vec3f(0.38, 0.36, 0.42), camouflaged * saturate(wear.b * 90.0 - 6.0));
    albedo *= mix(vec3f(1.0), vec3f(1.9, 1.35, 1.35), camouflaged * saturate(-wear.b * 90.0 - 7.0));
    // Dried mud, thickest low down.
    let mud = saturate(in.own_m.w) * saturate(0.75 - 0.55 * own_m.z + wear.a + wear.b);
    albedo = mix(albedo, vec3f(0.17, 0.135, 0.085), 0.6 * mud);
    // An airframe is panels, no two quite the same shade.
    let panel = vec2f(own_m.x / 1.15, (abs(own_m.y) + own_m.z) / 0.85);
    let blur = max(fwidth(panel), vec2f(1e-4));
    let seams = stripe(fract(panel.x) - 0.5, 0.008, blur.x) + stripe(fract(panel.y) - 0.5, 0.008, blur.y);
    albedo *= 1.0 + saturate(-in.own_m.w) * painted * (0.12 * speckle(floor(panel + 0.5)) - 0.06 - 0.4 * seams);
    return shaded(in, albedo, vec3f(0.0));
}

@vertex
fn structure_vertex(in: Corner) -> Surface {
    var out = surface(in);
    out.own_m.w = saturate(1.0 - 1.4 * globals.daylight);
    return out;
}

@fragment
fn structure_fragment(in: Surface) -> @location(0) vec4f {
    let blur = max(fwidth(in.mapping), vec2f(1e-4));
    let within = fract(in.mapping) - vec2f(0.5, 0.55);
    let sharp = saturate(1.6 - 2.0 * max(blur.x, blur.y));
    let has_windows = step(abs(in.albedo.a * 127.0 - 40.0), 5.0) * step(0.0, in.mapping.y) * step(2e-4, blur.x);
    let frame = has_windows * stripe(within.x, 0.23, blur.x) * stripe(within.y, 0.26, blur.y) * sharp;
    let panes = stripe(within.x, 0.19, blur.x) * stripe(within.y, 0.22, blur.y) - stripe(within.x, 0.012, blur.x) * frame;
    let glass = has_windows * mix(0.16, saturate(panes), sharp);
    let luck = speckle(floor(in.mapping) + 17.0);
    let tile = in.mapping * vec2f(2.0, 2.6);
    let tiles = step(abs(in.albedo.a * 127.0 - 20.0), 5.0) * saturate(1.2 - 3.0 * blur.y)
        * (0.3 * speckle(floor(tile)) + 0.3 * fract(tile.y) - 0.3);
    var albedo = in.albedo.rgb * (1.0 + tiles + 0.25 * frame) * (1.0 - 0.3 * has_windows * saturate(1.0 - 4.0 * in.mapping.y));
    albedo = mix(albedo, vec3f(0.03, 0.04, 0.055) * (0.5 + luck), glass);
    var glow = vec3f(0.9, 0.55, 0.22) * (glass * mix(0.3, step(0.7, luck), sharp) * in.own_m.w * in.added.a);
    if INFRARED {
        glow = vec3f(0.12 * glass * in.added.a);
    }
    return shaded(in, albedo, glow);
}

struct Plain {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec3f,
    @location(1) in_grain: vec2f,
}

// The pit is in the shade of its own walls, and at night has a dim green flood.
@vertex
fn cockpit_vertex(in: Corner) -> Plain {
    let placing = mat3x4f(in.row_x, in.row_y, in.row_z);
    let normal = normalize(vec4f(in.facing.xyz, 0.0) * placing);
    let depth = saturate(-1.5 * in.position_m.z);
    let flood = vec3f(0.1, 0.17, 0.12) * (1.0 - globals.daylight) * saturate(2.0 * depth);
    let direct = max(dot(normal, globals.light_direction), 0.0) * (0.7 - 0.45 * depth) + 0.08 - 0.06 * normal.z;
    let light = globals.light * direct + globals.ambient * (0.72 + 0.28 * normal.z) * (1.25 - 0.4 * depth) + flood;
    let mirrored = 0.25 * globals.zenith * step(0.9, in.facing.w);
    // A pilot looks under the goggles at the cockpit.
    let colour = sqrt(in.material.rgb * in.material.rgb * light + mirrored);
    let offset_m = vec4f(in.position_m, 1.0) * placing;
    return Plain(project(offset_m * in.state.y), colour, 1.7 * (in.position_m.yz + 0.6 * in.position_m.x));
}

@fragment
fn cockpit_fragment(in: Plain) -> @location(0) vec4f {
    if RICH {
        let grain = textureSample(detail_map, repeating, in.in_grain) - 0.5;
        return vec4f(in.colour * (1.0 + 0.22 * grain.b + 0.25 * grain.a), 1.0);
    }
    return vec4f(in.colour, 1.0);
}

@vertex
fn solid_shadow_vertex(in: Corner) -> @builtin(position) vec4f {
    let offset_m = vec4f(in.position_m, 1.0) * mat3x4f(in.row_x, in.row_y, in.row_z);
    return vec4f(vec4f(offset_m, 1.0) * casting(), 1.0);
}
