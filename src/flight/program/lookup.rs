//! Table look-ups and kinematic travel, laid out for speed.

use super::operator::limit;

/// A table's breakpoints, with every one-dimensional table that shares them and their argument.
#[derive(Debug)]
pub struct Axis {
    segments: Vec<Segment>,
    /// For each segment in turn, every table's value at its start and rise across it.
    lines: Vec<[f64; 2]>,
    line_count: usize,
}

#[derive(Debug)]
struct Segment {
    /// The end segments reach to infinity, since tables hold their end values.
    low: f64,
    high: f64,
    start: f64,
    per_width: f64,
}

impl Axis {
    pub fn new(breakpoints: &[f64], tables: &[&[f64]]) -> Self {
        let last = breakpoints.len() - 2;
        let segment = |index: usize| Segment {
            low: if index == 0 { f64::NEG_INFINITY } else { breakpoints[index] },
            high: if index == last { f64::INFINITY } else { breakpoints[index + 1] },
            start: breakpoints[index],
            per_width: 1.0 / (breakpoints[index + 1] - breakpoints[index]),
        };
        let lines = (0..=last).flat_map(|index| {
            tables.iter().map(move |values| [values[index], values[index + 1] - values[index]])
        });
        Self {
            segments: (0..=last).map(segment).collect(),
            lines: lines.collect(),
            line_count: tables.len(),
        }
    }

    /// The segment that holds `argument`, and how far along it. The guess only saves time.
    #[inline]
    pub fn locate(&self, argument: f64, guess: usize) -> (usize, f64) {
        let guessed = &self.segments[guess];
        let (index, segment) = if guessed.low <= argument && argument < guessed.high {
            (guess, guessed)
        } else {
            let index = self.search(argument);
            (index, &self.segments[index])
        };
        (index, limit((argument - segment.start) * segment.per_width, 0.0, 1.0))
    }

    #[cold]
    fn search(&self, argument: f64) -> usize {
        self.segments[1..].partition_point(|segment| segment.low <= argument)
    }

    /// Writes the segment's index, the fraction along it, then each table's value.
    #[inline]
    pub fn evaluate(&self, argument: f64, results: &mut [f64]) {
        let (place, values) = results[..2 + self.line_count].split_at_mut(2);
        let (index, fraction) = self.locate(argument, place[0].to_bits() as usize);
        place.copy_from_slice(&[f64::from_bits(index as u64), fraction]);
        let lines = &self.lines[index * self.line_count..][..self.line_count];
        for (value, [start, rise]) in values.iter_mut().zip(lines) {
            *value = start + rise * fraction;
        }
    }
}

/// A two-dimensional table, as one bilinear patch for each cell.
#[derive(Debug)]
pub struct Grid {
    patches: Vec<[f64; 4]>,
    patches_in_row: usize,
}

impl Grid {
    pub fn new(values: &[f64], columns: usize) -> Self {
        let rows: Vec<&[f64]> = values.chunks(columns).collect();
        let patches = rows.windows(2).flat_map(|pair| {
            pair[0].windows(2).zip(pair[1].windows(2)).map(|(upper, lower)| {
                let across = upper[1] - upper[0];
                [upper[0], across, lower[0] - upper[0], lower[1] - lower[0] - across]
            })
        });
        Self { patches: patches.collect(), patches_in_row: columns - 1 }
    }

    #[inline]
    pub fn value(&self, (row, down): (usize, f64), (column, along): (usize, f64)) -> f64 {
        let [corner, across, below, twist] = self.patches[row * self.patches_in_row + column];
        corner + across * along + (below + twist * along) * down
    }
}

/// The stretches of a `<kinematic>`, each crossed at its own speed.
#[derive(Debug)]
pub struct Traverse {
    stretches: Vec<Stretch>,
}

#[derive(Debug)]
struct Stretch {
    low: f64,
    high: f64,
    /// Infinite where the stretch takes no time.
    per_step: f64,
}

impl Traverse {
    /// `settings` holds each position in turn, and the steps taken to reach it from the last.
    pub fn new(settings: &[f64]) -> Self {
        let (settings, _) = settings.as_chunks::<2>();
        let stretch = |pair: &[[f64; 2]]| {
            let ([low, _], [high, steps]) = (pair[0], pair[1]);
            let per_step = if steps > 0.0 { (high - low) / steps } else { f64::INFINITY };
            Stretch { low, high, per_step }
        };
        Self { stretches: settings.windows(2).map(stretch).collect() }
    }

    /// Where one step from `position` towards `target`, which lies within the travel, ends.
    #[inline]
    pub fn advance(&self, mut position: f64, target: f64) -> f64 {
        let mut left = 1.0;
        while position != target {
            let rising = position < target;
            let holds = |it: &&Stretch| position < it.high || !rising && position == it.high;
            let Some(stretch) = self.stretches.iter().find(holds).or(self.stretches.last()) else {
                break;
            };
            if stretch.per_step.is_infinite() || position.is_nan() || target.is_nan() {
                break;
            }
            let stop = limit(target, stretch.low, stretch.high);
            let (distance, reach) = ((stop - position).abs(), stretch.per_step * left);
            if distance > reach {
                return if rising { position + reach } else { position - reach };
            }
            if stop == target {
                break;
            }
            left -= distance / stretch.per_step;
            position = stop;
        }
        target
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_up_is_the_same_from_any_guess_and_holds_its_ends() {
        let axis = Axis::new(&[0.0, 1.0, 3.0, 4.0], &[]);
        for guess in 0..3 {
            assert_eq!(axis.locate(-5.0, guess), (0, 0.0));
            assert_eq!(axis.locate(1.0, guess), (1, 0.0));
            assert_eq!(axis.locate(2.5, guess), (1, 0.75));
            assert_eq!(axis.locate(9.0, guess), (2, 1.0));
        }
    }

    #[test]
    fn travel_changes_speed_at_a_detent_within_one_step() {
        let traverse = Traverse::new(&[0.0, 0.0, 10.0, 10.0, 30.0, 5.0]);
        assert_eq!(traverse.advance(9.5, 30.0), 12.0);
        assert_eq!(traverse.advance(12.0, 0.0), 9.5);
        assert_eq!(traverse.advance(29.0, 30.0), 30.0);
    }
}
