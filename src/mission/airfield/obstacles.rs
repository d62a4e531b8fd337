//! The ground units and routes near an airfield.

use super::user::User;
use crate::geo::Vec2;
use crate::mission::key::Key;
use crate::mission::setup::Actor;
use crate::seat::{Lane, Runway};
use crate::terrain::gap_m;

/// Nothing that an aircraft does on its wheels takes it this far from its runway.
const REACH_M: f64 = 2_000.0;

struct Obstacle<'a> {
    actor: &'a Actor,
    /// A leg of its route, or its position twice.
    line_m: [Vec2; 2],
}

pub struct Obstacles<'a> {
    root: &'a Key<'a>,
    all: Vec<Obstacle<'a>>,
}

impl<'a> Obstacles<'a> {
    pub(super) fn near(root: &'a Key<'a>, actors: &'a [Actor], users: &[&User]) -> Self {
        let mut all = Vec::new();
        for members in actors.chunk_by(|one, next| one.brief.unit.group == next.brief.unit.group) {
            if members[0].stands_on_the_ground() {
                let standing =
                    |actor: &'a Actor| Obstacle { actor, line_m: [actor.position_m.xy(); 2] };
                let driving = |line_m| Obstacle { actor: &members[0], line_m };
                let legs = members[0].legs_m().into_iter().map(driving);
                let is_near = |obstacle: &Obstacle| {
                    users.iter().any(|user| obstacle.is_within(&user.runway.centre_line(), REACH_M))
                };
                all.extend(legs.chain(members.iter().map(standing)).filter(is_near));
            }
        }
        Self { root, all }
    }

    pub fn leave_clear(&self, lane: &Lane, clear_m: f64) -> bool {
        !self.all.iter().any(|obstacle| obstacle.is_within(lane, clear_m))
    }

    pub fn check_runway(&self, runway: &Runway, clear_m: f64) -> Option<()> {
        let line = runway.centre_line();
        let Some(obstacle) = self.all.iter().find(|it| it.is_within(&line, clear_m)) else {
            return Some(());
        };
        let (brief, key, name) =
            (&obstacle.actor.brief, obstacle.actor.key(self.root), &runway.name);
        let clear_m = (clear_m + obstacle.radius_m()).ceil();
        let help = format!("keep it {clear_m} m or more from the centre line and the ends");
        if obstacle.line_m[0] == obstacle.line_m[1] {
            let message = format!("{} stands on the runway {name}", brief.callsign);
            key.child("at").refuse(message, help)
        } else {
            let message = format!("{}'s route crosses the runway {name}", brief.unit.group);
            key.child("route").refuse(message, help)
        }
    }
}

impl Obstacle<'_> {
    fn radius_m(&self) -> f64 {
        let [length_m, width_m, _] = self.actor.model.size_m;
        length_m.max(width_m) / 2.0
    }

    fn is_within(&self, lane: &Lane, clear_m: f64) -> bool {
        let gap_m = if self.line_m[0] == self.line_m[1] {
            lane.distance_m(self.line_m[0])
        } else {
            gap_m([lane.from_m, lane.to_m], self.line_m)
        };
        gap_m < clear_m + self.radius_m()
    }
}
