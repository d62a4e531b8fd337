//! The review screen, used by its labels as a person would use it.

use std::fs;
use std::process::Command;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2};
use talkon::app::review::Review;
use talkon::app::{Desk, Offscreen, Shell};
use talkon::record::{Trace, story};
use talkon::render::{Gpu, Quality};
use talkon::replay::{Replay, Verdict};
use talkon::run::Input;
use talkon::seat::{Command as Order, Occupant};

use super::{BY_HAND, Flight, Flown, at, convoy};

struct User {
    window: Offscreen,
    shell: Shell,
}

impl User {
    fn reviewing(flown: &Flown) -> Self {
        let window = Offscreen::new(Gpu::headless(Some(Quality::Low)).unwrap(), [1280, 720]);
        let mut user = Self { window, shell: Shell::new(Desk::default(), None) };
        user.shell.review(Review::open(&flown.folder()).unwrap());
        user.frames(3, 0.0);
        user
    }

    fn frames(&mut self, count: u32, elapsed_s: f64) {
        (0..count).for_each(|_| self.window.frame(&mut self.shell, elapsed_s, Vec::new()));
    }

    fn send(&mut self, events: Vec<Event>) {
        self.window.frame(&mut self.shell, 0.05, events);
        self.frames(1, 0.0);
    }

    fn sees(&self, words: &str) -> bool {
        self.window.texts().any(|(text, _)| text.contains(words))
    }

    /// Of the text that is exactly this, or else of one that starts so.
    #[track_caller]
    fn place(&self, start: &str) -> Rect {
        let found = self.window.texts().filter(|(text, _)| text.starts_with(start));
        let all = || self.window.texts().map(|(text, _)| text).collect::<Vec<_>>();
        found
            .min_by_key(|(text, _)| text.len())
            .unwrap_or_else(|| panic!("no `{start}` in {:?}", all()))
            .1
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
        };
        for events in [button(from, true), vec![Event::PointerMoved(to)], button(to, false)] {
            self.window.frame(&mut self.shell, 0.0, events);
        }
        self.window.frame(&mut self.shell, 0.0, vec![Event::PointerGone]);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        let middle = self.place(label).center();
        self.drag(middle, middle);
    }

    fn scrub_to(&mut self, fraction: f32) {
        let ruler = self.place("0:00");
        let along =
            |fraction| pos2(egui::lerp(ruler.left() - 4.0..=1272.0, fraction), ruler.center().y);
        self.drag(along(0.5), along(fraction));
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let modifiers = Modifiers::NONE;
        self.send(vec![Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }]);
    }

    fn tap(&mut self, key: Key) {
        self.key(key, true);
        self.key(key, false);
    }

    /// As the clock on the screen shows it.
    fn time_s(&self) -> f64 {
        let clock = self.window.texts().find(|(text, _)| text.contains(" / ")).unwrap().0;
        let (minutes, seconds) = clock.split_once(" / ").unwrap().0.trim().split_once(':').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        for _ in 0..1200 {
            if self.sees(words) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
            self.frames(1, 0.0);
        }
        self.place(words);
    }
}

#[test]
fn scrubbing_stepping_playing_backwards_and_jumping_move_the_clock() {
    let flown = convoy();
    let mut user = User::reviewing(&flown);
    user.scrub_to(0.25);
    let scrubbed_s = user.time_s();
    assert!((scrubbed_s - 75.0).abs() < 1.0, "{scrubbed_s}");
    user.click("Step");
    user.tap(Key::ArrowRight);
    assert!((0.15..0.35).contains(&(user.time_s() - scrubbed_s)));
    user.click("Reverse");
    user.frames(4, 0.5);
    user.click("Pause");
    assert!((user.time_s() - (scrubbed_s - 1.8)).abs() < 0.2, "{}", user.time_s());

    let trace = flown.open();
    let now_s = user.time_s() + 0.1;
    let next = trace.events.iter().find(|one| one.is_for_transcript() && one.t > now_s).unwrap();
    user.tap(Key::ArrowRight);
    user.click("Next event");
    assert!((user.time_s() - next.t).abs() < 0.11);

    let tabs = user.place("Why").y_range();
    let radio =
        user.window.texts().find(|(text, at)| *text == "Radio" && tabs.contains(at.center().y));
    let radio = radio.unwrap().1.center();
    user.drag(radio, radio);
    for (speakers, has_ours) in [("Red", false), ("Ours", true)] {
        user.click(speakers);
        assert_eq!(user.sees("Anvil, Talon 1"), has_ours);
    }
    user.click("Search");
    user.send(vec![Event::Text("CLEARED hot".into())]);
    assert!(!user.sees("read-back"));
    let clearance = story::attacks(&trace)[0].clearance.unwrap().0;
    user.click(&clearance.words());
    assert!((user.time_s() - clearance.t).abs() < 0.11);
}

