//! What the elements of an aircraft file compute. Each test adds a system to a bare body, whose
//! drag is then the property `out`.

use std::collections::BTreeMap;
use std::f64::consts::{E, FRAC_PI_4, PI};

use talkon::flight::{AircraftFiles, Airframe, FlightModel, Placement, Signal};
use talkon::geo::Vec3;
use talkon::problem::Problems;

/// `sections` begins on line 7.
pub fn body(sections: &str) -> String {
    format!(
        r#"<fdm_config>
        <metrics><wingarea>1</wingarea><wingspan>1</wingspan></metrics>
        <mass_balance><ixx>1</ixx><iyy>1</iyy><izz>1</izz><emptywt>1e9</emptywt>
          <location name="CG"/></mass_balance>
        <aerodynamics><axis name="X"><function><p>out</p></function></axis></aerodynamics>

        {sections}
        </fdm_config>"#
    )
}

pub fn compile(main: &str, given: &[(&str, f64)]) -> Result<FlightModel, Problems> {
    let given: BTreeMap<_, _> = given.iter().map(|&(name, value)| (name.into(), value)).collect();
    FlightModel::compile(&AircraftFiles::from_texts(("plane.xml", main), &[]), &given)
}

/// `out` after each step, as the elevator command takes each value in turn from a trim at zero.
pub fn respond(system: &str, commands: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let system = system.replace("IN", "fcs/elevator-cmd-norm");
    let model = compile(&body(&format!("<system>{system}</system>")), &[]).unwrap();
    let mut airframe = Airframe::new(&model);
    let angles_rad = Vec3::new(2.5, -0.4, 4.0);
    airframe.place(&model, &Placement { height_ft: 1e4, angles_rad, ..Placement::default() });
    let step = |command| {
        airframe.signals_mut()[Signal::Elevator] = command;
        airframe.signals_mut()[Signal::Luck] += 1.0;
        airframe.step(&model);
        airframe.signals()[Signal::AeroX]
    };
    commands.into_iter().map(step).collect()
}

