//! The stretches that a person flew: what the agent would have adopted, and where they differed.

use egui::{RichText, ScrollArea, Ui};

use super::act::Act;
use super::background::Shadow;
use super::debrief::{Debrief, between};
use super::widgets::{hint, timed_line};
use crate::app::theme::{TEXT, caption};
use crate::displays::{AMBER, clock};
use crate::geo::Vec3;

/// This far from where the agent would have been, a person is flying another course.
const APART_M: f64 = 300.0;

pub fn show(ui: &mut Ui, run: &Debrief) -> Option<Act> {
    hint(
        ui,
        match run.stretches.is_empty() {
            true => "No person took a seat.",
            false => "What the agent would have adopted, and in amber where the person differed.",
        },
    );
    if let Some(failure) = run.background.failure().filter(|_| !run.stretches.is_empty()) {
        hint(ui, format!("The course that the agent would have flown is not shown. {failure}"));
    }
    let shadows = run.background.shadows();
    let mut act = None;
    ScrollArea::vertical().id_salt("by hand").auto_shrink(false).show(ui, |ui| {
        for (index, stretch) in run.stretches.iter().enumerate() {
            let name = &run.trace.cast.actors[stretch.seat].name;
            ui.label(caption(format!(
                "{name}, {} to {}",
                clock(stretch.from_s),
                clock(stretch.to_s)
            )));
            let strayed =
                shadows.get(index).and_then(|shadow| strayed(shadow, &run.trails_m[stretch.seat]));
            let advice = stretch.advice.iter().map(|line| (line, TEXT));
            let differences = stretch.differences.iter().chain(&strayed).map(|line| (line, AMBER));
            let mut lines: Vec<_> = advice.chain(differences).collect();
            lines.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
            for ((time_s, words), colour) in lines {
                if timed_line(ui, *time_s, RichText::new(words).size(13.0).color(colour)).clicked()
                {
                    act = Some(Act::Visit(*time_s, stretch.seat));
                }
            }
            ui.add_space(8.0);
        }
    });
    act
}

fn strayed(shadow: &Shadow, trail_m: &[(f64, Vec3)]) -> Option<(f64, String)> {
    let mut gaps_m = shadow.iter().filter_map(|&(time_s, would_m)| {
        Some((time_s, (between(trail_m, time_s - 0.5, time_s).next()? - would_m).norm()))
    });
    let (time_s, first_m) = gaps_m.find(|(_, gap_m)| *gap_m > APART_M)?;
    let last_m = gaps_m.next_back().map_or(first_m, |(_, gap_m)| gap_m);
    Some((time_s, format!("The person left the agent's course, and ended {last_m:.0} m from it")))
}
