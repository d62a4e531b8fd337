//! Puts calls into words. Units and grids are converted here and nowhere else.

use super::{
    AttackResult, Call, CheckIn, Clock, Count, DamageReport, Guide, Landmark, Mark, Message,
    Method, NineLine, Offset, Ordinal, Readback, Reason, Remarks, Restrictions, Situation, TalkOn,
    Target,
};
use crate::geo::units::{METRES_PER_FOOT, METRES_PER_NAUTICAL_MILE, MPS_PER_KMH};
use crate::geo::{Vec3, bearing_rad, compass_point};
use crate::seat::{Brief, Compass, Delivery, Fix, Name};

impl Call {
    /// As spoken. Any seat's brief will do: it supplies the map and the compass.
    pub fn text(&self, brief: &Brief) -> String {
        format!("{}, {}, {}.", self.to, self.from, brief.words_for(&self.message))
    }
}

impl NineLine {
    pub fn lines(&self, compass: &Compass) -> [String; 9] {
        let at_m = self.location.position_m.xy();
        [
            self.initial_point.name.to_string(),
            format!("{:03}", compass.magnetic_deg(self.run_in.bearing_rad, at_m)),
            format!("{:.1} miles", self.run_in.distance_m / METRES_PER_NAUTICAL_MILE),
            format!("{} feet", self.elevation_ft),
            format!("{}, {}", counted(&self.description), activity(&self.location)),
            compass.grid(at_m, 10),
            match self.mark {
                Mark::None => "no mark".to_string(),
                Mark::Smoke => "smoke".to_string(),
                Mark::Laser(code) => format!("laser {code}"),
            },
            format!("friendlies {}", direction(&self.friendlies)),
            format!("egress to {}", self.egress),
        ]
    }
}

impl Restrictions {
    pub fn text(&self, compass: &Compass) -> String {
        match self.attack_headings {
            None => "no restrictions".to_string(),
            Some(limits) => format!(
                "final attack headings {} to {}",
                compass.heading(limits.from_rad),
                compass.heading(limits.to_rad)
            ),
        }
    }
}

