//! Who rides in what, and which JTAC each group of troops can call.

use super::file::MissionFile;
use super::key::Key;
use super::names::find_name;
use super::setup::{Actor, Aim, AimKind, Members, Platform, teams};
use crate::seat::radio::Net;
use crate::seat::{Class, Duty, Name, Place};

pub fn connect(root: &Key, file: &MissionFile, aims: &[Aim], actors: &mut [Actor]) {
    let teams = Vec::from_iter(teams(actors).map(|(name, members)| (Name::from(name), members)));
    let by_name = || teams.iter().map(|(name, members)| (name.as_str(), members.clone()));
    let tables = file.groups.iter().filter_map(|(name, table)| {
        let is_plain = table.rides.is_none() && table.supported_by.is_none();
        let is_named = || {
            aims.iter().any(|it| it.kind != AimKind::Stop)
                || file.jtacs.values().any(|it| it.with.is_some())
        };
        (!is_plain || is_named()).then(|| Some((name, table, find_name(name, by_name())?)))?
    });
    for (name, table, members) in tables {
        let key = root.child("groups").child(name);
        if let Some(written) = &table.rides {
            let key = key.child("rides");
            key.choose("group", written, by_name())
                .and_then(|it| board(&key, &members, it, actors));
        }
        let group = &actors[members.start].brief.unit.group;
        let is_protected =
            aims.iter().any(|it| it.kind != AimKind::Stop && it.groups.contains(group));
        let key = key.child("supported_by");
        let jtac = match &table.supported_by {
            Some(written) => key
                .choose("JTAC", written, by_name().filter(|it| is_jtac(&actors[it.1.start])))
                .map(|it| it.start),
            None if table.reports_to.is_some() => None,
            None => usual_jtac(&members, is_protected, actors),
        };
        if let Some(jtac) = jtac {
            support(&key, jtac, &members, actors);
        }
    }
}

fn is_jtac(actor: &Actor) -> bool {
    matches!(actor.brief.duty, Duty::Jtac(_))
}

/// They are shared out among the vehicles in turn.
fn board(key: &Key, riders: &Members, vehicles: Members, actors: &mut [Actor]) -> Option<()> {
    let are =
        |members: &Members, class| actors[members.clone()].iter().all(|it| it.model.class == class);
    let help = "name a group of vehicles, from a group of people of the same side";
    key.check(are(riders, Class::Person), "only people can ride", help)?;
    key.check(are(&vehicles, Class::Vehicle), "that is not a group of vehicles", help)?;
    let is_friendly = actors[riders.start].brief.side == actors[vehicles.start].brief.side;
    key.check(is_friendly, "those vehicles are of another side", help)?;
    for (rider, of) in riders.clone().zip(vehicles.cycle()) {
        actors[rider].position_m = actors[of].position_m;
        actors[rider].platform = Platform::Passenger { of };
    }
    Some(())
}

/// The one that is with the group, or for a protected group the nearest of its side.
fn usual_jtac(members: &Members, is_protected: bool, actors: &[Actor]) -> Option<usize> {
    let leader = &actors[members.start];
    let allies = (0..actors.len())
        .filter(|&it| is_jtac(&actors[it]) && actors[it].brief.side == leader.brief.side);
    let is_with = |&it: &usize| matches!(actors[it].platform, Platform::Passenger { of } if members.contains(&of));
    let apart_m = |it: &usize| (actors[*it].position_m - leader.position_m).norm();
    let nearest = || allies.clone().min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
    let with = allies
        .clone()
        .find(is_with)
        .filter(|_| is_protected || leader.model.class == Class::Person);
    with.or_else(|| nearest().filter(|_| is_protected))
}

fn support(key: &Key, jtac: usize, members: &Members, actors: &mut [Actor]) -> Option<()> {
    let (name, side) = (actors[jtac].brief.callsign.clone(), actors[members.start].brief.side);
    let message = format!("`{name}` is {}, not {side}", actors[jtac].brief.side);
    key.check(actors[jtac].brief.side == side, message, format!("name a {side} JTAC"))?;
    let channel = actors[jtac].channels[Net::Jtac as usize];
    for member in actors[members.clone()].iter_mut().filter(|it| it.rules.is_some()) {
        if let Duty::Crew(crew) = &mut member.brief.duty {
            (crew.jtac, member.channels[Net::Jtac as usize]) = (Some(name.clone()), channel);
        }
    }
    let leader = &actors[members.start];
    let place = Place { name: leader.brief.unit.group.clone(), position_m: leader.position_m };
    if let Duty::Jtac(brief) = &mut actors[jtac].brief.duty {
        brief.protects.push(place);
    }
    Some(())
}
