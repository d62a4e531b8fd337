//! Puts a mission's tables together into a `Setup`.
//!
//! Once a problem is reported the mission will be refused, so the work goes on with a stand-in or
//! without that table, to find the other problems.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::backdrop::Backdrop;
use super::built::{Built, each, sound};
use super::codes::SpareCodes;
use super::file::MissionFile;
use super::identity::member_name;
use super::key::Key;
use super::models::Models;
use super::names::folded;
use super::setup::{Actor, Aim, LONGEST_RUN_S, Platform, RadioConditions, Setup, Trigger};
use super::sources::Shelf;
use super::triggers::TeamIndex;
use super::{
    aims, airfield, clearing, control, controllers, drawing, errors, flights, groups, model_checks,
    sea, settling, shared_starts, tasking, traffic, troops,
};
use crate::geo::{Tick, Vec2, level_direction};
use crate::seat::{Class, Duty, Name, Runway, Task};
use crate::terrain::Terrain;

const LONGEST_NAME: usize = 40;
const MOST_UNITS: usize = 5_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Without the slow work that can find no problem, so it is not fit to fly.
    Checking,
    Flying,
}

pub fn setup(
    name: &str,
    mut file: MissionFile,
    root: &Key,
    shelf: &mut Shelf,
    depth: Depth,
) -> Option<Setup> {
    check_size(&file, root)?;
    check_names(&file, root);
    if !model_checks::check(&root.child("models"), &file.models) {
        // These are put to work while the mission is built.
        let Models { autopilot, aircraft, airfield, pilot, ground, land, .. } = Models::bundled();
        (file.models.autopilot, file.models.aircraft) = (autopilot, aircraft);
        (file.models.airfield, file.models.pilot, file.models.ground) = (airfield, pilot, ground);
        file.models.land = land;
    }
    let duration_s = root.number("duration_s", file.duration_s, 1.0..=LONGEST_RUN_S);
    let step_s = root.number("step_s", file.step_s, 0.008..=0.5);
    let radio = radio(&file, &root.child("radio"));
    let mut backdrop = Backdrop::new(&file, root, shelf);

    let mut runways =
        each(root, "runways", &file.runways, |key, table| backdrop.site.runway(key, table));
    level(&mut backdrop.site.terrain, runways.iter_mut().flat_map(|(_, runway)| runway).collect());
    // Whoever names the made-up map wants it as it is.
    let gives_way = backdrop.site.terrain.land().features().is_generated && file.map.is_none();
    let clearances = &file.models.land.clearing;
    if gives_way && !runways.is_empty() {
        let runways = runways.iter().flat_map(|(_, runway)| runway);
        clearing::for_runways(&mut backdrop.site.terrain, clearances, runways);
    }
    drawing::draw(&mut backdrop.site, shelf, root, &file);
    let groups = each(root, "groups", &file.groups, |key, table| {
        groups::build(&backdrop, shelf, key, table)
    });
    let aims = aims::all(root, &file, &groups);
    let mut actors = actors(&backdrop, shelf, root, &file, &runways, groups, &aims);
    troops::connect(root, &file, &aims, &mut actors);
    airfield::arrange(&backdrop, root, &mut actors);
    shared_starts::check(root, &file.models.aircraft, &actors);
    sea::check(root, &backdrop, &actors);
    tasking::connect(root, &file, &backdrop.site.terrain, &mut actors);
    if depth == Depth::Flying {
        control::connect(&backdrop.site.terrain, &mut actors);
    }
    actors.iter_mut().for_each(|actor| actor.brief.radio_delay_s = radio.delay_s);
    let teams = TeamIndex::new(&actors);
    let trigger = |key: &Key, table: &_| teams.trigger(&backdrop, shelf, key, table);
    let mut triggers = sound(each(root, "triggers", &file.triggers, trigger));
    let waiting = match triggers.len() == file.triggers.len() {
        true => teams.waiting(&root.child("groups"), &file.groups, &triggers),
        false => Vec::new(),
    };
    brief_changes(&mut actors, &triggers);
    let forced = each(root, "errors", &file.errors, |key, it| errors::forced(key, it, &actors));
    if gives_way && depth == Depth::Flying {
        clearing::for_units(&mut backdrop.site.terrain, clearances, &actors, &triggers);
    }
    let (roads_m, first_civilian) = (roads_m(&actors), actors.len());
    let key = root.child("people").child("civilians_per_km");
    if let Some(per_km) = file.people.civilians_per_km.and_then(|it| key.within(it, 0.0..=100.0)) {
        traffic::add(&backdrop, shelf, &key, per_km, &mut actors);
    }
    if depth == Depth::Flying {
        settling::settle(&backdrop, &mut actors, first_civilian, &mut triggers);
    }
    let seats = actors.iter().zip(0..).filter(|(actor, _)| actor.rules.is_some());
    let seats = seats.map(|(actor, index)| (actor.brief.callsign.as_str(), index));
    let seat = file.seat.as_ref().and_then(|name| root.child("seat").choose("seat", name, seats));
    Some(Setup {
        seat,
        title: file.title.clone().unwrap_or_else(|| name.to_string()),
        lesson: file.lesson.unwrap_or_default(),
        briefing: file.briefing.as_deref().unwrap_or_default().trim().replace("\r\n", "\n"),
        duration: Tick::from_seconds(duration_s.unwrap_or(3_600.0)),
        step_ticks: Tick::from_seconds(step_s.unwrap_or(0.1)).0,
        map: *backdrop.site.map(),
        weather: backdrop.weather,
        terrain: backdrop.site.terrain,
        radio,
        error_level: backdrop.error_level,
        forced_errors: sound(forced),
        models: file.models,
        roads_m,
        actors,
        aims,
        triggers,
        waiting,
        runways: sound(runways),
    })
}

