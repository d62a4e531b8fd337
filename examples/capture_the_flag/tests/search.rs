//! The search, on a made-up game whose answer is known, and the settings that it found.

use std::collections::BTreeSet;

use super::*;
use crate::bounds::BOUNDS;
use crate::fit::unseen;
use crate::game::Architecture;
use crate::library::{Algorithm, Library};
use crate::score::Score;
use crate::search::search;

/// It meets the target at 2.75 m/s and a flank of 35 m.
fn made_up(configurations: &[Configuration]) -> Score {
    let settings = configurations[0].settings;
    Score { kills: 2.0 * settings.medium_speed_mps, captures: settings.flank_m / 10.0 }
}

#[test]
fn the_search_finds_a_known_answer_and_finds_it_again() {
    let fits = search(made_up);
    assert_eq!((fits[0].settings.medium_speed_mps, fits[0].settings.flank_m), (2.75, 35.0));
    assert!(fits.is_sorted_by_key(|fit| fit.score.loss()));
    assert_ne!(fits[0].settings, fits[1].settings, "the other numbers are free to differ");
    assert_eq!(fits, search(made_up));
}

#[test]
fn the_search_keeps_to_its_bounds_when_the_answer_is_outside_them() {
    let fits = search(|configurations| {
        for bound in &BOUNDS {
            let value = bound.value(configurations[0].settings);
            assert!((bound.least..=bound.most).contains(&value), "{}: {value}", bound.name);
        }
        Score { kills: configurations[0].settings.medium_speed_mps / 2.0, ..Score::TARGET }
    });
    assert_eq!(fits[0].settings.medium_speed_mps, 6.0);
}

#[test]
fn the_search_never_plays_a_seed_of_the_experiment_or_the_check() {
    let mut searched = BTreeSet::new();
    search(|configurations| {
        searched.extend(configurations.iter().map(|one| one.seed.0));
        made_up(configurations)
    });
    let others = [Configuration::all(Settings::FITTED, 0), unseen(Settings::FITTED)].concat();
    assert_eq!(searched.len(), 4 * 27 + 108);
    assert!(others.iter().all(|one| !searched.contains(&one.seed.0)));
}

/// The seeds alone move a mean by a few tenths. A miss of 1 means that `fit` must be run again.
#[test]
fn the_fitted_settings_keep_the_environment_near_the_target() {
    let score = Score::measure(
        &Library::bundled().unwrap(),
        Architecture::Environment(Algorithm::Specific),
        &Configuration::all(Settings::FITTED, 0),
    );
    assert!((score.kills - Score::TARGET.kills).abs() < 1.0, "{score:?}");
    assert!((score.captures - Score::TARGET.captures).abs() < 1.0, "{score:?}");
}
