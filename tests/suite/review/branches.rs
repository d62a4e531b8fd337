//! Branches, forks, and where two runs part.

use talkon::drive::Driver;
use talkon::record::{Trace, story};
use talkon::replay::{Replay, Verdict};
use talkon::run::Input;
use talkon::seat::Occupant;

use super::{BY_HAND, Flight, at, convoy};

#[test]
fn a_branch_with_no_new_input_equals_its_parent() {
    let flown = Flight::on_the_plateau(40, BY_HAND).finish();
    let parent = flown.open();
    let replay = Replay::new(&parent.recording).unwrap();
    let folder = replay.branch(at(7.3), None).unwrap().finish().unwrap();
    let branch = Trace::open(&folder).unwrap();
    assert_eq!(
        branch.recording.recipe().unwrap().digests,
        parent.recording.recipe().unwrap().digests
    );
    assert_eq!((&branch.summary, &branch.events), (&parent.summary, &parent.events));
    assert_eq!(story::parting([&parent, &branch]), None);
    let named = branch.parent.unwrap();
    assert_eq!((named.folder.as_str(), named.time_s), ("run", 7.3));
}

#[test]
fn a_snapshot_in_a_turn_with_a_call_in_transit_matches_the_unbroken_run() {
    let trace = convoy().open();
    let replay = Replay::new(&trace.recording).unwrap();
    let mut calls = trace.events.iter().filter(|event| event.kind() == "radio");
    let rolled = |t| trace.sight(0, at(t)).unwrap().flight().unwrap().roll_rad.abs() > 0.3;
    let tick = at(calls.find(|call| rolled(call.t + 0.5)).unwrap().t + 0.5);
    replay.run_at(trace.end).unwrap();
    let restored = replay.run_at(tick).unwrap();
    assert!(restored.percept(0).radio.busy || restored.percept(0).radio.speaking);
    let summary = Driver::new(restored).fly();
    assert_eq!(summary.digest.to_string(), trace.summary.unwrap().digest);
}

#[test]
fn taking_the_stick_replaces_the_future_and_is_where_the_runs_part() {
    let flown = Flight::on_the_plateau(40, BY_HAND).finish();
    let parent = flown.open();
    let take = Input::Handover { seat: 1, to: Occupant::Human };
    let folder =
        Replay::new(&parent.recording).unwrap().branch(at(8.0), Some(take)).unwrap().finish();
    let branch = Trace::open(&folder.unwrap()).unwrap();
    assert_eq!(
        [0, 1].map(|seat| branch.occupant(seat, at(9.0))),
        [Occupant::Agent, Occupant::Human]
    );
    assert!(story::attacks(&branch).is_empty());
    assert_eq!(story::parting([&parent, &branch]).unwrap().time_s, 8.0);
    let verdict = Replay::new(&branch.recording).unwrap().verify();
    assert_eq!(verdict, Verdict::Matches { digests: 41, until: at(40.0) });
}

#[test]
fn forks_have_luck_of_their_own_and_can_be_recorded() {
    let flown = Flight::on_the_plateau(40, "").finish();
    let parent = flown.open();
    let replay = Replay::new(&parent.recording).unwrap();
    let forks = [0, 1].map(|index| replay.fork(at(10.0), index));
    let digests = forks.map(|fork| replay.fly(fork).unwrap().digest.to_string());
    assert!(digests[0] != digests[1] && digests[0] != parent.summary.unwrap().digest);
    let folder = replay.branch(at(10.0), Some(forks[1].input())).unwrap().finish().unwrap();
    assert_eq!(Trace::open(&folder).unwrap().summary.unwrap().digest, digests[1]);
}

#[test]
fn the_shadow_flies_as_the_agent_would_have() {
    let by_hand = Flight::on_the_plateau(30, BY_HAND).finish().open();
    let by_agent = Flight::on_the_plateau(30, "").finish().open();
    let shadow = Replay::new(&by_hand.recording).unwrap().shadow(0, at(4.0), at(25.0)).unwrap();
    let (time_s, end_m) = *shadow.last().unwrap();
    let apart_m =
        |trace: &Trace| (trace.frame(at(time_s)).unwrap().bodies[0].position_m - end_m).norm();
    assert!(time_s == 25.0 && apart_m(&by_agent) < 0.01 && apart_m(&by_hand) > 100.0);
}
