//! NASA's atmospheric check cases 1 to 10, through the same equations as any aircraft.
//! Run with `--nocapture` to print the table in the docs.

use std::collections::BTreeMap;

use serde::Deserialize;
use talkon::flight::{AircraftFiles, Airframe, FlightModel, Placement, Planet, Signal, Vectors};
use talkon::geo::{Vec3, wrap_pi};

const FEET_PER_DEGREE: f64 = 364_800.0;
const ROUND_ROTATING: Planet = Planet {
    equatorial_radius_ft: 20_902_255.199,
    eccentricity_squared: 0.0,
    j2: 0.0,
    ..Planet::WGS84
};
const ROUND_FIXED: Planet = Planet { rotation_rad_s: 0.0, ..ROUND_ROTATING };

#[derive(Deserialize)]
struct Row {
    #[serde(rename = "altitudeMsl_ft")]
    height_ft: f64,
    latitude_deg: f64,
    longitude_deg: f64,
    #[serde(rename = "feVelocity_ft_s_X")]
    north_fps: f64,
    #[serde(rename = "feVelocity_ft_s_Y")]
    east_fps: f64,
    #[serde(rename = "feVelocity_ft_s_Z")]
    down_fps: f64,
    #[serde(rename = "eulerAngle_deg_Roll")]
    roll_deg: f64,
    #[serde(rename = "eulerAngle_deg_Pitch")]
    pitch_deg: f64,
    #[serde(rename = "eulerAngle_deg_Yaw")]
    yaw_deg: f64,
}

/// Lengths are in feet, and masses in slugs.
fn vehicle(
    mass: f64,
    [ixx, iyy, izz]: [f64; 3],
    [area, span, chord]: [f64; 3],
    axes: &str,
) -> String {
    format!(
        r#"<fdm_config>
        <metrics><wingarea>{area}</wingarea><wingspan>{span}</wingspan><chord>{chord}</chord></metrics>
        <mass_balance><ixx>{ixx}</ixx><iyy>{iyy}</iyy><izz>{izz}</izz>
          <emptywt unit="SLUG">{mass}</emptywt><location name="CG"/></mass_balance>
        <aerodynamics>{axes}</aerodynamics></fdm_config>"#
    )
}

fn axis(name: &str, coefficient: f64, properties: &[&str]) -> String {
    let factors = properties.join("</p><p>");
    format!(
        r#"<axis name="{name}"><function><product>
        <v>{coefficient}</v><p>aero/qbar-area</p><p>{factors}</p></product></function></axis>"#
    )
}

fn sphere(drag_coefficient: f64) -> String {
    vehicle(
        1.0,
        [3.6; 3],
        [0.196_349_5, 1.0, 1.0],
        &axis("DRAG", drag_coefficient, &["metrics/bw-ft"]),
    )
}

fn brick(damping: f64) -> String {
    let axes = [
        axis("ROLL", damping, &["metrics/bw-ft", "aero/bi2vel", "velocities/p-aero-rad_sec"]),
        axis("PITCH", damping, &["metrics/cbarw-ft", "aero/ci2vel", "velocities/q-aero-rad_sec"]),
        axis("YAW", damping, &["metrics/bw-ft", "aero/bi2vel", "velocities/r-aero-rad_sec"]),
    ];
    let inertia = [0.001_894_220, 0.006_211_019, 0.007_194_665];
    vehicle(0.155_404_754, inertia, [0.222_22, 0.333_33, 0.666_67], &axes.concat())
}

struct Case {
    file: &'static str,
    vehicle: String,
    planet: Planet,
    steps_per_s: u32,
    inertial_rates_deg_s: Vec3,
    /// From the height in feet.
    eastward_wind_fps: fn(f64) -> f64,
}

