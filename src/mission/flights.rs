//! `[flights.NAME]`: aircraft with a pilot's seat.

use super::aircraft::Fit;
use super::backdrop::Backdrop;
use super::built::{Built, choose};
use super::controllers::{ally, channel_of};
use super::file::{FlightTable, OneOrMore};
use super::groups::Group;
use super::identity::{member_name, side, unit};
use super::key::Key;
use super::models::{Models, UnitModel};
use super::people::Traits;
use super::setup::{Actor, Platform};
use super::sources::Shelf;
use crate::flight::Start;
use crate::geo::units::MPS_PER_KNOT;
use crate::geo::{Vec2, level_direction};
use crate::seat::radio::Net;
use crate::seat::vocabulary::SeatKind;
use crate::seat::{
    BombBrief, Brief, Duty, Endurance, LaserCode, Name, PilotBrief, Place, Runway, Side, ThreatKind,
};

pub const MOST_MEMBERS: u32 = 16;
const MOST_BOMBS: u32 = 24;
const MOST_BURSTS: u32 = 40;
/// Its kind in `models.bombs`.
const GUN: &str = "gun";

/// The tables that a flight may refer to.
pub struct Others<'a> {
    pub runways: &'a Built<Runway>,
    pub agencies: &'a Built<Actor>,
    pub jtacs: &'a Built<Actor>,
    pub groups: &'a Built<Group>,
}

/// Where the members begin, lead first.
struct Formation {
    starts: Vec<Start>,
    altitude_m: f64,
    runway: Option<Runway>,
}

pub fn build(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    key: &Key,
    table: &FlightTable,
    others: &Others,
    (channel, spare_code): (u32, LaserCode),
) -> Option<Vec<Actor>> {
    let side = side(key, table.side);
    let rules = shelf.rules(key, table.affordances.as_deref(), SeatKind::Pilot);
    let count = key.whole("count", table.count, 1..=MOST_MEMBERS).unwrap_or(1) as usize;
    let laser_code = key.code("laser_code", table.laser_code).unwrap_or(spare_code);
    let mut stations = stations(backdrop.models, key, table).unwrap_or_default();
    stations.extend(bursts(backdrop.models, key, table).unwrap_or_default());
    let controller = controller(key, table, others.jtacs, side);
    let (nerve, forgetting, drilled) = (table.nerve.as_deref(), table.forgetting, table.drilled);
    let nature = Traits { nerve, forgetting, drilled }.over(&backdrop.nature, backdrop.models, key);
    let agency = table.agency.as_ref();
    let agency =
        agency.and_then(|name| ally(&key.child("agency"), "agency", name, others.agencies, side));
    let hold_m = table.hold.as_ref().and_then(|at| backdrop.site.point(&key.child("hold"), at));
    let formation = match &table.runway {
        Some(name) => on_runway(backdrop, key, table, name, others.runways, count),
        None => in_the_air(backdrop, key, table, count),
    };
    let fit = Fit::new(backdrop, shelf, key, table, &stations);

    let (Formation { starts, altitude_m, runway }, fit) = (formation?, fit?);
    let ready = |start| fit.start(backdrop, key, start, runway.is_some());
    let home = table.home.as_ref().filter(|_| runway.is_none());
    let home = home.and_then(|name| choose(&key.child("home"), "runway", name, others.runways));
    let aircraft: Vec<_> = starts.iter().map(ready).collect::<Option<_>>()?;
    let (side, hold_m) = (side?, hold_m.unwrap_or(starts[0].position_m.xy()));
    let pilot = PilotBrief {
        members: (0..count).map(|index| member_name(key.name(), index)).collect(),
        aircraft: fit.model.name().into(),
        envelope: fit.model.envelope(),
        endurance: Endurance::default(),
        height_block: 0,
        controller: controller.map(place_of),
        on_call_for: Vec::new(),
        jtacs: Vec::new(),
        agency: agency.map(place_of),
        hold: Place { name: backdrop.site.name_of(hold_m), position_m: hold_m.push(altitude_m) },
        altitude_m,
        laser_code,
        buddy_lasing: table.buddy_lasing.unwrap_or(false),
        runway: runway.or(home.cloned()),
        airfield: None,
        bombs: bomb_briefs(backdrop, &stations),
        threat_kinds: threat_kinds(backdrop.models),
        threats: known_threats(backdrop.models, others.groups, side),
    };
    let (model, rules) = (backdrop.model("aircraft")?, rules?);
    let unit = unit(key, &table.force, &table.squadron);
    let member = |((callsign, start), aircraft): ((&Name, &Start), _)| Actor {
        brief: Brief {
            nature,
            ..backdrop.brief(
                callsign.clone(),
                side,
                unit.clone(),
                Duty::Pilot(Box::new(pilot.clone())),
            )
        },
        kind: "aircraft".into(),
        model: model.clone(),
        position_m: start.position_m,
        heading_rad: start.heading_rad,
        platform: Platform::Flown { aircraft: Box::new(aircraft), stations: stations.clone() },
        rules: Some(rules.clone()),
        channels: [
            channel_of(agency, Net::Agency),
            channel_of(controller, Net::Jtac),
            Some(channel),
        ],
    };
    Some(pilot.members.iter().zip(&starts).zip(aircraft).map(member).collect())
}

