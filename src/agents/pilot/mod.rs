//! The strike pilot's OODA loop.

mod approach;
mod beliefs;
mod bystanders;
mod correlation;
mod delivery;
mod flight_team;
mod hindrance;
mod memory;
mod navigation;
mod pattern;
mod plans;
mod procedure;
mod progress;
mod situation;
mod terrain_guard;
mod threats;
mod traffic;
mod wishes;

use std::sync::Arc;

use serde::Serialize;

use self::beliefs::{Belief, Beliefs};
use self::correlation::Correlation;
use self::delivery::Intent;
use self::flight_team::FlightTeam;
pub use self::hindrance::Hindrance;
use self::memory::{Attention, Memory};
use self::navigation::Navigator;
use self::pattern::Pattern;
use self::plans::PlanState;
use self::progress::Progress;
use self::situation::Situation;
use self::threats::Threats;
use self::wishes::Look;
use super::luck::Luck;
use super::nerves::Nerves;
use crate::affordance::{Mind, Rule, Rules, Subject};
use crate::seat::conduct::PilotConduct;
use crate::seat::radio::Message;
use crate::seat::vocabulary::{PilotPlan, PilotWords};
use crate::seat::{
    Alarm, Awareness, Brief, Cockpit, Command, Fix, FlirField, Note, Percept, PilotBrief, Remark,
    Role, Seen, TrackId, Turn,
};
use crate::terrain::Terrain;

#[derive(Clone, Serialize)]
pub struct Pilot {
    pub(super) mind: Mind<PilotWords>,
    #[serde(skip)]
    pub(super) period_s: f64,
    pub(super) luck: Luck,
    pub(super) nerves: Nerves,
    beliefs: Beliefs,
    memory: Memory,
    /// How many of those that it bombed it has seen destroyed.
    kills: usize,
    decided_s: f64,
    team: FlightTeam,
    correlation: Correlation,
    progress: Progress,
    pattern: Pattern,
    navigator: Navigator,
    plan_state: PlanState,
    /// Worked out from the beliefs at each thought.
    #[serde(skip)]
    threats: Threats,
    #[serde(skip)]
    terrain: Arc<Terrain>,
    /// The belief that it last meant to attack.
    focus: Option<u32>,
    intent: Intent,
    /// The rules whose parameters it attacks by. A pass is set up long before it is cleared, so
    /// they are the first attack that has any, and over that the last that asked for clearance.
    tactic: [Option<usize>; 2],
    last_call: u32,
    /// Its latest call ends any clearance, which its kneeboard shows only once it has been said.
    is_giving_up: bool,
}

/// What the pilot has to go on during one thought.
#[derive(Clone, Copy)]
struct PilotView<'a> {
    percept: &'a Percept<'a>,
    cockpit: &'a Cockpit<'a>,
    brief: &'a PilotBrief,
    conduct: &'a PilotConduct,
    terrain: &'a Terrain,
    intent: Intent,
    time_s: f64,
}

impl<'a> PilotView<'a> {
    /// `None` once the aircraft is lost.
    fn of(percept: &'a Percept<'a>, terrain: &'a Terrain, intent: Intent) -> Option<Self> {
        let (cockpit, brief) = (percept.cockpit.as_ref()?, percept.brief.pilot()?);
        let conduct = &percept.brief.conduct.pilot;
        Some(Self { percept, cockpit, brief, conduct, terrain, intent, time_s: percept.time_s })
    }

    /// How far something may have strayed from its dead reckoning by `time_s`.
    fn drift_m(&self, fix: &Fix, time_s: f64) -> f64 {
        fix.drift_m(time_s, self.percept.brief.conduct.reckoning.drift_share)
    }

    /// How long a flight on call has had no JTAC.
    fn untasked_s(&self) -> Option<f64> {
        let free_since_s = self.cockpit.kneeboard.tasking.free_since_s;
        self.percept.is_awaiting_task().then_some(self.time_s - free_since_s)
    }

