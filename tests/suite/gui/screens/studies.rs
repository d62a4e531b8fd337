//! The study screen, from the start screen to a run's debrief.

use std::fs;
use std::time::{Duration, Instant};

use egui::{Event, Modifiers, PointerButton, pos2};

use super::Screen;

const STUDY: &str = "mission = 'range'\nreplications = 5\n[set]\nduration_s = 8\n\
    [factors]\nweather.wind_kt = [0, 20]";

impl Screen {
    fn await_words(&mut self, words: &str) {
        let deadline = Instant::now() + Duration::from_secs(300);
        while self.window.find(words).is_none() {
            assert!(Instant::now() < deadline, "`{words}` never came");
            std::thread::sleep(Duration::from_millis(200));
            self.send(Vec::new());
        }
    }

    fn type_over(&mut self, shown: &str, words: &str) {
        self.click(shown);
        let (key, modifiers) = (egui::Key::A, Modifiers::COMMAND);
        self.send(vec![
            Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers },
            Event::Text(words.into()),
        ]);
        self.press("Enter");
    }
}

#[test]
fn a_study_runs_and_a_click_on_a_dot_opens_that_run() {
    let mut screen = Screen::new(None, [1200, 720]);
    let [file, out] = ["s.toml", "out"].map(|name| screen.folder.path().join(name));
    fs::write(&file, STUDY).unwrap();
    screen.click("Studies");
    screen.await_words("Type 2 or type 3 control");
    screen.type_over("A folder under runs/", out.to_str().unwrap());
    screen.type_over("Drop a study", file.to_str().unwrap());
    screen.await_words("0 of 10 runs");
    assert!(!out.exists(), "looking writes nothing");
    screen.click("Run the study");
    screen.await_words("The report is");
    screen.shows("wind_kt 0 to 20");
    screen.await_words("No difference in success is clear");

    // No run had time for a kill, and the first replication's dot is in the middle of its group.
    let [never, title] = ["never", "Cell 2:"].map(|words| screen.window.find(words).unwrap());
    let pos = pos2(never.x, title.y + 7.0);
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    screen.send(vec![Event::PointerMoved(pos)]);
    screen.send(
        [true, false]
            .map(|pressed| Event::PointerButton { pos, button, pressed, modifiers })
            .into(),
    );
    screen.await_words("Range");
    let summary =
        fs::read_to_string(out.join("replays/cell-2-replication-1/summary.json")).unwrap();
    let summary: serde_json::Value = summary.parse().unwrap();
    let table = fs::read_to_string(out.join("runs.csv")).unwrap();
    let row = table.lines().find(|line| line.starts_with("2,1,")).unwrap();
    assert!(row.contains(summary["digest"].as_str().unwrap()));

    assert!(screen.window.find("Cell 2:").is_none());
    screen.click("Back");
    screen.shows("10 of 10 runs");
}
