//! Searches for settings that give the target score. It sees only one architecture.

use talkon::geo::{Dice, DiceKey, Seed};

use crate::bounds::{draw, nudge};
use crate::configuration::Configuration;
use crate::score::Score;
use crate::settings::Settings;

/// The main experiment is replication 0, so its seeds choose nothing.
const FIRST_REPLICATION: usize = 1;
const DRAWS: usize = 100;
/// The best draws each climb alone, to show how far apart settings that fit can be.
const CLIMBS: usize = 5;
/// Each has new seeds, so that a climb cannot rest on lucky games.
const STAGES: [Stage; 4] = [
    Stage { games: Games::Quarter, nudges: 35, share: 0.35 },
    Stage { games: Games::Quarter, nudges: 35, share: 0.25 },
    Stage { games: Games::Quarter, nudges: 30, share: 0.2 },
    Stage { games: Games::All, nudges: 15, share: 0.1 },
];
pub const FIRST_UNUSED_REPLICATION: usize = FIRST_REPLICATION + 1 + STAGES.len();

struct Stage {
    games: Games,
    nudges: usize,
    /// Of each bound's width.
    share: f64,
}

#[derive(Clone, Copy)]
enum Games {
    /// Every speed, range and field of view, with the four pairs of attack patterns in turn.
    Quarter,
    All,
}

impl Games {
    fn configurations(self, settings: Settings, replication: usize) -> Vec<Configuration> {
        let all = Configuration::all(settings, replication);
        match self {
            Self::Quarter => {
                all.chunks(4).zip(replication..).map(|(four, turn)| four[turn % 4]).collect()
            }
            Self::All => all,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub settings: Settings,
    /// On the games that chose the settings, which flatter them.
    pub score: Score,
}

/// The end of each climb, with the least loss first.
pub fn search(mut measure: impl FnMut(&[Configuration]) -> Score) -> Vec<Fit> {
    let mut dice = Seed(0).dice(DiceKey::of("search"), "settings", 0);
    let mut try_on = |games: Games, replication, settings| Fit {
        settings,
        score: measure(&games.configurations(settings, replication)),
    };
    let mut fits: Vec<_> =
        (0..DRAWS).map(|_| try_on(Games::Quarter, FIRST_REPLICATION, draw(&mut dice))).collect();
    rank(&mut fits);
    fits.truncate(CLIMBS);
    for (stage, replication) in STAGES.iter().zip(FIRST_REPLICATION + 1..) {
        for fit in &mut fits {
            let try_settings = |settings| try_on(stage.games, replication, settings);
            *fit = climb(fit.settings, stage, &mut dice, try_settings);
        }
    }
    rank(&mut fits);
    fits
}

fn climb(
    from: Settings,
    stage: &Stage,
    dice: &mut Dice,
    mut try_settings: impl FnMut(Settings) -> Fit,
) -> Fit {
    let mut best = try_settings(from);
    for _ in 0..stage.nudges {
        let next = try_settings(nudge(best.settings, stage.share, dice));
        if next.score.loss() < best.score.loss() {
            best = next;
        }
    }
    best
}

fn rank(fits: &mut [Fit]) {
    fits.sort_by(|left, right| left.score.loss().total_cmp(&right.score.loss()));
}
