//! The radio transcript, or every event, with a search.

use egui::{Align, RichText, ScrollArea, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::act::Act;
use super::widgets::{hint, timed_line};
use crate::app::theme::{FAINT, TEXT};
use crate::displays::AMBER;
use crate::record::transcript::{Line, Speakers, Transcript};
use crate::record::{Deed, Trace};

/// Of those that match, this many either side of the present are listed.
const AROUND: usize = 150;

#[derive(Default)]
pub struct Log {
    search: String,
    speakers: Speakers,
    /// With whose calls they are, or `None` if they are every event.
    lines: Option<(Option<Speakers>, Vec<Line>)>,
    /// The latest line when it last scrolled there, and how many lines there were.
    followed: Option<(usize, usize)>,
}

impl Log {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        trace: &Trace,
        time_s: f64,
        calls_only: bool,
    ) -> Option<Act> {
        ui.add(
            TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY),
        );
        if calls_only {
            ui.horizontal(|ui| {
                for speakers in Speakers::iter() {
                    ui.selectable_value(&mut self.speakers, speakers, speakers.to_string());
                }
            });
        }
        let speakers = calls_only.then_some(self.speakers);
        self.lines.take_if(|(of, _)| *of != speakers);
        let (_, lines) = self.lines.get_or_insert_with(|| (speakers, lines(trace, speakers)));
        let wanted = self.search.trim().to_lowercase();
        let is_wanted =
            |line: &&Line| wanted.is_empty() || line.marked().to_lowercase().contains(&wanted);
        let lines: Vec<_> = lines.iter().filter(is_wanted).collect();
        let past = lines.partition_point(|line| line.event.t <= time_s + 0.001);
        let moved = self.followed.replace((past, lines.len())) != Some((past, lines.len()));
        let listed = past.saturating_sub(AROUND)..(past + AROUND).min(lines.len());
        let part =
            if listed.len() < lines.len() { ", of which those near now are listed" } else { "" };
        hint(ui, format!("{} found{part}", lines.len()));
        if calls_only && trace.recording.header.version == 1 {
            hint(ui, "Talkon 0.1.0 did not record who missed a call.");
        }
        let mut act = None;
        ScrollArea::vertical().id_salt("log").auto_shrink(false).show(ui, |ui| {
            for index in listed {
                let (event, is_latest) = (&lines[index].event, index + 1 == past);
                let colour = if is_latest {
                    AMBER
                } else if index < past {
                    TEXT
                } else {
                    FAINT
                };
                let line = timed_line(
                    ui,
                    event.t,
                    RichText::new(lines[index].marked()).size(13.0).color(colour),
                );
                if line.clicked() {
                    act = Some(Act::Seek(event.t));
                }
                if moved && index == past.saturating_sub(1) {
                    line.scroll_to_me(Some(Align::Center));
                }
            }
        });
        act
    }
}

fn lines(trace: &Trace, speakers: Option<Speakers>) -> Vec<Line> {
    let Some(speakers) = speakers else { return trace.events.iter().map(Line::from).collect() };
    let mut lines = Transcript::whole(trace, speakers);
    lines.retain(|line| line.event.is_call() || matches!(line.event.deed, Deed::Unheard { .. }));
    lines
}
