//! Turns a route, however it is written, into points on the map.

use super::file::{ByRoadTable, Position, Route};
use super::key::Key;
use super::routes::MOST_ROUTE_POINTS;
use super::site::Site;
use super::sources::Shelf;
use crate::geo::Vec2;
use crate::seat::Going;
use crate::terrain::land::NoWay;

const MOST_WAYPOINTS: usize = 200;
/// A route by road starts and ends on the road nearest to each place, if that is this near.
pub const ROAD_REACH_M: f64 = 1_000.0;

pub struct Course {
    pub points_m: Vec<Vec2>,
    pub going: Going,
}

pub fn point_m(site: &Site, key: &Key, written: &Position, flies: bool) -> Option<Vec2> {
    if flies { site.point(key, written) } else { site.ground_point(key, written) }
}

/// It has two points or more.
pub fn of(site: &Site, shelf: &mut Shelf, key: &Key, route: &Route, flies: bool) -> Option<Course> {
    let (mut points_m, going) = match route {
        Route::Points(points) => (points_m(site, key, points, flies)?, Going::Straight),
        Route::File(reference) => {
            let places = shelf.route(key, reference)?.into_iter();
            let places =
                Vec::from_iter(places.map(|at| Position::Numbers(vec![at.lat_deg, at.lon_deg])));
            (points_m(site, key, &places, flies)?, Going::Track)
        }
        Route::ByRoad(ByRoadTable { by_road }) => {
            key.check(!flies, "aircraft do not go by road", "give a list of positions")?;
            (by_road_m(site, &key.child("by_road"), by_road)?, Going::Road)
        }
    };
    points_m.dedup();
    let (message, help) = match key.name() {
        "route" => ("a route needs two different points", "add one, or use `at`"),
        _ => ("this is all one point", "add others"),
    };
    key.check(points_m.len() >= 2, message, help)?;
    Some(Course { points_m, going })
}

fn points_m(site: &Site, key: &Key, written: &[Position], flies: bool) -> Option<Vec<Vec2>> {
    let message = format!("{} points is past the limit of {MOST_ROUTE_POINTS}", written.len());
    key.check(written.len() <= MOST_ROUTE_POINTS, message, "thin the route out")?;
    let mut points_m =
        written.iter().enumerate().map(|(index, at)| point_m(site, &key.child(index), at, flies));
    points_m.by_ref().collect::<Option<_>>().or_else(|| {
        // A few messages are enough for a route that is wrong from end to end.
        points_m.filter(Option::is_none).take(2).for_each(drop);
        None
    })
}

fn by_road_m(site: &Site, key: &Key, written: &[Position]) -> Option<Vec<Vec2>> {
    let message = format!("{} places is past the limit of {MOST_WAYPOINTS}", written.len());
    key.check(written.len() <= MOST_WAYPOINTS, message, "give only where it must turn")?;
    let waypoints_m = points_m(site, key, written, false).filter(|_| !site.is_unmapped)?;
    let land = site.terrain.land();
    let help = "name an OpenStreetMap file in `map`, or draw some in [roads]";
    key.check(land.features().roads().next().is_some(), "this terrain has no roads", help)?;
    let (index, fault, help) = match land.route_m(&waypoints_m, ROAD_REACH_M) {
        Ok(route_m) => return Some(route_m),
        Err(NoWay::NoRoadNear(index)) => {
            (index, format!("is over {ROAD_REACH_M} m from any road"), "move it nearer to one")
        }
        Err(NoWay::Unjoined(index)) => (
            index,
            "is joined by no road to those before it".into(),
            "move it, or draw a road in [roads]",
        ),
    };
    let place = site.map().lat_lon(waypoints_m[index]);
    let (number, lat_deg, lon_deg) = (index + 1, place.lat_deg, place.lon_deg);
    key.child(index).refuse(format!("place {number}, at {lat_deg:.5}, {lon_deg:.5}, {fault}"), help)
}
