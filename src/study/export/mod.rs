//! The files that a finished study leaves. Each can be made again from the saved rows.

mod columns;
mod parquet;

use std::io::{self, Write};
use std::path::PathBuf;

use self::columns::Column;
pub(super) use self::columns::Field;
use super::folder::write_after;
use super::ledger::Ledger;
use super::{Comparison, Folder, Kind, Method, Results, compare, report};
use crate::record::text;

const RUNS_FILE: &str = "runs.csv";
const PARQUET_FILE: &str = "runs.parquet";
const DICTIONARY_FILE: &str = "dictionary.csv";
const CELLS_FILE: &str = "cells.csv";
const COMPARISONS_FILE: &str = "comparisons.csv";
const ERRORS_FILE: &str = "errors.csv";
const REGIONS_FILE: &str = "regions.csv";
const SENSITIVITY_FILE: &str = "sensitivity.csv";
const RARE_FILE: &str = "rare.csv";
/// Written last, so that it shows the others to be there.
pub const REPORT_FILE: &str = "report.html";
pub const FILES: [&str; 10] = [
    RUNS_FILE,
    PARQUET_FILE,
    DICTIONARY_FILE,
    CELLS_FILE,
    COMPARISONS_FILE,
    ERRORS_FILE,
    REGIONS_FILE,
    SENSITIVITY_FILE,
    RARE_FILE,
    REPORT_FILE,
];

pub enum Published {
    /// With where any file went that was in the way, and not as a study had left it.
    Anew { set_aside: Vec<PathBuf> },
    /// Rows are missing, and the folder has such files already, which may hold more.
    LeftAlone,
}

pub fn publish(results: &Results, folder: &Folder) -> io::Result<Published> {
    if results.missing() > 0 && FILES.iter().any(|name| folder.path().join(name).exists()) {
        return Ok(Published::LeftAlone);
    }
    let (columns, comparisons) = (columns::of(results), compare(results));
    let mut ledger = Ledger::open(folder.path());
    let mut write = |name, fill: &dyn Fn(&mut (dyn Write + Send)) -> io::Result<()>| {
        write_after(folder.path(), name, |out| fill(out), |draft| ledger.make_way(name, draft))
    };
    write(RUNS_FILE, &|out| runs(out, results, &columns))?;
    write(PARQUET_FILE, &|out| parquet::write(out, results, &columns).map_err(io::Error::other))?;
    write(DICTIONARY_FILE, &|out| dictionary(out, &columns))?;
    write(CELLS_FILE, &|out| cells(out, results))?;
    write(COMPARISONS_FILE, &|out| differences(out, &comparisons))?;
    write(ERRORS_FILE, &|out| errors(out, results))?;
    write(REGIONS_FILE, &|out| regions(out, results))?;
    if results.protocol.design.method == Method::Sobol {
        write(SENSITIVITY_FILE, &|out| sensitivity(out, results))?;
    }
    if results.protocol.asks.rare.is_some() {
        write(RARE_FILE, &|out| rare(out, results))?;
    }
    write(REPORT_FILE, &|out| out.write_all(report::page(results, &comparisons).as_bytes()))?;
    Ok(Published::Anew { set_aside: ledger.set_aside })
}

