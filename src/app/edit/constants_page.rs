//! The page of model constants: those that the mission changes, and a search of them all.

use egui::{RichText, TextEdit, Ui};
use toml_edit::Value;

use super::constants::{Constant, Constants, flatten};
use super::properties::FIELD_WIDTH;
use super::review::is_about;
use super::state::Edit;
use super::values::{self, label_and_unit};
use crate::app::theme::{FAINT, TEXT};
use crate::displays::RED;
use crate::mission::{Field, Kind};

const MOST_SHOWN: usize = 60;

impl Edit {
    pub(super) fn show_constants(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.constants.search);
        ui.add(field.hint_text("Search, as in flir or tank"));
        let listed = self.listed_constants();
        let note = match (listed.len(), self.constants.search.trim()) {
            (0, "") => "This mission changes none. Search for one to change it.".into(),
            (_, "") => "This mission changes these. Empty a field to undo that.".into(),
            (0, _) => "No constant's name has those words.".into(),
            (count, _) if count > MOST_SHOWN => format!("The first {MOST_SHOWN} of {count}."),
            _ => "An empty field keeps the usual value.".into(),
        };
        ui.label(RichText::new(note).size(13.0).color(FAINT));
        listed.iter().take(MOST_SHOWN).for_each(|constant| self.constant(ui, constant));
    }

    /// A field that is being typed in stays, even while it is empty.
    fn listed_constants(&self) -> Vec<Constant> {
        let own = self.draft.document().and_then(|document| document.get("models"));
        let own = own.map(|models| flatten(&["models".into()], models)).unwrap_or_default();
        let Constants { bundled, search } = &self.constants;
        let has = |among: &[Constant], path: &[String]| among.iter().any(|(it, _)| it == path);
        let search = search.to_lowercase().replace('_', " ");
        let wanted = |(path, _): &&Constant| match search.trim() {
            "" => has(&own, path) || self.form.is_typing_in(&steps(path)),
            search => {
                let name = path[1..].join(".").to_lowercase();
                search.split_whitespace().all(|word| name.contains(word))
            }
        };
        let added = own.iter().filter(|(path, _)| !has(bundled, path));
        bundled.iter().chain(added).filter(wanted).cloned().collect()
    }

    fn constant(&mut self, ui: &mut Ui, (path, value): &Constant) {
        let kind = match value {
            Value::Array(_) => Kind::Pair,
            Value::Boolean(_) => Kind::Flag,
            Value::String(_) => Kind::Text,
            Value::Integer(_) | Value::Float(_) | Value::Datetime(_) | Value::InlineTable(_) => {
                Kind::Number
            }
        };
        let (name, steps) = (path[1..].join("."), steps(path));
        let at_fault = self.review.problems.iter().any(|problem| is_about(problem, &steps));
        let unit = label_and_unit(&name).1;
        let beside = match self.constants.bundled.iter().any(|(bundled, _)| bundled == path) {
            true => format!("usually {} {unit}", values::shown(Some(&value.clone().into()))),
            false => unit.to_string(),
        };
        ui.add_space(3.0);
        ui.label(RichText::new(&name).color(if at_fault { RED } else { TEXT }));
        ui.horizontal(|ui| {
            let field = Field { name: "", about: "", default: "", kind };
            self.text_field(ui, &steps, &field, FIELD_WIDTH);
            ui.label(RichText::new(beside).color(FAINT));
        });
    }
}

fn steps(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}
