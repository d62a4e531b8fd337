//! Keeps to a road or a narrow way: round its bends, and past what stands on it.

use crate::geo::math::{acos, lerp};
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction};
use crate::seat::conduct::CrewDriving;
use crate::seat::{Class, Command, Contact, CrewBrief, Going, Percept, TrackId};
use crate::terrain::land::nearest_on_m;

pub struct Lane<'a> {
    percept: &'a Percept<'a>,
    brief: &'a CrewBrief,
    conduct: &'a CrewDriving,
    /// From abreast of it, as far as it looks.
    ahead_m: Vec<Vec2>,
}

/// Where something is, from the lane.
struct Beside {
    along_m: f64,
    right_m: f64,
    on_m: Vec2,
    right: Vec2,
}

/// The route from abreast of `here_m` on, for one lap at most. Going back, it ends at the start.
pub fn route_ahead_m(
    brief: &CrewBrief,
    next_point: usize,
    here_m: Vec2,
    backwards: bool,
) -> impl Iterator<Item = Vec2> + Clone {
    let (count, leg_m) = (brief.route_m.len(), brief.leg_m(next_point));
    let abreast_m = leg_m.map(|leg_m| nearest_on_m(leg_m.into(), here_m));
    let left = match (leg_m, backwards) {
        (None, _) => 0,
        (Some(_), true) => next_point.max(1),
        (Some(_), false) => count - if brief.patrols { 0 } else { next_point },
    };
    let index =
        move |step| if backwards { next_point + count - 1 - step } else { next_point + step };
    abreast_m.into_iter().chain((0..left).map(move |step| brief.route_m[index(step) % count]))
}

/// A line, cut off after a length.
pub fn first_part_m(mut line_m: impl Iterator<Item = Vec2>, mut length_m: f64) -> Vec<Vec2> {
    let mut part_m = Vec::from_iter(line_m.next());
    for to_m in line_m {
        let from_m = part_m[part_m.len() - 1];
        let leg_m = (to_m - from_m).norm();
        if leg_m > length_m {
            part_m.push(from_m.lerp(&to_m, length_m / leg_m));
            break;
        }
        length_m -= leg_m;
        part_m.extend((leg_m > 1e-6).then_some(to_m));
    }
    part_m
}

impl<'a> Lane<'a> {
    pub fn new(
        percept: &'a Percept,
        brief: &'a CrewBrief,
        next_point: usize,
        backwards: bool,
    ) -> Self {
        let conduct = &percept.brief.conduct.crew.driving;
        let length_m = conduct.watched_m + conduct.braking_s * percept.own.velocity_mps.norm();
        let route_m = route_ahead_m(brief, next_point, percept.own.position_m.xy(), backwards);
        Self { percept, brief, conduct, ahead_m: first_part_m(route_m, length_m) }
    }

    pub fn follow(&self, speed_mps: f64, led_by: Option<TrackId>) -> Option<Command> {
        let (conduct, own) = (self.conduct, &self.percept.own);
        let now_mps = own.velocity_mps.xy().norm().max(self.brief.speed_mps.min(conduct.bend_mps));
        let look_m = conduct.narrow_look_s * now_mps;
        let Some((on_m, way)) = self.at(look_m) else {
            let heading_rad = bearing_rad((self.ahead_m.first()? - own.position_m.xy()).push(0.0));
            return Some(Command::Drive {
                heading_rad,
                speed_mps: speed_mps.min(conduct.bend_mps),
            });
        };
        let passing = self.passing_m(led_by);
        let right_m = passing.unwrap_or(Some(0.0)).unwrap_or(match self.brief.going {
            Going::Road if self.brief.is_detour => 0.0,
            Going::Road if self.brief.is_on_foot => conduct.lane_m + conduct.squeeze_m / 2.0,
            Going::Road => conduct.lane_m,
            Going::Straight | Going::Track => 0.0,
        });
        let line_m = on_m + Vec2::new(way.y, -way.x) * right_m - own.position_m.xy();
        let (line, heading) = (line_m.try_normalize(1e-6)?, level_direction(own.heading_rad).xy());
        let later = [0.5, 1.0].map(|share| self.at(look_m + share * conduct.braking_s * now_mps));
        let ways = later.into_iter().flatten().map(|(_, way)| way).chain([heading]);
        let bend_rad = acos(ways.map(|it| it.dot(&line)).fold(1.0, f64::min).max(-1.0));
        let sharpness =
            if passing == Ok(None) { (bend_rad / conduct.bend_rad).min(1.0) } else { 1.0 };
        // It all but stops to turn round.
        let room = if heading.dot(&line) < 0.0 { 0.2 } else { 1.0 };
        let speed_mps = speed_mps.min(lerp(speed_mps, conduct.bend_mps, sharpness)) * room;
        Some(Command::Drive { heading_rad: bearing_rad(line.push(0.0)), speed_mps })
    }

