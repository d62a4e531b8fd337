//! `talkon run`: flies a mission with agents and no window.

use std::io::{self, Write};

use super::{Failure, Prepared, Sortie, tell};
use crate::record::text::{clock, headlines};
use crate::record::{Happening, REPORT_FILE};
use crate::run::Summary;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sortie: Sortie,
    /// Print summary.json and nothing else
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let Prepared { mut driver, folder } = arguments.sortie.prepare()?;
    // A reader who stops listening must not cost the user the results, so that error waits.
    let mut printed = Ok(());
    let mut print = |text: String| {
        if printed.is_ok() {
            printed = writeln!(io::stdout(), "{text}");
        }
    };
    if !arguments.json {
        print(format!("{}, seed {}\n", driver.run().setup().title, driver.run().seed().0));
    }
    driver.fly_while(|driver| {
        if let (false, Ok(Some(recorder))) = (arguments.json, driver.recorder()) {
            recorder.latest().iter().filter_map(transcript).for_each(&mut print);
        }
        true
    });
    let failed = driver.programs().failed().join(" and ");
    let summary = driver.finish(None)?;
    print(match arguments.json {
        true => serde_json::to_string_pretty(&summary).map_err(io::Error::from)?,
        false => report(&summary),
    });
    tell(format_args!("The results are in {}", folder.display()));
    tell(format_args!("The report is {}", folder.join(REPORT_FILE).display()));
    if !failed.is_empty() {
        let message =
            format!("the program of {failed} failed, so the built-in agent finished the run");
        return Err(Failure::Other(message));
    }
    Ok(printed?)
}

/// Radio calls, and in brackets the few other events that make sense of them.
fn transcript(event: &Happening) -> Option<String> {
    let (time, words) = event.is_for_transcript().then(|| (clock(event.t), event.words()))?;
    Some(match event.is_call() {
        true => format!("{time}  {}: {words}", event.actor),
        false => format!("{time}  [{words}]"),
    })
}

fn report(summary: &Summary) -> String {
    let measures = headlines(|measure| Some(measure.of(&summary.measures)));
    let rows = [("Time flown", clock(summary.sim_time_s))]
        .into_iter()
        .chain(measures.map(|(measure, value)| (measure.title, value)))
        .chain([("Digest", summary.digest.to_string())]);
    let table: String = rows.map(|(label, value)| format!("\n  {label:<20}{value}")).collect();
    format!("\nOutcome: {}. {}{table}", summary.outcome, summary.reason)
}
