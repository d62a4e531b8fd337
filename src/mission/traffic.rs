//! `people.civilians_per_km`: civilians who drive and walk to and fro on the roads.

use std::sync::Arc;

use super::backdrop::Backdrop;
use super::key::Key;
use super::names::folded;
use super::setup::{Actor, Platform};
use super::sources::Shelf;
use super::vicinity::Vicinity;
use crate::geo::units::MPS_PER_KMH;
use crate::geo::{Dice, DiceKey, Seed, Vec2, bearing_rad};
use crate::seat::vocabulary::{CIVILIAN_RULES, SeatKind};
use crate::seat::{Class, CrewBrief, Duty, Going, Name, Rulebook, Side, Unit};
use crate::terrain::land::{Bounds, Level, LineKind};

const MOST: f64 = 1_000.0;
const TRIES: u32 = 8;

/// They are part of the mission, and so the same for every seed.
pub fn add(
    backdrop: &Backdrop,
    shelf: &mut Shelf,
    key: &Key,
    per_km: f64,
    actors: &mut Vec<Actor>,
) -> Option<()> {
    let (land, model) = (backdrop.site.terrain.land(), &backdrop.models.land.traffic);
    let near = Vicinity::of(actors, model.reach_m);
    let roads =
        land.features().roads().filter(|it| it.kind != LineKind::Lane && it.level == Level::Ground);
    let legs_m = roads.flat_map(|it| it.legs_m()).filter(|it| near.meets(&Bounds::of(*it)));
    let mut total_m = 0.0;
    let spots_m = Vec::from_iter(legs_m.map(|[from_m, to_m]| {
        total_m += (to_m - from_m).norm();
        (total_m, from_m)
    }));
    let count = (per_km * total_m / 1000.0).round();
    let message = format!(
        "on {:.0} km of road, that is past the limit of {MOST} civilians",
        total_m / 1000.0
    );
    key.check(count <= MOST, message, "lower it, or models.land.traffic.reach_m")?;
    let rules = shelf.rules_or(key, None, SeatKind::Crew, ("civilian", CIVILIAN_RULES))?;
    let taken = Vec::from_iter(
        actors.iter().map(|it| [folded(&it.brief.callsign), folded(&it.brief.unit.group)]),
    );
    let names = (1..).map(|number| Name::from(format!("Civilian {number}")));
    let names = names.filter(|name| !taken.as_flattened().contains(&folded(name)));
    for name in names.take(count as usize) {
        let mut dice = Seed(0).dice(DiceKey::of(&name), "traffic", 0);
        let civilian =
            (0..TRIES).find_map(|_| civilian(backdrop, &rules, &name, &spots_m, &mut dice));
        actors.extend(civilian);
    }
    Some(())
}

/// `spots_m` are points of road, each with the length of all up to it.
fn civilian(
    backdrop: &Backdrop,
    rules: &Rulebook,
    name: &Name,
    spots_m: &[(f64, Vec2)],
    dice: &mut Dice,
) -> Option<Actor> {
    let (terrain, traffic) = (&backdrop.site.terrain, &backdrop.models.land.traffic);
    let spot_m = |dice: &mut Dice| {
        let along_m = dice.between(0.0, spots_m.last()?.0);
        Some(spots_m.get(spots_m.partition_point(|it| it.0 < along_m))?.1)
    };
    let from_m = spot_m(dice)?;
    let home = terrain.land().nearest_building([from_m; 2], traffic.walking_m, |_, it| it.is_home);
    let walks = home.is_some() && dice.chance(traffic.walking_share);
    let (kind, speed_kmh, to_m) = match walks {
        true => {
            let mut near =
                spots_m.iter().filter(|it| (it.1 - from_m).norm() < 3.0 * traffic.walking_m);
            let choice = dice.between(0.0, near.clone().count() as f64);
            ("pedestrian", traffic.walking_kmh, near.nth(choice as usize)?.1)
        }
        false if dice.chance(traffic.bus_share) => ("bus", traffic.driving_kmh, spot_m(dice)?),
        false => ("car", traffic.driving_kmh, spot_m(dice)?),
    };
    let out_m = terrain.land().route_m(&[from_m, to_m], 1.0).ok().filter(|it| it.len() > 1)?;
    let route_m: Arc<[Vec2]> =
        out_m.iter().chain(out_m[1..out_m.len() - 1].iter().rev()).copied().collect();
    let model = backdrop.model(kind)?;
    let duty = Duty::Crew(CrewBrief {
        going: Going::Road,
        next_point: 1,
        patrols: true,
        speed_mps: speed_kmh
            * dice.between(1.0 - traffic.speed_share, 1.0 + traffic.speed_share)
            * MPS_PER_KMH,
        is_on_foot: model.class == Class::Person,
        route_m: Arc::clone(&route_m),
        ..CrewBrief::default()
    });
    let unit = Unit { group: name.clone(), ..Unit::default() };
    Some(Actor {
        brief: backdrop.brief(name.clone(), Side::Neutral, unit, duty),
        kind: kind.into(),
        model,
        position_m: terrain.on_ground(route_m[0]),
        heading_rad: bearing_rad((route_m[1] - route_m[0]).push(0.0)),
        platform: Platform::Unit,
        rules: Some(rules.clone()),
        channels: [None; 3],
    })
}
