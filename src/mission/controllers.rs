//! `[jtacs.NAME]` and `[agencies.NAME]`: those who direct the flights.

use super::backdrop::Backdrop;
use super::built::{Built, choose};
use super::file::{AgencyPlatform, AgencyTable, JtacTable};
use super::groups::Group;
use super::identity::{side, unit};
use super::key::Key;
use super::setup::{Actor, Aim, LONGEST_RUN_S, Platform, quarry};
use super::sources::Shelf;
use crate::geo::{Vec2, Vec3};
use crate::seat::radio::{ControlType, HeadingLimits, Net};
use crate::seat::vocabulary::SeatKind;
use crate::seat::{AgencyBrief, Class, Duty, JtacBrief, LaserCode, Name, Side, Task};

pub fn agency(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    key: &Key,
    table: &AgencyTable,
    channel: u32,
) -> Option<Actor> {
    let side = side(key, table.side);
    let rules = shelf.rules(key, table.affordances.as_deref(), SeatKind::Agency);
    let duty = Duty::Agency(AgencyBrief {
        opens_s: key.number("opens_s", table.opens_s, 0.0..=LONGEST_RUN_S).unwrap_or(0.0),
        on_request: table.on_request.unwrap_or(false),
        jtacs: Vec::new(),
        has_flights_on_call: false,
        award: table.award.map(|word| word.0).unwrap_or_default(),
    });
    key.require("at", "[44.25, -71.48]");
    let point_m = backdrop.site.point(&key.child("at"), table.at.as_ref()?)?;
    let platform = table.platform.map_or(AgencyPlatform::Ground, |word| word.0);
    let height_m = if platform == AgencyPlatform::Airborne {
        backdrop.altitude_m(key, table.altitude_ft, &[point_m])?
    } else {
        key.forbid(&["altitude_ft"], "unless the platform is \"airborne\"");
        backdrop.site.terrain.height_m(point_m)
    };
    let kind = Name::from(format!("{platform}_agency"));
    Some(Actor {
        brief: backdrop.brief(key.name().trim().into(), side?, unit(key, &None, &None), duty),
        model: backdrop.model(&kind)?,
        kind,
        position_m: point_m.push(height_m),
        heading_rad: 0.0,
        platform: Platform::Unit,
        rules: Some(rules?),
        channels: [Some(channel), None, None],
    })
}

/// `control` adds what depends on the flights. A passenger's index counts from the first
/// member of the first group.
pub fn jtac(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    key: &Key,
    table: &JtacTable,
    agencies: &Built<Actor>,
    groups: &Built<Group>,
    (channel, spare_code): (u32, LaserCode),
) -> Option<Actor> {
    let side = side(key, table.side);
    let rules = shelf.rules(key, table.affordances.as_deref(), SeatKind::Jtac);
    let control_type = key.code("control_type", table.control_type).unwrap_or(ControlType::Two);
    let laser_code = key.code("laser_code", table.laser_code);
    let agency = table.agency.as_ref();
    let agency = agency.and_then(|name| ally(&key.child("agency"), "agency", name, agencies, side));
    let post = post(backdrop, key, table, groups);
    let at_m = post.as_ref().map_or(Vec2::zeros(), |(position_m, _)| position_m.xy());
    let attack_headings = attack_headings(backdrop, key, table, at_m);
    let (position_m, platform) = post?;
    let duty = Duty::Jtac(Box::new(JtacBrief {
        control_type,
        method: table.method.map(|word| word.0),
        mark: table.mark.map(|word| word.0).unwrap_or_default(),
        laser_code: laser_code.unwrap_or(spare_code),
        attack_headings,
        flights: Vec::new(),
        agency: agency.map(|agency| agency.brief.callsign.clone()),
        task: None,
        further_tasks: Vec::new(),
        protects: Vec::new(),
        shares_area: false,
        has_peers: false,
        landforms: Vec::new(),
    }));
    Some(Actor {
        brief: backdrop.brief(key.name().trim().into(), side?, unit(key, &None, &None), duty),
        kind: "jtac".into(),
        model: backdrop.model("jtac")?,
        position_m,
        heading_rad: 0.0,
        platform,
        rules,
        channels: [channel_of(agency, Net::Agency), Some(channel), None],
    })
}

