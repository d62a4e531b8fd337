//! What JTACs and flights are told of each other and of the ground, once every table is built.

use std::f64::consts::PI;

use super::setup::{Actor, Platform};
use crate::affordance::{Condition, Rules};
use crate::geo::{Vec2, horizontal_m, level_direction};
use crate::seat::conduct::JtacTalkOn;
use crate::seat::radio::{Landform, LandmarkKind, Net};
use crate::seat::vocabulary::{PilotOwnCondition, PilotPlan, PilotWords};
use crate::seat::{Brief, Duty, Endurance, Name, Place, Rulebook, Side};
use crate::terrain::Terrain;

/// Heights near the target are shared out in turn among this many.
const HEIGHT_BLOCKS: usize = 4;

struct Flight {
    name: Name,
    side: Side,
    /// `None` for one on call.
    controller: Option<Name>,
    /// At its height in the stack.
    hold: Place,
    /// Of its highest member, there.
    top_m: f64,
}

pub fn connect(terrain: &Terrain, actors: &mut [Actor]) {
    let flights = stacked(actors);
    let is_jtac = |actor: &&Actor| matches!(actor.brief.duty, Duty::Jtac(_));
    let post = |it: &Actor| Place { name: it.brief.callsign.clone(), position_m: it.position_m };
    let jtacs: Vec<_> = actors.iter().filter(is_jtac).map(|it| (it.brief.side, post(it))).collect();
    let spare = actors.iter().flat_map(|it| it.channels).flatten().max().map_or(0, |it| it + 1);
    let mut endurance = Endurance::default();
    for actor in actors {
        let Brief { callsign, side, unit, conduct, duty, .. } = &mut actor.brief;
        let allies = jtacs.iter().filter(|(other, _)| other == side).map(|(_, post)| post);
        match duty {
            Duty::Pilot(pilot) => {
                pilot.jtacs = allies.cloned().collect();
                pilot.height_block = height_block(&flights, &unit.group);
                let own = flights.iter().find(|flight| flight.name == unit.group);
                let altitude_m = own.map_or(pilot.altitude_m, |it| it.hold.position_m.z);
                pilot.hold.position_m.z = altitude_m;
                if let (Platform::Flown { aircraft, .. }, Some(Rulebook::Pilot(rules))) =
                    (&actor.platform, &actor.rules)
                {
                    // A flight's members follow their lead, and are alike.
                    if pilot.members[0] == *callsign {
                        let (fuel_kg, radius_m) =
                            (aircraft.data().fuel_kg, conduct.pilot.navigation.hold_radius_m);
                        let flows_kg_s = [0.0, fuel_kg / 2.0, fuel_kg]
                            .map(|it| aircraft.holding_flow_kg_s(altitude_m, radius_m, it));
                        endurance = Endurance { fuel_kg, flows_kg_s, reserve_s: reserve_s(rules) };
                    }
                    pilot.endurance = endurance;
                }
            }
            Duty::Jtac(jtac) => {
                let ours = flights.iter().filter(|flight| flight.side == *side);
                jtac.flights = ours.map(|it| (it.name.clone(), it.hold.clone())).collect();
                jtac.shares_area =
                    flights.iter().any(|it| it.controller.as_ref() != Some(callsign));
                let mut others = allies.filter(|other| other.name != *callsign);
                jtac.has_peers = others.any(|other| {
                    horizontal_m(other.position_m - actor.position_m) < conduct.jtac.targets.peer_m
                });
                jtac.landforms = landforms(terrain, actor.position_m.xy(), &conduct.jtac.talk_on);
                actor.channels[Net::Flight as usize] =
                    jtac.has_peers.then_some(spare + *side as u32);
            }
            Duty::Agency(_) | Duty::Crew(_) => {}
        }
    }
}

