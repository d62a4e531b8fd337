//! `report.html`: the debrief in one offline file.

mod errors;
mod map;
mod relief;
mod tables;
mod timeline;

use std::io;

use super::text::{self, NOTIONAL, clock, escape, shell_word};
use super::{Bookmark, Deed, Trace};
use crate::run::Quantity;

const SCRIPT: &str = include_str!("../../../assets/report/player.js");

pub fn page(trace: &Trace, bookmarks: &[Bookmark]) -> io::Result<String> {
    let end_s = trace.end.seconds();
    let player = format!(
        "<div class=\"player\"><button id=\"play\" type=\"button\">Play</button>\
         <input id=\"time\" type=\"range\" aria-label=\"Time\" min=\"0\" max=\"{last:.1}\" \
         step=\"0.1\" value=\"{last:.1}\"><output id=\"clock\">{}</output></div>\n\
         <p id=\"said\" class=\"faint\"></p>",
        clock(end_s),
        last = (end_s * 10.0).ceil() / 10.0,
    );
    let sections = [
        ("Objectives", tables::objectives(trace)),
        ("What happened", map::maps(trace)? + &player + &timeline::svg(trace)),
        ("Why it went wrong", errors::chains(trace)),
        ("Attacks", tables::attacks(trace)),
        ("Errors and near misses", errors::all(trace)),
        ("Where the time went", tables::time_use(trace)),
        ("Fear, danger and memory", tables::minds(trace)),
        ("While a person had control", tables::stretches(trace)),
        ("Bookmarks", tables::bookmarks(bookmarks)),
        ("Briefing", briefing(trace)),
        ("To reproduce it", reproduction(trace)),
        ("Transcript", tables::transcript(trace)),
    ];
    // After the sections, so that it names whatever they could not read.
    let mut body = heading(trace);
    for (title, html) in sections.iter().filter(|(_, html)| !html.is_empty()) {
        body += &format!("<h2>{title}</h2>\n{html}\n");
    }
    body += &format!("<script type=\"module\">\n{SCRIPT}</script>");
    Ok(text::page(&format!("{}: debrief", trace.cast.title), &body))
}

fn heading(trace: &Trace) -> String {
    let ((outcome, reason), title) = (trace.outcome(), escape(&trace.cast.title));
    let seed = trace.origin.as_ref().map_or("unknown".into(), |origin| origin.seed.to_string());
    let mut html = format!(
        "<p class=\"caption\">Talkon debrief &middot; seed {seed}</p>\n\
         <h1>{title} <span class=\"badge {outcome}\">{outcome}</span></h1>\n\
         <p class=\"lead\">{}</p>\n",
        escape(reason)
    );
    if trace.recording.header.version == 1 && outcome == "success" {
        html += "<p class=\"faint\">In Talkon 0.1.0 a run that met its objective was a success, whatever the harm.</p>\n";
    }
    if let Some(parent) = &trace.parent {
        let (folder, time) = (escape(&parent.folder), clock(parent.time_s));
        html += &format!("<p>This run is a branch of <code>{folder}</code>, from {time}.</p>\n");
    }
    for event in &trace.events {
        if let Deed::ProgramStarted { command } = &event.deed {
            let (name, command) = (escape(&event.actor), escape(command));
            html += &match command.is_empty() {
                true => format!("<p>{name} was given to a learner.</p>\n"),
                false => {
                    format!("<p>{name} was given to the program <code>{command}</code>.</p>\n")
                }
            };
        } else if let Deed::ProgramFailed { .. } = event.deed {
            let (time, words) = (clock(event.t), escape(&event.words()));
            html += &format!("<p class=\"notice\">At {time}, {words}.</p>\n");
        }
    }
    if let Some(missing) = trace.missing() {
        html += &format!("<p class=\"notice\">{}</p>\n", escape(&missing));
    }
    html + &tiles(trace)
}

fn tiles(trace: &Trace) -> String {
    let Some(summary) = &trace.summary else { return String::new() };
    let tile = |label: &str, value: &str, class: &str| {
        format!("<div class=\"tile{class}\"><b>{value}</b>{label}</div>")
    };
    let mut html = tile("Time flown", &clock(summary.sim_time_s), "");
    for (measure, value) in text::headlines(|measure| summary.measures.get(measure.name).copied()) {
        let is_bad = measure.quantity == Quantity::Mishaps && value != "0";
        html += &tile(measure.title, &value, if is_bad { " bad" } else { "" });
    }
    format!("<div class=\"tiles\">{html}</div>\n")
}

fn briefing(trace: &Trace) -> String {
    let parts = trace.cast.briefing.split("\n\n").filter(|part| !part.trim().is_empty());
    parts.map(|part| format!("<p>{}</p>", escape(part.trim()))).collect()
}

fn reproduction(trace: &Trace) -> String {
    let Some(origin) = &trace.origin else { return String::new() };
    // A name that starts with a hyphen would be taken for an option.
    let here = if origin.file.starts_with('-') { "./" } else { "" };
    let mut command =
        format!("talkon run {here}{} --seed {}", shell_word(&origin.file), origin.seed);
    origin.overrides.iter().for_each(|one| command += &format!(" --set {}", shell_word(one)));
    let digest = trace
        .summary
        .as_ref()
        .map(|summary| format!(" The run's digest is <code>{}</code>.", escape(&summary.digest)));
    let (run, verify) = (format!("<pre>{}</pre>", escape(&command)), "<pre>talkon verify .</pre>");
    let options = trace.events.iter().filter_map(|event| {
        let Deed::ProgramStarted { command } = &event.deed else { return None };
        let option = format!(" --agent {}", shell_word(&format!("{}={command}", event.actor)));
        (!command.is_empty()).then_some(option)
    });
    let programs = match options.collect::<String>() {
        none if none.is_empty() => none,
        options => format!(
            "<p>The same mission and luck, with the programs started afresh:</p><pre>{}</pre>",
            escape(&(command + &options))
        ),
    };
    let ways = match trace.has_inputs {
        false => format!("{run}<p>Or in the run's folder, with no other file:</p>{verify}"),
        true => format!(
            "<p>This run had inputs, which its recording holds. In the run's folder:</p>{verify}\
             {programs}<p>The same mission and luck, with built-in agents alone:</p>{run}"
        ),
    };
    let maker = escape(&trace.recording.maker());
    let other_model = match trace.recording.check_model() {
        Ok(()) => String::new(),
        Err(_) => format!("<p class=\"notice\">These commands repeat the run only in {maker}.</p>"),
    };
    format!(
        "{other_model}{ways}<p class=\"faint\">Made by {maker}.{} {NOTIONAL}</p>",
        digest.unwrap_or_default()
    )
}
