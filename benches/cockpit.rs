//! The cost of a frame in the cockpit, with the HUD and FLIR on, during the convoy attack and
//! low over the bundled town.
//! `make bench-cockpit`; `ARGS` may name a preset.

use std::path::Path;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use cpu_time::{ProcessTime, ThreadTime};
use talkon::app::fly::Session;
use talkon::app::{Desk, Offscreen, Shell};
use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::record::{Earlier, RunFolder};
use talkon::render::{Gpu, Quality};
use talkon::run::{Input, Run};
use talkon::seat::Occupant;

/// It starts 500 ft up, a kilometre short of the town. The agent would climb away.
const OVER_TOWN: &[&str] = &[
    "flights.Talon.at=[43.0216, -32.7790]",
    "flights.Talon.altitude_ft=630",
    "flights.Talon.speed_kt=250",
    "flights.Talon.heading_deg=270",
];
/// Each with the simulated second at which it begins.
const STRETCHES: [(&str, &[&str], f64); 4] = [
    ("the brief", &[], 40.0),
    ("the run-in", &[], 115.0),
    ("lasing", &[], 140.0),
    ("over the town", OVER_TOWN, 0.0),
];
const FRAMES: u32 = 60;
const FRAME_S: f64 = 1.0 / 15.0;

fn main() {
    let preset = std::env::args().skip(1).find(|word| word != "--bench");
    let gpu = Gpu::headless(preset.map(|word| Quality::from_str(&word, true).unwrap())).unwrap();
    let size_px = if gpu.quality == Quality::Low { [1280, 720] } else { [2560, 1440] };
    println!("{}, {:?} preset, {size_px:?}", gpu.adapter.get_info().name, gpu.quality);
    for (name, overrides, start_s) in STRETCHES {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        // A frame also simulates its time. The twin does only that, so that it can be taken off.
        let [shown, mut twin] = folders.each_ref().map(|folder| session(folder.path(), overrides));
        let mut shell = Shell::new(Desk::default(), Some(shown));
        let mut window = Offscreen::new(gpu.clone(), size_px);
        catch_up(shell.session().unwrap(), start_s);
        (0..5).for_each(|_| window.frame(&mut shell, FRAME_S, Vec::new()));
        gpu.finish();
        catch_up(&mut twin, shell.session().unwrap().run().tick().seconds());
        let (wall, process) = (Instant::now(), ProcessTime::now());
        let [mut simulating, mut in_frames] = [Duration::ZERO; 2];
        let mut drawing = gpu.queue.submit([]);
        for _ in 0..FRAMES {
            simulating += cpu_time(|| twin.advance(FRAME_S));
            in_frames += cpu_time(|| window.frame(&mut shell, FRAME_S, Vec::new()));
            // As in a window, one frame is built while the one before it is drawn.
            let submission_index = Some(std::mem::replace(&mut drawing, gpu.queue.submit([])));
            gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).unwrap();
        }
        gpu.finish();
        let each_ms = |total: Duration| total.as_secs_f64() * 1000.0 / f64::from(FRAMES);
        let frame_ms = each_ms(wall.elapsed());
        println!(
            "{name}: {frame_ms:.2} ms a frame, {:.0} a second; {:.2} ms to simulate, \
             {:.2} to build; {:.0} ms of CPU in all; {} triangles",
            1000.0 / frame_ms,
            each_ms(simulating),
            each_ms(in_frames - simulating),
            each_ms(process.elapsed()),
            window.triangles(),
        );
    }
}

fn session(folder: &Path, overrides: &[&str]) -> Session {
    let mission =
        talkon::mission::load("convoy", &Vec::from_iter(overrides.iter().map(|it| it.to_string())))
            .unwrap();
    let run = Run::new(mission.setup, Seed(1));
    let mut driver = Driver::new(run)
        .recorded(RunFolder::claim(folder, Earlier::Keep).unwrap(), &mission.sources)
        .unwrap();
    if overrides == OVER_TOWN {
        driver.enter(Input::Handover { seat: 0, to: Occupant::Human }).unwrap();
    }
    Session::new(driver, folder.into())
}

fn catch_up(session: &mut Session, time_s: f64) {
    while session.run().tick().seconds() < time_s {
        session.advance(FRAME_S);
    }
}

fn cpu_time(work: impl FnOnce()) -> Duration {
    let began = ThreadTime::now();
    work();
    began.elapsed()
}
