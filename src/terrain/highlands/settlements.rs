//! The island's town and villages: streets off the road, and houses along them.

use super::country::lay;
use super::noise::white;
use crate::geo::Vec2;
use crate::terrain::Terrain;
use crate::terrain::land::{
    Bounds, Building, Features, Line, LineKind, Polygon, Sanctuary, Settlement, Size, rounded_m,
};

const STEMS: [&str; 8] = ["Ald", "Bram", "Cal", "Dun", "Elm", "Fen", "Gar", "Hol"];
const ENDINGS: [&str; 7] = ["mouth", "wick", "stead", "combe", "thorpe", "by", "dale"];
const BLOCK_M: f64 = 100.0;
const PLOT_M: f64 = 23.0;

/// `centre_m` is a point of a road.
pub fn found(terrain: &Terrain, land: &mut Features, number: u32, size: Size, centre_m: Vec2) {
    let (centre_m, index) = (centre_m.map(rounded_m), number as usize);
    let name = format!("{}{}", STEMS[index % STEMS.len()], ENDINGS[index % ENDINGS.len()]);
    let radius_m =
        if size == Size::Town { 420.0 } else { 130.0 + 110.0 * f64::from(white(number, 61)) };
    lay_streets(terrain, land, size, centre_m, radius_m);
    let round = Bounds::round(centre_m, radius_m + PLOT_M);
    let near = Vec::from_iter(land.lines.iter().filter(|it| it.bounds.meets(&round)));
    let legs = near.iter().flat_map(|line| line.legs_m().map(move |leg_m| (*line, leg_m)));
    let legs = Vec::from_iter(legs.filter(|it| Bounds::of(it.1).meets(&round)));
    let mut outlines: Vec<(Polygon, f64)> = Vec::new();
    let frontages = legs.iter().filter(|it| it.0.kind.is_road()).flat_map(|(_, [from_m, to_m])| {
        let plots = ((to_m - from_m).norm() / PLOT_M).round().max(1.0);
        let middles_m =
            (0..plots as u32).map(move |it| from_m.lerp(to_m, (f64::from(it) + 0.5) / plots));
        middles_m.flat_map(move |at_m| {
            [1.0, -1.0].map(|side| (at_m, (to_m - from_m).normalize() * side))
        })
    });
    for (plot, (at_m, along)) in (0..).zip(frontages) {
        let luck = |salt| f64::from(white(number << 16 | plot, salt));
        let outward = (at_m - centre_m).norm() / radius_m;
        let sides_m = [9.0 + 8.0 * luck(62), 7.0 + 4.0 * luck(63)];
        let middle_m = at_m + Vec2::new(along.y, -along.x) * (13.0 + 6.0 * luck(64));
        let outline = Polygon::rectangle(middle_m, along, sides_m);
        let plot_bounds = outline.bounds.grown(8.0);
        let is_in_the_way = |(line, leg_m): &(&Line, [Vec2; 2])| {
            Bounds::of(*leg_m).meets(&plot_bounds)
                && outline.gap_m(*leg_m) < line.width_m / 2.0 + 3.2
        };
        if outward < 0.55 + 0.5 * luck(65)
            && terrain.height_m(middle_m) > 1.0
            && !outlines.iter().any(|it| it.0.bounds.meets(&outline.bounds))
            && !legs.iter().any(is_in_the_way)
        {
            let storeys = if size == Size::Town { 4.0 * (1.0 - outward).max(0.3) } else { 1.0 };
            outlines.push((outline, 5.0 + 3.0 * storeys * luck(66)));
        }
    }
    outlines.sort_by_key(|it| (it.0.bounds.centre_m() - centre_m).norm() as u32);
    let public = [(0, "church", 16.0), (60, "school", 8.0), (160, "hospital", 14.0)];
    for (rank, (outline, height_m)) in outlines.into_iter().enumerate() {
        let own = public.iter().find(|it| it.0 == rank);
        let (name, height_m) =
            own.map_or((String::new(), height_m), |it| (format!("{name} {}", it.1), it.2));
        land.sanctuaries.extend(own.map(|_| Sanctuary::round((&name).into(), outline.bounds)));
        land.buildings.push(Building::home(terrain, name.into(), outline, height_m));
    }
    land.settlements.push(Settlement { name: name.into(), size, centre_m });
}

/// A village has one street across its road, and a town a grid of them.
fn lay_streets(terrain: &Terrain, land: &mut Features, size: Size, centre_m: Vec2, radius_m: f64) {
    let leg_m = land.roads().flat_map(|it| it.legs_m()).find(|leg_m| leg_m.contains(&centre_m));
    let along = leg_m.map_or(Vec2::x(), |[from_m, to_m]| (to_m - from_m).normalize());
    let (across, blocks) = (Vec2::new(along.y, -along.x), (radius_m / BLOCK_M) as i32);
    let mut street = |way: Vec2, aside: Vec2, offset: i32, reach: i32| {
        let corner_m =
            |at: i32| centre_m + (way * f64::from(at) + aside * f64::from(offset)) * BLOCK_M;
        let line_m = Vec::from_iter((-reach..=reach).map(corner_m));
        lay(terrain, land, LineKind::Street, &line_m);
    };
    street(across, along, 0, blocks);
    for offset in (1..blocks).filter(|_| size == Size::Town).flat_map(|it| [it, -it]) {
        let reach = blocks - offset.abs() / 2 - 1;
        street(across, along, offset, reach);
        street(along, across, offset, reach);
    }
}
