use std::fs;
use std::sync::Arc;

use talkon::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};
use talkon::geo::{LatLon, Tick, Vec2, Vec3, mgrs};
use talkon::mission::{self, Actor, Mission, Platform, Setup};
use talkon::problem::{Problem, Problems};
use talkon::seat::radio::ControlType;
use talkon::seat::{Duty, Side};
use talkon::terrain::HeightGrid;

pub const MISSION: &str = r#"title = "Plateau"
[weather]
wind_from_deg = 270
wind_kt = 10
[points]
Alpha = [44.15, 10.1]
[flights.Talon]
side = "blue"
at = [44.1, 10.1]
altitude_ft = 16000
speed_kt = 320
hold = "Alpha"
[jtacs.Anvil]
side = "blue"
at = [44.11, 10.11]
[groups.Column]
side = "red"
units = ["tank", "apc", "truck"]
route = [[44.1, 10.1], [44.101, 10.1], [44.101, 10.15]]
speed_kmh = 18
spacing_m = 100
[groups.Farm]
side = "neutral"
units = ["house", "car"]
at = [44.12, 10.12]
[objective]
stop = "Column"
losses = 2
"#;

/// Level ground 500 m up, centred on 44.1 N 10.1 E.
pub fn load(text: &str, overrides: &[&str]) -> Result<Mission, Problems> {
    let grid = HeightGrid::from_fn(LatLon::new(44.0, 10.0), 0.1, 3, 3, |_| 500.0);
    let overrides: Vec<String> = overrides.iter().map(|text| text.to_string()).collect();
    mission::load_text(text, Arc::new(grid), &overrides)
}

pub fn setup(text: &str, overrides: &[&str]) -> Arc<Setup> {
    load(text, overrides).unwrap_or_else(|problems| panic!("{problems}")).setup
}

pub fn problems(text: &str, overrides: &[&str]) -> Vec<Problem> {
    load(text, overrides).err().expect("it should be refused").0
}

pub fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(MISSION.to_string(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn actor<'a>(setup: &'a Setup, name: &str) -> &'a Actor {
    &setup.actors[setup.actor_named(name).unwrap()]
}

fn assert_same_actors(left: &Setup, right: &Setup) {
    let facts = |actor: &Actor| (actor.brief.clone(), actor.kind.clone(), actor.position_m);
    assert!(left.actors.iter().map(facts).eq(right.actors.iter().map(facts)));
}

#[test]
fn a_mission_becomes_briefed_actors_with_the_documented_defaults() {
    let setup = setup(MISSION, &[]);
    let names: Vec<_> = setup.actors.iter().map(|actor| actor.brief.callsign.as_str()).collect();
    assert_eq!(names, ["Talon 1", "Anvil", "Column 1", "Column 2", "Column 3", "Farm 1", "Farm 2"]);
    assert_eq!((setup.duration, setup.step_ticks), (Tick::from_seconds(3600.0), 12));
    assert!((setup.weather.wind_mps - Vec3::x() * 10.0 * MPS_PER_KNOT).norm() < 1e-9);

    let (talon, anvil) = (actor(&setup, "Talon 1"), actor(&setup, "Anvil"));
    let (pilot, Duty::Jtac(jtac)) = (talon.brief.pilot().unwrap(), &anvil.brief.duty) else {
        panic!("Anvil is a JTAC");
    };
    assert_eq!(pilot.controller.as_ref().unwrap().name, "Anvil");
    assert_eq!(pilot.hold.name, "Alpha");
    assert_eq!(pilot.hold.position_m.z, 16_000.0 * METRES_PER_FOOT);
    assert_eq!(jtac.flights, [("Talon".into(), pilot.hold.clone())]);
    assert_eq!(jtac.task.as_ref().unwrap().kinds, ["tank", "apc", "truck"]);
    assert!(talon.channels[1].is_some() && talon.channels[1] == anvil.channels[1]);
    assert_eq!(
        (talon.brief.rules.civilian_clearance_m, talon.brief.rules.danger_close_m),
        (150.0, 300.0)
    );
    assert!(actor(&setup, "Farm 1").rules.is_none() && actor(&setup, "Farm 2").rules.is_some());
}

