//! Finds a way round whatever bars a crew's route, and a squad's way among buildings.

use std::sync::Arc;

use serde::Serialize;

use super::lane::{Lane, first_part_m, route_ahead_m};
use super::streets::Streets;
use crate::geo::{Vec2, Vec3, level_direction};
use crate::seat::conduct::CrewDetours;
use crate::seat::{Class, CrewBrief, Going, Percept, Side};
use crate::terrain::Terrain;
use crate::terrain::land::{Gait, Search, Stance, Underfoot, in_steps_m, nearest_on_m};

/// Of one search. It bounds the time that a hopeless one takes.
const MOST_CELLS: usize = 6_000;
const MOST_WALKING_CELLS: usize = 24_000;
const MOST_TRIES: usize = 4;
const MOST_REMEMBERED: usize = 32;
const DEAD_END_M: f64 = 3.0;
const FURTHER_M: f64 = 100.0;
const WALKING_CELL_M: f64 = 2.0;
const SAMPLE_M: f64 = 5.0;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Detours {
    /// Its brief, once it has changed the route.
    pub own: Option<Arc<CrewBrief>>,
    pub streets: Streets,
    /// Where it has planned from, lately, and when it last did.
    planned_from_m: Vec<Vec2>,
    planned_s: f64,
    /// Where its plans have led it in vain, such as to a gap that is too narrow.
    dead_ends_m: Vec<Vec2>,
    /// The point of its route up to which it has planned a way through cover.
    covered_to: usize,
    /// Where it was when it last got anywhere, and when that was.
    progress: Option<(Vec2, f64)>,
    /// It has got nowhere for so long that no search will help.
    pub is_stranded: bool,
    /// What it has found roads to be blocked by.
    blocks_m: Vec<Vec3>,
}

struct Planner<'a> {
    percept: &'a Percept<'a>,
    conduct: &'a CrewDetours,
    terrain: &'a Terrain,
    brief: &'a CrewBrief,
    streets: &'a Streets,
    gait: Gait<'a>,
    here: Stance,
    next_point: usize,
    dead_ends_m: &'a [Vec2],
}

/// Points that lead to the route, and how many of its points ahead they leave out.
type Way = (Vec<Vec2>, usize);

impl Detours {
    /// For one who is following its route, at `speed_mps`. Returns the point that then lies ahead.
    pub fn review(
        &mut self,
        percept: &Percept,
        brief: &CrewBrief,
        next_point: usize,
        speed_mps: f64,
    ) -> usize {
        let (terrain, conduct) = (&*percept.brief.terrain, &percept.brief.conduct.crew.detours);
        let (here_m, time_s) = (percept.own.position_m, percept.time_s);
        let is_squad = brief.is_on_foot && percept.brief.side != Side::Neutral;
        if is_squad {
            self.streets.look(percept);
        }
        let stalled_m = conduct.stalled_m.min(brief.speed_mps);
        let is_stuck = |it: &(Vec2, f64)| {
            (it.0 - here_m.xy()).norm() < stalled_m && speed_mps > 0.1 * brief.speed_mps
        };
        let (_, since_s) =
            *self.progress.insert(self.progress.filter(is_stuck).unwrap_or((here_m.xy(), time_s)));
        // At the end of a route, a column closes up and stops.
        let is_there = |end_m: &Vec2| (end_m - here_m.xy()).norm() < conduct.beyond_m;
        self.is_stranded = time_s - since_s > 2.0 * conduct.stalled_s
            && !(percept.team.ahead.is_some() && brief.route_m.last().is_some_and(is_there));
        let is_stalled = time_s - since_s > conduct.stalled_s && !terrain.land().is_bare();
        let is_here = |it: &&Vec2| (*it - here_m.xy()).norm() < conduct.again_m;
        let tries = self.planned_from_m.iter().filter(is_here).count();
        let may_retry =
            is_stalled && time_s - self.planned_s > conduct.stalled_s && tries < MOST_TRIES;
        if self.planned_from_m.last().filter(is_here).is_some() && !may_retry {
            return next_point;
        }
        let gait = Gait {
            known: is_squad.then_some(&self.streets.known),
            ..brief.gait(&percept.brief.conduct)
        };
        let (streets, here) = (&self.streets, terrain.stance(here_m.xy(), here_m.z));
        let planner = Planner {
            percept,
            conduct,
            terrain,
            brief,
            streets,
            gait,
            here,
            next_point,
            dead_ends_m: &[],
        };
        let block = brief
            .is_narrow()
            .then(|| Lane::new(percept, brief, next_point, false).block_m().or(planner.wall_m()))
            .flatten();
        let wants_cover = is_squad && next_point >= self.covered_to && planner.is_among_buildings();
        let from_m = match block {
            Some((_, along_m)) => Some(along_m),
            None if wants_cover => {
                Some(percept.brief.conduct.crew.streets.planned_m - conduct.beyond_m)
            }
            None => planner.barred_from_m().or(is_stalled.then_some(0.0)),
        };
        let Some(from_m) = from_m else { return next_point };
        self.blocks_m.extend(block.map(|(at_m, _)| at_m).filter(|it| !self.blocks_m.contains(it)));
        let ahead_m = here_m.xy() + level_direction(percept.own.heading_rad).xy() * DEAD_END_M;
        self.dead_ends_m.extend((tries > 0 && !brief.patrols).then_some(ahead_m));
        self.planned_from_m.push(here_m.xy());
        self.planned_s = time_s;
        for places_m in [&mut self.planned_from_m, &mut self.dead_ends_m] {
            places_m.drain(..places_m.len().saturating_sub(MOST_REMEMBERED));
        }
        let planner = Planner { dead_ends_m: &self.dead_ends_m, ..planner };
        let Some((way_m, skipped)) = planner.way(from_m, &self.blocks_m) else { return next_point };
        // A patrol's lap now starts from here.
        let behind_m = if brief.patrols { &[] } else { &brief.route_m[..next_point] };
        let rest_m = planner.ahead_m().skip(1 + skipped);
        self.covered_to = behind_m.len() + way_m.len();
        let route_m =
            behind_m.iter().copied().chain([here_m.xy()]).chain(way_m).chain(rest_m).collect();
        self.own = Some(Arc::new(CrewBrief { route_m, is_detour: true, ..brief.clone() }));
        behind_m.len() + 1
    }