/// The groups that its `target` names, or else those that the objectives ask to have stopped.
pub fn give_task(
    jtac: &mut Actor,
    key: &Key,
    table: &JtacTable,
    groups: &Built<Group>,
    aims: &[Aim],
) {
    let names: Vec<&str> = match &table.target {
        Some(written) => written.items().iter().map(String::as_str).collect(),
        None => quarry(aims).map(Name::as_str).collect(),
    };
    let key = key.child("target");
    let task = |name: &&str| {
        let group = choose(&key, "group", name, groups)?;
        let member = &group.members[0].brief;
        let message = format!("`{}` is {}, and so no enemy", member.unit.group, member.side);
        let is_enemy = table.target.is_none() || member.side.opposes(jtac.brief.side);
        key.check(is_enemy, message, "name a group of the opposing side").map(|()| task(group))
    };
    let mut tasks = Vec::from_iter(names.iter().filter_map(task)).into_iter();
    if let Duty::Jtac(brief) = &mut jtac.brief.duty {
        (brief.task, brief.further_tasks) = (tasks.next(), tasks.collect());
    }
}

/// The JTAC or agency that `written` names, which must be of the same side.
pub fn ally<'a>(
    key: &Key,
    what: &str,
    written: &str,
    among: &'a Built<Actor>,
    side: Option<Side>,
) -> Option<&'a Actor> {
    let (ally, side) = (choose(key, what, written, among)?, side?);
    let message = format!("`{}` is {}, not {side}", ally.brief.callsign, ally.brief.side);
    key.check(ally.brief.side == side, message, format!("name a {side} {what}"))?;
    Some(ally)
}

pub fn channel_of(actor: Option<&Actor>, net: Net) -> Option<u32> {
    actor?.channels[net as usize]
}

fn post(
    backdrop: &Backdrop,
    key: &Key,
    table: &JtacTable,
    groups: &Built<Group>,
) -> Option<(Vec3, Platform)> {
    let Some(name) = &table.with else {
        key.require("at", "[44.25, -71.48], or name a group to ride `with`");
        let point_m = backdrop.site.ground_point(&key.child("at"), table.at.as_ref()?)?;
        return Some((backdrop.site.terrain.on_ground(point_m), Platform::Unit));
    };
    key.forbid(&["at"], "to a JTAC who rides with a group");
    let carrier = choose(&key.child("with"), "group", name, groups)?.members.last()?;
    let mut members = groups.iter().flat_map(|(_, group)| group).flat_map(|group| &group.members);
    let of = members.position(|member| member.brief.callsign == carrier.brief.callsign)?;
    Some((carrier.position_m, Platform::Passenger { of }))
}

fn attack_headings(
    backdrop: &Backdrop,
    key: &Key,
    table: &JtacTable,
    at_m: Vec2,
) -> Option<HeadingLimits> {
    let key = key.child("attack_headings_deg");
    let &[from_deg, to_deg] = table.attack_headings_deg.as_deref()? else {
        return key.refuse("this takes two headings", "write [from, to], clockwise");
    };
    let bearing_rad =
        |true_deg| Some(backdrop.site.bearing_rad(key.within(true_deg, 0.0..=360.0)?, at_m));
    let limits = HeadingLimits { from_rad: bearing_rad(from_deg)?, to_rad: bearing_rad(to_deg)? };
    let help = "give a range, or remove the key to allow any heading";
    key.check(from_deg % 360.0 != to_deg % 360.0, "the two headings are the same", help)?;
    Some(limits)
}

fn task(group: &Group) -> Task {
    let mut kinds: Vec<Name> = Vec::new();
    for member in &group.members {
        if !kinds.contains(&member.kind) {
            kinds.push(member.kind.clone());
        }
    }
    let ends = [group.members.first(), group.members.last()].into_iter().flatten();
    let route_m = match group.route_m.is_empty() {
        true => ends.map(|member| member.position_m.xy()).collect(),
        false => Task::outline_m(&group.members[0].brief),
    };
    let name = group.members[0].brief.unit.group.clone();
    // People on foot go to ground when they fight.
    let may_halt = group.members[0].model.class == Class::Person;
    Task { group: name, kinds, route_m, other_routes_m: Vec::new(), moving: group.moving, may_halt }
}
