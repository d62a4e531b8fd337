//! The cockpit's own screens, keypad and levers, and the head that looks at them.

use std::net::UdpSocket;

use egui::pos2;
use talkon::app::settings::Settings;
use talkon::geo::{Vec2, mgrs};
use talkon::render::Quality;
use talkon::seat::{Axis, Command, FlirField};

use super::Screen;
use crate::gui::rig::session;

fn in_control() -> Screen {
    let mut screen = Screen::new(Some("convoy"), [1280, 720]);
    screen.press("H");
    screen
}

impl Screen {
    fn field(&mut self) -> FlirField {
        self.session().percept().cockpit.unwrap().flir.field
    }

    /// Other instruments have digits too.
    fn type_on_keypad(&mut self, keys: &[&str]) {
        for key in keys {
            let on_keypad = |(text, place): &(&str, egui::Rect)| {
                text == key
                    && (530.0..750.0).contains(&place.center().x)
                    && (480.0..610.0).contains(&place.center().y)
            };
            let (_, place) = self.window.texts().find(on_keypad).unwrap();
            self.click_at(place.center());
        }
    }

    fn track_head(&mut self, packet: &[f64]) {
        let port = self.shell.desk.tracker.as_ref().unwrap().port().unwrap();
        let bytes = Vec::from_iter(packet.iter().flat_map(|it| it.to_le_bytes()));
        UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&bytes, ("127.0.0.1", port)).unwrap();
        self.send(Vec::new());
    }

    /// Of the HUD's angle of attack.
    fn hud_x(&mut self) -> f32 {
        self.window.find("\u{3b1} ").unwrap().x
    }
}

#[test]
fn a_screens_buttons_work_the_aircraft_and_choose_its_page() {
    let mut screen = Screen::new(Some("convoy"), [1280, 720]);
    screen.click("FOV");
    screen.shows("The agent has control");
    screen.press("H");
    assert_eq!(screen.field(), FlirField::Wide);
    screen.click("FOV");
    assert_eq!(screen.field(), FlirField::Medium);
    screen.click("POL");
    screen.shows("BHOT");
    screen.click("RADAR");
    screen.shows("SWEEP");
    assert!(screen.window.find("BHOT").is_none());
    screen.click("GEAR");
    assert!(screen.session().percept().cockpit.unwrap().flight.levers.gear_down);
}

#[test]
fn the_keypad_sets_codes_and_grids_and_names_a_mistake() {
    let mut screen = in_control();
    screen.type_on_keypad(&["1", "5", "1", "9", "BOMB"]);
    screen.shows("1519 is not a laser code");
    screen.type_on_keypad(&["DEL", "2", "BOMB", "1", "2", "3", "LOOK"]);
    screen.shows("A grid has 6, 8 or 10 digits, and this has 3.");
    assert_eq!(screen.session().percept().cockpit.unwrap().stores.bomb_code.to_string(), "1512");

    // It lies in the next 100 km square to the jet's own.
    let setup = screen.session().run().setup().clone();
    let place_m = setup.terrain.on_ground(Vec2::new(-1597.0, 4631.0));
    let [grid, own] = [place_m, screen.session().percept().own.position_m]
        .map(|it| mgrs::grid(setup.map.lat_lon(it.xy()), 8).unwrap());
    assert_ne!(grid[..5], own[..5]);
    let digits = Vec::from_iter(grid[5..].split("").filter(|it| !it.is_empty()));
    screen.type_on_keypad(&[&["CLR"], &digits[..], &["COORD"]].concat());
    let entered_m = screen.session().percept().cockpit.unwrap().stores.coordinates_m.unwrap();
    assert!((entered_m - place_m).norm() < 10.0, "{entered_m}");
}

