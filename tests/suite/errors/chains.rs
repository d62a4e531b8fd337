//! Harm is traced to its causes, through the real program.

use serde_json::Value;

use crate::commands::Desk;

const RUN: &str = "run own-grid --set people.error=none --set duration_s=330 --script s.jsonl";
const RESTART: &str = r#"{"t": 1, "seat": "Anvil", "error": "own_position"}"#;

fn harms(desk: &Desk, script: &str) -> Value {
    desk.write("s.jsonl", script);
    desk.talkon(&format!("{RUN} --out run"), 0);
    serde_json::from_str(&desk.talkon("why run --harm --json", 0).out).unwrap()
}

#[test]
fn only_the_error_that_a_harm_needed_is_decisive() {
    let desk = Desk::new();
    let nod = r#"{"t": 1, "seat": "Talon 1", "error": "wrong_grid"}"#;
    let harms = harms(&desk, &format!("{RESTART}\n{nod}"));
    assert_eq!(harms[0]["victim"], "Anvil");
    let links = harms[0]["chain"].as_array().unwrap().iter();
    let decisive = links.filter(|it| it["decisive"] == true);
    let decisive = Vec::from_iter(decisive.map(|it| [&it["actor"], &it["what"]]));
    assert_eq!(decisive, [["Anvil", "own_position"]], "{harms:#}");

    let words = desk.talkon("why run --harm", 0).out;
    let steps = [
        "its own position",
        "DECISIVE",
        "past the read-back",
        "cleared hot",
        "off: grid_check",
        "notional",
    ];
    assert!(steps.map(|it| words.find(it).expect(it)).is_sorted(), "{words}");
    let report = desk.read("run/report.html");
    assert!(report.contains("Anvil was lost to Talon 1") && report.contains("notional"));
    desk.talkon("verify run", 0);
}

#[test]
fn the_mark_is_null_with_a_reason_if_a_person_had_a_seat() {
    let hands = r#"{"t": 100, "seat": "Anvil", "handover": "human"}
{"t": 100.5, "seat": "Anvil", "handover": "agent"}"#;
    let harms = harms(&Desk::new(), &format!("{RESTART}\n{hands}"));
    let link = &harms[0]["chain"][0];
    assert!(
        link["decisive"].is_null() && link["reason"].to_string().contains("a person"),
        "{harms:#}"
    );
}

#[test]
fn a_handover_after_the_harm_leaves_the_mark() {
    let late = r#"{"t": 320, "seat": "Talon 1", "handover": "human"}"#;
    assert_eq!(harms(&Desk::new(), &format!("{RESTART}\n{late}"))[0]["chain"][0]["decisive"], true);
}

#[test]
fn a_run_with_no_harm_has_no_chain() {
    assert_eq!(harms(&Desk::new(), ""), Value::Array(Vec::new()));
}

#[test]
fn a_study_totals_what_began_each_chain_and_what_caught_the_rest() {
    let desk = Desk::new();
    let study = r#"mission = "own-grid"
        replications = 3
        [set]
        "people.error" = "none"
        "errors.Restart.what" = "own_position"
        "errors.Restart.by" = "Anvil"
        duration_s = 400
        [factors]
        "safeguards.grid_check" = [false, true]"#;
    desk.write("s.toml", study);
    desk.talkon("study s.toml --out out", 0);
    let table = desk.read("out/errors.csv");
    let rows = Vec::from_iter(table.lines().skip(1));
    assert!(rows.len() == 2 && rows[0] == "1,own_position,,3,,3", "{table}");
    assert!(rows[1].starts_with("2,own_position,grid_check,3,") && rows[1].ends_with(",0"));
    let report = desk.read("out/report.html");
    assert!(report.contains("grid check") && report.contains("notional"));
}

#[test]
fn an_error_that_its_maker_cannot_make_is_refused() {
    let line = "run own-grid --set errors.A.what=own_position --set errors.A.by=Talon";
    assert!(Desk::new().talkon(line, 2).err.contains("befalls a JTAC"));
}
