//! The stick, throttle, levers and autopilot.

use std::collections::BTreeMap;

use super::routing::{AutopilotAction, LeverAction, Route};
use super::{Action, Intent, Role};
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::{Vec2, bearing_rad, horizontal_m, wrap_pi};
use crate::seat::{
    Axis, Cockpit, Command, FlightData, FlirCommand, Holds, LateralHold, Levers, Percept,
    VerticalHold,
};

const THROTTLE_PER_S: f64 = 0.35;
const TRIM_PER_S: f64 = 0.05;
const MOST_TRIM: f64 = 0.3;
/// A lever takes over when it comes this near the setting in force.
const PICK_UP: f64 = 0.02;
const MAX_BANK_RAD: f64 = 55f64.to_radians();
/// An orbit leaves this much beyond the bomb's own range, so that a run can start from it.
const ORBIT_MARGIN_M: f64 = 7500.0;
/// Nearer than this, the bearing to the target swings too fast to follow.
const STEER_UNTIL_M: f64 = 2000.0;

#[derive(Default)]
pub struct Flying {
    /// Where each device's lever was when it last moved.
    levers: BTreeMap<String, f64>,
    /// The last setting sent and when, which the percept does not show until time has moved on.
    throttle: Option<(f64, f64)>,
    /// A key stops at the detent, and must be pressed afresh to go past.
    may_light: bool,
    steering: bool,
    braking: f64,
    /// Right and back, as a share of the stick's travel.
    pub trim: Vec2,
}

impl Flying {
    /// What the springs would centre.
    pub fn standing(&mut self, intent: &Intent, cockpit: &Cockpit, slewing: bool) -> Vec<Command> {
        self.trim = self.trimmed(intent);
        let axis = |role, offset: f64| Axis::clamped(intent.axis(role) + offset);
        let slew = |role| if slewing { axis(role, 0.0) } else { Axis::default() };
        // The flight model has one brake, so the difference between the toes steers.
        let toes = intent.axis(Role::RightBrake) - intent.axis(Role::LeftBrake);
        vec![
            Command::Stick {
                pitch: axis(Role::Pitch, self.trim.y),
                roll: axis(Role::Roll, self.trim.x),
            },
            Command::Pedals(axis(
                Role::Rudder,
                if cockpit.flight.on_ground { 0.5 * toes } else { 0.0 },
            )),
            Command::Flir(FlirCommand::Slew {
                right: slew(Role::SlewRight),
                up: slew(Role::SlewUp),
            }),
        ]
    }

    /// The autopilot centres it, since a stick that is off centre would drop the holds.
    fn trimmed(&self, intent: &Intent) -> Vec2 {
        let centres =
            |it: &Action| *it == Action::TrimCentre || matches!(it.route(), Route::Autopilot(_));
        let way = Vec2::new(
            intent.between(Action::TrimLeft, Action::TrimRight),
            intent.between(Action::TrimDown, Action::TrimUp),
        );
        match intent.pressed.iter().any(centres) {
            true => Vec2::zeros(),
            false => (self.trim + way * TRIM_PER_S * intent.elapsed_s)
                .map(|it| it.clamp(-MOST_TRIM, MOST_TRIM)),
        }
    }

    /// Forgets all but where the levers are.
    pub fn rest(&mut self, intent: &Intent) {
        *self = Self::default();
        self.levers = intent.levers.iter().map(|(name, _, lever)| (name.clone(), *lever)).collect();
    }

    pub fn commands(
        &mut self,
        intent: &Intent,
        percept: &Percept,
        cockpit: &Cockpit,
        commands: &mut Vec<Command>,
    ) {
        if let Some(setting) = self.throttle(intent, percept, cockpit) {
            self.throttle = Some((percept.time_s, setting));
            commands.push(Command::Throttle(Axis::clamped(setting)));
        }
        commands.extend(self.secondary(intent, cockpit.flight.levers).map(Command::Levers));
        commands.extend(self.autopilot(intent, percept, cockpit).map(Command::Autopilot));
    }

    fn throttle(&mut self, intent: &Intent, percept: &Percept, cockpit: &Cockpit) -> Option<f64> {
        let detent = percept.brief.pilot()?.envelope.afterburner_from;
        let unseen = self.throttle.filter(|(sent_s, _)| *sent_s == percept.time_s);
        let in_force = unseen.map_or(cockpit.flight.throttle, |(_, setting)| setting);
        // A lever's jitter must not knock out the speed hold.
        let least_move = if cockpit.flight.holds.calibrated_mps.is_some() { 0.03 } else { 0.001 };
        let mut wanted = None;
        self.levers.retain(|name, _| intent.levers.iter().any(|lever| lever.0 == *name));
        for (name, binding, lever) in &intent.levers {
            let was = self.levers.entry(name.clone()).or_insert(*lever);
            if (*lever - *was).abs() >= least_move {
                let [from, to] = [*was, *lever].map(|at| binding.throttle(at, detent));
                if (from.min(to) - PICK_UP..=from.max(to) + PICK_UP).contains(&in_force) {
                    wanted = Some(to);
                }
                *was = *lever;
            }
        }
        if intent.pressed.contains(&Action::ThrottleUp) {
            self.may_light = in_force > detent - 0.005;
        }
        let way = intent.between(Action::ThrottleDown, Action::ThrottleUp);
        let most = if self.may_light || way < 0.0 { 1.0 } else { detent };
        let by_key = (in_force + way * THROTTLE_PER_S * intent.elapsed_s).clamp(0.0, most);
        wanted.or((way != 0.0).then_some(by_key))
    }

