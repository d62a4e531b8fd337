//! The study screen: runs a study, plots its runs as they end, and opens any of them in the debrief.

mod dots;
mod open_study;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{
    Button, CentralPanel, ComboBox, Frame, Grid, Key, Panel, ProgressBar, RichText, ScrollArea,
    TextEdit, Ui,
};

use self::open_study::{Errand, OpenStudy, text};
use super::review::Review;
use super::theme::{ACCENT, FAINT, SLATE, TEXT, caption};
use crate::displays::{AMBER, RED};
use crate::record::text::clock;
use crate::run::Outcome;
use crate::study::report::words;
use crate::study::{BUNDLED, FIRST_KILL, Folder, Measure, REPORT_FILE, Row, SUCCESS, Study};

const MOST_COMPARISONS: usize = 100;

pub enum Exit {
    Back,
    Debrief(Box<Review>),
}

pub struct Studies {
    /// The bundled study that is open while no path is typed.
    bundled: &'static str,
    file: String,
    /// Empty for the usual one.
    folder: String,
    opening: Option<Errand<OpenStudy>>,
    open_study: Option<OpenStudy>,
    recording: Option<Errand<PathBuf>>,
    measure: Measure,
    trouble: Option<String>,
}

impl Studies {
    pub fn new() -> Self {
        let mut screen = Self {
            bundled: BUNDLED[0].0,
            file: String::new(),
            folder: String::new(),
            opening: None,
            open_study: None,
            recording: None,
            measure: FIRST_KILL.clone(),
            trouble: None,
        };
        screen.open();
        screen
    }

