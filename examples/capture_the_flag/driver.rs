//! The driver that acts on affordances, whether it finds them itself or is shown them.

use std::sync::Arc;

use talkon::affordance::{Graph, Mind, Subject};

use crate::library::{Algorithm, Library};
use crate::seat::{Command, Percept};
use crate::settings::MIND;
use crate::situation::{Purpose, Situation};
use crate::steering::{Routes, drive_to, line_up, shoot, swerve, wait_at};
use crate::vocabulary::{Plan, TankWords};
use crate::waypoints::Waypoints;

pub struct Driver<'a> {
    pub evaluations: u64,
    library: &'a Library,
    mind: Mind<TankWords>,
    routes: Routes,
}

impl<'a> Driver<'a> {
    pub fn new(library: &'a Library, waypoints: Waypoints) -> Self {
        let routes = Routes::new(waypoints);
        Self { evaluations: 0, library, mind: Mind::new(Arc::clone(&library.rules), MIND), routes }
    }

    pub fn purpose(&self) -> Option<Purpose> {
        let (held, plan) = self.mind.intention().zip(self.mind.plan())?;
        Some(Purpose { rule: held.rule, plan, subject: held.subject })
    }

    /// The report's driver B: evaluates the rules on the entities that it knows of, and decides.
    pub fn think(&mut self, percept: &Percept, algorithm: Algorithm) -> Command {
        if percept.own.is_wreck() {
            return self.perceive(percept, &Graph::default());
        }
        let beliefs = Situation {
            library: self.library,
            algorithm,
            percept,
            purpose: self.purpose(),
            entities: percept.known(),
            own_flag_at_home: percept.flag_reported_home,
        };
        self.mind.react(&beliefs, percept.time_s);
        self.evaluations += self.mind.graph().trials();
        self.act(percept)
    }

    /// The report's driver C: evaluates nothing, and decides among the environment's arcs.
    pub fn perceive(&mut self, percept: &Percept, arcs: &Graph) -> Command {
        self.mind.perceive(arcs, percept.time_s);
        self.act(percept)
    }

    fn act(&mut self, percept: &Percept) -> Command {
        let own = percept.own;
        self.routes.end_sortie_if_over(own);
        let Some(Purpose { plan, subject, .. }) = self.purpose() else { return Command::default() };
        let target = percept.known().find(|entity| subject == Subject::Contact(entity.id as u32));
        match (plan, target) {
            (Plan::Patrol, _) => self.routes.patrol(own),
            (Plan::Attack, _) => self.routes.attack(own),
            (Plan::Search, _) => self.routes.search(own),
            (_, None) => Command::default(),
            (Plan::DriveThere | Plan::Rescue, Some(target)) => drive_to(own, target.position_m),
            (Plan::WaitThere, Some(target)) => wait_at(own, target.position_m),
            (Plan::Swerve, Some(target)) => swerve(own, target),
            (Plan::LineUp, Some(target)) => line_up(own, percept.gun, target),
            (Plan::Shoot, Some(target)) => shoot(own, percept.gun, target),
        }
    }
}
