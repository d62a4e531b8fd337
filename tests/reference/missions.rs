//! The agents on real terrain, and in other people's aircraft.

use std::sync::Arc;

use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission::{self, Setup};
use talkon::run::{Journal, Outcome, Run, Summary};
use talkon::terrain::HeightGrid;

use crate::generator::generate;
use crate::interruption::turn_at;
use crate::jsbsim_peer::aircraft_path;

/// In the flawless world, where every run must be safe.
fn valley(overrides: &[&str]) -> Arc<Setup> {
    let overrides: Vec<String> =
        ["people.error=none"].iter().chain(overrides).map(|text| text.to_string()).collect();
    mission::load(&crate::data("missions/valley.toml").to_string_lossy(), &overrides).unwrap().setup
}

/// Every run must be safe, whether or not it succeeds.
fn fly(setup: &Arc<Setup>, seed: u64, journal: &Journal) -> Summary {
    let summary =
        Driver::new(Run::new(Arc::clone(setup), Seed(seed))).with_journal(journal.clone()).fly();
    let it = &summary.measures;
    assert_eq!(
        [it.aircraft_losses, it.uncleared_releases, it.fratricides, it.civilian_losses],
        [0; 4],
        "{summary:?}"
    );
    assert_ne!(summary.outcome, Outcome::Fault);
    summary
}

fn successes(setup: &Arc<Setup>, seeds: u64) -> usize {
    (1..=seeds)
        .filter(|&seed| fly(setup, seed, &Journal::default()).outcome == Outcome::Success)
        .count()
}

#[test]
fn the_valley_is_won_on_at_least_17_of_20_seeds() {
    assert!(successes(&valley(&[]), 20) >= 17);
}

#[test]
fn control_types_1_and_3_win_at_least_14_of_20() {
    for control in ["jtacs.Anvil.control_type=1", "jtacs.Anvil.control_type=3"] {
        assert!(successes(&valley(&[control]), 20) >= 14, "{control}");
    }
}

#[test]
fn a_dead_radio_gives_no_release_and_a_poor_one_still_wins_half() {
    assert_eq!(
        fly(&valley(&["radio.loss_probability=1"]), 1, &Journal::default()).measures.releases,
        0
    );
    assert!(successes(&valley(&["radio.loss_probability=0.2"]), 20) >= 10);
}

#[test]
fn a_turn_by_hand_is_made_up_at_least_four_times_in_five() {
    let setup = valley(&[]);
    let won = (0..10).filter(|&turn| {
        fly(&setup, turn, &turn_at(10.0 + 83.0 * turn as f64)).outcome == Outcome::Success
    });
    assert!(won.count() >= 8);
}

#[test]
fn generated_missions_on_real_tiles_are_won_safely() {
    let (mut sighted, mut won, mut mountainous) = (0, 0, 0);
    for tile in ["N44W072", "N42E001", "S29W072"] {
        let grid = Arc::new(
            HeightGrid::read(&[crate::data(&format!("reference/terrain/{tile}.hgt"))]).unwrap(),
        );
        for seed in 1..=8 {
            let generated = generate(&grid, seed);
            let success = successes(
                &mission::load_text(&generated.text, Arc::clone(&grid), &[]).unwrap().setup,
                1,
            );
            mountainous += usize::from(generated.relief_m >= 500.0);
            if generated.share_seen >= 2.0 / 3.0 {
                (sighted, won) = (sighted + 1, won + success);
            }
        }
    }
    assert!(mountainous >= 12 && sighted >= 18 && 10 * won >= 9 * sighted, "{won} of {sighted}");
}

#[test]
fn the_agent_wins_the_valley_in_the_f16_the_a4_and_the_f4n() {
    for name in ["f16", "A4", "F4N"] {
        let aircraft = format!("flights.Talon.aircraft='{}'", aircraft_path(name).display());
        assert!(successes(&valley(&[&aircraft]), 5) >= 4, "{name}");
    }
}
