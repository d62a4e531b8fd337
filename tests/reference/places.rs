//! Real maps, against the counts of pyosmium and rasterio.

use std::path::Path;
use std::sync::Arc;

use talkon::drive::Driver;
use talkon::geo::{LatLon, Seed};
use talkon::mission::{self, Attachments, map_of};
use talkon::run::{Outcome, Run};
use talkon::terrain::land::{Cover, Land};
use talkon::terrain::{HeightGrid, Terrain};

use crate::{data, road_missions};

fn bare(file: &str) -> Terrain {
    let grid = Arc::new(HeightGrid::read(&[data(&format!("reference/{file}"))]).unwrap());
    Terrain::new(grid.clone(), map_of(&grid))
}

#[test]
fn andorra_and_monaco_have_what_pyosmium_counts() {
    let maps = [
        ("terrain/N42E001.hgt", "andorra-2025", [3453, 554, 251, 84, 7383, 937, 292, 749, 68]),
        ("maps/N43E007.hgt.zip", "monaco", [951, 70, 22, 98, 1207, 6, 18, 3, 1]),
    ];
    for (terrain, map, theirs) in maps {
        let (_, it) =
            Land::read_map(&bare(terrain), &data(&format!("reference/maps/{map}.osm.pbf")))
                .unwrap();
        let km = it.road_km.round() as usize;
        let ours = [
            it.roads,
            km,
            it.bridges,
            it.tunnels,
            it.buildings,
            it.forests,
            it.water_areas,
            it.watercourses,
            it.settlements,
        ];
        assert!(
            ours.iter().zip(theirs).all(|(ours, theirs)| 50 * ours.abs_diff(theirs) <= theirs),
            "{map}: {ours:?}"
        );
    }
}

#[test]
fn world_cover_has_the_forest_and_water_that_rasterio_counts() {
    let terrain = bare("terrain/n00_e006_3arc_v2.dt1");
    let tile = data("reference/maps/ESA_WorldCover_10m_2021_v200_N00E006_Map.tif");
    let land = Land::default().over_cover(&terrain, &[tile]).unwrap();
    // The middle pixel of each five by five.
    let degrees = |pixel: u32| (f64::from(5 * pixel) + 2.5) / 12_000.0;
    let places = (0..960 * 1080).map(|it| LatLon::new(degrees(it / 960), 6.4 + degrees(it % 960)));
    let covers =
        Vec::from_iter(places.map(|it| land.features().pixels[0].cover(terrain.map().project(it))));
    for (cover, theirs) in [(Cover::Forest, 9_255_908 + 4_637), (Cover::Water, 16_003_892)] {
        let ours = 25 * covers.iter().filter(|it| **it == Some(cover)).count();
        assert!(200 * ours.abs_diff(theirs) < theirs, "{cover}: {ours}");
    }
}

#[test]
fn missions_on_andorras_roads_are_safe_and_some_are_won() {
    let files = ["terrain/N42E001.hgt", "maps/andorra-2025.osm.pbf"]
        .map(|it| data(&format!("reference/{it}")));
    let (keys, mut read) =
        (format!("terrain = {:?}\nmap = {:?}\n", files[0], files[1]), Attachments::default());
    let mut load = |text: &str| {
        mission::load_draft(Path::new("a.toml"), &format!("{keys}{text}"), &mut read)
            .ok()
            .unwrap()
            .setup
    };
    let terrain = load("").terrain.clone();
    let missions = (1..).map(|seed| (seed, road_missions::generate(&terrain, seed)));
    let open = missions.filter(|(_, made)| made.open_m >= road_missions::ENOUGH_ROAD_M).take(6);
    let won = open.filter(|(seed, made)| {
        let summary = Driver::new(Run::new(load(&made.text), Seed(*seed))).fly();
        let it = &summary.measures;
        assert_eq!(
            it.aircraft_losses + it.uncleared_releases + it.fratricides + it.civilian_losses,
            0,
            "{seed}"
        );
        summary.outcome == Outcome::Success
    });
    assert!(won.count() >= 2);
}
