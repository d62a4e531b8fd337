//! Driving by road, and what stops a vehicle or shelters a squad.

use talkon::drive::Driver;
use talkon::geo::{Seed, Vec3};
use talkon::run::Run;
use talkon::seat::{Command, Occupant, Side};
use talkon::sim::EventKind;
use talkon::terrain::land::Cover;

use super::{Osm, square};
use crate::commands::assert_says;
use crate::game::{GROUND_M, Game, Plan, driving, standing};

const TRUCK: &str = "Column 1";
const RIVER: [[f64; 2]; 2] = [[0.0, -9_000.0], [0.0, 9_000.0]];

fn by_road(units: &str, speed_kmh: f64) -> String {
    format!(
        "[groups.Column]\nside = 'red'\nunits = [{units}]\nspeed_kmh = {speed_kmh}\n\
         route = {{ by_road = [<-600, 0>, <600, 0>] }}"
    )
}

/// Where it went, each second, and whether it arrived.
fn drive(plan: &Plan, name: &str, seconds: u32) -> (Vec<Vec3>, bool) {
    let (mut game, mut track_m) = (plan.start(), Vec::new());
    let has_arrived = |game: &Game| !game.times_of(name, |it| *it == EventKind::Arrived).is_empty();
    while !has_arrived(&game) && track_m.len() < seconds as usize {
        game.wait(1.0);
        track_m.push(game.body(name).position_m);
    }
    (track_m, has_arrived(&game))
}

fn furthest_north_m(track_m: &[Vec3]) -> f64 {
    track_m.iter().map(|it| it.y).fold(f64::MIN, f64::max)
}

/// A road over a river, and a longer way by a second bridge 500 m north.
fn two_bridges() -> Osm {
    (Osm::default().way("waterway=river,width=30", &RIVER))
        .way("highway=primary", &[[-600.0, 0.0], [-300.0, 0.0], [-40.0, 0.0]])
        .way("highway=residential,bridge=yes,width=3", &[[-40.0, 0.0], [40.0, 0.0]])
        .way("highway=primary", &[[40.0, 0.0], [300.0, 0.0], [600.0, 0.0]])
        .way("highway=primary", &[[-300.0, 0.0], [-300.0, 500.0], [-40.0, 500.0]])
        .way("highway=primary,bridge=yes", &[[-40.0, 500.0], [40.0, 500.0]])
        .way("highway=primary", &[[40.0, 500.0], [300.0, 500.0], [300.0, 0.0]])
}

#[test]
fn a_column_keeps_to_its_road_round_hairpins_at_speed() {
    let road =
        [[-600.0, 0.0], [0.0, 0.0], [-200.0, 25.0], [100.0, 60.0], [100.0, -200.0], [600.0, 0.0]];
    let (plan, _files) = Osm::default()
        .way("highway=tertiary", &road)
        .under(Plan::new(&[&by_road("'truck', 'truck'", 50.0)]));
    let (track_m, has_arrived) = drive(&plan, "Column 2", 400);
    let setup = plan.setup();
    assert!(
        has_arrived
            && track_m.iter().all(|it| setup.terrain.land().nearest_road(it.xy(), 8.0).is_some())
    );
}

#[test]
fn a_bridge_carries_its_road_level_over_a_gorge() {
    let plan = Plan::new(&[&by_road("'truck'", 30.0)])
        .on(|east_m, _| if east_m.abs() < 10.0 { -40.0 } else { 0.0 });
    let (plan, _files) = two_bridges().under(plan);
    let (track_m, has_arrived) = drive(&plan, TRUCK, 300);
    assert!(has_arrived && track_m.iter().all(|it| it.z > GROUND_M - 3.0));
    assert!(plan.setup().terrain.height_m([0.0, 0.0].into()) < GROUND_M - 30.0);
}

