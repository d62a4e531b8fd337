//! Two runs side by side, and the first decision at which they part.

use egui::{RichText, ScrollArea, Ui};

use super::act::Act;
use super::debrief::Debrief;
use super::library::Library;
use super::widgets::{hint, outcome, timed_line};
use crate::app::theme::caption;
use crate::record::story::Parting;

pub fn show(
    ui: &mut Ui,
    run: &Debrief,
    other: Option<&(Debrief, Option<Parting>)>,
    library: &mut Library,
) -> Option<Act> {
    let Some((other, parting)) = other else {
        hint(ui, "Choose a run to show beside this one.");
        return library.show(ui, ui.available_height() - 40.0).map(|path| Act::Compare(Some(path)));
    };
    let mut act = ui.button("Show one run").clicked().then_some(Act::Compare(None));
    ScrollArea::vertical().id_salt("beside").auto_shrink(false).show(ui, |ui| {
        ui.label(caption("They first part"));
        if parting.is_none() {
            ui.label("Nowhere: they make the same decisions while both last.");
        }
        let decisions = parting
            .iter()
            .flat_map(|parting| parting.decisions.iter().map(move |one| (parting, one)));
        for (letter, (parting, decision)) in ["A", "B"].into_iter().zip(decisions) {
            let nothing = (parting.time_s, format!("{} decides nothing more", parting.actor));
            let (time_s, words) = decision.as_ref().map_or(nothing, |one| (one.t, one.words()));
            if timed_line(ui, time_s, RichText::new(format!("{letter}: {words}")).size(13.0))
                .clicked()
            {
                act =
                    run.trace.cast.actor_named(&parting.actor).map(|seat| Act::Visit(time_s, seat));
            }
        }
        for (letter, run) in [("A", run), ("B", other)] {
            ui.add_space(6.0);
            ui.label(format!("{letter}: {}", run.name));
            let (word, reason) = run.trace.outcome();
            ui.label(outcome(&word));
            hint(ui, reason);
        }
    });
    act
}
