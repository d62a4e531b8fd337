//! The components and functions that FlightGear's aircraft add to those of JSBSim's own.

use super::format::{body, compile, component, respond};

#[test]
fn a_component_needs_no_name() {
    let chain = "<channel><pure_gain><input>IN</input><gain>2</gain><output>a</output></pure_gain>
        <summer name=''><input>a</input><bias>1</bias><output>out</output></summer></channel>";
    assert_eq!(respond(chain, [3.0]), [7.0]);
}

#[test]
fn an_actuator_says_when_it_is_at_a_stop_and_can_fail() {
    let actuator = "<actuator name='Ram'><input>IN</input><clipto><min>0</min><max>2</max></clipto></actuator>";
    let with = |before: &str, read: &str| {
        let shown = format!("<summer><input>{read}</input><output>out</output></summer>");
        respond(&format!("<channel>{before}{actuator}{shown}</channel>"), [-1.0, 1.0, 1.5, 3.0])
    };
    assert_eq!(with("", "fcs/ram/saturated"), [0.0, 0.0, 0.0, 1.0]);
    for (failure, positions) in [
        ("zero", [0.0, 1.0, 0.0, 0.0]),
        ("stuck", [0.0, 1.0, 1.0, 1.0]),
        ("hardover", [0.0, 1.0, 2.0, 2.0]),
    ] {
        let fails = format!(
            "<switch><test value='1'>IN gt 1</test><output>fcs/ram/malfunction/fail_{failure}</output></switch>"
        );
        assert_eq!(with(&fails, "fcs/ram"), positions, "{failure}");
    }
}

#[test]
fn a_distributor_sets_the_properties_of_the_cases_that_pass() {
    let distributor = |kind| {
        let case =
            |test, value| format!("<case>{test}<property value='{value}'>out</property></case>");
        let cases = case("<test>IN gt 1</test>", "10") + &case("<test>IN gt 2</test>", "IN");
        let channel =
            format!("<channel><distributor type='{kind}'>{cases}</distributor></channel>");
        respond(&format!("<property value='4'>out</property>{channel}"), [0.0, 2.0, 3.0, 0.0])
    };
    assert_eq!(distributor("exclusive"), [4.0, 10.0, 10.0, 10.0]);
    assert_eq!(distributor("inclusive"), [4.0, 10.0, 3.0, 3.0]);
}

#[test]
fn an_accelerometer_feels_no_gravity_and_a_gyro_feels_the_earth_turn() {
    let falling = component(
        "<accelerometer><location/><axis>Z</axis><bias>2</bias></accelerometer>",
        [0.0; 2],
    );
    assert!((falling[1] - 2.0).abs() < 1e-6);
    let rate = |axis| component(&format!("<gyro><axis>{axis}</axis></gyro>"), [0.0])[0];
    let rate_rad_s = ["X", "Y", "Z"].map(rate).iter().map(|it| it * it).sum::<f64>().sqrt();
    assert!((rate_rad_s - 7.292e-5).abs() < 1e-8);
}

#[test]
fn a_linear_actuator_counts_turns() {
    let counter = "<linear_actuator><input>IN</input><module>360</module></linear_actuator>";
    assert_eq!(
        component(counter, [100.0, 200.0, 300.0, 20.0, 350.0]),
        [100.0, 200.0, 300.0, 380.0, 350.0]
    );
}

#[test]
fn a_template_is_applied_and_never_to_itself() {
    let system = "<function name='twice' type='template'><sum><p>#</p><p>#</p></sum></function>
        <function name='out'><p apply='twice'>IN</p></function>";
    assert_eq!(respond(system, [3.0]), [6.0]);
    let endless = system.replace("IN", "out").replacen("<p>#</p>", "<p apply='twice'>out</p>", 1);
    let message =
        compile(&body(&format!("<system>{endless}</system>")), &[]).unwrap_err().to_string();
    assert!(message.contains("never themselves"), "{message}");
}

#[test]
fn a_table_can_have_a_fourth_dimension() {
    let variables: String = (1..=4)
        .map(|axis| format!("<independentVar lookup='axis{axis}'>IN</independentVar>"))
        .collect();
    let layer =
        |at: u8, within: String| format!("<tableData breakPoint='{at}'>{within}</tableData>");
    let pair = |low: u8| [0, 1].map(|at| layer(at, format!("0\n0 {}", low + at))).concat();
    let table = format!("<t>{variables}{}{}</t>", layer(0, pair(0)), layer(1, pair(10)));
    assert_eq!(
        respond(&format!("<function name='out'>{table}</function>"), [0.5, 1.0]),
        [5.5, 11.0]
    );
}
