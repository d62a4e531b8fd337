// egui's colours and textures are premultiplied and ready for the screen.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) in_image: vec2f,
    @location(1) colour: vec4f,
}

// `in_target` runs from 0 to 1, rightwards and downwards, once divided by its third.
@vertex
fn vertex(
    @location(0) in_target: vec3f,
    @location(1) in_image: vec2f,
    @location(2) colour: vec4f,
) -> Point {
    let depth = in_target.z;
    return Point(vec4f(2.0 * in_target.x - depth, depth - 2.0 * in_target.y, 0.01, depth), in_image, colour);
}

@fragment
fn textured_fragment(in: Point) -> @location(0) vec4f {
    return in.colour * textureSample(image, filtering, in.in_image);
}

@fragment
fn plain_fragment(in: Point) -> @location(0) vec4f {
    return in.colour;
}

// A smaller step in brightness is texture or the FLIR's grain, and is left sharp.
const LEAST_EDGE: f32 = 0.03;
// An edge that is nearly level or upright has long stairs, and is blurred this far along them.
const LONGEST_REACH_PX: f32 = 3.0;

fn colour_at(in_image: vec2f) -> vec3f {
    return textureSampleLevel(image, filtering, in_image, 0.0).rgb;
}

fn brightness(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.3, 0.55, 0.15));
}

// Blurs a picture along its edges and not across them, in place of multisampling. A read at a
// pixel's corner is the mean of four pixels, so most pixels need only three reads.
@fragment
fn smoothing_fragment(in: Point) -> @location(0) vec4f {
    let pixel = 1.0 / vec2f(textureDimensions(image));
    let centre = colour_at(in.in_image);
    let own = brightness(centre);
    let top_left = brightness(colour_at(in.in_image - 0.5 * pixel));
    let bottom_right = brightness(colour_at(in.in_image + 0.5 * pixel));
    if max(abs(top_left - own), abs(bottom_right - own)) < LEAST_EDGE {
        return vec4f(centre, 1.0);
    }
    let top_right = brightness(colour_at(in.in_image + vec2f(0.5, -0.5) * pixel));
    let bottom_left = brightness(colour_at(in.in_image + vec2f(-0.5, 0.5) * pixel));
    let falling = bottom_right - top_left;
    let rising = top_right - bottom_left;
    // It is zero on a lone dot, so a far vehicle keeps its contrast.
    let along = vec2f(rising - falling, rising + falling);
    let steps = along / (min(abs(along.x), abs(along.y)) + LEAST_EDGE);
    let reach = pixel * steps / max(1.0, max(abs(steps.x), abs(steps.y)) / LONGEST_REACH_PX);
    let near = colour_at(in.in_image + 0.17 * reach) + colour_at(in.in_image - 0.17 * reach);
    let far = colour_at(in.in_image + 0.5 * reach) + colour_at(in.in_image - 0.5 * reach);
    return vec4f(0.25 * (near + far), 1.0);
}
