//! The report's claims about its five architectures, on whole games.

use std::sync::LazyLock;

use super::*;
use crate::entity::{Role, Side};
use crate::environment::Environment;
use crate::experiment::Experiment;
use crate::game::{Architecture, Game, general_evaluations, play};
use crate::library::Algorithm::{General, Specific};
use crate::library::Library;

/// Nine configurations, which between them have every level of every parameter.
static SAMPLE: LazyLock<Experiment> = LazyLock::new(|| {
    let sample: Vec<_> = Configuration::all(Settings::FITTED, 0).into_iter().step_by(13).collect();
    Experiment::run(&Library::bundled().unwrap(), &sample)
});

fn each<T>(architecture: Architecture, of: impl Fn(&'static Game) -> T) -> Vec<T> {
    SAMPLE.games(architecture).map(of).collect()
}

#[test]
fn there_are_108_different_configurations() {
    let all = Configuration::all(Settings::FITTED, 0)
        .into_iter()
        .map(|one| Configuration { seed: Seed(0), ..one });
    let all: Vec<_> = all.collect();
    assert_eq!(all.len(), 108);
    assert!(all.iter().enumerate().all(|(index, one)| !all[..index].contains(one)));
}

#[test]
fn general_and_specific_play_identical_games_but_environment_and_agent_do_not() {
    let histories = |architecture| each(architecture, |game| &game.history);
    for place in [Architecture::Environment, Architecture::Agent] {
        assert_eq!(histories(place(General)), histories(place(Specific)));
    }
    assert_ne!(
        histories(Architecture::Environment(General)),
        histories(Architecture::Agent(General))
    );
}

#[test]
fn specific_makes_fewer_evaluations_than_general_and_the_agent_fewer_than_the_environment() {
    use Architecture::{Agent, Environment};
    for (fewer, more) in [
        (Environment(Specific), Environment(General)),
        (Agent(Specific), Agent(General)),
        (Agent(General), Environment(General)),
    ] {
        for (few, many) in SAMPLE.games(fewer).zip(SAMPLE.games(more)) {
            assert!(few.evaluations() < many.evaluations(), "{fewer:?} against {more:?}");
        }
    }
}

#[test]
fn each_architecture_evaluates_only_in_its_own_place() {
    for architecture in Architecture::ALL {
        let expected = (
            matches!(architecture, Architecture::Environment(_)),
            matches!(architecture, Architecture::Agent(_)),
        );
        let places = |game: &Game| (game.environment_evaluations > 0, game.agent_evaluations > 0);
        assert_eq!(each(architecture, places), [expected; 9], "{architecture:?}");
    }
}

#[test]
fn both_sides_score_and_tanks_die_under_every_architecture() {
    let (library, all) = (Library::bundled().unwrap(), Configuration::all(Settings::FITTED, 0));
    for architecture in Architecture::ALL {
        assert!(SAMPLE.games(architecture).any(|game| game.kills() > 0), "{architecture:?}");
        for side in Side::BOTH {
            let mut games = all.iter().rev().map(|&one| play(&library, architecture, one));
            assert!(games.any(|game| game.captures(side) > 0), "{architecture:?}");
        }
    }
}

#[test]
fn a_whole_game_makes_the_formulas_count_at_every_step() {
    let affordances = Library::bundled().unwrap().rules.all().len() as u64;
    let counts = each(Architecture::Environment(General), Game::evaluations);
    assert_eq!(counts, [affordances * 4 * (8 - 1) * 6_000; 9]);
}

/// The table counts the tanks and the two flags as entities, though its text adds the two bases.
#[test]
fn the_general_environment_reproduces_table_5_1() {
    const AGENTS: [usize; 5] = [2, 4, 8, 16, 32];
    const TABLE: [(usize, [u64; 5]); 6] = [
        (1, [6, 20, 72, 272, 1_056]),
        (5, [30, 100, 360, 1_360, 5_280]),
        (10, [60, 200, 720, 2_720, 10_560]),
        (25, [150, 500, 1_800, 6_800, 26_400]),
        (50, [300, 1_000, 3_600, 13_600, 52_800]),
        (100, [600, 2_000, 7_200, 27_200, 105_600]),
    ];
    const RULE: &str = "[[affordance]]\nname = 'seize_flag'\napplies_to = 'contact'\n\
                        needs = [{ is = 'enemy_flag' }]\npriority = 1\n";
    for (affordances, row) in TABLE {
        let library = Library::parse(&RULE.repeat(affordances)).unwrap();
        let counted = AGENTS.map(|agents| {
            let world = World::new(MIDDLING, &vec![Role::Attacker; agents / 2]);
            let mut environment = Environment::new(&library, General);
            for tank in 0..agents {
                environment.arcs(&world.entities[..agents + 2], &world.percept(tank), None);
            }
            environment.evaluations
        });
        assert_eq!(counted, row);
        assert_eq!(AGENTS.map(|agents| general_evaluations(affordances, agents, agents + 2)), row);
    }
}

#[test]
fn the_table_counts_the_games_that_break_a_claim() {
    let mut experiment = Experiment::run(&Library::bundled().unwrap(), &[MIDDLING]);
    let tallies = |experiment: &Experiment| -> Vec<String> {
        let table = experiment.to_string();
        table.lines().filter_map(|line| Some(line.split_once(": ")?.1.to_string())).collect()
    };
    assert_eq!(tallies(&experiment), ["2 of 2", "2 of 2", "1 of 1"]);
    let general = &mut experiment.series[0].games[0];
    general.history.digest ^= 1;
    general.environment_evaluations = 0;
    assert_eq!(tallies(&experiment), ["1 of 2", "1 of 2", "0 of 1"]);
}