#[test]
fn asking_why_not_gives_the_conditions_of_that_instant() {
    let flown = convoy();
    let (mut user, trace) = (User::reviewing(&flown), flown.open());
    user.scrub_to(0.3);
    user.tap(Key::ArrowRight);
    let reasoning = trace.reasons(0, at(user.time_s())).unwrap().reasoning.unwrap();
    assert!(user.sees("Talon 1 is ") && !user.sees("Own situation"));
    user.click("Every contact and affordance");
    let others =
        reasoning.contacts.iter().filter(|one| Some(&one.contact) != reasoning.towards.as_ref());
    let listed = others.filter(|one| user.sees(&one.contact));
    let contact = listed.min_by_key(|one| user.place(&one.contact).top() as i32).unwrap();
    user.click(&contact.contact);
    let attack = contact.options.blocked.iter().find(|one| one.affordance == "attack").unwrap();
    user.place(&format!("not attack: {}", attack.details.join("; ")));
    user.place(&contact.contact.to_uppercase());
    user.place("In truth ");

    user.click("Talon 1");
    user.click("Ironwood 1");
    user.wait_for("Intention: drive route");
}

#[test]
fn every_view_and_panel_draws_at_both_ends_of_a_run() {
    let flown = Flight::on_the_plateau(30, BY_HAND).finish();
    let (mut user, mut pictures) = (User::reviewing(&flown), Vec::new());
    for view in ["Truth and belief", "Chase", "Orbit", "Bomb", "JTAC", "Cockpit", "FLIR", "Map"] {
        user.click(view);
        let picture = user.window.image().unwrap();
        let middle: Vec<_> = (60..400).map(|row| picture.pixel(440, row)).collect();
        assert!(!pictures.contains(&middle), "{view}");
        pictures.push(middle);
    }
    user.tap(Key::End);
    for panel in ["Events", "Plots", "Kneeboard", "Forks", "Compare", "By hand"] {
        user.click(panel);
    }
    user.wait_for("The person left the agent's course");
    user.click("The person released");
    assert_eq!(user.time_s(), 10.0);
}

#[test]
fn a_bookmark_is_saved_as_it_is_typed() {
    let flown = Flight::on_the_plateau(10, "").finish();
    let mut user = User::reviewing(&flown);
    user.tap(Key::End);
    user.click("Bookmarks");
    user.click("Bookmark this moment");
    user.send(vec![Event::Text("Late, again".into())]);
    user.tap(Key::Home);
    assert_eq!(user.time_s(), 10.0, "keys belong to the note while it is being typed");

    let mut later = User::reviewing(&flown);
    later.click("Bookmarks");
    later.place("Late, again");
    later.click("0:10");
    assert_eq!(later.time_s(), 10.0);
}