impl Brief {
    fn words_for(&self, message: &Message) -> String {
        use Message as M;
        match message {
            M::RequestEntry => "request entry to the area".into(),
            M::EntryApproved => "cleared into the area, contact your controller".into(),
            M::RemainClear => "remain clear of the area".into(),
            M::RequestSupport(enemy) => format!("contact, {}, request air", self.target(enemy)),
            M::SupportApproved => "request approved, air is on its way".into(),
            M::CallForBids { jtac, target } => {
                format!("{jtac} needs air, {}, say time and weapons", self.target(target))
            }
            M::Bid { jtac, arrival_s, bombs } => {
                format!("can reach {jtac} in {arrival_s:.0} seconds, bombs {bombs}")
            }
            M::Award(jtac) => format!("the task is yours, contact {jtac}"),
            M::Wilco => "wilco".into(),
            M::Hello => "radio check".into(),
            M::CheckIn(check_in) => self.check_in(check_in),
            M::ReadyForTask => "ready for tasking".into(),
            M::WhatIsMyTarget => "what is my target".into(),
            M::ReadyToCopy => "ready to copy".into(),
            M::ReadyForRemarks => "ready for remarks".into(),
            M::Readback(lines) => format!("I read back {}", self.readback(lines)),
            M::Copied => "copy all".into(),
            M::CheckGrid => "that grid plots on your own position, check line 6".into(),
            M::SayPositions => "say your positions".into(),
            M::SayAgain => "say again".into(),
            M::Tally(Target { object_type, fix }) => {
                let seconded =
                    if self.safeguards.two_observers { ", I confirm hostile" } else { "" };
                format!("tally {object_type}, {}{seconded}", activity(fix))
            }
            M::Contact => "contact".into(),
            M::NoJoy => "no joy".into(),
            M::IpInbound => "IP inbound".into(),
            M::In { heading_rad, .. } => {
                format!("in, heading {}", self.compass().heading(*heading_rad))
            }
            M::Off { heading_rad, released } => {
                let result = if *released { "one away" } else { "dry" };
                format!("off {}, {result}", compass_point(*heading_rad))
            }
            M::CommencingEngagement => "commencing engagement".into(),
            M::EngagementComplete => "engagement complete".into(),
            M::Unable(reason @ Reason::DangerClose) => {
                format!("unable, {reason}, request danger close clearance")
            }
            M::Unable(reason) => format!("unable, {reason}"),
            M::CheckOut(reason) => format!("{reason}, checking out"),
            M::Routing(hold) => {
                format!("hold at {}, {}, check in", hold.name, altitude(hold.position_m))
            }
            M::Situation(situation) => self.situation(situation),
            M::StandBy => "stand by".into(),
            M::Holding { hold, number } => {
                let height = altitude(hold.position_m);
                format!("hold at {}, {height}, you are number {number}, I will call you", hold.name)
            }
            M::NoTarget => "nothing for you now, stand by".into(),
            M::Landmark(landmark) => describe_landmark(landmark),
            M::ChangeTarget(target) => {
                format!("change of target, that {} is now your target", target.object_type)
            }
            M::Engaging { target, .. } => format!("I am engaging the {}", self.target(target)),
            M::GamePlan(plan) => {
                let method = match plan.method {
                    Method::OnCoordinate => "coordinate",
                    Method::OnTarget => "target",
                };
                format!("type {}, bomb on {method}, call ready", plan.control as u8)
            }
            M::NineLine(nine_line) => {
                format!("nine-line: {}", nine_line.lines(&self.compass()).join("; "))
            }
            M::Remarks(remarks) => self.remarks(remarks),
            M::ReadbackCorrect if !self.safeguards.read_back => "roger".into(),
            M::ReadbackCorrect => "read-back correct".into(),
            M::Correction(lines) => format!("negative, I say again {}", self.readback(lines)),
            M::TalkOn(talk_on) => self.talk_on(talk_on),
            M::TargetConfirmed(target) => format!("that {} is your target", target.object_type),
            M::Negative(Reason::DangerClose) => "danger close is not approved, stand by".into(),
            M::Negative(reason) => format!("negative, {reason}"),
            M::Continue => "continue".into(),
            M::ContinueDry(reason) => format!("continue dry, {reason}"),
            M::ClearedHot(_) => "cleared hot".into(),
            M::ClearedToEngage(window) => format!(
                "cleared to engage within {:.0} metres of {} until {}",
                window.radius_m,
                self.compass().grid(window.centre_m, 6),
                self.clock(window.until_s)
            ),
            M::Damage(report) => self.damage(report),
            M::CheckFire => "check fire, you were not cleared".into(),
            M::Egress(to) => format!("you are released, egress to {to}"),
            M::Roger => "roger".into(),
            M::Abort(reason) => format!("abort, abort, abort, {reason}"),
            M::Stare { code, position_m } => {
                format!("stare {code}, {}", self.compass().grid(position_m.xy(), 8))
            }
            M::TenSeconds => "ten seconds".into(),
            M::LaserOn => "laser on".into(),
            M::Lasing(code) => format!("lasing {code}"),
            M::Spot => "spot".into(),
            M::NegativeLaser => "negative laser".into(),
            M::Shift => "shift".into(),
            M::CeaseLaser => "cease laser".into(),
            M::Deadeye => "deadeye".into(),
            M::RequestSmoke => "request smoke".into(),
            M::SmokeAway => "smoke is on its way".into(),
            M::Position(fix) => format!(
                "I am at {}, {}, heading {}",
                self.compass().grid(fix.position_m.xy(), 4),
                altitude(fix.position_m),
                self.compass().heading(bearing_rad(fix.velocity_mps))
            ),
            M::Report { seen, fix, clock } => {
                format!("contact, {}{}, {}", seen.label(), from_you(*clock), self.fix(fix))
            }
            M::YouAreShooter => "you are the shooter".into(),
            M::IAmShooter => "I am the shooter".into(),
            M::LaseForMe(target) => format!("lase for me, {}", self.target(target)),
            M::Captured => "captured".into(),
            M::Defending { hour, radar_missile } => {
                let what = if *radar_missile { "missile" } else { "fire" };
                format!("defending, {what} from my {} o'clock", hour.0)
            }
            M::TroopsPosition(at_m) => format!("we are at {}", self.compass().grid(at_m.xy(), 8)),
            M::TroopsInContact { position_m, enemy } => format!(
                "troops in contact at {}, enemy {} {}, request air",
                self.compass().grid(position_m.xy(), 8),
                enemy.object_type,
                direction(&Offset::between(*position_m, enemy.fix.position_m))
            ),
            M::DangerClose { weapon, distance_m } => format!(
                "danger close, {} {distance_m:.0} metres from you, do you accept the risk",
                self.weapon(weapon)
            ),
            M::RiskAccepted => "I accept danger close".into(),
            M::RiskRefused => "negative, I do not accept danger close".into(),
            M::Words(words) => words.trim_end_matches('.').into(),
            M::IHaveTheLead => "I have the lead".into(),
            M::Signal(signal) => signal.replace('_', " "),
            M::Intending(affordance) => {
                format!("I have control, next I will {}", affordance.replace('_', " "))
            }
        }
    }

