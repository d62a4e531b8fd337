//! Where to get the files for the area in view. Talkon fetches nothing itself.

use crate::displays::chart::Sheet;
use crate::terrain::Terrain;

const MOST_TILES: usize = 4;

pub fn advice(terrain: &Terrain, sheet: &Sheet) -> String {
    let corners = [sheet.screen.left_bottom(), sheet.screen.right_top()];
    let [low, high] = corners.map(|corner| terrain.map().lat_lon(sheet.place_m(corner)));
    let (south, west, north, east) = (low.lat_deg, low.lon_deg, high.lat_deg, high.lon_deg);
    // Each is named by its south-west corner.
    let tiles = |size_deg: f64, address: fn(String, String) -> String| {
        let span = move |from: f64, to: f64| {
            (from / size_deg).floor() as i32..=(to / size_deg).floor() as i32
        };
        let last_deg = if east < west { east + 360.0 } else { east };
        let all = span(south, north)
            .flat_map(|row| span(west, last_deg).map(move |column| (row, column)));
        let named = all.take(MOST_TILES).map(|(row, column)| {
            let (lat, lon) =
                (row * size_deg as i32, (column * size_deg as i32 + 180).rem_euclid(360) - 180);
            let (up, across) = (if lat < 0 { 'S' } else { 'N' }, if lon < 0 { 'W' } else { 'E' });
            address(format!("{up}{:02}", lat.abs()), format!("{across}{:03}", lon.abs()))
        });
        Vec::from_iter(named).join("\n")
    };
    let heights = tiles(1.0, |lat, lon| {
        let name = format!("Copernicus_DSM_COG_10_{lat}_00_{lon}_00_DEM");
        format!("https://copernicus-dem-30m.s3.amazonaws.com/{name}/{name}.tif")
    });
    let cover = tiles(3.0, |lat, lon| {
        let folder = "https://esa-worldcover.s3.eu-central-1.amazonaws.com/v200/2021/map";
        format!("{folder}/ESA_WorldCover_10m_2021_v200_{lat}{lon}_Map.tif")
    });
    format!(
        "Terrain, from Copernicus:\n{heights}\n\n\
         Map, from OpenStreetMap: take the region's .osm.pbf from https://download.geofabrik.de. \
         This cuts it to the view:\n\
         osmium extract -s smart -b {west:.3},{south:.3},{east:.3},{north:.3} REGION.osm.pbf -o map.osm.pbf\n\n\
         Cover, from ESA WorldCover:\n{cover}"
    )
}
