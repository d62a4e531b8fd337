//! A study's folder keeps what is the user's, and trusts only the rows that it saved.

use std::fs;

use talkon::study::{Folder, Results, RunId};

use super::{Desk, STUDY, assert_says};

const LINE: &str = "talkon study s.toml --out out --jobs 1";

/// As a click on its dot does. Returns the name of the recording's folder.
fn replay(desk: &Desk, study: &str, cell: usize) -> String {
    let study = desk.load(study).unwrap();
    let folder = Folder::open(&study, &desk.path("out")).unwrap();
    let results = Results::read(&study, &folder).unwrap();
    let path = study.record(results.row(RunId { cell, replication: 0 }).unwrap(), &folder).unwrap();
    path.file_name().unwrap().display().to_string()
}

#[test]
fn force_removes_only_what_the_study_wrote() {
    let desk = Desk::new(STUDY);
    desk.run(LINE, 0);
    let [plain, noted, marked, branched] =
        [0, 1, 2, 3].map(|cell| format!("out/replays/{}", replay(&desk, STUDY, cell)));
    let mine = [
        "out/notes.txt".into(),
        "out/rows/notes.jsonl".into(),
        "out/replays/notes.txt".into(),
        "out/replays/my-run/recording.mcap".into(),
        format!("{noted}/notes.txt"),
        format!("{marked}/bookmarks.json"),
        format!("{branched}-from-5s/recording.mcap"),
    ];
    mine.iter().for_each(|name| desk.write(name, "mine"));

    let other = format!("seed = 2\n{}", STUDY.replace("replications = 3", "replications = 1"));
    desk.write("s.toml", &other);
    assert!(!desk.run(&format!("{LINE} --force"), 0).err.contains("kept"));
    assert!(mine.iter().all(|name| desk.read(name) == "mine"));
    assert_eq!(desk.rows_saved("out"), 4);
    let is_recorded = |replay: &String| desk.path(replay).join("recording.mcap").exists();
    assert_eq!([&noted, &marked, &branched].map(is_recorded), [false, true, true]);
    assert!(!desk.path(&plain).exists());

    // The old bookmarks are not put on the new run, and a second click leaves the new run's alone.
    assert_eq!(replay(&desk, &other, 2), "cell-3-replication-1-2");
    desk.write(&format!("{marked}-2/tracks.csv"), "edited");
    assert_eq!(replay(&desk, &other, 2), "cell-3-replication-1-2");
    assert_eq!(desk.read(&format!("{marked}-2/tracks.csv")), "edited");
}

#[test]
fn a_file_that_is_not_as_the_study_wrote_it_is_set_aside() {
    let desk = Desk::new(STUDY);
    desk.write("out/report.html", "my report");
    desk.write("out/study.json", "my plans");
    assert_says(&desk.run(&format!("{LINE} --force"), 0).err, "kept as out/report.kept-1.html");
    assert_eq!(desk.read("out/report.kept-1.html"), "my report");
    assert_eq!(desk.read("out/study.kept-1.json"), "my plans");

    let table = desk.read("out/runs.csv");
    for (copy, options) in [(1, ""), (2, "--force")] {
        let (edited, kept) = (format!("{table}note {copy}"), format!("out/runs.kept-{copy}.csv"));
        desk.write("out/runs.csv", &edited);
        assert_says(&desk.run(&format!("{LINE} {options}"), 0).err, &kept);
        assert_eq!((desk.read(&kept), &desk.read("out/runs.csv")), (edited, &table));
    }
    desk.write("s.toml", format!("title = 'A new title'\n{STUDY}"));
    assert!(!desk.run(LINE, 0).err.contains("kept"), "its own report is only replaced");
}

#[test]
fn an_altered_row_is_named_and_flown_again() {
    let desk = Desk::new(STUDY);
    desk.run(LINE, 0);
    let (table, file) = (desk.read("out/runs.csv"), desk.row_files("out").remove(0));
    let rows = fs::read_to_string(&file).unwrap();
    let (earlier, last) = rows.trim_end().rsplit_once('\n').unwrap();

    desk.write("other.toml", STUDY.replace("30.5", "31"));
    desk.run("talkon study other.toml --out other --jobs 1", 0);
    let foreign = fs::read_to_string(&desk.row_files("other")[0]).unwrap();
    let alterations = [
        last.replace("\"failure\"", "\"success\""),
        last.replace("\"aborts\":0", "\"aborts\":1") + "\n",
        last.replace("\"seed\":1", "\"seed\":2") + "\n",
        last.replace("\"cell\":3", "\"cell\":2") + "\n",
        last.split(",\"check\"").next().unwrap().to_string() + "}\n",
        foreign.lines().last().unwrap().to_string() + "\n",
    ];
    for altered in alterations {
        assert_ne!(altered.trim_end(), last);
        desk.row_files("out").into_iter().for_each(|file| fs::remove_file(file).unwrap());
        fs::write(&file, format!("{earlier}\n{altered}")).unwrap();
        let reply = desk.run(LINE, 0);
        assert_says(&reply.err, "11 of 12 runs are saved");
        for shown in [reply.out, desk.read("out/report.html")] {
            assert_says(&shown, "-local-1.jsonl:12: the row for cell ");
            assert_says(&shown, "replication 3 has been altered");
        }
        assert_eq!(desk.read("out/runs.csv"), table);
    }

    fs::write(&file, rows.replace('\n', "\r\n")).unwrap();
    assert!(!desk.run(LINE, 0).out.contains("altered"), "line endings are not part of a row");
}

#[test]
fn a_hypercubes_rows_replay_from_seeds_of_their_own() {
    let desk = Desk::new(
        "mission = 'm.toml'\nreplications = 2\ndesign = 'latin_hypercube'\ncells = 3\n\
         [factors]\nweather.wind_kt = { from = 0, to = 20 }",
    );
    desk.run(LINE, 0);
    let rows = desk.table("out/runs.csv");
    assert!(
        rows.iter()
            .map(|row| row["seed"].parse())
            .eq([1, 4, 2, 5, 3, 6].map(|it| Ok(1_000_000 + it)))
    );
    let [seed, wind] = ["seed", "weather.wind_kt"].map(|column| &rows[5][column]);
    let reply =
        desk.run(&format!("talkon run m.toml --seed {seed} --set weather.wind_kt={wind}"), 0);
    assert_says(&reply.out, &rows[5]["digest"]);
}
