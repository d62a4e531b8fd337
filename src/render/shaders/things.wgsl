// Models, trees and sprites, and the blinds that go in front of them all.

@vertex
fn blind_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index), 1.0, 1.0);
}

@fragment
fn blind_fragment() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec3f,
}

// Lit at each corner: the models' faces are small, and a software renderer's pixels are dear.
@vertex
fn mesh_vertex(
    @location(0) position_m: vec3f,
    // The fourth is -1 for paint, 0 for a matte colour and 1 for glass.
    @location(1) facing: vec4f,
    // The fourth is the share of the body's heat.
    @location(2) material: vec4f,
    @location(3) row_x: vec4f,
    @location(4) row_y: vec4f,
    @location(5) row_z: vec4f,
    // The fourth is how charred it is.
    @location(6) paint: vec4f,
    @location(7) heat_and_nearer: vec2f,
) -> Surface {
    let placing = mat3x4f(row_x, row_y, row_z);
    let offset_m = vec4f(position_m, 1.0) * placing;
    let normal = normalize(vec4f(facing.xyz, 0.0) * placing);
    let painted = saturate(-facing.w);
    let glass = saturate(facing.w);
    var albedo = material.rgb * material.rgb * mix(vec3f(1.0), paint.rgb, painted);
    albedo = mix(albedo, vec3f(0.018, 0.015, 0.013), paint.a * 0.96);

    let view = normalize(offset_m);
    let mirrored = reflect(view, normal);
    let gloss = (0.12 * painted + glass) * (1.0 - paint.a);
    let sky = mix(globals.horizon, globals.zenith, saturate(mirrored.z)) * saturate(mirrored.z * 2.0 + 0.8);
    let glint = globals.light * pow(saturate(dot(mirrored, globals.light_direction)), 14.0);
    let bounce = albedo * globals.light * (0.09 - 0.07 * normal.z);
    var colour = lit(albedo, normal, 1.0) + bounce + gloss * (0.25 * sky + 0.7 * glint);
    if INFRARED {
        let own = heat_and_nearer.x * mix(material.a, 0.6, paint.a) * (0.75 - 0.3 * dot(view, normal));
        colour = vec3f(0.12 + 0.4 * min(material.a, 0.4) + sun_warmth(normal) + 0.85 * own);
    }
    let air = haze(offset_m);
    return Surface(project(offset_m * heat_and_nearer.y), mix(colour, air.rgb, air.a));
}

@fragment
fn mesh_fragment(in: Surface) -> @location(0) vec4f {
    return vec4f(on_screen(max(in.colour, vec3f(0.0)), in.pixel.xy), 1.0);
}

struct Sprite {
    @builtin(position) pixel: vec4f,
    // Across and up from -1 to 1; which patch of noise; how ragged its edge is.
    @location(0) place: vec4f,
    @location(1) colour: vec4f,
    @location(2) shines: f32,
}

@vertex
fn sprite_vertex(
    @location(0) offset_m: vec3f,
    @location(1) place: vec4f,
    @location(2) colour: vec4f,
    @location(3) shines_and_heat: vec2f,
) -> Sprite {
    let air = haze(offset_m);
    let shines = shines_and_heat.x;
    let daylit = colour.rgb * (globals.ambient + globals.light * (0.55 + 0.3 * place.y));
    var shade = vec4f(mix(daylit, air.rgb, air.a), colour.a);
    if shines > 0.5 {
        shade = vec4f(colour.rgb, colour.a * sqrt(1.0 - air.a));
    }
    if INFRARED {
        shade = vec4f(vec3f(mix(0.25 + 0.9 * shines_and_heat.y, AIR_WARMTH, air.a)), colour.a);
    }
    return Sprite(project(offset_m), place, shade, select(shines, 0.0, INFRARED));
}

@fragment
fn sprite_fragment(in: Sprite) -> @location(0) vec4f {
    let at = in.place.xy * 0.11 + in.place.z * vec2f(7.0, 13.0);
    let lumps = (textureSample(detail_map, repeating, at).b - 0.5) * in.place.w;
    let inside = saturate(1.0 - dot(in.place.xy, in.place.xy));
    let soft = saturate(inside * (1.5 + 3.0 * lumps) - 0.3 * in.place.w);
    let opacity = soft * mix(soft, 1.0, 0.5 * in.place.w) * in.colour.a;
    // Fire is hottest at its heart, and adds its light to what is behind it.
    let heart = 1.0 + in.shines * 2.0 * soft * inside * inside;
    let colour = on_screen(in.colour.rgb * heart * max(1.0 + 1.2 * lumps, 0.0), in.pixel.xy);
    return vec4f(colour * opacity, opacity * (1.0 - 0.45 * in.shines));
}
