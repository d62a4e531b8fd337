//! The crew of a vehicle, an air-defence site or a patrolling aircraft; a civilian driver; a scout.

mod curiosity;
mod detours;
mod driving;
mod gunnery;
mod lane;
mod liaison;
mod outlook;
mod refuge;
mod roaming;
mod streets;

use std::sync::Arc;

use serde::Serialize;

use self::curiosity::Scout;
use self::detours::Detours;
use self::driving::Driver;
use self::liaison::Liaison;
use self::outlook::Outlook;
use self::refuge::Refuges;
use super::luck::Luck;
use super::nerves::Nerves;
use super::teamwork::Teamwork;
use crate::affordance::{Condition, Mind, Rules, Subject};
use crate::geo::{Vec2, bearing_rad, compass_point, level_direction};
use crate::seat::radio::{Message, Net};
use crate::seat::vocabulary::{CrewOwnCondition, CrewPlan, CrewWords};
use crate::seat::{
    Awareness, Brief, Command, Contact, CrewBrief, Duty, Name, Note, Percept, Remark, TrackId, Turn,
};

#[derive(Clone, Serialize)]
pub struct Crew {
    pub(super) mind: Mind<CrewWords>,
    #[serde(skip)]
    pub(super) period_s: f64,
    pub(super) luck: Luck,
    pub(super) nerves: Nerves,
    team: Teamwork,
    /// It was the first of its group at the start.
    is_senior: Option<bool>,
    next_point: usize,
    /// The route that `next_point` is on, which a trigger can change.
    #[serde(skip)]
    route_m: Arc<[Vec2]>,
    /// When it was last on the move.
    moved_s: Option<f64>,
    liaison: Liaison,
    /// The contacts that it sees fleeing.
    #[serde(skip)]
    fleeing: Vec<TrackId>,
    refuges: Refuges,
    detours: Detours,
    /// What it last asked of its vehicle or its legs.
    wanted_mps: f64,
    scout: Option<Box<Scout>>,
    last_call: u32,
    /// The last affordance that it remarked on.
    remarked: Option<Name>,
}

impl Crew {
    pub fn new(brief: &Brief, rules: Arc<Rules<CrewWords>>, luck: Luck) -> Self {
        let crew = if let Duty::Crew(crew) = &brief.duty { Some(crew) } else { None };
        let conduct = &brief.conduct;
        let scout = crew.and_then(|crew| Scout::new(crew, &conduct.crew.scouting, &brief.terrain));
        Self {
            mind: Mind::new(rules, conduct.mind),
            period_s: conduct.crew.thinking_period_s,
            luck,
            nerves: Nerves::new(brief),
            team: Teamwork::default(),
            is_senior: None,
            next_point: crew.map_or(0, |crew| crew.next_point),
            route_m: crew.map(|crew| Arc::clone(&crew.route_m)).unwrap_or_default(),
            moved_s: None,
            liaison: Liaison::default(),
            fleeing: Vec::new(),
            refuges: Refuges::default(),
            detours: Detours::default(),
            wanted_mps: 0.0,
            scout: scout.map(Box::new),
            last_call: 0,
            remarked: None,
        }
    }

