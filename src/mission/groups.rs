//! `[groups.NAME]`: vehicles, buildings and scripted aircraft.

use std::sync::Arc;

use super::backdrop::Backdrop;
use super::course::{self, Course};
use super::file::GroupTable;
use super::identity::{member_name, side, unit};
use super::key::Key;
use super::models::{Models, UnitModel};
use super::people::Traits;
use super::setup::{Actor, Platform};
use super::sources::Shelf;
use crate::geo::units::MPS_PER_KMH;
use crate::geo::{Vec2, bearing_rad};
use crate::seat::vocabulary::{CIVILIAN_RULES, SCOUT_RULES, SeatKind};
use crate::seat::{Brief, Class, CrewBrief, Duty, Going, Name, Side};

/// Kinds of `models.units` that belong to other tables.
const RESERVED_KINDS: [&str; 5] =
    ["aircraft", "jtac", "ground_agency", "airborne_agency", "afloat_agency"];

const MOST_KMH: f64 = 3_000.0;

pub struct Group {
    /// Leader first, and never empty.
    pub members: Vec<Actor>,
    /// Empty for a group that stands still.
    pub route_m: Vec<Vec2>,
    pub moving: bool,
    /// Its air defences are in the briefs of opposing pilots.
    pub known: bool,
}

struct Start {
    point_m: Vec2,
    heading_rad: f64,
    next_point: usize,
}

pub fn build(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    key: &Key,
    table: &GroupTable,
) -> Option<Group> {
    let side = side(key, table.side);
    let bundled = match side {
        _ if table.reports_to.is_some() => ("scout", SCOUT_RULES),
        Some(Side::Neutral) => ("civilian", CIVILIAN_RULES),
        Some(Side::Blue | Side::Red) | None => ("crew", SeatKind::Crew.bundled_rules()),
    };
    let rules = shelf.rules_or(key, table.affordances.as_deref(), SeatKind::Crew, bundled);
    let traits = Traits { nerve: table.nerve.as_deref(), forgetting: None, drilled: table.drilled };
    let nature = traits.over(&backdrop.nature, backdrop.models, key);
    let spacing_m = key.number("spacing_m", table.spacing_m, 1.0..=10_000.0).unwrap_or(30.0);
    let kinds = kinds(backdrop, key, table);
    let flies = kinds.iter().flatten().any(|(_, model)| model.class == Class::Aircraft);
    let speeds_kmh = if flies { 50.0 } else { 0.0 }..=MOST_KMH;
    let speed_mps =
        key.number("speed_kmh", table.speed_kmh, speeds_kmh).unwrap_or(0.0) * MPS_PER_KMH;
    let path = path(backdrop, shelf, key, table, flies);
    let kinds = kinds?;
    check_kinds_suit_the_keys(key, table, &kinds, flies);
    check_speed(key, table, &kinds);
    let over_m = path.as_ref().map_or(&[][..], |it| &it.points_m);
    let altitude_m = flies.then(|| backdrop.altitude_m(key, table.altitude_ft, over_m)).flatten();
    let Course { points_m: path_m, going } = path?;
    let (starts, route_m) = match path_m[..] {
        [at_m] => (in_line(at_m, kinds.len(), spacing_m), Vec::new()),
        _ => (in_column(key, &path_m, kinds.len(), spacing_m)?, path_m),
    };

    let (side, shared_route_m) = (side.unwrap_or(Side::Neutral), Arc::from(&route_m[..]));
    let member = |(index, ((kind, model), start)): (usize, ((&Name, &UnitModel), Start))| {
        let weapon = model.weapon.as_ref().and_then(|name| backdrop.models.weapons.get(name));
        let range_m = |at_aircraft| {
            weapon.filter(|it| it.ceiling_m.is_some() == at_aircraft).map_or(0.0, |it| it.range_m)
        };
        let duty = Duty::Crew(CrewBrief {
            route_m: Arc::clone(&shared_route_m),
            going,
            is_detour: false,
            next_point: start.next_point,
            patrols: table.patrol.unwrap_or(false),
            speed_mps,
            spacing_m,
            ground_range_m: range_m(false),
            air_range_m: range_m(true),
            defeats: weapon.map(|weapon| weapon.defeats),
            flies,
            has_radio: false,
            is_on_foot: model.class == Class::Person,
            jtac: None,
            scouting: None,
        });
        let height_m = altitude_m.unwrap_or_else(|| backdrop.site.terrain.height_m(start.point_m));
        let unit = unit(key, &table.force, &table.squadron);
        Actor {
            brief: Brief {
                nature,
                ..backdrop.brief(member_name(key.name(), index), side, unit, duty)
            },
            kind: kind.clone(),
            model: model.clone(),
            position_m: start.point_m.push(height_m),
            heading_rad: start.heading_rad,
            platform: Platform::Unit,
            rules: rules.clone().filter(|_| model.class != Class::Building),
            channels: [None; 3],
        }
    };
    let members = kinds.into_iter().zip(starts).enumerate().map(member).collect();
    Some(Group { members, route_m, moving: speed_mps > 0.0, known: table.known.unwrap_or(false) })
}

/// The kinds that a group can be made of.
pub fn unit_kinds(models: &Models) -> impl Iterator<Item = (&Name, &UnitModel)> + Clone {
    models.units.iter().filter(|(kind, _)| !RESERVED_KINDS.contains(&kind.as_str()))
}

