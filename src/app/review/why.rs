//! Why a seat does what it does at one instant: in short, or as the whole affordance graph.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_4;

use egui::epaint::TextShape;
use egui::{
    Align2, Button, FontId, Painter, Pos2, RichText, ScrollArea, Sense, Stroke, Ui, pos2, vec2,
};

use super::act::Act;
use super::debrief::Moment;
use super::widgets::{hint, spaced};
use crate::app::answer;
use crate::app::theme::{FAINT, TEXT, caption};
use crate::displays::{AMBER, GREEN};
use crate::geo::horizontal_m;
use crate::record::answer::Question;
use crate::seat::{ContactOptions, Occupant, Options, Reasoning};

const TEXT_SIZE: f32 = 13.0;
const LABELS: f32 = 150.0;
const ROW: f32 = 17.0;
const HEADINGS: f32 = 66.0;

pub fn show(
    ui: &mut Ui,
    moment: &Moment,
    asked: Option<&ContactOptions>,
    whole_graph: &mut bool,
) -> Option<Act> {
    let reasons = moment.reasons.as_ref().inspect_err(|why| hint(ui, *why)).ok()?;
    let name = &moment.frame.bodies[moment.seat].name;
    let Some(reasoning) = &reasons.reasoning else {
        hint(ui, format!("{name} has been destroyed."));
        return None;
    };
    let mut exact = None;
    if let Some(caveat) = moment.caveat().filter(|_| moment.stale_s.is_some()) {
        ui.label(RichText::new(caveat).size(13.0).color(AMBER));
        let button = ui.button("Show this very instant").on_hover_text("Flies the run again");
        exact = button.clicked().then_some(Act::Exact);
    }
    let is_advice = moment.occupant != Occupant::Agent && !moment.program_adopted;
    let (post, hindrance) = (moment.post, reasons.hindrance.as_deref());
    let answer = Question { name, post, is_advice, reasoning, hindrance }.answer();
    ui.checkbox(whole_graph, "Every contact and affordance");
    // The graph needs the room.
    if !*whole_graph {
        answer::sentences(ui, &answer, TEXT_SIZE);
        ui.separator();
    }
    let verb = match moment.occupant {
        Occupant::Agent => "Intention",
        Occupant::Human => "A person has control. The agent would",
        Occupant::Program if moment.program_adopted => "A program has control. It adopted",
        Occupant::Program => "A program has control. The agent would",
    };
    let intention = spaced(reasoning.intention.as_deref().unwrap_or("none"));
    let line = format!("{verb}: {intention} {}", reasoning.towards.as_deref().unwrap_or_default());
    ui.label(RichText::new(line.trim_end()).color(GREEN));
    if !*whole_graph {
        ScrollArea::vertical().id_salt("in short").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            answer.contacts.iter().for_each(|mention| answer::contact(ui, mention, TEXT_SIZE));
            ui.separator();
            reasoning.state_of_mind().iter().for_each(|line| hint(ui, spaced(line)));
        });
        return exact;
    }
    hint(ui, hindrance.map(|words| format!("{name} {words}.")).unwrap_or_default());

    if let Some(mood) = reasoning.mood.filter(|_| asked.is_some()) {
        hint(ui, format!("Fear {:.2}, morale {:.2}", mood.fear, mood.morale));
    }

    let act = graph(ui, reasoning, asked).or(exact);
    ui.separator();
    ScrollArea::vertical().id_salt("why not").auto_shrink(false).show(ui, |ui| match asked {
        Some(contact) => {
            ui.label(caption(format!("{}, {}, {}", contact.contact, contact.stage, contact.level)));
            if moment.stale_s.is_none() && moment.lost.is_none() {
                hint(ui, truth(moment, contact));
            }
            why_not(ui, &contact.options);
        }
        None => {
            ui.label(caption("Own situation"));
            reasoning.state_of_mind().iter().for_each(|line| hint(ui, spaced(line)));
            why_not(ui, &reasoning.own);
        }
    });
    act
}

