//! Sunlight scattered by the air, worked out in tables after Hillaire (2020).
//! Lengths are in kilometres, and light is a share of the sun's above the air.

use std::f32::consts::{PI, TAU};

use nalgebra::Vector3;

use crate::scene::Colour;

type Way = Vector3<f32>;

const EARTH_KM: f32 = 6360.0;
const TOP_KM: f32 = 80.0;
const RAYLEIGH_PER_KM: Colour = Colour::new(5.802e-3, 13.558e-3, 33.1e-3);
const RAYLEIGH_HEIGHT_KM: f32 = 8.0;
const OZONE_PER_KM: Colour = Colour::new(0.65e-3, 1.881e-3, 0.085e-3);
/// Haze dims blue a little more than red.
const HAZE_TINT: Colour = Colour::new(0.88, 1.0, 1.16);
const HAZE_ALBEDO: f32 = 0.92;
const HAZE_FORWARDNESS: f32 = 0.72;
const GROUND_ALBEDO: f32 = 0.15;
const STEPS: u16 = 18;

/// Light by height and by the sine of the sun's elevation, finest near the ground and the horizon.
#[derive(Default)]
struct Table {
    side: usize,
    cells: Vec<Colour>,
}

impl Table {
    fn new(side: usize, cell: impl Fn(f32, f32) -> Colour) -> Self {
        let share = |at: usize| at as f32 / (side - 1) as f32;
        let cells = (0..side * side).map(|at| {
            let signed = 2.0 * share(at % side) - 1.0;
            cell(TOP_KM * share(at / side).powi(2), signed * signed.abs())
        });
        Self { side, cells: cells.collect() }
    }

    /// Nothing, until it has been filled.
    fn at(&self, height_km: f32, sine: f32) -> Colour {
        if self.cells.is_empty() {
            return Colour::zeros();
        }
        let [x, y] =
            [0.5 + 0.5 * sine.abs().sqrt().copysign(sine), (height_km.max(0.0) / TOP_KM).sqrt()]
                .map(|share| share.clamp(0.0, 0.9999) * (self.side - 1) as f32);
        let row = |up: usize| {
            let first = (y as usize + up) * self.side + x as usize;
            self.cells[first].lerp(&self.cells[first + 1], x.fract())
        };
        row(0).lerp(&row(1), y.fract())
    }
}

pub struct Air {
    haze_per_km: f32,
    haze_height_km: f32,
    transmittance: Table,
    /// What has been scattered more than once, taken to be the same every way.
    multiple: Table,
}

/// What one line of sight gathers.
struct Ray {
    light: Colour,
    /// The share of an even glow all round that is scattered along it.
    returned: Colour,
    transmittance: Colour,
}

impl Air {
    pub fn new(haze_per_km: f32, haze_height_km: f32) -> Self {
        let (transmittance, multiple) = Default::default();
        let mut air = Self { haze_per_km, haze_height_km, transmittance, multiple };
        air.transmittance = Table::new(48, |height_km, sine| {
            let ray = air.march(height_km, upward(sine, 0.0), Way::z(), None);
            if to_ground_km(height_km, sine).is_some() {
                Colour::zeros()
            } else {
                ray.transmittance
            }
        });
        air.multiple = Table::new(20, |height_km, sine| air.scattered_again(height_km, sine));
        air
    }

    /// What reaches a height straight from the sun.
    pub fn sunlight(&self, height_km: f32, sine: f32) -> Colour {
        self.transmittance.at(height_km, sine)
    }

    /// The sky's brightness, for each steradian.
    pub fn sky(&self, height_km: f32, way: Way, sun: Way) -> Colour {
        let (cosine, forward) = (way.dot(&sun), HAZE_FORWARDNESS);
        let rayleigh = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
        let haze = (1.0 - forward * forward)
            / (4.0 * PI * (1.0 + forward * forward - 2.0 * forward * cosine).powf(1.5));
        self.march(height_km, way, sun, Some([rayleigh, haze])).light
    }

