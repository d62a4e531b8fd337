//! Shaded relief, as a picture that lives inside the page.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::geo::{Vec2, Vec3};
use crate::terrain::Terrain;
use crate::terrain::land::Painting;

/// A `data:` address. `place_m` gives the place at a column and a row.
pub fn picture(
    terrain: &Terrain,
    [width, height]: [usize; 2],
    place_m: &dyn Fn(f64, f64) -> Vec2,
) -> io::Result<String> {
    let (stride, pixel_m) = (width + 2, (place_m(1.0, 0.0) - place_m(0.0, 0.0)).norm());
    let heights_m: Vec<f64> = (0..stride * (height + 2))
        .map(|at| terrain.height_m(place_m((at % stride) as f64 - 0.5, (at / stride) as f64 - 0.5)))
        .collect();
    let corner_m = place_m(0.0, height as f64);
    let land = Painting::of_all(terrain.land().features(), corner_m, pixel_m, [width, height]);
    let light = Vec3::new(-0.5, 0.5, 0.707);
    let pixels = (0..width * height).flat_map(|at| {
        let cover = land.at([at % width, height - 1 - at / width]);
        let at = (at / width + 1) * stride + at % width + 1;
        let east_m = heights_m[at - 1] - heights_m[at + 1];
        let north_m = heights_m[at + stride] - heights_m[at - stride];
        let lit = Vec3::new(east_m, north_m, 2.0 * pixel_m).normalize().dot(&light);
        let colour = cover.tint(tint(heights_m[at], terrain.highest_m())) * (0.62 + 0.46 * lit);
        [colour.x as u8, colour.y as u8, colour.z as u8]
    });
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)))
}

/// Paler than the cockpit's chart, for paper.
fn tint(height_m: f64, highest_m: f64) -> Vec3 {
    if height_m <= 0.0 {
        return Vec3::new(188.0, 214.0, 234.0);
    }
    let (low, high) = (Vec3::new(200.0, 218.0, 188.0), Vec3::new(246.0, 232.0, 212.0));
    low.lerp(&high, (height_m / highest_m.max(600.0)).min(1.0))
}