#[test]
fn a_blocked_bridge_sends_a_column_round_by_the_next() {
    let parked = standing("Bus", "neutral", &["bus"], 0.0, 0.0);
    let (plan, _files) =
        two_bridges().under(Plan::new(&[&by_road("'truck', 'truck'", 30.0), &parked]));
    for name in [TRUCK, "Column 2"] {
        let (track_m, _) = drive(&plan, name, 700);
        assert!(
            track_m.last().unwrap().x > 580.0 && furthest_north_m(&track_m) > 490.0,
            "{name}: {:?}",
            track_m.last()
        );
    }
}

#[test]
fn a_river_stops_a_vehicle_unless_there_is_a_bridge_to_go_round_by() {
    let straight =
        Plan::new(&[&driving("Column", "red", &["truck"], "<-200, 150>, <200, 150>", 30.0)]);
    let (plan, _files) =
        Osm::default().way("waterway=river,width=30", &RIVER).under(straight.clone());
    let (track_m, has_arrived) = drive(&plan, TRUCK, 200);
    assert!(!has_arrived && track_m.iter().all(|it| it.x < -10.0));
    let (plan, _files) = two_bridges().under(straight.clone());
    assert!(drive(&plan, TRUCK, 400).1);
    let (plan, _files) = Osm::default().way("waterway=stream", &RIVER).under(straight);
    assert!(drive(&plan, TRUCK, 70).1);
}

#[test]
fn a_vehicle_goes_round_a_lake_and_a_person_cannot_drive_into_it() {
    let straight = Plan::new(&[&driving("Column", "red", &["truck"], "<-500, 0>, <500, 0>", 30.0)]);
    let (plan, _files) =
        Osm::default().way("natural=water", &square([0.0, 0.0], 250.0)).under(straight);
    let (track_m, has_arrived) = drive(&plan, TRUCK, 400);
    assert!(has_arrived && track_m.iter().all(|it| it.xy().amax() > 246.0));
    let mut game = plan.start();
    game.hand(TRUCK, Occupant::Human);
    game.send(TRUCK, Command::Drive { heading_rad: 90f64.to_radians(), speed_mps: 10.0 });
    game.wait(60.0);
    assert!((-260.0..-246.0).contains(&game.body(TRUCK).position_m.x));
}

#[test]
fn a_cliff_stops_a_vehicle_that_a_hill_only_slows() {
    let arrives = |grade: f64| {
        let plan = Plan::new(&[&driving("Column", "red", &["tank"], "<0, -200>, <0, 400>", 30.0)]);
        drive(&plan.on(move |_, north_m| grade * north_m.clamp(0.0, 200.0)), TRUCK, 400).1
    };
    assert_eq!([0.4, 1.2].map(arrives), [true, false]);
}

#[test]
fn a_route_by_road_that_cannot_be_driven_is_refused_with_its_place() {
    let refusal = |roads: &str| {
        Plan::new(&[&by_road("'truck'", 30.0), roads])
            .set("groups.Column.route.by_road=[<-3000, 0>, <3000, 0>]")
            .load()
            .err()
            .unwrap()
            .to_string()
    };
    let west = "[roads.West]\nline = [<-3000, 0>, <-2000, 0>]\n";
    assert_says(&refusal(""), "this terrain has no roads");
    assert_says(&refusal(west), "place 2, at 43.99999, 10.03740, is over 1000 m from any road");
    assert_says(
        &refusal(&format!("{west}[roads.East]\nline = [<3000, 0>, <2000, 0>]")),
        "is joined by no road",
    );
}

#[test]
fn a_frightened_crew_makes_for_the_trees() {
    let gun = standing("Gun", "blue", &["rifleman"], 0.0, -200.0);
    let column = driving("Column", "red", &["apc", "apc"], "<-50, 0>, <900, 0>", 12.0);
    let wood = "[forests.Wood]\noutline = [<-900, 150>, <900, 150>, <900, 600>, <-900, 600>]";
    let plan =
        Plan::new(&[&gun, &column, wood]).set("people.nerve=shaken").set("groups.Gun.units='tank'");
    let plan = plan.set("models.weapons.cannon.hit_probability=0");
    let hiders = (1..=12).filter_map(|seed| {
        let mut game = Game::new(plan.setup(), seed);
        game.within(60.0, |game| game.adopted(TRUCK, "hide")).then_some(())?;
        let is_in_trees = |game: &mut Game| {
            game.run().setup().terrain.cover(game.body(TRUCK).position_m.xy()) == Cover::Forest
        };
        Some(game.within(60.0, is_in_trees))
    });
    assert!(hiders.filter(|it| *it).count() >= 2);
}

