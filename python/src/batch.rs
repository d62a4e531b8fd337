//! Many episodes, as arrays with a row for each.

use numpy::{
    AllowTypeChange, Element, PyArray1, PyArray2, PyArrayLike1, PyArrayLike2, PyArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use talkon::encoding::{Action, View};
use talkon::geo::Seed;
use talkon::learn::{self, Autoreset, Lane, Learner, PackedEpisodes};
use talkon::study::default_jobs;

use crate::calls::aside;
use crate::episode::Episode;
use crate::values::{Held, InputError, detached, from_json, pickled, unpickled};

#[pyclass(module = "_talkon._native")]
pub struct Batch(Held<learn::Batch>);

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Table<'py, T> = Bound<'py, PyArray2<T>>;
/// Rewards, whether each was terminated, truncated or refused, and the lanes that have just ended.
type Stepped<'py> =
    (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Column<'py, bool>, Vec<usize>);

#[pymethods]
impl Batch {
    #[new]
    fn unpickle(py: Python, bytes: &[u8]) -> PyResult<Self> {
        let (packed, autoreset, threads): (PackedEpisodes, Autoreset, usize) = unpickled(bytes)?;
        let lanes = aside(py, None, || Ok(packed.unpack()?))?.0.into_iter().map(Lane::new);
        Ok(Self(Held::new(learn::Batch::new(lanes.collect(), autoreset, threads))))
    }

    fn __reduce__<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        let batch = self.0.get();
        let packed = PackedEpisodes::new(&Vec::from_iter(batch.lanes.iter().map(|it| &it.episode)));
        Ok((py.get_type::<Self>(), (pickled(py, &(packed, batch.autoreset, batch.threads))?,)))
    }

    fn __deepcopy__(&mut self, _memo: &Bound<PyAny>) -> Self {
        Self(Held::new(self.0.get().clone()))
    }

    #[staticmethod]
    fn of(
        like: &mut Episode,
        count: usize,
        autoreset: &str,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let lanes = vec![Lane::new(like.0.get().clone()); count];
        let autoreset = from_json("autoreset_mode", &format!("{autoreset:?}"))?;
        let threads = threads.unwrap_or_else(default_jobs);
        Ok(Self(Held::new(learn::Batch::new(lanes, autoreset, threads))))
    }

    fn reset(&mut self, py: Python, seeds: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        let lanes = &mut self.0.get().lanes;
        detached(py, || {
            seeds.into_iter().for_each(|(lane, seed)| lanes[lane].reset(seed.map(Seed)));
            Ok(())
        })
    }

    fn step<'py>(&mut self, given: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        let (py, batch) = (given.py(), self.0.get());
        let actions = actions(given, batch.lanes[0].episode.task.seats[0].1.is_discrete())?;
        detached(py, || Ok(batch.step(actions)?))?;
        let learners = || batch.lanes.iter().map(|lane| &lane.stepped().learners[0]);
        let flags = |flag: fn(&Learner) -> bool| PyArray1::from_iter(py, learners().map(flag));
        let ended = learners().enumerate().filter(|(_, it)| it.is_done()).map(|(lane, _)| lane);
        Ok((
            PyArray1::from_iter(py, learners().map(|it| it.reward)),
            flags(|it| it.is_terminated),
            flags(|it| it.is_truncated),
            flags(|it| it.was_refused),
            ended.collect(),
        ))
    }

    fn observations<'py>(&mut self, py: Python<'py>) -> PyResult<Table<'py, f32>> {
        self.table(py, |view| &view.observation)
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Table<'py, i8>> {
        self.table(py, |view| &view.mask)
    }

    fn episode(&mut self, lane: usize, finished: bool) -> Option<Episode> {
        let Lane { episode, finished: earlier, .. } = &self.0.get().lanes[lane];
        let chosen = if finished && !episode.is_done() { earlier.as_ref()? } else { episode };
        Some(chosen.clone().into())
    }
}

impl Batch {
    fn table<'py, T: Element + Copy>(
        &mut self,
        py: Python<'py>,
        row: fn(&View) -> &[T],
    ) -> PyResult<Table<'py, T>> {
        let rows =
            Vec::from_iter(self.0.get().lanes.iter().map(|it| row(&it.episode.learners[0].view)));
        PyArray1::from_vec(py, rows.concat()).reshape([rows.len(), rows[0].len()])
    }
}

fn actions(given: &Bound<PyAny>, is_discrete: bool) -> PyResult<Vec<Action>> {
    let (actions, kind) = if is_discrete {
        let column = given.extract::<PyArrayLike1<f64, AllowTypeChange>>().ok();
        let choice = |&it: &f64| (it.fract() == 0.0).then_some(Action::Choice(it as i64));
        (column.and_then(|it| it.as_array().iter().map(choice).collect()), "a whole number")
    } else {
        let table = given.extract::<PyArrayLike2<f64, AllowTypeChange>>().ok();
        let rows = |table: PyArrayLike2<f64, AllowTypeChange>| {
            table.as_array().rows().into_iter().map(|row| Action::Controls(row.to_vec())).collect()
        };
        (table.map(rows), "a row of numbers")
    };
    let refusal = || format!("step: give {kind} for each environment, not {given:?}");
    actions.ok_or_else(|| InputError::new_err(refusal()))
}
