//! Units of length, by EPSG code and by name.

use crate::geo::units::METRES_PER_FOOT;

pub const METRES_PER_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

pub fn metres_in_code(code: u16) -> Option<f64> {
    Some(match code {
        1025 => 0.001,
        1033 => 0.01,
        9001 => 1.0,
        9002 => METRES_PER_FOOT,
        9003 => METRES_PER_SURVEY_FOOT,
        9014 => 6.0 * METRES_PER_FOOT,
        9036 => 1000.0,
        _ => return None,
    })
}

pub fn name_of(metres: f64) -> String {
    match metres {
        1.0 => "metres".into(),
        _ if (metres - METRES_PER_FOOT).abs() < 1e-4 => "feet".into(),
        _ => format!("units of {metres} m"),
    }
}

/// The name is free text, such as "US survey foot", "Foot_US" or "m above sea level".
pub fn metres_in_name(name: &str) -> Option<f64> {
    let name = name.to_lowercase().replace("meter", "metre").replace('è', "e");
    let words: Vec<&str> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    let is_survey = words.iter().any(|word| ["us", "survey"].contains(word));
    words.iter().find_map(|&word| match word {
        "m" | "metre" | "metres" | "masl" | "mamsl" | "metro" | "metros" => Some(1.0),
        "ftus" | "usft" | "sft" | "ussurveyfoot" => Some(METRES_PER_SURVEY_FOOT),
        "ft" | "foot" | "feet" if is_survey => Some(METRES_PER_SURVEY_FOOT),
        "ft" | "foot" | "feet" | "ift" => Some(METRES_PER_FOOT),
        "dm" | "decimetre" | "decimetres" => Some(0.1),
        "cm" | "centimetre" | "centimetres" => Some(0.01),
        "mm" | "millimetre" | "millimetres" => Some(0.001),
        "km" | "kilometre" | "kilometres" => Some(1000.0),
        "fathom" | "fathoms" => Some(6.0 * METRES_PER_FOOT),
        _ => None,
    })
}