    /// Leaving stops the runs. Their rows are saved, so the study resumes.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Exit> {
        let debrief = self.update().unwrap_or_else(|trouble| {
            self.trouble = Some(trouble);
            None
        });
        let escaped = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Escape));
        let padded = Frame::new().fill(SLATE).inner_margin(16);
        let back = Panel::top("study").frame(padded).show(ui, |ui| self.heading(ui)).inner;
        Panel::bottom("differences").frame(padded).exact_size(230.0).resizable(false).show(
            ui,
            |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.differences(ui));
            },
        );
        CentralPanel::default().frame(padded).show(ui, |ui| self.plot(ui));
        debrief.or((back || escaped).then_some(Exit::Back))
    }

    fn open(&mut self) {
        let file = if self.file.trim().is_empty() { self.bundled } else { &self.file };
        let [file, folder] = [file, &self.folder].map(|typed| typed.trim().to_string());
        self.opening = Some(Errand::start(move || OpenStudy::open(&file, &folder)));
        (self.open_study, self.trouble) = (None, None);
    }

    fn update(&mut self) -> Result<Option<Exit>, String> {
        if let Some(opened) = Errand::collect(&mut self.opening) {
            let asks = &self.open_study.insert(opened?).results.protocol.asks;
            // Dots of a rate lie in two heaps, so a time is the better picture.
            self.measure = asks
                .primary
                .iter()
                .find(|it| it.name != SUCCESS.name)
                .unwrap_or(FIRST_KILL)
                .clone();
        }
        self.open_study.as_mut().map_or(Ok(()), OpenStudy::update)?;
        let Some(recorded) = Errand::collect(&mut self.recording) else { return Ok(None) };
        Ok(Some(Exit::Debrief(Box::new(Review::open(&recorded?).map_err(text)?))))
    }

    /// Returns whether to go back.
    fn heading(&mut self, ui: &mut Ui) -> bool {
        let is_idle = !self.open_study.as_ref().is_some_and(OpenStudy::is_flying);
        let row = ui.horizontal(|ui| {
            ui.heading("Studies");
            ui.add_space(20.0);
            ui.add_enabled_ui(is_idle, |ui| self.choose(ui));
            ui.button("Back").clicked()
        });
        if let Some(open_study) = &mut self.open_study {
            let study = Arc::clone(&open_study.results.protocol);
            ui.add_space(6.0);
            ui.label(RichText::new(&study.title).size(19.0));
            ui.label(RichText::new(study.question.trim().replace('\n', " ")).color(FAINT));
            if open_study.study.is_some() && ui.horizontal(|ui| controls(ui, open_study)).inner {
                self.trouble = None;
            }
            for notice in words::notices(&open_study.results) {
                ui.colored_label(AMBER, notice);
            }
        }
        if let Some(trouble) = &self.trouble {
            let words = RichText::new(trouble).monospace().color(RED);
            ScrollArea::vertical().max_height(200.0).show(ui, |ui| ui.label(words));
        }
        row.inner
    }

    fn choose(&mut self, ui: &mut Ui) {
        let mut chosen = false;
        let shown = if self.file.is_empty() { self.bundled } else { "Bundled studies" };
        ComboBox::from_id_salt("bundled").selected_text(shown).height(400.0).show_ui(ui, |ui| {
            for (name, _) in BUNDLED {
                if ui.selectable_label(shown == *name, *name).clicked() {
                    (self.bundled, self.file, chosen) = (name, String::new(), true);
                }
            }
        });
        for (title, typed, hint) in [
            ("File", &mut self.file, "Drop a study, or type its path"),
            ("Results", &mut self.folder, "A folder under runs/"),
        ] {
            ui.label(caption(title));
            chosen |= ui
                .add(TextEdit::singleline(typed).hint_text(hint).desired_width(260.0))
                .lost_focus();
        }
        let dropped = ui.input(|input| input.raw.dropped_files.last().cloned());
        if let Some(file) = dropped.filter(|_| ui.is_enabled()) {
            (self.file, chosen) = (file.path().display().to_string(), true);
        }
        if chosen {
            self.open();
        }
    }

    fn plot(&mut self, ui: &mut Ui) {
        let Some(open_study) = &self.open_study else {
            self.opening.iter().for_each(|_| _ = ui.label("Checking every cell…"));
            return;
        };
        ui.horizontal(|ui| {
            let menu = ComboBox::from_id_salt("measure").width(240.0).height(500.0);
            menu.selected_text(&*self.measure.title).show_ui(ui, |ui| {
                let results = &open_study.results;
                let is_telling = |it: &&Measure| results.constant(it).is_none() || results.protocol.asks.is_primary(it);
                for measure in results.protocol.asks.measures.iter().filter(is_telling) {
                    if ui.selectable_label(measure.name == self.measure.name, &*measure.title).clicked() {
                        self.measure = measure.clone();
                    }
                }
            });
            for outcome in [Outcome::Success, Outcome::Failure] {
                ui.colored_label(dots::colour(outcome), outcome.to_string());
            }
            match self.recording {
                Some(_) => ui.colored_label(AMBER, "Flying that run again for the debrief…"),
                None if open_study.study.is_none() => {
                    ui.colored_label(FAINT, "Each dot is a run. The white bar is the 95% interval.")
                }
                None => ui.colored_label(
                    FAINT,
                    "Each dot is a run: click it for its debrief. The white bar is the 95% interval.",
                ),
            }
        });
        let clicked = dots::show(ui, &open_study.results, &self.measure);
        let row = clicked.and_then(|id| open_study.results.row(id).cloned());
        if let Some((row, study)) = row.zip(open_study.study.clone()) {
            self.recording.get_or_insert_with(|| record(study, open_study.folder.clone(), row));
        }
    }

    fn differences(&self, ui: &mut Ui) {
        let Some(open_study) = &self.open_study else { return };
        for sentence in &open_study.answer {
            ui.add(egui::Label::new(RichText::new(sentence).color(TEXT)).wrap());
        }
        let is_compared =
            open_study.comparisons.iter().any(|it| it.measure.name == self.measure.name);
        let measure =
            if is_compared { &self.measure } else { &open_study.results.protocol.asks.primary[0] };
        let title = format!("Difference in {}", words::compared(&open_study.results, measure));
        let shown = open_study.comparisons.iter().filter(|it| it.measure.name == measure.name);
        // Looking again and again at a part of a study would find differences by chance.
        let is_final = open_study.study.is_none() || open_study.results.missing() == 0;
        Grid::new("differences").spacing([28.0, 3.0]).show(ui, |ui| {
            for heading in [&title, "n", "Difference", "95%", "95% for all", "Holm p"] {
                ui.label(caption(heading));
            }
            ui.end_row();
            for comparison in shown.take(MOST_COMPARISONS) {
                let is_clear = comparison.is_clear() && is_final;
                let lead = [words::contrast(comparison), comparison.difference.n.to_string()];
                for words in lead.into_iter().chain(words::difference(comparison)) {
                    ui.colored_label(if is_clear { AMBER } else { TEXT }, words);
                }
                ui.end_row();
            }
        });
    }
}

/// Returns whether the study was set running.
fn controls(ui: &mut Ui, open_study: &mut OpenStudy) -> bool {
    let (total, missing) =
        (open_study.results.protocol.design.run_count(), open_study.results.missing());
    let report = open_study.folder.join(REPORT_FILE);
    let is_finished = missing == 0 && !open_study.is_flying() && report.exists();
    let verb = match open_study.is_flying() {
        true => "Stop",
        false if missing == total => "Run the study",
        false => "Resume",
    };
    let pressed = !is_finished && ui.add(Button::new(verb).fill(ACCENT)).clicked();
    match (pressed, open_study.is_flying()) {
        (true, true) => open_study.stop(),
        (true, false) => open_study.run(),
        (false, _) => {}
    }
    let done = total - missing;
    let left =
        open_study.seconds_left().map_or(String::new(), |it| format!(", {} left", clock(it)));
    let bar = ProgressBar::new(done as f32 / total as f32).desired_width(360.0).corner_radius(0);
    ui.add(bar.text(format!("{done} of {total} runs{left}")));
    let place = match is_finished {
        true => format!("The report is {}", report.display()),
        false => format!("Rows are saved in {}", open_study.folder.display()),
    };
    ui.colored_label(FAINT, place);
    pressed
}

fn record(study: Arc<Study>, folder: PathBuf, row: Row) -> Errand<PathBuf> {
    Errand::start(move || {
        study.record(&row, &Folder::open(&study, &folder).map_err(text)?).map_err(text)
    })
}
