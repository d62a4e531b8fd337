//! The start screen: the missions, and a briefing over a view of the one that is chosen.

use std::path::Path;

use egui::{Align2, Button, DragValue, Grid, Key, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::edit::Edit;
use super::fly::Session;
use super::graphics::{Feed, Graphics, Monitor};
use super::launch::session;
use super::review::{Review, Shelf};
use super::theme::{self, ACCENT, FAINT, caption};
use super::{Desk, Finished};
use crate::displays::{AMBER, RED, feet};
use crate::geo::{Seed, Vec3, bearing_rad, level_direction};
use crate::mission::{self, Mission, Setup};
use crate::problem::Problems;
use crate::render::{Band, Shot, World};
use crate::run::Run;
use crate::scene::{Camera, Scene};
use crate::sim::Frame;

pub enum Choice {
    Fly(Box<Session>),
    Review(Box<Review>),
    Edit(Box<Edit>),
    Studies,
    Controls,
    Settings,
    Quit,
}

struct Preview {
    mission: Mission,
    frame: Frame,
    world: World,
}

pub struct Start {
    /// Bundled names, then any files that have been opened.
    missions: Vec<String>,
    chosen: usize,
    scrolled_to: Option<usize>,
    /// `None` until the chosen mission has been loaded.
    preview: Option<Result<Preview, Problems>>,
    typed_path: String,
    seed: u64,
    shelf: Shelf,
}

impl Start {
    pub fn new() -> Self {
        let missions = mission::BUNDLED.iter().map(|(name, _)| name.to_string()).collect();
        Self {
            missions,
            chosen: 0,
            scrolled_to: None,
            preview: None,
            typed_path: String::new(),
            seed: 1,
            shelf: Shelf::default(),
        }
    }

    /// With a reason why something could not be opened.
    pub fn telling(problems: Problems) -> Self {
        Self { preview: Some(Err(problems)), ..Self::new() }
    }

    /// With this mission file chosen.
    pub fn at(path: &Path) -> Self {
        let mut start = Self::new();
        start.open(&path.to_string_lossy());
        start
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        graphics: &mut Graphics,
        desk: &Desk,
        last: Option<&Finished>,
    ) -> Option<Choice> {
        let preview =
            self.preview.get_or_insert_with(|| load(&self.missions[self.chosen], graphics));
        if let Ok(preview) = preview {
            preview.paint(ui, graphics);
        }
        if let Some(review) = self.shelf.show(ui) {
            return Some(Choice::Review(Box::new(review)));
        }
        let flying = theme::pinned(ui, "briefing", Align2::RIGHT_BOTTOM, [-28.0, -28.0], |ui| {
            theme::dialog().show(ui, |ui| self.briefing(ui)).inner
        });
        let choice = theme::pinned(ui, "missions", Align2::LEFT_TOP, [28.0, 28.0], |ui| {
            theme::dialog().show(ui, |ui| self.menu(ui, desk, last)).inner
        });
        if flying { self.take_off() } else { choice }
    }

    fn menu(&mut self, ui: &mut Ui, desk: &Desk, last: Option<&Finished>) -> Option<Choice> {
        ui.set_width(250.0);
        ui.label(RichText::new("TALKON").size(42.0).extra_letter_spacing(9.0));
        ui.label(RichText::new("Close air support, by hand or by agent").color(FAINT));
        ui.add_space(14.0);
        ui.label(caption("Missions"));
        self.list(ui);
        let field =
            TextEdit::singleline(&mut self.typed_path).hint_text("Drop a file, or type its path");
        if ui.add(field).lost_focus() && !self.typed_path.trim().is_empty() {
            let path = std::mem::take(&mut self.typed_path);
            self.open(path.trim());
        }
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.open(&file.path().to_string_lossy());
        }
        ui.add_space(14.0);
        ui.label(caption("Plugged in"));
        ui.label("Keyboard and mouse");
        desk.joysticks.devices().iter().for_each(|device| _ = ui.label(&device.name));
        last.into_iter().for_each(|last| last_flight(ui, last));
        ui.add_space(14.0);
        let buttons = ["Edit", "Studies", "Controls", "Settings", "Quit"];
        let [edit, studies, controls, settings, quit] =
            ui.horizontal_wrapped(|ui| buttons.map(|one| ui.button(one).clicked())).inner;
        match edit.then(|| Edit::open(Some(&self.missions[self.chosen]))) {
            Some(Ok(edit)) => return Some(Choice::Edit(Box::new(edit))),
            Some(Err(problem)) => self.preview = Some(Err(problem.into())),
            None => {}
        }
        let chosen = studies.then_some(Choice::Studies).or(controls.then_some(Choice::Controls));
        chosen.or(settings.then_some(Choice::Settings)).or(quit.then_some(Choice::Quit))
    }

    fn list(&mut self, ui: &mut Ui) {
        let was = self.chosen;
        ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
            for (index, name) in self.missions.iter().enumerate() {
                let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
                let line = Button::selectable(index == was, RichText::new(stem).size(16.0));
                let line = ui.add(line.right_text("").min_size(vec2(250.0, 26.0)));
                if index == was && self.scrolled_to.replace(was) != Some(was) {
                    line.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
                }
                if line.clicked() {
                    self.chosen = index;
                }
            }
        });
        let [up, down] =
            [Key::ArrowUp, Key::ArrowDown].map(|key| ui.input(|input| input.num_presses(key)));
        self.chosen = (self.chosen + down).saturating_sub(up).min(self.missions.len() - 1);
        self.preview.take_if(|_| self.chosen != was);
    }

    fn open(&mut self, path: &str) {
        self.missions.retain(|listed| listed != path);
        self.missions.push(path.to_string());
        (self.chosen, self.preview) = (self.missions.len() - 1, None);
    }

    /// Returns whether to fly.
    fn briefing(&mut self, ui: &mut Ui) -> bool {
        ui.set_width(500.0);
        let setup = match &self.preview {
            Some(Ok(preview)) => &preview.mission.setup,
            Some(Err(problems)) => {
                ui.label(RichText::new("This mission cannot be flown").heading().color(RED));
                let text = RichText::new(problems.to_string()).monospace();
                ScrollArea::vertical().max_height(400.0).show(ui, |ui| ui.label(text));
                return false;
            }
            None => return false,
        };
        ui.heading(&setup.title);
        ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).show(ui, |ui| {
            setup
                .briefing
                .split("\n\n")
                .for_each(|part| _ = ui.label(part.trim().replace('\n', " ")));
        });
        ui.separator();
        facts(ui, setup);
        ui.add_space(8.0);
        let entered = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter));
        let row = ui.horizontal(|ui| {
            let fly = ui.add(
                Button::new(RichText::new("Fly").size(19.0))
                    .fill(ACCENT)
                    .min_size(vec2(120.0, 34.0)),
            );
            ui.add(DragValue::new(&mut self.seed).prefix("seed "));
            ui.label(RichText::new("The agent flies until you take control.").color(FAINT));
            fly.clicked()
        });
        row.inner || (entered && self.typed_path.is_empty())
    }

    fn take_off(&mut self) -> Option<Choice> {
        let mission = &self.preview.as_ref()?.as_ref().ok()?.mission;
        match session(mission, Seed(self.seed)) {
            Ok(session) => return Some(Choice::Fly(Box::new(session))),
            Err(problem) => self.preview = Some(Err(problem.into())),
        }
        None
    }
}

