//! Builds many variations of one mission, and keeps what they have in common.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::flight::{Aircraft, AircraftFiles, AircraftModel, Start, TrimError, Tuning};
use crate::geo::Map;
use crate::problem::Problems;
use crate::seat::Rulebook;

/// A study may sample a property of the aircraft, and so never use one twice.
const MOST_AIRCRAFT: usize = 32;

const MOST_STARTS: usize = 256;

type Launch = (Arc<AircraftModel>, Map, Start, bool);
type Variant = (String, BTreeMap<String, f64>, Tuning);

/// A file's name must mean the same in all that one workshop builds.
#[derive(Default)]
pub struct Workshop {
    aircraft: Mutex<Vec<(Variant, Arc<AircraftModel>)>>,
    starts: Mutex<Vec<(Launch, Aircraft)>>,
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

    /// The last of a launch is whether it is on a runway.
    pub(super) fn start(&self, launch: Launch) -> Result<Aircraft, TrimError> {
        let (model, map, start, on_runway) = &launch;
        let is_same = |it: &Launch| {
            Arc::ptr_eq(&it.0, model) && (&it.1, &it.2, &it.3) == (map, start, on_runway)
        };
        if let Some((_, aircraft)) = locked(&self.starts).iter().find(|it| is_same(&it.0)) {
            return Ok(aircraft.clone());
        }
        let make = if *on_runway { Aircraft::on_runway } else { Aircraft::airborne };
        let (aircraft, mut kept) = (make(Arc::clone(model), *map, start)?, locked(&self.starts));
        if kept.len() < MOST_STARTS {
            kept.push((launch, aircraft.clone()));
        }
        Ok(aircraft)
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
