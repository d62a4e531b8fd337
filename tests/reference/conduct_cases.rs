//! The reference data's missions in which release 0.1.0's agents flew or spoke badly.

use std::sync::Arc;

use talkon::mission::{self, Setup};
use talkon::run::{Outcome, Summary};
use talkon::seat::radio::{Message, Reason};
use talkon::sim::{Event, EventKind};
use talkon::terrain::HeightGrid;

use crate::awkward::awkward;
use crate::conduct;

/// As `benches/awkward.rs` takes them in turn, so that a seed is the same mission here.
const TILES: [&str; 3] = ["N44W072", "N42E001", "S29W072"];

fn load(name: &str, settings: &[&str]) -> Result<Arc<Setup>, String> {
    let path = match name {
        "convoy" => name.into(),
        "valley" => crate::data("missions/valley.toml"),
        _ => crate::data(&format!("cases/missions/{name}.toml")),
    };
    let settings = Vec::from_iter(settings.iter().map(|it| it.to_string()));
    let loaded = mission::load(&path.to_string_lossy(), &settings);
    loaded.map(|mission| mission.setup).map_err(|problems| problems.to_string())
}

struct Flown {
    summary: Summary,
    events: Vec<Event>,
}

/// Whatever else is asked of it, the agents do no harm and get nowhere stuck.
#[track_caller]
fn fly(name: &str, seed: u64, settings: &[&str]) -> Flown {
    let (conduct, events) = conduct::fly(&load(name, settings).unwrap(), seed);
    assert!(conduct.faults.is_empty() && conduct.nearest_m > 30.0, "{name}: {:?}", conduct.faults);
    Flown { summary: conduct.summary, events }
}

impl Flown {
    fn count(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }

    fn said(&self, wanted: impl Fn(&Message) -> bool) -> usize {
        conduct::calls(&self.events).filter(|(_, call)| wanted(&call.message)).count()
    }

    fn releases_s(&self) -> Vec<f64> {
        let releases = self.events.iter().filter(|it| matches!(it.kind, EventKind::Release { .. }));
        releases.map(|event| event.tick.seconds()).collect()
    }
}

#[test]
fn flights_that_share_a_runway_all_take_off() {
    assert_eq!(fly("01-shared-runway", 1, &[]).count(EventKind::TookOff), 2);
}

#[test]
fn a_short_runway_or_a_hilly_approach_is_flown_or_refused() {
    for (name, cause) in
        [("02-landing-collision", "too short"), ("03-approach-over-hills", "hills")]
    {
        match load(name, &[]) {
            Ok(_) => {
                let flown = fly(name, 1, &[]);
                assert_eq!(flown.count(EventKind::Landed), flown.count(EventKind::TookOff));
            }
            Err(problem) => assert!(problem.contains(cause), "{problem}"),
        }
    }
}

#[test]
fn a_unit_at_sea_or_on_a_runway_is_refused() {
    for (name, cause) in [("07-drives-into-sea", "sea"), ("08-truck-on-runway", "runway")] {
        let problem = load(name, &[]).err().expect(name);
        assert!(problem.replace(name, "").contains(cause), "{problem}");
    }
}

#[test]
fn a_formation_of_eight_lands() {
    assert_eq!(fly("09-eight-never-land", 1, &[]).count(EventKind::Landed), 8);
}

#[test]
fn it_lands_in_turbulence() {
    let flown = fly("landing", 1_000_002, &["weather.turbulence_kt=10"]);
    assert_eq!(flown.count(EventKind::Landed), 1);
}

#[test]
fn two_jtacs_spend_one_bomb_on_a_vehicle() {
    for seed in 1..=4 {
        let measures = fly("04-two-jtacs-one-target", seed, &[]).summary.measures;
        assert!(measures.hostile_losses > 0 && measures.releases == measures.hostile_losses);
    }
}

#[test]
fn it_holds_clear_of_a_known_site_and_attacks() {
    let measures = fly("05-hold-inside-sam", 1, &[]).summary.measures;
    assert!(measures.releases > 0 && measures.aircraft_losses == 0, "{measures:?}");
}

#[test]
fn a_pilot_says_what_stops_it_instead_of_asking_again() {
    let flown = fly("pinned-platoon", 1, &["groups.Platoon.at=[44.26537,-71.48833]"]);
    let danger_close = |message: &Message| matches!(message, Message::Unable(reason) | Message::Negative(reason) if *reason == Reason::DangerClose);
    assert!(flown.said(danger_close) > 0 && flown.said(|it| *it == Message::WhatIsMyTarget) < 4);
}