pub fn component(xml: &str, commands: impl IntoIterator<Item = f64>) -> Vec<f64> {
    respond(&format!("<channel>{}</channel>", xml.replacen('>', r#" name="./out">"#, 1)), commands)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "found {found}, wanted {wanted}");
}

#[test]
fn operators_give_the_same_folded_at_load_as_run_in_flight() {
    let cases: &[(&str, &[f64], f64)] = &[
        ("difference", &[7.0, 2.0, 1.0], 4.0),
        ("quotient", &[7.0, 2.0], 3.5),
        ("pow", &[2.0, 3.0], 8.0),
        ("sqrt", &[9.0], 3.0),
        ("abs", &[-2.0], 2.0),
        ("sign", &[-2.0], -1.0),
        ("sin", &[PI / 6.0], 0.5),
        ("acos", &[0.5], PI / 3.0),
        ("tan", &[FRAC_PI_4], 1.0),
        ("atan2", &[1.0, -1.0], 3.0 * FRAC_PI_4),
        ("exp", &[1.0], E),
        ("log2", &[8.0], 3.0),
        ("log10", &[100.0], 2.0),
        ("min", &[3.0, -1.0, 2.0], -1.0),
        ("max", &[3.0, 4.0, 2.0], 4.0),
        ("avg", &[1.0, 2.0, 6.0], 3.0),
        ("integer", &[-2.7], -2.0),
        ("fraction", &[-2.75], -0.75),
        ("floor", &[-2.5], -3.0),
        ("ceil", &[2.1], 3.0),
        ("mod", &[7.9, 3.0], 1.0),
        ("fmod", &[7.5, 3.0], 1.5),
        ("roundmultiple", &[7.6, 5.0], 10.0),
        ("todegrees", &[PI], 180.0),
        ("lt", &[1.0, 1.0], 0.0),
        ("le", &[1.0, 1.0], 1.0),
        ("gt", &[2.0, 1.0], 1.0),
        ("ge", &[0.5, 1.0], 0.0),
        ("eq", &[2.0, 2.0], 1.0),
        ("nq", &[2.0, 2.0], 0.0),
        ("and", &[1.0, 1.0, 0.0], 0.0),
        ("or", &[1.0, 0.0], 1.0),
        ("not", &[0.0], 1.0),
        ("ifthen", &[0.0, 5.0, 6.0], 6.0),
        ("switch", &[1.0, 5.0, 6.0, 7.0], 6.0),
        ("interpolate1d", &[3.0, 0.0, 1.0, 2.0, 5.0, 4.0, 9.0], 7.0),
    ];
    for &(name, operands, wanted) in cases {
        let rest: String = operands[1..].iter().map(|value| format!("<v>{value}</v>")).collect();
        for first in [format!("<v>{}</v>", operands[0]), "<p>IN</p>".into()] {
            let function =
                format!(r#"<function name="out"><{name}>{first}{rest}</{name}></function>"#);
            let found = respond(&function, [operands[0]])[0];
            assert!((found - wanted).abs() < 1e-12, "{function} gave {found}");
        }
    }
}

#[test]
fn a_property_read_before_it_is_written_is_the_last_steps() {
    let swapped = r#"<property value="1">a</property><property value="2">b</property>
        <function name="out"><p>a</p></function>
        <function name="a"><p>b</p></function>
        <function name="b"><p>IN</p></function>"#;
    assert_eq!(respond(swapped, [5.0, 6.0, 7.0, 8.0]), [0.0, 0.0, 5.0, 6.0]);
    let counter = r#"<function name="out"><sum><p>out</p><p>IN</p></sum></function>"#;
    assert_eq!(respond(counter, [1.0, 2.0, 3.0]), [1.0, 3.0, 6.0]);
}

#[test]
fn systems_see_the_air_data_of_the_step_before() {
    let late = respond(r#"<function name="out"><p>velocities/vt-fps</p></function>"#, [0.0; 3]);
    let fresh =
        respond(r#"<function name="out"><p>velocities/v-down-fps</p></function>"#, [0.0; 3]);
    assert_near(late[2], fresh[1], 1e-4);
    assert!(fresh[2] - fresh[1] > 0.2);
}

#[test]
fn sines_and_cosines_of_the_attitude_are_right_in_every_quadrant() {
    for (operator, angle, wanted) in [
        ("sin", "phi", 0.598_472),
        ("cos", "phi", -0.801_144),
        ("sin", "theta", -0.389_418),
        ("cos", "theta", 0.921_061),
        ("sin", "psi", -0.756_802),
    ] {
        let function = format!(
            r#"<function name="out"><{operator}><p>attitude/{angle}-rad</p></{operator}></function>"#
        );
        assert_near(respond(&function, [0.0])[0], wanted, 1e-5);
    }
}

#[test]
fn tables_interpolate_and_hold_their_ends_in_each_dimension() {
    let table = |inside: &str, commands: &[f64]| {
        respond(
            &format!(r#"<function name="out"><t>{inside}</t></function>"#),
            commands.iter().copied(),
        )
    };
    let row = "<independentVar>IN</independentVar>";
    let line = format!("{row}<tableData>0 10\n <!-- knee --> 1 20\n 3 0</tableData>");
    assert_eq!(table(&line, &[-1.0, 0.5, 2.0, 9.0, 0.25]), [10.0, 15.0, 10.0, 0.0, 12.5]);
    assert_eq!(table(&format!("{row}<tableData>4 7</tableData>"), &[0.0, 9.0]), [7.0, 7.0]);
    let both = format!(r#"{row}<independentVar lookup="column">-IN</independentVar>"#);
    let grid = "-2 0\n 0 1 2\n 2 5 10";
    assert_eq!(table(&format!("{both}<tableData>{grid}</tableData>"), &[1.0, 5.0]), [4.5, 5.0]);
    let stack = format!(
        r#"{both}<independentVar lookup="table">IN</independentVar>
        <tableData breakPoint="0">{grid}</tableData><tableData breakPoint="4">0{}0 8.5</tableData>"#,
        '\n'
    );
    assert_eq!(table(&stack, &[1.0, 5.0]), [5.5, 8.5]);
}

#[test]
fn filters_follow_their_transfer_functions() {
    let step = |xml: &str| component(xml, [1.0; 1200]);
    let lag = step("<lag_filter><input>IN</input><c1>2</c1></lag_filter>");
    assert_near(lag[59], 1.0 - 1.0 / E, 0.005);
    let washout = step("<washout_filter><input>IN</input><c1>2</c1></washout_filter>");
    assert_near(washout[59], 1.0 / E, 0.005);
    let lead = step(
        "<lead_lag_filter><input>IN</input><c1>3</c1><c2>2</c2><c3>1</c3><c4>2</c4></lead_lag_filter>",
    );
    assert_near(lead[59], 1.0 + 2.0 / E, 0.01);
    let second = step(
        "<second_order_filter><input>IN</input><c1>0</c1><c2>0</c2><c3>9</c3>
        <c4>1</c4><c5>3</c5><c6>9</c6></second_order_filter>",
    );
    assert_near(second.iter().copied().fold(0.0, f64::max), 1.163, 0.001);
    assert_near(step("<integrator><input>IN</input><c1>3</c1></integrator>")[119], 3.0, 0.02);
}

#[test]
fn an_actuator_is_limited_in_rate_and_travel_and_a_slow_channel_holds_its_output() {
    let actuator = "<actuator><input>IN</input><rate_limit>30</rate_limit>
        <clipto><min>-1</min><max>0.6</max></clipto></actuator>";
    assert_eq!(component(actuator, [1.0; 4]), [0.25, 0.5, 0.6, 0.6]);
    let slow =
        r#"<channel execrate="3"><pure_gain name="./out"><input>IN</input></pure_gain></channel>"#;
    assert_eq!(respond(slow, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), [0.0, 0.0, 3.0, 3.0, 3.0, 6.0]);
    let cyclic = r#"<summer><input>IN</input><clipto type="cyclic"><min>0</min><max>360</max></clipto></summer>"#;
    assert_eq!(component(cyclic, [-90.0, 450.0]), [270.0, 90.0]);
}

#[test]
fn navigation_components_turn_the_short_way_and_follow_the_great_circle() {
    let angle = r#"<angle unit="DEG"><source_angle unit="DEG">350</source_angle>
        <target_angle unit="DEG">IN</target_angle></angle>"#;
    assert_near(component(angle, [20.0])[0], 30.0, 1e-9);
    let ends = r#"<source_latitude>0</source_latitude><source_longitude>0</source_longitude>
        <target_latitude unit="DEG">45</target_latitude><target_longitude unit="DEG">IN</target_longitude>"#;
    let heading =
        component(&format!(r#"<waypoint_heading unit="DEG">{ends}</waypoint_heading>"#), [-90.0]);
    assert_near(heading[0], 315.0, 1e-9);
    let distance =
        component(&format!(r#"<waypoint_distance unit="M">{ends}</waypoint_distance>"#), [90.0]);
    assert_near(distance[0], 10_007_557.0, 1.0);
}

#[test]
fn noise_has_its_stated_spread_and_repeats() {
    let noisy = r#"<sensor><input>IN</input><noise variation="ABSOLUTE" distribution="GAUSSIAN">2</noise></sensor>"#;
    let random = r#"<function name="out"><random mean="5" stddev="2"/></function>"#;
    for draws in [component(noisy, [5.0; 4000]), respond(random, [0.0; 4000])] {
        let variance = draws.iter().map(|draw| (draw - 5.0) * (draw - 5.0)).sum::<f64>() / 4000.0;
        assert_near(variance, 4.0, 0.3);
    }
    assert_eq!(respond(random, [0.0; 9]), respond(random, [0.0; 9]));
}