    /// Where the JTAC last said that the shooter's target is, while the brief stands. Nothing drives
    /// straight on for ever, so an old cue comes to rest.
    fn cue(&self) -> Option<Fix> {
        let kneeboard = self.cockpit.kneeboard;
        let fix =
            kneeboard.cue.as_ref().filter(|_| kneeboard.shooter && kneeboard.is_briefed())?.fix;
        let rests_s = fix.time_s + self.conduct.correlation.reckoned_s;
        let at_rest = || Fix::still(self.terrain.on_ground(fix.position_at(rests_s).xy()), rests_s);
        Some(if fix.is_moving() && self.time_s > rests_s { at_rest() } else { fix })
    }
}

impl Pilot {
    pub fn new(
        brief: &Brief,
        rules: Arc<Rules<PilotWords>>,
        terrain: Arc<Terrain>,
        luck: Luck,
    ) -> Self {
        let attack_rule = (rules.all().iter())
            .position(|it| it.plan == Some(PilotPlan::Attack) && it.with != Default::default());
        Self {
            mind: Mind::new(rules, brief.conduct.mind),
            period_s: brief.conduct.pilot.thinking_period_s,
            luck,
            nerves: Nerves::new(brief),
            beliefs: Beliefs::from_brief(brief),
            memory: Memory::default(),
            kills: 0,
            decided_s: -brief.conduct.pilot.longest_undecided_s,
            team: FlightTeam::default(),
            correlation: Correlation::default(),
            progress: Progress::default(),
            pattern: Pattern::default(),
            navigator: Navigator::default(),
            plan_state: PlanState::default(),
            threats: Threats::default(),
            terrain,
            focus: None,
            intent: Intent::default(),
            tactic: [attack_rule, None],
            last_call: 0,
            is_giving_up: false,
        }
    }

    pub fn consider(&mut self, percept: &Percept, remarks: &mut Vec<Remark>) -> bool {
        self.feel(percept, remarks);
        let attacking =
            matches!(self.mind.plan(), Some(PilotPlan::RequestClearance | PilotPlan::Attack));
        if self.mind.plan() == Some(PilotPlan::RequestClearance) {
            self.tactic[1] = self.mind.intention().map(|intention| intention.rule);
        }
        self.intent.tactics = self.mind.parameters(self.tactic.into_iter().flatten());
        let Some(mut view) = PilotView::of(percept, &self.terrain, self.intent) else {
            return false;
        };
        let target = self.correlation.described.and_then(|number| self.beliefs.numbered(number));
        self.intent.station =
            target.and_then(|it| view.bomb_for(it)).or_else(|| view.station_for_cue());
        view.intent = self.intent;
        let has_news = !percept.radio.after(self.last_call).is_empty();
        for heard in percept.radio.after(self.last_call) {
            self.last_call = heard.serial;
            let plots_friendlies = self.correlation.plots_friendlies(&view);
            self.beliefs.hear(&view, &heard.call, self.team.mate(&view), plots_friendlies);
            self.team.hear(&view, &heard.call);
            self.correlation.hear(&view, heard, &self.luck);
            self.progress.hear(&view, &heard.call);
        }
        self.beliefs.observe(&view);
        self.correlation.observe(&view, &self.beliefs);
        self.team.work.observe(percept, view.cockpit.kneeboard.shooter, &self.luck);
        let attention = self.attention(percept);
        self.memory.observe(&view, &self.beliefs, &attention, &self.luck, remarks);
        let beliefs = self.beliefs.all().iter();
        let defences = beliefs.filter(|belief| belief.seen.role() == Some(Role::AirDefence));
        self.threats.gather(&view, defences.filter(|it| self.memory.recalls(&view, it).holds));
        self.plan_state.observe(&view, self.mind.plan());

        if attacking {
            self.focus = subject(&self.mind, &self.beliefs).map(|target| target.number);
        }
        let focus = self.focus.and_then(|number| self.beliefs.numbered(number));
        let aim = (self.correlation.sighting(&view, &self.beliefs))
            .or(focus.filter(|it| attacking || view.is_agreed(it)).map(|target| target.fix))
            .or(view.cue());
        self.pattern.mate = self.team.mates_pass;
        self.pattern.wasted_passes = self.progress.passes;
        self.pattern.means_to_release = self.mind.plan() == Some(PilotPlan::Attack);
        self.pattern.update(
            &view,
            &self.threats,
            aim,
            attacking || self.beliefs.knows_enemy_near(&view),
        );

        let weighing_s = self.beliefs.all().len() as f64 / view.conduct.contacts_weighed_per_s;
        let is_urgent = has_news
            || view.is_under_fire()
            || matches!(self.mind.plan(), Some(PilotPlan::Attack | PilotPlan::GuideBomb));
        if !is_urgent
            && view.time_s - self.decided_s < weighing_s.min(view.conduct.longest_undecided_s)
        {
            return false;
        }
        self.decided_s = view.time_s;
        self.progress.keep_hoping(&view, &self.beliefs);
        let context = plans::Context {
            view,
            beliefs: &self.beliefs,
            pattern: &self.pattern,
            team: &self.team,
            correlation: &self.correlation,
            progress: &self.progress,
            threats: &self.threats,
            subject: focus.filter(|_| attacking),
        };
        let situation = Situation::new(context, &self.plan_state, &self.memory, self.nerves.mood());
        let adopted = self.mind.think(&situation, view.time_s);
        self.correlation.note_obstacle(self.obstacle(&view), view.time_s);
        if let Some(rule) = self.mind.intended_rule().filter(|rule| adopted && rule.fear > 0.0) {
            remarks.push(self.nerves.remark(Turn::React, &rule.name));
        }
        adopted
    }

