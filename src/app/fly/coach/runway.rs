//! The prompts for taking off and landing.

use super::step::{Step, offer, press, wait};
use crate::displays::{knots, miles};
use crate::geo::horizontal_m;
use crate::input::Action;
use crate::seat::{Approach, Cockpit, Percept, Runway};

const CLIMB_OUT_RAD: f64 = 8f64.to_radians();
const CLEAR_OF_RUNWAY_M: f64 = 30.0;
const APPROACH_M: f64 = 16_000.0;
const FLARE_M: f64 = 15.0;
/// An approach speed is good within these shares of the briefed one.
const ON_SPEED: [f64; 2] = [0.95, 1.1];
const FLAPS: &str = "Each press moves them on: half, full, then up.";

/// The take-off, and once the pilot is homeward bound, the landing.
pub fn next_step(percept: &Percept, cockpit: &Cockpit) -> Option<Step> {
    Pilot { percept, cockpit }.next_step()
}

struct Pilot<'a> {
    percept: &'a Percept<'a>,
    cockpit: &'a Cockpit<'a>,
}

impl Pilot<'_> {
    fn next_step(&self) -> Option<Step> {
        let pilot = self.percept.brief.pilot()?;
        let (runway, airfield) = (pilot.runway.as_ref()?, pilot.airfield.as_ref()?);
        match self.percept.is_homeward() {
            false => self.take_off(pilot.envelope.approach_mps),
            true => self.land(runway, &airfield.approach),
        }
    }

    fn take_off(&self, approach_mps: f64) -> Option<Step> {
        const ROTATE: &str = "About ten degrees is enough.";
        let (flight, levers) = (&self.cockpit.flight, self.cockpit.flight.levers);
        let rotate_mps = 1.1 * approach_mps;
        match flight.on_ground {
            true if levers.flaps == 0.0 => press(Action::Flaps, "Lower the flaps", ""),
            true if levers.wheel_brakes > 0.0 => {
                press(Action::WheelBrakes, "Let off the brakes", "Tap and release.")
            }
            true if flight.throttle < 0.75 => press(
                Action::ThrottleUp,
                "Open the throttle",
                "A second press lights the afterburner.",
            ),
            true if flight.calibrated_mps < rotate_mps => wait(
                format!("Keep straight until {:.0} knots", knots(rotate_mps)),
                "Steer with the rudder.",
            ),
            _ if !levers.gear_down && levers.flaps == 0.0 => None,
            _ if self.cockpit.height_above_ground_m < CLEAR_OF_RUNWAY_M => {
                match flight.pitch_rad < CLIMB_OUT_RAD {
                    true => press(Action::NoseUp, "Raise the nose", ROTATE),
                    false => wait("Hold the nose there, and climb", ROTATE),
                }
            }
            _ if levers.gear_down => press(Action::Gear, "Raise the gear", ""),
            _ => press(Action::Flaps, "Raise the flaps", FLAPS),
        }
    }

    fn land(&self, runway: &Runway, approach: &Approach) -> Option<Step> {
        const WHY: &str = "Follow the pointer under the heading.";
        let (flight, levers) = (&self.cockpit.flight, self.cockpit.flight.levers);
        let home_m = horizontal_m(runway.threshold_m - flight.position_m);
        match flight.on_ground {
            true if flight.velocity_mps.norm() < 1.0 => None,
            true if flight.throttle > 0.1 => press(Action::ThrottleDown, "Close the throttle", ""),
            true => press(Action::WheelBrakes, "Brake to a stop", "Hold it down."),
            false if home_m > APPROACH_M => {
                wait(format!("Go home: the runway is {:.0} miles off", miles(home_m)), WHY)
            }
            false if !levers.gear_down => press(Action::Gear, "Lower the gear", ""),
            false if levers.flaps < 0.75 => press(Action::Flaps, "Lower the flaps fully", FLAPS),
            false => self.approach(runway, approach),
        }
    }

    /// Whatever is furthest from the briefed approach.
    fn approach(&self, runway: &Runway, approach: &Approach) -> Option<Step> {
        const BRACKET: &str =
            "The bracket beside the flight path marker is level with it when the speed is right.";
        const NEEDLES: &str = "Fly the flight path marker towards the crossed needles, which show the centre line and the slope.";
        let flight = &self.cockpit.flight;
        let heading_deg =
            self.percept.brief.compass().magnetic_deg(runway.heading_rad, runway.threshold_m.xy());
        let (place_m, speed_kt) =
            (runway.resolve(flight.position_m - runway.threshold_m), knots(approach.speed_mps));
        let share = flight.calibrated_mps / approach.speed_mps;
        if place_m.z < FLARE_M && place_m.x > -200.0 {
            offer(
                Action::ThrottleDown,
                flight.throttle > 0.1,
                "Close the throttle, and raise the nose a little",
                "",
            )
        } else if !(ON_SPEED[0]..ON_SPEED[1]).contains(&share) {
            match share > 1.0 {
                true => offer(
                    Action::ThrottleDown,
                    flight.throttle > 0.1,
                    format!("Slow to {speed_kt:.0} knots, and follow the needles"),
                    BRACKET,
                ),
                false => offer(
                    Action::ThrottleUp,
                    flight.throttle < 0.7,
                    format!("Add power, for {speed_kt:.0} knots"),
                    BRACKET,
                ),
            }
        } else {
            wait(format!("Land on heading {heading_deg:03}, at {speed_kt:.0} knots"), NEEDLES)
        }
    }
}
