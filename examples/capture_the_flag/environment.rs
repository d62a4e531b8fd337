//! The intelligent environment: works out from the truth what every entity affords every tank.

use talkon::affordance::Graph;

use crate::entity::{Entity, FlagState, Kind};
use crate::library::{Algorithm, Library};
use crate::seat::Percept;
use crate::situation::{Purpose, Situation};

pub struct Environment<'a> {
    pub evaluations: u64,
    library: &'a Library,
    algorithm: Algorithm,
    graph: Graph,
}

impl<'a> Environment<'a> {
    pub fn new(library: &'a Library, algorithm: Algorithm) -> Self {
        Self { evaluations: 0, library, algorithm, graph: Graph::default() }
    }

    /// The arcs from one tank, dead or alive, to each of the other `entities`, seen or not.
    pub fn arcs(
        &mut self,
        entities: &[Entity],
        percept: &Percept,
        purpose: Option<Purpose>,
    ) -> &Graph {
        let own_flag_at_home = entities.iter().any(|entity| {
            entity.kind == Kind::Flag(FlagState::AtHome) && entity.side == percept.own.side
        });
        let (library, algorithm, entities) = (self.library, self.algorithm, entities.iter());
        let truth = Situation { library, algorithm, percept, purpose, entities, own_flag_at_home };
        let intending = purpose.map(|purpose| library.rules.all()[purpose.rule].name.as_str());
        self.graph.find_afforded(&library.rules, &truth, intending, |_| None);
        self.evaluations += self.graph.trials();
        &self.graph
    }
}