    /// Fear comes from the percept; morale and reinforcement from seeing its target destroyed.
    fn feel(&mut self, percept: &Percept, remarks: &mut Vec<Remark>) {
        self.nerves.observe(percept);
        let beliefs = self.beliefs.all().iter();
        let kills = beliefs.filter(|belief| belief.attacked && belief.seen.is_destroyed()).count();
        if kills > self.kills {
            self.kills = kills;
            let nature = &percept.brief.nature;
            self.nerves.hearten(nature);
            let attacks = |rule: &Rule<_>| rule.plan == Some(PilotPlan::Attack);
            self.mind.reinforce(attacks, nature.doses.reinforcement);
            let morale = self.nerves.mood().morale;
            let text = format!("sees its attack succeed, which reinforces it: morale {morale:.2}");
            remarks.push(Remark { what: Turn::Learn, text });
        }
    }

    fn attention(&self, percept: &Percept) -> Attention {
        use PilotPlan::{Attack, Evade, GuideBomb, LaseForWingman};
        let subject = subject(&self.mind, &self.beliefs).map(|belief| belief.number);
        Attention {
            beliefs: [subject, self.focus],
            is_busy: percept.radio.speaking
                || self.pattern.is_running_in()
                || matches!(self.mind.plan(), Some(Attack | Evade | GuideBomb | LaseForWingman)),
        }
    }

