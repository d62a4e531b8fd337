//! A percept as numbers. `docs/learning.md` gives every field.

use serde::{Deserialize, Serialize};

use super::sheet::Sheet;
use crate::geo::{Vec3, bearing_rad, horizontal_m, level_direction, wrap_pi};
use crate::seat::radio::{Clearance, ControlType, Exchange, Ledger};
use crate::seat::{
    Alarm, Class, Cockpit, Contact, Duty, Fix, FlirMode, Percept, Seen, Status, TrackId,
};

pub const SLOT_COUNT: usize = 8;

/// What to hold. It is an order, and tells nothing of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub heading_rad: f64,
    pub altitude_m: f64,
}

impl Goal {
    /// How far it is to the right, in radians, and above, in metres.
    pub fn errors(&self, percept: &Percept) -> [f64; 2] {
        let own = &percept.own;
        [wrap_pi(self.heading_rad - own.heading_rad), self.altitude_m - own.position_m.z]
    }
}

/// The contacts that an observation has room for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots(pub [Option<TrackId>; SLOT_COUNT]);

impl Slots {
    /// Those nearest to where attention is, with wrecks last.
    pub fn of(percept: &Percept) -> Self {
        let focus_m = focus_m(percept);
        let rank = |it: &Contact| {
            let distance_m = horizontal_m(it.fix.position_at(percept.time_s) - focus_m);
            (it.seen.is_destroyed(), distance_m as u32, it.id)
        };
        let mut ranked = Vec::from_iter(percept.contacts.iter().map(rank));
        ranked.sort_unstable();
        Self(std::array::from_fn(|slot| ranked.get(slot).map(|&(.., id)| id)))
    }
}

/// For a pilot who has been given one, the JTAC's cue. Otherwise the seat itself.
fn focus_m(percept: &Percept) -> Vec3 {
    let cue = percept.cockpit.as_ref().and_then(|cockpit| cockpit.kneeboard.cue.as_ref());
    cue.map_or(percept.own.position_m, |cue| cue.fix.position_at(percept.time_s))
}

pub fn write(sheet: &mut Sheet, percept: &Percept, slots: &Slots, goal: Option<Goal>) {
    let flies = percept.brief.pilot().is_some();
    let observer = Observer {
        percept,
        ahead: level_direction(percept.own.heading_rad),
        reach_m: if flies { 10_000.0 } else { 2_000.0 },
        speed_mps: if flies { 200.0 } else { 10.0 },
    };
    if let Some(goal) = goal {
        observer.goal(sheet, goal);
        return percept.cockpit.iter().for_each(|cockpit| observer.flight(sheet, cockpit));
    }
    observer.own(sheet);
    observer.contacts(sheet, slots);
    if let Some(cockpit) = &percept.cockpit {
        observer.flight(sheet, cockpit);
        observer.weapons(sheet, cockpit);
        observer.kneeboard(sheet, cockpit);
    } else if let Some(ledger) = percept.ledger {
        observer.ledger(sheet, ledger);
    } else if let Duty::Crew(_) = percept.brief.duty {
        observer.crew(sheet);
    }
}

struct Observer<'a> {
    percept: &'a Percept<'a>,
    ahead: Vec3,
    /// The scales that suit the seat.
    reach_m: f64,
    speed_mps: f64,
}

