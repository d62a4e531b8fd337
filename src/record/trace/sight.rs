//! The layout of a percept: rows for the instruments, then one for each contact.

use super::codec::Codec;
use crate::geo::{Vec2, Vec3};
use crate::seat::radio::Kneeboard;
use crate::seat::{
    Alarm, Brief, Class, Cockpit, Contact, Emitter, Fix, FlightData, FlirField, FlirMode,
    FlirPanel, Holds, LaserPanel, LateralHold, Own, Percept, RadarMode, RadarPanel, RadioPanel,
    Seen, Sights, Solution, StoresPanel, Team, TrackId, VerticalHold, Warning,
};
use crate::sim::BodyFrame;

/// All that a seat's displays show. Its own position and attitude are the frame's.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    pub contacts: Vec<Contact>,
    panels: Option<Panels>,
    heading_rad: f64,
    sights: Sights,
    laser: Option<LaserPanel>,
    radar: Option<RadarPanel>,
    warnings: Vec<Warning>,
    engaging: Option<TrackId>,
}

#[derive(Clone, Debug)]
struct Panels {
    flight: FlightData,
    height_above_ground_m: f64,
    flir: FlirPanel,
    stores: StoresPanel,
    kneeboard: Kneeboard,
}

impl Sight {
    pub fn of(percept: &Percept) -> Self {
        Self {
            contacts: percept.contacts.to_vec(),
            panels: percept.cockpit.as_ref().map(|cockpit| Panels {
                flight: cockpit.flight,
                height_above_ground_m: cockpit.height_above_ground_m,
                flir: cockpit.flir.clone(),
                stores: cockpit.stores.clone(),
                kneeboard: cockpit.kneeboard.clone(),
            }),
            heading_rad: percept.own.heading_rad,
            sights: percept.sights.clone(),
            laser: percept.laser,
            radar: percept.radar,
            warnings: percept.warnings.to_vec(),
            engaging: percept.engaging,
        }
    }

    /// A pilot's flight instruments, without position, velocity or attitude.
    pub fn flight(&self) -> Option<&FlightData> {
        Some(&self.panels.as_ref()?.flight)
    }

    /// As the displays take it. The radio's log is empty: the trace holds calls as events.
    pub fn percept<'a>(&'a self, brief: &'a Brief, body: &BodyFrame, time_s: f64) -> Percept<'a> {
        let BodyFrame { position_m, velocity_mps, attitude, status, .. } = *body;
        Percept {
            time_s,
            brief,
            own: Own { position_m, velocity_mps, heading_rad: self.heading_rad, status },
            team: Team { commander: None, leads: false, ahead: None, strength: 1, place: 0 },
            contacts: &self.contacts,
            sights: &self.sights,
            radio: RadioPanel { log: &[], speaking: false, busy: false },
            cockpit: self.panels.as_ref().map(|panels| Cockpit {
                flight: FlightData { position_m, velocity_mps, attitude, ..panels.flight },
                height_above_ground_m: panels.height_above_ground_m,
                flir: &panels.flir,
                stores: &panels.stores,
                kneeboard: &panels.kneeboard,
            }),
            ledger: None,
            laser: self.laser,
            radar: self.radar,
            warnings: &self.warnings,
            engaging: self.engaging,
            refusal: None,
        }
    }
}

pub fn lay(codec: &mut Codec, sight: &mut Sight) {
    codec.row();
    codec.number(&mut sight.heading_rad, 1e4);
    codec.spelt(&mut sight.laser);
    codec.spelt(&mut sight.engaging);
    codec.option(&mut sight.radar, BLANK_RADAR, radar);
    codec.list(&mut sight.sights.smoke_marks_m, Vec3::zeros(), |codec, at_m| {
        codec.vector(at_m, 1e1)
    });
    let blank =
        Warning { bearing_rad: 0.0, emitter: Emitter::Gun, alarm: Alarm::Search, heard_s: 0.0 };
    codec.list(&mut sight.warnings, blank, |codec, warning| {
        codec.numbers([&mut warning.bearing_rad, &mut warning.heard_s], 1e3);
        codec.spelt(&mut warning.emitter);
        codec.spelt(&mut warning.alarm);
    });
    codec.row();
    codec.option(&mut sight.panels, blank_panels(), panels);
    let blank = Contact {
        id: TrackId(0),
        seen: Seen::Detected { class: Class::Vehicle },
        fix: Fix::default(),
        error_m: 0.0,
        has_moved: false,
        sensed_s: [None; 3],
    };
    codec.rest(&mut sight.contacts, blank, |codec, contact| {
        codec.count(&mut contact.id.0);
        codec.spelt(&mut contact.seen);
        fix(codec, &mut contact.fix);
        codec.number(&mut contact.error_m, 1.0);
        codec.flag(&mut contact.has_moved);
        for sensed_s in &mut contact.sensed_s {
            codec.option(sensed_s, 0.0, |codec, time_s| codec.number(time_s, 1e1));
        }
    });
}

pub const BLANK_RADAR: RadarPanel = RadarPanel {
    mode: RadarMode::Standby,
    range_m: 0.0,
    azimuth_rad: 0.0,
    beam_rad: 0.0,
    lock: None,
    jammed: false,
};

