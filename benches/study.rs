//! The speeds that studies depend on: `make bench-study DATA=../shared`. `ARGS` picks among
//! `mission`, `jobs` and `scale`.

#[path = "../tests/reference/jsbsim_peer.rs"]
mod jsbsim_peer;

use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;
use std::{env, fs};

use cpu_time::ThreadTime;
use serde_json::json;
use talkon::drive::Driver;
use talkon::flight::testflight::TestPoint;
use talkon::geo::{Seed, TICKS_PER_S};
use talkon::mission::{self, Setup};
use talkon::run::Run;
use talkon::study::{self, Folder, Study};
use talkon::terrain::HeightGrid;

/// The two sides of each comparison take turns, and the best round of each counts, or the median.
const ROUNDS: usize = 5;
const SCENE_S: u32 = 180;
/// About a kilometre, north and east.
const KM_DEG: [f64; 2] = [0.009, 0.0126];

#[derive(Clone, Copy, Debug)]
enum Layout {
    /// Each convoy meets one enemy head on, so a vehicle has the same work in a scene of any size.
    Duels,
    /// Each has an enemy 3 km off on all four sides, but for those on the edge. A small scene is
    /// nearly all edge, so its vehicles have less to look at.
    Chequerboard,
}

impl Layout {
    /// The start of one of the 100 convoys in kilometres north and east, and whether it is red and
    /// drives east. Each ten in order are neighbours, and half of them are red.
    fn place(self, convoy: u32) -> ([f64; 2], bool) {
        let (ten, within) = (convoy / 10, convoy % 10);
        let (km, is_red) = match self {
            Self::Duels => ([5 * ten, 8 * (within / 2) + 3 * (within % 2)], within % 2 == 0),
            Self::Chequerboard => {
                let [row, column] = [2 * (ten / 2) + within / 5, 5 * (ten % 2) + within % 5];
                ([3 * row, 3 * column], (row + column).is_multiple_of(2))
            }
        };
        (km.map(f64::from), is_red)
    }
}

fn main() {
    let chosen: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    // The scene goes first, since the peak of memory is the whole process's.
    let parts: [(&str, fn()); 3] =
        [("scale", scale), ("mission", beside_jsbsim), ("jobs", two_jobs)];
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part();
        }
    }
}

fn data(relative: &str) -> PathBuf {
    PathBuf::from(env::var_os("TALKON_DATA").expect("TALKON_DATA names the reference data"))
        .join(relative)
}

fn beside_jsbsim() {
    const SECONDS: u32 = 30;
    let setup = mission::load(data("missions/valley.toml").to_str().unwrap(), &[]).unwrap().setup;
    let point = TestPoint { altitude_ft: 10_000.0, kcas: 300.0, heading_deg: 45.0 };
    let (aircraft, hands_off) = (jsbsim_peer::aircraft_path("f16"), [[(); 0]; 5]);
    let request = json!({"job": "time", "aircraft": aircraft, "point": point, "seconds": SECONDS, "scripts": hands_off});
    let (mut theirs, mut ours) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        let their_runs_s = jsbsim_peer::ask::<Vec<f64>>(&request);
        theirs = their_runs_s.iter().map(|cpu_s| f64::from(SECONDS) / cpu_s).fold(theirs, f64::max);
        let began = ThreadTime::now();
        let fly = |seed| Driver::new(Run::new(Arc::clone(&setup), Seed(seed))).fly().sim_time_s;
        ours = ours.max((1..=5).map(fly).sum::<f64>() / began.elapsed().as_secs_f64());
    }
    println!(
        "Simulated seconds for a CPU second: valley.toml {ours:.0}, JSBSim's bare f16 {theirs:.0}. \
         Ratio {:.1} (target 3, goal 10).",
        ours / theirs
    );
}

/// By the wall clock, so the machine must be otherwise idle.
fn two_jobs() {
    let scratch = tempfile::tempdir().unwrap();
    let (file, out) = (scratch.path().join("study.toml"), scratch.path().join("out"));
    fs::write(&file, format!("mission = {:?}\nreplications = 32", data("missions/valley.toml")))
        .unwrap();
    let study = Study::load(file.to_str().unwrap()).unwrap();
    let rate = |jobs| {
        let folder = Folder::claim(&study, &out, true).unwrap();
        let (runs, mut save) =
            (Vec::from_iter(study.design().runs()), folder.saver("bench").unwrap());
        let began = Instant::now();
        study::fly_all(study.design(), &runs, jobs, |id| study.fly(id), |record| save(&record))
            .unwrap();
        runs.len() as f64 / began.elapsed().as_secs_f64()
    };
    let rounds = [(); ROUNDS].map(|()| [1, 2].map(rate));
    let [one, two] = [0, 1].map(|at| rounds.iter().map(|rates| rates[at]).fold(0.0, f64::max));
    println!("Runs a second: one job {one:.2}, two {two:.2}. Ratio {:.2} (target 1.8).", two / one);
}

