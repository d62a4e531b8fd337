//! What the agent is doing or would do, what stands in its way, and the contacts that matter.

use egui::{RichText, Ui};

use crate::app::answer;
use crate::app::theme::caption;
use crate::displays::AMBER;
use crate::record::Post;
use crate::record::answer::{Answer, Question};
use crate::run::Run;
use crate::seat::Reasoning;

/// The card must leave room for the view.
const MOST_CONTACTS: usize = 2;
const TEXT_SIZE: f32 = 12.0;
const NOTABLE_FEAR: f64 = 0.1;

pub struct Advice {
    pub reasoning: Reasoning,
    answer: Answer,
    /// Somebody other than the agent is acting.
    pub is_advice: bool,
}

impl Advice {
    /// `None` once the seat has been destroyed.
    pub fn of(run: &Run, seat: usize, is_advice: bool) -> Option<Self> {
        let (actor, reasoning) = (&run.setup().actors[seat], run.reasoning(seat)?);
        let (name, post, hindrance) =
            (&actor.brief.callsign, Post::of(actor), run.known_hindrance(seat));
        let question = Question {
            name,
            post,
            is_advice,
            reasoning: &reasoning,
            hindrance: hindrance.as_deref(),
        };
        Some(Self { answer: question.answer(), reasoning, is_advice })
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(caption(if self.is_advice { "Advice" } else { "Intention" }));
        answer::sentences(ui, &self.answer, TEXT_SIZE);
        if let Some(mood) = self.reasoning.mood.filter(|mood| mood.fear >= NOTABLE_FEAR) {
            let words = format!("fear {:.2}, morale {:.2}", mood.fear, mood.morale);
            ui.label(RichText::new(words).size(TEXT_SIZE).color(AMBER));
        }
        for mention in self.answer.contacts.iter().take(MOST_CONTACTS) {
            answer::contact(ui, mention, TEXT_SIZE);
        }
    }
}
