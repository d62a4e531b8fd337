//! Triggers and no-strike areas, flown out.

use talkon::drive::Driver;
use talkon::geo::{Seed, Tick, Vec2};
use talkon::mission;
use talkon::run::{Outcome, Run};
use talkon::sim::EventKind;

use crate::game::Game;
use crate::loading::{MISSION, problems, setup};

const RESERVE: &str = r#"[groups.Reserve]
side = "red"
units = ["truck"]
route = [[44.05, 10.1], [44.05, 10.15]]
speed_kmh = 36
"#;

/// Where a body is at each of these times.
fn track_m<const N: usize>(tables: &str, name: &str, times_s: [f64; N]) -> [Vec2; N] {
    let run = Run::new(setup(&format!("{MISSION}{RESERVE}{tables}"), &[]), Seed(1));
    let actor = run.setup().actor_named(name).unwrap();
    let mut driver = Driver::new(run);
    times_s.map(|time_s| {
        driver.fly_to(Tick::from_seconds(time_s));
        driver.run().frame().bodies[actor].position_m.xy()
    })
}

#[test]
fn a_group_waits_for_its_time() {
    let trigger = "[triggers.Go]\ntime_s = 20\nstart = 'reserve'";
    let [start_m, before_m, after_m] = track_m(trigger, "Reserve 1", [0.0, 19.9, 40.0]);
    assert_eq!(start_m, before_m);
    assert!((after_m - start_m).norm() > 100.0);
}

#[test]
fn a_group_halts_in_an_area_and_goes_on_later() {
    let triggers = "[triggers.Halt]\nenters = 'Reserve'\nat = [44.05, 10.10375]\nradius_m = 100\n\
                    stop = ['Reserve']\n[triggers.Resume]\ntime_s = 60\nstart = 'Reserve'";
    let [start_m, halt_m, still_m, on_m] = track_m(triggers, "Reserve 1", [0.0, 40.0, 59.0, 80.0]);
    assert!((200.0..230.0).contains(&(halt_m - start_m).norm()));
    assert_eq!(halt_m, still_m);
    assert!((on_m - halt_m).norm() > 100.0);
}

#[test]
fn a_column_that_halts_at_its_first_loss_is_still_attacked() {
    let settings = ["triggers.Shock.loses=Ironwood", "triggers.Shock.stop=Ironwood"];
    let setup = mission::load("convoy", &settings.map(String::from)).unwrap().setup;
    let mut game = Game::new(setup, 1);
    let summary = game.finish();
    let times_s = |is_wanted: fn(&EventKind) -> bool| -> Vec<f64> {
        let wanted = game.events.iter().filter(|event| is_wanted(&event.kind));
        wanted.map(|event| event.tick.seconds()).collect()
    };
    let losses = times_s(|kind| matches!(kind, EventKind::Destroyed(_)));
    let halts = times_s(|kind| matches!(kind, EventKind::Trigger { starts: false, .. }));
    assert!(halts.len() == 1 && (0.0..0.11).contains(&(halts[0] - losses[0])), "{halts:?}");
    assert_eq!(summary.outcome, Outcome::Success, "{}", summary.reason);
}

#[test]
fn nothing_is_dropped_on_a_road_inside_a_no_strike_area() {
    let settings = ["no_strike.Valley.at=[43.03, -32.97]", "no_strike.Valley.radius_m=6000"];
    let setup = mission::load("convoy", &settings.map(String::from)).unwrap().setup;
    let summary = Driver::new(Run::new(setup, Seed(1))).fly();
    assert_eq!(summary.measures.releases, 0);
}

#[test]
fn a_trigger_that_cannot_work_is_refused() {
    for (keys, cause) in [
        ("start = 'Column'", "one condition"),
        ("time_s = 5\nloses = 'Farm'\nstart = 'Column'", "one condition"),
        ("time_s = 5", "it does nothing"),
        ("time_s = 5\nstop = 'Farm'", "not a ground group with a route"),
        ("time_s = 5\nstop = 'Colum'", "did you mean `Column`"),
        ("enters = 'Talon'\nstop = 'Column'", "`at` is missing"),
        ("loses = 'Farm'\nlosses = 3\nstop = 'Column'", "use 1 to 2"),
    ] {
        let problem = problems(&format!("{MISSION}[triggers.T]\n{keys}"), &[])[0].to_string();
        assert!(problem.contains(cause), "{problem}");
    }
    let problem = &problems(MISSION, &["groups.Column.waits=true"])[0];
    assert!(problem.message.contains("nothing starts it"));
}
