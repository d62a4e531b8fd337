//! The panel of properties, made from the mission's schema.

use egui::{Align, Button, ComboBox, Id, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use toml_edit::{Item, Value};

use super::commands::Command;
use super::dialogs::{Dialog, Purpose};
use super::parts::{Part, is_taken};
use super::review::is_about;
use super::state::Edit;
use super::tables;
use super::tools::{Routing, Tool};
use super::values::{self, label_and_unit, position};
use crate::app::theme::{FAINT, TEXT};
use crate::displays::RED;
use crate::mission::{Field, Kind};

const LABEL_WIDTH: f32 = 128.0;
pub const FIELD_WIDTH: f32 = 156.0;

/// The tables of settings, with their headings. The first is the top level.
pub const PAGES: [(&str, &str); 8] = [
    ("", "Mission"),
    ("objective", "Objective"),
    ("weather", "Weather"),
    ("radio", "Radio"),
    ("rules", "Rules of engagement"),
    ("safeguards", "Safeguards"),
    ("people", "People"),
    ("models", "Model constants"),
];

impl Edit {
    pub(super) fn show_form(&mut self, ui: &mut Ui) {
        if self.draft.document().is_none() {
            ui.label("The file is not valid TOML. Mend it in the Text view, or undo.");
            return;
        }
        let (schema, chosen) = (self.form.schema.clone(), self.chosen.clone());
        let path: Vec<&str> = match &chosen {
            Some(part) => {
                self.part_heading(ui, part);
                vec![part.table, &part.name]
            }
            None => {
                ui.label(RichText::new(PAGES[self.page].1).size(20.0));
                [PAGES[self.page].0].into_iter().filter(|table| !table.is_empty()).collect()
            }
        };
        ui.separator();
        let table = schema.fields().iter().find(|field| Some(&field.name) == path.first());
        ScrollArea::vertical().id_salt(&path).auto_shrink(false).show(ui, |ui| match table {
            Some(table) if table.name == "models" => self.show_constants(ui),
            Some(table) if table.name == "points" => {
                let at = Field { name: "at", kind: Kind::Position, default: "", ..*table };
                self.row(ui, &path, &at)
            }
            _ => {
                for field in table.map_or(&*schema, |table| &table.kind).fields() {
                    let is_table =
                        matches!(field.kind, Kind::Table(_) | Kind::Named(_) | Kind::Models);
                    if !(path.is_empty() && is_table) {
                        self.row(ui, &[&path[..], &[field.name]].concat(), field);
                    }
                }
            }
        });
    }

    fn part_heading(&mut self, ui: &mut Ui, part: &Part) {
        let typed = self.form.renaming.as_ref().filter(|(renamed, _)| renamed == part);
        let mut name = typed.map_or(&part.name, |(_, name)| name).clone();
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut name).id(Id::unique("name")).desired_width(150.0);
            if ui
                .add(field.font(egui::FontId::proportional(18.0)))
                .on_hover_text("Its name")
                .changed()
            {
                self.form.renaming = Some((part.clone(), name));
            }
            self.command_button(ui, "Copy", "Ctrl+D", true, Command::Copy);
            self.command_button(ui, "Delete", "Delete", true, Command::Delete);
        });
    }

    pub(super) fn finish_renaming(&mut self, ui: &Ui) {
        let left = !ui.memory(|memory| memory.has_focus(Id::unique("name")));
        let Some((part, typed)) = self.form.renaming.take_if(|_| left) else { return };
        let name = typed.trim();
        let is_another = name.to_lowercase() != part.name.to_lowercase();
        if is_another && self.draft.document().is_some_and(|it| is_taken(it, name)) {
            self.tell(format!("The name {name} is taken."));
        } else if !name.is_empty() {
            self.draft.edit(None, |it| tables::rename(it, part.table, &part.name, name));
            let chosen = self.chosen.iter_mut().filter(|chosen| **chosen == part);
            chosen.for_each(|chosen| chosen.name = name.into());
        }
    }

    fn row(&mut self, ui: &mut Ui, path: &[&str], field: &Field) {
        let (label, unit) = label_and_unit(field.name);
        let at_fault = self.review.problems.iter().any(|problem| is_about(problem, path));
        let label = RichText::new(label).color(if at_fault { RED } else { TEXT });
        if field.name == "briefing" {
            ui.label(label);
            return self.text_field(ui, path, field, ui.available_width());
        }
        ui.horizontal(|ui| {
            let cell = vec2(LABEL_WIDTH, 22.0);
            ui.allocate_ui_with_layout(cell, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(cell);
                ui.add(Label::new(label).truncate()).on_hover_text(field.about);
            });
            ui.spacing_mut().item_spacing.x = 4.0;
            match &field.kind {
                Kind::Word(words) => {
                    self.choice(ui, path, field, words.iter().map(|it| (*it).into()))
                }
                Kind::Flag => self.choice(ui, path, field, [true.into(), false.into()].into_iter()),
                Kind::Route => self.route_summary(ui),
                Kind::Number
                | Kind::Pair
                | Kind::Text
                | Kind::Texts
                | Kind::Position
                | Kind::Table(_)
                | Kind::Named(_)
                | Kind::Models => self.text_field(ui, path, field, FIELD_WIDTH),
            }
            ui.label(RichText::new(unit).size(12.5).color(FAINT));
            self.offers(ui, path, field);
        });
        if matches!(field.kind, Kind::Route) {
            self.route_buttons(ui);
        }
    }

    fn written(&self, path: &[&str]) -> String {
        values::shown(self.draft.document().and_then(|document| tables::get(document, path)))
    }

    /// Each keystroke changes the draft, so nothing typed is ever waiting to be lost.
    pub(super) fn text_field(&mut self, ui: &mut Ui, path: &[&str], field: &Field, width: f32) {
        let id = Id::unique(path);
        let focused = ui.memory(|memory| memory.has_focus(id));
        let typing = self.form.typing.take_if(|(typed_in, _)| *typed_in == id).filter(|_| focused);
        let mut text = typing.map_or_else(|| self.written(path), |(_, text)| text);
        let editor = match field.name {
            "briefing" => TextEdit::multiline(&mut text).desired_rows(5),
            _ => TextEdit::singleline(&mut text),
        };
        let hint = RichText::new(field.default).color(FAINT.gamma_multiply(0.7));
        let response = ui.add(editor.id(id).desired_width(width).hint_text(hint));
        if response.changed() {
            let cleared = text.trim().is_empty() && path[0] != "points";
            self.set(Some(id), path, (!cleared).then(|| values::typed(&field.kind, &text)));
        }
        if response.has_focus() {
            self.form.typing = Some((id, text));
        }
    }

    /// `None` removes the key, and with their last key the objective and the tables of models.
    fn set(&mut self, gesture: Option<Id>, path: &[&str], value: Option<Value>) {
        self.draft.edit(gesture, |document| match value {
            Some(value) => tables::set(document, path, value),
            None => {
                tables::remove(document, path);
                if matches!(path[0], "objective" | "models") {
                    tables::remove_if_empty(document, &path[..path.len() - 1]);
                }
            }
        });
    }

    fn choice(
        &mut self,
        ui: &mut Ui,
        path: &[&str],
        field: &Field,
        among: impl Iterator<Item = Value>,
    ) {
        let words = |written: &str| match written {
            "true" => "yes".to_string(),
            "false" => "no".to_string(),
            other => other.replace('_', " "),
        };
        let written = self.written(path);
        let shown = match written.as_str() {
            "" => RichText::new(words(field.default)).color(FAINT.gamma_multiply(0.7)),
            written => RichText::new(words(written)),
        };
        ComboBox::from_id_salt(path).width(FIELD_WIDTH).selected_text(shown).show_ui(ui, |ui| {
            for value in among {
                let text = values::shown(Some(&Item::Value(value.clone())));
                if ui.selectable_label(text == written, words(&text)).clicked() {
                    self.set(None, path, Some(value));
                }
            }
            if ui.selectable_label(written.is_empty(), "(not set)").clicked() {
                self.set(None, path, None);
            }
        });
    }

    /// A button beside a field, for the names or files that it can hold.
    fn offers(&mut self, ui: &mut Ui, path: &[&str], field: &Field) {
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        let files =
            [("terrain", Purpose::Terrain), ("map", Purpose::Map), ("cover", Purpose::Cover)];
        if let Some((_, purpose)) = files.into_iter().find(|it| it.0 == field.name)
            && ui.button("File…").clicked()
        {
            self.dialog = Some(Dialog::browse(purpose, &self.draft));
        }
        let names = self.names_for(field.name).filter(|_| path[0] != "points");
        let Some(names) = names.filter(|names| !names.is_empty()) else { return };
        let adds = matches!(field.kind, Kind::Texts) && field.name != "bomb";
        ui.menu_button(if adds { "+" } else { "…" }, |ui| {
            for name in names.iter().filter(|name| ui.button(*name).clicked()).collect::<Vec<_>>() {
                let text =
                    if adds { format!("{}, {name}", self.written(path)) } else { name.clone() };
                let value = if adds { values::typed(&field.kind, &text) } else { text.into() };
                self.set(None, path, Some(value));
            }
        });
    }

    fn names_for(&self, key: &str) -> Option<Vec<String>> {
        let models = self.review.last_good.as_ref().map(|mission| &mission.setup.models);
        let document = self.draft.document()?;
        Some(match key {
            "route" | "line" | "outline" => return None,
            "bomb" => models?.bombs.keys().map(|kind| kind.to_string()).collect(),
            "nerve" => models?.nerves.keys().map(|kind| kind.to_string()).collect(),
            "units" => {
                crate::mission::unit_kinds(models?).map(|(kind, _)| kind.to_string()).collect()
            }
            _ => {
                tables::referred_to(key).iter().flat_map(|it| tables::names(document, it)).collect()
            }
        })
    }

    fn route_summary(&mut self, ui: &mut Ui) {
        let Some(part) = &self.chosen else { return };
        let file = self.draft.document().and_then(|it| part.get(it, part.line_key())?.as_str());
        if file.is_some() {
            let field = Field { name: part.line_key(), about: "", default: "", kind: Kind::Text };
            return self.text_field(ui, &part.clone().path(field.name), &field, FIELD_WIDTH);
        }
        let words = self.chosen_footprint().filter(|footprint| footprint.is_route).map_or(
            "none".into(),
            |footprint| {
                let legs = footprint.line_m.array_windows();
                let length_km = legs.map(|[from, to]| (to - from).norm()).sum::<f64>() / 1000.0;
                format!("{} points, {length_km:.1} km", footprint.points_m.len())
            },
        );
        ui.label(RichText::new(words).color(FAINT));
    }

    fn route_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_route = self.chosen.as_ref().is_some_and(|part| part.line_key() == "route");
            let tools = [
                ("Draw", Routing::Straight),
                ("By road", Routing::ByRoad),
                ("Find a way", Routing::Found),
            ];
            let drawable = self.chosen_footprint().is_none_or(|footprint| !footprint.pinned);
            for (label, wanted) in tools.into_iter().take(if is_route { 3 } else { 1 }) {
                let active = matches!(self.tool, Tool::Route(routing) if routing == wanted);
                if ui.add_enabled(drawable, Button::new(label).selected(active)).clicked() {
                    self.take_up(if active { Tool::Choose } else { Tool::Route(wanted) });
                }
            }
            if ui.button("Import…").on_hover_text("From GPX, KML or GeoJSON").clicked() {
                self.dialog = Some(Dialog::browse(Purpose::Route, &self.draft));
            }
            if let (true, Some(part)) = (ui.button("Clear").clicked(), self.chosen.clone()) {
                let start = self.chosen_footprint().zip(self.review.terrain.as_ref());
                let at =
                    start.map(|(footprint, it)| position(it.map().lat_lon(footprint.points_m[0])));
                self.draft.edit(None, |document| part.clear_route(document, at));
            }
        });
    }
}
