//! One episode, with a learner in one seat or in several.

use std::collections::BTreeMap;
use std::sync::Arc;

use numpy::{AllowTypeChange, PyArray1, PyArrayLike1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use talkon::encoding::{Action, LIMIT};
use talkon::geo::Seed;
use talkon::learn::{self, PackedEpisodes, Request};

use crate::calls::aside;
use crate::live::Live;
use crate::values::{Held, InputError, detached, from_json, pickled, plain, unpickled};

#[pyclass(module = "_talkon._native")]
pub struct Episode(pub Held<learn::Episode>);

/// The observation, mask and reward, and whether it was terminated, truncated or refused.
type Seen<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<i8>>, f64, bool, bool, bool);

impl From<learn::Episode> for Episode {
    fn from(episode: learn::Episode) -> Self {
        Self(Held::new(episode))
    }
}

#[pymethods]
impl Episode {
    #[new]
    fn unpickle(py: Python, bytes: &[u8]) -> PyResult<Self> {
        let packed: PackedEpisodes = unpickled(bytes)?;
        Ok(aside(py, None, || Ok(packed.unpack()?.remove(0)))?.0.into())
    }

    fn __reduce__<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>(), (pickled(py, &PackedEpisodes::new(&[self.0.get()]))?,)))
    }

    fn __deepcopy__(&mut self, _memo: &Bound<PyAny>) -> Self {
        self.0.get().clone().into()
    }

    #[staticmethod]
    fn load(request: &str, listener: &Bound<PyAny>) -> PyResult<Self> {
        let request: Request = from_json("environment", request)?;
        let ((episode, warnings), _) = aside(listener.py(), None, || {
            let (task, live, warnings) = request.load()?;
            Ok((learn::Episode::new(Arc::new(task), &live, live.run().seed()), warnings))
        })?;
        for warning in warnings {
            listener.call_method1("told", (format!("warning: {warning}"),))?;
        }
        Ok(episode.into())
    }

    fn describe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let learn::Episode { task, live, .. } = self.0.get();
        let seats = task.seats.iter().map(|(seat, encoding)| {
            serde_json::json!({
                "name": live.run().setup().actors[*seat].brief.callsign,
                "fields": Vec::from_iter(encoding.fields().iter().map(|it| &it.name)),
                "scales": Vec::from_iter(encoding.fields().iter().map(|it| it.scale)),
                "limit": LIMIT,
                "actions": encoding.action_names(),
                "is_discrete": encoding.is_discrete(),
            })
        });
        plain(py, &Vec::from_iter(seats))
    }

    fn reset(&mut self, py: Python, seed: Option<u64>) -> PyResult<()> {
        let episode = self.0.get();
        *episode = detached(py, {
            let last = &mut *episode;
            move || Ok(last.next(seed.map(Seed)))
        })?;
        Ok(())
    }

    fn reseed(&mut self, seed: u64) {
        self.0.get().reseed(Seed(seed));
    }

    fn step(&mut self, py: Python, actions: Vec<Option<Bound<PyAny>>>) -> PyResult<()> {
        let episode = self.0.get();
        let read = episode.task.seats.iter().zip(&actions).map(|((_, encoding), given)| {
            given.as_ref().map(|given| action(given, encoding.is_discrete())).transpose()
        });
        let actions = read.collect::<PyResult<Vec<_>>>()?;
        detached(py, || Ok(episode.step(&actions)?))
    }

    fn seen<'py>(&mut self, py: Python<'py>, learner: usize) -> Seen<'py> {
        let it = &self.0.get().learners[learner];
        let observation = PyArray1::from_slice(py, &it.view.observation);
        let mask = PyArray1::from_slice(py, &it.view.mask);
        (observation, mask, it.reward, it.is_terminated, it.is_truncated, it.was_refused)
    }

    fn reward_parts(&mut self, learner: usize) -> BTreeMap<&'static str, f64> {
        let learn::Episode { task, learners, .. } = self.0.get();
        task.weights.keys().map(|&part| (part.into(), learners[learner].total(part))).collect()
    }

    fn goal<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        plain(py, &self.0.get().learners[0].goal)
    }

    fn percept<'py>(&mut self, py: Python<'py>, learner: usize) -> PyResult<Bound<'py, PyAny>> {
        let learn::Episode { task, live, .. } = self.0.get();
        plain(py, &live.run().percept(task.seats[learner].0))
    }

    fn summary<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        plain(py, &self.0.get().live.run().summary())
    }

    fn live(&mut self) -> Live {
        self.0.get().live.clone().into()
    }
}

fn action(given: &Bound<PyAny>, is_discrete: bool) -> PyResult<Action> {
    let (action, kind) = if is_discrete {
        (given.extract().map(Action::Choice).ok(), "a whole number")
    } else {
        let values = given.extract::<PyArrayLike1<f64, AllowTypeChange>>().ok();
        (values.map(|it| Action::Controls(it.as_array().to_vec())), "a list of numbers")
    };
    action.ok_or_else(|| InputError::new_err(format!("step: an action is {kind}, not {given:?}")))
}