impl Observer<'_> {
    /// From east, north and up to ahead, right and up.
    fn turned(&self, vector: Vec3) -> Vec3 {
        let right = vector.x * self.ahead.y - vector.y * self.ahead.x;
        Vec3::new(vector.dot(&self.ahead), right, vector.z)
    }

    fn ago_s(&self, time_s: Option<f64>) -> Option<f64> {
        time_s.map(|time_s| self.percept.time_s - time_s)
    }

    fn place(&self, sheet: &mut Sheet, name: &str, position_m: Option<Vec3>) {
        sheet.group(name, position_m.is_some());
        sheet.flag("is_there", true);
        let offset_m = position_m.unwrap_or_default() - self.percept.own.position_m;
        sheet.offset(self.turned(offset_m), self.reach_m);
    }

    fn goal(&self, sheet: &mut Sheet, goal: Goal) {
        let [right_rad, up_m] = goal.errors(self.percept);
        sheet.group("goal", true);
        sheet.number("right_rad", right_rad, 1.0);
        sheet.number("up_m", up_m, 300.0);
    }

    fn own(&self, sheet: &mut Sheet) {
        let Percept { own, team, sights, radio, laser, warnings, .. } = self.percept;
        sheet.group("own", true);
        sheet.number("time_s", self.percept.time_s, 1_000.0);
        sheet.number("east_m", own.position_m.x, 20_000.0);
        sheet.number("north_m", own.position_m.y, 20_000.0);
        sheet.number("altitude_m", own.position_m.z, 5_000.0);
        sheet.number("speed_mps", own.velocity_mps.norm(), self.speed_mps);
        sheet.number("heading_east", self.ahead.x, 1.0);
        sheet.number("heading_north", self.ahead.y, 1.0);
        sheet.one_of("status", Some(own.status));
        sheet.flag("leads", team.leads);
        sheet.number("strength", team.strength as f64, 4.0);
        sheet.flag("is_speaking", radio.speaking);
        sheet.flag("is_radio_busy", radio.busy);
        sheet.lately("call", self.ago_s(radio.log.last().map(|heard| heard.time_s)), 30.0);
        sheet.lately("explosion", self.ago_s(sights.last_explosion.map(|it| it.time_s)), 60.0);
        sheet.lately("refusal", self.ago_s(self.percept.refusal.map(|(time_s, _)| time_s)), 5.0);
        sheet.flag("is_laser_armed", laser.is_some_and(|laser| laser.armed));
        sheet.flag("is_lasing", laser.is_some_and(|laser| laser.firing));

        let incoming = sights.incoming;
        self.place(sheet, "incoming", incoming.map(|shot| shot.from_m));
        sheet.lately("shot", self.ago_s(incoming.map(|shot| shot.time_s)), 20.0);
        sheet.flag("is_missile", incoming.is_some_and(|shot| shot.missile));

        let worst = warnings.iter().max_by_key(|warning| warning.alarm);
        let towards = self.turned(level_direction(worst.map_or(0.0, |it| it.bearing_rad)));
        sheet.group("warning", worst.is_some());
        sheet.one_of::<Alarm>("alarm", worst.map(|warning| warning.alarm));
        sheet.number("ahead", towards.x, 1.0);
        sheet.number("right", towards.y, 1.0);
    }

    fn contacts(&self, sheet: &mut Sheet, slots: &Slots) {
        let Percept { time_s, own, brief, laser, engaging, .. } = *self.percept;
        let (focus_m, designated) =
            (focus_m(self.percept), laser.and_then(|it| it.on).or(engaging));
        let nothing = Contact {
            id: TrackId(0),
            seen: Seen::Detected { class: Class::Vehicle },
            fix: Fix::default(),
            error_m: 0.0,
            has_moved: false,
            sensed_s: [None; 3],
            fired_s: None,
        };
        for (slot, id) in slots.0.iter().enumerate() {
            let contact = id.and_then(|id| self.percept.contact(id));
            let Contact { id, seen, fix, fired_s, .. } = contact.unwrap_or(&nothing);
            let (position_m, velocity_mps) =
                (fix.position_at(time_s), self.turned(fix.velocity_mps));
            sheet.group(format_args!("contact_{slot}"), contact.is_some());
            sheet.flag("is_there", true);
            sheet.offset(self.turned(position_m - own.position_m), self.reach_m);
            sheet.number("from_focus_m", horizontal_m(position_m - focus_m), 1_000.0);
            sheet.number("ahead_mps", velocity_mps.x, 20.0);
            sheet.number("right_mps", velocity_mps.y, 20.0);
            sheet.lately("sensed", Some(time_s - fix.time_s), 30.0);
            sheet.lately("fired", self.ago_s(*fired_s), 30.0);
            sheet.number("stage", f64::from(seen.stage() as u8), 3.0);
            sheet.flag("is_hostile", seen.is_hostile_to(brief.side));
            sheet.flag("is_friendly", seen.side() == Some(brief.side));
            sheet.flag("is_civilian", seen.is_civilian());
            sheet.flag("is_damaged", seen.status() == Some(Status::Damaged));
            sheet.flag("is_destroyed", seen.is_destroyed());
            sheet.flag("is_designated", designated == Some(*id));
            sheet.one_of("class", Some(seen.class()));
            sheet.one_of("role", seen.role());
        }
    }

    fn flight(&self, sheet: &mut Sheet, cockpit: &Cockpit) {
        let flight = &cockpit.flight;
        sheet.group("flight", true);
        sheet.number("height_m", cockpit.height_above_ground_m, 5_000.0);
        sheet.number("climb_mps", flight.velocity_mps.z, 50.0);
        sheet.number("calibrated_mps", flight.calibrated_mps, 200.0);
        sheet.number("pitch_rad", flight.pitch_rad, 1.0);
        sheet.number("roll_rad", flight.roll_rad, 1.0);
        sheet.number("roll_rate_rad_s", flight.body_rates_rad_s.x, 1.0);
        sheet.number("pitch_rate_rad_s", flight.body_rates_rad_s.y, 0.3);
        sheet.number("yaw_rate_rad_s", flight.body_rates_rad_s.z, 0.3);
        sheet.number("alpha_rad", flight.alpha_rad, 0.3);
        sheet.number("beta_rad", flight.beta_rad, 0.1);
        sheet.number("load_g", flight.load_g, 4.0);
        sheet.number("throttle", flight.throttle, 1.0);
        sheet.number("fuel_kg", flight.fuel_kg, 5_000.0);
        sheet.number("gear", flight.gear_position, 1.0);
        sheet.number("flaps", flight.flap_position, 1.0);
        sheet.number("speed_brake", flight.speed_brake_position, 1.0);
        sheet.flag("is_on_ground", flight.on_ground);
    }

    fn weapons(&self, sheet: &mut Sheet, Cockpit { stores, flir, kneeboard, .. }: &Cockpit) {
        let (time_s, radar) = (self.percept.time_s, self.percept.radar);
        let code = kneeboard.ground_laser().or(self.percept.laser.map(|laser| laser.code));
        sheet.group("stores", true);
        sheet.flag("is_armed", stores.master_arm);
        sheet.number("left", stores.bombs_left() as f64, 4.0);
        sheet.flag("is_code_matched", code == Some(stores.bomb_code));
        sheet.number("chaff", stores.chaff.into(), 30.0);
        sheet.number("flares", stores.flares.into(), 30.0);
        let falling_s = stores.last_release.map_or(0.0, |it| (it.impact_s - time_s).max(0.0));
        sheet.number("impact_in_s", falling_s, 30.0);
        sheet.one_of("guidance", self.percept.selected_guidance());

        let solution = stores.solution;
        sheet.group("solution", solution.is_some());
        sheet.flag("is_there", true);
        sheet.number("release_in_s", solution.map_or(0.0, |it| it.time_to_release_s), 30.0);
        sheet.number("right_m", solution.map_or(0.0, |it| it.right_m), 1_000.0);
        sheet.flag("is_in_basket", solution.is_some_and(|it| it.in_basket()));

        sheet.group("radar", true);
        sheet.one_of("mode", radar.map(|radar| radar.mode));
        sheet.flag("is_locked", radar.is_some_and(|radar| radar.lock.is_some()));

        let aim_m = (flir.mode != FlirMode::Boresight).then(|| flir.aim.position_at(time_s));
        self.place(sheet, "aim", aim_m);
        sheet.group("flir", true);
        sheet.one_of("field", Some(flir.field));
        sheet.flag("is_locked", flir.locked);
        sheet.flag("is_masked", flir.masked.is_some());
    }

    fn kneeboard(&self, sheet: &mut Sheet, Cockpit { kneeboard, .. }: &Cockpit) {
        let time_s = self.percept.time_s;
        self.place(sheet, "cue", kneeboard.cue.as_ref().map(|cue| cue.fix.position_at(time_s)));
        self.place(sheet, "hold", self.percept.brief.pilot().map(|pilot| pilot.hold.position_m));
        let heading_rad = bearing_rad(self.percept.own.velocity_mps);
        let limits = kneeboard.restrictions().attack_headings;
        sheet.group("kneeboard", true);
        sheet.one_of("phase", Some(kneeboard.phase));
        sheet.number("phase_for_s", time_s - kneeboard.phase_since_s, 100.0);
        sheet.flag("may_enter", kneeboard.may_enter);
        sheet.flag("is_shooter", kneeboard.shooter);
        sheet.flag("is_type_1", kneeboard.control() == Some(ControlType::One));
        sheet.flag("is_type_3", kneeboard.control() == Some(ControlType::Three));
        sheet.flag("has_tally", kneeboard.tally.is_some());
        sheet.flag("is_confirmed", kneeboard.confirmed.is_some());
        let is_cleared = kneeboard.clearance.as_ref().is_some_and(|clearance| match clearance {
            Clearance::Hot(_) => true,
            Clearance::Window(window) => time_s <= window.until_s,
        });
        sheet.flag("is_cleared", is_cleared);
        sheet.flag("is_heading_allowed", limits.is_none_or(|it| it.allow(heading_rad)));
        sheet.flag("has_landmark", kneeboard.landmark.is_some());
        sheet.flag("is_waiting", kneeboard.standing_by || kneeboard.number.is_some());
        sheet.flag("is_lased_for", kneeboard.marking.lasing.is_some());
        sheet.flag("is_asked_to_lase", kneeboard.marking.asked_of_me.is_some());
        sheet.lately("abort", self.ago_s(kneeboard.last_abort.map(|(time_s, _)| time_s)), 60.0);
        sheet.lately("heard_jtac", self.ago_s(kneeboard.heard_jtac_s), 60.0);
    }

    fn ledger(&self, sheet: &mut Sheet, ledger: &Ledger) {
        let percept = self.percept;
        let contact_s = ledger.troops.iter().filter_map(|it| it.contact_s).reduce(f64::max);
        sheet.group("ledger", true);
        sheet.number("flights", ledger.exchanges.len() as f64, 4.0);
        sheet.flag("expects_air", ledger.expects_air(percept));
        sheet.lately("troops_in_contact", self.ago_s(contact_s), 120.0);
        sheet.flag("has_fresh_positions", percept.has_fresh_positions());

        let (foremost, none) = (ledger.foremost(), Exchange::default());
        let exchange = foremost.unwrap_or(&none);
        let pass = exchange.pass(percept);
        sheet.group("exchange", foremost.is_some());
        sheet.flag("is_there", true);
        sheet.flag("is_owed", exchange.owed.is_some());
        sheet.flag("has_checked_in", exchange.checked_in);
        sheet.flag("wants_target", exchange.wants_target(percept));
        sheet.flag("has_read_back", exchange.read_back);
        sheet.flag("has_tally", exchange.tally().is_some());
        sheet.flag("is_confirmed", exchange.confirmed.is_some());
        sheet.flag("is_in", pass.is_some());
        sheet.number("release_in_s", pass.map_or(0.0, |it| it.release_s - percept.time_s), 30.0);
        let has_window = exchange.window(percept.time_s).is_some();
        sheet.flag("is_cleared", has_window || pass.is_some_and(|pass| pass.cleared));
        sheet.flag("is_bomb_away", exchange.bomb_away.is_some());
        sheet.flag("wants_laser", exchange.laser.is_some());
        sheet.lately("heard", Some(percept.time_s - exchange.heard_s), 60.0);
    }

    fn crew(&self, sheet: &mut Sheet) {
        let Percept { own, team, sights, time_s, .. } = *self.percept;
        let ahead = team.ahead.and_then(|id| self.percept.contact(id));
        self.place(sheet, "next_ahead", ahead.map(|it| it.fix.position_at(time_s)));
        self.place(sheet, "danger", sights.danger.map(|danger| danger.from_m));
        sheet.number("level", sights.danger.map_or(0.0, |danger| danger.level), 1.0);
        sheet.group("crew", true);
        sheet.flag("is_riding", own.is_riding);
        sheet.flag("is_in_cover", own.is_in_cover);
    }
}
