//! The worked examples in the report's section 5.8, and truth against belief.

use super::*;
use crate::driver::Driver;
use crate::environment::Environment;
use crate::library::{Algorithm, Library};

/// A driver that either finds its own affordances or is shown the environment's.
struct Crew<'a> {
    library: &'a Library,
    tank: usize,
    driver: Driver<'a>,
    environment: Option<Environment<'a>>,
}

impl<'a> Crew<'a> {
    /// In the environment, then in the agent.
    fn both(library: &'a Library, world: &World, tank: usize) -> [Self; 2] {
        [Some(Environment::new(library, Algorithm::General)), None].map(|environment| {
            let waypoints = Waypoints::new(&MIDDLING, world.entities[tank].side);
            Self { library, tank, driver: Driver::new(library, waypoints), environment }
        })
    }

    fn decide(&mut self, world: &World) -> (&'a str, Command) {
        let percept = world.percept(self.tank);
        let command = match &mut self.environment {
            Some(environment) => {
                let arcs = environment.arcs(&world.entities, &percept, self.driver.purpose());
                self.driver.perceive(&percept, arcs)
            }
            None => self.driver.think(&percept, Algorithm::General),
        };
        let rules = self.library.rules.all();
        (self.driver.purpose().map_or("nothing", |held| &rules[held.rule].name), command)
    }
}

/// What the tank intends after two looks at a still world: in the environment, then in the agent.
fn intentions(world: &World, tank: usize) -> [String; 2] {
    Crew::both(&Library::bundled().unwrap(), world, tank).map(|mut crew| {
        crew.decide(world);
        crew.decide(world).0.to_string()
    })
}

#[test]
fn one_dropped_flag_affords_rescuing_to_its_side_and_seizing_to_the_other() {
    let mut world = world_with_red_flag_dropped();
    place(&mut world, &[(BLUE_DEFENDER, [0.0, -20.0])]);
    assert_eq!(intentions(&world, BLUE_DEFENDER), ["seize_flag"; 2]);
    assert_eq!(intentions(&world, RED_DEFENDER), ["rescue_flag"; 2]);
    assert_eq!(intentions(&world, RED_ATTACKER), ["attack_base"; 2], "it cannot see the flag");
    assert_eq!(intentions(&world, BLUE_ATTACKER), ["nothing"; 2], "it is dead");
}

#[test]
fn a_defender_intercepts_obtains_a_solution_destroys_and_goes_back_on_patrol() {
    let library = Library::bundled().unwrap();
    let start = || world_with(&[(BLUE_DEFENDER, [0.0, -20.0]), (RED_ATTACKER, [12.0, 0.0])]);
    for mut crew in Crew::both(&library, &start(), BLUE_DEFENDER) {
        let (mut world, mut intended) = (start(), Vec::new());
        for _ in 0..50 {
            let (intention, command) = crew.decide(&world);
            intended.push(intention);
            order(&mut world, BLUE_DEFENDER, command, 1);
        }
        intended.dedup();
        assert_eq!(
            intended,
            ["defend_base", "intercept", "obtain_firing_solution", "destroy_tank", "defend_base"]
        );
        assert_eq!(events(&world), [Event::Kill { victim: RED_ATTACKER, by: BLUE_DEFENDER }]);
    }
}

#[test]
fn an_enemy_tank_affords_an_attacker_nothing_and_a_near_friend_affords_avoiding() {
    let mut world = world_with(&[(BLUE_ATTACKER, [0.0, -20.0]), (RED_ATTACKER, [0.0, 0.0])]);
    assert_eq!(intentions(&world, BLUE_ATTACKER), ["attack_base"; 2]);
    place(&mut world, &[(BLUE_DEFENDER, [0.0, -15.0])]);
    assert_eq!(intentions(&world, BLUE_ATTACKER), ["avoid_tank"; 2]);
}

#[test]
fn only_the_environment_knows_of_a_nearer_enemy_behind() {
    let world = world_with(&[
        (BLUE_DEFENDER, [0.0, -10.0]),
        (RED_ATTACKER, [0.0, 15.0]),
        (RED_DEFENDER, [0.0, -20.0]),
    ]);
    assert_eq!(intentions(&world, BLUE_DEFENDER), ["defend_base", "intercept"]);
}

#[test]
fn only_the_environment_knows_of_a_theft_that_nobody_saw() {
    let mut world = world_with(&[(BLUE_ATTACKER, [30.0, 0.0]), (BLUE_DEFENDER, [-30.0, 0.0])]);
    place(&mut world, &[(RED_ATTACKER, [0.0, -35.0])]);
    assert_eq!(intentions(&world, BLUE_DEFENDER), ["recover_flag", "defend_base"]);
}

#[test]
fn a_misspelt_condition_is_named() {
    let text = include_str!("../affordances.toml").replace("\"dropped\"", "\"droped\"");
    let message = Library::parse(&text).err().unwrap().to_string();
    assert!(
        message.contains("`droped`") && message.contains("did you mean `dropped`?"),
        "{message}"
    );
}