    pub fn notes(&self, percept: &Percept) -> Vec<Note> {
        let alarm = percept.warnings.iter().filter_map(|warning| match warning.alarm {
            Alarm::Search => None,
            Alarm::Track => Some("a radar is locked on it"),
            Alarm::Launch => Some("a missile has been launched at it"),
        });
        let alarm = alarm.max().map(|words| Awareness::Perception.note(words.into()));
        let release = self.pattern.is_running_in().then(|| {
            let (release_in_s, fall_s) = self.pattern.timing_s(&percept.brief.conduct.pilot);
            let text = format!("release in {release_in_s:.0} s, and impact {fall_s:.0} s later");
            Awareness::Projection.note(text)
        });
        let view = PilotView::of(percept, &self.terrain, self.intent);
        let state = view.map_or(Some(Note::HAS_LEFT), |view| self.plan_state.on_the_field(&view));
        let state = state.map(|words| Awareness::Comprehension.note(words.into()));
        let own = alarm.into_iter().chain(release).chain(state);
        self.nerves.notes(percept).chain(self.team.work.notes(&self.mind)).chain(own).collect()
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let Some(view) = PilotView::of(percept, &self.terrain, self.intent) else { return };
        let subject = subject(&self.mind, &self.beliefs);
        let context = plans::Context {
            view,
            beliefs: &self.beliefs,
            pattern: &self.pattern,
            team: &self.team,
            correlation: &self.correlation,
            progress: &self.progress,
            threats: &self.threats,
            subject,
        };
        let plan = self.mind.plan().unwrap_or(PilotPlan::Hold);
        let mut wishes = plans::carry_out(plan, &context, &mut self.plan_state);
        if let Some(landmark) = &view.cockpit.kneeboard.landmark
            && matches!(
                plan,
                PilotPlan::Search
                    | PilotPlan::RequestTalkOn
                    | PilotPlan::Identify
                    | PilotPlan::RequestClearance
                    | PilotPlan::Hold
            )
        {
            (wishes.look, wishes.field) = (Look::At(landmark.position_m.xy()), FlirField::Medium);
            wishes.looked_closely_at = None;
        }
        // A call that the person left on the air could be giving up the clearance too.
        let may_be_giving_up = self.is_giving_up || self.plan_state.just_took_control;
        wishes.release &= !(may_be_giving_up && percept.radio.speaking);
        let may_speak = !percept.radio.speaking && !percept.radio.busy;
        let is_announcing = self.plan_state.just_took_control && may_speak;
        if is_announcing {
            self.plan_state.just_took_control = false;
            wishes.say =
                self.mind.intended_rule().map(|rule| Message::Intending(rule.name.clone()));
        }
        let planned = self.team.work.signal_due(&self.mind).or(wishes.say.take());
        let unanswered_s = self.plan_state.unanswered_s(&view);
        let call = may_speak.then(|| procedure::next_call(&context, plan, planned, unanswered_s));
        let call = call.flatten().filter(|_| is_announcing || self.luck.has_reacted(percept));
        if let Some(Command::Transmit { message, .. }) = &call {
            use Message::{CheckOut, EngagementComplete, Off, Tally, Unable};
            self.is_giving_up = matches!(
                message,
                Unable(_) | Off { .. } | CheckOut(_) | EngagementComplete | Tally(_)
            );
            wishes.release &= !self.is_giving_up;
        }
        if let Some(number) = wishes.looked_closely_at {
            self.beliefs.note_close_look(number, view.time_s);
        }
        let holds = self.navigator.holds(&view, &self.threats, wishes.steering);
        wishes.command(&view, holds, commands);
        commands.extend(call);
    }

    /// What the pilot takes one of its contacts for, where, and whether it has a track of it.
    pub fn belief(&self, number: u32) -> Option<(&Seen, Fix, bool)> {
        self.beliefs.numbered(number).map(|it| (&it.seen, it.fix, it.track.is_some()))
    }

    pub fn track(&self, number: u32) -> Option<TrackId> {
        self.beliefs.numbered(number)?.track
    }

    pub fn take_control(&mut self) {
        self.navigator = Navigator::default();
        self.plan_state.just_took_control = true;
    }
}

fn subject<'a>(mind: &Mind<PilotWords>, beliefs: &'a Beliefs) -> Option<&'a Belief> {
    match mind.intention()?.subject {
        Subject::Contact(number) => beliefs.numbered(number),
        Subject::Own => None,
    }
}
