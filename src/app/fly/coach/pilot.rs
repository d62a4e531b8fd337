//! The prompts for an attack.

use super::step::{Step, offer, press, say, wait};
use crate::displays::{feet, is_cleared, time_to_impact_s};
use crate::geo::{Vec3, bearing_rad, horizontal_m, wrap_pi};
use crate::input::Action;
use crate::seat::radio::{Phase, Reply};
use crate::seat::{
    Cockpit, Contact, Delivery, FlirField, FlirMode, LateralHold, Percept, Sensor, Solution,
};

/// Room to turn, settle and call in, beyond the bomb's own range.
const RUN_IN_M: f64 = 5500.0;
const CALL_IN_S: f64 = 35.0;
const COORDINATES_M: f64 = 25.0;
const LANDMARK_M: f64 = 300.0;

pub struct Pilot<'a> {
    pub percept: &'a Percept<'a>,
    pub cockpit: &'a Cockpit<'a>,
    pub reply: Option<Reply>,
}

impl Pilot<'_> {
    pub fn next_step(&self) -> Option<Step> {
        const LISTEN: &str =
            "The JTAC controls the attack. Answer each call, and the kneeboard fills itself in.";
        let phase = self.cockpit.kneeboard.phase;
        self.bomb_falling().or_else(|| match phase {
            Phase::CheckedOut => None,
            _ if self.cockpit.stores.stations.is_empty() && self.cockpit.flight.on_ground => None,
            _ if self.cockpit.stores.bombs_left() == 0 && phase >= Phase::Ready => {
                self.say("With no bombs left, tell the JTAC and go home.")
            }
            Phase::Correlate => self.get_under_cloud().or_else(|| self.find_target()),
            Phase::Inbound | Phase::In if !self.percept.released_this_pass() => self.attack(),
            Phase::Contact | Phase::CheckIn | Phase::Ready | Phase::Brief | Phase::Remarks => {
                self.say(LISTEN)
            }
            Phase::Readback | Phase::Inbound | Phase::In | Phase::Assess | Phase::Egress => {
                self.say(LISTEN)
            }
        })
    }

    fn say(&self, why: &'static str) -> Option<Step> {
        let words = match self.percept.is_awaiting_task() {
            true => "On call: wait for the agency to offer or award a task",
            false => "Listen to the JTAC",
        };
        say(self.reply.as_ref(), why).or_else(|| wait(words, why))
    }

    fn bomb_falling(&self) -> Option<Step> {
        const WHY: &str = "The bomb steers only to a laser spot on its own code. Keep the target in the FLIR: a hard turn masks it.";
        let left_s = time_to_impact_s(self.percept, self.cockpit)?;
        let is_lased = self.cockpit.stores.last_release?.guidance == Delivery::Laser;
        if is_lased && self.cockpit.kneeboard.ground_laser().is_none() && !self.percept.laser?.armed
        {
            return press(Action::Laser, "Fire the laser", WHY);
        }
        say(self.reply.as_ref(), WHY).or_else(|| wait(format!("Impact in {left_s:.0} s"), WHY))
    }

    fn get_under_cloud(&self) -> Option<Step> {
        const WHY: &str = "Neither the FLIR nor the laser sees through cloud. Mind the hills.";
        let (flight, base_m) = (&self.cockpit.flight, self.percept.brief.weather.cloud?.base_m);
        let descending = flight.holds.altitude_m().is_some_and(|held_m| held_m < base_m - 100.0);
        let words = format!("Get below the cloud at {:.0} feet", feet(base_m));
        offer(Action::HoldLower, !descending, words, WHY).filter(|_| flight.position_m.z > base_m)
    }

    fn tracked(&self) -> Option<&Contact> {
        match self.cockpit.flir.mode {
            FlirMode::Point(id) => self.percept.contact(id),
            FlirMode::Boresight
            | FlirMode::Area
            | FlirMode::Radar
            | FlirMode::SpotSearch(_)
            | FlirMode::SpotTrack(_) => None,
        }
    }

    fn find_target(&self) -> Option<Step> {
        const LANDMARK: &str = "A talk-on leads your eyes from big to small. The amber ring in the FLIR is where the JTAC's landmark should be.";
        let kneeboard = self.cockpit.kneeboard;
        if kneeboard.tally.is_some() {
            return wait("Wait for the JTAC to confirm it", "");
        } else if let Some(landmark) = &kneeboard.landmark {
            let aim_m = self.cockpit.flir.aim.position_m;
            let is_astray = horizontal_m(aim_m - landmark.position_m) > LANDMARK_M;
            return match self.percept.senses(landmark) {
                Some(false) if is_astray => {
                    press(Action::LookAtCue, format!("Look for {}", landmark.name), LANDMARK)
                }
                Some(_) | None => self.say(LANDMARK),
            };
        } else if kneeboard.awaits_talk_on || kneeboard.standing_by {
            return wait("Listen to the JTAC", "");
        }
        self.track_cue().or_else(|| self.say("\u{201c}Tally\u{201d} describes what you are tracking. The JTAC says whether it is the right one."))
    }

    /// `None` once the FLIR is on the contact that best fits the JTAC's words.
    fn track_cue(&self) -> Option<Step> {
        let (percept, flir) = (self.percept, self.cockpit.flir);
        let cue = &self.cockpit.kneeboard.cue.as_ref()?.fix;
        let cue_m = cue.position_at(percept.time_s);
        // A frightened column may have halted or turned round since the JTAC spoke.
        let strayed_m = 2.5 * cue.speed_mps() * (percept.time_s - cue.time_s);
        let off_m =
            |contact: &Contact| horizontal_m(contact.fix.position_at(percept.time_s) - cue_m);
        let in_picture = percept
            .contacts
            .iter()
            .filter(|one| one.sensed_since(Sensor::Flir, percept.time_s - 1.5));
        let best = in_picture
            .filter(|one| !one.seen.is_destroyed())
            .min_by(|a, b| off_m(a).total_cmp(&off_m(b)));
        let astray_m = horizontal_m(flir.aim.position_at(percept.time_s) - cue_m);
        match (self.tracked(), best) {
            (tracked, _)
                if astray_m
                    > match (tracked, best) {
                        (Some(_), _) => 400.0 + strayed_m,
                        (None, None) => 400.0,
                        (None, Some(_)) => 60.0,
                    } =>
            {
                press(
                    Action::LookAtCue,
                    "Point the FLIR at the JTAC's target",
                    "The FLIR is the left screen. The amber diamond in it is where the JTAC says the target is.",
                )
            }
            (Some(tracked), Some(best))
                if tracked.seen.is_destroyed() || off_m(tracked) > off_m(best) + 40.0 =>
            {
                press(Action::NextContact, "Step to the vehicle nearest the JTAC's point", "")
            }
            (Some(_), _) if flir.locked && flir.field != FlirField::Narrow => press(
                Action::Field,
                "Narrow the field to identify it",
                "A contact goes from detected to identified as the field narrows and the range closes.",
            ),
            (Some(_), _) if flir.locked => None,
            (None, Some(_)) => press(
                Action::Track,
                "Track the target",
                "Slew the cross-hair near a hot spot first if you need to.",
            ),
            _ => self.close_in(horizontal_m(cue_m - percept.own.position_m)),
        }
    }

    fn close_in(&self, range_m: f64) -> Option<Step> {
        const WHY: &str = "The FLIR cannot see through the aircraft, a hill or cloud, and a wide field sees less far.";
        match self.cockpit.flight.holds.lateral {
            Some(LateralHold::Orbit { .. }) if range_m < 14_000.0 => {
                wait("Search with the FLIR, or ask for the target again", WHY)
            }
            Some(LateralHold::Orbit { centre_m, .. })
                if (centre_m - self.cockpit.flir.aim.position_m.xy()).norm() < 2000.0 =>
            {
                wait("Closing until the FLIR can see", WHY)
            }
            _ => press(Action::Orbit, "Fly nearer, or let the autopilot orbit the target", WHY),
        }
    }

    fn attack(&self) -> Option<Step> {
        let (kneeboard, stores) = (self.cockpit.kneeboard, self.cockpit.stores);
        let needed_code =
            kneeboard.ground_laser().or(self.percept.laser.map(|laser| laser.code))?;
        let on_agreed =
            kneeboard.tallied_track.is_some() && self.percept.laser?.on == kneeboard.tallied_track;
        let guidance = self.percept.selected_guidance().unwrap_or_default();
        let is_blind = guidance == Delivery::Satellite && kneeboard.tallied_track.is_none();
        let needs_sight = !on_agreed && !is_blind && kneeboard.ground_laser().is_none();
        let named = kneeboard.remarks.as_ref().and_then(|remarks| remarks.weapon.as_ref());
        let is_out = |wanted_m: Vec3| {
            stores.coordinates_m.is_none_or(|it| (it - wanted_m).norm() > COORDINATES_M)
        };
        if let Some(kind) = named.filter(|kind| {
            stores.selected_bomb() != Some(kind) && stores.stations.contains(&Some((*kind).clone()))
        }) {
            return press(
                Action::NextStation,
                format!("Select the {kind}"),
                "The JTAC allows no other.",
            );
        } else if let Some(step) = self.track_cue().filter(|_| needs_sight) {
            return Some(step);
        } else if guidance == Delivery::Satellite
            && self.percept.coordinates_to_enter_m().is_some_and(is_out)
        {
            return press(
                Action::MatchCode,
                "Enter the coordinates",
                "The bomb flies to them, right or wrong.",
            );
        } else if guidance == Delivery::Laser && stores.bomb_code != needed_code {
            return press(
                Action::MatchCode,
                format!("Set the bombs to code {needed_code}"),
                "A bomb ignores any spot on another code.",
            );
        } else if !stores.master_arm {
            return press(
                Action::MasterArm,
                "Master arm on",
                "Nothing leaves the aircraft while the HUD says SAFE.",
            );
        }
        match stores.solution {
            _ if guidance.is_ballistic() => self.dive(),
            Some(solution) => self.line_up(&solution).or_else(|| self.run_in(&solution)),
            None => press(Action::LookAtCue, "Point the FLIR at the JTAC's target", ""),
        }
    }

    /// With a gun or an unguided bomb.
    fn dive(&self) -> Option<Step> {
        const WHY: &str = "The circle is where it would hit. Pull out before the brackets reach the flight path marker.";
        let is_on = self.cockpit.stores.solution.is_some_and(|it| it.in_basket());
        match is_cleared(self.percept, self.cockpit) {
            true if is_on => press(Action::Release, "Fire", WHY),
            true => wait("Cleared. Fly the circle onto the target", WHY),
            false => say(self.reply.as_ref(), WHY)
                .or_else(|| wait("Dive at the target from about two miles, and call in", WHY)),
        }
    }

    /// `None` once the aircraft is pointing at the target with time to release.
    fn line_up(&self, solution: &Solution) -> Option<Step> {
        const STEER: &str = "Put the flight path marker on the upright line, and stay high: the bomb needs time to steer.";
        let (flight, kneeboard) = (&self.cockpit.flight, self.cockpit.kneeboard);
        let to_target_m = solution.target_m - flight.position_m;
        let bearing = bearing_rad(to_target_m);
        let off_rad = wrap_pi(bearing - bearing_rad(flight.velocity_mps)).abs();
        let room_m =
            horizontal_m(to_target_m) - horizontal_m(solution.impact_m - flight.position_m);
        let in_time =
            solution.time_to_release_s > if kneeboard.phase == Phase::In { 0.0 } else { 8.0 };
        let can_release = solution.in_basket() && is_cleared(self.percept, self.cockpit);
        let (straight, steering, circling) = match flight.holds.lateral {
            Some(LateralHold::Track { track_rad, .. }) => {
                (true, wrap_pi(track_rad - bearing).abs() < 0.02, false)
            }
            hold => (false, false, matches!(hold, Some(LateralHold::Orbit { .. }))),
        };
        if !kneeboard.restrictions().allow(bearing) {
            let words = format!(
                "Circle to the sector on the map: {}",
                kneeboard.restrictions().text(&self.percept.brief.compass())
            );
            offer(
                Action::Orbit,
                !circling,
                words,
                "The JTAC aborts a run from any other direction.",
            )
        } else if can_release || (off_rad < 0.06 && in_time) {
            None
        } else if kneeboard.phase == Phase::In && !in_time && self.reply.is_some() {
            self.say("The pass is over, and so is its clearance.")
        } else if room_m > RUN_IN_M || (steering && room_m > 1500.0) || (off_rad < 0.3 && in_time) {
            offer(
                Action::SteerToTarget,
                !steering,
                "Turn to the target, by hand or by autopilot",
                STEER,
            )
        } else {
            let extending = (straight && !steering) || off_rad < 0.06;
            offer(
                Action::HoldLevel,
                !extending,
                "Too close: fly on, then turn back",
                "A run needs about six miles.",
            )
        }
    }

    fn run_in(&self, solution: &Solution) -> Option<Step> {
        const WHY: &str = "The bar slides down the steering line, and meets the flight path marker at the best moment.";
        let left_s = solution.time_to_release_s;
        if !is_cleared(self.percept, self.cockpit) {
            const CLEARANCE: &str = "Only \u{201c}cleared hot\u{201d} lets you release. \u{201c}Continue\u{201d} does not.";
            return match left_s > CALL_IN_S {
                true => wait(
                    format!("Hold this heading, and call in after {:.0} s", left_s - CALL_IN_S),
                    CLEARANCE,
                ),
                false => say(self.reply.as_ref(), CLEARANCE)
                    .or_else(|| wait("Wait for clearance", CLEARANCE)),
            };
        }
        match solution.in_basket() && left_s < 1.0 {
            true => press(Action::Release, "Release", WHY),
            false => wait(format!("Cleared. Release in {left_s:.0} s"), WHY),
        }
    }
}
