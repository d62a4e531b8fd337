//! `talkon check` on files with many mistakes: none hides another, and none is made up.

use talkon::seat::vocabulary::SeatKind;

use crate::commands::Desk;

/// Each edit is a slip, with words that the message at its line must have. There are no others.
#[track_caller]
fn assert_all_told(desk: &Desk, clean: &str, slips: &[(&str, &str, &str)]) -> String {
    let (mut text, mut expected) = (clean.to_string(), Vec::new());
    for (from, to, words) in slips {
        let at = text.find(from).unwrap_or_else(|| panic!("no `{from}`"));
        expected.push((1 + text[..at].matches('\n').count(), words));
        text = text.replacen(from, to, 1);
    }
    desk.write("bad.toml", text);
    let told = desk.talkon("check bad.toml", 2).err;
    let errors: Vec<_> = told.split("error: ").skip(1).collect();
    assert_eq!(errors.len(), expected.len(), "{told}");
    for (line, words) in expected {
        let place = format!("bad.toml:{line}: ");
        let tells = |error: &&str| {
            error.starts_with(&place) && error.contains(words) && error.contains("\n  help: ")
        };
        assert!(errors.iter().any(tells), "no `{words}` at line {line} in:\n{told}");
    }
    told
}

const TRIGGER: &str = "[triggers.Late]\ntime_s = 9\nstop = \"Column\"\n";

#[test]
fn a_slow_aircraft_is_told_whatever_else_is_wrong_with_its_flight() {
    let desk = Desk::new();
    let slow = ("speed_kt = 320", "speed_kt = 40", "speed_kt: the aircraft cannot start");
    for other in [
        ("side = \"blue\"", "side = \"bleu\"", "did you mean `blue`"),
        ("at = [44.1, 10.1]", "at = [10.1, 44.1]", "swapped"),
        ("altitude_ft = 16000", "altitude_ft = 100", "below the ground"),
        ("altitude_ft = 16000", "altitude_ft = 16,000", "altitude_ft: "),
        ("hold = \"Alpha\"", "bomb = 2", "did you mean `bombs`"),
        ("hold = \"Alpha\"", "bombs = \"heavy\"", "their kind goes in `bomb`"),
        ("duration_s = 30", "models.flir.identify_m = \"far\"", "expected a number"),
        ("duration_s = 30", "models.units.jeep.size_m = [4, 2, 2]", "missing key"),
        ("duration_s = 30", "duration_s = 30 s", "no unit"),
    ] {
        assert_all_told(&desk, &desk.read("m.toml"), &[slow, other]);
    }
}

#[test]
fn terrain_that_cannot_be_read_hides_no_mistake_in_a_position() {
    let desk = Desk::new();
    desk.write("N44E011.hgt", "too short");
    for terrain in [("E010", "E011", "terrain: N44E011.hgt"), ("E010", "E01", "no file")] {
        let slips = [
            terrain,
            ("speed_kt = 320", "speed_kt = 40", "cannot start"),
            ("hold = \"Alpha\"", "hold = \"Alhpa\"", "did you mean `Alpha`"),
            ("[44.11, 10.11]", "[10.11, 44.11]", "swapped"),
            ("[44.101, 10.15]", "[44.101, nan]", "not on the Earth"),
            ("[44.12, 10.12]", "\"44,12N 10,12E\"", "groups.Farm.at"),
        ];
        assert_all_told(&desk, &desk.read("m.toml"), &slips);
    }
}

#[test]
fn a_table_that_cannot_be_built_hides_nothing_and_references_to_it_are_no_mistake() {
    let desk = Desk::new();
    let slips = [
        ("wind_from_deg = 270", "wind_from_deg = 090", "wind_from_deg: "),
        ("wind_kt = 10", "wind_kt = 10,5", "no comma"),
        ("Alpha = [44.15, 10.1]", "Alpha = 44.15", "points.Alpha"),
        ("[jtacs.Anvil]\nside = \"blue\"", "[jtacs.Anvil]\nmark = \"lazer\"", "`side` is missing"),
        ("mark = \"lazer\"", "mark = \"lazer\"", "did you mean `laser`"),
        ("[44.101, 10.1]", "[44.101, 11.1]", "11.10000 is off the terrain"),
        ("[44.101, 10.15]", "[44.101, -10.15]", "sign"),
        ("losses = 2", "losses = 4", "use 1 to 3"),
        ("time_s = 9", "time_s = -9", "triggers.Late.time_s"),
    ];
    assert_all_told(&desk, &(desk.read("m.toml") + TRIGGER), &slips);
}

