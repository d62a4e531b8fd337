// Trees and lamps: quads that turn to face whoever looks at them.

struct Card {
    @location(0) middle_m: vec3f,
    // Across and up from -1 to 1; its kind, over 127; its luck.
    @location(1) corner: vec4f,
    @location(2) colour: vec4f,
    @location(8) half_m: vec2f,
}

struct Facing {
    offset_m: vec3f,
    right: vec3f,
    up: vec3f,
    in_foliage: vec2f,
}

// The picture of `foliage.rs` that was taken from nearest the same height, stretched to the tree.
fn tree_seen_along(in: Card, view: vec3f) -> Facing {
    let mirror = sign(fract(in.corner.w * 16.0) - 0.49);
    let right = normalize(vec3f(view.y, -view.x + 1e-5, 0.0));
    let up = cross(right, view);
    let half_height_m = length(vec2f(in.half_m.y * up.z, in.half_m.x * view.z));
    let row = clamp(round(asin(saturate(-view.z)) * 1.91 + 0.5 * (in.corner.w - 0.5)), 0.0, 3.0);
    return Facing(
        in.middle_m - globals.eye_m + right * in.corner.x * in.half_m.x + up * in.corner.y * half_height_m,
        right * mirror,
        up,
        (vec2f(round(in.corner.z * 127.0), row) + 0.5 + in.corner.xy * vec2f(0.5 * mirror, -0.5)) / 4.0,
    );
}

struct Tree {
    @builtin(position) pixel: vec4f,
    @location(0) in_foliage: vec2f,
    @location(1) @interpolate(flat) direct: vec3f,
    @location(2) @interpolate(flat) ambient: vec3f,
    @location(3) @interpolate(flat) added: vec3f,
    // Towards the light: across, up and out of the card.
    @location(4) @interpolate(flat) light: vec3f,
}

@vertex
fn tree_vertex(in: Card) -> Tree {
    let middle_m = in.middle_m - globals.eye_m;
    let view = normalize(middle_m);
    let facing = tree_seen_along(in, view);
    let air = haze(middle_m);
    let albedo = in.colour.rgb * in.colour.rgb * (1.0 - air.a);
    var direct = 1.25 * albedo * globals.light * past_hills(in.middle_m.xy);
    var ambient = 1.3 * albedo * globals.ambient;
    var added = air.rgb * air.a;
    if INFRARED {
        direct = vec3f(0.14 * (1.0 - air.a));
        ambient = vec3f(0.1 * (1.0 - air.a));
        added += 0.08 * (1.0 - air.a);
    }
    let light = globals.light_direction * mat3x3f(facing.right, facing.up, -view);
    return Tree(project(facing.offset_m), facing.in_foliage, direct, ambient, added, light);
}

@fragment
fn tree_fragment(in: Tree) -> @location(0) vec4f {
    let leaf = textureSample(foliage_map, clamped, in.in_foliage);
    if leaf.a < 0.4 {
        discard;
    }
    let sunlit = saturate(0.25 + dot(vec3f(2.0 * leaf.gb - 1.0, 0.55), in.light));
    return vec4f(on_screen((in.direct * sunlit + in.ambient) * leaf.r + in.added, in.pixel.xy), 1.0);
}

struct TreeShadow {
    @builtin(position) pixel: vec4f,
    @location(0) in_foliage: vec2f,
}

@vertex
fn tree_shadow_vertex(in: Card) -> TreeShadow {
    let facing = tree_seen_along(in, -globals.light_direction);
    return TreeShadow(vec4f(vec4f(facing.offset_m, 1.0) * casting(), 1.0), facing.in_foliage);
}

@fragment
fn tree_shadow_fragment(in: TreeShadow) {
    if textureSample(foliage_map, clamped, in.in_foliage).a < 0.4 {
        discard;
    }
}

struct Lamp {
    @builtin(position) pixel: vec4f,
    @location(0) corner: vec2f,
    @location(1) @interpolate(flat) colour: vec3f,
}

// It is never drawn smaller than a few pixels. It dims instead.
@vertex
fn lamp_vertex(in: Card) -> Lamp {
    let middle_m = in.middle_m - globals.eye_m;
    let pixel_m = length(middle_m) / globals.focal_px;
    let radius_m = clamp(in.half_m.x, select(2.2, 3.5, INTENSIFIED) * pixel_m, 14.0 * pixel_m);
    let strength = pow(min(in.half_m.x / radius_m, 1.0), 0.22) * sqrt(1.0 - haze(middle_m).a)
        * saturate(2.1 - 3.0 * globals.daylight);
    let offset_m = middle_m + (globals.right * in.corner.x + globals.up * in.corner.y) * radius_m;
    let colour = select(in.colour.rgb, vec3f(0.6, 1.0, 0.55), INTENSIFIED);
    return Lamp(project(offset_m * (1.0 - 14.0 / globals.focal_px)), in.corner.xy, 1.6 * colour * strength);
}

@fragment
fn lamp_fragment(in: Lamp) -> @location(0) vec4f {
    let inside = saturate(1.0 - length(in.corner));
    return vec4f(in.colour * inside * inside * (0.6 + inside), 0.0);
}
