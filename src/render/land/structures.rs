//! The land's buildings, and what carries or covers its roads.

use crate::geo::{Vec2, Vec3};
use crate::render::Quality;
use crate::render::mesh::{Builder, Material};
use crate::render::noise::hash;
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Building, Level, Line, Polygon, SHOULDER_M, TUNNEL_HEIGHT_M};

pub const STAND_M: f64 = 512.0;

const STOREY_M: f64 = 3.0;
/// Each has one window.
const BAY_M: f64 = 2.8;
const WALLS: [[f32; 3]; 4] =
    [[0.8, 0.76, 0.68], [0.72, 0.68, 0.62], [0.84, 0.82, 0.78], [0.62, 0.57, 0.5]];
const ROOFS: [[f32; 3]; 4] =
    [[0.56, 0.33, 0.25], [0.36, 0.36, 0.38], [0.48, 0.36, 0.3], [0.5, 0.5, 0.5]];
const CONCRETE: Material = Material::matte([0.6, 0.59, 0.56]).heat(0.25);
const EARTH: Material = Material::matte([0.42, 0.43, 0.29]).heat(0.1);
const DARKNESS: Material = Material::matte([0.06; 3]).heat(0.0);

/// Each thing belongs to the stand that holds its middle.
pub fn raise(terrain: &Terrain, quality: Quality, stand: Bounds) -> Builder {
    let (land, mut builder) = (terrain.land(), Builder::default());
    for number in land.buildings_in(stand) {
        if stand.holds(land.building(number).outline.bounds.centre_m()) {
            house(&mut builder, terrain, quality, land.building(number));
        }
    }
    for line in land.features().roads().filter(|it| it.bounds.meets(&stand)) {
        let legs_m = line.points_m.array_windows().filter(|[from_m, _]| stand.holds(from_m.xy()));
        legs_m.for_each(|leg_m| works(&mut builder, terrain, line, *leg_m));
    }
    builder
}

fn house(
    builder: &mut Builder,
    terrain: &Terrain,
    quality: Quality,
    Building { outline, roof_m, .. }: &Building,
) {
    let corner = outline.bounds.low_m.map(|it| it as i32);
    let [walls, roof] = [(WALLS, 1), (ROOFS, 2)].map(|(all, salt)| {
        let shade = 0.85 + 0.2 * hash(corner.x, corner.y, salt + 2);
        let colour = all[(hash(corner.x, corner.y, salt) * 4.0) as usize].map(|it| it * shade);
        Material::matte(colour).heat(0.2 * salt as f32)
    });
    let floor_m = terrain.height_m(outline.bounds.centre_m());
    let eaves_m =
        pitch(builder, [walls, roof], outline, [floor_m, *roof_m], quality != Quality::Low);
    let top_m = eaves_m.unwrap_or(*roof_m);
    let storeys = ((top_m - floor_m) / STOREY_M).round().max(1.0);
    // Each house has its own windows lit.
    let mut first_bay = f64::from(hash(corner.x, corner.y, 5) * 500.0).floor();
    for [from_m, to_m] in outline.edges_m() {
        let aside_m = Vec2::new(to_m.y - from_m.y, from_m.x - to_m.x).cap_magnitude(0.05);
        let middle_m = from_m.lerp(&to_m, 0.5);
        let inside_m =
            middle_m + if outline.holds(middle_m + aside_m) { aside_m } else { -aside_m };
        // Distant ground is drawn coarsely, and may dip.
        let foot_m = |at_m: Vec2| terrain.on_ground(at_m) - Vec3::z() * 3.0;
        let corners_m = [foot_m(from_m), foot_m(to_m), to_m.push(top_m), from_m.push(top_m)];
        let bays = ((to_m - from_m).norm() / BAY_M).floor();
        builder.mapped_face(walls.windowed(), &corners_m, inside_m.push(top_m), |at_m| {
            let along = (at_m.xy() - from_m).norm() / (to_m - from_m).norm().max(0.01);
            [first_bay + bays * along, storeys * (at_m.z - floor_m) / (top_m - floor_m).max(1.0)]
        });
        first_bay += bays;
    }
    if eaves_m.is_some() {
        return;
    }
    let rings = Vec::from_iter(outline.rings_m.iter().map(|ring_m| Polygon::new([ring_m.clone()])));
    let is_in = |inner: &Polygon, outer: &Polygon| {
        inner != outer && inner.rings_m[0].first().is_some_and(|it| outer.holds(*it))
    };
    for outer in rings.iter().filter(|it| !rings.iter().any(|other| is_in(it, other))) {
        let (mut points_m, mut holes, mut corners) =
            (outer.rings_m[0].clone(), Vec::new(), Vec::<u32>::new());
        for courtyard in rings.iter().filter(|it| is_in(it, outer)) {
            holes.push(points_m.len() as u32);
            points_m.extend(&courtyard.rings_m[0]);
        }
        earcut::Earcut::new().earcut(points_m.iter().map(|it| [it.x, it.y]), &holes, &mut corners);
        for three in corners.as_chunks::<3>().0 {
            let three_m = three.map(|it| points_m[it as usize].push(*roof_m));
            builder.face(roof, &three_m, three_m[0] - Vec3::z());
        }
    }
}

