//! An agent's short answer to "why?", as the cockpit and the debrief both show it.

use egui::{Color32, RichText, Ui};

use super::theme::{FAINT, TEXT};
use crate::displays::{AMBER, GREEN};
use crate::record::answer::{Answer, Mention};

/// `size` is that of the smaller text.
pub fn sentences(ui: &mut Ui, answer: &Answer, size: f32) {
    for (index, sentence) in answer.sentences.iter().enumerate() {
        ui.label(
            RichText::new(sentence).size(if index == 0 { size + 2.0 } else { size }).color(TEXT),
        );
    }
}

pub fn contact(ui: &mut Ui, mention: &Mention, size: f32) {
    ui.add_space(4.0);
    let mut line = |colour: Color32, text: String| {
        ui.label(RichText::new(text.replace('_', " ")).size(size).color(colour));
    };
    line(FAINT, mention.heading());
    if !mention.affords.is_empty() {
        line(GREEN, format!("affords {}", mention.affords.join(", ")));
    }
    if let Some(blocked) = &mention.blocked {
        line(AMBER, blocked.clone());
    }
}
