//! Between a mission's values and the text in a form's fields.

use toml_edit::{Array, Item, Value};

use super::tables::number;
use crate::geo::LatLon;
use crate::mission::Kind;

const UNITS: [(&str, &str); 17] = [
    ("_rad_per_m", "rad/m"),
    ("_rad_s", "rad/s"),
    ("_deg_s", "deg/s"),
    ("_per_s", "/s"),
    ("_deg", "deg"),
    ("_ft", "ft"),
    ("_kt", "kt"),
    ("_kmh", "km/h"),
    ("_km", "km"),
    ("_lb", "lb"),
    ("_kg", "kg"),
    ("_mps", "m/s"),
    ("_mps2", "m/s²"),
    ("_mrad", "mrad"),
    ("_rad", "rad"),
    ("_m", "m"),
    ("_s", "s"),
];

/// `altitude_ft` is "Altitude" in "ft".
pub fn label_and_unit(key: &str) -> (String, &'static str) {
    let split = UNITS.iter().find_map(|(suffix, unit)| Some((key.strip_suffix(suffix)?, *unit)));
    let (words, unit) = split.unwrap_or((key, ""));
    let words = match words {
        "at" => "position",
        "with" => "rides with",
        "affordances" => "rules file",
        "magnetic_variation" => "variation",
        other => other,
    };
    let mut letters = words.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    (letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(), unit)
}

pub fn shown(item: Option<&Item>) -> String {
    item.and_then(|item| item.clone().into_value().ok()).as_ref().map(words).unwrap_or_default()
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(list) => list.iter().map(words).collect::<Vec<_>>().join(", "),
        Value::Integer(_)
        | Value::Float(_)
        | Value::Boolean(_)
        | Value::Datetime(_)
        | Value::InlineTable(_) => number(value)
            .map_or_else(|| value.clone().decorated("", "").to_string(), |it| it.to_string()),
    }
}

/// Text that does not fit its kind is kept as a string, for the list of problems to explain.
pub fn typed(kind: &Kind, text: &str) -> Value {
    let parts = || text.split(',').map(str::trim).filter(|part| !part.is_empty());
    let numbers = || parts().map(figure).collect::<Option<Array>>();
    let fitting = match kind {
        Kind::Number => figure(text.trim()),
        Kind::Pair => numbers().map(Value::from),
        Kind::Position if text.trim().starts_with('{') => text.trim().parse().ok(),
        Kind::Position => numbers().filter(|list| list.len() == 2).map(Value::from),
        Kind::Texts if parts().count() > 1 => Some(parts().collect::<Array>().into()),
        Kind::Texts => parts().next().map(Value::from),
        Kind::Flag | Kind::Named(_) => text.trim().parse().ok(),
        Kind::Text | Kind::Word(_) | Kind::Route | Kind::Table(_) | Kind::Models => None,
    };
    fitting.unwrap_or_else(|| text.into())
}

fn figure(text: &str) -> Option<Value> {
    text.parse::<i64>().map(Value::from).or_else(|_| text.parse::<f64>().map(Value::from)).ok()
}

/// To about a metre.
pub fn position(place: LatLon) -> Value {
    [place.lat_deg, place.lon_deg].map(|deg| (deg * 1e5).round() / 1e5).into_iter().collect()
}

/// Four points to a line, unless the route holds comments, whose places are kept.
pub fn tidy_route(route: &mut Array) {
    if route.to_string().contains('#') {
        return;
    }
    for (index, point) in route.iter_mut().enumerate() {
        point.decor_mut().set_prefix(if index % 4 == 0 { "\n  " } else { " " });
        point.decor_mut().set_suffix("");
    }
    route.set_trailing_comma(true);
    route.set_trailing("\n");
}