fn in_the_air(
    backdrop: &Backdrop,
    key: &Key,
    table: &FlightTable,
    count: usize,
) -> Option<Formation> {
    key.require("at", "[44.48, -71.5], or name a `runway`");
    key.require("speed_kt", "320");
    key.require("altitude_ft", "16000");
    let speed_kt = key.number("speed_kt", table.speed_kt, 20.0..=1_500.0);
    let heading_deg = key.number("heading_deg", table.heading_deg, 0.0..=360.0).unwrap_or(0.0);
    let placed_m = table.at.as_ref().and_then(|at| backdrop.site.point(&key.child("at"), at));
    let lead_m = placed_m.unwrap_or_default();
    let heading_rad = backdrop.site.bearing_rad(heading_deg, lead_m);
    let model = &backdrop.models.aircraft;
    let step_m = level_direction(heading_rad + model.echelon_bearing_deg.to_radians())
        * model.echelon_spacing_m;
    let points_m: Vec<Vec2> = (0..count).map(|index| lead_m + step_m.xy() * index as f64).collect();
    let over_m = if placed_m.is_some() { &points_m[..] } else { &[] };
    // Low down, the speed is refused only if it would be at any height.
    let altitude_m = backdrop.altitude_m(key, table.altitude_ft, over_m).unwrap_or(300.0);
    let calibrated_mps = speed_kt? * MPS_PER_KNOT;
    let start = |point_m: &Vec2| Start {
        position_m: point_m.push(altitude_m),
        heading_rad,
        calibrated_mps,
        ..Start::default()
    };
    Some(Formation { starts: points_m.iter().map(start).collect(), altitude_m, runway: None })
}

fn on_runway(
    backdrop: &Backdrop,
    key: &Key,
    table: &FlightTable,
    name: &str,
    runways: &Built<Runway>,
    count: usize,
) -> Option<Formation> {
    key.forbid(&["at", "speed_kt", "heading_deg", "home"], "to a flight that starts on a runway");
    let runway = choose(&key.child("runway"), "runway", name, runways);
    let over_m = runway.map(|runway| runway.threshold_m.xy());
    let altitude_m = backdrop.altitude_m(key, table.altitude_ft, over_m.as_slice()).unwrap_or(0.0);
    let runway = runway?;
    // Each is given its own place once all of the airfield's flights are known.
    let (position_m, heading_rad) = (runway.threshold_m, runway.heading_rad);
    let starts = vec![Start { position_m, heading_rad, ..Start::default() }; count];
    Some(Formation { starts, altitude_m, runway: Some(runway.clone()) })
}

