//! What the pilot's conditions mean.

use super::PilotView;
use super::approach::working_altitude_m;
use super::beliefs::{Belief, Beliefs};
use super::bystanders::Bystanders;
use super::flight_team::FlightTeam;
use super::memory::Memory;
use super::pattern::Pattern;
use super::plans::{Context, PlanState};
use super::threats::Envelope;
use crate::affordance::{Judge, Mood, Verdict};
use crate::agents::protected::{Exposure, Protected};
use crate::geo::{Vec3, horizontal_m};
use crate::seat::radio::{Clearance, Phase};
use crate::seat::vocabulary::{
    ContactCondition, PilotContactCondition, PilotOwnCondition, PilotWords, Rank,
};
use crate::seat::{Alarm, Fix, Role, Status};

pub struct Situation<'a> {
    view: PilotView<'a>,
    beliefs: &'a Beliefs,
    pattern: &'a Pattern,
    team: &'a FlightTeam,
    plan_state: &'a PlanState,
    memory: &'a Memory,
    mood: Mood,
    cue: Option<Fix>,
    briefed_m: f64,
    exposure: Exposure,
    described: Option<u32>,
    fruitless_s: Option<f64>,
    intent_on: Option<u32>,
    plots_friendlies: bool,
}

pub struct Facts<'a> {
    belief: &'a Belief,
    position_m: Vec3,
    from_cue_m: f64,
    civilian_m: f64,
    friendly_m: f64,
}

impl PilotView<'_> {
    /// Until it is seen to land, or is well past its time.
    pub(super) fn bomb_in_flight(&self) -> bool {
        self.bomb_lands_s().is_some_and(|lands_s| self.time_s < lands_s)
    }

    fn bomb_lands_s(&self) -> Option<f64> {
        let release = self.cockpit.stores.last_release?;
        let conduct = &self.conduct.judgement;
        let doubt_s = conduct.fall_doubt_share * (release.impact_s - release.time_s);
        let seen = self
            .percept
            .sights
            .last_explosion
            .filter(|hit| hit.time_s > release.impact_s - doubt_s);
        Some(
            (release.impact_s + conduct.fall_spare_s + doubt_s)
                .min(seen.map_or(f64::INFINITY, |hit| hit.time_s)),
        )
    }

    /// The JTAC and the pilot both mean this one.
    pub(super) fn is_agreed(&self, belief: &Belief) -> bool {
        let kneeboard = self.cockpit.kneeboard;
        kneeboard.confirmed.as_ref().is_some_and(|confirmed| match kneeboard.tallied_track {
            None if self.is_blind() && belief.track.is_none() => belief.is_given,
            Some(track) => belief.track == Some(track),
            None => {
                let apart_m = horizontal_m(
                    belief.fix.position_m - confirmed.fix.position_at(belief.fix.time_s),
                );
                apart_m < self.conduct.judgement.agreed_m
                    && self.percept.find(confirmed) == belief.track
            }
        })
    }

    pub(super) fn is_under_fire(&self) -> bool {
        self.percept.warnings.iter().any(|warning| warning.alarm == Alarm::Launch)
            || self.percept.sights.incoming.is_some_and(|incoming| {
                self.time_s - incoming.time_s < self.conduct.judgement.under_fire_s
            })
    }
}