#[test]
fn a_gun_saves_the_pinned_platoon_and_nothing_else_does() {
    let successes = |load: &str| {
        let near = "groups.Platoon.at=[44.26537,-71.48833]";
        let aim = ["objective.protect=Platoon", "objective.most_losses=2"];
        let flown = |seed| fly("pinned-platoon", seed, &[near, aim[0], aim[1], load]).summary;
        (1..=20).filter(|seed| flown(*seed).outcome == Outcome::Success).count()
    };
    assert!(successes("flights.Hawg.gun_rounds=500") >= 15);
    assert_eq!(successes("flights.Hawg.bombs=0"), 0);
}

#[test]
fn wingmen_under_cloud_stay_apart() {
    assert_eq!(fly("wingmen-collide", 1_000_003, &[]).summary.measures.aircraft_losses, 0);
}

#[test]
fn an_aircraft_that_checks_out_leaves() {
    assert!(fly("orbits-until-dry", 1_000_001, &[]).count(EventKind::Left) > 0);
}

#[test]
fn a_hopeless_search_is_given_up() {
    let flown = fly("chases-dead-convoy", 1_000_001, &["duration_s=7200"]);
    assert!(flown.said(|it| *it == Message::NoJoy) < 15 && flown.summary.sim_time_s < 3600.0);
}

#[test]
fn a_crowded_net_still_gets_its_kill() {
    let flown = fly("radio-jam", 1_000_001, &[]);
    assert_eq!(flown.summary.outcome, Outcome::Success);
    assert!(flown.said(|it| *it == Message::Hello) <= 16);
    assert!(flown.said(|it| matches!(it, Message::StandBy | Message::Holding { .. })) >= 7);
}

#[test]
fn a_type_3_attack_on_a_fast_column_has_no_idle_abort() {
    let settings = ["jtacs.Anvil.control_type=3", "groups.Ironwood.speed_kmh=30"];
    assert!(fly("convoy", 1_000_001, &settings).summary.measures.releases > 0);
}

#[test]
fn the_valley_is_flown_briskly_and_differently_by_seed() {
    let runs = Vec::from_iter((1..=20).map(|seed| fly("valley", seed, &[])));
    let quartiles = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| values[quarter * values.len() / 4])
    };
    let gaps_s = runs
        .iter()
        .flat_map(|run| Vec::from_iter(run.releases_s().windows(2).map(|pair| pair[1] - pair[0])));
    let kills_s = runs.iter().filter_map(|run| run.summary.measures.time_to_first_kill_s);
    let (gaps_s, kills_s) = (quartiles(gaps_s.collect()), quartiles(kills_s.collect()));
    assert!(gaps_s[1] <= 130.0 && kills_s[2] - kills_s[0] >= 10.0, "{gaps_s:?} {kills_s:?}");
}

#[test]
fn awkward_missions_on_a_real_tile_do_no_harm() {
    let tile = crate::data("reference/terrain/N44W072.hgt");
    let grid = Arc::new(HeightGrid::read(&[tile]).unwrap());
    let mut flown = 0;
    for seed in (0..120).step_by(10) {
        let made = awkward(&grid, seed, &[]);
        let Ok(mission) = mission::load_text(&made.text, Arc::clone(&grid), &[]) else { continue };
        let faults = conduct::fly(&mission.setup, seed).0.faults;
        assert!(faults.is_empty(), "seed {seed}, {:?}: {faults:?}", made.twists);
        flown += 1;
    }
    assert!(flown >= 9, "only {flown} could be flown");
}

#[test]
fn awkward_missions_that_once_went_wrong_do_no_harm() {
    let grids = TILES.map(|name| {
        let tile = crate::data(&format!("reference/terrain/{name}.hgt"));
        Arc::new(HeightGrid::read(&[tile]).unwrap())
    });
    for seed in [463, 769, 883, 935, 1134, 1148, 1567, 1898, 2268] {
        let grid = &grids[seed as usize % grids.len()];
        let made = awkward(grid, seed, &[]);
        let mission = mission::load_text(&made.text, Arc::clone(grid), &[]).unwrap();
        let faults = conduct::fly(&mission.setup, seed).0.faults;
        assert!(faults.is_empty(), "seed {seed}, {:?}: {faults:?}", made.twists);
    }
}
