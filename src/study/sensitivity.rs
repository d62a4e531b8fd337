//! Which factors matter, in a Sobol design.

use super::statistics::{self, Block, Indices};
use super::{Measure, Method, Results, Sample};

impl Results {
    /// `None` in any other design, and for a measure that never varies. A block with a fault is left out.
    pub fn sensitivity(&self, measure: &Measure) -> Option<Indices> {
        let design = Some(&self.protocol.design).filter(|it| it.method == Method::Sobol)?;
        let (sample, count) = (Sample::new(self, measure), design.free_cells() / 2);
        let block = |point: usize| {
            let values = |part: usize| {
                sample.cell(part * count + point).iter().copied().collect::<Option<_>>()
            };
            let mixed = (0..design.factors.len())
                .map(|factor| values(2 + factor))
                .collect::<Option<_>>()?;
            Some(Block { first: values(0)?, second: values(1)?, mixed })
        };
        statistics::sobol(&Vec::from_iter((0..count).filter_map(block)))
    }
}
