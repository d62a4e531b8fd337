//! Friedman and Fisher's patient rule induction: boxes in which an event gathers.
//!
//! A box is peeled a thin slice at a time. Of all that it passes through, the one with the most events
//! beyond the usual share is kept. Each side is then pasted out to where it does best, and any that
//! luck could explain is dropped.

use crate::geo::math::square;

const SLICE_SHARE: f64 = 0.05;
const LEAST_SHARE: f64 = 0.02;
const PASTINGS: usize = 3;
const MOST_BOXES: usize = 3;
/// In standard errors. It is high because each side is the best of many.
const LEAST_CONTRAST: f64 = 4.0;

/// Some runs with the same factors.
pub struct Point {
    pub place: Vec<f64>,
    pub events: usize,
    pub runs: usize,
}

/// What a box allows of one factor.
#[derive(Clone, Debug, PartialEq)]
pub enum Limit {
    /// Both ends count, and may be infinite.
    Between([f64; 2]),
    /// For levels that have no order: all but these.
    Except(Vec<f64>),
}

#[derive(Clone, Copy, Default)]
struct Count {
    events: f64,
    runs: f64,
}

impl Limit {
    pub const ANY_NUMBER: Self = Self::Between([f64::NEG_INFINITY, f64::INFINITY]);

    pub fn allows(&self, value: f64) -> bool {
        match self {
            Self::Between([low, high]) => (*low..=*high).contains(&value),
            Self::Except(values) => !values.contains(&value),
        }
    }
}

impl Point {
    pub fn is_in(&self, limits: &[Limit]) -> bool {
        limits.iter().zip(&self.place).all(|(limit, value)| limit.allows(*value))
    }
}

impl Count {
    fn of<'p>(points: impl IntoIterator<Item = &'p Point>) -> Self {
        let add = |sum: Self, it: &Point| Self {
            events: sum.events + it.events as f64,
            runs: sum.runs + it.runs as f64,
        };
        points.into_iter().fold(Self::default(), add)
    }

    fn without(self, part: Self) -> Self {
        Self { events: self.events - part.events, runs: self.runs - part.runs }
    }

    fn density(self) -> f64 {
        self.events / self.runs
    }

    fn excess(self, usual: f64) -> f64 {
        self.events - usual * self.runs
    }
}

/// `whole` has an open limit for each factor. Each box is sought among what the earlier ones left.
pub fn boxes(points: &[Point], whole: &[Limit]) -> Vec<Vec<Limit>> {
    let (mut left, mut found) = (Vec::from_iter(points), Vec::new());
    while found.len() < MOST_BOXES && !left.is_empty() {
        let search = Search::new(&left, whole);
        let limits = search.prune(search.paste(search.peel()));
        if limits == whole {
            break;
        }
        left.retain(|point| !point.is_in(&limits));
        found.push(limits);
    }
    found
}

struct Search<'p> {
    whole: &'p [Limit],
    /// The points in order of each factor.
    ordered: Vec<Vec<&'p Point>>,
    all: Count,
}

