//! The chance of rare harm, by importance sampling.
//!
//! Two stages of pilot runs make every error often, and note which chains of them do the harm. The last
//! stage draws each run from a mixture: most often with one such chain made likely, and sometimes plainly.
//! A run's weight is its true likelihood over the mixture's, so the weighted rate has no bias, however
//! little the pilots learnt.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::statistics::{self, Estimate};
use super::{Design, Measure, Record, Results, Row, RunId, Study};
use crate::geo::{DiceKey, Seed};
use crate::mission::ErrorKind;
use crate::run::{Draw, Outcome, Run, Source, Tilt};
use crate::seat::Name;

/// Of the replications, in each of the two pilot stages.
const PILOT_DIVISOR: usize = 10;
const LAST_STAGE: usize = 2;
/// It bounds every weight, and gives the study's other measures their runs.
const PLAIN_SHARE: f64 = 0.1;
/// Of every error, while it is not known which matter.
const EXPLORING_CHANCE: f64 = 0.5;
/// For any source that has been in a chain, which reaches the chains that are like those seen.
const SUSPECT_CHANCE: f64 = 0.5;
const SUSPECT_SHARE: f64 = 0.2;
const LEAST_CHANCE: f64 = 0.1;
const MOST_CHANCE: f64 = 0.8;
const MOST_PARINGS: usize = 20;
const MOST_CHAINS: usize = 8;

/// How a run was drawn. A study's rows store it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Oversampled {
    /// No chance was changed.
    pub is_plain: bool,
    /// `None` for a pilot run, which is no part of the estimate.
    pub weight: Option<f64>,
    /// The errors that it would not otherwise have had: kind, maker and occasion.
    extra: Vec<(ErrorKind, Name, u32)>,
    /// In a pilot run, those that the event needed: source, true chance, and how many occasions it took.
    chain: Vec<(Source, f64, u32)>,
}

/// Each tilt, and the share of runs that it has. The first is the plain one.
pub struct Mixture {
    tilts: Vec<(f64, Tilt)>,
    is_pilot: bool,
}

/// Of one cell.
pub struct Rarity<'r> {
    pub estimate: Option<Estimate>,
    /// The runs that count and had the event, the likeliest first.
    pub examples: Vec<&'r Row>,
    /// As many of equal weight would say as much.
    pub effective_events: f64,
}

pub fn stage(design: &Design, replication: usize) -> usize {
    (replication / (design.replications / PILOT_DIVISOR)).min(LAST_STAGE)
}

/// `None` for a fault.
fn had_it(measure: &Measure, row: &Row) -> Option<bool> {
    let flown = row.flown.as_ref().filter(|_| row.outcome != Outcome::Fault)?;
    Some(measure.of_flown(flown, row.outcome)? > 0.0)
}

impl Oversampled {
    /// The mission's keys that force its extra errors.
    pub(super) fn settings(&self) -> impl Iterator<Item = String> {
        self.extra.iter().zip(1..).map(|((what, by, occasion), number)| {
            let by = toml::Value::from(by.as_str());
            format!("errors.Rare{number}={{what=\"{what}\",by={by},occasion={occasion}}}")
        })
    }
}

impl Mixture {
    pub(super) fn learn(results: &Results, cell: usize, now: usize) -> Self {
        let (design, measure) = (&results.protocol.design, results.protocol.asks.rare.as_ref());
        let earlier = results.cell(cell).filter(|row| stage(design, row.id.replication) < now);
        let events = earlier.filter(|row| measure.and_then(|it| had_it(it, row)) == Some(true));
        let chains = likeliest(events.filter_map(|row| row.oversampled.as_deref()));
        let suspects =
            chains.iter().flat_map(|(_, tilt)| tilt.chances.keys().map(|it| (*it, SUSPECT_CHANCE)));
        let suspects = Tilt { chances: suspects.collect(), others: 0.0 };
        let exploring = match now {
            _ if chains.is_empty() => 1.0 - PLAIN_SHARE,
            LAST_STAGE => 0.0,
            _ => 0.5,
        };
        let (left, kept) =
            (1.0 - PLAIN_SHARE - exploring, &chains[..chains.len().min(MOST_CHAINS)]);
        let all_merit: f64 = kept.iter().map(|it| it.0).sum();
        let general = [
            (PLAIN_SHARE, Tilt::default()),
            (exploring, Tilt { others: EXPLORING_CHANCE, ..Tilt::default() }),
            (left * SUSPECT_SHARE, suspects),
        ];
        let each = kept
            .iter()
            .map(|(merit, tilt)| (left * (1.0 - SUSPECT_SHARE) * merit / all_merit, tilt.clone()));
        Self {
            tilts: general.into_iter().chain(each).filter(|it| it.0 > 0.0).collect(),
            is_pilot: now < LAST_STAGE,
        }
    }

    /// By the seed alone, so that a replication which is plain is plain in every cell.
    fn place(&self, seed: Seed) -> usize {
        let mut luck = seed.dice(DiceKey::of("study"), "tilt", 0).uniform();
        let is_it = |(share, _): &(f64, Tilt)| {
            luck -= share;
            luck < 0.0
        };
        self.tilts.iter().position(is_it).unwrap_or(self.tilts.len() - 1)
    }

