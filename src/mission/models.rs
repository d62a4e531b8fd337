//! The constants of every model, as `assets/models.toml` lays them out.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::seat::{
    Armour, Class, Curiosity, Doses, Emitter, FlirField, Name, Nerve, Recall, Role, Succession,
};

/// The text that a mission's `[models]` table is merged over.
pub const BUNDLED_MODELS: &str = include_str!("../../assets/models.toml");

macro_rules! model {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $kind:ty),+ $(,)? })+) => {
        $($(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$about])* pub $field: $kind),+ })+
    };
}

model! {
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
    }

    /// The ranges at which one optical sensor reaches each stage, and what shortens them.
    Optics {
        detect_m: f64,
        classify_m: f64,
        recognise_m: f64,
        identify_m: f64,
        /// How many times the meteorological visibility it sees through.
        haze_penetration: f64,
        night_factor: f64,
        /// 1 for the naked eye.
        smoke_opacity: f64,
        cloud_penetration_m: f64,
        error_mrad: f64,
        look_probability: f64,
        /// The time that each further stage takes.
        dwell_s: f64,
    }

    EyeModels { pilot: Optics, jtac: Optics, crew: Optics }

    SightModel { haze_scale_height_m: f64, range_spread: f64, memory_s: f64, close_m: f64 }

    FieldModel { field_deg: f64, range_factor: f64 }

    PodModel {
        wide: FieldModel,
        medium: FieldModel,
        narrow: FieldModel,
        /// The furthest that it turns from the nose.
        gimbal_deg: f64,
        /// The airframe hides whatever is higher than this above the plane of the wings.
        mask_ahead_deg: f64,
        mask_abeam_deg: f64,
        mask_astern_deg: f64,
        slew_fields_per_s: f64,
        spot_search_deg: f64,
    }

    LaserModel {
        range_m: f64,
        haze_penetration: f64,
        night_factor: f64,
        smoke_opacity: f64,
        cloud_penetration_m: f64,
        jitter_mrad: f64,
    }

    BombModel {
        mass_kg: f64,
        drag_area_m2: f64,
        carriage_drag_area_m2: f64,
        lift_area_m2: f64,
        max_load_g: f64,
        seeker_half_angle_deg: f64,
        seeker_range_m: f64,
        release_error_mps: f64,
        blast_radius_m: f64,
        damage_radius_m: f64,
        /// Anything tougher is only damaged inside the blast radius.
        defeats: Armour,
    }

    RadioModel { words_per_s: f64, range_m: f64, diffraction_m: f64, miscopy_probability: f64 }

    SmokeModel {
        wreck_burn_s: f64,
        mark_burn_s: f64,
        mark_flight_s: f64,
        mark_error_m: f64,
        mark_range_m: f64,
        height_m: f64,
        radius_m: f64,
        rise_mps: f64,
        half_light_m: f64,
    }

    GroundModel {
        acceleration_mps2: f64,
        turn_rate_deg_s: f64,
        half_speed_grade: f64,
        crawl_factor: f64,
        damaged_speed_factor: f64,
    }

    DangerModel {
        /// What a burst and a shot each leave.
        burst: f64,
        gunfire: f64,
        half_m: f64,
        half_life_s: f64,
    }

    DecoyModel {
        chaff: u32,
        flares: u32,
        chaff_break_probability: f64,
        flare_break_probability: f64,
        beam_factor: f64,
    }

    RadarModel {
        emitter: Emitter,
        air_m: f64,
        #[serde(default)]
        ground_map_m: f64,
        #[serde(default)]
        moving_target_m: f64,
        azimuth_deg: f64,
        elevation_deg: f64,
        scan_deg_s: f64,
        error_mrad: f64,
        /// Moving-target mode misses anything that closes or opens more slowly.
        #[serde(default)]
        notch_mps: f64,
        /// It interrogates what it finds, and so learns type and side.
        identifies: bool,
    }

    WeaponModel {
        range_m: f64,
        /// Above the site. A weapon with a ceiling fires at aircraft and nothing else.
        ceiling_m: Option<f64>,
        reload_s: f64,
        /// For a gun, at point-blank range, falling to a third at full range.
        hit_probability: f64,
        defeats: Armour,
        rounds: u32,
        missile: Option<MissileModel>,
    }

    MissileModel {
        guidance: Guidance,
        speed_mps: f64,
        max_load_g: f64,
        life_s: f64,
        fuse_m: f64,
        /// How long the target is tracked before launch.
        lock_s: f64,
    }

    JammerModel { range_m: f64, range_factor: f64 }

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
        top_speed_kmh: f64,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

impl PodModel {
    pub fn field(&self, field: FlirField) -> &FieldModel {
        match field {
            FlirField::Wide => &self.wide,
            FlirField::Medium => &self.medium,
            FlirField::Narrow => &self.narrow,
        }
    }
}
