//! The report, and what `talkon export` writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use talkon::record::text::clock;
use talkon::record::{Bookmark, Export, story};

use super::convoy;
use crate::commands::{Desk, assert_says};

/// What `probe.js` finds in a page.
fn in_chromium(page: &Path) -> Value {
    let probe = format!("<script type=\"module\">{}</script></main>", include_str!("probe.js"));
    fs::write(page, fs::read_to_string(page).unwrap().replace("</main>", &probe)).unwrap();
    let profile = tempfile::tempdir().unwrap();
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-quic",
        "--dump-dom",
    ]);
    chromium.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    // It will not start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", profile.path().display())).arg(page);
    let output = chromium.output().expect("`make test` installs Chromium");
    let document = String::from_utf8(output.stdout).unwrap();
    let title = document.split(['<', '>']).skip_while(|part| *part != "title").nth(1);
    let title = title.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    title.parse().unwrap_or_else(|_| panic!("the probe did not finish: {title}"))
}

#[test]
fn the_report_scrubs_and_searches_in_a_browser_with_nothing_fetched() {
    let flown = convoy();
    let (trace, page) = (flown.open(), flown.folder().join("report.html"));
    let note = Bookmark { t: 9.0, note: "</td><script>document.title = 1</script>".into() };
    Export::Html.write(&trace, &[note], &page).unwrap();
    let html = fs::read_to_string(&page).unwrap();
    assert_says(&html, &trace.summary.as_ref().unwrap().reason);
    assert_says(&html, "talkon run convoy --seed 1 --set duration_s=300");
    assert_says(&html, "cleared hot</span> by Anvil");

    let seen = in_chromium(&page);
    assert_eq!(
        (&seen["end"]["clock"], &seen["early"]["clock"]),
        (&"05:00".into(), &"01:05".into())
    );
    assert_ne!(seen["end"]["jet"], seen["early"]["jet"]);
    assert!(seen["early"]["wrecks"] == 0 && seen["end"]["wrecks"] != 0, "{seen}");
    let clearances = trace.events.iter().filter(|event| event.words().contains("cleared hot"));
    assert_eq!(seen["searched"]["lines"], clearances.count());
    assert_eq!(seen["clicked"]["clock"], clock(story::attacks(&trace)[0].release.t));
    assert_eq!((&seen["fetched"], &seen["scripts"]), (&0.into(), &2.into()));
}

#[test]
fn callsigns_stay_text_in_every_export() {
    let desk = Desk::new();
    let names = [("flights.Talon", "flights.\"<script>\""), ("jtacs.Anvil", "jtacs.\"=1+1, a|b\"")];
    let text = names.iter().fold(desk.read("m.toml"), |text, (from, to)| text.replace(from, to));
    desk.write("m.toml", text.replace("Plateau", "</title><script>"));
    let err = desk.talkon("run m.toml --out a --set briefing='<script>'", 0).err;
    assert!(err.trim_end().ends_with("report.html"), "{err}");
    for ending in ["html", "CSV", "acmi"] {
        desk.talkon(&format!("export a --to out/run.{ending}"), 0);
    }
    let html = desk.read("a/report.html");
    assert_eq!(desk.read("out/run.html"), html);
    assert_eq!(html.matches("<script").count(), 1);
    assert_says(&html, "&lt;script&gt; 1");
    assert_says(&desk.read("out/run.acmi"), "CallSign==1+1\\, a/b,");

    let exported = csv::Reader::from_path(desk.path("out/run.CSV")).unwrap().into_records();
    let (exported, written): (Vec<_>, _) =
        (exported.map(Result::unwrap).collect(), desk.tracks("a"));
    assert_eq!((exported.len(), &exported[1][1]), (written.len(), "'=1+1, a|b"));
    for (exported, written) in exported.iter().zip(&written) {
        let apart = |column: usize| {
            (exported[column].parse::<f64>().unwrap() - written[column].parse::<f64>().unwrap())
                .abs()
        };
        assert!(exported[1] == written[1] && apart(4) + apart(5) < 3e-7 && apart(6) < 0.02);
    }
}

#[test]
fn export_replaces_nothing_unasked_and_names_the_formats() {
    let desk = Desk::new();
    desk.digest("--out a");
    desk.write("mine.csv", "mine");
    assert_says(&desk.talkon("export a --to mine.csv", 2).err, "--force");
    assert_eq!(desk.read("mine.csv"), "mine");
    desk.talkon("export a --to mine.csv --force", 0);
    assert_says(&desk.read("mine.csv"), "time_s,name");
    assert_says(&desk.talkon("export a --to run.pdf", 2).err, ".acmi, .csv or .html");

    let whole = fs::read(desk.path("a/recording.mcap")).unwrap();
    desk.write("a/recording.mcap", &whole[..whole.len() - 12_000]);
    assert_says(&desk.talkon("export a --to cut.acmi", 0).err, "cut off. Missing: anything after");
}
