//! Whether the files beside a recording tell of the same run.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::format::Topic;
use super::text::cell;
use super::tracks::things;
use super::{EVENTS_FILE, RECORDING_FILE, REPORT_FILE, SUMMARY_FILE, TRACKS_FILE, Trace};
use crate::geo::TICKS_PER_S;

/// About a metre. The trace keeps positions less finely than the tracks do.
const SLACK_DEG: f64 = 1e-5;

type Check = fn(&Trace, &Path) -> io::Result<bool>;

/// The names of those that do not, for a recording that is whole. One that is absent misleads nobody.
pub fn strangers(trace: &Trace) -> Vec<&'static str> {
    let checks: [(&str, Check); 4] = [
        (SUMMARY_FILE, summary_matches),
        (EVENTS_FILE, events_match),
        (TRACKS_FILE, tracks_match),
        (REPORT_FILE, report_matches),
    ];
    // A recording under another name may have been put beside anything.
    let is_the_folders = Path::new(&trace.recording.file).ends_with(RECORDING_FILE);
    let is_stranger = |(name, matches): &(&str, Check)| {
        let verdict = matches(trace, &trace.recording.folder.join(name));
        !verdict.unwrap_or_else(|error| error.kind() == ErrorKind::NotFound)
    };
    checks.into_iter().filter(|it| is_the_folders && is_stranger(it)).map(|it| it.0).collect()
}

fn summary_matches(trace: &Trace, path: &Path) -> io::Result<bool> {
    let mut written: Value = serde_json::from_slice(&fs::read(path)?)?;
    let seed = written.as_object_mut().and_then(|fields| fields.remove("seed"));
    Ok(seed.and_then(|seed| seed.as_u64()) == trace.origin.as_ref().map(|origin| origin.seed)
        && trace.summary == Some(serde_json::from_value(written)?))
}

fn events_match(trace: &Trace, path: &Path) -> io::Result<bool> {
    let mut lines = BufReader::new(File::open(path)?).lines();
    for recorded in trace.recording.all(Topic::Event) {
        if lines.next().transpose()?.is_none_or(|line| line.as_bytes() != recorded) {
            return Ok(false);
        }
    }
    Ok(lines.next().is_none())
}

fn tracks_match(trace: &Trace, path: &Path) -> io::Result<bool> {
    #[derive(Deserialize)]
    struct Place {
        name: String,
        lat_deg: f64,
        lon_deg: f64,
    }
    let mut rows = csv::Reader::from_reader(File::open(path)?).into_deserialize::<Place>();
    let map = trace.cast.map();
    for frame in trace.frames(TICKS_PER_S) {
        for thing in things(&frame) {
            let place = map.lat_lon(thing.position_m.xy());
            let is_there = |row: Place| {
                let off_deg =
                    (row.lat_deg - place.lat_deg).abs() + (row.lon_deg - place.lon_deg).abs();
                row.name == cell(thing.name) && off_deg < SLACK_DEG
            };
            if !rows.next().transpose()?.is_some_and(is_there) {
                return Ok(false);
            }
        }
    }
    Ok(rows.next().is_none())
}

/// A report may be exported again by any release, so only its digest is held to.
fn report_matches(trace: &Trace, path: &Path) -> io::Result<bool> {
    let page = fs::read_to_string(path)?;
    Ok(trace.summary.as_ref().is_none_or(|summary| page.contains(&summary.digest)))
}
