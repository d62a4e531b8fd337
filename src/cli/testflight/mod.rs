//! `talkon testflight`: trims an aircraft and flies scripted commands, with no autopilot.

mod inputs;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::flight::testflight::{TestFlight, TestPoint};
use crate::flight::{AircraftFiles, BUNDLED_AIRCRAFT, FlightModel, Signal};
use crate::problem::{Problem, Problems};

const MAX_SECONDS: f64 = 86_400.0;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A bundled aircraft's name, or the path of a JSBSim .xml file
    aircraft: String,
    /// Height above sea level
    #[arg(long, value_parser = finite)]
    altitude_ft: f64,
    /// Calibrated airspeed in knots
    #[arg(long, value_parser = finite)]
    kcas: f64,
    /// True heading
    #[arg(long, value_parser = finite)]
    heading_deg: f64,
    /// How long to fly, up to a day
    #[arg(long, value_parser = duration)]
    seconds: f64,
    /// Offsets from trim: a CSV file with time_s and any of elevator, aileron, rudder, throttle
    #[arg(long, value_name = "CSV")]
    inputs: Option<PathBuf>,
    /// Write the trajectory here, and not to standard output
    #[arg(long, value_name = "CSV")]
    to: Option<PathBuf>,
    /// Give a value to a property that the aircraft reads but never defines
    #[arg(long = "property", value_name = "NAME=VALUE", value_parser = property)]
    properties: Vec<(String, f64)>,
    /// Overwrite the --to file
    #[arg(long)]
    force: bool,
}

fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("`{text}` is not a number"))
}

fn duration(text: &str) -> Result<f64, String> {
    let seconds = Some(finite(text)?).filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("it must be from 0 to {MAX_SECONDS}"))
}

fn property(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), finite(value)?))
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { aircraft, altitude_ft, kcas, heading_deg, seconds, .. } = &arguments;
    let given: BTreeMap<String, f64> = arguments.properties.iter().cloned().collect();
    let model = FlightModel::compile(&find_aircraft(aircraft)?, &given)?;
    let inputs = arguments.inputs.as_deref().map(inputs::read).transpose()?.unwrap_or_default();
    let point = TestPoint { altitude_ft: *altitude_ft, kcas: *kcas, heading_deg: *heading_deg };
    let flight = TestFlight::trim(&model, point).map_err(|cause| {
        Problem::new(aircraft, format!("cannot trim at {altitude_ft} ft and {kcas} KCAS: {cause}"))
    })?;
    if let Some((time_s, control)) = flight.first_stop(&inputs) {
        super::tell(format_args!(
            "warning: at {time_s} s the {control} input goes past the end of its travel, and stops there"
        ));
    }

    let Some(path) = &arguments.to else {
        return write_trajectory(flight.with_inputs(&inputs), *seconds, super::console::out());
    };
    let (file, trim) = (create(path, arguments.force)?, describe_trim(&model, &flight));
    write_trajectory(flight.with_inputs(&inputs), *seconds, file)?;
    Ok(writeln!(super::console::out(), "{trim}\nWrote {}", path.display())?)
}

fn find_aircraft(name: &str) -> Result<AircraftFiles, Problems> {
    let path = Path::new(name);
    match AircraftFiles::bundled(name) {
        Some(files) => Ok(files),
        None if path.exists() || path.extension().is_some() => AircraftFiles::read(path),
        None => Err(Problem::new(name, "this is neither a bundled aircraft nor an .xml file")
            .suggest_among(name, BUNDLED_AIRCRAFT.iter().copied())
            .into()),
    }
}

fn create(path: &Path, force: bool) -> Result<File, Problem> {
    let problem = |message: String| Problem::new(path.display().to_string(), message);
    (if force { File::create(path) } else { File::create_new(path) }).map_err(|error| {
        match error.kind() == io::ErrorKind::AlreadyExists {
            true => {
                problem("this file already exists".into()).suggest("add --force to overwrite it")
            }
            false => problem(format!("cannot write this file: {error}")),
        }
    })
}

fn describe_trim(model: &FlightModel, flight: &TestFlight<'_>) -> String {
    let s = flight.airframe().signals();
    format!(
        "{} trimmed at Mach {:.3} and {:.0} lb: alpha {:.3} deg, pitch trim {:.4}, throttle {:.4}",
        model.name,
        s[Signal::Mach],
        s[Signal::Weight],
        s[Signal::Alpha].to_degrees(),
        s[Signal::PitchTrim],
        s[Signal::Throttle],
    )
}

fn write_trajectory(flight: TestFlight<'_>, seconds: f64, out: impl Write) -> Result<(), Failure> {
    let wanted = (seconds * 10.0 + 1e-6) as usize + 1;
    let mut writer = csv::Writer::from_writer(out);
    let (mut written, mut sunk) = (0, false);
    for sample in flight.samples().take(wanted) {
        #[expect(clippy::wildcard_enum_match_arm, reason = "another crate's enum")]
        writer.serialize(sample).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => Failure::Io(error),
            other => Failure::Other(format!("cannot write the trajectory: {other:?}")),
        })?;
        written += 1;
        if sample.altitude_ft < 0.0 && !std::mem::replace(&mut sunk, true) {
            let time_s = sample.time_s;
            super::tell(format_args!(
                "warning: below sea level at {time_s} s; a test flight flies on"
            ));
        }
    }
    writer.flush()?;
    if written < wanted {
        let time_s = written as f64 / 10.0;
        return Err(Failure::Other(format!(
            "the aircraft's state stopped being finite by {time_s} s"
        )));
    }
    Ok(())
}
