//! Small aircraft whose files disagree with themselves, against what JSBSim 1.3.3 makes of them.

use std::collections::BTreeMap;

use talkon::flight::testflight::{Sample, TestFlight, TestPoint};
use talkon::flight::{AircraftFiles, FlightModel};

fn fly(name: &str) -> Vec<Sample> {
    let files = AircraftFiles::read(&crate::data(&format!("cases/aircraft/{name}.xml"))).unwrap();
    let model = FlightModel::compile(&files, &BTreeMap::new()).unwrap();
    let point = TestPoint { altitude_ft: 10_000.0, kcas: 300.0, heading_deg: 0.0 };
    TestFlight::trim(&model, point).unwrap().samples().take(101).collect()
}

#[test]
fn each_trims_at_jsbsims_throttle() {
    for (name, throttle) in [
        ("base", 0.4569),
        ("declared-twice", 0.5397),
        ("leading-slash", 0.5397),
        ("declared-builtin", 0.4569),
        ("channel-order", 0.6754),
        ("axis-twice", 0.3555),
        ("saturated", 0.5397),
    ] {
        let found = fly(name)[0].throttle_cmd;
        assert!((found - throttle).abs() < 2e-4, "{name}: {found}");
    }
}

#[test]
fn a_weight_beside_a_file_is_the_one_that_flies() {
    assert!((fly("inline-over-file")[0].alpha_rad - 0.0829).abs() < 1e-5);
}

#[test]
fn a_throttle_that_a_system_writes_reaches_the_engine() {
    let found_fps = fly("throttle-written")[100].tas_fps;
    assert!((found_fps - 684.7).abs() < 0.1, "{found_fps}");
}
