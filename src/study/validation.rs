//! Finds what is wrong with any cell, before a run is flown.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Protocol, Study, inputs, workers};
use crate::link::Programs;
use crate::mission::Setup;
use crate::problem::{Problem, Problems};

/// The names that a measure uses are looked for in this many cells, spread over the design.
const MOST_CASTS: usize = 64;

impl Study {
    /// `progress` is called once for each cell.
    pub fn validate(&self, jobs: usize, progress: impl Fn() + Sync) -> Result<(), Problems> {
        let Protocol { file, design, asks, .. } = &*self.protocol;
        let (count, every) = (design.cells.len(), design.cells.len().div_ceil(MOST_CASTS));
        let check = |cell: usize| {
            let setup = self.check(cell);
            progress();
            setup.map(|it| (cell.is_multiple_of(every) || cell + 1 == count).then_some(it))
        };
        let pool =
            workers::pool(jobs.min(count)).map_err(|it| Problem::new("--jobs", it.to_string()))?;
        let checked: Vec<_> = pool.install(|| (0..count).into_par_iter().map(check).collect());
        let (mut setups, mut problems) = (Vec::new(), Vec::new());
        for (cell, result) in checked.iter().enumerate() {
            match result {
                Ok(setup) => setups.extend(setup.as_deref()),
                Err(found) => problems.push((cell, found.clone())),
            }
        }
        if !problems.is_empty() {
            return Err(inputs::blame(file, design, problems, count));
        }
        let strangers = asks.queries.iter().filter_map(|query| {
            let problem = query.check_names(&setups).err()?;
            let message = format!("measures.{}: {}", query.name, problem.message);
            Some(Problem { file: file.clone(), line: query.line, message, ..problem })
        });
        Some(Problems(strangers.collect())).filter(|it| !it.0.is_empty()).map_or(Ok(()), Err)
    }

    fn check(&self, cell: usize) -> Result<Arc<Setup>, Problems> {
        let design = self.design();
        let setup =
            self.workshop.check(self.inputs.sources(design, cell, design.settings(cell)))?;
        self.journal(cell, &setup)?;
        let (commands, file) = (&self.protocol.commands, &self.protocol.file);
        Programs::check(&commands.agents, &setup)?;
        let mut factors = design.constants.iter().chain(&design.factors);
        let line = factors.find(|it| it.key.starts_with("agents.")).and_then(|it| it.line);
        let in_file = |it: Problem| Problem { file: file.clone(), line, ..it };
        Programs::check(&commands.of_cell(design, cell), &setup)
            .map_err(|it| Problems(it.0.into_iter().map(in_file).collect()))?;
        Ok(setup)
    }

    /// Starts each cell's programs and ends them, so that one which cannot start costs no rows.
    pub fn try_programs(&self) -> Result<(), Problems> {
        let (design, commands) = (self.design(), &self.protocol.commands);
        let each = (0..design.cells.len()).map(|cell| (commands.of_cell(design, cell), cell));
        for (options, cell) in BTreeMap::from_iter(each.filter(|it| !it.0.is_empty())) {
            Programs::start(&options, &*self.check(cell)?, commands.timeout, |_| ())?;
        }
        Ok(())
    }
}