pub(super) fn table<Line: IntoIterator<Item = Option<Field>>>(
    out: impl Write,
    header: impl IntoIterator<Item = impl AsRef<str>>,
    lines: impl Iterator<Item = Line>,
) -> io::Result<()> {
    let written = |field: Option<Field>| match field {
        None => String::new(),
        Some(Field::Whole(whole)) => whole.to_string(),
        Some(Field::Number(number)) => format!("{number:?}"),
        Some(Field::Text(words)) => text::cell(&words).into_owned(),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(header.into_iter().map(|name| text::cell(name.as_ref()).into_owned()))?;
    for line in lines {
        writer.write_record(line.into_iter().map(written))?;
    }
    writer.flush()
}

fn runs(out: impl Write, results: &Results, columns: &[Column]) -> io::Result<()> {
    let lines = results.rows().map(|row| columns.iter().map(move |column| (column.field)(row)));
    table(out, columns.iter().map(|column| column.name), lines)
}

fn dictionary(out: impl Write, columns: &[Column]) -> io::Result<()> {
    let line = |column: &Column| {
        [column.name, column.holds.into(), column.meaning].map(|words| Some(words.into()))
    };
    table(out, ["column", "type", "meaning"], columns.iter().map(line))
}

fn ends(interval: Option<[f64; 2]>) -> [Option<Field>; 2] {
    [0, 1].map(|end| interval.map(|ends| ends[end].into()))
}

fn cells(out: impl Write, results: &Results) -> io::Result<()> {
    let line = |cell: usize, measure: &super::Measure| {
        let estimate = results.estimate(measure, cell);
        let [low, high] = ends(estimate.and_then(|estimate| estimate.interval));
        let statistic = match measure.kind {
            Kind::Rate => "rate",
            Kind::Count | Kind::Seconds | Kind::Value => "mean",
            Kind::Wait => "median",
        };
        let censored = results.values(measure, cell).into_iter().filter(|it| it.is_infinite());
        [
            Some((cell + 1).into()),
            Some(measure.name.as_str().into()),
            Some(statistic.into()),
            Some(estimate.map_or(0, |estimate| estimate.n).into()),
            Some(results.faults(cell).into()),
            Some(censored.count().into()),
            estimate.map(|estimate| estimate.value.into()),
            low,
            high,
        ]
    };
    let cells = 0..results.protocol.design.cells.len();
    let lines = cells.flat_map(|cell| {
        results.protocol.asks.measures.iter().map(move |measure| line(cell, measure))
    });
    table(out, "cell measure statistic n faults censored estimate low high".split(' '), lines)
}

fn errors(out: impl Write, results: &Results) -> io::Result<()> {
    let lines = results.errors.iter().map(|((cell, what, caught_by), total)| {
        [
            Some((cell + 1).into()),
            Some(what.as_str().into()),
            caught_by.as_deref().map(Field::from),
            Some((total.count as usize).into()),
            caught_by.as_ref().map(|_| (total.seconds / f64::from(total.count)).into()),
            Some((total.chains as usize).into()),
        ]
    });
    table(out, "cell error caught_by count mean_to_catch_s chains_started".split(' '), lines)
}

fn regions(out: impl Write, results: &Results) -> io::Result<()> {
    let lines = results.regions().into_iter().map(|it| {
        let words = [&it.event, &it.rule].map(|it| Field::from(it.as_str()));
        let shares = [it.coverage, it.density, it.density_elsewhere].map(Field::from);
        words.into_iter().chain(shares).chain([it.runs.into()]).map(Some)
    });
    table(out, "event rule coverage density density_elsewhere runs".split(' '), lines)
}

fn sensitivity(out: impl Write, results: &Results) -> io::Result<()> {
    let (factors, mut lines) = (&results.protocol.design.factors, Vec::new());
    for measure in results.telling_measures() {
        let Some(indices) = results.sensitivity(measure) else { continue };
        lines.extend(factors.iter().zip(&indices.factors).map(|(factor, [first, total])| {
            let names = [measure.name.as_str(), &factor.key].map(|it| Some(it.into()));
            let values = [first, total].map(|it| Some(it.value.into()));
            let intervals = [first, total].map(|it| ends(it.interval)).into_iter().flatten();
            let rest = [indices.luck.map(|it| it.value.into()), Some(first.n.into())];
            names.into_iter().chain(values).chain(intervals).chain(rest)
        }));
    }
    let header = "measure factor first total first_low first_high total_low total_high luck n";
    table(out, header.split(' '), lines.into_iter())
}

fn rare(out: impl Write, results: &Results) -> io::Result<()> {
    let lines = (0..results.protocol.design.cells.len()).filter_map(|cell| {
        let (measure, rarity) = (results.protocol.asks.rare.as_ref()?, results.rarity(cell)?);
        let [low, high] = ends(rarity.estimate.and_then(|it| it.interval));
        Some([
            Some((cell + 1).into()),
            Some(measure.name.as_str().into()),
            rarity.estimate.map(|it| it.value.into()),
            low,
            high,
            Some(results.cell(cell).count().into()),
            Some(rarity.examples.len().into()),
            Some(rarity.effective_events.into()),
            rarity.examples.first().map(|row| results.protocol.command(row).as_str().into()),
        ])
    });
    table(
        out,
        "cell measure probability low high runs events effective_events example".split(' '),
        lines,
    )
}

fn differences(out: impl Write, comparisons: &[Comparison]) -> io::Result<()> {
    let line = |comparison: &Comparison| {
        let Comparison { measure, change, setting, difference, .. } = comparison;
        let words = [measure.name.as_str(), change, setting].map(|words| Some(words.into()));
        let figures = [Some(difference.n.into()), Some(difference.value.into())];
        let intervals = [comparison.interval, comparison.joint_interval].map(ends);
        let rest = [
            Some(comparison.family.into()),
            difference.p.map(Field::from),
            comparison.corrected_p.map(Field::from),
            Some(usize::from(comparison.is_clear()).into()),
            comparison.restriction_s.map(Field::from),
        ];
        words.into_iter().chain(figures).chain(intervals.into_iter().flatten()).chain(rest)
    };
    let header = "measure change setting n difference low high joint_low joint_high family p holm_p \
        clear restricted_to_s";
    table(out, header.split(' '), comparisons.iter().map(line))
}
