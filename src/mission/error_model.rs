//! The kinds of error, and their tables in `assets/models.toml`.

use serde::{Deserialize, Serialize};

use crate::seat::constants;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorLevel {
    None,
    #[default]
    Typical,
    High,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorKind {
    Misidentification,
    TrackSwap,
    WrongTarget,
    OwnPosition,
    WrongGrid,
    MissedReadBack,
    StaleFriendlies,
    EarlyRelease,
    GuidanceFailure,
}

constants! {
    ErrorRates {
        misidentification, track_swap, wrong_target, own_position, wrong_grid, missed_read_back,
        stale_friendlies, early_release, guidance_failure,
    }

    StrainModel {
        range, darkness, haze, clutter, likeness, expectation, fear, workload, far_m, clutter_m,
        clutter_count, expected_m, busy_s, busy_count, under_fire_s,
    }

    MistakeModel {
        high_factor, location_mrad, high_location_factor, together_m, side_share, closer_share,
        look_again_s, look_again_probability, second_look_probability, known_m, hidden_s, swap_m,
        between_swaps_s, astray_m, rival_seen_s, moved_m, unreported_s, dud_share, tumbling_factor,
        traced_s, near_miss_m,
    }
}

impl ErrorKind {
    /// Such as "wrong grid".
    pub fn words(self) -> &'static str {
        match self {
            Self::Misidentification => "misidentification",
            Self::TrackSwap => "track swap",
            Self::WrongTarget => "wrong target",
            Self::OwnPosition => "own-grid slip",
            Self::WrongGrid => "wrong digit",
            Self::MissedReadBack => "missed read-back",
            Self::StaleFriendlies => "unreported move",
            Self::EarlyRelease => "misheard clearance",
            Self::GuidanceFailure => "weapon failure",
        }
    }

    /// Whether it can be about one thing rather than another.
    pub fn has_object(self) -> bool {
        matches!(self, Self::Misidentification | Self::TrackSwap | Self::WrongTarget)
    }
}

impl ErrorRates {
    pub fn of(&self, kind: ErrorKind) -> f64 {
        match kind {
            ErrorKind::Misidentification => self.misidentification,
            ErrorKind::TrackSwap => self.track_swap,
            ErrorKind::WrongTarget => self.wrong_target,
            ErrorKind::OwnPosition => self.own_position,
            ErrorKind::WrongGrid => self.wrong_grid,
            ErrorKind::MissedReadBack => self.missed_read_back,
            ErrorKind::StaleFriendlies => self.stale_friendlies,
            ErrorKind::EarlyRelease => self.early_release,
            ErrorKind::GuidanceFailure => self.guidance_failure,
        }
    }
}

impl MistakeModel {
    /// What a level multiplies the chances by, and the error of location.
    pub fn factors(&self, level: ErrorLevel) -> [f64; 2] {
        match level {
            ErrorLevel::None => [0.0; 2],
            ErrorLevel::Typical => [1.0; 2],
            ErrorLevel::High => [self.high_factor, self.high_location_factor],
        }
    }
}