#[test]
fn a_column_follows_its_route_round_a_corner_and_a_line_runs_east() {
    let setup = setup(MISSION, &[]);
    let at = |name| actor(&setup, name).position_m;
    assert!((at("Column 3") - Vec3::new(0.0, 0.0, 500.0)).norm() < 0.01);
    assert!((at("Column 2").xy() - Vec2::new(0.0, 100.0)).norm() < 0.01);
    assert!((at("Column 1").xy() - Vec2::new(88.9, 111.1)).norm() < 0.2);
    let Duty::Crew(leader) = &actor(&setup, "Column 1").brief.duty else { panic!("not a crew") };
    assert_eq!((leader.next_point, leader.speed_mps), (2, 5.0));
    assert!((at("Farm 2") - at("Farm 1") - Vec3::x() * 30.0).norm() < 1e-6);
    assert_eq!(setup.roads_m, [leader.route_m.to_vec()]);
}

#[test]
fn a_file_as_people_type_and_save_it_gives_the_same_mission() {
    let typed = edited(&[
        ("side = \"red\"", "side = \" RED \""),
        ("\"apc\", \"truck\"", "\"APC\", \" Truck\""),
        ("hold = \"Alpha\"", "hold = \"alpha \"\ncount = 1.0\naircraft = \"Hornet\""),
        ("stop = \"Column\"", "stop = \"COLUMN\""),
        ("at = [44.11, 10.11]", "at = \"44.11, 10.11\""),
    ]);
    let saved = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    assert_same_actors(&setup(MISSION, &[]), &setup(&saved, &[]));
}

#[test]
fn positions_can_be_grids_minutes_or_names() {
    let expected_m = actor(&setup(MISSION, &[]), "Anvil").position_m;
    let grid = mgrs::grid(LatLon::new(44.11, 10.11), 10).unwrap();
    for written in [&grid, "44°06.6'N 10°06'36\"E", "Höhe 12"] {
        let overrides = [&format!("jtacs.Anvil.at={written}"), "points.Höhe 12=[44.11, 10.11]"];
        assert!((actor(&setup(MISSION, &overrides), "Anvil").position_m - expected_m).norm() < 1.0);
    }
}

#[test]
fn overrides_change_one_key_and_leave_its_neighbours() {
    let before = setup(MISSION, &[]);
    let after = setup(
        &edited(&[
            ("jtacs.Anvil", "jtacs.\"金床\""),
            ("[objective]", "[models.flir]\ndwell_s = 2\n[objective]"),
        ]),
        &[
            "jtacs.金床.control_type=1",
            "jtacs.\"金床\".control_type = 3",
            "groups.Farm.side=red",
            "models.flir.identify_m=900",
            "time_of_day=18:30",
        ],
    );
    let Duty::Jtac(jtac) = &actor(&after, "金床").brief.duty else { panic!("not a JTAC") };
    assert_eq!(jtac.control_type, ControlType::Three);
    assert_eq!(actor(&after, "Farm 1").brief.side, Side::Red);
    assert_eq!(after.weather.hour, 18.5);
    let flir = &after.models.flir;
    assert_eq!(
        (flir.identify_m, flir.dwell_s, flir.detect_m),
        (900.0, 2.0, before.models.flir.detect_m)
    );
}

