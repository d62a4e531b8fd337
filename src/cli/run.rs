//! `talkon run`: flies a mission with agents and no window.

use std::io::{self, Write};

use super::console::{self, Caller, Note};
use super::{Failure, Prepared, Sortie, tell};
use crate::record::Cast;
use crate::record::text::{clock, headlines};
use crate::record::transcript::{Line, Speakers, Transcript};
use crate::run::Summary;

/// A line waits this long, which is longer than any call takes to say, to learn who missed it.
const SPEAKING_S: f64 = 60.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sortie: Sortie,
    /// Print summary.json and nothing else
    #[arg(long)]
    json: bool,
    /// Whose radio calls to print
    #[arg(long, value_name = "SIDE", value_enum, default_value_t)]
    transcript: Speakers,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let Prepared { mut driver, folder } = arguments.sortie.prepare()?;
    // A reader who stops listening must not cost the user the results, so that error waits.
    let mut printed = Ok(());
    let mut print = |text: String| {
        if printed.is_ok() {
            printed = writeln!(console::out(), "{text}");
        }
    };
    if !arguments.json {
        print(format!("{}, seed {}\n", driver.run().setup().title, driver.run().seed().0));
    }
    let setup = driver.run().setup();
    let mut transcript = Transcript::new(&Cast::new(setup), arguments.transcript);
    let wait_s = SPEAKING_S + setup.radio.delay_s;
    let (caller, total) = (Caller::current(), setup.duration.seconds() as usize);
    driver.fly_while(|driver| {
        if let (false, Ok(Some(recorder))) = (arguments.json, driver.recorder()) {
            recorder.latest().iter().for_each(|event| transcript.add(event));
            let settled = transcript.take_until(driver.run().tick().seconds() - wait_s);
            settled.map(timed).for_each(&mut print);
        }
        let tick = driver.run().tick();
        caller.as_ref().filter(|_| tick.is_whole_second()).is_none_or(|caller| {
            caller.note(Note::Progress { things: "s", done: tick.seconds() as usize, total });
            !caller.wants_a_stop()
        })
    });
    transcript.take_until(f64::INFINITY).map(timed).for_each(&mut print);
    let failed = driver.programs().failed().join(" and ");
    let summary = driver.finish(None)?;
    print(match arguments.json {
        true => serde_json::to_string_pretty(&summary).map_err(io::Error::from)?,
        false => report(&summary),
    });
    tell(format_args!("The results are in {}", folder.display()));
    console::tell_of_report(&folder);
    if !failed.is_empty() {
        let message =
            format!("the program of {failed} failed, so the built-in agent finished the run");
        return Err(Failure::Other(message));
    }
    Ok(printed?)
}

/// Radio calls, and in brackets the few other events that make sense of them.
fn timed(line: Line) -> String {
    let (time, words) = (clock(line.event.t), line.marked());
    if line.event.is_call() { format!("{time}  {words}") } else { format!("{time}  [{words}]") }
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
