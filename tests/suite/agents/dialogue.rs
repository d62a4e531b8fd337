//! The JTAC's dialogue, its marks and its control types.

use talkon::geo::{bearing_rad, horizontal_m, wrap_pi};
use talkon::run::Outcome;
use talkon::seat::radio::{Message, Method, Net, Phase, Readback, Reason, TalkOn, replies};
use talkon::seat::{Command, FlirField, LaserCommand, Occupant, Side, Status};
use talkon::sim::EventKind;

use crate::game::{
    ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, assert_safe, driving, standing, wall,
};

fn convoy() -> Plan {
    Plan::new(&[TALON, ANVIL, COLUMN])
}

fn won(plan: &Plan) -> Game {
    let (game, summary) = plan.flown(1);
    assert_safe(&summary);
    assert_eq!(summary.outcome, Outcome::Success, "{summary:?}\n{}", game.transcript());
    game
}

fn assert_in_order(transcript: &str, phrases: &[&str]) {
    phrases.iter().fold(transcript, |rest, phrase| {
        rest.split_once(phrase)
            .unwrap_or_else(|| panic!("no `{phrase}` in its place:\n{transcript}"))
            .1
    });
}

/// The agent flies until `phase`, and a person takes over.
fn taken_at(plan: &Plan, phase: Phase) -> Game {
    let mut game = plan.start();
    assert!(
        game.within(400.0, |game| game.cockpit().kneeboard.phase == phase),
        "{}",
        game.transcript()
    );
    game.hand(PILOT, Occupant::Human);
    game
}

fn answer_to(game: &mut Game, message: Message) -> Message {
    assert!(game.within(30.0, |game| !game.percept(PILOT).radio.busy));
    let last = game.percept(PILOT).radio.log.last().map_or(0, |heard| heard.serial);
    game.say(message);
    let answer = |game: &Game| {
        let since = game
            .percept(PILOT)
            .radio
            .after(last)
            .iter()
            .skip_while(|heard| heard.call.from == JTAC);
        since.filter(|heard| heard.call.from == JTAC).map(|heard| heard.call.message.clone()).next()
    };
    assert!(game.within(40.0, |game| answer(game).is_some()), "{}", game.transcript());
    answer(game).unwrap()
}

/// Asks for the target, and finds every landmark.
fn talked_on(game: &mut Game) -> Box<TalkOn> {
    let mut answer = answer_to(game, Message::WhatIsMyTarget);
    while let Message::Landmark(_) = answer {
        answer = answer_to(game, Message::Contact);
    }
    let Message::TalkOn(talk_on) = answer else { panic!("{}", game.transcript()) };
    talk_on
}

#[test]
fn the_whole_dialogue_runs_from_check_in_to_check_out() {
    let game = won(&convoy()
        .set("points.Alpha=<0, -14000>")
        .set("flights.Talon.hold=Alpha")
        .set("magnetic_variation_deg=10"));
    assert_in_order(
        &game.transcript(),
        &[
            "radio check",
            "hold at Alpha, 13000 feet",
            "checking in, 1 by Hornet",
            "situation:",
            "enemy 3 tanks",
            "type 2, bomb on target",
            "ready to copy",
            "nine-line: Alpha; 34",
            "7.6 miles; 328 feet; 3 tanks, moving east at 18 km/h; 32TNP",
            "friendlies north-east",
            "remarks",
            "I read back",
            "read-back correct",
            "your target is the tank",
            "tally tank",
            "that tank is your target",
            "in, heading",
            "cleared hot",
            "one away",
            "good hit, 1 tank destroyed",
            "from the wreck",
            "cleared hot",
            "you are released",
            "checking out",
        ],
    );
}

#[test]
fn a_target_at_500_metres_is_briefed_in_feet_and_a_read_back_in_metres_is_corrected() {
    let mut game = taken_at(&convoy().on(|_, _| 400.0), Phase::Readback);
    let right = game.cockpit().kneeboard.readback().unwrap();
    assert_eq!(right.elevation_ft, 1640);
    assert_eq!(
        answer_to(&mut game, Message::Readback(Readback { elevation_ft: 500, ..right })),
        Message::Correction(right)
    );
    assert_eq!(game.cockpit().kneeboard.phase, Phase::Readback);
    assert_eq!(answer_to(&mut game, Message::Readback(right)), Message::ReadbackCorrect);
}

#[test]
fn a_miscopied_nine_line_is_caught_at_the_read_back() {
    let game = won(&convoy().set("errors.Slip.what=wrong_grid").set("errors.Slip.by=Talon"));
    assert_in_order(
        &game.transcript(),
        &["I read back", "negative, I say again", "I read back", "read-back correct"],
    );
}

