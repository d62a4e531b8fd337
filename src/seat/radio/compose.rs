//! Builds a JTAC's calls from what it sees. The agent and a person's menu share these.

use super::{
    ALL_CONTROLLERS, AttackResult, Call, Claim, ControlType, Count, DamageReport, Exchange,
    GamePlan, Mark, MarkKind, Message, Method, Net, NineLine, Offset, Reason, Remarks,
    Restrictions, Scope, Situation, Target, Window, agency_calls, jtac_calls, marking_calls,
    pilot_calls, team_calls,
};
use crate::geo::{Vec3, bearing_rad, horizontal_m};
use crate::seat::conduct::JtacControl;
use crate::seat::{
    BombBrief, Class, Command, Contact, Delivery, Duty, Fix, JtacBrief, Name, Percept, Place, Role,
    Status,
};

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
        let is_queued = self.ledger?.number_of(exchange) > 1;
        Some(match exchange.owed.as_ref()? {
            Hello => self.marshal(exchange)?,
            CheckOut(_) => Egress(self.hold_of(exchange)?.name.clone()),
            CheckIn(_) => Situation(Box::new(self.situation())),
            SayAgain => exchange.last_said.as_ref().map_or(out_of_order, said_again),
            ReadyForTask if !exchange.checked_in || is_queued => self.marshal(exchange)?,
            ReadyForTask => NoTarget,
            ReadyToCopy if exchange.game_plan.is_some() && !exchange.read_back => {
                match &exchange.nine_line {
                    Some(nine_line) => NineLine(Box::new(nine_line.clone())),
                    None => NoTarget,
                }
            }
            ReadyForRemarks if !exchange.read_back && exchange.nine_line.is_some() => {
                Remarks(self.remarks(exchange)?)
            }
            // It has begun again, and the pilot did not hear that.
            ReadyForRemarks if !exchange.read_back && exchange.game_plan.is_some() => {
                GamePlan(exchange.game_plan?)
            }
            Readback(lines) => match exchange.right_readback() {
                Some(right) if right == *lines => ReadbackCorrect,
                Some(right) => Correction(right),
                None => out_of_order,
            },
            Copied if exchange.right_readback().is_none() => out_of_order,
            Copied if self.brief.safeguards.read_back => Remarks(exchange.remarks.clone()?),
            Copied => ReadbackCorrect,
            Off { .. } if exchange.cleared_until_s < self.time_s => CheckFire,
            // A pilot who is still at work has missed its release.
            _ if matches!(exchange.last_said, Some(Egress(_))) => exchange.last_said.clone()?,
            Unable(Reason::DangerClose) => Negative(Reason::DangerClose),
            Unable(reason) if reason.scope() != Scope::Task && exchange.read_back => NoTarget,
            Off { .. } | Abort(_) | Unable(_) => Roger,
            _ if is_queued => self.marshal(exchange)?,
            _ if !exchange.read_back && exchange.wants_task => NoTarget,
            _ if !exchange.read_back => out_of_order,
            Tally(_) => Negative(Reason::NoSightOfTarget),
            Contact | NoJoy | WhatIsMyTarget => NoTarget,
            IpInbound => Continue,
            In { .. } if exchange.confirmed.is_some() => Continue,
            In { .. } if exchange.offered.is_some_and(|id| self.contact(id).is_none()) => {
                Negative(Reason::NoSightOfTarget)
            }
            CommencingEngagement if exchange.commenced => Roger,
            EngagementComplete | Shift | TenSeconds => Roger,
            ReadyToCopy | ReadyForRemarks | CommencingEngagement | CheckGrid => out_of_order,
            LaserOn | Lasing(_) | Spot | NegativeLaser | CeaseLaser | Deadeye | RequestSmoke
            | SmokeAway => out_of_order,
            In { .. } | Stare { .. } => out_of_order,
            agency_calls!() | jtac_calls!() | team_calls!() => out_of_order,
        })
    }

    /// The next step in leading a pilot to `target`: game plan, nine-line or talk-on.
    pub fn offer(&self, exchange: &Exchange, target: &Contact) -> Option<Message> {
        if self
            .terms(exchange, target)
            .danger_close
            .is_some_and(|(it, _)| self.consent(it) != Some(true))
        {
            return None;
        }
        let has_satellite =
            |bombs: Vec<&BombBrief>| bombs.iter().any(|it| it.guidance == Delivery::Satellite);
        let can_be_blind =
            !target.fix.is_moving() && has_satellite(self.weapons_for(exchange, target));
        // Coordinates are given only in a nine-line, where they are read back.
        let needs_coordinates =
            can_be_blind && exchange.game_plan.is_some_and(|it| it.method == Method::OnCoordinate);
        if exchange.read_back && !needs_coordinates && self.brief_suits(exchange, target) {
            self.talk_on(exchange, target)
        } else if exchange.game_plan.is_some() && !exchange.read_back {
            Some(Message::NineLine(Box::new(self.nine_line(exchange, target)?)))
        } else {
            let jtac = self.jtac()?;
            let lone_m = self.brief.conduct.jtac.targets.lone_m;
            let lone = !target.has_moved && self.enemies_near(target, lone_m).count() <= 1;
            let method = match jtac.method {
                // Somebody must have seen what stands near it.
                _ if target.is_hearsay() || self.brief.safeguards.two_observers => Method::OnTarget,
                Some(method) => method,
                None if lone || can_be_blind => Method::OnCoordinate,
                None => Method::OnTarget,
            };
            exchange
                .checked_in
                .then_some(Message::GamePlan(GamePlan { control: jtac.control_type, method }))
        }
    }

    /// The answer to a good tally. If that is not on the target that it described, it says so.
    pub fn confirmation(&self, exchange: &Exchange, target: &Contact) -> Message {
        match exchange.offered == Some(target.id) {
            true => Message::TargetConfirmed(target.as_target()),
            false => Message::ChangeTarget(target.as_target()),
        }
    }

    /// `None` until the brief has been read back and the target agreed.
    pub fn clearance(&self, exchange: &Exchange) -> Option<Message> {
        let target = self.contact(exchange.awaits_clearance(self)?)?;
        let JtacControl { window_s, window_margin_m, .. } = self.brief.conduct.jtac.control;
        Some(match exchange.game_plan?.control {
            ControlType::Three => Message::ClearedToEngage(Window {
                centre_m: target.fix.position_at(self.time_s + window_s / 2.0).xy(),
                radius_m: ((window_margin_m + target.fix.speed_mps() * window_s / 2.0) / 100.0)
                    .ceil()
                    * 100.0,
                until_s: self.time_s + window_s,
            }),
            ControlType::One | ControlType::Two => Message::ClearedHot(target.as_target()),
        })
    }

    pub fn damage_report(&self, exchange: &Exchange) -> Option<DamageReport> {
        let ledger = self.ledger?;
        let hit = self.sights.last_explosion.filter(|hit| hit.time_s > ledger.assessed_s);
        let target = exchange.target().and_then(|id| self.contact(id));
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
        let is_astray = |(hit, target): (Fix, &Contact)| {
            horizontal_m(target.fix.position_m - hit.position_m) > 2.0 * radius_m
        };
        let is_bystander = |it: &Contact| {
            it.seen.is_destroyed()
                && it.seen.side().is_some_and(|side| !side.opposes(self.brief.side))
                && horizontal_m(it.fix.position_m - place_m) <= radius_m
        };
        let result = match missed {
            Some(miss) if is_astray(miss) && self.contacts.iter().any(is_bystander) => {
                AttackResult::Unsuccessful
            }
            _ if !destroyed.is_empty() || !damaged.is_empty() => AttackResult::Successful,
            Some(_) => AttackResult::Unsuccessful,
            None => AttackResult::Unknown,
        };
        let correction =
            missed.map(|(hit, target)| Offset::between(hit.position_m, target.fix.position_m));
        Some(DamageReport { result, destroyed, damaged, place_m, correction })
    }

    /// Tells the other JTACs which target this flight has, so that they leave it alone.
    pub fn claim(&self, exchange: &Exchange) -> Option<Command> {
        let target = self.contact(exchange.target().filter(|_| exchange.read_back)?)?;
        let own = self.own_claim().filter(|claim| claim.track == Some(target.id));
        let since_s = own.map_or(self.time_s, |claim| claim.since_s);
        (self.jtac()?.has_peers && !target.seen.is_destroyed()).then(|| Command::Transmit {
            net: Net::Flight,
            to: ALL_CONTROLLERS.into(),
            message: Message::Engaging { target: target.as_target(), since_s },
        })
    }

    /// For a new target, and again before the last claim lapses. Not during a pass.
    pub fn claim_due(&self) -> Option<Command> {
        let (ledger, conduct) = (self.ledger?, &self.brief.conduct.jtac.targets);
        let exchange = ledger.exchanges.iter().find(|it| it.working_since_s().is_some())?;
        let track = exchange.target().filter(|_| !exchange.wants_talk_on)?;
        let stands = self.own_claim().is_some_and(|claim| {
            claim.track == Some(track) && self.time_s - claim.heard_s < conduct.claim_again_s
        });
        let is_due = !stands && exchange.pass(self).is_none() && !ledger.is_anothers(self, track);
        self.claim(exchange).filter(|_| is_due)
    }

    fn own_claim(&self) -> Option<&'a Claim> {
        let claim_s = self.brief.conduct.jtac.targets.claim_s;
        let mut claims = self.ledger?.claims.iter();
        claims.find(|it| it.jtac == self.brief.callsign && self.time_s - it.heard_s < claim_s)
    }

    /// The holding point of the pilot's flight.
    pub fn hold_of(&self, exchange: &Exchange) -> Option<&'a Place> {
        let flights = &self.jtac()?.flights;
        let flight = Call::flight_of(&exchange.pilot);
        flights.iter().find(|(name, _)| name == flight).map(|(_, hold)| hold)
    }

    fn enemies(&self) -> impl Iterator<Item = &'a Contact> + Clone + use<'a> {
        let side = self.brief.side;
        self.live_ground_contacts().filter(move |contact| contact.seen.is_hostile_to(side))
    }

    /// Those that are doing as the target does, the target among them.
    pub(super) fn enemies_near(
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
        let is_among_homes = |contact: &&Contact| {
            let clearance_m = self.brief.rules.civilian_clearance_m;
            self.brief.terrain.land().home_m(contact.fix.position_m.xy(), clearance_m).is_some()
        };
        Situation {
            threats: threats.map(Contact::as_target).collect(),
            enemy: count(self.enemies()),
            friendlies: self.own_fix(),
            civilians_seen: self
                .live_ground_contacts()
                .filter(|contact| contact.seen.is_civilian())
                .chain(self.enemies().filter(is_among_homes))
                .count() as u32,
        }
    }

    fn nine_line(&self, exchange: &Exchange, target: &Contact) -> Option<NineLine> {
        let (jtac, hold) = (self.jtac()?, self.hold_of(exchange)?);
        let target_m = target.fix.position_m;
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
            friendlies: Offset::between(target_m, self.nearest_friendlies_m(target_m)),
            egress: hold.name.clone(),
        })
    }

    fn remarks(&self, exchange: &Exchange) -> Option<Remarks> {
        let nine_line = exchange.nine_line.as_ref()?;
        let target = exchange.offered.and_then(|id| self.contact(id));
        let terms = target.map(|target| self.terms(exchange, target)).unwrap_or_default();
        let accepted = terms.danger_close.filter(|(troops, _)| self.consent(troops) == Some(true));
        let target_m = nine_line.location.position_m;
        let civilians = self.live_ground_contacts().filter(|contact| contact.seen.is_civilian());
        let nearest_m = nearest_m(target_m, civilians.map(|civilian| civilian.fix.position_m));
        Some(Remarks {
            laser_line_rad: matches!(nine_line.mark, Mark::Laser(_))
                .then(|| bearing_rad(target_m - self.own.position_m)),
            civilians: nearest_m.map(|civilian_m| Offset::between(target_m, civilian_m)),
            restrictions: Restrictions {
                attack_headings: terms.headings.or(self.jtac()?.attack_headings),
            },
            weapon: terms.weapon.map(|bomb| bomb.kind.clone()),
            danger_close: accepted.map(|(troops, _)| troops.group.clone()),
        })
    }
}

/// A clearance is judged afresh each time it is asked for, and never just repeated.
fn said_again(last: &Message) -> Message {
    use Message::*;
    match last {
        ClearedHot(_) | ClearedToEngage(_) | TargetConfirmed(_) | ChangeTarget(_) => Continue,
        Holding { .. } | NoTarget | Landmark(_) => last.clone(),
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
    count_kinds(contacts.map(|contact| contact.as_target().object_type))
}

pub(super) fn count_kinds(kinds: impl Iterator<Item = Name>) -> Count {
    let mut count = Count::new();
    for kind in kinds {
        match count.iter_mut().find(|(counted, _)| *counted == kind) {
            Some((_, number)) => *number += 1,
            None => count.push((kind, 1)),
        }
    }
    count
}
