//! Each chain that ended in harm, and every other error, with the truth beside what was believed.

use egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::act::Act;
use super::widgets::{hint, timed_line};
use crate::app::theme::{FAINT, TEXT, caption};
use crate::displays::{AMBER, GREEN, RED};
use crate::record::text::NOTIONAL;
use crate::record::{Deed, Happening, Post, Trace, story};
use crate::replay;

/// Time to settle into the seat before the moment comes.
const LEAD_S: f64 = 5.0;
const MOST_LINES: usize = 300;

pub fn show(ui: &mut Ui, trace: &Trace, seat: usize) -> Option<Act> {
    let mut act = None;
    ScrollArea::vertical().id_salt("errors").auto_shrink(false).show(ui, |ui| {
        let chains = story::chains(trace);
        for chain in &chains {
            ui.label(RichText::new(chain.heading()).color(RED));
            for link in &chain.links {
                act = line(ui, trace, link, seat, true).or(act.take());
            }
            hint(ui, chain.unguarded());
            ui.separator();
        }
        let is_linked = |event: &Happening| {
            chains.iter().flat_map(|it| &it.links).any(|link| std::ptr::eq(*link, event))
        };
        let others = trace.events.iter().filter(|it| it.is_of_error() && !is_linked(it));
        let mut others = others.peekable();
        match (others.peek().is_some(), chains.is_empty()) {
            (true, _) => _ = ui.label(caption("Errors that harmed nobody")),
            (false, true) => _ = ui.label("No error was recorded."),
            (false, false) => {}
        }
        for event in others.by_ref().take(MOST_LINES) {
            act = line(ui, trace, event, seat, false).or(act.take());
        }
        if others.peek().is_some() {
            hint(ui, "The rest are among the events.");
        }
        hint(ui, NOTIONAL);
    });
    act
}

fn line(ui: &mut Ui, trace: &Trace, event: &Happening, seat: usize, is_link: bool) -> Option<Act> {
    let is_error = matches!(event.deed, Deed::Error { .. });
    let is_catch = matches!(event.deed, Deed::Caught { .. });
    let colour = if is_error {
        AMBER
    } else if is_catch {
        GREEN
    } else {
        TEXT
    };
    let actor = trace.cast.actor_named(&event.actor).unwrap_or(seat);
    let words = RichText::new(event.words()).size(13.0).color(colour);
    let mut act = timed_line(ui, event.t, words).clicked().then_some(Act::Visit(event.t, actor));
    let indent = (event.t.to_bits(), event.error_number(), event.words());
    ui.indent(indent, |ui| {
        if let Deed::Error { belief, truth, probability, .. } = &event.deed {
            Grid::new("sides").num_columns(2).show(ui, |ui| {
                for (side, words) in [("Belief", belief), ("Truth", truth)] {
                    ui.label(RichText::new(side).size(13.0).color(FAINT));
                    ui.add(Label::new(RichText::new(words).size(13.0)).wrap());
                    ui.end_row();
                }
            });
            if probability.is_none() {
                hint(ui, "Made by the person or program in that seat.");
            }
        }
        if !is_error && !is_link {
            return;
        }
        ui.horizontal(|ui| {
            let can_sit = matches!(trace.cast.actors[actor].post, Some(Post::Pilot | Post::Jtac));
            let fly = ui.small_button("Fly from just before");
            if fly.clicked() {
                let seat = if can_sit { actor } else { seat };
                act = Some(Act::FlyFrom((event.t - LEAD_S).max(0.0), seat));
            }
            if let Ok((tick, input)) = replay::without(event) {
                let why = "Agents fly on without this error, and that is shown beside this run";
                if ui.small_button("Without it").on_hover_text(why).clicked() {
                    act = Some(Act::CompareFork(tick, input));
                }
            }
        });
    });
    act
}
