//! One element or property at a time, added to a plain jet and flown by both programs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use talkon::flight::testflight::{Input, Sample, TestFlight, TestPoint};
use talkon::flight::{AircraftFiles, FlightModel};

use crate::jsbsim_peer::ask;

const POINT: TestPoint = TestPoint { altitude_ft: 10_000.0, kcas: 300.0, heading_deg: 30.0 };
const SECONDS: usize = 10;
const SYSTEMS: &str = "<!-- systems -->";

fn script() -> Vec<Input> {
    let at = |time_s| Input { time_s, ..Input::default() };
    vec![
        Input { elevator: -0.1, aileron: 0.1, rudder: 0.2, throttle: 0.1, ..at(2.0) },
        Input { elevator: 0.05, aileron: -0.1, ..at(4.0) },
        Input { elevator: -0.05, aileron: 0.05, rudder: -0.1, ..at(6.0) },
    ]
}

/// Writes the trainer with one edit, and the files that an edit may name.
fn write(folder: &Path, (from, to): (&str, &str)) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/trainer");
    crate::copying::copy(&source, folder);
    let (path, text) =
        (folder.join("trainer.xml"), fs::read_to_string(source.join("trainer.xml")).unwrap());
    assert!(text.contains(from), "{from}");
    fs::write(&path, text.replacen(from, to, 1)).unwrap();
    let part = "<system><property value='1'>test/k</property><property value='1'>test/j</property></system>";
    fs::write(folder.join("part.xml"), part).unwrap();
    let centre = "<mass_balance><location name='CG'><x>190</x></location></mass_balance>";
    fs::write(folder.join("centre.xml"), centre).unwrap();
    path
}

fn compile(path: &Path) -> Result<FlightModel, String> {
    let files = AircraftFiles::read(path).map_err(|it| it.to_string())?;
    FlightModel::compile(&files, &BTreeMap::new()).map_err(|it| it.to_string())
}

fn request(job: &str, path: &Path) -> Value {
    json!({"job": job, "aircraft": path, "point": POINT, "seconds": SECONDS, "scripts": [script()]})
}

fn compare(edit: (&str, &str)) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let (path, inputs) = (write(folder.path(), edit), script());
    let theirs =
        ask::<Option<Vec<Vec<Sample>>>>(&request("fly", &path)).ok_or("JSBSim cannot trim")?;
    let model = compile(&path)?;
    let flight = TestFlight::trim(&model, POINT).map_err(|cause| cause.to_string())?;
    for (ours, theirs) in flight.with_inputs(&inputs).samples().zip(&theirs[0]) {
        let apart = |of: fn(&Sample) -> f64| (of(&ours) - of(theirs)).abs();
        let gaps = [
            apart(|it| it.tas_fps) / 0.1,
            apart(|it| it.altitude_ft) / 0.5,
            apart(|it| it.throttle_cmd) / 0.001,
            apart(|it| it.elevator_cmd) / 0.001,
            apart(|it| it.phi_rad) / 0.001,
            apart(|it| it.q_rad_s) / 0.001,
        ];
        if !gaps.iter().all(|&gap| gap <= 1.0) {
            return Err(format!("at {} s, tolerances apart: {gaps:.1?}", ours.time_s));
        }
    }
    Ok(())
}

