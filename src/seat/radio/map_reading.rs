//! What a JTAC's map offers for a talk-on.

use std::f64::consts::PI;

use super::LandmarkKind;
use crate::geo::{Vec3, bearing_rad, compass_point};
use crate::seat::Percept;
use crate::terrain::land::{Line, LineKind, Mark, MarkKind, nearest_on_m};

/// A landmark, before it is placed for the listener.
pub struct Sight {
    pub kind: LandmarkKind,
    pub name: String,
    pub position_m: Vec3,
}

impl Percept<'_> {
    /// A river, or else a main road.
    pub(super) fn mapped_line(&self, target_m: Vec3) -> Option<Sight> {
        let (terrain, reach_m) = (&self.brief.terrain, self.brief.conduct.jtac.talk_on.line_m);
        let kinds =
            [(LineKind::River, LandmarkKind::River), (LineKind::MainRoad, LandmarkKind::Road)];
        kinds.into_iter().find_map(|(wanted, kind)| {
            let (line, leg_m) =
                terrain.land().nearest_line(target_m.xy(), reach_m, |it| it.kind == wanted)?;
            let along_rad = bearing_rad(line.points_m.last()? - line.points_m.first()?) % PI;
            let [from, to] = [0.0, PI].map(|turn_rad| compass_point(along_rad + turn_rad));
            let position_m = terrain.on_ground(nearest_on_m(leg_m, target_m.xy()));
            Some(Sight {
                kind,
                name: format!("{} that runs {from} to {to}", title(line)),
                position_m,
            })
        })
    }

    /// The best mark of each kind and the nearest edge of a settlement. Each comes with how much
    /// further off it may as well be, for all that looks like it.
    pub(super) fn mapped_sights(&self, target_m: Vec3) -> Vec<(Sight, f64)> {
        let (land, conduct) = (self.brief.terrain.land(), &self.brief.conduct.jtac.talk_on);
        let doubt_m =
            |mark: &Mark| conduct.doubt_m * land.look_alikes(mark, conduct.alike_m) as f64;
        let apart_m = |mark: &Mark| (mark.at_m - target_m).xy().norm();
        let near = land.marks_near(target_m.xy(), conduct.reach_m);
        let marks = [MarkKind::Bridge, MarkKind::TunnelMouth, MarkKind::Junction].map(|kind| {
            let alike = near.clone().filter(|it| it.kind == kind);
            let mark = alike.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)))?;
            Some((self.sight_of(mark), doubt_m(mark)))
        });
        marks
            .into_iter()
            .flatten()
            .chain(self.settlement_edge(target_m).map(|it| (it, 0.0)))
            .collect()
    }

    fn sight_of(&self, mark: &Mark) -> Sight {
        let (land, at_m) = (self.brief.terrain.land(), mark.at_m.xy());
        let river = land.nearest_line(at_m, 40.0, |it| !it.kind.is_road() && !it.name.is_empty());
        let (kind, name) = match (mark.kind, &mark.names[..], river) {
            (MarkKind::Bridge, _, Some((river, _))) => {
                (LandmarkKind::Bridge, format!("the bridge over {}", title(river)))
            }
            (MarkKind::Bridge, [road], _) => (LandmarkKind::Bridge, format!("the {road} bridge")),
            (MarkKind::Bridge, ..) => (LandmarkKind::Bridge, "the bridge".into()),
            (MarkKind::TunnelMouth, [road], _) => {
                (LandmarkKind::TunnelMouth, format!("the tunnel mouth on the {road}"))
            }
            (MarkKind::TunnelMouth, ..) => (LandmarkKind::TunnelMouth, "the tunnel mouth".into()),
            (MarkKind::Junction, [one, other], _) => {
                (LandmarkKind::Junction, format!("the junction of the {one} and the {other}"))
            }
            (MarkKind::Junction, [road], _) => {
                (LandmarkKind::Junction, format!("the junction on the {road}"))
            }
            (MarkKind::Junction, ..) => (LandmarkKind::Junction, "the junction".into()),
        };
        let at = land.settlement_at(at_m).map(|it| format!(" at {}", it.name)).unwrap_or_default();
        Sight { kind, name: name + &at, position_m: mark.at_m }
    }

    fn settlement_edge(&self, target_m: Vec3) -> Option<Sight> {
        let (land, conduct) = (self.brief.terrain.land(), &self.brief.conduct.jtac.talk_on);
        let (nearest, _) =
            land.nearest_building([target_m.xy(); 2], conduct.reach_m, |_, _| true)?;
        let building = land.building(nearest);
        let edge_m = building.outline.bounds.centre_m();
        let settlement = land.settlement_at(edge_m)?;
        let (out_m, name, size) = (edge_m - settlement.centre_m, &settlement.name, settlement.size);
        let part = match out_m.norm() < conduct.same_m / 2.0 {
            true => "middle".into(),
            false => format!("{} edge", compass_point(bearing_rad(out_m.push(0.0)))),
        };
        let name = format!("the {part} of the {size} of {name}");
        Some(Sight {
            kind: LandmarkKind::Settlement,
            name,
            position_m: edge_m.push(building.roof_m),
        })
    }
}

fn title(line: &Line) -> String {
    let what = if line.kind.is_road() { "road" } else { "river" };
    if line.name.is_empty() { format!("the {what}") } else { format!("the {} {what}", line.name) }
}
