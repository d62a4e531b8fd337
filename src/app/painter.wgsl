// egui's colours and textures are premultiplied and ready for the screen.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) in_image: vec2f,
    @location(1) colour: vec4f,
}

// `in_target` runs from 0 to 1, rightwards and downwards.
@vertex
fn vertex(
    @location(0) in_target: vec2f,
    @location(1) in_image: vec2f,
    @location(2) colour: vec4f,
) -> Point {
    return Point(vec4f(2.0 * in_target.x - 1.0, 1.0 - 2.0 * in_target.y, 0.0, 1.0), in_image, colour);
}

@fragment
fn textured_fragment(in: Point) -> @location(0) vec4f {
    return in.colour * textureSample(image, filtering, in.in_image);
}

@fragment
fn plain_fragment(in: Point) -> @location(0) vec4f {
    return in.colour;
}
