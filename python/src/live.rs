//! A run that is stepped, copied and saved.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use talkon::cli;
use talkon::geo::{Seed, Tick};
use talkon::record::script::seat_named;
use talkon::record::{Earlier, Happening, RunFolder, Trace};
use talkon::replay::{self, Packed, Replay};

use crate::calls::{GLANCE, aside};
use crate::values::{Held, detached, from_json, pickled, plain, raised, unpickled};

#[pyclass(module = "_talkon._native")]
pub struct Live(Held<replay::Live>);

impl From<replay::Live> for Live {
    fn from(live: replay::Live) -> Self {
        Self(Held::new(live))
    }
}

#[pymethods]
impl Live {
    #[new]
    fn unpickle(py: Python, bytes: &[u8]) -> PyResult<Self> {
        let packed: Packed = unpickled(bytes)?;
        Ok(aside(py, None, || Ok(packed.unpack()?.remove(0)))?.0.into())
    }

    fn __reduce__<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>(), (pickled(py, &Packed::new(&[self.0.get()]))?,)))
    }

    fn __deepcopy__(&mut self, _memo: &Bound<PyAny>) -> Self {
        self.0.get().clone().into()
    }

    #[staticmethod]
    fn start(words: Vec<OsString>, listener: &Bound<PyAny>) -> PyResult<Self> {
        Ok(aside(listener.py(), Some(listener), || cli::start(words))?.0.into())
    }

    #[staticmethod]
    fn resume(py: Python, path: PathBuf, time_s: f64) -> PyResult<Self> {
        let work = move || {
            let trace = Trace::open(&path)?;
            Ok(Replay::new(&trace.recording)?.live_at(trace.tick_at(time_s)?)?)
        };
        Ok(aside(py, None, work)?.0.into())
    }

    fn fork(&mut self, seed: u64) -> Self {
        self.0.get().fork(Seed(seed)).into()
    }

    fn fly<'py>(
        &mut self,
        seconds: f64,
        keeps_events: bool,
        listener: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, driver, mut events) = (listener.py(), &mut self.0.get().driver, Vec::new());
        let until = Tick(driver.run().tick().0.saturating_add(Tick::from_seconds(seconds).0));
        while driver.run().summary().is_none() && driver.run().tick() < until {
            detached(py, || {
                let pause = Instant::now() + GLANCE;
                driver.fly_while(|driver| {
                    let (run, happened) = (driver.run(), driver.events().iter());
                    let kept = happened.filter(|_| keeps_events);
                    events.extend(kept.filter_map(|event| Happening::of(event, run.setup())));
                    run.tick() < until && (!run.tick().is_whole_second() || Instant::now() < pause)
                });
                Ok(())
            })?;
            let [done, total] = [driver.run().tick(), driver.run().setup().duration];
            listener
                .call_method1("progress", ("s", done.seconds() as u32, total.seconds() as u32))?;
            py.check_signals()?;
        }
        plain(py, &events)
    }

    fn command(&mut self, seat: &str, keys: &str) -> PyResult<()> {
        self.0.get().command(seat, from_json("command", keys)?).map_err(raised)
    }

    fn save(&mut self, py: Python, folder: PathBuf, force: bool) -> PyResult<()> {
        let (live, earlier) =
            (self.0.get().clone(), if force { Earlier::Replace } else { Earlier::Keep });
        aside(py, None, move || Ok(live.save(RunFolder::claim(&folder, earlier)?)?)).map(drop)
    }

    #[getter]
    fn time_s(&mut self) -> f64 {
        self.0.get().run().tick().seconds()
    }

    #[getter]
    fn is_settled(&mut self) -> bool {
        self.0.get().run().summary().is_some()
    }

    fn seats(&mut self) -> Vec<String> {
        let seated = self.0.get().run().setup().actors.iter().filter(|it| it.rules.is_some());
        seated.map(|actor| actor.brief.callsign.to_string()).collect()
    }

    fn summary<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let run = self.0.get().run();
        plain(py, &run.summary_now())
    }

    fn percept<'py>(&mut self, py: Python<'py>, seat: &str) -> PyResult<Bound<'py, PyAny>> {
        let seat = self.seat(seat)?;
        plain(py, &self.0.get().run().percept(seat))
    }

    fn brief<'py>(&mut self, py: Python<'py>, seat: &str) -> PyResult<Bound<'py, PyAny>> {
        let seat = self.seat(seat)?;
        plain(py, self.0.get().run().percept(seat).brief)
    }

    fn affordances<'py>(&mut self, py: Python<'py>, seat: &str) -> PyResult<Bound<'py, PyAny>> {
        let (seat, run) = (self.seat(seat)?, self.0.get().run());
        let next = run.prospect(seat).map(|prospect| prospect.reasoning(&run.percept(seat)));
        plain(py, &next.or_else(|| run.reasoning(seat)))
    }
}

impl Live {
    fn seat(&mut self, name: &str) -> PyResult<usize> {
        seat_named("seat", name, self.0.get().run().setup()).map_err(raised)
    }
}
