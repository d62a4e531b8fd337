//! The strike pilot's OODA loop.

mod approach;
mod beliefs;
mod bystanders;
mod flight_team;
mod hindrance;
mod navigation;
mod pattern;
mod plans;
mod procedure;
mod situation;
mod terrain_guard;
mod threats;
mod traffic;
mod wishes;

use std::sync::Arc;

use serde::Serialize;

use self::beliefs::{Belief, Beliefs};
use self::flight_team::FlightTeam;
pub use self::hindrance::Hindrance;
use self::navigation::Navigator;
use self::pattern::Pattern;
use self::plans::Progress;
use self::situation::Situation;
use self::threats::Threats;
use crate::affordance::{Mind, Rules, Subject};
use crate::seat::radio::Message;
use crate::seat::vocabulary::{PilotCondition, PilotPlan};
use crate::seat::{Brief, Cockpit, Command, Fix, Percept, PilotBrief, Seen};
use crate::terrain::Terrain;

const FOCUS_S: f64 = 30.0;

#[derive(Clone, Serialize)]
pub struct Pilot {
    pub(super) mind: Mind<PilotCondition>,
    beliefs: Beliefs,
    team: FlightTeam,
    pattern: Pattern,
    navigator: Navigator,
    progress: Progress,
    /// Worked out from the beliefs at each thought.
    #[serde(skip)]
    threats: Threats,
    #[serde(skip)]
    terrain: Arc<Terrain>,
    /// The belief that it last meant to attack, and when.
    focus: Option<(u32, f64)>,
    last_call: u32,
}

/// What the pilot has to go on during one thought.
#[derive(Clone, Copy)]
struct View<'a> {
    percept: &'a Percept<'a>,
    cockpit: &'a Cockpit<'a>,
    brief: &'a PilotBrief,
    terrain: &'a Terrain,
    time_s: f64,
}

impl<'a> View<'a> {
    /// `None` once the aircraft is lost.
    fn of(percept: &'a Percept<'a>, terrain: &'a Terrain) -> Option<Self> {
        let (cockpit, brief) = (percept.cockpit.as_ref()?, percept.brief.pilot()?);
        Some(Self { percept, cockpit, brief, terrain, time_s: percept.time_s })
    }

    /// Where the JTAC last said that the target is, while the brief stands.
    fn cue(&self) -> Option<Fix> {
        let kneeboard = self.cockpit.kneeboard;
        kneeboard.cue.as_ref().filter(|_| kneeboard.is_briefed()).map(|cue| cue.fix)
    }
}

impl Pilot {
    pub fn new(brief: &Brief, rules: Arc<Rules<PilotCondition>>, terrain: Arc<Terrain>) -> Self {
        Self {
            mind: Mind::new(rules),
            beliefs: Beliefs::from_brief(brief),
            team: FlightTeam::default(),
            pattern: Pattern::default(),
            navigator: Navigator::default(),
            progress: Progress::default(),
            threats: Threats::default(),
            terrain,
            focus: None,
            last_call: 0,
        }
    }

    pub fn consider(&mut self, percept: &Percept) -> bool {
        let Some(view) = View::of(percept, &self.terrain) else { return false };
        for heard in percept.radio.after(self.last_call) {
            self.last_call = heard.serial;
            self.beliefs.hear(&view, &heard.call);
            self.team.hear(&view, &heard.call);
        }
        self.beliefs.observe(&view);
        self.threats.gather(&view, &self.beliefs);
        self.progress.observe(&view, self.mind.plan());

        let attacking =
            matches!(self.mind.plan(), Some(PilotPlan::RequestClearance | PilotPlan::Attack));
        if attacking {
            self.focus =
                subject(&self.mind, &self.beliefs).map(|target| (target.number, view.time_s));
        }
        let focus = self.focus.and_then(|(number, _)| self.beliefs.numbered(number));
        // Moving the aim changes the time of release, and so could undo what has just blocked it.
        let lately = self.focus.is_some_and(|(_, then_s)| view.time_s - then_s < FOCUS_S);
        // The pattern stays on one target through glances at others, unless the JTAC has moved on.
        let aim = view.cue().map(|cue| match focus {
            Some(target) if !target.seen.is_destroyed() && (lately || view.is_agreed(target)) => {
                target.fix
            }
            _ => cue,
        });
        let aim = aim.or(focus.filter(|_| attacking).map(|target| target.fix));
        self.pattern.update(
            &view,
            &self.threats,
            aim,
            attacking || self.beliefs.knows_enemy_near(&view),
        );

        let situation =
            Situation::new(view, &self.beliefs, &self.pattern, &self.team, &self.progress)
                .intent_on(focus.filter(|_| attacking).map(|target| target.number));
        self.mind.think(&situation, view.time_s)
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let Some(view) = View::of(percept, &self.terrain) else { return };
        let subject = subject(&self.mind, &self.beliefs);
        let context = plans::Context {
            view,
            beliefs: &self.beliefs,
            pattern: &self.pattern,
            team: &self.team,
            subject,
        };
        let plan = self.mind.plan().unwrap_or(PilotPlan::Hold);
        let mut wishes = plans::carry_out(plan, &context, &mut self.progress);
        if let Some(number) = wishes.looked_closely_at {
            self.beliefs.note_close_look(number, view.time_s);
        }
        // A call that the person left on the air could be giving up the clearance.
        wishes.release &= !(self.progress.just_took_control && percept.radio.speaking);
        if self.progress.just_took_control && !percept.radio.speaking {
            self.progress.just_took_control = false;
            wishes.say =
                self.mind.intended_rule().map(|rule| Message::Intending(rule.name.clone()));
        }
        wishes.say = procedure::next_call(&view, &self.pattern, &self.team, plan, wishes.say);
        let holds = self.navigator.holds(&view, &self.threats, wishes.steering);
        wishes.command(&view, holds, commands);
    }

    /// What the pilot takes one of its contacts for, and where.
    pub fn belief(&self, number: u32) -> Option<(&Seen, Fix)> {
        self.beliefs.numbered(number).map(|belief| (&belief.seen, belief.fix))
    }

    pub fn take_control(&mut self) {
        self.navigator = Navigator::default();
        self.progress.just_took_control = true;
    }
}

fn subject<'a>(mind: &Mind<PilotCondition>, beliefs: &'a Beliefs) -> Option<&'a Belief> {
    match mind.intention()?.subject {
        Subject::Contact(number) => beliefs.numbered(number),
        Subject::Own => None,
    }
}
