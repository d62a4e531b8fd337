//! Talkon's core as a Python extension. It converts values, and decides nothing.
//! `python/_talkon/_native.pyi` describes it.

mod batch;
mod calls;
mod episode;
mod live;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::calls::{call, main, panic, read};
    #[pymodule_export]
    use crate::episode::Episode;
    #[pymodule_export]
    use crate::live::Live;
}
