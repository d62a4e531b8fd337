//! The settings screen. Each change is saved as it is made.

use egui::{CentralPanel, DragValue, Frame, Grid, Key, Slider, Ui};

use super::Desk;
use super::settings::{BRIGHTNESSES, FIELDS_DEG, Settings, VOLUMES};
use super::theme::{FAINT, SLATE};
use crate::displays::RED;
use crate::input::preferences;
use crate::render::Quality;

#[derive(Default)]
pub struct SettingsScreen {
    trouble: Option<String>,
}

impl SettingsScreen {
    /// Returns true when the user has finished.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let mut settings = desk.settings;
        let elapsed_s = ui.input(|input| input.unstable_dt).into();
        desk.tracker.iter_mut().for_each(|tracker| _ = tracker.read(elapsed_s));
        let shown = CentralPanel::default().frame(Frame::new().fill(SLATE).inner_margin(28)).show(
            ui,
            |ui| {
                ui.heading("Settings");
                match (&self.trouble, &desk.settings_path) {
                    (Some(why), _) => ui.colored_label(RED, why),
                    (None, Some(path)) => {
                        ui.colored_label(FAINT, format!("Changes are saved in {}", path.display()))
                    }
                    (None, None) => ui.colored_label(FAINT, "Changes last until you quit."),
                };
                ui.add_space(16.0);
                ui.spacing_mut().slider_width = 300.0;
                let is_heard = desk.tracker.as_ref().map(|tracker| tracker.is_heard());
                Grid::new("settings")
                    .spacing([28.0, 16.0])
                    .show(ui, |ui| rows(ui, &mut settings, is_heard));
                ui.add_space(20.0);
                ui.button("Done").clicked()
            },
        );
        if settings != desk.settings {
            let unsaved = desk
                .settings_path
                .as_ref()
                .and_then(|path| preferences::save(&settings, path).err());
            let unsaved = unsaved
                .map(|error| format!("These changes hold for now, but were not saved: {error}"));
            self.trouble = desk.apply(settings).err().or(unsaved);
        }
        shown.inner || ui.input(|input| input.key_pressed(Key::Escape))
    }
}

fn rows(ui: &mut Ui, settings: &mut Settings, is_heard: Option<bool>) {
    let mut row = |name: &str, add: &mut dyn FnMut(&mut Ui)| {
        ui.label(name);
        ui.horizontal(add);
        ui.end_row();
    };
    row("Window", &mut |ui| _ = ui.checkbox(&mut settings.full_screen, "Full screen"));
    row("Field of view", &mut |ui| {
        _ = ui.add(
            Slider::new(&mut settings.field_of_view_deg, FIELDS_DEG)
                .step_by(1.0)
                .fixed_decimals(0)
                .suffix("\u{b0} high"),
        )
    });
    row("Quality", &mut |ui| {
        let presets = [
            ("Automatic", None),
            ("Low", Some(Quality::Low)),
            ("High", Some(Quality::High)),
            ("Ultra", Some(Quality::Ultra)),
        ];
        presets
            .into_iter()
            .for_each(|(name, preset)| _ = ui.radio_value(&mut settings.quality, preset, name));
        ui.colored_label(FAINT, "From the next time that Talkon starts");
    });
    for (name, value, range) in [
        ("HUD brightness", &mut settings.hud_brightness, BRIGHTNESSES),
        ("Effects volume", &mut settings.effects_volume, VOLUMES),
        ("Radio volume", &mut settings.radio_volume, VOLUMES),
    ] {
        row(name, &mut |ui| _ = ui.add(Slider::new(value, range.clone()).fixed_decimals(2)));
    }
    row("Head tracking", &mut |ui| {
        ui.checkbox(&mut settings.head_tracking, "Listen for opentrack on 127.0.0.1, port");
        ui.add(DragValue::new(&mut settings.head_tracking_port).update_while_editing(false));
        is_heard.into_iter().for_each(|is_heard| {
            _ = ui.colored_label(FAINT, if is_heard { "Tracking" } else { "Nothing is coming in" })
        });
    });
}