fn kinds<'a>(
    backdrop: &Backdrop<'a>,
    key: &Key,
    table: &GroupTable,
) -> Option<Vec<(&'a Name, &'a UnitModel)>> {
    key.require("units", "[\"tank\", \"truck\"]");
    let (key, written) = (key.child("units"), table.units.as_ref()?.items());
    key.check(!written.is_empty(), "the list is empty", "name a kind of unit, such as \"tank\"")?;
    let known = unit_kinds(backdrop.models).map(|entry| (entry.0.as_str(), entry));
    let choose = |(index, kind): (usize, &String)| {
        key.child(index).choose("kind of unit", kind, known.clone())
    };
    let chosen: Vec<_> = written.iter().enumerate().map(choose).collect();
    let stand_in = *chosen.iter().flatten().next()?;
    Some(chosen.into_iter().map(|kind| kind.unwrap_or(stand_in)).collect())
}

/// The one point of `at`, or the two or more of `route`.
fn path(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    key: &Key,
    table: &GroupTable,
    flies: bool,
) -> Option<Course> {
    let at = |point_m| Course { points_m: vec![point_m], going: Going::Straight };
    if table.rides.is_some() {
        key.forbid(&["at", "reports_to"], "to people who start inside vehicles");
        if table.route.is_none() {
            key.forbid(&["speed_kmh", "patrol"], "to a group with no route");
            // They take their vehicles' places once every group is built.
            return Some(at(Vec2::zeros()));
        }
    }
    let scouts = table.reports_to.is_some();
    if scouts {
        key.forbid(&["route", "patrol"], "to scouts, who choose their own way");
        key.require("speed_kmh", "200");
    } else {
        key.forbid(&["roam_km"], "unless `reports_to` makes the group scouts");
    }
    let Some(route) = table.route.as_ref().filter(|_| !scouts) else {
        key.require("at", "[44.25, -71.48], or give a route")?;
        if !scouts {
            key.forbid(&["speed_kmh", "patrol"], "to a group with no route");
        }
        return course::point_m(&backdrop.site, &key.child("at"), table.at.as_ref()?, flies)
            .map(at);
    };
    key.forbid(&["at"], "to a group with a route, which starts at the route's first point");
    key.require("speed_kmh", "20");
    course::of(&backdrop.site, shelf, &key.child("route"), route, flies)
}

fn check_kinds_suit_the_keys(
    key: &Key,
    table: &GroupTable,
    kinds: &[(&Name, &UnitModel)],
    flies: bool,
) -> Option<()> {
    let scouts = table.reports_to.is_some();
    match flies {
        true if scouts => {}
        true => {
            key.require("route", "[\"Alpha\", \"Bravo\"], since aircraft cannot stand still")?
        }
        false => key.forbid(&["altitude_ft"], "to a group on the ground"),
    }
    kinds.iter().try_for_each(|(kind, model)| {
        let fault = if flies && model.class != Class::Aircraft {
            "cannot fly with the aircraft of this group"
        } else if table.route.is_some() && model.top_speed_kmh == 0.0 {
            "cannot follow a route"
        } else if scouts && model.top_speed_kmh == 0.0 {
            "cannot move, and so cannot scout"
        } else {
            return Some(());
        };
        key.child("units").refuse(format!("`{kind}` {fault}"), "put it in a group of its own")
    })
}

/// The group would go no faster than its slowest member.
fn check_speed(key: &Key, table: &GroupTable, kinds: &[(&Name, &UnitModel)]) -> Option<()> {
    let tops_kmh = kinds.iter().map(|(kind, model)| (kind, model.top_speed_kmh));
    let (kind, top_kmh) = tops_kmh.min_by(|left, right| left.1.total_cmp(&right.1))?;
    // What cannot move at all has been refused already.
    let speed_kmh = table.speed_kmh.filter(|&it| it <= MOST_KMH && top_kmh > 0.0)?;
    key.child("speed_kmh").check(
        speed_kmh <= top_kmh,
        format!("{speed_kmh} is above the top speed of `{kind}`, {top_kmh} km/h"),
        format!("use {top_kmh} or less, or raise models.units.{kind}.top_speed_kmh"),
    )
}

fn in_line(at_m: Vec2, count: usize, spacing_m: f64) -> Vec<Start> {
    let point_m = |index| at_m + Vec2::x() * spacing_m * index as f64;
    (0..count)
        .map(|index| Start { point_m: point_m(index), heading_rad: 0.0, next_point: 0 })
        .collect()
}

/// Leader first, with the last member on the route's first point.
fn in_column(key: &Key, route_m: &[Vec2], count: usize, spacing_m: f64) -> Option<Vec<Start>> {
    let mut starts = Vec::with_capacity(count);
    let mut leg_start_m = 0.0;
    for (leg, [from_m, to_m]) in route_m.array_windows().enumerate() {
        let (way_m, length_m) = (to_m - from_m, (to_m - from_m).norm());
        let along_m = |placed: usize| placed as f64 * spacing_m - leg_start_m;
        while starts.len() < count && along_m(starts.len()) < length_m {
            starts.push(Start {
                point_m: from_m + way_m * (along_m(starts.len()) / length_m),
                heading_rad: bearing_rad(way_m.push(0.0)),
                next_point: leg + 1,
            });
        }
        leg_start_m += length_m;
    }
    let column_m = (count - 1) as f64 * spacing_m;
    key.child("route").check(
        starts.len() == count,
        format!("the route is {leg_start_m:.0} m long, too short for a column of {column_m:.0} m"),
        "lengthen the route, or lower spacing_m",
    )?;
    starts.reverse();
    Some(starts)
}