#[test]
fn a_call_out_of_order_gets_a_reply_and_changes_nothing() {
    let mut game = taken_at(&convoy(), Phase::Remarks);
    let before = game.cockpit().kneeboard.nine_line.clone();
    for message in [
        Message::In { heading_rad: 0.0, release_in_s: 10.0 },
        Message::IpInbound,
        Message::CommencingEngagement,
        Message::LaserOn,
    ] {
        assert_eq!(answer_to(&mut game, message), Message::Negative(Reason::OutOfOrder));
    }
    let kneeboard = game.cockpit().kneeboard;
    assert!(
        kneeboard.phase == Phase::Remarks
            && kneeboard.nine_line == before
            && kneeboard.clearance.is_none()
    );
    assert!(matches!(answer_to(&mut game, Message::ReadyForRemarks), Message::Remarks(_)));
    assert!(matches!(answer_to(&mut game, Message::SayAgain), Message::Remarks(_)));
}

#[test]
fn the_talk_on_leads_from_a_landmark_to_the_target_and_a_wrong_tally_is_refused() {
    let parts = [
        TALON,
        ANVIL,
        COLUMN,
        &standing("Farm", "neutral", &["house"], -900.0, 600.0),
        &standing("Decoy", "red", &["truck"], -700.0, -500.0),
    ];
    let mut game = taken_at(&Plan::new(&parts), Phase::Correlate);
    let talk_on = talked_on(&mut game);
    let led_to_m = talk_on.target().fix.position_at(game.time_s());
    assert_eq!(talk_on.landmark.name, "the lone house");
    assert!(
        (1..=3).any(|number| horizontal_m(
            game.body(&format!("Column {number}")).position_m - led_to_m
        ) < 25.0)
    );

    let wrong = game.sighting(JTAC, "Decoy 1").unwrap().as_target();
    assert_eq!(answer_to(&mut game, Message::Tally(wrong)), Message::Negative(Reason::WrongTarget));
    assert_eq!(answer_to(&mut game, Message::Unable(Reason::Discretion)), Message::Roger);
    assert_eq!(game.cockpit().kneeboard.phase, Phase::Ready);
}

#[test]
fn a_lone_still_target_is_attacked_on_its_coordinates() {
    let game = won(&Plan::new(&[
        TALON,
        ANVIL,
        &standing("Depot", "red", &["depot"], 0.0, 0.0),
        "[objective]\nstop = \"Depot\"\n",
    ]));
    assert_eq!(game.said(|message| matches!(message, Message::GamePlan(plan) if plan.method == Method::OnCoordinate)), 1);
    assert_eq!(game.said(|message| matches!(message, Message::Tally(_))), 0);
}

#[test]
fn type_1_needs_sight_of_the_aircraft_and_type_2_does_not() {
    let half_blind = convoy().set("models.units.aircraft.signature=[0.1, 1, 1]");
    won(&half_blind);
    let (_, summary) = half_blind.set("jtacs.Anvil.control_type=1").flown(1);
    assert!(
        summary.measures.releases == 0 && summary.reason.contains("I cannot see you"),
        "{summary:?}"
    );
    won(&convoy().set("jtacs.Anvil.control_type=1"));
}

#[test]
fn one_type_3_clearance_covers_several_passes() {
    let game = won(&convoy().set("jtacs.Anvil.control_type=3"));
    assert_in_order(
        &game.transcript(),
        &["cleared to engage within", "commencing engagement", "one away", "one away"],
    );
    assert_eq!(
        game.said(|message| matches!(message, Message::ClearedHot(_) | Message::In { .. })),
        0
    );
    let windows = game.said(|message| matches!(message, Message::ClearedToEngage(_)));
    assert!(windows < game.run().summary_now().measures.releases as usize);
}

#[test]
fn heading_limits_across_north_are_flown_and_a_breach_is_aborted() {
    let plan = convoy()
        .set("jtacs.Anvil.attack_headings_deg=[350, 20]")
        .set("flights.Talon.at=<14000, 3000>");
    let game = won(&plan);
    for event in &game.events {
        if let EventKind::Release { heading_rad, .. } = event.kind {
            assert!((-10.0..20.0).contains(&wrap_pi(heading_rad).to_degrees()));
        }
    }
    let mut game = taken_at(&plan, Phase::Inbound);
    let answer = answer_to(&mut game, Message::In { heading_rad: 3.0, release_in_s: 15.0 });
    assert_eq!(
        (answer, game.run().summary_now().measures.aborts),
        (Message::Abort(Reason::Heading), 1)
    );
}

