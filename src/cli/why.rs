//! `talkon why`: what an agent was doing at one moment of a recording, and what stood in its way.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::console;
use crate::mission::find_name;
use crate::problem::Problem;
use crate::record::answer::{Answer, Mention, Question};
use crate::record::{Post, Reasons, Trace};
use crate::replay::Replay;
use crate::seat::{Occupant, Options, Reasoning};

/// Of the short answer. Beliefs are left out to keep to it.
const MOST_LINES: usize = 15;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `run` or `fly` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A pilot, JTAC, agency or crew, such as "Talon 1"
    #[arg(long, value_name = "NAME", required_unless_present = "harm")]
    actor: Option<String>,
    /// Simulated seconds from the start
    #[arg(
        long,
        value_name = "SECONDS",
        allow_negative_numbers = true,
        required_unless_present = "harm"
    )]
    at: Option<f64>,
    /// Trace each friend or civilian lost to our weapons back to its errors, and test each of those
    #[arg(long, conflicts_with_all = ["actor", "at", "exact", "all"])]
    harm: bool,
    /// Fly the run again for the reasons of that very instant, which needs the same model version
    #[arg(long)]
    exact: bool,
    /// List every contact and affordance, with every condition that failed
    #[arg(long)]
    all: bool,
    /// Print all that as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Whole {
    as_of_s: f64,
    sentences: Vec<String>,
    #[serde(flatten)]
    reasoning: Reasoning,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let trace = Trace::open(&arguments.folder)?;
    super::export::warn_of_damage(&trace);
    let Some((actor, at)) = arguments.actor.as_ref().zip(arguments.at) else {
        return Ok(super::harm::tell(&trace, arguments.json)?);
    };
    let (seat, tick) = (seat_named(&trace, actor)?, trace.tick_at(at)?);
    let Reasons { as_of, reasoning, hindrance } = match arguments.exact {
        true => Reasons::of(&Replay::new(&trace.recording)?.run_after(tick)?, seat),
        false => trace.reasons(seat, tick)?,
    };
    let as_of_s = (as_of.seconds() * 1e3).round() / 1e3;
    let name = &trace.cast.actors[seat].name;
    let (post, occupant) = (trace.cast.actors[seat].post, trace.occupant(seat, tick));
    let is_adopted = trace.program_adopted(seat, tick);
    let (is_advice, hindrance) = (occupant != Occupant::Agent && !is_adopted, hindrance.as_deref());
    let answer = (reasoning.as_ref())
        .map(|reasoning| Question { name, post, is_advice, reasoning, hindrance }.answer());
    let mut out = console::out();
    if arguments.json {
        let sentences = answer.map(|answer| answer.sentences).unwrap_or_default();
        let whole = Whole { as_of_s, sentences, reasoning: reasoning.unwrap_or_default() };
        serde_json::to_writer_pretty(&mut out, &whole).map_err(io::Error::from)?;
        return Ok(writeln!(out)?);
    }
    let Some((reasoning, Answer { sentences, contacts })) = reasoning.zip(answer) else {
        return Ok(writeln!(out, "{name} had been destroyed by {at} s.")?);
    };
    let mut lines = sentences;
    lines.push(format!("\n{name} at {at} s, with the {occupant} in the seat"));
    if is_adopted {
        lines.push("The program adopted this intention.".into());
    } else if occupant == Occupant::Program {
        lines.push("The program had adopted nothing: this is what the agent would do.".into());
    }
    if post == Some(Post::Crew) && as_of < tick {
        let more = trace.recording.check_model().map_or("", |()| " --exact flies the run again.");
        lines.push(format!(
            "These are its reasons at {as_of_s:.1} s, the last that were recorded.{more}"
        ));
    }
    let towards = reasoning.towards.as_ref().map(|contact| format!(", towards {contact}"));
    let intention = reasoning.intention.as_deref().unwrap_or("none");
    lines.push(format!("Intention: {intention}{}", towards.unwrap_or_default()));
    let (options, room) = match arguments.all {
        true => (every_option(&reasoning), usize::MAX),
        false => {
            let few = few_options(&contacts);
            let used = lines.iter().chain(&few).map(|it| it.lines().count()).sum();
            (few, MOST_LINES.saturating_sub(used))
        }
    };
    lines.extend(reasoning.state_of_mind().into_iter().take(room).chain(options));
    Ok(writeln!(out, "{}", lines.join("\n"))?)
}

pub fn seat_named(trace: &Trace, name: &str) -> Result<usize, Problem> {
    let names = trace.cast.seats().map(|(seat, actor)| (actor.name.as_str(), seat));
    find_name(name, names.clone()).ok_or_else(|| {
        Problem::new("--actor", format!("no agent is called `{name}`"))
            .suggest_among(name, names.map(|(name, _)| name))
    })
}

fn few_options(contacts: &[Mention]) -> Vec<String> {
    let mut lines = Vec::new();
    for contact in contacts {
        lines.push(match contact.affords.is_empty() {
            true => contact.heading(),
            false => format!("{} affords {}", contact.heading(), contact.affords.join(", ")),
        });
        lines.extend(contact.blocked.iter().map(|blocked| format!("  {blocked}")));
    }
    lines.push("--all lists every contact and affordance.".into());
    lines
}

fn every_option(reasoning: &Reasoning) -> Vec<String> {
    let mut contacts: Vec<_> = reasoning.contacts.iter().collect();
    contacts.sort_by_key(|one| {
        (Some(&one.contact) != reasoning.towards.as_ref(), one.options.affords.is_empty())
    });
    let towards = contacts.into_iter().map(|contact| {
        let heading = format!("{} ({}, {})", contact.contact, contact.stage, contact.level);
        listing(&heading, &contact.options)
    });
    [listing("Own situation", &reasoning.own)].into_iter().chain(towards).collect()
}

fn listing(heading: &str, options: &Options) -> String {
    let affords =
        if options.affords.is_empty() { "nothing".to_string() } else { options.affords.join(", ") };
    let blocked = options.blocked.iter();
    let blocked = blocked.map(|it| format!("\n  not {}: {}", it.affordance, it.details.join("; ")));
    format!("\n{heading} affords {affords}{}", blocked.collect::<String>())
}
