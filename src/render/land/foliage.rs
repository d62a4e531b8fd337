//! Pictures of trees, made by scattering leaves over boughs. `shaders/cards.wgsl` reads them.
//!
//! There are four kinds across, each seen from four heights: level at the top, and from above at
//! the bottom. A tree fills a ball of radius 1.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;

use nalgebra::Vector3;

use crate::render::Image;
use crate::render::noise::hash;

type Point = Vector3<f32>;

const CELL: usize = 256;

struct Leaf {
    centre: Point,
    radius: f32,
    normal: Point,
    /// Less for one deep in the crown.
    shade: f32,
}

/// Red is the shade, green and blue are the normal across and up, and alpha is 1 on the tree.
pub fn foliage() -> &'static Image {
    static FOLIAGE: LazyLock<Image> = LazyLock::new(|| {
        let mut image = Image::from_fn(4 * CELL, |_, _| [0.5, 0.5, 0.6, 0.0]);
        for (kind, leaves) in
            [conifer(1), conifer(2), broadleaf(3), broadleaf(4)].iter().enumerate()
        {
            (0..4).for_each(|row| portray(&mut image, leaves, [kind, row]));
        }
        image
    });
    &FOLIAGE
}

fn portray(image: &mut Image, leaves: &[Leaf], [column, row]: [usize; 2]) {
    let (sin, cos) = (row as f32 / 3.0 * FRAC_PI_2).sin_cos();
    let seen = |point: Point| {
        Point::new(point.x, point.z * cos + point.y * sin, point.z * sin - point.y * cos)
    };
    let mut nearest = vec![f32::MIN; CELL * CELL];
    let half = CELL as f32 / 2.0;
    for leaf in leaves {
        let (centre, normal, radius) = (seen(leaf.centre), seen(leaf.normal), leaf.radius * half);
        let [x, y] = [half + centre.x * 0.97 * half, half - centre.y * 0.97 * half];
        let span =
            |at: f32| (at - radius).max(2.0) as usize..((at + radius) as usize + 1).min(CELL - 2);
        for (across, down) in span(x).flat_map(|across| span(y).map(move |down| (across, down))) {
            let is_on = (across as f32 - x).hypot(down as f32 - y) < radius;
            if is_on && centre.z > nearest[down * CELL + across] {
                nearest[down * CELL + across] = centre.z;
                let texel = [leaf.shade, 0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.y, 1.0];
                image.pixels[(row * CELL + down) * 4 * CELL + column * CELL + across] =
                    texel.map(|it| (it * 255.0) as u8);
            }
        }
    }
}

fn trunk(top: f32, radius: f32) -> impl Iterator<Item = Leaf> {
    (0..80u8).map(move |step| {
        let up = f32::from(step) / 80.0;
        let centre = Point::z() * (-1.0 + (1.0 + top) * up);
        Leaf { centre, radius: radius * (1.0 - 0.7 * up), normal: -Point::z(), shade: 0.22 }
    })
}

fn round(turns: f32) -> Point {
    Point::new((turns * TAU).cos(), (turns * TAU).sin(), 0.0)
}

fn anywhere(luck: impl Fn(u32) -> f32) -> Point {
    let up = 2.0 * luck(20) - 1.0;
    round(luck(21)) * (1.0 - up * up).sqrt() + Point::z() * up
}

/// Whorls of drooping boughs, shorter towards the top.
fn conifer(seed: i32) -> Vec<Leaf> {
    let boughs = (0..150).flat_map(|bough| {
        let of_bough = move |salt| hash(seed, bough, salt);
        let down = ((bough / 10) as f32 + 0.6 * of_bough(1)) / 15.0;
        let (out, length) =
            (round(0.382 * bough as f32), (0.05 + 0.88 * down) * (0.62 + 0.38 * of_bough(2)));
        (0..12 + (70.0 * down) as i32).map(move |leaf| {
            let luck = |salt| hash(seed * 1000 + bough, leaf, salt);
            let along = luck(3).sqrt();
            let on_bough =
                out * (along * length) + Point::z() * (0.97 - 1.42 * down - 0.16 * along * length);
            let scatter = anywhere(luck).component_mul(&Point::new(1.0, 1.0, 0.35))
                * (0.02 + 0.2 * length * (1.05 - along));
            Leaf {
                centre: on_bough + scatter,
                radius: 0.012 + 0.014 * luck(4),
                normal: (out + Point::z() * 0.7 + anywhere(luck) * 0.5).normalize(),
                shade: (0.2 + 0.8 * along * along) * (0.75 + 0.25 * luck(5)) * (1.0 - 0.25 * down),
            }
        })
    });
    boughs.chain(trunk(0.9, 0.05)).collect()
}

/// Clumps of leaves over a dome.
fn broadleaf(seed: i32) -> Vec<Leaf> {
    let clumps = (0..46).flat_map(|clump| {
        let of_clump = move |salt| hash(seed, clump, salt);
        let out = anywhere(of_clump);
        let middle = out.component_mul(&Point::new(0.72, 0.72, 0.56)) * (0.55 + 0.45 * of_clump(1))
            + Point::z() * 0.2;
        (0..260).map(move |leaf| {
            let luck = |salt| hash(seed * 1000 + clump, leaf, salt);
            let way = anywhere(luck);
            let centre = middle + way.component_mul(&Point::new(0.26, 0.26, 0.17)) * luck(2).cbrt();
            let openness = (centre - Point::z() * 0.05).norm().min(1.0);
            Leaf {
                centre,
                radius: 0.012 + 0.014 * luck(4),
                normal: (way + out).try_normalize(1e-3).unwrap_or(way),
                shade: (0.15 + 0.85 * openness * openness)
                    * (0.7 + 0.3 * luck(5))
                    * (0.8 + 0.2 * way.z),
            }
        })
    });
    clumps.chain(trunk(0.3, 0.075)).collect()
}