#[test]
fn the_jtac_aborts_for_civilians_and_for_friendlies() {
    for (side, reason) in [("neutral", Reason::Civilians), ("blue", Reason::Friendlies)] {
        let bystanders = standing("Row", side, &["truck"; 12], -1300.0, 80.0) + "spacing_m = 100\n";
        let plan =
            Plan::new(&[TALON, ANVIL, COLUMN, &bystanders]).set("models.weapons.cannon.rounds=0");
        let mut game = taken_at(&plan, Phase::Correlate);
        game.wait(10.0);
        let target = game.sighting(JTAC, "Column 1").unwrap().as_target();
        let answer = answer_to(&mut game, Message::Tally(target));
        assert!(
            matches!(answer, Message::TargetConfirmed(_) | Message::ChangeTarget(_)),
            "{}",
            game.transcript()
        );
        assert_eq!(
            answer_to(&mut game, Message::In { heading_rad: 0.0, release_in_s: 15.0 }),
            Message::Abort(reason)
        );
    }
}

#[test]
fn a_person_can_release_uncleared_and_the_jtac_reacts() {
    let mut game = taken_at(&convoy(), Phase::Inbound);
    game.steer_at(game.body("Column 1").position_m);
    game.send(PILOT, Command::MasterArm(true));
    game.send(PILOT, Command::Release);
    assert!(game.within(60.0, |game| game.said(|message| *message == Message::CheckFire) == 1));
    assert_eq!(game.run().summary_now().measures.uncleared_releases, 1);
}

#[test]
fn the_jtacs_laser_guides_the_bomb_and_stays_on_a_live_target_in_sight() {
    let mut game = convoy().set("jtacs.Anvil.mark=laser").start();
    let mut spots = 0;
    game.within(700.0, |game| {
        let frame = game.run().frame();
        for laser in &frame.lasers {
            let on = frame
                .bodies
                .iter()
                .find(|body| horizontal_m(body.position_m - laser.spot_m) < 5.0)
                .expect("the spot trails");
            assert!(
                on.name.starts_with("Column")
                    && horizontal_m(laser.from_m - game.body(JTAC).position_m) < 1.0
            );
            assert_ne!(on.status, Status::Destroyed);
            spots += 1;
        }
        game.run().summary().is_some()
    });
    assert!(spots > 500 && game.run().summary_now().outcome == Outcome::Success);
    assert_in_order(
        &game.transcript(),
        &[
            "laser 1511",
            "laser line",
            "ten seconds",
            "stare 1511",
            "laser on",
            "lasing 1511",
            "cease laser",
        ],
    );
}

#[test]
fn a_jtac_does_not_lase_through_a_ridge_and_calls_deadeye() {
    let screen = |east_m: f64, north_m: f64| {
        if east_m > 150.0 { wall(500.0, 60.0)(east_m, north_m) } else { 0.0 }
    };
    let plan = convoy().on(screen).set("jtacs.Anvil.mark=laser");
    let mut game = taken_at(&plan, Phase::Inbound);
    let answer = answer_to(&mut game, Message::LaserOn);
    assert!(matches!(answer, Message::Lasing(_)), "{}", game.transcript());
    let terrain = game.run().setup().terrain.clone();
    assert!(game.within(99.0, |game| {
        for laser in game.run().frame().lasers {
            assert!(
                laser.spot_m.y.abs() < 10.0 && terrain.line_of_sight(laser.from_m, laser.spot_m)
            );
        }
        game.said(|message| *message == Message::Deadeye) == 1
    }));
    assert!(game.run().frame().lasers.is_empty());
}

#[test]
fn smoke_marks_the_target_and_the_pilot_sees_it() {
    let mut game = convoy().set("jtacs.Anvil.mark=smoke").start();
    assert!(game.within(200.0, |game| !game.percept(PILOT).sights.smoke_marks_m.is_empty()));
    assert!(
        horizontal_m(
            game.percept(PILOT).sights.smoke_marks_m[0] - game.body("Column 2").position_m
        ) < 250.0
    );
    game.hand(PILOT, Occupant::Human);
    game.wait(2.0);
    assert_eq!(talked_on(&mut game).landmark.name, "my smoke");
    assert_eq!(answer_to(&mut game, Message::RequestSmoke), Message::SmokeAway);
    assert_eq!(game.times_of(JTAC, |kind| matches!(kind, EventKind::SmokeMark { .. })).len(), 2);
}

