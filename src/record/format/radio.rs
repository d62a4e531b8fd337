//! Radio calls and the pilot's kneeboard, in JSON. A call is spelt as a script spells it.

use serde::{Deserialize, Serialize};

use super::basics::{Fix, Place, Seen};
use super::stored::stored;
use super::{Read, Stored, Unreadable};
use crate::seat::Name;
use crate::seat::radio::{self, ControlType, Hour};

type Count = Vec<(Name, u32)>;

stored! {
    #[serde(rename_all = "snake_case")]
    enum Net for radio::Net { Agency, Jtac, Flight }

    #[derive(strum::EnumDiscriminants)]
    #[strum_discriminants(
        name(CallKind),
        derive(Serialize, Deserialize, strum::Display),
        serde(rename_all = "snake_case"),
        strum(serialize_all = "snake_case")
    )]
    #[serde(rename_all = "snake_case")]
    enum Message for radio::Message {
        RequestEntry,
        EntryApproved,
        RemainClear,
        RequestSupport(enemy: Target),
        SupportApproved,
        CallForBids { jtac: Name, target: Target },
        Bid { jtac: Name, arrival_s: f64, bombs: u32 },
        Award(jtac: Name),
        Wilco,
        Hello,
        CheckIn(check_in: Box<CheckIn>),
        ReadyForTask,
        WhatIsMyTarget,
        ReadyToCopy,
        ReadyForRemarks,
        Readback(lines: Readback),
        SayAgain,
        Tally(target: Target),
        NoJoy,
        IpInbound,
        In { heading_rad: f64, release_in_s: f64 },
        Off { heading_rad: f64, released: bool },
        CommencingEngagement,
        EngagementComplete,
        Unable(reason: Reason),
        CheckOut(reason: Reason),
        Routing(hold: Place),
        Situation(situation: Box<Situation>),
        StandBy,
        GamePlan(plan: GamePlan),
        NineLine(nine_line: Box<NineLine>),
        Remarks(remarks: Remarks),
        ReadbackCorrect,
        Correction(lines: Readback),
        TalkOn(talk_on: Box<TalkOn>),
        TargetConfirmed(target: Target),
        Negative(reason: Reason),
        Continue,
        ContinueDry(reason: Reason),
        ClearedHot(target: Target),
        ClearedToEngage(window: Window),
        Damage(report: Box<DamageReport>),
        CheckFire,
        Egress(to: Name),
        Roger,
        Abort(reason: Reason),
        Stare { code: u16, position_m: [f64; 3] },
        TenSeconds,
        LaserOn,
        Lasing(code: u16),
        Spot,
        NegativeLaser,
        Shift,
        CeaseLaser,
        Deadeye,
        RequestSmoke,
        SmokeAway,
        Position(fix: Fix),
        Report { seen: Seen, fix: Fix, clock: Option<Clock> },
        YouAreShooter,
        IAmShooter,
        LaseForMe(target: Target),
        Captured,
        Defending { hour: u8, radar_missile: bool },
        IHaveTheLead,
        Signal(word: Name),
        Intending(affordance: Name),
        Contact,
        Holding { hold: Place, number: u32 },
        NoTarget,
        Landmark(landmark: Box<Landmark>),
        ChangeTarget(target: Target),
        Engaging { target: Target, since_s: f64 },
        TroopsPosition(position_m: [f64; 3]),
        TroopsInContact { position_m: [f64; 3], enemy: Target },
        DangerClose { weapon: Name, distance_m: f64 },
        RiskAccepted,
        RiskRefused,
        Words(words: Name),
        Copied,
        CheckGrid,
        SayPositions,
    }

    #[serde(rename_all = "snake_case")]
    enum Reason for radio::Reason {
        Winchester,
        Bingo,
        Damaged,
        TaskComplete,
        WithTheFlight,
        NoContact,
        WrongTarget,
        TargetDestroyed,
        Civilians,
        Friendlies,
        Heading,
        NoSightOfTarget,
        NoSightOfAircraft,
        Traffic,
        OutOfOrder,
        NoTasking,
        Discretion,
        DangerClose,
        Armour,
        Weather,
        Threat,
        NoApproach,
        NotFound,
        NotPointing,
        PositionsUnknown,
    }

    struct Target for radio::Target { object_type: Name, fix: Fix }

    struct Offset for radio::Offset { bearing_rad: f64, distance_m: f64 }

    struct Clock for radio::Clock { hour: u8, miles: u16 }

    struct CheckIn for radio::CheckIn {
        aircraft: Name,
        count: u32,
        position_m: [f64; 3],
        bombs: u32,
        #[serde(default)]
        weapons: Count,
        playtime_s: f64,
        laser_code: u16,
    }

    struct Situation for radio::Situation {
        threats: Vec<Target>,
        enemy: Count,
        friendlies: Fix,
        civilians_seen: u32,
    }

    #[serde(rename_all = "snake_case")]
    enum Method for radio::Method { OnCoordinate, OnTarget }

    struct GamePlan for radio::GamePlan { control: u8, method: Method }

    enum TargetMark for radio::Mark { None, Smoke, Laser(code: u16) }

    struct NineLine for radio::NineLine {
        initial_point: Place,
        run_in: Offset,
        elevation_ft: i32,
        description: Count,
        location: Fix,
        mark: TargetMark,
        friendlies: Offset,
        egress: Name,
    }

    struct HeadingLimits for radio::HeadingLimits { from_rad: f64, to_rad: f64 }

    struct Restrictions for radio::Restrictions { attack_headings: Option<HeadingLimits> }

    struct Remarks for radio::Remarks {
        laser_line_rad: Option<f64>,
        civilians: Option<Offset>,
        restrictions: Restrictions,
        weapon: Option<Name>,
        danger_close: Option<Name>,
    }

    struct Readback for radio::Readback {
        elevation_ft: i32,
        location_m: [f64; 2],
        restrictions: Restrictions,
    }

    struct TalkOn for radio::TalkOn {
        landmark: Place,
        offset: Offset,
        object_type: Name,
        velocity_mps: [f64; 3],
        time_s: f64,
        clock: Option<Clock>,
        #[serde(default)]
        guide: Guide,
        ordinal: Option<Ordinal>,
    }

    #[derive(Default)]
    #[serde(rename_all = "snake_case")]
    enum Guide for radio::Guide { #[default] Offset, Column, Grid }

    struct Ordinal for radio::Ordinal { number: u32, count: u32, from_rad: f64 }

    #[serde(rename_all = "snake_case")]
    enum LandmarkKind for radio::LandmarkKind {
        Valley, Ridge, Buildings, Smoke, Wreck, Column, River, Road, Settlement, Bridge,
        TunnelMouth, Junction,
    }

    struct Landmark for radio::Landmark {
        kind: LandmarkKind,
        name: Name,
        position_m: [f64; 3],
        within: Option<Name>,
        offset: Offset,
    }

    struct Window for radio::Window { centre_m: [f64; 2], radius_m: f64, until_s: f64 }

    #[serde(rename_all = "snake_case")]
    enum AttackResult for radio::AttackResult { Successful, Unsuccessful, Unknown }

    struct DamageReport for radio::DamageReport {
        result: AttackResult,
        destroyed: Count,
        damaged: Count,
        place_m: [f64; 3],
        correction: Option<Offset>,
    }

    enum Phase for radio::Phase {
        Contact,
        CheckIn,
        Ready,
        Brief,
        Remarks,
        Readback,
        Correlate,
        Inbound,
        In,
        Assess,
        Egress,
        CheckedOut,
    }

    enum Clearance for radio::Clearance { Hot(target: Target), Window(window: Window) }

    struct Marking for radio::Marking {
        lasing: Option<u16>,
        asked_laser_on: bool,
        deadeye: bool,
        asked_of_wingman: Option<Target>,
        wingman_captured: bool,
        asked_of_me: Option<(f64, Target)>,
        laser_wanted_of_me: bool,
    }

    struct Tasking for radio::Tasking {
        controller: Option<Place>,
        owes_acceptance: bool,
        invitation: Option<(f64, Name, Target)>,
        free_since_s: f64,
    }

    struct Kneeboard for radio::Kneeboard {
        may_enter: bool,
        shooter: bool,
        phase: Phase,
        phase_since_s: f64,
        spoke_s: [Option<f64>; 3],
        heard_jtac_s: Option<f64>,
        situation: Option<Situation>,
        game_plan: Option<GamePlan>,
        nine_line: Option<NineLine>,
        remarks: Option<Remarks>,
        cue: Option<Target>,
        tally: Option<Target>,
        confirmed: Option<Target>,
        tallied_track: Option<u32>,
        clearance: Option<Clearance>,
        commenced: bool,
        last_abort: Option<(f64, Reason)>,
        refused: Option<Reason>,
        damage: Option<DamageReport>,
        marking: Marking,
        tasking: Tasking,
        left_because: Option<Reason>,
        // Format 1 has none of the rest.
        hold: Option<Place>,
        number: Option<u32>,
        #[serde(default)]
        standing_by: bool,
        landmark: Option<Landmark>,
        #[serde(default)]
        awaits_talk_on: bool,
        ordinal: Option<Ordinal>,
        unable: Option<Reason>,
        #[serde(default)]
        handing_over: bool,
    }
}

impl CallKind {
    pub fn of(message: &radio::Message) -> Self {
        Message::store(message).into()
    }

    /// Such as "cleared hot".
    pub fn words(self) -> String {
        self.to_string().replace('_', " ")
    }
}

impl Stored<ControlType> for u8 {
    fn store(live: &ControlType) -> Self {
        match live {
            ControlType::One => 1,
            ControlType::Two => 2,
            ControlType::Three => 3,
        }
    }

    fn restore(self) -> Read<ControlType> {
        i64::from(self).try_into().map_err(Unreadable)
    }
}

impl Stored<Hour> for u8 {
    fn store(Hour(hour): &Hour) -> Self {
        *hour
    }

    fn restore(self) -> Read<Hour> {
        Ok(Hour(self))
    }
}
