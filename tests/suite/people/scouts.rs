//! The motivated scout.

use talkon::geo::horizontal_m;
use talkon::seat::radio::Message;
use talkon::sim::EventKind;

use crate::game::{Game, Plan, driving, standing};

const OWL: &str = r#"
[agencies.Overlord]
side = "blue"
platform = "airborne"
at = <0, -5000>
altitude_ft = 20000

[groups.Owl]
side = "blue"
units = ["spotter"]
at = <0, 0>
altitude_ft = 4000
speed_kmh = 250
reports_to = "Overlord"
roam_km = 16
"#;

fn reported(game: &Game, label: &str) -> usize {
    game.said(|message| matches!(message, Message::Report { seen, .. } if seen.label() == label))
}

#[test]
fn it_reports_what_is_rare_and_tires_of_what_is_common() {
    let houses = standing("Town", "neutral", &["house"; 40], -1000.0, 500.0);
    let tank = standing("Tank", "red", &["tank"], 1000.0, -500.0);
    let plan = Plan::new(&[OWL, &houses, &tank]).set("groups.Town.spacing_m=60");
    let mut game = plan.set("groups.Owl.roam_km=3").start();
    game.wait(600.0);
    assert_eq!(reported(&game, "red tank"), 1, "{}", game.transcript());
    assert!(reported(&game, "neutral house") <= 5);
    let contacts = game.reasoning("Owl 1").contacts;
    let blocks = contacts.iter().flat_map(|contact| &contact.options.blocked);
    assert!(blocks.filter(|block| block.by.contains(&"interesting".into())).count() > 20);
}

#[test]
fn it_learns_to_go_back_to_where_things_happen_and_stays_in_its_area() {
    let kinds = ["tank", "apc", "truck", "jammer", "car", "bus"];
    let column = driving("Column", "red", &kinds, "<11000, 0>, <14000, 0>, <12500, 2500>", 30.0);
    let plan = Plan::new(&[OWL, &column]).set("groups.Column.patrol=true").set("duration_s=9000");
    let time_near_s = |learning: f64| -> f64 {
        let setup =
            plan.clone().set(&format!("models.curiosity.learning_fraction={learning}")).setup();
        let each = (1..=4).map(|seed| {
            let (mut game, mut near_s) = (Game::new(setup.clone(), seed), 0.0);
            game.within(6000.0, |game| {
                game.wait(9.9);
                assert!(horizontal_m(game.body("Owl 1").position_m) < 19_000.0);
                near_s += if game.range_m("Owl 1", "Column 1") < 7000.0 { 10.0 } else { 0.0 };
                false
            });
            near_s
        });
        each.sum()
    };
    let (aimless_s, learning_s) = (time_near_s(0.0), time_near_s(0.5));
    assert!(learning_s > 2.0 * aimless_s, "{aimless_s} {learning_s}");
}

#[test]
fn it_never_reports_a_wreck_as_a_live_enemy() {
    let mut game = super::bundled("on-call", &[], 1);
    game.finish();
    let frame = game.run().frame();
    for (time_s, call) in game.calls().filter(|(_, call)| call.from == "Owl 1") {
        let Message::Report { fix, .. } = &call.message else { continue };
        let there =
            frame.bodies.iter().filter(|it| horizontal_m(it.position_m - fix.position_m) < 20.0);
        let lost_s = there
            .flat_map(|it| game.times_of(&it.name, |kind| matches!(kind, EventKind::Destroyed(_))));
        assert!(
            fix.is_moving() || lost_s.into_iter().all(|lost_s| lost_s > fix.time_s),
            "{time_s}"
        );
    }
    assert!(reported(&game, "red tank") > 0);
}
