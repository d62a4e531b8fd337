//! Checks the model constants, once a mission has changed or added to them.

use std::ops::RangeInclusive;

use strum::VariantNames;
use toml::de::DeValue;

use super::error_model::ErrorKind;
use super::key::Key;
use super::models::Models;
use crate::seat::Name;

/// The models divide by these, or by something that they size.
const NEVER_ZERO: [&str; 34] = [
    "bid_rounding_s",
    "brisk_roll_rad_s",
    "burst_half_m",
    "centring_m",
    "cells_m",
    "contacts_weighed_per_s",
    "doubt_divisor",
    "fade_s",
    "far_m",
    "field_deg",
    "furthest_aim_m",
    "gap_closing_s",
    "glance_period_s",
    "habituation_count",
    "half_light_m",
    "half_m",
    "half_speed_grade",
    "haze_penetration",
    "haze_scale_height_m",
    "laying_divisor",
    "least_height_m",
    "mass_kg",
    "noise_period_s",
    "orbit_joining_s",
    "overtaking_s",
    "patrol_slowest_mps",
    "rise_mps",
    "run_in_ratio",
    "skyline_m",
    "speed_mps",
    "sweep_period_s",
    "threshold_odds",
    "turn_room_factor",
    "words_per_s",
];

/// Returns whether every number is within its range.
pub fn check(key: &Key, models: &Models) -> bool {
    let numbers_fit = key.value().is_none_or(|all| check_numbers(key, &mut Vec::new(), all));
    for (kind, unit) in &models.units {
        let key = key.child("units").child(kind);
        check_name(&key.child("weapon"), unit.weapon.as_ref(), models.weapons.keys());
        check_name(&key.child("radar"), unit.radar.as_ref(), models.radars.keys());
    }
    numbers_fit
}

fn check_name<'a>(key: &Key, name: Option<&Name>, known: impl Iterator<Item = &'a Name> + Clone) {
    if let Some(name) = name.filter(|name| !known.clone().any(|known| known == *name)) {
        let problem = key.problem(format!("there is no {} called `{name}`", key.name()));
        key.report::<()>(problem.suggest_among(name, known.map(Name::as_str)));
    }
}

/// `path` leads from `root` to `value`. A `Key` for each of the many sound ones would be slow.
fn check_numbers<'a>(root: &Key, path: &mut Vec<&'a str>, value: &'a DeValue) -> bool {
    let mut all_fit = true;
    let mut check = |value: &DeValue, item: Option<usize>| {
        let range = range_of(path.last().unwrap_or(&""));
        if let Some(number) = number_in(value).filter(|number| !range.contains(number)) {
            let key = path.iter().fold(root.clone(), |key, step| key.child(step));
            item.into_iter().fold(key, |key, step| key.child(step)).within(number, range);
            all_fit = false;
        }
    };
    if let Some(items) = value.as_array() {
        items.iter().enumerate().for_each(|(index, item)| check(item.get_ref(), Some(index)));
    } else if let Some(table) = value.as_table() {
        for (name, inner) in table {
            path.push(name.get_ref());
            all_fit &= check_numbers(root, path, inner.get_ref());
            path.pop();
        }
    } else {
        check(value, None);
    }
    all_fit
}

fn number_in(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Float(number) => number.as_str().parse().ok(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).ok().map(|whole| whole as f64)
        }
        DeValue::String(_) | DeValue::Boolean(_) | DeValue::Datetime(_) => None,
        DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

/// The values that a constant may take, by its name within its table.
pub fn range_of(name: &str) -> RangeInclusive<f64> {
    const UP_TO_ONE: [&str; 6] =
        ["probability", "_fraction", "_level", "_share", "_sine", "_cosine"];
    match name {
        _ if UP_TO_ONE.iter().any(|end| name.ends_with(end)) => 0.0..=1.0,
        _ if name.ends_with("half_life_s") || NEVER_ZERO.contains(&name) => 0.001..=1e7,
        _ if ErrorKind::VARIANTS.contains(&name) => 0.0..=1.0,
        "decay_exponent" => 0.0..=0.99,
        _ if name.starts_with("mask_") => -90.0..=90.0,
        "azimuth_deg" => 0.0..=180.0,
        // Their tangents size turns.
        "hard_bank_rad" | "circuit_bank_rad" => 0.01..=1.5,
        _ if name.ends_with("_spread") && name != "range_spread" => 0.0..=2.0,
        _ if name.ends_with("_rad") => 0.0..=3.2,
        // These say how much work is done.
        "cells_out" => 1.0..=20.0,
        "burst_count" => 1.0..=1000.0,
        _ if name.ends_with("_count") => 1.0..=100.0,
        _ => 0.0..=1e7,
    }
}