#[test]
fn flying_from_here_with_stick_keys_and_radio_makes_a_branch_that_verifies() {
    let flown = Flight::on_the_plateau(60, "").finish();
    let mut user = User::reviewing(&flown);
    user.scrub_to(0.2);
    let from_s = user.time_s();
    user.click("Fly from here");
    // Its size is measured in the frame before it is first seen.
    user.frames(1, 0.0);
    assert!(user.sees("Restoring the world at 0:1") || user.shell.session().is_some());
    while user.shell.session().is_none() {
        assert!(!user.sees("Dismiss"));
        user.frames(1, 0.0);
    }
    let session = user.shell.session().unwrap();
    assert!((session.run().tick().seconds() - from_s).abs() < 0.11);
    assert_eq!(session.occupant(), Occupant::Human);
    assert!(session.paused);

    user.tap(Key::P);
    user.key(Key::ArrowLeft, true);
    user.frames(3, 0.4);
    user.key(Key::ArrowLeft, false);
    for key in [Key::M, Key::R, Key::Enter, Key::H] {
        user.tap(key);
    }
    user.frames(3, 0.4);

    let branch = Trace::open(&user.shell.close().remove(0).folder).unwrap();
    assert_eq!(branch.parent.unwrap().folder, "run");
    let recipe = branch.recording.recipe().unwrap();
    let inputs: Vec<_> = recipe.journal.entries().iter().map(|entry| entry.input.clone()).collect();
    let gave = |is: fn(&Order) -> bool| {
        inputs.iter().any(|input| matches!(input, Input::Command { command, .. } if is(command)))
    };
    assert!(gave(|order| matches!(order, Order::Stick { roll, .. } if roll.value() < 0.0)));
    assert!(gave(|order| matches!(order, Order::MasterArm(_))), "{inputs:?}");
    assert!(gave(|order| matches!(order, Order::Transmit { .. })), "{inputs:?}");
    assert_eq!(branch.events.iter().filter(|event| event.kind() == "handover").count(), 2);
    assert!(matches!(Replay::new(&branch.recording).unwrap().verify(), Verdict::Matches { .. }));
}

#[test]
fn forks_are_tallied_and_one_opens_beside_the_run() {
    let flown = Flight::on_the_plateau(30, BY_HAND).finish();
    let mut user = User::reviewing(&flown);
    user.scrub_to(0.25);
    user.click("Forks");
    user.click("Fork from here");
    user.wait_for("20 OF 20 FLOWN");
    user.place("20 of 20 fail");
    user.click("Open fork 2");
    user.wait_for("B: Talon 1 is handed to the agent");
    assert!((user.time_s() - 7.5).abs() < 0.3);
    user.click("Chase");
    user.click("Show one run");
    user.click("run-from-7s");
    user.place("THEY FIRST PART");
}

#[test]
fn screenshots_need_no_display_and_replace_nothing_unasked() {
    let flown = Flight::on_the_plateau(10, "").finish();
    let shoot = |options: &str| {
        let mut talkon = Command::new(env!("CARGO_BIN_EXE_talkon"));
        talkon.current_dir(flown.folder()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        talkon.args(["screenshot", ".", "--width", "640", "--height", "360"]);
        let output =
            talkon.env_remove("XDG_RUNTIME_DIR").args(options.split(' ')).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(errors.contains("error"), !output.status.success(), "{errors}");
        output.status.code().unwrap()
    };
    let mut pictures = std::collections::BTreeSet::new();
    for view in ["cockpit", "chase", "flir", "map"] {
        assert_eq!(shoot(&format!("--at 5 --view {view} --to {view}.png")), 0);
        pictures.insert(fs::read(flown.folder().join(format!("{view}.png"))).unwrap());
    }
    assert!(pictures.len() == 4 && pictures.iter().all(|bytes| bytes.starts_with(b"\x89PNG")));
    for bad in ["--at 5 --to map.png", "--at 11 --to late.png", "--at 5 --to picture.jpg"] {
        assert_eq!(shoot(bad), 2, "{bad}");
    }
}

#[test]
fn a_chain_shows_truth_beside_belief_and_is_flown_without_a_link_or_from_before_it() {
    let overrides = ["people.error=none", "duration_s=330"].map(String::from);
    let mission = talkon::mission::load("own-grid", &overrides).unwrap();
    let script = r#"{"t": 1, "seat": "Anvil", "error": "own_position"}"#;
    let flown = Flight::new(&mission, script).finish();
    let mut user = User::reviewing(&flown);
    for words in ["Anvil was lost to", "Anvil gives its own position", "Belief", "Truth"] {
        user.place(words);
    }
    user.click("Without it");
    user.wait_for("B: run-from-");
    assert!(user.sees("success"));
    user.click("Errors");
    user.click("Fly from just before");
    while user.shell.session().is_none() {
        assert!(!user.sees("Dismiss"));
        user.frames(1, 0.0);
    }
    let error_s = story::chains(&flown.open())[0].links[0].t;
    let before_s = error_s - user.shell.session().unwrap().run().tick().seconds();
    assert!((4.0..6.0).contains(&before_s), "{before_s}");
}
