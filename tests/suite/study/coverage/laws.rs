//! Distributions whose answers are known exactly, since each is a list of equally likely values.

use statrs::distribution::{ContinuousCDF, DiscreteCDF, NegativeBinomial, Normal, Poisson};
use talkon::geo::math::exp;
use talkon::study::statistics::Ceiling;

pub const LIMIT_S: f64 = 2000.0;
const VALUES: usize = 1000;

pub struct Law {
    pub name: String,
    pub ceiling: Ceiling,
    /// Ascending.
    values: Vec<f64>,
}

impl Law {
    fn new(name: &str, ceiling: Ceiling, quantile: impl Fn(f64) -> f64) -> Self {
        let values = (0..VALUES).map(|rank| quantile((rank as f64 + 0.5) / VALUES as f64));
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        Self { name: name.into(), ceiling, values }
    }

    pub fn rate(rate: f64) -> Self {
        Self::new(&format!("rate {rate}"), Ceiling::At(1.0), |luck| (luck < rate).into())
    }

    fn count(name: &str, quantile: impl Fn(f64) -> f64) -> Self {
        Self::new(&format!("count {name}"), Ceiling::Above(0.0), quantile)
    }

    pub fn poisson(mean: f64) -> Self {
        let law = Poisson::new(mean).unwrap();
        Self::count(&format!("Poisson {mean}"), |luck| first_count(|it| law.cdf(it) >= luck))
    }

    /// About 300 s, but for a share that never end.
    pub fn wait(name: &str, scatter: f64, never: f64) -> Self {
        Self::new(&format!("time {name}"), Ceiling::At(LIMIT_S), |luck| {
            match luck / (1.0 - never) {
                ended @ ..1.0 => (300.0 * exp(scatter * normal(ended))).min(LIMIT_S),
                _ => f64::INFINITY,
            }
        })
    }

    /// `luck` is uniform from 0 to 1.
    pub fn draw(&self, luck: f64) -> f64 {
        self.values[(luck * VALUES as f64) as usize]
    }

    pub fn mean_up_to(&self, most: f64) -> f64 {
        self.values.iter().map(|value| value.min(most)).sum::<f64>() / VALUES as f64
    }
}

pub fn rates() -> Vec<Law> {
    [0.002, 0.02, 0.1, 0.5, 0.97].map(Law::rate).into()
}

pub fn counts() -> Vec<Law> {
    let scattered = |name, shape: f64, mean: f64| {
        let law = NegativeBinomial::new(shape, shape / (shape + mean)).unwrap();
        Law::count(name, |luck| first_count(|it| law.cdf(it) >= luck))
    };
    let mostly = |name, usual: f64, share: f64, rare: f64| {
        Law::count(name, |luck| if luck < share { rare } else { usual })
    };
    let mut laws: Vec<_> = [0.005, 0.05, 0.5, 3.0, 20.0].map(Law::poisson).into();
    laws.extend([
        scattered("geometric", 1.0, 12.0),
        scattered("rare bursts", 0.1, 0.5),
        mostly("five at once", 0.0, 0.08, 5.0),
        mostly("four but seldom none", 4.0, 0.03, 0.0),
        Law::count("lognormal", |luck| exp(2.5 + normal(luck)).round()),
    ]);
    laws
}

pub fn waits() -> Vec<Law> {
    vec![
        Law::wait("steady", 0.2, 0.0),
        Law::wait("skewed", 0.8, 0.0),
        Law::wait("seldom never", 0.002, 0.03),
        Law::wait("often never", 0.2, 0.5),
        Law::wait("nearly always never", 0.2, 0.97),
    ]
}

fn normal(luck: f64) -> f64 {
    Normal::standard().inverse_cdf(luck)
}

fn first_count(is_reached: impl Fn(u64) -> bool) -> f64 {
    (0..).find(|&count| is_reached(count)).unwrap() as f64
}
