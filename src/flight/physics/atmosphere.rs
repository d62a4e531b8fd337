//! The 1976 US Standard Atmosphere, and what a pitot tube reads in it.

use std::sync::LazyLock;

use crate::geo::math::{exp, pow};
use crate::geo::units::{METRES_PER_FOOT, STANDARD_GRAVITY_MPS2};

pub const GRAVITY_FPS2: f64 = STANDARD_GRAVITY_MPS2 / METRES_PER_FOOT;
pub const SEA_LEVEL_RANKINE: f64 = 518.67;
pub const SEA_LEVEL_PSF: f64 = 2116.228;
pub const SEA_LEVEL_SLUG_FT3: f64 = SEA_LEVEL_PSF / (GAS_CONSTANT * SEA_LEVEL_RANKINE);
/// In foot pounds for each slug and degree Rankine.
const GAS_CONSTANT: f64 = 8314.32 / 28.9645 / 1.8 / (METRES_PER_FOOT * METRES_PER_FOOT);
const GEOPOTENTIAL_RADIUS_FT: f64 = 6_356_766.0 / METRES_PER_FOOT;

/// Each layer's top in geopotential kilometres, and its temperature gradient in kelvin a kilometre.
const LAYERS: [(f64, f64); 7] =
    [(11.0, -6.5), (20.0, 0.0), (32.0, 1.0), (47.0, 2.8), (51.0, 0.0), (71.0, -2.8), (85.0, -2.0)];
const SLAB_FT: f64 = 250.0 / METRES_PER_FOOT;
const SLABS_BELOW_SEA: i32 = 20;
const SLABS_ABOVE_SEA: i32 = 340;

#[derive(Clone, Copy, Debug)]
pub struct Air {
    pub rankine: f64,
    pub pressure_psf: f64,
    pub density_slug_ft3: f64,
    pub sound_fps: f64,
}

/// A slice of a layer, thin enough for a short series to give its pressure to a part in 10¹⁰.
struct Slab {
    rankine: f64,
    gradient_per_ft: f64,
    pressure_series: [f64; 6],
}

static SLABS: LazyLock<Vec<Slab>> = LazyLock::new(|| {
    let slab = |index| {
        let (rankine, gradient_per_ft, pressure_psf) = exact(f64::from(index) * SLAB_FT);
        let mut pressure_series = [pressure_psf; 6];
        for order in 1..6 {
            let fall = GRAVITY_FPS2 / GAS_CONSTANT + (order - 1) as f64 * gradient_per_ft;
            pressure_series[order] = pressure_series[order - 1] * -fall / (rankine * order as f64);
        }
        Slab { rankine, gradient_per_ft, pressure_series }
    };
    (-SLABS_BELOW_SEA..=SLABS_ABOVE_SEA).map(slab).collect()
});

/// Temperature, its gradient just above, and pressure at a geopotential height.
fn exact(height_ft: f64) -> (f64, f64, f64) {
    let (mut base_ft, mut rankine, mut pressure_psf) = (0.0, SEA_LEVEL_RANKINE, SEA_LEVEL_PSF);
    for (top_km, kelvin_per_km) in LAYERS {
        let top_ft = top_km * 1000.0 / METRES_PER_FOOT;
        let gradient = kelvin_per_km * 1.8 * METRES_PER_FOOT / 1000.0;
        let rise_ft = height_ft.min(top_ft) - base_ft;
        pressure_psf *= if gradient == 0.0 {
            exp(-GRAVITY_FPS2 * rise_ft / (GAS_CONSTANT * rankine))
        } else {
            pow(1.0 + gradient * rise_ft / rankine, -GRAVITY_FPS2 / (GAS_CONSTANT * gradient))
        };
        rankine += gradient * rise_ft;
        if height_ft < top_ft - 1.0 {
            return (rankine, gradient, pressure_psf);
        }
        base_ft = top_ft;
    }
    (rankine, 0.0, pressure_psf)
}

