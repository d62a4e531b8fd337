//! A session with keys and made-up devices, and no picture.

use egui::{Event, Modifiers};
use talkon::app::fly::Session;
use talkon::drive::Driver;
use talkon::geo::{Seed, Vec3};
use talkon::input::{Action, Chord, Controller, Device, DeviceAxis, Intent, Keyboard, Switch};
use talkon::record::{Earlier, RunFolder};
use talkon::run::Run;
use talkon::seat::{Cockpit, FlightData};
use tempfile::TempDir;

pub const FRAME_S: f64 = 0.05;

pub fn session(mission: &str, overrides: &[&str]) -> (Session, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (session_in(mission, overrides, folder.path()), folder)
}

pub fn session_in(mission: &str, overrides: &[&str], folder: &std::path::Path) -> Session {
    let overrides: Vec<String> = overrides.iter().map(|one| one.to_string()).collect();
    let mission = talkon::mission::load(mission, &overrides).unwrap();
    let driver = Driver::new(Run::new(mission.setup, Seed(1)))
        .recorded(RunFolder::claim(folder, Earlier::Keep).unwrap(), &mission.sources)
        .unwrap();
    Session::new(driver, folder.into())
}

pub fn key(chord: Chord, pressed: bool) -> Event {
    let modifiers = Modifiers { shift: chord.shift, ..Modifiers::NONE };
    Event::Key { key: chord.key, physical_key: None, pressed, repeat: false, modifiers }
}

pub fn tap(name: &str) -> Vec<Event> {
    let chord = Chord::try_from(name.to_string()).unwrap();
    vec![key(chord, true), key(chord, false)]
}

/// Codes from 16 are hats.
pub fn device(name: &str, axes: &[(u32, f64)], buttons: usize) -> Device {
    let axis = |&(code, value)| DeviceAxis { code, value: Some(value), hat: code >= 16 };
    Device::new(name, axes.iter().map(axis).collect(), buttons)
}

pub fn stick(name: &str, buttons: usize) -> Device {
    device(name, &[(0, 0.0), (1, 0.0), (16, 0.0), (17, 0.0)], buttons)
}

pub struct Rig {
    pub session: Session,
    pub folder: TempDir,
    pub controller: Controller,
    pub devices: Vec<Device>,
    pub gaze: Vec3,
    keyboard: Keyboard,
}

impl Rig {
    pub fn new(mission: &str, overrides: &[&str], devices: Vec<Device>) -> Self {
        let (session, folder) = session(mission, overrides);
        let (controller, keyboard) = Default::default();
        Self { session, folder, controller, devices, gaze: Vec3::y(), keyboard }
    }

    pub fn frame(&mut self, events: &[Event]) -> Intent {
        self.keyboard.read(events);
        let intent = self.controller.read(&self.devices, &self.keyboard, FRAME_S);
        self.devices.iter_mut().for_each(Device::begin_frame);
        self.session.work(&intent, self.gaze);
        self.session.advance(FRAME_S);
        intent
    }

    pub fn wait(&mut self, time_s: f64) {
        (0..(time_s / FRAME_S).round() as u32).for_each(|_| _ = self.frame(&[]));
    }

    /// With a device's button if one is bound to it, and otherwise with its key.
    pub fn press(&mut self, action: Action) {
        let Some((device, on, shifted)) = self.button_for(action) else {
            return self.hold(action, 0.0);
        };
        let shift = self.button_for(Action::Shift).filter(|_| shifted);
        for down in [true, false] {
            shift.iter().for_each(|&(device, on, _)| self.devices[device].set(on, down));
            self.devices[device].set(on, down);
            self.frame(&[]);
        }
    }

    pub fn hold(&mut self, action: Action, time_s: f64) {
        let chord = self.controller.bindings().keys(action)[0];
        self.frame(&[key(chord, true)]);
        self.wait(time_s);
        self.frame(&[key(chord, false)]);
    }

    pub fn cockpit(&self) -> Cockpit<'_> {
        self.session.percept().cockpit.unwrap()
    }

    pub fn flight(&self) -> FlightData {
        self.cockpit().flight
    }

    pub fn time_s(&self) -> f64 {
        self.session.run().tick().seconds()
    }

    fn button_for(&self, action: Action) -> Option<(usize, Switch, bool)> {
        self.devices.iter().enumerate().find_map(|(index, device)| {
            let profile = self.controller.bindings().profile(device);
            let button = profile.buttons.iter().find(|button| button.action == action)?;
            Some((index, button.on, button.shifted))
        })
    }
}
