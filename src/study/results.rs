//! A study's rows in the table's order, and the estimates that come straight from them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use super::statistics::{self, Ceiling, Estimate};
use super::{Folder, Identity, Kind, Measure, Method, Model, Protocol, Record, Row, RunId, Study};
use crate::problem::{Problem, Problems};
use crate::run::{self, ErrorTotal, Outcome};

const DISPUTED: &str = "has a twin that says otherwise";

pub struct Results {
    pub protocol: Arc<Protocol>,
    pub identity: Identity,
    /// `None` for rows of another model, since the mission may have changed since.
    pub mission_text: Option<String>,
    /// Where each saved line is that goes unused, and why.
    pub rejected: Vec<String>,
    /// By cell, then replication. `None` until it has been flown.
    rows: Vec<Option<Row>>,
    pub blocked: BTreeMap<String, Blocked>,
    /// By cell, kind, and what caught them.
    pub errors: BTreeMap<(usize, String, Option<String>), ErrorTotal>,
    /// The lowest and highest of each of the study's measures, over all the rows.
    ranges: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blocked {
    pub runs: usize,
    pub seconds: u64,
    pub seconds_in_failures: u64,
}

impl Results {
    /// With no rows yet.
    pub fn new(study: &Study) -> Self {
        let mission_text = Some(study.inputs.sources.text.clone());
        Self { mission_text, ..Self::empty(Arc::clone(&study.protocol), study.identity()) }
    }

    fn empty(protocol: Arc<Protocol>, identity: Identity) -> Self {
        let rows = vec![None; protocol.design.run_count()];
        let (mission_text, rejected, blocked, errors) = Default::default();
        let ranges = vec![[f64::INFINITY, f64::NEG_INFINITY]; protocol.asks.measures.len()];
        Self { protocol, identity, mission_text, rejected, rows, blocked, errors, ranges }
    }

    /// A study that may stop early has the replications of the look that it has reached.
    pub fn read(study: &Study, folder: &Folder) -> io::Result<Self> {
        Self::new(study).settled(folder)
    }

    /// Of a folder from `Folder::as_stored`. It needs the study's file and nothing else.
    pub fn recall(file: &str, folder: &Folder) -> Result<Self, Problems> {
        let protocol = Protocol::load(file)?;
        folder.check_design(&protocol)?;
        let results = Self::empty(Arc::new(protocol), folder.identity().clone());
        let place = folder.path().display().to_string();
        let unread = |error| Problem::new(place, format!("cannot read its rows: {error}"));
        Ok(results.settled(folder).map_err(unread)?)
    }

    fn settled(self, folder: &Folder) -> io::Result<Self> {
        let looks = &self.protocol.asks.looks;
        for &look in &looks[..looks.len() - 1] {
            let mut protocol = (*self.protocol).clone();
            protocol.design.replications = look;
            let mission_text = self.mission_text.clone();
            let results =
                Self { mission_text, ..Self::empty(Arc::new(protocol), self.identity.clone()) };
            let results = results.with_rows_of(folder)?;
            if results.missing() > 0 || results.is_precise() {
                return Ok(results);
            }
        }
        self.with_rows_of(folder)
    }

    fn with_rows_of(mut self, folder: &Folder) -> io::Result<Self> {
        // Without checks, nothing says which of two rows is the altered one.
        let disputed = self.take_rows(folder, &BTreeMap::new())?.into_iter();
        let mut barred: BTreeMap<_, _> = disputed.map(|id| (id, DISPUTED)).collect();
        let lacking =
            self.rows().filter_map(|row| Some((row.id, row.flown.as_ref()?.unmeasured.len())));
        let fewest = lacking.clone().map(|(_, count)| count).min();
        let poorer = lacking.filter(|(_, count)| Some(*count) > fewest);
        barred.extend(poorer.map(|(id, _)| (id, "lacks a measure that the others have")));
        if !barred.is_empty() && !self.identity.model.checks_rows() {
            let Self { protocol, identity, mission_text, .. } = self;
            self = Self { mission_text, ..Self::empty(protocol, identity) };
            self.take_rows(folder, &barred)?;
        }
        Ok(self)
    }

    /// Returns the runs whose rows disagree.
    fn take_rows(
        &mut self,
        folder: &Folder,
        barred: &BTreeMap<RunId, &str>,
    ) -> io::Result<BTreeSet<RunId>> {
        let (protocol, mut disputed) = (Arc::clone(&self.protocol), BTreeSet::new());
        self.rejected = folder.each_record(&protocol.design, |record| {
            let id = record.row.id;
            let differs = self.row(id).is_some_and(|first| *first != record.row);
            if let Some(why) = barred.get(&id).or(differs.then_some(&DISPUTED)) {
                disputed.insert(id);
                return Err(format!("the row for {id} {why}"));
            }
            self.add(record);
            Ok(())
        })?;
        Ok(disputed)
    }

    /// Whether they are a hypercube's cells that share seeds, so that their luck does not average out.
    pub fn has_linked_cells(&self) -> bool {
        self.protocol.design.method == Method::LatinHypercube
            && self.identity.model.shares_all_seeds()
    }

    /// Whether this program would fly the same rows.
    pub fn is_repeatable(&self) -> bool {
        self.identity.model == Model::CURRENT
    }

    /// False if the release that flew the rows did not have it.
    pub fn holds(&self, measure: &run::Measure) -> bool {
        let first = self.rows().find_map(|row| row.flown.as_ref());
        first.is_none_or(|flown| flown.value(measure).is_some())
    }

