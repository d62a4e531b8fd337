//! Puts a road's pieces end to end, whatever their order and direction in the file.

use std::collections::BTreeSet;

use super::line::{Kind, Piece};
use crate::geo::{LatLon, Map, Vec2};
use crate::problem::Problem;

pub const MOST_PIECES: usize = 2_000;
/// Ends this near are one point, rounded differently.
const TOUCHING_M: f64 = 1.0;
/// Enough for a roundabout, or for ends that were drawn by hand.
const WIDEST_GAP_M: f64 = 100.0;
const MOST_PIECES_SHOWN: usize = 200;

/// A piece, in the direction in which it is driven.
#[derive(Clone, Copy)]
struct Leg<'a> {
    piece: &'a Piece<'a>,
    /// Its place among the pieces as they were written.
    index: usize,
    is_reversed: bool,
    from_m: Vec2,
    to_m: Vec2,
    length_m: f64,
}

impl Leg<'_> {
    fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, from_m: self.to_m, to_m: self.from_m, ..self }
    }

    fn gap_m(&self, next: &Self) -> f64 {
        (next.from_m - self.to_m).norm()
    }

    /// Whichever way round each is.
    fn least_gap_m(&self, other: &Self) -> f64 {
        let from = |one: Self| one.gap_m(other).min(one.gap_m(&other.reversed()));
        from(*self).min(from(self.reversed()))
    }

    fn places(&self) -> Vec<LatLon> {
        let places = self.piece.places.iter().copied();
        if self.is_reversed { places.rev().collect() } else { places.collect() }
    }
}

fn legs<'a>(pieces: &'a [Piece<'a>]) -> Vec<Leg<'a>> {
    let map = Map::new(pieces[0].places[0]);
    let leg = |(index, piece): (usize, &'a Piece<'a>)| {
        let line_m: Vec<Vec2> = piece.places.iter().map(|&place| map.project(place)).collect();
        let length_m = line_m.array_windows().map(|[from_m, to_m]| (to_m - from_m).norm()).sum();
        let (from_m, to_m) = (line_m[0], line_m[line_m.len() - 1]);
        Leg { piece, index, is_reversed: false, from_m, to_m, length_m }
    };
    pieces.iter().enumerate().map(leg).collect()
}

/// Keeps the order, and turns each piece to face the one before.
pub fn in_order(pieces: &[Piece]) -> Vec<LatLon> {
    let mut legs = legs(pieces);
    if let [first, second, ..] = &mut legs[..]
        && first.gap_m(second).min(first.gap_m(&second.reversed()))
            > first.least_gap_m(second) + TOUCHING_M
    {
        *first = first.reversed();
    }
    for index in 1..legs.len() {
        let (before, leg) = (legs[index - 1], legs[index]);
        if before.gap_m(&leg) > before.gap_m(&leg.reversed()) + TOUCHING_M {
            legs[index] = leg.reversed();
        }
    }
    driven(&legs)
}

/// The road runs the way that its first piece does.
pub fn by_ends(file: &str, pieces: &[Piece]) -> Result<Vec<LatLon>, Problem> {
    let mut legs = legs(pieces);
    let is_one_journey = is_one_feature(&legs) && legs[0].piece.line.kind != Kind::Drawn;
    if is_one_feature(&legs) && are_in_order(&legs) && (is_one_journey || one_way(&legs).is_none())
    {
        return Ok(driven(&legs));
    }
    drop_copies(&mut legs);
    drop_outline(&mut legs);
    let refuse = |cause: String, chain: &[Leg]| refusal(file, pieces, &cause, chain);
    if legs.iter().any(is_planned) && !legs.iter().all(is_planned) {
        return Err(refuse("some are routes and some are tracks".into(), &legs[..1]));
    }
    let road = |chain: &[Leg]| match one_way(chain).filter(|_| !is_one_journey) {
        Some(way) => Err(refuse("they are two ways between the same ends".into(), way)),
        None => Ok(driven(chain)),
    };
    if are_in_order(&legs) {
        return road(&legs);
    }
    if legs.len() > MOST_PIECES {
        let message = format!("{} pieces is past the limit of {MOST_PIECES}", legs.len());
        return Err(Problem::new(file, message).suggest("export only the road that is driven"));
    }
    let (fork, chains) = (fork(&legs), chains(&legs));
    let length_m = |chain: &&Vec<Leg>| chain.iter().map(|leg| leg.length_m).sum::<f64>();
    let longest = chains.iter().max_by(|one, other| length_m(one).total_cmp(&length_m(other)));
    let longest = longest.map_or(&[][..], Vec::as_slice);
    match (fork, nearest_gap(longest, &chains)) {
        (Some(place), _) => Err(refuse(format!("they fork at {}", spelt(place)), longest)),
        (None, Some((gap_m, place))) => {
            Err(refuse(format!("there is a gap of {gap_m:.0} m at {}", spelt(place)), longest))
        }
        (None, None) => road(longest),
    }
}

/// The first of two ways between the same ends, if that is what a chain is: two pieces, or any
/// number that come back beside themselves, as a dual carriageway does and a ring road does not.
fn one_way<'a, 'b>(chain: &'b [Leg<'a>]) -> Option<&'b [Leg<'a>]> {
    let [first, .., last] = chain else { return None };
    let length_m: f64 = chain.iter().map(|leg| leg.length_m).sum();
    // The ends of any short road are near each other.
    if last.gap_m(first) > WIDEST_GAP_M.min(length_m / 8.0) {
        return None;
    }
    let (places, map) = (driven(chain), Map::new(first.places()[0]));
    let line_m: Vec<Vec2> = places.iter().map(|&place| map.project(place)).collect();
    let twice_area_m2: f64 = line_m.array_windows().map(|[from_m, to_m]| from_m.perp(to_m)).sum();
    let width_m = twice_area_m2.abs() / length_m;
    let mut gone_m = 0.0;
    let outward = chain.iter().take_while(|leg| {
        gone_m += leg.length_m;
        gone_m - leg.length_m / 2.0 < length_m / 2.0
    });
    let is_narrow = width_m <= (WIDEST_GAP_M / 2.0).min(length_m / 20.0);
    (chain.len() == 2 || is_narrow).then_some(&chain[..outward.count().max(1)])
}

