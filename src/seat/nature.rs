//! What sort of person is in a seat. `assets/models.toml` has the figures.

use serde::Serialize;

use super::constants;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Nature {
    pub nerve: Nerve,
    pub doses: Doses,
    pub succession: Succession,
    /// `None` for one who forgets nothing.
    pub memory: Option<Recall>,
    /// It has practised its team's step-by-step plans.
    pub drilled: bool,
}

constants! {
    #[derive(Copy, Serialize)]
    Nerve {
        /// Scales every dose of fear, and every blow to morale.
        uptake,
        fear_level,
        fear_half_life_s,
        morale_level,
        morale_half_life_s,
    }

    /// What each event feeds into fear or morale.
    #[derive(Copy, Serialize)]
    Doses {
        /// At the point of the burst.
        burst,
        /// The distance at which a burst's dose is halved.
        burst_half_m,
        shot,
        lock_per_s,
        launch_per_s,
        hit,
        loss,
        others_fleeing,
        morale_loss,
        morale_success,
        /// The most utility that success adds to a plan.
        reinforcement,
    }

    /// How long a member waits for its leader to answer before claiming the lead.
    #[derive(Copy, Serialize)]
    Succession {
        wait_s,
        /// More for each member ahead of it, and a little more by chance.
        stagger_s,
    }

    /// The parameters of activation, as in ACT-R.
    #[derive(Copy, Serialize)]
    Recall {
        decay_exponent,
        /// The scale of logistic noise.
        noise,
        /// A contact is forgotten while e to the power of its activation is under this.
        threshold_odds,
        /// The time to recall at an activation of 0.
        latency_s,
        /// Taken off the activation of everything unattended while the pilot is busy.
        busy_penalty,
    }

    #[derive(Copy, Serialize)]
    Curiosity {
        /// How far one move's reward shifts what a place is thought to be worth.
        learning_fraction,
        /// What the next place is worth beside this one.
        discount_fraction,
        random_move_probability,
        /// An event met this many times lately is half as interesting.
        habituation_count,
        habituation_half_life_s,
    }
}
