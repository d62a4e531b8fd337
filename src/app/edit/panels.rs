//! The bar of commands, the list of parts, and the panes that share the middle of the screen.

use egui::{
    Align, Button, FontId, Id, Layout, RichText, ScrollArea, TextBuffer, TextEdit, Ui, vec2,
};

use super::commands::{Command, Exit};
use super::parts::{Part, TABLES, TEMPLATES};
use super::properties::PAGES;
use super::state::{Edit, EditorPane};
use super::tables;
use super::tools::Tool;
use super::trials::RUNS;
use crate::app::graphics::Graphics;
use crate::app::theme::{ACCENT, FAINT, TEXT, caption};
use crate::displays::{AMBER, RED};

impl Edit {
    pub(super) fn command_button(
        &mut self,
        ui: &mut Ui,
        label: &str,
        keys: &str,
        enabled: bool,
        command: Command,
    ) {
        if ui.add_enabled(enabled, Button::new(label)).on_hover_text(keys).clicked() {
            self.pending = Some(command);
        }
    }

    pub(super) fn show_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            self.command_button(ui, "New", "Ctrl+N", true, Command::Exit(Exit::Open(None)));
            self.command_button(ui, "Open…", "Ctrl+O", true, Command::Open);
            self.command_button(ui, "Save", "Ctrl+S", true, Command::Save);
            self.command_button(ui, "Save as…", "Ctrl+Shift+S", true, Command::SaveAs);
            ui.separator();
            self.command_button(ui, "Undo", "Ctrl+Z", self.draft.can_undo(), Command::Undo);
            self.command_button(ui, "Redo", "Ctrl+Y", self.draft.can_redo(), Command::Redo);
            ui.separator();
            for (pane, label) in
                [(EditorPane::Map, "Map"), (EditorPane::Preview, "3D"), (EditorPane::Text, "Text")]
            {
                ui.selectable_value(&mut self.pane, pane, label);
            }
            self.command_button(ui, "Fit", "Show the whole mission: Home", true, Command::Fit);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.bar_end(ui));
        });
    }

    fn bar_end(&mut self, ui: &mut Ui) {
        self.command_button(ui, "Close", "Leave the editor", true, Command::Exit(Exit::Leave));
        let (ready, why) = (self.review.flyable().is_some(), "It needs a flight, and no problems");
        let fly = Button::new("Fly").fill(ACCENT).min_size(vec2(64.0, 0.0));
        for (button, command) in
            [(fly, Command::Fly), (Button::new(format!("Run {RUNS} times")), Command::Try)]
        {
            if ui.add_enabled(ready, button).on_disabled_hover_text(why).clicked() {
                self.pending = Some(command);
            }
        }
        ui.add_space(10.0);
        if self.draft.is_unsaved() {
            ui.label(RichText::new("unsaved").size(12.5).color(AMBER));
        }
        let name = self.draft.path().file_name().unwrap_or_default().to_string_lossy();
        ui.add(egui::Label::new(RichText::new(name).color(FAINT)).truncate());
    }

    pub(super) fn show_outline(&mut self, ui: &mut Ui) {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing, spacing.button_padding.y) = (vec2(4.0, 3.0), 2.0);
        let usual_height = std::mem::replace(&mut spacing.interact_size.y, 20.0);
        ui.label(caption("Add"));
        let width = (ui.available_width() - 4.0) / 2.0;
        for pair in TEMPLATES.chunks(2) {
            ui.horizontal(|ui| {
                for template in pair {
                    let active = matches!(self.tool, Tool::Place(it) if it.label == template.label);
                    let button = Button::new(template.label).selected(active);
                    if ui.add_sized([width, 20.0], button).clicked() {
                        self.take_up(if active { Tool::Choose } else { Tool::Place(template) });
                    }
                }
            });
        }
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = usual_height;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(caption("Settings"));
            for (page, (_, heading)) in PAGES.iter().enumerate() {
                if line(ui, self.chosen.is_none() && self.page == page, RichText::new(*heading)) {
                    self.choose(None);
                    self.page = page;
                }
            }
            TABLES.iter().for_each(|(table, heading)| self.list_parts(ui, table, heading));
        });
    }

    fn list_parts(&mut self, ui: &mut Ui, table: &'static str, heading: &str) {
        let names = self.draft.document().map(|it| tables::names(it, table)).unwrap_or_default();
        if !names.is_empty() {
            ui.add_space(8.0);
            ui.label(caption(heading));
        }
        for part in names.into_iter().map(|name| Part { table, name }) {
            let colour = if self.review.is_at_fault(&part) { RED } else { TEXT };
            let name = RichText::new(&part.name).color(colour);
            if line(ui, self.chosen.as_ref() == Some(&part), name) {
                self.go_to(part);
            }
        }
    }

    pub(super) fn show_findings(&mut self, ui: &mut Ui) {
        if let Some(trials) = &mut self.trials {
            let panel = egui::Panel::right("runs").exact_size(350.0).resizable(false);
            let inset = egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 0));
            let area = ScrollArea::vertical().id_salt("runs").min_scrolled_height(0.0);
            let runs = |ui: &mut Ui| trials.show(ui, self.draft.text());
            let watched = panel.frame(inset).show(ui, |ui| area.show(ui, runs).inner).inner;
            self.pending = watched.map(Command::Watch).or(self.pending.take());
        }
        if let Some(part) = self.review.list(ui, &self.draft) {
            self.go_to(part);
        }
    }

    pub(super) fn show_pane(&mut self, ui: &mut Ui, graphics: &mut Graphics) {
        match (self.pane, self.review.terrain.clone(), &self.review.last_good) {
            (EditorPane::Text, ..) => self.show_text(ui),
            (EditorPane::Map, Some(terrain), _) => self.show_map(ui, &terrain),
            (EditorPane::Preview, _, Some(mission)) if self.review.problems.is_empty() => {
                let centre_m = self.map.sheet.map(|sheet| sheet.centre_m).unwrap_or_default();
                let (setup, chosen) = (&mission.setup, self.chosen.as_ref());
                self.preview.show(ui, graphics, setup, &self.footprints, chosen, centre_m);
            }
            _ => {
                let words = "There is nothing to show until the problems below are mended.";
                ui.centered_and_justified(|ui| ui.label(RichText::new(words).color(FAINT)));
            }
        }
    }

    fn show_text(&mut self, ui: &mut Ui) {
        let (id, mut text) = (Id::unique("text"), self.draft.text().to_string());
        // Lines never wrap, so that their numbers stay beside them.
        let lay_out = |ui: &Ui, text: &str, colour| {
            ui.painter().layout_no_wrap(text.into(), FontId::monospace(13.0), colour)
        };
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let count = text.split('\n').count();
                let numbers: Vec<_> = (1..=count).map(|line| format!("{line:4}")).collect();
                let numbers = lay_out(ui, &numbers.join("\n"), FAINT);
                egui::Frame::new().inner_margin(2).show(ui, |ui| ui.label(numbers));
                let mut layouter =
                    |ui: &Ui, text: &dyn TextBuffer, _: f32| lay_out(ui, text.as_str(), TEXT);
                let editor = TextEdit::multiline(&mut text).id(id).code_editor().desired_rows(30);
                if ui.add(editor.layouter(&mut layouter).desired_width(4_000.0)).changed() {
                    self.draft.replace(Some(id), text);
                }
            });
        });
    }
}

fn line(ui: &mut Ui, chosen: bool, words: RichText) -> bool {
    let button = Button::selectable(chosen, words).right_text("").truncate();
    ui.add(button.min_size(vec2(ui.available_width(), 20.0))).clicked()
}
