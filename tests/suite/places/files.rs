//! Reading maps, and keeping what was read.

use std::fs;

use serde_json::{Value, json};

use super::{Osm, place, square};
use crate::commands::{Desk, assert_says};

const TILE: &str = "N43E009.hgt";

/// The tile's north-east corner is the middle of what an `Osm` draws.
fn desk(map: &str) -> Desk {
    let desk = Desk::new();
    desk.write(TILE, 100i16.to_be_bytes().repeat(1201 * 1201));
    desk.write("map.osm", map);
    desk
}

fn at(at_m: [f64; 2]) -> String {
    format!("{:.7},{:.7}", place(at_m).lat_deg, place(at_m).lon_deg)
}

fn countryside() -> Osm {
    (Osm::default().way("", &square([-2000.0, -2000.0], 500.0)[..3]))
        .way("", &square([-2000.0, -2000.0], 500.0)[2..])
        .way("", &square([-2000.0, -2000.0], 100.0))
        .relation("type=multipolygon,landuse=forest", &[2, 3, 1])
        .way("natural=water", &square([0.0, -1000.0], 300.0))
        .way("highway=primary", &[[-4000.0, -500.0], [-1000.0, -500.0], [3000.0, 3000.0]])
        .way("highway=footway", &[[-4000.0, -900.0], [-1000.0, -900.0]])
        .way("building=yes", &square([-900.0, -3000.0], 5.0))
        .way("building=yes", &square([900.0, 3000.0], 5.0))
        .node("place=village,name=Ordino &amp; &lt;b&gt;", [-3900.0, -520.0])
}

fn ask(desk: &Desk, options: &str) -> Value {
    serde_json::from_str(
        &desk.talkon(&format!("terrain {TILE} --map map.osm --json {options}"), 0).out,
    )
    .unwrap()
}

#[test]
fn a_map_gives_the_cover_of_each_place_and_is_clipped_to_the_terrain() {
    let desk = desk(&countryside().text());
    let places_m = [
        [-2300.0, -2000.0],
        [-2000.0, -2000.0],
        [-100.0, -1000.0],
        [-3000.0, -502.0],
        [-3000.0, -900.0],
        [-902.0, -3000.0],
    ];
    let answers = ask(&desk, &places_m.map(|it| format!("--at {}", at(it))).join(" "));
    let covers =
        Vec::from_iter(answers.as_array().unwrap().iter().map(|it| it["cover"].as_str().unwrap()));
    assert_eq!(covers, ["forest", "open", "water", "road", "open", "building"]);
    let census = ask(&desk, "");
    let counts = ["roads", "buildings", "forests", "water_areas", "settlements"]
        .map(|it| census[it].clone());
    assert_eq!(counts, [1; 5].map(|it| json!(it)));
    assert!((3.7..3.8).contains(&census["road_km"].as_f64().unwrap()));
}

#[test]
fn what_is_broken_is_skipped_and_counted() {
    let bow_tie =
        [[-900.0, -900.0], [-800.0, -800.0], [-800.0, -900.0], [-900.0, -800.0], [-900.0, -900.0]];
    let map = (countryside().way("building=yes", &bow_tie))
        .way("natural=wood", &square([-500.0, -5000.0], 99.0)[..4])
        .relation("type=multipolygon,natural=water", &[1, 98, 99]);
    let census = ask(&desk(&map.text().replace("<way id='5'>", "<way id='5'><nd ref='777'/>")), "");
    let counts = ["broken_polygons", "missing_ways", "missing_nodes", "buildings", "roads"]
        .map(|it| census[it].clone());
    assert_eq!(counts, [2, 2, 1, 1, 1].map(|it| json!(it)));
}

