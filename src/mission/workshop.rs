//! Builds many variations of one mission, and keeps what they have in common.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::flight::{AircraftFiles, AircraftModel, Tuning};
use crate::problem::Problems;
use crate::seat::Rulebook;

/// A study may sample a property of the aircraft, and so never use one twice.
const MOST_AIRCRAFT: usize = 32;

type Variant = (String, BTreeMap<String, f64>, Tuning);

/// A file's name must mean the same in all that one workshop builds.
#[derive(Default)]
pub struct Workshop {
    aircraft: Mutex<Vec<(Variant, Arc<AircraftModel>)>>,
    rulebooks: Mutex<BTreeMap<String, Rulebook>>,
}

fn locked<T>(kept: &Mutex<T>) -> MutexGuard<'_, T> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workshop {
    pub(super) fn aircraft(
        &self,
        files: &AircraftFiles,
        variant: Variant,
    ) -> Result<Arc<AircraftModel>, Problems> {
        if let Some((_, model)) = locked(&self.aircraft).iter().find(|(it, _)| *it == variant) {
            return Ok(Arc::clone(model));
        }
        let model = Arc::new(AircraftModel::compile(files, &variant.1, &variant.2)?);
        let mut kept = locked(&self.aircraft);
        if kept.len() < MOST_AIRCRAFT {
            kept.push((variant, Arc::clone(&model)));
        }
        Ok(model)
    }

    pub(super) fn rulebook(&self, name: &str, text: &str) -> Result<Rulebook, Problems> {
        if let Some(rulebook) = locked(&self.rulebooks).get(name) {
            return Ok(rulebook.clone());
        }
        let rulebook = Rulebook::parse(name, text)?;
        locked(&self.rulebooks).insert(name.into(), rulebook.clone());
        Ok(rulebook)
    }
}