/// Puts a ridge on a small building with four corners, and returns the height of its eaves. On
/// average it is as high as the flat roof that the sensors know.
fn pitch(
    builder: &mut Builder,
    [walls, roof]: [Material; 2],
    outline: &Polygon,
    [floor_m, roof_m]: [f64; 2],
    has_chimney: bool,
) -> Option<f64> {
    let mut edges_m = Vec::from_iter(outline.edges_m().filter(|[from_m, to_m]| from_m != to_m));
    let length_m = |[from_m, to_m]: &[Vec2; 2]| (to_m - from_m).norm();
    if edges_m.len() != 4 || roof_m - floor_m > 20.0 {
        return None;
    } else if length_m(&edges_m[0]) < length_m(&edges_m[1]) {
        edges_m.rotate_left(1);
    }
    let span_m = Some(length_m(&edges_m[1])).filter(|span_m| *span_m < 22.0)?;
    let rise_m = (0.3 * span_m).min(0.5 * (roof_m - floor_m));
    let eaves_m = roof_m - rise_m / 2.0;
    let ridge_m =
        [1, 3].map(|end| edges_m[end][0].lerp(&edges_m[end][1], 0.5).push(eaves_m + rise_m));
    let inside_m = ridge_m[0].lerp(&ridge_m[1], 0.5) - Vec3::z() * rise_m;
    let along = (ridge_m[0] - ridge_m[1]).try_normalize(1e-6)?;
    for (side, [near_m, far_m], way) in [(0, ridge_m, along), (2, [ridge_m[1], ridge_m[0]], -along)]
    {
        let [from_m, to_m] = edges_m[side].map(|at_m| at_m.push(eaves_m));
        let overhang_m = (to_m - near_m).normalize() * 0.5;
        let corners_m = [
            from_m + overhang_m - way * 0.3,
            to_m + overhang_m + way * 0.3,
            near_m + way * 0.3,
            far_m - way * 0.3,
        ];
        builder.mapped_face(roof.tiled(), &corners_m, inside_m, |at_m| {
            [(at_m - near_m).dot(&way), (at_m - near_m).cross(&way).norm()]
        });
        builder.face(walls, &[to_m, edges_m[side + 1][1].push(eaves_m), near_m], inside_m);
    }
    if has_chimney {
        let [x_m, y_m, z_m]: [f64; 3] = ridge_m[0].lerp(&ridge_m[1], 0.25).into();
        builder.block(
            walls.heat(0.6),
            [x_m - 0.35, x_m + 0.35],
            [y_m - 0.35, y_m + 0.35],
            [z_m - 0.6, z_m + 0.8],
        );
    }
    Some(eaves_m)
}

/// An embankment, a span with its pier, or the part of a tunnel that stands out of the ground.
fn works(builder: &mut Builder, terrain: &Terrain, line: &Line, leg_m: [Vec3; 2]) {
    let way = (leg_m[1] - leg_m[0]).xy().normalize();
    let (right, half_m) = (Vec3::new(way.y, -way.x, 0.0), line.width_m / 2.0);
    let over_m = leg_m.map(|at_m| at_m.z - terrain.height_m(at_m.xy()));
    let mut beam = |material, ends_m: [Vec3; 2], half_m: f64, [low_m, high_m]: [f64; 2]| {
        let section = [(-half_m, low_m), (half_m, low_m), (half_m, high_m), (-half_m, high_m)];
        let ring = |end_m: Vec3| {
            section.map(|(aside, up)| (end_m + right * aside + Vec3::z() * up).into())
        };
        builder.faceted::<[[f64; 3]; 4]>(material, &ends_m.map(ring));
    };
    match (line.level, over_m[0].max(over_m[1])) {
        (Level::Bridge, _) => {
            beam(CONCRETE, leg_m, half_m + 1.5, [-1.4, -0.15]);
            let pier_m = [leg_m[0], leg_m[0] + way.push(0.0) * 2.0];
            beam(CONCRETE, pier_m, half_m, [-over_m[0].max(0.0) - 3.0, -1.4]);
        }
        (Level::Tunnel, over_m) if over_m > -TUNNEL_HEIGHT_M => {
            beam(CONCRETE, leg_m, half_m + 1.5, [-over_m.max(0.0) - 1.0, TUNNEL_HEIGHT_M + 0.5]);
            let out_m = way.push(0.0) * 0.3;
            beam(
                DARKNESS,
                [leg_m[0] - out_m, leg_m[1] + out_m],
                half_m,
                [0.0, TUNNEL_HEIGHT_M - 0.3],
            );
        }
        (Level::Ground, 1.0..) => {
            for side in [-1.0, 1.0] {
                let top_m = leg_m.map(|at_m| at_m + right * side * half_m - Vec3::z() * 0.1);
                let toe_m = [0, 1].map(|end| {
                    terrain.on_ground((top_m[end] + right * side * (SHOULDER_M + over_m[end])).xy())
                });
                builder.face(
                    EARTH,
                    &[top_m[0], top_m[1], toe_m[1], toe_m[0]],
                    leg_m[0] - Vec3::z() * 9.0,
                );
            }
        }
        (Level::Ground | Level::Tunnel, _) => {}
    }
}