fn check<'a>(edits: impl IntoIterator<Item = (&'a str, String)>) {
    let fault =
        |(from, to): (&str, String)| Some(format!("{to}\n  {}", compare((from, &to)).err()?));
    let faults: Vec<String> = edits.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// `when TEST: A=1 B=2` stands for a distributor, and anything else for itself.
fn channel(parts: &[&str]) -> (&'static str, String) {
    let part = |part: &&str| {
        let Some((test, settings)) = part.strip_prefix("when ").and_then(|it| it.split_once(": "))
        else {
            return part.to_string();
        };
        let setting = |(name, value)| format!("<property value='{value}'>{name}</property>");
        let settings: String =
            settings.split(' ').filter_map(|it| it.split_once('=')).map(setting).collect();
        let test = test.replace("TIME", "simulation/sim-time-sec").replace(" and ", "\n");
        format!(
            "<distributor name='orders' type='inclusive'><case><test>{test}</test>{settings}</case></distributor>"
        )
    };
    let parts =
        parts.iter().map(part).collect::<String>().replace("STICK", "fcs/elevator-cmd-norm");
    (
        SYSTEMS,
        format!(
            "<system name='a'><property>test/k</property><channel name='c'>{parts}</channel></system>"
        ),
    )
}

#[test]
fn files_that_disagree_with_themselves_are_settled_as_in_jsbsim() {
    let systems = [
        "<system file='part'><property value='2'>test/k</property></system>",
        "<system file='part'><property>test/k</property></system>",
        "<system file='part'><property value='300'>propulsion/tank/contents-lbs</property></system>",
        "<system file='part'><property value='900'>inertia/pointmass-weight-lbs</property></system>",
        "<system><property value='900'>inertia/pointmass-weight-lbs</property></system>",
        "<system><property value='0.5'>propulsion/engine/bleed-factor</property></system>",
        "<system><property value='1'>test/k</property><property value='2'>test/k[0]</property></system>",
        "<system><property value='1'>/fdm/jsbsim/test/k</property></system>",
        "<system><property value='1'>/test/k</property></system>",
        "<system><property>test/k/below</property><property value='2'>test/k</property></system>",
        "<system file='part'><function name='test/k'><v>3</v></function></system>",
        "<system><function name='test/j' copyto='test/k'><v>2</v></function></system>",
        "<system><property>test/k</property><function name='test/j' copyto='test/k'><v>2</v></function></system>",
        "<autopilot name='a'/><autopilot name='b'><property value='2'>test/k</property></autopilot>",
        "<system><function name='test/k'><v>1</v></function><channel name='c'><switch name='s'>
         <default value='3'/><output>test/k</output></switch></channel></system>",
        "<system><function name='test/j'><sum><v>1</v><abs name='test/k'><p>aero/beta-deg</p></abs></sum></function></system>",
    ];
    let others = [
        ("<mass_balance>", "<mass_balance file='centre'>"),
        ("</metrics>", "<location name='AERORP'><x>204</x></location></metrics>"),
        ("</aerodynamics>", "<axis name='SIDE'/></aerodynamics>"),
        (
            "<weight>400</weight>",
            "<weight>400</weight><ixx>3000</ixx><iyy>4000</iyy><ixz>900</ixz>",
        ),
        (
            "<thruster file=\"direct\">",
            "<thruster file='direct'><pointing><x>0.9</x><z>0.1</z></pointing>",
        ),
        ("<radius>20</radius>", "<priority>2</priority><unusable-volume>10</unusable-volume>"),
    ];
    check(
        systems
            .map(|it| (SYSTEMS, it))
            .into_iter()
            .chain(others)
            .map(|(from, to)| (from, to.into())),
    );
}

#[test]
fn components_act_as_in_jsbsim() {
    let ram =
        "<actuator name='test/ram'><input>STICK</input><lag>3</lag><rate_limit>0.1</rate_limit>
        <clipto><min>-0.06</min><max>0.3</max></clipto></actuator>";
    let probe = "<sensor name='test/ram'><input>STICK</input><lag>3</lag>
        <quantization name='Count'><bits>8</bits><min>-0.2</min><max>0.3</max></quantization></sensor>";
    let shown = |name, gain| {
        format!(
            "<pure_gain><input>{name}</input><gain>{gain}</gain><output>test/k</output></pure_gain>"
        )
    };
    let (travel, failed) = (shown("test/ram", 20.0), |how| {
        format!("when TIME gt 3 and TIME lt 7: test/ram/malfunction/fail_{how}=1")
    });
    let mounted = "<location><x>40</x><y>60</y><z>30</z></location>
        <orientation unit='DEG'><roll>20</roll><pitch>-10</pitch><yaw>35</yaw></orientation>";
    let mut edits = vec![
        channel(&[ram, &shown("test/ram/saturated", 2.0)]),
        channel(&[probe, &shown("fcs/count", 0.02)]),
        channel(&["<summer name='test/ram'><input>STICK</input><clipto><min>0</min></clipto></summer>", &travel]),
        channel(&["<linear_actuator name='test/ram'><input>STICK</input><module>0.2</module><rate>0.6</rate>
            <hysteresis>0.01</hysteresis><lag>4</lag></linear_actuator>", &travel]),
        channel(&["<linear_actuator name='test/ram'><input>STICK</input><versus>-1</versus>
            <hysteresis>0.01</hysteresis></linear_actuator>", &travel]),
        channel(&["<pid name='test/ram'><input>STICK</input><ki>1</ki></pid>",
            "when TIME gt 5 and TIME lt 5.5: test/ram/initial-integrator-value=0.1", &travel]),
        channel(&["<kinematic><input>-STICK</input><noscale/><traverse><setting><position>0</position><time>0</time></setting>
            <setting><position>1</position><time>9</time></setting></traverse><output>test/ram</output></kinematic>", &travel]),
    ];
    edits.extend(["zero", "hardover", "stuck"].map(|how| channel(&[ram, &failed(how), &travel])));
    edits.extend(["low", "high", "stuck"].map(|how| channel(&[probe, &failed(how), &travel])));
    for axis in ["X", "Y", "Z"] {
        let accelerometer =
            format!("<accelerometer name='test/ram'>{mounted}<axis>{axis}</axis></accelerometer>");
        edits.push(channel(&[&accelerometer, &shown("test/ram", 0.03)]));
        let gyro = format!(
            "<gyro name='test/ram'><orientation><yaw>0.6</yaw><roll>1</roll></orientation><axis>{axis}</axis></gyro>"
        );
        edits.push(channel(&[&gyro, &shown("test/ram", 10.0)]));
    }
    check(edits);
}

#[test]
fn what_a_system_writes_acts_as_in_jsbsim() {
    let orders: [&[&str]; 19] = [
        &[],
        &["when TIME gt 1 and TIME lt 1.5: fcs/throttle-cmd-norm=0.9"],
        &["when TIME gt 2.5 and TIME lt 3: fcs/elevator-cmd-norm=0.1"],
        &[
            "when TIME gt 1 and TIME lt 1.5: fcs/flap-cmd-norm=1",
            "when TIME gt 0: test/k=fcs/flap-cmd-norm",
        ],
        &["when TIME gt 1: propulsion/cutoff_cmd=1"],
        &[
            "when TIME gt 1: propulsion/active_engine=1 propulsion/cutoff_cmd=1 propulsion/active_engine=-1",
        ],
        &["when TIME gt 1: propulsion/cutoff_cmd=1", "when TIME gt 1.6: propulsion/cutoff_cmd=0"],
        &["when TIME gt 1 and TIME lt 3: propulsion/engine/set-running=0"],
        &["when TIME gt 1: propulsion/engine/seized=1"],
        &["when TIME gt 1 and TIME lt 2: propulsion/engine[1]/stalled=1"],
        &["when TIME gt 1 and TIME lt 2: propulsion/engine/injection_cmd=1"],
        &["when TIME gt 1: propulsion/engine/MaxN2=120"],
        &[
            "when TIME gt 1: propulsion/engine/reverser-angle-rad=2",
            "when TIME gt 2: propulsion/engine/x-position=propulsion/engine/thrust-lbs",
        ],
        &["when TIME gt 1: propulsion/fuel_dump=1"],
        &["when TIME gt 1: propulsion/refuel=1 propulsion/fuel_freeze=1"],
        &["when TIME gt 1: propulsion/tank/x-position=170"],
        &["when TIME gt 1: propulsion/tank/contents-lbs=9000"],
        &["when TIME gt 1: metrics/Sw-sqft=400 metrics/bw-ft=10 inertia/empty-weight-lbs=100"],
        &["when TIME gt 1: aero/alpha-max-rad=0.05 test/k=systems/stall-warn-norm"],
    ];
    check(orders.map(channel));
}

/// After the flight, a function copies each to the throttle's command, which a test flight reports.
#[test]
fn every_property_that_both_programs_have_reads_alike() {
    let folder = tempfile::tempdir().unwrap();
    let theirs: BTreeMap<String, f64> = ask(&request("read", &write(folder.path(), (SYSTEMS, ""))));
    let (inputs, mut faults, mut lacking) = (script(), Vec::new(), Vec::new());
    // JSBSim leaves these undefined in still air, and off the ground.
    let is_defined =
        |name: &str| !name.ends_with("psiw-rad") && !name.ends_with("side_friction_coeff");
    for (name, &wanted) in theirs.iter().filter(|(name, _)| is_defined(name)) {
        let probe = format!(
            "<function type='post' name='test/probe' copyto='fcs/throttle-cmd-norm'><ifthen>
             <gt><p>simulation/sim-time-sec</p><v>{}</v></gt><p>{name}</p>
             <p>fcs/throttle-cmd-norm</p></ifthen></function></aerodynamics>",
            SECONDS as f64 - 0.001
        );
        let Ok(model) = compile(&write(folder.path(), ("</aerodynamics>", &probe))) else {
            lacking.push(name);
            continue;
        };
        let mut flight = TestFlight::trim(&model, POINT).unwrap().with_inputs(&inputs);
        (1..SECONDS * 120).for_each(|_| flight.step());
        // What is known only at the end of a step can be read only in the next.
        let found = [(); 2].map(|()| {
            flight.step();
            flight.sample().throttle_cmd
        });
        if found.iter().all(|found| (found - wanted).abs() > 0.002 * wanted.abs() + 0.005) {
            faults.push(format!("{name}: {found:?}, not {wanted}"));
        }
    }
    println!(
        "{} of {} properties are built in. These are not: {lacking:?}",
        theirs.len() - lacking.len(),
        theirs.len()
    );
    assert!(faults.is_empty() && lacking.len() * 4 < theirs.len(), "{}", faults.join("\n"));
}
