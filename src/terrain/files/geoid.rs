//! Heights above the ellipsoid differ from those above the sea by up to 107 m.

use super::advice::off_the_earth;
use super::lattice::Lattice;
use crate::geo::Vec2;
use crate::problem::Problem;
use crate::terrain::Raster;

/// EGM96 has no detail finer than about 55 km, and each sample of it is slow.
const STEP_M: f64 = 10_000.0;
const MOST_STEPS: f64 = 32.0;

pub fn subtract(file: &str, lattice: &Lattice, heights_m: &mut Raster) -> Result<(), Problem> {
    let span_m = lattice.span_m().ok_or_else(|| off_the_earth(file))?;
    let steps = span_m.map(|span_m| (span_m / STEP_M).ceil().clamp(1.0, MOST_STEPS));
    let posts_per_step = lattice.last_post().component_div(&steps);
    let sea_m = Raster::from_fn(steps.x as usize + 1, steps.y as usize + 1, |column, row| {
        let place =
            lattice.place(Vec2::new(column as f64, row as f64).component_mul(&posts_per_step));
        place.map_or(f32::NAN, |place| {
            let sea_m = egm96::egm96_compute_altitude_offset(place.lat_deg, place.lon_deg);
            // Rounding hides the last bits of the platform's maths.
            ((sea_m * 100.0).round() / 100.0) as f32
        })
    });
    for row in 0..heights_m.rows {
        for (column, height_m) in heights_m.row_mut(row).iter_mut().enumerate() {
            let at = Vec2::new(column as f64, row as f64).component_div(&posts_per_step);
            *height_m -= sea_m.sample(at) as f32;
        }
    }
    Ok(())
}
