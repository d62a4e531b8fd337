//! The umpire's score as it bears on one seat, from which a learner's reward is made.

use super::{AimState, Outcome, Run};
use crate::mission::AimKind;
use crate::seat::Side;
use crate::sim::Cause;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// The run is settled: as a success for our side, or with its objective denied for the enemy.
    pub has_won: bool,
    /// How much of the objective is met, from 0 to 1. It counts against the enemy.
    pub progress: f64,
    /// Friends and civilians destroyed by the weapons of the seat's side.
    pub harm: u32,
    /// Its side's aircraft, and the seat itself.
    pub losses: u32,
    pub uncleared_releases: u32,
}

impl Run {
    pub fn standing(&self, seat: usize) -> Standing {
        let (umpire, actors) = (&self.umpire, &self.setup().actors);
        let (side, side_of) = (actors[seat].brief.side, |actor: usize| actors[actor].brief.side);
        let (is_ours, is_enemy) = (side == umpire.side, side.opposes(umpire.side));
        let harm = umpire.losses.iter().filter(|loss| {
            !matches!(loss.cause, Cause::Collision { .. })
                && loss.cause.by().map(side_of) == Some(side)
                && [side, Side::Neutral].contains(&side_of(loss.victim))
        });
        let losses = umpire.losses.iter().filter(|loss| {
            let is_aircraft = actors[loss.victim].brief.pilot().is_some();
            loss.victim == seat || (is_aircraft && side_of(loss.victim) == side)
        });
        Standing {
            has_won: self.summary().is_some_and(|summary| match summary.outcome {
                Outcome::Success => is_ours,
                Outcome::Failure => is_enemy && summary.measures.objective_met == 0,
                Outcome::Fault => false,
            }),
            progress: self.progress() * (f64::from(is_ours) - f64::from(is_enemy)),
            harm: harm.count() as u32,
            losses: losses.count() as u32,
            uncleared_releases: if is_ours { umpire.measures.uncleared_releases } else { 0 },
        }
    }

    /// Whether a weapon that has gone could still do harm.
    pub fn has_munitions_in_the_air(&self) -> bool {
        self.sim.munitions_in_the_air() > 0
    }

    /// The outcome is settled, and only because the mission's time was up.
    pub fn ran_out_of_time(&self) -> bool {
        self.summary.is_some() && self.tick() >= self.setup().duration
    }

    fn progress(&self) -> f64 {
        let shares = self.umpire.aims(&self.sim).map(|(aim, score, state)| match aim.kind {
            _ if state == AimState::Met => 1.0,
            AimKind::Stop => f64::from(score.count) / f64::from(aim.count),
            AimKind::Arrive => score.arrived.len() as f64 / aim.groups.len() as f64,
            AimKind::Protect => 0.0,
        });
        shares.sum::<f64>() / self.setup().aims.len().max(1) as f64
    }
}