    pub fn consider(&mut self, percept: &Percept, remarks: &mut Vec<Remark>) -> bool {
        use CrewPlan::*;
        let Duty::Crew(brief) = &percept.brief.duty else { return false };
        let (here_m, driving) = (percept.own.position_m.xy(), &percept.brief.conduct.crew.driving);
        if !Arc::ptr_eq(&self.route_m, &brief.route_m) {
            (self.route_m, self.next_point) = (Arc::clone(&brief.route_m), brief.next_point);
            self.detours.forget();
        }
        let own = self.detours.own.clone();
        let brief = own.as_deref().unwrap_or(brief);
        if percept.own_fix().is_moving() {
            self.moved_s = Some(percept.time_s);
        }
        self.next_point = match self.mind.plan() {
            _ if percept.own.is_riding => self.next_point,
            Some(TurnBack) => Driver::new(percept, brief, self.next_point, &[]).point_after(),
            // It comes back to the stretch of road that it left.
            Some(Scatter | Hide) => self.next_point,
            Some(
                Stand | DriveRoute | Follow | KeepStation | Engage | Hurry | TakeLead | Explore
                | Report | TakeCover | Dismount | ReportPosition | CallForHelp | AcceptRisk
                | RefuseRisk,
            )
            | None => brief.point_ahead(self.next_point, here_m, driving),
        };
        let is_under_way =
            matches!(self.mind.plan(), Some(DriveRoute | Follow | KeepStation | Hurry | Engage));
        self.detours.is_stranded = false;
        if is_under_way
            && !brief.flies
            && !percept.own.is_riding
            && brief.leg_m(self.next_point).is_some()
        {
            self.next_point = self.detours.review(percept, brief, self.next_point, self.wanted_mps);
        }
        let own = self.detours.own.clone();
        let brief = own.as_deref().unwrap_or(brief);
        self.is_senior.get_or_insert(percept.team.leads);
        for heard in percept.radio.after(self.last_call) {
            self.last_call = heard.serial;
            self.liaison.hear(&heard.call, percept, heard.time_s);
            if brief.has_radio {
                self.team.hear(&heard.call, percept.brief, heard.time_s);
            }
        }
        if brief.has_radio {
            self.team.observe(percept, self.is_in_command(percept), &self.luck);
        }
        self.feel(percept, brief);
        if let Some(scout) = &mut self.scout {
            scout.observe(percept, brief, self.nerves.mood().fear, &self.luck);
        }
        // There may be thousands of crews, and few are ever asked why.
        let adopted =
            self.weigh(percept, brief, |mind, outlook| mind.react(outlook, percept.time_s));
        if adopted {
            remarks.extend(self.remark(percept));
        }
        adopted
    }

    /// A copy of its mind that holds the reasons for what is blocked, as things stand now.
    pub fn explained(&self, percept: &Percept) -> Mind<CrewWords> {
        let mut copy = self.clone();
        if let Duty::Crew(brief) = &percept.brief.duty {
            let brief = self.detours.own.as_deref().unwrap_or(brief);
            copy.weigh(percept, brief, |mind, outlook| mind.orient(outlook, percept.time_s));
        }
        copy.mind
    }

    fn weigh<T>(
        &mut self,
        percept: &Percept,
        brief: &CrewBrief,
        with: impl FnOnce(&mut Mind<CrewWords>, &Outlook) -> T,
    ) -> T {
        let outlook = Outlook {
            percept,
            driver: Driver::new(percept, brief, self.next_point, &self.fleeing),
            nerves: &self.nerves,
            team: &self.team,
            in_command: self.is_in_command(percept),
            has_cover: self.refuges.has_cover(),
            scout: self.scout.as_deref(),
            liaison: &self.liaison,
            moved_s: self.moved_s,
            streets: &self.detours.streets,
        };
        with(&mut self.mind, &outlook)
    }