/// A row for each contact and a column for each affordance. A disc is afforded, a ring round it
/// is adopted, and a number counts the conditions that block.
fn graph(ui: &mut Ui, reasoning: &Reasoning, asked: Option<&ContactOptions>) -> Option<Act> {
    let all = reasoning.contacts.iter().map(|contact| &contact.options);
    let columns: BTreeSet<&String> = all
        .flat_map(|options| {
            options.affords.iter().chain(options.blocked.iter().map(|one| &one.affordance))
        })
        .collect();
    let pitch = ((ui.available_width() - LABELS - 46.0) / columns.len().max(1) as f32).min(24.0);
    let (headings, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEADINGS), Sense::hover());
    let x = |column: usize| headings.left() + LABELS + pitch * (column as f32 + 0.5);
    for (column, name) in columns.iter().enumerate() {
        let words = ui.painter().layout_no_wrap(spaced(name), FontId::proportional(11.0), FAINT);
        let foot = pos2(x(column) - 7.0, headings.bottom() - 6.0);
        ui.painter().add(TextShape::new(foot, words, FAINT).with_angle(-FRAC_PI_4));
    }

    let mut act = None;
    let list = ScrollArea::vertical().id_salt("graph").max_height(0.42 * ui.available_height());
    list.auto_shrink(false).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (0.0, 0.0);
        ui.spacing_mut().interact_size.y = ROW;
        let mut row = |ui: &mut Ui, label: &str, contact: Option<&ContactOptions>| {
            let chosen = contact.map(|one| &one.contact) == asked.map(|one| &one.contact);
            let button = Button::selectable(chosen, RichText::new(label).size(12.0)).right_text("");
            let response = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
            if response.clicked() {
                act = Some(Act::Ask(contact.map(|one| one.contact.clone())));
            }
            response.rect.center().y
        };
        row(ui, "Own situation", None);
        let mut contacts: Vec<_> = reasoning.contacts.iter().collect();
        contacts.sort_by_key(|one| {
            (Some(&one.contact) != reasoning.towards.as_ref(), distance_from_attack(&one.options))
        });
        for contact in contacts {
            let y = row(ui, &contact.contact, Some(contact));
            let adopted = reasoning
                .intention
                .as_ref()
                .filter(|_| reasoning.towards.as_ref() == Some(&contact.contact));
            for (column, name) in columns.iter().enumerate() {
                edge(
                    ui.painter(),
                    pos2(x(column), y),
                    &contact.options,
                    name,
                    adopted == Some(name),
                );
            }
        }
    });
    act
}

/// How many conditions block one.
fn distance_from_attack(options: &Options) -> usize {
    let attacks = options.blocked.iter().filter(|blocked| blocked.affordance == "attack");
    attacks.map(|blocked| blocked.by.len()).sum()
}

fn edge(painter: &Painter, at: Pos2, options: &Options, affordance: &String, adopted: bool) {
    if adopted {
        painter.circle_stroke(at, 7.0, Stroke::new(1.5, TEXT));
    }
    if options.affords.contains(affordance) {
        painter.circle_filled(at, 4.5, GREEN);
    } else if let Some(blocked) = options.blocked.iter().find(|one| one.affordance == *affordance) {
        let colour = if blocked.by.len() == 1 { AMBER } else { FAINT };
        painter.text(at, Align2::CENTER_CENTER, blocked.by.len(), FontId::monospace(11.0), colour);
    }
}

fn why_not(ui: &mut Ui, options: &Options) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for affordance in &options.affords {
        ui.label(RichText::new(format!("affords {}", spaced(affordance))).size(13.0).color(GREEN));
    }
    for blocked in options.blocked_in_order() {
        let words = format!("not {}: {}", spaced(&blocked.affordance), blocked.details.join("; "));
        ui.label(RichText::new(words).size(13.0).color(if blocked.by.len() == 1 {
            AMBER
        } else {
            TEXT
        }));
    }
}

/// A belief names no body, so the nearest is given.
fn truth(moment: &Moment, contact: &ContactOptions) -> String {
    let others = moment.frame.bodies.iter().enumerate().filter(|(index, _)| *index != moment.seat);
    let misses = others.map(|(_, body)| (horizontal_m(body.position_m - contact.position_m), body));
    let nearest = misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(miss_m, body)| {
        format!(
            "In truth {} ({} {}, {}) is nearest, {miss_m:.0} m off.",
            body.name, body.side, body.kind, body.status
        )
    });
    nearest.unwrap_or_default()
}