pub fn radar(codec: &mut Codec, radar: &mut RadarPanel) {
    codec.spelt(&mut radar.mode);
    codec.number(&mut radar.range_m, 1.0);
    codec.numbers([&mut radar.azimuth_rad, &mut radar.beam_rad], 1e3);
    codec.spelt(&mut radar.lock);
    codec.flag(&mut radar.jammed);
}

fn fix(codec: &mut Codec, fix: &mut Fix) {
    codec.vector(&mut fix.position_m, 1e1);
    codec.vector(&mut fix.velocity_mps, 1e1);
    codec.number(&mut fix.time_s, 1e1);
}

fn blank_panels() -> Panels {
    Panels {
        flight: FlightData::default(),
        height_above_ground_m: 0.0,
        flir: FlirPanel {
            field: FlirField::Wide,
            field_rad: 0.0,
            mode: FlirMode::Boresight,
            aim: Fix::default(),
            masked: None,
            locked: false,
        },
        stores: StoresPanel::default(),
        kneeboard: Kneeboard::default(),
    }
}

fn panels(codec: &mut Codec, panels: &mut Panels) {
    let Panels { flight, height_above_ground_m, flir, stores: panel, kneeboard } = panels;
    codec.spelt(kneeboard);
    codec.number(height_above_ground_m, 1e1);
    codec.spelt(&mut flir.field);
    codec.number(&mut flir.field_rad, 1e6);
    codec.spelt(&mut flir.mode);
    fix(codec, &mut flir.aim);
    codec.spelt(&mut flir.masked);
    codec.flag(&mut flir.locked);
    instruments(codec, flight);
    stores(codec, panel);
}

fn instruments(codec: &mut Codec, flight: &mut FlightData) {
    codec.numbers([&mut flight.heading_rad, &mut flight.pitch_rad, &mut flight.roll_rad], 1e4);
    codec.numbers([&mut flight.mach, &mut flight.alpha_rad, &mut flight.beta_rad], 1e3);
    codec.numbers([&mut flight.calibrated_mps, &mut flight.true_airspeed_mps], 1e1);
    codec.numbers([&mut flight.load_g, &mut flight.fuel_flow_kg_s, &mut flight.throttle], 1e2);
    codec.number(&mut flight.fuel_kg, 1.0);
    let levers = &mut flight.levers;
    for flag in [&mut flight.afterburner_lit, &mut flight.on_ground, &mut levers.gear_down] {
        codec.flag(flag);
    }
    codec.numbers([&mut levers.flaps, &mut levers.speed_brake, &mut levers.wheel_brakes], 1e2);
    codec.numbers([&mut flight.gear_position, &mut flight.flap_position], 1e2);
    codec.number(&mut flight.speed_brake_position, 1e2);
    holds(codec, &mut flight.holds);
}

/// The displays show which holds are engaged, and not their settings.
fn holds(codec: &mut Codec, holds: &mut Holds) {
    const BANK: LateralHold = LateralHold::Bank { bank_rad: 0.0 };
    const LOAD: VerticalHold = VerticalHold::Load { load_g: 0.0 };
    codec.option(&mut holds.lateral, BANK, |codec, hold| {
        let heading = LateralHold::Heading { heading_rad: 0.0, max_bank_rad: 0.0 };
        let track = LateralHold::Track { track_rad: 0.0, max_bank_rad: 0.0 };
        let orbit = LateralHold::Orbit { centre_m: Vec2::zeros(), radius_m: 0.0, clockwise: true };
        codec.variant(hold, &[BANK, heading, track, orbit]);
    });
    codec.option(&mut holds.vertical, LOAD, |codec, hold| {
        let path = VerticalHold::FlightPath { angle_rad: 0.0, max_load_g: 0.0 };
        codec.variant(hold, &[LOAD, path, VerticalHold::Altitude { altitude_m: 0.0 }]);
    });
    codec.option(&mut holds.calibrated_mps, 0.0, |codec, speed| codec.number(speed, 1.0));
}

fn stores(codec: &mut Codec, stores: &mut StoresPanel) {
    codec.flag(&mut stores.master_arm);
    codec.spelt(&mut stores.stations);
    stores.selected = codec.whole(stores.selected.into()) as u8;
    codec.spelt(&mut stores.bomb_code);
    codec.count(&mut stores.chaff);
    codec.count(&mut stores.flares);
    codec.spelt(&mut stores.last_release);
    let blank = Solution {
        target_m: Vec3::zeros(),
        impact_m: Vec3::zeros(),
        fall_s: 0.0,
        beyond_m: 0.0,
        right_m: 0.0,
        time_to_release_s: 0.0,
        basket_m: 0.0,
    };
    codec.option(&mut stores.solution, blank, |codec, solution| {
        codec.vector(&mut solution.target_m, 1e1);
        codec.vector(&mut solution.impact_m, 1.0);
        codec.numbers([&mut solution.fall_s, &mut solution.time_to_release_s], 1e1);
        codec.numbers([&mut solution.beyond_m, &mut solution.right_m, &mut solution.basket_m], 1.0);
    });
}