fn is_planned(leg: &Leg) -> bool {
    leg.piece.line.kind == Kind::Planned
}

fn is_one_feature(legs: &[Leg]) -> bool {
    legs.iter().all(|leg| leg.piece.line.feature == legs[0].piece.line.feature)
}

fn share_ends(one: &Leg, other: &Leg, within_m: f64) -> bool {
    [*other, other.reversed()].iter().any(|it| one.gap_m(it).max(it.gap_m(one)) <= within_m)
}

fn are_in_order(legs: &[Leg]) -> bool {
    let widest_m = match (is_one_feature(legs), legs[0].piece.line.kind) {
        (true, Kind::TimedTrack) => return true,
        (true, Kind::Track) => f64::INFINITY,
        (false, _) | (true, Kind::Drawn | Kind::Planned) => WIDEST_GAP_M,
    };
    let follows = |[leg, next]: &[Leg; 2]| {
        // Skipping a short piece, or taking it backwards, leaves a gap as long as the piece.
        let small_m = (leg.length_m.min(next.length_m) / 2.0).min(WIDEST_GAP_M);
        leg.gap_m(next) <= (leg.least_gap_m(next) + TOUCHING_M).max(small_m).min(widest_m)
    };
    legs.array_windows().all(follows) && !skips_a_piece(legs)
}

/// Whether a gap begins or ends where some other piece does, which must then belong in it.
fn skips_a_piece(legs: &[Leg]) -> bool {
    let is_met = |end_m: Vec2| {
        let ends_m = legs.iter().flat_map(|leg| [leg.from_m, leg.to_m]);
        ends_m.filter(|other_m| (other_m - end_m).norm() <= TOUCHING_M).count() > 1
    };
    let is_long = |leg: &Leg| leg.length_m > TOUCHING_M;
    let gaps = legs.array_windows().filter(|[leg, next]| leg.gap_m(next) > TOUCHING_M);
    let mut gaps = gaps.filter(|[leg, next]| is_long(leg) && is_long(next));
    legs.len() <= MOST_PIECES && gaps.any(|[leg, next]| is_met(leg.to_m) && is_met(next.from_m))
}

/// Overlapping exports repeat a piece, and a two-way road may be drawn once in each direction.
fn drop_copies(legs: &mut Vec<Leg>) {
    let bits = |leg: Leg| -> Vec<[u64; 2]> {
        leg.places().iter().map(|place| [place.lat_deg, place.lon_deg].map(f64::to_bits)).collect()
    };
    let mut seen = BTreeSet::new();
    legs.retain(|&leg| seen.insert(bits(leg).min(bits(leg.reversed()))));
}

/// Planners save a track with the route that it was worked out from.
fn drop_outline(legs: &mut Vec<Leg>) {
    let (routes, tracks): (Vec<Leg>, Vec<Leg>) = legs.iter().partition(|leg| is_planned(leg));
    if let ([route], [first, ..], [.., last]) = (&routes[..], &tracks[..], &tracks[..])
        && share_ends(route, &Leg { to_m: last.to_m, ..*first }, WIDEST_GAP_M)
    {
        let track_points: usize = tracks.iter().map(|leg| leg.piece.places.len()).sum();
        *legs = if route.piece.places.len() > track_points { routes } else { tracks };
    }
}

