//! The box on the map that finds a place by its name.

use egui::{Button, Key, Rect, RichText, TextEdit, Ui, UiBuilder, vec2};

use super::downloads;
use super::state::Edit;
use crate::app::theme::{self, FAINT};
use crate::geo::Vec2;
use crate::terrain::Terrain;

const MOST_FOUND: usize = 8;
/// The map zooms in to this, to show what was found.
const METRES_PER_POINT: f64 = 4.0;

impl Edit {
    pub(super) fn show_finder(&mut self, ui: &mut Ui, terrain: &Terrain) {
        let corner = ui.max_rect().right_top() + vec2(-318.0, 24.0);
        let place = UiBuilder::new().max_rect(Rect::from_min_size(corner, vec2(310.0, 300.0)));
        theme::card().show(&mut ui.new_child(place), |ui| {
            let is_entered = ui.horizontal(|ui| {
                let field = TextEdit::singleline(&mut self.map.sought).hint_text("Find a place");
                let has_left = ui.add(field.desired_width(170.0)).lost_focus();
                if let (true, Some(sheet)) = (ui.button("Get maps…").clicked(), self.map.sheet) {
                    let words = downloads::advice(terrain, &sheet);
                    ui.ctx().copy_text(words.clone());
                    self.tell(words + "\n\nThis has been copied to the clipboard.");
                }
                has_left && ui.input(|input| input.key_pressed(Key::Enter))
            });
            let found = matches(terrain, &self.map.sought);
            let mut chosen = found.first().filter(|_| is_entered.inner);
            for one in &found {
                let line = Button::new(one.0).right_text(RichText::new(&one.1).color(FAINT));
                chosen = ui.add(line.frame(false).truncate()).clicked().then_some(one).or(chosen);
            }
            if found.is_empty() && !self.map.sought.trim().is_empty() {
                ui.label(RichText::new("The map has no such name.").color(FAINT));
            }
            if let (Some((.., at_m)), Some(sheet)) = (chosen, &mut self.map.sheet) {
                (sheet.centre_m, sheet.metres_per_point) =
                    (*at_m, sheet.metres_per_point.min(METRES_PER_POINT));
                self.map.sought.clear();
            }
        });
    }
}

/// Each with what it is and where. A name that begins so comes before one that only holds it.
fn matches<'a>(terrain: &'a Terrain, sought: &str) -> Vec<(&'a str, String, Vec2)> {
    let plain = |text: &str| deunicode::deunicode(text.trim()).to_lowercase();
    let sought = plain(sought);
    let names = terrain.land().features().names().take_while(|_| !sought.is_empty());
    let mut all = Vec::from_iter(names.filter_map(|it| Some((plain(it.0).find(&sought)? > 0, it))));
    all.sort_by_key(|(is_within, _)| *is_within);
    let mut found: Vec<(&str, String, Vec2)> = Vec::new();
    for (_, one) in all {
        // A road is mapped in many pieces.
        if found.len() < MOST_FOUND && !found.iter().any(|it| (it.0, &it.1) == (one.0, &one.1)) {
            found.push(one);
        }
    }
    found
}