#[test]
fn a_broken_heading_or_bracket_leaves_only_the_syntax_to_be_checked() {
    let desk = Desk::new();
    let slips = [
        ("wind_kt = 10", "wind_kt = 10 kt", "no unit"),
        ("[jtacs.Anvil]", "[jtacs.Top Hat]", "in quotes"),
        ("stop = \"Column\"", "stop = Column", "in quotes"),
    ];
    assert_all_told(&desk, &desk.read("m.toml").replace("kt = 320", "kt = 40"), &slips);
}

#[test]
fn a_blind_jtac_is_warned_of_among_other_problems() {
    let desk = Desk::new();
    let far = desk.read("m.toml").replace("[44.11, 10.11]", "[44.2, 10.11]");
    let slips = [
        ("speed_kt = 320", "speed_kt = 40", "cannot start"),
        ("\"apc\"", "\"apv\"", "groups.Column.units"),
        ("[44.12, 10.12]", "[45.12, 10.12]", "off the terrain"),
    ];
    let told = assert_all_told(&desk, &far, &slips);
    assert!(told.starts_with("warning: bad.toml:17: jtacs.Anvil.at: Anvil can see none"), "{told}");
}

#[test]
fn every_mistake_in_a_rules_file_is_told() {
    let (desk, clean) = (Desk::new(), SeatKind::Crew.bundled_rules());
    let slips = [
        ("\"hostile\"", "\"hostle\"", "call_for_help.needs: unknown name `hostle`"),
        ("{ factor = 1.2 }", "{ factor = \"1.2\" }", "expected a number"),
        ("unless = [\"destroyed\"]", "unless = \"destroyed\"", "square brackets"),
        ("priority = 30", "priority = 30.5", "whole number"),
        ("plan = \"engage\"", "plan = engage", "in quotes"),
        ("[\"follower\"]", "[\"folower\"]", "did you mean `follower`"),
        ("\"next_ahead\"", "\"seen_within\"", "give its values"),
        ("priority = 20", "priorty = 20", "did you mean `priority`"),
        ("[\"has_route\"]", "[\"airborne\"]", "take_cover.unless: `airborne` is about a contact"),
        ("[[affordance]]\nname = \"stand\"", "[[affordance]]\n", "affordance.name: it is missing"),
    ];
    assert_all_told(&desk, clean, &slips);
    let seat = ("\"crew\"", "\"crow\"", "seat: unknown name `crow`");
    assert_all_told(&desk, clean, &[seat, slips[0], slips[5]]);
}

#[test]
fn every_mistake_in_a_study_is_told() {
    let clean = "mission = \"m.toml\"\ntitle = \"A\"\nreplications = 3\nseed = 1\n\
                 question = \"Why?\"\n[set]\nstep_s = 0.2\nradio.delay_s = 1\n[factors]\n\
                 jtacs.Anvil.control_type = [2, 3]\nweather.visibility_km = [5, 30]\n\
                 weather.wind_kt = { from = 1, to = 5, levels = 3 }\nduration_s = [9]\n";
    let slips = [
        ("title = \"A\"", "title = A", "in quotes"),
        ("replications = 3", "replications = 0", "replications: 0 will not do"),
        ("seed = 1", "sed = 1", "did you mean `seed`"),
        ("\"Why?\"", "7", "question: "),
        ("step_s = 0.2", "step_s = 2", "step_s = 2: 2 is out of range"),
        ("delay_s = 1", "delay_s = 1,5", "no comma"),
        ("[2, 3]", "[2, 7]", "control_type = 7"),
        ("visibility_km", "visibilty_km", "did you mean `visibility_km`"),
        ("levels = 3", "level = 3", "did you mean `levels`"),
        ("[9]", "9", "a fixed value goes in [set]"),
    ];
    let desk = Desk::new();
    assert_all_told(&desk, clean, &slips);
    assert_all_told(&desk, clean, &slips[6..8]);
    assert_all_told(&desk, clean, &[("m.toml", "n.toml", "no file"), slips[1], slips[9]]);
}
