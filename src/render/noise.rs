//! The repeating textures that give ground, sea, cloud and smoke their grain.

use super::Image;

const DETAIL_SIZE: usize = 512;
const FIELDS_SIZE: usize = 1024;

/// From 0 to 1, and always the same for the same arguments.
pub fn hash(x: i32, y: i32, salt: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x85EB_CA6B)
        ^ (y as u32).wrapping_mul(0xC2B2_AE35).rotate_left(13)
        ^ salt.wrapping_mul(0x27D4_EB2F);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Gradient noise from about -0.7 to 0.7, with `cells` features across the unit square.
fn wave(u: f32, v: f32, cells: i32) -> f32 {
    let (x, y) = (u * cells as f32, v * cells as f32);
    let (left, top) = (x as i32, y as i32);
    let corner = |right: i32, down: i32| {
        let slope = |salt| hash((left + right) % cells, (top + down) % cells, salt) * 2.0 - 1.0;
        slope(cells as u32) * (x - (left + right) as f32)
            + slope(cells as u32 + 1) * (y - (top + down) as f32)
    };
    let row = |down| mix(corner(0, down), corner(1, down), step(0.0, 1.0, x.fract()));
    mix(row(0), row(1), step(0.0, 1.0, y.fract()))
}

pub fn mix(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn step(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// Red and green are the slope of a rough surface, blue is its height, and alpha is a fine grain.
pub fn detail() -> Image {
    let size = DETAIL_SIZE;
    let unit = |at: usize| at as f32 / size as f32;
    let heights: Vec<f32> = (0..size * size)
        .map(|at| {
            let octaves = [(4, 0.5), (9, 0.36), (19, 0.22), (41, 0.13), (83, 0.07), (170, 0.035)];
            let at = |cells| wave(unit(at % size), unit(at / size), cells);
            octaves.into_iter().map(|(cells, weight)| weight * at(cells)).sum()
        })
        .collect();
    let height = |x: usize, y: usize| heights[y % size * size + x % size];
    Image::from_fn(size, |x, y| {
        let grain = 0.8 * wave(unit(x), unit(y), 200) + 0.4 * wave(unit(x), unit(y), 90);
        [
            0.5 + 4.0 * (height(x + size - 1, y) - height(x + 1, y)),
            0.5 + 4.0 * (height(x, y + size - 1) - height(x, y + 1)),
            0.5 + 0.9 * height(x, y),
            0.5 + 0.8 * grain,
        ]
    })
}

/// A patchwork of hedged fields. Alpha is how good the land must be for each to be farmed.
pub fn fields() -> Image {
    const CROPS: [[f32; 3]; 8] = [
        [0.36, 0.44, 0.22],
        [0.31, 0.41, 0.2],
        [0.42, 0.47, 0.25],
        [0.56, 0.52, 0.32],
        [0.43, 0.37, 0.27],
        [0.34, 0.42, 0.24],
        [0.48, 0.49, 0.29],
        [0.28, 0.38, 0.2],
    ];
    const HEDGE: [f32; 3] = [0.17, 0.25, 0.14];
    Image::from_fn(FIELDS_SIZE, |x, y| {
        let at = [x as i32, y as i32];
        let corner = field_corner(at);
        let luck = |salt| hash(corner[0], corner[1], salt);
        let along = usize::from(luck(1) < 0.5);
        let from_edge = (at[0] - corner[0]).min(at[1] - corner[1]);
        let hedged = from_edge < 2 && hash(at[0] / 2, at[1] / 2, 2) < 0.45 + luck(3);
        let furrow = 0.97 + 0.06 * hash(at[along], corner[0], 4);
        let [red, green, blue] =
            if hedged { HEDGE } else { CROPS[(luck(5) * 8.0) as usize].map(|one| one * furrow) };
        [red, green, blue, luck(6)]
    })
}

/// Cuts the square again and again, and keeps the piece that holds `at`.
fn field_corner(at: [i32; 2]) -> [i32; 2] {
    let (mut low, mut high) = ([0; 2], [FIELDS_SIZE as i32; 2]);
    loop {
        let long = usize::from(high[1] - low[1] > high[0] - low[0]);
        let length = (high[long] - low[long]) as f32;
        let luck = |salt| hash(low[0] + 7 * high[0], low[1] + 7 * high[1], salt);
        if length < 45.0 + 70.0 * luck(7) {
            return low;
        }
        let cut = low[long] + (length * (0.3 + 0.4 * luck(8))) as i32;
        if at[long] < cut { high[long] = cut } else { low[long] = cut }
    }
}