    fn feel(&mut self, percept: &Percept, brief: &CrewBrief) {
        let (nature, was_alarmed) = (&percept.brief.nature, self.nerves.is_alarmed());
        let survived = self.nerves.observe(percept);
        // Coming through a second burst is what success is, for a crew under attack.
        if let Some(name) = self.mind.intended_rule().filter(|_| survived && was_alarmed) {
            let name = name.name.clone();
            let gain = nature.doses.reinforcement;
            self.mind.reinforce(|rule| rule.name == name && rule.fear != 0.0, gain);
        }
        self.fleeing.clear();
        let heard_a_burst = percept.sights.last_explosion.is_some();
        if heard_a_burst || self.nerves.is_alarmed() || percept.sights.danger.is_some() {
            let driver = Driver::new(percept, brief, self.next_point, &[]);
            let fleeing = percept.contacts.iter().filter(|contact| driver.sees_fleeing(contact));
            self.fleeing.extend(fleeing.map(|contact| contact.id));
            self.nerves.see_fleeing(self.fleeing.len(), nature);
        }
        let can_leave_road = !brief.flies && !brief.route_m.is_empty();
        let is_afraid = can_leave_road && self.nerves.is_alarmed();
        self.refuges.observe(percept, brief, self.mind.plan(), is_afraid);
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let Duty::Crew(brief) = &percept.brief.duty else { return };
        let brief = self.detours.own.as_deref().unwrap_or(brief);
        let driver = Driver::new(percept, brief, self.next_point, &self.fleeing);
        let plan = self.mind.plan().unwrap_or(CrewPlan::Stand);
        let towards = self.subject(percept);
        let roam = || self.scout.as_ref().map(|scout| driver.head_for(scout.goal_m(), 1.0));
        // Someone on foot fights lying down, and does not get up to use the radio.
        let is_down = brief.is_on_foot
            && match plan {
                CrewPlan::TakeCover => true,
                CrewPlan::Engage => brief.ground_range_m > 0.0,
                CrewPlan::ReportPosition
                | CrewPlan::CallForHelp
                | CrewPlan::AcceptRisk
                | CrewPlan::RefuseRisk
                | CrewPlan::TakeLead => percept.own.is_in_cover,
                CrewPlan::Stand
                | CrewPlan::DriveRoute
                | CrewPlan::Follow
                | CrewPlan::KeepStation
                | CrewPlan::Hurry => false,
                CrewPlan::Scatter
                | CrewPlan::Hide
                | CrewPlan::TurnBack
                | CrewPlan::Explore
                | CrewPlan::Report
                | CrewPlan::Dismount => false,
            };
        let drive = match plan {
            _ if is_down => None,
            CrewPlan::Stand | CrewPlan::TakeCover | CrewPlan::Dismount => None,
            CrewPlan::DriveRoute => driver.along_route(None, 1.0),
            CrewPlan::Hurry => {
                driver.along_route(None, percept.brief.conduct.crew.driving.hurry_factor)
            }
            CrewPlan::Follow => driver.along_route(towards, 1.0),
            CrewPlan::KeepStation
            | CrewPlan::Engage
            | CrewPlan::TakeLead
            | CrewPlan::Explore
            | CrewPlan::ReportPosition
            | CrewPlan::CallForHelp
            | CrewPlan::AcceptRisk
            | CrewPlan::RefuseRisk
            | CrewPlan::Report => roam().or_else(|| driver.in_station()),
            CrewPlan::TurnBack => driver.back_along_route(),
            CrewPlan::Scatter => {
                let way = driver.way().unwrap_or(level_direction(percept.own.heading_rad).xy());
                driver.dash_to(self.refuges.scatter_m(percept, brief, way, &self.luck))
            }
            CrewPlan::Hide => self.refuges.cover_m().and_then(|to_m| driver.dash_to(to_m)),
        };
        self.wanted_mps =
            if let Some(Command::Drive { speed_mps, .. }) = drive { speed_mps } else { 0.0 };
        let stop = Command::Drive { heading_rad: percept.own.heading_rad, speed_mps: 0.0 };
        if percept.own.is_riding {
            commands.extend((plan == CrewPlan::Dismount).then_some(Command::Dismount));
        } else {
            commands.extend(drive.or((percept.own.velocity_mps.norm() > 0.0).then_some(stop)));
            commands.extend(
                (is_down != percept.own.is_in_cover).then_some(Command::TakeCover(is_down)),
            );
        }
        gunnery::fight(percept, brief, towards.filter(|_| plan == CrewPlan::Engage), commands);
        if !percept.radio.speaking && !percept.radio.busy {
            commands.extend(self.call(percept, brief, plan));
        }
    }

