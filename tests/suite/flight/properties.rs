//! Which value a property has when files disagree, and what the systems can do through properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use talkon::flight::testflight::{Sample, TestFlight, TestPoint};
use talkon::flight::{
    Aircraft, AircraftFiles, Airframe, FlightModel, Placement, Signal, Start, Surroundings,
};
use talkon::geo::{DiceKey, LatLon, Map, Seed, TICKS_PER_S, Vec3};

use super::format::{body, compile, respond};

const TRAINER: &str = include_str!("../../data/trainer/trainer.xml");

fn out(main: &str, included: &[(&str, &str)]) -> f64 {
    let files = AircraftFiles::from_texts(("plane.xml", main), included);
    let model = FlightModel::compile(&files, &BTreeMap::new()).unwrap();
    let mut airframe = Airframe::new(&model);
    airframe.place(&model, &Placement { height_ft: 1e4, ..Placement::default() });
    airframe.signals()[Signal::AeroX]
}

fn sets(property: &str, value: &str) -> String {
    format!(
        "<channel><switch><default value='{value}'/><output>{property}</output></switch></channel>"
    )
}

fn trainer(system: &str) -> AircraftFiles {
    let main = TRAINER.replace("<!-- systems -->", &format!("<system>{system}</system>"));
    let fan = ("fan.xml", include_str!("../../data/trainer/Engines/fan.xml"));
    AircraftFiles::from_texts(("trainer.xml", &main), &[fan, ("direct.xml", "<direct/>")])
}

/// A system that sets a property after the first second.
fn later(property: &str, value: f64) -> String {
    format!(
        "<channel><distributor type='inclusive'><case><test>simulation/sim-time-sec gt 1</test>
        <property value='{value}'>{property}</property></case></distributor></channel>"
    )
}

fn after_five_seconds(system: &str) -> (Sample, f64) {
    let model = FlightModel::compile(&trainer(system), &BTreeMap::new()).unwrap();
    let point = TestPoint { altitude_ft: 10_000.0, kcas: 300.0, heading_deg: 0.0 };
    let mut flight = TestFlight::trim(&model, point).unwrap();
    (0..5 * TICKS_PER_S).for_each(|_| flight.step());
    (flight.sample(), flight.airframe().signals()[Signal::Fuel])
}

#[test]
fn the_first_to_make_a_property_gives_it_its_value() {
    let declares = |value| format!("<system><property value='{value}'>out</property></system>");
    assert_eq!(out(&body(&(declares(1) + &declares(3))), &[]), 1.0);
    let never = format!("<system><property>no</property>{}</system>", sets("out", "5"));
    assert_eq!(
        out(&body(&(never.replace("<channel>", "<channel execute='no'>") + &declares(3))), &[]),
        0.0
    );
    let emptied = "<property value='0'>propulsion/tank[0]/contents-lbs</property>";
    assert_eq!(after_five_seconds(emptied), after_five_seconds(""));
}

#[test]
fn a_section_comes_before_the_file_that_it_names() {
    let declared = [("a.xml", "<system><property value='1'>out</property></system>")];
    assert_eq!(
        out(&body("<system file='a'><property value='3'>out</property></system>"), &declared),
        3.0
    );
    let (own, file) = (sets("out", "1"), format!("<system>{}</system>", sets("out", "3")));
    assert_eq!(out(&body(&format!("<system file='a'>{own}</system>")), &[("a.xml", &file)]), 3.0);
    let weighed =
        body("<system><function name='out'><p>inertia/empty-weight-lbs</p></function></system>");
    let file = [("mass.xml", "<mass_balance><emptywt>7</emptywt></mass_balance>")];
    assert_eq!(out(&weighed.replace("<mass_balance>", "<mass_balance file='mass'>"), &file), 1e9);
}

#[test]
fn a_leading_slash_starts_from_above_jsbsims_own_properties() {
    for (written, found) in [("/out", 1.0), ("/fdm/jsbsim[0]/out", 3.0), ("a/../out[0]", 3.0)] {
        let system = format!("<property value='1'>out</property>{}", sets(written, "3"));
        assert_eq!(respond(&system, [0.0]), [found], "{written}");
    }
}

#[test]
fn an_axis_written_twice_is_its_last() {
    let second = "<axis name='X'><function><v>2</v></function></axis></aerodynamics>";
    let main = body("<system><property value='5'>out</property></system>");
    assert_eq!(out(&main.replace("</aerodynamics>", second), &[]), 2.0);
}