impl<'a> Situation<'a> {
    /// The context's subject is the belief that the pilot is already working on, if any.
    pub fn new(
        context: Context<'a>,
        plan_state: &'a PlanState,
        memory: &'a Memory,
        mood: Mood,
    ) -> Self {
        let Context { view, beliefs, pattern, team, correlation, progress, subject, .. } = context;
        let conduct = &view.conduct.judgement;
        let (release_in_s, fall_s) = pattern.timing_s(view.conduct);
        let from_s = view.time_s + release_in_s;
        let (cue, nine_line) = (view.cue(), view.cockpit.kneeboard.nine_line.as_ref());
        let members: u32 =
            nine_line.map_or(1, |nine_line| nine_line.description.iter().map(|kind| kind.1).sum());
        let drift_m = cue.map_or(0.0, |cue| view.drift_m(&cue, view.time_s));
        let briefed_m = conduct.briefed_m
            + conduct.briefed_each_m * f64::from(members.saturating_sub(1))
            + drift_m;
        let exposure =
            Exposure::new(view.percept.brief, from_s, from_s + fall_s + conduct.fall_spare_s);
        Self {
            view,
            beliefs,
            pattern,
            team,
            plan_state,
            memory,
            mood,
            cue,
            briefed_m,
            exposure,
            described: correlation.described,
            plots_friendlies: correlation.plots_friendlies(&view),
            fruitless_s: progress.fruitless_s(&view),
            intent_on: subject.map(|target| target.number),
        }
    }

    fn bystanders(&self, who: Protected) -> Bystanders<'a> {
        let (time_s, brief) = (self.view.time_s, self.view.percept.brief);
        let goes_by_word = who == Protected::Civilian || self.plots_friendlies;
        let is_one = |one: &&Belief| {
            Protected::of(&one.seen, &one.fix, brief, time_s) == Some(who)
                && (goes_by_word || one.track.is_some())
        };
        Bystanders::new(self.beliefs.all().iter().filter(is_one), self.exposure)
    }

    /// `bystanders` are the civilians, then the friendlies.
    fn facts(&self, belief: &'a Belief, bystanders: &[Bystanders; 2]) -> Facts<'a> {
        let (time_s, side) = (self.view.time_s, self.view.percept.brief.side);
        let position_m = belief.fix.position_at(time_s);
        let from_cue_m = self
            .cue
            .map_or(f64::INFINITY, |cue| horizontal_m(position_m - cue.position_at(time_s)));
        let mut facts = Facts {
            belief,
            position_m,
            from_cue_m,
            civilian_m: f64::INFINITY,
            friendly_m: f64::INFINITY,
        };
        if belief.seen.is_civilian() {
            facts.civilian_m = 0.0;
        } else if from_cue_m < self.view.conduct.judgement.relevant_m + self.briefed_m
            || belief.seen.is_hostile_to(side)
        {
            let [civilian_m, friendly_m] =
                bystanders.each_ref().map(|some| some.clearance_m(belief));
            facts.civilian_m = civilian_m.min(self.exposure.mapped_m(
                &belief.seen,
                &belief.fix,
                self.view.percept.brief,
            ));
            facts.friendly_m = friendly_m;
        }
        facts
    }

    /// Its flight has heard of it, or of those that it is with. Every air defence is news.
    fn is_reported(&self, belief: &Belief) -> bool {
        let (time_s, near_m) = (self.view.time_s, self.view.conduct.beliefs.enemy_near_m);
        let is_near = |other: &Fix| {
            horizontal_m(other.position_at(time_s) - belief.fix.position_at(time_s)) < near_m
        };
        let mut reported = self.beliefs.all().iter().filter(|other| other.reported);
        belief.reported
            || (belief.seen.role() != Some(Role::AirDefence)
                && belief.seen.is_hostile_to(self.view.percept.brief.side)
                && (self.team.target_area.iter().any(is_near)
                    || reported.any(|it| is_near(&it.fix))))
    }

    fn is_cleared(&self, belief: &Belief) -> bool {
        let (view, kneeboard) = (&self.view, self.view.cockpit.kneeboard);
        let conduct = &view.conduct.judgement;
        match &kneeboard.clearance {
            Some(Clearance::Hot(target)) => {
                // The JTAC's description must fit too, in case the two took the tally differently.
                let apart_m = horizontal_m(
                    target.fix.position_at(view.time_s) - belief.fix.position_at(view.time_s),
                );
                let near_m = conduct.agreed_m + view.drift_m(&target.fix, view.time_s);
                view.is_agreed(belief)
                    && apart_m < conduct.cleared_factor * near_m
                    && view.time_s - kneeboard.phase_since_s < view.conduct.procedure.pass_s
            }
            Some(Clearance::Window(window)) => {
                let release_s = self.exposure.from_s;
                window.covers(belief.fix.position_at(release_s), release_s + conduct.window_spare_s)
                    && window.covers(belief.fix.position_m, view.time_s)
            }
            None => false,
        }
    }

    fn awaits_assessment(&self, belief: &Belief) -> bool {
        let (view, conduct) = (&self.view, &self.view.conduct.judgement);
        let struck = view
            .cockpit
            .stores
            .last_release
            .is_some_and(|release| release.track.is_some() && release.track == belief.track);
        struck
            && view.bomb_lands_s().is_some_and(|landed_s| {
                let known = belief.fix.time_s > landed_s + conduct.assessed_after_s
                    && view.cockpit.kneeboard.phase != Phase::Assess;
                (landed_s..landed_s + conduct.assessing_s).contains(&view.time_s) && !known
            })
    }
}

