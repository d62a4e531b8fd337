// Smoke, fire, stains and broken cloud.

struct Sprite {
    @builtin(position) pixel: vec4f,
    // Across and up from -1 to 1; which patch of noise; how ragged its edge is.
    @location(0) place: vec4f,
    // In the shade. The fourth is its opacity.
    @location(1) colour: vec4f,
    // What sunlight adds. The fourth is 1 if it shines.
    @location(2) @interpolate(flat) sunlit: vec4f,
    // Towards the light: across, up and out of it. The fourth is 1 for cloud.
    @location(3) @interpolate(flat) light: vec4f,
    // How far up its layer the middle is, and what it gains across, up and out.
    @location(4) @interpolate(flat) height: vec4f,
}

@vertex
fn sprite_vertex(
    @location(0) offset_m: vec3f,
    @location(1) place: vec4f,
    @location(2) colour: vec4f,
    @location(3) shines_and_heat: vec2f,
    @location(4) light: vec4f,
    @location(5) height: vec4f,
) -> Sprite {
    // Distant cloud goes into the haze, however thin the air is up there.
    let air = haze_over(offset_m, 1.0 - light.w * smoothstep(2000.0, 60000.0, length(offset_m)));
    let shines = shines_and_heat.x;
    let above = globals.ambient + 0.12 * globals.light;
    var shade = vec4f(mix(colour.rgb * above, air.rgb, air.a), colour.a);
    var sunlit = vec4f(0.72 * colour.rgb * globals.light * (1.0 - air.a), 0.0);
    if shines > 0.5 {
        shade = vec4f(colour.rgb, colour.a * sqrt(1.0 - air.a));
        sunlit = vec4f(0.0, 0.0, 0.0, 1.0);
    }
    if INFRARED {
        shade = vec4f(vec3f(mix(0.25 + 0.9 * shines_and_heat.y, AIR_WARMTH, air.a)), colour.a);
        sunlit = vec4f(0.0);
    }
    return Sprite(project(offset_m), place, shade, sunlit, light, height);
}

@fragment
fn sprite_fragment(in: Sprite) -> @location(0) vec4f {
    let at = in.place.xy * mix(0.16, 0.13, in.light.w) + in.place.z * vec2f(7.0, 13.0);
    var noise = (textureSample(detail_map, repeating, at) - 0.5) * in.place.w;
    if RICH {
        noise += (textureSample(detail_map, repeating, at * 3.1) - 0.5) * 0.45 * in.place.w;
    }
    let inside = saturate(1.0 - dot(in.place.xy, in.place.xy));
    let wispy = saturate(inside * (1.5 + 3.0 * noise.b) - 0.3 * in.place.w);
    let heaped = smoothstep(0.12, 0.56, inside + (1.9 * noise.b + 0.06 * noise.a) * saturate(5.0 * inside) * (1.1 - inside));
    let normal = vec3f(in.place.xy, sqrt(inside));
    let facing = dot(normal + vec3f(mix(1.6, 0.7, in.light.w) * noise.xy, 0.0), in.light.xyz);
    // A cloud is lit by how high in its layer a place is, so that its lumps run together.
    let height = saturate(dot(vec4f(1.0, normal), in.height) + 0.45 * noise.b);
    let opacity = mix(wispy * mix(wispy, 1.0, 0.5 * in.place.w), heaped, in.light.w) * in.colour.a;
    let sunlit = mix(saturate(0.55 + 0.5 * facing + 0.5 * noise.b), (0.04 + 0.9 * sqrt(height)) * (0.68 + 0.34 * facing), in.light.w);
    // Fire is hottest at its heart, and adds its light to what is behind it.
    let heart = 1.0 + in.sunlit.w * 2.6 * wispy * inside * inside;
    let mottled = max(1.0 + mix(1.2, 0.3, in.light.w) * noise.b, 0.0);
    let colour = on_screen(in.colour.rgb * heart * mottled + in.sunlit.rgb * sunlit, in.pixel.xy);
    return vec4f(colour * opacity, opacity * (1.0 - 0.2 * in.sunlit.w));
}
