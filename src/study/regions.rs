//! Where among the factors failure and harm gather. Half of the runs choose the rules, and the other
//! half score them.

use super::measure::{HARM, OWN_FIRE};
use super::statistics::{self, Limit, Point};
use super::{Design, Factor, Kind, Measure, Method, Results, RunId, SUCCESS};

pub struct Region {
    /// Such as "failure".
    pub event: String,
    /// Such as "visibility_km ≤ 7 and control_type is 1".
    pub rule: String,
    /// The share of the events that are in it.
    pub coverage: f64,
    /// The share of its runs that have the event.
    pub density: f64,
    /// The same for the runs outside it.
    pub density_elsewhere: f64,
    /// Those in it that scored it.
    pub runs: usize,
}

fn is_ordered(factor: &Factor) -> bool {
    factor.levels.iter().all(|level| level.number().is_some())
}

impl Results {
    pub fn regions(&self) -> Vec<Region> {
        let rates = self.protocol.asks.primary.iter().filter(|it| it.kind == Kind::Rate);
        let (mut regions, mut sought) = (Vec::new(), Vec::new());
        for measure in rates.chain([SUCCESS, OWN_FIRE, HARM]) {
            let halves = [0, 1].map(|half| self.points(measure, half));
            // Where every failure is a harm, once is enough.
            let events = Vec::from_iter(halves.iter().flatten().map(|it| it.events));
            if !sought.contains(&events) {
                regions.extend(self.regions_of(measure, &halves));
                sought.push(events);
            }
        }
        regions
    }

    /// The halves share no seed, unless the study has only one.
    fn points(&self, measure: &Measure, half: usize) -> Vec<Point> {
        let design = &self.protocol.design;
        let is_by_replication = design.method == Method::Factorial && design.replications > 1;
        // Neighbours in a design are alike or opposite, so every other cell would be no fair half.
        let half_of = |id: RunId| {
            if is_by_replication { id.replication % 2 } else { id.cell.count_ones() as usize % 2 }
        };
        let ordered = Vec::from_iter(design.factors.iter().map(is_ordered));
        let point = |cell: usize| {
            let rows = self.cell(cell).filter(|row| half_of(row.id) == half);
            let values = Vec::from_iter(rows.filter_map(|row| measure.of(row)));
            let events = values.iter().filter(|it| (**it > 0.0) != is_wanted(measure)).count();
            let levels = design.levels(cell).zip(&design.cells[cell]).zip(&ordered);
            let place = levels.map(|(((_, level), index), is_ordered)| {
                level.number().filter(|_| *is_ordered).unwrap_or(*index as f64)
            });
            (!values.is_empty()).then(|| Point {
                place: place.collect(),
                events,
                runs: values.len(),
            })
        };
        (0..design.free_cells()).filter_map(point).collect()
    }

    fn regions_of(&self, measure: &Measure, [choosing, scoring]: &[Vec<Point>; 2]) -> Vec<Region> {
        let design = &self.protocol.design;
        let open =
            |factor| if is_ordered(factor) { Limit::ANY_NUMBER } else { Limit::Except(Vec::new()) };
        let whole = Vec::from_iter(design.factors.iter().map(open));
        let event = match is_wanted(measure) {
            true if measure.name == SUCCESS.name => "failure".into(),
            true => "a missed objective".into(),
            false => measure.words(),
        };
        let readable = |(limit, factor): (Limit, &Factor)| match limit {
            Limit::Between(ends) => Limit::Between(ends.map(|end| factor.readable(end))),
            Limit::Except(_) => limit,
        };
        let score = |limits: Vec<Limit>| {
            let limits = Vec::from_iter(limits.into_iter().zip(&design.factors).map(readable));
            let [inside, outside] = [true, false].map(|is_in| {
                let points = scoring.iter().filter(|it| it.is_in(&limits) == is_in);
                points.fold([0, 0], |[events, runs], it| [events + it.events, runs + it.runs])
            });
            let share = |[part, whole]: [usize; 2]| part as f64 / whole.max(1) as f64;
            Region {
                event: String::clone(&event),
                rule: rule(design, &limits),
                coverage: share([inside[0], inside[0] + outside[0]]),
                density: share(inside),
                density_elsewhere: share(outside),
                runs: inside[1],
            }
        };
        statistics::boxes(choosing, &whole).into_iter().map(score).collect()
    }
}

/// Then it is its absence that is sought.
fn is_wanted(measure: &Measure) -> bool {
    [SUCCESS.name.as_str(), "objective_met"].contains(&measure.name.as_str())
}

fn rule(design: &Design, limits: &[Limit]) -> String {
    let clause = |(factor, limit): (usize, &Limit)| {
        let name = design.short_name(factor);
        Some(match *limit {
            Limit::Between([low, high]) => match (low.is_finite(), high.is_finite()) {
                (false, false) => return None,
                (true, false) => format!("{name} ≥ {low}"),
                (false, true) => format!("{name} ≤ {high}"),
                (true, true) if low == high => format!("{name} is {low}"),
                (true, true) => format!("{name} is from {low} to {high}"),
            },
            Limit::Except(ref others) => {
                others.first()?;
                let levels = design.factors[factor].levels.iter().enumerate();
                let allowed = levels.filter(|(index, _)| limit.allows(*index as f64));
                format!("{name} is {}", Vec::from_iter(allowed.map(|it| it.1.text())).join(" or "))
            }
        })
    };
    Vec::from_iter(limits.iter().enumerate().filter_map(clause)).join(" and ")
}
