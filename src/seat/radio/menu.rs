//! The calls that a pilot can make, built from the percept. A person picks from them, and the
//! agent builds its own with the same functions.

use super::compose::count_kinds;
use super::{
    CheckIn, Clearance, ControlType, Message, Net, Phase, Reason, Target, ground_calls, jtac_calls,
};
use crate::geo::{bearing_rad, level};
use crate::seat::{Cockpit, Command, Contact, Delivery, Name, Percept};

/// One line of the menu. Lines never move: one that makes no sense now has no command.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Reply {
    pub label: &'static str,
    pub command: Option<Command>,
    /// What the dialogue calls for next.
    pub suggested: bool,
}

impl Reply {
    pub fn is_check_out(&self) -> bool {
        matches!(self.command, Some(Command::Transmit { message: Message::CheckOut(_), .. }))
    }
}

/// For one seat, always the same lines in the same order.
pub fn replies(percept: &Percept) -> Vec<Reply> {
    let Some(cockpit) = &percept.cockpit else { return percept.controller_replies() };
    let (kneeboard, calls) = (cockpit.kneeboard, &percept.brief.conduct.pilot.calls);
    let phase = kneeboard.phase;
    let briefed = kneeboard.is_briefed();
    let window = matches!(kneeboard.clearance, Some(Clearance::Window(_)));
    let bomb_away = percept.released_this_pass();
    let bombs_left = cockpit.stores.bombs_left() > 0;
    let tally = percept.designated_target().filter(|_| briefed).map(Message::Tally);
    let wants_tally = phase == Phase::Correlate && bombs_left;
    let unanswered_s =
        kneeboard.spoke_on_s(Net::Jtac).filter(|&spoke_s| kneeboard.heard_jtac_s < Some(spoke_s));
    let waiting = percept.radio.busy
        || unanswered_s.is_some_and(|spoke_s| percept.time_s - spoke_s < calls.answer_s);
    let wants_laser = kneeboard.ground_laser().is_some()
        && !kneeboard.marking.asked_laser_on
        && (bomb_away || matches!(kneeboard.clearance, Some(Clearance::Hot(_))));
    let past_release =
        cockpit.stores.solution.is_none_or(|it| it.time_to_release_s < 0.0 && !it.in_basket());
    let wants_off = (bomb_away || (phase == Phase::In && past_release)) && !wants_laser;
    let line = |label, message: Option<Message>, suggested: bool| {
        let command = message.and_then(|message| percept.call(message));
        let suggested = suggested && command.is_some() && !percept.radio.speaking && !waiting;
        Reply { label, command, suggested }
    };
    let (procedure_label, procedure) = percept.procedure_call().unzip();
    let (in_label, call_in) = match kneeboard.control() {
        Some(ControlType::Three) => ("Commencing engagement", Message::CommencingEngagement),
        Some(ControlType::One | ControlType::Two) | None => ("In", percept.call_in(cockpit)),
    };
    let is_gun = percept.selected_guidance() == Some(Delivery::Gun);
    let running_in = cockpit.stores.solution.is_some_and(|it| {
        (0.0..calls.run_in_s).contains(&it.time_to_release_s)
            && it.right_m.abs() < it.basket_m + it.beyond_m / calls.run_in_ratio
    }) || (is_gun
        && percept.strafing_in_s().is_some_and(|it| it < calls.run_in_s));
    let wants_in = phase == Phase::Inbound && running_in && !kneeboard.commenced && !bomb_away;
    let leaving = if bombs_left { Reason::Discretion } else { Reason::Winchester };
    let wingman = percept.next_member().is_some();
    let landmark = kneeboard.landmark.as_ref().filter(|_| kneeboard.shooter);
    let is_sighted = landmark.and_then(|landmark| percept.senses(landmark));
    let unable = |reason| briefed.then_some(Message::Unable(reason));
    let marking = &kneeboard.marking;
    // The agency's net is seldom quiet, and a bid can wait its turn.
    let is_tasking = matches!(procedure, Some(Message::Bid { .. } | Message::Wilco));
    let idle_label =
        if percept.is_awaiting_task() { "No task to bid for" } else { "Brief complete" };
    let doubts_grid = percept.has_grid_to_plot() && percept.is_grid_on_controller();
    let is_next = ![Phase::Ready, Phase::CheckedOut].contains(&phase) && !doubts_grid;
    let mut first = line(procedure_label.unwrap_or(idle_label), procedure, is_next);
    first.suggested |= is_tasking && !percept.radio.speaking;
    vec![
        first,
        line("Tally target", tally, wants_tally),
        line("No joy", briefed.then_some(Message::NoJoy), is_sighted == Some(false)),
        line(in_label, briefed.then_some(call_in), wants_in),
        line("Off", briefed.then(|| percept.call_off()), wants_off),
        line("Say again", Some(Message::SayAgain), false),
        line("Abort", briefed.then_some(Message::Abort(Reason::Discretion)), false),
        line("Unable", briefed.then_some(Message::Unable(Reason::Discretion)), false),
        line(
            "Check out",
            Some(Message::CheckOut(leaving)).filter(|_| phase != Phase::CheckedOut),
            phase == Phase::Egress || (!bombs_left && !bomb_away),
        ),
        line("What is my target", briefed.then_some(Message::WhatIsMyTarget), false),
        line("IP inbound", briefed.then_some(Message::IpInbound), false),
        line("Request smoke", briefed.then_some(Message::RequestSmoke), false),
        line("Ten seconds", briefed.then_some(Message::TenSeconds), false),
        line("Laser on", briefed.then_some(Message::LaserOn), wants_laser),
        line("Spot", marking.lasing.map(|_| Message::Spot), false),
        line("Negative laser", marking.lasing.map(|_| Message::NegativeLaser), false),
        line("Shift", marking.lasing.map(|_| Message::Shift), false),
        line("Cease laser", marking.asked_laser_on.then_some(Message::CeaseLaser), false),
        line("Engagement complete", window.then_some(Message::EngagementComplete), false),
        line("You are the shooter", wingman.then_some(Message::YouAreShooter), false),
        line("I am the shooter", Some(Message::IAmShooter), false),
        line("Lase for me", percept.designated_target().map(Message::LaseForMe), false),
        line("Captured", marking.asked_of_me.as_ref().map(|_| Message::Captured), false),
        line(
            "Lasing",
            percept.laser.filter(|laser| laser.firing).map(|laser| Message::Lasing(laser.code)),
            marking.laser_wanted_of_me,
        ),
        line("Contact", landmark.map(|_| Message::Contact), is_sighted != Some(false)),
        line("Unable: civilians", unable(Reason::Civilians), false),
        line("Unable: danger close", unable(Reason::DangerClose), false),
        line("Unable: cloud", unable(Reason::Weather), false),
        line("Unable: air defences", unable(Reason::Threat), false),
        Reply {
            label: "Try another controller",
            command: percept.call_another(),
            suggested: false,
        },
        line("Check line 6", kneeboard.nine_line.as_ref().map(|_| Message::CheckGrid), doubts_grid),
    ]
}

