//! What the loader makes of the draft, and the list of its problems.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Button, RichText, ScrollArea, Ui};

use super::draft::Draft;
use super::parts::{Part, TABLES};
use super::{tables, values};
use crate::app::theme::{FAINT, caption};
use crate::displays::{AMBER, GREEN, RED};
use crate::mission::models::Models;
use crate::mission::{self, Attachments, Mission, Platform};
use crate::problem::Problem;
use crate::terrain::{HeightGrid, Terrain};

#[derive(Default)]
pub struct Review {
    /// The draft's, when it was last loaded.
    pub revision: u64,
    pub files: Attachments,
    /// The folder and the keys that the ground in `files` was read for.
    ground: (PathBuf, [String; 3]),
    pub terrain: Option<Arc<Terrain>>,
    pub last_good: Option<Mission>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Review {
    pub fn update(&mut self, draft: &Draft) {
        // Only the ground is slow to read, so the other files are always read afresh.
        self.files = self.files.ground();
        if let Some(document) = draft.document() {
            let keys = Attachments::GROUND_KEYS.map(|key| values::shown(document.get(key)));
            let ground = (PathBuf::from(draft.folder()), keys);
            self.files
                .terrain
                .take_if(|_| (&ground.0, &ground.1[0]) != (&self.ground.0, &self.ground.1[0]));
            self.files.land.take_if(|_| ground != self.ground);
            if ground != self.ground {
                (self.ground, self.terrain) = (ground, None);
            }
        }
        self.revision = draft.revision();
        match mission::load_draft(draft.path(), draft.text(), &mut self.files) {
            Ok(mission) => {
                (self.problems, self.warnings) = (Vec::new(), mission.warnings());
                self.last_good = Some(mission);
            }
            Err(refusal) => (self.problems, self.warnings) = (refusal.problems.0, refusal.warnings),
        }
        self.terrain = self.files.terrain.clone().map(|grid| Arc::new(self.shown(grid)));
    }

    /// With the land as the mission has it. While that has problems, the last will do.
    fn shown(&self, grid: Arc<HeightGrid>) -> Terrain {
        let bare = Terrain::new(Arc::clone(&grid), mission::map_of(&grid));
        let sound = self.last_good.as_ref().filter(|_| self.problems.is_empty());
        match sound.map(|it| &it.setup.terrain).or(self.terrain.as_ref()) {
            Some(like) => bare.with_land(Arc::clone(like.land()), *like.canopy()),
            None => bare.with_land(
                self.files.land.clone().unwrap_or_default(),
                Models::bundled().land.canopy,
            ),
        }
    }

    /// The mission, if it has no problems and someone to fly it.
    pub fn flyable(&self) -> Option<&Mission> {
        self.last_good.as_ref().filter(|mission| {
            let mut platforms = mission.setup.actors.iter().map(|actor| &actor.platform);
            self.problems.is_empty() && platforms.any(|it| matches!(it, Platform::Flown { .. }))
        })
    }

    pub fn is_at_fault(&self, part: &Part) -> bool {
        self.problems.iter().any(|problem| is_about(problem, &[part.table, &part.name]))
    }

    /// Returns the part whose problem was clicked.
    pub fn list(&self, ui: &mut Ui, draft: &Draft) -> Option<Part> {
        if self.problems.is_empty() && self.warnings.is_empty() {
            ui.label(caption("No problems").color(GREEN));
            ui.label(self.next_step(draft));
            return None;
        }
        ui.label(caption(format!("Problems: {}", self.problems.len() + self.warnings.len())));
        let problems = self.problems.iter().map(|problem| (problem, RED));
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt("problems").min_scrolled_height(0.0);
        area.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (problem, colour) in problems.chain(self.warnings.iter().map(|it| (it, AMBER))) {
                let place = match problem.line {
                    Some(line) if draft.path().as_os_str() == problem.file.as_str() => {
                        format!("line {line}")
                    }
                    Some(line) => format!("{}, line {line}", problem.file),
                    None => problem.file.clone(),
                };
                let words = RichText::new(format!("{} ({place})", problem.message)).color(colour);
                if ui.add(Button::new(words).frame(false).wrap()).clicked() {
                    clicked = Some(problem);
                }
                let help = problem.suggestion.as_deref().unwrap_or_default();
                ui.label(RichText::new(help).size(13.0).color(FAINT));
            }
        });
        let (problem, document) = (clicked?, draft.document()?);
        TABLES.iter().find_map(|&(table, _)| {
            let mut names = tables::names(document, table).into_iter();
            Some(Part { table, name: names.find(|name| is_about(problem, &[table, name]))? })
        })
    }

    fn next_step(&self, draft: &Draft) -> &'static str {
        let lacks = |table| draft.document().is_some_and(|it| tables::names(it, table).is_empty());
        let steps = [
            ("groups", "Add a group for the flight to stop, and give it a route."),
            ("jtacs", "Add a JTAC where it can see the enemy."),
            ("flights", "Add a flight, some 20 km from the enemy."),
            ("objective", "Choose the group to stop, under Objective."),
        ];
        steps.into_iter().find(|(table, _)| lacks(table)).map_or("Ready to fly.", |step| step.1)
    }
}

/// A problem's message begins with its key.
pub fn is_about(problem: &Problem, path: &[&str]) -> bool {
    problem.message.strip_prefix(&path.join(".")).is_some_and(|rest| rest.starts_with([':', '.']))
}