/// Each threshold moves to the height of its surface.
fn level(terrain: &mut Arc<Terrain>, runways: Vec<&mut Runway>) {
    let ends_m = |runway: &&mut Runway| {
        let end_m = runway.threshold_m + level_direction(runway.heading_rad) * runway.length_m;
        [runway.threshold_m.xy(), end_m.xy()]
    };
    let strips_m: Vec<_> = runways.iter().map(ends_m).collect();
    let heights_m = terrain.strip_heights_m(&strips_m);
    for ((runway, [_, end_m]), height_m) in runways.into_iter().zip(strips_m).zip(heights_m) {
        runway.threshold_m.z = height_m;
        *terrain = Arc::new(terrain.levelled(runway.threshold_m, end_m));
    }
}

fn actors(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    root: &Key,
    file: &MissionFile,
    runways: &Built<Runway>,
    groups: Built<groups::Group>,
    aims: &[Aim],
) -> Vec<Actor> {
    // Each agency, JTAC and flight has a radio channel of its own.
    let mut channels = 0..;
    let agencies = each(root, "agencies", &file.agencies, |key, table| {
        controllers::agency(backdrop, shelf, key, table, channels.next()?)
    });
    let mut codes = SpareCodes::new(file);
    let jtacs = each(root, "jtacs", &file.jtacs, |key, table| {
        let own = (channels.next()?, codes.for_jtac(table.laser_code));
        let mut jtac = controllers::jtac(backdrop, shelf, key, table, &agencies, &groups, own)?;
        controllers::give_task(&mut jtac, key, table, &groups, aims);
        Some(jtac)
    });
    let others = flights::Others { runways, agencies: &agencies, jtacs: &jtacs, groups: &groups };
    let flights = each(root, "flights", &file.flights, |key, table| {
        let own = (channels.next()?, codes.for_flight(table.laser_code));
        flights::build(backdrop, shelf, key, table, &others, own)
    });

    let (flights, mut jtacs, agencies) = (sound(flights), sound(jtacs), sound(agencies));
    let groups = sound(groups);
    let first_in_groups = flights.iter().flatten().count() + jtacs.len() + agencies.len();
    for jtac in &mut jtacs {
        if let Platform::Passenger { of } = &mut jtac.platform {
            *of += first_in_groups;
        }
    }
    let members = groups.into_iter().flat_map(|group| group.members);
    flights.into_iter().flatten().chain(jtacs).chain(agencies).chain(members).collect()
}

/// A JTAC would otherwise take a column that has been halted or sent another way for someone else.
fn brief_changes(actors: &mut [Actor], triggers: &[Trigger]) {
    let governed = triggers.iter().flat_map(|it| it.starts.iter().chain(&it.stops));
    let governed: Vec<Name> =
        governed.map(|it| actors[it.start].brief.unit.group.clone()).collect();
    for actor in actors {
        let Duty::Jtac(jtac) = &mut actor.brief.duty else { continue };
        for task in jtac.task.iter_mut().chain(&mut jtac.further_tasks) {
            task.may_halt |= governed.contains(&task.group);
            for (_, order) in triggers.iter().filter_map(|it| it.orders.first()) {
                if order.unit.group == task.group {
                    task.other_routes_m.push(Task::outline_m(order));
                }
            }
        }
    }
}