    /// A run that is already here is not counted again.
    pub fn add(&mut self, Record { row, blocked_s, errors }: Record) {
        let place = self.protocol.design.place(row.id);
        let Some(place) = place.filter(|&place| self.rows[place].is_none()) else { return };
        if row.sound().is_some() {
            for ([lowest, highest], measure) in
                self.ranges.iter_mut().zip(&self.protocol.asks.measures)
            {
                if let Some(value) = measure.of(&row) {
                    (*lowest, *highest) = (lowest.min(value), highest.max(value));
                }
            }
            for one in errors {
                let key = (row.id.cell, one.what.clone(), one.caught_by.clone());
                self.errors.entry(key).or_default().add(&one);
            }
            for (condition, seconds) in blocked_s {
                let total = self.blocked.entry(condition).or_default();
                total.runs += 1;
                total.seconds += u64::from(seconds);
                if row.outcome == Outcome::Failure {
                    total.seconds_in_failures += u64::from(seconds);
                }
            }
        }
        self.rows[place] = Some(row);
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().flatten()
    }

    /// One for each run of the design, by cell and then replication.
    pub(super) fn places(&self) -> impl Iterator<Item = Option<&Row>> {
        self.rows.iter().map(Option::as_ref)
    }

    pub fn row(&self, id: RunId) -> Option<&Row> {
        self.rows[self.protocol.design.place(id)?].as_ref()
    }

    pub fn missing(&self) -> usize {
        self.rows.len() - self.rows().count()
    }

    pub fn cell(&self, cell: usize) -> impl Iterator<Item = &Row> + Clone {
        let replications = self.protocol.design.replications;
        self.rows[cell * replications..][..replications].iter().flatten()
    }

    pub fn faults(&self, cell: usize) -> usize {
        self.cell(cell).filter(|row| row.outcome == Outcome::Fault).count()
    }

    /// Of the cell's runs that did not fault.
    pub fn values(&self, measure: &Measure, cell: usize) -> Vec<f64> {
        self.cell(cell).filter_map(|row| measure.of(row)).collect()
    }

    /// A rate, a mean, or for a wait the median.
    pub fn estimate(&self, measure: &Measure, cell: usize) -> Option<Estimate> {
        let (values, alpha) = (self.values(measure, cell), self.protocol.asks.alpha());
        match measure.kind {
            Kind::Rate => statistics::rate(&values, alpha),
            Kind::Count | Kind::Value => {
                let floor = self.floor(measure);
                let values = Vec::from_iter(values.iter().map(|value| value - floor));
                Some(
                    statistics::mean(&values, self.count_ceiling(measure, &values), alpha)?
                        .raised(floor),
                )
            }
            Kind::Seconds => {
                let limits = self.cell(cell).filter_map(|row| Some(row.sound()?.time_limit_s));
                let longest_s = limits.chain(values.iter().copied()).fold(0.0, f64::max);
                statistics::mean(&values, Ceiling::At(longest_s), alpha)
            }
            Kind::Wait => statistics::median(&values, alpha),
        }
    }

    fn range(&self, measure: &Measure) -> [f64; 2] {
        let place = self.protocol.asks.measures.iter().position(|other| other.name == measure.name);
        place.map_or([0.0; 2], |place| self.ranges[place])
    }

    pub fn highest(&self, measure: &Measure) -> f64 {
        self.range(measure)[1].max(0.0)
    }

    /// What every run gave, if they all gave the same.
    pub fn constant(&self, measure: &Measure) -> Option<f64> {
        let [lowest, highest] = self.range(measure);
        (lowest == highest).then_some(lowest)
    }

    /// The primary ones, and any other in which two runs differ.
    pub fn telling_measures(&self) -> impl Iterator<Item = &Measure> + Clone {
        let (asks, varies) = (&self.protocol.asks, |it| self.range(it)[0] < self.range(it)[1]);
        asks.primary
            .iter()
            .chain(asks.measures.iter().filter(move |it| !asks.is_primary(it) && varies(it)))
    }

    /// The least that a run is taken to give: 0, unless an event's field has been below that.
    pub(super) fn floor(&self, measure: &Measure) -> f64 {
        let [lowest, highest] = self.range(measure);
        if lowest < 0.0 { lowest - (highest - lowest).max(1.0) } else { 0.0 }
    }

    /// Where a count is rare, the other cells are the best guide to how large it comes. Elsewhere
    /// they may be on quite another scale.
    pub(super) fn count_ceiling(&self, measure: &Measure, values: &[f64]) -> Ceiling {
        let is_rare = 2 * values.iter().filter(|&&value| value > 0.0).count() < values.len();
        Ceiling::Above(if is_rare { self.highest(measure) } else { 0.0 })
    }

    /// Times are compared as means of what is left when each is cut off here: at the longest of
    /// them, since the runs say nothing of what lies beyond. A wait is also cut off at the shortest
    /// time limit, which is as long as every cell watched for its end.
    pub fn restriction_s(&self, measure: &Measure) -> Option<f64> {
        let longest_s = Some(self.highest(measure)).filter(|&longest_s| longest_s > 0.0);
        let limits_s = self.rows().filter_map(|row| Some(row.sound()?.time_limit_s));
        match measure.kind {
            Kind::Rate | Kind::Count | Kind::Value => None,
            Kind::Seconds => longest_s,
            Kind::Wait => Some(limits_s.fold(longest_s?, f64::min)),
        }
    }
}
