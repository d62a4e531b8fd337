//! The agent's intention, with what it sees afforded and what blocks the rest.

use egui::text::LayoutJob;
use egui::{Color32, FontId, RichText, Ui};

use crate::app::theme::{FAINT, caption};
use crate::displays::{AMBER, GREEN};
use crate::seat::{ContactOptions, Options, Reasoning};

const MOST_CONTACTS: usize = 2;
const MOST_BLOCKS: usize = 2;
const MOST_ROWS: usize = 4;
const NOTABLE_FEAR: f64 = 0.1;

pub fn show(ui: &mut Ui, reasoning: &Reasoning, person_flying: bool) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(caption(if person_flying { "The agent would" } else { "Intention" }));
    let intention = reasoning.intention.as_deref().unwrap_or("wait").replace('_', " ");
    let towards = reasoning.towards.as_deref().unwrap_or_default();
    ui.label(RichText::new(format!("{intention} {towards}")).size(15.0));
    if let Some(mood) = reasoning.mood.filter(|mood| mood.fear >= NOTABLE_FEAR) {
        line(ui, AMBER, format!("fear {:.2}, morale {:.2}", mood.fear, mood.morale));
    }
    afforded(ui, &reasoning.own);
    let matters = |one: &&ContactOptions| one.options.affords != ["ignore"];
    let mut contacts: Vec<_> = reasoning.contacts.iter().filter(matters).collect();
    contacts.sort_by_key(|one| {
        let failures: usize = one.options.blocked.iter().map(|blocked| blocked.by.len()).sum();
        (one.contact != towards, failures)
    });
    for contact in contacts.into_iter().take(MOST_CONTACTS) {
        ui.add_space(4.0);
        ui.label(RichText::new(&contact.contact).size(13.0));
        afforded(ui, &contact.options);
        nearly_afforded(ui, &contact.options);
    }
}

fn afforded(ui: &mut Ui, options: &Options) {
    if !options.affords.is_empty() {
        line(ui, GREEN, format!("+ {}", options.affords.join(", ")));
    }
}

fn nearly_afforded(ui: &mut Ui, options: &Options) {
    for one in options.blocked_in_order().into_iter().take(MOST_BLOCKS) {
        line(ui, FAINT, format!("- {}: {}", one.affordance, one.details.join("; ")));
    }
}

fn line(ui: &mut Ui, colour: Color32, text: String) {
    let font = FontId::proportional(12.0);
    let mut job = LayoutJob::simple(text.replace('_', " "), font, colour, ui.available_width());
    job.wrap.max_rows = MOST_ROWS;
    ui.label(ui.painter().layout_job(job));
}
