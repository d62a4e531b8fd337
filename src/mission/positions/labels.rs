//! The words that come with a pasted position. All text here is in capitals.

use std::ops::Range;

const LATITUDE: [&str; 9] = [
    "LAT",
    "LATITUDE",
    "LATITUD",
    "LATITUDINE",
    "BREITE",
    "BREITENGRAD",
    "BREEDTE",
    "BREEDTEGRAAD",
    "ШИРОТА",
];
const LONGITUDE: [&str; 11] = [
    "LON",
    "LONG",
    "LNG",
    "LONGITUDE",
    "LONGITUD",
    "LONGITUDINE",
    "LÄNGE",
    "LÄNGENGRAD",
    "LENGTE",
    "LENGTEGRAAD",
    "ДОЛГОТА",
];
const SPELT_OUT: [(&str, &str); 6] =
    [("NORTH", "N"), ("SOUTH", "S"), ("EAST", "E"), ("WEST", "W"), ("DEG", "°"), ("DEGREES", "°")];
/// Still on maps, and tens to hundreds of metres from WGS 84.
const OTHER_DATUMS: [&str; 6] = ["NAD27", "ED50", "OSGB36", "AGD66", "AGD84", "SAD69"];

/// A way of taking the words off.
pub struct Reading {
    pub text: String,
    pub is_longitude_first: bool,
    /// A number at its start may be the end of a label that nothing closes.
    pub may_hold_label: bool,
}

pub fn names_another_datum(text: &str) -> bool {
    let compact = text.replace([' ', '-'], "");
    let names = |datum: &str| {
        let mut words = words(text).map(|word| &text[word]);
        compact.contains(datum)
            && words.any(|word| word == datum.trim_end_matches(char::is_numeric))
    };
    OTHER_DATUMS.into_iter().any(names)
}

/// X is east to a programmer and north to many surveyors, and GeoJSON puts longitude first.
pub fn leaves_order_in_doubt(text: &str) -> bool {
    let has = |names: &[&str]| last_of(names, text).is_some();
    let has_axes = has(&["XY", "YX", "MAKEPOINT"]) || has(&["X"]) && has(&["Y"]);
    (has_axes || text.contains("\"COORDINATES\"")) && !(has(&LATITUDE) && has(&LONGITUDE))
}

/// The last word that is one of `names`. `LNGLAT` counts as two words.
fn last_of(names: &[&str], text: &str) -> Option<Range<usize>> {
    let is_axis = |word: &str| LATITUDE.contains(&word) || LONGITUDE.contains(&word);
    let parts = words(text).flat_map(|Range { start, end }| {
        let parts_them =
            |&at: &usize| text.get(start..at).is_some_and(is_axis) && is_axis(&text[at..end]);
        let at = (start..end).find(parts_them).unwrap_or(end);
        [start..at, at..end]
    });
    parts.filter(|part| names.contains(&&text[part.clone()])).last()
}

/// The shortest label comes first, so that nothing which can be read as a position is dropped.
pub fn readings(text: &str) -> Vec<Reading> {
    let find = |names: &[&str]| last_of(names, text);
    let (mut is_longitude_first, mut least_label) = (false, 0);
    if let (Some(latitude), Some(longitude)) = (find(&LATITUDE), find(&LONGITUDE)) {
        is_longitude_first = longitude.start < latitude.start;
        let (first, second) =
            if is_longitude_first { (longitude, latitude) } else { (latitude, longitude) };
        let angles = [&text[first.end..second.start], &text[second.end..]];
        let before = text[..first.start].trim_end_matches([' ', '{', '(', '[', '"', '\'', '?']);
        if angles[0].contains(|mark: char| mark.is_ascii_digit()) {
            let [first, second] = angles.map(|angle| {
                angle
                    .trim_start_matches(['.', '"', '\''])
                    .trim_matches([' ', ':', '=', ',', ';', '&', '/', '"'])
            });
            let text = abbreviated(&format!("{first}; {second}"));
            let is_whole = before.is_empty() || is_label(before, " ");
            let reading = Reading { text, is_longitude_first, may_hold_label: false };
            return Vec::from_iter(is_whole.then_some(reading));
        }
        least_label = second.end;
    }
    let breaks = text.match_indices([' ', ':', '=', '(', '[', '@']).map(|(at, _)| at + 1);
    let splits = [0].into_iter().chain(breaks).filter(|&at| at >= least_label);
    let splits = splits.map(|at| text.split_at(at));
    let reading = |(label, rest): (&str, &str)| {
        // Well-known text: `POINT(-71.48 44.255)`.
        let is_well_known = label.replace([' ', '('], "").ends_with("POINT")
            && (label.ends_with('(') || rest.trim_start().starts_with('('))
            && !rest.contains(',');
        // A dash with a space on each side ends a label.
        let rest =
            rest.trim_start().strip_prefix("- ").filter(|_| label.ends_with(' ')).unwrap_or(rest);
        let is_longitude_first = is_longitude_first || is_well_known;
        let may_hold_label = label.ends_with(' ') && !is_closed(label, rest);
        Reading { text: abbreviated(rest), is_longitude_first, may_hold_label }
    };
    splits.filter(|(label, rest)| label.is_empty() || is_label(label, rest)).map(reading).collect()
}