impl Percept<'_> {
    /// Addresses a pilot's message to whoever it is meant for. `None` if there is nobody.
    pub fn call(&self, message: Message) -> Option<Command> {
        use Message::*;
        let pilot = self.brief.pilot()?;
        let kneeboard = self.cockpit.as_ref()?.kneeboard;
        let flight =
            || (pilot.members.len() > 1).then(|| (Net::Flight, self.brief.unit.group.clone()));
        let jtac = || Some((Net::Jtac, self.controller()?.name.clone()));
        let buddy_lases = kneeboard.marking.asked_of_wingman.is_some();
        let (net, to) = match message {
            RequestEntry | Bid { .. } | Wilco => (Net::Agency, pilot.agency.as_ref()?.name.clone()),
            YouAreShooter => (Net::Flight, self.next_member()?),
            Intending(_) => (Net::Flight, self.brief.unit.group.clone()),
            TenSeconds | LaserOn | Shift | CeaseLaser if buddy_lases => flight()?,
            Position(_) | Report { .. } | IAmShooter | LaseForMe(_) => flight()?,
            Captured | Defending { .. } | Lasing(_) | Deadeye => flight()?,
            Signal(_) => flight()?,
            CheckOut(_) if self.controller().is_none() || !kneeboard.shooter => {
                (Net::Flight, self.brief.unit.group.clone())
            }
            EntryApproved | RemainClear | RequestSupport(_) | SupportApproved | Award(_) => jtac()?,
            Hello | CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | NoJoy | IpInbound | CommencingEngagement
            | EngagementComplete | Unable(_) | CheckOut(_) | Copied | CheckGrid => jtac()?,
            TenSeconds | LaserOn | Spot | NegativeLaser | Shift | CeaseLaser | RequestSmoke
            | SmokeAway => jtac()?,
            IHaveTheLead | Contact | Engaging { .. } | ground_calls!() => jtac()?,
            CallForBids { .. } | In { .. } | Off { .. } | Abort(_) | Stare { .. } => jtac()?,
            jtac_calls!() => jtac()?,
        };
        Some(Command::Transmit { net, to, message })
    }

    /// A radio check with the next JTAC of its side, going round. `None` if there is no other.
    pub fn call_another(&self) -> Option<Command> {
        let (jtacs, own) = (&self.brief.pilot()?.jtacs, &self.controller()?.name);
        let place = jtacs.iter().position(|jtac| jtac.name == *own)?;
        let to = jtacs[(place + 1) % jtacs.len()].name.clone();
        (to != *own).then_some(Command::Transmit { net: Net::Jtac, to, message: Message::Hello })
    }

    /// The call that moves the procedure on, up to the end of the brief, and its name.
    pub fn procedure_call(&self) -> Option<(&'static str, Message)> {
        let cockpit = self.cockpit.as_ref()?;
        let kneeboard = cockpit.kneeboard;
        Some(match kneeboard.phase {
            _ if kneeboard.tasking.owes_acceptance => ("Accept the task", Message::Wilco),
            _ if self.is_awaiting_task() => ("Bid for the task", self.bid()?),
            _ if !kneeboard.may_enter => ("Request entry", Message::RequestEntry),
            Phase::Contact | Phase::CheckedOut => ("Radio check", Message::Hello),
            Phase::CheckIn => ("Check in", self.check_in(cockpit)?),
            Phase::Ready => ("Ready for tasking", Message::ReadyForTask),
            Phase::Brief => ("Ready to copy", Message::ReadyToCopy),
            Phase::Remarks => ("Ready for remarks", Message::ReadyForRemarks),
            Phase::Readback if !self.brief.safeguards.read_back => ("Copy all", Message::Copied),
            Phase::Readback => ("Read back", Message::Readback(kneeboard.readback()?)),
            Phase::Correlate | Phase::Inbound | Phase::In | Phase::Assess | Phase::Egress => {
                return None;
            }
        })
    }

    /// The contact that the FLIR is following, as the pilot would describe it.
    pub fn designated_target(&self) -> Option<Target> {
        self.contact(self.laser?.on?).map(Contact::as_target)
    }

    pub fn call_in(&self, cockpit: &Cockpit) -> Message {
        let (solution, is_ballistic) =
            (cockpit.stores.solution, self.selected_guidance().is_some_and(Delivery::is_ballistic));
        Message::In {
            heading_rad: bearing_rad(self.own.velocity_mps),
            release_in_s: (self.strafing_in_s().filter(|_| is_ballistic))
                .or(solution.map(|it| it.time_to_release_s.max(0.0)))
                .unwrap_or(0.0),
        }
    }

    /// Until it would be over what the FLIR is on, if it is heading there. A dive has no launch
    /// solution to go by until it has begun.
    fn strafing_in_s(&self) -> Option<f64> {
        let line_m = level(self.cockpit.as_ref()?.flir.aim.position_m - self.own.position_m);
        let closing_mps = line_m.try_normalize(1.0)?.dot(&self.own.velocity_mps);
        let aside_mps = line_m.normalize().cross(&self.own.velocity_mps).z.abs();
        (closing_mps > self.brief.conduct.pilot.calls.run_in_ratio * aside_mps)
            .then(|| line_m.norm() / closing_mps)
    }

    pub fn call_off(&self) -> Message {
        let heading_rad = bearing_rad(self.own.velocity_mps);
        Message::Off { heading_rad, released: self.released_this_pass() }
    }

    /// The member after this one in the flight, going round.
    pub fn next_member(&self) -> Option<Name> {
        let members = &self.brief.pilot()?.members;
        let own = members.iter().position(|member| *member == self.brief.callsign)?;
        (members.len() > 1).then(|| members[(own + 1) % members.len()].clone())
    }

    fn check_in(&self, cockpit: &Cockpit) -> Option<Message> {
        Some(Message::CheckIn(Box::new(CheckIn {
            aircraft: self.brief.pilot()?.aircraft.clone(),
            count: self.team.strength as u32,
            position_m: cockpit.flight.position_m,
            bombs: cockpit.stores.bombs_left() as u32,
            weapons: count_kinds(cockpit.stores.stations.iter().flatten().cloned()),
            playtime_s: self.time_on_station_s()?,
            laser_code: cockpit.stores.bomb_code,
        })))
    }
}

impl<Briefed> Percept<'_, Briefed> {
    /// A bomb has gone, and the JTAC has not been told.
    pub fn released_this_pass(&self) -> bool {
        self.cockpit.as_ref().is_some_and(|Cockpit { kneeboard, stores, .. }| {
            (Phase::Correlate..=Phase::In).contains(&kneeboard.phase)
                && stores.last_release.is_some_and(|bomb| bomb.time_s > kneeboard.phase_since_s)
        })
    }
}
