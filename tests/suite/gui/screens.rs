//! Whole screens, worked with keys and clicks and drawn with no display.

mod cockpit;
mod flights;
mod studies;

use egui::{Event, Modifiers, PointerButton};
use talkon::app::fly::Session;
use talkon::app::{Desk, Offscreen, Shell};
use talkon::input::{Action, Bindings, Joysticks, Role};
use talkon::render::{Gpu, Image, Quality};
use tempfile::TempDir;

use super::rig::{device, session, stick, tap};

struct Screen {
    shell: Shell,
    window: Offscreen,
    folder: TempDir,
}

impl Screen {
    /// At the start screen, if there is no mission.
    fn new(mission: Option<&str>, size_px: [u32; 2]) -> Self {
        Self::with_preset(mission, size_px, Quality::Low)
    }

    fn with_preset(mission: Option<&str>, size_px: [u32; 2], quality: Quality) -> Self {
        Self::of(mission.map(|name| session(name, &[])), size_px, quality)
    }

    fn of(flight: Option<(Session, TempDir)>, size_px: [u32; 2], quality: Quality) -> Self {
        let (session, folder) = flight.unzip();
        let folder = folder.unwrap_or_else(|| tempfile::tempdir().unwrap());
        let [bindings_path, settings_path] =
            ["controls.toml", "settings.toml"].map(|name| Some(folder.path().join(name)));
        let desk = Desk { bindings_path, settings_path, ..Desk::default() };
        let window = Offscreen::new(Gpu::headless(Some(quality)).unwrap(), size_px);
        let mut screen = Self { shell: Shell::new(desk, session), window, folder };
        screen.send(Vec::new());
        screen
    }

    /// A new panel takes two more frames to find its size.
    fn send(&mut self, events: Vec<Event>) {
        for events in [events, Vec::new(), Vec::new()] {
            self.window.frame(&mut self.shell, 0.01, events);
        }
    }

    fn press(&mut self, key: &str) {
        self.send(tap(key));
    }

    fn click(&mut self, words: &str) {
        let pos = self.window.find(words).unwrap_or_else(|| panic!("`{words}` is not shown"));
        self.click_at(pos);
    }

    fn session(&mut self) -> &mut Session {
        self.shell.session().unwrap()
    }

    fn click_at(&mut self, pos: egui::Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.window.frame(&mut self.shell, 0.01, vec![Event::PointerMoved(pos)]);
        self.send(vec![button(true), button(false)]);
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        assert!(self.window.find(words).is_some(), "`{words}` is not shown");
    }

    fn image(&self) -> Image {
        self.window.image().unwrap()
    }
}

#[test]
fn the_hud_horizon_is_level_with_the_eye() {
    let mut screen = Screen::new(Some("convoy"), [1280, 720]);
    screen.press("P");
    let pitch_rad = screen.shell.session().unwrap().percept().cockpit.unwrap().flight.pitch_rad;
    // The view is 54 degrees high and looks 9.5 degrees below the nose.
    let below_centre = (pitch_rad - 9.5f64.to_radians()).tan() / 27f64.to_radians().tan();
    let image = screen.image();
    let is_green = |[red, green, blue, _]: [u8; 4]| green > 190 && red < 140 && blue < 170;
    let green_in =
        |row: usize| (550..730).filter(|&column| is_green(image.pixel(column, row))).count();
    let horizon = (100..500).max_by_key(|&row| green_in(row)).unwrap();
    assert!((horizon as f64 - 360.0 * (1.0 + below_centre)).abs() < 2.0, "row {horizon}");
}

#[test]
fn the_high_preset_smooths_the_edge_of_the_glare_shield() {
    let [low, high] = [Quality::Low, Quality::High].map(|quality| {
        let image = Screen::with_preset(Some("convoy"), [1280, 720], quality).image();
        // The glare shield slopes down to the left here, and is far darker than the land behind it.
        let is_between = |column, row| {
            let [above, here, below] =
                [row - 2, row, row + 2].map(|row| i32::from(image.pixel(column, row)[1]));
            above - below > 60 && above - here > 15 && here - below > 15
        };
        (20..110).filter(|&column| (400..480).any(|row| is_between(column, row))).count()
    });
    assert!(low < 10 && high > 30, "columns with a blended pixel: {low} and {high}");
}

