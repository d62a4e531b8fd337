//! Every bundled mission, and a sample of generated ones.

use std::sync::Arc;

use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission;
use talkon::run::{Outcome, Run, Summary};
use talkon::sim::EventKind;
use talkon::terrain::HeightGrid;

use crate::game::{Game, assert_safe};
use crate::generator::generate;

fn fly(name: &str, overrides: &[&str], seeds: u64) -> Vec<Summary> {
    let overrides: Vec<String> = overrides.iter().map(|text| text.to_string()).collect();
    let setup = mission::load(name, &overrides).unwrap().setup;
    (1..=seeds).map(|seed| Driver::new(Run::new(Arc::clone(&setup), Seed(seed))).fly()).collect()
}

fn successes(summaries: &[Summary]) -> usize {
    summaries.iter().for_each(assert_safe);
    summaries.iter().filter(|summary| summary.outcome == Outcome::Success).count()
}

#[test]
fn the_convoy_is_stopped_on_at_least_17_of_20_seeds() {
    assert!(successes(&fly("convoy", &[], 20)) >= 17);
}

#[test]
fn every_bundled_mission_has_a_briefing_and_is_won_safely() {
    for (name, _) in mission::BUNDLED {
        assert!(mission::load(name, &[]).unwrap().setup.briefing.len() > 100, "{name}");
        assert!(successes(&fly(name, &[], 3)) >= 2, "{name}");
    }
}

#[test]
fn a_late_strike_costs_friendly_lives() {
    let losses = |opens_s: u32| -> u32 {
        let runs = fly("troops-in-contact", &[&format!("agencies.Overlord.opens_s={opens_s}")], 3);
        runs.iter().map(|summary| summary.measures.friendly_losses).sum()
    };
    assert!(losses(900) >= losses(0) + 6);
}

#[test]
fn a_two_ship_takes_off_shares_the_work_by_radio_and_lands() {
    let setup = mission::load("two-ship", &[]).unwrap().setup;
    let runway = setup.runways[0].clone();
    let mut game = Game::new(setup, 1);
    assert_eq!(game.finish().outcome, Outcome::Success);
    for (pilot, wingman) in [("Talon 1", "Talon 2"), ("Talon 2", "Talon 1")] {
        let released_s = game.times_of(pilot, |kind| matches!(kind, EventKind::Release { .. }));
        let lased_s = game.times_of(wingman, |kind| *kind == EventKind::Laser { firing: true });
        assert_eq!(released_s.len(), 2);
        assert!(
            released_s
                .iter()
                .any(|release_s| lased_s.iter().any(|lase_s| (release_s - lase_s).abs() < 10.0))
        );
        assert!(
            ["take_off", "cover", "lase_for_wingman", "return_to_base"]
                .iter()
                .all(|name| game.adopted(pilot, name))
        );
        assert_eq!(game.times_of(pilot, |kind| *kind == EventKind::Landed).len(), 1);
        assert!((game.body(pilot).position_m - runway.threshold_m).norm() < runway.length_m);
    }
}

#[test]
fn the_belt_is_skirted_without_a_shot_fired() {
    let mut game = Game::new(mission::load("sam-belt", &[]).unwrap().setup, 1);
    assert_eq!(game.finish().outcome, Outcome::Success);
    assert!(!game.events.iter().any(|event| matches!(event.kind, EventKind::Launch { .. })));
}

#[test]
fn generated_missions_are_won_safely() {
    let grid = HeightGrid::bundled("highlands").unwrap();
    let (mut sighted, mut won, mut mountainous) = (0, 0, 0);
    for seed in 1..=12 {
        let generated = generate(&grid, seed);
        let setup = mission::load_text(&generated.text, Arc::clone(&grid), &[]).unwrap().setup;
        let success = successes(&[Game::new(setup, seed).finish()]);
        mountainous += usize::from(generated.relief_m >= 500.0);
        if generated.share_seen >= 2.0 / 3.0 {
            (sighted, won) = (sighted + 1, won + success);
        }
    }
    assert!(mountainous >= 6 && sighted >= 9 && 10 * won >= 9 * sighted, "{won} of {sighted}");
}
