//! The constants of every model, as `assets/models.toml` lays them out.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::error_model::{ErrorLevel, ErrorRates, MistakeModel, StrainModel};
use crate::affordance::MindModel;
use crate::flight::Tuning;
use crate::seat::conduct::{
    AgencyConduct, Conduct, CrewConduct, JtacConduct, PilotConduct, Ranking, Reckoning, Temper,
    Timing,
};
use crate::seat::radio::CallWords;
use crate::seat::{
    Armour, BombBrief, Checks, Class, Curiosity, Delivery, Doses, Emitter, FlirField, KindBrief,
    Name, Nerve, Recall, Role, Succession, constants,
};
use crate::terrain::land::Canopy;

/// The text that a mission's `[models]` table is merged over.
pub const BUNDLED_MODELS: &str = include_str!("../../assets/models.toml");

constants! {
    Models {
        flir: Optics,
        eyes: EyeModels,
        sight: SightModel,
        pod: PodModel,
        laser: LaserModel,
        bombs: BTreeMap<Name, BombModel>,
        radio: RadioModel,
        smoke: SmokeModel,
        ground: GroundModel,
        land: LandModel,
        decoys: DecoyModel,
        nerves: BTreeMap<Name, Nerve>,
        doses: Doses,
        memory: Recall,
        succession: Succession,
        danger: DangerModel,
        curiosity: Curiosity,
        radars: BTreeMap<Name, RadarModel>,
        weapons: BTreeMap<Name, Arc<WeaponModel>>,
        units: BTreeMap<Name, UnitModel>,
        guidance: GuidanceModel,
        aircraft: AircraftSettings,
        airfield: AirfieldModel,
        scanning: ScanningModel,
        receiver: ReceiverModel,
        gunnery: GunneryModel,
        umpire: UmpireModel,
        mind: MindModel,
        temper: Temper,
        timing: Timing,
        reckoning: Reckoning,
        ranking: Ranking,
        troops: TroopsModel,
        errors: ErrorRates,
        strain: StrainModel,
        mistakes: MistakeModel,
        checks: Checks,
        pilot: PilotConduct,
        jtac: JtacConduct,
        agency: AgencyConduct,
        crew: CrewConduct,
        autopilot: Tuning,
    }

    /// The ranges at which one optical sensor reaches each stage, and what shortens them.
    Optics {
        detect_m,
        classify_m,
        recognise_m,
        identify_m,
        /// How many times the meteorological visibility it sees through.
        haze_penetration,
        night_factor,
        /// 1 for the naked eye.
        smoke_opacity,
        cloud_penetration_m,
        error_mrad,
        look_probability,
        /// The time that each further stage takes.
        dwell_s,
    }

    EyeModels { pilot: Optics, jtac: Optics, crew: Optics }

    SightModel {
        haze_scale_height_m, range_spread, memory_s, close_m, look_period_s,
        searched_each_look: u32, eye_height_share, line_reuse_s, classify_haze_share,
        recognise_haze_share, identify_haze_share, velocity_error_share, coarser_factor, stale_s,
        smoke_signature, flash_signature, flash_height_m, heard_error_share, burning_factor,
        burnt_out_factor, hearsay_s, hearsay_error_m,
    }

    FieldModel { field_deg, range_factor }

    PodModel {
        wide: FieldModel,
        medium: FieldModel,
        narrow: FieldModel,
        /// The furthest that it turns from the nose.
        gimbal_deg,
        /// The airframe hides whatever is higher than this above the plane of the wings.
        mask_ahead_deg,
        mask_abeam_deg,
        mask_astern_deg,
        slew_fields_per_s,
        spot_search_deg,
        boresight_depression_rad,
        furthest_aim_m,
        in_picture_s,
    }

    LaserModel {
        range_m, haze_penetration, night_factor, smoke_opacity, cloud_penetration_m, jitter_mrad,
        by_eye_s,
    }

    BombModel {
        #[serde(default)]
        guidance: Delivery,
        mass_kg,
        drag_area_m2,
        carriage_drag_area_m2,
        #[serde(default)]
        lift_area_m2,
        #[serde(default)]
        max_load_g,
        #[serde(default)]
        seeker_half_angle_deg,
        #[serde(default)]
        seeker_range_m,
        /// Of a satellite-guided bomb's own position.
        #[serde(default)]
        navigation_error_m,
        /// A gun's.
        #[serde(default)]
        muzzle_mps,
        #[serde(default)]
        range_m,
        burst_count: Option<u32>,
        /// Times `rules.danger_close_m`.
        danger_close_factor: Option<f64>,
        /// Without it, no risk can be accepted.
        closest_m: Option<f64>,
        release_error_mps,
        blast_radius_m,
        damage_radius_m,
        /// Anything tougher is only damaged inside the blast radius.
        defeats: Armour,
    }

    RadioModel {
        queue_count: u32,
        words_per_s, range_m, diffraction_m, miscopy_probability, miscopy_hundreds_count: u32,
        gap_s, speaker_spread, call_spread,
        words: CallWords,
    }

    SmokeModel {
        wreck_burn_s, mark_burn_s, mark_flight_s, mark_error_m, mark_range_m, height_m, radius_m,
        rise_mps, base_share, half_light_m,
    }

    GroundModel {
        neighbour_m, offshore_m,
        acceleration_mps2, turn_rate_deg_s, half_speed_grade, crawl_factor, damaged_speed_factor,
        braking_factor, coasting_mps2, downhill_share, sliding_share, steepest_grade,
        steepest_walk_grade, road_grade, rejoined_m,
    }

    LandModel {
        sanctuary_margin_m, sanctuaries_briefed_m,
        canopy: Canopy,
        clearing: ClearingModel,
        traffic: TrafficModel,
    }

    ClearingModel { trees_m, homes_m, standing_m, sight_m, runway_m, approach_m }

    TrafficModel {
        reach_m, walking_m, walking_share, bus_share, walking_kmh, driving_kmh, speed_share,
    }

    DangerModel {
        /// What a burst and a shot each leave.
        burst,
        gunfire,
        half_m,
        half_life_s,
        faintest,
        merged_share,
    }

    DecoyModel {
        chaff: u32,
        flares: u32,
        chaff_break_probability,
        flare_break_probability,
        beam_factor,
    }

    RadarModel {
        emitter: Emitter,
        air_m,
        #[serde(default)]
        ground_map_m,
        #[serde(default)]
        moving_target_m,
        azimuth_deg,
        elevation_deg,
        scan_deg_s,
        error_mrad,
        /// Moving-target mode misses anything that closes or opens more slowly.
        #[serde(default)]
        notch_mps,
        /// It interrogates what it finds, and so learns type and side.
        identifies: bool,
    }

    WeaponModel {
        range_m,
        /// Above the site. A weapon with a ceiling fires at aircraft and nothing else.
        ceiling_m: Option<f64>,
        reload_s,
        /// For a gun, at point-blank range, falling to a third at full range.
        hit_probability,
        defeats: Armour,
        rounds: u32,
        missile: Option<MissileModel>,
    }

    MissileModel {
        guidance: Guidance,
        speed_mps,
        max_load_g,
        life_s,
        fuse_m,
        /// How long the target is tracked before launch.
        lock_s,
    }

    GuidanceModel {
        navigation_gain, induced_drag_factor, basket_share, guided_s, loft_grade, sheltered_m,
        burst_height_m, longest_burst_s, raked_m,
    }

    AircraftSettings {
        echelon_spacing_m, echelon_bearing_deg, runway_spacing_m, airborne_m, stopped_mps,
        patrol_turn_g, patrol_slowest_mps, wreck_drag_per_s, link_m, link_error_m, gone_m,
        start_apart_m, start_apart_s, damaged_drag_area_m2,
    }

    AirfieldModel {
        most_crosswind_kt, tolerated_tailwind_kt, clear_m, queue_offset_m, queue_spacing_m,
        line_up_m, exit_spacing_m, stand_spacing_m, stand_count: u32, screen_m, float_s,
        gust_allowance_factor, rounding_m, climb_share, climb_count: u32, longest_climb_m, spread_m,
        spread_grade, widest_spread_m, clearance_m, clearance_grade, most_clearance_m, glide_grade,
        steepest_grade, easy_outer_grade, steepest_outer_grade, touchdown_m, bend_m,
        shortest_final_m, longest_final_m, circuit_speed_factor, circuit_bank_rad, circuit_spare_m,
        departure_s, climbing_s_per_m, threatened_tailwind_kt, threat_margin_m,
    }

    ScanningModel { beam_width_rad, paint_probability, lockable_s, recovery_s }

    ReceiverModel { range_factor, bearing_error_rad, search_memory_s, lock_memory_s }

    GunneryModel {
        fresh_s, laying_divisor, damaged_reload_factor, full_range_share, unlocked_share,
    }

    UmpireModel { pass_s, same_target_m, stray_share, traffic_near_m, blamed_share }

    TroopsModel {
        cover_hit_share, cover_blast_share, near_miss_m, muzzle_signature, muzzle_s, dismount_mps,
        dismount_m, beside_m,
    }

    JammerModel { range_m, range_factor }

    UnitModel {
        class: Class,
        role: Role,
        armour: Armour,
        shape: Shape,
        /// Length, width and height.
        size_m: [f64; 3],
        /// Scales the ranges of eyes, FLIR and radar.
        signature: [f64; 3],
        #[serde(default)]
        top_speed_kmh,
        weapon: Option<Name>,
        radar: Option<Name>,
        /// It carries a radar warning receiver.
        #[serde(default)]
        receiver: bool,
        jammer: Option<JammerModel>,
        /// From enemies.
        hidden_beyond_m: Option<f64>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guidance {
    /// Needs its site's radar to hold the target all the way.
    Radar,
    Infrared,
}

/// How a kind of unit is drawn.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Shape {
    Jet,
    LightAircraft,
    Tank,
    Apc,
    Truck,
    Car,
    Bus,
    House,
    Depot,
    Bunker,
    Aaa,
    Sam,
    Person,
    Ship,
}

impl Models {
    /// As no mission has changed them.
    pub fn bundled() -> Self {
        toml::from_str(BUNDLED_MODELS).expect("every mission is laid over them")
    }

    /// The part that goes into briefs.
    pub(super) fn conduct(&self, danger_close_m: f64, level: ErrorLevel) -> Conduct {
        let bomb = |(kind, bomb): (&Name, &BombModel)| {
            let danger_close_m = danger_close_m * bomb.danger_close_factor.unwrap_or(1.0);
            let brief = BombBrief {
                kind: kind.clone(),
                guidance: bomb.guidance,
                rounds: bomb.burst_count.unwrap_or(1),
                defeats: bomb.defeats,
                damage_radius_m: bomb.damage_radius_m.max(bomb.blast_radius_m),
                danger_close_m,
                closest_m: bomb.closest_m.unwrap_or(danger_close_m).min(danger_close_m),
            };
            (kind.clone(), brief)
        };
        let kind = |(kind, unit): (&Name, &UnitModel)| {
            let weapon = unit.weapon.as_ref().and_then(|name| self.weapons.get(name));
            let reach_m = weapon.map_or(0.0, |weapon| weapon.range_m);
            let fires_at_ground = weapon.is_some_and(|weapon| weapon.ceiling_m.is_none());
            (kind.clone(), KindBrief { armour: unit.armour, reach_m, fires_at_ground })
        };
        let failure_probability = self.checks.failure_probability * self.mistakes.factors(level)[0];
        Conduct {
            checks: Checks { failure_probability, ..self.checks.clone() },
            bombs: self.bombs.iter().map(bomb).collect(),
            kinds: self.units.iter().map(kind).collect(),
            ranking: self.ranking.clone(),
            mind: self.mind,
            temper: self.temper.clone(),
            timing: self.timing.clone(),
            reckoning: self.reckoning.clone(),
            pilot: self.pilot.clone(),
            jtac: self.jtac.clone(),
            agency: self.agency.clone(),
            crew: self.crew.clone(),
            steepest_grades: [self.ground.steepest_grade, self.ground.steepest_walk_grade],
            offshore_m: self.ground.offshore_m,
        }
    }
}

impl PodModel {
    pub fn field(&self, field: FlirField) -> &FieldModel {
        match field {
            FlirField::Wide => &self.wide,
            FlirField::Medium => &self.medium,
            FlirField::Narrow => &self.narrow,
        }
    }
}
