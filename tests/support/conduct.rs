//! Flies a mission, and finds what its agents should be ashamed of.

use std::collections::BTreeMap;
use std::sync::Arc;

use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission::Setup;
use talkon::run::{Outcome, Run, Summary};
use talkon::seat::radio::{Call, Message, Net, Target};
use talkon::sim::{Cause, Event, EventKind};

/// One speaker has said one thing this often, with nothing else between.
const NAGGING_COUNT: u32 = 25;
/// A flight on station has gone this long with no first brief, and no bomb dropped by anyone.
const ENDLESS_WAIT_S: f64 = 1800.0;
/// From a check-out to the landing.
const ENDLESS_RETURN_S: f64 = 2100.0;

/// From the call that begins a pass to its end.
const PASS_S: f64 = 120.0;

pub struct Conduct {
    pub summary: Summary,
    /// Each begins with its kind and a colon.
    pub faults: Vec<String>,
    /// Between any two aircraft in the air, sampled each second.
    pub nearest_m: f64,
}

pub fn fly(setup: &Arc<Setup>, seed: u64) -> (Conduct, Vec<Event>) {
    let pilots = (0..setup.actors.len()).filter(|&it| setup.actors[it].brief.pilot().is_some());
    let pilots: Vec<usize> = pilots.collect();
    let (mut events, mut nearest_m) = (Vec::new(), f64::INFINITY);
    let mut driver = Driver::new(Run::new(Arc::clone(setup), Seed(seed)));
    driver.fly_while(|driver| {
        events.extend_from_slice(driver.events());
        if pilots.len() > 1 && driver.run().tick().is_whole_second() {
            nearest_m = nearest_m.min(nearest_pair_m(driver.run(), &pilots));
        }
        true
    });
    let summary = driver.fly();
    let mut faults = harms(setup, &summary, &events);
    faults.extend(nagging(&events));
    faults.extend(muddles(&events));
    faults.extend(pilots.iter().filter_map(|&pilot| endless(setup, pilot, &summary, &events)));
    (Conduct { summary, faults, nearest_m }, events)
}

pub fn calls(events: &[Event]) -> impl Iterator<Item = (f64, &Call)> {
    events.iter().filter_map(|event| {
        let EventKind::Radio(call) = &event.kind else { return None };
        Some((event.tick.seconds(), call))
    })
}

/// An abort with no attack to stop, or a JTAC that confirms what it did not describe.
fn muddles(events: &[Event]) -> Vec<String> {
    let (mut began_s, mut described, mut faults) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for (time_s, Call { from, to, message, .. }) in calls(events) {
        let flight = Call::flight_of(to);
        if matches!(message, Message::In { .. } | Message::CommencingEngagement) {
            began_s.insert(Call::flight_of(from), time_s);
        } else if let Message::NineLine(_) = message {
            described.remove(flight);
        } else if let Message::TalkOn(talk_on) = message {
            described.insert(flight, &talk_on.object_type);
        } else if let Message::ChangeTarget(target) = message {
            described.insert(flight, &target.object_type);
        } else if let Message::TargetConfirmed(Target { object_type, .. }) = message
            && let Some(said) = described.get(flight).filter(|said| **said != object_type)
            && !["vehicle", "contact"].contains(&said.as_str())
        {
            faults.push(format!("silent change: {said} to {object_type} at {time_s:.0} s"));
        } else if matches!(message, Message::Abort(_))
            && [flight, Call::flight_of(from)]
                .iter()
                .all(|it| began_s.get(it).is_none_or(|began_s| time_s - began_s > PASS_S))
        {
            faults.push(format!("idle abort: {from} at {time_s:.0} s"));
        }
    }
    faults
}

fn nearest_pair_m(run: &Run, pilots: &[usize]) -> f64 {
    let flying = pilots.iter().filter_map(|&pilot| run.percept(pilot).cockpit);
    let flying: Vec<_> = flying.map(|it| it.flight).filter(|it| !it.on_ground).collect();
    let pairs = flying.iter().enumerate().flat_map(|(index, one)| {
        flying[..index].iter().map(move |other| {
            let closing_mps = other.velocity_mps - one.velocity_mps;
            talkon::geo::closest_approach_m(other.position_m - one.position_m, closing_mps, 1.0)
        })
    });
    pairs.fold(f64::INFINITY, f64::min)
}

fn harms(setup: &Setup, summary: &Summary, events: &[Event]) -> Vec<String> {
    let own_fault = events.iter().filter_map(|event| {
        let EventKind::Destroyed(cause) = event.kind else { return None };
        let brief = &setup.actors[event.actor].brief;
        let by_enemy = matches!(cause, Cause::Gunfire { .. } | Cause::Missile { .. });
        let (name, time_s) = (&brief.callsign, event.tick.seconds());
        (brief.pilot().is_some() && !by_enemy)
            .then(|| format!("aircraft lost: {name} at {time_s:.0} s, {cause:?}"))
    });
    let measures = &summary.measures;
    let counts = [
        ("fault", u32::from(summary.outcome == Outcome::Fault)),
        ("uncleared release", measures.uncleared_releases),
        ("fratricide", measures.fratricides),
        ("civilian loss", measures.civilian_losses),
    ];
    let counted = counts.into_iter().filter(|(_, count)| *count > 0);
    own_fault.chain(counted.map(|(what, count)| format!("{what}: {count}"))).collect()
}

fn nagging(events: &[Event]) -> Option<String> {
    let mut latest = BTreeMap::new();
    events.iter().find_map(|event| {
        let EventKind::Radio(call) = &event.kind else { return None };
        let kind: &str = (&call.message).into();
        let (last, count) = latest.entry((event.actor, &call.to)).or_insert((kind, 0));
        (*count, *last) = (if *last == kind { *count + 1 } else { 1 }, kind);
        (call.net == Net::Jtac && *count == NAGGING_COUNT)
            .then(|| format!("nagging: {} says {kind} over and over", call.from))
    })
}

fn endless(setup: &Setup, pilot: usize, summary: &Summary, events: &[Event]) -> Option<String> {
    let (mut since_s, mut has_checked_out, mut was_briefed) = (0.0, false, false);
    let brief = &setup.actors[pilot].brief;
    let must_land = brief.pilot()?.runway.is_some();
    let ends = events.iter().map(|it| (it.tick.seconds(), it.actor == pilot, Some(&it.kind)));
    for (time_s, is_own, kind) in ends.chain([(summary.sim_time_s, false, None)]) {
        let (what, limit_s) =
            if has_checked_out { ("return", ENDLESS_RETURN_S) } else { ("wait", ENDLESS_WAIT_S) };
        if time_s - since_s > limit_s {
            return Some(format!("endless {what}: {} from {since_s:.0} s", brief.callsign));
        }
        let checks_out = matches!(kind, Some(EventKind::Radio(call))
            if is_own && matches!(call.message, Message::CheckOut(_)));
        let is_over = matches!(kind, Some(EventKind::Landed | EventKind::Destroyed(_)));
        if (is_own && is_over) || (checks_out && !must_land) {
            return None;
        }
        let is_briefed = matches!(kind, Some(EventKind::Radio(call))
            if brief.is_of_flight(&call.to) && call.message == Message::ReadbackCorrect);
        let is_progress = (is_briefed && !std::mem::replace(&mut was_briefed, true))
            || matches!(kind, Some(EventKind::Release { .. }))
            || (is_own && matches!(kind, Some(EventKind::TookOff)));
        if !has_checked_out && (is_progress || checks_out) {
            (since_s, has_checked_out) = (time_s, checks_out);
        }
    }
    None
}