    fn secondary(&mut self, intent: &Intent, set: Levers) -> Option<Levers> {
        let mut levers = set;
        for action in &intent.pressed {
            let Route::Lever(action) = action.route() else { continue };
            match action {
                LeverAction::Gear => levers.gear_down = !levers.gear_down,
                LeverAction::Flaps if levers.flaps > 0.75 => levers.flaps = 0.0,
                LeverAction::Flaps => levers.flaps = if levers.flaps < 0.25 { 0.5 } else { 1.0 },
                LeverAction::SpeedBrake => levers.speed_brake = f64::from(levers.speed_brake < 0.5),
                LeverAction::GearUp => levers.gear_down = false,
                LeverAction::GearDown => levers.gear_down = true,
                LeverAction::FlapsUp => levers.flaps = 0.0,
                LeverAction::FlapsHalf => levers.flaps = 0.5,
                LeverAction::FlapsFull => levers.flaps = 1.0,
                LeverAction::SpeedBrakeIn => levers.speed_brake = 0.0,
                LeverAction::SpeedBrakeOut => levers.speed_brake = 1.0,
            }
        }
        // Brakes that the agent left on stay on until the pedal has been touched.
        let braking = intent.braking();
        if std::mem::replace(&mut self.braking, braking) != braking {
            levers.wheel_brakes = braking;
        }
        (levers != set).then_some(levers)
    }

    fn autopilot(
        &mut self,
        intent: &Intent,
        percept: &Percept,
        cockpit: &Cockpit,
    ) -> Option<Holds> {
        let flight = &cockpit.flight;
        let target_m = steering_point_m(percept, cockpit)?;
        let to_target_m = target_m.push(0.0) - flight.position_m;
        let course = |track_rad| Some(LateralHold::Track { track_rad, max_bank_rad: MAX_BANK_RAD });
        let level = Some(VerticalHold::Altitude { altitude_m: flight.position_m.z });
        let height =
            flight.holds.altitude_m().map(|altitude_m| VerticalHold::Altitude { altitude_m });
        let mut holds = flight.holds;
        self.steering &= intent.axis(Role::Roll) == 0.0 && intent.axis(Role::Pitch) == 0.0;
        if let (true, Some(LateralHold::Track { track_rad, .. })) = (self.steering, holds.lateral) {
            let off_rad = wrap_pi(bearing_rad(to_target_m) - track_rad);
            if to_target_m.xy().norm() < STEER_UNTIL_M {
                self.steering = off_rad.abs() > 1.0;
            } else if off_rad.abs() > 0.003 {
                holds.lateral = course(bearing_rad(to_target_m));
            }
        }
        for &action in &intent.pressed {
            let Route::Autopilot(action) = action.route() else { continue };
            (holds.lateral, holds.vertical) = match action {
                AutopilotAction::HoldLevel => (course(bearing_rad(flight.velocity_mps)), level),
                AutopilotAction::SteerToTarget => {
                    (course(bearing_rad(to_target_m)), height.or(level))
                }
                AutopilotAction::Orbit => {
                    let clockwise = flight.velocity_mps.cross(&to_target_m).z < 0.0;
                    let throw_m =
                        cockpit.stores.solution.map(|one| one.impact_m - flight.position_m);
                    let (centre_m, radius_m) =
                        (target_m, ORBIT_MARGIN_M + throw_m.map_or(0.0, horizontal_m));
                    (Some(LateralHold::Orbit { centre_m, radius_m, clockwise }), height.or(level))
                }
                AutopilotAction::AutopilotOff => {
                    holds.calibrated_mps = None;
                    (None, None)
                }
                AutopilotAction::HoldHigher | AutopilotAction::HoldLower => {
                    holds.vertical = Some(stepped(flight, action == AutopilotAction::HoldHigher));
                    continue;
                }
                AutopilotAction::HoldSpeed => {
                    holds.calibrated_mps = holds.calibrated_mps.xor(Some(flight.calibrated_mps));
                    continue;
                }
            };
            self.steering = action == AutopilotAction::SteerToTarget;
        }
        (holds != flight.holds).then_some(holds)
    }
}

/// The next whole thousand feet from the height that is held, or else flown.
fn stepped(flight: &FlightData, upwards: bool) -> VerticalHold {
    const STEP_M: f64 = 1000.0 * METRES_PER_FOOT;
    let from_m = flight.holds.altitude_m().unwrap_or(flight.position_m.z);
    let steps = (from_m / STEP_M).round() + if upwards { 1.0 } else { -1.0 };
    VerticalHold::Altitude { altitude_m: steps.max(1.0) * STEP_M }
}

/// What the FLIR designates, or else the JTAC's point, or else the holding point.
fn steering_point_m(percept: &Percept, cockpit: &Cockpit) -> Option<Vec2> {
    let designated_m = cockpit.stores.solution.map(|solution| solution.target_m);
    let cue_m = cockpit.kneeboard.cue.as_ref().map(|cue| cue.fix.position_at(percept.time_s));
    Some(designated_m.or(cue_m).unwrap_or(percept.brief.pilot()?.hold.position_m).xy())
}
