//! Builds a JTAC's calls from what it sees. The agent and a person's menu share these.

use super::{
    AttackResult, Clock, ControlType, Count, DamageReport, Exchange, GamePlan, Mark, MarkKind,
    Message, Method, Net, NineLine, Offset, Reason, Remarks, Restrictions, Situation, TalkOn,
    Target, Window, agency_calls, jtac_calls, marking_calls, pilot_calls, team_calls,
};
use crate::geo::{Vec3, bearing_rad, horizontal_m};
use crate::seat::conduct::JtacControl;
use crate::seat::{Class, Command, Contact, Duty, JtacBrief, Name, Percept, Place, Role, Status};

impl Contact {
    /// As its observer would describe it.
    pub fn as_target(&self) -> Target {
        let object_type = match self.seen.description() {
            Some(whole) => whole.object_type.clone(),
            None => Name::new_static(self.seen.class().into()),
        };
        Target { object_type, fix: self.fix }
    }
}

impl<'a> Percept<'a> {
    pub fn jtac(&self) -> Option<&'a JtacBrief> {
        match &self.brief.duty {
            Duty::Jtac(jtac) => Some(jtac),
            Duty::Pilot(_) | Duty::Agency(_) | Duty::Crew(_) => None,
        }
    }

    pub fn live_ground_contacts(&self) -> impl Iterator<Item = &'a Contact> + Clone + use<'a> {
        let contacts = self.contacts.iter();
        contacts.filter(|contact| {
            !contact.seen.is_destroyed() && contact.seen.class() != Class::Aircraft
        })
    }

    pub fn tell(&self, exchange: &Exchange, message: Message) -> Command {
        Command::Transmit { net: Net::Jtac, to: exchange.pilot.clone(), message }
    }

    /// The reply that needs no judgement to what the pilot last said, if there is one.
    pub fn routine_answer(&self, exchange: &Exchange) -> Option<Message> {
        use Message::*;
        let out_of_order = Negative(Reason::OutOfOrder);
        Some(match exchange.owed.as_ref()? {
            Hello => Routing(self.hold_of(exchange)?.clone()),
            CheckOut(_) => Egress(self.hold_of(exchange)?.name.clone()),
            CheckIn(_) => Situation(Box::new(self.situation())),
            SayAgain => exchange.last_said.as_ref().map_or(out_of_order, said_again),
            ReadyForTask if !exchange.checked_in => Routing(self.hold_of(exchange)?.clone()),
            ReadyForTask => StandBy,
            ReadyToCopy if exchange.game_plan.is_some() && !exchange.read_back => {
                match &exchange.nine_line {
                    Some(nine_line) => NineLine(Box::new(nine_line.clone())),
                    None => StandBy,
                }
            }
            ReadyForRemarks if !exchange.read_back && exchange.nine_line.is_some() => {
                Remarks(self.remarks(exchange.nine_line.as_ref()?)?)
            }
            Readback(lines) => match exchange.right_readback() {
                Some(right) if right == *lines => ReadbackCorrect,
                Some(right) => Correction(right),
                None => out_of_order,
            },
            Off { .. } if exchange.cleared_until_s < self.time_s => CheckFire,
            // A pilot who is still at work has missed its release.
            _ if matches!(exchange.last_said, Some(Egress(_))) => exchange.last_said.clone()?,
            Off { .. } | Abort(_) | Unable(_) => Roger,
            _ if !exchange.read_back => out_of_order,
            Tally(_) | NoJoy | WhatIsMyTarget => Negative(Reason::NoSightOfTarget),
            IpInbound => Continue,
            In { .. } if exchange.confirmed.is_some() => Continue,
            In { .. } if exchange.offered.is_some_and(|id| self.contact(id).is_none()) => {
                Negative(Reason::NoSightOfTarget)
            }
            CommencingEngagement if exchange.commenced => Roger,
            EngagementComplete | Shift | TenSeconds => Roger,
            ReadyToCopy | ReadyForRemarks | CommencingEngagement => out_of_order,
            LaserOn | Lasing(_) | Spot | NegativeLaser | CeaseLaser | Deadeye | RequestSmoke
            | SmokeAway => out_of_order,
            In { .. } | Stare { .. } => out_of_order,
            agency_calls!() | jtac_calls!() | team_calls!() => out_of_order,
        })
    }

    /// The next step in leading a pilot to `target`: game plan, nine-line or talk-on.
    pub fn offer(&self, exchange: &Exchange, target: &Contact) -> Option<Message> {
        if exchange.read_back {
            Some(Message::TalkOn(Box::new(self.talk_on(target))))
        } else if exchange.game_plan.is_some() {
            Some(Message::NineLine(Box::new(self.nine_line(exchange, target)?)))
        } else {
            let jtac = self.jtac()?;
            let lone_m = self.brief.conduct.jtac.targets.lone_m;
            let lone = !target.has_moved && self.enemies_near(target, lone_m).count() <= 1;
            let method =
                jtac.method.unwrap_or(if lone { Method::OnCoordinate } else { Method::OnTarget });
            exchange
                .checked_in
                .then_some(Message::GamePlan(GamePlan { control: jtac.control_type, method }))
        }
    }

    /// `None` until the brief has been read back and the target agreed.
    pub fn clearance(&self, exchange: &Exchange) -> Option<Message> {
        let target = self.contact(exchange.awaits_clearance(self)?)?;
        let JtacControl { window_s, window_margin_m, .. } = self.brief.conduct.jtac.control;
        Some(match exchange.game_plan?.control {
            ControlType::Three => Message::ClearedToEngage(Window {
                centre_m: target.fix.position_at(self.time_s + window_s / 2.0).xy(),
                radius_m: (window_margin_m + target.fix.speed_mps() * window_s / 2.0).round(),
                until_s: self.time_s + window_s,
            }),
            ControlType::One | ControlType::Two => Message::ClearedHot(target.as_target()),
        })
    }

    pub fn damage_report(&self, exchange: &Exchange) -> Option<DamageReport> {
        let ledger = self.ledger?;
        let hit = self.sights.last_explosion.filter(|hit| hit.time_s > ledger.assessed_s);
        let meant = exchange
            .bomb_away
            .and_then(|(_, target)| target)
            .or(exchange.confirmed)
            .or(exchange.offered);
        let target = meant.and_then(|id| self.contact(id));
        let place_m = hit.or(target.map(|target| target.fix)).map(|fix| fix.position_m);
        let place_m =
            place_m.or(exchange.nine_line.as_ref().map(|nine_line| nine_line.location.position_m));
        let place_m = place_m.unwrap_or(self.own.position_m);
        let radius_m = self.brief.conduct.jtac.assessing.radius_m;
        let newly = |status: Status| {
            count(self.contacts.iter().filter(|contact| {
                contact.seen.status() == Some(status)
                    && horizontal_m(contact.fix.position_m - place_m) <= radius_m
                    && !ledger.reported.contains(&(contact.id, status))
            }))
        };
        let (destroyed, damaged) = (newly(Status::Destroyed), newly(Status::Damaged));
        let missed = hit
            .zip(target)
            .filter(|(hit, target)| target.fix.time_s > hit.time_s && !target.seen.is_destroyed());
        let result = match missed {
            _ if !destroyed.is_empty() || !damaged.is_empty() => AttackResult::Successful,
            Some(_) => AttackResult::Unsuccessful,
            None => AttackResult::Unknown,
        };
        let correction =
            missed.map(|(hit, target)| Offset::between(hit.position_m, target.fix.position_m));
        Some(DamageReport { result, destroyed, damaged, place_m, correction })
    }

    /// The holding point of the pilot's flight.
    pub fn hold_of(&self, exchange: &Exchange) -> Option<&'a Place> {
        let flights = &self.jtac()?.flights;
        let flight = exchange.pilot.rsplit_once(' ').map(|(flight, _)| flight);
        flights.iter().find(|(name, _)| Some(name.as_str()) == flight).map(|(_, hold)| hold)
    }

    fn enemies(&self) -> impl Iterator<Item = &'a Contact> + Clone + use<'a> {
        let side = self.brief.side;
        self.live_ground_contacts().filter(move |contact| contact.seen.is_hostile_to(side))
    }

    /// Those that are doing as the target does, the target among them.
    fn enemies_near(
        &self,
        target: &Contact,
        radius_m: f64,
    ) -> impl Iterator<Item = &'a Contact> + use<'a> {
        let (fix, has_moved) = (target.fix, target.has_moved);
        self.enemies().filter(move |other| {
            other.has_moved == has_moved
                && horizontal_m(other.fix.position_at(fix.time_s) - fix.position_m) <= radius_m
        })
    }

    fn situation(&self) -> Situation {
        let threats =
            self.enemies().filter(|contact| contact.seen.role() == Some(Role::AirDefence));
        Situation {
            threats: threats.map(Contact::as_target).collect(),
            enemy: count(self.enemies()),
            friendlies: self.own_fix(),
            civilians_seen: self
                .live_ground_contacts()
                .filter(|contact| contact.seen.is_civilian())
                .count() as u32,
        }
    }

    fn nine_line(&self, exchange: &Exchange, target: &Contact) -> Option<NineLine> {
        let (jtac, hold) = (self.jtac()?, self.hold_of(exchange)?);
        let target_m = target.fix.position_m;
        let friends = self
            .live_ground_contacts()
            .filter(|contact| contact.seen.side() == Some(self.brief.side));
        let friends_m = friends.map(|friend| friend.fix.position_m).chain([self.own.position_m]);
        let force_radius_m = self.brief.conduct.jtac.targets.force_radius_m;
        let others =
            self.enemies_near(target, force_radius_m).filter(|other| other.id != target.id);
        Some(NineLine {
            initial_point: hold.clone(),
            run_in: Offset::between(hold.position_m, target_m),
            elevation_ft: NineLine::elevation_ft_of(target_m.z),
            description: count([target].into_iter().chain(others)),
            location: target.fix,
            mark: match jtac.mark {
                MarkKind::None => Mark::None,
                MarkKind::Smoke => Mark::Smoke,
                MarkKind::Laser => Mark::Laser(self.laser?.code),
            },
            friendlies: Offset::between(target_m, nearest_m(target_m, friends_m)?),
            egress: hold.name.clone(),
        })
    }

    fn remarks(&self, nine_line: &NineLine) -> Option<Remarks> {
        let target_m = nine_line.location.position_m;
        let civilians = self.live_ground_contacts().filter(|contact| contact.seen.is_civilian());
        let nearest_m = nearest_m(target_m, civilians.map(|civilian| civilian.fix.position_m));
        Some(Remarks {
            laser_line_rad: matches!(nine_line.mark, Mark::Laser(_))
                .then(|| bearing_rad(target_m - self.own.position_m)),
            civilians: nearest_m.map(|civilian_m| Offset::between(target_m, civilian_m)),
            restrictions: Restrictions { attack_headings: self.jtac()?.attack_headings },
        })
    }

    /// From the nearest thing that is easy to find: smoke, a wreck, a building or a named point.
    fn talk_on(&self, target: &Contact) -> TalkOn {
        let target_m = target.fix.position_at(self.time_s);
        let place = |name: &str, position_m| Place { name: name.into(), position_m };
        let features =
            self.contacts.iter().filter(|other| other.id != target.id).filter_map(|other| {
                let name = match other.seen.class() {
                    _ if other.seen.is_destroyed() => "the wreck".to_string(),
                    Class::Building => format!("the {}", other.as_target().object_type),
                    Class::Aircraft | Class::Vehicle | Class::Person | Class::Ship => return None,
                };
                Some(place(&name, other.fix.position_m))
            });
        let smoke = self.sights.smoke_marks_m.iter().map(|&smoke_m| place("the smoke", smoke_m));
        let own = place("my position", self.own.position_m);
        let distance_m = |landmark: &Place| horizontal_m(landmark.position_m - target_m);
        let landmarks = smoke.chain(features).chain(self.brief.points.iter().cloned());
        let landmark =
            landmarks.fold(
                own,
                |best, next| if distance_m(&next) < distance_m(&best) { next } else { best },
            );
        let mut jets = self.contacts.iter().filter(|other| {
            other.seen.class() == Class::Aircraft
                && self.time_s - other.fix.time_s < self.brief.conduct.jtac.in_sight_s
        });
        // With two in sight it cannot tell which it is talking to.
        let listener = jets.next().filter(|jet| jets.next().is_none() && jet.fix.is_moving());
        let listener = listener.filter(|jet| {
            !jet.seen.is_hostile_to(self.brief.side) && jet.seen.role() == Some(Role::Fighter)
        });
        TalkOn {
            clock: listener.map(|jet| Clock::of(&jet.fix, target_m, self.time_s)),
            offset: Offset::between(landmark.position_m, target_m),
            landmark,
            object_type: target.as_target().object_type,
            velocity_mps: target.fix.velocity_mps,
            time_s: self.time_s,
        }
    }
}

/// A clearance is judged afresh each time it is asked for, and never just repeated.
fn said_again(last: &Message) -> Message {
    use Message::*;
    match last {
        ClearedHot(_) | ClearedToEngage(_) | TargetConfirmed(_) => Continue,
        Routing(_) | Situation(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_)
        | ReadbackCorrect | Correction(_) | TalkOn(_) | Negative(_) | Continue | ContinueDry(_)
        | Damage(_) | CheckFire | Egress(_) | Roger => last.clone(),
        Abort(_) => last.clone(),
        agency_calls!() | pilot_calls!() | marking_calls!() | team_calls!() => last.clone(),
    }
}

fn nearest_m(to_m: Vec3, places_m: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    places_m.min_by(|a, b| horizontal_m(a - to_m).total_cmp(&horizontal_m(b - to_m)))
}

/// Kinds in order of first appearance.
fn count<'c>(contacts: impl Iterator<Item = &'c Contact>) -> Count {
    let mut count = Count::new();
    for kind in contacts.map(|contact| contact.as_target().object_type) {
        match count.iter_mut().find(|(counted, _)| *counted == kind) {
            Some((_, number)) => *number += 1,
            None => count.push((kind, 1)),
        }
    }
    count
}
