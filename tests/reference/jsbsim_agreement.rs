//! Talkon's test flights against JSBSim's. Run with `--nocapture` to print the tables in the docs.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;
use talkon::flight::testflight::{Input, Sample, TestFlight, TestPoint};
use talkon::flight::{AircraftFiles, FlightModel};
use talkon::geo::wrap_pi;

use crate::jsbsim_loading::NEED_PROPERTIES;
use crate::jsbsim_peer::{aircraft_path, ask};

const HOLD_TRIM: [&str; 13] = [
    "f16",
    "f15",
    "A4",
    "T38",
    "F4N",
    "F80C",
    "T37",
    "737",
    "787-8",
    "A320",
    "B747",
    "MD11",
    "global5000",
];
const STANDARD: TestPoint = TestPoint { altitude_ft: 10_000.0, kcas: 300.0, heading_deg: 45.0 };
const MANOEUVRES: [&str; 5] =
    ["hold", "elevator_doublet", "aileron_pulse", "rudder_doublet", "throttle_step"];
/// Height in ft, speed in ft/s, alpha or beta and attitude in degrees, and position in ft.
const TOLERANCES: Errors = Errors([4.0, 0.2, 0.2, 0.4, 4.5]);

fn script(manoeuvre: &str) -> Vec<Input> {
    let at = |time_s| Input { time_s, ..Input::default() };
    match manoeuvre {
        "elevator_doublet" => {
            vec![Input { elevator: -0.1, ..at(1.0) }, Input { elevator: 0.1, ..at(2.0) }, at(3.0)]
        }
        "aileron_pulse" => vec![Input { aileron: 0.2, ..at(1.0) }, at(2.0)],
        "rudder_doublet" => {
            vec![Input { rudder: 0.2, ..at(1.0) }, Input { rudder: -0.2, ..at(2.0) }, at(3.0)]
        }
        "throttle_step" => vec![Input { throttle: 0.1, ..at(1.0) }],
        _ => Vec::new(),
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Errors([f64; 5]);

impl Errors {
    fn between(ours: &Sample, theirs: &Sample) -> Self {
        let apart = |of: fn(&Sample) -> f64| (of(ours) - of(theirs)).abs();
        let turned = |of: fn(&Sample) -> f64| wrap_pi(of(ours) - of(theirs)).abs().to_degrees();
        let (north_ft, east_ft) = (apart(|it| it.north_ft), apart(|it| it.east_ft));
        Self([
            apart(|it| it.altitude_ft),
            apart(|it| it.tas_fps),
            turned(|it| it.alpha_rad).max(turned(|it| it.beta_rad)),
            turned(|it| it.phi_rad).max(turned(|it| it.theta_rad)).max(turned(|it| it.psi_rad)),
            (north_ft * north_ft + east_ft * east_ft).sqrt(),
        ])
    }

    fn worst(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].max(other.0[index])))
    }

    fn is_within(self, limits: Self) -> bool {
        self.0.iter().zip(limits.0).all(|(&error, limit)| error <= limit)
    }

    fn print(self, label: &str) {
        println!("| {label} | {} |", self.0.map(|error| format!("{error:.4}")).join(" | "));
    }
}

fn compile(path: &Path) -> FlightModel {
    let given: BTreeMap<_, _> = zeroed(path).iter().map(|&name| (name.to_owned(), 0.0)).collect();
    FlightModel::compile(&AircraftFiles::read(path).unwrap(), &given).unwrap()
}

fn zeroed(path: &Path) -> &'static [&'static str] {
    let needy = NEED_PROPERTIES.iter().find(|(name, _)| path.file_stem() == Some(name.as_ref()));
    needy.map_or(&[], |&(_, properties)| properties)
}

fn errors(model: &FlightModel, point: TestPoint, inputs: &[Input], theirs: &[Sample]) -> Errors {
    let flight = TestFlight::trim(model, point)
        .unwrap_or_else(|cause| panic!("{} at {point:?}: {cause}", model.name));
    let ours: Vec<Sample> = flight.with_inputs(inputs).samples().take(301).collect();
    assert_eq!((ours.len(), theirs.len()), (301, 301));
    // JSBSim has a surface at sea level, which a few of the rolls at low level run into.
    let aloft = theirs.iter().take_while(|sample| sample.altitude_ft > 100.0);
    let each = ours.iter().zip(aloft).map(|(ours, theirs)| Errors::between(ours, theirs));
    each.fold(Errors::default(), Errors::worst)
}