#[test]
fn every_mistake_is_reported_at_once_with_its_line_and_a_way_out() {
    let found = problems(
        &edited(&[
            ("wind_kt = 10", "wind_kt = nan"),
            ("speed_kt = 320", "sped_kt = 320"),
            ("hold = \"Alpha\"", "hold = \"Alhpa\""),
            ("at = [44.11, 10.11]", "at = [10.11, 44.11]"),
            ("\"apc\"", "\"tnak\""),
            ("spacing_m = 100", "spacing_m = \"wide\""),
            ("\"neutral\"", "\"nuetral\""),
            ("stop = \"Column\"", "stop = \"Colum\""),
        ]),
        &[],
    );
    let expected = [
        (4, "use 0 to 200"),
        (11, "did you mean `speed_kt`"),
        (12, "did you mean `Alpha`"),
        (15, "swapped"),
        (18, "did you mean `tank`"),
        (21, "expected a number"),
        (23, "did you mean `neutral`"),
        (27, "did you mean `Column`"),
    ];
    assert_eq!(found.len(), expected.len(), "{}", Problems(found));
    for (problem, (line, words)) in found.iter().zip(expected) {
        assert_eq!(
            (problem.file.as_str(), problem.line),
            ("mission.toml", Some(line)),
            "{problem}"
        );
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn each_kind_of_mistake_is_named() {
    for (from, to, line, words) in [
        ("altitude_ft = 16000", "altitude_ft = 1500", 10, "below the ground, which is at 1640 ft"),
        ("speed_kt = 320", "speed_kt = 40", 11, "flights.Talon.speed_kt"),
        ("speed_kt = 320\n", "", 7, "`speed_kt` is missing"),
        ("hold = \"Alpha\"", "laser_code = 1689", 12, "not a laser code"),
        ("hold = \"Alpha\"", "aircraft = \"hornit\"", 12, "did you mean `hornet`"),
        ("hold = \"Alpha\"", "bombs = 2.5", 12, "not a whole number"),
        ("hold = \"Alpha\"", "controller = \"Anvl\"", 12, "did you mean `Anvil`"),
        ("[44.101, 10.15]", "\n[44.101, 10.25]", 20, "off the terrain"),
        ("spacing_m = 100", "spacing_m = 5000", 19, "too short for a column"),
        ("\"truck\"", "\"house\"", 18, "cannot follow a route"),
        ("losses = 2", "losses = 4", 28, "use 1 to 3"),
        ("groups.Farm", "groups.talon", 22, "taken by flights.Talon"),
        ("[weather]", "[wether]", 2, "did you mean `weather`"),
        ("[weather]", "[weather", 2, "]"),
        ("title = \"Plateau\"", "step_s = 0.6", 1, "to 0.5"),
        ("title = \"Plateau\"", "models.flir.identfy_m = 1", 1, "did you mean `identify_m`"),
        ("title = \"Plateau\"", "models.bombs.light.mass_kg = 0", 1, "out of range"),
        ("title = \"Plateau\"", "models.units.tank.weapon = \"canon\"", 1, "did you mean `cannon`"),
    ] {
        let found = problems(&edited(&[(from, to)]), &[]);
        let [problem] = &found[..] else { panic!("{to}: {}", Problems(found)) };
        assert!(problem.line == Some(line) && problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn a_bad_override_is_blamed_and_not_the_file() {
    for (setting, words) in [
        ("jtacs.Anvl.control_type=3", "did you mean `Anvil`"),
        ("jtacs.Anvil.control_type=4", "1, 2 or 3"),
        ("weather.visibilty_km=5", "did you mean `visibility_km`"),
        ("weather.visibility_km=far", "expected a number"),
        ("models.flir.identify_m=inf", "out of range"),
        ("models.flir.identify_m=far", "expected a number"),
        ("points.Alpha=[44.1,", "]"),
        ("duration_s", "KEY=VALUE"),
    ] {
        let found = problems(MISSION, &[setting]);
        assert_eq!(found[0].file, format!("--set {setting}"));
        assert!(found.len() == 1 && found[0].to_string().contains(words), "{}", Problems(found));
    }
}

#[test]
fn a_mission_past_the_limits_is_refused() {
    let units = format!("groups.Farm.units=[{}]", "\"car\",".repeat(5_000));
    assert!(problems(MISSION, &[&units])[0].message.contains("past the limit of 5000"));
    assert!(problems(MISSION, &["duration_s=1e9"])[0].to_string().contains("86400"));
}

#[test]
fn runways_agencies_and_passengers_are_wired_up() {
    let text = edited(&[
        (
            "at = [44.1, 10.1]\n",
            "runway = \"Field\"\ncount = 2\nagency = \"Magic\"\nbomb = [\"heavy\", \"light\"]\n",
        ),
        ("speed_kt = 320\n", ""),
        ("at = [44.11, 10.11]", "with = \"Farm\""),
    ]);
    let setup = setup(
        &text,
        &[
            "runways.Field={at = [44.08, 10.1], heading_deg = 90}",
            "agencies.Magic={side = 'blue', at = 'Alpha', platform = 'airborne', altitude_ft = 3e4}",
            "groups.Guns={side = 'red', units = ['aaa', 'tank'], at = 'Alpha', known = true}",
        ],
    );
    let (lead, wingman) = (actor(&setup, "Talon 1"), actor(&setup, "Talon 2"));
    assert!((lead.position_m - wingman.position_m + Vec3::x() * 120.0).norm() < 0.01);
    assert!(
        matches!(&lead.platform, Platform::Flown { stations, .. } if stations == &["heavy", "light"])
    );
    assert!(lead.channels[0].is_some() && lead.channels[0] == actor(&setup, "Magic").channels[0]);
    let threats = &lead.brief.pilot().unwrap().threats;
    assert!(threats.len() == 1 && threats[0].position_m == actor(&setup, "Guns 1").position_m);
    let carrier = setup.actor_named("Farm 2");
    assert!(
        matches!(actor(&setup, "Anvil").platform, Platform::Passenger { of } if Some(of) == carrier)
    );
}

#[test]
fn files_are_found_beside_the_mission_and_its_sources_then_need_none() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("N44E010.hgt", &vec![1; 2 * 1201 * 1201]);
    write("mine.toml", include_bytes!("../../assets/rules/pilot.toml"));
    let with_rules = edited(&[("hold = \"Alpha\"", "affordances = \"mine.toml\"")]);
    write("plateau.toml", format!("terrain = \"N44E010.hgt\"\n{with_rules}").as_bytes());
    let path = folder.path().join("plateau.toml").display().to_string();

    let problem =
        |setting: &str| mission::load(&path, &[setting.into()]).err().unwrap().to_string();
    assert!(problem("terrain=N44E001.hgt").contains("did you mean `N44E010.hgt`"));
    assert!(problem("jtacs.Anvil.affordances=mine.toml").contains("rules for a pilot seat"));

    let loaded = mission::load(&path, &["weather.wind_kt=3".into()]).unwrap();
    assert_eq!(actor(&loaded.setup, "Anvil").position_m.z, 257.0);
    let stored = postcard::to_stdvec(&loaded.sources).unwrap();
    folder.close().unwrap();
    let rebuilt = Mission::from_sources(postcard::from_bytes(&stored).unwrap()).unwrap();
    assert_same_actors(&loaded.setup, &rebuilt.setup);
}

#[test]
fn every_bundled_mission_loads() {
    for (name, _) in mission::BUNDLED {
        let loaded = mission::load(name, &[]).unwrap_or_else(|problems| panic!("{problems}"));
        assert!(!loaded.setup.briefing.is_empty(), "{name}");
    }
}

#[test]
fn the_convoy_has_a_gentle_road_that_its_jtac_can_see() {
    let setup = mission::load("convoy", &[]).unwrap().setup;
    let eye_m = actor(&setup, "Anvil").position_m + Vec3::z() * 1.7;
    let points_m: Vec<Vec3> = (setup.roads_m[0].array_windows())
        .flat_map(|[from, to]| (0..10).map(|step| from.lerp(to, f64::from(step) / 10.0)))
        .map(|point_m| setup.terrain.on_ground(point_m) + Vec3::z() * 1.5)
        .collect();
    for [from_m, to_m] in points_m.array_windows() {
        assert!((to_m - from_m).normalize().z.abs() < 0.08);
    }
    let seen =
        |at_m: &&Vec3| (*at_m - eye_m).norm() < 5e3 && setup.terrain.line_of_sight(eye_m, **at_m);
    assert!(points_m.iter().filter(seen).count() * 10 >= points_m.len() * 8);
}