/// A place where three or more ends meet.
fn fork(legs: &[Leg]) -> Option<LatLon> {
    let long = legs.iter().filter(|leg| leg.length_m > 2.0 * TOUCHING_M);
    let ends: Vec<Leg> = long.flat_map(|&leg| [leg, leg.reversed()]).collect();
    let meeting = |end: &Leg| ends.iter().filter(|other| end.gap_m(other) <= TOUCHING_M).count();
    ends.iter().find(|end| meeting(end) > 2)?.places().pop()
}

/// Joins the nearest ends first. Each chain keeps the direction of its earliest piece.
fn chains<'a>(legs: &[Leg<'a>]) -> Vec<Vec<Leg<'a>>> {
    // An end is the leg that starts from it, so `end ^ 1` is the other end of the same piece.
    let ends: Vec<Leg> = legs.iter().flat_map(|&leg| [leg, leg.reversed()]).collect();
    let mut gaps = Vec::new();
    for (one, end) in ends.iter().enumerate() {
        let each = (0..one).map(|other| ((end.from_m - ends[other].from_m).norm(), other, one));
        gaps.extend(each.filter(|&(gap_m, ..)| gap_m <= WIDEST_GAP_M));
    }
    gaps.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut joined: Vec<Option<usize>> = vec![None; ends.len()];
    let mut far_ends: Vec<usize> = (0..ends.len()).map(|end| end ^ 1).collect();
    for (_, one, other) in gaps {
        if joined[one].is_none() && joined[other].is_none() && far_ends[one] != other {
            (joined[one], joined[other]) = (Some(other), Some(one));
            let (one_far, other_far) = (far_ends[one], far_ends[other]);
            (far_ends[one_far], far_ends[other_far]) = (other_far, one_far);
        }
    }
    let starts = (0..ends.len()).filter(|&end| joined[end].is_none() && end < far_ends[end]);
    let walk = |start| std::iter::successors(Some(start), |end| joined[end ^ 1]);
    starts.map(|start| oriented(walk(start).map(|end| ends[end]).collect())).collect()
}

fn oriented(mut chain: Vec<Leg>) -> Vec<Leg> {
    let earliest = |chain: &[Leg]| (0..chain.len()).min_by_key(|&at| chain[at].index).unwrap_or(0);
    if chain[earliest(&chain)].is_reversed {
        chain = chain.into_iter().rev().map(Leg::reversed).collect();
    }
    let is_ring = chain[chain.len() - 1].gap_m(&chain[0]) <= TOUCHING_M;
    if is_ring {
        let start = earliest(&chain);
        chain.rotate_left(start);
    }
    chain
}

/// From an end of one chain to the nearest end of any other.
fn nearest_gap<'a>(chain: &[Leg<'a>], chains: &[Vec<Leg<'a>>]) -> Option<(f64, LatLon)> {
    let ends = |chain: &[Leg<'a>]| [chain[0].reversed(), chain[chain.len() - 1]];
    let others = chains.iter().filter(|other| other[0].index != chain[0].index);
    let gaps = others
        .flat_map(|other| ends(other))
        .flat_map(|other| ends(chain).map(|end| (end.gap_m(&other.reversed()), end)));
    let (gap_m, end) = gaps.min_by(|one, other| one.0.total_cmp(&other.0))?;
    Some((gap_m, end.places().pop()?))
}

fn driven(legs: &[Leg]) -> Vec<LatLon> {
    let mut places: Vec<LatLon> = Vec::new();
    for leg in legs {
        let next = leg.places();
        // Pieces cut from one line share a point or more.
        let reached = next.iter().position(|place| Some(place) == places.last());
        let reached = reached.filter(|&at| at == 0 || leg.piece.line.kind != Kind::TimedTrack);
        let shared = reached.map(|at| at + 1).filter(|&count| places.ends_with(&next[..count]));
        places.extend(&next[shared.unwrap_or(0)..]);
    }
    places
}

fn spelt(LatLon { lat_deg, lon_deg }: LatLon) -> String {
    format!("{lat_deg:.5}, {lon_deg:.5}")
}

fn refusal(file: &str, pieces: &[Piece], cause: &str, chain: &[Leg]) -> Problem {
    let list = |labels: Vec<&str>| {
        let more = if labels.len() > MOST_PIECES_SHOWN { ",..." } else { "" };
        format!("{}{more}", labels[..labels.len().min(MOST_PIECES_SHOWN)].join(","))
    };
    let all = list(pieces.iter().map(|piece| piece.label.as_str()).collect());
    let stretch = list(chain.iter().map(|leg| leg.piece.label.as_str()).collect());
    let name = &pieces[0].line.name;
    let road = if name.is_empty() { "its lines".into() } else { format!("the pieces of `{name}`") };
    Problem::new(file, format!("{road} do not make one road: {cause}")).suggest(format!(
        "list those to drive, in order, as in \"{file}#{stretch}\"; they are {all}"
    ))
}
