//! Paints the whole terrain once: what grows on it, how it slopes and where its shadows fall.

use crate::geo::{Vec2, Vec3};
use crate::render::Image;
use crate::render::noise::{mix, step};
use crate::scene::Site;
use crate::terrain::Terrain;
use crate::terrain::land::{self, Painting};

pub(super) const SIZE: usize = 2048;

/// The square of the map that the paintings cover.
#[derive(Clone, Copy)]
pub struct Extent {
    pub corner_m: Vec2,
    pub size_m: f64,
    /// From its middle to the edges of the terrain.
    pub surveyed_half_m: Vec2,
}

impl Extent {
    fn of(terrain: &Terrain) -> Self {
        let grid = terrain.grid();
        let [low_m, high_m] =
            [grid.south_west(), grid.north_east()].map(|corner| terrain.map().project(corner));
        let size_m = (high_m - low_m).max() * 1.1;
        Self {
            corner_m: ((low_m + high_m) / 2.0).add_scalar(-size_m / 2.0),
            size_m,
            surveyed_half_m: (high_m - low_m) / 2.0,
        }
    }

    pub fn texel_m(&self) -> f64 {
        self.size_m / SIZE as f64
    }

    fn centre_m(&self, column: usize, row: usize) -> Vec2 {
        self.corner_m + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * self.texel_m()
    }
}

pub struct Cover {
    pub extent: Extent,
    /// Red and green are the normal, blue is the share of sunlight and alpha the share of land.
    pub relief: Image,
    /// Colour, with alpha running from farmland at 0 through open ground to forest at 1.
    pub growth: Image,
    pub detail: Image,
    heights_m: Field,
    /// What the relief's shadows fall from.
    light: Vec3,
}

impl Cover {
    pub fn new(site: &Site, detail: Image) -> Self {
        let extent = Extent::of(&site.terrain);
        let heights_m = Field::from_fn(|x, y| site.terrain.height_m(extent.centre_m(x, y)) as f32);
        let texel_m = extent.texel_m() as f32;
        let relief = Image::from_fn(SIZE, |x, y| {
            let [east, north] = heights_m.fall(x, y).map(|fall_m| fall_m / texel_m);
            let scale = 0.5 / (1.0 + east * east + north * north).sqrt();
            [0.5 + east * scale, 0.5 + north * scale, 1.0, land_share(&heights_m, x, y)]
        });
        let features = site.terrain.land().features();
        let painter = Painter {
            heights_m: &heights_m,
            detail: &detail,
            land: Painting::of_all(
                features,
                extent.corner_m,
                extent.texel_m() / 2.0,
                [2 * SIZE; 2],
            ),
            is_farmed: features.is_generated,
            texel_m,
            tree_line_m: (3900.0 - 52.0 * site.terrain.map().origin().lat_deg.abs() as f32)
                .min(0.72 * site.terrain.highest_m() as f32)
                .max(500.0),
        };
        let growth = Image::from_fn(SIZE, |x, y| painter.paint(x, y));
        Self { extent, relief, growth, detail, heights_m, light: Vec3::z() }
    }

    /// Casts the hills' shadows afresh if the light has moved far enough. Returns whether it did.
    pub fn follow(&mut self, light: Vec3) -> bool {
        // The lower the sun, the faster its shadows grow.
        if (light - self.light).norm() < 0.01 + 0.15 * light.z.abs() {
            return false;
        }
        self.light = light;
        let shade_m = shadow_heights_m(&self.heights_m, self.extent.texel_m() as f32, light);
        for ((texel, shade_m), height_m) in
            self.relief.pixels.iter_mut().zip(shade_m.0).zip(&self.heights_m.0)
        {
            texel[2] = (255.0 * step(25.0, 0.0, shade_m - height_m)) as u8;
        }
        true
    }
}

/// One number for each texel.
struct Field(Vec<f32>);

impl Field {
    fn from_fn(value: impl Fn(usize, usize) -> f32) -> Self {
        Self((0..SIZE * SIZE).map(|at| value(at % SIZE, at / SIZE)).collect())
    }

    fn at(&self, x: usize, y: usize) -> f32 {
        self.0[y * SIZE + x]
    }

    /// West, east, south and north, `reach` texels away.
    fn around(&self, x: usize, y: usize, reach: usize) -> [f32; 4] {
        let (back, on) =
            (|at: usize| at.saturating_sub(reach), |at: usize| (at + reach).min(SIZE - 1));
        [self.at(back(x), y), self.at(on(x), y), self.at(x, back(y)), self.at(x, on(y))]
    }

    /// The drop for each texel eastwards and northwards.
    fn fall(&self, x: usize, y: usize) -> [f32; 2] {
        let [west, east, south, north] = self.around(x, y, 1);
        [(west - east) / 2.0, (south - north) / 2.0]
    }
}

/// Above a half on land. It falls away from the shore, which the shader draws as shallows.
fn land_share(heights_m: &Field, x: usize, y: usize) -> f32 {
    let share = |reach| {
        let dry = heights_m.around(x, y, reach).into_iter().filter(|&height_m| height_m > 0.0);
        dry.count() as f32 / 4.0
    };
    0.35 * f32::from(heights_m.at(x, y) > 0.0) + 0.35 * share(1) + 0.2 * share(2) + 0.1 * share(4)
}

