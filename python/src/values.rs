//! Failures as exceptions, and Rust's values as Python's.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use talkon::cli::Failure;

pyo3::import_exception!(_talkon, Error);
pyo3::import_exception!(_talkon, InputError);
pyo3::import_exception!(_talkon, InternalError);

pub fn raised(failure: impl Into<Failure>) -> PyErr {
    match failure.into() {
        bad @ (Failure::BadInput(_) | Failure::Usage(_)) => InputError::new_err(bad.to_string()),
        other @ (Failure::Other(_) | Failure::Io(_)) => Error::new_err(other.to_string()),
    }
}

/// PyO3's own exception for a panic would get past `except Exception`.
pub fn panicked(cause: Box<dyn Any + Send>) -> PyErr {
    let formatted = cause.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(cause.downcast_ref::<&str>().copied());
    InternalError::new_err(format!("a fault in Talkon: {}", message.unwrap_or("no message")))
}

/// Does something brief without the interpreter's lock.
pub fn detached<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, Failure> + Ungil + Send,
) -> PyResult<T> {
    py.detach(|| panic::catch_unwind(AssertUnwindSafe(work))).map_err(panicked)?.map_err(raised)
}

/// A class must be `Sync`. PyO3 lends it to one caller at a time, so this is never locked.
pub struct Held<T>(Mutex<T>);

impl<T> Held<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn get(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dictionaries and lists, spelt as Talkon's files spell them.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let text = serde_json::to_string(value).map_err(|it| InternalError::new_err(it.to_string()))?;
    py.import("json")?.call_method1("loads", (text,))
}

pub fn from_json<T: DeserializeOwned>(place: &str, text: &str) -> PyResult<T> {
    let value: serde_json::Value = serde_json::from_str(text)
        .map_err(|_| InputError::new_err(format!("{place}: a number is not finite")))?;
    serde_json::from_value(value)
        .map_err(|error| raised(talkon::problem::Problem::from_serde(place, &error.to_string())))
}

pub fn pickled<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyBytes>> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes)
        .map_err(|it| InternalError::new_err(it.to_string()))?;
    Ok(PyBytes::new(py, &bytes))
}

pub fn unpickled<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    ciborium::from_reader(bytes)
        .map_err(|_| InputError::new_err("this pickle is damaged, or from another release"))
}
