//! `talkon check`: validates a mission, study, rules or aircraft file.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use crate::flight::{AircraftFiles, AircraftModel};
use crate::mission::{self, Platform, Setup};
use crate::problem::Problems;
use crate::seat::Rulebook;
use crate::study::{self, Study};

#[derive(clap::Args)]
pub struct Arguments {
    /// A mission, study or rules .toml, an aircraft's .xml, or the name of a bundled one
    file: String,
}

pub fn execute(Arguments { file }: Arguments) -> Result<(), Failure> {
    let what = describe(&file)?;
    Ok(writeln!(io::stdout(), "{file} is a valid {what}.")?)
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
            AircraftModel::compile(&files, &BTreeMap::new())?.name()
        ));
    }
    if path.is_file() {
        let text = mission::read_text(path)?;
        if holds_rules(&text) {
            return Ok(format!("rules file for the {} seat", Rulebook::parse(file, &text)?.seat()));
        }
        if study::is_a_study(&text) {
            return describe_study(file);
        }
    } else if study::BUNDLED.iter().any(|(name, _)| *name == file) {
        return describe_study(file);
    }
    let mission = mission::load(file, &[])?;
    mission.warnings().iter().for_each(|warning| super::tell(format_args!("warning: {warning}")));
    Ok(describe_mission(&mission.setup))
}

/// Either key is enough, so that a rules file with the other one misspelt is still read as rules.
fn holds_rules(text: &str) -> bool {
    let keys = text.parse::<toml::Table>().unwrap_or_default();
    keys.contains_key("seat") || keys.contains_key("affordance")
}

fn describe_study(file: &str) -> Result<String, Problems> {
    let study = Study::load(file)?;
    Ok(format!("study: \"{}\", {}", study.title, study::report::size(&study)))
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
