//! Faulty and oversized aircraft files are refused, with the file, the line and the cause.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use talkon::flight::testflight::{TestFlight, TestPoint};
use talkon::flight::{AircraftFiles, AircraftModel, FlightModel, TrimError};
use talkon::geo::{DiceKey, Seed};
use talkon::mission::models::Models;

use super::format::{body, compile};

const OUT: &str = r#"<system><property>out</property></system>"#;

#[track_caller]
fn assert_refused(sections: &str, words: &str) {
    let message = compile(&body(sections), &[]).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn in_function(expression: &str) -> String {
    format!(r#"<system><function name="out">{expression}</function></system>"#)
}

#[test]
fn every_unsupported_element_is_named_with_its_line() {
    let sections = format!(
        "{OUT}<buoyant_forces/>\n<system><channel>\n<magnetometer name='g'/>\n\
         <summer name='s'><inptu>out</inptu></summer></channel></system>"
    );
    let message = compile(&body(&sections), &[]).unwrap_err().to_string();
    for line in [
        "plane.xml:7: <buoyant_forces> is not supported in <fdm_config>",
        "plane.xml:9: <magnetometer> is not supported in <channel>",
        "plane.xml:10: <inptu> is not supported in <summer>",
    ] {
        assert!(message.contains(line), "{message}");
    }
}

#[test]
fn undefined_properties_are_listed_together_and_can_be_given() {
    let main = body(&in_function("<sum><p>/sim/first</p>\n<p>aero/alpah-rad</p></sum>"));
    let message = compile(&main, &[]).unwrap_err().to_string();
    assert!(message.contains("plane.xml:7: the property `/sim/first` is never"), "{message}");
    assert!(message.contains("plane.xml:8: the property `aero/alpah-rad`"), "{message}");
    assert!(message.contains("did you mean `aero/alpha-rad`?"), "{message}");

    compile(&main, &[("/sim/first", 1.0), ("aero/alpah-rad", 0.0)]).unwrap();
    compile(&main, &[("sim/first", 1.0), ("/aero/alpah-rad", 0.0)]).unwrap();
    let message = compile(&main, &[("sim/frist", 1.0)]).unwrap_err().to_string();
    assert!(message.contains("`sim/frist`") && message.contains("did you mean `/sim/first`?"));
}

#[test]
fn malformed_parts_say_what_is_wrong() {
    let table = |data| {
        in_function(&format!(
            "<t><independentVar>out</independentVar><tableData>{data}</tableData></t>"
        ))
    };
    assert_refused(&table("0 1\n 0 2"), "breakpoints must rise");
    assert_refused(&table("0 1\n 1"), "a breakpoint and one value");
    assert_refused(&table("0 1,5"), "needs a number, not `1,5`");
    assert_refused(&in_function("<v>NaN</v>"), "needs a number");
    assert_refused(&in_function("<quotient><v>1</v></quotient>"), "<quotient> is not a supported");
    assert_refused(
        "<system><function name='aero/qbar-psf'><v>1</v></function></system>",
        "cannot be set",
    );
    assert_refused("<system>", "not well-formed XML");
    assert_refused("<system file='absent'/>", "plane.xml:7: cannot find the system file `absent`");
    let furlongs = body(OUT).replace("<wingspan>", "<wingspan unit='FURLONG'>");
    assert!(compile(&furlongs, &[]).unwrap_err().to_string().contains("plane.xml:2: <wingspan>"));
}

#[test]
fn input_past_a_limit_is_refused() {
    let deep = format!("{}<v>1</v>{}", "<abs>".repeat(200_000), "</abs>".repeat(200_000));
    assert_refused(&in_function(&deep), "nest at most 64 deep");
    let rows: String = (0..60_000).map(|row| format!("{row} 1\n")).collect();
    let huge = format!("<t><independentVar>out</independentVar><tableData>{rows}</tableData></t>");
    assert_refused(&in_function(&huge), "at most 100000 numbers");
    assert_refused(&" ".repeat(9 << 20), "at most 8 MiB");
    assert_refused(&in_function(&format!("<sum>{}</sum>", "<v>1</v>".repeat(100_001))), "elements");
    let long: String = (0..40_000).map(|n| format!("<sin><p>wide/p{n}</p></sin>")).collect();
    assert_refused(&in_function(&format!("<sum>{long}</sum>")), "at most 60000 operations");
    let slow = "<system><channel><actuator name='./out'><input>out</input><delay>1e9</delay></actuator></channel></system>";
    assert_refused(slow, "at most 600 steps");

    let entity = format!("<!DOCTYPE fdm_config [<!ENTITY a '{}'>]>", "x".repeat(50_000));
    let message = compile(&(entity + &body(&"&a;".repeat(50_000))), &[]).unwrap_err().to_string();
    assert!(message.contains("entities could expand"), "{message}");
}

#[test]
fn a_cycle_of_includes_is_shown() {
    let included = [("a.xml", "<system file='b'/>"), ("Systems/b.xml", "<system file='a'/>")];
    let files = AircraftFiles::from_texts(("plane.xml", &body("<system file='a'/>")), &included);
    let message = FlightModel::compile(&files, &BTreeMap::new()).unwrap_err().to_string();
    assert!(message.contains("cycle: plane.xml -> a.xml -> Systems/b.xml -> a.xml"), "{message}");
}

#[test]
fn files_are_found_where_jsbsim_keeps_them_however_they_were_saved() {
    let root = tempfile::tempdir().unwrap();
    let (source, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("aircraft/hornet"),
        root.path().join("aircraft/jet"),
    );
    let log = root.path().join("log.csv");
    let output = format!(
        "<output name='{}' type='CSV'><rates>ON</rates></output></fdm_config>",
        log.display()
    );
    for (from, to) in [
        ("hornet.xml", "aircraft/jet/jet.xml"),
        ("aerodynamics.xml", "aircraft/jet/aerodynamics.xml"),
        ("Engines/f404.xml", "engine/f404.xml"),
        ("Engines/direct.xml", "aircraft/jet/engines/direct.xml"),
        ("Systems/levers.xml", "systems/levers.xml"),
        ("Systems/control-laws.xml", "aircraft/jet/control-laws.xml"),
    ] {
        // A byte order mark, Windows line ends, and a Latin-1 degree sign in a comment.
        let text = fs::read_to_string(source.join(from)).unwrap().replace("</fdm_config>", &output);
        let bytes =
            [b"\xEF\xBB\xBF", text.replace('\n', "\r\n").as_bytes(), b"<!-- 90\xB0 -->"].concat();
        fs::create_dir_all(root.path().join(to).parent().unwrap()).unwrap();
        fs::write(root.path().join(to), bytes).unwrap();
    }
    let files = AircraftFiles::read(&folder.join("jet.xml")).unwrap();
    let model =
        AircraftModel::compile(&files, &BTreeMap::new(), &Models::bundled().autopilot).unwrap();
    assert_eq!(model.envelope(), super::HORNET.envelope());
    assert!(!log.exists());
}

#[test]
fn a_trim_that_cannot_be_reached_says_why() {
    let model =
        FlightModel::compile(&AircraftFiles::bundled("hornet").unwrap(), &BTreeMap::new()).unwrap();
    let cause = |altitude_ft, kcas| {
        TestFlight::trim(&model, TestPoint { altitude_ft, kcas, heading_deg: 0.0 }).err()
    };
    assert_eq!(cause(10_000.0, 60.0), Some(TrimError::TooSlow));
    assert!(
        matches!(cause(10_000.0, 900.0), Some(TrimError::TooLittleThrust(lbf)) if lbf > 1000.0)
    );
    assert!(matches!(cause(62_000.0, 170.0), Some(TrimError::TooLittleThrust(_))));
    assert_eq!(cause(f64::NAN, 300.0), Some(TrimError::OutOfRange));
    assert_eq!(cause(10_000.0, -5.0), Some(TrimError::OutOfRange));
}

/// Loading, learning and flying may each refuse a file whose numbers are absurd, but never panic.
#[test]
fn absurd_numbers_never_cause_a_panic() {
    let texts = [
        include_str!("../../data/sampler/sampler.xml"),
        include_str!("../../data/sampler/Systems/controls.xml"),
        include_str!("../../data/sampler/Engines/jet.xml"),
    ];
    let mut dice = Seed(1).dice(DiceKey::of("absurd"), "test", 0);
    let mut loaded = 0;
    for _ in 0..150 {
        let [main, controls, jet] = texts.map(|text| {
            let spoil = |piece: &str| match piece.trim_end_matches('<').parse::<f64>() {
                Ok(_) if dice.chance(0.012) => ["0<", "-1<", "1e300<", "-1e300<", "1e-300<"]
                    [(dice.uniform() * 5.0) as usize]
                    .into(),
                _ => piece.to_owned(),
            };
            text.split_inclusive(['<', '>']).map(spoil).collect::<String>()
        });
        let included =
            [("controls.xml", &*controls), ("jet.xml", &*jet), ("direct.xml", "<direct/>")];
        let files = AircraftFiles::from_texts(("sampler.xml", &main), &included);
        loaded += usize::from(
            AircraftModel::compile(&files, &BTreeMap::new(), &Models::bundled().autopilot).is_ok(),
        );
    }
    assert!((15..140).contains(&loaded), "{loaded}");
}