fn scale() {
    [Layout::Duels, Layout::Chequerboard].into_iter().for_each(scale_in);
}

fn scale_in(layout: Layout) {
    let grid = Arc::new(HeightGrid::read(&[data("reference/terrain/N44W072.hgt")]).unwrap());
    let load = |convoys, pairs| {
        mission::load_text(&scene(layout, convoys, pairs), Arc::clone(&grid), &[]).unwrap().setup
    };
    // Hills decide how much fighting there is, so the small scenes are the large one cut in ten.
    let tenths: Vec<_> = (0..10).map(|ten| load(10 * ten..10 * ten + 10, 0)).collect();
    let (whole, with_aircraft) = (load(0..100, 0), load(0..100, 8));
    let mut rounds = [(); ROUNDS].map(|()| {
        // Each tenth is followed by a tenth of the large scene's time, so both meet the same host.
        let (mut large, mut small_s) = (Timed::new(&whole), 0.0);
        for tenth in &tenths {
            small_s += Timed::new(tenth).fly(SCENE_S) / 10.0;
            large.fly(SCENE_S / 10);
        }
        [small_s, large.cpu_s]
    });
    let ratio = |[small, large]: &[f64; 2]| large / small;
    rounds.sort_by(|one, other| ratio(one).total_cmp(&ratio(other)));
    let ([small, large], flown) = (rounds[ROUNDS / 2], Timed::new(&with_aircraft).fly(SCENE_S));
    let [small_ms, large_ms] = [small, large].map(|cpu_s| 1e3 * cpu_s / f64::from(SCENE_S));
    println!(
        "{layout:?}. CPU for a simulated second: 100 vehicles {small_ms:.2} ms, 1,000 vehicles {large_ms:.2} ms. \
         Ratio {:.1}, the median of {:.1?} (target 15 or less).",
        large / small,
        rounds.each_ref().map(ratio)
    );
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    println!(
        "1,000 vehicles and 16 aircraft: {:.0} times real time (target 20), peak memory {} \
         (target 500 MB).",
        f64::from(SCENE_S) / flown,
        peak.trim()
    );
}

/// A run, and the CPU time that it has had.
struct Timed {
    driver: Driver,
    cpu_s: f64,
}

impl Timed {
    fn new(setup: &Arc<Setup>) -> Self {
        let began = ThreadTime::now();
        let driver = Driver::new(Run::new(Arc::clone(setup), Seed(1)));
        Self { driver, cpu_s: began.elapsed().as_secs_f64() }
    }

    /// Returns its CPU time so far.
    fn fly(&mut self, seconds: u32) -> f64 {
        let began = ThreadTime::now();
        (0..seconds * TICKS_PER_S).for_each(|_| self.driver.step());
        assert_eq!(self.driver.run().summary(), None, "the scene ended early");
        self.cpu_s += began.elapsed().as_secs_f64();
        self.cpu_s
    }
}

/// Convoys that drive until the sides meet, and among them two-ships that each have a JTAC.
fn scene(layout: Layout, convoys: Range<u32>, pairs: u32) -> String {
    let place = |convoy: u32| {
        let ([north_km, east_km], is_red) = layout.place(convoy);
        (44.35 + north_km * KM_DEG[0], -71.9 + east_km * KM_DEG[1], is_red)
    };
    let mut text = String::new();
    for convoy in convoys {
        let (lat, lon, is_red) = place(convoy);
        let (side, end) = if is_red { ("red", lon + 0.06) } else { ("blue", lon - 0.06) };
        let units =
            ["tank", "tank", "tank", "tank", "apc", "apc", "apc", "truck", "truck", "truck"];
        let _ = writeln!(
            text,
            "[groups.Convoy{convoy}]\nside = '{side}'\nunits = {units:?}\nspeed_kmh = 25\n\
             route = [[{lat}, {lon}], [{lat}, {end}]]"
        );
    }
    for pair in 0..pairs {
        let (lat, lon, _) = place((pair + 1) * 11);
        let _ = writeln!(
            text,
            "[jtacs.Anvil{pair}]\nside = 'blue'\nat = [{}, {lon}]\n\
             [flights.Talon{pair}]\nside = 'blue'\ncount = 2\ncontroller = 'Anvil{pair}'\n\
             at = [{}, {lon}]\naltitude_ft = {}\nspeed_kt = 320",
            lat + 0.005,
            lat - 0.1,
            14_000 + 1000 * pair
        );
    }
    text
}
