//! Missions as people type them, and what they are told about their slips.

use std::sync::Arc;

use talkon::geo::LatLon;
use talkon::mission;
use talkon::terrain::HeightGrid;

use crate::loading::{MISSION, edited, load, problems};

#[test]
fn a_slip_in_typing_is_told_with_its_line_and_its_remedy() {
    for (from, to, advice) in [
        ("\"Plateau\"", "“Plateau”", "straight quotes"),
        ("\"Plateau\"", "Plateau", "in quotes"),
        ("\"Plateau\"", r#""C:\Users\data""#, "single quotes"),
        ("wind_kt = 10", "wind_kt = 10,5", "no comma"),
        ("wind_kt = 10", "wind_kt = 10 kt", "no unit"),
        ("wind_from_deg = 270", "wind_from_deg = 090", "no leading zero"),
        ("wind_kt = 10", "wind_kt = \"10\"", "plain number"),
        ("wind_kt = 10", "wind_kt\u{a0}= 10", "no-break"),
        ("[jtacs.Anvil]", "[jtacs.金床]", "other scripts"),
        ("[44.11, 10.11]", "[10.11, 44.11]", "swapped"),
        ("[44.11, 10.11]", "[44.11, -10.11]", "sign"),
        ("[44.11, 10.11]", "[44.11, –10.11]", "plain -"),
        ("[44.11, 10.11]", "'44,11N 10,11E'", "decimal points"),
    ] {
        let line = MISSION.lines().position(|line| line.contains(from)).unwrap() + 1;
        let problem = &problems(&edited(&[(from, to)]), &[])[0];
        assert_eq!(problem.line, Some(line), "{problem}");
        assert!(problem.suggestion.as_ref().unwrap().contains(advice), "{problem}");
    }
}

#[test]
fn a_jtac_who_can_see_none_of_the_route_is_warned_of() {
    assert_eq!(load(MISSION, &[]).unwrap().warnings(), []);
    let far = load(MISSION, &["jtacs.Anvil.at=[44.16, 10.11]"]).unwrap().warnings();
    assert!(far[0].message.contains("identifies a vehicle out to 5000 m"), "{}", far[0]);

    let ridge = |place: LatLon| if (place.lat_deg - 44.106).abs() < 0.002 { 600.0 } else { 500.0 };
    let grid = HeightGrid::from_fn(LatLon::new(44.0, 10.0), 0.001, 201, 201, ridge);
    let hidden = mission::load_text(MISSION, Arc::new(grid), &[]).unwrap().warnings();
    assert_eq!(hidden[0].line, Some(15));
    assert!(hidden[0].message.starts_with("jtacs.Anvil.at: Anvil can see none of Column's route"));
}

#[test]
fn no_bundled_mission_earns_a_warning() {
    for (name, _) in mission::BUNDLED {
        assert_eq!(mission::load(name, &[]).unwrap().warnings(), [], "{name}");
    }
}

#[test]
fn rules_read_the_same_in_any_letter_case_and_with_decimal_points() {
    let clean = talkon::seat::vocabulary::SeatKind::Crew.bundled_rules();
    let slips = [
        ("\"crew\"", "\" Crew\""),
        ("\"hostile\"", "\"HOSTILE\""),
        ("\"has_route\"", "\"Has route\""),
        ("\"follower\"", "\"Follower \""),
        ("\"self\"", "\"Self\""),
        ("priority = 30", "priority = 30.0"),
        ("\n", "\r\n"),
    ];
    let typed = slips.iter().fold(clean.to_string(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    let read = |text: &str| format!("{:?}", talkon::seat::Rulebook::parse("r", text).unwrap());
    // Where each rule stands in its file may differ.
    let words = |text: &str| {
        let rules = read(text);
        String::from_iter(
            rules.split("offset: Some(").map(|it| it.trim_start_matches(char::is_numeric)),
        )
    };
    assert_eq!(words(&typed), words(clean));
}