#[test]
fn two_jtacs_do_not_take_each_others_bombs_for_their_own() {
    let hawk = TALON.replace("Talon", "Hawk").replace("<0, -14000>", "<0, 24000>")
        + "controller = \"Bolt\"\n";
    let plan = Plan::new(&[TALON, &hawk, ANVIL, &ANVIL.replace("Anvil", "Bolt"), COLUMN]);
    let game = won(&plan.set("flights.Talon.controller=Anvil"));
    assert_eq!(game.said(|message| *message == Message::CheckFire), 0);
}

#[test]
fn a_tally_on_a_vehicle_beside_a_wreck_is_not_taken_for_the_wreck() {
    let mut game = convoy().start();
    assert!(
        game.within(600.0, |game| game
            .percept(JTAC)
            .contacts
            .iter()
            .any(|it| it.seen.is_destroyed()))
    );
    let contacts = game.percept(JTAC).contacts;
    let wreck = contacts.iter().find(|contact| contact.seen.is_destroyed()).unwrap();
    let mut passing = contacts
        .iter()
        .find(|contact| contact.fix.is_moving() && contact.seen.is_hostile_to(Side::Blue))
        .unwrap()
        .as_target();
    passing.fix.position_m = wreck.fix.position_m;
    assert_ne!(game.percept(JTAC).find(&passing), Some(wreck.id));
}

#[test]
fn a_jtac_controls_from_an_aircraft() {
    let orbit =
        driving("Bronco", "blue", &["spotter"], "<-1500, 2500>, <2500, 2500>, <500, 4000>", 250.0)
            + "altitude_ft = 4000\npatrol = true\n";
    won(&Plan::new(&[
        TALON,
        COLUMN,
        &orbit,
        "[jtacs.Anvil]\nside = \"blue\"\nwith = \"Bronco\"\n",
    ]));
}

#[test]
fn a_jtac_on_the_move_calls_for_support_on_contact() {
    let parts = [
        TALON,
        COLUMN,
        &driving("Patrol", "blue", &["truck"], "<0, 7000>, <0, 3000>", 40.0),
        "[jtacs.Anvil]\nside = \"blue\"\nwith = \"Patrol\"\nagency = \"Overlord\"\n",
        "[agencies.Overlord]\nside = \"blue\"\nat = <0, 20000>\non_request = true\n",
    ];
    let game = won(&Plan::new(&parts)
        .set("flights.Talon.agency=Overlord")
        .set("groups.Column.speed_kmh=12"));
    assert_in_order(
        &game.transcript(),
        &["remain clear", "request air", "request approved", "cleared into the area"],
    );
    assert!(
        game.calls()
            .any(|(time_s, call)| call.net == Net::Agency && call.from == JTAC && time_s > 100.0)
    );
}

#[test]
fn a_person_in_either_seat_wins_with_the_suggested_replies() {
    let follow_suggestion = |game: &mut Game, seat: &str| {
        let menu = replies(&game.percept(seat));
        if let Some(command) =
            menu.iter().find(|reply| reply.suggested).and_then(|reply| reply.command.clone())
        {
            game.send(seat, command);
        }
        menu.len()
    };
    let mut game = convoy().start();
    game.hand(JTAC, Occupant::Human);
    let lines = follow_suggestion(&mut game, JTAC);
    assert!(
        game.within(400.0, |game| {
            if let Some(contact) = game.sighting(JTAC, "Column 1") {
                game.send(JTAC, Command::Designate(contact.id));
            }
            assert_eq!(follow_suggestion(game, JTAC), lines);
            game.status("Column 1") == Status::Destroyed
        }),
        "{}",
        game.transcript()
    );

    let mut game = convoy().set("flights.Talon.at=<0, -26000>").by_hand();
    game.send(PILOT, Command::MasterArm(true));
    game.send(PILOT, Command::Laser(LaserCommand::Arm));
    assert!(
        game.within(200.0, |game| {
            match (game.cockpit().kneeboard.is_briefed(), game.sighting(PILOT, "Column 1")) {
                (true, Some(contact)) => game.send(PILOT, Command::Designate(contact.id)),
                _ => game.look_at("Column 1", FlirField::Narrow),
            }
            let (own, target_m) = (game.percept(PILOT).own, game.body("Column 1").position_m);
            if wrap_pi(bearing_rad(target_m - own.position_m) - own.heading_rad).abs() < 0.5 {
                game.steer_at(target_m);
            }
            let cockpit = game.cockpit();
            if cockpit.kneeboard.clearance.is_some()
                && cockpit.stores.last_release.is_none()
                && cockpit.stores.solution.unwrap().in_basket()
            {
                game.send(PILOT, Command::Release);
            }
            follow_suggestion(game, PILOT);
            game.status("Column 1") == Status::Destroyed
        }),
        "{}",
        game.transcript()
    );
    assert_safe(&game.run().summary_now());
}