/// The height below which each texel is in shadow, carried across the map away from the light.
fn shadow_heights_m(heights_m: &Field, texel_m: f32, light: Vec3) -> Field {
    let light = light.cast::<f32>();
    let mostly_east = light.x.abs() > light.y.abs();
    let (along, aside) = if mostly_east { (light.x, light.y) } else { (light.y, light.x) };
    let drop_m = texel_m * light.z.max(0.03) / along.abs().max(1e-3);
    let drift = aside / along.abs().max(1e-3);
    let index = |step: usize, lane: usize| {
        let line = if along > 0.0 { SIZE - 1 - step } else { step };
        if mostly_east { lane * SIZE + line } else { line * SIZE + lane }
    };
    let mut shade_m = heights_m.0.clone();
    for step in 1..SIZE {
        for lane in 0..SIZE {
            let from = (lane as f32 + drift).clamp(0.0, SIZE as f32 - 1.001);
            let [near_m, far_m] = [0, 1].map(|next| shade_m[index(step - 1, from as usize + next)]);
            let here_m = &mut shade_m[index(step, lane)];
            *here_m = here_m.max(mix(near_m, far_m, from.fract()) - drop_m);
        }
    }
    Field(shade_m)
}

struct Painter<'a> {
    heights_m: &'a Field,
    detail: &'a Image,
    /// Four cells to a texel.
    land: Painting,
    /// Only made-up land has made-up fields.
    is_farmed: bool,
    texel_m: f32,
    tree_line_m: f32,
}

impl Painter<'_> {
    fn paint(&self, x: usize, y: usize) -> [f32; 4] {
        const MEADOW: [f32; 3] = [0.34, 0.42, 0.22];
        const DRY_GRASS: [f32; 3] = [0.47, 0.47, 0.28];
        const HEATH: [f32; 3] = [0.45, 0.41, 0.29];
        const ROCK: [f32; 3] = [0.48, 0.46, 0.43];
        const TOWN: [f32; 3] = [0.54, 0.5, 0.46];
        const WATER: [f32; 3] = [0.2, 0.31, 0.38];
        const SNOW: [f32; 3] = [0.86, 0.88, 0.9];
        let noise = |across_m: f32| {
            let scale = self.texel_m / across_m;
            self.detail.sample(x as f32 * scale, y as f32 * scale, 2) - 0.5
        };
        let (broad, patchy) = (noise(47_000.0), noise(11_000.0));
        let height_m = self.heights_m.at(x, y);
        let [east, north] = self.heights_m.fall(x, y);
        let slope = (east * east + north * north).sqrt() / self.texel_m;
        let mean_m = self.heights_m.around(x, y, 4).iter().sum::<f32>() / 4.0;
        let ridge = ((height_m - mean_m) / self.texel_m).clamp(-1.0, 1.0);
        let altitude = height_m / self.tree_line_m + 0.35 * patchy + 0.15 * ridge;
        let bare = step(0.62, 0.95, slope + 0.3 * patchy + 0.45 * step(0.9, 1.4, altitude));
        let snow = step(0.0, 200.0, height_m + 500.0 * patchy - 1.3 * self.tree_line_m.max(1500.0));
        let layers = [
            (DRY_GRASS, step(-0.25, 0.35, broad + 0.5 * patchy + 0.4 * ridge)),
            (HEATH, step(0.65, 1.1, altitude)),
            (ROCK, bare),
            (SNOW, snow * step(1.0, 0.6, slope)),
        ];
        let colour = layers.into_iter().fold(MEADOW, |under, (over, share)| {
            std::array::from_fn(|channel| mix(under[channel], over[channel], share))
        });
        let cells = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[east, north]| self.land.at([2 * x + east, 2 * y + north]));
        let share = |cover| cells.iter().filter(|it| **it == cover).count() as f32 / 4.0;
        let [wooded, built, wet] =
            [land::Cover::Forest, land::Cover::Building, land::Cover::Water].map(share);
        let [red, green, blue] = std::array::from_fn(|channel| {
            let open = colour[channel] * (1.0 + 0.12 * ridge);
            mix(mix(open, TOWN[channel], 0.8 * built), WATER[channel], wet * wet)
        });
        let farmed = step(0.16, 0.05, slope) * step(0.8, 0.55, altitude) * step(0.5, -0.1, broad);
        let is_settled = || {
            let near = |at: usize| (2 * at).saturating_sub(2)..(2 * at + 4).min(2 * SIZE);
            near(x).any(|x| near(y).any(|y| self.land.at([x, y]) == land::Cover::Building))
        };
        let is_farmed = self.is_farmed && farmed > 0.0 && !is_settled();
        let farmed = farmed * f32::from(is_farmed) * share(land::Cover::Open);
        let growth = 0.5 + 0.5 * wooded - 0.5 * farmed * (1.0 - wooded);
        [red, green, blue, growth]
    }
}
