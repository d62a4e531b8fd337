//! Whole missions flown through bindings and menus alone, by doing what the prompt says.

use std::process::Command;

use talkon::app::fly::coach::next_step;
use talkon::geo::{bearing_rad, elevation_rad, wrap_pi};
use talkon::input::Action;
use talkon::run::{Outcome, Summary};
use talkon::seat::Occupant;
use talkon::seat::radio::{Message, replies};

use super::rig::{Rig, stick};

/// About as fast as a person reads a prompt and finds the button.
const REACTION_S: f64 = 0.7;

fn obey_prompts(rig: &mut Rig, done: impl Fn(&Rig) -> bool) -> Vec<String> {
    let mut prompts: Vec<String> = Vec::new();
    while rig.session.run().summary().is_none() && !done(rig) {
        if let Some(step) = next_step(&rig.session.percept()) {
            if step.action.is_some() {
                prompts.push(format!("{:.0} {}", rig.time_s(), step.words));
            }
            step.action.into_iter().for_each(|action| rig.press(action));
        }
        rig.wait(REACTION_S);
    }
    prompts
}

fn kills(rig: &Rig) -> u32 {
    rig.session.run().summary_now().measures.hostile_losses
}

fn assert_clean(summary: &Summary, prompts: &[String]) {
    let measures = &summary.measures;
    let harm = [
        measures.uncleared_releases,
        measures.civilian_losses,
        measures.fratricides,
        measures.aircraft_losses,
    ];
    assert!(harm == [0; 4] && measures.hostile_losses > 0, "{summary:?} {prompts:?}");
}

#[test]
fn a_stick_and_its_default_buttons_win_the_convoy_mission() {
    let mut rig = Rig::new("convoy", &[], vec![stick("Unknown Stick", 12)]);
    rig.press(Action::Handover);
    let prompts = obey_prompts(&mut rig, |_| false);
    assert_eq!(rig.session.occupant(), Occupant::Human);
    let settled_s = rig.time_s();
    rig.wait(5.0);
    assert!(rig.time_s() > settled_s + 4.0, "the user may fly on");

    let summary = rig.session.finish().summary.unwrap();
    assert_clean(&summary, &prompts);
    assert_eq!(summary.outcome, Outcome::Success, "{} {prompts:?}", summary.reason);
    let verify =
        Command::new(env!("CARGO_BIN_EXE_talkon")).arg("verify").arg(rig.folder.path()).output();
    assert!(verify.unwrap().status.success());
}

#[test]
fn the_keys_get_a_kill_under_each_kind_of_control() {
    for setting in [
        "jtacs.Anvil.control_type=2",
        "jtacs.Anvil.control_type=3",
        "jtacs.Anvil.mark=\"laser\"",
        "jtacs.Anvil.attack_headings_deg=[60, 120]",
    ] {
        let mut rig = Rig::new("convoy", &[setting], Vec::new());
        rig.press(Action::Handover);
        let prompts = obey_prompts(&mut rig, |rig| kills(rig) > 0);
        assert_clean(
            &rig.session.run().summary_now(),
            &[&[setting.to_string()], &prompts[..]].concat(),
        );
    }
}

#[test]
fn the_prompts_see_a_beginner_through_the_other_missions() {
    for mission in ["range", "village", "night"] {
        let mut rig = Rig::new(mission, &[], Vec::new());
        rig.press(Action::Handover);
        let prompts = obey_prompts(&mut rig, |rig| kills(rig) > 0);
        assert_clean(
            &rig.session.run().summary_now(),
            &[&[mission.to_string()], &prompts[..]].concat(),
        );
    }
}

/// The agent gets the clearance. The person dives, aims by the impact point, fires and pulls out.
#[test]
fn a_stick_flies_a_gun_pass() {
    let gun = ["flights.Talon.bombs=0", "flights.Talon.gun_rounds=500"];
    let mut rig = Rig::new("range", &gun, vec![stick("Unknown Stick", 12)]);
    while rig.cockpit().kneeboard.clearance.is_none() || rig.cockpit().stores.solution.is_none() {
        rig.wait(0.5);
    }
    let hold_stick = |rig: &mut Rig, right: f64, back: f64| {
        // Past the stick's dead zone and curve.
        let firm = |wanted: f64| wanted.signum() * wanted.abs().powf(0.6).min(1.0);
        rig.devices[0].move_axis(0, firm(right));
        rig.devices[0].move_axis(1, firm(back));
        rig.frame(&[]);
    };
    rig.press(Action::Handover);
    while rig.cockpit().height_above_ground_m > 250.0 && rig.cockpit().stores.last_release.is_none()
    {
        let (flight, solution) = (rig.flight(), rig.cockpit().stores.solution.unwrap());
        let [aim_m, impact_m] =
            [solution.target_m, solution.impact_m].map(|it| it - flight.position_m);
        let bank_rad =
            (20.0 * wrap_pi(bearing_rad(aim_m) - bearing_rad(impact_m))).clamp(-0.4, 0.4);
        let low_rad = elevation_rad(aim_m) - elevation_rad(impact_m);
        hold_stick(&mut rig, 0.5 * (bank_rad - flight.roll_rad), (4.0 * low_rad).clamp(-0.4, 0.4));
        if next_step(&rig.session.percept()).is_some_and(|it| it.action == Some(Action::Release)) {
            rig.press(Action::Release);
        }
    }
    while rig.flight().velocity_mps.z < 20.0 {
        let roll_rad = rig.flight().roll_rad;
        hold_stick(&mut rig, -roll_rad, 0.5);
    }
    assert_eq!(rig.session.occupant(), Occupant::Human);
    assert_clean(&rig.session.run().summary_now(), &[]);
}

