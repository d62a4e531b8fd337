//! `talkon why`: what an agent could do at one moment of a recording, and what blocked the rest.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::mission::find_name;
use crate::problem::Problem;
use crate::record::{Post, Reasons, Trace};
use crate::replay::Replay;
use crate::seat::{Occupant, Options, Reasoning};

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
    /// Fly the run again for the reasons of that very instant, which needs the same model version
    #[arg(long)]
    exact: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Answer {
    as_of_s: f64,
    #[serde(flatten)]
    reasoning: Reasoning,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let trace = Trace::open(&arguments.folder)?;
    super::export::warn_of_damage(&trace);
    let seat = seat_named(&trace, &arguments.actor)?;
    let tick = trace.tick_at(arguments.at)?;
    let Reasons { as_of, reasoning, .. } = match arguments.exact {
        true => Reasons::of(&Replay::new(&trace.recording)?.run_after(tick)?, seat),
        false => trace.reasons(seat, tick)?,
    };
    let as_of_s = (as_of.seconds() * 1e3).round() / 1e3;
    let (name, at) = (&trace.cast.actors[seat].name, arguments.at);
    let mut out = io::stdout().lock();
    match reasoning {
        _ if arguments.json => {
            let answer = Answer { as_of_s, reasoning: reasoning.unwrap_or_default() };
            serde_json::to_writer_pretty(&mut out, &answer).map_err(io::Error::from)?;
            writeln!(out)?;
        }
        None => writeln!(out, "{name} had been destroyed by {at} s.")?,
        Some(reasoning) => {
            writeln!(out, "{name} at {at} s, with the {} in the seat", trace.occupant(seat, tick))?;
            if trace.program_adopted(seat, tick) {
                writeln!(out, "The program adopted this intention.")?;
            } else if trace.occupant(seat, tick) == Occupant::Program {
                writeln!(out, "The program had adopted nothing: this is what the agent would do.")?;
            }
            if trace.cast.actors[seat].post == Some(Post::Crew) && as_of < tick {
                let more =
                    trace.recording.check_model().map_or("", |()| " --exact flies the run again.");
                writeln!(
                    out,
                    "These are its reasons at {as_of_s:.1} s, the last that were recorded.{more}"
                )?;
            }
            print(&mut out, &reasoning)?;
        }
    }
    Ok(())
}

pub fn seat_named(trace: &Trace, name: &str) -> Result<usize, Problem> {
    let names = trace.cast.seats().map(|(seat, actor)| (actor.name.as_str(), seat));
    find_name(name, names.clone()).ok_or_else(|| {
        Problem::new("--actor", format!("no agent is called `{name}`"))
            .suggest_among(name, names.map(|(name, _)| name))
    })
}

fn print(out: &mut impl Write, reasoning: &Reasoning) -> io::Result<()> {
    let towards = reasoning
        .towards
        .as_ref()
        .map(|contact| format!(", towards {contact}"))
        .unwrap_or_default();
    writeln!(out, "Intention: {}{towards}", reasoning.intention.as_deref().unwrap_or("none"))?;
    reasoning.state_of_mind().iter().try_for_each(|line| writeln!(out, "{line}"))?;
    print_options(out, "Own situation", &reasoning.own)?;
    let mut contacts: Vec<_> = reasoning.contacts.iter().collect();
    contacts.sort_by_key(|one| {
        (Some(&one.contact) != reasoning.towards.as_ref(), one.options.affords.is_empty())
    });
    for contact in contacts {
        let heading = format!("{} ({}, {})", contact.contact, contact.stage, contact.level);
        print_options(out, &heading, &contact.options)?;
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