    fn call(&self, percept: &Percept, brief: &CrewBrief, plan: CrewPlan) -> Option<Command> {
        if let (CrewPlan::Report, Some(scouting)) = (plan, &brief.scouting) {
            let Contact { seen, fix, .. } = self.subject(percept)?;
            let message = Message::Report { seen: seen.clone(), fix: *fix, clock: None };
            let (net, to) = (scouting.net, scouting.reports_to.clone());
            return Some(Command::Transmit { net, to, message });
        }
        let to_jtac = [
            (CrewPlan::ReportPosition, Message::TroopsPosition(percept.own.position_m)),
            (CrewPlan::AcceptRisk, Message::RiskAccepted),
            (CrewPlan::RefuseRisk, Message::RiskRefused),
        ];
        if brief.jtac.is_some() && percept.owes_position() {
            return percept.call_jtac(Message::TroopsPosition(percept.own.position_m));
        } else if plan == CrewPlan::CallForHelp {
            return percept.call_jtac(percept.call_for_help(self.subject(percept)?));
        } else if let Some((_, message)) = to_jtac.into_iter().find(|(its, _)| *its == plan) {
            return percept.call_jtac(message);
        }
        let claim = (plan == CrewPlan::TakeLead).then_some(Message::IHaveTheLead);
        let message = claim.or(self.team.signal_due(&self.mind)).filter(|_| brief.has_radio)?;
        Some(Command::Transmit { net: Net::Flight, to: percept.brief.unit.group.clone(), message })
    }

    fn subject<'a>(&self, percept: &Percept<'a>) -> Option<&'a Contact> {
        match self.mind.intention()?.subject {
            Subject::Contact(number) => percept.contact(TrackId(number)),
            Subject::Own => None,
        }
    }

    fn is_in_command(&self, percept: &Percept) -> bool {
        self.team.is_claimant(percept.brief).or(self.is_senior).unwrap_or(false)
    }

    /// On an adoption that fear or danger brought about.
    fn remark(&mut self, percept: &Percept) -> Option<Remark> {
        let rule = self.mind.intended_rule()?;
        let needs = |test: fn(&Condition<CrewWords>) -> bool| rule.needs.iter().any(test);
        let danger = percept
            .sights
            .danger
            .filter(|_| needs(|it| matches!(it, Condition::Own(CrewOwnCondition::Danger { .. }))));
        let is_afraid = needs(|it| matches!(it, Condition::Own(CrewOwnCondition::Afraid { .. })));
        if danger.is_none() && !is_afraid {
            self.remarked.take_if(|_| !self.nerves.is_alarmed() && percept.sights.danger.is_none());
            return None;
        }
        if self.remarked.replace(rule.name.clone()).is_some_and(|last| last == rule.name) {
            return None;
        }
        Some(match danger {
            Some(danger) => Remark {
                what: Turn::Avoid,
                text: format!(
                    "chooses to {}: danger {:.2}",
                    rule.name.replace('_', " "),
                    danger.level
                ),
            },
            None if rule.fear > 0.0 => self.nerves.remark(Turn::React, &rule.name),
            None => self.nerves.remark(Turn::Persist, &rule.name),
        })
    }

    pub fn notes(&self, percept: &Percept) -> Vec<Note> {
        let danger = percept.sights.danger.map(|danger| {
            let way = compass_point(bearing_rad(danger.from_m - percept.own.position_m));
            Awareness::Perception.note(format!("danger {:.2}, from the {way}", danger.level))
        });
        let fleeing = (!self.fleeing.is_empty()).then(|| {
            Awareness::Comprehension.note(format!("it sees {} fleeing", self.fleeing.len()))
        });
        let hope = self.scout.as_ref().map(|scout| scout.note(percept));
        let barred = self.detours.is_stranded.then(|| {
            let grid = percept.brief.compass().grid(percept.own.position_m.xy(), 8);
            Awareness::Comprehension
                .note(format!("{}{grid}, and has found no way round", Note::BARRED))
        });
        let own = danger.into_iter().chain(fleeing).chain(hope).chain(barred);
        self.nerves.notes(percept).chain(self.team.notes(&self.mind)).chain(own).collect()
    }
}