    /// Of a run that it has drawn.
    fn weigh(&self, run: &Run) -> Oversampled {
        let draws = run.draws();
        let ratio: f64 =
            self.tilts.iter().map(|(share, tilt)| share * tilt.likelihood_ratio(draws)).sum();
        let name = |actor: usize| run.setup().actors[actor].brief.callsign.clone();
        let extra = draws.iter().filter(|it| it.is_extra);
        Oversampled {
            is_plain: self.place(run.seed()) == 0,
            weight: (!self.is_pilot).then_some(1.0 / ratio),
            extra: extra.map(|it| (it.source.0, name(it.actor), it.occasion)).collect(),
            chain: Vec::new(),
        }
    }
}

impl Study {
    pub(super) fn fly_oversampled(&self, mixture: &Mixture, id: RunId) -> Record {
        let tilt = &mixture.tilts[mixture.place(self.design().seed_of(id))].1;
        let (mut record, run) = self.fly_while(id, Some(tilt.clone()), |_| true);
        let mut oversampled = mixture.weigh(&run);
        if mixture.is_pilot && self.had_it(&record) {
            let run = self.pared(id, tilt, run);
            let occasions =
                |source| run.draws().iter().filter(|it| it.source == source).count() as u32;
            let links = run.draws().iter().filter(|it| it.is_extra || run.is_to_blame(it));
            oversampled.chain =
                links.map(|it| (it.source, it.probability, occasions(it.source))).collect();
        }
        record.row.oversampled = Some(Box::new(oversampled));
        record
    }

    fn had_it(&self, record: &Record) -> bool {
        self.protocol.asks.rare.as_ref().and_then(|it| had_it(it, &record.row)) == Some(true)
    }

    /// Flies it again without each extra error in turn, and keeps out those that it did not need.
    /// A chain that held them would be tried in place of the far likelier one that does not.
    fn pared(&self, id: RunId, tilt: &Tilt, mut run: Run) -> Run {
        let extra = Vec::from_iter(run.draws().iter().filter(|it| it.is_extra).copied());
        let chances = extra.iter().map(|it| (it.source, tilt.chance(it.source, 0.0)));
        let mut kept = Tilt { chances: chances.collect(), others: 0.0 };
        // The last first, since leaving out an early one changes all that follows.
        for Draw { source, .. } in extra.iter().rev().take(MOST_PARINGS) {
            let mut fewer = kept.clone();
            fewer.chances.remove(source);
            let (record, again) = self.fly_while(id, Some(fewer.clone()), |_| true);
            if self.had_it(&record) {
                (kept, run) = (fewer, again);
            }
        }
        run
    }
}

/// A tilt for each set of sources that has done the harm, best first. Its merit is the root of the
/// chain's true chance, which gives the likelier chains most of the runs, but not all. A chain may hold
/// errors that only its own run needed, so what they all have in common comes first.
fn likeliest<'r>(events: impl Iterator<Item = &'r Oversampled>) -> Vec<(f64, Tilt)> {
    let mut alike: BTreeMap<BTreeSet<Source>, Vec<&Oversampled>> = BTreeMap::new();
    for event in events.filter(|it| !it.chain.is_empty()) {
        alike.entry(event.chain.iter().map(|it| it.0).collect()).or_default().push(event);
    }
    let tilts = alike.into_iter().map(|(sources, events)| {
        let count = events.len() as f64;
        let chance = |source: Source| {
            let links = events.iter().flat_map(|it| &it.chain).filter(|it| it.0 == source);
            let occasions: f64 = links.map(|it| f64::from(it.2)).sum();
            (source, (count / occasions).clamp(LEAST_CHANCE, MOST_CHANCE))
        };
        let chances = events.iter().map(|it| it.chain.iter().map(|it| it.1).product::<f64>());
        let merit = (chances.sum::<f64>() / count).sqrt().max(f64::MIN_POSITIVE);
        (merit, Tilt { chances: sources.into_iter().map(chance).collect(), others: 0.0 })
    });
    let mut tilts = Vec::from_iter(tilts);
    tilts.sort_by(|one, other| other.0.total_cmp(&one.0));
    if let Some((merit, mut core)) = tilts.first().cloned() {
        core.chances.retain(|source, _| tilts.iter().all(|it| it.1.chances.contains_key(source)));
        if !core.chances.is_empty() && core != tilts[0].1 {
            tilts.insert(0, (merit, core));
        }
    }
    tilts
}

impl Results {
    /// `None` unless the study has `rare`.
    pub fn rarity(&self, cell: usize) -> Option<Rarity<'_>> {
        let measure = self.protocol.asks.rare.as_ref()?;
        let weighted = |row| Some((row, f64::from(had_it(measure, row)?) * Row::weight(row)?));
        let mut rows = Vec::from_iter(self.cell(cell).filter_map(weighted));
        let values = Vec::from_iter(rows.iter().map(|it| it.1));
        rows.retain(|it| it.1 > 0.0);
        rows.sort_by(|one, other| other.1.total_cmp(&one.1));
        Some(Rarity {
            estimate: statistics::weighted_rate(&values, 1.0 / PLAIN_SHARE),
            examples: rows.into_iter().map(|it| it.0).collect(),
            effective_events: statistics::effective_events(&values),
        })
    }
}

impl Row {
    pub fn weight(&self) -> Option<f64> {
        self.oversampled.as_ref()?.weight
    }
}
