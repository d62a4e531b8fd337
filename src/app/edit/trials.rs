//! Twenty runs by agent, in the background, and their outcomes.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::thread;

use egui::{Button, Color32, RichText, Ui, vec2};

use crate::app::theme::{EDGE, FAINT, caption};
use crate::displays::{AMBER, clock};
use crate::drive::Driver;
use crate::geo::Seed;
use crate::mission::{Mission, Setup};
use crate::run::{AimState, Measures, Outcome, Run, Summary};

pub const RUNS: u64 = 20;

pub struct Trials {
    /// As it was run, whatever has changed since.
    pub mission: Mission,
    /// The workers stop when this is dropped.
    _next_seed: Arc<AtomicU64>,
    arriving: Receiver<Summary>,
    summaries: Vec<Summary>,
}

impl Trials {
    pub fn start(mission: &Mission) -> Self {
        let (next_seed, (sender, arriving)) = (Arc::new(AtomicU64::new(1)), mpsc::channel());
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        for _ in 0..(cores - 1).clamp(1, RUNS as usize) {
            let (setup, sender) = (mission.setup.clone(), sender.clone());
            let seeds = Arc::downgrade(&next_seed);
            thread::spawn(move || {
                std::iter::from_fn(|| run_next(&setup, &seeds)).all(|it| sender.send(it).is_ok())
            });
        }
        Self { mission: mission.clone(), _next_seed: next_seed, arriving, summaries: Vec::new() }
    }

    /// Returns the seed of a run that was clicked, to be watched.
    pub fn show(&mut self, ui: &mut Ui, text: &str) -> Option<Seed> {
        self.summaries.extend(self.arriving.try_iter());
        let done = self.summaries.len();
        let won = self.summaries.iter().filter(|run| run.outcome == Outcome::Success).count();
        ui.horizontal(|ui| {
            ui.label(caption("Runs by agent"));
            if text != self.mission.sources.text {
                ui.label(RichText::new("before the last change").size(12.0).color(AMBER));
            }
        });
        let headline = match done as u64 {
            0 => "Running…".to_string(),
            RUNS => format!("Finished: {won} of {RUNS} won"),
            _ => format!("Running: {won} of {done} won"),
        };
        ui.label(RichText::new(headline).size(17.0));
        let clicked = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 0.0;
            (1..=RUNS).filter(|&seed| self.tile(ui, seed)).max().map(Seed)
        });
        for line in self.aims() {
            ui.label(RichText::new(line).size(13.0));
        }
        if done > 0 {
            ui.label(RichText::new(self.digest()).size(13.0).color(FAINT));
        }
        clicked.inner
    }

    fn tile(&self, ui: &mut Ui, seed: u64) -> bool {
        let run = self.summaries.iter().find(|run| run.seed == seed);
        let colour = match run.map(|run| run.outcome) {
            Some(Outcome::Success) => Color32::from_rgb(62, 160, 96),
            Some(Outcome::Failure) => Color32::from_rgb(196, 78, 66),
            Some(Outcome::Fault) => AMBER,
            None => EDGE,
        };
        let tile = ui
            .add(Button::new("").small().corner_radius(2).fill(colour).min_size(vec2(14.0, 14.0)));
        let about = |run: &Summary| format!("Seed {seed}: {}\nClick to watch it.", run.reason);
        run.is_some_and(|run| tile.on_hover_text(about(run)).clicked())
    }

    /// How often each aim was met. Every run lists them in the same order.
    fn aims(&self) -> Vec<String> {
        let Some(first) = self.summaries.first() else { return Vec::new() };
        let lines = first.objectives.iter().enumerate().map(|(place, report)| {
            let reports = self.summaries.iter().filter_map(|run| run.objectives.get(place));
            let met = reports.filter(|it| it.state == AimState::Met).count();
            format!("{}: met in {met} of {}", report.aim, self.summaries.len())
        });
        lines.collect()
    }

    fn digest(&self) -> String {
        let count = self.summaries.len() as f64;
        let mean = |of: fn(&Measures) -> u32| {
            self.summaries.iter().map(|run| f64::from(of(&run.measures))).sum::<f64>() / count
        };
        let lost = self.summaries.iter().filter(|run| run.outcome != Outcome::Success);
        format!(
            "Mean losses: {:.1} hostile, {:.1} friendly, {:.1} civilian, in {}.\n{}",
            mean(|it| it.hostile_losses),
            mean(|it| it.friendly_losses),
            mean(|it| it.civilian_losses),
            clock(self.summaries.iter().map(|run| run.sim_time_s).sum::<f64>() / count),
            lost.min_by_key(|run| run.seed)
                .map_or(String::new(), |run| format!("Seed {}: {}", run.seed, run.reason)),
        )
    }
}

fn run_next(setup: &Arc<Setup>, seeds: &Weak<AtomicU64>) -> Option<Summary> {
    let seed = Some(seeds.upgrade()?.fetch_add(1, Ordering::Relaxed)).filter(|it| *it <= RUNS)?;
    let mut driver = Driver::new(Run::new(setup.clone(), Seed(seed)));
    driver.fly_while(|_| seeds.strong_count() > 0);
    driver.run().summary().cloned()
}
