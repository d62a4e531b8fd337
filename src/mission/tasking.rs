//! Who works for whom, once every table is built: flights on call, scouts, and groups' radios.

use std::collections::BTreeMap;

use super::file::{GroupTable, MissionFile};
use super::key::Key;
use super::models::Models;
use super::setup::Actor;
use crate::geo::units::METRES_PER_FOOT;
use crate::seat::radio::Net;
use crate::seat::{Class, Duty, Name, Place, Scouting, Side};
use crate::terrain::Terrain;

/// Room under a flying scout, which keeps to one height.
const SCOUT_CLEARANCE_M: f64 = 50.0;

pub fn connect(root: &Key, file: &MissionFile, terrain: &Terrain, actors: &mut [Actor]) {
    for (name, table) in file.flights.iter().filter(|(_, table)| table.on_call == Some(true)) {
        let key = root.child("flights").child(name);
        key.forbid(&["controller"], "to a flight on call, whose agency chooses for it");
        key.require("agency", "\"Overlord\", who will give it its tasks");
        if table.agency.is_some() {
            put_on_call(&key, name.trim(), actors);
        }
    }
    brief_agencies(root, file, actors);
    let first_channel =
        actors.iter().flat_map(|it| it.channels).flatten().max().map_or(0, |it| it + 1);
    let controllers: Vec<_> = actors.iter().filter_map(Controller::of).collect();
    let groups = actors.chunk_by_mut(|one, next| one.brief.unit.group == next.brief.unit.group);
    let tables: BTreeMap<_, _> =
        file.groups.iter().map(|(name, table)| (name.trim(), (name, table))).collect();
    for (channel, members) in (first_channel..).zip(groups) {
        let Some(&(name, table)) = tables.get(members[0].brief.unit.group.as_str()) else {
            continue;
        };
        let key = root.child("groups").child(name);
        if table.reports_to.is_some() {
            enlist_scouts(&key, table, &file.models, terrain, &controllers, members);
        } else if table.route.is_some()
            && members.len() > 1
            && members[0].brief.side != Side::Neutral
        {
            for member in members {
                member.channels[Net::Flight as usize] = Some(channel);
                if let Duty::Crew(crew) = &mut member.brief.duty {
                    crew.has_radio = true;
                }
            }
        }
    }
}

fn put_on_call(key: &Key, flight: &str, actors: &mut [Actor]) -> Option<()> {
    let lead = actors.iter().find(|actor| actor.brief.unit.group == flight)?.brief.pilot()?;
    let agency = lead.agency.as_ref()?.name.clone();
    let mut jtacs = Vec::new();
    for actor in actors.iter_mut() {
        match &mut actor.brief.duty {
            Duty::Jtac(jtac) if jtac.agency.as_ref() == Some(&agency) => {
                // One who rides with a group is marked where it starts, as any controller is.
                jtacs.push(Place {
                    name: actor.brief.callsign.clone(),
                    position_m: actor.position_m,
                });
            }
            Duty::Agency(brief) if actor.brief.callsign == agency => {
                brief.has_flights_on_call = true
            }
            Duty::Jtac(_) | Duty::Agency(_) | Duty::Pilot(_) | Duty::Crew(_) => {}
        }
    }
    key.child("on_call").check(
        !jtacs.is_empty(),
        format!("no JTAC asks {agency} for air, so the flight would never get a task"),
        format!("write agency = \"{agency}\" in a JTAC's table"),
    )?;
    for member in actors.iter_mut().filter(|actor| actor.brief.unit.group == flight) {
        if let Duty::Pilot(pilot) = &mut member.brief.duty {
            pilot.on_call_for.clone_from(&jtacs);
        }
    }
    Some(())
}

fn brief_agencies(root: &Key, file: &MissionFile, actors: &mut [Actor]) {
    for (name, table) in &file.jtacs {
        let key = root.child("jtacs").child(name);
        let precedence = key.whole("precedence", table.precedence, 0..=1_000).unwrap_or(1);
        let agency = actors.iter().find_map(|actor| match &actor.brief.duty {
            Duty::Jtac(jtac) if actor.brief.callsign == name.trim() => jtac.agency.clone(),
            Duty::Jtac(_) | Duty::Agency(_) | Duty::Pilot(_) | Duty::Crew(_) => None,
        });
        let agency = actors.iter_mut().find(|actor| Some(&actor.brief.callsign) == agency.as_ref());
        if let Some(Duty::Agency(brief)) = agency.map(|agency| &mut agency.brief.duty) {
            brief.jtacs.push((name.trim().into(), precedence));
        }
    }
}

/// A JTAC or an agency, and the net on which it is called.
struct Controller {
    name: Name,
    side: Side,
    net: Net,
    channel: Option<u32>,
}

impl Controller {
    fn of(actor: &Actor) -> Option<Self> {
        let net = match actor.brief.duty {
            Duty::Jtac(_) => Net::Jtac,
            Duty::Agency(_) => Net::Agency,
            Duty::Pilot(_) | Duty::Crew(_) => return None,
        };
        let (name, side) = (actor.brief.callsign.clone(), actor.brief.side);
        Some(Self { name, side, net, channel: actor.channels[net as usize] })
    }
}

fn enlist_scouts(
    key: &Key,
    table: &GroupTable,
    models: &Models,
    terrain: &Terrain,
    controllers: &[Controller],
    members: &mut [Actor],
) -> Option<()> {
    let radius_m = 1000.0 * key.number("roam_km", table.roam_km, 0.2..=100.0).unwrap_or(8.0);
    let (reports_key, side) = (key.child("reports_to"), members[0].brief.side);
    let known = controllers.iter().map(|one| (one.name.as_str(), one));
    let master = reports_key.choose("JTAC or agency", table.reports_to.as_ref()?, known)?;
    let message = format!("`{}` is {}, not {side}", master.name, master.side);
    reports_key.check(master.side == side, message, format!("name a {side} JTAC or agency"))?;
    let start_m = members[0].position_m;
    if members[0].model.class == Class::Aircraft {
        let least_m = terrain.highest_within_m(start_m.xy(), radius_m) + SCOUT_CLEARANCE_M;
        let least_ft = (least_m / METRES_PER_FOOT / 100.0).ceil() * 100.0;
        key.child("altitude_ft").check(
            start_m.z >= least_m,
            "a scout keeps to one height, and there is higher ground in or near its area",
            format!("raise it to {least_ft} ft, or lower roam_km"),
        )?;
    }
    for member in members {
        member.channels[master.net as usize] = master.channel;
        if let Duty::Crew(crew) = &mut member.brief.duty {
            crew.scouting = Some(Box::new(Scouting {
                reports_to: master.name.clone(),
                net: master.net,
                centre_m: member.position_m.xy(),
                radius_m,
                curiosity: models.curiosity,
            }));
        }
    }
    Some(())
}