/// The errors in each manoeuvre, or `None` where JSBSim cannot trim.
fn compare(path: &Path, point: TestPoint) -> Option<Vec<Errors>> {
    let (model, scripts) = (compile(path), MANOEUVRES.map(script));
    let request = json!({"job": "fly", "aircraft": path, "point": point, "seconds": 30,
        "zeroed": zeroed(path), "scripts": scripts});
    let flights = ask::<Option<Vec<Vec<Sample>>>>(&request)?;
    Some(
        scripts
            .iter()
            .zip(flights)
            .map(|(it, theirs)| errors(&model, point, it, &theirs))
            .collect(),
    )
}

/// Prints each aircraft's worst errors, and fails on any case that is out of tolerance.
fn check(aircraft: &[(&str, &Path)], points: &[TestPoint]) {
    let mut outside = Vec::new();
    for (name, path) in aircraft {
        let (mut worst, mut trimmed) = (Errors::default(), 0);
        for &point in points {
            let Some(each) = compare(path, point) else { continue };
            trimmed += 1;
            for (manoeuvre, errors) in MANOEUVRES.iter().zip(each) {
                worst = worst.worst(errors);
                if !errors.is_within(TOLERANCES) {
                    outside.push(format!("{name} {manoeuvre} {point:?}: {errors:.3?}"));
                }
            }
        }
        assert!(trimmed * 3 >= points.len(), "JSBSim trimmed {name} at only {trimmed} points");
        worst.print(&format!("{name} | {trimmed}"));
    }
    assert!(outside.is_empty(), "{}", outside.join("\n"));
}

fn check_from_the_wheel(names: &[&str], points: &[TestPoint]) {
    let paths: Vec<_> = names.iter().map(|name| aircraft_path(name)).collect();
    let aircraft = names.iter().zip(&paths).map(|(&name, path)| (name, path.as_path()));
    check(&aircraft.collect::<Vec<_>>(), points);
}

#[test]
fn the_recorded_trajectories_are_matched() {
    for name in ["A4", "F4N", "T38", "f15", "f16"] {
        let model = compile(&aircraft_path(name));
        for manoeuvre in MANOEUVRES {
            let recorded: Vec<Sample> =
                crate::rows(&format!("reference/jsbsim/{name}_{manoeuvre}.csv"));
            let errors = errors(&model, STANDARD, &script(manoeuvre), &recorded);
            assert!(errors.is_within(TOLERANCES), "{name} {manoeuvre}: {errors:?}");
        }
    }
}

#[test]
fn thirteen_aircraft_agree_at_the_standard_point() {
    check_from_the_wheel(&HOLD_TRIM, &[STANDARD]);
}

#[test]
fn thirteen_aircraft_agree_across_the_envelope() {
    // Not 250 KCAS exactly: the f16 switches its flaps there, so rounding would decide the flight.
    let points = [
        (1_000.0, 260.0, 0.0),
        (3_000.0, 420.0, 270.0),
        (5_000.0, 200.0, 120.0),
        (15_000.0, 350.0, 200.0),
        (20_000.0, 230.0, 90.0),
        (25_000.0, 300.0, 315.0),
        (30_000.0, 450.0, 45.0),
        (38_000.0, 245.0, 160.0),
    ];
    let points =
        points.map(|(altitude_ft, kcas, heading_deg)| TestPoint { altitude_ft, kcas, heading_deg });
    check_from_the_wheel(&HOLD_TRIM, &points);
}

#[test]
fn five_more_that_jsbsim_can_trim_agree() {
    check_from_the_wheel(&["Concorde", "f104", "fokker100"], &[STANDARD]);
    check_from_the_wheel(&["OV10", "t6texan2"], &[TestPoint { kcas: 180.0, ..STANDARD }]);
}

#[test]
fn our_own_aircraft_fly_the_same_in_jsbsim() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let hornet = project.join("aircraft/hornet/hornet.xml");
    let sampler = project.join("tests/data/sampler/sampler.xml");
    let points = [STANDARD, TestPoint { altitude_ft: 22_000.0, kcas: 380.0, heading_deg: 250.0 }];
    check(&[("hornet", &hornet), ("sampler", &sampler)], &points);
}
