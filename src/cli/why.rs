//! `talkon why`: what an agent could do at one moment of a recording, and what blocked the rest.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::geo::Tick;
use crate::mission::{Mission, find_name};
use crate::problem::Problem;
use crate::record::{Recipe, Recording};
use crate::run::Run;
use crate::seat::{Options, Reasoning};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `run` or `fly` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A pilot, JTAC, agency or crew, such as "Talon 1"
    #[arg(long, value_name = "NAME")]
    actor: String,
    /// Simulated seconds from the start
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: f64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let Recipe { sources, seed, journal, digests } =
        Recording::open(&arguments.folder)?.recipe()?;
    let setup = Mission::from_sources(sources)?.setup;
    let seated = setup.actors.iter().enumerate().filter(|(_, actor)| actor.rules.is_some());
    let names = seated.map(|(seat, actor)| (actor.brief.callsign.as_str(), seat));
    let seat = find_name(&arguments.actor, names.clone()).ok_or_else(|| {
        Problem::new("--actor", format!("no agent is called `{}`", arguments.actor))
            .suggest_among(&arguments.actor, names.map(|(name, _)| name))
    })?;
    let end_s = digests.last().map_or(0.0, |(tick, _)| tick.seconds());
    if !(0.0..=end_s + 0.001).contains(&arguments.at) {
        let message = format!(
            "{} s is outside the recording, which runs from 0 to {end_s:.1} s",
            arguments.at
        );
        return Err(Problem::new("--at", message).into());
    }

    let (mut run, mut events) = (Run::new(setup, seed), Vec::new());
    let mut digests = digests.iter().peekable();
    // One tick more, so that the thought of that very moment has been had.
    while run.tick() <= Tick::from_seconds(arguments.at) {
        if digests
            .next_if(|(tick, _)| *tick == run.tick())
            .is_some_and(|(_, digest)| *digest != run.digest().to_string())
        {
            let at_s = run.tick().seconds();
            return Err(Failure::Other(format!(
                "this program does not repeat the recorded run, from {at_s} s on; see `talkon verify`"
            )));
        }
        events.clear();
        run.step(&journal, &mut events);
    }
    let name = &run.setup().actors[seat].brief.callsign;
    let reasoning = run.reasoning(seat).unwrap_or_default();
    let mut out = io::stdout().lock();
    if arguments.json {
        serde_json::to_writer_pretty(&mut out, &reasoning).map_err(io::Error::from)?;
        writeln!(out)?;
    } else if run.reasoning(seat).is_none() {
        writeln!(out, "{name} had been destroyed by {} s.", arguments.at)?;
    } else {
        writeln!(out, "{name} at {} s, with the {} in the seat", arguments.at, run.occupant(seat))?;
        print(&mut out, &reasoning)?;
    }
    Ok(())
}

fn print(out: &mut impl Write, reasoning: &Reasoning) -> io::Result<()> {
    let towards = reasoning
        .towards
        .as_ref()
        .map(|contact| format!(", towards {contact}"))
        .unwrap_or_default();
    writeln!(out, "Intention: {}{towards}", reasoning.intention.as_deref().unwrap_or("none"))?;
    print_options(out, "Own situation", &reasoning.own)?;
    for contact in &reasoning.contacts {
        print_options(out, &format!("{} ({})", contact.contact, contact.stage), &contact.options)?;
    }
    Ok(())
}

fn print_options(out: &mut impl Write, heading: &str, options: &Options) -> io::Result<()> {
    let affords =
        if options.affords.is_empty() { "nothing".to_string() } else { options.affords.join(", ") };
    writeln!(out, "\n{heading} affords {affords}")?;
    options.blocked.iter().try_for_each(|blocked| {
        writeln!(out, "  not {}: {}", blocked.affordance, blocked.details.join("; "))
    })
}
