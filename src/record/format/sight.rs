//! What a seat's displays show: rows for the instruments, then one for each contact.

use super::basics::{Delivery, Fix, Seen};
use super::radio::Kneeboard;
use super::rows::{Since2, WasJson, packed};
use super::stored::stored;
use super::{Packed, Read, Reader, Steps, Stored, Unreadable, Writer};
use crate::geo::{Attitude, Vec2, Vec3};
use crate::record::sight::{Panels, Sight};
use crate::seat::{self, Cockpit, FlightData, LateralHold, Name, Percept, VerticalHold};

type Decimetres = [Steps<10>; 3];

stored! {
    struct RoughFix for seat::Fix {
        position_m: Decimetres,
        velocity_mps: Decimetres,
        time_s: Steps<10>,
    }

    struct Contact for seat::Contact {
        id: u32,
        seen: WasJson<Seen>,
        fix: RoughFix,
        error_m: Steps<1>,
        has_moved: bool,
        sensed_s: [Option<Steps<10>>; 3],
        fired_s: Since2<Option<Steps<10>>>,
    }

    struct Laser for seat::LaserPanel { code: u16, armed: bool, firing: bool, on: Option<u32> }

    #[serde(rename_all = "snake_case")]
    enum RadarMode for seat::RadarMode { Standby, AirToAir, GroundMap, MovingTarget }

    struct Radar for seat::RadarPanel {
        mode: WasJson<RadarMode>,
        range_m: Steps<1>,
        azimuth_rad: Steps<1000>,
        beam_rad: Steps<1000>,
        lock: WasJson<Option<u32>>,
        jammed: bool,
    }

    #[serde(rename_all = "snake_case")]
    enum Emitter for seat::Emitter { Fighter, Gun, Missile, Jammer }

    #[serde(rename_all = "snake_case")]
    enum Alarm for seat::Alarm { Search, Track, Launch }

    struct Warning for seat::Warning {
        bearing_rad: Steps<1000>,
        heard_s: Steps<1000>,
        emitter: WasJson<Emitter>,
        alarm: WasJson<Alarm>,
    }

    #[serde(rename_all = "snake_case")]
    enum FlirField for seat::FlirField { Wide, Medium, Narrow }

    enum FlirMode for seat::FlirMode {
        Boresight,
        Area,
        Point(track: u32),
        Radar,
        SpotSearch(code: u16),
        SpotTrack(code: u16),
    }

    enum Masked for seat::Masked { Gimbal, Airframe }

    struct Flir for seat::FlirPanel {
        field: WasJson<FlirField>,
        field_rad: Steps<1_000_000>,
        mode: WasJson<FlirMode>,
        aim: RoughFix,
        masked: WasJson<Option<Masked>>,
        locked: bool,
    }

    struct Levers for seat::Levers {
        gear_down: bool,
        flaps: Steps<100>,
        speed_brake: Steps<100>,
        wheel_brakes: Steps<100>,
    }

    struct Released for seat::Released {
        time_s: f64,
        impact_s: f64,
        target: Option<Fix>,
        track: Option<u32>,
        #[serde(default)]
        guidance: Delivery,
    }

    struct Solution for seat::Solution {
        target_m: Decimetres,
        impact_m: [Steps<1>; 3],
        fall_s: Steps<10>,
        time_to_release_s: Steps<10>,
        beyond_m: Steps<1>,
        right_m: Steps<1>,
        basket_m: Steps<1>,
    }

    struct Stores for seat::StoresPanel {
        master_arm: bool,
        stations: WasJson<Vec<Option<Name>>>,
        selected: u8,
        bomb_code: WasJson<u16>,
        chaff: u32,
        flares: u32,
        last_release: WasJson<Option<Released>>,
        solution: Option<Solution>,
        coordinates_m: Since2<Option<Decimetres>>,
        impact_m: Since2<Option<Decimetres>>,
    }
}

packed! {
    /// Position, velocity and attitude are the frame's.
    struct Instruments {
        heading_rad: Steps<10_000>,
        pitch_rad: Steps<10_000>,
        roll_rad: Steps<10_000>,
        mach: Steps<1000>,
        alpha_rad: Steps<1000>,
        beta_rad: Steps<1000>,
        calibrated_mps: Steps<10>,
        true_airspeed_mps: Steps<10>,
        load_g: Steps<100>,
        fuel_flow_kg_s: Steps<100>,
        throttle: Steps<100>,
        fuel_kg: Steps<1>,
        afterburner_lit: bool,
        on_ground: bool,
        levers: Levers,
        gear_position: Steps<100>,
        flap_position: Steps<100>,
        speed_brake_position: Steps<100>,
        /// The displays show which holds are engaged, and of their settings only the speed.
        lateral_hold: Option<LateralKind>,
        vertical_hold: Option<VerticalKind>,
        held_mps: Option<Steps<1>>,
    }

    struct LateralKind { code: u8 }

    struct VerticalKind { code: u8 }

    struct CockpitRecord {
        /// In JSON, since it seldom changes.
        kneeboard: Name,
        height_above_ground_m: Steps<10>,
        flir: Flir,
        flight: Instruments,
        stores: Stores,
    }

    struct SeatPanels {
        heading_rad: Steps<10_000>,
        laser: WasJson<Option<Laser>>,
        engaging: WasJson<Option<u32>>,
        radar: Option<Radar>,
        smoke_marks_m: Vec<Decimetres>,
        warnings: Vec<Warning>,
    }
}

pub fn kneeboard_text(kneeboard: &seat::radio::Kneeboard) -> Name {
    serde_json::to_string(&Kneeboard::store(kneeboard)).expect("it is plain data").into()
}

pub struct SightRecord;