#[test]
fn the_systems_work_the_throttles_the_engines_and_the_fuel() {
    let (steady, fuel_lb) = after_five_seconds("");
    let gain_fps =
        |property, value| after_five_seconds(&later(property, value)).0.tas_fps - steady.tas_fps;
    assert!(gain_fps("fcs/throttle-cmd-norm[1]", 1.0) > 20.0);
    assert!(gain_fps("propulsion/engine[1]/injection_cmd", 1.0) > 1.5);
    assert!(gain_fps("propulsion/cutoff_cmd", 1.0) < -15.0);
    for failure in ["propulsion/engine/seized", "propulsion/engine/stalled"] {
        assert!(gain_fps(failure, 1.0) < -7.0, "{failure}");
    }
    let fuel_gain_lb = |switch| after_five_seconds(&later(switch, 1.0)).1 - fuel_lb;
    assert!((fuel_gain_lb("propulsion/fuel_dump") + 400.0).abs() < 2.0);
    assert!((fuel_gain_lb("propulsion/refuel") - 400.0).abs() < 2.0);
    assert!(fuel_gain_lb("propulsion/fuel_freeze") > 1.0);
}

#[test]
fn a_throttle_that_a_system_holds_is_not_undone_by_the_autopilot() {
    let both = later("fcs/throttle-cmd-norm", 1.0) + &later("fcs/throttle-cmd-norm[1]", 1.0);
    let start = Start { position_m: Vec3::z() * 3000.0, calibrated_mps: 150.0, ..Start::default() };
    let mut aircraft =
        Aircraft::airborne(super::sortie::compile(&trainer(&both)), map(), &start).unwrap();
    fly(&mut aircraft, 10);
    assert!(aircraft.data().calibrated_mps > 170.0);
}

fn map() -> Map {
    Map::new(LatLon::default())
}

fn fly(aircraft: &mut Aircraft, seconds: u32) {
    let (seed, key, wind_mps) = (Seed(1), DiceKey::of("Talon 1"), Vec3::zeros());
    let air = Surroundings { wind_mps, ground_height_m: 0.0, turbulence_mps: 0.0, seed, key };
    (0..seconds * TICKS_PER_S).for_each(|_| aircraft.step(&air));
}

#[test]
fn the_systems_move_the_wheels_and_read_their_slip() {
    let stand = |files: &AircraftFiles| {
        let model = super::sortie::compile(files);
        Aircraft::on_runway(Arc::clone(&model), map(), &Start::default()).unwrap()
    };
    let lowered: String =
        (0..3).map(|unit| sets(&format!("gear/unit[{unit}]/z-position"), "-74")).collect();
    let rise_m = stand(&trainer(&lowered)).position_m().z - stand(&trainer("")).position_m().z;
    assert!((rise_m - 0.6096).abs() < 0.01, "{rise_m}");

    // The flap gauge shows a tenth of the slip in degrees, which is positive in a turn to the right.
    let gauge =
        "<channel><pure_gain name='fcs/flap-pos-norm'><input>gear/unit[1]/slip-angle-deg</input>
        <gain>0.1</gain></pure_gain></channel>";
    let mut aircraft = stand(&trainer(gauge));
    aircraft.set_levers(talkon::seat::Levers { gear_down: true, ..Default::default() });
    aircraft.set_throttle(0.5);
    fly(&mut aircraft, 4);
    assert!(aircraft.data().flap_position < 0.001);
    aircraft.set_pedals(0.3);
    fly(&mut aircraft, 2);
    assert!((0.02..0.6).contains(&aircraft.data().flap_position), "{:?}", aircraft.data());
}

#[test]
fn a_file_that_would_change_the_world_is_refused_unless_it_never_can() {
    let load = |system: &str, given: &[(&str, f64)]| {
        compile(&body(&format!("<system><property>out</property>{system}</system>")), given)
    };
    for property in ["atmosphere/delta-T", "forces/hold-down", "simulation/models/FGFCS/enabled"] {
        let message = load(&later(property, 2.0), &[]).unwrap_err().to_string();
        assert!(
            message.contains(&format!("plane.xml:8: `{property}` cannot be changed")),
            "{message}"
        );
        load(&sets(property, "2").replace("<channel>", "<channel execute='out'>"), &[]).unwrap();
    }
    let reads = sets("out", "atmosphere/delta-T");
    assert!(load(&reads, &[]).is_ok() && load(&reads, &[("atmosphere/delta-T", 20.0)]).is_err());
}
