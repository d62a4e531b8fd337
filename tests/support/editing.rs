//! Works the mission editor with clicks and keys, with no display.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use talkon::app::edit::Edit;
use talkon::app::{Desk, Offscreen, Shell};
use talkon::drive::Driver;
use talkon::geo::{LatLon, Seed};
use talkon::mission;
use talkon::render::{Gpu, Quality};
use talkon::run::{Outcome, Run};

pub struct Editor {
    pub shell: Shell,
    pub window: Offscreen,
}

/// Where the parts of a simple mission go.
pub struct Plan<'a> {
    pub terrain: &'a str,
    pub road: [[f64; 2]; 3],
    pub jtac: [f64; 2],
    pub flight: [f64; 2],
}

impl Editor {
    pub fn open(mission: &Path) -> Self {
        let mut shell = Shell::new(Desk::default(), None);
        shell.edit(Edit::open(mission.to_str()).unwrap());
        let window = Offscreen::new(Gpu::headless(Some(Quality::Low)).unwrap(), [1280, 720]);
        let mut editor = Self { shell, window };
        editor.send(Vec::new());
        editor
    }

    /// A new panel takes two more frames to find its size.
    pub fn send(&mut self, events: Vec<Event>) {
        for events in [events, Vec::new(), Vec::new()] {
            self.window.frame(&mut self.shell, 0.3, events);
        }
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send(vec![event(true), event(false)]);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.window.frame(&mut self.shell, 0.01, vec![Event::PointerMoved(at)]);
        self.send(vec![button(at, true), button(at, false)]);
    }

    #[track_caller]
    pub fn find(&self, words: &str) -> Pos2 {
        let found = self.window.find(words);
        found.unwrap_or_else(|| panic!("`{words}` is not shown"))
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.find(words));
    }

    pub fn on_map(&mut self, [lat_deg, lon_deg]: [f64; 2]) -> Pos2 {
        self.shell.editor().unwrap().point_on_screen(LatLon::new(lat_deg, lon_deg)).unwrap()
    }

    pub fn click_map(&mut self, place: [f64; 2]) {
        let at = self.on_map(place);
        self.click_at(at);
    }

    pub fn type_over(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, Key::A);
        self.send(vec![Event::Text(text.into())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// The field is to the right of its label.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click_at(self.find(label) + vec2(170.0, 0.0));
        self.type_over(text);
    }

    /// From an empty map, by the steps that the editor itself suggests.
    pub fn build_save_and_win(plan: &Plan) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        let mut editor = Self::open(&path);
        editor.fill("Terrain", plan.terrain);
        editor.find("Add a group");
        editor.click("Group");
        editor.click_map(plan.road[0]);
        editor.click("Find a way");
        plan.road[1..].iter().for_each(|&place| editor.click_map(place));
        editor.press(Modifiers::NONE, Key::Escape);
        for (tool, place) in [("JTAC", plan.jtac), ("Flight", plan.flight)] {
            editor.click(tool);
            editor.click_map(place);
        }
        editor.click("Objective");
        editor.fill("Losses", "2");
        editor.find("Ready to fly");
        editor.click("Save");

        let setup = mission::load(path.to_str().unwrap(), &[]).unwrap().setup;
        assert!(setup.roads_m[0].len() > plan.road.len());
        let summary = Driver::new(Run::new(setup, Seed(1))).fly();
        assert_eq!(summary.outcome, Outcome::Success, "{}", summary.reason);
    }
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
