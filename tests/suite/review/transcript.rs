//! The transcript is one side's, and a call's own line says who missed it.

use talkon::geo::clock;

use crate::commands::Desk;

#[test]
fn only_our_sides_calls_are_shown_unless_others_are_asked_for() {
    let desk = Desk::new();
    let run = |options: &str| desk.talkon(&format!("run convoy {options}"), 0).out;
    let (ours, red, all) = (run("--out a"), run("--transcript red"), run("--transcript all"));
    let (report, mut counts) = (desk.read("a/report.html"), [0, 0]);
    for call in desk.events("a").iter().filter(|event| event["kind"] == "radio") {
        let line =
            format!("{}  {}", clock(call["t"].as_f64().unwrap()), call["text"].as_str().unwrap());
        let is_red = call["actor"].as_str().unwrap().starts_with("Ironwood");
        assert_eq!(
            [&ours, &red, &all].map(|it| it.contains(&line)),
            [!is_red, is_red, true],
            "{line}"
        );
        counts[usize::from(is_red)] += 1;
    }
    assert!(counts[1] > 0);
    let (shown, folded) = report.split_once("Other sides' calls").unwrap();
    assert_eq!([shown, folded].map(|it| it.matches("<tr class=\"call\"").count()), counts);
}

#[test]
fn a_missed_call_is_marked_on_its_own_line_however_long_it_took_to_arrive() {
    for delay_s in [0, 10] {
        let desk = Desk::new();
        let radio = format!("--set radio.loss_probability=0.4 --set radio.delay_s={delay_s}");
        let printed =
            desk.talkon(&format!("run range --set duration_s=300 {radio} --out a"), 0).out;
        let events = desk.events("a");
        let missed = events.iter().filter(|it| it["kind"] == "unheard" && it["actor"] == it["to"]);
        assert!(missed.clone().any(|it| it["cause"] == "lost"));
        for event in missed.clone().filter(|it| it["cause"] == "lost") {
            let time = clock(event["said_t"].as_f64().unwrap());
            let mark =
                format!("[not heard by {}: lost in the noise]", event["to"].as_str().unwrap());
            assert!(
                printed.lines().any(|it| it.starts_with(&time) && it.ends_with(&mark)),
                "{printed}"
            );
        }
        for text in [printed, desk.read("a/report.html")] {
            assert_eq!(text.matches("[not heard by").count(), missed.clone().count());
            assert!(!text.contains("does not hear"));
        }
    }
}
