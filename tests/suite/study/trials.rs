//! `talkon trials`.

use super::{Desk, assert_says};

const BY_HAND: &str = r#"{"t": 4, "seat": "Talon 1", "handover": "human"}
{"t": 9, "seat": "Talon 1", "master_arm": true}
{"t": 10, "seat": "Talon 1", "release": true}
{"t": 25, "seat": "Talon 1", "handover": "agent"}"#;

#[test]
fn recordings_are_pooled_by_participant_beside_the_agents_runs() {
    let desk = Desk::new("");
    desk.write("hand.jsonl", BY_HAND);
    desk.run(
        "talkon run m.toml --participant ' =Ann <b> ' --script hand.jsonl --out flown/day/a",
        0,
    );
    desk.run(
        "talkon run m.toml --participant Bo --seed 2 --out flown/b && talkon verify flown/b",
        0,
    );
    assert_says(&desk.read("flown/b/summary.json"), r#""participant": "Bo""#);
    desk.run("cp -r flown/b flown/copy", 0);
    desk.write("flown/c/recording.mcap", "no recording");
    let old = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/format-1/handover.mcap");

    let said = desk.run(&format!("talkon trials flown flown/b '{old}' --out pooled"), 0);
    assert_says(&said.err, "left out: flown/c");
    assert_says(&said.err, "the same run as flown/b");
    assert_says(&said.out, "Bo in Plateau: 0 of 1 succeeded; the agent, 0 of 1");
    let [bo, ann, released] = &desk.table("pooled/trials.csv")[..] else {
        panic!("not three rows")
    };
    let columns = [
        "participant",
        "human_s",
        "handovers",
        "first_handover_s",
        "releases",
        "agent_releases",
        "releases_difference",
    ];
    assert_eq!(columns.map(|it| &ann[it]), ["'=Ann <b>", "21.0", "2", "4.0", "1", "0", "1"]);
    assert!(
        bo.iter()
            .all(|(name, value)| !name.ends_with("_difference")
                || ["0", ""].contains(&value.as_str()))
    );
    assert!(released["agent_outcome"].is_empty() && !released["outcome"].is_empty());
    let handover = &desk.table("pooled/handovers.csv")[0];
    assert!(handover["to"] == "human" && handover["intention"] != "none", "{handover:?}");
    assert_says(&desk.read("pooled/report.html"), "=Ann &lt;b&gt;");

    desk.write("pooled/trials.csv", "my own notes");
    desk.run("talkon trials flown --out pooled", 0);
    assert_eq!(desk.read("pooled/trials.kept-1.csv"), "my own notes");
    assert_says(&desk.run("talkon trials flown --out flown/b", 2).err, "holds a run");
    assert_says(&desk.run("talkon trials pooled", 2).err, "no recording");
}
