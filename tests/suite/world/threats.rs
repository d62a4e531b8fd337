//! Guns, missiles, decoys and collisions.

use talkon::seat::{
    Alarm, Command, Decoy, Emitter, Holds, LateralHold, Occupant, Status, VerticalHold,
};
use talkon::sim::{Cause, EventKind};

use crate::game::{GROUND_M, Game, PILOT, Plan, TALON, standing, wall};

fn against(kind: &str, altitude_ft: u32) -> Plan {
    Plan::new(&[TALON, &standing("Site", "red", &[kind], 500.0, 3000.0)])
        .set(&format!("flights.Talon.altitude_ft={altitude_ft}"))
}

fn shots(game: &Game) -> usize {
    game.times_of("Site 1", |kind| {
        matches!(kind, EventKind::Fire { .. } | EventKind::Launch { .. })
    })
    .len()
}

/// Of 20 aircraft that fly straight at the site's first missile, dropping `decoy`, how many it harms.
fn harmed_by_first_missile(plan: &Plan, decoy: Option<Decoy>) -> usize {
    let setup = plan.setup();
    let harmed = |seed: &u64| {
        let mut game = Game::new(setup.clone(), *seed);
        game.hand(PILOT, Occupant::Human);
        assert!(game.within(120.0, |game| shots(game) == 1));
        while !game.run().frame().munitions.is_empty() {
            decoy.into_iter().for_each(|decoy| game.send(PILOT, Command::Dispense(decoy)));
            game.wait(0.7);
        }
        game.status(PILOT) != Status::Working
    };
    (1..=20).filter(harmed).count()
}

#[test]
fn a_missile_site_searches_then_tracks_then_launches() {
    let mut game = against("sam", 13_000).by_hand();
    let mut alarms = Vec::new();
    game.within(70.0, |game| {
        alarms.extend(
            game.percept(PILOT).warnings.iter().map(|warning| (warning.emitter, warning.alarm)),
        );
        shots(game) > 0 && alarms.last().is_some_and(|last| last.1 == Alarm::Launch)
    });
    alarms.dedup();
    assert_eq!(
        alarms,
        [Alarm::Search, Alarm::Track, Alarm::Launch].map(|alarm| (Emitter::Missile, alarm))
    );
    assert!((9000.0..10_100.0).contains(&game.range_m(PILOT, "Site 1")));
}

#[test]
fn chaff_works_on_a_radar_missile_and_flares_on_a_heat_seeker() {
    let radar = against("sam", 13_000);
    let [bare, chaff, flares] = [None, Some(Decoy::Chaff), Some(Decoy::Flare)]
        .map(|decoy| harmed_by_first_missile(&radar, decoy));
    assert!(bare >= 12 && flares == bare && chaff <= bare / 2, "{bare} {chaff} {flares}");
    let heat = against("manpads", 5000);
    let [bare, chaff, flares] = [None, Some(Decoy::Chaff), Some(Decoy::Flare)]
        .map(|decoy| harmed_by_first_missile(&heat, decoy));
    assert!(bare >= 8 && chaff == bare && flares <= bare / 2, "{bare} {chaff} {flares}");
}

#[test]
fn terrain_breaks_a_track_and_the_missile_goes_blind() {
    // A wall to the site's south-east comes between them as the aircraft flies east.
    let screen = |east_m: f64, north_m: f64| {
        if east_m > 300.0 { wall(2000.0, 900.0)(east_m, north_m) } else { 0.0 }
    };
    let plan = against("sam", 6000)
        .set("flights.Talon.at=<-3800, -5500>")
        .set("flights.Talon.heading_deg=90");
    let plan = plan.set("models.weapons.radar_missile.hit_probability=1");
    let fate = |plan: Plan| {
        let mut game = plan.by_hand();
        game.wait(45.0);
        (shots(&game) > 0, game.status(PILOT), game.percept(PILOT).warnings.len())
    };
    assert_eq!(fate(plan.clone()).1, Status::Destroyed);
    assert_eq!(fate(plan.on(screen)), (true, Status::Working, 0));
}

#[test]
fn a_gun_fires_only_under_its_ceiling_and_a_wreck_falls() {
    let overflight = |altitude_ft| {
        let mut game =
            against("aaa", altitude_ft).set("models.weapons.flak.hit_probability=1").by_hand();
        game.wait(170.0);
        game
    };
    assert_eq!(shots(&overflight(9000)), 0);
    let low = overflight(3000);
    assert_eq!(
        low.times_of(PILOT, |kind| matches!(kind, EventKind::Damaged(Cause::Gunfire { .. }))).len(),
        1
    );
    assert_eq!((low.status(PILOT), low.body(PILOT).position_m.z), (Status::Destroyed, GROUND_M));
    assert!(low.run().summary_now().reason.contains("shot down by Site 1"));
}

#[test]
fn aircraft_collide_with_each_other_and_with_the_ground() {
    let oncoming = TALON.replace("Talon", "Viper").replace("<0, -14000>", "<0, -12000>")
        + "heading_deg = 180\n";
    let mut game = Plan::new(&[TALON, &oncoming]).by_hand();
    game.hand("Viper 1", Occupant::Human);
    game.wait(10.0);
    for name in [PILOT, "Viper 1"] {
        assert_eq!(
            game.times_of(name, |kind| matches!(
                kind,
                EventKind::Destroyed(Cause::Collision { .. })
            ))
            .len(),
            1
        );
    }

    let mut game = Plan::new(&[TALON]).by_hand();
    let vertical = Some(VerticalHold::FlightPath { angle_rad: -0.5, max_load_g: 3.0 });
    game.send(
        PILOT,
        Command::Autopilot(Holds {
            lateral: Some(LateralHold::Bank { bank_rad: 0.0 }),
            vertical,
            calibrated_mps: None,
        }),
    );
    let summary = game.finish();
    assert!(
        summary.measures.aircraft_losses == 1 && summary.reason.contains("hit the ground"),
        "{summary:?}"
    );
}

#[test]
fn a_damaged_aircraft_burns_more_fuel_to_keep_its_speed() {
    let one_shot = against("aaa", 4000).set("models.weapons.flak.rounds=1");
    let setup = one_shot.set("models.weapons.flak.hit_probability=1").setup();
    let [whole_kg, damaged_kg] = [Status::Working, Status::Damaged].map(|status| {
        let mut games = (1..=20).map(|seed| {
            let mut game = Game::new(setup.clone(), seed);
            game.hand(PILOT, Occupant::Human);
            game.wait(150.0);
            game
        });
        let mut game = games.find(|game| game.status(PILOT) == status).unwrap();
        let before_kg = game.cockpit().flight.fuel_kg;
        game.wait(60.0);
        before_kg - game.cockpit().flight.fuel_kg
    });
    assert!(damaged_kg > 1.2 * whole_kg, "{whole_kg} {damaged_kg}");
}