fn check_size(file: &MissionFile, root: &Key) -> Option<()> {
    let lists = file.groups.values().filter_map(|group| group.units.as_ref());
    let counts = file.flights.values().map(|flight| flight.count.unwrap_or(1.0));
    let aircraft = counts.map(|count| count.clamp(1.0, flights::MOST_MEMBERS.into())).sum::<f64>();
    let limits = [
        ("points", file.points.len(), 200, "points"),
        ("runways", file.runways.len(), 200, "runways"),
        ("jtacs", file.jtacs.len(), 200, "JTACs"),
        ("agencies", file.agencies.len(), 200, "agencies"),
        ("no_strike", file.no_strike.len(), 200, "no-strike areas"),
        ("roads", file.roads.len(), 500, "roads"),
        ("buildings", file.buildings.len(), 5_000, "buildings"),
        ("forests", file.forests.len(), 500, "forests"),
        ("vacant", file.vacant.len(), 200, "vacant areas"),
        ("triggers", file.triggers.len(), 200, "triggers"),
        ("errors", file.errors.len(), 200, "forced errors"),
        ("objectives", file.objectives.len(), 200, "objectives"),
        ("groups", file.groups.len(), 2_000, "groups"),
        ("groups", lists.map(|units| units.items().len()).sum(), MOST_UNITS, "units"),
        ("flights", aircraft as usize, 64, "aircraft"),
    ];
    limits.into_iter().try_for_each(|(table, count, most, what)| {
        let message = format!("{count} {what} is past the limit of {most}");
        root.child(table).check(count <= most, message, "split the mission")
    })
}

/// Radio calls, scripts and results know an actor only by its name.
fn check_names(file: &MissionFile, root: &Key) {
    let flights = file.flights.iter().map(|(name, flight)| {
        let count = flight.count.unwrap_or(1.0).min(flights::MOST_MEMBERS.into());
        ("flights", name, count as usize)
    });
    let jtacs = file.jtacs.keys().map(|name| ("jtacs", name, 0));
    let agencies = file.agencies.keys().map(|name| ("agencies", name, 0));
    let groups = file.groups.iter().map(|(name, group)| {
        ("groups", name, group.units.as_ref().map_or(0, |units| units.items().len()))
    });
    let mut owners = BTreeMap::new();
    for (kind, name, members) in flights.chain(jtacs).chain(agencies).chain(groups) {
        let key = root.child(kind).child(name);
        let fits = (1..=LONGEST_NAME).contains(&name.trim().chars().count());
        let help = format!("use 1 to {LONGEST_NAME} characters, on one line");
        key.check(fits && !name.contains(char::is_control), "this cannot be a name", help);
        let mut callsigns = (0..members).map(|index| member_name(name, index)).chain([name.into()]);
        if let Some(owner) = callsigns.find_map(|one| owners.insert(folded(&one), (kind, name))) {
            let message = format!("its name, or a member's, is taken by {}.{}", owner.0, owner.1);
            key.refuse::<()>(message, "rename one of them");
        }
    }
}

fn radio(file: &MissionFile, key: &Key) -> RadioConditions {
    let loss_probability = key.number("loss_probability", file.radio.loss_probability, 0.0..=1.0);
    let delay_s = key.number("delay_s", file.radio.delay_s, 0.0..=600.0);
    RadioConditions {
        loss_probability: loss_probability.unwrap_or(0.0),
        delay_s: delay_s.unwrap_or(0.0),
    }
}

fn roads_m(actors: &[Actor]) -> Vec<Vec<Vec2>> {
    let groups = actors.chunk_by(|one, next| one.brief.unit.group == next.brief.unit.group);
    let leaders =
        groups.map(|members| &members[0]).filter(|one| one.model.class != Class::Aircraft);
    let road_m = |leader: &Actor| match &leader.brief.duty {
        Duty::Crew(crew) if !crew.route_m.is_empty() => Some(crew.whole_route_m()),
        Duty::Crew(_) | Duty::Pilot(_) | Duty::Jtac(_) | Duty::Agency(_) => None,
    };
    leaders.filter_map(road_m).collect()
}