impl Air {
    /// Below -5 km and above 86 km the air stays as it is there.
    #[inline]
    pub fn at(height_ft: f64) -> Self {
        const FLOOR_FT: f64 = -SLAB_FT * SLABS_BELOW_SEA as f64;
        const DEPTH_FT: f64 = SLAB_FT * (SLABS_BELOW_SEA + SLABS_ABOVE_SEA) as f64;
        let geopotential_ft =
            height_ft * GEOPOTENTIAL_RADIUS_FT / (GEOPOTENTIAL_RADIUS_FT + height_ft);
        let above_floor_ft = (geopotential_ft - FLOOR_FT).clamp(0.0, DEPTH_FT);
        let index = (above_floor_ft * (1.0 / SLAB_FT)) as u32;
        let (slab, x) = (&SLABS[index as usize], above_floor_ft - f64::from(index) * SLAB_FT);
        let [a, b, c, d, e, f] = slab.pressure_series;
        let pressure_psf = a + b * x + x * x * (c + d * x + x * x * (e + f * x));
        let rankine = slab.rankine + slab.gradient_per_ft * x;
        Self {
            rankine,
            pressure_psf,
            density_slug_ft3: pressure_psf / (GAS_CONSTANT * rankine),
            sound_fps: sound_fps(rankine),
        }
    }

    pub fn true_fps(&self, calibrated_fps: f64) -> f64 {
        self.sound_fps
            * mach_from_impact(impact_psf_at_calibrated(calibrated_fps) / self.pressure_psf)
    }
}

#[inline]
pub fn sound_fps(rankine: f64) -> f64 {
    (1.4 * GAS_CONSTANT * rankine).sqrt()
}

/// Pitot pressure less static, as a fraction of static. Past Mach 1 the tube is behind a shock.
#[inline]
pub fn impact_ratio(mach: f64) -> f64 {
    let squared = mach * mach;
    if mach < 1.0 {
        let heating = 1.0 + 0.2 * squared;
        heating * heating * heating * heating.sqrt() - 1.0
    } else {
        let shock = 7.2 * squared / (7.0 * squared - 1.0);
        1.2 * squared * shock * shock * shock.sqrt() - 1.0
    }
}

fn mach_from_impact(ratio: f64) -> f64 {
    let mut mach = (5.0 * (pow(ratio.max(0.0) + 1.0, 2.0 / 7.0) - 1.0)).sqrt();
    if mach > 1.0 {
        for _ in 0..24 {
            mach *= ((ratio + 1.0) / (impact_ratio(mach) + 1.0)).sqrt();
        }
    }
    mach
}

pub fn calibrated_fps(impact_psf: f64) -> f64 {
    sound_fps(SEA_LEVEL_RANKINE) * mach_from_impact(impact_psf / SEA_LEVEL_PSF)
}

pub fn impact_psf_at_calibrated(calibrated_fps: f64) -> f64 {
    SEA_LEVEL_PSF * impact_ratio(calibrated_fps / sound_fps(SEA_LEVEL_RANKINE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layers_meet_at_the_standards_pressures() {
        for (geopotential_km, kelvin, pascals) in
            [(11.0, 216.65, 22_632.06), (20.0, 216.65, 5_474.889), (47.0, 270.65, 110.906_3)]
        {
            let geopotential_ft = geopotential_km * 1000.0 / METRES_PER_FOOT;
            let air = Air::at(geopotential_ft / (1.0 - geopotential_ft / GEOPOTENTIAL_RADIUS_FT));
            assert!((air.rankine / 1.8 - kelvin).abs() < 1e-6);
            assert!((air.pressure_psf * 47.880_259 / pascals - 1.0).abs() < 3e-5);
        }
    }

    #[test]
    fn the_series_follows_the_exact_pressure_between_slabs() {
        for step in -10..900 {
            let height_ft = f64::from(step) * 297.0;
            let (_, _, exact_psf) = exact(height_ft / (1.0 + height_ft / GEOPOTENTIAL_RADIUS_FT));
            assert!((Air::at(height_ft).pressure_psf / exact_psf - 1.0).abs() < 1e-10);
        }
    }

    #[test]
    fn calibrated_speed_inverts_on_both_sides_of_the_shock() {
        for speed_fps in [100.0, 1000.0, 1200.0, 2500.0] {
            assert!((calibrated_fps(impact_psf_at_calibrated(speed_fps)) - speed_fps).abs() < 1e-5);
        }
        assert!((impact_ratio(2.0) + 1.0 - 5.6404).abs() < 1e-4);
    }
}