impl SightRecord {
    /// `text` gives `kneeboard_text`, which the caller may have kept.
    pub fn pack(
        percept: &Percept,
        text: impl FnOnce(&seat::radio::Kneeboard) -> Name,
        out: &mut Writer,
    ) {
        let Percept {
            own,
            contacts,
            sights,
            cockpit,
            laser,
            radar,
            warnings,
            engaging,
            // No display shows these, or else the recording holds them as events or scenery.
            time_s: _,
            brief: _,
            team: _,
            radio: _,
            ledger: _,
            refusal: _,
        } = percept;
        let panels = SeatPanels {
            heading_rad: Stored::store(&own.heading_rad),
            laser: Stored::store(laser),
            engaging: Stored::store(engaging),
            radar: Stored::store(radar),
            smoke_marks_m: Stored::store(&sights.smoke_marks_m),
            warnings: warnings.iter().map(Stored::store).collect(),
        };
        panels.pack(out);
        out.next_row();
        let cockpit = cockpit.as_ref().map(|cockpit| {
            let Cockpit { flight, height_above_ground_m, flir, stores, kneeboard } = cockpit;
            CockpitRecord {
                kneeboard: text(kneeboard),
                height_above_ground_m: Stored::store(height_above_ground_m),
                flir: Stored::store(*flir),
                flight: Stored::store(flight),
                stores: Stored::store(*stores),
            }
        });
        cockpit.pack(out);
        for contact in *contacts {
            out.next_row();
            Contact::store(contact).pack(out);
        }
    }

    pub fn unpack(from: &mut Reader) -> Read<Sight> {
        let SeatPanels { heading_rad, laser, engaging, radar, smoke_marks_m, warnings } =
            from.take()?;
        let panels = from.take::<Option<CockpitRecord>>()?.map(|cockpit| {
            let CockpitRecord { kneeboard, height_above_ground_m, flir, flight, stores } = cockpit;
            Read::Ok(Panels {
                flight: flight.restore()?,
                height_above_ground_m: height_above_ground_m.restore()?,
                flir: flir.restore()?,
                stores: stores.restore()?,
                kneeboard: serde_json::from_str::<Kneeboard>(&kneeboard)?.restore()?,
            })
        });
        Ok(Sight {
            panels: panels.transpose()?,
            contacts: from.rest::<Contact>()?.restore()?,
            heading_rad: heading_rad.restore()?,
            sights: seat::Sights { smoke_marks_m: smoke_marks_m.restore()?, ..Default::default() },
            laser: laser.restore()?,
            radar: radar.restore()?,
            warnings: warnings.restore()?,
            engaging: engaging.restore()?,
        })
    }
}

/// Converts the named fields, which both types have, beside those that are written out.
macro_rules! instruments {
    ($($field:ident),+) => {
        impl Stored<FlightData> for Instruments {
            fn store(live: &FlightData) -> Self {
                let FlightData {
                    $($field,)+
                    holds: seat::Holds { lateral, vertical, calibrated_mps: held_mps },
                    position_m: _,
                    velocity_mps: _,
                    attitude: _,
                    body_rates_rad_s: _,
                } = live;
                Self {
                    $($field: Stored::store($field),)+
                    lateral_hold: Stored::store(lateral),
                    vertical_hold: Stored::store(vertical),
                    held_mps: Stored::store(held_mps),
                }
            }

            fn restore(self) -> Read<FlightData> {
                Ok(FlightData {
                    $($field: self.$field.restore()?,)+
                    holds: seat::Holds {
                        lateral: self.lateral_hold.restore()?,
                        vertical: self.vertical_hold.restore()?,
                        calibrated_mps: self.held_mps.restore()?,
                    },
                    position_m: Vec3::zeros(),
                    velocity_mps: Vec3::zeros(),
                    attitude: Attitude::identity(),
                    body_rates_rad_s: Vec3::zeros(),
                })
            }
        }
    };
}
instruments! {
    heading_rad, pitch_rad, roll_rad, mach, alpha_rad, beta_rad, calibrated_mps, true_airspeed_mps,
    load_g, fuel_flow_kg_s, throttle, fuel_kg, afterburner_lit, on_ground, levers, gear_position,
    flap_position, speed_brake_position
}

impl Stored<LateralHold> for LateralKind {
    fn store(live: &LateralHold) -> Self {
        let code = match live {
            LateralHold::Bank { .. } => 0,
            LateralHold::Heading { .. } => 1,
            LateralHold::Track { .. } => 2,
            LateralHold::Orbit { .. } => 3,
        };
        Self { code }
    }

    fn restore(self) -> Read<LateralHold> {
        Ok(match self.code {
            0 => LateralHold::Bank { bank_rad: 0.0 },
            1 => LateralHold::Heading { heading_rad: 0.0, max_bank_rad: 0.0 },
            2 => LateralHold::Track { track_rad: 0.0, max_bank_rad: 0.0 },
            3 => LateralHold::Orbit { centre_m: Vec2::zeros(), radius_m: 0.0, clockwise: true },
            code => return Err(Unreadable(format!("{code} is no known lateral hold"))),
        })
    }
}

impl Stored<VerticalHold> for VerticalKind {
    fn store(live: &VerticalHold) -> Self {
        let code = match live {
            VerticalHold::Load { .. } => 0,
            VerticalHold::FlightPath { .. } => 1,
            VerticalHold::Altitude { .. } => 2,
        };
        Self { code }
    }

    fn restore(self) -> Read<VerticalHold> {
        Ok(match self.code {
            0 => VerticalHold::Load { load_g: 0.0 },
            1 => VerticalHold::FlightPath { angle_rad: 0.0, max_load_g: 0.0 },
            2 => VerticalHold::Altitude { altitude_m: 0.0 },
            code => return Err(Unreadable(format!("{code} is no known vertical hold"))),
        })
    }
}
