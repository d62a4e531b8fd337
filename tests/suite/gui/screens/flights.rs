//! A flight from its start to its score card.

use egui::pos2;
use talkon::app::fly::coach::next_step;
use talkon::render::Quality;
use talkon::seat::radio::Message;
use talkon::seat::{Command, Status};

use super::Screen;
use crate::gui::rig::{session, session_in};

impl Screen {
    /// With no pictures on the way, and then long enough for a card to come up.
    fn fly_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        while !is_done(self) {
            assert!(self.session().run().tick().seconds() < 1500.0);
            self.session().advance(0.5);
        }
        for elapsed_s in [0.01, 3.5, 0.01, 0.01] {
            self.window.frame(&mut self.shell, elapsed_s, Vec::new());
        }
    }
}

#[test]
fn a_lesson_waits_wings_level_and_is_not_passed_by_watching() {
    let mut screen = Screen::new(Some("range"), [1280, 720]);
    screen.window.frame(&mut screen.shell, 5.0, Vec::new());
    assert_eq!(screen.session().run().tick().seconds(), 0.0);
    screen.press("H");
    (0..20).for_each(|_| screen.session().advance(0.5));
    let flight = screen.session().percept().cockpit.unwrap().flight;
    assert!(screen.session().run().tick().seconds() > 9.0 && flight.roll_rad.abs() < 0.02);
    screen.press("H");
    screen.fly_until(|it| it.session().run().summary_now().measures.hostile_losses > 0);
    screen.shows("The agent flew this lesson");
    screen.click("Fly on");
    screen.press("F6");
    screen.shows("Targets");
    assert!(screen.window.find("Restart").is_none());
}

#[test]
fn a_crash_brings_a_card_that_restarts_and_debriefs() {
    let folder = tempfile::tempdir().unwrap();
    let flight = (session_in("convoy", &[], &folder.path().join("run")), folder);
    let mut screen = Screen::of(Some(flight), [1280, 720], Quality::Low);
    for button in ["Restart", "Debrief"] {
        screen.press("H");
        let dive =
            r#"{"autopilot": {"vertical": {"flight_path": {"angle_rad": -1, "max_load_g": 4}}}}"#;
        screen.session().click(serde_json::from_str::<Command>(dive).unwrap());
        screen.fly_until(|it| it.session().percept().own.status == Status::Destroyed);
        screen.shows("Talon 1 is lost");
        let (_, releases) = screen.window.texts().find(|it| it.0 == "0, 0 uncleared").unwrap();
        assert!(releases.height() < 20.0 && screen.window.find("0 KM/H").is_none(), "{releases}");
        screen.click(button);
    }
    screen.shows("Fly from here");
    let folders = Vec::from_iter(screen.shell.close().into_iter().map(|it| it.folder));
    assert!(folders[0] != folders[1] && folders.iter().all(|it| it.join("summary.json").is_file()));
}

/// The house is nearer than the trucks, and is the first contact.
#[test]
fn the_jtac_lesson_is_passed_by_its_prompts_and_never_briefs_a_house() {
    let house = r#"groups.Farm={side="neutral", units="house", at=[43.0422, -32.9630]}"#;
    let mut screen = Screen::of(Some(session("range-jtac", &[house])), [320, 240], Quality::Low);
    screen.shows("ANVIL");
    screen.press("H");
    screen.fly_until(|screen| {
        let step = next_step(&screen.session().percept()).expect("every step has a prompt");
        if let Some(action) = step.action {
            screen.press(&String::from(screen.shell.desk.controller.bindings().keys(action)[0]));
        }
        let percept = screen.session().percept();
        assert!(
            percept
                .radio
                .log
                .iter()
                .all(|it| !it.call.text(percept.brief).contains("target is the house"))
        );
        screen.session().run().summary_now().measures.hostile_losses > 0
    });
    screen.shows("Lesson passed");
}

#[test]
fn a_jtac_points_at_a_target_and_at_a_landmark() {
    let mut screen = Screen::new(Some("range-jtac"), [1280, 720]);
    screen.press("H");
    screen.fly_until(|it| {
        it.session().percept().contacts.iter().filter(|it| it.seen.side().is_some()).count() >= 3
    });
    screen.shows("Click a contact");
    // The seat opens facing its task.
    screen.click_at(pos2(640.0, 360.0));
    assert!(screen.session().percept().laser.unwrap().on.is_some());
    let read_back = |it: &mut Screen| {
        it.session().percept().ledger.unwrap().foremost().is_some_and(|it| it.read_back)
    };
    screen.fly_until(|screen| {
        let is_due =
            next_step(&screen.session().percept()).unwrap().action.is_some() && !read_back(screen);
        is_due.then(|| screen.press("Enter"));
        read_back(screen) && !screen.session().percept().radio.speaking
    });
    let draft = |screen: &Screen| {
        let mut drafts = screen
            .window
            .texts()
            .filter(|(text, place)| text.starts_with("Talon") && place.min.x > 1000.0);
        drafts.next().unwrap().0.to_string()
    };
    let drafts = [pos2(330.0, 420.0), pos2(900.0, 330.0), pos2(640.0, 372.0)].map(|at| {
        screen.click_at(at);
        draft(&screen)
    });
    assert!(drafts.iter().any(|it| *it != drafts[0]), "{drafts:?}");
    screen.fly_until(|it| next_step(&it.session().percept()).unwrap().action.is_some());
    screen.press("Enter");
    screen.fly_until(|it| {
        let percept = it.session().percept();
        let mut calls = percept.radio.log.iter().map(|it| &it.call);
        calls.any(|it| {
            matches!(it.message, Message::Landmark(_)) && it.text(percept.brief) == drafts[2]
        })
    });
}
