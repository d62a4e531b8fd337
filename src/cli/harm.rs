//! `talkon why --harm`: the chain behind each harm, and which of its errors were decisive.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::console;
use crate::record::story::{self, Chain};
use crate::record::text::{NOTIONAL, clock};
use crate::record::{Deed, Happening, Trace};
use crate::replay::Replay;
use crate::seat::Name;

/// By the number of an error: who is harmed without it, or why that cannot be known.
type Trials = BTreeMap<Option<u32>, Result<Vec<Name>, String>>;

#[derive(Serialize)]
struct Harm<'a> {
    victim: &'a str,
    t: f64,
    chain: Vec<Link<'a>>,
    /// The errors, the checks that they met and the attack.
    story: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    t: f64,
    actor: &'a str,
    text: String,
}

#[derive(Serialize)]
struct Link<'a> {
    #[serde(flatten)]
    step: Step<'a>,
    what: String,
    belief: &'a str,
    truth: &'a str,
    decisive: Option<bool>,
    /// Why `decisive` is null.
    reason: Option<&'a str>,
}

pub fn tell(trace: &Trace, as_json: bool) -> io::Result<()> {
    let chains = story::chains(trace);
    let (trials, mut out) = (try_without_each(trace, &chains), console::out());
    if as_json {
        let harms =
            chains.iter().flat_map(|chain| chain.losses.iter().map(|it| harm(chain, it, &trials)));
        serde_json::to_writer_pretty(&mut out, &Vec::from_iter(harms))?;
        return writeln!(out);
    } else if chains.is_empty() {
        return writeln!(out, "Our weapons destroyed no friend and no civilian.");
    }
    for chain in &chains {
        writeln!(out, "{} at {}.", chain.heading(), clock(chain.losses[0].t))?;
        for link in &chain.links {
            writeln!(out, "  {}  {}.", clock(link.t), link.words().trim_end_matches('.'))?;
            if matches!(link.deed, Deed::Error { .. }) {
                writeln!(out, "         {}", verdict(chain, &trials[&link.error_number()]))?;
            }
        }
        if chain.errors().next().is_none() {
            writeln!(out, "  No recorded error lies behind it.")?;
        }
        if !chain.safeguards_off.is_empty() {
            writeln!(out, "  {}", chain.unguarded())?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{NOTIONAL}")
}

fn try_without_each(trace: &Trace, chains: &[Chain]) -> Trials {
    let errors = chains.iter().flat_map(Chain::errors).map(|it| (it.error_number(), it));
    let errors = BTreeMap::from_iter(errors);
    if errors.is_empty() {
        return Trials::new();
    }
    let replay = Replay::new(&trace.recording).map_err(|problems| problems.0[0].message.clone());
    let trial = |error| replay.as_ref().map_err(String::clone)?.harmed_without(trace, error);
    errors.into_par_iter().map(|(number, error)| (number, trial(error))).collect()
}

fn verdict(chain: &Chain, trial: &Result<Vec<Name>, String>) -> String {
    let harmed = match trial {
        Ok(harmed) => harmed,
        Err(why) => return format!("Whether it was decisive is not known: {why}."),
    };
    let spared = chain.losses.iter().map(|it| it.victim().as_str());
    let spared = Vec::from_iter(spared.filter(|name| !harmed.iter().any(|it| it == name)));
    match (spared.len(), harmed.len()) {
        (0, _) => "Not decisive: flown again without it, the same harm is done.".into(),
        (_, 0) => "DECISIVE: flown again without it, nobody is harmed.".into(),
        _ => format!(
            "DECISIVE for {}: flown again without it, the harm falls on {}.",
            spared.join(", "),
            harmed.join(", ")
        ),
    }
}

fn step(event: &Happening) -> Step<'_> {
    Step { t: event.t, actor: &event.actor, text: event.words() }
}

fn harm<'a>(chain: &Chain<'a>, loss: &'a Happening, trials: &'a Trials) -> Harm<'a> {
    let link = |error: &'a Happening| {
        let Deed::Error { what, belief, truth, .. } = &error.deed else { return None };
        let trial = trials[&error.error_number()].as_ref();
        let decisive = trial.ok().map(|harmed| !harmed.contains(loss.victim()));
        let reason = trial.err().map(String::as_str);
        Some(Link { step: step(error), what: what.to_string(), belief, truth, decisive, reason })
    };
    let story = chain.links.iter().copied().chain([loss]).map(step).collect();
    Harm {
        victim: loss.victim(),
        t: loss.t,
        chain: chain.errors().filter_map(link).collect(),
        story,
    }
}