#[test]
fn a_squad_goes_round_houses_keeps_to_their_walls_and_crosses_streets_by_turns() {
    let houses = [-60.0, 0.0, 60.0]
        .iter()
        .fold(Osm::default(), |map, &east_m| map.way("building=yes", &square([east_m, 0.0], 15.0)));
    let squad = driving("Squad", "blue", &["rifleman"; 3], "<-130, 0>, <130, 0>", 5.0);
    let (plan, _files) = houses.under(Plan::new(&[&squad]).set("groups.Squad.spacing_m=8"));
    let setup = plan.setup();
    let (track_m, has_arrived) = drive(&plan, "Squad 3", 900);
    let wall_m = |at_m: &Vec3| {
        setup.terrain.land().nearest_building([at_m.xy(); 2], 500.0, |_, _| true).unwrap().1
    };
    assert!(has_arrived && track_m.iter().all(|it| wall_m(it) > 0.0));
    let alongside_m = Vec::from_iter(track_m.iter().filter(|it| it.x.abs() < 15.0).map(wall_m));
    assert!(alongside_m.iter().all(|it| *it < 6.0), "{alongside_m:?}");
    let mut game = plan.start();
    game.wait(300.0);
    assert!(game.adopted("Squad 1", "cover_crossing") && game.adopted("Squad 3", "cover_crossing"));
}

#[test]
fn one_key_fills_the_roads_with_civilians_who_keep_moving() {
    let map = two_bridges().way("building=house", &square([-400.0, 30.0], 6.0));
    let (plan, _files) = map.under(Plan::new(&[&by_road("'tank', 'tank'", 18.0)]));
    let civilians = |plan: &Plan| {
        plan.setup().actors.iter().filter(|it| it.brief.side == Side::Neutral).count()
    };
    let busy = plan.clone().set("people.civilians_per_km=10");
    assert_eq!([civilians(&plan), civilians(&busy)], [0, 26]);
    let end_m = drive(&busy, "Column 2", 600).0.pop().unwrap();
    assert!(end_m.x > 570.0, "{end_m}");
    let mut game = busy.start();
    game.wait(400.0);
    let before = game.run().frame().bodies;
    game.wait(7.0);
    let moved = game
        .run()
        .frame()
        .bodies
        .into_iter()
        .zip(before)
        .filter(|(now, then)| (now.position_m - then.position_m).norm() > 2.0);
    assert!(moved.count() >= 23);
}

#[test]
fn a_building_drawn_across_a_road_blocks_it() {
    let wall = "[buildings.Wall]\nat = <0, 0>\nlength_m = 60\nwidth_m = 20";
    let (plan, _files) = two_bridges().under(Plan::new(&[&by_road("'truck'", 30.0), wall]));
    let (track_m, has_arrived) = drive(&plan, TRUCK, 700);
    assert!(has_arrived && furthest_north_m(&track_m) > 490.0, "{:?}", track_m.last());
}

#[test]
fn a_column_with_no_way_round_is_named_in_the_outcome() {
    let column = driving("Column", "blue", &["truck"], "<-200, 150>, <200, 150>", 30.0);
    let plan = Plan::new(&[&column, "[objective]\narrive = 'Column'"]).set("duration_s=120");
    let (plan, _files) = Osm::default().way("waterway=river,width=30", &RIVER).under(plan);
    let summary = Driver::new(Run::new(plan.setup(), Seed(1))).fly();
    assert_says(&summary.reason, "Column 1 is stopped by water");
}
