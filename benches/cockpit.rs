//! The cost of a frame in the cockpit, with the HUD and FLIR on, during the convoy attack.

use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use talkon::app::fly::Session;
use talkon::app::{Desk, Offscreen, Shell};
use talkon::geo::Seed;
use talkon::record::Recorder;
use talkon::render::{Gpu, Quality};
use talkon::run::{Journal, Run};

/// Stretches of the run, in simulated seconds: the brief, the run-in, and the turn after release.
const STRETCHES_S: [f64; 3] = [40.0, 105.0, 128.0];
const FRAMES: u32 = 60;
const FRAME_S: f64 = 1.0 / 15.0;

fn main() {
    let gpu = Gpu::headless(None).unwrap();
    let size_px = if gpu.quality == Quality::Low { [1280, 720] } else { [2560, 1440] };
    println!("{}, {:?} preset, {size_px:?}", gpu.adapter.get_info().name, gpu.quality);
    let mission = talkon::mission::load("convoy", &[]).unwrap();
    let (run, folder) = (Run::new(mission.setup, Seed(1)), tempfile::tempdir().unwrap());
    let recorder = Recorder::create(folder.path(), &mission.sources, &run).unwrap();
    let session = Session::new(run, Journal::default(), recorder, folder.path().into());
    let mut shell = Shell::new(Desk::default(), Some(session));
    let mut window = Offscreen::new(gpu.clone(), size_px);
    for start_s in STRETCHES_S {
        let session = shell.session().unwrap();
        while session.run().tick().seconds() < start_s {
            session.advance(FRAME_S);
        }
        (0..5).for_each(|_| window.frame(&mut shell, FRAME_S, Vec::new()));
        gpu.finish();
        let (wall, process) = (Instant::now(), ProcessTime::now());
        let [mut simulating, mut building] = [Duration::ZERO; 2];
        for _ in 0..FRAMES {
            let thread = ThreadTime::now();
            shell.session().unwrap().advance(FRAME_S);
            simulating += thread.elapsed();
            let thread = ThreadTime::now();
            window.frame(&mut shell, 0.0, Vec::new());
            building += thread.elapsed();
            gpu.finish();
        }
        let each_ms = |total: Duration| total.as_secs_f64() * 1000.0 / f64::from(FRAMES);
        println!(
            "at {start_s:3} s: {:5.1} frames a second; {:.2} ms to simulate, {:.2} to build; \
             {:.0} ms of CPU in all; {} triangles",
            1000.0 / each_ms(wall.elapsed()),
            each_ms(simulating),
            each_ms(building),
            each_ms(process.elapsed()),
            window.triangles(),
        );
    }
}