#[test]
fn the_world_is_left_undrawn_only_where_a_screen_covers_it() {
    let mut screen = Screen::new(Some("convoy"), [640, 400]);
    for key in ["F2", "F3", "F7", "F2", "Shift+H", "F3", "F5"] {
        screen.press(key);
        let image = screen.image();
        let black = image.pixels.iter().filter(|pixel| pixel[..3] == [0; 3]).count();
        assert!(black < 500, "{black} black pixels after {key}");
    }
}

#[test]
fn a_tall_window_leaves_room_for_the_prompt() {
    let screen = Screen::new(Some("range"), [700, 880]);
    let (_, place) =
        screen.window.texts().find(|(words, _)| words.starts_with("The lesson is yours")).unwrap();
    assert!(place.width() > 400.0, "{place}");
}

#[test]
fn every_view_page_and_seat_draws_in_a_small_window() {
    let mut screen = Screen::new(Some("convoy"), [640, 400]);
    screen.press("P");
    let tour = [
        ("F2", "AGENT HAS CONTROL"),
        ("Space", "The agent has control"),
        ("H", "YOU HAVE CONTROL"),
        ("Tab", "\u{b1}"),
        ("Tab", "CODE 1688"),
        ("R", "Say again"),
        ("Escape", "ADVICE"),
        ("F3", "TALON 1 CHASE"),
        ("F4", "TALON 1 ORBIT"),
        ("F4", "ANVIL ORBIT"),
        ("F5", "WHOT"),
        ("Shift+B", "BHOT"),
        ("F6", "TALON 1 BOMB"),
        ("F7", "TALON 1 JTAC"),
        ("F8", "Juno"),
        ("F9", "Affordance arcs"),
        ("Shift+H", "L SAFE 1511"),
        ("F1", "Take or give back control"),
    ];
    for (key, words) in tour {
        screen.press(key);
        screen.shows(words);
    }
    screen.press("Escape");
    screen.press("Escape");
    screen.click("Ironwood 1, tank");
    screen.shows("IRONWOOD 1");
    screen.press("Escape");
    screen.click("End the flight");
    screen.shows("LAST FLIGHT");
    assert!(screen.folder.path().join("summary.json").is_file());
}

#[test]
fn the_range_teaches_each_step_and_unplugging_shows_a_warning() {
    let mut screen = Screen::new(Some("range"), [640, 400]);
    screen.shows("Take control");
    screen.shell.desk.joysticks = Joysticks::still(vec![stick("Stick", 12)]);
    screen.press("H");
    screen.shows("The JTAC controls the attack");
    screen.shell.desk.joysticks = Joysticks::default();
    screen.send(Vec::new());
    screen.shows("Stick was unplugged");
}

#[test]
fn a_control_is_bound_by_moving_it_and_is_saved() {
    let mut screen = Screen::new(None, [1280, 720]);
    let pedals = |position| device("Pedals", &[(0, -1.0), (1, position), (5, 0.0)], 0);
    screen.shell.desk.joysticks = Joysticks::still(vec![pedals(1.0)]);
    screen.send(Vec::new());
    screen.click("Controls");
    screen.click("Bind");
    screen.shows("Pitch: pull the stick back");
    screen.shell.desk.joysticks = Joysticks::still(vec![pedals(-0.2)]);
    screen.send(Vec::new());
    screen.click("Weapons");
    screen.click("Bind");
    screen.press("Escape");
    screen.click("Bind");
    screen.press("Shift+Z");
    for (answer, gear_keys) in [("Leave it", 1), ("Take it", 0)] {
        screen.click("Bind");
        screen.press("G");
        screen.shows("That is in use. It would take G from \"Gear\".");
        screen.click(answer);
        assert_eq!(screen.shell.desk.controller.bindings().keys(Action::Gear).len(), gear_keys);
    }
    screen.click("Bind");
    screen.press("Shift+Z");

    let saved = Bindings::load(&screen.folder.path().join("controls.toml")).unwrap();
    let pitch =
        *saved.profile(&pedals(0.0)).axes.iter().find(|one| one.role == Role::Pitch).unwrap();
    assert_eq!((pitch.axis, pitch.invert), (1, true));
    assert_eq!(saved.keys(Action::MasterArm)[0].to_string(), "Shift+Z");
    screen.press("Escape");
    screen.shows("MISSIONS");
}