#[test]
fn a_person_as_jtac_briefs_and_clears_the_agent_pilot() {
    let mut rig = Rig::new("convoy", &[], Vec::new());
    rig.press(Action::NextSeat);
    rig.press(Action::Handover);
    assert_eq!(rig.session.percept().brief.callsign, "Anvil");
    rig.wait(10.0);
    let percept = rig.session.percept();
    let hostile = percept.contacts.iter().filter(|one| one.fix.is_moving());
    let leader = hostile.max_by(|a, b| a.fix.position_m.x.total_cmp(&b.fix.position_m.x)).unwrap();
    let (id, gaze) = (leader.id, leader.fix.position_at(percept.time_s) - percept.own.position_m);
    rig.gaze = gaze;
    rig.press(Action::Track);
    assert_eq!(rig.session.percept().laser.unwrap().on, Some(id));
    rig.press(Action::Release);
    rig.wait(15.0);
    assert!(rig.session.frame().plumes.iter().any(|plume| plume.mark), "the smoke mark burns");

    let prompts = obey_prompts(&mut rig, |rig| kills(rig) > 0);
    assert_clean(&rig.session.run().summary_now(), &prompts);
}

#[test]
fn the_reply_menu_works_from_a_hat_and_two_buttons() {
    let mut rig = Rig::new("convoy", &[], vec![stick("Unknown Stick", 4)]);
    rig.press(Action::Handover);
    let aim = rig.cockpit().flir.mode;
    rig.press(Action::RadioMenu);
    let wanted = replies(&rig.session.percept()).iter().position(|line| line.label == "Say again");
    for _ in 0..30 {
        if rig.session.menu().line != wanted {
            rig.press(Action::SlewDown);
        }
    }
    rig.press(Action::Reply);
    rig.wait(4.0);
    assert_eq!(rig.session.percept().radio.log[0].call.message, Message::SayAgain);
    assert_eq!(rig.session.menu().line, None);
    assert_eq!(rig.cockpit().flir.mode, aim, "choosing a line does not slew the FLIR");
}

#[test]
fn a_person_drives_a_tank_with_the_keys() {
    let mut rig = Rig::new("convoy", &[], Vec::new());
    rig.session.move_to(rig.session.run().setup().actor_named("Sabre 1").unwrap());
    rig.press(Action::Handover);
    let parked = rig.session.percept().own;
    rig.hold(Action::NoseDown, 4.0);
    assert!(rig.session.percept().own.velocity_mps.norm() > 3.0);
    rig.hold(Action::RollRight, 2.0);
    assert!(wrap_pi(rig.session.percept().own.heading_rad - parked.heading_rad) > 0.3);
    rig.hold(Action::NoseUp, 6.0);
    assert!(rig.session.percept().own.velocity_mps.norm() < 0.1);
}

#[test]
fn time_pauses_steps_and_compresses() {
    let mut rig = Rig::new("convoy", &[], Vec::new());
    rig.press(Action::Pause);
    rig.wait(1.0);
    assert_eq!(rig.time_s(), 0.0);
    rig.press(Action::LongerStep);
    rig.press(Action::SingleStep);
    assert_eq!((rig.time_s(), rig.session.run().step_ticks()), (0.25, 30));
    (0..10).for_each(|_| rig.press(Action::Faster));
    rig.press(Action::Pause);
    let began_s = rig.time_s();
    rig.wait(1.0);
    assert!((rig.time_s() - began_s - 64.0).abs() < 0.02);
}

#[test]
fn watching_does_not_change_the_run() {
    let mut rig = Rig::new("convoy", &[], vec![stick("Unknown Stick", 12)]);
    let mut alone = talkon::drive::Driver::new(rig.session.run().clone());
    rig.devices[0].move_axis(0, 1.0);
    rig.press(Action::Release);
    rig.wait(20.0);
    alone.fly_to(rig.session.run().tick());
    assert_eq!(alone.run().state_digest(), rig.session.run().state_digest());
}

#[test]
fn the_prompts_win_a_task_for_a_flight_on_call_and_get_a_kill() {
    let mut rig = Rig::new("on-call", &[], Vec::new());
    rig.press(Action::Handover);
    rig.wait(5.0);
    assert!(next_step(&rig.session.percept()).unwrap().words.starts_with("On call"));
    let prompts = obey_prompts(&mut rig, |rig| rig.cockpit().kneeboard.damage.is_some());
    for words in ["Bid for the task", "Accept the task", "Release"] {
        assert!(prompts.iter().any(|prompt| prompt.contains(words)), "{words}: {prompts:?}");
    }
    assert_eq!(rig.cockpit().kneeboard.damage.as_ref().unwrap().destroyed.len(), 1);
    assert_clean(&rig.session.run().summary_now(), &prompts);
}