    fn clock(&self, time_s: f64) -> String {
        let minutes = (self.weather.hour * 60.0 + time_s / 60.0) as u64;
        format!("{:02}{:02}", minutes / 60 % 24, minutes % 60)
    }

    fn fix(&self, fix: &Fix) -> String {
        format!("{}, {}", self.compass().grid(fix.position_m.xy(), 8), activity(fix))
    }

    fn target(&self, target: &Target) -> String {
        format!("{}, {}", target.object_type, self.fix(&target.fix))
    }

    fn weapon(&self, kind: &Name) -> String {
        let is_gun = self.conduct.bombs.get(kind).is_some_and(|it| it.guidance == Delivery::Gun);
        if is_gun { kind.to_string() } else { format!("{kind} bomb") }
    }

    fn check_in(&self, check_in: &CheckIn) -> String {
        let so_many =
            |(kind, count): &(Name, u32)| Some(self.conduct.bombs.get(kind)?.so_many(*count));
        let mut weapons = Vec::from_iter(check_in.weapons.iter().filter_map(so_many));
        if weapons.is_empty() {
            weapons.push(format!("{} bombs", check_in.bombs));
        }
        format!(
            "checking in, {} by {}, {}, {}, {}{}, {:.0} minutes on station, FLIR, code {}",
            check_in.count,
            check_in.aircraft,
            self.compass().grid(check_in.position_m.xy(), 4),
            altitude(check_in.position_m),
            weapons.join(" and "),
            if check_in.count > 1 { " each" } else { "" },
            check_in.playtime_s / 60.0,
            check_in.laser_code
        )
    }

    fn situation(&self, situation: &Situation) -> String {
        let threats: Vec<String> = situation.threats.iter().map(|at| self.target(at)).collect();
        format!(
            "situation: threats {}; enemy {}; I am at {}; civilians {}; I have control",
            if threats.is_empty() { "none seen".into() } else { threats.join(" and ") },
            if situation.enemy.is_empty() { "none seen".into() } else { counted(&situation.enemy) },
            self.compass().grid(situation.friendlies.position_m.xy(), 6),
            if situation.civilians_seen > 0 { "in the area" } else { "none seen" }
        )
    }

    fn remarks(&self, remarks: &Remarks) -> String {
        let laser_line = remarks
            .laser_line_rad
            .map(|line| format!("laser line {}", self.compass().heading(line)));
        let civilians = remarks.civilians.map(|offset| format!("civilians {}", direction(&offset)));
        let restrictions = Some(remarks.restrictions.text(&self.compass()));
        let weapon = remarks.weapon.as_ref().map(|kind| format!("{} only", self.weapon(kind)));
        let risk =
            remarks.danger_close.as_ref().map(|by| format!("danger close, accepted by {by}"));
        let parts: Vec<String> =
            [laser_line, civilians, weapon, risk, restrictions].into_iter().flatten().collect();
        format!("remarks: {}", parts.join(", "))
    }

    fn readback(&self, lines: &Readback) -> String {
        let grid = self.compass().grid(lines.location_m, 10);
        format!("{} feet, {grid}, {}", lines.elevation_ft, lines.restrictions.text(&self.compass()))
    }

