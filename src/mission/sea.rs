//! Refuses ground units that stand in the sea or would drive over it.

use super::backdrop::Backdrop;
use super::key::Key;
use super::setup::Actor;
use crate::geo::Vec2;

const STEP_M: f64 = 50.0;
const MOST_SAMPLES_A_LEG: f64 = 2_000.0;

pub fn check(root: &Key, backdrop: &Backdrop, actors: &[Actor]) {
    let (terrain, offshore_m) = (&backdrop.site.terrain, backdrop.models.ground.offshore_m);
    let is_at_sea = |point_m: &Vec2| {
        terrain.is_at_sea(*point_m, offshore_m)
            && terrain.land().nearest_road(*point_m, STEP_M).is_none()
    };
    let in_degrees = |point_m: Vec2| {
        let place = terrain.map().lat_lon(point_m);
        format!("{:.5}, {:.5}", place.lat_deg, place.lon_deg)
    };
    for members in actors.chunk_by(|one, next| one.brief.unit.group == next.brief.unit.group) {
        let leader = &members[0];
        if !leader.stands_on_the_ground() || leader.kind == "afloat_agency" {
            continue;
        }
        let (name, legs_m) = (&leader.brief.unit.group, leader.legs_m());
        if let Some(point_m) = legs_m.iter().flat_map(samples_m).find(is_at_sea) {
            leader.key(root).child("route").refuse::<()>(
                format!("{name}'s route runs over the sea, at {}", in_degrees(point_m)),
                "keep it on land; for a bridge, draw one in [roads], or raise models.ground.offshore_m",
            );
        } else if let Some(member) = members.iter().find(|it| is_at_sea(&it.position_m.xy())) {
            let (name, place) = (&member.brief.callsign, in_degrees(member.position_m.xy()));
            let message = format!("{name} stands in the sea, at {place}");
            leader.key(root).child("at").refuse::<()>(message, "move it onto land");
        }
    }
}

fn samples_m(&[from_m, to_m]: &[Vec2; 2]) -> impl Iterator<Item = Vec2> + use<> {
    let steps = ((to_m - from_m).norm() / STEP_M).min(MOST_SAMPLES_A_LEG) as u32 + 1;
    (0..=steps).map(move |step| from_m.lerp(&to_m, f64::from(step) / f64::from(steps)))
}
