//! Checks the model constants, once a mission has changed or added to them.

use std::ops::RangeInclusive;

use toml::de::DeValue;

use super::key::Key;
use super::models::Models;
use crate::seat::Name;

/// The models divide by these.
const NEVER_ZERO: [&str; 13] = [
    "burst_half_m",
    "habituation_count",
    "half_m",
    "threshold_odds",
    "field_deg",
    "half_light_m",
    "half_speed_grade",
    "haze_penetration",
    "haze_scale_height_m",
    "mass_kg",
    "rise_mps",
    "speed_mps",
    "words_per_s",
];

pub fn check(key: &Key, models: &Models) {
    check_numbers(key, "");
    for (kind, unit) in &models.units {
        let key = key.child("units").child(kind);
        check_name(&key.child("weapon"), unit.weapon.as_ref(), models.weapons.keys());
        check_name(&key.child("radar"), unit.radar.as_ref(), models.radars.keys());
    }
}

fn check_name<'a>(key: &Key, name: Option<&Name>, known: impl Iterator<Item = &'a Name> + Clone) {
    if let Some(name) = name.filter(|name| !known.clone().any(|known| known == *name)) {
        let problem = key.problem(format!("there is no {} called `{name}`", key.name()));
        key.report::<()>(problem.suggest_among(name, known.map(Name::as_str)));
    }
}

/// `name` is that of the nearest key, which for an item of a list is the list's.
fn check_numbers(key: &Key, name: &str) {
    let number = match key.value() {
        Some(DeValue::Table(table)) => {
            let names = table.keys().map(|name| name.get_ref());
            return names.for_each(|name| check_numbers(&key.child(name), name));
        }
        Some(DeValue::Array(items)) => {
            return (0..items.len()).for_each(|item| check_numbers(&key.child(item), name));
        }
        Some(DeValue::Float(number)) => number.as_str().parse().ok(),
        Some(DeValue::Integer(number)) => {
            i64::from_str_radix(number.as_str(), number.radix()).ok().map(|whole| whole as f64)
        }
        _ => None,
    };
    number.and_then(|number| key.within(number, range_of(name)));
}

fn range_of(name: &str) -> RangeInclusive<f64> {
    match name {
        _ if ["probability", "_fraction", "_level"].iter().any(|end| name.ends_with(end)) => {
            0.0..=1.0
        }
        _ if name.ends_with("half_life_s") => 0.001..=1e7,
        "decay_exponent" => 0.0..=0.99,
        _ if name.starts_with("mask_") => -90.0..=90.0,
        _ if NEVER_ZERO.contains(&name) => 0.001..=1e7,
        _ => 0.0..=1e7,
    }
}