fn load(name: &str, graphics: &Graphics) -> Result<Preview, Problems> {
    let mission = mission::load(name, &[])?;
    Session::check(&mission.setup)?;
    let frame = Run::new(mission.setup.clone(), Seed(1)).frame();
    Ok(Preview { world: World::new(&graphics.gpu, super::site(&mission.setup)), mission, frame })
}

impl Preview {
    /// Drifts round the first body, which is the lead aircraft if there is one.
    fn paint(&mut self, ui: &Ui, graphics: &mut Graphics) {
        let Some(body) = self.frame.bodies.first() else { return };
        let sway_rad = 0.35 * (0.12 * ui.input(|input| input.time)).sin();
        let out = level_direction(bearing_rad(body.attitude * Vec3::x()) - 0.95 + sway_rad);
        let eye_m = body.position_m + (out + Vec3::z() * 0.3) * 27.0;
        let camera = Camera::looking_at(
            eye_m,
            body.position_m + out.cross(&Vec3::z()) * 3.0 - Vec3::z() * 3.0,
            0.75,
        );
        let scene = Scene::new(self.world.site(), &self.frame);
        let shot = Shot { camera, band: Band::Visible, hidden_body: None };
        let feed = Feed::new(Monitor::World, &scene, shot, ui.max_rect());
        graphics.show(ui.painter(), &mut self.world, &feed);
    }
}

fn facts(ui: &mut Ui, setup: &Setup) {
    let pilots = setup.actors.iter().filter_map(|actor| Some((&actor.brief, actor.brief.pilot()?)));
    let flights = pilots
        .filter(|(brief, pilot)| pilot.members.first() == Some(&brief.callsign))
        .map(|(brief, pilot)| {
            let controller =
                pilot.controller.as_ref().map(|jtac| format!(", controlled by {}", jtac.name));
            format!(
                "{}, {} {}{}",
                brief.unit.group,
                pilot.members.len(),
                pilot.aircraft,
                controller.unwrap_or_default()
            )
        });
    let weather = setup.weather;
    let cloud = weather.cloud.map_or("clear".into(), |layer| {
        let broken = layer.gaps.map(|gaps| format!("{}/8 ", gaps.cover * 8.0)).unwrap_or_default();
        format!("{broken}cloud at {:.0} ft", feet(layer.base_m))
    });
    let time =
        format!("{:02}:{:02}", weather.hour as u32, (weather.hour * 60.0).round() as u32 % 60);
    let aims = Vec::from_iter(setup.aims.iter().map(ToString::to_string));
    let rows = [
        ("Objective", if aims.is_empty() { "None".into() } else { aims.join("\n") }),
        ("Flights", flights.collect::<Vec<_>>().join("\n")),
        ("Weather", format!("{time}, {cloud}, visibility {:.0} km", weather.visibility_m / 1000.0)),
    ];
    Grid::new("facts").spacing([16.0, 3.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.label(caption(name));
            ui.label(value);
            ui.end_row();
        }
    });
}

fn last_flight(ui: &mut Ui, last: &Finished) {
    ui.add_space(14.0);
    ui.label(caption("Last flight"));
    match &last.summary {
        Ok(summary) => ui.label(&summary.reason),
        Err(error) => ui.colored_label(AMBER, format!("It could not be recorded: {error}")),
    };
    ui.label(RichText::new(last.folder.display().to_string()).monospace().color(FAINT));
}
