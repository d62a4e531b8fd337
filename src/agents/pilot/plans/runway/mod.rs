//! Taking off and landing. With no tower, each pilot finds its turn from where the others are.

mod circuit;
mod final_approach;
mod take_off;
mod taxi;

use serde::Serialize;

pub use self::take_off::{has_departed, take_off};
use self::taxi::Stand;
use super::{Context, hold};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::wishes::Wishes;
use crate::geo::math::atan2;
use crate::geo::{Vec3, wrap_pi};
use crate::seat::{AirfieldBrief, Fix, Lane, LateralHold, Runway};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Landing {
    #[default]
    Away,
    /// With the length of this lap's legs.
    Circuit {
        leg_m: f64,
    },
    Final,
    GoingRound,
    Down {
        stand: Option<Stand>,
    },
}

/// A runway as one pilot sees it now.
#[derive(Clone, Copy)]
struct Field<'a> {
    view: &'a PilotView<'a>,
    runway: &'a Runway,
    brief: &'a AirfieldBrief,
    own: Place,
}

/// Where an aircraft is, measured from a runway's threshold, and how it moves.
#[derive(Clone, Copy)]
struct Place {
    along_m: f64,
    right_m: f64,
    height_m: f64,
    /// Along the runway, to its right and upward.
    velocity_mps: Vec3,
}

impl Place {
    fn of(fix: &Fix, time_s: f64, runway: &Runway) -> Self {
        let offset_m = runway.resolve(fix.position_at(time_s) - runway.threshold_m);
        let velocity_mps = runway.resolve(fix.velocity_mps);
        Self { along_m: offset_m.x, right_m: offset_m.y, height_m: offset_m.z, velocity_mps }
    }

    /// Its track, to the right of the runway's heading.
    fn track_rad(&self) -> f64 {
        atan2(self.velocity_mps.y, self.velocity_mps.x)
    }

    fn ground_mps(&self) -> f64 {
        self.velocity_mps.xy().norm()
    }
}

impl<'a> Field<'a> {
    fn new(view: &'a PilotView<'a>, runway: &'a Runway, brief: &'a AirfieldBrief) -> Self {
        Self { view, runway, brief, own: Place::of(&view.percept.own_fix(), view.time_s, runway) }
    }

    fn others(&self) -> impl Iterator<Item = Place> {
        self.view.traffic().map(|fix| Place::of(fix, self.view.time_s, self.runway))
    }

    fn others_on_the_ground(&self) -> impl Iterator<Item = Place> {
        let conduct = &self.view.conduct.runway;
        // A reported height is rough, but nothing flies at a walking pace.
        self.others().filter(|other| {
            other.height_m.abs() < conduct.grounded_m || other.ground_mps() < conduct.turning_mps
        })
    }

    fn others_on(&self, lane: Lane) -> impl Iterator<Item = Place> {
        self.others_on_the_ground().filter(move |other| {
            let point_m = self.runway.point_m(other.along_m, other.right_m).xy();
            lane.distance_m(point_m) < self.view.conduct.runway.occupied_m
        })
    }

    fn is_any_in_use(&self, lanes: &[Lane]) -> bool {
        lanes.iter().any(|lane| self.others_on(*lane).next().is_some())
    }

    /// Steers back to the centre line over about `over_m`.
    fn centring(&self, over_m: f64, max_bank_rad: f64) -> Option<LateralHold> {
        let most_rad = self.view.conduct.runway.steepest_intercept_rad;
        let turn_rad = atan2(self.own.right_m, over_m).clamp(-most_rad, most_rad);
        Some(LateralHold::Track { track_rad: self.runway.heading_rad - turn_rad, max_bank_rad })
    }

    fn off_heading_rad(&self) -> f64 {
        wrap_pi(self.view.cockpit.flight.heading_rad - self.runway.heading_rad).abs()
    }

    /// The velocity of the air, along the runway and to its right.
    fn wind_mps(&self) -> Vec3 {
        self.runway.resolve(self.view.percept.brief.weather.wind_mps)
    }

    /// Calibrated speed for each unit of true speed, here.
    fn calibration(&self) -> f64 {
        let flight = &self.view.cockpit.flight;
        flight.calibrated_mps.max(1.0) / flight.true_airspeed_mps.max(1.0)
    }

    /// What the airspeed would be with no gusts.
    fn steady_mps(&self) -> f64 {
        (self.own.velocity_mps - self.wind_mps()).norm() * self.calibration()
    }

    /// How long it could stay in the circuit.
    fn endurance_s(&self) -> f64 {
        self.view.cockpit.flight.fuel_kg / self.brief.approach.flow_kg_s
    }

    fn approach_s(&self) -> f64 {
        self.brief.approach.duration_s(self.view.percept.brief.weather.wind_mps)
    }

    /// It has too little fuel to go round and try again.
    fn is_on_its_last_try(&self) -> bool {
        self.endurance_s() < self.view.conduct.fuel.last_try_factor * self.approach_s()
    }
}

impl Landing {
    /// Whether it must go on with the landing, whatever else it would rather do: on the ground or
    /// near it, and in the circuit, since a threat that covers the airfield would keep it up until dry.
    pub fn is_binding(&self, view: &PilotView) -> bool {
        match self {
            Self::Away => must_press_on(view) && !view.is_under_fire(),
            Self::Circuit { .. } => {
                view.cockpit.kneeboard.left_because.is_some() && !view.is_under_fire()
            }
            Self::Final | Self::GoingRound | Self::Down { .. } => true,
        }
    }
}

/// No way home round the threats has turned up, or there is no fuel to look for one.
fn must_press_on(view: &PilotView) -> bool {
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.fuel);
    view.brief.runway.is_some()
        && kneeboard.left_because.is_some()
        && (view.time_s - kneeboard.phase_since_s > conduct.detour_s
            || view.cockpit.flight.fuel_kg < view.percept.fuel_needed_kg(conduct.spare_s))
}

pub fn land(context: &Context, runway: &Runway, landing: &mut Landing) -> Wishes {
    let view = &context.view;
    let Some(brief) = &view.brief.airfield else { return context.flying(hold(context, 0.0)) };
    let field = Field::new(view, runway, brief);
    let go_around = brief.approach.go_around;
    let height_m = view.cockpit.height_above_ground_m;
    *landing = match *landing {
        Landing::GoingRound if field.has_climbed(go_around) => Landing::Away,
        // The wheels may touch as it goes round.
        Landing::GoingRound if field.own.ground_mps() > view.conduct.runway.taxi_below_mps => {
            *landing
        }
        Landing::Down { .. } if height_m > view.conduct.go_around.bounce_m => Landing::GoingRound,
        Landing::Down { .. } => *landing,
        _ if view.cockpit.flight.on_ground => Landing::Down { stand: None },
        Landing::Final if field.must_go_round() => Landing::GoingRound,
        Landing::Away | Landing::Circuit { .. } if field.may_begin_the_approach() => Landing::Final,
        Landing::Away | Landing::Circuit { .. } | Landing::Final | Landing::GoingRound => *landing,
    };
    match landing {
        Landing::Away | Landing::Circuit { .. } => field.join(landing),
        Landing::Final => field.glide(),
        Landing::GoingRound => field.climb(go_around),
        Landing::Down { stand } => field.roll_out(stand),
    }
}
