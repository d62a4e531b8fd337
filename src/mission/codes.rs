//! Gives each flight and JTAC that names no laser code one that nobody else has, so that a bomb never
//! follows another's spot.

use std::collections::VecDeque;

use super::file::MissionFile;
use crate::seat::LaserCode;

/// Flights take them from the front, starting at the usual code, and JTACs from the back.
pub struct SpareCodes(VecDeque<LaserCode>);

impl SpareCodes {
    pub fn new(file: &MissionFile) -> Self {
        let of_flights = file.flights.values().map(|flight| flight.laser_code);
        let named = of_flights.chain(file.jtacs.values().map(|jtac| jtac.laser_code));
        let named: Vec<f64> = named.flatten().collect();
        let spare = LaserCode::all().filter(|code| !named.contains(&(i64::from(*code) as f64)));
        let (low, high): (Vec<_>, Vec<_>) =
            spare.partition(|code| i64::from(*code) <= LaserCode::default().into());
        let (lowest, usual) = low.split_at(low.len() / 2);
        Self(usual.iter().rev().chain(&high).chain(lowest.iter().rev()).copied().collect())
    }

    pub fn for_flight(&mut self, named: Option<f64>) -> LaserCode {
        named.map_or_else(|| self.0.pop_front(), |_| None).unwrap_or_default()
    }

    pub fn for_jtac(&mut self, named: Option<f64>) -> LaserCode {
        named.map_or_else(|| self.0.pop_back(), |_| None).unwrap_or_default()
    }
}