    /// The sum of a geometric series of bounces.
    fn scattered_again(&self, height_km: f32, sine: f32) -> Colour {
        const WAYS: u16 = 16;
        let (mut light, mut returned) = (Colour::zeros(), Colour::zeros());
        for index in (0..WAYS).map(f32::from) {
            let way = upward((2.0 * index + 1.0) / f32::from(WAYS) - 1.0, index * 0.382 * TAU);
            let ray = self.march(height_km, way, upward(sine, 0.0), None);
            let ground = self.sunlight(0.0, sine) * (sine.max(0.0) * GROUND_ALBEDO / PI);
            let is_down = to_ground_km(height_km, way.z).is_some();
            light += ray.light + ray.transmittance.component_mul(&ground) * f32::from(is_down);
            returned += ray.returned;
        }
        light.zip_map(&returned, |light, returned| light / (f32::from(WAYS) - returned))
    }

    /// With no `phases`, of molecules and of haze, they scatter evenly.
    fn march(&self, height_km: f32, way: Way, sun: Way, phases: Option<[f32; 2]>) -> Ray {
        let [rayleigh_phase, haze_phase] = phases.unwrap_or([0.25 / PI; 2]);
        let (from_km, top_km) = (EARTH_KM + height_km, EARTH_KM + TOP_KM + 1.0);
        let out_km =
            -from_km * way.z + (top_km * top_km - from_km * from_km * (1.0 - way.z * way.z)).sqrt();
        let length_km = to_ground_km(height_km, way.z).unwrap_or(out_km);
        let along_km = |step: f32| length_km * (step / f32::from(STEPS)).powf(2.5);
        let mut ray = Ray {
            light: Colour::zeros(),
            returned: Colour::zeros(),
            transmittance: Colour::repeat(1.0),
        };
        for step in (0..STEPS).map(f32::from) {
            let point_km = Way::z() * from_km + way * along_km(step + 0.5);
            let (up_km, sine) =
                ((point_km.norm() - EARTH_KM).max(0.0), point_km.normalize().dot(&sun));
            let rayleigh = RAYLEIGH_PER_KM * (-up_km / RAYLEIGH_HEIGHT_KM).exp();
            let haze = HAZE_TINT * self.haze_per_km * (-up_km / self.haze_height_km).exp();
            let ozone = OZONE_PER_KM * (1.0 - (up_km - 25.0).abs() / 15.0).max(0.0);
            let (scattering, extinction) = (rayleigh + haze * HAZE_ALBEDO, rayleigh + haze + ozone);
            let kept =
                extinction.map(|per_km| (-per_km * (along_km(step + 1.0) - along_km(step))).exp());
            let weight_km =
                kept.zip_zip_map(&extinction, &ray.transmittance, |kept, per_km, before| {
                    before * (1.0 - kept) / per_km
                });
            let direct = rayleigh * rayleigh_phase + haze * (HAZE_ALBEDO * haze_phase);
            let added = direct.component_mul(&self.sunlight(up_km, sine))
                + scattering.component_mul(&self.multiple.at(up_km, sine));
            ray.light += added.component_mul(&weight_km);
            ray.returned += scattering.component_mul(&weight_km);
            ray.transmittance.component_mul_assign(&kept);
        }
        ray
    }
}

/// By the sine of its elevation, and its angle round from x.
pub fn upward(sine: f32, round_rad: f32) -> Way {
    let level = (1.0 - sine * sine).max(0.0).sqrt();
    Way::new(level * round_rad.cos(), level * round_rad.sin(), sine)
}

fn to_ground_km(height_km: f32, sine: f32) -> Option<f32> {
    let down_km = -(EARTH_KM + height_km) * sine;
    let spare = down_km * down_km - height_km * (2.0 * EARTH_KM + height_km);
    (down_km > 0.0 && spare > 0.0).then(|| down_km - spare.sqrt())
}