    fn talk_on(&self, talk_on: &TalkOn) -> String {
        let (kind, fix) = (&talk_on.object_type, talk_on.target().fix);
        let counted = talk_on.ordinal.map(|Ordinal { number, from_rad, .. }| {
            format!(", {} vehicle from the {}", nth(number), compass_point(from_rad))
        });
        let target = format!("your target is the {kind}{}", counted.unwrap_or_default());
        let (landmark, clock) = (&talk_on.landmark.name, from_you(talk_on.clock));
        match talk_on.guide {
            Guide::Offset if talk_on.offset.distance_m == 0.0 => {
                format!("at {landmark}, {target}{clock}, {}", activity(&fix))
            }
            Guide::Offset => {
                let way = direction(&talk_on.offset);
                format!("from {landmark} go {way}, {target}{clock}, {}", activity(&fix))
            }
            Guide::Column => format!("in {landmark}, {target}{clock}, {}", activity(&fix)),
            Guide::Grid => format!("{target}{clock}, grid {}", self.fix(&fix)),
        }
    }

    fn damage(&self, report: &DamageReport) -> String {
        let mut parts = vec![match report.result {
            AttackResult::Successful => "good hit".to_string(),
            AttackResult::Unsuccessful if !report.destroyed.is_empty() => "wrong target hit".into(),
            AttackResult::Unsuccessful => "no effect".to_string(),
            AttackResult::Unknown => "result unknown".to_string(),
        }];
        for (count, state) in [(&report.destroyed, "destroyed"), (&report.damaged, "damaged")] {
            if !count.is_empty() {
                parts.push(format!("{} {state}", counted(count)));
            }
        }
        parts.push(format!("at {}", self.compass().grid(report.place_m.xy(), 6)));
        parts.extend(
            report.correction.map(|offset| format!("from that hit {}", direction(&offset))),
        );
        parts.join(", ")
    }
}

fn describe_landmark(Landmark { name, within, offset, .. }: &Landmark) -> String {
    let (miles, way) =
        (offset.distance_m / METRES_PER_NAUTICAL_MILE, compass_point(offset.bearing_rad));
    match within.as_ref().and_then(|within| within.split(" that ").next()) {
        Some(landform) => format!("along {landform}, call contact on {name}"),
        None => format!("{miles:.1} miles {way} of the IP, call contact on {name}"),
    }
}

fn nth(number: u32) -> String {
    const WORDS: [&str; 8] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    let word = (number as usize).checked_sub(1).and_then(|place| WORDS.get(place));
    word.map_or_else(|| format!("number {number}"), |word| word.to_string())
}

fn altitude(position_m: Vec3) -> String {
    format!("{:.0} feet", (position_m.z / METRES_PER_FOOT / 100.0).round() * 100.0)
}

fn from_you(clock: Option<Clock>) -> String {
    let words = clock.map(|Clock { hour, miles }| {
        format!(", your {} o'clock, {miles} mile{}", hour.0, if miles == 1 { "" } else { "s" })
    });
    words.unwrap_or_default()
}

fn direction(offset: &Offset) -> String {
    format!("{} {:.0} metres", compass_point(offset.bearing_rad), offset.distance_m)
}

fn activity(fix: &Fix) -> String {
    if fix.is_moving() {
        let towards = compass_point(bearing_rad(fix.velocity_mps));
        format!("moving {towards} at {:.0} km/h", fix.speed_mps() / MPS_PER_KMH)
    } else {
        "stationary".to_string()
    }
}

fn counted(count: &Count) -> String {
    count.iter().map(|(kind, number)| so_many(kind, *number)).collect::<Vec<_>>().join(", ")
}

pub(super) fn so_many(kind: &str, number: u32) -> String {
    match (number, kind.ends_with('s')) {
        (1, _) => format!("1 {kind}"),
        (_, true) => format!("{number} {kind}es"),
        _ if let Some(stem) = kind.strip_suffix("man") => format!("{number} {stem}men"),
        (_, false) => format!("{number} {kind}s"),
    }
}