fn cases() -> [Case; 10] {
    let dropped = |file| Case {
        file,
        vehicle: sphere(0.1),
        planet: Planet::WGS84,
        steps_per_s: 120,
        inertial_rates_deg_s: Vec3::zeros(),
        eastward_wind_fps: |_| 0.0,
    };
    let spun = |file| Case { inertial_rates_deg_s: Vec3::new(10.0, 20.0, 30.0), ..dropped(file) };
    const EARTH_DEG_S: f64 = 0.004_178_073;
    [
        Case { vehicle: sphere(0.0), ..dropped("01_dropped_sphere_sim04") },
        Case { vehicle: brick(0.0), steps_per_s: 6000, ..spun("02_tumbling_brick_sim04") },
        Case { vehicle: brick(-1.0), steps_per_s: 6000, ..spun("03_damped_brick_sim05") },
        Case { planet: ROUND_FIXED, ..spun("04_sphere_round_fixed_earth_sim04") },
        Case { planet: ROUND_ROTATING, ..spun("05_sphere_round_rotating_earth_sim04") },
        dropped("06_sphere_wgs84_sim04"),
        Case { eastward_wind_fps: |_| 20.0, ..dropped("07_sphere_steady_wind_sim04") },
        Case { eastward_wind_fps: |ft| 0.003 * ft - 20.0, ..dropped("08_sphere_wind_shear_sim04") },
        Case {
            inertial_rates_deg_s: Vec3::y() * -EARTH_DEG_S,
            ..dropped("09_cannonball_east_sim04")
        },
        Case {
            inertial_rates_deg_s: Vec3::x() * EARTH_DEG_S,
            ..dropped("10_cannonball_north_sim04")
        },
    ]
}

impl Row {
    fn velocity_fps(&self) -> Vec3 {
        Vec3::new(self.north_fps, self.east_fps, self.down_fps)
    }

    fn angles_rad(&self) -> Vec3 {
        Vec3::new(self.roll_deg, self.pitch_deg, self.yaw_deg).map(f64::to_radians)
    }
}

fn launch(case: &Case, model: &FlightModel, first: &Row) -> Airframe {
    let mut airframe = Airframe::new(model);
    airframe.signals_mut()[Signal::WindEast] = (case.eastward_wind_fps)(first.height_ft);
    let mut placement = Placement {
        height_ft: first.height_ft,
        velocity_fps: first.velocity_fps(),
        angles_rad: first.angles_rad(),
        ..Placement::default()
    };
    // Placed with no rates of its own, a body turns with the Earth.
    airframe.place(model, &placement);
    let earth_rad_s = airframe.signals().vector(Signal::InertialP);
    placement.body_rates_rad_s = case.inertial_rates_deg_s.map(f64::to_radians) - earth_rad_s;
    airframe.place(model, &placement);
    airframe
}

/// The largest errors of position in feet, velocity in feet a second and attitude in degrees.
fn worst_errors(case: &Case) -> Vec3 {
    let rows: Vec<Row> = crate::rows(&format!("reference/nesc/case{}.csv", case.file));
    assert_eq!(rows.len(), 301);
    let files = AircraftFiles::from_texts(("vehicle.xml", &case.vehicle), &[]);
    let step_s = 1.0 / f64::from(case.steps_per_s);
    let model = FlightModel::compile_for(&files, &BTreeMap::new(), step_s, case.planet).unwrap();
    let mut airframe = launch(case, &model, &rows[0]);
    let mut worst = Vec3::zeros();
    for row in &rows[1..] {
        for _ in 0..case.steps_per_s / 10 {
            let signals = airframe.signals_mut();
            signals[Signal::WindEast] = (case.eastward_wind_fps)(signals[Signal::Height]);
            airframe.step(&model);
        }
        assert!(airframe.is_finite());
        let (signals, place) = (airframe.signals(), airframe.lat_lon(&model));
        let offset_ft = Vec3::new(
            (place.lat_deg - row.latitude_deg) * FEET_PER_DEGREE,
            (place.lon_deg - row.longitude_deg) * FEET_PER_DEGREE,
            signals[Signal::Height] - row.height_ft,
        );
        let slip_fps = airframe.to_local(signals.vector(Signal::U)) - row.velocity_fps();
        let turn_rad = (airframe.angles_rad() - row.angles_rad()).map(wrap_pi);
        worst =
            worst.sup(&Vec3::new(offset_ft.norm(), slip_fps.norm(), turn_rad.amax().to_degrees()));
    }
    worst
}

#[test]
fn all_ten_cases_are_matched() {
    let mut outside = Vec::new();
    for case in cases() {
        let [position_ft, velocity_fps, attitude_deg] = worst_errors(&case).into();
        let (file, rate) = (case.file, case.steps_per_s);
        println!("| {file} | {rate} | {position_ft:.4} | {velocity_fps:.4} | {attitude_deg:.4} |");
        if !(position_ft <= 1.0 && velocity_fps <= 0.15 && attitude_deg <= 0.1) {
            outside.push(file);
        }
    }
    assert!(outside.is_empty(), "{outside:?}");
}