    /// Where something stands that it has no room to pass, and how far ahead that is.
    pub fn block_m(&self) -> Option<(Vec3, f64)> {
        self.passing_m(None).err()
    }

    /// The point so far along, and the way that the lane runs there.
    fn at(&self, along_m: f64) -> Option<(Vec2, Vec2)> {
        let [.., from_m, to_m] = first_part_m(self.ahead_m.iter().copied(), along_m)[..] else {
            return None;
        };
        Some((to_m, (to_m - from_m).try_normalize(1e-9)?))
    }

    fn beside(&self, point_m: Vec2) -> Option<Beside> {
        let mut before_m = 0.0;
        let each = self.ahead_m.array_windows().map(|&[from_m, to_m]| {
            let (on_m, way) = (nearest_on_m([from_m, to_m], point_m), (to_m - from_m).normalize());
            let (along_m, right) =
                (before_m + (point_m - from_m).dot(&way), Vec2::new(way.y, -way.x));
            before_m += (to_m - from_m).norm();
            Beside { along_m, right_m: (point_m - on_m).dot(&right), on_m, right }
        });
        let apart_m = |it: &Beside| (it.on_m - point_m).norm();
        each.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)))
            .filter(|it| apart_m(it) < self.conduct.squeeze_m)
    }

    /// How far right of the middle to go, to pass the nearest thing in the way.
    fn passing_m(&self, led_by: Option<TrackId>) -> Result<Option<f64>, (Vec3, f64)> {
        let (percept, conduct) = (self.percept, self.conduct);
        let is_solid = |it: &&Contact| {
            let is_column = Some(it.id) == led_by || Some(it.id) == percept.team.ahead;
            let is_level =
                (it.fix.position_m.z - percept.own.position_m.z).abs() < conduct.watched_m / 3.0;
            let is_there =
                it.seen.is_destroyed() || percept.time_s - it.fix.time_s < conduct.gap_closing_s;
            matches!(it.seen.class(), Class::Vehicle | Class::Building)
                && !is_column
                && is_level
                && is_there
        };
        let solid = percept.contacts.iter().filter(is_solid).filter(|_| !self.brief.is_on_foot);
        let near = solid
            .filter_map(|it| Some((it, self.beside(it.fix.position_at(percept.time_s).xy())?)));
        let onward_mps = |it: &Contact, at: &Beside| {
            it.fix.velocity_mps.xy().dot(&Vec2::new(-at.right.y, at.right.x))
        };
        let in_the_way = near.filter(|(it, at)| {
            at.along_m < conduct.watched_m
                && onward_mps(it, at) < conduct.keeps_up_share * self.brief.speed_mps
        });
        let Some((other, at)) = in_the_way.min_by(|a, b| a.1.along_m.total_cmp(&b.1.along_m))
        else {
            return Ok(None);
        };
        let (terrain, gait) = (&percept.brief.terrain, self.brief.gait(&percept.brief.conduct));
        let middle = terrain.stance(at.on_m, other.fix.position_m.z);
        let has_room =
            |right_m: &f64| terrain.walk(middle, at.on_m + at.right * *right_m, &gait).is_ok();
        let sides_m = [at.right_m + conduct.squeeze_m, at.right_m - conduct.squeeze_m];
        match onward_mps(other, &at) {
            // Each takes its own half.
            ..-0.5 => Ok(Some(conduct.squeeze_m / 2.0)),
            0.5.. => Ok(Some(sides_m[1]).filter(has_room)),
            _ => {
                let nearer_first =
                    if at.right_m > 0.5 { [sides_m[1], sides_m[0]] } else { sides_m };
                let stays = other.seen.is_destroyed() || !other.has_moved;
                match nearer_first.into_iter().find(has_room) {
                    None if stays => Err((other.fix.position_m, at.along_m)),
                    side_m => Ok(side_m.or(Some(conduct.squeeze_m / 2.0))),
                }
            }
        }
    }
}