#[test]
fn a_map_that_is_elsewhere_or_damaged_is_refused_by_its_cause() {
    let whole = countryside().text();
    let elsewhere = Osm::default().way("building=yes", &square([9000.0, 9000.0], 5.0)).text();
    let cases = [
        (&*elsewhere, "it misses the terrain: it covers latitude 44.081"),
        (&whole[..whole.len() - 7], "it ends before </osm>"),
        ("<html></html>", "does not begin with <osm>"),
        ("<osm/>", "it has no road"),
        ("<osm><remark> runtime error: Query timed out </remark></osm>", "Query timed out"),
        ("<osm><node id='1' lat='north' lon='9'/></osm>", "lat=\"north\""),
    ];
    for (text, cause) in cases {
        let desk = desk(text);
        assert_says(&desk.talkon(&format!("terrain {TILE} --map map.osm"), 2).err, cause);
        desk.write("map.pbf", text);
        assert_says(
            &desk.talkon(&format!("terrain {TILE} --map map.pbf"), 2).err,
            "not a whole OpenStreetMap file",
        );
    }
}

#[test]
fn a_map_saved_as_utf_16_reads_the_same() {
    let text = countryside().text();
    let (plain, wide) = (desk(&text), desk(""));
    wide.write(
        "map.osm",
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(ask(&wide, ""), ask(&plain, ""));
}

#[test]
fn a_settlement_is_named_without_its_accents_unless_another_shares_its_name() {
    let map = (Osm::default().node("place=village,name=Ürümqi", [-900.0, -900.0]))
        .node("place=hamlet,name=Twin", [-100.0, -100.0])
        .node("place=village,name=Twin", [-4000.0, -4000.0]);
    let desk = desk(&map.text());
    let check = |name: &str, status| {
        let keys = format!("terrain = '{TILE}'\nmap = 'map.osm'\n");
        desk.write(
            "m.toml",
            format!("{keys}[groups.A]\nside = 'red'\nunits = 'tank'\nat = '{name}'"),
        );
        desk.talkon("check m.toml", status).err
    };
    check("urumqi", 0);
    assert_says(&check("Twin", 2), "the map has 2 places called `Twin`");
}

fn write_mission(desk: &Desk) {
    let text = format!(
        "terrain = '{TILE}'\nmap = 'map.osm'\nduration_s = 60\npeople.civilians_per_km = 2\n\
         [roads.Spur]\nline = ['{}', '{}']\n[vacant.Ruins]\nat = '{}'\n\
         [groups.Column]\nside = 'red'\nunits = 'tank'\nspeed_kmh = 40\n\
         route.by_road = ['Ordino & <b>', '{1}']",
        at([-3800.0, -510.0]),
        at([-3800.0, -1500.0]),
        at([-900.0, -3000.0]),
    );
    desk.write("mission.toml", text);
}

#[test]
fn a_recording_holds_its_map_and_the_report_credits_it() {
    let desk = desk(&countryside().text());
    write_mission(&desk);
    desk.talkon("run mission.toml --out run", 0);
    fs::remove_file(desk.path("map.osm")).unwrap();
    desk.talkon("verify run", 0);
    desk.talkon("export run --to again.html", 0);
    let page = desk.read("again.html");
    assert_says(&page, "© OpenStreetMap contributors");
    assert_says(&page, "Ordino &amp; &lt;b&gt;");
}

#[test]
fn a_study_can_compare_a_map_with_none() {
    let desk = desk(&countryside().text());
    let groups = format!(
        "[groups.Column]\nside = 'red'\nunits = 'tank'\nspeed_kmh = 40\nroute = ['{}', '{}']",
        at([-500.0, -1000.0]),
        at([-100.0, -1000.0])
    );
    desk.write(
        "mission.toml",
        format!("terrain = '{TILE}'\nduration_s = 90\nobjective.arrive = 'Column'\n{groups}"),
    );
    desk.write("study.toml", "mission = 'mission.toml'\nreplications = 1\n[factors]\nmap = ['none', 'map.osm']\ntime_of_day = ['10:00', '11:00']");
    desk.talkon("study study.toml --out study", 0);
    let rows = desk.read("study/runs.csv");
    let won = |map: &str| {
        rows.lines()
            .filter(|it| it.contains(&format!(",{map},")) && it.contains(",success,"))
            .count()
    };
    assert_eq!([won("none"), won("map.osm")], [2, 0], "{rows}");
}