/// The most that any rule for going home leaves in hand.
fn reserve_s(rules: &Rules<PilotWords>) -> f64 {
    let homeward = rules.all().iter().filter(|rule| rule.plan == Some(PilotPlan::ReturnToBase));
    let reserves_s = homeward.flat_map(|rule| &rule.unless).filter_map(|condition| {
        let Condition::Own(PilotOwnCondition::FuelAboveReserve { minutes }) = condition else {
            return None;
        };
        Some(60.0 * minutes)
    });
    reserves_s.fold(0.0, f64::max)
}

/// Each keeps the height that it was briefed, unless a lower flight near by reaches up to it.
fn stacked(actors: &[Actor]) -> Vec<Flight> {
    let leads = actors.iter().filter_map(|actor| Some((&actor.brief, actor.brief.pilot()?)));
    let mut leads: Vec<_> = leads.filter(|(brief, it)| it.members[0] == brief.callsign).collect();
    leads.sort_by(|a, b| a.1.altitude_m.total_cmp(&b.1.altitude_m));
    let mut flights: Vec<Flight> = Vec::new();
    for (brief, pilot) in leads {
        let (queue, mut hold) = (&brief.conduct.jtac.queue, pilot.hold.clone());
        let below = flights.iter().filter(|other| {
            other.side == brief.side
                && horizontal_m(other.hold.position_m - hold.position_m) < queue.same_hold_m
        });
        hold.position_m.z =
            below.map(|it| it.top_m + queue.stack_m).fold(pilot.altitude_m, f64::max);
        let depth_m = brief.conduct.pilot.team.stack_m * (pilot.members.len() - 1) as f64;
        flights.push(Flight {
            name: brief.unit.group.clone(),
            side: brief.side,
            controller: pilot.controller.as_ref().map(|jtac| jtac.name.clone()),
            top_m: hold.position_m.z + depth_m,
            hold,
        });
    }
    flights
}

/// Flights of one JTAC attack in turn, and so can share a height.
fn height_block(flights: &[Flight], name: &Name) -> u32 {
    let owner = |flight: &Flight| flight.controller.clone().unwrap_or_else(|| flight.name.clone());
    let mut owners: Vec<Name> = flights.iter().map(owner).collect();
    owners.sort();
    owners.dedup();
    let own = flights.iter().find(|flight| flight.name == *name).map(owner);
    (owners.iter().position(|it| Some(it) == own.as_ref()).unwrap_or(0) % HEIGHT_BLOCKS) as u32
}

fn landforms(terrain: &Terrain, post_m: Vec2, conduct: &JtacTalkOn) -> Vec<Landform> {
    let out = i32::from(conduct.landform_count);
    let steps = (-out..=out).flat_map(|east| (-out..=out).map(move |north| [east, north]));
    let places_m =
        steps.map(|at| post_m + Vec2::from(at.map(f64::from)) * conduct.landform_spacing_m);
    places_m.filter_map(|place_m| landform(terrain, place_m, conduct)).collect()
}

/// A valley runs square to the line along which the ground rises most on both sides.
fn landform(terrain: &Terrain, place_m: Vec2, conduct: &JtacTalkOn) -> Option<Landform> {
    let position_m = terrain.on_ground(place_m);
    let across = (0..4).flat_map(|step| {
        let bearing_rad = PI * f64::from(step) / 4.0;
        let side_m = level_direction(bearing_rad + PI / 2.0).xy() * conduct.half_width_m;
        let [left_m, right_m] =
            [-side_m, side_m].map(|it| terrain.height_m(place_m + it) - position_m.z);
        let reliefs_m = [
            (LandmarkKind::Valley, left_m.min(right_m)),
            (LandmarkKind::Ridge, -left_m.max(right_m)),
        ];
        reliefs_m.map(|(kind, relief_m)| (relief_m, Landform { kind, position_m, bearing_rad }))
    });
    let (relief_m, landform) = across.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (relief_m >= conduct.relief_m).then_some(landform)
}