#[test]
fn a_screen_is_leant_in_to_and_lifted_out() {
    let mut screen = in_control();
    let width = |screen: &Screen| {
        screen.window.find("WHOT").unwrap().x - screen.window.find("WIDE").unwrap().x
    };
    let on_panel = width(&screen);
    screen.press("O");
    screen.window.frame(&mut screen.shell, 0.5, Vec::new());
    assert!(width(&screen) > 2.0 * on_panel, "{} against {on_panel}", width(&screen));
    screen.press("Home");
    screen.click("LIFT");
    screen.shows("LIFTED OUT");
    assert!(width(&screen) > on_panel);
    screen.press("Shift+Tab");
    assert!(screen.window.find("LIFTED OUT").is_none());
}

#[test]
fn a_tracker_packet_turns_the_head_and_buttons_are_clicked_where_they_are_then_seen() {
    let mut screen = in_control();
    assert!(screen.shell.desk.tracker.is_none(), "nothing listens unless it is asked to");
    let settings = Settings { head_tracking: true, head_tracking_port: 0, ..Settings::default() };
    screen.shell.desk.apply(settings).unwrap();
    let (ahead_x, button) = (screen.hud_x(), screen.window.find("FOV").unwrap());
    for damaged in
        [&[0.0, 0.0, 0.0, 20.0, 0.0][..], &[0.0, 0.0, 0.0, 20.0, f64::NAN, 0.0], &[20.0; 7]]
    {
        screen.track_head(damaged);
        assert!((screen.hud_x() - ahead_x).abs() < 8.0);
    }
    screen.track_head(&[0.0, 0.0, 0.0, -20.0, 0.0, 0.0]);
    assert!(screen.hud_x() > ahead_x + 200.0, "a look to the left moves the HUD to the right");
    screen.click_at(button);
    assert_eq!(screen.field(), FlirField::Wide, "it is no longer there");
    screen.click_at(pos2(463.0, 654.0));
    assert_eq!(screen.field(), FlirField::Medium);
    screen.window.frame(&mut screen.shell, 1.5, Vec::new());
    assert!((screen.hud_x() - ahead_x).abs() < 8.0, "with no packets it comes back");
}

#[test]
fn a_setting_is_saved_as_it_is_changed_and_a_bad_one_is_named() {
    let mut screen = in_control();
    screen.press("Escape");
    screen.click("Settings");
    screen.click("Full screen");
    screen.click("Ultra");
    let path = screen.folder.path().join("settings.toml");
    let saved = Settings::load(&path).unwrap();
    assert!(saved.full_screen && saved.quality.is_some() && saved == screen.shell.desk.settings);
    screen.click("Done");
    let narrow_x = screen.hud_x();
    screen.shell.desk.settings.field_of_view_deg = 80.0;
    screen.send(Vec::new());
    assert!(screen.hud_x() > narrow_x + 40.0);

    std::fs::write(&path, "field_of_view_deg = 400").unwrap();
    assert!(Settings::load(&path).unwrap_err().to_string().contains("runs from 35 to 80"));
}

#[test]
fn a_tank_has_a_map_and_no_other_page() {
    let mut screen = Screen::new(Some("convoy"), [1280, 720]);
    let tank = screen.session().run().setup().actor_named("Sabre 1").unwrap();
    screen.session().move_to(tank);
    screen.press("Tab");
    screen.shows("0 KM/H");
    assert!(["RADAR", "STORE", "NO STORES"].iter().all(|it| screen.window.find(it).is_none()));
}

#[test]
fn sight_narrows_in_a_hard_turn_and_comes_back() {
    let mut screen = Screen::of(
        Some(session("convoy", &["flights.Talon.speed_kt=520"])),
        [640, 400],
        Quality::Low,
    );
    screen.press("H");
    let edge = |screen: &Screen| screen.image().pixel(20, 170)[2];
    let clear = edge(&screen);
    let mut fly = |pitch: f64, frames: u32| {
        let pitch = Axis::clamped(pitch);
        screen.session().click(Command::Stick { pitch, roll: Default::default() });
        (0..frames).for_each(|_| screen.window.frame(&mut screen.shell, 0.5, Vec::new()));
        edge(&screen)
    };
    let (strained, rested) = (fly(1.0, 8), fly(0.0, 24));
    assert!(strained < clear / 2 && rested > clear / 2, "{clear}, {strained}, {rested}");
}
