//! The trials by participant and mission, as a page and as a few lines.

use std::collections::BTreeMap;

use super::{Trial, value};
use crate::problem::Problem;
use crate::record::SummaryRecord;
use crate::record::text::{self, NOTIONAL, clock, escape};
use crate::study::measure::{FIRST_RELEASE, HOSTILE_LOSSES};
use crate::study::report::{STYLE, html_table, line, words};
use crate::study::statistics::{self, ALPHA, Ceiling};
use crate::study::{FIRST_KILL, Kind, MEASURES, Measure, SUCCESS};

const UNNAMED: &str = "(no name)";

fn groups(trials: &[Trial]) -> BTreeMap<[&str; 2], Vec<&Trial>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for trial in trials {
        let name = Some(trial.participant()).filter(|it| !it.is_empty()).unwrap_or(UNNAMED);
        groups.entry([name, trial.mission.as_str()]).or_default().push(trial);
    }
    groups
}

fn successes<'t>(summaries: impl Iterator<Item = &'t SummaryRecord> + Clone) -> String {
    let won = summaries.clone().filter(|it| value(it, &SUCCESS.name) == Some(1.0)).count();
    format!("{won} of {}", summaries.count())
}

/// A line for each participant and mission.
pub fn summary(trials: &[Trial]) -> Vec<String> {
    let lines = groups(trials).into_iter().map(|([name, mission], trials)| {
        let own = successes(trials.iter().map(|it| &it.summary));
        let agents = match trials.iter().any(|it| it.agents.is_ok()) {
            true => format!(
                "; the agent, {} on the same seeds",
                successes(trials.iter().flat_map(|it| &it.agents))
            ),
            false => String::new(),
        };
        format!("{name} in {mission}: {own} succeeded{agents}.")
    });
    lines.collect()
}

/// The mean, and under it the paired difference from the agent.
fn against_the_agent(trials: &[&Trial], measure: &Measure) -> String {
    let own = Vec::from_iter(trials.iter().filter_map(|it| value(&it.summary, &measure.name)));
    let pair = |it: &&Trial| {
        Some([value(it.agents.as_ref().ok()?, &measure.name)?, value(&it.summary, &measure.name)?])
    };
    let pairs = Vec::from_iter(trials.iter().filter_map(pair));
    let difference = match measure.kind {
        Kind::Rate => statistics::paired_rates(&pairs),
        Kind::Count | Kind::Seconds | Kind::Wait | Kind::Value => {
            statistics::paired_means(&pairs, Ceiling::Above(0.0))
        }
    };
    let figure = |value| words::figure(measure.kind, value);
    let detail = difference.map_or(String::new(), |it| {
        let span = it.interval(ALPHA).map(|ends| format!(" ({})", ends.map(figure).join(" to ")));
        format!(
            "{}{}{}",
            if it.value > 0.0 { "+" } else { "" },
            figure(it.value),
            span.unwrap_or_default()
        )
    });
    let mean = if own.is_empty() {
        "-".into()
    } else {
        figure(own.iter().sum::<f64>() / own.len() as f64)
    };
    format!("{mean}<small>{}</small>", detail.replacen('%', " points", 1).replace('%', ""))
}

fn measures(trials: &[Trial]) -> String {
    let has_any = |measure: &&Measure| {
        let summaries = trials.iter().flat_map(|it| [&it.summary].into_iter().chain(&it.agents));
        measure.kind == Kind::Count
            && summaries.filter_map(|it| value(it, &measure.name)).any(|it| it > 0.0)
    };
    let chief = [SUCCESS, HOSTILE_LOSSES, FIRST_RELEASE, FIRST_KILL];
    let others = MEASURES.iter().filter(has_any).filter(|it| it.name != HOSTILE_LOSSES.name);
    let table = |measures: Vec<&Measure>| {
        let lines = groups(trials).into_iter().map(|(names, trials)| {
            let figures = measures.iter().map(|it| against_the_agent(&trials, it));
            line("", names.map(escape).into_iter().chain([trials.len().to_string()]).chain(figures))
        });
        let titles = measures.iter().map(|it| it.title.as_str());
        html_table(
            &Vec::from_iter(["Participant", "Mission", "Trials"].into_iter().chain(titles)),
            lines,
        )
    };
    format!(
        "<h2>Against the agent</h2><p class='faint'>Each figure is a mean. Under it is the difference from \
         the agent on the same seed, with a 95% interval if there are trials enough. A time counts only \
         the trials that got that far. The intervals take trials as independent, which a person who \
         learns, or who flies one seed twice, is not.</p>{}{}",
        table(chief.into()),
        table(others.collect())
    )
}

fn control(trials: &[Trial]) -> String {
    let lines = groups(trials).into_iter().map(|(names, trials)| {
        let total_s = |who: usize| {
            trials.iter().filter_map(|it| Some(it.control_s()?[who])).reduce(|sum, it| sum + it)
        };
        let times = [1, 2, 0].map(|who| total_s(who).map_or("-".into(), clock));
        let mut moments: BTreeMap<String, usize> = BTreeMap::new();
        for it in trials.iter().flat_map(|trial| &trial.handovers) {
            *moments
                .entry(format!("to the {} during “{}”", it.to, it.intention.replace('_', " ")))
                .or_default() += 1;
        }
        let moments = Vec::from_iter(
            moments.iter().map(|(words, count)| escape(&format!("{count} {words}"))),
        );
        line("", names.map(escape).into_iter().chain(times).chain([moments.join("<br>")]))
    });
    let headings = ["Participant", "Mission", "Person", "Program", "Agent", "Handovers"];
    format!(
        "<h2>Who had control</h2><p class='faint'>Times are totals over the pilots' seats. A handover is \
         put down to what the agent intended then.</p>{}",
        html_table(&headings, lines)
    )
}

fn each(trials: &[Trial]) -> String {
    let lines = trials.iter().map(|trial| {
        let ending =
            |it: &SummaryRecord| format!("{}<small>{}</small>", it.outcome, escape(&it.reason));
        let agents = trial
            .agents
            .as_ref()
            .map_or_else(|why| format!("<small>{}</small>", escape(why)), ending);
        let handovers = Vec::from_iter(
            trial.handovers.iter().map(|it| format!("{} {}", clock(it.time_s), it.to)),
        );
        line(
            "",
            [
                escape(&trial.path),
                escape(trial.participant()),
                handovers.join("<br>"),
                ending(&trial.summary),
                agents,
            ],
        )
    });
    let headings = ["Recording", "Participant", "Handovers", "Outcome", "The agent's"];
    format!("<h2>Each trial</h2>{}", html_table(&headings, lines))
}

pub fn page(trials: &[Trial], left_out: &[Problem]) -> String {
    let paragraph = |class: &str, words: &str| format!("<p class='{class}'>{}</p>", escape(words));
    let body = format!(
        "<style>\n{STYLE}</style><p class='caption'>Talkon trials</p><h1>{}</h1>{}<div class='answer'>{}</div>{}{}{}\
         <p class='faint'>{NOTIONAL}</p>",
        words::counted(trials.len(), "trial"),
        String::from_iter(
            left_out
                .iter()
                .map(|it| paragraph("notice", &format!("Left out: {}: {}", it.file, it.message)))
        ),
        String::from_iter(summary(trials).iter().map(|it| format!("<div>{}</div>", escape(it)))),
        measures(trials),
        control(trials),
        each(trials)
    );
    text::page("Trials", &body)
}