    /// It has been given another route.
    pub fn forget(&mut self) {
        (self.own, self.planned_from_m, self.covered_to) = (None, Vec::new(), 0);
    }
}

impl Planner<'_> {
    fn ahead_m(&self) -> impl Iterator<Item = Vec2> + Clone {
        route_ahead_m(self.brief, self.next_point, self.here.at_m.xy(), false)
    }

    fn is_among_buildings(&self) -> bool {
        let conduct = &self.percept.brief.conduct.crew.streets;
        !self.streets.known.is_empty()
            && (first_part_m(self.ahead_m(), conduct.street_m).array_windows())
                .any(|leg_m| self.streets.wall_m(self.percept, *leg_m, conduct.street_m).is_some())
    }

    /// How far ahead its route is barred, if that is near.
    fn barred_from_m(&self) -> Option<f64> {
        (self.brief.going != Going::Road || self.brief.is_detour).then_some(())?;
        Some(self.stop_m()?.1)
    }

    /// Where a building stands across its road, and how far ahead that is.
    fn wall_m(&self) -> Option<(Vec3, f64)> {
        let land = self.terrain.land();
        (self.brief.going == Going::Road && land.has_drawn_buildings()).then_some(())?;
        self.stop_m().filter(|(at_m, _)| land.is_by_drawn_building(at_m.xy()))
    }

    fn stop_m(&self) -> Option<(Vec3, f64)> {
        let ahead_m = first_part_m(self.ahead_m(), self.conduct.watched_m);
        let start = self.terrain.stance(*ahead_m.first()?, self.here.at_m.z);
        let stop = ahead_m
            .iter()
            .try_fold(start, |at, to_m| self.terrain.walk(at, *to_m, &self.gait))
            .err()?;
        Some((stop.at_m, (stop.at_m - start.at_m).xy().norm()))
    }

    /// The first place on the route, past `from_m`, with a clear stretch before it; and how many of
    /// the points ahead come before that.
    fn goal(&self, from_m: f64) -> Option<(Vec2, usize)> {
        let ahead_m = first_part_m(self.ahead_m(), self.conduct.furthest_m);
        let mut at = self.terrain.stance(*ahead_m.first()?, self.here.at_m.z);
        let (mut along_m, mut clear_m, mut last) = (0.0, 0.0, None);
        for (passed, leg_m) in ahead_m.array_windows::<2>().enumerate() {
            for to_m in in_steps_m(leg_m, SAMPLE_M).skip(1) {
                let (length_m, walked) =
                    ((to_m - at.at_m.xy()).norm(), self.terrain.walk(at, to_m, &self.gait));
                at = walked.unwrap_or_else(|_| self.terrain.stance(to_m, at.at_m.z));
                let is_free = !matches!(at.on, Underfoot::Water | Underfoot::Building(_));
                along_m += length_m;
                clear_m = if is_free && walked.is_ok() { clear_m + length_m } else { 0.0 };
                last = is_free.then_some((to_m, passed));
                if along_m > from_m + self.conduct.beyond_m && clear_m > self.conduct.beyond_m / 2.0
                {
                    return last;
                }
            }
        }
        last
    }

    fn way(&self, from_m: f64, blocks_m: &[Vec3]) -> Option<Way> {
        let (goal_m, passed) = self.goal(from_m)?;
        let [fine_m, coarse_m] = self.conduct.cells_m;
        let fine_m = if self.brief.is_on_foot { WALKING_CELL_M } else { fine_m };
        let across = |(goal_m, passed), cell_m| {
            Some((self.across_country_m(self.here, goal_m, cell_m)?, passed))
        };
        // The first clear stretch may be in a closed yard.
        let further = || self.goal(from_m + FURTHER_M).filter(|it| it.0 != goal_m);
        across((goal_m, passed), fine_m)
            .or_else(|| across(further().filter(|_| self.brief.is_on_foot)?, fine_m))
            .or_else(|| self.by_road(goal_m, passed, blocks_m))
            .or_else(|| across((goal_m, passed), coarse_m))
            .or_else(|| across(further()?, fine_m))
    }

    fn across_country_m(&self, from: Stance, to_m: Vec2, cell_m: f64) -> Option<Vec<Vec2>> {
        let (percept, land) = (self.percept, self.terrain.land());
        let squeeze_m = percept.brief.conduct.crew.driving.squeeze_m;
        let stands = percept.contacts.iter().filter(|it| {
            matches!(it.seen.class(), Class::Vehicle | Class::Building)
                && (it.seen.is_destroyed() || !it.has_moved)
        });
        let stands =
            stands.filter(|it| Some(it.id) != percept.team.ahead && !self.brief.is_on_foot);
        let stands_m = Vec::from_iter(stands.map(|it| it.fix.position_m.xy()));
        let is_indoors = matches!(from.on, Underfoot::Building(_));
        let effort = |at_m: Vec2| match self.gait.known {
            Some(_) => self.streets.effort(percept, at_m).or(is_indoors.then_some(4.0)),
            None if stands_m.iter().any(|it| (it - at_m).norm() < squeeze_m + cell_m / 4.0) => None,
            None => Some(
                land.nearest_building([at_m; 2], self.conduct.wall_m, |_, _| true)
                    .map_or(1.0, |_| 4.0),
            ),
        };
        let effort = |at_m: Vec2| {
            self.dead_ends_m.iter().all(|it| (it - at_m).norm() >= DEAD_END_M).then_some(())?;
            effort(at_m).filter(|_| self.terrain.grid().contains(self.terrain.map().lat_lon(at_m)))
        };
        let search = Search {
            gait: self.gait,
            cell_m: cell_m.max(0.5),
            most_cells: if self.brief.is_on_foot { MOST_WALKING_CELLS } else { MOST_CELLS },
            effort: &effort,
        };
        self.terrain.way_round_m(from, to_m, &search)
    }

    /// It leaves the road where that first meets its route again.
    fn by_road(&self, goal_m: Vec2, passed: usize, blocks_m: &[Vec3]) -> Option<Way> {
        let (land, squeeze_m) =
            (self.terrain.land(), self.percept.brief.conduct.crew.driving.squeeze_m);
        let here_m = self.here.at_m.xy();
        // The nearest point of a road may be under the block, or past it.
        let back_m = here_m - (goal_m - here_m).cap_magnitude(self.conduct.beyond_m);
        let start_m = first_part_m(
            route_ahead_m(self.brief, self.next_point, here_m, true),
            self.conduct.beyond_m,
        );
        let ends_m = [start_m.last().copied().unwrap_or(back_m), goal_m];
        let mut road_m =
            land.route_avoiding_m(&ends_m, self.conduct.road_m, blocks_m, squeeze_m).ok()?;
        let rest_m = Vec::from_iter([goal_m].into_iter().chain(self.ahead_m().skip(1 + passed)));
        let meeting = road_m.iter().enumerate().skip(1).find_map(|(index, &at_m)| {
            let is_on =
                |leg_m: &[Vec2; 2]| (nearest_on_m(*leg_m, at_m) - at_m).norm() < squeeze_m / 2.0;
            Some((index, rest_m.array_windows().position(is_on)?))
        });
        road_m.truncate(meeting.map_or(road_m.len(), |(index, _)| index + 1));
        let link_m = |from: Stance, to_m| match self.terrain.walk(from, to_m, &self.gait) {
            Ok(_) => Some(vec![to_m]),
            Err(_) => self.across_country_m(from, to_m, self.conduct.cells_m[0]),
        };
        let end = self.terrain.surface_m(*road_m.last()?);
        let off_m = if meeting.is_some() {
            Vec::new()
        } else {
            link_m(self.terrain.stance(end.xy(), end.z), goal_m)?
        };
        let way_m = [link_m(self.here, road_m[0])?, road_m.split_off(1), off_m].concat();
        Some((way_m, passed + meeting.map_or(0, |(_, leg)| leg)))
    }
}