impl<'p> Search<'p> {
    fn new(points: &[&'p Point], whole: &'p [Limit]) -> Self {
        let ordered = |factor: usize| {
            let mut points = points.to_vec();
            points.sort_by(|one, other| one.place[factor].total_cmp(&other.place[factor]));
            points
        };
        Self {
            whole,
            ordered: (0..whole.len()).map(ordered).collect(),
            all: Count::of(points.iter().copied()),
        }
    }

    /// What the box holds at each value of a factor, in order.
    fn slices(&self, factor: usize, limits: &[Limit]) -> Vec<(f64, Count)> {
        let inside =
            Vec::from_iter(self.ordered[factor].iter().copied().filter(|it| it.is_in(limits)));
        let ties = inside.chunk_by(|one, other| one.place[factor] == other.place[factor]);
        ties.map(|ties| (ties[0].place[factor], Count::of(ties.iter().copied()))).collect()
    }

    fn count(&self, limits: &[Limit]) -> Count {
        Count::of(self.ordered.iter().take(1).flatten().copied().filter(|it| it.is_in(limits)))
    }

    fn opened(&self, factor: usize, limits: &[Limit]) -> Vec<Limit> {
        let mut opened = limits.to_vec();
        opened[factor] = self.whole[factor].clone();
        opened
    }

    fn peel(&self) -> Vec<Limit> {
        let (mut limits, mut inside) = (self.whole.to_vec(), self.all);
        let mut best = (0.0, limits.clone());
        while inside.runs > LEAST_SHARE * self.all.runs && inside.events < inside.runs {
            let peels = (0..limits.len()).flat_map(|factor| {
                let each = peels(&limits[factor], &self.slices(factor, &limits), inside);
                each.into_iter().map(move |(limit, slice)| (factor, limit, slice))
            });
            // For each run that it takes, so that a factor with few levels has no advantage.
            let gain =
                |slice: Count| (inside.without(slice).density() - inside.density()) / slice.runs;
            let Some((factor, limit, slice)) =
                peels.max_by(|one, other| gain(one.2).total_cmp(&gain(other.2)))
            else {
                break;
            };
            (limits[factor], inside) = (limit, inside.without(slice));
            let excess = inside.excess(self.all.density());
            if excess > best.0 {
                best = (excess, limits.clone());
            }
        }
        best.1
    }

    fn paste(&self, mut limits: Vec<Limit>) -> Vec<Limit> {
        let usual = self.all.density();
        for factor in (0..PASTINGS).flat_map(|_| 0..self.whole.len()) {
            let slices = self.slices(factor, &self.opened(factor, &limits));
            limits[factor] = match self.whole[factor] {
                Limit::Between(_) => best_stretch(&slices, usual),
                Limit::Except(_) => Limit::Except(
                    slices.iter().filter(|it| it.1.excess(usual) <= 0.0).map(|it| it.0).collect(),
                ),
            };
        }
        limits
    }

    /// The weakest side first, since without it another may prove to be needed.
    fn prune(&self, mut limits: Vec<Limit>) -> Vec<Limit> {
        loop {
            let inside = self.count(&limits);
            let wider = (0..limits.len()).flat_map(|factor| {
                let limits = &limits;
                loosenings(&limits[factor]).into_iter().map(move |limit| {
                    let mut wider = limits.clone();
                    wider[factor] = limit;
                    (contrast(inside, self.count(&wider)), wider)
                })
            });
            match wider.min_by(|one, other| one.0.total_cmp(&other.0)) {
                Some((contrast, wider)) if contrast < LEAST_CONTRAST => limits = wider,
                _ => return limits,
            }
        }
    }
}

/// Each way to take a slice off, with what goes.
fn peels(limit: &Limit, slices: &[(f64, Count)], inside: Count) -> Vec<(Limit, Count)> {
    let thin = |slices: &mut dyn Iterator<Item = &(f64, Count)>| {
        let mut kept = inside;
        for &(value, slice) in slices {
            if kept.runs <= (1.0 - SLICE_SHARE) * inside.runs {
                return Some((value, inside.without(kept)));
            }
            kept = kept.without(slice);
        }
        None
    };
    match limit {
        _ if slices.len() < 2 => Vec::new(),
        Limit::Except(values) => slices
            .iter()
            .map(|&(value, slice)| (Limit::Except([values, &[value][..]].concat()), slice))
            .collect(),
        &Limit::Between([low, high]) => {
            let bottom =
                thin(&mut slices.iter()).map(|(low, slice)| (Limit::Between([low, high]), slice));
            let top = thin(&mut slices.iter().rev())
                .map(|(high, slice)| (Limit::Between([low, high]), slice));
            bottom.into_iter().chain(top).collect()
        }
    }
}

/// The neighbouring slices whose excess is greatest.
fn best_stretch(slices: &[(f64, Count)], usual: f64) -> Limit {
    let (mut best, mut excess, mut low) = ((0.0, Limit::ANY_NUMBER), 0.0, 0.0);
    for &(value, slice) in slices {
        if excess <= 0.0 {
            (excess, low) = (0.0, value);
        }
        excess += slice.excess(usual);
        if excess > best.0 {
            best = (excess, Limit::Between([low, value]));
        }
    }
    best.1
}

/// With one of its sides taken away.
fn loosenings(limit: &Limit) -> Vec<Limit> {
    let wider = match limit {
        Limit::Except(_) => vec![Limit::Except(Vec::new())],
        &Limit::Between([low, high]) => {
            vec![Limit::Between([f64::NEG_INFINITY, high]), Limit::Between([low, f64::INFINITY])]
        }
    };
    wider.into_iter().filter(|it| it != limit).collect()
}

/// By how many standard errors a box is denser than the rest of a wider one.
fn contrast(inside: Count, wider: Count) -> f64 {
    let rest = wider.without(inside);
    let variance =
        (wider.density() - square(wider.density())) * (1.0 / inside.runs + 1.0 / rest.runs);
    Some((inside.density() - rest.density()) / variance.sqrt())
        .filter(|it| it.is_finite())
        .unwrap_or(0.0)
}
