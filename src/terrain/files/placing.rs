//! Turns a lattice in any coordinate system into the form that is stored and flown over.

use super::advice::{conversion, off_the_earth};
use super::lattice::Lattice;
use crate::geo::math::lerp;
use crate::geo::{LatLon, Vec2};
use crate::problem::Problem;
use crate::terrain::{Raster, Survey, Warp};

const FIT_STEPS: usize = 8;
/// The lowest degree that fits this well is used. A higher one would be fitted to rounding, and
/// would run wild away from a small grid.
const CLOSE_FIT_M: f64 = 0.003;
/// If the cubic is further out than this, the heights are moved to where it looks for them.
const UNSEEN_POSTS: f64 = 0.005;
const WORST_SHARE_OF_SIDE: f64 = 0.02;

pub struct Placing {
    /// The distance on the ground between columns, then between rows.
    pub post_m: Vec2,
    /// Longitude, then latitude.
    corner_deg: Vec2,
    spacing_deg: Vec2,
    warp: Option<Warp>,
    misfit_posts: f64,
}

impl Placing {
    pub fn of(file: &str, whole: &Lattice) -> Result<Self, Problem> {
        let post_m = whole.span_m().map(|span_m| span_m.component_div(&whole.last_post()));
        let post_m = post_m.filter(|post_m| post_m.iter().all(|it| (1e-4..1e7).contains(it)));
        let post_m = post_m.ok_or_else(|| off_the_earth(file))?;
        if whole.system.is_degrees() {
            let (corner_deg, spacing_deg) = (whole.corner, whole.spacing);
            return Ok(Self { post_m, corner_deg, spacing_deg, warp: None, misfit_posts: 0.0 });
        }
        let fitted = Self::fitted(whole, post_m).ok_or_else(|| off_the_earth(file))?;
        if fitted.misfit_posts <= WORST_SHARE_OF_SIDE * whole.last_post().min() {
            return Ok(fitted);
        }
        let message = "its projection bends too much across it, as it does around a pole";
        Err(Problem::new(file, message).suggest(conversion(file)))
    }

    fn fitted(whole: &Lattice, post_m: Vec2) -> Option<Self> {
        let last_post = whole.last_post();
        let near_deg = whole.place(last_post / 2.0)?.lon_deg;
        let sample = |post| Some([degrees(whole, post, near_deg)?, post]);
        let mut pairs: Vec<_> = nodes(last_post, FIT_STEPS).map(sample).collect::<Option<_>>()?;
        let low = pairs.iter().fold(pairs[0][0], |low, [degrees, _]| low.inf(degrees));
        let high = pairs.iter().fold(low, |high, [degrees, _]| high.sup(degrees));
        let spacing_deg = (high - low).component_div(&last_post);
        pairs.iter_mut().for_each(|[at, _]| *at = (*at - low).component_div(&spacing_deg));
        let fit = |degree| {
            let warp = Warp::fit(last_post / 2.0, &pairs, degree)?;
            let misfits = pairs.iter().map(|[nominal, post]| (warp.apply(*nominal) - post).amax());
            Some((warp, misfits.fold(0.0, f64::max)))
        };
        let is_close = |(_, misfit_posts): &(Warp, f64)| misfit_posts * post_m.max() < CLOSE_FIT_M;
        let (warp, misfit_posts) = (1..3).filter_map(fit).find(is_close).or_else(|| fit(3))?;
        Some(Self { post_m, corner_deg: low, spacing_deg, warp: Some(warp), misfit_posts })
    }

    pub fn survey(self, file: &str, whole: &Lattice, heights_m: Raster) -> Result<Survey, Problem> {
        let heights_m = match self.warp.filter(|_| self.misfit_posts > UNSEEN_POSTS) {
            Some(warp) => {
                self.resampled(&warp, whole, &heights_m).ok_or_else(|| off_the_earth(file))?
            }
            None => heights_m,
        };
        let Self { corner_deg, spacing_deg, warp, .. } = self;
        let west_deg = corner_deg.x - 360.0 * ((corner_deg.x + 180.0) / 360.0).floor();
        let south_west = LatLon::new(corner_deg.y, west_deg);
        let survey = Survey { south_west, spacing_deg, warp, heights_m };
        survey.check().map_err(|_| off_the_earth(file))?;
        Ok(survey)
    }

    /// Each post takes the height of the place that `warp` sends to it.
    fn resampled(&self, warp: &Warp, whole: &Lattice, heights_m: &Raster) -> Option<Raster> {
        const STEPS: usize = 64;
        const ROUNDS: usize = 8;
        let last_post = whole.last_post();
        let shift = |post: Vec2| {
            let source = (0..ROUNDS).try_fold(post, |source, _| {
                let offset_deg = degrees(whole, source, self.corner_deg.x)? - self.corner_deg;
                Some(source + post - warp.apply(offset_deg.component_div(&self.spacing_deg)))
            })?;
            Some(source - post)
        };
        let shifts: Vec<Vec2> = nodes(last_post, STEPS).map(shift).collect::<Option<_>>()?;
        let between = |post: usize, last: f64| {
            let at = post as f64 * STEPS as f64 / last;
            let step = (at as usize).min(STEPS - 1);
            (step, at - step as f64)
        };
        let Raster { columns, rows, .. } = *heights_m;
        let across: Vec<_> = (0..columns).map(|column| between(column, last_post.x)).collect();
        let mut values = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            let (step, north) = between(row, last_post.y);
            let [below, above] = [step, step + 1].map(|step| &shifts[step * (STEPS + 1)..]);
            let shifts: [Vec2; STEPS + 1] =
                std::array::from_fn(|at| below[at].lerp(&above[at], north));
            values.extend(across.iter().enumerate().map(|(column, &(step, east))| {
                let shift = |axis: usize| lerp(shifts[step][axis], shifts[step + 1][axis], east);
                heights_m.sample(Vec2::new(column as f64 + shift(0), row as f64 + shift(1))) as f32
            }));
        }
        Some(Raster { columns, rows, values })
    }
}

/// Evenly spread fractional posts, row by row.
fn nodes(last_post: Vec2, steps: usize) -> impl Iterator<Item = Vec2> {
    let node = move |column: usize, row: usize| {
        Vec2::new(column as f64, row as f64).component_mul(&last_post) / steps as f64
    };
    (0..=steps).flat_map(move |row| (0..=steps).map(move |column| node(column, row)))
}

/// A post's longitude, within half a turn of `near_deg`, and its latitude.
fn degrees(whole: &Lattice, post: Vec2, near_deg: f64) -> Option<Vec2> {
    let place = whole.place(post)?;
    let turns = ((place.lon_deg - near_deg) / 360.0).round();
    Some(Vec2::new(place.lon_deg - 360.0 * turns, place.lat_deg))
}