/// Whether it ends as `Target 2: ` does, so that nothing in it can belong to the position.
fn is_closed(label: &str, rest: &str) -> bool {
    label.trim_end().ends_with([':', '=', '-']) && (label.ends_with(' ') || rest.starts_with(' '))
}

/// It begins with a letter, and holds nothing that may be a part of the position.
fn is_label(label: &str, rest: &str) -> bool {
    let label_words = label.split([' ', ':', '=', '(', ')', '[', ']', '@', '-', ',', '"']);
    let label_words: Vec<&str> = label_words.filter(|word| !word.is_empty()).collect();
    let is_digit = |mark: char| mark.is_ascii_digit();
    // In `WP 2 44 15.3` and in `WP: 2 44.3`, the 2 may be the degrees.
    let goes_on = rest.split_whitespace().next().is_none_or(|next| next.chars().all(is_digit));
    let goes_on = goes_on || label.contains([':', '=']);
    let is_angle = |word: &&str| {
        let stem = abbreviated(word.trim_end_matches(is_digit));
        let fraction = word.split_once('.').is_some_and(|(_, after)| after.starts_with(is_digit));
        let may_begin = word.starts_with(is_digit) && (goes_on || !stem.is_empty())
            || ["N", "S", "E", "W"].contains(&&*stem);
        fraction || word.contains('°') || may_begin && !is_closed(label, rest)
    };
    label_words.first().is_none_or(|first| first.starts_with(char::is_alphabetic))
        && !label_words.iter().any(is_angle)
        && !may_hold_first_angle(label, rest)
}

/// As `BREDD: 45,5 LÄNGD: ` does, in any language: what follows it is then the second angle alone.
fn may_hold_first_angle(label: &str, rest: &str) -> bool {
    let is_number = |word: &str| {
        let digits = word.trim_start_matches(['-', '+']).trim_end_matches([',', ';', ':', ')']);
        digits.split(',').all(|part| part.parse::<u32>().is_ok())
    };
    let first_word = |value: &'_ str| value.split_whitespace().next().is_some_and(is_number);
    let has_value = label.split([':', '=']).skip(1).any(first_word);
    let names_one_axis =
        last_of(&LATITUDE, label).is_some() != last_of(&LONGITUDE, label).is_some();
    let is_one_angle = is_number(rest.trim()) && rest.matches(',').count() == 1;
    has_value || is_one_angle && (names_one_axis || label.split(' ').any(is_number))
}

fn abbreviated(text: &str) -> String {
    let mut short = text.to_string();
    for word in Vec::from_iter(words(text)).into_iter().rev() {
        if let Some((_, mark)) = SPELT_OUT.iter().find(|(long, _)| *long == &text[word.clone()]) {
            short.replace_range(word, mark);
        }
    }
    short
}

/// Each run of letters.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(char::is_alphabetic)?;
        from =
            text[start..].find(|it: char| !it.is_alphabetic()).map_or(text.len(), |at| start + at);
        Some(start..from)
    })
}
