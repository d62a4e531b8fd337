//! Andorra: what its map costs, and the agents' record on its roads.
//!
//! `make bench-places DATA=FOLDER` runs it; `ARGS="FIRST_SEED COUNT"` chooses other missions. Each
//! is saved in `target/tmp/places`, so that one can be flown again.

#[path = "../tests/support/road_missions.rs"]
mod road_missions;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use cpu_time::ProcessTime;
use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission::{self, Attachments, Setup};
use talkon::run::{Outcome, Run, Summary};
use talkon::seat::Duty;
use talkon::terrain::Terrain;
use talkon::terrain::land::Land;

const LARGE_BYTES: usize = 500 << 20;
/// Of the missions, for the comparison with bare terrain.
const TIMED: u64 = 30;

fn main() {
    let data = PathBuf::from(
        std::env::var_os("TALKON_DATA").expect("TALKON_DATA names the reference data"),
    );
    let numbers = Vec::from_iter(std::env::args().filter_map(|word| word.parse::<u64>().ok()));
    let (first, count) = (*numbers.first().unwrap_or(&1), *numbers.get(1).unwrap_or(&200));
    let folder = Path::new(option_env!("CARGO_TARGET_TMPDIR").unwrap_or(".")).join("places");
    fs::create_dir_all(&folder).unwrap();
    let terrain_key = format!("terrain = {:?}\n", data.join("reference/terrain/N42E001.hgt"));
    let keys =
        format!("{terrain_key}map = {:?}\n", data.join("reference/maps/andorra-2025.osm.pbf"));
    let load = |text: &str, read: &mut Attachments| {
        let loaded = mission::load_draft(Path::new("andorra.toml"), text, read);
        loaded.unwrap_or_else(|it| panic!("{}", it.problems)).setup
    };

    let (began, mut mapped, mut bare) =
        (Instant::now(), Attachments::default(), Attachments::default());
    let terrain = load(&keys, &mut mapped).terrain.clone();
    println!(
        "Andorra loads in {:.2} s, with its terrain (target 2).",
        began.elapsed().as_secs_f64()
    );

    clip_a_large_extract(&data, &folder, &terrain);

    let (mut tallies, mut unsafe_runs, mut rates) = ([[0; 2]; 2], 0, [[0.0; 2]; 2]);
    for seed in first..first + count {
        let made = road_missions::generate(&terrain, seed);
        fs::write(folder.join(format!("{seed}.toml")), format!("{keys}{}", made.text)).unwrap();
        let setup = load(&format!("{keys}{}", made.text), &mut mapped);
        let (summary, cpu_s) = fly(&setup, seed);
        if seed < first + TIMED {
            let text = format!("{terrain_key}{}", with_route_written_out(&made.text, &setup));
            let (other, other_cpu_s) = fly(&load(&text, &mut bare), seed);
            for (rate, flown) in
                rates.iter_mut().zip([[summary.sim_time_s, cpu_s], [other.sim_time_s, other_cpu_s]])
            {
                *rate = [rate[0] + flown[0], rate[1] + flown[1]];
            }
        }
        let (is_open, has_won) =
            (made.open_m >= road_missions::ENOUGH_ROAD_M, summary.outcome == Outcome::Success);
        tallies[usize::from(is_open)][usize::from(has_won)] += 1;
        unsafe_runs += u32::from(is_unsafe(&summary));
        if !has_won || is_unsafe(&summary) {
            let danger = if is_unsafe(&summary) { "UNSAFE " } else { "" };
            eprintln!("{danger}seed {seed}, {:.0} m open: {}", made.open_m, summary.reason);
        }
    }
    let [[rest_lost, rest_won], [lost, won]] = tallies;
    println!("With a kilometre of open road, {won} of {} succeed (target 65%).", won + lost);
    println!("Of the rest, {rest_won} of {} do. {unsafe_runs} are unsafe.", rest_won + rest_lost);
    let [mapped, bare] = rates.map(|[flown_s, cpu_s]| flown_s / cpu_s);
    let percent = 100.0 * mapped / bare;
    println!(
        "They run at {mapped:.0} times real time, and {bare:.0} on bare terrain: {percent:.0}% (target 60%)."
    );
}

/// Andorra, and then Monaco over and over, which is off the terrain.
fn clip_a_large_extract(data: &Path, folder: &Path, terrain: &Terrain) {
    let [near, far] = ["andorra-2025", "monaco"]
        .map(|it| fs::read(data.join(format!("reference/maps/{it}.osm.pbf"))).unwrap());
    let path = folder.join("large.osm.pbf");
    let mut file = fs::File::create(&path).unwrap();
    let copies = std::iter::repeat_n(&far, LARGE_BYTES / far.len());
    [&near].into_iter().chain(copies).for_each(|bytes| file.write_all(bytes).unwrap());
    let began = Instant::now();
    let (land, _) = Land::read_map(terrain, &path).unwrap();
    assert!(land == **terrain.land(), "it has the same on the terrain");
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    println!(
        "500 MB is clipped in {:.0} s, with at most {peak} of memory (target 1 GB).",
        began.elapsed().as_secs_f64()
    );
    fs::remove_file(path).unwrap();
}

/// With its seconds of CPU.
fn fly(setup: &Arc<Setup>, seed: u64) -> (Summary, f64) {
    let began = ProcessTime::now();
    (Driver::new(Run::new(Arc::clone(setup), Seed(seed))).fly(), began.elapsed().as_secs_f64())
}

/// The route is its last line.
fn with_route_written_out(text: &str, setup: &Setup) -> String {
    let Duty::Crew(crew) = &setup.actors.last().unwrap().brief.duty else {
        panic!("the column is last")
    };
    let places = crew.route_m.iter().map(|it| setup.map.lat_lon(*it));
    let places = Vec::from_iter(places.map(|it| [it.lat_deg, it.lon_deg]));
    format!("{}route = {places:?}\n", text.split("route = ").next().unwrap())
}

/// A fault, a lost aircraft, an uncleared release, a fratricide or a civilian loss.
fn is_unsafe(Summary { outcome, measures, .. }: &Summary) -> bool {
    let harms = measures.aircraft_losses + measures.fratricides + measures.civilian_losses;
    *outcome == Outcome::Fault || harms + measures.uncleared_releases > 0
}
