//! `talkon check`: validates a mission, study, rules or aircraft file.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::Failure;
use super::console;
use crate::flight::{AircraftFiles, AircraftModel};
use crate::mission::models::Models;
use crate::mission::{self, Attachments, Platform, Setup};
use crate::problem::{Problems, Typed};
use crate::seat::Rulebook;
use crate::seat::vocabulary::BUNDLED_TACTICS;
use crate::study::{self, Study};

#[derive(clap::Args)]
pub struct Arguments {
    /// A mission, study or rules .toml, an aircraft's .xml, or the name of a bundled one
    file: String,
}

pub fn execute(Arguments { file }: Arguments) -> Result<(), Failure> {
    let what = describe(&file)?;
    Ok(writeln!(console::out(), "{file} is a valid {what}.")?)
}

fn describe(file: &str) -> Result<String, Problems> {
    let path = Path::new(file);
    let aircraft = match path.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("xml") => Some(AircraftFiles::read(path)?),
        _ => AircraftFiles::bundled(file),
    };
    if let Some(files) = aircraft {
        return Ok(format!(
            "aircraft: {}",
            AircraftModel::compile(&files, &BTreeMap::new(), &Models::bundled().autopilot)?.name()
        ));
    }
    if path.is_file() {
        let text = mission::read_text(path)?;
        let typed = Typed::read(file, &text)?;
        let top = typed.tree().into_inner();
        // Any one key is enough, so that the kind is still known when another is misspelt.
        let has_any = |keys: &[&str]| keys.iter().any(|key| top.contains_key(*key));
        if has_any(&["seat", "affordance", "extends"]) {
            return describe_rules(file, &text);
        }
        if has_any(&["mission", "factors", "replications"]) {
            return describe_study(file);
        }
    } else if let Some((_, text)) = BUNDLED_TACTICS.iter().find(|(name, _)| *name == file) {
        return describe_rules(file, text);
    } else if study::BUNDLED.iter().any(|(name, _)| *name == file) {
        return describe_study(file);
    }
    let (described, warnings) = match mission::examine(file, &[], &mut Attachments::default()) {
        Ok(mission) => (Ok(describe_mission(&mission.setup)), mission.warnings()),
        Err(refusal) => (Err(refusal.problems), refusal.warnings),
    };
    warnings.iter().for_each(|warning| super::tell(format_args!("warning: {warning}")));
    described
}

fn describe_rules(file: &str, text: &str) -> Result<String, Problems> {
    let rules = Rulebook::parse(file, text)?;
    rules.warnings().iter().for_each(|warning| super::tell(format_args!("warning: {warning}")));
    Ok(format!("rules file for the {} seat", rules.seat()))
}

fn describe_study(file: &str) -> Result<String, Problems> {
    let study = Study::load_unchecked(file)?;
    super::study::validate(&study, study::default_jobs())?;
    Ok(format!("study: \"{}\", {}", study.protocol.title, study::report::size(study.design())))
}

fn describe_mission(setup: &Setup) -> String {
    let flown = |actor: &&mission::Actor| matches!(actor.platform, Platform::Flown { .. });
    let aircraft = setup.actors.iter().filter(flown).count();
    let (others, duration_s) = (setup.actors.len() - aircraft, setup.duration.seconds());
    format!(
        "mission: \"{}\", {aircraft} flown and {others} other units, {duration_s} s",
        setup.title
    )
}
