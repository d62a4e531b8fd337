//! Route files as mapping programs export them, and positions as they are pasted.

use std::sync::Arc;

use talkon::geo::{LatLon, Vec2};
use talkon::mission::{self, Setup};

fn setup(case: &str, overrides: &[String]) -> Arc<Setup> {
    let path = crate::data(&format!("cases/{case}.toml"));
    mission::load(&path.to_string_lossy(), overrides).unwrap_or_else(|it| panic!("{it}")).setup
}

#[test]
fn each_export_of_the_valley_road_is_that_road_once() {
    let road_m = setup("routes/13-undeclared-xsi", &[]).roads_m[0].to_vec();
    let length_m: f64 =
        road_m.array_windows().map(|[from_m, to_m]: &[Vec2; 2]| (to_m - from_m).norm()).sum();
    assert!((length_m - 9_920.0).abs() < 99.0, "{length_m}");
    for case in ["10-road-in-pieces", "11-unordered-parts", "12-basecamp-route", "14-linked-kmz"] {
        assert_eq!(setup(&format!("routes/{case}"), &[]).roads_m[0][..], road_m, "{case}");
    }
}

#[test]
fn a_track_with_a_lost_fix_and_a_route_in_latin_1_load() {
    for (file, line) in [("gap.kml", ""), ("latin1.gpx", "#Straße")] {
        let path = crate::data(&format!("cases/routes/{file}"));
        let mission = format!(
            "terrain = 'highlands'\n[groups.Column]\nside = 'red'\nunits = ['truck']\nspeed_kmh = 60\nroute = '{}{line}'\n{FLIGHT}",
            path.display()
        );
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.toml"), mission).unwrap();
        let loaded = mission::load(&folder.path().join("a.toml").to_string_lossy(), &[]);
        let setup = loaded.unwrap_or_else(|it| panic!("{it}")).setup;
        let [from_m, to_m] = setup.roads_m[0][..] else { panic!("{file}") };
        assert!(((to_m - from_m).norm() - 1_111.0).abs() < 2.0, "{file}");
    }
}

const FLIGHT: &str =
    "[flights.Talon]\nside = 'blue'\nat = [43.2, -32.9]\naltitude_ft = 16000\nspeed_kt = 320
[jtacs.Anvil]\nside = 'blue'\nat = [43.035, -32.96]\n[objective]\nstop = 'Column'";

#[test]
fn a_pasted_position_puts_the_jtac_in_its_place() {
    for case in ["15-decimal-comma", "16-dcs-clipboard"] {
        let setup = setup(&format!("missions/{case}"), &[]);
        let anvil = setup.actors.iter().find(|actor| actor.brief.callsign == "Anvil").unwrap();
        let wanted_m = setup.terrain.map().project(LatLon::new(44.255, -71.4825));
        assert!((anvil.position_m.xy() - wanted_m).norm() < 0.01, "{case}");
    }
}