/// The kind of bomb on each station.
fn stations(models: &Models, key: &Key, table: &FlightTable) -> Option<Vec<Name>> {
    let count = key.whole("bombs", table.bombs, 0..=MOST_BOMBS).map(|count| count as usize);
    let key = key.child("bomb");
    let known = models.bombs.keys().map(|kind| (kind.as_str(), kind));
    let kind = |written: &str| key.choose("kind of bomb", written, known.clone()).cloned();
    let only = match &table.bomb {
        None => "light",
        Some(OneOrMore::One(only)) => only,
        Some(OneOrMore::More(listed)) => {
            let count = count.unwrap_or(listed.len().min(MOST_BOMBS as usize));
            let message = format!("the list has {} kinds, for {count} bombs", listed.len());
            key.check(listed.len() == count, message, "give one kind, or one for each bomb")?;
            return listed.iter().map(|it| kind(it)).collect::<Vec<_>>().into_iter().collect();
        }
    };
    Some(vec![kind(only)?; count.unwrap_or(4)])
}

/// A station for each.
fn bursts(models: &Models, key: &Key, table: &FlightTable) -> Option<Vec<Name>> {
    let each = models.bombs.get(GUN)?.burst_count.unwrap_or(1).max(1);
    let rounds = key.whole("gun_rounds", table.gun_rounds, 0..=MOST_BURSTS.saturating_mul(each))?;
    let message = format!("{rounds} is less than one burst");
    key.child("gun_rounds").check(
        rounds == 0 || rounds >= each,
        message,
        format!("use {each} or more"),
    )?;
    Some(vec![GUN.into(); (rounds / each) as usize])
}

fn controller<'a>(
    key: &Key,
    table: &FlightTable,
    jtacs: &'a Built<Actor>,
    side: Option<Side>,
) -> Option<&'a Actor> {
    if table.on_call == Some(true) {
        return None;
    }
    if let Some(name) = &table.controller {
        return ally(&key.child("controller"), "JTAC", name, jtacs, side);
    }
    let built = jtacs.iter().flat_map(|(_, jtac)| jtac);
    let mut allies = built.filter(|jtac| Some(jtac.brief.side) == side);
    let first = allies.next()?;
    if allies.next().is_some() {
        key.require("controller", &format!("\"{}\": its side has several", first.brief.callsign));
    }
    Some(first)
}

fn place_of(actor: &Actor) -> Place {
    Place { name: actor.brief.callsign.clone(), position_m: actor.position_m }
}

/// One for each kind that is carried.
fn bomb_briefs(backdrop: &Backdrop, stations: &[Name]) -> Vec<BombBrief> {
    backdrop.conduct.bombs.values().filter(|bomb| stations.contains(&bomb.kind)).cloned().collect()
}

fn threat_kind(models: &Models, kind: &Name, unit: &UnitModel) -> Option<ThreatKind> {
    let weapon = models.weapons.get(unit.weapon.as_ref()?)?;
    Some(ThreatKind { kind: kind.clone(), range_m: weapon.range_m, ceiling_m: weapon.ceiling_m? })
}

fn threat_kinds(models: &Models) -> Vec<ThreatKind> {
    models.units.iter().filter_map(|(kind, unit)| threat_kind(models, kind, unit)).collect()
}

/// Each is named by its kind, since a pilot never learns an enemy's callsign.
fn known_threats(models: &Models, groups: &Built<Group>, side: Side) -> Vec<Place> {
    let known = groups.iter().flat_map(|(_, group)| group).filter(|group| group.known);
    known
        .flat_map(|group| &group.members)
        .filter(|member| member.brief.side.opposes(side))
        .filter_map(|member| {
            let name = threat_kind(models, &member.kind, &member.model)?.kind;
            Some(Place { name, position_m: member.position_m })
        })
        .collect()
}