impl<'a> Judge<PilotWords> for Situation<'a> {
    type Contact = Facts<'a>;

    fn role(&self) -> &'static str {
        match (&self.view.brief.controller, self.view.cockpit.kneeboard.shooter) {
            (None, _) if self.view.brief.on_call_for.is_empty() => "patrol",
            (_, true) => "shooter",
            (_, false) => "cover",
        }
    }

    /// The cheapest contact is the agreed one, then the nearest to the JTAC's cue or to oneself.
    fn contacts(&self) -> impl Iterator<Item = (u32, f64, Facts<'a>)> {
        let bystanders = [Protected::Civilian, Protected::Friendly].map(|who| self.bystanders(who));
        self.beliefs.all().iter().map(move |belief| {
            let facts = self.facts(belief, &bystanders);
            let cost = match self.cue {
                Some(_) if self.view.is_agreed(belief) => 0.0,
                Some(_) => facts.from_cue_m,
                None => (facts.position_m - self.view.percept.own.position_m).norm(),
            };
            (belief.number, cost, facts)
        })
    }

    fn mood(&self) -> Mood {
        self.mood
    }

    fn signalled_s(&self, signal: &str) -> Option<f64> {
        self.team.work.signalled_s(signal)
    }

    fn judge_shared(&self, condition: ContactCondition, facts: &Facts<'a>) -> Verdict {
        let all = self.beliefs.all().iter().map(Belief::sighting);
        facts.belief.sighting().judge(condition, self.view.percept, all)
    }

    fn rank(&self, rank: Rank, facts: &Facts<'a>) -> i32 {
        let all = self.beliefs.all().iter().map(Belief::sighting);
        facts.belief.sighting().rank(rank, self.view.percept, all)
    }

    fn judge_contact(&self, condition: PilotContactCondition, facts: &Facts<'a>) -> Verdict {
        use PilotContactCondition as C;
        let (view, belief) = (&self.view, facts.belief);
        let brief = view.percept.brief;
        let since_s =
            |then_s: Option<f64>| then_s.map_or(f64::INFINITY, |then_s| view.time_s - then_s);
        let spare_m = if self.intent_on == Some(belief.number) {
            0.0
        } else {
            view.conduct.judgement.hysteresis_m
        };
        let holds = match condition {
            C::AttackedBefore => belief.attacked,
            C::AwaitsAssessment => self.awaits_assessment(belief),
            C::Reported => self.is_reported(belief),
            C::BombDefeatsArmour => view.bomb_for(belief).is_some(),
            C::HasApproach => self.pattern.has_approach(),
            C::Refused => {
                let kneeboard = view.cockpit.kneeboard;
                let is_stood_by = kneeboard.standing_by && kneeboard.unable.is_none();
                view.time_s < belief.refused_until_s || is_stood_by
            }
            C::Cleared => self.is_cleared(belief),
            C::Recalled => return self.memory.recalls(view, belief),
            C::Briefed => self.described == Some(belief.number),
            C::NearBriefed { metres } => {
                return Verdict::at_most(facts.from_cue_m, self.briefed_m + metres);
            }
            C::LookedAtWithin { seconds } => {
                return Verdict::at_most(since_s(belief.looked_at_s), seconds);
            }
            C::ClearOfCivilians { margin_m } => {
                return Verdict::at_least(
                    facts.civilian_m,
                    brief.rules.civilian_clearance_m + margin_m + spare_m,
                );
            }
            C::ClearOfFriendlies { margin_m } => {
                return Verdict::at_least(
                    facts.friendly_m,
                    view.friendly_limit_m(belief) + margin_m + spare_m,
                );
            }
            C::ThreatensMe { margin_m } => {
                return Envelope::of(view, belief).map_or(false.into(), |threat| {
                    Verdict::at_most(
                        threat.exposure_m(view, view.percept.own.position_m, margin_m),
                        threat.range_m + margin_m,
                    )
                });
            }
        };
        holds.into()
    }

    fn judge_own(&self, condition: PilotOwnCondition) -> Verdict {
        use PilotOwnCondition as C;
        let (view, plan_state) = (&self.view, self.plan_state);
        let kneeboard = view.cockpit.kneeboard;
        let holds = match condition {
            C::MayEnter => kneeboard.may_enter,
            C::HasBrief => kneeboard.is_briefed(),
            C::HasBombs => view.cockpit.stores.bombs_left() > 0,
            C::BombInFlight => view.bomb_in_flight(),
            C::RunningIn => self.pattern.is_running_in() || view.bomb_in_flight(),
            C::AircraftDamaged => view.percept.own.status != Status::Working,
            C::Dismissed => kneeboard.phase >= Phase::Egress,
            C::UnderFire => view.is_under_fire(),
            C::AwaitingTakeOff => !plan_state.departed,
            C::AskedToLase => kneeboard.marking.asked_of_me.as_ref().is_some_and(|(asked_s, _)| {
                view.time_s - asked_s < view.conduct.judgement.asked_to_lase_s
            }),
            C::HasWingman => view.percept.team.strength > 1,
            C::WingmanMayHaveBombs => self.team.wingman_may_have_bombs(view),
            C::FlightLeaving => self.team.leaving,
            C::BidsInvited => view.percept.bid().is_some(),
            C::Drilled => view.percept.brief.nature.drilled,
            C::LeadUnclaimed => return self.team.may_claim_lead(view),
            C::Afraid { above } => return Verdict::at_least(self.mood.fear, above),
            C::UntaskedFor { seconds } => {
                return view.untasked_s().map_or(false.into(), |it| Verdict::at_least(it, seconds));
            }
            C::NearTargetArea { metres } => {
                let own_m = view.percept.own.position_m;
                return self.cue.or(self.team.target_area).map_or(false.into(), |area| {
                    Verdict::at_most(horizontal_m(area.position_at(view.time_s) - own_m), metres)
                });
            }
            C::FuelAboveReserve { minutes } => {
                return Verdict::at_least(
                    view.cockpit.flight.fuel_kg,
                    view.percept.fuel_needed_kg(60.0 * minutes),
                );
            }
            C::UnansweredFor { seconds } => {
                return Verdict::at_least(plan_state.unanswered_s(view), seconds);
            }
            C::FruitlessFor { seconds } => {
                return self.fruitless_s.map_or(false.into(), |it| Verdict::at_least(it, seconds));
            }
            C::SearchedFor { seconds } => {
                return Verdict::at_least(plan_state.searched_s(view), seconds);
            }
            C::CanWorkUnderCloud => {
                let ground_m = self.cue.map(|cue| cue.position_m.z);
                return Verdict::at_least(
                    ground_m.map_or(f64::INFINITY, |ground_m| {
                        working_altitude_m(view, ground_m) - ground_m
                    }),
                    view.conduct.approach.least_height_m,
                );
            }
        };
        holds.into()
    }
}
