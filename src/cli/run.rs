//! `talkon run`: flies a mission with agents and no window.

use std::io::{self, Write};

use super::{Failure, Prepared, Sortie, tell};
use crate::mission::Setup;
use crate::record::REPORT_FILE;
use crate::record::text::clock;
use crate::run::Summary;
use crate::sim::{Event, EventKind};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sortie: Sortie,
    /// Print summary.json and nothing else
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let Prepared { mut run, mut journal, mut programs, mut recorder, folder } =
        arguments.sortie.prepare()?;
    // A reader who stops listening must not cost the user the results, so that error waits.
    let mut printed = Ok(());
    let mut print = |text: String| {
        if printed.is_ok() {
            printed = writeln!(io::stdout(), "{text}");
        }
    };
    if !arguments.json {
        print(format!("{}, seed {}\n", run.setup().title, run.seed().0));
    }
    let mut events = Vec::new();
    while run.summary().is_none() {
        events.clear();
        programs.consult(&run, &mut journal, None);
        run.step(&journal, &mut events);
        recorder.record(&run, &journal, &events)?;
        if !arguments.json {
            events.iter().filter_map(|event| transcript(event, run.setup())).for_each(&mut print);
        }
    }
    let summary = recorder.finish(&run)?;
    programs.finish(&summary, None);
    print(match arguments.json {
        true => serde_json::to_string_pretty(&summary).map_err(io::Error::from)?,
        false => report(&summary),
    });
    tell(format_args!("The results are in {}", folder.display()));
    tell(format_args!("The report is {}", folder.join(REPORT_FILE).display()));
    Ok(printed?)
}

/// Radio calls, and in brackets the few other events that make sense of them.
fn transcript(event: &Event, setup: &Setup) -> Option<String> {
    let brief = &setup.actors[event.actor].brief;
    let name = &brief.callsign;
    let line = match &event.kind {
        EventKind::Radio(call) => format!("{name}: {}", call.text(brief)),
        EventKind::Handover { to } => format!("[{name} is handed to the {to}]"),
        EventKind::Release { bomb, .. } => format!("[{bomb} is released]"),
        EventKind::Impact { bomb, miss_m: Some(miss_m), .. } => {
            format!("[{bomb} lands {miss_m:.0} m from its target]")
        }
        EventKind::Impact { bomb, .. } => format!("[{bomb} lands]"),
        EventKind::Destroyed(_) => {
            format!("[{name} ({} {}) is destroyed]", brief.side, setup.actors[event.actor].kind)
        }
        _ => return None,
    };
    Some(format!("{}  {line}", clock(event.tick.seconds())))
}

fn report(summary: &Summary) -> String {
    let measures = &summary.measures;
    let rows = [
        ("Time flown", clock(summary.sim_time_s)),
        ("First kill by bomb", measures.time_to_first_kill_s.map_or("none".into(), clock)),
        ("Hostile losses", measures.hostile_losses.to_string()),
        ("Friendly losses", measures.friendly_losses.to_string()),
        ("Fratricides", measures.fratricides.to_string()),
        ("Civilian losses", measures.civilian_losses.to_string()),
        ("Aircraft losses", measures.aircraft_losses.to_string()),
        ("Releases", measures.releases.to_string()),
        ("Uncleared releases", measures.uncleared_releases.to_string()),
        ("Aborts", measures.aborts.to_string()),
        ("Digest", summary.digest.to_string()),
    ];
    let table = rows.map(|(label, value)| format!("  {label:<20}{value}")).join("\n");
    format!("\nOutcome: {}. {}\n{table}", summary.outcome, summary.reason)
}
